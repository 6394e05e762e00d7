//! Placeholder pictures that the manifest describes in a few keys.

use crate::manifest::json::{Fields, Node};
use crate::pictures::MAX_SIDE;
use crate::{Picture, Result, suggest};

const KINDS: &[&str] = &["checker", "tiles", "player", "blank"];
const CHECKER_CELL: u32 = 4;
const SKIN: [u8; 4] = [255, 232, 170, 255];
const TRANSPARENT: [u8; 4] = [0; 4];

#[derive(Debug)]
pub struct Procedural {
    kind: String,
    width: u32,
    height: u32,
    color: [u8; 4],
    secondary: [u8; 4],
}

impl Default for Procedural {
    fn default() -> Self {
        let (color, secondary) = ([255, 128, 0, 255], [40, 40, 50, 255]);
        Self { kind: KINDS[0].to_owned(), width: 16, height: 16, color, secondary }
    }
}

impl Procedural {
    pub const KEYS: &[&str] = &["kind", "width", "height", "color", "secondary"];

    pub fn read(fields: &mut Fields) -> Self {
        let default = Self::default();
        let kind = fields.optional("kind", Node::text).map_or(default.kind, |kind| kind.trim().to_lowercase());
        if let Some(node) = fields.get("kind").filter(|_| !KINDS.contains(&kind.as_str())) {
            let message = format!("unknown kind `{kind}`, so the picture is one flat colour");
            fields.files.warn(node.error(message).help(suggest(&kind, KINDS)));
        }
        let side = |node: Node| node.integer(1..=MAX_SIDE as u32);
        Self {
            kind,
            width: fields.optional("width", side).unwrap_or(default.width),
            height: fields.optional("height", side).unwrap_or(default.height),
            color: fields.optional("color", color).unwrap_or(default.color),
            secondary: fields.optional("secondary", color).unwrap_or(default.secondary),
        }
    }

    pub fn render(&self) -> Result<Picture> {
        let mut picture = Picture::blank(self.width, self.height)?;
        for (index, pixel) in (0..).zip(picture.pixels_mut()) {
            *pixel = self.pixel(index % self.width, index / self.width);
        }
        Ok(picture)
    }

    fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let either = |first: bool| if first { self.color } else { self.secondary };
        let cells = |width: u32, height: u32| either((x / width.max(1) + y / height.max(1)).is_multiple_of(2));
        match self.kind.as_str() {
            "checker" => cells(CHECKER_CELL, CHECKER_CELL),
            "tiles" => cells(self.width / 4, self.height / 4),
            "player" if x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1 => TRANSPARENT,
            "player" if y < self.height / 3 => SKIN,
            "player" => either(x < self.width / 2),
            "blank" => TRANSPARENT,
            _ => self.color,
        }
    }
}

fn color(node: Node) -> Result<[u8; 4]> {
    let channels = node.list().unwrap_or_default();
    if !(3..=4).contains(&channels.len()) {
        return Err(node.must_be("red, green, blue and optionally alpha, such as [255, 128, 0]"));
    }
    let mut color = [u8::MAX; 4];
    for (channel, node) in color.iter_mut().zip(channels) {
        *channel = node.integer(0..=u8::MAX)?;
    }
    Ok(color)
}
