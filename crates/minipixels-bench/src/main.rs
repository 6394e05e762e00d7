//! Times drawing against SDL3, pixman and tiny-skia, row by row.

mod compare;
mod peers;
mod rows;
mod scene;

use std::process::ExitCode;

use clap::Parser;
use minipixels_bench::best_seconds;
use minipixels_core::simd;

use peers::Peers;
use scene::{Scene, Side};

/// Times drawing against the fastest of SDL3, pixman and tiny-skia on each row.
#[derive(Parser)]
struct Arguments {
    /// Decides the pictures and where they are drawn.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Runs only the rows whose family or name contains this.
    #[arg(long, default_value = "")]
    only: String,
    /// How often each side is timed; its best round counts.
    #[arg(long, default_value_t = 25)]
    rounds: u32,
    /// Keeps MiniPixels, but not the peers, from using AVX2.
    #[arg(long)]
    no_avx2: bool,
    /// Lists every peer's time, not only the fastest.
    #[arg(long)]
    verbose: bool,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), String> {
    let peers = Peers::load()?;
    simd::allow_avx2(!arguments.no_avx2);
    println!("| Family | Row | MiniPixels, ns | Fastest peer | Its ns | Ratio |\n|---|---|--:|---|--:|--:|");
    let (mut means, mut worst) = (Vec::new(), f64::INFINITY);
    for (family, scenes) in rows::FAMILIES {
        let mut ratios = Vec::new();
        for scene in scenes(arguments.seed) {
            if family.contains(&arguments.only) || scene.name.contains(&arguments.only) {
                ratios.push(time_row(family, scene, &peers, arguments)?);
            }
        }
        if !ratios.is_empty() {
            println!("| {family} | **Geometric mean** | | | | **{:.2}** |", geometric_mean(&ratios));
            means.push(geometric_mean(&ratios));
            worst = ratios.into_iter().fold(worst, f64::min);
        }
    }
    if means.is_empty() {
        return Err(format!("no row's name contains {:?}", arguments.only));
    }
    println!("geomean={:.2} worst={worst:.2}", geometric_mean(&means));
    Ok(())
}

/// Prints one row, and returns how many times faster than the fastest peer we are.
fn time_row(family: &str, scene: Scene, peers: &Peers, arguments: &Arguments) -> Result<f64, String> {
    let Scene { name, job, count, ours } = scene;
    let mut sides: Vec<(&str, Box<dyn Side + '_>)> = vec![("MiniPixels", ours)];
    sides.extend(peers.sides(&job));
    sides.iter_mut().for_each(|(_, side)| side.draw());
    let expected = sides[0].1.pixels();
    for (peer, side) in &sides[1..] {
        compare::check(&job, &expected, &side.pixels()).map_err(|fault| format!("{name}: {peer} {fault}"))?;
    }

    let (names, mut draws): (Vec<_>, Vec<_>) = sides.iter_mut().map(|(name, side)| (*name, || side.draw())).unzip();
    let mut tasks: Vec<&mut dyn FnMut()> = draws.iter_mut().map(|draw| draw as _).collect();
    let times = best_seconds(arguments.rounds, &mut tasks).into_iter().map(|seconds| seconds * 1e9 / count as f64);
    let mut times: Vec<_> = names.into_iter().zip(times).collect();
    let (_, own) = times.remove(0);
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (peer, time) in times.iter().take(if arguments.verbose { times.len() } else { 1 }) {
        println!("| {family} | {name} | {own:.0} | {peer} | {time:.0} | {:.2} |", time / own);
    }
    Ok(times.first().ok_or(format!("{name}: no peer can draw this"))?.1 / own)
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.log2()).sum::<f64>() / values.len() as f64).exp2()
}
