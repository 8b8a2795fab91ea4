//! Checking statements, and that together they make one game.

use std::collections::BTreeSet;
use std::mem::take;

use pilebase::position::MAX_AXES;
use pilebase::position::Numbering;
use pilebase::{Axis, ValueKind};

use super::scope::{Context, Global, Scope, Type};
use super::{parameters, positions};
use crate::error::Span;
use crate::ir::{Clause, End, Opening, Part, Program, Rule};
use crate::syntax::ast::{self, Statement};
use crate::syntax::parse_file;
use crate::{Error, Settings};

pub(crate) struct Lowered {
    pub program: Program,
    pub numbering: Numbering,
    pub parameters: Vec<(String, String)>,
    /// What a `value` line asks for.
    pub kind: Option<ValueKind>,
    pub scope: Scope,
}

pub(crate) fn lower(text: &str, settings: &Settings) -> Result<Lowered, Error> {
    let statements = parse_file(text)?;
    let count = check_outline(&statements)?;
    parameters::check_names(settings, statements.iter().map(|(statement, _)| statement))?;
    let mut scope = Scope::new(count);
    scope.admit(text);
    let mut program = Program::default();
    let (mut axes, mut constraints, mut bags, mut parameters, mut kind) =
        (vec![], vec![], None, vec![], None);
    let (mut last_state, mut last_where) = (Span::default(), Span::default());
    let (mut in_bounds, mut in_moves) = (BTreeSet::new(), BTreeSet::new());
    // What each parameter's default was worked out from.
    let mut sources: Vec<(usize, BTreeSet<usize>)> = Vec::new();
    for (statement, span) in statements {
        scope.locals.clear();
        scope.parameters_read.clear();
        match statement {
            Statement::Param(name, default) => {
                parameters.push((
                    name.text.clone(),
                    scope.parameter(&name, &default, settings)?.to_string(),
                ));
                sources.push((scope.globals.len() - 1, take(&mut scope.parameters_read)));
            }
            Statement::Let(name, value) => {
                scope.context = Context::Unknown;
                scope.expression(&value)?;
                scope.declare(&name, Global::Let(value.into()))?;
            }
            Statement::State(names, range) => {
                let (low, high) = scope.bounds(&range)?;
                for name in &names {
                    scope.declare(name, Global::Axis(axes.len()))?;
                    axes.push(Axis::new(&name.text, low, high));
                }
                in_bounds.append(&mut scope.parameters_read);
                last_state = span;
            }
            Statement::Where(condition) => {
                constraints.extend(scope.constraints(&condition, count)?);
                last_where = span;
            }
            Statement::Move(rule) => {
                program.moves.push(scope.rule(&rule, Some(count), span)?);
                in_moves.append(&mut scope.parameters_read);
            }
            Statement::Play(rule) => program.plays.push(scope.rule(&rule, None, span)?),
            Statement::End(outcome, condition) => {
                scope.context = if count > 0 {
                    Context::Axes
                } else {
                    Context::Bag
                };
                program.ends.push(End {
                    outcome,
                    condition: scope.number(&condition)?,
                    span,
                });
                in_moves.append(&mut scope.parameters_read);
            }
            Statement::Misere => program.misere = Some(span),
            Statement::Value(value) => kind = Some(value),
            Statement::Opening(name, numbers, position) => {
                scope.context = Context::Constant;
                let numbers = scope.typed(&numbers, Type::NUMBERS)?;
                let slot = scope.bind_number(&name.text);
                let position = scope.position(&position, count)?;
                program.opening = Some(Opening {
                    name: name.text,
                    slot,
                    numbers,
                    position,
                    span,
                });
            }
            Statement::Piles(limits) => bags = Some(scope.bags(&limits, span)?),
            Statement::Reduce(position) => {
                scope.context = Context::Bag;
                program.reduce = Some((scope.position(&position, count)?, span));
            }
        }
    }
    for (parameter, read) in sources.iter().rev() {
        for set in [&mut in_bounds, &mut in_moves]
            .into_iter()
            .filter(|set| set.contains(parameter))
        {
            set.extend(read);
        }
    }
    scope.locals.clear();
    program.slots = scope.slots;
    program.xor_powers = take(&mut scope.xor_powers);
    program.moves_depend_on_bounds = !in_bounds.is_disjoint(&in_moves);
    let numbering = match bags {
        Some(bags) => Numbering::Ranks(bags),
        None => Numbering::Grid(positions::grid(axes, constraints, last_state, last_where)?),
    };
    Ok(Lowered {
        program,
        numbering,
        parameters,
        kind,
        scope,
    })
}

