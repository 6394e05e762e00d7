//! Times the synthesiser against FluidSynth and rustysynth, and the mixer against kira.

mod mixing;
mod songs;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use cpu_time::ThreadTime;
use minipixels_core::audio::SAMPLE_RATE;

/// Every side is asked for this many frames at a time, as a device would.
const CHUNK: usize = 512;
/// Each side is timed over this many chunks before the next takes its turn.
const TURN: usize = 64;

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;
/// Makes the next chunk, and returns one of its samples, from -1 to 1.
type Source = Box<dyn FnMut() -> f32>;

/// Times the synthesiser against FluidSynth and rustysynth, and the mixer against kira.
#[derive(Parser)]
struct Arguments {
    /// MIDI files to play
    songs: Vec<PathBuf>,
    /// The peers' instruments
    #[arg(long, default_value = "/usr/share/sounds/sf2/default-GM.sf2")]
    sound_font: PathBuf,
    /// Chooses the mixed clips and their pitches
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Measured {
    times_real_time: f64,
    loudness: f64,
}

/// Plays `seconds` from each source, in turns, and counts this thread's CPU time.
fn measure(seconds: f64, sources: &mut [Source]) -> Vec<Measured> {
    let turns = (seconds * f64::from(SAMPLE_RATE)) as usize / (CHUNK * TURN) + 1;
    let mut totals = vec![(0.0, 0.0); sources.len()];
    for _ in 0..turns {
        for (source, (time, energy)) in sources.iter_mut().zip(&mut totals) {
            let start = ThreadTime::now();
            *energy += (0..TURN).map(|_| f64::from(source()).powi(2)).sum::<f64>();
            *time += start.elapsed().as_secs_f64();
        }
    }
    let (chunks, played) = ((turns * TURN) as f64, (turns * TURN * CHUNK) as f64 / f64::from(SAMPLE_RATE));
    let measured =
        |(time, energy): (f64, f64)| Measured { times_real_time: played / time, loudness: (energy / chunks).sqrt() };
    totals.into_iter().map(measured).collect()
}

/// Prints our speed, each peer's, and our ratio to the fastest of them.
fn print_row(name: &str, measured: &[Measured]) {
    let fastest_peer = measured[1..].iter().map(|peer| peer.times_real_time).fold(0.0, f64::max);
    let cells: String = measured.iter().map(|side| format!(" {:.0} |", side.times_real_time)).collect();
    println!("| {name} |{cells} {:.1} |", measured[0].times_real_time / fastest_peer);
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    println!("Speeds are multiples of real time.\n");
    mixing::compare(arguments.seed)?;
    if !arguments.songs.is_empty() {
        songs::compare(&arguments.songs, &arguments.sound_font)?;
    }
    Ok(())
}
