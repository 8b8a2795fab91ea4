//! Lowering a file, one statement at a time.

use std::mem::take;

use pilebase::Axis;
use pilebase::Outcome;
use pilebase::position::{BagRanks, Constraint, Numbering};
use pilebase::value::Valuation;

use super::dependence::ParameterUses;
use super::outline::{self, Declared};
use super::scope::{Context, Meaning, Scope};
use super::{parameters, positions};
use crate::error::Span;
use crate::ir::{End, Opening, Program};
use crate::syntax::ast::{Identifier, Node, RuleNode, Statement, StatementNode};
use crate::syntax::parse_file;
use crate::{Error, Settings};

/// All that a rule file says, with its parameters settled.
pub(crate) struct Lowered {
    pub program: Program,
    pub numbering: Numbering,
    /// Each parameter's name and value, as a table stores them.
    pub parameters: Vec<(String, String)>,
    /// What a `value` line asks for.
    pub valuation: Option<Valuation>,
    /// The names in force at the end of the file.
    pub scope: Scope,
}

pub(crate) fn lower(text: &str, settings: &Settings) -> Result<Lowered, Error> {
    let lines = parse_file(text)?;
    let declared = outline::check(&lines)?;
    parameters::check_names(settings, &lines)?;

    let mut lowering = Lowering::new(declared, settings);
    lowering.scope.admit(text);
    for line in lines {
        lowering.line(line)?;
    }
    lowering.finish()
}

/// What the statements so far have said.
struct Lowering<'s> {
    declared: Declared,
    settings: &'s Settings,
    scope: Scope,
    program: Program,
    extent: TableExtent,
    parameters: Vec<(String, String)>,
    uses: ParameterUses,
    valuation: Option<Valuation>,
}

/// What the `state`, `where` and `piles` lines so far have said.
#[derive(Default)]
struct TableExtent {
    axes: Vec<Axis>,
    constraints: Vec<Constraint>,
    bags: Option<BagRanks>,
    /// The line to blame if the axes are too large.
    last_state: Span,
    /// The line to blame if the constraints are too many or too large.
    last_where: Span,
}

impl TableExtent {
    fn numbering(self) -> Result<Numbering, Error> {
        if let Some(bags) = self.bags {
            return Ok(Numbering::Ranks(bags));
        }
        let grid = positions::grid(
            self.axes,
            self.constraints,
            self.last_state,
            self.last_where,
        )?;
        Ok(Numbering::Grid(grid))
    }
}

impl<'s> Lowering<'s> {
    fn new(declared: Declared, settings: &'s Settings) -> Lowering<'s> {
        Lowering {
            declared,
            settings,
            scope: Scope::new(declared.axes()),
            program: Program::default(),
            extent: TableExtent::default(),
            parameters: Vec::new(),
            uses: ParameterUses::default(),
            valuation: None,
        }
    }

    fn line(&mut self, StatementNode { statement, span }: StatementNode) -> Result<(), Error> {
        match statement {
            Statement::Param { name, default } => self.param_line(name, &default)?,
            Statement::Let { name, value } => self.let_line(&name, value)?,
            Statement::State { names, range } => self.state_line(&names, &range, span)?,
            Statement::Where(condition) => self.where_line(&condition, span)?,
            Statement::Piles(bounds) => self.extent.bags = Some(self.scope.bags(&bounds, span)?),
            Statement::Move(rule) => self.move_line(&rule, span)?,
            Statement::Play(rule) => self.program.plays.push(self.scope.play_rule(&rule, span)?),
            Statement::End { outcome, condition } => self.end_line(outcome, &condition, span)?,
            Statement::Misere => self.program.misere = Some(span),
            Statement::Value(valuation) => self.valuation = Some(valuation),
            Statement::Opening {
                name,
                numbers,
                position,
            } => {
                self.opening_line(name, &numbers, &position, span)?;
            }
            Statement::Reduce(position) => self.reduce_line(&position, span)?,
        }
        self.scope.locals.clear();
        self.scope.parameters_read.clear();
        Ok(())
    }

    fn param_line(&mut self, name: Identifier, default: &Node) -> Result<(), Error> {
        let (value, holds) = self.scope.parameter(&name, default, self.settings)?;
        let stored = value.to_string();
        let number = self
            .scope
            .declare(&name, Meaning::Parameter(value, holds))?;
        let sources = take(&mut self.scope.parameters_read);
        self.uses.in_defaults.push((number, sources));
        self.parameters.push((name.text, stored));
        Ok(())
    }

    fn let_line(&mut self, name: &Identifier, value: Node) -> Result<(), Error> {
        // Each use lowers it again. This finds its faults even if there is no use.
        self.scope.context = Context::Unknown;
        self.scope.expression(&value)?;
        self.scope.declare(name, Meaning::Let(value.into()))?;
        Ok(())
    }

    fn state_line(&mut self, names: &[Identifier], range: &Node, span: Span) -> Result<(), Error> {
        let (low, high) = self.scope.bounds(range)?;
        for name in names {
            let slot = self.extent.axes.len();
            self.scope.declare(name, Meaning::Axis(slot))?;
            self.extent.axes.push(Axis::new(&name.text, low, high));
        }
        self.extent.last_state = span;
        self.uses.in_bounds.append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn where_line(&mut self, condition: &Node, span: Span) -> Result<(), Error> {
        let constraints = self.scope.constraints(condition, self.declared.axes())?;
        self.extent.constraints.extend(constraints);
        self.extent.last_where = span;
        Ok(())
    }

    fn move_line(&mut self, rule: &RuleNode, span: Span) -> Result<(), Error> {
        let rule = self.scope.move_rule(rule, self.declared.axes(), span)?;
        self.program.moves.push(rule);
        self.uses.in_moves.append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn end_line(&mut self, outcome: Outcome, condition: &Node, span: Span) -> Result<(), Error> {
        self.scope.context = match self.declared {
            Declared::Coordinates { .. } => Context::Axes,
            Declared::Bags => Context::Bag,
        };
        let condition = self.scope.number(condition)?;
        self.program.ends.push(End {
            outcome,
            condition,
            span,
        });
        self.uses.in_moves.append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn opening_line(
        &mut self,
        name: Identifier,
        numbers: &Node,
        position: &Node,
        span: Span,
    ) -> Result<(), Error> {
        self.scope.context = Context::Constant;
        let numbers = self.scope.numbers(numbers)?;
        let slot = self.scope.bind_number(&name.text);
        let position = self.scope.position(position, self.declared.axes())?;
        self.program.opening = Some(Opening {
            name: name.text,
            slot,
            numbers,
            position,
            span,
        });
        Ok(())
    }

    fn reduce_line(&mut self, position: &Node, span: Span) -> Result<(), Error> {
        self.scope.context = Context::Bag;
        let position = self.scope.position(position, self.declared.axes())?;
        self.program.reduce = Some((position, span));
        Ok(())
    }

    fn finish(mut self) -> Result<Lowered, Error> {
        let program = Program {
            slots: self.scope.slots(),
            xor_powers: take(&mut self.scope.xor_powers),
            moves_depend_on_bounds: self.uses.moves_depend_on_bounds(),
            ..self.program
        };
        Ok(Lowered {
            program,
            numbering: self.extent.numbering()?,
            parameters: self.parameters,
            valuation: self.valuation,
            scope: self.scope,
        })
    }
}
