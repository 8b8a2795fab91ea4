//! Expressions and conditions over the axes, with every operator and function. Some of them fail.

use super::Source;

impl Source {
    /// Rules without moves, with an axis that grows and one that may, and an expression over them.
    pub fn term(&mut self) -> (String, String) {
        let size = self.rng.i64(20..90);
        let low = self.rng.i64(-12..=4).min(1);
        let mut rules = format!("param size = {size}\n");
        rules += &self.state(low, size).replace(&format!("={size}"), "=size");
        let (low, high) = (self.rng.i64(-3..=2), self.rng.i64(2..12));
        let second = self.state(low, high);
        if self.chance(50) {
            rules += &second.replace(&format!("={high}"), "=size");
        } else {
            rules += &second;
        }
        (rules + "move none if 0 -> [a, b]\n", self.pick(NESTED))
    }

    pub(super) fn expression(&mut self) -> String {
        if self.chance(55) {
            self.pick(LINEAR)
        } else {
            self.pick(NESTED)
        }
    }

    pub(super) fn condition(&mut self) -> String {
        if self.chance(70) {
            self.pick(PLAIN_CONDITIONS)
        } else {
            self.pick(NESTED_CONDITIONS)
        }
    }
}

const LINEAR: &[&str] = &[
    "{x}",
    "{x}",
    "{n}",
    "{m}",
    "({x} + {n})",
    "({x} - {y})",
    "{n} * {x}",
    "({x} - {m})",
];

const NESTED: &[&str] = &[
    "({e} + {e})",
    "({e} - {e})",
    "({e} * {e})",
    "({e} / {n})",
    "({e} % {n})",
    "({e} / {e})",
    "({e} % {e})",
    "({e} / -{n})",
    "min({e}, {e})",
    "max({e}, {e})",
    "abs({e})",
    "(-{e})",
    "isqrt({e})",
    "isqrt(abs({e}))",
    "gcd({e}, {e})",
    "popcount({e})",
    "bit_length({e})",
    "(~({e}))",
    "(({e}) in [1, 3, {e}])",
    "(({e}) not in 2..({e}))",
    "is_prime({e})",
    "({e} & {e})",
    "({e} ^ {e})",
    "({e} | {e})",
    "({e} >> {n})",
    "({e} << {n})",
    "({n} << {e})",
    "({e} >> {e})",
    "({e} ** {n})",
    "({n} ** {e})",
    "(if {c} then {e} else {e})",
    "({c})",
    "sum(digits({e}))",
    "max(digits(abs({e})))",
    "len(digits({x}))",
    "digits(abs({x}))[0]",
    "[3, 1, 4, 1, 5][{e} % 5]",
    "[2, 7, 1][{e}]",
    "count(d for d in divisors({e}) if d > 1)",
    "xor(i * {x} for i in 0..{n})",
    "min(i for i in {x}..{m})",
    "sorted([{x}, {y}, {m}])[1]",
    "gcd([{x}, {m}])",
    "any({m} / i == {x} for i in [1, 2, {y}])",
    "all(p < {m} for p in primes({x}))",
    "len(powers({n}, {x}))",
    "({x} * 4611686018427387904 / 4611686018427387904)",
    "sum(f for f in fibonacci({x}))",
];

/// The planner can read most of these.
const PLAIN_CONDITIONS: &[&str] = &[
    "{x} >= {m}",
    "{x} < {m}",
    "{x} == {n}",
    "{x} == 0",
    "{x} != {m}",
    "{x} > {y}",
    "{x} == {y} + {n}",
    "{x} + {y} <= {m}",
    "{n} * {x} >= {n} * {y} + {m}",
    "{n} <= {x} <= {m}",
    "{x} % 2 == 0",
    "{x} / {n} >= {y}",
    "{x} / {n} < {m}",
    "isqrt(abs({x})) >= {y}",
];

const NESTED_CONDITIONS: &[&str] = &[
    "{e} < {e}",
    "{e} == {e}",
    "{e} >= {e}",
    "{e}",
    "({c} and {c})",
    "({c} or {c})",
    "(not {c})",
];
