//! Entities made from an editor's objects, room by room.

use std::cell::RefCell;

use minipixels_core::map::{Level, Object};
use minipixels_core::math::IRect;
use minipixels_core::world::{self, Flags, Rooms, Tick};

use crate::fixture::Fixture;

/// The data is the object that an entity's property `opens` refers to.
type World = world::World<(), u32, Console>;
type Template = world::Template<(), u32, Console>;

static HERO: Template = Template::new("Hero").size(4, 6).flags(Flags::PERSISTENT);
static GATE: Template = Template::new("gate");
static LEVER: Template =
    Template::new("lever").size(2, 2).create(|me, _, object| me.data = object.properties.object("opens").unwrap());
static TEMPLATES: [&Template; 3] = [&HERO, &GATE, &LEVER];

thread_local!(static REPORTED: RefCell<Vec<&'static str>> = RefCell::new(Vec::with_capacity(8)));

struct Console;

impl Tick for Console {
    fn dt(&self) -> f32 {
        1.0 / 60.0
    }

    fn report_missing_template(object: &Object) {
        REPORTED.with_borrow_mut(|reported| reported.push(object.kind()));
    }
}

/// Two screens of 32 pixels: the hero in the first, and a lever, its gate and a stranger in the second.
fn level() -> Level {
    let objects = r#"<objectgroup>
        <object id="1" type="HERO" x="8" y="8" width="8" height="8"/>
        <object id="2" type="lever" x="40" y="4"><properties><property name="opens" type="object" value="3"/></properties></object>
        <object id="3" type="gate" x="50" y="2" width="3" height="20"/>
        <object id="4" type="dragon" x="60" y="2"/>
        </objectgroup>"#;
    Fixture::tmx(r#"width="16" height="8""#, objects).level("map.tmx")
}

#[test]
fn objects_give_their_place_size_and_references_and_strangers_are_reported() {
    let mut world = World::new(()).templates(&TEMPLATES);
    world.enter(level().objects());
    let boxes: Vec<_> = world.iter().map(|entity| entity.rect()).collect();
    assert_eq!(boxes, [IRect::new(10, 10, 4, 6), IRect::new(40, 4, 2, 2), IRect::new(50, 2, 3, 20)]);
    assert!(world.placed(world.find(&LEVER).unwrap().data).unwrap().is(&GATE));
    assert_eq!(REPORTED.take(), ["dragon"]);
}

#[test]
fn only_persistent_entities_outlive_a_room_and_none_is_made_twice_or_allocated() {
    let (mut world, mut rooms) = (World::new(()).templates(&TEMPLATES), Rooms::screens(level(), (32, 32)));
    rooms.follow((0, 0));
    world.enter(rooms.room().objects());
    let hero = world.find(&HERO).unwrap().id();
    REPORTED.with_borrow_mut(Vec::clear);
    let allocations = allocation_counter::measure(|| {
        for (x, count) in [(40, 3), (0, 1), (40, 3), (0, 1)] {
            world.enter(rooms.follow((x, 0)).unwrap().objects());
            world.update(&mut Console);
            assert_eq!((world.len(), world.find(&HERO).unwrap().id()), (count, hero));
        }
    });
    assert_eq!(allocations.count_total, 0);
}
