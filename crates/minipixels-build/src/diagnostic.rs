//! Errors and warnings that show the file, the line with a caret, and the fix.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// The result of anything that can fail because of a user's file.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// A text file as it was read, without its byte order mark. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Source(Arc<(PathBuf, String)>);

impl Source {
    /// Pairs text with the path that messages name.
    pub(crate) fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self(Arc::new((path.into(), text.into())))
    }

    /// Where the text came from.
    pub fn path(&self) -> &Path {
        &self.0.0
    }

    /// The whole text.
    pub(crate) fn text(&self) -> &str {
        &self.0.1
    }

    /// An error that underlines a range of bytes.
    pub(crate) fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self, span)
    }

    /// Where `part`, a slice of the text, lies in it.
    pub(crate) fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().saturating_sub(self.text().as_ptr().addr());
        start..start + part.len()
    }
}

/// One error or warning for the user. `Display` renders it without colour.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    is_warning: bool,
    message: String,
    place: Place,
    help: Option<String>,
}

#[derive(Clone, Debug)]
enum Place {
    Unknown,
    File(PathBuf),
    Span(Source, Range<usize>),
}

impl Diagnostic {
    /// An error with no place yet. Messages start in lower case and have no full stop.
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details { is_warning: false, message: message.into(), place: Place::Unknown, help: None }))
    }

    /// A warning with no place yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// A failed file operation: "cannot `action` `path`: `error`".
    pub fn io(action: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::error(format!("cannot {action} {}: {error}", shown(path)))
    }

    /// The same message as a warning.
    pub fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// Names the file at fault, unless a place is already known.
    pub fn in_file(self, path: &Path) -> Self {
        self.or_place(|| Place::File(path.to_owned()))
    }

    /// Underlines a range of bytes in `source`, unless a place is already known.
    pub(crate) fn at(self, source: &Source, span: Range<usize>) -> Self {
        self.or_place(|| Place::Span(source.clone(), span))
    }

    fn or_place(mut self, place: impl FnOnce() -> Place) -> Self {
        if matches!(self.0.place, Place::Unknown) {
            self.0.place = place();
        }
        self
    }

    /// Adds to the message what a line and column cannot show, such as "at cell 3, 4".
    pub(crate) fn within(mut self, detail: &str) -> Self {
        self.0.message += &format!(" ({detail})");
        self
    }

    /// Says how to fix it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Whether work can go on in spite of it.
    pub fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// The first line, without place or fix.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The full text with ANSI colours, for a stream that strips them when it is no terminal.
    pub fn colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.0.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(self.message()));
        group = match &self.0.place {
            Place::Unknown => group,
            Place::File(path) => group.element(Origin::path(shown(path))),
            Place::Span(source, span) => group.element(snippet(source, span)),
        };
        if let Some(help) = &self.0.help {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

/// The one line where `span` starts, so that rendering costs the same in a file of any size.
fn snippet<'a>(source: &'a Source, span: &Range<usize>) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    /// A minified file is one line; this much is kept after the caret.
    const MAX_TAIL_BYTES: usize = 200;
    let text = source.text();
    let start = text.floor_char_boundary(span.start);
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let tail = &text[start..text.floor_char_boundary(start + MAX_TAIL_BYTES)];
    let line_end = start + tail.find(['\r', '\n']).unwrap_or(tail.len());
    let end = text.floor_char_boundary(span.end.clamp(start, line_end));
    Snippet::source(&text[line_start..line_end])
        .path(shown(source.path()))
        .line_start(text[..line_start].matches('\n').count() + 1)
        .annotation(AnnotationKind::Primary.span(start - line_start..end - line_start))
}

/// A path as the user would type it from the current folder.
fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).ok().filter(|rest| !rest.as_os_str().is_empty());
    relative.unwrap_or(path).display().to_string()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// The known word that `word` most likely misspells, ignoring letter case, if any is close.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MIN_LIKENESS: f64 = 0.7;
    let word = word.to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::jaro(&word, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness >= MIN_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// The fix for an unknown word: the nearest known one, else the first few.
pub fn suggest(word: &str, known: &[&str]) -> String {
    const MAX_LISTED: usize = 24;
    let more = if known.len() > MAX_LISTED { " and more" } else { "" };
    match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => format!("the choices here are `{}`{more}", known[..known.len().min(MAX_LISTED)].join("`, `")),
    }
}
