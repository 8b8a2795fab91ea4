//! What leaves a game to the general engine.

use std::fmt;

/// Why no faster engine applies. It displays as the end of "not faster, because".
#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle<'g> {
    Asked,
    Closure,
    Bags,
    Sums,
    NoOrder { name: &'g str },
    IrregularMove { name: &'g str },
    IrregularEnds,
    NoGainFromLanes,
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
                "no order of the axes was proved in which move `{name}` always leads to solved \
                 positions"
            ),
            Obstacle::IrregularMove { name } => {
                write!(f, "move `{name}` is not regular")
            }
            Obstacle::IrregularEnds => f.write_str("the end lines do not pick intervals of a row"),
            Obstacle::NoGainFromLanes => {
                f.write_str("its rows are too short, or its moves too few, to gain from vectors")
            }
        }
    }
}
