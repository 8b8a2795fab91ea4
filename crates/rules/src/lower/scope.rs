//! The names in force, and the evaluation of constants.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::functions;
use crate::Error;
use crate::error::{Span, suggest};
use crate::eval::Machine;
use crate::ir::{Datum, Expr, Slot};
use crate::limits::{MAX_CONSTANT_WORK, MAX_EXPANSION};
use crate::syntax::ast::{Name, Node};

/// Loop steps spent on constants that could also be worked out where they are used.
const FOLDING_WORK: u64 = 1 << 22;

/// How deeply lists nest; a number has depth 0. An `open` type came from `[]`, and fits deeper ones too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Type {
    pub depth: usize,
    pub open: bool,
}

impl Type {
    pub const NUMBER: Type = Type {
        depth: 0,
        open: false,
    };
    pub const NUMBERS: Type = Type {
        depth: 1,
        open: false,
    };
    pub const ANY: Type = Type {
        depth: 0,
        open: true,
    };

    pub fn list(self) -> Type {
        Type {
            depth: self.depth + 1,
            ..self
        }
    }

    pub fn item(self) -> Type {
        Type {
            depth: self.depth.saturating_sub(1),
            ..self
        }
    }

    /// The type that fits both.
    pub fn unify(self, other: Type) -> Option<Type> {
        let (shallow, deep) = if (self.depth, !self.open) <= (other.depth, !other.open) {
            (self, other)
        } else {
            (other, self)
        };
        (shallow.open || shallow.depth == deep.depth).then_some(deep)
    }

    pub fn describe(self) -> String {
        match self.depth {
            0 => "a number".into(),
            depth if self.open => format!("a list{}", " of lists".repeat(depth - 1)),
            depth => format!("a list of {}numbers", "lists of ".repeat(depth - 1)),
        }
    }
}

/// What an expression may speak of, besides parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Context {
    Constant,
    Axes,
    Bag,
    /// A `let` line, before it is known where it is used.
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) enum Global {
    Parameter(Datum, Type),
    Let(Arc<Node>),
    Axis(Slot),
}

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(super) globals: Vec<(String, Global)>,
    /// Inside a `let`, the globals declared before it.
    pub(super) visible: usize,
    pub(super) locals: Vec<(String, Slot, Type)>,
    pub context: Context,
    pub slots: usize,
    /// The lowest slot that the expression in hand reads; `None` if it reads the piles.
    pub(super) lowest_read: Option<Slot>,
    /// The parameters read since this was last taken.
    pub(super) parameters_read: BTreeSet<usize>,
    pub(super) xor_powers: Vec<Span>,
    pub(super) depth: usize,
    /// Terms that may still be lowered.
    pub(super) terms: usize,
    machine: Machine,
    folding_fuel: u64,
    constant_fuel: u64,
}

impl Scope {
    /// A scope whose first `axes` slots are kept for the axes.
    pub fn new(axes: usize) -> Scope {
        Scope {
            globals: Vec::new(),
            visible: usize::MAX,
            locals: Vec::new(),
            context: Context::Constant,
            slots: axes,
            lowest_read: None,
            parameters_read: BTreeSet::new(),
            xor_powers: Vec::new(),
            depth: 0,
            terms: MAX_EXPANSION,
            machine: Machine::new(0),
            folding_fuel: FOLDING_WORK,
            constant_fuel: MAX_CONSTANT_WORK,
        }
    }

    /// Allows for the terms of some more text.
    pub fn admit(&mut self, text: &str) {
        self.terms += 2 * text.len();
    }

    pub(super) fn declare(&mut self, name: &Name, global: Global) -> Result<(), Error> {
        if self.globals.iter().any(|(other, _)| *other == name.text) {
            return Err(
                Error::at(name.span, format!("`{}` is already declared", name.text))
                    .with_help("choose another name"),
            );
        }
        self.globals.push((name.text.clone(), global));
        Ok(())
    }

    pub(super) fn bind(&mut self, name: &str, kind: Type) -> Slot {
        self.locals.push((name.into(), self.slots, kind));
        self.slots += 1;
        self.slots - 1
    }

    pub fn bind_number(&mut self, name: &str) -> Slot {
        self.bind(name, Type::NUMBER)
    }

    pub(super) fn read(&mut self, slot: Slot, kind: Type) -> Expr {
        self.lowest_read = self.lowest_read.min(Some(slot));
        if kind.depth == 0 {
            Expr::Variable(slot)
        } else {
            Expr::ListVariable(slot)
        }
    }

