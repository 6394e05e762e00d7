use minipixels_core::assets::{Asset, Blob, Block};
use minipixels_core::graphics::{Canvas, Color, Image, Palette, Sprite, Swap, encode_image};
use minipixels_core::math::{Angle, IRect, IVec2, Vec2};
use proptest::option::weighted;
use proptest::prelude::*;

use crate::common::seeded;
use crate::reference::{Premultiplied, multiply, premultiply, stored};
use crate::scene::{COLORS, Scene, color, covers, noise, point, rectangle, scene, size};

#[derive(Clone, Copy, Debug)]
enum Turn {
    FlipX,
    FlipY,
    Diagonal,
    Quarters(i32),
}

#[derive(Clone, Debug, Default)]
struct Placement {
    pivot: Option<(i32, i32)>,
    turns: Vec<Turn>,
    scale: Option<(f32, f32)>,
    angle: Option<i16>,
}

#[derive(Clone, Debug, Default)]
struct Coloring {
    swap_to: Option<Color>,
    tint: Option<Color>,
    flash: Option<Color>,
    additive: bool,
}

fn placement() -> impl Strategy<Value = Placement> {
    let turn =
        prop_oneof![Just(Turn::FlipX), Just(Turn::FlipY), Just(Turn::Diagonal), (-5..6).prop_map(Turn::Quarters)];
    let factor = || prop_oneof![0.1f32..4.0, (1u8..9).prop_map(|halves| f32::from(halves) / 2.0), 10f32..1000.0];
    let scale = prop_oneof![(factor(), factor()), factor().prop_map(|factor| (factor, factor))];
    let angle = prop_oneof![3 => any::<i16>(), 1 => (-2i16..2).prop_map(|quarters| quarters * 16384)];
    (weighted(0.4, (-5..30, -5..30)), prop::collection::vec(turn, 0..3), weighted(0.3, scale), weighted(0.25, angle))
        .prop_map(|(pivot, turns, scale, angle)| Placement { pivot, turns, scale, angle })
}

fn coloring() -> impl Strategy<Value = Coloring> {
    let tint = prop_oneof![3 => color(), 1 => Just(Color::WHITE.opacity(0.5))];
    (weighted(0.2, color()), weighted(0.3, tint), weighted(0.1, color()), prop::bool::weighted(0.1))
        .prop_map(|(swap_to, tint, flash, additive)| Coloring { swap_to, tint, flash, additive })
}

impl Placement {
    fn apply<'a>(&self, mut sprite: Sprite<'a>) -> Sprite<'a> {
        sprite = self.pivot.map_or(sprite, |(x, y)| sprite.pivot(x, y));
        for turn in &self.turns {
            sprite = match *turn {
                Turn::FlipX => sprite.flip_x(true),
                Turn::FlipY => sprite.flip_y(true),
                Turn::Diagonal => sprite.flip_diagonal(true),
                Turn::Quarters(quarters) => sprite.turn(quarters),
            };
        }
        sprite = self.scale.map_or(sprite, |(x, y)| sprite.scale_xy(x, y));
        self.angle.map_or(sprite, |_| sprite.rotate(self.rotation()))
    }

    fn rotation(&self) -> Angle {
        Angle::from_turns(f32::from(self.angle.unwrap_or(0)) / 65536.0)
    }

    /// The picture's pixel that is drawn `x, y` from the position.
    fn sample(&self, picture: &Picture, x: i64, y: i64) -> Premultiplied {
        let (scale, size) = (self.scale.map_or(Vec2::ONE, Vec2::from), picture.size.to_vec2());
        let pivot = self.pivot.map(|_| picture.pivot.to_vec2());
        if self.angle.is_none() {
            let anchor = pivot.unwrap_or_default();
            let axis = |at: i64, anchor: f32, size: f32, scale: f32| {
                let covered = (-anchor * scale + 0.5).floor() as i64..((size - anchor) * scale + 0.5).floor() as i64;
                let under_center = (1.0 / scale * (at as f32 + 0.5) + anchor).min(size - 1.0).max(0.0);
                if covered.contains(&at) { under_center as i64 } else { -1 }
            };
            return picture.get(axis(x, anchor.x, size.x, scale.x), axis(y, anchor.y, size.y, scale.y));
        }
        let (anchor, shift) = pivot.map_or((size / 2.0, size / 2.0 * scale), |pivot| (pivot, Vec2::ZERO));
        let (cos, sin) = (self.rotation().cos(), self.rotation().sin());
        let center = Vec2::new(x as f32, y as f32) + 0.5 - shift;
        let u = cos / scale.x * center.x + (sin / scale.x * center.y + anchor.x);
        let v = -sin / scale.y * center.x + (cos / scale.y * center.y + anchor.y);
        picture.get(u.floor() as i64, v.floor() as i64)
    }
}

