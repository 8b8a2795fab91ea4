//! The names in force, and what each stands for.

use std::mem::{replace, take};
use std::sync::Arc;

use super::constants::{Allowance, Calculator};
use super::dependence::ParameterSet;
use super::functions;
use super::types::Type;
use crate::Error;
use crate::error::{Span, suggest};
use crate::ir::{Datum, Expr, Field, Slot};
use crate::limits::MAX_EXPANSION;
use crate::syntax::ast::{FunctionNode, Identifier, Node};
use crate::syntax::{parse_expression, respell_word};
use crate::text::{find_name, is_same_name, on_one_line};

/// No text lowers to more terms than this for each byte, unless it is written out more than once.
const TERMS_PER_BYTE: usize = 2;

/// What an expression may speak of, besides parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Context {
    Constant,
    Axes,
    Bag,
    /// A `let` line, before it is known where it is used.
    Unknown,
}

/// What a statement declares a name to be.
#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Parameter(Datum, Type),
    Let(Arc<Node>),
    /// An axis, or an array of them.
    Field(Arc<Field>),
    /// A parameter that is left as a variable.
    Size(Slot),
}

/// A name that a statement declares, for all the statements below it.
#[derive(Clone, Debug)]
struct Global {
    name: String,
    meaning: Meaning,
}

/// A function that a `let` line declares. Its name is apart from those of values.
#[derive(Clone, Debug)]
struct Function {
    name: String,
    /// How many globals were declared above it.
    globals: usize,
    node: Arc<FunctionNode>,
}

/// A name that is bound inside one statement.
#[derive(Clone, Debug)]
pub(super) struct Local {
    pub name: String,
    /// Its variable, or for a function's argument anything that takes no work.
    pub value: Expr,
    holds: Type,
}

impl Local {
    pub fn alias(name: &str, value: Expr, holds: Type) -> Local {
        let name = name.into();
        Local { name, value, holds }
    }
}

/// How many of the globals and of the functions may be named: inside a `let`, only those declared
/// before it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Visible {
    globals: usize,
    functions: usize,
}

impl Visible {
    const ALL: Visible = Visible {
        globals: usize::MAX,
        functions: usize::MAX,
    };
}

/// The outermost variable that an expression reads. The variants are in order, outermost first,
/// and slots are given out from the outside in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outermost {
    Piles,
    Slot(Slot),
    Nothing,
}

/// All that lowering an expression needs to know of the text around it.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub context: Context,
    globals: Vec<Global>,
    functions: Vec<Function>,
    /// The function whose own line is being checked.
    pub(super) defining: Option<String>,
    pub(super) visible: Visible,
    /// Innermost last.
    pub(super) locals: Vec<Local>,
    slots: usize,
    /// Of the expression in hand, so far.
    pub(super) outermost_read: Outermost,
    /// The parameters read since this was last taken.
    pub(super) parameters_read: ParameterSet,
    /// See [`Program::xor_powers`](crate::ir::Program::xor_powers).
    pub(super) xor_powers: Vec<Span>,
    /// The levels above the expression in hand.
    pub(super) depth: usize,
    /// Terms that may still be lowered.
    pub(super) terms_left: usize,
    pub(super) calculator: Calculator,
}

impl Scope {
    /// A scope whose first `axes` slots are kept for the axes.
    pub fn new(axes: usize) -> Scope {
        Scope {
            context: Context::Constant,
            globals: Vec::new(),
            functions: Vec::new(),
            defining: None,
            visible: Visible::ALL,
            locals: Vec::new(),
            slots: axes,
            outermost_read: Outermost::Nothing,
            parameters_read: ParameterSet::new(),
            xor_powers: Vec::new(),
            depth: 0,
            terms_left: MAX_EXPANSION,
            calculator: Calculator::new(Allowance::Usual),
        }
    }

    /// Allows for the terms of some more text.
    pub fn admit(&mut self, text: &str) {
        self.terms_left += TERMS_PER_BYTE * text.len();
    }

    /// How many slots have been given out.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// Adds a global, and gives its number.
    pub(super) fn declare(&mut self, name: &Identifier, meaning: Meaning) -> Result<usize, Error> {
        if self.globals.iter().any(|global| global.name == name.text) {
            let message = format!("`{}` is already declared", name.text);
            return Err(Error::at(name.span, message).with_help("choose another name"));
        }
        let name = name.text.clone();
        self.globals.push(Global { name, meaning });
        Ok(self.globals.len() - 1)
    }