    pub(super) fn resolve(&mut self, name: &str, span: Span) -> Result<(Expr, Type), Error> {
        if let Some(&(_, slot, kind)) = self.locals.iter().rfind(|(other, ..)| other == name) {
            return Ok((self.read(slot, kind), kind));
        }
        let global = self
            .globals
            .iter()
            .take(self.visible)
            .position(|(other, _)| other == name);
        let is_axis = global.is_some_and(|at| matches!(self.globals[at].1, Global::Axis(_)));
        let in_bag = matches!(self.context, Context::Bag | Context::Unknown);
        if name == "piles"
            && in_bag
            && (global.is_none() || is_axis && self.context == Context::Bag)
        {
            self.lowest_read = None;
            return Ok((Expr::Piles, Type::NUMBERS));
        }
        let Some(at) = global else {
            return Err(self.unknown(name, span));
        };
        match self.globals[at].1.clone() {
            Global::Parameter(value, kind) => {
                self.parameters_read.insert(at);
                Ok((Expr::Constant(value), kind))
            }
            Global::Axis(slot) if matches!(self.context, Context::Axes | Context::Unknown) => {
                Ok((self.read(slot, Type::NUMBER), Type::NUMBER))
            }
            Global::Axis(_) => Err(Error::at(span, format!("the axis `{name}` has no value here")).with_help(if in_bag {
                "`play` and `reduce` lines speak of `piles`"
            } else {
                "bounds, parameters and openings depend on parameters only; to tie axes together, add a `where` line"
            })),
            // Lowered afresh at each use, so that two uses share no slot.
            Global::Let(node) => {
                let outer = (std::mem::take(&mut self.locals), std::mem::replace(&mut self.visible, at));
                let lowered = self.expression(&node);
                (self.locals, self.visible) = outer;
                lowered
            }
        }
    }

    fn unknown(&self, name: &str, span: Span) -> Error {
        let globals = self
            .globals
            .iter()
            .take(self.visible)
            .map(|(name, _)| name.as_str());
        let known = self
            .locals
            .iter()
            .rev()
            .map(|(name, ..)| name.as_str())
            .chain(globals);
        let help = match name {
            "piles" => {
                "`piles` is known in `play` and `reduce` lines, and in the end lines of a game without `reduce`".into()
            }
            "true" | "false" | "True" | "False" => "write 1 for true and 0 for false".into(),
            _ if functions::exists(name) => format!("`{name}` is a function: write `{name}(...)`"),
            _ => suggest(name, known, "declare it above its first use, with `param`, `state`, `let` or `for`".into()),
        };
        Error::at(span, format!("unknown name `{name}`")).with_help(help)
    }

    /// Replaces an expression that reads no variable by its value. One that fails is kept,
    /// because it is an error only where it is used.
    pub(super) fn fold(&mut self, expr: Expr) -> Expr {
        if matches!(expr, Expr::Constant(_) | Expr::Range { .. }) {
            return expr;
        }
        // A written list costs no more than its text, however many of them there are.
        if let Expr::List(items) = &expr {
            let constant = |item: &Expr| {
                if let Expr::Constant(datum) = item {
                    Some(datum.clone())
                } else {
                    None
                }
            };
            if let Some(items) = items.iter().map(constant).collect() {
                return Expr::Constant(Datum::List(items));
            }
        }
        self.machine.grow(self.slots);
        self.machine.fuel = self.folding_fuel;
        let value = self.machine.datum(&expr);
        self.folding_fuel = self.machine.fuel;
        value.map_or(expr, Expr::Constant)
    }

    /// The value of an expression that reads no variable.
    pub(super) fn evaluate(&mut self, expr: &Expr, span: Span) -> Result<Datum, Error> {
        self.machine.grow(self.slots);
        self.machine.fuel = self.constant_fuel;
        let value = self.machine.datum(expr);
        self.constant_fuel = self.machine.fuel;
        value.map_err(|_| {
            Error::at(span, self.machine.fault.clone())
                .with_help("check the parameters that it uses")
        })
    }

    /// Pays for writing a value out. Lists share their items, so that may take far longer than building it did.
    pub(super) fn spend_on_items(&mut self, value: &Datum) -> Option<()> {
        self.constant_fuel = self.constant_fuel.checked_sub(value.items().len() as u64)?;
        value
            .items()
            .iter()
            .try_for_each(|item| self.spend_on_items(item))
    }

    pub(super) fn constant_number(&mut self, node: &Node) -> Result<i64, Error> {
        self.context = Context::Constant;
        let expr = self.number(node)?;
        Ok(self.evaluate(&expr, node.span)?.number())
    }
}
