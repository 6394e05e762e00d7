//! The pool, behaviours and searches.

use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::math::{IRect, Rng, ivec2, vec2};
use minipixels_core::world::{self, Entity, EntityId, Filter, Flags};

use crate::DT;

/// The state is a diary of which behaviour ran, and the data a letter.
type World = world::World<String, u8, f32>;
type Template = world::Template<String, u8, f32>;

const BLUE: Flags = Flags::custom(23);

static PLAIN: Template = Template::new("plain").size(8, 8);
static KEEPER: Template = Template::new("keeper").size(8, 8).flags(Flags::PERSISTENT).flags(BLUE);
static NOISY: Template = Template::new("noisy")
    .size(8, 8)
    .create(|_, world, _| world.state.push('+'))
    .step(|me, world, _| world.state.push(me.data.into()))
    .draw(|me, _, canvas| canvas.fill_rect(me.rect(), Color::rgb(me.data, 0, 0)))
    .destroy(|_, world, _| world.state.push('-'));

fn add(world: &mut World, template: &'static Template, letter: u8) -> EntityId {
    let entity = world.spawn(template, (0, 0)).unwrap();
    entity.data = letter;
    entity.id()
}

fn tick(world: &mut World) -> String {
    world.update(&mut { DT });
    std::mem::take(&mut world.state)
}

#[test]
fn a_full_pool_says_so_and_an_old_id_never_names_a_new_entity() {
    let mut world = World::with_capacity(String::new(), 1);
    let old = add(&mut world, &PLAIN, b'a');
    assert!(world.spawn(&PLAIN, (0, 0)).is_none());
    world.destroy(old);
    assert!(world.get(old).is_some() && world.find(Filter::ANY).is_none());
    tick(&mut world);
    let new = add(&mut world, &PLAIN, b'b');
    world.destroy(old);
    world.destroy(EntityId::default());
    tick(&mut world);
    assert!(world.get(old).is_none() && world.get_mut(old).is_none() && world.get(EntityId::default()).is_none());
    assert_eq!(world.get(new).map(|entity| entity.data), Some(b'b'));
    assert_eq!(World::new(String::new()).capacity(), 1000);
    assert!(World::with_capacity(String::new(), 0).first((0, 0, 9, 9), Filter::ANY).is_none());
}

#[test]
fn a_step_searches_spawns_and_destroys() {
    static HUNTER: Template = Template::new("hunter").size(8, 8).z(-1).step(|me, world, _| {
        assert!(world.first(me.rect(), &HUNTER).is_none() && world.get_mut(me.id()).is_none());
        if let Some(prey) = world.first(me.rect(), &NOISY) {
            world.destroy(prey.id());
            world.destroy(prey.id());
            world.spawn(&NOISY, prey.position + 50.0).unwrap().data = b'n';
            world.destroy(me.id());
        }
    });
    let mut world = World::new(String::new());
    add(&mut world, &NOISY, b'o');
    add(&mut world, &HUNTER, 0);
    assert_eq!(tick(&mut world), "++-");
    assert_eq!((tick(&mut world).as_str(), world.len()), ("n", 1));
}

#[test]
fn a_chain_of_destructions_ends_in_the_same_tick() {
    static BOMB: Template = Template::new("bomb").size(8, 8).destroy(|me, world, _| {
        world.state.push('*');
        world.each(me.rect().grown(4), &BOMB, |other, world| world.destroy(other.id()));
    });
    let mut world = World::new(String::new());
    let ids: Vec<_> = (0..5).map(|index| world.spawn(&BOMB, (index * 10, 0)).unwrap().id()).collect();
    world.destroy(ids[4]);
    assert_eq!((tick(&mut world).as_str(), world.len()), ("*****", 0));
}

#[test]
fn nested_searches_visit_every_pair() {
    let mut world = World::with_capacity(String::new(), 3);
    b"abc".iter().for_each(|&letter| _ = add(&mut world, &PLAIN, letter));
    let mut pairs = Vec::new();
    world.each_anywhere(&PLAIN, |first, world| {
        world.each(first.rect(), &PLAIN, |second, _| pairs.push([first.data, second.data]))
    });
    pairs.sort();
    assert_eq!(pairs.concat(), b"abacbabccacb");
}

