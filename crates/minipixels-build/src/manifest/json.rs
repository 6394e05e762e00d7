//! JSON values that know their place in the file, read so that one mistake does not hide the next.

use std::ops::{Range, RangeInclusive};

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use crate::{Diagnostic, Files, Result, Source, suggest};

/// Its tree takes up to fifty times as much.
const MAX_BYTES: usize = 16 << 20;

/// Parses JSON, with the comments and trailing commas that people leave in it.
pub fn parse(source: &Source) -> Result<Value<'_>> {
    if source.text().len() > MAX_BYTES {
        let error = Diagnostic::error(format!("the file is over the limit of {} MB", MAX_BYTES >> 20));
        return Err(error.in_file(source.path()).help("use folder assets, or split the levels between files"));
    }
    let options =
        ParseOptions { allow_missing_commas: false, allow_extended_string_escapes: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(source.text(), &CollectOptions::default(), &options).map_err(|error| {
        let escaped = source.text().get(error.range().start..).is_some_and(|rest| rest.starts_with('\\'));
        source.error(error.range().start..error.range().end, format!("this is not JSON: {}", error.kind())).help(
            if escaped {
                "write `/` in paths, or double each `\\`"
            } else {
                "check the commas, quotes and brackets here"
            },
        )
    })?;
    parsed.value.ok_or_else(|| source.error(0..0, "the file is empty").help("restore it, or write its keys in braces"))
}

/// `number` if it is whole and in `range`; else the words for what it must be.
pub fn whole_number<T>(number: Option<f64>, range: RangeInclusive<T>) -> std::result::Result<T, String>
where
    T: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    let whole = number.filter(|number| number.fract() == 0.0);
    let integer = whole.and_then(|whole| T::try_from(whole as i64).ok()).filter(|value| range.contains(value));
    integer.ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end()))
}

/// One value, and the key that messages call it by.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a Source,
    key: &'a str,
    value: &'a Value<'a>,
}

impl<'a> Node<'a> {
    pub fn root(source: &'a Source, value: &'a Value<'a>) -> Self {
        Self { source, key: "", value }
    }

    pub fn span(self) -> Range<usize> {
        self.value.start()..self.value.end()
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.source.error(self.span(), message)
    }

    /// `diagnostic` at this value, unless it has a place already.
    pub fn place(self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.source, self.span())
    }

    /// An error that says what the value has to be.
    pub fn must_be(self, wanted: &str) -> Diagnostic {
        let subject = if self.key.is_empty() { "this".to_owned() } else { format!("`{}`", self.key) };
        let error = self.error(format!("{subject} must be {wanted}"));
        match self.value {
            Value::StringLit(text) if text.value.trim().parse::<f64>().is_ok() => error.help("remove the quotes"),
            _ => error.help(format!("write {wanted} here")),
        }
    }

    pub fn is_object(self) -> bool {
        self.value.as_object().is_some()
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.as_string_lit().map(|text| &*text.value).ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_boolean_lit().map(|flag| flag.value).ok_or_else(|| self.must_be("true or false"))
    }

    fn as_number(self) -> Option<f64> {
        self.value.as_number_lit()?.value.parse().ok()
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = self.as_number().filter(|number| range.contains(number));
        number.ok_or_else(|| self.must_be(&format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn integer<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        whole_number(self.as_number(), range).map_err(|wanted| self.must_be(&wanted))
    }

    pub fn list(self) -> Result<Vec<Self>> {
        let list = self.value.as_array().ok_or_else(|| self.must_be("a list in square brackets"))?;
        Ok(list.elements.iter().map(|value| Self { value, ..self }).collect())
    }

    /// Reads an object with `read`, then warns of each key that it did not ask for.
    pub fn object<T>(self, files: &mut Files, read: impl FnOnce(&mut Fields<'a, '_>) -> Option<T>) -> Option<T> {
        let object = files.check(self.value.as_object().ok_or_else(|| self.must_be("an object in braces")))?;
        let mut fields = Fields { files, node: self, object, known: Vec::new() };
        let value = read(&mut fields);
        fields.warn_of_strays();
        value
    }
}

/// The keys of one object. A failed read is recorded in `files` and gives `None`.
pub struct Fields<'a, 'f> {
    pub files: &'f mut Files,
    pub node: Node<'a>,
    object: &'a Object<'a>,
    known: Vec<&'a str>,
}

impl<'a> Fields<'a, '_> {
    /// The value of `key`. `null` counts as none, and of two values the last counts.
    pub fn get(&mut self, key: &'a str) -> Option<Node<'a>> {
        self.known.push(key);
        let value = &self.object.properties.iter().rfind(|property| property.name.as_str() == key)?.value;
        value.as_null_keyword().is_none().then_some(Node { source: self.node.source, key, value })
    }

    pub fn optional<T>(&mut self, key: &'a str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Option<T> {
        let node = self.get(key)?;
        self.files.check(read(node))
    }

    /// `example` is a value to show when the key is missing.
    pub fn required<T>(&mut self, key: &'a str, example: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Option<T> {
        let node = self.get(key).ok_or_else(|| {
            self.node.error(format!("`{key}` is missing")).help(format!("add a line such as \"{key}\": {example}"))
        });
        self.files.check(node.and_then(read))
    }

    /// Every key, once.
    pub fn keys(&self) -> std::collections::BTreeSet<&'a str> {
        self.object.properties.iter().map(|property| property.name.as_str()).collect()
    }

    /// Accepts keys without reading them.
    pub fn ignore(&mut self, keys: &[&'a str]) {
        self.known.extend(keys);
    }

    /// Accepts every key, after an error that leaves it unclear which belong.
    pub fn ignore_rest(&mut self) {
        self.known.extend(self.object.properties.iter().map(|property| property.name.as_str()));
    }

    fn warn_of_strays(mut self) {
        self.known.sort_unstable();
        self.known.dedup();
        let mut seen = std::collections::HashSet::new();
        for property in &self.object.properties {
            let key = property.name.as_str();
            let warning = if self.known.binary_search(&key).is_err() {
                Diagnostic::warning(format!("unknown key `{key}`")).help(suggest(key, &self.known))
            } else if !seen.insert(key) {
                Diagnostic::warning(format!("`{key}` is given twice, and the last one counts")).help("remove one")
            } else {
                continue;
            };
            self.files.warn(warning.at(self.node.source, property.name.start()..property.name.end()));
        }
    }
}
