//! Whole songs. The peers have their fastest settings: no reverb or chorus, and linear interpolation. Our reverb is on.

use std::ffi::{CString, c_char, c_int, c_void};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use minipixels_bench::{c_functions, open_peer};
use minipixels_core::audio::{Mixer, SAMPLE_RATE, Sound, Voices};
use rustysynth::{MidiFile, MidiFileSequencer, SoundFont, Synthesizer, SynthesizerSettings};

use crate::{CHUNK, Result, Source, measure, print_row};

const LINEAR_INTERPOLATION: c_int = 1;

type Handle = *mut c_void;

c_functions!(FluidSynth {
    new_fluid_settings() -> Handle;
    fluid_settings_setint(Handle, *const c_char, c_int) -> c_int;
    new_fluid_synth(Handle) -> Handle;
    fluid_synth_sfload(Handle, *const c_char, c_int) -> c_int;
    fluid_synth_set_interp_method(Handle, c_int, c_int) -> c_int;
    fluid_synth_write_float(Handle, c_int, *mut f32, c_int, c_int, *mut f32, c_int, c_int) -> c_int;
    new_fluid_player(Handle) -> Handle;
    fluid_player_add_mem(Handle, *const u8, usize) -> c_int;
    fluid_player_play(Handle) -> c_int;
});

pub fn compare(songs: &[PathBuf], sound_font: &Path) -> Result<()> {
    let read = |path: &Path| fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
    let instruments = Arc::new(SoundFont::new(&mut &read(sound_font)?[..])?);
    println!("\n| Song | MiniPixels | FluidSynth | rustysynth | Ratio |\n|---|---|---|---|---|");
    for path in songs {
        let file = read(path)?;
        let imported = minipixels_sound_import::import(&file, &Default::default())?;
        let seconds = imported.seconds;
        let sources = [ours(imported.into_sound()), fluid_synth(&file, sound_font)?, rustysynth(&file, &instruments)?];
        let measured = measure(seconds, &mut { sources });
        if measured.iter().any(|side| side.loudness < 0.001) {
            return Err(format!("one side played {} in silence", path.display()).into());
        }
        print_row(&path.file_stem().unwrap_or_default().to_string_lossy(), &measured);
    }
    Ok(())
}

fn ours(song: Sound) -> Source {
    let (mut voices, mut mixer, mut frames) = (Voices::new(1, 60), Mixer::new(), [[0; 2]; CHUNK]);
    voices.play(&song);
    mixer.take_tick(&mut voices);
    Box::new(move || {
        mixer.fill(&mut frames);
        f32::from(frames[0][0]) / f32::from(i16::MAX)
    })
}

fn rustysynth(mut file: &[u8], instruments: &Arc<SoundFont>) -> Result<Source> {
    let mut settings = SynthesizerSettings::new(SAMPLE_RATE as i32);
    // The same block as ours; its default of 64 is slower.
    (settings.enable_reverb_and_chorus, settings.block_size) = (false, 128);
    let mut sequencer = MidiFileSequencer::new(Synthesizer::new(instruments, &settings)?);
    sequencer.play(&Arc::new(MidiFile::new(&mut file)?), false);
    let (mut left, mut right) = ([0.0; CHUNK], [0.0; CHUNK]);
    Ok(Box::new(move || {
        sequencer.render(&mut left, &mut right);
        left[0]
    }))
}

fn fluid_synth(file: &[u8], sound_font: &Path) -> Result<Source> {
    let api = FluidSynth::load(open_peer("fluidsynth", 3, "fluidsynth")?)?;
    let sound_font = CString::new(sound_font.as_os_str().as_encoded_bytes())?;
    // SAFETY: each handle comes from the library and is never freed, and the player copies the file.
    let synth = unsafe {
        let settings = (api.new_fluid_settings)();
        for name in [c"synth.reverb.active", c"synth.chorus.active", c"synth.threadsafe-api", c"player.reset-synth"] {
            (api.fluid_settings_setint)(settings, name.as_ptr(), 0);
        }
        let synth = (api.new_fluid_synth)(settings);
        if (api.fluid_synth_sfload)(synth, sound_font.as_ptr(), 1) < 0 {
            return Err("FluidSynth cannot load the sound font".into());
        }
        (api.fluid_synth_set_interp_method)(synth, -1, LINEAR_INTERPOLATION);
        let player = (api.new_fluid_player)(synth);
        (api.fluid_player_add_mem)(player, file.as_ptr(), file.len());
        (api.fluid_player_play)(player);
        synth
    };
    let (mut left, mut right) = ([0.0; CHUNK], [0.0; CHUNK]);
    Ok(Box::new(move || {
        // SAFETY: both buffers hold a chunk.
        unsafe {
            (api.fluid_synth_write_float)(synth, CHUNK as c_int, left.as_mut_ptr(), 0, 1, right.as_mut_ptr(), 0, 1)
        };
        left[0]
    }))
}
