//! Which statements may appear together, and the kind of position that they declare.

use pilebase::position::MAX_AXES;

use super::state::too_many_axes;
use crate::Error;
use crate::error::Span;
use crate::syntax::ast::{Statement, StatementNode};

/// The kind of position that a file declares, which is known before any of it is lowered.
#[derive(Clone, Copy)]
pub(super) enum Declared {
    /// By `state` lines.
    Coordinates { axes: usize },
    /// By a `piles` line.
    Bags,
}

impl Declared {
    /// How many slots the position takes. A bag is held apart from them.
    pub fn axes(self) -> usize {
        match self {
            Declared::Coordinates { axes } => axes,
            Declared::Bags => 0,
        }
    }
}

/// Checks that the statements together make one game.
pub(super) fn check(lines: &[StatementNode]) -> Result<Declared, Error> {
    let outline = Outline::of(lines);
    outline.check_repeats()?;
    outline.check_axes_or_piles()?;
    outline.check_plays()?;
    outline.declared()
}

/// Where each kind of statement appears, in the order of the file.
#[derive(Default)]
struct Outline {
    states: Vec<Span>,
    piles: Vec<Span>,
    plays: Vec<Span>,
    reduces: Vec<Span>,
    openings: Vec<Span>,
    values: Vec<Span>,
    /// The `start` and `symmetry` lines.
    classes: Vec<Span>,
    /// The statements that speak of coordinates.
    on_axes: Vec<Span>,
    /// How many names the `state` lines have. Each array has more axes than that counts.
    axes: usize,
}

impl Outline {
    fn of(lines: &[StatementNode]) -> Outline {
        let mut outline = Outline::default();
        for line in lines {
            outline.add(&line.statement, line.span);
        }
        outline
    }

    fn add(&mut self, statement: &Statement, span: Span) {
        match statement {
            Statement::State(state) => {
                self.states.push(span);
                self.axes += state.fields.len();
            }
            Statement::Piles(_) => self.piles.push(span),
            Statement::Play(_) => self.plays.push(span),
            Statement::Value(_) => self.values.push(span),
            Statement::Move(_) | Statement::Where(_) => self.on_axes.push(span),
            Statement::Start(_) | Statement::Symmetry(_) => {
                self.classes.push(span);
                self.on_axes.push(span);
            }
            Statement::Opening { .. } => {
                self.openings.push(span);
                self.on_axes.push(span);
            }
            Statement::Reduce(_) => {
                self.reduces.push(span);
                self.on_axes.push(span);
            }
            Statement::Param { .. }
            | Statement::Let { .. }
            | Statement::Function { .. }
            | Statement::End { .. }
            | Statement::Misere => {}
        }
    }

    fn check_repeats(&self) -> Result<(), Error> {
        for spans in [&self.piles, &self.reduces, &self.openings, &self.values] {
            if let Some(&second) = spans.get(1) {
                let message = "a game has only one such line";
                return Err(Error::at(second, message).with_help("keep one of them"));
            }
        }
        Ok(())
    }

    fn check_axes_or_piles(&self) -> Result<(), Error> {
        if let Some(&state) = self.states.first()
            && !self.piles.is_empty()
        {
            let message = "a game has `piles` bounds or `state` axes, not both";
            return Err(Error::at(state, message).with_help("use `reduce` in place of `piles`"));
        }
        if let Some(&line) = self.classes.first()
            && !self.reduces.is_empty()
        {
            let message = "a game with `reduce` must hold every position that a bag reduces to";
            return Err(Error::at(line, message).with_help("drop this line"));
        }
        if let Some(&line) = self.classes.first()
            && !self.piles.is_empty()
        {
            let message = "`start` and `symmetry` are for axes, and `piles` holds every bag";
            return Err(Error::at(line, message).with_help("drop this line"));
        }
        if let Some(&line) = self.on_axes.first()
            && self.states.is_empty()
        {
            let help =
                "add a line like `state n in 0..=100`; on a bag of piles, moves are `play` lines";
            return Err(Error::at(line, "this line needs axes").with_help(help));
        }
        Ok(())
    }

    /// `play` lines come with a `piles` or a `reduce` line, and those with `play` lines.
    fn check_plays(&self) -> Result<(), Error> {
        let on_bags = self.piles.first().or(self.reduces.first());
        match (self.plays.first(), on_bags) {
            (Some(&play), None) => {
                let message = "`play` lines need bounds on the bag, or a reduction";
                let help = "add a line like `piles total 40`; on `state` axes, write `move`";
                Err(Error::at(play, message).with_help(help))
            }
            (None, Some(&line)) => {
                let help = "add one like `play take with p -> [p - 1]`";
                Err(Error::at(line, "this line needs `play` lines").with_help(help))
            }
            (Some(_), Some(_)) | (None, None) => Ok(()),
        }
    }

    fn declared(&self) -> Result<Declared, Error> {
        if !self.piles.is_empty() {
            return Ok(Declared::Bags);
        }
        let Some(&last_state) = self.states.last() else {
            let help = "add a line like `state n in 0..=100`";
            return Err(Error::new("the rules declare no positions").with_help(help));
        };
        if self.axes > MAX_AXES {
            return Err(too_many_axes(self.axes as u128, last_state));
        }
        Ok(Declared::Coordinates { axes: self.axes })
    }
}
