//! Turns winit's events into the engine's.

use minipixels_core::graphics::Viewport;
use minipixels_core::input::{Event, MouseButton};
use minipixels_core::math::IVec2;
use winit::dpi::PhysicalPosition;
use winit::event::{self, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::keys;
use crate::app::App;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;

#[derive(Default)]
pub(super) struct Translator {
    /// In window pixels.
    mouse: Option<IVec2>,
    modifiers: ModifiersState,
}

impl Translator {
    pub(super) fn report(&mut self, event: WindowEvent, viewport: Viewport, app: &mut App) {
        match event {
            WindowEvent::Focused(focused) => {
                app.event(Event::Focus(focused));
                // The click that gives the focus comes without a move of its own.
                self.report_mouse(viewport, app);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Synthetic presses are keys that went down in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.report_key(&event, app),
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = Some(to_pixel(position));
                self.report_mouse(viewport, app);
            }
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(button) = mouse_button(button) {
                    app.event(Event::button(button, state.is_pressed()));
                }
            }
            WindowEvent::MouseWheel { delta, .. } => app.event(Event::Wheel(wheel_turn(delta))),
            WindowEvent::Touch(touch) => app.event(Event::Touch {
                id: touch.id as u32,
                position: viewport.to_canvas(to_pixel(touch.location)),
                down: matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved),
            }),
            _ => {}
        }
    }

    pub(super) fn report_mouse(&self, viewport: Viewport, app: &mut App) {
        if let Some(position) = self.mouse {
            app.event(Event::MouseMove(viewport.to_canvas(position)));
        }
    }

    fn report_key(&self, event: &KeyEvent, app: &mut App) {
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = keys::from_winit(code)
        {
            app.event(Event::button(key, event.state.is_pressed()));
        }
        let is_shortcut = self.modifiers.intersects(ModifiersState::CONTROL | ModifiersState::SUPER);
        if event.state.is_pressed() && !is_shortcut {
            event.text.iter().flat_map(|text| text.chars()).for_each(|character| app.event(Event::Text(character)));
        }
    }
}

fn to_pixel(position: PhysicalPosition<f64>) -> IVec2 {
    IVec2::new(position.x.floor() as i32, position.y.floor() as i32)
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}

fn wheel_turn(delta: MouseScrollDelta) -> IVec2 {
    let (left, up) = match delta {
        MouseScrollDelta::LineDelta(x, y) => (x.into(), y.into()),
        MouseScrollDelta::PixelDelta(pixels) => (pixels.x / PIXELS_PER_NOTCH, pixels.y / PIXELS_PER_NOTCH),
    };
    let units = |notches: f64| (notches * f64::from(Event::WHEEL_NOTCH)).round() as i32;
    IVec2::new(units(-left), units(up))
}
