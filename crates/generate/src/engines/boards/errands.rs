//! Solving a level when the values of the next are not all at hand: other ranks have some, or they do
//! not fit in memory together.
//!
//! Each target is asked at the *desk* that has its shard: some rank, in one of its passes. The answers
//! come back in the order of the questions, so they need no names. With one pass, each round is
//! answered at once. With more, the questions and the answers wait in the work folder, and the moves
//! are worked out a second time.

use std::ops::Range;

use super::answers::Answers;
use super::level::{CodeWriter, Level, SolvedLevel};
use super::moves::Moves;
use super::order::{hash, prefix};
use super::pace::Pace;
use super::solver::Solver;
use super::{Board, POSITIONS_IN_A_TASK};
use crate::packing::Packed;
use crate::team::{Parcels, portion};
use crate::trace::Work;
use crate::work::{Spool, SpoolWriter, Workshop};
use crate::{Error, threads};

/// A target is sorted out, packed and received. Its desk, its origin and its answers take 18 bytes more.
const fn bytes_of_a_target<const W: usize>() -> usize {
    3 * size_of::<Packed<W>>() + 18
}

/// Who answers for each shard of the later level. Desk `pass * ranks + rank` does.
pub(super) struct Desks<'a, const W: usize> {
    later: &'a SolvedLevel<W>,
    ranks: usize,
    passes: usize,
    of_shard: Vec<u32>,
}

impl<'a, const W: usize> Desks<'a, W> {
    /// `None` if one would do. All ranks must ask together.
    pub fn new(shop: &Workshop, later: &'a SolvedLevel<W>) -> Result<Option<Desks<'a, W>>, Error> {
        let fitting = (shop.budget.working() as u64 / Answers::bytes_of_a_shard(later)).max(1);
        let own = later.level.shards.chunks().len() as u64;
        let passes = shop.team.max(own.div_ceil(fitting))? as usize;
        let (ranks, shards) = (shop.team.count(), 1 << later.level.shard_bits);
        if passes * ranks == 1 {
            return Ok(None);
        }
        let mut of_shard = vec![0; shards];
        for desk in 0..passes * ranks {
            let of_rank = portion(0..shards, desk % ranks, ranks);
            of_shard[portion(of_rank, desk / ranks, passes)].fill(desk as u32);
        }
        Ok(Some(Desks {
            later,
            ranks,
            passes,
            of_shard,
        }))
    }

    fn of_pass(&self, pass: usize) -> Range<usize> {
        pass * self.ranks..(pass + 1) * self.ranks
    }

    /// What this rank answers from in a pass.
    fn open(&self, board: &Board, shop: &Workshop, pass: usize) -> Result<Answers<W>, Error> {
        let shards = portion(self.later.level.shards.chunks(), pass, self.passes);
        Answers::new(board, shop, self.later, shards)
    }
}

/// The moves of one task, while they wait for their answers.
#[derive(Default)]
struct Errand<const W: usize> {
    batches: Vec<Moves<W>>,
    /// The desk of each target, and the targets of each desk.
    desks: Vec<u32>,
    questions: Vec<Vec<Packed<W>>>,
}

impl<const W: usize> Errand<W> {
    fn begin(&mut self, desks: &Desks<W>) {
        self.batches.clear();
        self.desks.clear();
        self.questions.iter_mut().for_each(Vec::clear);
        (self.questions).resize_with(desks.passes * desks.ranks, Vec::new);
    }

    fn add(&mut self, moves: &Moves<W>, desks: &Desks<W>) {
        let (bits, first) = (desks.later.level.shard_bits, self.desks.len());
        let desk = |target| desks.of_shard[prefix(hash(target), bits)];
        self.desks.extend(moves.to.iter().map(desk));
        for (&desk, target) in self.desks[first..].iter().zip(&moves.to) {
            self.questions[desk as usize].push(*target);
        }
        self.batches.push(moves.without_targets());
    }