impl Scope {
    /// A move in a game of this many axes, or with `None` a play.
    fn rule(&mut self, rule: &ast::Rule, axes: Option<usize>, span: Span) -> Result<Rule, Error> {
        self.context = if axes.is_some() {
            Context::Axes
        } else {
            Context::Bag
        };
        let with: Vec<_> = rule
            .with
            .iter()
            .map(|name| self.bind_number(&name.text))
            .collect();
        if let Some((_, twice)) = rule
            .with
            .iter()
            .enumerate()
            .find(|(at, name)| rule.with[..*at].iter().any(|other| other.text == name.text))
        {
            return Err(Error::at(twice.span, "two piles have this name")
                .with_help("give each pile its own"));
        }
        let clauses = self.clauses(&rule.clauses)?;
        let is_shown = |slot| {
            with.contains(&slot)
                || clauses
                    .iter()
                    .any(|c| matches!(c, Clause::For(own, _) if *own == slot))
        };
        let locals = self
            .locals
            .clone()
            .into_iter()
            .filter(|&(_, slot, _)| is_shown(slot));
        let shown = locals
            .map(|(name, slot, kind)| (name, self.read(slot, kind)))
            .collect();
        let parts = match axes {
            Some(axes) => self.parts(&rule.target, axes)?,
            None => vec![Part {
                clauses: Vec::new(),
                position: self.typed(&rule.target, Type::NUMBERS)?,
            }],
        };
        Ok(Rule {
            name: rule.name.text.clone(),
            span,
            with,
            clauses,
            parts,
            shown,
        })
    }
}

/// Checks which statements appear together, and counts the axes.
fn check_outline(statements: &[(Statement, Span)]) -> Result<usize, Error> {
    let spans = |is: fn(&Statement) -> bool| {
        statements
            .iter()
            .filter(move |(line, _)| is(line))
            .map(|&(_, span)| span)
    };
    let states = spans(|line| matches!(line, Statement::State(..)));
    let plays = spans(|line| matches!(line, Statement::Play(_)));
    let piles = spans(|line| matches!(line, Statement::Piles(_)));
    let reduces = spans(|line| matches!(line, Statement::Reduce(_)));
    let openings = spans(|line| matches!(line, Statement::Opening(..)));
    let values = spans(|line| matches!(line, Statement::Value(_)));
    let on_axes = spans(|line| {
        matches!(
            line,
            Statement::Move(_)
                | Statement::Where(_)
                | Statement::Opening(..)
                | Statement::Reduce(_)
        )
    });
    let [state, play, bags, reduce] =
        [&states, &plays, &piles, &reduces].map(|spans| spans.clone().next());
    let axes = statements
        .iter()
        .map(|(line, _)| {
            if let Statement::State(names, _) = line {
                names.len()
            } else {
                0
            }
        })
        .sum();
    let faults = [
        (
            [piles, reduces, openings, values]
                .into_iter()
                .find_map(|mut spans| spans.nth(1)),
            "a game has only one such line",
            "keep one of them",
        ),
        (
            bags.and(state),
            "a game has `piles` bounds or `state` axes, not both",
            "use `reduce` in place of `piles`",
        ),
        (
            on_axes.clone().next().filter(|_| axes == 0),
            "this line needs axes",
            "add a line like `state n in 0..=100`; on a bag of piles, moves are `play` lines",
        ),
        (
            play.filter(|_| bags.or(reduce).is_none()),
            "`play` lines need bounds on the bag, or a reduction",
            "add a line like `piles total 40`; on `state` axes, write `move`",
        ),
        (
            bags.or(reduce).filter(|_| play.is_none()),
            "this line needs `play` lines",
            "add one like `play take with p -> [p - 1]`",
        ),
        (
            states.clone().next_back().filter(|_| axes > MAX_AXES),
            "a table has at most 16 axes",
            "for many piles, use `piles` and `play`",
        ),
    ];
    if let Some((Some(span), message, help)) = faults.into_iter().find(|(span, ..)| span.is_some())
    {
        return Err(Error::at(span, message).with_help(help));
    }
    if state.or(bags).is_none() {
        return Err(Error::new("the rules declare no positions")
            .with_help("add a line like `state n in 0..=100`"));
    }
    Ok(axes)
}
