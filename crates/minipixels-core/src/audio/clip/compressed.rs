//! A codec of 3.2 bits a sample that is cheap to play and to seek in, after the idea of the Quite OK Audio format.
//!
//! An adaptive filter predicts each sample from the four before it, and only a rough correction is stored. A channel
//! is a row of pages. Each holds the filter's state in two 64-bit words, then 256 words of 20 corrections and their
//! scale.

use alloc::vec::Vec;

use crate::math::pow;

const WORD_SAMPLES: usize = 20;
const PAGE_WORDS: usize = 256;
const STATE_WORDS: usize = 2;
const PAGE_SAMPLES: usize = PAGE_WORDS * WORD_SAMPLES;
const CODE_BITS: usize = 3;
const SCALE_SHIFT: usize = WORD_SAMPLES * CODE_BITS;
const WEIGHT_BITS: u32 = 13;
/// The size of each code's correction in quarters of the scale. A code's lowest bit is its sign.
const STEPS: [i32; 4] = [3, 10, 18, 28];
const SCALES: [i16; 16] = {
    let mut scales = [0; 16];
    let mut index = 0;
    while index < scales.len() {
        scales[index] = (pow(index as f32 + 1.0, 2.75) + 0.5) as i16;
        index += 1;
    }
    scales
};

#[derive(Clone, Copy)]
struct Predictor {
    history: [i16; 4],
    weights: [i16; 4],
}

impl Predictor {
    #[inline(always)]
    fn predict(&self) -> i32 {
        let term = |tap: usize| i64::from(self.history[tap]) * i64::from(self.weights[tap]);
        ((term(0) + term(1) + term(2) + term(3)) >> WEIGHT_BITS) as i32
    }

    /// Corrects a prediction, learns from that, and returns the sample.
    #[inline(always)]
    fn correct(&mut self, prediction: i32, scale: usize, code: usize) -> i16 {
        let size = (i32::from(SCALES[scale % SCALES.len()]) * STEPS[code / 2 % STEPS.len()] + 2) / 4;
        let correction = if code.is_multiple_of(2) { size } else { -size };
        let sample = (prediction + correction).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let nudge = (correction >> 4) as i16;
        let learn = |tap: usize| self.weights[tap].wrapping_add(if self.history[tap] < 0 { -nudge } else { nudge });
        self.weights = [learn(0), learn(1), learn(2), learn(3)];
        self.history = [self.history[1], self.history[2], self.history[3], sample];
        sample
    }

    /// Codes up to one word of samples, and returns it with its cost; gives up once that passes `limit`.
    fn code_word(&mut self, samples: &[i16], scale: usize, limit: u64) -> Option<(u64, u64)> {
        let (mut word, mut cost) = ((scale as u64) << SCALE_SHIFT, 0);
        for (index, &sample) in samples.iter().enumerate() {
            let prediction = self.predict();
            let miss = i32::from(sample) - prediction;
            let beyond = |step: usize| miss.abs() * 8 > (STEPS[step] + STEPS[step + 1]) * i32::from(SCALES[scale]);
            let size = usize::from(beyond(0)) + usize::from(beyond(1)) + usize::from(beyond(2));
            let code = size * 2 + usize::from(miss < 0);
            let error = i64::from(sample) - i64::from(self.correct(prediction, scale, code));
            // Large weights make the filter ring, so they cost too.
            let square = |tap: usize| i64::from(self.weights[tap]).pow(2);
            let excess = (((square(0) + square(1) + square(2) + square(3)) >> 18) - 2300).max(0);
            cost += (error * error + excess * excess) as u64;
            if cost >= limit {
                return None;
            }
            word |= (code as u64) << (index * CODE_BITS);
        }
        Some((word, cost))
    }
}

/// Appends one channel.
pub(super) fn encode(samples: &[i16], output: &mut Vec<u8>) {
    // It starts by extending a straight line.
    let mut predictor = Predictor { history: [0; 4], weights: [0, 0, -(1 << WEIGHT_BITS), 2 << WEIGHT_BITS] };
    let mut last_scale = 0;
    for page in samples.chunks(PAGE_SAMPLES) {
        output.extend(predictor.history.iter().chain(&predictor.weights).flat_map(|value| value.to_le_bytes()));
        for samples in page.chunks(WORD_SAMPLES) {
            let (start, mut best_word, mut best_cost) = (predictor, 0, u64::MAX);
            // The last scale is nearly always close, and lets the others give up early.
            for scale in (last_scale..SCALES.len()).chain((0..last_scale).rev()) {
                let mut trial = start;
                if let Some((word, cost)) = trial.code_word(samples, scale, best_cost) {
                    (predictor, best_word, best_cost, last_scale) = (trial, word, cost, scale);
                }
            }
            output.extend(best_word.to_le_bytes());
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Decoder {
    predictor: Predictor,
    /// The index of the sample that the predictor is ready for.
    next: u32,
}

impl Decoder {
    pub const START: Self = Self { predictor: Predictor { history: [0; 4], weights: [0; 4] }, next: 0 };

    /// Writes the samples from `first` on. Going on from the last call is quickest; else it starts from a page.
    pub fn read(bytes: &[u8], decoder: &mut Self, first: u32, output: &mut [f32]) {
        let words = bytes.as_chunks().0;
        let word_at = |index: usize| words.get(index).map_or(0, |&word| u64::from_le_bytes(word));
        let first = first as usize;
        let start = if decoder.next as usize == first { first } else { first - first % PAGE_SAMPLES };
        for index in start..first + output.len() {
            let (page, within) = (index / PAGE_SAMPLES * (STATE_WORDS + PAGE_WORDS), index % PAGE_SAMPLES);
            if within == 0 {
                let quarters = |word: u64| [word as i16, (word >> 16) as i16, (word >> 32) as i16, (word >> 48) as i16];
                decoder.predictor =
                    Predictor { history: quarters(word_at(page)), weights: quarters(word_at(page + 1)) };
            }
            let word = word_at(page + STATE_WORDS + within / WORD_SAMPLES);
            let code = (word >> (within % WORD_SAMPLES * CODE_BITS)) as usize % (1 << CODE_BITS);
            let sample = decoder.predictor.correct(decoder.predictor.predict(), (word >> SCALE_SHIFT) as usize, code);
            if let Some(target) = output.get_mut(index.wrapping_sub(first)) {
                *target = sample.into();
            }
        }
        decoder.next = (first + output.len()) as u32;
    }
}
