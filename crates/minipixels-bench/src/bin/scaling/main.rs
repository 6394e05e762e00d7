//! Times everyday jobs at a small and a large size, to show any that grows faster than its input.

mod collision;
mod pixels;
mod rooms;
mod unpacking;

use clap::Parser;
use minipixels_bench::best_processor_seconds;
use minipixels_core::math::Rng;

const ROUNDS: u32 = 15;

/// Prints the processor time of each job, in all and for one unit of its input.
#[derive(Parser)]
struct Table {
    /// Chooses the pictures, maps and positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Runs only the jobs whose name contains this
    #[arg(long, default_value = "")]
    only: String,
}

impl Table {
    /// `prepare` gives the task for so many `units`.
    fn row<Task: FnMut()>(&self, job: &str, units: &str, sizes: [i32; 2], prepare: impl Fn(i32, &mut Rng) -> Task) {
        if !job.contains(&self.only) {
            return;
        }
        let [mut small, mut large] = sizes.map(|size| prepare(size, &mut Rng::new(self.seed)));
        let seconds = best_processor_seconds(ROUNDS, &mut [&mut small, &mut large]);
        let [small, large] =
            [0, 1].map(|which| (sizes[which], seconds[which], seconds[which] / f64::from(sizes[which])));
        println!(
            "| {job} | {} {units} | {:.1} | {} | {:.1} | {:.2}; {:.2} |",
            small.0,
            small.1 * 1e6,
            large.0,
            large.1 * 1e6,
            small.2 * 1e9,
            large.2 * 1e9
        );
    }
}

fn main() {
    let table = Table::parse();
    println!("| Job | Small | µs | Large | µs | ns each |\n|---|--:|--:|--:|--:|--:|");
    pixels::access(&table);
    pixels::palettes(&table);
    pixels::canvases(&table);
    collision::terrain(&table);
    collision::entities(&table);
    collision::particles(&table);
    rooms::changes(&table);
    unpacking::codecs(&table);
}
