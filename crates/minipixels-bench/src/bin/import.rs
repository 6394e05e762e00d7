//! How long `minipixels generate` takes on a large project, and on one of ten times the size.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use minipixels_bench::best_seconds;
use minipixels_core::math::Rng;

/// Sprites, and the side of the map in tiles.
const SIZES: [(u32, u32); 2] = [(500, 1000), (5000, 3163)];
const LAYERS: u32 = 3;
const SPRITE_SIDE: u32 = 32;
const TILE_SIDE: u32 = 16;
const TILES_IN_ROW: u32 = 16;
const ROUNDS: u32 = 4;
const MANIFEST: &str = r#"{ "name": "large", "window": { "width": 320, "height": 180 }, "assets": [{ "type": "folder", "path": "assets" }] }"#;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times the import of random sprites and a Tiled map in CSV, into an empty folder each time.
#[derive(Parser)]
struct Arguments {
    /// A release build of the `minipixels` executable
    command: PathBuf,
    /// Where to create the projects. It must not exist
    folder: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { command, folder } = Arguments::parse();
    fs::create_dir(&folder)?;
    let projects = SIZES.map(|(sprites, _)| folder.join(sprites.to_string()));
    for (project, (sprites, side)) in projects.iter().zip(SIZES) {
        write_project(project, sprites, side)?;
    }
    let [mut small, mut large] = projects.map(|project| {
        let (command, mut round) = (&command, 0);
        move || {
            round += 1;
            let output = project.join(format!("output-{round}"));
            let done = Command::new(command).arg("generate").arg(&project).arg("--output").arg(output).output();
            assert!(done.as_ref().is_ok_and(|done| done.status.success()), "the import failed: {done:?}");
        }
    });
    let seconds = best_seconds(ROUNDS, &mut [&mut small, &mut large]);
    for ((sprites, side), seconds) in SIZES.iter().zip(&seconds) {
        println!("{sprites:5} sprites, {LAYERS} layers of {side} x {side} tiles  {seconds:6.2} s");
    }
    println!("ten times the input takes {:.1} times as long", seconds[1] / seconds[0]);
    Ok(fs::remove_dir_all(folder)?)
}

fn write_project(project: &Path, sprites: u32, side: u32) -> Result<()> {
    let (assets, mut rng) = (project.join("assets"), Rng::new(1));
    fs::create_dir_all(&assets)?;
    fs::write(project.join("minipixels.json"), MANIFEST)?;
    for number in 0..sprites {
        write_noise(&assets.join(format!("sprite{number}.png")), SPRITE_SIDE, &mut rng)?;
    }
    write_noise(&assets.join("tiles.png"), TILE_SIDE * TILES_IN_ROW, &mut rng)?;
    let mut map = BufWriter::new(File::create(assets.join("map.tmx"))?);
    let (size, tile) =
        (format!(r#"width="{side}" height="{side}""#), format!(r#"tilewidth="{TILE_SIDE}" tileheight="{TILE_SIDE}""#));
    writeln!(map, r#"<map orientation="orthogonal" {size} {tile}>"#)?;
    writeln!(map, r#"<tileset firstgid="1" name="tiles" {tile}><image source="tiles.png"/></tileset>"#)?;
    for layer in 0..LAYERS {
        write!(map, r#"<layer name="layer {layer}" {size}><data encoding="csv">0"#)?;
        (1..side * side).try_for_each(|_| write!(map, ",{}", rng.bits() % (TILES_IN_ROW * TILES_IN_ROW + 1)))?;
        writeln!(map, "</data></layer>")?;
    }
    writeln!(map, "</map>")?;
    Ok(map.flush()?)
}

/// A square of RGBA noise in sixteen colours.
fn write_noise(path: &Path, side: u32, rng: &mut Rng) -> Result<()> {
    let palette: [_; 16] = std::array::from_fn(|_| (rng.bits() | 0xFF00_0000).to_le_bytes());
    let rgba: Vec<_> = (0..side * side).flat_map(|_| palette[rng.bits() as usize % palette.len()]).collect();
    let mut encoder = png::Encoder::new(File::create(path)?, side, side);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&rgba)?)
}
