//! The toolchain, its targets, the display and the sound device.

use std::env::{self, consts::OS};
use std::path::Path;

use minipixels_build::{Diagnostic, Result, write_file};

use super::Findings;
use crate::commands::preview::sound::open_speaker;
use crate::package::{Target, Toolchain, output_of};

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// `folder` may choose the toolchain, with a `rust-toolchain.toml`.
pub fn check(findings: &mut Findings, folder: &Path) {
    match Toolchain::find(folder) {
        Ok(toolchain) => {
            findings.check("Rust", version(&toolchain));
            findings.check("linker", linker(folder));
            for target in Target::ALL.into_iter().filter(|target| target.builds_on(&toolchain.host)) {
                let triple = target.triple(&toolchain).map(str::to_owned).map_err(Diagnostic::into_warning);
                findings.check(&format!("target for {target}"), triple);
            }
        }
        Err(error) => findings.check("Rust", Err(error)),
    }
    findings.check("display", display());
    let sound = open_speaker().map(|_| minipixels_speaker::BACKEND.to_owned());
    let help = "games run in silence until one is connected; on Linux they also need the libasound2 package";
    findings.check("sound", sound.map_err(|error| error.help(help).into_warning()));
}

fn version(toolchain: &Toolchain) -> Result<String> {
    let numbers = |version: &str| version.split(['.', '-']).map_while(|part| part.parse().ok()).collect::<Vec<u32>>();
    if numbers(&toolchain.release) < numbers(OLDEST_RUST) {
        let message = format!("Rust {} is too old: MiniPixels needs {OLDEST_RUST}", toolchain.release);
        return Err(Diagnostic::error(message).help("run `rustup update`"));
    }
    Ok(toolchain.release.clone())
}

/// Links an empty program, since no list of linkers' names and places is ever complete.
fn linker(folder: &Path) -> Result<String> {
    let scratch = tempfile::tempdir().map_err(|error| Diagnostic::io("write in", &env::temp_dir(), error))?;
    let source = scratch.path().join("empty.rs");
    write_file(&source, "fn main() {}")?;
    let linked = output_of(Toolchain::rustc(folder).arg(&source).arg("--out-dir").arg(scratch.path()));
    linked.map(|_| "links programs".to_owned()).map_err(|error| {
        error.help(match OS {
            "windows" => "install the Visual Studio Build Tools, with \"Desktop development with C++\"",
            "macos" => "run `xcode-select --install`",
            _ => "install a C compiler, such as with `sudo apt install gcc` or `sudo dnf install gcc`",
        })
    })
}

fn display() -> Result<String> {
    if matches!(OS, "windows" | "macos") {
        return Ok("the desktop".to_owned());
    }
    let named =
        |(server, variable)| Some(format!("{server} at {}", env::var(variable).ok().filter(|it| !it.is_empty())?));
    [("Wayland", "WAYLAND_DISPLAY"), ("X11", "DISPLAY")].into_iter().find_map(named).ok_or_else(|| {
        Diagnostic::warning("there is no display: neither WAYLAND_DISPLAY nor DISPLAY is set")
            .help("start games from a desktop, or use `minipixels run --headless`")
    })
}
