//! Checking a guess against the whole table, in one pass and constant memory.

use std::ops::Range;

use pilebase::position::BagBounds;
use pilebase::position::Numbering;

use super::evidence::Evidence;
use super::finders::Guess;
use super::subject::{Subject, each_opening};
use super::term::{Piece, Term};
use crate::{Error, Solution};

/// What the table says of a guess; `None` if it has too many exceptions.
pub(super) fn confirm(
    solution: &Solution,
    subject: Subject,
    guess: &Guess,
) -> Result<Option<Evidence>, Error> {
    let mut pass = Pass {
        solution,
        subject,
        evidence: Evidence::default(),
        marks: Vec::new(),
        codes: Vec::new(),
    };
    let (mut holds, mut position, mut cycle, mut tile) = (true, Vec::new(), Vec::new(), Vec::new());
    if subject == Subject::Openings {
        each_opening(solution, |n, value| {
            if guess.covers(&[n]) {
                pass.evidence.count(value, 1);
                holds = pass.evidence.admits(&guess.term, &[n], value);
            }
            holds
        })?;
        return Ok(holds.then_some(pass.evidence));
    }
    solution.spans(|first, mut cells| {
        first.clone_into(&mut position);
        if let Numbering::Ranks(bags) = solution.numbering() {
            holds = pass.bags(&guess.term, bags.bounds(), &mut position, cells)?;
            return Ok(holds);
        }
        let last = position.len() - 1;
        if let Some(&(_, start)) = guess
            .from
            .iter()
            .find(|&&(axis, start)| axis == last && start > first[last])
        {
            (cells.start, position[last]) = (cells.start + start.abs_diff(first[last]), start);
        }
        if cells.is_empty() || !guess.covers(&position) {
            return Ok(true);
        }
        pass.read(cells.clone())?;
        let skipped = position[last] - first[last];
        holds = guess.term.forecast(
            &mut position,
            (0, cells.end - cells.start),
            &mut cycle,
            &mut |piece| {
                let mut except = |offset: u64, value: u32| {
                    let mut place = first.to_vec();
                    place[last] += skipped + offset as i64;
                    pass.evidence.except(place, value)
                };
                match subject.outcome() {
                    Some(_) => compare_marks(&piece, &pass.marks, &mut tile, &mut except),
                    None => compare_codes(&piece, &pass.codes, &mut except),
                }
            },
        );
        Ok(holds)
    })?;
    Ok(holds.then_some(pass.evidence))
}

struct Pass<'a> {
    solution: &'a Solution,
    subject: Subject,
    evidence: Evidence,
    /// The span in hand: its members if the subject is a set, or else its values.
    marks: Vec<u64>,
    codes: Vec<u32>,
}

impl Pass<'_> {
    fn read(&mut self, cells: Range<u64>) -> Result<(), Error> {
        let length = cells.end - cells.start;
        if let Some(outcome) = self.subject.outcome() {
            self.solution.marks(cells, outcome, &mut self.marks)?;
            let members: u64 = self
                .marks
                .iter()
                .map(|word| u64::from(word.count_ones()))
                .sum();
            self.evidence.count(1, members);
            self.evidence.count(0, length - members);
        } else {
            self.solution.codes(cells, &mut self.codes)?;
            self.codes
                .iter()
                .for_each(|&code| self.evidence.count(code, 1));
        }
        Ok(())
    }

    fn bags(
        &mut self,
        term: &Term,
        bounds: BagBounds,
        bag: &mut Vec<i64>,
        cells: Range<u64>,
    ) -> Result<bool, Error> {
        self.read(cells.clone())?;
        Ok((0..(cells.end - cells.start) as usize).all(|at| {
            if at > 0 {
                next_bag(bag, bounds);
            }
            let value = self
                .codes
                .get(at)
                .copied()
                .unwrap_or_else(|| (self.marks[at / 64] >> (at % 64)) as u32 & 1);
            self.evidence.admits(term, bag, value)
        }))
    }
}

/// Steps to the next bag in dictionary order, which is far cheaper than finding it from its rank.
fn next_bag(bag: &mut Vec<i64>, bounds: BagBounds) {
    let mut room = bounds.total as i64 - bag.iter().sum::<i64>();
    if room > 0 && (bag.len() as u64) < bounds.count {
        return bag.push(1);
    }
    while let Some(pile) = bag.pop() {
        if room > 0 && pile < bag.last().copied().unwrap_or(bounds.size as i64) {
            return bag.push(pile + 1);
        }
        room += pile;
    }
}

/// Hands `except` each cell whose mark the piece gets wrong, while it returns `true`. `tile` is working memory.
fn compare_marks(
    piece: &Piece,
    marks: &[u64],
    tile: &mut Vec<u64>,
    except: &mut impl FnMut(u64, u32) -> bool,
) -> bool {
    let (start, end, period) = (
        piece.offset,
        piece.offset + piece.length,
        piece.cycle.len() as u64,
    );
    let words = start / 64..end.div_ceil(64);
    // The words repeat after at most `period` of them, so only those are built bit by bit.
    tile.clear();
    if let [constant] = piece.cycle {
        tile.push(if *constant == 0 { 0 } else { u64::MAX });
    } else {
        let distinct = period >> period.trailing_zeros().min(6);
        let (count, from, to) = match words.end - words.start {
            all if all <= distinct => (all, start, end),
            _ => (distinct, 64 * words.start, 64 * (words.start + distinct)),
        };
        tile.resize(count as usize, 0);
        let phase = (period - (start - from) % period) % period;
        for (cell, &value) in (from..to).zip(piece.cycle.iter().cycle().skip(phase as usize)) {
            tile[(cell / 64 - words.start) as usize] |= u64::from(value != 0) << (cell % 64);
        }
    }
    for (word, expected) in words.zip(tile.iter().cycle()) {
        let actual = marks[word as usize];
        let mut wrong = actual ^ expected;
        if wrong != 0 {
            wrong &= u64::MAX << start.saturating_sub(64 * word)
                & u64::MAX >> (64 * word + 64).saturating_sub(end);
        }
        while wrong != 0 {
            let bit = wrong.trailing_zeros();
            if !except(64 * word + u64::from(bit), (actual >> bit) as u32 & 1) {
                return false;
            }
            wrong &= wrong - 1;
        }
    }
    true
}

/// Hands `except` each cell whose value the piece gets wrong, while it returns `true`.
fn compare_codes(piece: &Piece, codes: &[u32], except: &mut impl FnMut(u64, u32) -> bool) -> bool {
    let (mut phase, mut added) = (0, 0i64);
    (piece.offset..piece.offset + piece.length).all(|cell| {
        let (expected, actual) = (piece.cycle[phase].wrapping_add(added), codes[cell as usize]);
        phase += 1;
        if phase == piece.cycle.len() {
            (phase, added) = (0, added.wrapping_add(piece.step));
        }
        expected == i64::from(actual) || except(cell, actual)
    })
}
