//! What the benchmarks share: timing, and loading peers that are C libraries.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use libloading::Library;

/// Short, so that most rounds are not interrupted.
const ROUND: Duration = Duration::from_micros(200);

/// The seconds that one call of each task takes at best. The tasks take turns, so that all meet the same conditions.
pub fn best_seconds(rounds: u32, tasks: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let start = Instant::now();
    best_by(&|| start.elapsed(), rounds, tasks)
}

/// Like [`best_seconds`], in this thread's processor time: for tasks too long to escape being interrupted.
pub fn best_processor_seconds(rounds: u32, tasks: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    best_by(&|| ThreadTime::now().as_duration(), rounds, tasks)
}

fn best_by(clock: &dyn Fn() -> Duration, rounds: u32, tasks: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let time = |task: &mut dyn FnMut(), calls: u32| {
        let start = clock();
        (0..calls).for_each(|_| task());
        (clock() - start).as_secs_f64() / f64::from(calls)
    };
    let mut best: Vec<f64> = tasks.iter_mut().map(|task| time(task, 1)).collect();
    for _ in 0..rounds {
        for (task, best) in tasks.iter_mut().zip(&mut best) {
            // Untimed: the other tasks have pushed this one's memory out of the caches.
            task();
            *best = best.min(time(task, (ROUND.as_secs_f64() / best.max(1e-8)).ceil() as u32));
        }
    }
    best
}

/// Opens `name` (such as `SDL3`) from the prefix in `PEERS_PREFIX`, or else from the system. It stays open for good.
///
/// The error says how to install `package`.
pub fn open_peer(name: &str, major_version: u32, package: &str) -> Result<&'static Library, String> {
    let plain = format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
    let names = [format!("{plain}.{major_version}"), plain];
    let prefix = std::env::var_os("PEERS_PREFIX").map(|prefix| PathBuf::from(prefix).join("lib"));
    let paths =
        prefix.into_iter().chain([PathBuf::new()]).flat_map(|folder| names.clone().map(|name| folder.join(name)));
    // SAFETY: the peers are ordinary libraries, whose initialisers have no preconditions.
    let library = paths.into_iter().find_map(|path| unsafe { Library::new(path) }.ok()).ok_or_else(|| {
        format!(
            "{name} was not found. Install it with the system's package manager, or run\n    \
             micromamba create -y -p peers -c conda-forge {package}\nand set PEERS_PREFIX to that folder."
        )
    })?;
    Ok(Box::leak(Box::new(library)))
}

/// Declares a struct of a C library's functions, with `load(library)` to look them up.
#[macro_export]
macro_rules! c_functions {
    ($api:ident { $($name:ident($($argument:ty),*) $(-> $result:ty)?;)* }) => {
        #[allow(non_snake_case, reason = "these are the library's names")]
        struct $api {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl $api {
            fn load(library: &'static libloading::Library) -> Result<Self, String> {
                Ok(Self {
                    // SAFETY: each signature follows the library's header, and the library is never closed.
                    $($name: *unsafe { library.get(stringify!($name)) }.map_err(|error| error.to_string())?,)*
                })
            }
        }
    };
}
