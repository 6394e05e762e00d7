//! The byte report: what a packaged file is made of.

use std::collections::BTreeMap;
use std::fmt::Write;

/// A function or a constant in a linked game.
pub struct Symbol {
    /// As the linker has it, mangled or not.
    pub name: String,
    pub size: usize,
}

/// A line of the report.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub size: usize,
}

const GAME: &str = "game code";
const FLOAT_FORMATTING: &str = "Rust: float formatting";
const FORMATTING: &str = "Rust: formatting";
const STD: &str = "Rust: std";
const CRATE: &str = "crate: ";
/// Crates that are less than this fraction of the file share a line.
const MINOR_FRACTION: usize = 200;
/// Parts beyond these many share a line, which only games with dozens of assets reach.
const MOST_LINES: usize = 60;

/// The parts of a file, the largest first.
pub struct Report {
    parts: Vec<Part>,
}

impl Report {
    /// `size` is the whole that the symbols and the `known` parts were measured in. `game` is its crate.
    pub fn new(size: usize, symbols: &[Symbol], game: &str, known: &[Part]) -> Self {
        let mut sizes = BTreeMap::<String, usize>::new();
        let code = symbols.iter().map(|symbol| (owner(&demangle(&symbol.name), game), symbol.size));
        for (name, size) in code.chain(known.iter().map(|part| (part.name.clone(), part.size))) {
            *sizes.entry(name).or_default() += size;
        }
        let is_minor = |name: &String, bytes: &mut usize| name.starts_with(CRATE) && *bytes < size / MINOR_FRACTION;
        let minor = sizes.extract_if(.., is_minor).map(|(_, bytes)| bytes).sum();
        sizes.insert("other crates".into(), minor);
        let rest = size.saturating_sub(sizes.values().sum());
        sizes.insert("constants, headers and padding".into(), rest);
        let mut parts: Vec<_> = sizes.into_iter().map(|(name, size)| Part { name, size }).collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.size));
        Self { parts }
    }

    /// One line for each part, with its share of the whole.
    pub fn table(&self) -> String {
        let total: usize = self.parts.iter().map(|part| part.size).sum();
        let (listed, rest) = self.parts.split_at(self.parts.len().min(MOST_LINES));
        let rest =
            Part { name: format!("{} smaller parts", rest.len()), size: rest.iter().map(|part| part.size).sum() };
        listed.iter().chain([&rest]).filter(|part| part.size > 0).fold(String::new(), |mut table, part| {
            let share = 100.0 * part.size as f64 / total as f64;
            let _ = writeln!(table, "{:>12} {share:5.1}%  {}", grouped(part.size), part.name);
            table
        })
    }

    /// The three largest parts, in a sentence.
    pub fn largest(&self) -> String {
        let parts = self.parts.iter().take(3).map(|part| format!("{} ({})", part.name, grouped(part.size)));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// What the author could do without, if anything. `std_reason` says why the game links std.
    pub fn advice(&self, std_reason: Option<&str>) -> Vec<String> {
        let size_of = |name| self.parts.iter().find(|part| part.name == name).map(|part| grouped(part.size));
        let floats = size_of(FLOAT_FORMATTING).map(|size| {
            format!("float formatting takes {size} bytes and more in tables; show whole numbers, or use `label!`")
        });
        let std = std_reason.map(|reason| {
            let size = size_of(STD).map_or_else(String::new, |size| format!(" ({size} bytes of code alone)"));
            format!("std makes this game large{size}; it is linked because {reason}")
        });
        std.into_iter().chain(floats).collect()
    }
}

/// Every function with its size, the largest first.
pub fn function_table(symbols: &[Symbol]) -> String {
    let mut symbols: Vec<_> = symbols.iter().collect();
    symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.size));
    symbols.iter().map(|symbol| format!("{:>12}  {}\n", grouped(symbol.size), demangle(&symbol.name))).collect()
}

/// A symbol's path, without its hash.
pub fn demangle(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}

/// The part that a function belongs to, from its path.
fn owner(path: &str, game: &str) -> String {
    if ["fmt::float", "num::flt2dec", "num::imp::flt2dec", "num::bignum"].iter().any(|module| path.contains(module)) {
        return FLOAT_FORMATTING.into();
    }
    // The engine's wrapper around a game takes in the game's own methods.
    if path.contains("app::Undropped") {
        return GAME.into();
    }
    // In `<T as Trait>::method` for a type that has no path, the trait's is the first.
    let words = path.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'));
    let mut modules = words.into_iter().find(|word| word.contains("::")).unwrap_or(path).split("::");
    match (modules.next().unwrap_or_default(), modules.next()) {
        ("minipixels_main" | "main", None) => GAME.into(),
        (name, _) if name == game.replace('-', "_") => GAME.into(),
        ("minipixels_core", Some("simd")) | ("fearless_simd", _) => "engine: graphics".into(),
        ("minipixels_speaker", _) => "engine: audio".into(),
        ("minipixels_core", Some(area)) | ("minipixels", Some(area @ ("platform" | "audio"))) => {
            format!("engine: {area}")
        }
        ("minipixels", _) => "engine: loop".into(),
        ("core" | "alloc", Some("fmt")) => FORMATTING.into(),
        ("core" | "alloc" | "__rustc" | "compiler_builtins" | "once_cell" | "", _) | (_, None) => "Rust: core".into(),
        ("std" | "hashbrown" | "gimli" | "addr2line" | "rustc_demangle" | "std_detect", _) => STD.into(),
        (name, _) => format!("{CRATE}{name}"),
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_count_towards_their_owners() {
        for (path, part) in [
            ("<my_game::Hello as minipixels::game::Game>::draw", GAME),
            ("minipixels_core::audio::synth::render", "engine: audio"),
            ("minipixels::platform::windows::run", "engine: platform"),
            ("<&T as core::fmt::Display>::fmt", FORMATTING),
            ("core::fmt::float::float_to_decimal_common_exact", FLOAT_FORMATTING),
            ("serde_json::de::from_str", "crate: serde_json"),
            ("memcpy", "Rust: core"),
        ] {
            assert_eq!(owner(path, "my-game"), part, "{path}");
        }
    }

    #[test]
    fn the_parts_add_up_to_the_file() {
        let symbols = [Symbol { name: "_ZN3std2io5stdio17h0123456789abcdefE".into(), size: 3000 }];
        let report = Report::new(4000, &symbols, "game", &[Part { name: "asset: hero".into(), size: 900 }]);
        assert_eq!(report.largest(), "Rust: std (3,000), asset: hero (900), constants, headers and padding (100)");
        assert!(report.advice(Some("the crate `x` needs it"))[0].contains("(3,000 bytes of code alone)"));
    }
}
