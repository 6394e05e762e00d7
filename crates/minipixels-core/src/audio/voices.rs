//! What is playing, as the game sees it.

use alloc::vec::Vec;

use super::{Command, SAMPLE_RATE, Slot, Sound};
use crate::math::clamp;
use crate::memory::zeroed;

/// The first slots hold the music and the music that it replaces, so that effects never steal them.
const MUSIC_SLOTS: usize = 2;
pub(super) const MAX_SLOTS: usize = MUSIC_SLOTS + Voices::MAX_COUNT as usize;

/// One playing of a sound. Once that has ended, calls with its handle do nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice(pub(super) u32);

impl Voice {
    /// A voice that is never playing: the default, and what `play` returns when it finds no room.
    pub const NONE: Self = Self(0);
}

/// A group of voices with a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// Everything.
    Master,
    /// What `play` started.
    Effects,
    /// What `play_music` or `cross_fade` started.
    Music,
}

/// The lowest gives way first: low priorities, then sounds that do not loop, then the oldest.
#[inline(always)]
fn rank(sound: &Sound, id: u32) -> u64 {
    u64::from(u16::from_le_bytes([sound.looping.into(), sound.priority])) << u32::BITS | u64::from(id)
}

/// The voices and volumes. They advance by ticks alone, so a replay sees the same with or without a sound device.
#[derive(Clone)]
#[repr(C)]
pub struct Voices {
    /// Empty until the first sound.
    slots: Vec<Slot>,
    volumes: [f32; 3],
    dt: f32,
    /// In frames.
    time: u32,
    tick_frames: u32,
    last_id: u32,
    music: Voice,
    count: u8,
    muted: bool,
}

impl Voices {
    /// The most voices for effects that a game can ask for. Music has its own.
    pub const MAX_COUNT: u8 = 128;

    /// Room for `count` effects at once, from 1 to [`MAX_COUNT`](Self::MAX_COUNT), at `tick_rate` ticks a second.
    #[inline]
    pub const fn new(count: u8, tick_rate: u32) -> Self {
        Self {
            slots: Vec::new(),
            volumes: [1.0; 3],
            dt: 1.0 / tick_rate as f32,
            time: 0,
            tick_frames: SAMPLE_RATE / tick_rate,
            last_id: 0,
            music: Voice::NONE,
            count: if count < Self::MAX_COUNT { count } else { Self::MAX_COUNT },
            muted: false,
        }
    }

    /// Makes the one allocation, which the first sound makes otherwise.
    #[doc(hidden)]
    #[inline(never)]
    pub fn reserve(&mut self) {
        if self.slots.is_empty() {
            let slots = zeroed(MUSIC_SLOTS + usize::from(self.count)).into_vec();
            // The empty list owns nothing, and dropping it would link the code that frees one.
            core::mem::forget(core::mem::replace(&mut self.slots, slots));
        }
    }

