//! Calls of the functions that `let` lines define, and of those that are defined in the same way.

use std::mem::{replace, take};

use super::scope::{Local, Scope, Visible};
use super::types::Type;
use crate::Error;
use crate::error::Span;
use crate::ir::{Clause, Datum, Expr, Fold, Op};
use crate::syntax::ast::{FunctionNode, Node, Statement};
use crate::syntax::parse_file;

/// An expression and its type.
type Typed = (Expr, Type);

/// A function that only rearranges the items of its first argument.
#[derive(Clone, Copy)]
pub(super) enum Rearrangement {
    Lines,
    Reversed,
    Transposed,
}

const REVERSED: &str = "let f(items) = [items[len(items) - i] for i in 1..=len(items)]";
/// The longest row counts, so that rows of different lengths fail.
const TRANSPOSED: &str = "let f(rows) = if len(rows) == 0 then []
    else [[row[c] for row in rows] for c in 0..max(len(row) for row in rows)]";
const LINES_OF_ROW: &str =
    "let f(row, k) = [[row[c + i] for i in 0..k] for c in 0..=len(row) - max(k, 1) if k > 0]";
/// A single cell is one line, and not one for each direction.
const LINES: &str = "let f(rows, k) = [[rows[r + i * down][c + i * right] for i in 0..k]
    for step in [[0, 1], [1, 0], [1, 1], [1, -1]], down = step[0], right = step[1] if k > down,
    r in 0..len(rows) - (k - 1) * down,
    c in max(0, (1 - k) * right)..len(rows[r]) - max(0, (k - 1) * right)]";

impl Rearrangement {
    pub fn name(self) -> &'static str {
        match self {
            Rearrangement::Lines => "lines",
            Rearrangement::Reversed => "reversed",
            Rearrangement::Transposed => "transposed",
        }
    }

    /// How many numbers it takes after the list.
    pub fn numbers(self) -> usize {
        match self {
            Rearrangement::Lines => 1,
            Rearrangement::Reversed | Rearrangement::Transposed => 0,
        }
    }

    /// Its definition for a list of the type that is `found` at `span`.
    fn definition(self, found: Type, span: Span) -> Result<&'static str, Error> {
        let (wanted, definition) = match self {
            Rearrangement::Reversed => (Type::ANY.list(), REVERSED),
            Rearrangement::Transposed => (Type::ANY.list().list(), TRANSPOSED),
            Rearrangement::Lines if found == Type::NUMBERS => (found, LINES_OF_ROW),
            Rearrangement::Lines => (Type::ANY.list().list(), LINES),
        };
        wanted.fit(found, span).map(|_| definition)
    }
}

impl Scope {
    /// Finds the faults of a function that its arguments have no part in.
    pub(super) fn check_function(&mut self, function: &FunctionNode) -> Result<(), Error> {
        for (at, name) in function.parameters.iter().enumerate() {
            if function.parameters[..at]
                .iter()
                .any(|own| own.text == name.text)
            {
                let message = "two arguments have this name";
                return Err(Error::at(name.span, message).with_help("give each its own"));
            }
            self.bind(&name.text, Type::ANY);
        }
        self.expression(&function.body).map(drop)
    }

    /// A call of a function whose body may name what is `visible`.
    pub(super) fn call_defined(
        &mut self,
        visible: Visible,
        function: &FunctionNode,
        nodes: &[Node],
    ) -> Result<Typed, Error> {
        let arguments = nodes.iter().map(|node| self.expression(node));
        let arguments = arguments.collect::<Result<_, _>>()?;
        self.apply(function, visible, arguments)
    }

    /// A call on a `list`, and on further numbers.
    pub(super) fn rearrange(
        &mut self,
        how: Rearrangement,
        list: &Node,
        numbers: &[Node],
    ) -> Result<Typed, Error> {
        let (items, found) = self.expression(list)?;
        let function = parse_function(how.definition(found, list.span)?);
        let mut arguments = vec![(items, found)];
        for node in numbers {
            arguments.push((self.number(node)?, Type::NUMBER));
        }
        let applied = match self.rearrange_variables(&function, &arguments) {
            Some(written) => self
                .count_terms(written.0.terms(), list.span)
                .map(|()| written),
            None => self.apply(&function, Visible::default(), arguments),
        };
        applied.map_err(|error| error.pointing_at(list.span))
    }

    /// Rearranges an array once and for all, by applying the function to the numbers of its slots.
    fn rearrange_variables(
        &mut self,
        function: &FunctionNode,
        arguments: &[Typed],
    ) -> Option<Typed> {
        let mut arguments = arguments.to_vec();
        arguments[0].0 = Expr::Constant(slots_of(&arguments[0].0)?);
        match self.apply(function, Visible::default(), arguments).ok()? {
            (Expr::Constant(slots), found) => Some((variables_of(&slots), found)),
            _ => None,
        }
    }

    /// Lowers a function's body among its arguments and what is `visible`. Each argument is
    /// worked out once, before the body.
    fn apply(
        &mut self,
        function: &FunctionNode,
        visible: Visible,
        arguments: Vec<Typed>,
    ) -> Result<Typed, Error> {
        let outer = take(&mut self.locals);
        let visible = replace(&mut self.visible, visible);
        let mut clauses = Vec::new();
        for (name, (value, holds)) in function.parameters.iter().zip(arguments) {
            if costs_nothing(&value) {
                self.locals.push(Local::alias(&name.text, value, holds));
            } else {
                clauses.push(Clause::Let(self.bind(&name.text, holds), value));
            }
        }
        let body = self.expression(&function.body);
        self.locals = outer;
        self.visible = visible;
        let (body, found) = body?;
        Ok((after_clauses(clauses, body, found), found))
    }
}

fn parse_function(definition: &str) -> FunctionNode {
    match parse_file(definition).map(|mut lines| lines.remove(0).statement) {
        Ok(Statement::Function { function, .. }) => function,
        other => unreachable!("a definition above is no function: {other:?}"),
    }
}

/// Whether an expression cannot fail and takes no work, so that it may stand for a name.
fn costs_nothing(value: &Expr) -> bool {
    matches!(
        value,
        Expr::Constant(_) | Expr::ListVariable(_) | Expr::Piles
    ) || value.is_array()
}

/// The value of `body` once the clauses, which all name values, have run.
fn after_clauses(clauses: Vec<Clause>, body: Expr, found: Type) -> Expr {
    if clauses.is_empty() {
        return body;
    }
    let only_item = Expr::Comprehension(body.into(), clauses).into();
    if found == Type::NUMBER {
        return Expr::Fold(Fold::With(Op::Add), only_item);
    }
    Expr::Index(only_item, Expr::number(0).into())
}

fn slots_of(array: &Expr) -> Option<Datum> {
    match array {
        &Expr::Variable(slot) => Some(Datum::Number(slot as i64)),
        Expr::List(items) => items
            .iter()
            .map(slots_of)
            .collect::<Option<_>>()
            .map(Datum::List),
        _ => None,
    }
}

fn variables_of(slots: &Datum) -> Expr {
    match slots {
        &Datum::Number(slot) => Expr::Variable(slot as usize),
        Datum::List(items) => Expr::List(items.iter().map(variables_of).collect()),
    }
}
