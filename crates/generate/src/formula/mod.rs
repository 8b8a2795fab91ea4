//! A user's expression as compiled code, which takes a row of positions at a time.

#[cfg(feature = "compiled")]
mod code;

use pilebase_rules::Game;
use pilebase_rules::interpreter::{Formula, RowFormula};

/// `None` if the interpreter is as quick, or is all that there is.
#[cfg_attr(not(feature = "compiled"), allow(unused_variables))]
pub fn compile_formula(game: &Game, formula: &Formula) -> Option<Box<dyn RowFormula>> {
    #[cfg(feature = "compiled")]
    if let Some(code) = code::CompiledFormula::new(game, formula) {
        return Some(Box::new(code));
    }
    None
}
