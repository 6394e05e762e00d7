//! Runs a game with no window or device, as fast as it goes.

use std::io::Write;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, io};

use super::gif::{Gif, ticks_per_frame};
use super::{Options, encode_png, journal, write_file};
use crate::audio::encode_wav;
use crate::game::Behind;
use crate::{Config, Game, Harness, Replay, Setup};

const DEFAULT_FRAMES: u32 = 120;

pub(super) fn run(config: &Config, game: &mut dyn Game, options: &Options) -> Result<(), String> {
    let replay = options.read_replay()?;
    let frames = options.frames.or(replay.as_ref().map(Replay::ticks)).unwrap_or(DEFAULT_FRAMES);
    let setup = || Setup { seed: options.seed.unwrap_or(0), level: options.level.clone(), save: Vec::new() };
    let mut replay = replay.unwrap_or_else(|| Replay::new(setup()));
    replay.extend_to(frames);
    journal::begin(replay.clone(), Vec::new());

    let mut harness = Harness::start(*config, Behind(game), replay.setup.clone());
    harness.context().level_request.check()?;
    harness.draw_every_tick().load(replay);
    if options.record.is_some() {
        harness.record();
    }
    let mut gif = options.gif.as_ref().map(|_| Gif::new(config.size, options.scale, config.tick_rate)).transpose()?;
    let first_pictured = options.from.max(1);
    let mut hashes = Vec::new();
    // New hashes replace the old, so those are not held against the game.
    let check_hash = |harness: &mut Harness<_>| if options.hashes { Ok(()) } else { harness.check_hash() };
    let mut mismatch = check_hash(&mut harness);
    while harness.ticks() < frames && !harness.has_quit() {
        if options.wav.is_some() && harness.ticks() == options.from {
            harness.record_sound();
        }
        harness.run_tick().map_err(|error| options.describe(&error))?;
        mismatch = mismatch.and_then(|()| check_hash(&mut harness));
        let tick = harness.ticks();
        if options.hashes {
            hashes.push(harness.hash());
        }
        if let (Some(gif), Some(elapsed)) = (&mut gif, tick.checked_sub(first_pictured))
            && elapsed.is_multiple_of(ticks_per_frame(config.tick_rate))
        {
            gif.push(harness.screen().pixels(), tick)?;
        }
    }

    let (ticks, hash) = (harness.ticks(), harness.hash());
    if let Some(path) = &options.screenshot {
        write_file(path, &encode_png(harness.screen(), options.scale))?;
    }
    if let (Some(path), Some(mut gif)) = (&options.gif, gif) {
        gif.push(harness.screen().pixels(), ticks)?;
        write_file(path, &gif.finish(ticks + 1)?)?;
    }
    if let Some(path) = &options.wav {
        write_file(path, &encode_wav(harness.record_sound().sound()))?;
        print_line(&format!("sound={:016x}", harness.sound_hash()));
    }
    if let Some(path) = &options.record {
        write_file(path, harness.recording().with_hashes(&hashes).to_string().as_bytes())?;
    }
    harness.shutdown();
    print_summary(ticks, hash);
    mismatch.map_err(|error| options.describe(&error))
}

/// The last line of a headless or recorded run.
pub(super) fn print_summary(ticks: u32, hash: u64) {
    print_line(&format!("frames={ticks} hash={hash:016x}"));
}

/// A closed pipe is the reader's choice, so it is no error.
fn print_line(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
