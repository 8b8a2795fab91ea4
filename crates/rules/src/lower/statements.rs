//! Lowering a file, one statement at a time.

use std::mem::take;

use pilebase::Outcome;
use pilebase::position::{MAX_AXES, Numbering};
use pilebase::value::Valuation;

use super::constants::{Allowance, Calculator};
use super::dependence::{ParameterSet, ParameterUses};
use super::extent::{Extent, TableExtent};
use super::outline::{self, Declared};
use super::parameters;
use super::scope::{Context, Meaning, Scope};
use crate::error::Span;
use crate::family::OpenExtent;
use crate::ir::{End, FOR_SUMS, Opening, Program};
use crate::syntax::ast::{
    FunctionNode, Identifier, Node, RuleNode, StateNode, Statement, StatementNode, TargetNode,
};
use crate::syntax::parse_file;
use crate::{Error, Settings};

/// All that a rule file says, with its parameters settled. `E` says which positions there are.
pub(crate) struct Lowered<E> {
    pub program: Program,
    pub extent: E,
    /// Each parameter's name and value, as a table stores them.
    pub parameters: Vec<(String, String)>,
    /// What a `value` line asks for.
    valuation: Option<Valuation>,
    /// The names in force at the end of the file.
    pub scope: Scope,
}

impl<E> Lowered<E> {
    /// What the table holds if no setting says.
    pub fn own_valuation(&self) -> Valuation {
        self.valuation.unwrap_or(match self.program.first_sum() {
            Some(_) => FOR_SUMS,
            None => Valuation::Outcome,
        })
    }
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

pub(crate) fn lower(
    text: &str,
    settings: &Settings,
    purpose: Purpose,
) -> Result<Lowered<Numbering>, Error> {
    lower_as::<TableExtent>(text, settings, purpose, &[])
}

/// As `lower`, but the `free` parameters stay variables, and the bounds stay expressions.
pub(crate) fn lower_open(
    text: &str,
    settings: &Settings,
    free: &[&str],
) -> Result<Lowered<OpenExtent>, Error> {
    lower_as::<OpenExtent>(text, settings, Purpose::Solving, free)
}

fn lower_as<E: Extent>(
    text: &str,
    settings: &Settings,
    purpose: Purpose,
    free: &[&str],
) -> Result<Lowered<E::Finished>, Error> {
    let lines = parse_file(text)?;
    let mut declared = outline::check(&lines)?;
    parameters::check_names(settings, &lines)?;
    let begin = |declared| {
        let mut lowering = Lowering::<E>::new(declared, settings, free);
        lowering.scope.calculator = Calculator::new(purpose.allowance());
        lowering.scope.admit(text);
        lowering
    };

    // The axes take the first slots, and parameters decide how many an array has.
    let has_arrays =
        |line: &StatementNode| matches!(&line.statement, Statement::State(own) if own.has_arrays());
    if lines.iter().any(has_arrays) {
        let mut counting = begin(Declared::Coordinates { axes: MAX_AXES });
        counting.lines(parse_file(text)?.into_iter().filter(declares_name), purpose)?;
        let axes = counting.extent.axes();
        declared = Declared::Coordinates { axes };
    }

    let mut lowering = begin(declared);
    lowering.lines(lines.into_iter(), purpose)?;
    lowering.finish()
}

fn declares_name(line: &StatementNode) -> bool {
    use Statement::{Function, Let, Param, State};
    matches!(
        line.statement,
        Param { .. } | Let { .. } | Function { .. } | State(_)
    )
}

/// What the statements so far have said.
struct Lowering<'s, E> {
    declared: Declared,
    settings: &'s Settings,
    /// The parameters that stay variables.
    free: &'s [&'s str],
    scope: Scope,
    program: Program,
    extent: E,
    parameters: Vec<(String, String)>,
    uses: ParameterUses,
    valuation: Option<Valuation>,
}

