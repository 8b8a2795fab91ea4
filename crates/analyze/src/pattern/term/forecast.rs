//! A term's values along a row, without evaluating it at every cell.
//!
//! Interval arithmetic shows most of a row to be constant (`a == b` away from the diagonal), and
//! a like argument shows a stretch to repeat (`b % 3`). What neither settles is halved, down to
//! a few cells that are evaluated one by one. So a billion positions cost little more than
//! reading them. Evaluating every cell made the search for the patterns of Wythoff's game and of
//! `merge`, on 10 million positions each, take 10 to 12 times as long.

use std::ops::Range;

use pilebase_rules::ir::Expr;

use super::envelope::{Envelope, Repeat, RowPart};
use super::{Probe, Term};

/// Stretches this short are evaluated cell by cell.
const LEAF: u64 = 12;

/// The values of some cells of a row. The one at `cells.start + i` has the value
/// `cycle[i % p] + step * (i / p)`, where `p` is the length of `cycle`.
pub(in crate::pattern) struct Prediction<'a> {
    pub cells: Range<u64>,
    pub cycle: &'a [i64],
    pub step: i64,
}

/// A term on coordinates, with the working memory for predicting it.
pub(in crate::pattern) struct Forecaster<'a> {
    expr: &'a Expr,
    probe: Probe<'a>,
    /// A position in the row in hand.
    position: Vec<i64>,
    /// The last coordinate of cell 0.
    origin: i64,
    cycle: Vec<i64>,
}

impl<'a> Forecaster<'a> {
    pub fn new(term: &'a Term) -> Forecaster<'a> {
        Forecaster {
            expr: &term.expr,
            probe: Probe::on_coordinates(term),
            position: Vec::new(),
            origin: 0,
            cycle: Vec::new(),
        }
    }

    /// Covers `length` cells of the row from `first` on with predictions, in order, while `visit`
    /// returns `true`. Returns `false` if it did not, or if the term fails.
    pub fn forecast(
        &mut self,
        first: &[i64],
        length: u64,
        visit: &mut impl FnMut(Prediction) -> bool,
    ) -> bool {
        first.clone_into(&mut self.position);
        self.origin = first[first.len() - 1];
        self.cover(0..length, visit)
    }

    fn cover(&mut self, cells: Range<u64>, visit: &mut impl FnMut(Prediction) -> bool) -> bool {
        let length = cells.end - cells.start;
        if length <= LEAF {
            let once = Repeat {
                period: length as i64,
                step: 0,
            };
            return self.predict(cells, once).is_some_and(visit);
        }
        let envelope = self.envelope(&cells);
        if let Some(value) = envelope.and_then(Envelope::constant) {
            return visit(Prediction {
                cells,
                cycle: &[value],
                step: 0,
            });
        }
        if let Some(repeat) = envelope.and_then(|envelope| envelope.repeat) {
            return self.predict(cells, repeat).is_some_and(visit);
        }
        let middle = cells.start + length / 2;
        self.cover(cells.start..middle, visit) && self.cover(middle..cells.end, visit)
    }

    fn envelope(&self, cells: &Range<u64>) -> Option<Envelope> {
        let part = RowPart {
            outer: &self.position[..self.position.len() - 1],
            low: self.origin + cells.start as i64,
            high: self.origin + (cells.end - 1) as i64,
        };
        part.envelope(self.expr)
    }

    /// Evaluates the first period of cells that repeat; `None` if the term fails there.
    fn predict(&mut self, cells: Range<u64>, repeat: Repeat) -> Option<Prediction<'_>> {
        let last = self.position.len() - 1;
        let period_end = cells.end.min(cells.start + repeat.period as u64);
        self.cycle.clear();
        for cell in cells.start..period_end {
            self.position[last] = self.origin + cell as i64;
            self.cycle.push(self.probe.at(&self.position)?);
        }
        Some(Prediction {
            cells,
            cycle: &self.cycle,
            step: repeat.step,
        })
    }
}

#[cfg(test)]
mod tests {
    use pilebase_rules::interpreter::Formula;
    use pilebase_rules::ir::{Op, Unary};

    use super::*;

    const LENGTH: u64 = 150;

    /// A seeded stream of numbers and terms.
    struct TermDice(u64);

    impl TermDice {
        fn below(&mut self, bound: u64) -> i64 {
            self.0 = self.0.wrapping_mul(6364136223846793005);
            self.0 = self.0.wrapping_add(1442695040888963407);
            ((self.0 >> 33) % bound) as i64
        }

        fn term(&mut self, depth: u32) -> Term {
            use Op::*;
            const UNARY: [Unary; 4] = [Unary::Negate, Unary::Not, Unary::Abs, Unary::Isqrt];
            const BINARY: [Op; 12] = [
                Add, Add, Subtract, Subtract, Multiply, Min, Max, BitXor, Equal, NotEqual, Less,
                Greater,
            ];
            let choice = self.below(if depth == 0 { 3 } else { 27 }) as usize;
            let small = self.below(9);
            let mut next = || self.term(depth - 1);
            match choice {
                0 => Term::from(small - 2),
                1 | 2 => Term::coordinate(usize::from(small > 1)),
                3 | 4 => next() % (small + 1),
                5 => next() / (small + 1),
                6 => next().call(UNARY[small as usize % UNARY.len()]),
                7 => next().at_most(next()).and(!next().equals(next())),
                8 => next().at_least(next()).or(next().equals(next())),
                9 => next().choose(next(), next()),
                10 => (next() % 5).index_into(&[3, -1, 4, 1, 5]),
                11 => next().among(&[0, 2, 30]),
                12 => next().among_fibonacci_numbers(),
                13 => next().among_powers_of(small + 2),
                14 => next().digit_sum(),
                _ => next().apply(BINARY[choice - 15], next()),
            }
        }
    }

    fn forecast_values(term: &Term, first: &[i64]) -> Option<Vec<i64>> {
        let mut values = Vec::new();
        let is_whole = Forecaster::new(term).forecast(first, LENGTH, &mut |prediction| {
            let Prediction { cells, cycle, step } = prediction;
            assert_eq!(cells.start, values.len() as u64);
            for i in 0..cells.count() {
                values.push(cycle[i % cycle.len()] + step * (i / cycle.len()) as i64);
            }
            true
        });
        is_whole.then_some(values)
    }

    #[test]
    fn forecasts_agree_with_the_interpreter_on_the_printed_text() {
        let mut dice = TermDice(7);
        let names = ["x".to_string(), "k".to_string()];
        for _ in 0..4000 {
            let term = dice.term(4);
            let x = dice.below(100);
            let start = dice.below(60) - 30;
            let text = term.spell(&names);
            let mut formula = Formula::new(&text, None, &["x", "k"]).unwrap();
            let expected: Option<Vec<i64>> = (start..start + LENGTH as i64)
                .map(|k| formula.evaluate(&[], &[x, k]).ok())
                .collect();
            assert_eq!(
                forecast_values(&term, &[x, start]),
                expected,
                "{text} from x={x} k={start}"
            );
        }
    }
}
