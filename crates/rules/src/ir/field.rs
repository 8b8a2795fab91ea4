//! The names that `state` lines declare, and how positions are written with them.

use std::ops::Range;

use super::{Expr, Slot};

/// Between the rows of an array that is written in symbols.
pub const ROW_BREAK: char = '/';

/// One name of a `state` line: an axis, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// As the rules call it.
    pub name: String,
    /// Its first axis. The others follow, row by row.
    pub first: Slot,
    /// No lengths for one axis, one for a row, and the rows and the columns for a board.
    pub shape: Vec<usize>,
    /// What stands for 0, 1, 2 and so on; nothing if it is written in numbers.
    pub symbols: Vec<char>,
}

impl Field {
    /// Its places in a position.
    pub fn axes(&self) -> Range<Slot> {
        self.first..self.first + self.shape.iter().product::<usize>()
    }

    /// The axes in one of its rows.
    pub fn columns(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    /// The name of each axis, such as `board[0][2]`.
    pub fn axis_names(&self) -> Vec<String> {
        let mut names = vec![self.name.clone()];
        for &length in &self.shape {
            let items = |name: String| (0..length).map(move |at| format!("{name}[{at}]"));
            names = names.into_iter().flat_map(items).collect();
        }
        names
    }

    /// What its name stands for: a variable, or lists of them.
    pub(crate) fn expr(&self) -> Expr {
        let mut items: Vec<Expr> = self.axes().map(Expr::Variable).collect();
        for &length in self.shape.iter().rev() {
            items = (items.chunks(length).map(<[_]>::to_vec).map(Expr::List)).collect();
        }
        items.remove(0)
    }

    /// The symbol of a coordinate, if it has one.
    pub fn symbol(&self, coordinate: i64) -> Option<char> {
        self.symbols.get(usize::try_from(coordinate).ok()?).copied()
    }

    /// Its part of a position as one word, such as `X.O/.X./..O`, if symbols can write it.
    pub fn word(&self, position: &[i64]) -> Option<String> {
        let mut word = String::new();
        for row in position.get(self.axes())?.chunks(self.columns()) {
            if !word.is_empty() {
                word.push(ROW_BREAK);
            }
            for &coordinate in row {
                word.push(self.symbol(coordinate)?);
            }
        }
        Some(word)
    }

    /// Its part of a position as messages give it: a word, a number, or lists of numbers.
    pub fn describe(&self, position: &[i64]) -> String {
        if let Some(word) = self.word(position) {
            return word;
        }
        let own = position.iter().take(self.axes().end).skip(self.first);
        let mut items: Vec<String> = own.map(i64::to_string).collect();
        for &length in self.shape.iter().rev() {
            let bracketed = |row: &[String]| format!("[{}]", row.join(","));
            items = items.chunks(length).map(bracketed).collect();
        }
        items.concat()
    }
}
