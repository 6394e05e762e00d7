//! What stands between a window and the game during development.

use std::string::String;
use std::vec::Vec;
use std::{eprintln, mem, vec};

use minipixels_core::input::{Button, Event, Key};
use minipixels_core::math::IRect;

use super::capture::Capture;
use super::headless::print_summary;
use super::reload::Reload;
use super::{LevelRequest, Options, journal, or_exit};
use crate::replay::{Feed, Player};
use crate::stage::Stage;
use crate::{Config, Context, Replay, Saves, Setup, platform};

const SCREENSHOT_KEY: Key = Key::F2;
const OVERLAY_KEY: Key = Key::F3;
const RESTART_LEVEL_KEY: Key = Key::F5;
const RESTART_GAME_KEY: Key = Key::F6;
const PAUSE_KEY: Key = Key::F7;
const STEP_KEY: Key = Key::F8;
const GIF_KEY: Key = Key::F9;

pub(crate) struct Session {
    options: Options,
    setup: Setup,
    /// While there is one, it gives the input and the player does not.
    player: Option<Player>,
    /// Whether the replay is run through at once, as it is under `run --watch`.
    fast_forwards: bool,
    hashes_agree: bool,
    reload: Option<Reload>,
    capture: Option<Capture>,
    has_focus: bool,
    held_key: Option<Button>,
    paused: bool,
    steps: u32,
}

impl Session {
    pub(super) fn start(config: &'static Config, options: Options) -> Result<(Self, Context), String> {
        let reload = options.watch.as_deref().map(Reload::listen);
        let played = reload.as_ref().map(Reload::played).transpose()?.flatten();
        let replay = if played.is_some() { played } else { options.read_replay()? };
        let fast_forwards = replay.is_some() && reload.is_some();
        let setup = replay.as_ref().map_or_else(|| fresh_setup(config, &options), |replay| replay.setup.clone());

        let mut cx = Context::new(config, setup.seed);
        cx.level_request = LevelRequest::new(setup.level.as_deref());
        if replay.is_some() || reload.is_some() {
            cx.saves = Saves::in_memory(&setup.save);
        }
        journal::begin(Replay::new(setup.clone()), options.record.iter().cloned().collect());
        if options.record.as_ref().is_some_and(|file| !file.is_file()) {
            // Better to learn now than after an hour's play that the file cannot be written.
            journal::save()?;
        }
        if let Some(reload) = &reload {
            cx.level_request.current = Some(setup.level.clone().unwrap_or_default());
            if !fast_forwards {
                journal::add_file(reload.play_file());
            }
        }
        if options.record.is_some() || reload.is_some() {
            journal::keep_saving();
        }
        let session = Self {
            options,
            setup,
            player: replay.map(Player::new),
            fast_forwards,
            hashes_agree: true,
            reload,
            capture: (cfg!(debug_assertions) || cfg!(feature = "capture")).then(|| Capture::new(config)),
            has_focus: true,
            held_key: None,
            paused: false,
            steps: 0,
        };
        Ok((session, cx))
    }

    pub(crate) fn last_window(&self) -> Option<IRect> {
        self.reload.as_ref()?.last_window()
    }

    pub(crate) fn set_window(&self, placement: IRect) {
        self.reload.iter().for_each(|reload| reload.set_window(placement));
    }

    pub(crate) fn event(&mut self, stage: &mut Stage, event: Event) {
        match event {
            Event::Focus(focused) => (self.has_focus, self.held_key) = (focused, None),
            Event::Button(button, down) if self.has_focus && self.handles_key(stage, button, down) => return,
            _ => {}
        }
        let is_escape = event == Event::button(Key::Escape, true) && self.has_focus;
        self.paused &= !is_escape;
        if self.player.is_none() {
            feed(&mut stage.cx, |feed| feed.event(event));
        } else if is_escape && !self.fast_forwards {
            stage.cx.quit();
        }
    }

    /// Acts on the keys that belong to the tools, and returns whether this was one.
    fn handles_key(&mut self, stage: &mut Stage, button: Button, down: bool) -> bool {
        let key = Key::from_scan_code(if button.is_key() { button.code() as u8 } else { return false });
        let is_ours = match key {
            SCREENSHOT_KEY | PAUSE_KEY | STEP_KEY | GIF_KEY => self.capture.is_some(),
            RESTART_LEVEL_KEY | RESTART_GAME_KEY => self.reload.is_some(),
            OVERLAY_KEY => cfg!(debug_assertions) || stage.cx.config.debug_overlay,
            _ => false,
        };
        if !is_ours {
            return false;
        }
        let repeats = mem::replace(&mut self.held_key, down.then_some(button)) == Some(button);
        match (key, &mut self.capture, &self.reload) {
            _ if !down => {}
            (STEP_KEY, ..) => self.steps += u32::from(mem::replace(&mut self.paused, true)),
            _ if repeats => {}
            (PAUSE_KEY, ..) => self.paused = !self.paused,
            (OVERLAY_KEY, ..) => stage.overlay().toggle(),
            (SCREENSHOT_KEY, Some(capture), _) => capture.save_screenshot(stage.canvas.image()),
            (GIF_KEY, Some(capture), _) => capture.save_gif(),
            (RESTART_LEVEL_KEY, _, Some(reload)) => {
                let level = stage.cx.level_request.current.take().filter(|level| !level.is_empty());
                reload.restart(Setup { level, ..self.setup.clone() })
            }
            (RESTART_GAME_KEY, _, Some(reload)) => {
                reload.restart(Setup { level: self.options.level.clone(), ..self.setup.clone() })
            }
            _ => {}
        }
        true
    }

