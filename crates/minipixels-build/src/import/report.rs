//! What an import says about itself: `asset-report.json`, and advice for `doctor`.

use serde_json::{Value, json};

use super::usage::Usage;
use super::{Import, ImportedAsset};
use crate::Diagnostic;
use crate::manifest::AssetEntry;

/// The version of `asset-report.json`.
const REPORT_FORMAT: u32 = 1;

impl Import {
    /// The text of `asset-report.json`. Stored bytes are counted before compression.
    pub fn report(&self) -> String {
        let assets: Vec<_> = self.entries().map(|(entry, asset)| self.asset_report(entry, asset)).collect();
        let report = json!({
            "format": REPORT_FORMAT,
            "name": self.manifest.name,
            "assets": assets,
            "levels": self.levels.summary().len(),
            "totals": {
                "assets": self.assets.len(),
                "sourceBytes": self.manifest.assets.iter().map(source_bytes).sum::<u64>(),
                "storedBytes": self.store.size(),
            },
        });
        format!("{report:#}\n")
    }

    fn asset_report(&self, entry: &AssetEntry, asset: &ImportedAsset) -> Value {
        let sheet = asset.sheet.zip(asset.size).map(|(sheet, (width, height))| {
            json!({
                "frameWidth": sheet.frame_width,
                "frameHeight": sheet.frame_height,
                "spacing": sheet.spacing,
                "margin": sheet.margin,
                "frames": sheet.frames(width, height).len(),
            })
        });
        json!({
            "id": entry.id,
            "type": entry.type_name,
            "path": entry.shown_path,
            "sourceBytes": source_bytes(entry),
            "storedBytes": asset.entries.iter().map(|&index| self.store.entries()[index].bytes.len()).sum::<usize>(),
            "sheet": sheet,
        })
    }

    /// Warnings about what builds but is probably a mistake, each with its fix.
    pub fn advice(&self) -> Vec<Diagnostic> {
        let usage = Usage::scan(&self.manifest);
        let mut advice = Vec::new();
        for (entry, asset) in self.entries() {
            let is_tileset = self.manifest.level_tileset.as_ref() == Some(&entry.id)
                || entry.path.as_deref().is_some_and(|path| self.levels.uses_picture(path));
            if !usage.uses(asset) && !is_tileset {
                let warning = Diagnostic::warning(format!("the asset `{}` is unused", entry.id));
                advice.push(entry.place(warning.help(format!("use `assets::{}`, or remove it", asset.constant))));
            }
            advice.extend(uneven_sheet(entry, asset).map(|warning| entry.place(warning)));
        }
        advice.extend(self.levels.advice(|kinds| usage.may_need_marker(kinds)));
        advice
    }
}

fn source_bytes(entry: &AssetEntry) -> u64 {
    entry.path.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |metadata| metadata.len())
}

fn uneven_sheet(entry: &AssetEntry, asset: &ImportedAsset) -> Option<Diagnostic> {
    let (sheet, (width, height)) = asset.sheet.zip(asset.size)?;
    let (exact_width, exact_height) = Some(sheet.exact_size(width, height)).filter(|&size| size != (width, height))?;
    let message = format!(
        "frames of {} x {} do not divide the {width} x {height} pixels of the sheet `{}`",
        sheet.frame_width, sheet.frame_height, entry.id
    );
    let help = format!("correct the frame size, spacing or margin, or make the picture {exact_width} x {exact_height}");
    Some(Diagnostic::warning(message).help(help))
}
