//! Guessing an automaton from the labels of a box of points.
//!
//! Beginnings of words are taken shortest first. Each joins the first state that agrees with it on
//! every ending that the sample knows for both, or else founds a state. This is Trakhtenbrot and
//! Barzdin's method: if the labels have an automaton, every large enough box gives exactly that.
//! A smaller box gives some other, so the result is only ever a guess.

mod sample;
mod sorter;

pub use sample::{Reading, Sample, Side, UNKNOWN};

use crate::numeration::Prefix;
use crate::{Automaton, Budget, Exhausted, Label, Map, Numeration, State, Track};
use sample::{Block, Ending, Evidence};
use sorter::Sorter;

/// Larger guesses are a copy of the sample, or too large to check.
const MOST_STATES: usize = 1 << 12;
const MOST_LETTERS: usize = 1 << 16;
/// What setting up the blocks of a beginning is worth.
const STEPS_OF_A_BEGINNING: usize = 32;

/// The digits that were read first.
struct Beginning {
    prefixes: Vec<Prefix>,
    /// A bit for each track whose next digit must be 0.
    full: u64,
    blocks: Vec<Block>,
    label: Label,
}

struct Learner<'a> {
    evidence: Evidence<'a>,
    numeration: Numeration,
    /// The first beginning of each state.
    founders: Vec<Beginning>,
    /// One for each value of `full`, since those have different endings.
    sorters: Map<u64, Sorter>,
    budget: &'a Budget,
}

impl Learner<'_> {
    /// `None` if the sample does not have its label.
    fn beginning(&self, prefixes: Vec<Prefix>, full: u64) -> Option<Beginning> {
        let blocks = self.evidence.blocks(&prefixes, full);
        let label = self.evidence.own_label(&blocks);
        (label != UNKNOWN).then_some(Beginning {
            prefixes,
            full,
            blocks,
            label,
        })
    }

    /// The prefixes and the full tracks after a letter, unless the numeration never writes it there.
    fn extend(&self, state: State, mut letter: usize) -> Option<(Vec<Prefix>, u64)> {
        let (numeration, founder) = (self.numeration, &self.founders[state]);
        let mut prefixes = founder.prefixes.clone();
        let mut full = 0;
        for (track, prefix) in prefixes.iter_mut().enumerate().rev() {
            let digit = (letter % numeration.radix()) as u8;
            letter /= numeration.radix();
            if digit != 0 && founder.full >> track & 1 == 1 {
                return None;
            }
            *prefix = numeration.add(numeration.shift(*prefix), digit.into());
            full |= u64::from(numeration.is_full(digit)) << track;
        }
        Some((prefixes, full))
    }

    /// The state that a beginning joins or founds.
    fn state_of(&mut self, beginning: Beginning) -> Result<State, Exhausted> {
        let evidence = &self.evidence;
        let sorter = self.sorters.entry(beginning.full).or_default();
        let mut candidates = Vec::new();
        let label_at = |ending: &Ending| evidence.label(&beginning.blocks, ending);
        let forks = sorter.candidates(&label_at, &mut candidates);
        self.budget.spend(STEPS_OF_A_BEGINNING + forks)?;
        candidates.sort_unstable();

        let mut differences = Vec::new();
        for state in candidates {
            let blocks = &self.founders[state].blocks;
            match evidence.difference(blocks, &beginning.blocks, self.budget)? {
                Some(ending) => differences.push((state, ending)),
                None => return Ok(state),
            }
        }
        let state = self.founders.len();
        self.founders.push(beginning);
        let label_of =
            |state: State, ending: &Ending| evidence.label(&self.founders[state].blocks, ending);
        sorter.insert(state, &differences, &label_of);
        Ok(state)
    }

    /// The next state for each state and letter, where the numeration writes that letter. The
    /// whole is `None` if the sample is too small to tell.
    fn transitions(&mut self, letters: usize) -> Result<Option<Vec<Option<State>>>, Exhausted> {
        let zeros = vec![Prefix::default(); self.evidence.tracks()];
        let Some(start) = self.beginning(zeros, 0) else {
            return Ok(None);
        };
        // Leading zeros stay in the start.
        let mut next = vec![Some(self.state_of(start)?)];
        while next.len() < self.founders.len() * letters {
            let Some((prefixes, full)) = self.extend(next.len() / letters, next.len() % letters)
            else {
                next.push(None);
                continue;
            };
            match self.beginning(prefixes, full) {
                Some(beginning) if self.founders.len() <= MOST_STATES => {
                    next.push(Some(self.state_of(beginning)?));
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(next))
    }
}

impl Sample {
    /// A guess at the automaton of which this is a sample; `None` if it is too small for one.
    pub fn learn(
        &self,
        numeration: Numeration,
        reading: Reading,
        budget: &Budget,
    ) -> Result<Option<Automaton>, Exhausted> {
        let mut learner = Learner {
            evidence: Evidence::new(self, numeration, reading),
            numeration,
            founders: Vec::new(),
            sorters: Map::default(),
            budget,
        };
        let tracks: Vec<Track> = (0..learner.evidence.tracks()).collect();
        let letters = numeration.radix().saturating_pow(tracks.len() as u32);
        if letters > MOST_LETTERS {
            return Ok(None);
        }
        let Some(next) = learner.transitions(letters)? else {
            return Ok(None);
        };
        // A state, followed by the digits of a letter so far.
        let read = |place: &Option<usize>, index: usize, digit: u8| {
            let place = (*place)? * numeration.radix() + usize::from(digit);
            if index + 1 < tracks.len() {
                return Some(place);
            }
            next[place]
        };
        let label = |state: &Option<State>| state.map_or(0, |state| learner.founders[state].label);
        Automaton::explore(numeration, &tracks, Some(0), read, label, budget).map(Some)
    }
}
