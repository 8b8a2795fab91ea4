//! Counting, adding and checking a claim over a selection, on all threads.
//!
//! The table is cut into stretches, whose totals are put together in order. So neither the
//! counterexamples nor the error depend on the threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use pilebase::Outcome;

use super::marker::{OnRows, RowMarker};
use super::{Expression, Selected, Selection};
use crate::scan::count_marks;
use crate::verify::{Counterexample, Crew, TrueOf};
use crate::{Error, Solution};

/// A check stops after this many counterexamples.
const MAX_COUNTEREXAMPLES: usize = 5;
/// A stretch has at least so many cells, and a table at most so many stretches.
const CELLS_IN_A_STRETCH: u64 = 1 << 16;
const STRETCHES: u64 = 1 << 12;

#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    Count,
    Sum(&'a Expression),
    Claim(&'a Expression, TrueOf),
}

#[derive(Default)]
pub(crate) struct Totals {
    pub count: u64,
    pub sum: i128,
    pub counterexamples: Vec<Counterexample>,
}

impl Totals {
    pub fn of(
        solution: &Solution,
        selection: &Selection,
        question: Question,
        crew: &Crew,
    ) -> Result<Totals, Error> {
        if selection.openings {
            let mut adder = Adder::new(question);
            selection.clone().each(solution, |item| adder.add(item))?;
            return Ok(adder.totals);
        }
        let cells = solution.cells();
        let stretches = Mutex::new(Stretches::default());
        let _ = crew.run(
            cells,
            CELLS_IN_A_STRETCH.max(cells / STRETCHES),
            || (RowMarker::new(solution, selection), Adder::new(question)),
            |(marker, adder), cells| {
                let ended = adder.add_cells(solution, marker, cells.clone());
                let mut stretches = stretches.lock().unwrap_or_else(PoisonError::into_inner);
                stretches.insert(cells.start, std::mem::take(&mut adder.totals), ended)
            },
        );
        stretches
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .in_order()
    }

    fn has_enough(&self) -> bool {
        self.counterexamples.len() >= MAX_COUNTEREXAMPLES
    }
}

/// The totals of each stretch by its first cell, up to any error in it.
#[derive(Default)]
struct Stretches {
    done: BTreeMap<u64, (Totals, Result<(), Error>)>,
    counterexamples: usize,
}

/// No later stretch can matter.
struct Enough;

impl Stretches {
    fn insert(
        &mut self,
        start: u64,
        totals: Totals,
        ended: Result<(), Error>,
    ) -> Result<(), Enough> {
        self.counterexamples += totals.counterexamples.len();
        let goes_on = ended.is_ok() && self.counterexamples < MAX_COUNTEREXAMPLES;
        self.done.insert(start, (totals, ended));
        goes_on.then_some(()).ok_or(Enough)
    }

    fn in_order(self) -> Result<Totals, Error> {
        let mut all = Totals::default();
        for (own, ended) in self.done.into_values() {
            all.count += own.count;
            all.sum += own.sum;
            all.counterexamples.extend(own.counterexamples);
            if all.has_enough() {
                all.counterexamples.truncate(MAX_COUNTEREXAMPLES);
                break;
            }
            ended?;
        }
        Ok(all)
    }
}

/// One thread's working memory for a question.
struct Adder<'a> {
    question: Question<'a>,
    expression: Option<Expression>,
    on_rows: Option<OnRows<'a>>,
    losses: Vec<u64>,
    totals: Totals,
}

impl<'a> Adder<'a> {
    fn new(question: Question<'a>) -> Adder<'a> {
        let expression = match question {
            Question::Count => None,
            Question::Sum(expression) | Question::Claim(expression, _) => Some(expression),
        };
        Adder {
            question,
            expression: expression.cloned(),
            on_rows: expression.and_then(OnRows::of),
            losses: Vec::new(),
            totals: Totals::default(),
        }
    }

    fn add_cells(
        &mut self,
        solution: &Solution,
        marker: &mut RowMarker,
        cells: Range<u64>,
    ) -> Result<(), Error> {
        solution.spans_among(cells, |first, cells| {
            marker.mark(first, cells)?;
            if marker.is_exact && self.add_at_once(solution, marker, first)? {
                return Ok(true);
            }
            marker.each(first, &mut |item| self.add(item))
        })
    }

    /// Adds a whole span, unless it must be taken one by one, as it must to name a counterexample.
    fn add_at_once(
        &mut self,
        solution: &Solution,
        marker: &mut RowMarker,
        first: &[i64],
    ) -> Result<bool, Error> {
        let sum = match &mut self.on_rows {
            Some(expression) => marker.evaluate(expression, first)?,
            None => None,
        };
        match (self.question, sum) {
            (Question::Count, _) => {}
            (_, None) => return Ok(false),
            (Question::Sum(_), Some(sum)) => self.totals.sum += sum,
            (Question::Claim(_, true_of), Some(_)) => {
                if !self.is_borne_out(solution, marker, true_of)? {
                    return Ok(false);
                }
            }
        }
        self.totals.count += count_marks(&marker.marks);
        Ok(true)
    }

    /// Whether the claim was true of just those marked positions that it should be true of.
    fn is_borne_out(
        &mut self,
        solution: &Solution,
        marker: &RowMarker,
        true_of: TrueOf,
    ) -> Result<bool, Error> {
        match true_of {
            TrueOf::All => Ok(marker.kept == marker.marks),
            TrueOf::Losses => {
                solution.marks(marker.cells.clone(), Outcome::Lose, &mut self.losses)?;
                let pairs = marker.marks.iter().zip(&self.losses);
                let expected = pairs.map(|(mark, lost)| mark & lost);
                Ok(expected.eq(marker.kept.iter().copied()))
            }
        }
    }

    /// Adds one item, and says whether to go on.
    #[inline]
    fn add(&mut self, item: Selected) -> Result<bool, Error> {
        self.totals.count += 1;
        let value = self
            .expression
            .as_mut()
            .map_or(Ok(0), |own| own.evaluate(item))?;
        let should_be_true = match self.question {
            Question::Count | Question::Sum(_) => {
                self.totals.sum += i128::from(value);
                return Ok(true);
            }
            Question::Claim(_, TrueOf::Losses) => item.value.outcome() == Outcome::Lose,
            Question::Claim(_, TrueOf::All) => true,
        };
        if (value != 0) != should_be_true {
            self.totals.counterexamples.push(Counterexample {
                opening: item.opening,
                position: item.position.to_vec(),
                value: item.value,
            });
        }
        Ok(!self.totals.has_enough())
    }
}
