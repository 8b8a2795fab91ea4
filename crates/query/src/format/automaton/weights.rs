//! What each place of a numeration is worth.

/// The weights of the places. Digits are found greedily, the largest weight first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    /// The powers of a base.
    Powers(u8),
    /// 1, `a` + 1, and then u(n) = `a`·u(n-1) + u(n-2).
    Metallic(u8),
}

impl Weights {
    /// How many digits there are.
    pub fn radix(self) -> usize {
        match self {
            Weights::Powers(base) => base.into(),
            Weights::Metallic(a) => usize::from(a) + 1,
        }
    }

    /// Every weight that 64 bits hold, from 1 up.
    pub fn ascending(self) -> impl Iterator<Item = u64> {
        let pairs = core::iter::successors(Some((1, 1)), move |&pair| Some(self.after(pair)));
        let weights = pairs.map(|(_, weight)| weight);
        weights.take_while(|&weight| weight < u64::MAX)
    }

    /// The weight that is so many places above the largest in a number, or `u64::MAX`.
    pub(super) fn above(self, number: u64, places: u8) -> u64 {
        if self == Weights::Powers(2) {
            let place = number.checked_ilog2().unwrap_or(0) + u32::from(places);
            return 1u64.checked_shl(place).unwrap_or(u64::MAX);
        }
        let (pair, _) = self.largest_in(number);
        (0..places).fold(pair, |pair, _| self.after(pair)).1
    }

    /// From two neighbouring weights to the next two. They stop at `u64::MAX`.
    #[inline]
    fn after(self, (below, weight): (u64, u64)) -> (u64, u64) {
        let above = match self {
            Weights::Powers(base) => weight.saturating_mul(base.into()),
            Weights::Metallic(a) => weight.saturating_mul(a.into()).saturating_add(below),
        };
        (weight, above)
    }

    /// The two largest weights in a number, and how many places it has. Zero has one.
    #[inline]
    fn largest_in(self, number: u64) -> ((u64, u64), usize) {
        let (mut pair, mut places) = ((1, 1), 1);
        while self.after(pair).1 <= number.min(u64::MAX - 1) {
            (pair, places) = (self.after(pair), places + 1);
        }
        (pair, places)
    }

    /// The weights up to a number, the largest first.
    #[inline]
    pub(super) fn down_from(self, number: u64) -> impl Iterator<Item = u64> {
        let ((mut below, mut weight), places) = self.largest_in(number);
        (0..places).map(move |_| {
            let own = weight;
            (weight, below) = match self {
                Weights::Powers(base) => (below, below / u64::from(base)),
                Weights::Metallic(a) => (below, weight.saturating_sub(u64::from(a) * below)),
            };
            own
        })
    }
}
