//! Changing single bytes of a text format mostly breaks its syntax. Changing a whole number reaches its arithmetic.

use minipixels::math::Rng;

const EXTREMES: &str = "0 1 -1 2 0.5 255 256 16384 -16384 65535 65536 1048576 16777216 -16777216 536870913 \
    2147483647 -2147483648 4294967295 1e-30 1e38 -1e38 1e300";

/// Every other time, puts an extreme in place of one number in the text `data[..size]`. Returns the new size.
pub fn replace_number(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> Option<usize> {
    let mut rng = Rng::new(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| rng.chance(0.5))?;
    let is_numeric = |letter: char| letter.is_ascii_digit() || matches!(letter, '-' | '.');
    // From a random place rather than a random number, or nearly every pick would be one of a layer's cells.
    let from = text.floor_char_boundary(rng.bits() as usize % size.max(1));
    let digit = from + text[from..].find(|letter: char| letter.is_ascii_digit())?;
    let (before, after) = (text[..digit].trim_end_matches(is_numeric), text[digit..].trim_start_matches(is_numeric));
    let changed = [before, rng.pick(&EXTREMES.split(' ').collect::<Vec<_>>())?, after].concat();
    data[..max_size].get_mut(..changed.len())?.copy_from_slice(changed.as_bytes());
    Some(changed.len())
}
