//! Saves on a real disk. Each test starts itself again, as a game whose home is a scratch folder.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, println, thread, vec};

use minipixels_core::math::Rng;

use crate::{SaveProblem, Saves};

const ID: &str = "test-game";
const HOME_VARIABLE: &str = "SAVE_TEST_HOME";

fn is_game() -> bool {
    env::var_os(HOME_VARIABLE).is_some()
}

fn this_test_as_game(home: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", thread::current().name().unwrap()]);
    command.env(HOME_VARIABLE, home).env("HOME", home).env_remove("XDG_DATA_HOME").stdout(Stdio::piped());
    command
}

/// Runs `test` in a process of its own, with the path of the save.
fn with_scratch_home(test: impl FnOnce(PathBuf)) {
    if is_game() {
        return test(super::save_path(ID).unwrap());
    }
    let output = this_test_as_game(tempfile::tempdir().unwrap().path()).output().unwrap();
    let said = std::string::String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("1 passed"), "{said}{}", str::from_utf8(&output.stderr).unwrap());
}

fn save(key: &str, value: u32) -> Saves {
    let mut saves = Saves::new(Some(ID));
    saves.set(key, value);
    saves.write_if_due(u32::MAX);
    saves
}

#[test]
fn a_value_is_there_on_the_next_run() {
    with_scratch_home(|path| {
        assert_eq!(save("best", 7).problem(), None);
        assert!(path.starts_with(env::var_os(HOME_VARIABLE).unwrap()) && path.is_file());
        assert_eq!(Saves::new(Some(ID)).get("best"), Some(7));
        assert_eq!(Saves::new(Some("another-game")).get::<u32>("best"), None);
    });
}

#[test]
fn each_damaged_save_is_reported_and_kept_aside() {
    with_scratch_home(|path| {
        save("best", 7);
        let whole = fs::read(&path).unwrap();
        let later_release = [b"MPS2", &whole[4..]].concat();
        for (number, damaged) in (1..).zip([&whole[..whole.len() - 1], &[], &later_release]) {
            fs::write(&path, damaged).unwrap();
            let mut saves = save("other", 1);
            assert_eq!((saves.problem(), saves.get::<u32>("best")), (Some(SaveProblem::Damaged), None));
            assert_eq!(fs::read(path.with_extension(std::format!("damaged-{number}"))).unwrap(), damaged);
            assert_eq!(Saves::new(Some(ID)).get("other"), Some(1));
        }
    });
}

#[test]
fn a_failed_write_is_reported_and_tried_again() {
    with_scratch_home(|path| {
        save("best", 7);
        fs::create_dir(path.with_extension("partial")).unwrap();
        let mut saves = save("best", 8);
        assert_eq!((saves.problem(), saves.get("best")), (Some(SaveProblem::NotWritten), Some(8)));
        assert_eq!(Saves::new(Some(ID)).get("best"), Some(7));

        fs::remove_dir(path.with_extension("partial")).unwrap();
        saves.write_if_due(u32::MAX);
        assert_eq!((saves.problem(), Saves::new(Some(ID)).get("best")), (None, Some(8)));
    });
}

#[test]
fn a_game_killed_while_saving_leaves_a_whole_save() {
    const SIZE: usize = 30_000;
    if is_game() {
        let mut saves = Saves::new(Some(ID));
        let first = saves.get_bytes("first").map(<[u8]>::to_vec);
        let is_whole = saves.problem().is_none() && first.as_deref() == saves.get_bytes("second");
        println!("\nfound {}", if !is_whole { "damage" } else { first.map_or("nothing", |_| "a save") });
        for round in (0..=u8::MAX).cycle() {
            saves.set("first", vec![round; SIZE]);
            saves.set("second", vec![round; SIZE]);
            saves.write_if_due(u32::MAX);
            println!("saved");
        }
    }
    let (home, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(1));
    for round in 0..40 {
        let mut game = this_test_as_game(home.path()).spawn().unwrap();
        let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
        let found = lines.find(|line| line.starts_with("found"));
        lines.next();
        thread::sleep(Duration::from_micros(rng.range(0..10_000u32).into()));
        game.kill().and_then(|()| game.wait()).unwrap();
        assert_eq!(found.as_deref(), Some(if round == 0 { "found nothing" } else { "found a save" }));
    }
}
