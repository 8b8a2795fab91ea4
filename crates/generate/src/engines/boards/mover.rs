//! The moves of packed positions: by the circuit where it can be trusted, and else by the interpreter.

use pilebase::Outcome;
use pilebase::position::image;
use pilebase_rules::interpreter::{Target, Walker};

use super::moves::{Lane, Moves};
use super::planes::{Block, LANES, fixed};
use super::runner::Runner;
use super::{Aspect, Board};
use crate::engines::reference::classes::examine;
use crate::packing::Packed;
use crate::trace::{Counter, Work};
use crate::{Error, RulesError};

/// The interpreter takes about as long for one position as so many gates do for a block.
const GATES_PER_POSITION: usize = 1 << 11;
/// The interpreter is given fewer positions at once if they have more moves than this.
const MOVES_IN_A_BATCH: usize = 1 << 16;
const SAMPLE: usize = 64;

/// One thread's way to the rules.
pub(super) struct Mover<'a, const W: usize> {
    board: &'a Board<'a>,
    runner: Option<Runner<'a, W>>,
    walker: Walker<'a>,
    position: Vec<i64>,
    batch_length: usize,
    moves: Moves<W>,
    by_circuit: Counter<'a>,
    by_interpreter: Counter<'a>,
}

impl<'a, const W: usize> Mover<'a, W> {
    pub fn new(board: &'a Board) -> Mover<'a, W> {
        let circuit = board.plan.circuit.as_ref().ok();
        Mover {
            board,
            runner: circuit.map(|circuit| Runner::new(board, circuit)),
            walker: Walker::new(board.game),
            position: Vec::new(),
            batch_length: if circuit.is_some() { LANES } else { 1 },
            moves: Moves::new(),
            by_circuit: board.monitor.trace.counter(Work::CircuitMoves),
            by_interpreter: board.monitor.trace.counter(Work::InterpretedMoves),
        }
    }

    /// Visits the moves of some positions a batch at a time, with the place of the batch's first.
    /// The targets are representatives.
    pub fn each_batch(
        &mut self,
        positions: &[Packed<W>],
        mut visit: impl FnMut(usize, &Moves<W>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut first = 0;
        while first < positions.len() {
            let batch = &positions[first..positions.len().min(first + self.batch_length)];
            self.board.report()?;
            self.expand(batch, Aspect::Representatives)?;
            visit(first, &self.moves)?;
            first += batch.len();
            if self.runner.is_none() {
                let fitting = batch.len() * MOVES_IN_A_BATCH / self.moves.to.len().max(1);
                self.batch_length = fitting.clamp(1, LANES.min(2 * self.batch_length));
            }
        }
        Ok(())
    }

    /// About how many targets each of some positions has. They are in the order of their hashes, so
    /// the first are a fair sample.
    pub fn breadth(&mut self, positions: &[Packed<W>]) -> Result<usize, Error> {
        let sample = &positions[..positions.len().min(SAMPLE)];
        let mut targets = 0;
        let counted = self.each_batch(sample, |_, moves| {
            targets += moves.to.len();
            Ok(())
        });
        match counted {
            // It will come up again, where it can be blamed on a position.
            Ok(()) | Err(Error::Rules(_)) => Ok(targets / sample.len().max(1) + 1),
            Err(error) => Err(error),
        }
    }

    fn expand(&mut self, positions: &[Packed<W>], aspect: Aspect) -> Result<(), RulesError> {
        self.moves.clear();
        self.moves.positions = positions.len();
        let gates = (self.board.plan.circuit.as_ref()).map_or(0, |circuit| circuit.gates.len());
        let is_worth_it = gates <= GATES_PER_POSITION * positions.len();
        let mut doubtful = Vec::new();
        match &mut self.runner {
            Some(runner) if is_worth_it => {
                let lanes = self.board.simd.run(
                    #[inline(always)]
                    || runner.run(positions, aspect, &mut self.moves),
                );
                lanes.each(|lane| doubtful.push(lane));
            }
            _ => doubtful.extend(0..positions.len()),
        }
        self.by_circuit.add(positions.len() - doubtful.len());
        self.by_interpreter.add(doubtful.len());
        let mut lanes = doubtful.into_iter();
        lanes.try_for_each(|lane| self.interpret(lane as Lane, positions[lane], aspect))
    }

    fn interpret(
        &mut self,
        lane: Lane,
        packed: Packed<W>,
        aspect: Aspect,
    ) -> Result<(), RulesError> {
        let (packing, symmetries) = (&self.board.plan.packing, &self.board.plan.symmetries);
        let turn = &symmetries.elements()[aspect.symmetry()];
        packing.unpack(packed, &mut self.position);
        if aspect.symmetry() != 0 {
            self.position = image(turn, &self.position).collect();
        }
        if let Some(outcome) = self.walker.ending(&self.position)? {
            self.moves.ended.push((lane, outcome));
            return Ok(());
        }

        let pack = |part: &[i64]| match aspect {
            Aspect::Representatives => packing.pack(image(symmetries.to_least(part), part)),
            Aspect::Through(_) => packing.pack(turned_back(turn, part)),
        };
        let moves = &mut self.moves;
        self.walker.targets(&self.position, |play, targets| {
            let first = moves.to.len();
            let mut result = Outcome::Lose;
            for (part, target) in play.parts().zip(targets) {
                match *target {
                    Target::Cell(_) | Target::Class => moves.to.push(pack(part)),
                    Target::Ended(outcome) => result = outcome,
                }
            }
            if moves.to.len() == first {
                moves.finishing.push((lane, result));
            }
            moves.further_parts.extend(first + 1..moves.to.len());
            moves.from.resize(moves.to.len(), lane);
            true
        })
    }

    /// Checks that every image of these positions ends and moves as the position does.
    ///
    /// Each side is summed up in 64 bits that do not depend on the order of the moves. Where those
    /// differ the interpreter decides, since a move may only be listed twice.
    pub fn check_symmetries(&mut self, positions: &[Packed<W>]) -> Result<(), Error> {
        if self.board.plan.is_symmetric {
            return Ok(());
        }
        for batch in positions.chunks(self.batch_length) {
            let own = self.digests(batch, 0)?;
            for symmetry in 1..self.board.sources.len() {
                let of_images = self.digests(batch, symmetry)?;
                for lane in (0..batch.len()).filter(|&lane| own[lane] != of_images[lane]) {
                    self.examine(batch[lane])?;
                }
            }
        }
        Ok(())
    }

    /// The error that the reference engine finds at a position, if any.
    pub fn examine(&mut self, packed: Packed<W>) -> Result<(), RulesError> {
        self.board.plan.packing.unpack(packed, &mut self.position);
        examine(
            &mut self.walker,
            &self.board.plan.symmetries,
            &self.position,
        )
    }

    fn digests(&mut self, positions: &[Packed<W>], symmetry: usize) -> Result<Vec<u64>, Error> {
        self.board.report()?;
        self.expand(positions, Aspect::Through(symmetry))?;
        let moves = &self.moves;
        let mut digests = vec![0u64; positions.len()];
        let mut add = |lane: Lane, digest: u64| {
            let sum = &mut digests[usize::from(lane)];
            *sum = sum.wrapping_add(mix(digest));
        };
        for (kind, results) in [(1, &moves.ended), (2, &moves.finishing)] {
            for &(lane, outcome) in results {
                add(lane, 4 * kind + outcome as u64);
            }
        }
        let mut further_parts = moves.further_parts.iter().peekable();
        let mut of_move = 0u64;
        for (at, (&lane, part)) in moves.from.iter().zip(&moves.to).enumerate() {
            of_move = of_move.wrapping_add(part.iter().fold(0, |own, &word| mix(own ^ word)));
            if further_parts.next_if_eq(&&(at + 1)).is_none() {
                add(lane, std::mem::take(&mut of_move));
            }
        }
        Ok(digests)
    }
}

/// The position whose image this is.
fn turned_back(permutation: &[u8], image: &[i64]) -> Vec<i64> {
    let mut position = vec![0; image.len()];
    for (&axis, &coordinate) in permutation.iter().zip(image) {
        position[usize::from(axis)] = coordinate;
    }
    position
}

/// A bijection in which every bit of the result depends on every bit of the number.
#[inline(always)]
fn mix(number: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let round = |own: u64| (own ^ own >> 29).wrapping_mul(ODD);
    round(round(round(number.wrapping_add(ODD))))
}

/// How many positions are in the classes of these representatives.
pub(super) fn count_positions<const W: usize>(board: &Board, representatives: &[Packed<W>]) -> u64 {
    let order = board.sources.len() as u64;
    let mut positions = order * representatives.len() as u64;
    let mut block = Block::<W>::new();
    for batch in representatives.chunks(LANES).filter(|_| order > 1) {
        // A position that n symmetries leave as it is has an nth as many images.
        let mut fixing = [1u32; LANES];
        board.simd.run(
            #[inline(always)]
            || {
                block.load(batch);
                for sources in &board.sources[1..] {
                    fixed(block.planes(), sources).each(|lane| fixing[lane] += 1);
                }
            },
        );
        for &count in fixing[..batch.len()].iter().filter(|&&count| count > 1) {
            positions -= order - order / u64::from(count);
        }
    }
    positions
}
