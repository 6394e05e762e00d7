//! The manifest's `budget`: one size, or one for each target.

use super::json::{Fields, Node};
use crate::Result;

const TARGETS: [&str; 4] = ["windows", "web", "linux", "macos"];

pub fn read(manifest: &mut Fields) -> Vec<(&'static str, u64)> {
    let sizes = match manifest.get("budget") {
        Some(node) if node.is_object() => {
            node.object(manifest.files, |it| Some(TARGETS.map(|name| it.optional(name, size))))
        }
        node => node.map(|node| [manifest.files.check(size(node)); TARGETS.len()]),
    };
    TARGETS.into_iter().zip(sizes.unwrap_or_default()).filter_map(|(name, size)| Some((name, size?))).collect()
}

fn size(node: Node) -> Result<u64> {
    match node.text() {
        Ok(text) => parse_budget(text).map_err(|message| node.error(message)),
        Err(_) => node.integer(1..=u64::from(u32::MAX)),
    }
}

/// A size in bytes from text such as `48128`, `47k` or `1.5 MB`, where `k` is 1,024. The error is a message.
pub fn parse_budget(text: &str) -> std::result::Result<u64, String> {
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let unit = match &lower[number.len()..] {
        "" | "b" => Some(1.0),
        "k" | "kb" | "kib" => Some(1024.0),
        "m" | "mb" | "mib" => Some(1024.0 * 1024.0),
        _ => None,
    };
    let bytes = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| (number * unit) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| format!("{text:?} is no size: write bytes, or such as 47k or 2m"))
}
