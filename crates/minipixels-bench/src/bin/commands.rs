//! How long each command takes on a new project, on a large one, and on one of ten times that size.

use std::cell::Cell;
use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use clap::Parser;
use minipixels_bench::best_seconds;
use minipixels_core::math::Rng;

/// Sprites, and the side of the map in tiles.
const SIZES: [(u32, u32); 2] = [(500, 1000), (5000, 3163)];
const LAYERS: u32 = 3;
const SPRITE_SIDE: u32 = 32;
const TILE_SIDE: u32 = 16;
const TILES_IN_ROW: u32 = 16;
const ROUNDS: u32 = 1;
/// What to run in each project's folder, with its arguments.
const COMMANDS: [(&str, &[&str]); 8] = [
    ("info", &[]),
    ("validate", &[]),
    ("doctor", &[]),
    ("generate", &["--output", OUTPUT]),
    ("pack", &["--output", OUTPUT]),
    ("preview", &["assets/level.tmx", "--region=0,0,1280,720", "--output", OUTPUT]),
    ("upgrade", &[]),
    ("completions", &["bash"]),
];
/// The same for commands that run the compiler. After their first run it has nothing to do.
const COMPILING_COMMANDS: [(&str, &[&str]); 3] =
    [("build", &[]), ("run", ONE_FRAME), ("package", &["--target", "web"])];
const ONE_FRAME: &[&str] = &["--headless", "--frames", "1"];
const CHANGES: [(&str, &str); 2] =
    [("`run` after a change to code", "src/main.rs"), ("`run` after a change to an asset", "assets/level.tmx")];
/// Stands for a path that does not exist yet.
const OUTPUT: &str = "OUTPUT";
const MANIFEST: &str = r#"{ "name": "large", "window": { "width": 320, "height": 180 }, "assets": [{ "type": "folder", "path": "assets" }] }"#;
const GAME: &str = r#"#![no_std]
use minipixels::prelude::*;
minipixels::assets!();
struct Large(Map);
impl Game for Large {
    fn update(&mut self, _: &mut Context) {}
    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
        canvas.sprite(assets::sprite_by_id(core::hint::black_box("sprite1")).unwrap(), (0, 0));
    }
}
minipixels::main!(Large(levels::LEVEL.load()));
"#;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times the commands on the platformer template, and on projects of random sprites and a Tiled map in CSV.
#[derive(Parser)]
struct Arguments {
    /// A release build of the `minipixels` executable
    command: PathBuf,
    /// Where to create the projects, which stay there. It must not exist
    folder: PathBuf,
    /// Also time `build`, `run` and `package`, which first compile for some minutes
    #[arg(long)]
    compile: bool,
}

fn main() -> Result<()> {
    let Arguments { command, folder, compile } = Arguments::parse();
    fs::create_dir(&folder)?;
    let (command, folder) = (command.canonicalize()?, folder.canonicalize()?);
    let (outputs, runs) = (folder.join("outputs"), Cell::new(0));
    let run = |project: &Path, name: &str, arguments: &[&str]| {
        let output = outputs.join(runs.replace(runs.get() + 1).to_string());
        let arguments = arguments.iter().map(|&word| if word == OUTPUT { output.as_os_str() } else { word.as_ref() });
        let done = Command::new(&command).current_dir(project).arg(name).args(arguments).output();
        assert!(done.as_ref().is_ok_and(|done| done.status.success()), "`{name}` failed: {done:?}");
    };
    let projects = [("template", "platformer"), ("large", "basic"), ("huge", "basic")].map(|(name, template)| {
        run(&folder, "new", &[name, template]);
        folder.join(name)
    });
    print!("| Seconds | Template |");
    for (project, (sprites, side)) in projects[1..].iter().zip(SIZES) {
        write_assets(project, sprites, side)?;
        print!(" {sprites} sprites, {side} x {side} tiles |");
    }
    println!(" Growth |\n|---|--:|--:|--:|--:|");
    println!("| `new` | {:.3} | | | |", best_seconds(ROUNDS, &mut [&mut || run(&folder, "new", &[OUTPUT])])[0]);
    let row = |label: &str, task: &dyn Fn(&Path)| {
        let [mut template, mut large, mut huge] = projects.each_ref().map(|project| || task(project));
        let seconds = best_seconds(ROUNDS, &mut [&mut template, &mut large, &mut huge]);
        let growth = seconds[2] / seconds[1];
        println!("| {label} | {:.3} | {:.3} | {:.3} | {growth:.1} |", seconds[0], seconds[1], seconds[2]);
    };
    for &(name, arguments) in COMMANDS.iter().chain(COMPILING_COMMANDS.iter().filter(|_| compile)) {
        row(&format!("`{name}`"), &|project| run(project, name, arguments));
    }
    for (label, changed) in CHANGES.iter().filter(|_| compile) {
        row(label, &|project| {
            let touched = File::open(project.join(changed)).and_then(|file| file.set_modified(SystemTime::now()));
            touched.expect("the project has that file");
            run(project, "run", ONE_FRAME);
        });
    }
    Ok(fs::remove_dir_all(outputs)?)
}

/// Replaces the project's assets, and its code by a game that can reach them all.
fn write_assets(project: &Path, sprites: u32, side: u32) -> Result<()> {
    let (assets, mut rng) = (project.join("assets"), Rng::new(1));
    fs::remove_dir_all(&assets)?;
    fs::create_dir(&assets)?;
    fs::write(project.join("src/main.rs"), GAME)?;
    fs::write(project.join("minipixels.json"), MANIFEST)?;
    for number in 0..sprites {
        write_noise(&assets.join(format!("sprite{number}.png")), SPRITE_SIDE, &mut rng)?;
    }
    write_noise(&assets.join("tiles.png"), TILE_SIDE * TILES_IN_ROW, &mut rng)?;
    let mut map = BufWriter::new(File::create(assets.join("level.tmx"))?);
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
