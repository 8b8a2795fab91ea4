//! The moves of a batch of positions, and the values that follow from them.

use std::hint::select_unpredictable;

use pilebase::value::{Judge, Valuation, grundy};
use pilebase::{Outcome, Value};
use pilebase_rules::Game;

use crate::engines::keys::{Cipher, Width};
use crate::packing::Packed;

/// The key of a value that is not known yet.
pub(super) const UNSOLVED: u32 = 0;

/// A position's place in its batch.
pub(super) type Lane = u16;

/// What the rules say of some positions. The moves are in no order, except that the parts of a sum
/// follow each other.
pub(super) struct Moves<const W: usize> {
    /// How many positions there are.
    pub positions: usize,
    /// Those where an end line holds.
    pub ended: Vec<(Lane, Outcome)>,
    /// The moves that leave nothing in the table, with the result for the other player.
    pub finishing: Vec<(Lane, Outcome)>,
    /// For each part of the other moves, the position that it is left by and the one that it is.
    pub from: Vec<Lane>,
    pub to: Vec<Packed<W>>,
    /// Those places in `to` that belong to the same move as the one before, ascending.
    pub further_parts: Vec<usize>,
}

impl<const W: usize> Moves<W> {
    pub fn new() -> Moves<W> {
        Moves {
            positions: 0,
            ended: Vec::new(),
            finishing: Vec::new(),
            from: Vec::new(),
            to: Vec::new(),
            further_parts: Vec::new(),
        }
    }

    /// All that a [`Jury`] needs.
    pub fn without_targets(&self) -> Moves<W> {
        Moves {
            positions: self.positions,
            ended: self.ended.clone(),
            finishing: self.finishing.clone(),
            from: self.from.clone(),
            to: Vec::new(),
            further_parts: self.further_parts.clone(),
        }
    }

    pub fn clear(&mut self) {
        self.ended.clear();
        self.finishing.clear();
        self.from.clear();
        self.to.clear();
        self.further_parts.clear();
    }
}

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// That of its value, or [`UNSOLVED`].
    pub key: u32,
    /// Whether some of its moves are not solved. Then it can only be known to win, and one of those
    /// may win sooner.
    pub is_open: bool,
}

/// Turns values into keys and back, and combines them.
#[derive(Clone, Copy)]
pub(super) struct Scoring {
    cipher: Cipher,
    misere: bool,
}

impl Scoring {
    pub fn of(game: &Game) -> Scoring {
        let cipher = Cipher {
            valuation: game.solved_valuation(),
            width: Width::ThirtyTwo,
        };
        let misere = game.is_misere();
        Scoring { cipher, misere }
    }

    pub fn valuation(self) -> Valuation {
        self.cipher.valuation
    }

    pub fn ended(self, outcome: Outcome) -> u32 {
        self.cipher.ended(outcome)
    }

    #[inline(always)]
    pub fn value(self, key: u32) -> Value {
        self.cipher.value(key)
    }

    #[inline(always)]
    pub fn key(self, value: Value) -> u32 {
        let key = self.cipher.key(value);
        key.expect("no value is greater than the number of positions that memory holds")
    }

    /// The code that a table of the solved valuation has for a key. Unlike going through its value,
    /// this has no branch that depends on the key.
    #[inline(always)]
    pub fn code(self, key: u32) -> u32 {
        let middle = self.cipher.top_bit();
        match self.valuation() {
            Valuation::Outcome => key % Cipher::WIN,
            Valuation::Grundy => key & !middle,
            // The top bit is shifted out, which leaves 0 of a draw.
            Valuation::Remoteness => {
                select_unpredictable(key > middle, (!key << 1).wrapping_sub(1), key << 1)
            }
        }
    }

    /// The key of a position whose best move leaves this one. Grundy values have no best move.
    #[inline(always)]
    pub fn before(self, key: u32) -> u32 {
        let middle = self.cipher.top_bit();
        match self.valuation() {
            Valuation::Outcome => (Cipher::LOSE + Cipher::WIN).wrapping_sub(key),
            // Turned round, a loss in n is a win in n, and so on. One step inwards adds a move.
            Valuation::Remoteness => (!key)
                .wrapping_add(u32::from(key >= middle))
                .wrapping_sub(u32::from(key < middle)),
            Valuation::Grundy => key,
        }
    }