    pub(super) fn declare_function(
        &mut self,
        name: Identifier,
        node: FunctionNode,
    ) -> Result<(), Error> {
        if self.function(&name.text).is_some() {
            let message = format!("the function `{}` is already declared", name.text);
            return Err(Error::at(name.span, message).with_help("choose another name"));
        }
        self.functions.push(Function {
            name: name.text,
            globals: self.globals.len(),
            node: node.into(),
        });
        Ok(())
    }

    /// The function of this name, and what its body may name.
    pub(super) fn function(&self, name: &str) -> Option<(Visible, Arc<FunctionNode>)> {
        let functions = find_name(name, self.function_names())?;
        let Function {
            globals, ref node, ..
        } = self.functions[functions];
        Some((Visible { globals, functions }, node.clone()))
    }

    pub(super) fn function_names(&self) -> impl Iterator<Item = &str> + Clone {
        let visible = self.functions.iter().take(self.visible.functions);
        visible.map(|function| function.name.as_str())
    }

    /// The axis or the array that a change names.
    pub(super) fn changed_field(&self, name: &Identifier) -> Result<Arc<Field>, Error> {
        let field = |global: &Global| match &global.meaning {
            Meaning::Field(field) => Some(field.clone()),
            Meaning::Parameter(..) | Meaning::Let(_) | Meaning::Size(_) => None,
        };
        let fields: Vec<_> = self.globals.iter().filter_map(field).collect();
        let names = fields.iter().map(|field| field.name.as_str());
        if let Some(at) = find_name(&name.text, names.clone()) {
            return Ok(fields[at].clone());
        }
        let help = "only the names of the `state` lines above can be changed".into();
        let error = Error::at(
            name.span,
            format!("`{}` is not an axis or an array", name.text),
        );
        Err(error.with_help(suggest(&name.text, names, help)))
    }

    /// A slot that no name stands for.
    pub(super) fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    /// Adds a local, in a slot of its own.
    pub(super) fn bind(&mut self, name: &str, holds: Type) -> Slot {
        let slot = self.new_slot();
        let variable = if holds.is_list() {
            Expr::ListVariable(slot)
        } else {
            Expr::Variable(slot)
        };
        self.locals.push(Local::alias(name, variable, holds));
        slot
    }

    pub(super) fn bind_number(&mut self, name: &str) -> Slot {
        self.bind(name, Type::NUMBER)
    }

    /// What a name stands for here.
    pub(super) fn resolve(&mut self, name: &str, span: Span) -> Result<(Expr, Type), Error> {
        if let Some(local) = self.locals.iter().rfind(|local| local.name == name) {
            let (value, holds) = (local.value.clone(), local.holds);
            return Ok((self.read(value, span)?, holds));
        }
        let global = self.visible_globals().position(|other| other == name);
        if name == "piles" && self.piles_are_the_bag(global) {
            self.note_read(Outermost::Piles);
            return Ok((Expr::Piles, Type::NUMBERS));
        }
        let Some(number) = global else {
            let look_alike = self.known_names().find(|known| is_same_name(known, name));
            return match look_alike.map(String::from) {
                Some(known) => self.resolve(&known, span),
                None => Err(self.unknown(name, span)),
            };
        };
        match self.globals[number].meaning.clone() {
            Meaning::Parameter(value, holds) => {
                self.parameters_read.insert(number);
                Ok((Expr::Constant(value), holds))
            }
            Meaning::Field(field) => {
                let holds = field.shape.iter().fold(Type::NUMBER, |item, _| item.list());
                Ok((self.axes(&field, span)?, holds))
            }
            Meaning::Size(slot) => {
                self.note_read(Outermost::Slot(slot));
                Ok((Expr::Variable(slot), Type::NUMBER))
            }
            Meaning::Let(node) => self.write_out(number, &node),
        }
    }

    fn visible_globals(&self) -> impl Iterator<Item = &str> {
        let visible = self.globals.iter().take(self.visible.globals);
        visible.map(|global| global.name.as_str())
    }

    /// Innermost first.
    fn known_names(&self) -> impl Iterator<Item = &str> {
        let locals = self.locals.iter().rev().map(|local| local.name.as_str());
        locals.chain(self.visible_globals())
    }

    /// Notes the variables that a name stands for, and counts those of an array.
    fn read(&mut self, value: Expr, span: Span) -> Result<Expr, Error> {
        self.count_terms(value.terms() - 1, span)?;
        value.has_term(&mut |term| {
            match *term {
                Expr::Variable(slot) | Expr::ListVariable(slot) => {
                    self.note_read(Outermost::Slot(slot))
                }
                Expr::Piles => self.note_read(Outermost::Piles),
                _ => {}
            }
            false
        });
        Ok(value)
    }

