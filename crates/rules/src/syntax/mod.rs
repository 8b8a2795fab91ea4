//! From rule text to a syntax tree. Names are not looked up here.

pub(crate) mod ast;
mod expression;
mod lexer;
mod parser;
mod slips;
mod statement;
mod target;

pub(crate) use expression::parse_expression;
pub(crate) use parser::too_deep;
pub(crate) use slips::respell_word;
pub(crate) use statement::{looks_like_rules, parse_file};
