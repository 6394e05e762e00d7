//! The commands that compile nothing, as a user calls them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use minipixels_build::{Picture, decode_picture, write_file};
use minipixels_core::audio::{Effect, encode_wav};
use minipixels_core::pack::Pack;
use tempfile::TempDir;

/// An empty folder to work in.
struct Desk(TempDir);

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_game(template: &str) -> Self {
        let desk = Self::new();
        desk.succeed(".", &["new", "game", template]);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, folder: &str, arguments: &[&str]) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minipixels"));
        let output =
            command.current_dir(self.path(folder)).args(arguments).env_remove("CLICOLOR_FORCE").output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stdout.contains('\x1B') && !stderr.contains('\x1B'), "a pipe got colours");
        Outcome { status: output.status.code(), stdout, stderr }
    }

    /// Gives stdout.
    fn succeed(&self, folder: &str, arguments: &[&str]) -> String {
        let outcome = self.run(folder, arguments);
        assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
        outcome.stdout
    }

    /// Gives stderr.
    fn fail(&self, folder: &str, arguments: &[&str]) -> String {
        let outcome = self.run(folder, arguments);
        assert_eq!(outcome.status, Some(1), "{}", outcome.stderr);
        outcome.stderr
    }

    fn preview(&self, arguments: &[&str]) -> Picture {
        self.succeed("game", &[&["preview", "--output", "out.png"], arguments].concat());
        read_picture(&self.path("game/out.png"))
    }
}

