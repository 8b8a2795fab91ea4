//! Keys of one width, and a position's key from the least that it moves to.

use pilebase::Outcome;
use pilebase::value::Valuation;

use crate::engines::keys::Cipher;

pub(super) trait Lane: bytemuck::Pod + Ord + Into<u32> {
    /// Stands for no move.
    const NONE: Self;

    /// The low bits of a key.
    fn of(key: u32) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const NONE: $lane = <$lane>::MAX;

            #[inline(always)]
            fn of(key: u32) -> $lane {
                key as $lane
            }
        }
    )*};
}

lanes!(u8, u16, u32);

/// Lowers each of `least` to the key beside it.
#[inline(always)]
pub(super) fn lower<T: Lane>(least: &mut [T], keys: &[T]) {
    for (least, &key) in least.iter_mut().zip(keys) {
        *least = key.min(*least);
    }
}

#[inline(always)]
pub(super) fn lower_all<T: Lane>(least: &mut [T], key: T) {
    least.iter_mut().for_each(|least| *least = key.min(*least));
}

#[derive(Clone, Copy)]
pub(super) struct Judge<T> {
    cipher: Cipher,
    stuck: T,
    /// A key is `sum` less the least key, and one step further towards the `draw`.
    sum: u32,
    step: u32,
    draw: T,
}

impl<T: Lane> Judge<T> {
    pub fn new(cipher: Cipher, misere: bool) -> Judge<T> {
        let (sum, step) = match cipher.valuation {
            Valuation::Remoteness => (cipher.no_move(), 1),
            Valuation::Outcome | Valuation::Grundy => (Cipher::LOSE + Cipher::WIN, 0),
        };
        Judge {
            cipher,
            stuck: T::of(cipher.stuck(misere)),
            sum,
            step,
            draw: T::of(cipher.ended(Outcome::Draw)),
        }
    }

    pub fn ended(self, outcome: Outcome) -> T {
        T::of(self.cipher.ended(outcome))
    }

    #[inline(always)]
    pub fn key(self, least: T) -> T {
        let mirrored = self.sum.wrapping_sub(least.into());
        let step = if least < self.draw {
            self.step.wrapping_neg()
        } else {
            self.step
        };
        let key = T::of(mirrored.wrapping_add(step));
        if least == T::NONE { self.stuck } else { key }
    }

    /// Whether the key after this one is past the width. The farthest loss and win that have keys
    /// lie two and one from the draw. No key of an outcome comes near those.
    #[inline(always)]
    pub fn outgrows(self, least: T) -> bool {
        let middle = T::NONE.into() / 2 + 1;
        least == T::of(middle - 2) || least == T::of(middle + 1)
    }
}
