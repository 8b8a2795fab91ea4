//! Games on sets: a word holds 64 of them, and a move is a shift under a mask.
//!
//! Words are solved in an order in which every move leads back. When the order reaches the upper
//! half of a run of 2^n words, the lower half is solved, so the moves whose highest change is that
//! bit are made for the whole upper half at once. Grundy values take one pass for each value.

mod planes;
mod words;

use pilebase::Outcome;
use pilebase::value::Valuation;
use pilebase_rules::Game;

use super::{Solved, Strategy};
use crate::Error;
use crate::memory::Buffer;
use crate::plan::subsets::SubsetPlan;
use crate::progress::Monitor;
use crate::work::Site;
use planes::Planes;
use words::{LOW_BITS, WordCube, WordMove};

const WORDS_IN_A_REPORT: usize = 1 << 12;
/// Roughly, for a move in a word.
const NANOSECONDS: f64 = 0.5;

pub(super) struct Subsets<'a> {
    game: &'a Game,
    plan: &'a SubsetPlan<'a>,
    words: u64,
    /// The moves that stay in a word, and the others by the highest bit of its number that they
    /// change.
    within: Vec<WordMove>,
    across: Vec<Vec<WordMove>>,
}

impl<'a> Subsets<'a> {
    pub fn new(game: &'a Game, plan: &'a SubsetPlan) -> Subsets<'a> {
        let mut moves = plan.moves.iter().map(|moves| WordMove::all(moves));
        let within = moves.by_ref().take(LOW_BITS as usize).flatten().collect();
        let across: Vec<_> = moves.collect();
        Subsets {
            game,
            plan,
            words: 1 << across.len(),
            within,
            across,
        }
    }

    fn move_count(&self) -> usize {
        self.plan.moves.iter().map(Vec::len).sum()
    }

    /// The sets that end the game in a loss, if any can.
    fn ended_losses(&self) -> Result<Option<Buffer<u64>>, Error> {
        if self.plan.ends.is_empty() {
            return Ok(None);
        }
        let mut lost = Buffer::zeroed(self.words)?;
        for &(cube, outcome) in self.plan.ends.iter().rev() {
            WordCube::new(cube).fill(&mut lost, outcome == Outcome::Lose);
        }
        Ok(Some(lost))
    }

    /// The sets that no move decides: those that end the game, and in misère play those that are
    /// won for lack of a move.
    fn decided(&self) -> Result<Buffer<u64>, Error> {
        let mut decided = Buffer::zeroed(self.words)?;
        if self.game.is_misere() {
            decided.fill(u64::MAX);
            for own in self.plan.moves.iter().flatten() {
                WordCube::new(own.from).fill(&mut decided, false);
            }
        }
        for &(cube, _) in &self.plan.ends {
            WordCube::new(cube).fill(&mut decided, true);
        }
        Ok(decided)
    }

    /// Turns the sets that cannot be lost by their moves into the sets that are lost.
    fn solve_words(
        &self,
        words: &mut [u64],
        ended: Option<&[u64]>,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let flipped = (self.plan.flipped >> LOW_BITS) as usize;
        for turn in 0..words.len() {
            let word = turn ^ flipped;
            if turn > 0 {
                let place = turn.trailing_zeros();
                for own in &self.across[place as usize] {
                    own.make_in_run(words, word, place);
                }
            }
            words[word] = self.solve_word(word, words[word], ended.map_or(0, |ended| ended[word]));
            if turn.is_multiple_of(WORDS_IN_A_REPORT) {
                monitor.report_share(turn as u64, self.words)?;
            }
        }
        Ok(())
    }

    /// Each round gets one more step of play right, and play inside a word is short.
    #[inline]
    fn solve_word(&self, word: usize, won: u64, ended: u64) -> u64 {
        let mut lost = !won | ended;
        loop {
            let legal = self.within.iter().filter(|own| own.from.has_word(word));
            let next = !legal.fold(won, |won, own| won | own.wins(lost)) | ended;
            if next == lost {
                return lost;
            }
            lost = next;
        }
    }

    /// The sets of value g are the losses once those of lower values are struck out.
    fn grundy_values(
        &self,
        zeros: Buffer<u64>,
        monitor: &Monitor,
    ) -> Result<Vec<Buffer<u64>>, Error> {
        let (mut taken, mut lost) = (zeros, Buffer::zeroed(self.words)?);
        let mut planes: Vec<Buffer<u64>> = Vec::new();
        for value in 1u32.. {
            if taken.iter().all(|&word| word == u64::MAX) {
                break;
            }
            lost.copy_from_slice(&taken);
            self.solve_words(&mut lost, None, monitor)?;
            if value.is_power_of_two() {
                planes.push(Buffer::zeroed(self.words)?);
            }
            let with_bit = planes
                .iter_mut()
                .enumerate()
                .filter(|(bit, _)| value >> bit & 1 == 1);
            for words in with_bit.map(|(_, plane)| plane).chain([&mut taken]) {
                words
                    .iter_mut()
                    .zip(lost.iter())
                    .for_each(|(word, lost)| *word |= lost);
            }
        }
        Ok(planes)
    }
}

impl Strategy for Subsets<'_> {
    fn explain(&self) -> Vec<String> {
        let bits = self.plan.moves.len();
        vec![
            "engine: subsets, 64 to a word".into(),
            format!(
                "moves: {} shifts under a mask, on sets of {bits} bits",
                self.move_count()
            ),
        ]
    }

    fn least_memory(&self) -> u64 {
        8 * self.words * (1 + u64::from(!self.plan.ends.is_empty()))
    }

    fn nanoseconds(&self, _: f64) -> f64 {
        self.words as f64 * self.move_count() as f64 * NANOSECONDS
    }

    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error> {
        let monitor = site.monitor;
        let mut lost = self.decided()?;
        self.solve_words(&mut lost, self.ended_losses()?.as_deref(), monitor)?;
        let planes = match self.game.valuation() {
            Valuation::Grundy => self.grundy_values(lost, monitor)?,
            Valuation::Outcome | Valuation::Remoteness => vec![lost],
        };
        Ok(Planes::new(self.plan, planes).into_solved())
    }
}