    /// Runs `ticks` ticks and draws, as far as pausing and replays allow.
    pub(crate) fn advance(&mut self, stage: &mut Stage, ticks: u32) {
        if stage.cx.tick == 0 {
            or_exit(stage.cx.level_request.check());
        }
        if self.fast_forwards {
            self.fast_forward(stage);
        }
        let was_paused = mem::replace(&mut stage.overlay().paused, self.paused);
        let ticks = if self.paused { mem::take(&mut self.steps) } else { ticks };
        // What a replay shows must not depend on this machine, even if `draw` builds on the last frame.
        let is_exact = self.options.record.is_some() || self.player.is_some();
        if is_exact {
            stage.cx.fps = stage.cx.tick_rate();
        }
        for remaining in (0..ticks).rev() {
            self.run_tick(stage);
            if is_exact || remaining == 0 || stage.cx.quit {
                stage.draw();
                self.check_frame(stage);
            }
            if stage.cx.quit {
                break;
            }
        }
        if self.paused && (ticks > 0 || !was_paused) {
            stage.cx.audio.hold();
        }
    }

    fn run_tick(&mut self, stage: &mut Stage) {
        if self.player.take_if(|player| player.ticks_left() == 0).is_some() {
            // The keys that the replay held are not the ones under the player's fingers.
            feed(&mut stage.cx, |feed| [false, self.has_focus].into_iter().for_each(|on| feed.event(Event::Focus(on))));
        }
        if let Some(player) = &mut self.player {
            or_exit(feed(&mut stage.cx, |feed| player.feed_tick(feed)).map_err(|error| self.options.describe(&error)));
        }
        journal::begin_tick(stage.cx.tick);
        stage.run_tick();
    }

    fn check_frame(&mut self, stage: &Stage) {
        if let Some(capture) = &mut self.capture {
            capture.keep(stage.canvas.image(), stage.cx.tick);
        }
        if self.options.hashes {
            journal::push_hash(stage.canvas.hash());
        } else if let (true, Some(player)) = (self.hashes_agree, &self.player)
            && let Err(error) = player.check_hash(|| stage.canvas.hash())
        {
            self.hashes_agree = false;
            eprintln!("warning: {}", self.options.describe(&error));
        }
    }

    /// Plays the last build's input without drawing or sound.
    fn fast_forward(&mut self, stage: &mut Stage) {
        stage.cx.audio.offline = true;
        while self.player.as_ref().is_some_and(|player| player.ticks_left() > 0) {
            self.run_tick(stage);
            if mem::take(&mut stage.cx.quit) {
                eprintln!("warning: with the changes, the earlier input makes the game quit; it stops here instead");
                self.player = Some(Player::new(Replay::default()));
            }
        }
        (self.fast_forwards, stage.cx.audio.offline) = (false, false);
        // Only now, so that a panic on the way leaves all of the earlier input for the next build.
        self.reload.iter().for_each(|reload| journal::add_file(reload.play_file()));
        eprintln!("Resumed at tick {}. F5 restarts the level, F6 the game.", stage.cx.tick);
    }

    pub(crate) fn finish(&mut self, stage: &Stage) {
        or_exit(journal::close());
        self.capture.iter_mut().for_each(Capture::finish);
        if self.options.record.is_some() || self.options.replay.is_some() {
            print_summary(stage.cx.tick, stage.canvas.hash());
        }
    }
}

fn fresh_setup(config: &Config, options: &Options) -> Setup {
    let mut buffer = vec![0; Saves::CAPACITY];
    // A save that cannot be read counts as damaged, as one byte does.
    let save = platform::read_save(config.id, &mut buffer).map_or(Vec::new(), |length| buffer[..length.max(1)].into());
    Setup { seed: options.seed.unwrap_or_else(platform::entropy), level: options.level.clone(), save }
}

fn feed<T>(cx: &mut Context, give: impl FnOnce(&mut Feed<'_>) -> T) -> T {
    give(&mut Feed { input: &mut cx.input, record: &mut |event| journal::push_event(cx.tick, event) })
}
