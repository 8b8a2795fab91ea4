//! The values that a span of the table has, and comparing a prediction with them.

use std::ops::Range;

use pilebase::Outcome;

use crate::pattern::evidence::GuessEvidence;
use crate::pattern::subject::Subject;
use crate::pattern::term::Prediction;
use crate::{Error, Solution};

/// The cells in a word of marks.
const WORD: u64 = u64::BITS as u64;

pub(super) enum ActualValues {
    /// A set, which is compared a word at a time.
    Marks {
        /// That of the members.
        outcome: Outcome,
        /// A bit for each cell, set for a member.
        marks: Vec<u64>,
        /// Working memory for the marks that a prediction gives.
        tile: Vec<u64>,
    },
    /// Grundy values, each of which is its own code.
    Codes(Vec<u32>),
}

impl ActualValues {
    pub fn new(subject: Subject) -> ActualValues {
        match subject.outcome() {
            Some(outcome) => ActualValues::Marks {
                outcome,
                marks: Vec::new(),
                tile: Vec::new(),
            },
            None => ActualValues::Codes(Vec::new()),
        }
    }

    /// Turns to another span, and counts its values as evidence.
    pub fn read(
        &mut self,
        solution: &Solution,
        cells: Range<u64>,
        evidence: &mut GuessEvidence,
    ) -> Result<(), Error> {
        let length = cells.end - cells.start;
        match self {
            ActualValues::Marks { outcome, marks, .. } => {
                solution.marks(cells, *outcome, marks)?;
                let members = marks.iter().map(|word| u64::from(word.count_ones())).sum();
                evidence.count(1, members);
                evidence.count(0, length - members);
            }
            ActualValues::Codes(codes) => {
                solution.codes(cells, codes)?;
                for &code in codes.iter() {
                    evidence.count(code, 1);
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, cell: usize) -> u32 {
        match self {
            ActualValues::Marks { marks, .. } => (marks[cell / 64] >> (cell % 64)) as u32 & 1,
            ActualValues::Codes(codes) => codes[cell],
        }
    }

    /// Hands `except` each cell that the prediction gets wrong and its true value, while it
    /// returns `true`. Says whether it always did.
    #[inline]
    pub fn compare(
        &mut self,
        prediction: &Prediction,
        except: &mut impl FnMut(u64, u32) -> bool,
    ) -> bool {
        match self {
            ActualValues::Marks { marks, tile, .. } => {
                build_tile(prediction, tile);
                compare_marks(&prediction.cells, tile, marks, except)
            }
            ActualValues::Codes(codes) => compare_codes(prediction, codes, except),
        }
    }
}

/// The words of marks that hold some cells.
fn words_of(cells: &Range<u64>) -> Range<u64> {
    cells.start / WORD..cells.end.div_ceil(WORD)
}

/// Writes the words of marks that a prediction gives, from that of its first cell until they
/// repeat. The bits of cells outside the prediction may be anything.
fn build_tile(prediction: &Prediction, tile: &mut Vec<u64>) {
    let Prediction { cells, cycle, .. } = prediction;
    tile.clear();
    if let [constant] = cycle {
        tile.push(if *constant == 0 { 0 } else { u64::MAX });
        return;
    }
    // The words repeat after `period / gcd(period, 64)` of them: after 3 for a period of 12.
    let period = cycle.len() as u64;
    let distinct = period >> period.trailing_zeros().min(WORD.ilog2());
    let words = words_of(cells);
    let needed = words.end - words.start;
    // A word that is used again needs all its bits, also those before the first cell.
    let filled = if needed <= distinct {
        cells.clone()
    } else {
        WORD * words.start..WORD * (words.start + distinct)
    };
    let lead = cells.start - filled.start;
    let phase = (period - lead % period) % period;

    tile.resize(needed.min(distinct) as usize, 0);
    for (cell, &value) in filled.zip(cycle.iter().cycle().skip(phase as usize)) {
        tile[(cell / WORD - words.start) as usize] |= u64::from(value != 0) << (cell % WORD);
    }
}

fn compare_marks(
    cells: &Range<u64>,
    tile: &[u64],
    marks: &[u64],
    except: &mut impl FnMut(u64, u32) -> bool,
) -> bool {
    for (word, expected) in words_of(cells).zip(tile.iter().cycle()) {
        let actual = marks[word as usize];
        let mut wrong = actual ^ expected;
        if wrong == 0 {
            continue;
        }
        let first = WORD * word;
        // Only the bits of `cells` count.
        wrong &= u64::MAX << cells.start.saturating_sub(first);
        wrong &= u64::MAX >> (first + WORD).saturating_sub(cells.end);
        while wrong != 0 {
            let bit = wrong.trailing_zeros();
            if !except(first + u64::from(bit), (actual >> bit) as u32 & 1) {
                return false;
            }
            wrong &= wrong - 1;
        }
    }
    true
}

fn compare_codes(
    prediction: &Prediction,
    codes: &[u32],
    except: &mut impl FnMut(u64, u32) -> bool,
) -> bool {
    let mut phase = 0;
    let mut added = 0i64;
    for cell in prediction.cells.clone() {
        let expected = prediction.cycle[phase].wrapping_add(added);
        let actual = codes[cell as usize];
        if expected != i64::from(actual) && !except(cell, actual) {
            return false;
        }
        phase += 1;
        if phase == prediction.cycle.len() {
            phase = 0;
            added = added.wrapping_add(prediction.step);
        }
    }
    true
}
