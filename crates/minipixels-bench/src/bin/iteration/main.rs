//! How long a developer waits: a new project's first build, `run --watch` reloads, and a debug build's frame rate.
//!
//! It needs a display. Pin it to two cores with `taskset -c 0,1`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, PipeReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Instant;

use clap::Parser;

const FIVE_MINUTES: u32 = 5 * 60 * 60;
const RELOADS: u8 = 5;
const SPRITES_GAME: &str = include_str!("sprites.rs.in");

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times the edit-and-play loop with the platformer template.
#[derive(Parser)]
struct Arguments {
    /// The `minipixels` executable
    command: PathBuf,
    /// Where to create the project. It must not exist
    project: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { command, project } = Arguments::parse();
    let minipixels = |subcommand: &str| {
        let mut command = Command::new(&command);
        // Nothing may be compiled already.
        command.arg(subcommand).arg(&project).env("RUSTC_WRAPPER", "").env_remove("CARGO_TARGET_DIR");
        command
    };
    Running::start(minipixels("new").arg("platformer"))?.finish()?;
    Running::start(Command::new("cargo").arg("fetch").current_dir(&project))?.finish()?;

    let start = Instant::now();
    Running::start(minipixels("run").args(["--headless", "--frames", "1"]))?.finish()?;
    println!("first build and start  {:6.1} s", start.elapsed().as_secs_f64());

    let replay = project.join("five-minutes.replay");
    fs::write(&replay, pacing_and_jumping())?;
    let mut watch = Running::start(minipixels("run").args(["--watch", "--replay"]).arg(replay))?;
    watch.line_after("Resumed at tick")?;
    let (source, picture) = (project.join("src/main.rs"), first_png(&project.join("assets"))?);
    let original = fs::read_to_string(&source)?;
    let edited = |round: u8| original.replacen("-> Self {", &format!("-> Self {{ core::hint::black_box({round});"), 1);
    watch.time_reloads("reload after code ", |round| Ok(fs::write(&source, edited(round))?))?;
    watch.time_reloads("reload after a PNG", |_| invert_colors(&picture))?;
    drop(watch);

    fs::write(&source, SPRITES_GAME)?;
    println!("5,000 sprites in debug {}", Running::start(&mut minipixels("run"))?.line_after("result ")?);
    Ok(())
}

fn pacing_and_jumping() -> String {
    let second = |start: u32| {
        let (way, jump, stop) = (["right", "left"][start as usize / 60 % 2], start + 10, start + 30);
        format!("{start} +{way}\n{jump} +jump\n{stop} -jump -{way}\n")
    };
    (0..FIVE_MINUTES).step_by(60).map(second).chain([format!("{FIVE_MINUTES} end")]).collect()
}

fn first_png(folder: &Path) -> Result<PathBuf> {
    let files = folder.read_dir()?.flatten().map(|entry| entry.path());
    Ok(files.filter(|path| path.extension().is_some_and(|kind| kind == "png")).min().ok_or("there is no PNG")?)
}

fn invert_colors(path: &Path) -> Result<()> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut rgba = vec![0; reader.output_buffer_size().ok_or("the PNG is too large")?];
    let frame = reader.next_frame(&mut rgba)?;
    rgba.chunks_mut(4).flat_map(|pixel| &mut pixel[..3]).for_each(|channel| *channel = !*channel);
    let mut encoder = png::Encoder::new(File::create(path)?, frame.width, frame.height);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&rgba)?)
}

/// A command, and all that it prints.
struct Running {
    process: Child,
    lines: Lines<BufReader<PipeReader>>,
}

impl Running {
    fn start(command: &mut Command) -> Result<Self> {
        let (reader, writer) = std::io::pipe()?;
        let process = command.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        // The command holds the pipe open until its streams are replaced.
        command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null());
        Ok(Self { process, lines: BufReader::new(reader).lines() })
    }

    fn finish(mut self) -> Result<()> {
        let said: Vec<String> = self.lines.by_ref().collect::<std::io::Result<_>>()?;
        if self.process.wait()?.success() { Ok(()) } else { Err(said.join("\n").into()) }
    }

    fn line_after(&mut self, prefix: &str) -> Result<String> {
        for line in &mut self.lines {
            match line? {
                line if line.starts_with(prefix) => return Ok(line[prefix.len()..].into()),
                line if line.starts_with("error") => return Err(line.into()),
                _ => {}
            }
        }
        Err(format!("the game ended before it printed `{prefix}`").into())
    }

    fn time_reloads(&mut self, name: &str, change: impl Fn(u8) -> Result<()>) -> Result<()> {
        let mut seconds = Vec::new();
        for round in 0..RELOADS {
            let start = Instant::now();
            change(round)?;
            self.line_after("Resumed at tick")?;
            seconds.push(start.elapsed().as_secs_f64());
        }
        seconds.sort_by(f64::total_cmp);
        println!(
            "{name}     {:6.2} s  (median; the worst was {:.2} s)",
            seconds[seconds.len() / 2],
            seconds[seconds.len() - 1]
        );
        Ok(())
    }
}

impl Drop for Running {
    /// A watched game ends with the command that started it.
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
