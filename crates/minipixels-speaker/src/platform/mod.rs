//! Each system gives its `NAME`, and `start(mixer)`, which plays the mixer from then on.

cfg_select! {
    target_family = "wasm" => {
        mod web;
        pub(crate) use web::{NAME, start};
    }
    windows => {
        mod supervisor;
        mod wave_out;
        pub(crate) use wave_out::{NAME, start};
    }
    target_os = "macos" => {
        mod core_audio;
        mod supervisor;
        pub(crate) use core_audio::{NAME, start};
    }
    _ => {
        mod alsa;
        mod supervisor;
        pub(crate) use alsa::{NAME, start};
    }
}
