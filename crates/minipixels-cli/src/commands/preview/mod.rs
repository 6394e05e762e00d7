//! `minipixels preview`: one asset, imported and then rendered by the engine itself.

mod level;
mod picture;
pub mod sound;

use std::path::{Path, PathBuf};

use clap::Args;
use minipixels_build::{
    Artwork, Content, Diagnostic, Files, FontOptions, Manifest, Result, decode_frame, extension, import_font, suggest,
    write_file,
};

use crate::project::ProjectArgument;
use crate::terminal;

#[derive(Args)]
pub struct Arguments {
    /// A picture, font, level, sound or effect preset (jump, coin...); with --asset, the project
    #[arg(required_unless_present = "asset")]
    file: Option<PathBuf>,
    /// The PNG or WAV file to write
    #[arg(short, long, value_name = "OUT", required_unless_present = "play")]
    output: Option<PathBuf>,
    /// Take the asset with this id from the manifest
    #[arg(long, value_name = "ID")]
    asset: Option<String>,
    /// The frame of an Aseprite file or a sheet, from 0
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    #[command(flatten)]
    level: level::Arguments,
    #[command(flatten)]
    sound: sound::Arguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut files = terminal::files();
    let rendered = match (&arguments.asset, &arguments.file) {
        (None, Some(path)) => render_file(&mut files, path, arguments).map(Some),
        (id, project) => {
            let project = ProjectArgument::from(project.clone()).locate()?;
            let manifest = Manifest::load(&mut files, project.manifest()?).filter(|_| !files.has_errors());
            manifest
                .zip(id.as_ref())
                .map(|(manifest, id)| render_asset(&mut files, &manifest, id, arguments))
                .transpose()
        }
    };
    let rendered = files.check(rendered).flatten();
    let bytes = terminal::conclude(&files, rendered)?;
    let Some(output) = &arguments.output else { return Ok(()) };
    if output
        .canonicalize()
        .is_ok_and(|output| files.inputs().any(|input| input.canonicalize().is_ok_and(|it| it == output)))
    {
        return Err(Diagnostic::io("write", output, "the preview is made from it").help("choose another `--output`"));
    }
    write_file(output, bytes)
}

/// The bytes of the output file.
fn render_file(files: &mut Files, path: &Path, arguments: &Arguments) -> Result<Vec<u8>> {
    if let Some(options) = sound::options_for(path) {
        return sound::render(files, &options, Some(path), &arguments.sound);
    }
    arguments.sound.refuse().map_err(|error| error.in_file(path))?;
    match extension(path).as_str() {
        _ if level::is_level(path) => level::draw(files, path, &arguments.level),
        "ttf" | "otf" | "bdf" => picture::specimen(import_font(files, path, &FontOptions::default())?),
        _ => {
            let frame = decode_frame(&files.read(path)?, arguments.frame.unwrap_or(0));
            picture::draw(&frame.map_err(|error| error.in_file(path))?, None)
        }
    }
}

fn render_asset(files: &mut Files, manifest: &Manifest, id: &str, arguments: &Arguments) -> Result<Vec<u8>> {
    let entry = manifest.assets.iter().find(|entry| entry.id == id).ok_or_else(|| {
        let ids: Vec<_> = manifest.assets.iter().map(|entry| entry.id.as_str()).collect();
        Diagnostic::error(format!("no asset has the id `{id}`")).in_file(manifest.source.path()).help(suggest(id, &ids))
    })?;
    let rendered = match (&entry.content, entry.path.as_deref()) {
        (Content::Audio(options), path) => sound::render(files, options, path, &arguments.sound),
        _ if let Err(error) = arguments.sound.refuse() => Err(error),
        (Content::Picture(options), path) => {
            Artwork::load(files, path, options).and_then(|artwork| picture::draw_artwork(&artwork, arguments.frame))
        }
        (Content::Font(options), Some(path)) => import_font(files, path, options).and_then(picture::specimen),
        _ => Err(Diagnostic::error(format!("an asset of type `{}` has no preview", entry.type_name))),
    };
    rendered.map_err(|error| entry.place(error))
}
