//! PCM WAV files, which games read and write without std. Other encodings are the importer's.

use alloc::vec::Vec;
use core::ops::Range;

use super::Clip;
use crate::audio::{Frame, SAMPLE_RATE, SoundError};

const INTEGER: u32 = 1;
const FLOAT: u32 = 3;
/// The real encoding then starts the GUID at the end of the `fmt ` chunk.
const EXTENSIBLE: u32 = 0xFFFE;
const UNKNOWN_SIZE: usize = 0x7FFF_0000;

impl Clip {
    /// Reads integers of 8 to 32 bits or floats, in any number of channels, and the loop of a `smpl` chunk.
    pub fn from_wav(file: &[u8]) -> Result<Self, SoundError> {
        if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"WAVE") {
            return Err(SoundError::for_other_format(file));
        }
        let format = chunk(file, b"fmt ").ok_or(SoundError::Damaged)?;
        let field = |offset, size| number(format, offset, size).ok_or(SoundError::Damaged);
        let encoding = if field(0, 2)? == EXTENSIBLE { field(24, 2)? } else { field(0, 2)? };
        let (count, rate, width) = (field(2, 2)? as usize, field(4, 4)?, field(14, 2)?.div_ceil(8) as usize);
        let data = chunk(file, b"data").filter(|_| count > 0 && rate > 0).ok_or(SoundError::Damaged)?;
        let decode: fn(&[u8]) -> i16 = match (encoding, width) {
            (INTEGER, 1..=4) => |bytes| match *bytes {
                [.., low, high] => i16::from_le_bytes([low, high]),
                _ => bytes.first().map_or(0, |byte| i16::from_le_bytes([0, byte ^ 0x80])),
            },
            (FLOAT, 4) => |bytes| bytes.try_into().map_or(0, |bytes| (f32::from_le_bytes(bytes) * 32_768.0) as i16),
            (FLOAT, 8) => |bytes| bytes.try_into().map_or(0, |bytes| (f64::from_le_bytes(bytes) * 32_768.0) as i16),
            (INTEGER | FLOAT, _) => return Err(SoundError::Damaged),
            _ => return Err(SoundError::NeedsFeature("adpcm")),
        };
        let mut clip = Self { rate, channels: Vec::new(), looped: None };
        let mut frame = alloc::vec![0; count];
        for bytes in data.chunks_exact(count * width) {
            frame.iter_mut().zip(bytes.chunks(width)).for_each(|(sample, bytes)| *sample = decode(bytes));
            clip.push_frame(&frame);
        }
        clip.looped = sampler_loop(file).filter(|looped| !looped.is_empty() && looped.end <= clip.frames());
        Ok(clip)
    }

    /// Appends one sample of each channel. Channels beyond the first two go into both, at half their level.
    pub fn push_frame(&mut self, frame: &[i16]) {
        let (front, others) = frame.split_at(frame.len().min(2));
        let shared = others.iter().map(|&sample| i32::from(sample) / 2).sum::<i32>();
        if self.channels.is_empty() {
            self.channels.resize(front.len(), Vec::new());
        }
        // A frame with fewer channels than the first repeats them, so that all keep one length.
        for (channel, &sample) in self.channels.iter_mut().zip(front.iter().cycle()) {
            channel.push((i32::from(sample) + shared).clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        }
    }
}

/// The first loop that a sample editor marked. The file counts its last frame in.
fn sampler_loop(file: &[u8]) -> Option<Range<u32>> {
    let sampler = chunk(file, b"smpl").filter(|sampler| number(sampler, 28, 4) != Some(0))?;
    Some(number(sampler, 44, 4)?..number(sampler, 48, 4)?.checked_add(1)?)
}

fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (size, body) = (number(rest, 4, 4)? as usize, rest.get(8..)?);
        if rest.starts_with(name) {
            // A program that streams cannot know the size, and writes none or a huge one.
            return if size == 0 || size >= UNKNOWN_SIZE { Some(body) } else { body.get(..size) };
        }
        rest = body.get(size..)?.get(size % 2..)?;
    }
}

fn number(bytes: &[u8], offset: usize, size: usize) -> Option<u32> {
    Some(bytes.get(offset..offset + size)?.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)))
}

/// A 16-bit stereo WAV file of frames at [`SAMPLE_RATE`]. The format holds up to 6.7 hours.
pub fn encode_wav(frames: &[Frame]) -> Vec<u8> {
    let size = u32::try_from(size_of_val(frames)).unwrap_or(u32::MAX);
    let word = u32::to_le_bytes;
    let (stereo_integers, four_bytes_of_16_bits) = ([INTEGER as u8, 0, 2, 0], [4, 0, 16, 0]);
    let header = [
        *b"RIFF",
        word(size.saturating_add(36)),
        *b"WAVE",
        *b"fmt ",
        word(16),
        stereo_integers,
        word(SAMPLE_RATE),
        word(SAMPLE_RATE * 4),
        four_bytes_of_16_bits,
        *b"data",
        word(size),
    ];
    let mut file = header.as_flattened().to_vec();
    file.extend(frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()));
    file
}
