//! The syntax tree.

use pilebase::Outcome;
use pilebase::value::Valuation;

use crate::error::Span;
use crate::ir::{Op, Unary};

/// A name, and where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Identifier {
    pub text: String,
    pub span: Span,
}

/// An expression, and where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub syntax: Syntax,
    pub span: Span,
}

/// The forms of expression. Most lower to the [`Expr`](crate::ir::Expr) of the same name.
#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    Number(i64),
    Name(String),
    Unary(Unary, Box<Node>),
    Binary(Op, Box<Node>, Box<Node>),
    /// `a < b <= c`, with one comparison or more.
    Compare(Box<Node>, Vec<(Op, Node)>),
    /// `x in LIST`.
    In(Box<Node>, Box<Node>),
    And(Box<Node>, Box<Node>),
    Or(Box<Node>, Box<Node>),
    If(Box<[Node; 3]>),
    Range {
        low: Box<Node>,
        high: Box<Node>,
        inclusive: bool,
    },
    List(Vec<Node>),
    Comprehension(Box<Node>, Vec<ClauseNode>),
    Index(Box<Node>, Box<Node>),
    Call(Identifier, Vec<Node>),
}

/// `for x in SEQ`, `y = EXPR` or `if COND`.
#[derive(Clone, Debug)]
pub(crate) enum ClauseNode {
    For(Identifier, Node),
    Let(Identifier, Node),
    If(Node),
}

/// What follows `move` or `play`.
#[derive(Debug)]
pub(crate) struct RuleNode {
    pub name: Identifier,
    /// The piles that a play picks up.
    pub with: Vec<Identifier>,
    pub clauses: Vec<ClauseNode>,
    pub target: Node,
}

/// A statement, and where it is written. It may run on over indented lines of text.
#[derive(Debug)]
pub(crate) struct StatementNode {
    pub statement: Statement,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Param {
        name: Identifier,
        default: Node,
    },
    Let {
        name: Identifier,
        value: Node,
    },
    State {
        names: Vec<Identifier>,
        range: Node,
    },
    Where(Node),
    Move(RuleNode),
    Play(RuleNode),
    /// `win if`, `lose if` or `draw if`.
    End {
        outcome: Outcome,
        condition: Node,
    },
    Misere,
    Value(Valuation),
    Opening {
        name: Identifier,
        numbers: Node,
        position: Node,
    },
    /// Each bound's word and number.
    Piles(Vec<(Identifier, Node)>),
    Reduce(Node),
}
