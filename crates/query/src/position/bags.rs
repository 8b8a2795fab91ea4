//! Positions as bags of piles, whose order does not matter.

use serde::{Deserialize, Serialize};

/// Which bags belong to a game.
// The fields and their order are part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BagBounds {
    /// The most stones in all.
    pub total: u64,
    /// The most piles.
    pub count: u64,
    /// The most stones in one pile.
    pub size: u64,
}

impl BagBounds {
    /// The same bags, with each bound as tight as the other two make it.
    pub(super) fn tightened(self) -> BagBounds {
        let count = self.count.min(self.total);
        let size = self.size.min(self.total);
        let total = self.total.min(count.saturating_mul(size));
        BagBounds {
            total,
            count: count.min(total),
            size: size.min(total),
        }
    }
}