    /// Starts a sound on the effects bus.
    ///
    /// When every voice is busy, it replaces the oldest of the lowest priority; a loop gives way only to another loop
    /// or to a higher priority. If none gives way, the result is [`Voice::NONE`].
    #[inline]
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.start(sound, MUSIC_SLOTS, MAX_SLOTS)
    }

    /// Loops `sound` as the music, in place of any other. If it is the music already, nothing changes.
    #[inline]
    pub fn play_music(&mut self, sound: &Sound) -> Voice {
        let previous = self.replace_music(sound);
        self.stop(previous);
        self.music
    }

    /// Like [`play_music`](Self::play_music), but the new music fades in and the old out over `seconds`.
    pub fn cross_fade(&mut self, sound: &Sound, seconds: f32) -> Voice {
        let last_id = self.last_id;
        let previous = self.replace_music(sound);
        if self.last_id != last_id {
            self.fade_out(previous, seconds);
            self.set_volume(self.music, 0.0);
            self.fade(self.music, sound.volume, seconds);
        }
        self.music
    }

    /// Fades the music out over `seconds`; 0 stops it at once.
    #[inline]
    pub fn stop_music(&mut self, seconds: f32) {
        let music = core::mem::take(&mut self.music);
        if seconds > 0.0 { self.fade_out(music, seconds) } else { self.stop(music) }
    }

    /// The voice of the music, to pause or change like any other.
    pub fn music(&self) -> Voice {
        self.music
    }

    /// Whether the voice has not ended, been stopped or been replaced. A paused voice counts as playing.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.find(voice).is_some()
    }

    /// Whether the voice is playing but paused.
    pub fn is_paused(&self, voice: Voice) -> bool {
        self.find(voice).is_some_and(|slot| slot.paused)
    }

    /// Seconds from the start of the voice's sound to where it is at this tick; `None` once it has ended.
    pub fn position(&self, voice: Voice) -> Option<f32> {
        self.find(voice).map(|slot| slot.command.position.units() / slot.command.sound.span().rate)
    }

    /// Sets a voice's volume, from 0 to 16, in place of its sound's own. It ends any fade.
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        if let Some(slot) = self.change(voice) {
            (slot.command.sound.volume, slot.step_fade) = (Sound::limit_volume(volume), None);
        }
    }

    /// Moves a voice, as [`Sound::pan`] does.
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        if let Some(slot) = self.change(voice) {
            slot.command.sound = slot.command.sound.pan(pan);
        }
    }

    /// Sets a voice's pitch and speed, as [`Sound::pitch`] does.
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        if let Some(slot) = self.change(voice) {
            slot.command.sound = slot.command.sound.pitch(pitch);
        }
    }

    /// Turns a voice's loop on or off. Off, it plays on through whatever follows the loop.
    pub fn set_looping(&mut self, voice: Voice, looping: bool) {
        if let Some(slot) = self.change(voice) {
            slot.command.sound.looping = looping;
        }
    }

    /// Holds a voice, and any fade of it, where it is; or lets it go on.
    pub fn set_paused(&mut self, voice: Voice, paused: bool) {
        if let Some(slot) = self.change(voice) {
            slot.paused = paused;
        }
    }

    /// Moves a voice's volume evenly to `volume` over `seconds`, or over one tick if that is longer.
    pub fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        self.start_fade(voice, Sound::limit_volume(volume), seconds, false);
    }

    /// Fades a voice to silence over `seconds`, then stops it. A paused voice stops at once.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.start_fade(voice, 0.0, seconds, true);
    }

    /// Ends a voice, with a ramp of 3 ms so that it does not click.
    pub fn stop(&mut self, voice: Voice) {
        if let Some(slot) = self.change(voice) {
            slot.playing = false;
        }
    }

    /// Ends every voice, the music too.
    pub fn stop_all(&mut self) {
        for slot in &mut self.slots {
            (slot.playing, slot.changed) = (false, true);
        }
    }

    /// Pauses or resumes every voice that is playing now. Later sounds, such as a pause menu's, play as usual.
    pub fn set_all_paused(&mut self, paused: bool) {
        for slot in &mut self.slots {
            (slot.paused, slot.changed) = (paused, true);
        }
    }

    /// A bus's volume. Each starts at 1.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.volumes[bus as usize]
    }

    /// Sets the factor, from 0 to 16, on the volume of every voice of a bus.
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.volumes[bus as usize] = Sound::limit_volume(volume);
        self.resend();
    }

    /// Whether all is muted.
    pub fn is_muted(&self) -> bool {
        self.muted
    }

    /// Silences all, while time goes on and the volumes keep their values.
    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
        self.resend();
    }

    /// Has the next tick send the state of every playing voice, as a new mixer needs.
    #[doc(hidden)]
    pub fn resend(&mut self) {
        for slot in &mut self.slots {
            slot.changed |= slot.playing;
        }
    }

    /// Offers this tick's changes to `send`, then advances every voice by a tick.
    ///
    /// A command for which `send` returns false is offered again, brought up to date, on the next tick.
    #[doc(hidden)]
    #[inline]
    pub fn end_tick(&mut self, mut send: impl FnMut(&Command) -> bool) {
        let (mut slots, mut index) = (&mut self.slots[..], 0);
        while let [slot, rest @ ..] = slots {
            slot.command.glide = 0;
            if let Some(step_fade) = slot.step_fade {
                step_fade(slot, self.dt);
            }
            let command = &mut slot.command;
            command.halt = slot.paused || !slot.playing;
            if slot.changed {
                let bus = if index < MUSIC_SLOTS { Bus::Music } else { Bus::Effects };
                let mut volume = command.sound.volume * self.volumes[bus as usize] * self.volumes[Bus::Master as usize];
                if command.halt || self.muted {
                    (volume, command.glide) = (0.0, 0);
                }
                let lesser = |gain: f32| if gain < volume { gain } else { volume };
                let shift = volume * command.sound.pan;
                command.gains = [lesser(volume - shift), lesser(volume + shift)];
                (command.time, command.slot) = (self.time, index as u8);
                slot.changed = !send(command);
            }
            if !command.halt {
                let span = command.sound.span();
                command.position = span.advance(command.position, self.dt, &command.sound);
                slot.playing = span.contains(command.position);
            }
            (slots, index) = (rest, index + 1);
        }
        self.time = self.time.wrapping_add(self.tick_frames);
    }

    /// Starts a sound in the slot from `first` up to `end` that gives way first. Music loops.
    #[inline(never)]
    fn start(&mut self, sound: &Sound, first: usize, end: usize) -> Voice {
        self.reserve();
        // A packed sound is unpacked here, so that the audio thread never has to.
        sound.span();
        let id = self.last_id.wrapping_add(1);
        let (mut lowest, mut chosen, mut index) = (rank(sound, id), MAX_SLOTS, first);
        while let Some(slot) = self.slots.get(index).filter(|_| index < end) {
            let rank = if slot.playing { rank(&slot.command.sound, slot.command.id) } else { 0 };
            if rank < lowest {
                (lowest, chosen) = (rank, index);
            }
            index += 1;
        }
        let Some(slot) = self.slots.get_mut(chosen) else { return Voice::NONE };
        *slot = Slot::FREE;
        (slot.command.sound, slot.command.id, slot.playing, slot.changed) = (*sound, id, true, true);
        slot.command.sound.looping |= first < MUSIC_SLOTS;
        self.last_id = id;
        Voice(id)
    }

    /// Starts `sound` beside the music, unless it is the music, and returns the voice that it is to replace.
    #[inline(never)]
    fn replace_music(&mut self, sound: &Sound) -> Voice {
        let mut free = 0;
        if let [first, second, ..] = &mut self.slots[..] {
            free = usize::from(first.playing && !second.is(self.music));
            let (music, spare) = if free == 1 { (first, second) } else { (second, first) };
            if music.is(self.music) && music.command.sound.is_same(sound) {
                return Voice::NONE;
            }
            spare.playing = false;
        }
        let music = self.start(sound, free, free + 1);
        core::mem::replace(&mut self.music, music)
    }

    fn start_fade(&mut self, voice: Voice, target: f32, seconds: f32, stop: bool) {
        let dt = self.dt;
        if let Some(slot) = self.change(voice) {
            slot.fade_seconds = clamp(seconds, dt, f32::MAX);
            slot.step_fade = Some(Slot::step_fade);
            (slot.fade_target, slot.stop_after_fade) = (target, stop);
            slot.playing = !(stop && slot.paused);
        }
    }

    fn find(&self, voice: Voice) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.is(voice))
    }

    fn change(&mut self, voice: Voice) -> Option<&mut Slot> {
        let slot = self.slots.iter_mut().find(|slot| slot.is(voice))?;
        slot.changed = true;
        Some(slot)
    }
}
