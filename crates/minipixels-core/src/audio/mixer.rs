//! Adds the playing voices into frames.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::kernels::add_ramped;
use super::sound::Span;
use super::voices::MAX_SLOTS;
use super::{BLOCK, Frame, SAMPLE_RATE, Sound, Stereo, Voices, clip, effect, song};
use crate::math::lerp;

/// The loudest sample that leaves the limiter.
const CEILING: f32 = 32_760.0;
/// The limiter lets go by 6 dB in 160 ms.
const LIMITER_RELEASE: f32 = 0.9999;
const BLOCK_SECONDS: f32 = BLOCK as f32 / SAMPLE_RATE as f32;

/// Adds a sound's next block, at full volume, to a silent one.
pub(super) type Render = fn(bytes: &[u8], &mut Playhead, &mut Workspace, &mut Stereo);

/// The whole new state of one voice, from [`Voices`] to a [`Mixer`].
#[derive(Clone, Copy)]
pub struct Command {
    pub(super) sound: Sound,
    /// Where to start, if the voice is new to the mixer.
    pub(super) position: f64,
    /// The game's clock in frames.
    pub(super) time: u32,
    pub(super) id: u32,
    /// Left and right.
    pub(super) gains: [f32; 2],
    pub(super) slot: u8,
    /// Blocks to take in reaching the gains, beyond the first.
    pub(super) glide: u8,
    /// Whether time stands still once the gains are reached.
    pub(super) halt: bool,
}

impl Command {
    const NONE: Self =
        Self { sound: Sound::NONE, position: 0.0, time: 0, id: 0, gains: [0.0; 2], slot: 0, glide: 0, halt: false };
}

/// Where one voice is in its sound.
#[derive(Clone, Copy)]
pub(super) struct Playhead {
    pub id: u32,
    pub span: Span,
    /// At the start of this block and of the next, in the span's units.
    pub position: f64,
    pub next: f64,
    pub pitch: f32,
    pub looping: bool,
    pub clip: clip::State,
    pub effect: effect::State,
}

/// Memory that the players share.
pub(super) struct Workspace {
    /// Blocks mixed so far.
    pub clock: u32,
    /// Untouched until a player needs it, so the system gives it no pages.
    pub memory: Vec<f32>,
    pub synthesisers: [song::Synthesiser; song::SYNTHESISERS],
}

impl Workspace {
    const FLOATS: usize = clip::FLOATS + song::SYNTHESISERS * song::FLOATS;
}

#[derive(Clone, Copy)]
struct Player {
    command: Command,
    playhead: Playhead,
    gains: [f32; 2],
    running: bool,
}

impl Player {
    const IDLE: Self = Self {
        command: Command::NONE,
        playhead: Playhead {
            id: 0,
            span: Span::EMPTY,
            position: 0.0,
            next: 0.0,
            pitch: 0.0,
            looping: false,
            clip: clip::State::START,
            effect: effect::State::START,
        },
        gains: [0.0; 2],
        running: false,
    };

    fn fade_out(&mut self) {
        (self.command.gains, self.command.glide, self.command.halt) = ([0.0; 2], 0, true);
    }

    #[inline(always)]
    fn mix(&mut self, workspace: &mut Workspace, bus: &mut Stereo) {
        let Some(render) = self.command.sound.render else { return };
        self.playhead.position = self.playhead.next;
        if self.playhead.position >= f64::from(self.playhead.span.end) {
            self.fade_out();
        }
        let Self { command, playhead, gains, running } = self;
        (playhead.pitch, playhead.looping) = (command.sound.pitch, command.sound.looping);
        playhead.next = playhead.span.advance(playhead.position, BLOCK_SECONDS * playhead.pitch, playhead.looping);
        let mut block = [[0.0; BLOCK]; 2];
        render(command.sound.bytes(), playhead, workspace, &mut block);
        let left_over = f32::from(command.glide) / (f32::from(command.glide) + 1.0);
        let goals = [lerp(command.gains[0], gains[0], left_over), lerp(command.gains[1], gains[1], left_over)];
        add_ramped(bus, [&block[0], &block[1]], gains, goals);
        command.glide = command.glide.saturating_sub(1);
        *running = !command.halt;
    }
}

/// Turns [`Command`]s into frames. After [`new`](Self::new) it never allocates, and it cannot fail.
pub struct Mixer {
    /// For each slot, its sound and the one that is ramping out to make way for it.
    players: [[Player; 2]; MAX_SLOTS],
    bus: Stereo,
    /// Frames of the bus that are already out.
    used: usize,
    /// The limiter's memory of how loud the bus was.
    peak: f32,
    workspace: Workspace,
}

impl Mixer {
    /// A silent mixer.
    pub fn new() -> Box<Self> {
        let mut mixer = Box::new(Self {
            players: [[Player::IDLE; 2]; MAX_SLOTS],
            bus: [[0.0; BLOCK]; 2],
            used: 0,
            peak: 0.0,
            workspace: Workspace {
                clock: 0,
                memory: Vec::new(),
                synthesisers: [song::Synthesiser::IDLE; song::SYNTHESISERS],
            },
        });
        mixer.workspace.memory = vec![0.0; Workspace::FLOATS];
        mixer
    }

    /// Ends a tick of `voices`, and obeys its commands from the next block of 128 frames on.
    pub fn take_tick(&mut self, voices: &mut Voices) {
        voices.end_tick(|command| {
            self.apply(command);
            true
        });
    }

    pub(super) fn apply(&mut self, command: &Command) {
        let Some([player, previous]) = self.players.get_mut(usize::from(command.slot)) else { return };
        if player.playhead.id != command.id {
            if player.running {
                *previous = *player;
                previous.fade_out();
            }
            *player = Player::IDLE;
            player.playhead.id = command.id;
            player.playhead.span = command.sound.span();
            player.playhead.next = command.position;
            // A sound that starts at its beginning keeps its attack; one that is entered midway ramps in.
            if command.position == 0.0 && command.glide == 0 {
                player.gains = command.gains;
            }
        }
        player.command = *command;
        player.running |= !command.halt;
    }

    /// Writes the next frames. How they are divided between calls makes no difference.
    pub fn fill(&mut self, output: &mut [Frame]) {
        for frame in output {
            let index = self.used % BLOCK;
            if index == 0 {
                self.mix();
            }
            self.used = index + 1;
            let (left, right) = (self.bus[0][index], self.bus[1][index]);
            let louder = |a: f32, b: f32| if a > b { a } else { b };
            self.peak = louder(self.peak * LIMITER_RELEASE, louder(louder(left.abs(), right.abs()), CEILING));
            let gain = CEILING / self.peak;
            *frame = [(left * gain) as i16, (right * gain) as i16];
        }
    }

    #[inline(never)]
    fn mix(&mut self) {
        self.bus = [[0.0; BLOCK]; 2];
        self.workspace.clock = self.workspace.clock.wrapping_add(1);
        for player in self.players.as_flattened_mut() {
            if player.running {
                player.mix(&mut self.workspace, &mut self.bus);
            }
        }
    }
}
