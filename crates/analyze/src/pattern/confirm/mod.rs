//! Checking a guess against the whole table, in one pass and constant memory.

mod actual;

use std::ops::Range;

use pilebase::position::{BagBounds, Numbering};

use super::evidence::GuessEvidence;
use super::guess::Guess;
use super::subject::{Subject, each_opening};
use super::term::{Forecaster, Probe};
use super::topic::Topic;
use crate::answer::Selection;
use crate::{Error, Solution};
use actual::ActualValues;

/// What the table says of a guess; `None` if it fails somewhere, or has too many exceptions.
pub(super) fn confirm(
    solution: &Solution,
    topic: &Topic,
    guess: &Guess,
) -> Result<Option<GuessEvidence>, Error> {
    let mut pass = GuessCheck {
        solution,
        guess,
        actual: ActualValues::new(topic.subject),
        evidence: GuessEvidence::default(),
        stands: true,
    };
    match (topic.subject, &topic.filter, solution.numbering()) {
        (Subject::Openings, ..) => pass.over_openings(topic)?,
        (_, Some(filter), _) => pass.over_selection(topic, filter.selection())?,
        (_, None, Numbering::Classes(_)) => pass.over_selection(topic, Selection::default())?,
        (_, None, Numbering::Grid(_)) => pass.over_rows()?,
        (_, None, Numbering::Ranks(ranks)) => pass.over_bags(ranks.bounds())?,
    }
    Ok(pass.stands.then_some(pass.evidence))
}

/// One pass over a table, which stops as soon as the guess falls.
struct GuessCheck<'a> {
    solution: &'a Solution,
    guess: &'a Guess,
    /// Of the span in hand.
    actual: ActualValues,
    evidence: GuessEvidence,
    stands: bool,
}

impl GuessCheck<'_> {
    fn over_openings(&mut self, topic: &Topic) -> Result<(), Error> {
        let mut probe = topic.probe(&self.guess.term);
        each_opening(self.solution, topic, |n, value| {
            self.visit(&mut probe, &[n], value)
        })
    }

    fn over_selection(&mut self, topic: &Topic, mut selection: Selection) -> Result<(), Error> {
        let mut probe = topic.probe(&self.guess.term);
        selection.each(self.solution, |item| {
            Ok(self.visit(&mut probe, item.position, topic.subject.number(item.value)))
        })
    }

    /// Tries the guess at one position, and says whether it still stands.
    #[inline]
    fn visit(&mut self, probe: &mut Probe, position: &[i64], value: u32) -> bool {
        if self.guess.covers(position) {
            self.evidence.count(value, 1);
            self.stands = self.evidence.admits(probe, position, value);
        }
        self.stands
    }

    fn over_rows(&mut self) -> Result<(), Error> {
        let mut forecaster = Forecaster::new(&self.guess.term);
        let mut first = Vec::new();
        self.solution.spans(|position, mut cells| {
            position.clone_into(&mut first);
            self.skip_to_threshold(&mut first, &mut cells);
            if cells.is_empty() || !self.guess.covers(&first) {
                return Ok(true);
            }
            let length = cells.end - cells.start;
            self.actual.read(self.solution, cells, &mut self.evidence)?;
            let mut except = |offset: u64, value: u32| {
                let mut position = first.clone();
                position[first.len() - 1] += offset as i64;
                self.evidence.except(position, value)
            };
            self.stands = forecaster.forecast(&first, length, &mut |prediction| {
                self.actual.compare(&prediction, &mut except)
            });
            Ok(self.stands)
        })
    }

    /// Drops the start of a span, as far as the guess does not speak of it.
    fn skip_to_threshold(&self, first: &mut [i64], cells: &mut Range<u64>) {
        let last = first.len() - 1;
        for threshold in &self.guess.thresholds {
            if threshold.axis == last && threshold.least > first[last] {
                cells.start += threshold.least.abs_diff(first[last]);
                first[last] = threshold.least;
            }
        }
    }

    fn over_bags(&mut self, bounds: BagBounds) -> Result<(), Error> {
        let mut probe = Probe::on_bags(&self.guess.term);
        let mut bag = Vec::new();
        self.solution.spans(|first, cells| {
            first.clone_into(&mut bag);
            let length = (cells.end - cells.start) as usize;
            self.actual.read(self.solution, cells, &mut self.evidence)?;
            for at in 0..length {
                if !self.evidence.admits(&mut probe, &bag, self.actual.get(at)) {
                    self.stands = false;
                    break;
                }
                next_bag(&mut bag, bounds);
            }
            Ok(self.stands)
        })
    }
}

/// Steps to the next bag in dictionary order, which is far cheaper than finding it from its rank.
/// The last is followed by the empty bag.
fn next_bag(bag: &mut Vec<i64>, bounds: BagBounds) {
    let mut spare_stones = bounds.total as i64 - bag.iter().sum::<i64>();
    if spare_stones > 0 && (bag.len() as u64) < bounds.count {
        bag.push(1);
        return;
    }
    while let Some(pile) = bag.pop() {
        let largest = bag.last().copied().unwrap_or(bounds.size as i64);
        if spare_stones > 0 && pile < largest {
            bag.push(pile + 1);
            return;
        }
        spare_stones += pile;
    }
}
