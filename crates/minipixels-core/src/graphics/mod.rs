//! The canvas and everything that draws on it.

mod canvas;
mod color;
mod debug_boxes;
mod draw_sprite;
mod image;
mod image_codec;
mod kernels;
mod nine_slice;
mod palette;
mod shapes;
mod sheet;
mod sprite;
mod survey;
mod text;
mod transform;
mod upscale;
mod view;
mod viewport;

pub use canvas::{Canvas, Counters};
pub use color::{Color, Pixel};
pub use image::Image;
pub use image_codec::encode_image;
pub use nine_slice::NineSlice;
pub use palette::{Palette, Swap};
pub use sheet::Sheet;
pub use sprite::Sprite;
pub use text::{Align, Font, Glyph, Label, Printable, TextStyle, encode_font};
pub use upscale::Upscaler;
pub use view::{View, Viewpoint};
pub use viewport::{ScaleMode, Viewport};
