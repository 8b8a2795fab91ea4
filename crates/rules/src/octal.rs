//! The rule file of an octal game.

use crate::Error;
use crate::error::printable;

const MAX_DIGITS: usize = 256;

/// The rules of the octal game with this code, such as `0.77`, `.137` or `4.7`.
///
/// Digit k says what taking k stones from a heap may leave: 1 allows nothing, 2 one heap, 4 two heaps.
pub fn octal_rules(code: &str) -> Result<String, Error> {
    let refuse = |why: &str| {
        let help = "write `0.` and digits from 0 to 7, as in `octal:0.77`; `4.` also allows a split that takes nothing";
        Err(
            Error::new(format!("`{}` is not an octal code: {why}", printable(code)))
                .with_help(help),
        )
    };
    let Some((whole @ ("" | "0" | "4"), digits)) = code.split_once('.') else {
        return refuse("it must start with `0.` or `4.`");
    };
    if !digits.bytes().all(|digit| (b'0'..=b'7').contains(&digit)) {
        return refuse("its digits go from 0 to 7");
    }
    if digits.len() > MAX_DIGITS {
        return refuse(&format!("it has more than {MAX_DIGITS} digits"));
    }
    let (whole, digits) = (
        if whole == "4" { "4" } else { "0" },
        digits.trim_end_matches('0'),
    );
    if whole == "0" && digits.is_empty() {
        return refuse("it allows no move");
    }
    let mut rules = format!(
        "# The octal game {whole}.{digits:0<1}.\nparam size = 1000\n\nstate n in 0..=size\nvalue grundy\n\n"
    );
    let forms = [
        (1, "take", " if n == k -> [0]"),
        (2, "take", " if n > k -> [n - k]"),
        (
            4,
            "split",
            ", left in 1..=(n - k) / 2 -> [left] + [n - k - left]",
        ),
    ];
    for (bit, name, rest) in forms {
        let takes: Vec<usize> = whole
            .bytes()
            .chain(digits.bytes())
            .enumerate()
            .filter(|(_, digit)| (digit - b'0') & bit != 0)
            .map(|(k, _)| k)
            .collect();
        if !takes.is_empty() {
            rules += &format!("move {name} for k in {takes:?}{rest}\n");
        }
    }
    Ok(rules)
}
