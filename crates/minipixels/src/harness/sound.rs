//! What a game under test would send to the speakers.

use super::Harness;
use crate::Game;
use crate::audio::Frame;

impl<G: Game> Harness<G> {
    /// Mixes the sound of every tick from now on, for [`sound`](Self::sound). A clone does not take this over.
    pub fn record_sound(&mut self) -> &mut Self {
        self.cx.audio.record(self.cx.tick_rate());
        self
    }

    /// Every frame since [`record_sound`](Self::record_sound), at 44,100 a second.
    ///
    /// # Panics
    /// If that was not called.
    #[track_caller]
    pub fn sound(&self) -> &[Frame] {
        self.cx.audio.recorded().expect("call `record_sound` before the ticks whose sound you want")
    }

    /// A hash of [`sound`](Self::sound), the same on every platform. `minipixels run --headless --wav` prints it too.
    #[track_caller]
    pub fn sound_hash(&self) -> u64 {
        const FNV_START: u64 = 0xCBF2_9CE4_8422_2325;
        const FNV_PRIME: u64 = 0x0100_0000_01B3;
        let bytes = self.sound().as_flattened().iter().flat_map(|sample| sample.to_le_bytes());
        bytes.fold(FNV_START, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME))
    }
}