    /// Whether a move that leaves this key wins, whatever the other moves leave.
    #[inline(always)]
    pub fn is_decisive(self, key: u32) -> bool {
        match self.valuation() {
            Valuation::Outcome => key == Cipher::LOSE,
            Valuation::Remoteness => key < self.cipher.top_bit(),
            Valuation::Grundy => false,
        }
    }

    pub fn judge(self) -> Judge {
        Judge::new(self.valuation(), self.misere)
    }
}

/// One thread's working memory for giving verdicts.
pub(super) struct Jury {
    scoring: Scoring,
    /// The key of each way to end, in the order of [`Outcome`].
    ended: [u32; 3],
    /// For each position, the least key that it moves to, less one, so that [`UNSOLVED`] is greatest.
    least: Vec<u32>,
    is_open: Vec<bool>,
    judges: Vec<Judge>,
    verdicts: Vec<Verdict>,
}

impl Jury {
    pub fn new(scoring: Scoring) -> Jury {
        Jury {
            scoring,
            ended: [Outcome::Win, Outcome::Lose, Outcome::Draw].map(|own| scoring.ended(own)),
            least: Vec::new(),
            is_open: Vec::new(),
            judges: Vec::new(),
            verdicts: Vec::new(),
        }
    }

    /// A verdict for each position, from the key of each part that its moves leave.
    pub fn verdicts<const W: usize>(&mut self, moves: &Moves<W>, keys: &[u32]) -> &[Verdict] {
        self.verdicts.clear();
        self.is_open.clear();
        self.is_open.resize(moves.positions, false);
        if keys.contains(&UNSOLVED) {
            let is_open = &mut self.is_open[..];
            for (&lane, &key) in moves.from.iter().zip(keys) {
                is_open[usize::from(lane)] |= key == UNSOLVED;
            }
        }
        match self.scoring.valuation() {
            Valuation::Outcome | Valuation::Remoteness => self.by_best_move(moves, keys),
            Valuation::Grundy => self.by_every_move(moves, keys),
        }
        for &(lane, outcome) in &moves.ended {
            self.verdicts[usize::from(lane)] = Verdict {
                key: self.ended[outcome as usize],
                is_open: false,
            };
        }
        &self.verdicts
    }

    fn by_best_move<const W: usize>(&mut self, moves: &Moves<W>, keys: &[u32]) {
        let scoring = self.scoring;
        self.least.clear();
        self.least.resize(moves.positions, u32::MAX);
        let least = &mut self.least[..];
        let mut take = |lane: Lane, key: u32| {
            let least = &mut least[usize::from(lane)];
            *least = key.wrapping_sub(1).min(*least);
        };
        for (&lane, &key) in moves.from.iter().zip(keys) {
            take(lane, key);
        }
        for &(lane, outcome) in &moves.finishing {
            take(lane, scoring.ended(outcome));
        }

        let stuck = scoring.cipher.stuck(scoring.misere);
        let verdict = |(least, &is_open): (&u32, &bool)| {
            let best = least.wrapping_add(1);
            let key = select_unpredictable(best == UNSOLVED, stuck, scoring.before(best));
            let is_known = !is_open | ((best != UNSOLVED) & scoring.is_decisive(best));
            let key = select_unpredictable(is_known, key, UNSOLVED);
            Verdict { key, is_open }
        };
        self.verdicts
            .extend(self.least.iter().zip(&self.is_open).map(verdict));
    }

    fn by_every_move<const W: usize>(&mut self, moves: &Moves<W>, keys: &[u32]) {
        let scoring = self.scoring;
        if self.judges.len() < moves.positions {
            self.judges.resize(moves.positions, scoring.judge());
        }
        let mut further_parts = moves.further_parts.iter().peekable();
        let mut sum = grundy::NOTHING;
        for (at, (&lane, &key)) in moves.from.iter().zip(keys).enumerate() {
            sum = grundy::add(sum, scoring.value(key));
            if further_parts.next_if_eq(&&(at + 1)).is_none() {
                self.judges[usize::from(lane)].add(sum);
                sum = grundy::NOTHING;
            }
        }
        for &(lane, _) in &moves.finishing {
            self.judges[usize::from(lane)].add(grundy::NOTHING);
        }

        let verdict = |(judge, &is_open): (&mut Judge, &bool)| {
            let key = scoring.key(judge.verdict());
            let key = if is_open { UNSOLVED } else { key };
            Verdict { key, is_open }
        };
        self.verdicts
            .extend(self.judges.iter_mut().zip(&self.is_open).map(verdict));
    }
}
