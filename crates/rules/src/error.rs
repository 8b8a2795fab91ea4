//! Errors that point into the rules and say what to do.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text::{masked, nearest, printable};

/// A stretch of rule text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    /// The span of `text`, which is at byte `start`.
    pub(crate) fn of(text: &str, start: usize) -> Span {
        let end = start + text.len();
        Span { start, end }
    }

    pub(crate) fn len(self) -> usize {
        self.end - self.start
    }

    /// From the start of this to the end of the other.
    pub(crate) fn to(self, other: Span) -> Span {
        Span {
            start: self.start,
            end: other.end,
        }
    }
}

/// A fault in rules or in their settings.
///
/// It displays as the message, then the line that it points at and the remedy.
///
/// ```
/// use pilebase_rules::{Game, Settings};
///
/// let error = Game::new("state n in 0..=9\nmove take -> [m - 1]", &Settings::new()).unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(15)));
/// assert_eq!(error.help(), Some("did you mean `n`?"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Diagnosis>);

#[derive(Clone, Default, PartialEq, Eq)]
struct Diagnosis {
    message: String,
    help: Option<String>,
    /// Where the fault is, until [`Error::locate`] turns that into an excerpt.
    span: Option<Span>,
    excerpt: Option<SourceExcerpt>,
    file: Option<String>,
    in_settings: bool,
    lacks_steps: bool,
    too_large: bool,
}

/// The line that a span starts on.
#[derive(Clone, PartialEq, Eq)]
struct SourceExcerpt {
    /// From 1.
    number: usize,
    line: String,
    /// Within `line`, and cut off at its end.
    span: Span,
}

impl SourceExcerpt {
    fn of(text: &str, span: Span) -> SourceExcerpt {
        let start = text.floor_char_boundary(span.start);
        let (before, after) = text.split_at(start);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = start + after.find('\n').unwrap_or(after.len());
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);
        SourceExcerpt {
            number: before.matches('\n').count() + 1,
            line: text[line_start..line_end].into(),
            span: Span {
                start: start - line_start,
                end: end - line_start,
            },
        }
    }

    /// The character that the span starts at, from 1.
    fn column(&self) -> usize {
        self.line[..self.span.start].chars().count() + 1
    }
}

impl Error {
    /// An error that points at no line.
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Error {
        Error(Box::new(Diagnosis {
            message: message.into(),
            ..Diagnosis::default()
        }))
    }

    /// An error that shows its line once it is [located](Error::locate).
    #[doc(hidden)]
    pub fn at(span: Span, message: impl Into<String>) -> Error {
        let mut error = Error::new(message);
        error.0.span = Some(span);
        error
    }

    /// Adds the remedy.
    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    /// Turns the span into a line and a column of `text`.
    #[doc(hidden)]
    pub fn locate(mut self, text: &str) -> Error {
        if let Some(span) = self.0.span.take() {
            self.0.excerpt = Some(SourceExcerpt::of(text, span));
        }
        self
    }

    /// The same fault, at another place.
    pub(crate) fn pointing_at(mut self, span: Span) -> Error {
        self.0.span = Some(span);
        self
    }

    /// The same fault, as one of the setting `name` and not of the rule text.
    pub(crate) fn of_setting(self, name: &str) -> Error {
        let message = format!("cannot set `{}`: {}", printable(name), self.0.message);
        Error(Box::new(Diagnosis {
            message,
            span: None,
            excerpt: None,
            in_settings: true,
            ..*self.0
        }))
    }

    /// Marks the error as that of a limit on work, and of no fault in the rules.
    pub(crate) fn for_want_of_steps(mut self) -> Error {
        self.0.lacks_steps = true;
        self
    }

    /// Whether more work might have done without it.
    #[doc(hidden)]
    pub fn lacks_steps(&self) -> bool {
        self.0.lacks_steps
    }

    /// Marks the error as that of a table with too many positions.
    pub(crate) fn for_size(mut self) -> Error {
        self.0.too_large = true;
        self
    }

    /// Whether the rules are sound as far as they were read, and their table is too large to exist.
    #[doc(hidden)]
    pub fn is_too_large(&self) -> bool {
        self.0.too_large
    }

    /// Names the file that the rules came from, for display.
    pub fn in_file(mut self, name: impl fmt::Display) -> Error {
        if self.0.file.is_none() {
            self.0.file = Some(printable(&name.to_string()).into_owned());
        }
        self
    }

    /// What is wrong, on one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line of the rules that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.number)
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(SourceExcerpt::column)
    }

    /// How many characters from there on are at fault.
    #[doc(hidden)]
    pub fn width(&self) -> Option<usize> {
        let SourceExcerpt { line, span, .. } = self.0.excerpt.as_ref()?;
        Some(line[span.start..span.end].chars().count())
    }

    /// Whether a parameter's name or value is at fault, and not the rules.
    #[doc(hidden)]
    pub fn is_in_settings(&self) -> bool {
        self.0.in_settings
    }
}

impl Diagnosis {
    fn write_plain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "\n  help: {help}")?;
        }
        Ok(())
    }

    fn write_with(&self, excerpt: &SourceExcerpt, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = Level::ERROR.no_name().primary_title(&self.message);
        let snippet = Snippet::source(masked(&excerpt.line))
            .line_start(excerpt.number)
            .path(self.file.as_deref().unwrap_or("rules"))
            .annotation(AnnotationKind::Primary.span(excerpt.span.start..excerpt.span.end));
        let help = self.help.as_ref().map(|help| Level::HELP.message(help));
        let group = Group::with_title(title).element(snippet).elements(help);
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.excerpt {
            Some(excerpt) => self.0.write_with(excerpt, f),
            None => self.0.write_plain(f),
        }
    }
}

// A build script that unwraps or returns this error shows it through `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// A guess at a misspelt word, or else `otherwise`.
pub(crate) fn suggest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: String,
) -> String {
    nearest(word, known).map_or(otherwise, |other| format!("did you mean `{other}`?"))
}

/// The words that would do, as a remedy lists them: "`a`, `b` or `c`".
pub(crate) fn alternatives(words: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let quoted: Vec<String> = words.into_iter().map(|word| format!("`{word}`")).collect();
    match &quoted[..] {
        [] | [_] => quoted.concat(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}