    fn note_read(&mut self, variable: Outermost) {
        self.outermost_read = self.outermost_read.min(variable);
    }

    /// Whether the word `piles` means the bag here, given the global of that name.
    fn piles_are_the_bag(&self, global: Option<usize>) -> bool {
        let meaning = global.map(|number| &self.globals[number].meaning);
        match self.context {
            Context::Constant | Context::Axes => false,
            Context::Unknown => meaning.is_none(),
            // An axis has no value on a bag, so it does not hide the piles.
            Context::Bag => matches!(meaning, None | Some(Meaning::Field(_))),
        }
    }

    fn axes(&mut self, field: &Field, span: Span) -> Result<Expr, Error> {
        let name = &field.name;
        let help = match self.context {
            Context::Axes | Context::Unknown => return self.read(field.expr(), span),
            Context::Bag => "`play` and `reduce` lines speak of `piles`",
            Context::Constant => {
                "bounds, parameters and openings depend on parameters only; to tie axes together, \
                 add a `where` line"
            }
        };
        Err(Error::at(span, format!("the axis `{name}` has no value here")).with_help(help))
    }

    /// Lowers the `let` that is global `number`, among the names that its own line could see.
    /// It is lowered afresh at each use, so that two uses share no slot.
    fn write_out(&mut self, number: usize, node: &Node) -> Result<(Expr, Type), Error> {
        let locals = take(&mut self.locals);
        let above = Visible {
            globals: number,
            functions: (self.functions).partition_point(|function| function.globals <= number),
        };
        let visible = replace(&mut self.visible, above);
        let lowered = self.expression(node);
        self.locals = locals;
        self.visible = visible;
        lowered
    }

    fn unknown(&self, name: &str, span: Span) -> Error {
        let help = match name {
            "piles" => "`piles` is known in `play` and `reduce` lines, and in the end lines of a \
                        game without `reduce`"
                .into(),
            "true" | "false" | "True" | "False" => "write 1 for true and 0 for false".into(),
            _ if functions::exists(name) || self.function(name).is_some() => {
                format!("`{name}` is a function: write `{name}(...)`")
            }
            _ => self.respell(name).unwrap_or_else(|| {
                let declare =
                    "declare it above its first use, with `param`, `state`, `let` or `for`";
                suggest(name, self.known_names(), declare.into())
            }),
        };
        Error::at(span, format!("unknown name `{name}`")).with_help(help)
    }

    /// The help for a power or a product that is written as in print, where the nearest name
    /// would drop half of it.
    fn respell(&self, name: &str) -> Option<String> {
        let as_product = |first: &str| {
            let second = name.strip_prefix(first)?;
            let is_known = self.known_names().any(|known| known == second);
            is_known.then(|| format!("for a product, write `{first} * {second}`"))
        };
        respell_word(name).or_else(|| self.known_names().find_map(as_product))
    }

    /// The name and the slot of each parameter that is left as a variable.
    pub fn sizes(&self) -> impl Iterator<Item = (&str, Slot)> {
        self.globals
            .iter()
            .filter_map(|global| match global.meaning {
                Meaning::Size(slot) => Some((global.name.as_str(), slot)),
                Meaning::Parameter(..) | Meaning::Let(_) | Meaning::Field(_) => None,
            })
    }

    /// Whether an expression reads one of the [`sizes`](Scope::sizes).
    pub(super) fn reads_size(&self, expr: &Expr) -> bool {
        let mut slots = self.sizes().map(|(_, slot)| slot);
        slots.any(|slot| expr.has_term(&mut |term| *term == Expr::Variable(slot)))
    }

    /// Lowers an expression that a user gives on its own. Gives it with the slots of `variables`.
    pub fn formula(&mut self, text: &str, variables: &[&str]) -> Result<(Expr, Vec<Slot>), Error> {
        let text = on_one_line(text);
        self.admit(&text);
        let slots = variables.iter().map(|name| self.bind_number(name));
        let slots = slots.collect();
        let expr = parse_expression(&text).and_then(|node| self.number(&node));
        Ok((expr.map_err(|error| error.locate(&text))?, slots))
    }

    /// The name of a global.
    pub(super) fn name_of(&self, global: usize) -> &str {
        &self.globals[global].name
    }
}
