//! Small steps of building a function: arithmetic, branches and loops on 64-bit values.

use std::collections::HashMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Type, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use pilebase_rules::Game;
use pilebase_rules::ir::Bounds;

use super::Unsupported;
use super::knowledge::Knowledge;
use super::lists::ListRoom;
use super::runtime::{self, Data, FAILED, Function};

/// Loop bodies are copied for each item of a written list, so a function can grow without this.
const MAX_INSTRUCTIONS: usize = 50_000;

/// The bytes of every value.
pub(super) const WORD: i64 = 8;

pub(crate) type Emit<T = ()> = Result<T, Unsupported>;

pub(crate) struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    pub game: &'a Game,
    /// Where to go with anything that may be an error.
    pub give_up: Block,
    /// Whether the rules in hand are proved not to fail. Overflow then goes unchecked, and a
    /// move's loops may run in any order. Whatever guards memory is checked all the same.
    pub proved: bool,
    /// Whether the order of the loop in hand shows in a result, even if nothing fails.
    pub(super) keeps_order: bool,
    /// How many copies of the code in hand unrolling may still make.
    pub(super) copies: u64,
    /// The value in each slot of the rules. A binding comes before every use of it.
    pub(super) slots: Vec<Value>,
    /// The list of the piles, if the position is a bag.
    pub(super) piles: Option<Value>,
    pub(super) known: HashMap<Value, Knowledge>,
    pub(super) data: Data,
    pub(super) list_room: ListRoom,
    /// The addresses of the engine's arguments, and of the calling thread's functions.
    pub arguments: Value,
    functions: Value,
    /// The address of a bit for each number, set if it is prime.
    pub(super) sieve: Value,
}

