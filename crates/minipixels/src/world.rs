//! The world toolkit: camera, collision, entities, rooms, animation, scenes, menus and particles.

use minipixels_core::world as toolkit;
pub use toolkit::*;

use crate::Context;

/// A pool of entities, and the state `S` that they share. `D` is the data of each one.
///
/// Its methods are those of [the core's `World`](toolkit::World), whose behaviours here get the [`Context`].
pub type World<S = (), D = ()> = toolkit::World<S, D, Context>;

/// A kind of entity in a [`World<S, D>`](World). Its methods are those of [the core's `Template`](toolkit::Template).
pub type Template<S = (), D = ()> = toolkit::Template<S, D, Context>;

impl Tick for Context {
    fn dt(&self) -> f32 {
        self.dt
    }

    #[cfg(feature = "dev")]
    fn report_missing_template(object: &crate::map::Object) {
        use alloc::collections::BTreeSet;
        use std::sync::Mutex;

        static REPORTED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let (kind, x, y) = (object.kind(), object.rect.x, object.rect.y);
        if REPORTED.lock().is_ok_and(|mut reported| reported.insert(kind)) {
            std::eprintln!("warning: no template has the kind {kind:?}, so the object at {x},{y} is left out");
            std::eprintln!("  help: add `Template::new({kind:?})` to the world's `templates`");
        }
    }
}
