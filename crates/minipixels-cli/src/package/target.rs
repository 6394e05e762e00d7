//! The systems that a game is packaged for.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;
use minipixels_build::{Diagnostic, Result};

use super::toolchain::Toolchain;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// One .exe, from any system
    Windows,
    /// One executable, built on Linux
    Linux,
    /// A zipped .app, built on a Mac
    Macos,
    /// One HTML file, from any system
    Web,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Web, Self::Windows, Self::Linux, Self::Macos];

    /// The target that an output's extension stands for, or else this system.
    pub fn implied_by(output: Option<&Path>) -> Self {
        match (output.map(minipixels_build::extension).as_deref(), std::env::consts::OS) {
            (Some("html" | "htm"), _) => Self::Web,
            (Some("exe"), _) | (_, "windows") => Self::Windows,
            (_, "macos") => Self::Macos,
            _ => Self::Linux,
        }
    }

    /// What follows the game's name in the name of its file.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Windows => ".exe",
            Self::Linux => "",
            Self::Macos => "-macos.zip",
            Self::Web => ".html",
        }
    }

    /// Whether its file is small enough for a few kilobytes to count. Elsewhere the window's libraries take megabytes.
    pub fn is_tiny(self) -> bool {
        matches!(self, Self::Windows | Self::Web)
    }

    /// Whether a machine with the triple `host` can link for this target.
    pub fn builds_on(self, host: &str) -> bool {
        match self {
            Self::Windows | Self::Web => true,
            Self::Linux => host.contains("-linux-"),
            Self::Macos => host.ends_with("-apple-darwin"),
        }
    }

    /// Rust's name for the target. Fails with the fix if this machine cannot build for it.
    pub fn triple(self, toolchain: &Toolchain) -> Result<&str> {
        if !self.builds_on(&toolchain.host) {
            return Err(Diagnostic::error(format!("a {self} game can only be linked on {self}"))
                .help("package it there, or use `--target web`, which plays on every system"));
        }
        let triple = match self {
            Self::Windows => "x86_64-pc-windows-msvc",
            Self::Web => "wasm32-unknown-unknown",
            Self::Linux | Self::Macos => &toolchain.host,
        };
        toolchain.require(triple).map(|()| triple)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Windows => "Windows",
            Self::Linux => "Linux",
            Self::Macos => "macOS",
            Self::Web => "the web",
        })
    }
}
