use minipixels_core::assets::Decode;
use minipixels_core::graphics::{Color, Image, Pixel, encode_image};
use proptest::prelude::*;

use crate::common::seeded;
use crate::reference::{multiply, over, premultiply, stored};
use crate::scene::noise;

#[test]
fn storing_a_colour_rounds_once() {
    for (value, alpha) in (0..=255).flat_map(|value| (0..=255).map(move |alpha| (value, alpha))) {
        let color = Color::rgba(value, !value, value / 3, alpha);
        let [b, g, r, a] = Pixel::from(color).bits().to_le_bytes();
        assert_eq!([r, g, b, a], premultiply(color));
        assert_eq!(Pixel::from(color.to_pixel().to_color()), color.to_pixel());
    }
}

#[test]
fn blending_is_within_one_level_and_keeps_opaque_pixels_opaque() {
    for (below, alpha) in (0..=255).flat_map(|below| (0..=255).map(move |alpha| (below, alpha))) {
        let [red, .., result_alpha] = over([0, 0, 0, alpha], [below, 0, 0, 255]);
        assert!(red.abs_diff(multiply(below, 255 - alpha)) <= 1);
        assert_eq!(result_alpha, 255);
    }
}

#[test]
fn the_hash_never_changes() {
    let image = Image::from_rgba(2, 1, &[1, 2, 3, 255, 0, 0, 0, 0]);
    let step = |hash: u64, pixel: u64| (hash ^ pixel).wrapping_mul(0x100_0000_01B3).rotate_left(23);
    assert_eq!(image.hash(), step(step(0xCBF2_9CE4_8422_2325, 0xFF03_0201), 0));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn embedded_images_come_back_whole(width in 0..80, height in 0..40, seed: u64) {
        let image = noise(width, height, seed);
        let decoded = Image::decode(encode_image(width as u32, height as u32, &image.to_rgba()).leak());
        prop_assert_eq!((decoded.size(), stored(&decoded)), (image.size(), stored(&image)));
    }
}
