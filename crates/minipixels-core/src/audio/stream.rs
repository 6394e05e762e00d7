//! A mixer on another thread, which never waits for the game.

use alloc::boxed::Box;

use heapless::spsc::{Consumer, Producer, Queue};

use super::{BLOCK, Command, Frame, Mixer};

const QUEUE_LENGTH: usize = 512;
/// The most frames that a command waits for its time, to keep the rhythm of the ticks: a little over one at 60 Hz.
const MAX_WAIT: i32 = 768;

/// The game's end of a [`Stream`].
pub struct Sender(Producer<'static, Command>);

impl Sender {
    /// Queues a command without waiting. Returns false if the queue is full.
    #[inline]
    pub fn send(&mut self, command: &Command) -> bool {
        self.0.enqueue(*command).is_ok()
    }
}

/// A [`Mixer`] that takes its commands from a queue, each at its own time.
pub struct Stream {
    commands: Consumer<'static, Command>,
    mixer: Box<Mixer>,
    /// The game's clock, in frames, at the next block.
    clock: u32,
}

impl Stream {
    /// Both ends of a new stream. Its queue is never freed.
    #[inline]
    pub fn new() -> (Sender, Self) {
        let (producer, commands) = Box::leak(Box::new(Queue::<Command, QUEUE_LENGTH>::new())).split();
        (Sender(producer), Self { commands, mixer: Mixer::new(), clock: 0 })
    }

    /// Writes the next frames. It neither allocates nor waits, and goes on when the game stalls.
    pub fn fill(&mut self, output: &mut [Frame]) {
        for block in output.chunks_mut(BLOCK) {
            while let Some(command) = self.commands.peek() {
                let wait = command.time.wrapping_sub(self.clock) as i32;
                if (1..=MAX_WAIT).contains(&wait) {
                    break;
                }
                // The two clocks have drifted, or one side stalled: this command sets the time for those after it.
                if !(-(BLOCK as i32)..=0).contains(&wait) {
                    self.clock = command.time;
                }
                self.mixer.apply(command);
                self.commands.dequeue();
            }
            self.mixer.fill(block);
            self.clock = self.clock.wrapping_add(block.len() as u32);
        }
    }
}
