//! Objects and their templates.

use std::rc::Rc;

use minipixels_core::map::source::{LooseTile, ObjectSource, PropertyList};
use minipixels_core::map::{ObjectShape, Tile};
use minipixels_core::math::{Angle, IRect, IVec2, Vec2};

use super::gids::{Heritage, Tilesets};
use super::{Importer, class_of};
use crate::Result;
use crate::levels::conventions::{alpha, finish_object, merged, rounded};
use crate::levels::document::{Document, Field, Node};
use crate::levels::limits::PIXELS;

const MAX_TEMPLATE_DEPTH: usize = 16;

/// An object as Tiled has it, which is also what a template is.
#[derive(Clone, Default)]
pub struct Draft {
    id: u32,
    name: String,
    class: String,
    position: Vec2,
    size: Vec2,
    rotation: f32,
    opacity: Option<f32>,
    hidden: bool,
    tile: Tile,
    heritage: Heritage,
    /// For a tile object: the point that `position` names, as a share of `size`.
    anchor: Vec2,
    keeps_aspect: bool,
    shape: ObjectShape,
    points: Vec<Vec2>,
    text: String,
    properties: PropertyList,
}

/// An object for the game, and what its layer draws for it.
pub struct Placed {
    pub object: ObjectSource,
    /// A tile object without a kind is scenery. Its position is from the layer's origin.
    pub scenery: Option<LooseTile>,
    /// What Tiled sorts by when it draws from the top down.
    pub depth: f32,
}

impl Importer<'_, '_> {
    /// The objects of a layer that lies at `offset`.
    pub(super) fn objects(&mut self, layer: &Node, tilesets: &Tilesets, offset: Vec2) -> Result<Vec<Placed>> {
        let (mut placed, mut has_warned) = (Vec::new(), false);
        let nodes = layer.children(&["object"], "objects")?;
        self.catalog.budget.take_records(nodes.len()).map_err(|error| layer.place(error))?;
        for node in nodes {
            let draft = self.draft(&node, tilesets)?;
            let object = self.object(&draft, offset);
            if object.kind.is_empty() && draft.shape == ObjectShape::Text && !draft.hidden && !has_warned {
                has_warned = true;
                let help = "give it a class, and draw `object.text()` in the game; or hide it if it is a note";
                let shown = &draft.text[..draft.text.floor_char_boundary(40)];
                self.files.warn(
                    node.error(format!("the text object {shown:?} is not drawn, nor is any like it in its layer"))
                        .help(help),
                );
            }
            let is_scenery = object.kind.is_empty() && !draft.tile.is_empty() && !draft.hidden;
            placed.push(Placed { scenery: is_scenery.then(|| self.scenery(&draft)), object, depth: draft.position.y });
        }
        Ok(placed)
    }

    /// The shapes that were drawn on a tile in the collision editor.
    pub(super) fn outlines(&mut self, group: &Node) -> Result<Vec<ObjectSource>> {
        let nodes = group.children(&["object"], "objects")?;
        let outline = |node| self.draft(node, &Tilesets::default()).map(|draft| self.object(&draft, Vec2::ZERO));
        nodes.iter().filter(|node| node.get("gid").is_none()).map(outline).collect()
    }

    /// What `node` says, on top of what its template says.
    fn draft(&mut self, node: &Node, tilesets: &Tilesets) -> Result<Draft> {
        let mut draft = node.read("template", |path| self.template(path))?.as_deref().cloned().unwrap_or_default();
        draft.id = node.read("id", |id| id.integer(0..=u32::MAX))?.unwrap_or(0);
        draft.position = node.vector(["x", "y"], 0.0)?;
        draft.size = Vec2::new(node.number("width", draft.size.x)?, node.number("height", draft.size.y)?);
        draft.rotation = node.number("rotation", draft.rotation)?;
        draft.opacity = node.read("opacity", |opacity| opacity.number(0..=1))?.or(draft.opacity);
        draft.hidden = !node.flag("visible", !draft.hidden)?;
        draft.properties = merged(&draft.properties, self.classes.own(node)?);
        for (own, inherited) in [(node.text("name")?, &mut draft.name), (class_of(node)?, &mut draft.class)] {
            if !own.is_empty() {
                *inherited = own;
            }
        }
        if let Some(gid) = node.get("gid")
            && let Some((tile, tileset)) =
                tilesets.find(gid.integer(0..=u32::MAX)?).map_err(|error| gid.place(error))?
        {
            (draft.tile, draft.anchor, draft.keeps_aspect) = (tile, tileset.anchor, tileset.keeps_aspect);
            draft.heritage = tileset.heritage_of(tile);
        }
        if !draft.tile.is_empty() && draft.size == Vec2::ZERO {
            let natural = self.catalog.run_of(draft.tile).first;
            draft.size = if natural.is_empty() { self.tile_size } else { natural.size() }.to_vec2();
        }
        read_shape(node, &mut draft)?;
        Ok(draft)
    }