impl<'s, E: Extent> Lowering<'s, E> {
    fn new(declared: Declared, settings: &'s Settings, free: &'s [&'s str]) -> Lowering<'s, E> {
        Lowering {
            declared,
            settings,
            free,
            scope: Scope::new(declared.axes()),
            program: Program::default(),
            extent: E::default(),
            parameters: Vec::new(),
            uses: ParameterUses::default(),
            valuation: None,
        }
    }

    fn lines(
        &mut self,
        mut lines: impl Iterator<Item = StatementNode>,
        purpose: Purpose,
    ) -> Result<(), Error> {
        lines.try_for_each(|line| match purpose {
            Purpose::Solving | Purpose::Stored => self.line(line),
            Purpose::Extent { parameters } => self.line_of_extent(line, parameters),
        })
    }

    fn line(&mut self, StatementNode { statement, span }: StatementNode) -> Result<(), Error> {
        match statement {
            Statement::Param { name, default } => self.param_line(name, &default)?,
            Statement::Let { name, value } => self.let_line(&name, value)?,
            Statement::Function { name, function } => self.function_line(name, function)?,
            Statement::State(state) => self.state_line(&state, span)?,
            Statement::Start(target) => self.start_line(&target, span)?,
            Statement::Symmetry(target) => self.symmetry_line(&target, span)?,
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
            Statement::State(_)
            | Statement::Start(_)
            | Statement::Symmetry(_)
            | Statement::Where(_)
            | Statement::Piles(_)
            | Statement::Opening { .. } => self.line(line),
            // It is lowered only if it is used, since it may read a parameter that is left out.
            Statement::Let { name, value } => self
                .scope
                .declare(&name, Meaning::Let(value.into()))
                .map(drop),
            Statement::Function { name, function } => self.scope.declare_function(name, function),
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
        if let Some(meaning) = self.unsettled_meaning(&name, default)? {
            return self.scope.declare(&name, meaning).map(drop);
        }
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

    /// What a parameter stands for if it is free, or if it follows a default that reads a free one.
    fn unsettled_meaning(
        &mut self,
        name: &Identifier,
        default: &Node,
    ) -> Result<Option<Meaning>, Error> {
        if self.free.contains(&name.text.as_str()) {
            return Ok(Some(Meaning::Size(self.scope.new_slot())));
        }
        if self.free.is_empty() || self.settings.get(&name.text).is_some() {
            return Ok(None);
        }
        self.scope.context = Context::Constant;
        let (expr, _) = self.scope.expression(default)?;
        let follows = self.scope.reads_size(&expr);
        Ok(follows.then(|| Meaning::Let(default.clone().into())))
    }

    fn let_line(&mut self, name: &Identifier, value: Node) -> Result<(), Error> {
        // Each use lowers it again. This finds its faults even if there is no use.
        self.scope.context = Context::Unknown;
        self.scope.expression(&value)?;
        self.scope.declare(name, Meaning::Let(value.into()))?;
        Ok(())
    }

    fn function_line(&mut self, name: Identifier, function: FunctionNode) -> Result<(), Error> {
        self.scope.context = Context::Unknown;
        self.scope.defining = Some(name.text.clone());
        self.scope.check_function(&function)?;
        self.scope.defining = None;
        self.scope.declare_function(name, function)
    }

    fn state_line(&mut self, state: &StateNode, span: Span) -> Result<(), Error> {
        let mut names = Vec::new();
        let mut fields = Vec::new();
        for node in &state.fields {
            let first = self.extent.axes() + names.len();
            let field = self.scope.field(node, state.symbols.as_ref(), first)?;
            names.extend(field.axis_names());
            fields.push(field);
        }
        self.extent
            .add_axes(&mut self.scope, &names, &state.range, span)?;
        for (node, field) in state.fields.iter().zip(fields) {
            self.scope
                .declare(&node.name, Meaning::Field(field.clone().into()))?;
            self.program.fields.push(field);
        }
        self.uses.in_bounds.append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn start_line(&mut self, target: &TargetNode, span: Span) -> Result<(), Error> {
        let axes = self.declared.axes();
        let start = self.scope.start(target, &self.program.fields, axes, span)?;
        self.program.starts.push(start);
        self.uses
            .in_other_bounds
            .append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn symmetry_line(&mut self, target: &TargetNode, span: Span) -> Result<(), Error> {
        let symmetry = self.scope.symmetry(target, self.declared.axes(), span)?;
        self.program.symmetries.push(symmetry);
        self.uses
            .in_other_bounds
            .append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn where_line(&mut self, condition: &Node, span: Span) -> Result<(), Error> {
        let axes = self.declared.axes();
        self.extent
            .add_where(&mut self.scope, condition, axes, span)?;
        self.uses
            .in_other_bounds
            .append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn piles_line(&mut self, bounds: &[(Identifier, Node)], span: Span) -> Result<(), Error> {
        self.extent.set_bags(&mut self.scope, bounds, span)?;
        self.uses.in_piles.extend(&self.scope.parameters_read);
        self.uses
            .in_other_bounds
            .append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn play_line(&mut self, rule: &RuleNode<Node>, span: Span) -> Result<(), Error> {
        self.program.plays.push(self.scope.play_rule(rule, span)?);
        self.uses.in_plays.append(&mut self.scope.parameters_read);
        Ok(())
    }

    fn move_line(&mut self, rule: &RuleNode<TargetNode>, span: Span) -> Result<(), Error> {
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

    fn finish(mut self) -> Result<Lowered<E::Finished>, Error> {
        let program = Program {
            slots: self.scope.slots(),
            xor_powers: take(&mut self.scope.xor_powers),
            moves_depend_on_bounds: self.uses.moves_depend_on_bounds(),
            parameters_in_extent: self.names(self.uses.in_extent()),
            parameters_in_bounds: self.names(self.uses.in_reach()),
            parameters_in_play: self.names(self.uses.in_play()),
            followers: self.names(self.uses.following_reach()),
            ..self.program
        };
        Ok(Lowered {
            extent: self.extent.finish(&program)?,
            program,
            parameters: self.parameters,
            valuation: self.valuation,
            scope: self.scope,
        })
    }
}
