//! How the functions of a header take a position.

use pilebase::position::Positions;

pub(super) struct CSignature {
    pub parameters: String,
    /// What passes the parameters on.
    pub arguments: String,
}

impl CSignature {
    /// Coordinates are `x0`, `x1` and so on, and a bag is `piles` and their `count`.
    pub fn of(positions: Positions) -> CSignature {
        match positions {
            Positions::Coordinates(coordinates) => {
                let list = |prefix: &str| {
                    let items = (0..coordinates.axes().len()).map(|at| format!("{prefix}x{at}"));
                    Vec::from_iter(items).join(", ")
                };
                CSignature {
                    parameters: list("int64_t "),
                    arguments: list(""),
                }
            }
            Positions::Bags(_) => CSignature {
                parameters: "const int64_t *piles, size_t count".into(),
                arguments: "piles, count".into(),
            },
        }
    }
}

/// A coordinate in C, which has no literal for the least number: its digits overflow before the
/// sign applies.
pub(super) fn literal(number: i64) -> String {
    match number {
        i64::MIN => "INT64_MIN".into(),
        _ => number.to_string(),
    }
}
