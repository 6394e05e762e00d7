//! Names and literals for generated Rust. Users' text always stays text.

use std::collections::HashMap;

use minipixels_core::graphics::Image;
use minipixels_core::math::IVec2;

/// `text` in SCREAMING_SNAKE_CASE: `jumpSound`, `jump sound` and `jump-sound` all give `JUMP_SOUND`.
///
/// The result is always an identifier, and never a keyword, since no keyword is in upper case.
pub fn constant_name(text: &str) -> String {
    let letters: Vec<char> = deunicode::deunicode(text).chars().collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |before| letters[before]);
        let ends_acronym = before.is_ascii_uppercase() && letters.get(index + 1).is_some_and(char::is_ascii_lowercase);
        if letter.is_ascii_uppercase() && (before.is_ascii_lowercase() || before.is_ascii_digit() || ends_acronym) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { ' ' });
    }
    let name = spaced.split_whitespace().collect::<Vec<_>>().join("_");
    match name.chars().next() {
        None => "UNNAMED".to_owned(),
        Some('0'..='9') => format!("_{name}"),
        Some(_) => name,
    }
}

/// The function of `Asset` for an image of which parts with these sizes are drawn.
pub(crate) fn image_constructor(parts: impl IntoIterator<Item = IVec2>) -> &'static str {
    if parts.into_iter().any(|size| size.min(Image::LARGE) == Image::LARGE) { "large" } else { "new" }
}

/// The constants of one generated module, kept distinct.
#[derive(Debug, Default)]
pub(crate) struct Names {
    /// Each taken name, with the last number that was tried after it.
    taken: HashMap<String, usize>,
}

impl Names {
    /// Starts with the names that the module defines for itself.
    pub fn reserving(names: &[&str]) -> Self {
        Self { taken: names.iter().map(|&name| (name.to_owned(), 1)).collect() }
    }

    /// The [`constant_name`] of `text`, with `_2`, `_3` and so on added if it is taken.
    pub fn claim(&mut self, text: &str) -> String {
        let base = constant_name(text);
        let mut name = base.clone();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(base.clone()).or_default();
            *number += 1;
            name = format!("{base}_{number}");
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// `text` as a string literal, quotes included.
pub(crate) fn string_literal(text: &str) -> String {
    format!("{text:?}")
}

/// `text` as a code span that is safe on one line of a doc comment.
pub(crate) fn doc_code(text: &str) -> String {
    let escaped = text.escape_debug().to_string();
    format!("`{}`", escaped.replace('`', "'").replace("\\'", "'").replace("\\\"", "\""))
}
