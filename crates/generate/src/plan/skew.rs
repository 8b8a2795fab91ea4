//! A change of coordinates that makes an axis of a linear form, such as `x + y`.

use pilebase_rules::linear::Linear;

/// Adds `factor` times the coordinate on `other` to that on `axis`. Whole numbers stay whole both
/// ways, so no position is lost or gained.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shear {
    pub axis: usize,
    pub other: usize,
    pub factor: i64,
}

/// Shears, one after another. With none, nothing changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Skew(Vec<Shear>);

impl Skew {
    /// The skew after which one axis is the form with these small weights, or a fraction of it.
    ///
    /// This is Euclid's algorithm: `2x + 3y` is `2u + y` with `u = x + y`, and that is `y + 2u`.
    /// Where there is a choice, the longest axis is replaced, which keeps the new box small.
    pub fn towards(mut weights: Vec<i64>, sizes: &[u64]) -> Skew {
        let mut shears = Vec::new();
        loop {
            let weighted: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] != 0).collect();
            let lightness = |&&axis: &&usize| (weights[axis].abs(), !sizes[axis]);
            let Some(&axis) = weighted
                .iter()
                .min_by_key(lightness)
                .filter(|_| weighted.len() > 1)
            else {
                return Skew(shears);
            };
            for other in weighted.into_iter().filter(|&other| other != axis) {
                let factor = weights[other] / weights[axis];
                weights[other] %= weights[axis];
                shears.push(Shear {
                    axis,
                    other,
                    factor,
                });
            }
        }
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    pub fn shears(&self) -> &[Shear] {
        &self.0
    }

    /// The new coordinates of a position or of a vector, given its old ones.
    pub fn apply(&self, mut old: Vec<Linear>) -> Vec<Linear> {
        self.0.iter().for_each(|shear| shear.add(&mut old, 1));
        old
    }

    /// The old coordinates, given the new ones.
    pub fn undo(&self, mut new: Vec<Linear>) -> Vec<Linear> {
        self.0
            .iter()
            .rev()
            .for_each(|shear| shear.add(&mut new, -1));
        new
    }

    /// Each new coordinate, in terms of the old ones.
    pub fn forms(&self, axes: usize) -> Vec<Linear> {
        self.apply((0..axes).map(Linear::var).collect())
    }
}

impl Shear {
    fn add(self, position: &mut [Linear], sign: i64) {
        let factor = i128::from(sign * self.factor);
        let sum = position[self.axis].combine(1, &position[self.other], factor);
        position[self.axis] = sum.expect("a few small factors keep tame numbers far from overflow");
    }
}