#[test]
fn z_orders_steps_and_drawing_and_flags_leave_entities_out() {
    let mut world = World::new(String::new());
    let [a, b, c] = [b'a', b'b', b'c'].map(|letter| add(&mut world, &NOISY, letter));
    let on_top = |world: &World| {
        let mut canvas = Canvas::new(1, 1);
        world.draw(&mut canvas);
        canvas.pixel((0, 0)).r
    };
    world.get_mut(a).unwrap().z = i32::MAX;
    world.get_mut(c).unwrap().z = i32::MIN;
    assert_eq!([tick(&mut world), tick(&mut world)], ["+++abc", "cba"]);
    assert_eq!(on_top(&world), b'a');
    world.each_anywhere(&NOISY, |entity, world| world.state.push(entity.data.into()));
    assert_eq!(std::mem::take(&mut world.state), "cba");
    world.get_mut(a).unwrap().flags.set(Flags::HIDDEN, true);
    world.get_mut(b).unwrap().flags.set(Flags::INACTIVE, true);
    assert_eq!((tick(&mut world).as_str(), on_top(&world)), ("ca", b'b'));
    assert_eq!((world.count(&NOISY), world.count(Flags::INACTIVE)), (2, 1));
    assert_eq!([a, b].map(|id| world.get(id).unwrap().age), [3, 2]);
}

#[test]
fn a_room_can_be_left_from_inside_a_step() {
    static DOOR: Template = Template::new("door").step(|_, world, _| {
        world.clear_room();
        add(world, &NOISY, b'n');
    });
    let mut world = World::new(String::new());
    let keeper = add(&mut world, &KEEPER, b'k');
    add(&mut world, &DOOR, 0);
    add(&mut world, &NOISY, b'o');
    assert_eq!([tick(&mut world), tick(&mut world)], ["++", "n"]);
    assert!(world.len() == 2 && world.get(keeper).is_some());
    world.clear();
    assert!(world.is_empty());
}

#[test]
fn searches_equal_a_scan_whatever_has_moved_with_a_grid_and_without() {
    [300, 200].into_iter().for_each(compare_searches_with_scans);
}

fn compare_searches_with_scans(capacity: usize) {
    let (mut world, mut rng) = (World::with_capacity(String::new(), capacity), Rng::new(7));
    let mut ids = Vec::new();
    let place = |entity: &mut Entity<u8>, rng: &mut Rng| {
        entity.position = vec2(rng.range(-300.0..300.0), rng.range(-300.0..300.0));
        let longest = if rng.chance(0.05) { 200 } else { 40 };
        entity.size = ivec2(rng.range(0..longest), rng.range(0..longest));
        entity.z = rng.range(-3..3);
    };
    let mut matches = 0;
    for _ in 0..4000 {
        let chosen = rng.pick(&ids).copied().unwrap_or_default();
        let side = *rng.pick(&[1, 30, 150, 5000]).unwrap();
        let area = IRect::around((rng.range(-300..300), rng.range(-300..300)), (side, side));
        match rng.range(0..20) {
            0..6 => {
                if let Some(entity) = world.spawn(if rng.chance(0.5) { &PLAIN } else { &KEEPER }, (0, 0)) {
                    place(entity, &mut rng);
                    ids.push(entity.id());
                }
            }
            6..10 => world.destroy(chosen),
            10..17 => world.get_mut(chosen).into_iter().for_each(|entity| place(entity, &mut rng)),
            17 => world.each(area, BLUE, |entity, _| place(entity, &mut rng)),
            _ => {
                tick(&mut world);
                assert!(world.iter().map(|entity| entity.z).is_sorted());
                ids.retain(|&id| world.get(id).is_some());
                assert_eq!(ids.len(), world.len());
            }
        }
        let filters = [(Filter::ANY, ""), (Filter::from(&PLAIN), "plain"), (Filter::from(BLUE), "keeper")];
        let (filter, kind) = *rng.pick(&filters).unwrap();
        let passes = |entity: &&Entity<u8>| {
            entity.rect().overlaps(area) && entity.kind().contains(kind) && entity.id() != chosen
        };
        let mut expected: Vec<_> = world.iter().filter(passes).map(Entity::id).collect();
        let mut found: Vec<_> = world.all(area, filter.except(chosen)).map(Entity::id).collect();
        assert_eq!(world.first(area, filter.except(chosen)).map(|entity| entity.id()), found.first().copied());
        expected.sort();
        found.sort();
        assert_eq!(found, expected);
        matches += found.len();
    }
    assert!(matches > 10_000);
}

#[test]
fn a_busy_world_allocates_nothing() {
    static SPLITTER: world::Template<(), (), f32> = world::Template::new("splitter").size(4, 4).step(|me, world, _| {
        me.z = -me.position.x as i32;
        world.spawn(&SPLITTER, me.position + 3.0);
        world.each_anywhere(Filter::ANY, |other, world| {
            other.position.x += 0.01;
            if other.age > 3 {
                world.destroy(other.id());
            }
        });
    });
    let mut world = world::World::with_capacity((), 16);
    let counted = allocation_counter::measure(|| {
        for _ in 0..3 {
            world.clear_room();
            world.spawn(&SPLITTER, (0, 0));
            (0..20).for_each(|_| world.update(&mut { DT }));
        }
    });
    assert!(!world.is_empty());
    assert_eq!(counted.count_total, 0);
}
