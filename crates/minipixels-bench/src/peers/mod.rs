//! The other renderers, each in every setting that could be its fastest.

mod pixman;
mod sdl;
mod skia;

use crate::scene::{Job, Side};

pub struct Peers {
    sdl: sdl::Sdl,
    pixman: pixman::Pixman,
}

impl Peers {
    pub fn load() -> Result<Self, String> {
        Ok(Self { sdl: sdl::Sdl::load()?, pixman: pixman::Pixman::load()? })
    }

    /// Those that can draw the job.
    pub fn sides<'a>(&'a self, job: &'a Job) -> impl Iterator<Item = (&'static str, Box<dyn Side + 'a>)> {
        let others = [("pixman", self.pixman.side(job)), ("tiny-skia", skia::side(job))];
        let sdl = sdl::SETTINGS.map(|(name, setting)| (name, self.sdl.side(job, setting)));
        sdl.into_iter().chain(others).filter_map(|(name, side)| Some((name, side?)))
    }
}
