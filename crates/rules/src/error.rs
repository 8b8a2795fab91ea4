//! Errors that point into the rules and say what to do.

use std::borrow::Cow;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A stretch of rule text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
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
pub struct Error(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    message: String,
    help: Option<String>,
    span: Option<Span>,
    place: Option<Place>,
    file: Option<String>,
    in_settings: bool,
}

/// The line that a span starts on, with the span cut to it.
#[derive(Clone, PartialEq, Eq)]
struct Place {
    number: usize,
    line: String,
    span: Span,
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Parts {
            message,
            help: None,
            span: None,
            place: None,
            file: None,
            in_settings: false,
        }))
    }

    #[doc(hidden)]
    pub fn at(span: Span, message: impl Into<String>) -> Error {
        let mut error = Error::new(message);
        error.0.span = Some(span);
        error
    }

    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    /// Turns the span into a line and a column of `text`.
    #[doc(hidden)]
    pub fn locate(mut self, text: &str) -> Error {
        if let Some(span) = self.0.span.take() {
            let at = text.floor_char_boundary(span.start);
            let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
            let end = text[at..]
                .find('\n')
                .map_or(text.len(), |newline| at + newline);
            let span = Span {
                start: at - start,
                end: text.floor_char_boundary(span.end).clamp(at, end) - start,
            };
            let number = text[..at].matches('\n').count() + 1;
            self.0.place = Some(Place {
                number,
                line: text[start..end].into(),
                span,
            });
        }
        self
    }

    /// The same fault, as one of the setting `name` and not of the rule text.
    pub(crate) fn of_setting(self, name: &str) -> Error {
        let message = format!("cannot set `{}`: {}", printable(name), self.0.message);
        Error(Box::new(Parts {
            message,
            span: None,
            place: None,
            in_settings: true,
            ..*self.0
        }))
    }

    /// Names the file that the rules came from, for display.
    pub fn in_file(mut self, name: impl fmt::Display) -> Error {
        self.0
            .file
            .get_or_insert_with(|| printable(&name.to_string()).into_owned());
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
        self.0.place.as_ref().map(|place| place.number)
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0
            .place
            .as_ref()
            .map(|place| place.line[..place.span.start].chars().count() + 1)
    }

    /// Whether a parameter's name or value is at fault, and not the rules.
    #[doc(hidden)]
    pub fn is_in_settings(&self) -> bool {
        self.0.in_settings
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts {
            message,
            help,
            place,
            file,
            ..
        } = &*self.0;
        let Some(place) = place else {
            if let Some(file) = file {
                write!(f, "{file}: ")?;
            }
            f.write_str(message)?;
            return help
                .iter()
                .try_for_each(|help| write!(f, "\n  help: {help}"));
        };
        // Replacing controls by as many bytes keeps the span where it was.
        let line: String = place
            .line
            .chars()
            .flat_map(|c| {
                if is_unsafe(c) && c != '\t' {
                    std::iter::repeat_n('?', c.len_utf8())
                } else {
                    std::iter::repeat_n(c, 1)
                }
            })
            .collect();
        let snippet = Snippet::source(line)
            .line_start(place.number)
            .path(file.as_deref().unwrap_or("rules"))
            .annotation(AnnotationKind::Primary.span(place.span.start..place.span.end));
        let group = Group::with_title(Level::ERROR.no_name().primary_title(message))
            .element(snippet)
            .elements(help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

// A build script that unwraps or returns this error shows it through `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Controls, and the characters that reorder the text around them.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// A user's text with whatever a terminal would obey written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| {
            if is_unsafe(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// The known word that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let tolerance = (word.chars().count() / 3).clamp(1, 3);
    known
        .into_iter()
        .filter(|other| other.len().abs_diff(word.len()) <= 4 * tolerance)
        .map(|other| (strsim::osa_distance(&word, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}

/// A guess at a misspelt word, or else `otherwise`.
pub(crate) fn suggest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: String,
) -> String {
    nearest(word, known).map_or(otherwise, |other| format!("did you mean `{other}`?"))
}
