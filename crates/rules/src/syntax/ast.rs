//! The syntax tree.

use pilebase::{Outcome, ValueKind};

use crate::error::Span;
use crate::ir::{Op, Unary};

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub syntax: Syntax,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    Number(i64),
    Name(String),
    Unary(Unary, Box<Node>),
    Binary(Op, Box<Node>, Box<Node>),
    /// `a < b <= c`, with one comparison or more.
    Compare(Box<Node>, Vec<(Op, Node)>),
    And(Box<Node>, Box<Node>),
    Or(Box<Node>, Box<Node>),
    If(Box<[Node; 3]>),
    Range {
        low: Box<Node>,
        high: Box<Node>,
        inclusive: bool,
    },
    List(Vec<Node>),
    Comprehension(Box<Node>, Vec<Clause>),
    Index(Box<Node>, Box<Node>),
    Call(Name, Vec<Node>),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Name, Node),
    Let(Name, Node),
    If(Node),
}

/// A `move` or a `play` line.
#[derive(Debug)]
pub(crate) struct Rule {
    pub name: Name,
    pub with: Vec<Name>,
    pub clauses: Vec<Clause>,
    pub target: Node,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Param(Name, Node),
    Let(Name, Node),
    State(Vec<Name>, Node),
    Where(Node),
    Move(Rule),
    Play(Rule),
    End(Outcome, Node),
    Misere,
    Value(ValueKind),
    Opening(Name, Node, Node),
    Piles(Vec<(Name, Node)>),
    Reduce(Node),
}