    /// Writes the key of each position. The answers of each desk start at `next` among the `replies`.
    fn judge(
        &self,
        solver: &mut Solver<W>,
        replies: &[u32],
        next: &mut [usize],
        keys: &mut [u32],
    ) -> Result<(), Error> {
        let (mut desks, mut first) = (self.desks.iter(), 0);
        for moves in &self.batches {
            solver.bench.judge(moves, &mut keys[first..], |keys_left| {
                for (key, &desk) in keys_left.iter_mut().zip(&mut desks) {
                    *key = replies[next[desk as usize]];
                    next[desk as usize] += 1;
                }
            })?;
            first += moves.positions;
        }
        Ok(())
    }
}

/// The working memory of a round.
pub(super) struct Errands<'a, const W: usize> {
    board: &'a Board<'a>,
    shop: &'a Workshop<'a>,
    /// One for each task, and maybe more.
    errands: Vec<Errand<W>>,
    tasks: usize,
    /// This rank's questions, and those that are put to it.
    asked: Parcels<Packed<W>>,
    to_answer: Parcels<Packed<W>>,
    /// Its answers, and those that it gets.
    answered: Parcels<u32>,
    replies: Parcels<u32>,
}

impl<'a, const W: usize> Errands<'a, W> {
    pub fn new(board: &'a Board, shop: &'a Workshop<'a>) -> Errands<'a, W> {
        Errands {
            board,
            shop,
            errands: Vec::new(),
            tasks: 0,
            asked: Parcels::new(),
            to_answer: Parcels::new(),
            answered: Parcels::new(),
            replies: Parcels::new(),
        }
    }

    pub fn solve(
        &mut self,
        solvers: &mut [Solver<W>],
        desks: &Desks<W>,
        level: &Level<W>,
        codes: &mut CodeWriter<W>,
    ) -> Result<(), Error> {
        let shop = self.shop;
        let pace = Pace::new(shop, level, &mut solvers[0].mover, bytes_of_a_target::<W>())?;
        if desks.passes > 1 {
            return self.solve_in_passes(solvers, desks, level, pace, codes);
        }
        let answers = desks.open(self.board, shop, 0)?;
        level.each_round(shop, pace.round, |positions| {
            self.prepare(solvers, desks, positions, pace)?;
            self.ask(desks.of_pass(0))?;
            self.answer(&answers)?;
            shop.team.exchange(&self.answered, &mut self.replies)?;
            codes.push(positions.len(), |keys| self.judge(solvers, keys, pace))
        })
    }

    fn solve_in_passes(
        &mut self,
        solvers: &mut [Solver<W>],
        desks: &Desks<W>,
        level: &Level<W>,
        pace: Pace,
        codes: &mut CodeWriter<W>,
    ) -> Result<(), Error> {
        let shop = self.shop;
        shop.monitor.trace.add(Work::Passes, desks.passes as u64);
        let questions = (0..desks.passes).map(|_| SpoolWriter::new(shop));
        let mut questions = questions.collect::<Result<Vec<_>, _>>()?;
        level.each_round(shop, pace.round, |positions| {
            self.prepare(solvers, desks, positions, pace)?;
            for (pass, spool) in questions.iter_mut().enumerate() {
                self.ask(desks.of_pass(pass))?;
                spool.push(&self.to_answer)?;
            }
            Ok(())
        })?;

        let mut answers = Vec::new();
        for (pass, spool) in questions.into_iter().enumerate() {
            let own = desks.open(self.board, shop, pass)?;
            answers.push(self.answer_all(spool.finish()?, &own)?);
        }

        let mut rounds = 0..;
        level.each_round(shop, pace.round, |positions| {
            self.prepare(solvers, desks, positions, pace)?;
            self.fetch_replies(&answers, rounds.next().unwrap_or_default())?;
            codes.push(positions.len(), |keys| self.judge(solvers, keys, pace))
        })
    }

    /// Works out the moves of a round, and where to ask for each.
    fn prepare(
        &mut self,
        solvers: &mut [Solver<W>],
        desks: &Desks<W>,
        positions: &[Packed<W>],
        pace: Pace,
    ) -> Result<(), Error> {
        self.tasks = positions.len().div_ceil(pace.task);
        let count = self.errands.len().max(self.tasks);
        self.errands.resize_with(count, Errand::default);
        let tasks = positions.chunks(pace.task).zip(&mut self.errands);
        threads::share(solvers, tasks, |solver, (positions, errand)| {
            errand.begin(desks);
            solver.mover.each_batch(positions, |_, moves| {
                errand.add(moves, desks);
                Ok(())
            })
        })?;
        Ok(())
    }

    /// Puts the questions for a desk of each rank, and takes theirs.
    fn ask(&mut self, desks: Range<usize>) -> Result<(), Error> {
        self.asked.clear();
        for desk in desks {
            for errand in &self.errands[..self.tasks] {
                self.asked.items.extend_from_slice(&errand.questions[desk]);
            }
            self.asked.seal();
        }
        self.shop.team.exchange(&self.asked, &mut self.to_answer)
    }

    fn answer(&mut self, answers: &Answers<W>) -> Result<(), Error> {
        let (board, questions) = (self.board, &self.to_answer.items);
        self.answered.ends.clone_from(&self.to_answer.ends);
        self.answered.items.resize(questions.len(), 0);
        let keys = self.answered.items.chunks_mut(4 * POSITIONS_IN_A_TASK);
        let tasks = questions.chunks(4 * POSITIONS_IN_A_TASK).zip(keys);
        let mut workers = vec![(); self.shop.threads];
        threads::share(&mut workers, tasks, |(), (positions, keys)| {
            board.simd.run(
                #[inline(always)]
                || answers.look_up(positions, keys),
            );
            board.report()
        })?;
        Ok(())
    }

    fn answer_all(
        &mut self,
        questions: Spool<Packed<W>>,
        answers: &Answers<W>,
    ) -> Result<Spool<u32>, Error> {
        let mut answered = SpoolWriter::new(self.shop)?;
        for round in questions.rounds() {
            questions.read(round, &mut self.to_answer)?;
            self.answer(answers)?;
            answered.push(&self.answered)?;
        }
        answered.finish()
    }

    /// Gets the replies of all desks to a round.
    fn fetch_replies(&mut self, passes: &[Spool<u32>], round: usize) -> Result<(), Error> {
        let mut of_pass = Parcels::new();
        self.replies.clear();
        for spool in passes {
            spool.read(round, &mut self.answered)?;
            self.shop.team.exchange(&self.answered, &mut of_pass)?;
            for parcel in of_pass.each() {
                self.replies.items.extend_from_slice(parcel);
                self.replies.seal();
            }
        }
        Ok(())
    }

    /// Writes the keys of a round, from a parcel of replies for each desk.
    fn judge(&self, solvers: &mut [Solver<W>], keys: &mut [u32], pace: Pace) -> Result<(), Error> {
        let desks = 0..self.replies.ends.len();
        let mut next: Vec<usize> = desks.map(|own| self.replies.places(own).start).collect();
        let mut tasks = Vec::new();
        for (errand, keys) in self.errands.iter().zip(keys.chunks_mut(pace.task)) {
            tasks.push((errand, next.clone(), keys));
            let counts = errand.questions.iter().map(Vec::len);
            next.iter_mut()
                .zip(counts)
                .for_each(|(own, count)| *own += count);
        }
        let (board, replies) = (self.board, &self.replies.items);
        threads::share(
            solvers,
            tasks.into_iter(),
            |solver, (errand, mut next, keys)| {
                board.add_done(keys.len());
                errand.judge(solver, replies, &mut next, keys)
            },
        )?;
        Ok(())
    }
}
