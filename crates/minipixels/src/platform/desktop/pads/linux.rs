//! Finds and reads the kernel's event devices, on threads of their own, since opening one can take a frame or two.
//!
//! gilrs would need libudev to build, and the evdev crate would lengthen every first build.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use minipixels_core::input::PadState;

use super::evdev::{AXIS_COUNT, Decoder, has_pad_buttons};

const SCAN_INTERVAL: Duration = Duration::from_secs(1);
/// A quarter of a second of four pads that each report at 1,000 Hz.
const QUEUE_LENGTH: usize = 1024;
const EV_SYN: u16 = 0;

/// A device's number and its new state.
type Change = (usize, PadState);

pub(super) struct Devices(Receiver<Change>);

impl Devices {
    pub(super) fn new() -> Self {
        let (changes, receiver) = sync_channel(QUEUE_LENGTH);
        let mut scanner = Scanner::new(Path::new("/"), changes);
        // Without the thread there are no pads, and the game still plays.
        let _ = thread::Builder::new().name("gamepads".into()).spawn(move || {
            loop {
                scanner.scan();
                thread::sleep(SCAN_INTERVAL);
            }
        });
        Self(receiver)
    }

    pub(super) fn next_change(&mut self) -> Option<Change> {
        self.0.try_recv().ok()
    }
}

struct Scanner {
    descriptions: PathBuf,
    devices: PathBuf,
    readers: HashMap<usize, JoinHandle<()>>,
    changes: SyncSender<Change>,
}

impl Scanner {
    fn new(root: &Path, changes: SyncSender<Change>) -> Self {
        let (descriptions, devices) = (root.join("sys/class/input"), root.join("dev/input"));
        Self { descriptions, devices, readers: HashMap::new(), changes }
    }

    /// Starts a reader for each pad that has none. One that cannot be opened yet is tried again on the next scan.
    fn scan(&mut self) {
        self.readers.retain(|_, reader| !reader.is_finished());
        for entry in fs::read_dir(&self.devices).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let describe = |file| fs::read_to_string(self.descriptions.join(&name).join("device").join(file));
            if let Some(number) = name.to_str().and_then(|name| name.strip_prefix("event")?.parse().ok())
                && !self.readers.contains_key(&number)
                && describe("capabilities/key").is_ok_and(|keys| has_pad_buttons(&keys))
                && let Ok(device) = File::open(entry.path())
            {
                let vendor = describe("id/vendor").ok().and_then(|text| u16::from_str_radix(text.trim(), 16).ok());
                let changes = self.changes.clone();
                let reader = thread::Builder::new().spawn(move || read(device, number, vendor.unwrap_or(0), &changes));
                self.readers.extend(reader.map(|reader| (number, reader)));
            }
        }
    }
}

/// Reports the pad's state after each batch of events, until it is unplugged.
fn read(mut device: File, number: usize, vendor: u16, changes: &SyncSender<Change>) {
    let mut decoder = Decoder::new(vendor, std::array::from_fn::<_, AXIS_COUNT, _>(|axis| range(&device, axis)));
    let mut event = [0; size_of::<libc::input_event>()];
    // Sending fails only once the game has ended.
    let _ = changes.send((number, decoder.state));
    while device.read_exact(&mut event).is_ok() {
        // SAFETY: `event` has the size of the struct, whose fields are all integers.
        let event = unsafe { event.as_ptr().cast::<libc::input_event>().read_unaligned() };
        decoder.apply(event.type_, event.code, event.value);
        if event.type_ == EV_SYN {
            let _ = changes.send((number, decoder.state));
        }
    }
    let _ = changes.send((number, PadState::default()));
}

/// The least and greatest value of an axis; both 0 if the pad lacks it.
fn range(device: &File, axis: usize) -> (i32, i32) {
    /// The kernel's `EVIOCGABS` for axis 0.
    const FIRST_AXIS_REQUEST: u32 = 0x40;
    let request = libc::_IOR::<libc::input_absinfo>(b'E'.into(), FIRST_AXIS_REQUEST + axis as u32);
    let mut info = libc::input_absinfo { value: 0, minimum: 0, maximum: 0, fuzz: 0, flat: 0, resolution: 0 };
    // SAFETY: the request writes one `input_absinfo`, or fails and writes nothing.
    unsafe { libc::ioctl(device.as_raw_fd(), request, &raw mut info) };
    (info.minimum, info.maximum)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use minipixels_core::input::PadButton;

    use super::*;

    /// A device that sends these events and is then unplugged.
    fn plug_in(root: &Path, name: &str, keys: &str, events: &[(u16, u16, i32)]) {
        let time = [0; size_of::<libc::timeval>()];
        let encode = |&(kind, code, value): &(u16, u16, i32)| {
            [&time[..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat()
        };
        let description = root.join("sys/class/input").join(name).join("device/capabilities/key");
        let bytes: Vec<u8> = events.iter().flat_map(encode).collect();
        for (path, contents) in [(description, keys.as_bytes()), (root.join("dev/input").join(name), &bytes)] {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn a_pad_that_comes_later_is_read_until_it_goes() {
        let root = std::env::temp_dir().join(std::format!("minipixels-pads-{}", std::process::id()));
        let (changes, receiver) = sync_channel(QUEUE_LENGTH);
        let mut scanner = Scanner::new(&root, changes);
        plug_in(&root, "event0", "fffffffffffffffe", &[(1, 30, 1), (0, 0, 0)]);
        scanner.scan();
        plug_in(&root, "event7", "7cdb000000000000 0 0 0 0", &[(1, 0x130, 1), (0, 0, 0), (1, 0x130, 0), (0, 0, 0)]);
        scanner.scan();
        drop(scanner);

        let seen: Vec<_> = receiver.iter().map(|(number, state)| (number, state.connected, state.buttons)).collect();
        fs::remove_dir_all(root).unwrap();
        assert_eq!(seen, [(7, true, 0), (7, true, PadButton::South.bit()), (7, true, 0), (7, false, 0)]);
    }
}
