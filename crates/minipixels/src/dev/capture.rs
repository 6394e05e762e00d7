//! Screenshots, and GIFs of the last ten seconds.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::string::String;
use std::thread::{self, JoinHandle};
use std::vec::Vec;
use std::{eprintln, format};

use minipixels_core::graphics::{Image, Pixel};

use super::files::project_folder;
use super::gif::{Gif, ticks_per_frame};
use super::{encode_png, write_file};
use crate::Config;

const GIF_SECONDS: u32 = 10;
/// A large canvas is kept at fewer frames a second, to stay within this.
const MAX_KEPT_BYTES: usize = 256 << 20;
/// Captures are enlarged to about this width, so that they stay sharp where they are posted.
const WANTED_WIDTH: i32 = 640;

pub(super) struct Capture {
    config: &'static Config,
    frame_count: usize,
    ticks_per_frame: u32,
    /// The pictures one after another, as a ring. Its memory is reserved at once and touched as it fills.
    pixels: Vec<Pixel>,
    /// For each picture, oldest first: its tick and where it starts.
    frames: VecDeque<(u32, usize)>,
    encoders: Vec<JoinHandle<()>>,
}

impl Capture {
    pub(super) fn new(config: &'static Config) -> Self {
        let (frame_size, ticks) = ((config.size.x * config.size.y) as usize, GIF_SECONDS * config.tick_rate);
        let affordable = (MAX_KEPT_BYTES / size_of::<Pixel>() / frame_size).max(1) as u32;
        let ticks_per_frame = ticks_per_frame(config.tick_rate).max(ticks.div_ceil(affordable));
        let frame_count = (ticks / ticks_per_frame) as usize;
        let (pixels, frames) = (Vec::with_capacity(frame_size * frame_count), VecDeque::with_capacity(frame_count));
        Self { config, frame_count, ticks_per_frame, pixels, frames, encoders: Vec::new() }
    }

    /// Keeps the frame that was drawn after `tick` ticks, if the GIF needs it.
    pub(super) fn keep(&mut self, image: &Image, tick: u32) {
        if self.frames.back().is_some_and(|&(newest, _)| tick < newest + self.ticks_per_frame) {
            return;
        }
        if self.frames.len() < self.frame_count {
            self.frames.push_back((tick, self.pixels.len()));
            self.pixels.extend_from_slice(image.pixels());
        } else if let Some((_, start)) = self.frames.pop_front() {
            self.frames.push_back((tick, start));
            self.pixels[start..][..image.pixels().len()].copy_from_slice(image.pixels());
        }
    }

    pub(super) fn save_screenshot(&self, image: &Image) {
        save("png", Ok(encode_png(image, scale(self.config))));
    }

    /// Encodes on another thread, while the game goes on.
    pub(super) fn save_gif(&mut self) {
        let Some(&(newest, _)) = self.frames.back() else { return };
        let (config, pixels, mut frames) = (self.config, self.pixels.clone(), self.frames.clone());
        let (frame_size, end) = (pixels.len() / frames.len(), newest + self.ticks_per_frame);
        frames.retain(|&(tick, _)| tick + GIF_SECONDS * config.tick_rate >= end);
        eprintln!("Encoding a GIF of the last {GIF_SECONDS} seconds");
        let encode = move || {
            let mut gif = Gif::new(config.size, scale(config), config.tick_rate)?;
            frames.iter().try_for_each(|&(tick, start)| gif.push(&pixels[start..][..frame_size], tick))?;
            gif.finish(end)
        };
        self.encoders.push(thread::spawn(move || save("gif", encode())));
    }

    /// Waits for the GIFs that are still being encoded.
    pub(super) fn finish(&mut self) {
        self.encoders.drain(..).for_each(|encoder| drop(encoder.join()));
    }
}

fn scale(config: &Config) -> u16 {
    (WANTED_WIDTH / config.size.x.max(config.size.y)).clamp(1, 8) as u16
}

fn save(extension: &str, file: Result<Vec<u8>, String>) {
    let folder = project_folder().unwrap_or_default().join("captures");
    let paths = (1..u32::MAX).map(|number| folder.join(format!("capture-{number:03}.{extension}")));
    let path: PathBuf = paths.into_iter().find(|path| !path.exists()).unwrap_or_default();
    match file.and_then(|bytes| write_file(&path, &bytes)) {
        Ok(()) => eprintln!("Saved {}", path.display()),
        Err(message) => eprintln!("error: {message}"),
    }
}
