//! What leaves a game to the search engine.

use std::fmt;

/// Why no faster engine applies. It displays as the end of "not faster, because".
#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle<'g> {
    Asked,
    Closure,
    Bags,
    Sums,
    NoOrder { name: &'g str },
    Draws,
    IrregularMove { name: &'g str },
    IrregularEnds,
    Remoteness,
}

impl fmt::Display for Obstacle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Obstacle::Asked => f.write_str("it was asked for"),
            Obstacle::Closure => f.write_str("the moves come from a closure"),
            Obstacle::Bags => f.write_str("bags of piles have no axes"),
            Obstacle::Sums => f.write_str(
                "a move makes a sum, and the rules are not one heap that shrinks by fixed amounts \
                 or splits in two",
            ),
            Obstacle::NoOrder { name } => write!(
                f,
                "no axis order was found in which move `{name}` always leads to solved positions"
            ),
            Obstacle::Draws => f.write_str("a `draw if` line needs a second bit"),
            Obstacle::IrregularMove { name } => {
                write!(
                    f,
                    "Grundy values need every move to be regular, and `{name}` is not"
                )
            }
            Obstacle::IrregularEnds => {
                f.write_str("Grundy values need end lines that pick intervals of a row")
            }
            Obstacle::Remoteness => f.write_str("remoteness needs a number from every move"),
        }
    }
}
