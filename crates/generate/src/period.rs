//! Proving that the values of a game on one heap repeat for ever.
//!
//! Call the rules *settled* from the first heap past which nothing changes: no end line holds,
//! every move with a last heap has stopped, and every other move has started. Suppose that
//! `v(n) = v(n + p)` for `e <= n < E`, and that the rules are settled from `E`. If heaps `E` and
//! `E + p` reach the same values, they have the same value, and by induction so do all later pairs.
//!
//! - **Moves to one heap** lead to `E - take` and `E + p - take`, which agree if `E - take >= e`.
//!   This is the window theorem. It asks only that a value be a function of the values that the
//!   moves reach, so it holds for outcomes too, in normal and misère play. A move to one fixed heap
//!   below `E` reaches the same value from both.
//! - **Splits** of `E` and of `E + p` are matched by adding `p` to the larger part, or taking `p`
//!   from it. If `E >= 2 * max(e, least) + p + take`, the larger part of a split of `E` is at least
//!   `e`, and that of a split of `E + p` is at least `max(e, least) + p`, so the match is a legal
//!   split of equal value. This is Guy and Smith's theorem. With a `gap`, taking `p` from the
//!   larger part may leave the parts too close, so nothing is claimed: Grundy's game is not an
//!   octal game.
//!
//! With `h` the first unknown heap, `E = h - p`. Both bounds on `e` then say that the last `w`
//! known values also occur `p` heaps earlier, where `w` is the largest take of a move to one heap,
//! or `(h + take) / 2` rounded up for a split. So one string search finds `p`. Every period is a
//! multiple of the least and has the same preperiod, so the least passes whenever any does, and is
//! found first.

use pilebase::{Period, Theorem};

use crate::Error;
use crate::memory::Buffer;
use crate::plan::heaps::Heaps;

/// The least period and preperiod, if the table proves them. `value(i)` is the code of heap
/// `low + i`.
///
/// `heaps` must describe the game past the table too.
///
/// Short of memory it fails, since a table's bytes must not depend on the machine.
pub(crate) fn prove(heaps: &Heaps, value: impl Fn(usize) -> u32) -> Result<Option<Period>, Error> {
    let length = heaps.high - heaps.low + 1;
    // Prefixes of ..., 1/16, 1/4 and all of the table: an early period is found early, and none
    // costs 4/3 of one pass.
    let prefixes = (0..=length.ilog2() / 2)
        .rev()
        .map(|quarterings| length >> (2 * quarterings));
    for known in prefixes {
        if let Some(period) = prove_from(heaps, known, &value)? {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// As [`prove`], from the first `known` values alone.
pub(crate) fn prove_from(
    heaps: &Heaps,
    known: usize,
    value: impl Fn(usize) -> u32,
) -> Result<Option<Period>, Error> {
    let Some(Demands { window, longest }) = Demands::of(heaps, known) else {
        return Ok(None);
    };
    let Some(period) = recurrence(window, longest, |back| value(known - 1 - back))? else {
        return Ok(None);
    };
    let last_exception = (0..known - window - period).rfind(|&at| value(at) != value(at + period));
    let preperiod = heaps.low + last_exception.map_or(0, |at| at + 1);
    let theorem = if heaps.splits.is_empty() {
        Theorem::Window
    } else {
        Theorem::GuySmith
    };
    Ok(Some(Period::new(
        heaps.origin + preperiod as i64,
        period as u64,
        theorem,
    )))
}

/// What the theorems ask of a period.
struct Demands {
    /// So many of the last known values must also occur one period earlier.
    window: usize,
    /// The longest period that the known values can prove.
    longest: usize,
}

impl Demands {
    /// `None` if so many values can prove no period.
    fn of(heaps: &Heaps, known: usize) -> Option<Demands> {
        let unknown = heaps.low.checked_add(known)?;
        let mut longest = unknown.checked_sub(settled_from(heaps)?)?;
        let endless = heaps
            .singles
            .iter()
            .filter(|single| *single.from.end() == usize::MAX);
        let mut window = endless
            .map(|single| single.take)
            .fold(heaps.unlisted.reach.max(1), usize::max);
        for split in &heaps.splits {
            if split.gap > 0 {
                return None;
            }
            window = window.max(unknown.checked_add(split.take)?.div_ceil(2));
            let half = unknown.checked_sub(split.take)? / 2;
            longest = longest.min(half.checked_sub(split.least)?);
        }
        longest = longest.min(known.checked_sub(window)?);
        Some(Demands { window, longest })
    }
}

/// The first heap past which the rules do not change; `None` if an end line holds for ever.
fn settled_from(heaps: &Heaps) -> Option<usize> {
    let mut settled = heaps.low.max(heaps.unlisted.settled);
    for ended in heaps.ended.iter().filter(|range| !range.is_empty()) {
        settled = settled.max(ended.end().checked_add(1)?);
    }
    for single in heaps
        .singles
        .iter()
        .filter(|single| !single.from.is_empty())
    {
        let last_change = match *single.from.end() {
            usize::MAX => *single.from.start(),
            last => last + 1,
        };
        settled = settled.max(last_change);
    }
    let split_starts = heaps.splits.iter().map(|split| split.from);
    Some(split_starts.fold(settled, usize::max))
}

/// The least shift in `1..=longest` at which the first `window` items occur again (Knuth, Morris
/// and Pratt).
fn recurrence(
    window: usize,
    longest: usize,
    item: impl Fn(usize) -> u32,
) -> Result<Option<usize>, Error> {
    // `border[i]` is the length of the longest proper prefix of the window that ends at item `i`.
    let mut border = Buffer::<usize>::zeroed(window as u64)?;
    let mut matched = 0;
    for at in 1..window + longest {
        let next = item(at);
        while matched > 0 && item(matched) != next {
            matched = border[matched - 1];
        }
        matched += usize::from(item(matched) == next);
        let shift = at + 1 - matched;
        if shift > longest {
            break;
        } else if matched == window {
            return Ok(Some(shift));
        } else if at < window {
            border[at] = matched;
        }
    }
    Ok(None)
}
