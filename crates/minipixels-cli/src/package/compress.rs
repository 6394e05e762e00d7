//! Compressing blocks of assets, on every core, and only once for the same bytes.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use minipixels_build::{Packed, write_file};
use minipixels_core::assets::{pack_modelled, unpack_modelled};
use rayon::prelude::*;

use crate::disk::sha256;
use crate::terminal;

const KB: usize = 1024;
const MB: usize = 1024 * KB;
/// upkr's effort for up to so many bytes in all: the best for a small game, and seconds for any.
const LEVELS: [(usize, u8); 4] = [(64 * KB, 9), (256 * KB, 4), (MB, 2), (4 * MB, 1)];
/// A game unpacks about 30 MB a second, so with more than this packed it could not start within a second.
const MOST_PACKED: usize = 16 * MB;
/// What a block must save to be worth its time and the code that unpacks it.
const UNPACKER_SIZE: usize = 500;
/// Context mixing takes a game about a third of a second for this much.
const MOST_MODELLED: usize = 128 * KB;
/// What its decoder takes beyond upkr's.
const MODEL_SIZE: usize = 500;

/// Packs each block, or gives `None` where it is better left as it is. Results are kept in the folder `cache`.
///
/// Context mixing, which is smaller but slow to unpack, is tried only if `may_model`.
pub fn compress(blocks: &[&[u8]], cache: &Path, may_model: bool) -> Vec<Option<Packed>> {
    let chosen = choose(blocks);
    let total: usize = blocks.iter().zip(&chosen).filter_map(|(block, &is)| is.then_some(block.len())).sum();
    let level = level_for(total);
    let style = ProgressStyle::with_template("{prefix:>12.green.bold} [{bar:40}] {bytes} of {total_bytes}, {eta} left");
    let bar = ProgressBar::new(total as u64).with_prefix("Compressing");
    bar.set_style(style.expect("the template is valid").progress_chars("=> "));
    let compressed = AtomicUsize::new(0);
    let pack = |block: &[u8]| {
        let entry = cache.join(format!("{}-{level}.upk", sha256(block)));
        let cached = std::fs::read(&entry).ok();
        if let Some(packed) = cached.filter(|packed| *minipixels_core::assets::unpack(packed, block.len()) == *block) {
            bar.inc(block.len() as u64);
            return packed;
        }
        let packed = pack_with_progress(block, level, &bar);
        compressed.fetch_add(block.len(), Ordering::Relaxed);
        // Without its cache entry the next run is only slower.
        let _ = write_file(&entry, &packed);
        packed
    };
    let packed: Vec<_> =
        blocks.par_iter().zip(chosen).map(|(block, is_chosen)| is_chosen.then(|| pack(block))).collect();
    bar.finish_and_clear();
    if let fresh @ 1.. = compressed.into_inner() {
        terminal::status("Compressed", format!("{} bytes of assets", super::report::grouped(fresh)));
    }
    let best = |(packed, block): (Option<Vec<u8>>, &&[u8])| {
        let bytes = packed.filter(|packed| packed.len() + UNPACKER_SIZE < block.len())?;
        let modelled = (may_model && total <= MOST_MODELLED).then(|| pack_modelled(block).0);
        let modelled = modelled.filter(|modelled| modelled.len() + MODEL_SIZE < bytes.len());
        Some(Packed { is_modelled: modelled.is_some(), bytes: modelled.unwrap_or(bytes) })
    };
    packed.into_iter().zip(blocks).map(best).collect()
}

/// Packs a few bytes that change with every build, and so are not worth caching.
/// `None` if there are too many for the format.
pub fn pack(bytes: &[u8], modelled: bool) -> Option<Vec<u8>> {
    match modelled {
        true => (bytes.len() <= MOST_MODELLED).then(|| pack_modelled(bytes).0),
        false => Some(pack_with_progress(bytes, level_for(bytes.len()), &ProgressBar::hidden())),
    }
}

fn level_for(total: usize) -> u8 {
    LEVELS.iter().find(|(most, _)| total <= *most).map_or(0, |&(_, level)| level)
}

/// Which blocks to pack: the smallest first, as far as the game can unpack them quickly.
fn choose(blocks: &[&[u8]]) -> Vec<bool> {
    let mut order: Vec<usize> = (0..blocks.len()).collect();
    order.sort_by_key(|&index| blocks[index].len());
    let (mut chosen, mut total) = (vec![false; blocks.len()], 0);
    for index in order {
        total += blocks[index].len();
        chosen[index] = total <= MOST_PACKED && blocks[index].len() > UNPACKER_SIZE;
    }
    chosen
}

fn pack_with_progress(block: &[u8], level: u8, bar: &ProgressBar) -> Vec<u8> {
    let mut reported = 0;
    let mut report = |position: usize| {
        if position >= reported + KB {
            bar.inc((position - reported) as u64);
            reported = position;
        }
    };
    upkr::pack(block, level, &upkr::Config::default(), Some(&mut report))
}

/// How many of a packed block's bytes go to each of the runs of `lengths` bytes that make it up.
pub fn shares(packed: &Packed, lengths: &[usize]) -> Vec<usize> {
    if lengths.len() == 1 {
        return vec![packed.bytes.len()];
    }
    let bits: Vec<f32> = if packed.is_modelled {
        let ends = pack_modelled(&unpack_modelled(&packed.bytes, lengths.iter().sum())).1;
        ends.iter().zip([&0].into_iter().chain(&ends)).map(|(end, start)| 8.0 * (end - start) as f32).collect()
    } else {
        let costs = upkr::create_heatmap(&packed.bytes, &upkr::Config::default(), usize::MAX);
        let costs = costs.expect("upkr reads its own output");
        (0..costs.len()).map(|index| costs.raw_cost(index)).collect()
    };
    let mut bits = bits.into_iter().map(f64::from);
    lengths.iter().map(|&length| (bits.by_ref().take(length).sum::<f64>() / 8.0) as usize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_round_trip_and_a_damaged_cache_is_ignored() {
        let cache = tempfile::tempdir().unwrap();
        let (text, tiny) = (b"row upon row of tiles, ".repeat(200), [0; 40]);
        let packed = compress(&[&text, &tiny], cache.path(), false);
        assert_eq!(*minipixels_core::assets::unpack(&packed[0].as_ref().unwrap().bytes, text.len()), *text);
        assert_eq!(packed[1], None);

        let entry = cache.path().read_dir().unwrap().next().unwrap().unwrap().path();
        std::fs::write(entry, b"damaged").unwrap();
        assert_eq!(compress(&[&text, &tiny], cache.path(), false), packed);
    }

    #[test]
    fn context_mixing_is_used_only_where_allowed() {
        let (cache, mut rng) = (tempfile::tempdir().unwrap(), minipixels_core::math::Rng::new(1));
        // Each pixel is like the one above it, but no run repeats.
        let mut picture: Vec<u8> = (0..100).map(|_| rng.bits() as u8 % 16).collect();
        for above in 0..5000 {
            picture.push((picture[above] + rng.bits() as u8 % 2) % 16);
        }
        for may_model in [false, true] {
            assert_eq!(compress(&[&picture], cache.path(), may_model)[0].as_ref().unwrap().is_modelled, may_model);
        }
    }

    #[test]
    fn the_largest_blocks_of_a_huge_game_stay_raw() {
        let (large, small) = (vec![0; MOST_PACKED - MB], vec![0; MB]);
        assert_eq!(choose(&[&large, &small, &small]), [false, true, true]);
    }
}
