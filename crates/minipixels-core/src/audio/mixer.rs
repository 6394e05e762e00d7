//! Adds the playing voices into frames.

use alloc::boxed::Box;

use super::kernels::{Gains, add_ramped};
use super::queue::{Command, Receiver, Sender};
use super::sound::{Position, Span};
use super::voices::MAX_SLOTS;
use super::{BLOCK, Frame, Mono, SAMPLE_RATE, Stereo, Voices, clip, effect, song};
use crate::memory::zeroed_box;

/// The loudest sample that leaves the limiter.
const CEILING: f32 = 32_760.0;
/// The limiter lets go by 6 dB in 160 ms.
const LIMITER_RELEASE: f32 = 0.9999;
const BLOCK_SECONDS: f32 = BLOCK as f32 / SAMPLE_RATE as f32;
const SILENCE: Stereo = [[0.0; BLOCK]; 2];

/// Adds a sound's next block, at full volume, to a silent one.
pub(super) type Render = fn(&mut Player, &mut Workspace, &mut Stereo);

/// One voice, and where it is in its sound.
// Here and elsewhere, `repr(C)` keeps the busiest fields first, where instructions that reach them are shorter.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Player {
    /// At the start of this block and of the next.
    pub position: Position,
    pub next: Position,
    pub span: Span,
    gains: Gains,
    running: bool,
    pub command: Command,
    pub effect: effect::State,
    pub clip: clip::State,
}

impl Player {
    const IDLE: Self = Self {
        position: Position::START,
        next: Position::START,
        span: Span::EMPTY,
        gains: Gains::SILENT,
        running: false,
        command: Command::NONE,
        effect: effect::State::START,
        clip: clip::State::START,
    };

    #[inline(always)]
    fn fade_out(&mut self) {
        (self.command.gains, self.command.glide, self.command.halt) = ([0.0, 0.0], 0, true);
    }

    #[inline(always)]
    fn mix(&mut self, workspace: &mut Workspace, block: &mut Stereo, bus: &mut Stereo) {
        let Some(render) = self.command.sound.render else { return };
        self.position = self.next;
        if !self.span.contains(self.position) {
            self.fade_out();
        }
        self.next = self.span.advance(self.position, BLOCK_SECONDS, &self.command.sound);
        *block = SILENCE;
        render(self, workspace, block);
        let (glide, mut side) = (self.command.glide, 0);
        while side < 2 {
            let (now, last) = (self.gains.now[side], self.command.gains[side]);
            self.gains.goals[side] = last + (now - last) * f32::from(glide) / (f32::from(glide) + 1.0);
            side += 1;
        }
        add_ramped(bus, &block[0], &block[1], &mut self.gains);
        (self.command.glide, self.running) = (glide.saturating_sub(1), !self.command.halt);
    }
}

/// Memory that the players share.
#[repr(C)]
pub(super) struct Workspace {
    /// Blocks mixed so far.
    pub clock: u32,
    pub block: Mono,
    pub window: clip::Window,
    pub synthesisers: [song::Synthesiser; song::SYNTHESISERS],
    /// Untouched until a song needs them, so the system gives them no pages.
    pub waves: [song::Waves; song::SYNTHESISERS],
}

/// Turns the commands of [`Voices`] into frames. Once it is made it never allocates or waits, and it cannot fail.
#[repr(C)]
pub struct Mixer {
    /// How many of `frames` are already out.
    used: usize,
    /// Slots from this one on have never played.
    slots_used: usize,
    /// The limiter's memory of how loud the bus was.
    peak: f32,
    commands: Option<Receiver>,
    frames: [Frame; BLOCK],
    bus: Stereo,
    block: Stereo,
    /// For each slot, its sound and the one that is ramping out to make way for it.
    players: [[Player; 2]; MAX_SLOTS],
    workspace: Workspace,
}

impl Mixer {
    /// A mixer for the game's own thread, to be given each tick with [`take_tick`](Self::take_tick).
    #[inline]
    pub fn new() -> Box<Self> {
        zeroed_box()
    }

    /// A mixer for another thread, and the way to command it. The queue between them is never freed.
    #[inline]
    pub fn with_queue() -> (Box<Self>, Sender) {
        let mut mixer = Self::new();
        let (sender, receiver) = Receiver::new();
        mixer.commands = Some(receiver);
        (mixer, sender)
    }

    /// Ends a tick of `voices`, and obeys its commands from the next block of 128 frames on.
    pub fn take_tick(&mut self, voices: &mut Voices) {
        voices.end_tick(|command| {
            Self::apply(&mut self.players, &mut self.slots_used, command);
            true
        });
    }

    /// Writes the next frames. How they are divided between calls makes no difference.
    #[inline(never)]
    pub fn fill(&mut self, output: &mut [Frame]) {
        let mut frame = 0;
        while frame < output.len() {
            let index = self.used % BLOCK;
            if index == 0 {
                self.mix();
            }
            self.used = index + 1;
            output[frame] = self.frames[index];
            frame += 1;
        }
    }

    #[inline(always)]
    fn apply(players: &mut [[Player; 2]; MAX_SLOTS], slots_used: &mut usize, command: &Command) {
        let Some([player, previous]) = players.get_mut(usize::from(command.slot)) else { return };
        if player.command.id != command.id {
            *slots_used = (usize::from(command.slot) + 1).max(*slots_used);
            if player.running {
                *previous = *player;
                previous.fade_out();
            }
            *player = Player::IDLE;
            (player.span, player.next) = (command.sound.span(), command.position);
            // A sound that starts at its beginning keeps its attack; one that is entered midway ramps in.
            if command.position == Position::START && command.glide == 0 {
                player.gains.now = command.gains;
            }
        }
        player.command = *command;
        player.running |= !command.halt;
    }

    #[inline(never)]
    fn mix(&mut self) {
        if let Some(commands) = &mut self.commands {
            commands.take_block(|command| Self::apply(&mut self.players, &mut self.slots_used, command));
        }
        self.bus = SILENCE;
        self.workspace.clock = self.workspace.clock.wrapping_add(1);
        let mut players = self.players.get_mut(..self.slots_used).unwrap_or_default().as_flattened_mut();
        while let [player, rest @ ..] = players {
            if player.running {
                player.mix(&mut self.workspace, &mut self.block, &mut self.bus);
            }
            players = rest;
        }
        self.limit();
    }

    /// Turns the bus down at once when it would not fit in `frames`, and slowly up again.
    #[inline(never)]
    fn limit(&mut self) {
        let (mut peak, mut index) = (self.peak, 0);
        while index < BLOCK {
            let (left, right) = (self.bus[0][index], self.bus[1][index]);
            let louder = |a: f32, b: f32| if a > b { a } else { b };
            peak = louder(peak * LIMITER_RELEASE, louder(louder(left.abs(), right.abs()), CEILING));
            self.frames[index] = [to_sample(left * (CEILING / peak)), to_sample(right * (CEILING / peak))];
            index += 1;
        }
        self.peak = peak;
    }
}

/// Rounds a value that fits. Beside 1.5 × 2²³ a float has no fraction, and its low bits are the integer.
#[inline(always)]
fn to_sample(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}