impl Coloring {
    fn swaps(&self) -> Vec<Swap> {
        self.swap_to.iter().flat_map(|&to| [Swap::new(COLORS[0], COLORS[1]), Swap::new(COLORS[1], to)]).collect()
    }

    fn apply<'a>(&self, mut sprite: Sprite<'a>, palette: &'a Palette<'a>) -> Sprite<'a> {
        sprite = self.tint.map_or(sprite, |color| sprite.tint(color));
        sprite = self.flash.map_or(sprite, |color| sprite.flash(color));
        sprite = self.swap_to.map_or(sprite, |_| sprite.swap(palette));
        if self.additive { sprite.additive() } else { sprite }
    }

    fn recolor(&self, mut pixel: Premultiplied) -> Premultiplied {
        match self.swap_to {
            Some(_) if pixel == premultiply(COLORS[0]) => pixel = premultiply(COLORS[1]),
            Some(to) if pixel == premultiply(COLORS[1]) => pixel = premultiply(to),
            _ => {}
        }
        if self.flash.is_some() {
            pixel = [pixel[3]; 4];
        }
        let [tint, flash] = [self.tint, self.flash].map(|color| color.map_or([255; 4], premultiply));
        let [r, g, b, a] = std::array::from_fn(|channel| {
            (u32::from(pixel[channel]) * (u32::from(multiply(tint[channel], flash[channel])) + 1) / 256) as u8
        });
        [r, g, b, if self.additive { 0 } else { a }]
    }
}

/// Pixels that are really cut out, flipped and turned, with the pivot carried along.
struct Picture {
    pixels: Vec<Premultiplied>,
    size: IVec2,
    pivot: IVec2,
}

impl Picture {
    fn cut(image: &Image, region: IRect) -> Self {
        let whole = Self { pixels: stored(image), size: image.size(), pivot: IVec2::ZERO };
        let region = region.intersection(IRect::at((0, 0), image.size()));
        whole.remade(region.size(), IVec2::ZERO, |x, y| (x + region.x, y + region.y))
    }

    fn get(&self, x: i64, y: i64) -> Premultiplied {
        if covers(IRect::at((0, 0), self.size), x, y) {
            self.pixels[(y * i64::from(self.size.x) + x) as usize]
        } else {
            [0; 4]
        }
    }

