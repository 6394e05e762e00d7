//! Compression by context mixing, for a small game's assets.
//!
//! It stores sprites, maps and songs in a sixth less than upkr, mostly because it finds the row above by itself, and
//! its decoder is 1 KB. But it does only about 400 KB a second.
//!
//! Each bit is predicted from what followed the same neighbouring bytes before, in several selections of them. The
//! predictions are mixed with learned weights, and drive a binary arithmetic coder. Every float operation is exact or
//! the engine's own, so both sides compute the same on any machine.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Reader;
use crate::math::exp2;
use crate::memory;

/// Which of a byte's neighbours each context holds: the five before it from bit 7 down, then the three above it.
const CONTEXTS: [u8; 18] = [
    0b0000_0000,
    0b1000_0000,
    0b1100_0000,
    0b1110_0000,
    0b1111_0000,
    0b1111_1000,
    0b0100_0000,
    0b0011_0000,
    0b0001_1000,
    0b1010_0000,
    0b0001_0000,
    0b0000_0010,
    0b0000_0110,
    0b1000_0011,
    0b0000_0001,
    0b1000_0111,
    0b1100_0111,
    0b1111_1111,
];
/// Any shorter, and the byte above and to the right would not be known yet.
const SHORTEST_ROW: u32 = 2;
const ROW_LENGTHS: usize = 512;
const FIRST_ABOVE: u32 = 5;
const TABLE_BITS: u32 = 23;
const HASH_FACTOR: u32 = 0x2F0B_4C47;
/// What each count is taken to be before anything is seen.
const PRIOR: f32 = 0.12;
const FIRST_WEIGHT: f32 = 0.1;
const EXPERIENCES: usize = 8;
const LEARNING_RATE: f32 = 0.0025;
/// The coder's range never falls below this, which leaves it 8 bits more than a chance has.
const LEAST_RANGE: u32 = 1 << 24;

/// One side of the arithmetic coder.
trait Coder {
    /// Moves on by a byte.
    fn shift(&mut self);
    /// Writes `bit`, or ignores it and reads one. A 1 has the range below `split`.
    fn code(&mut self, split: u32, bit: bool) -> bool;
    fn end_byte(&mut self) {}
}

/// Packs `bytes` for [`unpack_modelled`]. Also gives, for each of them, the packed length up to there.
pub fn pack_modelled(bytes: &[u8]) -> (Vec<u8>, Vec<usize>) {
    let mut encoder = Encoder::default();
    code(&mut bytes.to_vec(), &mut encoder);
    (encoder.low, encoder.lengths)
}

/// Unpacks what [`pack_modelled`] gave into exactly `size` bytes. Damaged input gives wrong bytes.
#[inline(never)]
pub fn unpack_modelled(packed: &[u8], size: usize) -> Box<[u8]> {
    let mut output = memory::zeroed(size);
    code(&mut output, &mut Decoder { input: Reader::new(packed), value: 0 });
    output
}

/// Models `bytes` from first to last, and replaces each by what the coder makes of it.
#[inline(always)]
fn code(bytes: &mut [u8], coder: &mut impl Coder) {
    let mut memory = memory::zeroed::<Model>(1);
    let model = &mut memory[0];
    let mut range = 1u32;
    for position in 0..bytes.len() {
        model.start_byte(&bytes[..position]);
        let mut unread = bytes[position];
        while model.prefix < 256 {
            while range < LEAST_RANGE {
                range <<= 8;
                coder.shift();
            }
            let split = (range >> u16::BITS) * (u32::from(model.predict()) + 1);
            let bit = coder.code(split, unread >= 0x80);
            (range, unread) = (if bit { split } else { range - split }, unread << 1);
            model.learn(bit);
        }
        bytes[position] = model.prefix as u8;
        coder.end_byte();
    }
}

// Its methods are not inlined: as one function they take twice the bytes.
#[repr(C)]
pub(crate) struct Model {
    /// The bits of the current byte so far, after a leading 1.
    prefix: u32,
    /// The last prediction of a 1.
    chance: f32,
    /// By how much a row is longer than the shortest.
    row: u32,
    opinions: [Opinion; CONTEXTS.len()],
    row_scores: [u32; ROW_LENGTHS],
    /// For each context and prefix, how often a 0 and a 1 followed. Each bit lowers the other's count to 1.
    counts: [[u8; 2]; 1 << TABLE_BITS],
}

/// What one context says of the next bit.
#[repr(C)]
struct Opinion {
    hash: u32,
    /// The logarithm of the odds against a 1.
    odds: f32,
    /// Picks the weight, by how often the context has seen its commoner bit and whether it has seen the other.
    experience: u32,
    weights: [f32; EXPERIENCES],
}

impl Model {
    /// Prepares for the byte that follows `known`.
    #[inline(never)]
    fn start_byte(&mut self, known: &[u8]) {
        let last = before(known, 1);
        // The length of a row is the distance at which changes have lately repeated most.
        if last != before(known, 2) {
            let mut best = 0;
            for row in 0..ROW_LENGTHS as u32 {
                let score = &mut self.row_scores[row as usize];
                *score = *score - (*score >> 5) + (u32::from(before(known, row + SHORTEST_ROW + 1) == last) << 8);
                if *score > best {
                    (best, self.row) = (*score, row);
                }
            }
        }
        let mut index = 0;
        while let (Some(opinion), Some(&context)) = (self.opinions.get_mut(index), CONTEXTS.get(index)) {
            opinion.hash = hash(known, self.row, context);
            index += 1;
        }
        self.prefix = 1;
    }

