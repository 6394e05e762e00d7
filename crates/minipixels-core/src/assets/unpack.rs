//! A decoder for upkr's default format: LZ77 over adaptive binary rANS. The `upkr` crate's own needs std.

use alloc::boxed::Box;

use super::Reader;
use crate::memory;

// Where each kind of bit keeps its probabilities. Literals use 1 to 255.
const IS_MATCH: usize = 0;
const HAS_OFFSET: usize = 256;
const OFFSET: usize = 257;
const LENGTH: usize = OFFSET + 64;
/// A power of two, so that a mask can stand in for the bounds check.
const CONTEXTS: usize = 512;

/// Unpacks `packed` into exactly `size` bytes. Damaged input gives wrong bytes, in time proportional to `size`.
#[inline(never)]
pub fn unpack(packed: &[u8], size: usize) -> Box<[u8]> {
    let mut output = memory::zeroed(size);
    let mut bits = Bits { input: Reader::new(packed), state: 0, probabilities: [128; CONTEXTS] };
    let (mut offset, mut left_to_copy, mut after_match) = (0, 0, false);
    for position in 0..output.len() {
        if left_to_copy == 0 {
            let is_match = bits.bit(IS_MATCH);
            if is_match {
                if after_match || bits.bit(HAS_OFFSET) {
                    offset = bits.number(OFFSET).wrapping_sub(1);
                }
                left_to_copy = bits.number(LENGTH);
            }
            after_match = is_match;
        }
        output[position] = if left_to_copy > 0 {
            left_to_copy -= 1;
            output.get(position.wrapping_sub(offset)).map_or(0, |&byte| byte)
        } else {
            bits.literal()
        };
    }
    output
}

struct Bits<'a> {
    input: Reader<'a>,
    state: u32,
    /// The chance of a 1 in each context, in 256ths.
    probabilities: [u8; CONTEXTS],
}

impl Bits<'_> {
    fn bit(&mut self, context: usize) -> bool {
        while self.state < 4096 && !self.input.rest().is_empty() {
            self.state = self.state << 8 | u32::from(self.input.byte());
        }
        let slot = &mut self.probabilities[context % CONTEXTS];
        let (chance, high, low) = (u32::from(*slot), self.state >> 8, self.state & 255);
        let bit = low < chance;
        if bit {
            self.state = chance * high + low;
            *slot = (chance + ((256 - chance + 8) >> 4)) as u8;
        } else {
            self.state -= chance * (high + 1);
            *slot = (chance - ((chance + 8) >> 4)) as u8;
        }
        bit
    }

    fn literal(&mut self) -> u8 {
        let mut prefix = 1;
        while prefix < 256 {
            prefix = prefix << 1 | usize::from(self.bit(prefix));
        }
        prefix as u8
    }

    /// A number above zero: its bits from the lowest, each announced by a 1, without the highest.
    fn number(&mut self, context: usize) -> usize {
        let (mut value, mut place) = (0, 0);
        while place < 31 && self.bit(context + 2 * place) {
            value |= usize::from(self.bit(context + 2 * place + 1)) << place;
            place += 1;
        }
        value | 1 << place
    }
}
