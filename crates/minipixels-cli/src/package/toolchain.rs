//! The Rust installation that a project builds with.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use minipixels_build::{Diagnostic, Result};

pub struct Toolchain {
    pub sysroot: PathBuf,
    /// The triple of this machine.
    pub host: String,
    /// Such as `1.95.0`.
    pub release: String,
    /// The git commit of the compiler, which is part of the source paths in the standard library.
    pub commit: String,
}

impl Toolchain {
    /// Asks `rustc` in `folder`, where a `rust-toolchain.toml` may choose the version.
    pub fn find(folder: &Path) -> Result<Self> {
        let ask = |question: &str| {
            output_of(Self::rustc(folder).arg(question))
                .map_err(|error| error.help("install Rust from https://rustup.rs"))
        };
        let version = ask("-vV")?;
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default().to_owned();
        let sysroot = ask("--print=sysroot")?.trim_end().into();
        Ok(Self { sysroot, host: field("host: "), release: field("release: "), commit: field("commit-hash: ") })
    }

    /// The compiler, as cargo would start it in `folder`.
    pub fn rustc(folder: &Path) -> Command {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        rustc.current_dir(folder);
        rustc
    }

    /// The folder of a target's standard library.
    pub fn libraries(&self, triple: &str) -> PathBuf {
        self.sysroot.join("lib/rustlib").join(triple).join("lib")
    }

    /// Fails with the command that adds the target, unless it is installed.
    pub fn require(&self, triple: &str) -> Result<()> {
        if self.libraries(triple).is_dir() {
            return Ok(());
        }
        Err(Diagnostic::error(format!("the Rust target {triple} is not installed"))
            .help(format!("run `rustup target add {triple}`")))
    }

    /// A program that comes with the compiler, such as `rust-lld`.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(self.sysroot.join("lib/rustlib").join(&self.host).join("bin").join(name));
        // These programs share LLVM's library with rustc, which tells them where it is in the same way.
        let libraries = self.sysroot.join("lib");
        command.env("LD_LIBRARY_PATH", &libraries).env("DYLD_LIBRARY_PATH", &libraries);
        command
    }
}

/// Runs a program to its end and returns what it printed. Fails with its own complaint if it fails.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|error| Diagnostic::error(format!("cannot start {program}: {error}")))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    Err(Diagnostic::error(format!("{program} failed:\n{}", String::from_utf8_lossy(&output.stderr).trim_end())))
}
