//! Recorded sound.
//!
//! A stored clip is its [`Span`] in frames, one byte that counts its channels, and each channel in turn.

mod compressed;
mod player;
mod wav;

use alloc::vec::Vec;
use core::ops::Range;

pub(super) use player::{State, Window, render_compressed, render_plain};
pub use wav::encode_wav;

use super::sound::Span;

/// Recorded sound, ready to be stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// One or two channels, of one length.
    pub channels: Vec<Vec<i16>>,
    /// The frames that repeat when it loops; `None` for all of them.
    pub looped: Option<Range<u32>>,
}

impl Clip {
    /// The length in frames.
    pub fn frames(&self) -> u32 {
        self.channels.first().map_or(0, |samples| samples.len() as u32)
    }

    /// The exact samples, at 16 bits each.
    pub fn to_plain(&self) -> Vec<u8> {
        let mut bytes = self.header();
        bytes.extend(self.channels.iter().flatten().flat_map(|sample| sample.to_le_bytes()));
        bytes
    }

    /// A close copy at 3.2 bits a sample, which plays without being unpacked.
    pub fn to_compressed(&self) -> Vec<u8> {
        let mut bytes = self.header();
        for samples in &self.channels {
            compressed::encode(samples, &mut bytes);
        }
        bytes
    }

    fn header(&self) -> Vec<u8> {
        let Range { start, end } = self.looped.clone().unwrap_or(0..self.frames());
        let mut bytes =
            Span { rate: self.rate as f32, end: self.frames(), loop_start: start, loop_end: end }.to_bytes();
        bytes.push(self.channels.len() as u8);
        bytes
    }
}
