//! Lowering a file, one statement at a time.

use std::mem::take;

use pilebase::Axis;
use pilebase::Outcome;
use pilebase::position::{BagRanks, Constraint, Numbering};
use pilebase::value::Valuation;

use super::constants::{Allowance, Calculator};
use super::dependence::{ParameterSet, ParameterUses};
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

/// Why rules are read.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// To solve them.
    Solving,
    /// Because a table carries them.
    Stored,
    /// To learn quickly which positions and openings they have. Only these parameters are worked
    /// out, and the game has no moves.
    Extent { parameters: &'a [String] },
}

impl Purpose<'_> {
    fn allowance(self) -> Allowance {
        match self {
            Purpose::Solving => Allowance::Usual,
            Purpose::Stored => Allowance::Lenient,
            Purpose::Extent { .. } => Allowance::Glance,
        }
    }
}

pub(crate) fn lower(text: &str, settings: &Settings, purpose: Purpose) -> Result<Lowered, Error> {
    let lines = parse_file(text)?;
    let declared = outline::check(&lines)?;
    parameters::check_names(settings, &lines)?;

    let mut lowering = Lowering::new(declared, settings);
    lowering.scope.calculator = Calculator::new(purpose.allowance());
    lowering.scope.admit(text);
    for line in lines {
        match purpose {
            Purpose::Solving | Purpose::Stored => lowering.line(line)?,
            Purpose::Extent { parameters } => lowering.line_of_extent(line, parameters)?,
        }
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
            Statement::Piles(bounds) => self.piles_line(&bounds, span)?,
            Statement::Move(rule) => self.move_line(&rule, span)?,
            Statement::Play(rule) => self.play_line(&rule, span)?,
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

    /// As `line`, if the positions or the openings may depend on the line.
    fn line_of_extent(&mut self, line: StatementNode, parameters: &[String]) -> Result<(), Error> {
        match line.statement {
            Statement::Param { ref name, .. } if parameters.contains(&name.text) => self.line(line),
            Statement::State { .. }
            | Statement::Where(_)
            | Statement::Piles(_)
            | Statement::Opening { .. } => self.line(line),
            // It is lowered only if it is used, since it may read a parameter that is left out.
            Statement::Let { name, value } => self
                .scope
                .declare(&name, Meaning::Let(value.into()))
                .map(drop),
            Statement::Param { .. }
            | Statement::Move(_)
            | Statement::Play(_)
            | Statement::End { .. }
            | Statement::Misere
            | Statement::Value(_)
            | Statement::Reduce(_) => Ok(()),
        }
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
        self.uses
            .in_other_bounds
            .append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn piles_line(&mut self, bounds: &[(Identifier, Node)], span: Span) -> Result<(), Error> {
        self.extent.bags = Some(self.scope.bags(bounds, span)?);
        self.uses
            .in_other_bounds
            .append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn play_line(&mut self, rule: &RuleNode, span: Span) -> Result<(), Error> {
        self.program.plays.push(self.scope.play_rule(rule, span)?);
        self.uses.in_plays.append(&mut self.scope.parameters_read);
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
        self.uses
            .in_other_bounds
            .append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn reduce_line(&mut self, position: &Node, span: Span) -> Result<(), Error> {
        self.scope.context = Context::Bag;
        let position = self.scope.position(position, self.declared.axes())?;
        self.program.reduce = Some((position, span));
        Ok(())
    }

    fn names(&self, parameters: ParameterSet) -> Vec<String> {
        let name = |parameter| self.scope.name_of(parameter).into();
        parameters.into_iter().map(name).collect()
    }

    fn finish(mut self) -> Result<Lowered, Error> {
        let program = Program {
            slots: self.scope.slots(),
            xor_powers: take(&mut self.scope.xor_powers),
            moves_depend_on_bounds: self.uses.moves_depend_on_bounds(),
            parameters_in_extent: self.names(self.uses.in_extent()),
            parameters_in_play: self.names(self.uses.in_play()),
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
