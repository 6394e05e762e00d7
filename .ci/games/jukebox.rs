//! Plays a song, and prints each change of backend and every second of the song's time.

#![no_std]

use minipixels::prelude::*;

minipixels::assets!();

struct Jukebox {
    backend: Option<&'static str>,
}

impl Game for Jukebox {
    fn update(&mut self, cx: &mut Context) {
        let music = cx.audio.play_music(assets::SONG);
        if core::mem::replace(&mut self.backend, cx.audio.backend()) != self.backend {
            println!("backend={}", self.backend.unwrap_or("none"));
        }
        if cx.tick().is_multiple_of(cx.tick_rate()) {
            println!("position={}", cx.audio.position(music).unwrap_or(-1.0).round() as i32);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::BLACK);
    }
}

minipixels::main!(Jukebox { backend: None });
