//! The rule file of an octal game.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

use crate::Error;
use crate::text::printable;

const MAX_DIGITS: usize = 256;

/// One thing that taking `k` stones may leave.
struct Leaving {
    /// The bit of digit `k` that allows it.
    bit: u8,
    name: &'static str,
    /// The `move` line after its loop over `k`.
    rest: &'static str,
}

/// Nothing, one heap and two heaps.
const LEAVINGS: [Leaving; 3] = [
    Leaving {
        bit: 1,
        name: "take",
        rest: " if n == k -> [0]",
    },
    Leaving {
        bit: 2,
        name: "take",
        rest: " if n > k -> [n - k]",
    },
    Leaving {
        bit: 4,
        name: "split",
        rest: ", left in 1..=(n - k) / 2 -> [left] + [n - k - left]",
    },
];

/// Why a text is no octal code.
#[derive(Debug, thiserror::Error)]
enum CodeFault {
    #[error("it must start with `0.` or `4.`")]
    Start,
    #[error("its digits go from 0 to 7")]
    Digit,
    #[error("it has more than {MAX_DIGITS} digits")]
    Length,
    #[error("it allows no move")]
    NoMove,
}

/// The rules of the octal game with this code, such as `0.77`, `.137`, `4.7` or `4`.
///
/// Digit k says what taking k stones from a heap may leave: 1 allows nothing, 2 one heap, 4 two
/// heaps.
pub fn octal_rules(code: &str) -> Result<String, Error> {
    let code = OctalCode::parse(code).map_err(|fault| refusal(code, fault))?;
    let OctalCode { whole, fraction } = code;
    let mut rules = format!(
        "# The octal game {whole}.{fraction:0<1}.\n\
         param size = 1000\n\n\
         state n in 0..=size\n\
         value grundy\n\n"
    );
    for Leaving { bit, name, rest } in LEAVINGS {
        let takes = code.takes(bit);
        if !takes.is_empty() {
            rules += &format!("move {name} for k in {takes:?}{rest}\n");
        }
    }
    Ok(rules)
}

/// The digits on each side of the point.
#[derive(Clone, Copy)]
struct OctalCode<'a> {
    /// One digit.
    whole: &'a str,
    /// Without zeros at its end.
    fraction: &'a str,
}

impl OctalCode<'_> {
    fn parse(code: &str) -> Result<OctalCode<'_>, CodeFault> {
        let (whole, fraction) = match code.split_once(['.', '·']).unwrap_or((code, "")) {
            ("" | "0", fraction) => ("0", fraction),
            ("4", fraction) => ("4", fraction),
            _ => return Err(CodeFault::Start),
        };
        if !fraction.chars().all(|digit| digit.is_digit(8)) {
            return Err(CodeFault::Digit);
        }
        if fraction.len() > MAX_DIGITS {
            return Err(CodeFault::Length);
        }
        let fraction = fraction.trim_end_matches('0');
        if whole == "0" && fraction.is_empty() {
            return Err(CodeFault::NoMove);
        }
        Ok(OctalCode { whole, fraction })
    }

    /// The numbers of stones whose digits have this bit.
    fn takes(self, bit: u8) -> Vec<usize> {
        let digits = self.whole.bytes().chain(self.fraction.bytes());
        let allowed = digits
            .enumerate()
            .filter(|(_, digit)| (digit - b'0') & bit != 0);
        allowed.map(|(stones, _)| stones).collect()
    }
}

fn refusal(code: &str, fault: CodeFault) -> Error {
    let message = format!("`{}` is not an octal code: {fault}", printable(code));
    let help = "write `0.` and digits from 0 to 7, as in `octal:0.77`; `4.` also allows a split \
                that takes nothing";
    Error::new(message).with_help(help)
}