    fn template(&mut self, reference: Field) -> Result<Rc<Draft>> {
        let path = reference.path(self.files)?;
        let key = self.key(&path);
        if let Some(template) = self.shared.templates.get(&key) {
            return Ok(template.clone());
        }
        if self.open_templates.contains(&key.file) || self.open_templates.len() == MAX_TEMPLATE_DEPTH {
            let message = format!("the template `{}` is part of a cycle, or of too long a chain", reference.text()?);
            return Err(reference.error(message).help("remove `template` from the object within the template file"));
        }
        let source = self.files.read_text(&path).map_err(|error| reference.place(error))?;
        let document = Document::parse(&source)?;
        let root = document.root()?;
        let missing = || root.error("this template has no object").help("name a .tx or .tj file that Tiled saved");
        let object = root.child("object")?.ok_or_else(missing)?;
        self.open_templates.push(key.file.clone());
        let draft = self.tilesets(&root).and_then(|tilesets| self.draft(&object, &tilesets));
        self.open_templates.pop();
        Ok(self.shared.templates.entry(key).or_insert(Rc::new(draft?)).clone())
    }

    /// The object with its top-left corner and its kind.
    fn object(&self, draft: &Draft, offset: Vec2) -> ObjectSource {
        let class = if draft.class.is_empty() { &draft.heritage.class } else { &draft.class };
        let properties = merged(&draft.heritage.properties, draft.properties.clone());
        let (origin, angle) = (draft.position + offset, Angle::from_degrees(draft.rotation));
        let mut object = ObjectSource {
            id: draft.id,
            kind: class.clone(),
            name: draft.name.clone(),
            rect: IRect::at(rounded(origin - (draft.anchor * draft.size).rotated(angle)), rounded(draft.size)),
            tile: draft.tile,
            shape: draft.shape,
            rotation: draft.rotation,
            text: draft.text.clone(),
            opacity: draft.opacity.filter(|&opacity| opacity < 1.0),
            hidden: draft.hidden,
            properties: self.classes.with_defaults(class, "object", properties),
            ..ObjectSource::default()
        };
        let points: Vec<_> = draft.points.iter().map(|point| rounded(origin + point.rotated(angle))).collect();
        if let Some(rect) = points.iter().map(|&point| IRect::at(point, IVec2::ZERO)).reduce(IRect::union) {
            object.points = points.into_iter().map(|point| point - rect.position()).collect();
            (object.rect, object.rotation) = (rect, 0.0);
        }
        finish_object(&mut object, self.tile_size.x);
        object
    }

    fn scenery(&self, draft: &Draft) -> LooseTile {
        let run = self.catalog.run_of(draft.tile);
        let natural = if run.first.is_empty() { self.tile_size } else { run.first.size() };
        let mut scale = draft.size / natural.to_vec2();
        if draft.keeps_aspect {
            scale = Vec2::splat(scale.x.min(scale.y));
        }
        let to_center = (Vec2::splat(0.5) - draft.anchor) * draft.size + run.offset.to_vec2() * scale;
        let center = draft.position + to_center.rotated(Angle::from_degrees(draft.rotation));
        let size = rounded(natural.to_vec2() * scale).max(IVec2::ONE);
        LooseTile {
            tile: draft.tile,
            position: rounded(center - size.to_vec2() / 2.0),
            alpha: alpha(draft.opacity.unwrap_or(1.0)),
            size: (size != natural).then_some(size),
            rotation: draft.rotation,
        }
    }
}

/// Leaves the template's shape unless `node` has its own.
fn read_shape(node: &Node, draft: &mut Draft) -> Result<()> {
    use ObjectShape::{Capsule, Ellipse, Point, Polygon, Polyline, Text};
    for (name, shape) in [("ellipse", Ellipse), ("capsule", Capsule), ("point", Point)] {
        if node.flag(name, false)? || node.elements(&[name]).next().is_some() {
            (draft.shape, draft.points) = (shape, Vec::new());
        }
    }
    for (name, shape) in [("polygon", Polygon), ("polyline", Polyline)] {
        let points = match (node.elements(&[name]).next(), node.get(name)) {
            (Some(element), _) => point_list(element?.require("points")?)?,
            (None, Some(_)) => {
                node.list(name)?.iter().map(|point| point.vector(["x", "y"], 0.0)).collect::<Result<_>>()?
            }
            (None, None) => continue,
        };
        (draft.shape, draft.points) = (shape, points);
    }
    if let Some(text) = node.child("text")? {
        draft.shape = Text;
        draft.text = if text.tag().is_some() { text.content().to_owned() } else { text.text("text")? };
    }
    Ok(())
}

fn point_list(field: Field) -> Result<Vec<Vec2>> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| number.abs() <= *PIXELS.end() as f32);
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
    let points: Option<_> = field.text()?.split_whitespace().map(point).collect();
    points.ok_or_else(|| field.must_be("pairs of numbers, such as \"0,0 16,8\""))
}
