//! One XML attribute or JSON value.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use minipixels_core::graphics::Color;
use serde_json::value::RawValue;

use super::{Node, json_error};
use crate::manifest::json::whole_number;
use crate::{Diagnostic, Files, Result, Source};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub(super) source: &'a Source,
    pub(super) name: &'static str,
    /// As it stands in the source.
    pub raw: &'a str,
    pub(super) is_json: bool,
    pub(super) depth: usize,
}

impl<'a> Field<'a> {
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.place(Diagnostic::error(message))
    }

    /// `diagnostic` at this value, unless it has a place already.
    pub fn place(self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.source, self.source.span_of(self.raw))
    }

    pub fn must_be(self, wanted: &str) -> Diagnostic {
        self.error(format!("`{}` must be {wanted}", self.name))
            .help("correct it in the editor, and save the file again")
    }

    /// A string without its quotes and escapes; anything else as it is written.
    pub fn text(self) -> Result<Cow<'a, str>> {
        match self.raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            _ if !self.is_json => quick_xml::escape::unescape(self.raw)
                .map_err(|error| self.error(format!("this XML is damaged: {error}")).help("write `&` as `&amp;`")),
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            Some(_) => serde_json::from_str::<String>(self.raw).map(Cow::from).map_err(|error| self.damaged(&error)),
            None => Ok(self.raw.into()),
        }
    }

    /// The file that this path names, relative to the file that it stands in.
    pub fn path(self, files: &mut Files) -> Result<PathBuf> {
        files.resolve(self.source.path(), &self.text()?).map_err(|error| self.place(error))
    }

    pub fn flag(self) -> Result<bool> {
        match self.text()?.trim().to_ascii_lowercase().as_str() {
            "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err(self.must_be("true or false")),
        }
    }

    /// Any finite number.
    fn real(self) -> Option<f64> {
        self.text().ok()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn float(self) -> Result<f32> {
        self.real().map(|number| number as f32).ok_or_else(|| self.must_be("a number"))
    }

    pub fn number(self, range: RangeInclusive<i32>) -> Result<f32> {
        let (low, high) = range.into_inner();
        let number = self.real().filter(|number| (low.into()..=high.into()).contains(number));
        number.map(|number| number as f32).ok_or_else(|| self.must_be(&format!("a number from {low} to {high}")))
    }

    pub fn integer<T: TryFrom<i64> + PartialOrd + std::fmt::Display>(self, range: RangeInclusive<T>) -> Result<T> {
        whole_number(self.real(), range).map_err(|wanted| self.must_be(&wanted))
    }

    /// `#RRGGBB` or `#AARRGGBB`, with or without the `#`; `None` if it is empty.
    pub fn color(self) -> Result<Option<Color>> {
        let text = self.text()?;
        let digits = text.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (0, _) => Ok(None),
            (6, Ok([_, r, g, b])) => Ok(Some(Color::rgb(r, g, b))),
            (8, Ok([a, r, g, b])) => Ok(Some(Color::rgba(r, g, b, a))),
            _ => Err(self.must_be("a colour such as #FF8000")),
        }
    }

    pub fn is_list(self) -> bool {
        self.is_json && self.raw.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.is_json && self.raw.starts_with('{')
    }

    pub fn node(self) -> Result<Node<'a>> {
        if !self.is_object() {
            return Err(self.must_be("an object in braces"));
        }
        Node::from_json(self.source, self.raw, self.depth)
    }

    /// The items of a JSON list that are not `null`.
    pub fn items(self) -> Result<Vec<Self>> {
        if self.depth > super::MAX_DEPTH {
            return Err(self.place(super::too_deep()));
        }
        if !self.is_list() {
            return Err(self.must_be("a list in square brackets"));
        }
        let items: Vec<&RawValue> = serde_json::from_str(self.raw).map_err(|error| self.damaged(&error))?;
        let items = items.into_iter().map(|item| Self { raw: item.get(), depth: self.depth + 1, ..self });
        Ok(items.filter(|item| item.raw != "null").collect())
    }

    /// A JSON list of exactly `N` numbers in `range`.
    pub fn numbers<const N: usize>(self, range: RangeInclusive<i32>) -> Result<[f32; N]> {
        let numbers: Vec<_> =
            self.items()?.into_iter().map(|item| item.number(range.clone())).collect::<Result<_>>()?;
        numbers.try_into().map_err(|_| self.must_be(&format!("a list of {N} numbers")))
    }

    /// A JSON list of whole numbers, however long.
    pub fn cells(self) -> Result<Vec<u32>> {
        serde_json::from_str(self.raw).map_err(|error| self.damaged(&error))
    }

    fn damaged(self, error: &serde_json::Error) -> Diagnostic {
        json_error(self.source, self.raw, error)
    }
}
