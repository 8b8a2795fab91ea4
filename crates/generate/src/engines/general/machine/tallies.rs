//! How the keys of a position's targets combine, as code, for each kind of value.
//!
//! | Kind | A register holds | Each move costs |
//! | --- | --- | --- |
//! | Outcomes | The least key | A comparison with the key of a win |
//! | Remoteness | The least key | A minimum |
//! | Grundy values below 64 | A bit for each value that was seen | A shift |
//! | Larger ones | A stamp, which is new for each position | Storing that at the value |

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;
use pilebase::Outcome;
use pilebase::value::Valuation;
use pilebase_rules::ir::Bounds;

use super::cells::Cells;
use super::runner::Arguments;
use crate::compiled::Emitter;
use crate::engines::general::pass::Task;
use crate::engines::keys::{Cipher, Width};

/// A position whose Grundy value is this or more is left to the interpreter.
const MOST_STAMPS: u32 = 1 << 24;

/// The Grundy values that have a stamp. One more word takes all larger values.
pub(super) fn stamps(cipher: Cipher) -> u64 {
    cipher.grundy_limit().min(MOST_STAMPS).into()
}

#[derive(Clone, Copy)]
enum Method {
    Outcomes,
    Remoteness,
    SeenBits,
    Stamps { stamps: Value },
}

#[derive(Clone, Copy)]
pub(super) struct Tally<'a> {
    cells: Cells<'a>,
    cipher: Cipher,
    method: Method,
    register: Variable,
    /// How many targets were unsolved.
    pub waiting: Variable,
    /// Where to go with the position's key in `key`.
    key: Variable,
    judged: Block,
    /// Where to go once a move wins and no more need be run.
    won: Block,
}

