//! Entities and fields.

use minipixels_core::map::Tile;
use minipixels_core::map::source::{LayerSource, ObjectSource, Property, PropertyList};
use minipixels_core::math::{IRect, IVec2, Vec2};

use super::{Importer, UIDS};
use crate::Result;
use crate::levels::conventions::{finish_object, rounded};
use crate::levels::document::{Field, Node};
use crate::levels::limits::PIXELS;

impl Importer<'_, '_> {
    pub(super) fn entities(&mut self, instance: &Node, layer: &LayerSource) -> Result<Vec<ObjectSource>> {
        let (nodes, mut objects) = (instance.list("entityInstances")?, Vec::new());
        self.catalog.budget.take_records(nodes.len()).map_err(|error| instance.place(error))?;
        for node in nodes {
            let [x, y] = node.require("px")?.numbers(PIXELS)?;
            let [pivot_x, pivot_y] = node.read("__pivot", |pivot| pivot.numbers(PIXELS))?.unwrap_or_default();
            let size = node.vector(["width", "height"], layer.tile_size.x as f32)?;
            let corner = rounded(Vec2::new(x, y) - Vec2::new(pivot_x, pivot_y) * size) + layer.offset;
            let mut object = ObjectSource {
                id: self.object_id(node.text("iid")?),
                kind: node.text("__identifier")?,
                layer: layer.name.clone(),
                rect: IRect::at(corner, size),
                tile: node.child("__tile")?.map(|tile| self.tile_in_use(&tile)).transpose()?.unwrap_or_default(),
                hidden: !layer.visible,
                properties: self.fields(&node, layer.tile_size.x, layer.offset)?,
                ..ObjectSource::default()
            };
            finish_object(&mut object, layer.tile_size.x);
            objects.push(object);
        }
        Ok(objects)
    }

    /// The fields of an entity or level that are set. Points count in cells of `side` pixels from `offset`.
    pub(super) fn fields(&mut self, owner: &Node, side: i32, offset: IVec2) -> Result<PropertyList> {
        let mut properties = Vec::new();
        for field in owner.list("fieldInstances")? {
            if let Some(value) = field.get("__value") {
                properties
                    .push((field.text("__identifier")?, self.value(&field.text("__type")?, value, side, offset)?));
            }
        }
        Ok(properties)
    }

    fn value(&mut self, kind: &str, value: Field, side: i32, offset: IVec2) -> Result<Property> {
        if let Some(item_kind) = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>')) {
            let items = value.items()?.into_iter().map(|item| self.value(item_kind, item, side, offset));
            return items.collect::<Result<_>>().map(Property::List);
        }
        Ok(match kind {
            "Int" => Property::Int(value.integer(UIDS)?),
            "Float" => Property::Float(value.float()?),
            "Bool" => Property::Bool(value.flag()?),
            "Color" => Property::Color(value.color()?.unwrap_or_default()),
            "Point" => Property::Point(value.node()?.vector(["cx", "cy"], 0.0)?.floor() * side + offset),
            "EntityRef" => Property::Object(self.object_id(value.node()?.text("entityIid")?)),
            "Tile" => {
                let node = value.node()?;
                let mut members = vec![("tile".to_owned(), Property::Int(self.tile_in_use(&node)?.id() as i32))];
                for name in ["x", "y", "w", "h"] {
                    members.push((name.to_owned(), Property::Int(node.integer(name, PIXELS, 0)?)));
                }
                Property::Class(members)
            }
            _ => Property::Text(value.text()?.into_owned()),
        })
    }

    fn object_id(&mut self, iid: String) -> u32 {
        let next = self.object_ids.len() as u32 + 1;
        // Entities have had an iid only since LDtk 1.0.
        *self.object_ids.entry(if iid.is_empty() { next.to_string() } else { iid }).or_insert(next)
    }

    /// The tile that a rectangle names, if it is exactly one and a layer uses its tileset. An editor's icons stay out
    /// of the game that way.
    fn tile_in_use(&self, rect: &Node) -> Result<Tile> {
        let Some(Some(atlas)) = self.atlases.get(&rect.integer("tilesetUid", UIDS, -1)?) else {
            return Ok(Tile::EMPTY);
        };
        let is_one_tile = rect.vector(["w", "h"], 0.0)?.floor() == atlas.run.first.size();
        Ok(atlas.tile_at(rect.vector(["x", "y"], 0.0)?.floor()).filter(|_| is_one_tile).unwrap_or_default())
    }
}
