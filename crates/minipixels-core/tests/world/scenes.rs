//! The scene stack.

use minipixels_core::graphics::{Canvas, Color};
use minipixels_core::world::Scenes;

use crate::DT;

#[test]
fn overlays_show_what_is_below_and_other_scenes_hide_it() {
    let visible = |scenes: &Scenes<char>| scenes.visible().collect::<String>();
    let mut scenes = Scenes::new('a');
    assert!(!scenes.pop() && scenes.push('b') && scenes.overlay('c') && scenes.overlay('d'));
    assert_eq!(visible(&scenes), "bcd");
    scenes.replace('e');
    assert_eq!((visible(&scenes).as_str(), scenes.current()), ("bce", 'e'));
    assert_eq!((0..9).filter(|_| scenes.push('f')).count(), 4);
    assert_eq!((0..9).filter(|_| scenes.pop()).count(), 7);
    scenes.overlay('g');
    scenes.reset('h');
    assert_eq!(visible(&scenes), "h");
}

#[test]
fn a_scene_is_entered_once() {
    let mut scenes = Scenes::new('a');
    let next = |scenes: &mut Scenes<char>| (scenes.update(DT), scenes.just_entered());
    assert_eq!([next(&mut scenes), next(&mut scenes)], [(Some('a'), true), (Some('a'), false)]);
    scenes.overlay('b');
    assert_eq!(next(&mut scenes), (Some('b'), true));
    scenes.pop();
    assert_eq!(next(&mut scenes), (Some('a'), false));
}

#[test]
fn a_fade_changes_the_scene_while_the_canvas_is_covered() {
    let (mut scenes, mut canvas) = (Scenes::new('a'), Canvas::new(1, 1));
    scenes.fade(1.0).replace('b');
    let ticks = [(); 5].map(|()| {
        let scene = scenes.update(0.25);
        canvas.clear(Color::WHITE);
        scenes.draw_fade(&mut canvas);
        (scene, scenes.current(), canvas.pixel((0, 0)).r / 100)
    });
    assert_eq!(
        ticks,
        [(None, 'a', 1), (Some('b'), 'b', 0), (Some('b'), 'b', 1), (Some('b'), 'b', 2), (Some('b'), 'b', 2)]
    );
}
