//! One side of a picture: which coordinates fall in which cell, and where the labels go.

#[derive(Clone, Debug)]
pub(super) struct Scale {
    pub name: String,
    /// The label of the first coordinate.
    pub low: i64,
    /// How many coordinates there are.
    pub count: u64,
    /// How much the label rises from one coordinate to the next: the width, for the rows of a
    /// wrapped axis.
    pub unit: u64,
    /// How many coordinates share a cell. It is a whole number, so that a period does not turn
    /// into moiré.
    pub per_cell: u64,
}

impl Scale {
    /// `count` coordinates in at most `room` cells.
    pub fn new(name: &str, low: i64, count: u64, room: u64) -> Scale {
        Scale {
            name: name.into(),
            low,
            count,
            unit: 1,
            per_cell: count.div_ceil(room.max(1)).max(1),
        }
    }

    pub fn cells(&self) -> usize {
        self.count.div_ceil(self.per_cell) as usize
    }

    /// The cell of the coordinate with this index.
    #[inline]
    pub fn cell_of(&self, index: u64) -> usize {
        (index / self.per_cell) as usize
    }

    /// The label of the coordinate with this index.
    pub fn label(&self, index: u64) -> String {
        self.low
            .wrapping_add_unsigned(index * self.unit)
            .to_string()
    }

    pub fn widest_label(&self) -> usize {
        self.label(0).len().max(self.label(self.count - 1).len())
    }

    /// The indices of the coordinates to label: round numbers, at least `gap` coordinates apart.
    pub fn ticks(&self, gap: u64) -> Vec<u64> {
        let step = round_up(gap);
        let to_round_label = (-i128::from(self.low)).rem_euclid(step.into()) as u64;
        // The labels of a wrapped axis may never be round, so its rows are counted instead.
        let first = if self.unit == 1 { to_round_label } else { 0 };
        if first < self.count {
            (first..self.count).step_by(step as usize).collect()
        } else {
            vec![0]
        }
    }
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that is at least `n`.
pub(super) fn round_up(n: u64) -> u64 {
    let power = 10u64.pow(n.max(1).ilog10());
    [1, 2, 5]
        .into_iter()
        .map(|lead| lead * power)
        .find(|&round| round >= n)
        .unwrap_or(10 * power)
}
