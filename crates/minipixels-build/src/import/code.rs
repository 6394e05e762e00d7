//! The text of the generated `assets` module.

use super::{Import, ImportedAsset};
use crate::manifest::AssetEntry;
use crate::rust::{doc_code, string_literal};

/// The constants that every `assets` module has.
pub const RESERVED_NAMES: &[&str] = &["CONFIG", "IDS"];

const PREAMBLE: &str = "\
/// The assets and settings of `minipixels.json`.
#[allow(dead_code, unused_imports, non_upper_case_globals, clippy::all, clippy::pedantic)]
pub mod assets {
    use ::minipixels::Config;
    use ::minipixels::assets::{Asset, Blob};
    use ::minipixels::audio::{Effect, Sound};
    use ::minipixels::graphics::{Font, Image, NineSlice, Sheet, Sprite};
    use ::minipixels::math::IRect;
    use ::minipixels::world::Clip;
";

const FIND: &str = "
    fn find<T>(rows: &'static [(&str, T)], id: &str) -> Option<&'static T> {
        Some(&rows.get(rows.binary_search_by(|entry| entry.0.cmp(id)).ok()?)?.1)
    }
";

/// The type of a generated constant.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Sprite,
    Sheet,
    NineSlice,
    Clip,
    Font,
    Sound,
    File,
    Rect,
    Rects,
}

impl Kind {
    /// The functions that look constants up by id.
    pub const LOOKUPS: &[(Self, &str)] = &[
        (Self::Sprite, "sprite_by_id"),
        (Self::Sheet, "sheet_by_id"),
        (Self::NineSlice, "nine_slice_by_id"),
        (Self::Clip, "clip_by_id"),
        (Self::Font, "font_by_id"),
        (Self::Sound, "sound_by_id"),
        (Self::File, "file_by_id"),
    ];

    fn rust_type(self) -> &'static str {
        match self {
            Self::Sprite => "Sprite<'static>",
            Self::Sheet => "Sheet<'static>",
            Self::NineSlice => "NineSlice<'static>",
            Self::Clip => "Clip",
            Self::Font => "&'static Asset<Font>",
            Self::Sound => "Sound",
            Self::File => "Blob",
            Self::Rect => "IRect",
            Self::Rects => "&[IRect]",
        }
    }
}

/// One generated constant.
pub struct Definition {
    pub kind: Kind,
    pub name: String,
    pub value: String,
    /// A sentence for its doc comment.
    pub about: String,
    /// The tag or slice that it stands for, if it is not the asset itself.
    pub part: Option<String>,
}

impl Definition {
    /// What the lookup of `kind` gives for this constant, if it finds it.
    pub fn found_as(&self, kind: Kind) -> Option<String> {
        match (self.kind, kind) {
            (Kind::Sheet, Kind::Sprite) => Some(format!("{}.frame(0)", self.name)),
            _ => (self.kind == kind).then(|| self.name.clone()),
        }
    }
}

impl Import {
    /// `preloads` says which assets are decoded before the game starts.
    pub(super) fn assets_module(&self, preloads: impl Fn(&ImportedAsset) -> bool) -> String {
        let decoded = || self.assets.iter().filter_map(|asset| Some((asset, asset.decoder.as_ref()?)));
        let loads: String = decoded()
            .filter(|(asset, _)| preloads(asset))
            .map(|(asset, _)| format!("        decoded::{}.load();\n", asset.constant))
            .collect();
        let mut code = PREAMBLE.to_owned() + &self.config(!loads.is_empty());
        code.extend(self.entries().map(|(entry, asset)| constants(entry, asset)));
        let ids: Vec<_> = self.manifest.assets.iter().map(|entry| string_literal(&entry.id)).collect();
        code += &format!("\n    /// The id of every asset.\n    pub const IDS: &[&str] = &[{}];\n", ids.join(", "));
        code.extend(Kind::LOOKUPS.iter().map(|&(kind, function)| self.lookup(kind, function)));
        code += &format!("{FIND}\n    fn preload() {{\n{loads}    }}\n\n    mod decoded {{\n");
        code += "        use super::super::minipixels_store;\n        use super::{Asset, Font, Image};\n\n";
        for (asset, (decoded_type, constructor, blob)) in decoded() {
            let blob = blob.trim_start_matches("super::");
            code += &format!(
                "        pub static {}: Asset<{decoded_type}> = Asset::{constructor}({blob});\n",
                asset.constant
            );
        }
        code + "    }\n}\n"
    }

    fn config(&self, preloads: bool) -> String {
        let window = &self.manifest.window;
        let (title, id) = (string_literal(&window.title), string_literal(&self.manifest.id));
        let mut value = format!("Config::new({title}, {}, {}).id({id})", window.width, window.height);
        value.extend(window.scale.map(|scale| format!(".scale({scale})")));
        value.extend(window.touch_pad.map(|shown| format!(".touch_pad({shown})")));
        value.extend(window.debug_overlay.map(|shown| format!(".debug_overlay({shown})")));
        value += if preloads { ".preload(preload)" } else { "" };
        format!("\n    /// The game's settings.\n    pub const CONFIG: Config = {value};\n")
    }

    /// A function with a table of its own, so that a game which never calls it links neither.
    fn lookup(&self, kind: Kind, function: &str) -> String {
        let mut rows = Vec::new();
        for (entry, asset) in self.entries() {
            for definition in &asset.definitions {
                let id = definition.part.as_ref().map_or(entry.id.clone(), |part| format!("{}.{part}", entry.id));
                rows.extend(definition.found_as(kind).map(|value| (id, value)));
            }
        }
        rows.sort_by(|a, b| a.0.cmp(&b.0));
        rows.dedup_by(|a, b| a.0 == b.0);
        let rows: String =
            rows.iter().map(|(id, value)| format!("\n            ({}, {value}),", string_literal(id))).collect();
        let rust_type = kind.rust_type();
        format!(
            "\n    /// Finds an asset by its id, or a tag or slice by `id.name`.\n    \
             pub fn {function}(id: &str) -> Option<{rust_type}> {{\n        \
             static table: &[(&str, {rust_type})] = &[{rows}\n        ];\n        find(table, id).copied()\n    }}\n"
        )
    }
}

fn constants(entry: &AssetEntry, asset: &ImportedAsset) -> String {
    let origin = entry.shown_path.as_deref().map_or("Procedural".to_owned(), doc_code);
    let constant = |Definition { kind, name, value, about, .. }: &Definition| {
        format!("\n    /// {origin}: {about}\n    pub const {name}: {} = {value};\n", kind.rust_type())
    };
    asset.definitions.iter().map(constant).collect()
}
