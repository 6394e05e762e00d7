//! What a game can do under cargo that a packaged one cannot: run headless, record, replay, reload and capture.

mod capture;
mod files;
mod gif;
mod headless;
mod journal;
mod level_request;
mod options;
mod reload;
mod session;

use std::string::String;
use std::{eprintln, process};

pub(crate) use files::{encode_png, output_folder, project_folder, write_file};
pub(crate) use level_request::LevelRequest;
use options::Options;
pub(crate) use session::Session;

use crate::app::App;
use crate::{Config, Game, platform};

/// Plays the game as the environment asks.
pub(crate) fn run(config: &'static Config, game: &'static mut dyn Game) {
    let options = or_exit(Options::from_environment());
    let config = or_exit(options::configure(config));
    if options.headless {
        return or_exit(headless::run(config, game, &options));
    }
    let (session, cx) = or_exit(Session::start(config, options));
    let mut app = App::new(cx.config, cx, game);
    app.session = Some(session);
    platform::run(app);
}

fn or_exit<T>(result: Result<T, String>) -> T {
    result.unwrap_or_else(|message| {
        eprintln!("error: {message}");
        process::exit(1)
    })
}
