//! What a menu does with input.

use super::{Menu, Row, Value};
use crate::graphics::{Label, Printable};
use crate::input::{Action, Button, Input, Key, MouseButton, PadButton};
use crate::math::{clamp, round};

const TICKS_BEFORE_REPEAT: u32 = 24;
const TICKS_BETWEEN_REPEATS: u32 = 6;
const SLIDER_STEPS: f32 = 10.0;
/// How far beside a slider's track a press still takes hold of it.
const TRACK_MARGIN: i32 = 4;

/// The rows of a [`Menu`] during one tick. Each call adds one and tells what the player did with it.
pub struct Rows<'a> {
    menu: &'a mut Menu,
    input: &'a mut Input,
    /// The selected row was confirmed or clicked.
    activated: bool,
    /// -1 or 1 if left or right was pressed.
    sideways: i32,
    /// The button for the row that was listening.
    heard: Option<Button>,
    moved: bool,
    back: bool,
}

impl Menu {
    /// Reads one tick of input. Name every row on what this returns.
    ///
    /// The arrows and the d-pad always move, and Enter and the pad's south button always confirm, so no binding
    /// can lock a player out. The direction actions and `Jump` work too.
    pub fn update<'a>(&'a mut self, input: &'a mut Input) -> Rows<'a> {
        let (count, before) = (core::mem::take(&mut self.count), self.selected);
        let mut rows =
            Rows { menu: self, input, activated: false, sideways: 0, heard: None, moved: false, back: false };
        if rows.menu.listening {
            rows.listen();
        } else if count > 0 {
            rows.navigate(count);
            rows.point(count);
        }
        rows.moved = rows.menu.selected != before;
        rows
    }
}

impl Rows<'_> {
    /// A button. Returns whether it was pressed.
    pub fn button(&mut self, label: impl Printable) -> bool {
        let pressed = self.is_selected() && self.activated;
        self.add(label, Value::None);
        pressed
    }

    /// A switch. Returns whether it changed.
    pub fn toggle(&mut self, label: impl Printable, value: &mut bool) -> bool {
        let changed = self.is_selected() && (self.activated || self.sideways != 0);
        *value ^= changed;
        self.add(label, Value::Toggle(*value));
        changed
    }

    /// A number from 0 to 1, which keys move by tenths. Returns whether it changed.
    pub fn slider(&mut self, label: impl Printable, value: &mut f32) -> bool {
        let before = *value;
        if self.is_selected() {
            let track = self.menu.track(self.menu.count);
            let pointer = self.input.mouse().x.saturating_sub(track.x);
            self.menu.dragging &= !self.activated || pointer >= -TRACK_MARGIN;
            if self.menu.dragging {
                *value = clamp(pointer as f32 / (track.w - 1) as f32, 0.0, 1.0);
            } else if self.sideways != 0 {
                *value = clamp((round(before * SLIDER_STEPS) + self.sideways as f32) / SLIDER_STEPS, 0.0, 1.0);
            }
        }
        self.add(label, Value::Slider(*value));
        *value != before
    }

    /// Shows the button of an action. Pressing the row binds the next key, mouse or pad button instead, as
    /// [`Input::rebind`] does; Escape cancels. Returns whether it changed.
    pub fn binding(&mut self, label: impl Printable, action: Action) -> bool {
        let heard = self.heard.filter(|_| self.is_selected());
        self.menu.listening |= self.is_selected() && self.activated;
        if let Some(button) = heard {
            self.input.rebind(action, button);
        }
        let on_pad = self.menu.on_pad;
        let shown = self.input.bindings(action).min_by_key(|button| button.is_pad() != on_pad);
        self.add(label, Value::Binding(shown));
        heard.is_some()
    }

    /// Whether the selection moved on this tick: the cue for a sound.
    pub fn moved(&self) -> bool {
        self.moved
    }

    /// Whether the player asked to leave, with the `Escape` action or the pad's east button.
    /// Cancelling a new binding does not count.
    pub fn back(&self) -> bool {
        self.back
    }

    fn is_selected(&self) -> bool {
        self.menu.count == self.menu.selected
    }

    fn add(&mut self, text: impl Printable, value: Value) {
        if let Some(row) = self.menu.rows.get_mut(self.menu.count) {
            *row = Row { label: Label::new(), value };
            row.label.push(text);
            self.menu.count += 1;
        }
    }

    fn listen(&mut self) {
        let Some(button) = self.input.any_pressed() else { return };
        self.heard = Some(button).filter(|_| !self.input.pressed(Action::Escape) && !self.input.pressed(Key::Escape));
        (self.menu.listening, self.menu.on_pad) = (false, button.is_pad());
        // The press must not also work what it was bound to, nor quit the game.
        self.input.consume(button);
    }

    fn navigate(&mut self, count: usize) {
        let (menu, input) = (&mut *self.menu, &*self.input);
        if let Some(button) = input.any_pressed() {
            (menu.held_ticks, menu.on_pad) = (0, button.is_pad());
        }
        menu.held_ticks = menu.held_ticks.saturating_add(1);
        let repeats = menu.held_ticks >= TICKS_BEFORE_REPEAT && menu.held_ticks.is_multiple_of(TICKS_BETWEEN_REPEATS);
        let fires = |button: Button| input.pressed(button) || (repeats && input.down(button));
        let confirmed = input.pressed(Key::Enter) || input.pressed(PadButton::South);
        let mut directions = [
            (Key::Up, PadButton::Up, Action::Up),
            (Key::Down, PadButton::Down, Action::Down),
            (Key::Left, PadButton::Left, Action::Left),
            (Key::Right, PadButton::Right, Action::Right),
        ]
        .map(|(key, pad, action)| (fires(key.into()) || fires(pad.into()), input.bindings(action).any(fires)));
        // A fixed button means only what it always means, whatever else the player has bound it to.
        let fixed = confirmed || directions.iter().any(|direction| direction.0);
        directions.iter_mut().for_each(|(always, bound)| *always |= *bound && !fixed);
        let [up, down, left, right] = directions.map(|(fired, _)| usize::from(fired));
        menu.selected = (menu.selected.min(count - 1) + count + down - up) % count;
        self.sideways = right as i32 - left as i32;
        let jumped = input.pressed(Action::Jump) && !input.pressed(MouseButton::Left) && up + down + left + right == 0;
        self.activated = confirmed || jumped;
        self.back = !self.activated && (input.pressed(Action::Escape) || input.pressed(PadButton::East));
    }

    fn point(&mut self, count: usize) {
        let (menu, input) = (&mut *self.menu, &*self.input);
        let clicked = input.pressed(MouseButton::Left);
        menu.dragging &= input.down(MouseButton::Left) && self.sideways == 0;
        if (clicked || (input.mouse_moved() && !menu.dragging))
            && let Some(row) = (0..count).find(|&row| menu.row_rect(row).contains(input.mouse()))
        {
            (menu.selected, menu.dragging) = (row, clicked);
            self.activated |= clicked;
        }
    }
}