impl<'a> Tally<'a> {
    pub fn start(
        emitter: &mut Emitter,
        cells: Cells<'a>,
        key: Variable,
        judged: Block,
    ) -> Tally<'a> {
        let cipher = cells.job.cipher;
        let (method, initial) = match (cipher.valuation, cipher.width) {
            // In normal play, having no move is the same as having only moves to wins.
            (Valuation::Outcome, _) if !emitter.game.is_misere() => {
                (Method::Outcomes, emitter.int(Cipher::WIN.into()))
            }
            (Valuation::Outcome, _) => (Method::Outcomes, emitter.int(cipher.no_move().into())),
            (Valuation::Remoteness, _) => {
                (Method::Remoteness, emitter.int(cipher.no_move().into()))
            }
            (Valuation::Grundy, Width::Two | Width::Eight) => (Method::SeenBits, emitter.int(0)),
            (Valuation::Grundy, Width::Sixteen | Width::ThirtyTwo) => {
                let last = emitter.argument(offset_of!(Arguments, stamp));
                let stamp = emitter.plus(last, 1);
                emitter.set_argument(offset_of!(Arguments, stamp), stamp);
                let stamps = emitter.argument(offset_of!(Arguments, stamps));
                (Method::Stamps { stamps }, stamp)
            }
        };
        Tally {
            cells,
            cipher,
            method,
            register: emitter.variable(initial),
            waiting: emitter.variable_of(0),
            key,
            judged,
            won: emitter.block(),
        }
    }

    /// Takes a move to one cell.
    pub fn add_cell(self, emitter: &mut Emitter, index: Value) {
        match self.method {
            Method::Outcomes => self.add_outcome(emitter, index),
            Method::Remoteness => {
                let (unsolved, after) = (emitter.cold_block(), emitter.block());
                let key = self.cells.load(emitter, index);
                emitter.branch_unless(key, unsolved);
                self.lower_to(emitter, key);
                emitter.jump_then(after, unsolved);
                self.wait_for(emitter, index);
                emitter.enter(after);
            }
            Method::SeenBits | Method::Stamps { .. } => {
                let key = self.key_of_part(emitter, index);
                self.add_sum(emitter, key);
            }
        }
    }

    fn add_outcome(self, emitter: &mut Emitter, index: Value) {
        let [other, after] = [(); 2].map(|()| emitter.block());
        let [open, unsolved] = [(); 2].map(|()| emitter.cold_block());
        let key = self.cells.load(emitter, index);
        emitter.branch_on(key, IntCC::NotEqual, Cipher::WIN.into(), other);
        if emitter.game.is_misere() {
            self.lower_to(emitter, key);
        }
        emitter.jump_then(after, other);
        emitter.branch_on(key, IntCC::NotEqual, Cipher::LOSE.into(), open);
        self.add_ended(emitter, Outcome::Lose);
        emitter.jump_then(after, open);
        emitter.branch_unless(key, unsolved);
        self.lower_to(emitter, key);
        emitter.jump_then(after, unsolved);
        self.wait_for(emitter, index);
        emitter.enter(after);
    }

    /// Takes a move that ends the game.
    pub fn add_ended(self, emitter: &mut Emitter, outcome: Outcome) {
        let key = emitter.int(self.cipher.ended(outcome).into());
        match (self.method, outcome) {
            (Method::Outcomes, Outcome::Lose) if emitter.proved => {
                let unreachable = emitter.block();
                emitter.jump_then(self.won, unreachable);
            }
            (Method::Outcomes | Method::Remoteness, _) => self.lower_to(emitter, key),
            (Method::SeenBits | Method::Stamps { .. }, _) => self.add_sum(emitter, key),
        }
    }

    /// The key of a Grundy value. If it is unsolved, nothing that is made of it will count.
    pub fn key_of_part(self, emitter: &mut Emitter, index: Value) -> Value {
        let (unsolved, after) = (emitter.cold_block(), emitter.block());
        let key = self.cells.load(emitter, index);
        emitter.builder.ins().brif(key, after, &[], unsolved, &[]);
        emitter.builder.switch_to_block(unsolved);
        self.wait_for(emitter, index);
        emitter.enter(after);
        key
    }

    /// Takes a move to the XOR of some such keys.
    pub fn add_sum(self, emitter: &mut Emitter, sum: Value) {
        let Method::Stamps { stamps: array } = self.method else {
            // Cranelift's shifts take their count modulo 64, which drops the top bit of a key.
            let one = emitter.int(1);
            let bit = emitter.builder.ins().ishl(one, sum);
            return self.add_seen(emitter, bit);
        };
        let mut value = emitter.masked(sum, i64::from(self.cipher.top_bit()) - 1);
        if self.cipher.grundy_limit() > MOST_STAMPS {
            let most = emitter.int(MOST_STAMPS.into());
            value = emitter.builder.ins().umin(value, most);
        }
        let address = emitter.word_address(array, value);
        let stamp = emitter.builder.use_var(self.register);
        emitter.store(address, 0, stamp);
    }

    /// Whether it holds a bit for each Grundy value, and so takes [`add_seen`](Tally::add_seen).
    pub fn has_seen_bits(self) -> bool {
        matches!(self.method, Method::SeenBits)
    }

    pub fn add_seen(self, emitter: &mut Emitter, bits: Value) {
        let before = emitter.builder.use_var(self.register);
        let seen = emitter.builder.ins().bor(before, bits);
        emitter.builder.def_var(self.register, seen);
    }

    fn lower_to(self, emitter: &mut Emitter, key: Value) {
        let least = emitter.builder.use_var(self.register);
        let least = emitter.builder.ins().umin(least, key);
        emitter.builder.def_var(self.register, least);
    }

    /// Counts an unsolved target, and lists it if that is wanted and there is room.
    fn wait_for(self, emitter: &mut Emitter, index: Value) {
        let before = emitter.builder.use_var(self.waiting);
        let after = emitter.plus(before, 1);
        emitter.builder.def_var(self.waiting, after);
        if let Task::Sweep { .. } = self.cells.job.task {
            return;
        }
        let [has_room, listed] = [(); 2].map(|()| emitter.cold_block());
        let room = emitter.argument(offset_of!(Arguments, room));
        let fits = emitter
            .builder
            .ins()
            .icmp(IntCC::UnsignedLessThan, before, room);
        emitter.builder.ins().brif(fits, has_room, &[], listed, &[]);
        emitter.builder.switch_to_block(has_room);
        let unsolved = emitter.argument(offset_of!(Arguments, unsolved));
        let address = emitter.word_address(unsolved, before);
        emitter.store(address, 0, index);
        emitter.enter(listed);
    }

    pub fn stop_if_won(self, emitter: &mut Emitter) {
        if let Method::Outcomes = self.method {
            let least = emitter.builder.use_var(self.register);
            emitter.branch_on(least, IntCC::Equal, Cipher::LOSE.into(), self.won);
        }
    }

    /// Follows the last move, and goes on to fill the block `judged`. A position that needs an
    /// unsolved one goes to `waits`, and one whose key does not fit is given up.
    pub fn conclude(self, emitter: &mut Emitter, waits: Block) {
        let must_wait = emitter.cold_block();
        let [waiting, register] =
            [self.waiting, self.register].map(|own| emitter.builder.use_var(own));
        emitter.branch_if(waiting, must_wait);
        let key = match self.method {
            Method::Outcomes => self.outcome_after(emitter, register),
            Method::Remoteness => self.remoteness_after(emitter, register),
            Method::SeenBits => {
                let missing = emitter.builder.ins().bnot(register);
                let least = emitter.builder.ins().ctz(missing);
                self.key_of_grundy(emitter, least)
            }
            Method::Stamps { stamps } => {
                let least = least_without(emitter, stamps, register, self::stamps(self.cipher));
                self.key_of_grundy(emitter, least)
            }
        };
        emitter.builder.def_var(self.key, key);

        emitter.jump_then(self.judged, must_wait);
        emitter.set_argument(offset_of!(Arguments, waiting), waiting);
        emitter.set_argument(offset_of!(Arguments, key), register);
        emitter.jump_then(waits, self.won);
        emitter.set(self.key, Cipher::WIN.into());
        emitter.enter(self.judged);
    }

    /// A draw is answered by a draw, and a win by a loss.
    fn outcome_after(self, emitter: &mut Emitter, least: Value) -> Value {
        let both = emitter.int((Cipher::LOSE + Cipher::WIN).into());
        let key = emitter.builder.ins().isub(both, least);
        self.unless_stuck(emitter, least, key)
    }

    /// Mirroring the least key gives the other outcome. One step towards the middle adds the move.
    fn remoteness_after(self, emitter: &mut Emitter, least: Value) -> Value {
        let middle = i64::from(self.cipher.top_bit());
        let no_move = emitter.int(self.cipher.no_move().into());
        let mirrored = emitter.builder.ins().isub(no_move, least);
        let [win, loss] = [-1, 1].map(|step| emitter.plus(mirrored, step));
        let wins = emitter.compare(least, IntCC::UnsignedLessThan, middle);
        let key = emitter.builder.ins().select(wins, win, loss);

        // The farthest loss and win that have keys lie two and one from the draw.
        let fits = emitter.block();
        let from_farthest = emitter.plus(least, 2 - middle);
        emitter.branch_on(from_farthest, IntCC::UnsignedGreaterThan, 3, fits);
        emitter.branch_on(least, IntCC::NotEqual, middle, emitter.give_up);
        emitter.enter(fits);
        self.unless_stuck(emitter, least, key)
    }

    fn unless_stuck(self, emitter: &mut Emitter, least: Value, key: Value) -> Value {
        if !emitter.game.is_misere() {
            return key;
        }
        let is_stuck = emitter.compare(least, IntCC::Equal, self.cipher.no_move().into());
        let stuck = emitter.int(self.cipher.stuck(true).into());
        emitter.builder.ins().select(is_stuck, stuck, key)
    }

    fn key_of_grundy(self, emitter: &mut Emitter, value: Value) -> Value {
        let values = Bounds::new(0, stamps(self.cipher) as i64 - 1);
        emitter.branch_outside(value, values, emitter.give_up);
        emitter.plus(value, self.cipher.top_bit().into())
    }
}

/// The first of so many words that does not hold a stamp, or their number if all do.
fn least_without(emitter: &mut Emitter, stamps: Value, stamp: Value, count: u64) -> Value {
    let (head, found) = (emitter.block(), emitter.block());
    let next = emitter.variable_of(0);
    emitter.enter(head);
    let value = emitter.builder.use_var(next);
    emitter.branch_on(value, IntCC::Equal, count as i64, found);
    let address = emitter.word_address(stamps, value);
    let own = emitter.load(address, 0);
    emitter.branch_comparing(own, IntCC::NotEqual, stamp, found);
    let after = emitter.plus(value, 1);
    emitter.builder.def_var(next, after);
    emitter.jump_then(head, found);
    value
}
