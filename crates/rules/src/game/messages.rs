//! How messages name a game's positions and point at its lines.

use pilebase::position::Positions;

use super::Game;
use crate::Error;
use crate::error::Span;
use crate::ir::Field;

impl Game {
    /// A position as messages name it: `a=5 b=8`, or `piles 3 1`.
    #[doc(hidden)]
    pub fn describe(&self, position: &[i64]) -> String {
        match self.positions() {
            Positions::Coordinates(_) => describe_point(&self.program.fields, position),
            Positions::Bags(_) => describe_bag(position),
        }
    }

    /// An error that points at a line of these rules.
    #[doc(hidden)]
    pub fn error(
        &self,
        span: Option<Span>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Error {
        let error = match span {
            Some(span) => Error::at(span, message).locate(&self.text),
            None => Error::new(message),
        };
        let error = error.with_help(help);
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

pub(crate) fn describe_point(fields: &[Field], position: &[i64]) -> String {
    let mut named = Vec::new();
    for field in fields.iter().filter(|field| field.first < position.len()) {
        named.push(format!("{}={}", field.name, field.describe(position)));
    }
    named.join(" ")
}

/// A bag as messages name it: `piles 3 1`.
pub fn describe_bag(piles: &[impl ToString]) -> String {
    if piles.is_empty() {
        return "the empty bag".into();
    }
    let sizes: Vec<String> = piles.iter().map(ToString::to_string).collect();
    format!("piles {}", sizes.join(" "))
}