impl<'a> Emitter<'a> {
    /// Starts a function.
    pub(super) fn new(
        mut builder: FunctionBuilder<'a>,
        game: &'a Game,
        copies: u64,
    ) -> Emitter<'a> {
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let [arguments, functions, lists, sieve] =
            [0, 1, 2, 3].map(|at| builder.block_params(entry)[at]);
        let give_up = builder.create_block();
        builder.set_cold_block(give_up);
        Emitter {
            list_room: ListRoom::new(&mut builder, lists),
            builder,
            game,
            give_up,
            proved: false,
            keeps_order: false,
            copies,
            slots: vec![arguments; game.program().slots],
            piles: None,
            known: HashMap::new(),
            data: Data::default(),
            arguments,
            functions,
            sieve,
        }
    }

    pub(super) fn finish(self) -> (FunctionBuilder<'a>, Data) {
        (self.builder, self.data)
    }

    pub(super) fn check_size(&self) -> Emit {
        if self.builder.func.dfg.num_insts() > MAX_INSTRUCTIONS {
            return Err(Unsupported::TooLarge);
        }
        Ok(())
    }

    /// Makes room for an expression that has more slots than the rules.
    pub fn make_slots(&mut self, slots: usize) {
        self.slots
            .resize(slots.max(self.slots.len()), self.arguments);
    }

    pub fn bind(&mut self, slot: usize, value: Value) {
        self.slots[slot] = value;
    }

    /// The field of a struct that starts at this byte.
    pub fn field(&mut self, address: Value, offset: usize) -> Value {
        self.load(address, offset / WORD as usize)
    }

    pub fn set_field(&mut self, address: Value, offset: usize, value: Value) {
        self.store(address, offset / WORD as usize, value);
    }

    /// A field of the arguments.
    pub fn argument(&mut self, offset: usize) -> Value {
        self.field(self.arguments, offset)
    }

    pub fn set_argument(&mut self, offset: usize, value: Value) {
        self.set_field(self.arguments, offset, value);
    }

    /// A coordinate for each axis, from the array that starts at this byte of the arguments.
    pub fn position_argument(&mut self, offset: usize) -> Vec<Value> {
        let axes = 0..self.game.axes().len();
        axes.map(|axis| self.argument(offset + axis * WORD as usize))
            .collect()
    }

    pub fn int(&mut self, number: i64) -> Value {
        let value = self.builder.ins().iconst(I64, number);
        self.bounded(value, Bounds::exactly(number))
    }

    /// `a + number`, wrapping.
    pub fn plus(&mut self, a: Value, number: i64) -> Value {
        let number = self.int(number);
        self.builder.ins().iadd(a, number)
    }

    /// `a * factor + b`, wrapping.
    pub fn times_plus(&mut self, a: Value, factor: i64, b: Value) -> Value {
        // Subtracting lets `b + 7 * a` and `c - 7 * a` share their product.
        let magnitude = self.int(factor.wrapping_abs());
        let product = self.builder.ins().imul(a, magnitude);
        if factor < 0 {
            self.builder.ins().isub(b, product)
        } else {
            self.builder.ins().iadd(b, product)
        }
    }

    pub fn masked(&mut self, a: Value, mask: i64) -> Value {
        let mask = self.int(mask);
        self.builder.ins().band(a, mask)
    }

    /// Zeros come in from the left.
    pub fn shifted_right(&mut self, a: Value, places: u32) -> Value {
        let places = self.int(places.into());
        self.builder.ins().ushr(a, places)
    }

    pub fn compare(&mut self, a: Value, condition: IntCC, number: i64) -> Value {
        let number = self.int(number);
        self.builder.ins().icmp(condition, a, number)
    }

    /// The word that is `index` words after an address.
    pub fn load(&mut self, address: Value, index: usize) -> Value {
        self.builder.ins().load(
            I64,
            MemFlagsData::trusted(),
            address,
            WORD as i32 * index as i32,
        )
    }

    pub fn store(&mut self, address: Value, index: usize, value: Value) {
        let offset = WORD as i32 * index as i32;
        let flags = MemFlagsData::trusted();
        self.builder.ins().store(flags, value, address, offset);
    }

    /// Item `index` of an array of unsigned numbers that are shorter than a word.
    pub fn load_narrow(&mut self, array: Value, index: Value, item: Type) -> Value {
        let address = self.times_plus(index, item.bytes().into(), array);
        let flags = MemFlagsData::trusted();
        let narrow = self.builder.ins().load(item, flags, address, 0);
        self.builder.ins().uextend(I64, narrow)
    }

    /// The address of item `index` of an array of words.
    pub fn word_address(&mut self, words: Value, index: Value) -> Value {
        self.times_plus(index, WORD, words)
    }

    /// The address of the word that holds bit `at` of such an array.
    pub fn bit_address(&mut self, words: Value, at: Value) -> Value {
        let index = self.shifted_right(at, 6);
        self.word_address(words, index)
    }

    /// Bit `at` of an array of words.
    pub fn load_bit(&mut self, words: Value, at: Value) -> Value {
        let address = self.bit_address(words, at);
        let word = self.load(address, 0);
        // Cranelift's shifts take their count modulo 64.
        let shifted = self.builder.ins().ushr(word, at);
        self.masked(shifted, 1)
    }

    pub fn variable(&mut self, initial: Value) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.builder.def_var(variable, initial);
        variable
    }

    pub fn variable_of(&mut self, initial: i64) -> Variable {
        let initial = self.int(initial);
        self.variable(initial)
    }

    pub fn set(&mut self, variable: Variable, number: i64) {
        let number = self.int(number);
        self.builder.def_var(variable, number);
    }

    pub fn block(&mut self) -> Block {
        self.builder.create_block()
    }

    /// A block that is laid out of the way, for what seldom happens.
    pub fn cold_block(&mut self) -> Block {
        let block = self.block();
        self.builder.set_cold_block(block);
        block
    }

    /// Ends this block by going to `target`, and goes on to fill `next`.
    pub fn jump_then(&mut self, target: Block, next: Block) {
        self.builder.ins().jump(target, &[]);
        self.builder.switch_to_block(next);
    }

    /// Falls through into a block.
    pub fn enter(&mut self, block: Block) {
        self.jump_then(block, block);
    }

    /// Goes to `target` if the condition is not 0.
    pub fn branch_if(&mut self, condition: Value, target: Block) {
        let next = self.block();
        self.builder.ins().brif(condition, target, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn branch_unless(&mut self, condition: Value, target: Block) {
        let next = self.block();
        self.builder.ins().brif(condition, next, &[], target, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn branch_on(&mut self, a: Value, condition: IntCC, number: i64, target: Block) {
        let holds = self.compare(a, condition, number);
        self.branch_if(holds, target);
    }

    pub fn branch_comparing(&mut self, a: Value, condition: IntCC, b: Value, target: Block) {
        let holds = self.builder.ins().icmp(condition, a, b);
        self.branch_if(holds, target);
    }

    /// Goes to `target` if a number is not within these bounds, unless it is known to be.
    pub fn branch_outside(&mut self, a: Value, allowed: Bounds, target: Block) {
        let known = self.bounds(a);
        match (known.low < allowed.low, known.high > allowed.high) {
            (false, false) => {}
            (true, false) => self.branch_on(a, IntCC::SignedLessThan, allowed.low, target),
            (false, true) => self.branch_on(a, IntCC::SignedGreaterThan, allowed.high, target),
            // One unsigned comparison tests both ends.
            (true, true) => {
                let offset = self.plus(a, allowed.low.wrapping_neg());
                let width = allowed.high.wrapping_sub(allowed.low);
                self.branch_on(offset, IntCC::UnsignedGreaterThan, width, target);
            }
        }
    }

    /// Fills a block that returns a value.
    pub fn returning(&mut self, block: Block, value: impl FnOnce(&mut Self) -> Value) {
        self.builder.switch_to_block(block);
        let value = value(self);
        self.builder.ins().return_(&[value]);
    }

    /// Calls one of the calling thread's functions, and gives up if that fails.
    pub(super) fn call(&mut self, function: Function, a: Value, b: Value) -> Value {
        let offset = self.data.add_function(function);
        let function = self.plus(self.functions, offset);
        let result = self.call_rust(runtime::call as *const (), &[function, a, b]);
        self.branch_on(result, IntCC::Equal, FAILED, self.give_up);
        result
    }

    /// Calls an `extern "C"` function from words to a word.
    pub fn call_rust(&mut self, function: *const (), arguments: &[Value]) -> Value {
        let word = AbiParam::new(I64);
        let signature = self.builder.import_signature(Signature {
            params: vec![word; arguments.len()],
            returns: vec![word],
            call_conv: self.builder.func.signature.call_conv,
        });
        let callee = self.int(function as i64);
        let call = self
            .builder
            .ins()
            .call_indirect(signature, callee, arguments);
        self.builder.inst_results(call)[0]
    }

    /// Runs `body` for each number from `first` to `last`, which must not be the greatest that
    /// there is. It is given a block that leaves the loop.
    pub fn count(
        &mut self,
        first: Value,
        last: Value,
        body: &mut dyn FnMut(&mut Self, Value, Block) -> Emit,
    ) -> Emit {
        let head = self.block();
        let exit = self.block();
        let counter = self.variable(first);
        self.branch_comparing(first, IntCC::SignedGreaterThan, last, exit);
        self.enter(head);
        let item = self.builder.use_var(counter);
        let low = self.bounds(first).low;
        self.bounded(item, Bounds::new(low, self.bounds(last).high.max(low)));
        body(self, item, exit)?;
        let next = self.plus(item, 1);
        self.builder.def_var(counter, next);
        let goes_on = self
            .builder
            .ins()
            .icmp(IntCC::SignedLessThanOrEqual, next, last);
        self.builder.ins().brif(goes_on, head, &[], exit, &[]);
        self.builder.switch_to_block(exit);
        Ok(())
    }
}
