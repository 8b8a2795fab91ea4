//! The names of `state` lines: the shapes of arrays, and their symbols.

use pilebase::position::{MAX_AXES, MAX_NAME};

use super::scope::{Context, Scope};
use crate::Error;
use crate::error::Span;
use crate::ir::{Field, ROW_BREAK, Slot};
use crate::syntax::ast::{FieldNode, Node, Symbols};
use crate::text::{is_obeyed, printable};

impl Scope {
    /// A name whose axes start at `first`.
    pub(super) fn field(
        &mut self,
        node: &FieldNode,
        symbols: Option<&Symbols>,
        first: Slot,
    ) -> Result<Field, Error> {
        let mut shape = Vec::new();
        let mut axes = 1u128;
        for length in &node.lengths {
            let length = self.array_length(length)?;
            axes *= u128::from(length);
            shape.push(length as usize);
        }
        if first as u128 + axes > MAX_AXES as u128 {
            return Err(too_many_axes(first as u128 + axes, node.name.span));
        }
        let field = Field {
            name: node.name.text.clone(),
            first,
            shape,
            symbols: symbols.map_or(Ok(Vec::new()), checked_symbols)?,
        };
        if field.axis_names().iter().any(|name| name.len() > MAX_NAME) {
            let message = format!("with its indices, this name is longer than {MAX_NAME} bytes");
            return Err(Error::at(node.name.span, message).with_help("shorten it"));
        }
        Ok(field)
    }

    fn array_length(&mut self, node: &Node) -> Result<u64, Error> {
        self.context = Context::Constant;
        let expr = self.number(node)?;
        self.refuse_sizes(&expr, node.span)?;
        let length = self.evaluate(&expr, node.span)?.number();
        if length < 1 {
            let message = format!("an array cannot have a length of {length}");
            return Err(Error::at(node.span, message).with_help("make it 1 or more"));
        }
        Ok(length.unsigned_abs())
    }
}

pub(super) fn too_many_axes(axes: u128, span: Span) -> Error {
    let message = format!("this makes {axes} axes, and a table has at most {MAX_AXES}");
    Error::at(span, message)
        .with_help("use a smaller board; for many piles, use `piles` and `play`")
}

fn checked_symbols(Symbols { text, span }: &Symbols) -> Result<Vec<char>, Error> {
    const HELP: &str = "give one visible character for each value, as in `\".XO\"`";
    let refuse = |message: String| Err(Error::at(*span, message).with_help(HELP));
    let mut symbols = Vec::new();
    for symbol in text.chars() {
        let shown = printable(&symbol.to_string()).into_owned();
        if symbol == ROW_BREAK {
            return refuse(format!(
                "`{ROW_BREAK}` cannot be a symbol: it parts the rows"
            ));
        }
        if symbol.is_whitespace() || is_obeyed(symbol) || is_invisible(symbol) {
            let code = u32::from(symbol);
            return refuse(format!(
                "U+{code:04X} cannot be a symbol: it shows nothing alone"
            ));
        }
        if symbols.contains(&symbol) {
            return refuse(format!("the symbol `{shown}` is given twice"));
        }
        symbols.push(symbol);
    }
    if symbols.is_empty() {
        return refuse("there are no symbols between the quotes".into());
    }
    Ok(symbols)
}

/// Characters of no width, and marks that join the one before them.
fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    ) || unicode_normalization::char::is_combining_mark(symbol)
}