    fn remade(&self, size: IVec2, pivot: IVec2, source: impl Fn(i32, i32) -> (i32, i32)) -> Self {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))).map(|(x, y)| source(x, y));
        Self { pixels: places.map(|(x, y)| self.get(x.into(), y.into())).collect(), size, pivot }
    }

    fn turned(self, turn: &Turn) -> Self {
        let (IVec2 { x: w, y: h }, IVec2 { x: px, y: py }) = (self.size, self.pivot);
        match *turn {
            Turn::FlipX => self.remade(self.size, (w - px, py).into(), |x, y| (w - 1 - x, y)),
            Turn::FlipY => self.remade(self.size, (px, h - py).into(), |x, y| (x, h - 1 - y)),
            Turn::Diagonal => self.remade((h, w).into(), (py, px).into(), |x, y| (y, x)),
            Turn::Quarters(quarters) if quarters % 4 == 0 => self,
            Turn::Quarters(quarters) => self
                .remade((h, w).into(), (h - py, px).into(), |x, y| (y, h - 1 - x))
                .turned(&Turn::Quarters(quarters - 1)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_combination_of_modifiers(
        scene in scene(),
        ((width, height), seed) in (prop_oneof![(0..18, 0..30), size()], any::<u64>()),
        (region, classify) in (weighted(0.3, rectangle()), any::<bool>()),
        (position, placement, coloring) in (point(), placement(), coloring()),
    ) {
        let region = region.unwrap_or(IRect::new(0, 0, width, height));
        check(&scene, &noise(width, height, seed), region, classify, position, &placement, &coloring);
    }
}

fn check(
    scene: &Scene,
    image: &Image,
    region: IRect,
    classify: bool,
    position: IVec2,
    placement: &Placement,
    coloring: &Coloring,
) {
    let swaps = coloring.swaps();
    let palette = Palette::new(&swaps);
    let cut = image.sprite().region(region.x, region.y, region.w, region.h);
    let sprite = coloring.apply(placement.apply(if classify { cut.classified() } else { cut }), &palette);

    let picture = Picture { pivot: placement.pivot.unwrap_or_default().into(), ..Picture::cut(image, region) };
    let picture = placement.turns.iter().fold(picture, Picture::turned);
    scene.check(
        |canvas| canvas.sprite(sprite, position),
        |x, y| coloring.recolor(placement.sample(&picture, x - i64::from(position.x), y - i64::from(position.y))),
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn large_sprites_in_view(
        canvas_width in prop_oneof![Just(256), 180..200],
        (width, height, seed) in (prop_oneof![17..70, 128..270], 30..150, any::<u64>()),
        (corner, position) in ((0..9, 0..9), (-9..9, -9..9)),
        placement in prop_oneof![Just(Placement::default()), placement()],
        coloring in prop_oneof![3 => Just(Coloring::default()), 1 => coloring()],
    ) {
        let (scene, region) = (Scene::plain(canvas_width, 140, seed), IRect::at(corner, (width, height)));
        check(&scene, &noise(width, height, seed), region, false, position.into(), &placement, &coloring);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn absurd_numbers_stay_inside_the_clip(x in prop::num::f32::ANY, y in prop::num::f32::ANY, turns in weighted(0.5, prop::num::f32::ANY), at in point()) {
        let (image, mut canvas) = (noise(13, 21, 2), Canvas::new(30, 30));
        let sprite = image.sprite().centered().scale_xy(x, y).opacity(y);
        canvas.clip((10, 10, 9, 9)).sprite(turns.map_or(sprite, |turns| sprite.rotate(Angle::from_turns(turns))), at);
        canvas.clip((10, 10, 9, 9)).clear(Color::TRANSPARENT);
        prop_assert_eq!(canvas.hash(), Canvas::new(30, 30).hash());
    }

    #[test]
    fn panels_keep_their_corners_and_repeat_the_rest(scene in scene(), rect in rectangle(), borders in [0..4, 0..4, 0..4, 0..4], seed: u64) {
        prop_assume!(rect.w >= 6 && rect.h >= 6 && rect.right() < i32::MAX && rect.bottom() < i32::MAX);
        let image = noise(11, 9, seed);
        let picture = Picture::cut(&image, IRect::new(0, 0, 11, 9));
        let [left, top, right, bottom] = borders;
        let source = |at: i64, length: i32, size: i64, first: i32, last: i32| {
            let [length, first, last] = [length, first, last].map(i64::from);
            if at < first { at } else if at >= length - last { at - length + size } else { first + (at - first) % (size - first - last) }
        };
        scene.check(
            |canvas| canvas.panel(image.sprite().nine_slice(left, top, right, bottom), rect),
            |x, y| match covers(rect, x, y) {
                true => picture.get(source(x - i64::from(rect.x), rect.w, 11, left, right), source(y - i64::from(rect.y), rect.h, 9, top, bottom)),
                false => [0; 4],
            },
        );
    }
}

fn drawn(sprite: Sprite<'_>, position: (i32, i32)) -> u64 {
    let mut canvas = Canvas::new(40, 40);
    canvas.sprite(sprite, position);
    canvas.hash()
}

#[test]
fn rotation_goes_clockwise_like_turns() {
    let image = noise(12, 12, 5);
    for quarters in 0..4 {
        let rotated = image.sprite().rotate(Angle::from_degrees(90.0 * quarters as f32));
        assert_eq!(drawn(rotated, (9, 9)), drawn(image.sprite().turn(quarters), (9, 9)));
    }
    assert_ne!(drawn(image.sprite().turn(1), (9, 9)), drawn(image.sprite().turn(-1), (9, 9)));
}

#[test]
fn a_negative_scale_flips() {
    let image = noise(7, 5, 6);
    assert_eq!(
        drawn(image.sprite().scale_xy(-2.0, 2.0), (3, 3)),
        drawn(image.sprite().flip_x(true).scale(2.0), (3, 3))
    );
}

#[test]
fn sheets_skip_margin_and_spacing_and_wrap_around() {
    let image = noise(32, 21, 7);
    let sheet = image.sprite().sheet(8, 8).spacing(2).margin(1).pivot(4, 8);
    assert_eq!((sheet.columns(), sheet.len()), (3, 6));
    let fifth = drawn(image.sprite().region(11, 11, 8, 8), (6, 2));
    assert_eq!([drawn(sheet.frame(4), (10, 10)), drawn(sheet.frame(10), (10, 10))], [fifth; 2]);
    assert_eq!(image.sprite().sheet(0, 99).frame(3).size(), IVec2::new(0, 21));
}

#[test]
fn an_off_screen_canvas_draws_what_it_holds() {
    let mut layer = Canvas::new(4, 1);
    layer.clear(Color::RED);
    assert!(Sprite::from(&layer).is_opaque());
    layer.set_pixel((1, 0), Color::TRANSPARENT);
    let mut canvas = Canvas::new(4, 1);
    canvas.clear(Color::BLUE);
    canvas.sprite(&layer, (0, 0));
    assert_eq!([canvas.pixel((0, 0)), canvas.pixel((1, 0))], [Color::RED, Color::BLUE]);
}

fn embedded(image: &Image, asset: fn(Blob) -> Asset<Image>) -> Asset<Image> {
    let bytes = encode_image(image.width() as u32, image.height() as u32, &image.to_rgba()).leak();
    asset(Blob::new(Box::leak(Box::new(Block::raw(bytes))), 0, bytes.len() as u32))
}

#[test]
fn an_asset_draws_as_its_image_does() {
    let image =
        Image::from_fn(200, 40, |x, y| if (x + y) % 50 < 30 { COLORS[y as usize % 4] } else { Color::TRANSPARENT });
    let hash = |sprite: Sprite<'_>| {
        let mut canvas = Canvas::new(210, 50);
        canvas.sprite(sprite.region(0, 0, 9, 9), (201, 41));
        canvas.sprite(sprite, (3, 1));
        canvas.hash()
    };
    for asset in [Asset::new, Asset::large] {
        assert_eq!(hash(Sprite::from_asset(&embedded(&image, asset), 200, 40)), hash(image.sprite()));
    }
}

#[test]
fn a_sprite_that_claims_more_than_its_asset_has_draws_nothing() {
    let asset = embedded(&Image::from_fn(4, 4, |_, _| Color::RED), Asset::new);
    for (width, height) in [(5, 4), (4, 5), (30, 30)] {
        let sprite = Sprite::from_asset(&asset, width, height);
        for sprite in [sprite, sprite, sprite.scale(2.0), sprite.rotate(Angle::from_degrees(9.0))] {
            assert_eq!(drawn(sprite, (2, 2)), Canvas::new(40, 40).hash());
        }
    }
}

#[test]
fn half_opacity_agrees_for_every_level_of_a_channel() {
    let image = Image::from_fn(256, 3, |x, y| Color::rgb(x as u8, 255 - x as u8, (x + y) as u8));
    let coloring = Coloring { tint: Some(Color::WHITE.opacity(0.5)), ..Coloring::default() };
    check(
        &Scene::plain(256, 3, 1),
        &image,
        IRect::new(0, 0, 256, 3),
        false,
        IVec2::ZERO,
        &Placement::default(),
        &coloring,
    );
}
