//! Parameters, and the settings that replace them.

use super::scope::{Context, Scope};
use super::types::Type;
use crate::error::{Span, suggest};
use crate::ir::Datum;
use crate::syntax::ast::{Identifier, Node, Statement, StatementNode};
use crate::syntax::parse_expression;
use crate::text::{on_one_line, printable};
use crate::{Error, Settings};

/// The most characters of a setting that a message repeats.
const QUOTED_LENGTH: usize = 60;

/// Refuses a setting that names no parameter.
pub(super) fn check_names(settings: &Settings, lines: &[StatementNode]) -> Result<(), Error> {
    let mut known = Vec::new();
    for line in lines {
        if let Statement::Param { name, .. } = &line.statement {
            known.push(name.text.as_str());
        }
    }
    let Some(unknown) = settings.names().find(|name| !known.contains(name)) else {
        return Ok(());
    };
    let all = if known.is_empty() {
        "these rules have no `param` line".into()
    } else {
        format!("the parameters are: {}", known.join(", "))
    };
    Err(Error::new("the rules have no such parameter")
        .with_help(suggest(unknown, known, all))
        .of_setting(unknown))
}

impl Scope {
    /// The value of a parameter: its setting, or else its default.
    pub(super) fn parameter(
        &mut self,
        name: &Identifier,
        default: &Node,
        settings: &Settings,
    ) -> Result<(Datum, Type), Error> {
        self.context = Context::Constant;
        let (expr, wanted) = self.expression(default)?;
        let (value, found) = match settings.get(&name.text) {
            Some(text) => {
                read_setting(text, wanted).map_err(|error| error.of_setting(&name.text))?
            }
            None => (self.evaluate(&expr, default.span)?, wanted),
        };
        if !self.calculator.pay_for_items(&value) {
            let message = format!(
                "the parameters up to `{}` hold too many items to be stored in a table",
                name.text
            );
            let help = "use `let` for a list that need not be set";
            return Err(Error::at(name.span, message).with_help(help));
        }
        Ok((value, found))
    }
}

/// Reads a value of the default's type. A list may have dropped its outer brackets.
fn read_setting(text: &str, wanted: Type) -> Result<(Datum, Type), Error> {
    let text = on_one_line(text);
    if text.contains('^') {
        let help = "write `**` for a power, as in 10**6";
        return Err(Error::new("`^` is XOR, not a power").with_help(help));
    }
    if let Some(value) = read_as(&text, wanted)? {
        return Ok(value);
    }
    if wanted.is_list()
        && let Some(value) = read_as(&format!("[{text}]"), wanted)?
    {
        return Ok(value);
    }
    Err(unreadable(&text, wanted))
}

/// The value of `text`, or `None` if it is no expression of the wanted type.
fn read_as(text: &str, wanted: Type) -> Result<Option<(Datum, Type)>, Error> {
    // A table stores only the result, so a setting that used another parameter could not be
    // repeated.
    let mut scope = Scope::new(0);
    scope.admit(text);
    let Ok((expr, found)) = parse_expression(text).and_then(|node| scope.expression(&node)) else {
        return Ok(None);
    };
    let Some(both) = wanted.unify(found) else {
        return Ok(None);
    };
    Ok(Some((scope.evaluate(&expr, Span::default())?, both)))
}

fn unreadable(text: &str, wanted: Type) -> Error {
    let quoted: String = text.chars().take(QUOTED_LENGTH).collect();
    let example = match wanted.depth {
        0 => "5000, 5_000 or 5*10**3",
        1 => "1,3,4",
        _ => "[[1,2],[0]]",
    };
    Error::new(format!("`{}` is not {wanted}", printable(&quoted))).with_help(format!(
        "write it like {example}; numbers are whole and fit in 64 bits, and no parameter may appear"
    ))
}