fn read_picture(path: &Path) -> Picture {
    decode_picture(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn every_template_is_valid_and_has_no_warning() {
    for template in ["basic", "platformer", "pixel-art"] {
        let outcome = Desk::with_game(template).run("game/src", &["validate"]);
        assert!(outcome.stdout.starts_with("game is valid") && outcome.stderr.is_empty(), "{}", outcome.stderr);
    }
}

#[test]
fn any_folder_gives_a_name_that_cargo_accepts() {
    let desk = Desk::new();
    for (folder, name) in
        [("Mein Spiél!", "mein-spiel"), ("2048", "game-2048"), ("test", "test-game"), ("{{name}}", "name")]
    {
        desk.succeed(".", &["new", folder]);
        assert!(
            fs::read_to_string(desk.path(folder).join("Cargo.toml")).unwrap().contains(&format!("name = \"{name}\""))
        );
        assert!(desk.succeed(".", &["info", folder]).contains(&format!("scale 4, {folder:?}")));
    }
}

#[test]
fn new_never_overwrites() {
    let desk = Desk::new();
    write_file(&desk.path("game/Cargo.toml"), "mine").unwrap();
    assert!(desk.fail(".", &["new", "game"]).contains("already exists"));
    desk.fail(".", &["new", "game/Cargo.toml"]);
    desk.fail(".", &["new", "absent/../game"]);
    assert_eq!(fs::read_dir(desk.path("game")).unwrap().count(), 1);
    assert_eq!(fs::read(desk.path("game/Cargo.toml")).unwrap(), b"mine");
    fs::create_dir_all(desk.path("cloned/.git")).unwrap();
    assert!(desk.succeed("cloned", &["new", "."]).contains("Created"));
}

#[test]
fn a_wrong_call_is_status_2_and_a_missing_project_status_1() {
    let desk = Desk::new();
    for call in [&[][..], &["frobnicate"], &["new"], &["new", "game", "shooter"], &["preview", "a.png"]] {
        assert_eq!(desk.run(".", call).status, Some(2), "{call:?}");
    }
    assert!(desk.fail(".", &["validate", "."]).contains("minipixels new"));
    assert!(desk.succeed(".", &["info"]).starts_with(concat!("MiniPixels ", env!("CARGO_PKG_VERSION"))));
}

#[test]
fn errors_leave_the_last_outputs_as_they_were() {
    let desk = Desk::with_game("basic");
    desk.succeed(".", &["pack", "game/minipixels.json"]);
    desk.succeed("game", &["generate"]);
    let outputs =
        || ["assets.mpx", "generated/minipixels.rs"].map(|name| fs::read(desk.path("game/build").join(name)).unwrap());
    let before = outputs();
    assert_eq!(Pack::new(before[0].clone()).unwrap().image("player").unwrap().width(), 16);
    for name in ["one", "two"] {
        write_file(&desk.path(&format!("game/assets/{name}.png")), b"\x89PNG").unwrap();
    }
    for command in ["validate", "pack", "generate", "build", "info"] {
        let errors = desk.fail("game", &[command]);
        assert!(
            errors.contains("one.png") && errors.contains("two.png") && errors.contains("after 2 errors"),
            "{errors}"
        );
    }
    assert_eq!(outputs(), before);
}

#[test]
fn only_validate_needs_the_sources() {
    let desk = Desk::with_game("basic");
    fs::remove_dir_all(desk.path("game/src")).unwrap();
    desk.succeed("game", &["pack"]);
    assert!(desk.fail("game", &["validate"]).contains("cannot find `src/main.rs`"));
}

#[test]
fn doctor_gives_each_warning_its_fix() {
    let desk = Desk::with_game("basic");
    fs::copy(desk.path("game/assets/player.png"), desk.path("game/assets/spare.png")).unwrap();
    let Outcome { status, stdout, stderr } = desk.run("game", &["doctor"]);
    assert!(status == Some(0) && stdout.contains("ok       linker"), "{stdout}{stderr}");
    assert!(stderr.contains("`spare` is unused") && stderr.contains("use `assets::SPARE`, or remove it"), "{stderr}");
    assert!(!stderr.contains("`player`"), "{stderr}");
}

#[test]
fn upgrade_replaces_an_older_engine_and_keeps_it() {
    let desk = Desk::with_game("basic");
    assert!(desk.succeed("game", &["upgrade"]).contains("already"));
    let (manifest, patch) = (desk.path("game/engine/Cargo.toml"), "game/engine/crates/mine.txt");
    let current = fs::read_to_string(&manifest).unwrap();
    let set_version = |version| write_file(&manifest, current.replace(env!("CARGO_PKG_VERSION"), version)).unwrap();
    for (note, kept) in [("first", "engine-0.9.0"), ("second", "engine-0.9.0.2")] {
        set_version("0.9.0");
        write_file(&desk.path(patch), note).unwrap();
        assert!(desk.fail("game", &["package"]).contains("run `minipixels upgrade`"));
        assert!(desk.succeed("game", &["upgrade"]).contains(kept));
        assert!(fs::read_to_string(&manifest).unwrap() == current && !desk.path(patch).exists());
        assert_eq!(fs::read_to_string(desk.path(&format!("game/build/{kept}/crates/mine.txt"))).unwrap(), note);
    }
    set_version("99.0.0");
    assert!(desk.fail("game", &["upgrade"]).contains("install version 99.0.0"));
    fs::remove_dir_all(desk.path("game/engine")).unwrap();
    assert!(desk.fail("game", &["upgrade"]).contains("Cargo.toml"));
}

#[test]
fn preview_draws_a_file_an_asset_or_one_frame() {
    let desk = Desk::with_game("pixel-art");
    let (sheet, frame) = (desk.preview(&["--asset", "frog"]), desk.preview(&["assets/frog.aseprite", "--frame", "3"]));
    assert_eq!((sheet.width, frame.width), (96, 16));
    assert_eq!(sheet.crop((48, 0, 16, 16).into()), frame);
    assert_eq!(desk.preview(&["--asset", "frog", "--frame", "3"]), frame);
    assert!(desk.fail("game", &["preview", "--asset", "frg", "-o", "a.png"]).contains("did you mean `frog`?"));
    assert!(desk.fail("game", &["preview", "assets/frog.aseprite", "--frame", "6", "-o", "a.png"]).contains("0 to 5"));
    assert!(!desk.path("game/a.png").exists());
    assert!(desk.fail("game", &["preview", "--asset", "frog", "-o", "assets/frog.aseprite"]).contains("made from it"));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Desk::new().succeed(".", &["completions", shell]).contains("doctor"));
    }
}

#[test]
fn preview_writes_an_effect_its_variations_and_a_clip_unchanged() {
    let desk = Desk::new();
    desk.succeed(".", &["preview", "coin", "--seed", "2", "--output", "coin.wav"]);
    let coin = fs::read(desk.path("coin.wav")).unwrap();
    assert!(coin == encode_wav(&Effect::COIN.vary(2).sound().render()));
    desk.succeed(".", &["preview", "coin.wav", "--output", "again.wav"]);
    assert!(coin == fs::read(desk.path("again.wav")).unwrap());
    let list = desk.succeed(".", &["preview", "jump", "--variations", "3", "--output", "jumps.wav"]);
    assert!(list.starts_with("seed 1 at 0.00 s\n") && list.contains("\nseed 3 at "), "{list}");
    assert!(desk.fail(".", &["preview", "coin.wav", "--seed", "1", "--output", "x.wav"]).contains("only an effect"));
}
