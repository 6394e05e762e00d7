//! Sound assets: files, which `minipixels-sound-import` reads, and effects that the manifest describes.

mod cache;
mod effect;

use std::path::Path;

pub use effect::preset;
use effect::read_effect;
use minipixels_core::audio::{Effect, Sound};
use minipixels_sound_import::{Form, Imported, MAX_SECONDS, Options, import};

use crate::manifest::json::Fields;
use crate::{Diagnostic, Files, Result, Store};

/// The settings of a sound.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoundOptions {
    /// What to play when there is no file.
    effect: Option<Effect>,
    seed: u32,
    volume: Option<f32>,
    file: Options,
}

impl From<Effect> for SoundOptions {
    fn from(effect: Effect) -> Self {
        Self { effect: Some(effect), ..Self::default() }
    }
}

impl SoundOptions {
    /// How the names of sound files end. What is inside decides how one is read.
    pub const EXTENSIONS: &[&str] = &["wav", "wave", "ogg", "oga", "flac", "mp3", "mid", "midi", "rmi"];

    pub(crate) fn read(fields: &mut Fields, is_effect: bool) -> Self {
        let volume = fields.optional("volume", |node| node.number(0.0..=16.0)).map(|volume| volume as f32);
        if is_effect {
            let seed = fields.optional("seed", |node| node.integer(0..=u32::MAX)).unwrap_or(0);
            return Self { seed, volume, ..read_effect(fields).into() };
        }
        let file = Options {
            loop_start: fields.optional("loopStart", |node| node.number(0.0..=MAX_SECONDS)),
            loop_end: fields.optional("loopEnd", |node| node.number(0.0..=MAX_SECONDS)),
            compress: fields.optional("compress", |node| node.flag()),
        };
        Self { volume, file, ..Self::default() }
    }

    /// Another variation of an effect; `None` for a file.
    pub fn with_seed(self, seed: u32) -> Option<Self> {
        self.effect.map(|_| Self { seed, ..self })
    }

    fn varied_effect(&self) -> Option<Effect> {
        self.effect.map(|effect| effect.vary(self.seed))
    }

    /// The sound as a game would get it. Its memory is never freed.
    pub fn load(&self, files: &mut Files, path: Option<&Path>) -> Result<Sound> {
        let sound = match self.varied_effect() {
            Some(effect) => effect.sound(),
            None => self.import(files, path, "")?.into_sound(),
        };
        Ok(sound.volume(self.volume.unwrap_or(1.0)))
    }

    /// A constant expression of type `Sound`, and a sentence about it.
    pub(crate) fn generate(
        &self,
        files: &mut Files,
        path: Option<&Path>,
        label: &str,
        store: &mut Store,
    ) -> Result<(String, String)> {
        let (mut value, about) = if let Some(effect) = self.varied_effect() {
            let about = format!("An effect of {:.2} s.", effect.sound().duration());
            (format!("Effect::from_bytes({:?}).sound()", effect.as_bytes()), about)
        } else {
            let Imported { form, bytes, seconds } = self.import(files, path, label)?;
            let (constructor, blob, what) = match form {
                Form::PlainClip => ("plain_clip", store.add(label, bytes), "A clip".to_owned()),
                Form::CompressedClip => {
                    ("compressed_clip", store.add_streamed(label, bytes), "A compressed clip".into())
                }
                Form::Song { notes } => ("song", store.add(label, bytes), format!("A song with {notes} notes")),
            };
            (format!("Sound::{constructor}({blob})"), format!("{what}, {seconds:.2} s long."))
        };
        value.extend(self.volume.map(|volume| format!(".volume({volume:?})")));
        Ok((value, about))
    }

    fn import(&self, files: &mut Files, path: Option<&Path>, label: &str) -> Result<Imported> {
        let path = path.ok_or_else(|| Diagnostic::error("this asset has no `path`"))?;
        let entry = files.cache.as_deref().and_then(|cache| cache::Entry::new(cache, label, path, &self.file));
        // Read in any case, since that is what tells cargo to watch it.
        let file = files.read(path)?;
        if let Some(imported) = entry.as_ref().and_then(cache::Entry::load) {
            return Ok(imported);
        }
        let imported = import(&file, &self.file);
        let imported = imported.map_err(|error| Diagnostic::error(error.message).help(error.help).in_file(path))?;
        entry.iter().for_each(|entry| entry.save(&imported));
        Ok(imported)
    }
}
