//! How the game's commands reach a mixer on another thread, without either waiting for the other.

use alloc::boxed::Box;

use heapless::spsc::{Consumer, Producer, Queue};

use super::sound::Position;
use super::{BLOCK, Sound};

const QUEUE_LENGTH: usize = 512;
/// The most frames that a command waits for its time, to keep the rhythm of the ticks: a little over one at 60 Hz.
const MAX_WAIT: i32 = 768;

/// The whole state of one voice, from [`Voices`](super::Voices) to a [`Mixer`](super::Mixer).
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Command {
    pub(super) id: u32,
    /// The game's clock in frames.
    pub(super) time: u32,
    /// Left and right.
    pub(super) gains: [f32; 2],
    /// Blocks to take in reaching the gains, beyond the first.
    pub(super) glide: u8,
    /// Whether time stands still once the gains are reached.
    pub(super) halt: bool,
    pub(super) slot: u8,
    /// Where to start, if the voice is new to the mixer.
    pub(super) position: Position,
    pub(super) sound: Sound,
}

impl Command {
    pub(super) const NONE: Self = Self {
        id: 0,
        time: 0,
        gains: [0.0; 2],
        glide: 0,
        halt: false,
        slot: 0,
        position: Position::START,
        sound: Sound::NONE,
    };
}

/// The game's end of a mixer's queue.
pub struct Sender(Producer<'static, Command>);

impl Sender {
    /// Queues a command without waiting. Returns false if the queue is full.
    #[inline]
    pub fn send(&mut self, command: &Command) -> bool {
        self.0.enqueue(*command).is_ok()
    }
}

pub(super) struct Receiver {
    commands: Consumer<'static, Command>,
    /// The game's clock, in frames, at the next block.
    clock: u32,
}

impl Receiver {
    #[inline(always)]
    pub fn new() -> (Sender, Self) {
        let (producer, commands) = Box::leak(Box::new(Queue::<Command, QUEUE_LENGTH>::new())).split();
        (Sender(producer), Self { commands, clock: 0 })
    }

    /// Gives `apply` the commands that are due in the next block.
    #[inline(always)]
    pub fn take_block(&mut self, mut apply: impl FnMut(&Command)) {
        while let Some(command) = self.commands.peek() {
            let wait = command.time.wrapping_sub(self.clock) as i32;
            if wait > 0 && wait <= MAX_WAIT {
                break;
            }
            // The two clocks have drifted, or one side stalled: this command sets the time for those after it.
            if wait > 0 || wait < -(BLOCK as i32) {
                self.clock = command.time;
            }
            apply(command);
            self.commands.dequeue();
        }
        self.clock = self.clock.wrapping_add(BLOCK as u32);
    }
}
