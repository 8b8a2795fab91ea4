//! Lists in memory: reading them, and building them from the position.
//!
//! A list is the address of its length, which its items follow. While one is built, its items may
//! need others, so each depth of building has a shelf of its own. A list stays on its shelf until
//! the turn of the loop that made it ends.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use pilebase_rules::ir::{Bounds, Expr, Op};

use super::Unsupported;
use super::emitter::{Emit, Emitter, WORD};
use super::knowledge::Form;
use super::runtime;

const SHELVES: usize = 4;
/// A position whose lists need more is left to the interpreter.
const WORDS_ON_A_SHELF: i64 = 1 << 17;
/// Up to this many numbers are sorted in registers.
const SORTED_IN_REGISTERS: usize = 6;
const LENGTHS: Bounds = Bounds::new(0, u32::MAX as i64);

pub(super) struct ListRoom {
    /// The address of the first shelf.
    start: Value,
    /// The words in use on each.
    used: [Variable; SHELVES],
    /// How many lists are being built.
    depth: usize,
}

impl ListRoom {
    pub fn new(builder: &mut FunctionBuilder, start: Value) -> ListRoom {
        let none = builder.ins().iconst(I64, 0);
        let used = [(); SHELVES].map(|()| builder.declare_var(I64));
        used.iter().for_each(|&own| builder.def_var(own, none));
        ListRoom {
            start,
            used,
            depth: 0,
        }
    }
}

/// A list that is being built.
struct Draft {
    shelf: Value,
    used: Variable,
    /// Where on the shelf its length goes.
    first: Value,
    bounds: Option<Bounds>,
}

impl Emitter<'_> {
    /// Frees every list that was built.
    pub fn forget_lists(&mut self) {
        for used in self.list_room.used {
            self.set(used, 0);
        }
    }

    /// Emits `body`, and frees the lists that it builds, unless they may be items of another.
    pub(super) fn with_own_lists(&mut self, body: impl FnOnce(&mut Self) -> Emit) -> Emit {
        if self.list_room.depth > 0 {
            return body(self);
        }
        let used = self.list_room.used;
        let before = used.map(|own| self.builder.use_var(own));
        body(self)?;
        for (own, before) in used.into_iter().zip(before) {
            self.builder.def_var(own, before);
        }
        Ok(())
    }

    pub(super) fn length(&mut self, list: Value) -> Value {
        match self.form(list) {
            Form::ConstantList(list) => self.int(list.items().len() as i64),
            Form::WrittenList(items) => self.int(items.len() as i64),
            Form::Unknown | Form::Linear(_) | Form::Remainder { .. } => {
                let length = self.load(list, 0);
                self.bounded(length, LENGTHS)
            }
        }
    }

    pub(super) fn index(&mut self, list: Value, index: Value) -> Value {
        let place = self.constant(index).and_then(|at| usize::try_from(at).ok());
        match (self.form(list), place) {
            (Form::ConstantList(list), Some(at)) if at < list.items().len() => {
                return self.datum(&list.items()[at].clone());
            }
            (Form::WrittenList(items), Some(at)) if at < items.len() => return items[at],
            _ => {}
        }
        let length = self.length(list);
        let is_inside =
            self.bounds(index).low >= 0 && self.bounds(index).high < self.bounds(length).low;
        if !is_inside {
            self.branch_comparing(
                index,
                IntCC::UnsignedGreaterThanOrEqual,
                length,
                self.give_up,
            );
        }
        self.item_at(list, index)
    }

    /// An item whose index is known to be in the list.
    pub(super) fn item_at(&mut self, list: Value, index: Value) -> Value {
        let address = self.word_address(list, index);
        let item = self.load(address, 1);
        self.bounded(item, self.bounds(list))
    }

    /// The items of a list, which are in any order unless `is_ordered`.
    pub(super) fn collect(&mut self, list: &Expr, is_ordered: bool) -> Emit<Value> {
        if let Expr::List(items) = list {
            let items: Emit<Vec<Value>> = items.iter().map(|item| self.value(item)).collect();
            return self.written(items?);
        }
        let mut draft = self.start_list()?;
        self.each_ordered_if(is_ordered, list, &mut |this, item| {
            this.append(&mut draft, item);
            Ok(())
        })?;
        Ok(self.finish_list(draft, Form::Unknown))
    }

    pub(super) fn sorted(&mut self, list: &Expr) -> Emit<Value> {
        let list = self.collect(list, false)?;
        match self.form(list) {
            Form::WrittenList(items) if items.len() <= SORTED_IN_REGISTERS => {
                let items = self.sort_in_registers(items.clone());
                self.written(items)
            }
            _ => {
                self.call_rust(runtime::sort as *const (), &[list]);
                Ok(self.bounded(list, self.bounds(list)))
            }
        }
    }

    /// Least first.
    fn sort_in_registers(&mut self, mut items: Vec<Value>) -> Vec<Value> {
        for end in 1..items.len() {
            for at in (0..end).rev() {
                let (a, b) = (items[at], items[at + 1]);
                items[at] = self.binary(Op::Min, a, b);
                items[at + 1] = self.binary(Op::Max, a, b);
            }
        }
        items
    }

    fn written(&mut self, items: Vec<Value>) -> Emit<Value> {
        let mut draft = self.start_list()?;
        for &item in &items {
            self.append(&mut draft, item);
        }
        Ok(self.finish_list(draft, Form::WrittenList(items)))
    }

    fn start_list(&mut self) -> Emit<Draft> {
        let depth = self.list_room.depth;
        let &used = self
            .list_room
            .used
            .get(depth)
            .ok_or(Unsupported::TooLarge)?;
        self.list_room.depth += 1;
        let end = (depth + 1) * WORDS_ON_A_SHELF as usize;
        self.data.words_for_lists = self.data.words_for_lists.max(end);
        let shelf = self.plus(self.list_room.start, depth as i64 * WORDS_ON_A_SHELF * WORD);
        Ok(Draft {
            shelf,
            used,
            first: self.take_word(used),
            bounds: None,
        })
    }

    /// The place of the next free word of a shelf.
    fn take_word(&mut self, used: Variable) -> Value {
        let at = self.builder.use_var(used);
        self.branch_on(at, IntCC::Equal, WORDS_ON_A_SHELF, self.give_up);
        let next = self.plus(at, 1);
        self.builder.def_var(used, next);
        at
    }

    fn append(&mut self, draft: &mut Draft, item: Value) {
        let at = self.take_word(draft.used);
        let address = self.word_address(draft.shelf, at);
        self.store(address, 0, item);
        let own = self.bounds(item);
        draft.bounds = Some(draft.bounds.map_or(own, |bounds| bounds.hull(own)));
    }

    fn finish_list(&mut self, draft: Draft, form: Form) -> Value {
        self.list_room.depth -= 1;
        let end = self.builder.use_var(draft.used);
        let words = self.builder.ins().isub(end, draft.first);
        let length = self.plus(words, -1);
        let list = self.word_address(draft.shelf, draft.first);
        self.store(list, 0, length);
        self.known_as(list, draft.bounds.unwrap_or(Bounds::ANY), form)
    }
}
