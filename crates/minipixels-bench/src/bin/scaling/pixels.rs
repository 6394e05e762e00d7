//! Single pixels, palette swaps and off-screen canvases.

use std::hint::black_box;

use minipixels_core::graphics::{Canvas, Color, Image, Palette, Pixel, Swap};
use minipixels_core::math::{IVec2, Rng};

use crate::Table;

/// Canvases of 320 x 180 and 1920 x 1080.
pub const SCREENS: [i32; 2] = [57_600, 2_073_600];
const COLORS: u32 = 32;
const SPRITE_SIDE: i32 = 32;
const SPRITES: i32 = 100;

/// The size of 16:9 that has this many pixels.
fn screen(pixels: i32) -> IVec2 {
    IVec2::new(16, 9) * (pixels / (16 * 9)).isqrt()
}

fn canvas(pixels: i32) -> Canvas {
    let size = screen(pixels);
    Canvas::new(size.x, size.y)
}

/// Colour 0 is transparent.
fn color(index: u32) -> Color {
    Color::rgba((index * 37) as u8, (index * 91) as u8, (index * 53) as u8, if index == 0 { 0 } else { 255 })
}

/// Like pixel art: most pixels repeat the one to the left or above.
fn art(size: IVec2, rng: &mut Rng) -> Image {
    let (mut above, mut left) = (vec![0; size.x as usize], 0);
    Image::from_fn(size.x, size.y, |x, _| {
        left = match rng.bits() % 64 {
            0 => rng.bits() % COLORS,
            1 => 0,
            2..16 => left,
            _ => above[x as usize],
        };
        above[x as usize] = left;
        color(left)
    })
}

/// [`art`] that fills a screen of this many pixels.
pub fn backdrop(pixels: i32, rng: &mut Rng) -> Image {
    art(screen(pixels), rng)
}

fn each_pixel(table: &Table, job: &str, visit: impl Fn(&mut Canvas, i32, i32) + Copy) {
    table.row(job, "pixels", SCREENS, |pixels, rng| {
        let mut canvas = canvas(pixels);
        canvas.clear(Color::BLUE);
        canvas.sprite(&backdrop(pixels, rng), IVec2::ZERO);
        move || {
            let canvas = black_box(&mut canvas);
            for y in 0..canvas.height() {
                for x in 0..canvas.width() {
                    visit(canvas, x, y);
                }
            }
        }
    });
}

pub fn access(table: &Table) {
    each_pixel(table, "`pixel`", |canvas, x, y| _ = black_box(canvas.pixel((x, y))));
    each_pixel(table, "`set_pixel`", |canvas, x, y| canvas.set_pixel((x, y), Color::rgb(x as u8, y as u8, 9)));
    each_pixel(table, "`point`, translucent", |canvas, x, y| {
        canvas.point((x, y), Color::rgba(x as u8, y as u8, 9, 99))
    });
    table.row("`rows_mut`", "pixels", SCREENS, |pixels, _| {
        let mut canvas = canvas(pixels);
        move || {
            for (y, row) in black_box(&mut canvas).rows_mut().enumerate() {
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = Pixel::rgb(x as u8, y as u8, 9);
                }
            }
        }
    });
}

fn swaps(count: i32) -> Vec<Swap> {
    (1..=count as u32).map(|index| Swap::new(color(index), color(index + 1))).collect()
}

fn draw_sprites(canvas: &mut Canvas, sprite: &Image, palette: Option<&Palette>) {
    let mut rng = Rng::new(1);
    for _ in 0..SPRITES {
        let position = IVec2::new(rng.range(0..canvas.width()), rng.range(0..canvas.height()));
        canvas.sprite(palette.map_or(sprite.sprite(), |palette| sprite.sprite().swap(palette)), position);
    }
}

pub fn palettes(table: &Table) {
    table.row("Swap the palette of 100 sprites of 32 x 32", "colours", [2, 32], |count, rng| {
        let (mut canvas, sprite, swaps) = (canvas(SCREENS[0]), art(IVec2::splat(SPRITE_SIDE), rng), swaps(count));
        move || draw_sprites(&mut canvas, &sprite, Some(&Palette::new(&swaps)))
    });
    table.row("Swap 16 colours of a whole screen", "pixels", SCREENS, |pixels, rng| {
        let (mut canvas, image, swaps) = (canvas(pixels), backdrop(pixels, rng), swaps(16));
        move || canvas.sprite(image.sprite().swap(&Palette::new(&swaps)), IVec2::ZERO)
    });
}

pub fn canvases(table: &Table) {
    table.row("Make a canvas and clear it", "pixels", SCREENS, |pixels, _| {
        move || black_box(canvas(pixels)).clear(Color::BLUE)
    });
    table.row("Make a canvas, paint it and call `into_image`", "pixels", SCREENS, |pixels, rng| {
        let image = backdrop(pixels, rng);
        move || {
            let mut canvas = canvas(pixels);
            canvas.sprite(&image, IVec2::ZERO);
            black_box(canvas.into_image());
        }
    });
    table.row("Draw 100 sprites onto a canvas", "pixels", SCREENS, |pixels, rng| {
        let (mut canvas, sprite) = (canvas(pixels), art(IVec2::splat(SPRITE_SIDE), rng));
        move || draw_sprites(&mut canvas, &sprite, None)
    });
    for (job, ground) in [("Draw an opaque canvas", Color::BLUE), ("Draw a transparent canvas", Color::TRANSPARENT)] {
        table.row(job, "pixels", SCREENS, |pixels, rng| {
            let (mut screen, mut layer) = (canvas(pixels), canvas(pixels));
            layer.clear(ground);
            draw_sprites(&mut layer, &art(IVec2::splat(SPRITE_SIDE), rng), None);
            move || screen.sprite(layer.image(), IVec2::ZERO)
        });
    }
}
