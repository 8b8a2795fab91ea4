//! Why a move must be run cell by cell.

use std::fmt;

use pilebase_rules::linear::TooLarge;

/// What keeps a move that cannot fail from being made of the row engine's shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Irregularity {
    Opaque,
    SeveralLoops,
    TooLarge,
    GuardIsNoInterval,
    RowChangesAlongRow,
    ColumnIsNoShift,
    StepsAreNotFixed,
    TooManyStepGuards,
    FewSteps,
}

impl fmt::Display for Irregularity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Opaque => "it uses digits, divisors, an indexed list or a function over a list",
            Self::SeveralLoops => "it has more than one long loop",
            Self::TooLarge => "its numbers are too large",
            Self::GuardIsNoInterval => "its guard does not pick an interval of the row",
            Self::RowChangesAlongRow => "the row that it leads to changes along the row",
            Self::ColumnIsNoShift => "its target neither shifts with the row nor stays put",
            Self::StepsAreNotFixed => "its steps along the row are not one fixed set",
            Self::TooManyStepGuards => "its steps along the row have too many guards",
            Self::FewSteps => "its few steps are quicker together with the other such lines",
        })
    }
}

impl From<TooLarge> for Irregularity {
    fn from(_: TooLarge) -> Irregularity {
        Irregularity::TooLarge
    }
}
