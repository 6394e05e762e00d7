//! Which screen of a game is showing.

use crate::graphics::{Canvas, Color};

const MOST_SCENES: usize = 8;

/// A stack of scenes, each named by a value of the game's own `enum`. It never allocates.
///
/// ```
/// # use minipixels_core::world::Scenes;
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Screen { Title, Level(u8), Pause }
///
/// let mut scenes = Scenes::new(Screen::Title);
/// scenes.fade(0.5).replace(Screen::Level(1));
/// while scenes.update(1.0 / 60.0) != Some(Screen::Level(1)) {}
/// assert!(scenes.just_entered()); // The canvas is dark: the moment to load the level.
/// scenes.overlay(Screen::Pause);
/// assert!(scenes.visible().eq([Screen::Level(1), Screen::Pause]));
/// ```
#[derive(Clone, Debug)]
pub struct Scenes<S> {
    /// What fades go through; black at first.
    pub fade_color: Color,
    stack: [Layer<S>; MOST_SCENES],
    top: usize,
    /// The change that waits for the fade to be full.
    waiting: Option<Change<S>>,
    /// From 0 (clear) to 1 (covered).
    cover: f32,
    cover_per_second: f32,
    just_entered: bool,
}

#[derive(Clone, Copy, Debug)]
struct Layer<S> {
    scene: S,
    is_overlay: bool,
    has_run: bool,
}

#[derive(Clone, Copy, Debug)]
enum Change<S> {
    Push(S),
    Overlay(S),
    Replace(S),
    Reset(S),
    Pop,
}

/// A change of scene that will happen behind a fade. Made by [`Scenes::fade`].
#[must_use = "say which change to make, such as `.replace(scene)`"]
pub struct Fade<'a, S> {
    scenes: &'a mut Scenes<S>,
    seconds: f32,
}

impl<S: Copy> Scenes<S> {
    /// A stack that holds one scene.
    pub const fn new(first: S) -> Self {
        Self {
            fade_color: Color::BLACK,
            stack: [Layer { scene: first, is_overlay: false, has_run: false }; MOST_SCENES],
            top: 0,
            waiting: None,
            cover: 0.0,
            cover_per_second: 0.0,
            just_entered: false,
        }
    }

    /// Advances any fade by `dt` seconds, and returns the scene to run on this tick. While fading out there is none.
    pub fn update(&mut self, dt: f32) -> Option<S> {
        self.just_entered = false;
        let step = self.cover_per_second * dt;
        if let Some(change) = self.waiting {
            self.cover = (self.cover + step).min(1.0);
            if self.cover < 1.0 {
                return None;
            }
            self.apply(change);
        } else {
            self.cover = (self.cover - step).max(0.0);
        }
        let layer = self.stack.get_mut(self.top)?;
        self.just_entered = !core::mem::replace(&mut layer.has_run, true);
        Some(layer.scene)
    }

    /// Whether this is the first tick of the scene that [`update`](Self::update) returned. Coming back to it is not.
    pub fn just_entered(&self) -> bool {
        self.just_entered
    }

    /// The scene on top.
    pub fn current(&self) -> S {
        self.stack[self.top % MOST_SCENES].scene
    }

    /// The scenes to draw, from the bottom: the top one, and all that show through overlays.
    pub fn visible(&self) -> impl Iterator<Item = S> {
        let layers = self.stack.get(..=self.top).unwrap_or_default();
        let first = layers.iter().rposition(|layer| !layer.is_overlay).unwrap_or(0);
        layers.iter().skip(first).map(|layer| layer.scene)
    }

    /// Covers the canvas as far as the fade has come. Call it last.
    pub fn draw_fade(&self, canvas: &mut Canvas) {
        if self.cover > 0.0 {
            canvas.fill_rect(canvas.visible(), self.fade_color.opacity(self.cover));
        }
    }

    /// Puts a scene on top, hiding the others. Returns false, and changes nothing, if there are eight already.
    pub fn push(&mut self, scene: S) -> bool {
        self.apply(Change::Push(scene))
    }

    /// Like [`push`](Self::push), but what is below is still drawn, as under a pause menu.
    pub fn overlay(&mut self, scene: S) -> bool {
        self.apply(Change::Overlay(scene))
    }

    /// Goes back to the scene below. Returns false, and changes nothing, if there is none.
    pub fn pop(&mut self) -> bool {
        self.apply(Change::Pop)
    }

    /// Puts a scene in the place of the top one. In the place of an overlay, it is an overlay.
    pub fn replace(&mut self, scene: S) {
        self.apply(Change::Replace(scene));
    }

    /// Makes a scene the only one.
    pub fn reset(&mut self, scene: S) {
        self.apply(Change::Reset(scene));
    }

    /// Makes the next change in the middle of a fade out and in that takes `seconds` in all.
    pub fn fade(&mut self, seconds: f32) -> Fade<'_, S> {
        Fade { scenes: self, seconds }
    }

    fn apply(&mut self, change: Change<S>) -> bool {
        self.waiting = None;
        let (top, scene, is_overlay) = match change {
            Change::Push(scene) => (self.top + 1, scene, false),
            Change::Overlay(scene) => (self.top + 1, scene, true),
            Change::Replace(scene) => (self.top, scene, self.stack[self.top % MOST_SCENES].is_overlay),
            Change::Reset(scene) => (0, scene, false),
            Change::Pop => return self.top.checked_sub(1).map(|top| self.top = top).is_some(),
        };
        let Some(layer) = self.stack.get_mut(top) else { return false };
        (*layer, self.top) = (Layer { scene, is_overlay, has_run: false }, top);
        true
    }
}

impl<S> Fade<'_, S> {
    /// See [`Scenes::push`].
    pub fn push(self, scene: S) {
        self.begin(Change::Push(scene));
    }

    /// See [`Scenes::pop`].
    pub fn pop(self) {
        self.begin(Change::Pop);
    }

    /// See [`Scenes::replace`].
    pub fn replace(self, scene: S) {
        self.begin(Change::Replace(scene));
    }

    /// See [`Scenes::reset`].
    pub fn reset(self, scene: S) {
        self.begin(Change::Reset(scene));
    }

    fn begin(self, change: Change<S>) {
        self.scenes.waiting = Some(change);
        self.scenes.cover_per_second = 2.0 / self.seconds.max(f32::EPSILON);
    }
}
