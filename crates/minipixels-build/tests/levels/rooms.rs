use minipixels_core::graphics::Canvas;
use minipixels_core::math::{IRect, ivec2};
use minipixels_core::world::{Room, Rooms, Template};
use serde_json::json;

use crate::fixture::{Fixture, TILESET, csv_layer, tmx};
use crate::ldtk::{entities, field, int_grid, level, project, saved, tile_layer};

fn things(room: Room) -> Vec<(&'static str, i32, i32)> {
    room.objects().map(|object| (object.kind(), object.rect.x, object.rect.y)).collect()
}

/// A small level, a larger one to its right, and a cellar under that one, at another depth.
fn ldtk_rooms() -> Rooms {
    let path = [field("goal", "Point", json!({"cx": 1, "cy": 1}))];
    let bat = entities(json!([{"__identifier": "Bat", "px": [4, 0], "width": 4, "height": 4, "fieldInstances": path}]));
    let stack = tile_layer(json!([{"px": [0, 0], "src": [0, 0]}, {"px": [0, 0], "src": [0, 4]}]));
    let mut levels =
        [level("West", vec![]), level("East", vec![bat, stack, int_grid([0, 0, 0, 1, 0, 0])]), level("Cellar", vec![])];
    for (level, (x, y, depth)) in levels.iter_mut().zip([(-12, 0, 0), (0, 4, 0), (0, 12, -1)]) {
        (level["worldX"], level["worldY"], level["worldDepth"]) = (json!(x), json!(y), json!(depth));
    }
    Rooms::new(saved(&project("Free", levels.into())).level("game.ldtk"))
}

#[test]
fn following_the_player_loads_the_neighbor_in_world_pixels() {
    let mut rooms = ldtk_rooms();
    assert_eq!((rooms.follow((-1, 5)), rooms.follow((0, 3))), (None, None));
    let east = rooms.follow((0, 5)).unwrap();
    assert_eq!((east.level.name(), rooms.bounds(), rooms.map.bounds()), ("East", IRect::new(0, 4, 12, 8), east.bounds));
    assert_eq!(things(east), [("bat", 4, 4), ("wall", 0, 8)]);
    assert_eq!(east.objects().next().unwrap().properties.point("goal"), Some(ivec2(4, 8)));
    assert!(rooms.map.is_solid_at((0, 8)));
    assert_eq!(rooms.follow((0, 13)), None, "the cellar is at another depth");
    assert_eq!(rooms.enter(east.level.next().unwrap()).bounds.y, 12);
}

#[test]
fn changing_rooms_and_drawing_them_allocates_nothing() {
    let (mut rooms, mut canvas) = (ldtk_rooms(), Canvas::new(16, 16));
    let mut object_count = 0;
    let allocations = allocation_counter::measure(|| {
        for x in [0, -1, 0] {
            object_count += rooms.follow((x, 5)).unwrap().objects().count();
            rooms.map.set_tile((1, 1), 1);
            rooms.map.animate(0.1);
            rooms.map.draw(&mut canvas);
        }
    });
    assert_eq!((allocations.count_total, object_count), (0, 4));
}

#[test]
fn screens_share_out_objects_and_tiles_with_a_class() {
    static KEY: Template<(), (), ()> = Template::new("Key");
    let tileset = TILESET.replace("</tileset>", r#"<tile id="1" type="key"/><tile id="2" type="player"/></tileset>"#);
    let objects = r#"<objectgroup><object type="bat" x="6" y="0" width="4" height="4"/><object type="lost" x="-30" y="99"/>
        <object type="world" x="8" width="8" height="8"><properties><property name="world" type="int" value="2"/></properties></object>
        </objectgroup>"#;
    let body = format!("{tileset}{}{objects}", csv_layer("", "1,2,0,0,0,0,0,3"));
    let level = Fixture::tmx(r#"width="4" height="2""#, &body).level("map.tmx");
    let mut rooms = Rooms::screens(level, (8, 8)).without_tiles_of(&[&KEY]);
    assert_eq!((rooms.bounds(), rooms.room().world()), (IRect::new(8, 0, 8, 8), 2), "it starts where the player is");
    assert_eq!(things(rooms.room()), [("bat", 6, 0), ("player", 12, 4)]);
    let west = rooms.follow((7, 7)).unwrap();
    assert_eq!((things(west), west.world()), (vec![("lost", -30, 99), ("key", 4, 0)], 0));
    assert_eq!((rooms.follow((-1, 0)), level.screen_at((16, 0), (8, 8))), (None, None));

    let mut canvas = Canvas::new(8, 4);
    rooms.map.draw(&mut canvas);
    assert_eq!((canvas.counters.tiles, rooms.map.is_solid((0, 0)), rooms.map.is_solid((1, 0))), (1, true, false));
}

#[test]
fn a_tiled_world_places_listed_and_matching_maps_once() {
    let world = r#"{"type": "world", "maps": [{"fileName": "map.tmx", "x": -8, "y": 0}],
        "patterns": [{"regexp": "room_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 8, "multiplierY": 4, "offsetY": 1}]}"#;
    let fixture = Fixture::with("all.world", world);
    for name in ["map.tmx", "room_1_2.tmx", "room_0_0.tmx", "bonus.tmx"] {
        fixture.write(name, tmx(r#"width="2" height="1""#, ""));
    }
    let levels = fixture.import(&["map.tmx", "all.world", "bonus.tmx"]).0.into_runtime();
    let placed: Vec<_> = levels.iter().map(|level| (level.name(), level.position().x, level.position().y)).collect();
    assert_eq!(placed, [("map", -8, 0), ("room_0_0", 0, 1), ("room_1_2", 8, 9), ("bonus", 0, 0)]);
    let neighbor = |pixel| levels.get(0).unwrap().neighbor_at(pixel).map(|level| level.name());
    assert_eq!([neighbor((0, 1)), neighbor((0, 0))], [Some("room_0_0"), None]);
}
