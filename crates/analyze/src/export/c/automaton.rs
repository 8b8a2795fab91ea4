//! `proved`: the C function from a position to the code that a proof's automaton gives it.

use std::io::{self, Write};
use std::iter;

use pilebase::Axis;
use pilebase::format::automaton::Automaton;
use pilebase::position::Positions;

use super::CName;
use super::arrays::write_narrow_array;
use super::signature::{CSignature, literal};
use crate::Solution;

/// What `proved` gives in place of a Grundy value above `INT64_MAX`.
pub(super) const TOO_LARGE: i64 = -2;

/// Writes the arrays and the function, which gives -1 for a position that no table holds. The C
/// code checks no index, so the automaton must have passed [`Automaton::check`].
pub(super) fn write(
    solution: &Solution,
    automaton: &Automaton,
    name: &CName,
    out: &mut impl Write,
) -> io::Result<()> {
    let inner = name.inner();
    let weights: Vec<u64> = automaton.weights.ascending().collect();
    write_arrays(automaton, &weights, &inner, out)?;

    let parameters = CSignature::of(solution.positions()).parameters;
    let numbers = match solution.positions() {
        Positions::Coordinates(coordinates) => numbers_of_coordinates(coordinates.axes()),
        Positions::Bags(_) => numbers_of_piles(automaton.tracks),
    };
    let reading = reading(automaton, weights.len(), &inner);
    let result = result(automaton, solution.valuation().adds_up());
    write!(
        out,
        "
// The automaton reads the numbers side by side, from the digits of the largest weight down.
static inline int64_t {inner}_proved({parameters}) {{
    {numbers}
    {reading}
    uint64_t label = {inner}_labels[state];
    if (label == 0) return -1;
    {result}
}}
"
    )
}

fn write_arrays(
    automaton: &Automaton,
    weights: &[u64],
    inner: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    // A digit of the value in one of these places makes it too large.
    let overflowing = iter::repeat_n(u64::MAX, automaton.lead.into());
    let weights = weights.iter().copied().chain(overflowing);
    write_narrow_array(&format!("{inner}_weights"), weights, out)?;

    let next = automaton.next.iter();
    let next = next.map(|&state| u16::from_le_bytes(state).into());
    write_narrow_array(&format!("{inner}_next"), next, out)?;

    let labels = automaton.labels.iter();
    let labels = labels.map(|&label| u32::from_le_bytes(label).into());
    write_narrow_array(&format!("{inner}_labels"), labels, out)?;

    if automaton.registers > 0 {
        let updates = automaton.updates.iter();
        let sources = updates.clone().map(|&[source, _]| source.into());
        write_narrow_array(&format!("{inner}_sources"), sources, out)?;
        let digits = updates.map(|&[_, digit]| digit.into());
        write_narrow_array(&format!("{inner}_digits"), digits, out)?;
    }
    Ok(())
}

/// The C that fills `numbers`. An axis that starts below 0 is counted from its start.
fn numbers_of_coordinates(axes: &[Axis]) -> String {
    let mut statements = String::new();
    let mut numbers = Vec::new();
    for (at, axis) in axes.iter().enumerate() {
        statements += &format!("if (x{at} < {}) return -1;\n    ", literal(axis.low()));
        numbers.push(match axis.low() {
            0.. => format!("(uint64_t)x{at}"),
            low => format!("(uint64_t)x{at} + {}u", low.unsigned_abs()),
        });
    }
    format!(
        "{statements}uint64_t numbers[] = {{{}}};",
        numbers.join(", ")
    )
}

fn numbers_of_piles(tracks: usize) -> String {
    format!(
        "uint64_t numbers[{tracks}] = {{0}};
    for (size_t i = 0, used = 0; i < count; i++) {{
        if (piles[i] == 0) continue;
        if (piles[i] < 0 || used == {tracks}) return -1;
        numbers[used++] = (uint64_t)piles[i];
    }}"
    )
}

/// The C that reads `numbers`, and leaves the last `state` and any `registers`.
fn reading(automaton: &Automaton, most_places: usize, inner: &str) -> String {
    let tracks = automaton.tracks;
    let radix = automaton.weights.radix();
    let digit = match radix {
        2 => "numbers[i] >= weight",
        _ => "numbers[i] / weight",
    };
    let (first_place, digit) = match automaton.lead {
        0 => ("places".into(), digit.into()),
        lead => (
            format!("places + {lead}"),
            format!("place >= places ? 0 : {digit}"),
        ),
    };
    let (declaration, update) = match automaton.registers {
        0 => Default::default(),
        count => (
            format!("\n    uint64_t registers[{count}] = {{0}}, before[{count}];"),
            update_of_registers(count, inner),
        ),
    };
    format!(
        "size_t places = 1, state = 0;{declaration}
    for (size_t i = 0; i < {tracks}; i++) {{
        while (places < {most_places} && {inner}_weights[places] <= numbers[i]) places++;
    }}
    for (size_t place = {first_place}; place-- > 0;) {{
        uint64_t weight = {inner}_weights[place];
        size_t transition = state;
        for (size_t i = 0; i < {tracks}; i++) {{
            uint64_t digit = {digit};
            numbers[i] -= digit * weight;
            transition = transition * {radix} + (size_t)digit;
        }}{update}
        state = {inner}_next[transition];
    }}"
    )
}

fn update_of_registers(count: usize, inner: &str) -> String {
    format!(
        "
        for (size_t i = 0; i < {count}; i++) before[i] = registers[i];
        for (size_t i = 0; i < {count}; i++) {{
            uint64_t sum = before[{inner}_sources[transition * {count} + i]];
            for (int digit = {inner}_digits[transition * {count} + i]; digit > 0; digit--) {{
                sum = sum > UINT64_MAX - weight ? UINT64_MAX : sum + weight;
            }}
            registers[i] = sum;
        }}"
    )
}

/// The C that returns, for a `label` that is not 0, the code that the table's cell would hold.
fn result(automaton: &Automaton, holds_grundy: bool) -> String {
    let number = match automaton.registers {
        0 => "label - 1",
        _ => "registers[label - 1]",
    };
    if automaton.gives_grundy && !holds_grundy {
        // The code of a loss is 1, and that of a win 0.
        return format!("return {number} == 0;");
    }
    match automaton.registers {
        0 => format!("return (int64_t)({number});"),
        _ => format!("return {number} > (uint64_t)INT64_MAX ? {TOO_LARGE} : (int64_t){number};"),
    }
}
