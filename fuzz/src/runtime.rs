//! What a shipped game reads.

use minipixels::assets::{pack_modelled, unpack_modelled};
use minipixels::pack::{EntryKind, Pack, encode_pack};
use minipixels::prelude::*;
use minipixels::{Replay, Setup};

use crate::importers::play;

const CONFIG: Config = Config::new("Fuzz", 8, 8);
/// How much of a replay is played.
const TICKS: u32 = 200;

/// Asks the input for all that it works out.
struct Listener;

impl Game for Listener {
    fn update(&mut self, cx: &mut Context) {
        let (input, pad) = (&cx.input, cx.input.pad(0));
        input.edit_text(&mut String::new(), 4);
        std::hint::black_box((input.direction(), input.any_pressed().map(Button::name), input.wheel()));
        std::hint::black_box((input.touches().count(), pad.direction(), pad.right_stick(), pad.left_trigger()));
    }

    fn draw(&self, _: &mut Canvas) {}
}

pub fn pack(data: &[u8]) {
    let Ok(pack) = Pack::new(data.to_vec()) else { return };
    for id in pack.ids() {
        assert!(pack.bytes(id).is_some());
        drop(pack.image(id));
        pack.sound(id).into_iter().for_each(play);
    }
}

/// The image is tried as it is, and with the checksum that one block of pixels needs.
pub fn png(data: &[u8]) {
    const BEFORE_PIXELS: usize = 48;
    const AFTER_PIXELS: usize = 20;
    let mut sealed = data.to_vec();
    if let Some(pixels) = data.get(BEFORE_PIXELS..data.len().saturating_sub(AFTER_PIXELS)) {
        sealed[BEFORE_PIXELS + pixels.len()..][..4].copy_from_slice(&adler2::adler32_slice(pixels).to_be_bytes());
    }
    for file in [data.to_vec(), sealed] {
        let pack = Pack::new(encode_pack(vec![("", EntryKind::Image, file)])).unwrap();
        if let Ok(image) = pack.image("") {
            assert!(image.pixels().len() * 4 < data.len());
            Canvas::new(8, 8).sprite(&image, IVec2::ZERO);
        }
    }
}

/// The bytes are unpacked as a damaged block, and then packed by the `upkr` crate, which must be undone exactly.
pub fn unpack(data: &[u8]) {
    let size = data.len() * 4;
    assert_eq!(minipixels::assets::unpack(data, size).len(), size);
    if let Some(first) = data.first() {
        let packed = upkr::pack(data, first % 2, &upkr::Config::default(), None);
        assert_eq!(*minipixels::assets::unpack(&packed, data.len()), *data);
    }
}

/// Like [`unpack`], for compression by context mixing. It is slow, so long inputs are cut.
pub fn modelled(data: &[u8]) {
    let data = &data[..data.len().min(1024)];
    assert_eq!(unpack_modelled(data, data.len()).len(), data.len());
    assert_eq!(*unpack_modelled(&pack_modelled(data).0, data.len()), *data);
}

/// What parses must play, and be written as text that means the same.
pub fn replays(data: &[u8]) {
    let Some(replay) = str::from_utf8(data).ok().and_then(|text| text.parse::<Replay>().ok()) else { return };
    let text = replay.to_string();
    let again: Replay = text.parse().unwrap();
    assert_eq!((&again.setup, again.ticks(), &again.to_string()), (&replay.setup, replay.ticks(), &text));

    // A harness panics by design at a wrong hash, an unknown level, and an action that the game has not bound.
    let is_button = |name: &str| Button::all().any(|button| button.name().replace(' ', "") == name);
    let is_playable = |word: &str| word.strip_prefix(['+', '-']).map_or(!word.starts_with("hash="), is_button);
    if replay.setup.level.is_none() && text.split_whitespace().all(is_playable) {
        let mut harness = Harness::with_setup(CONFIG, Listener, replay.setup);
        let ticks = harness.queue(&text);
        harness.step(ticks.min(TICKS));
    }
}

/// The bytes are tried as a file, and as the entries of a file with a true checksum. Such forged entries may hide
/// the values that are set after them, but must cause no panic.
pub fn saves(data: &[u8]) {
    for save in [data.to_vec(), [b"MPS1", &crc32fast::hash(data).to_le_bytes(), data].concat()] {
        let mut harness = Harness::with_setup(CONFIG, Listener, Setup { save, ..Setup::default() });
        let saves = &mut harness.context().saves;
        for (key, value) in ["", "x", "best"].into_iter().zip(data.chunks(9).chain([data])) {
            std::hint::black_box((saves.get::<i32>(key), saves.get::<String>(key), saves.get::<Vec2>(key)));
            saves.get::<Button>(key).map(Button::name);
            saves.remove("best");
            if saves.set_bytes(key, value) {
                assert_eq!(saves.get_bytes(key), Some(value));
            }
        }
        assert_eq!(harness.restart(Listener).context().saves.problem(), None);
    }
}
