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

/// What follows `->`, `start` or `symmetry`.
#[derive(Debug)]
pub(crate) enum TargetNode {
    /// A position, or in a move a sum of them.
    Positions(Node),
    Changes(Vec<ChangeNode>),
}

/// `board[r][c] = turn`.
#[derive(Debug)]
pub(crate) struct ChangeNode {
    pub name: Identifier,
    pub indices: Vec<Node>,
    pub value: Node,
}

/// A name of a `state` line, with the lengths of an array.
#[derive(Clone, Debug)]
pub(crate) struct FieldNode {
    pub name: Identifier,
    pub lengths: Vec<Node>,
}

/// The text between the quotes of a `state` line.
#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    pub text: String,
    pub span: Span,
}

/// What follows `state`. Symbols also give a range, from 0.
#[derive(Clone, Debug)]
pub(crate) struct StateNode {
    pub fields: Vec<FieldNode>,
    pub range: Node,
    pub symbols: Option<Symbols>,
}

impl StateNode {
    pub fn has_arrays(&self) -> bool {
        self.fields.iter().any(|field| !field.lengths.is_empty())
    }
}

/// What follows the name in `let rests(r, c) = ...`.
#[derive(Clone, Debug)]
pub(crate) struct FunctionNode {
    pub parameters: Vec<Identifier>,
    pub body: Node,
}

/// What follows `move` or `play`.
#[derive(Debug)]
pub(crate) struct RuleNode<T> {
    pub name: Identifier,
    /// The piles that a play picks up.
    pub with: Vec<Identifier>,
    pub clauses: Vec<ClauseNode>,
    pub target: T,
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
    Function {
        name: Identifier,
        function: FunctionNode,
    },
    State(StateNode),
    Start(TargetNode),
    Symmetry(TargetNode),
    Where(Node),
    Move(RuleNode<TargetNode>),
    Play(RuleNode<Node>),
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
