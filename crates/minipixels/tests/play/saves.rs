use minipixels::__private::{storage_id, storage_id_length};
use minipixels::prelude::*;
use minipixels::{SaveProblem, Saves, Setup};

use crate::walker::{CONFIG, Walker, walker};

/// `x` is 7. Saves that players have must open in every later release.
const VERSION_1: &[u8] = b"MPS1\x91\x03\x0d\x1b\x01\x08\x00x\x07\0\0\0\0\0\0\0";

fn with_save(save: &[u8]) -> Harness<Walker> {
    Harness::with_setup(CONFIG, Walker::default(), Setup { save: save.into(), ..Setup::default() })
}

#[test]
fn values_come_back_after_a_restart() {
    let mut harness = walker();
    let saves = &mut harness.hold(Action::Right).step(5).context().saves;
    saves.set("name", String::from("Zoë"));
    saves.set("at", vec2(-1.5, 2.0));
    saves.set("cell", ivec2(-3, -4));
    saves.set("gone", true);
    saves.set("jump", Button::from(Key::J));
    saves.set("", [0u8; 0]);
    saves.set("name", String::from("Zoë B."));
    saves.remove("gone");

    assert_eq!(harness.restart(Walker::default()).game().x, 5);
    let saves = &mut harness.context().saves;
    assert_eq!(saves.get("name"), Some(String::from("Zoë B.")));
    assert_eq!((saves.get("at"), saves.get("cell")), (Some(vec2(-1.5, 2.0)), Some(ivec2(-3, -4))));
    assert_eq!((saves.get("jump"), saves.get("")), (Some(Button::from(Key::J)), Some([0u8; 0])));
    assert_eq!((saves.get::<bool>("gone"), saves.get::<bool>("nam"), saves.problem()), (None, None, None));
    saves.clear();
    assert_eq!(saves.get::<i32>("x"), None);
}

#[test]
fn a_number_reads_as_any_type_that_holds_it() {
    let mut harness = walker();
    let saves = &mut harness.context().saves;
    saves.set("n", 300u16);
    assert_eq!((saves.get::<i64>("n"), saves.get::<u8>("n"), saves.get::<f32>("n")), (Some(300), None, None));
}

#[test]
fn a_full_save_refuses_and_keeps_what_it_has() {
    let mut harness = walker();
    let saves = &mut harness.context().saves;
    let most = vec![1; Saves::CAPACITY - 8 - 3 - 1];
    assert!(saves.set_bytes("a", &most) && saves.set_bytes("a", &vec![2; most.len()]));
    assert!(!saves.set("b", 1) && !saves.set_bytes("a", &vec![3; most.len() + 1]));
    assert_eq!(saves.get_bytes("a").map(|bytes| bytes[0]), Some(2));
    saves.clear();
    assert!(!saves.set(&"k".repeat(256), 1));
}

#[test]
fn version_1_opens_and_any_cut_or_flipped_bit_is_noticed() {
    assert_eq!(with_save(VERSION_1).game().x, 7);
    let cut = (1..VERSION_1.len()).map(|length| VERSION_1[..length].to_vec());
    let flipped = (0..VERSION_1.len() * 8).map(|bit| {
        let mut save = VERSION_1.to_vec();
        save[bit / 8] ^= 1 << (bit % 8);
        save
    });
    for save in cut.chain(flipped) {
        let mut harness = with_save(&save);
        assert_eq!((harness.game().x, harness.context().saves.problem()), (0, Some(SaveProblem::Damaged)));
    }
}

#[test]
fn an_entry_that_runs_past_the_end_is_damage_even_with_the_right_checksum() {
    let mut harness = with_save(b"MPS1\xce\x17\xf2\x22\x01\x20\x00x\x07");
    let saves = &mut harness.context().saves;
    assert_eq!(saves.problem(), Some(SaveProblem::Damaged));
    saves.set("best", 3);
    assert_eq!(saves.get("best"), Some(3));
}

#[test]
fn a_key_that_a_file_holds_twice_takes_a_new_value() {
    let mut harness = with_save(b"MPS1\xe7\xe8\x9a\xc6\x01\x01\x00xa\x01\x01\x00xb");
    let saves = &mut harness.context().saves;
    saves.set_bytes("x", b"c");
    assert_eq!((saves.problem(), saves.get_bytes("x")), (None, Some(&b"c"[..])));
}

#[test]
fn any_title_makes_a_plain_file_name() {
    macro_rules! id {
        ($title:literal) => {{
            const TITLED: Config = Config::new($title, 1, 1);
            String::from_utf8(storage_id::<{ storage_id_length(&TITLED) }>(&TITLED).into()).unwrap()
        }};
    }
    assert_eq!([id!("com.me.my_game-2"), id!("Jump & Run")], ["com.me.my_game-2", "Jump-_26-Run"]);
    assert_eq!([id!("../é."), id!(".."), id!("")], ["_2e._2f_c3_a9_2e", "_2e_2e", "_"]);
}

#[test]
fn a_clone_has_the_values_and_keeps_its_changes_to_itself() {
    let mut harness = with_save(VERSION_1);
    harness.context().saves.set("y", 1);
    let mut clone = harness.clone().clone();
    clone.context().saves.set("y", 2);
    let values = |harness: &mut Harness<_>| ["x", "y"].map(|key| harness.context().saves.get(key));
    assert_eq!([values(&mut harness), values(&mut clone)], [[Some(7), Some(1)], [Some(7), Some(2)]]);
}

#[test]
fn bindings_come_back_for_every_device_and_leave_other_actions_alone() {
    let buttons = |cx: &Context, action: Action| cx.input.bindings(action).collect::<Vec<_>>();
    let mut harness = walker();
    let cx = harness.context();
    cx.input.rebind(Action::Jump, MouseButton::Right);
    cx.input.rebind(Action::Jump, PadButton::North);
    assert!(cx.save_bindings("jump", Action::Jump));
    cx.saves.set("odd", [1u8, 2, 3]);

    let cx = harness.restart(Walker::default()).context();
    let defaults = buttons(cx, Action::Fire);
    cx.load_bindings("jump", Action::Jump);
    cx.load_bindings("never saved", Action::Fire);
    cx.load_bindings("odd", Action::Fire);
    assert_eq!(buttons(cx, Action::Jump), [MouseButton::Right.into(), PadButton::North.into()]);
    assert_eq!(buttons(cx, Action::Fire), defaults);
}