    /// The chance of a 1, below 65,535.
    #[inline(never)]
    fn predict(&mut self) -> u16 {
        let mut odds = 0.0;
        for opinion in &mut self.opinions {
            let [zeroes, ones] = self.counts[opinion.slot(self.prefix)];
            opinion.odds = (rough_log2(zeroes) - rough_log2(ones)) as f32 * (1.0 / (1 << 23) as f32);
            opinion.experience = u32::from(zeroes.max(ones).min(3)) * 2 + u32::from(zeroes.min(ones));
            odds += (*opinion.weight() + FIRST_WEIGHT) * opinion.odds;
        }
        self.chance = 1.0 / (1.0 + exp2(odds));
        (self.chance * f32::from(u16::MAX - 1)) as u16
    }

    #[inline(never)]
    fn learn(&mut self, bit: bool) {
        let correction = (self.chance - f32::from(bit)) * LEARNING_RATE;
        for opinion in &mut self.opinions {
            *opinion.weight() += correction * opinion.odds;
            let seen = &mut self.counts[opinion.slot(self.prefix)];
            seen[usize::from(bit)] += u8::from(seen[usize::from(bit)] < u8::MAX);
            seen[usize::from(!bit)] = u8::from(seen[usize::from(!bit)] > 0);
        }
        self.prefix = self.prefix << 1 | u32::from(bit);
    }
}

impl Opinion {
    #[inline(always)]
    fn slot(&self, prefix: u32) -> usize {
        self.hash.wrapping_add(prefix) as usize % (1 << TABLE_BITS)
    }

    #[inline(always)]
    fn weight(&mut self) -> &mut f32 {
        &mut self.weights[self.experience as usize % EXPERIENCES]
    }
}

/// A float's bits are nearly its logarithm, scaled by 2^23 and offset.
#[inline(always)]
fn rough_log2(count: u8) -> i32 {
    (f32::from(count) + PRIOR).to_bits() as i32
}

/// The hash of the neighbours that `context` selects.
#[inline(never)]
fn hash(known: &[u8], row: u32, context: u8) -> u32 {
    let (mut hash, mut distance) = (u32::from(context) << 8, 0);
    for neighbour in 0..u8::BITS {
        distance = if neighbour == FIRST_ABOVE { row + SHORTEST_ROW - 1 } else { distance + 1 };
        let byte = if context << neighbour >= 0x80 { before(known, distance) } else { 0 };
        hash = (hash ^ u32::from(byte)).wrapping_mul(HASH_FACTOR).rotate_left(13);
    }
    hash
}

#[inline(always)]
fn before(known: &[u8], distance: u32) -> u8 {
    known.get(known.len().wrapping_sub(distance as usize)).map_or(0, |&byte| byte)
}

#[derive(Default)]
struct Encoder {
    /// The start of the range, as one long number.
    low: Vec<u8>,
    lengths: Vec<usize>,
}

impl Coder for Encoder {
    fn shift(&mut self) {
        self.low.push(0);
    }

    fn code(&mut self, split: u32, bit: bool) -> bool {
        let mut carry = if bit { 0 } else { u64::from(split) };
        for digit in self.low.iter_mut().rev() {
            if carry == 0 {
                break;
            }
            carry += u64::from(*digit);
            (*digit, carry) = (carry as u8, carry >> 8);
        }
        bit
    }

    fn end_byte(&mut self) {
        self.lengths.push(self.low.len());
    }
}

struct Decoder<'a> {
    input: Reader<'a>,
    /// How far the packed number is from the start of the range.
    value: u32,
}

impl Coder for Decoder<'_> {
    #[inline(always)]
    fn shift(&mut self) {
        self.value = self.value << 8 | u32::from(self.input.byte());
    }

    #[inline(always)]
    fn code(&mut self, split: u32, _: bool) -> bool {
        let bit = self.value < split;
        self.value -= if bit { 0 } else { split };
        bit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn anything_round_trips() {
        let mut rng = Rng::new(1);
        let noise: Vec<u8> = (0..3000).map(|_| rng.bits() as u8).collect();
        let surprise = [&[0xFF; 5000][..], &[0], &[0xFF; 50]].concat();
        for bytes in [&[][..], &[7], &noise, &surprise] {
            assert_eq!(*unpack_modelled(&pack_modelled(bytes).0, bytes.len()), *bytes);
        }
    }

    #[test]
    fn rows_that_repeat_cost_little() {
        let mut rng = Rng::new(2);
        let row: Vec<u8> = (0..100).map(|_| rng.bits() as u8 % 8).collect();
        let (packed, lengths) = pack_modelled(&row.repeat(40));
        assert!(packed.len() < 2 * lengths[row.len()], "{} bytes", packed.len());
    }
}
