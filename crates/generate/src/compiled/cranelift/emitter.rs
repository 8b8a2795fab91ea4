//! Small steps of building a function: arithmetic, branches and loops on 64-bit values.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, SigRef, Signature, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use pilebase::position::Grid;
use pilebase_rules::Game;

use super::Unsupported;
use super::runtime::{self, Data, FAILED, Function};

/// Loop bodies are copied for each item of a written list, so a function can grow without this.
const MAX_INSTRUCTIONS: usize = 50_000;

/// The bytes of every value.
pub(super) const WORD: i64 = 8;

pub(crate) type Emit<T = ()> = Result<T, Unsupported>;

pub(crate) struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    pub game: &'a Game,
    pub grid: &'a Grid,
    /// Where to go with anything that may be an error.
    pub give_up: Block,
    /// Whether the rules in hand are proved not to fail. Overflow then goes unchecked, and a
    /// move's loops may run in any order. Whatever guards memory is checked all the same.
    pub proved: bool,
    /// The value in each slot of the rules. A binding comes before every use of it.
    pub(super) slots: Vec<Value>,
    pub(super) data: Data,
    /// The addresses of the engine's arguments, and of the calling thread's functions.
    arguments: Value,
    functions: Value,
    /// The signature of [`runtime::call`].
    signature: SigRef,
}

impl<'a> Emitter<'a> {
    /// Starts a function.
    pub(super) fn new(
        mut builder: FunctionBuilder<'a>,
        game: &'a Game,
        grid: &'a Grid,
    ) -> Emitter<'a> {
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let arguments = builder.block_params(entry)[0];
        let functions = builder.block_params(entry)[1];

        let give_up = builder.create_block();
        builder.set_cold_block(give_up);
        let word = AbiParam::new(I64);
        let signature = builder.import_signature(Signature {
            params: vec![word; 3],
            returns: vec![word],
            call_conv: builder.func.signature.call_conv,
        });
        Emitter {
            builder,
            game,
            grid,
            give_up,
            proved: false,
            slots: vec![arguments; game.program().slots],
            data: Data::default(),
            arguments,
            functions,
            signature,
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

    /// The field of the arguments that starts at this byte.
    pub fn argument(&mut self, offset: usize) -> Value {
        self.load(self.arguments, offset / WORD as usize)
    }

    /// A coordinate for each axis, from the array that starts at this byte of the arguments.
    pub fn position_argument(&mut self, offset: usize) -> Vec<Value> {
        let axes = 0..self.grid.axes().len();
        axes.map(|axis| self.argument(offset + axis * WORD as usize))
            .collect()
    }

    pub fn int(&mut self, number: i64) -> Value {
        self.builder.ins().iconst(I64, number)
    }

    pub fn plus(&mut self, a: Value, number: i64) -> Value {
        let number = self.int(number);
        self.builder.ins().iadd(a, number)
    }

    /// `a * factor + b`, wrapping.
    pub fn times_plus(&mut self, a: Value, factor: i64, b: Value) -> Value {
        let factor = self.int(factor);
        let product = self.builder.ins().imul(a, factor);
        self.builder.ins().iadd(product, b)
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

    pub fn store(&mut self, address: Value, value: Value) {
        self.builder
            .ins()
            .store(MemFlagsData::trusted(), value, address, 0);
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

    /// Fills a block that returns a value.
    pub fn returning(&mut self, block: Block, value: impl FnOnce(&mut Self) -> Value) {
        self.builder.switch_to_block(block);
        let value = value(self);
        self.builder.ins().return_(&[value]);
    }

    /// Calls back into Rust, and gives up if that fails.
    pub(super) fn call(&mut self, function: Function, a: Value, b: Value) -> Value {
        let offset = self.data.add_function(function);
        let function = self.plus(self.functions, offset);
        let callee = self.int(runtime::call as *const () as i64);
        let call = self
            .builder
            .ins()
            .call_indirect(self.signature, callee, &[function, a, b]);
        let result = self.builder.inst_results(call)[0];
        self.branch_on(result, IntCC::Equal, FAILED, self.give_up);
        result
    }

    /// Runs `body` for each number from `first` to `last`. It is given a block that leaves the
    /// loop.
    pub fn count(
        &mut self,
        first: Value,
        last: Value,
        body: &mut dyn FnMut(&mut Self, Value, Block) -> Emit,
    ) -> Emit {
        let head = self.block();
        let exit = self.block();
        let counter = self.variable(first);
        let is_empty = self
            .builder
            .ins()
            .icmp(IntCC::SignedGreaterThan, first, last);
        self.branch_if(is_empty, exit);
        self.enter(head);
        let item = self.builder.use_var(counter);
        body(self, item, exit)?;
        // Comparing before the step lets `last` be the greatest number that there is.
        let next = self.plus(item, 1);
        let goes_on = self.builder.ins().icmp(IntCC::NotEqual, item, last);
        self.builder.def_var(counter, next);
        self.builder.ins().brif(goes_on, head, &[], exit, &[]);
        self.builder.switch_to_block(exit);
        Ok(())
    }
}
