//! `code` for a sparse table, which finds a position's key as docs/format.md says.
//!
//! C has no numbers of 128 bits, so a key is four limbs of 32, the least significant first.

use std::io::{self, Write};

use pilebase::Axis;
use pilebase::format::keys::{BUCKETS_IN_A_GROUP, Digit, Keys};
use pilebase::position::Classes;

use super::CName;
use super::arrays::{write_array, write_narrow_array};
use super::locate::violation;
use super::signature::{CSignature, literal};
use crate::Solution;
use crate::export::Error;

/// Writes the function, and all that it needs.
pub(super) fn write(solution: &Solution, name: &CName, out: &mut impl Write) -> Result<(), Error> {
    let (classes, keys) = solution.classes().ok_or(Error::DamagedIndex)?;
    let name = &name.inner();
    let section = solution.table()?.cells().keys.as_chunks().0;
    let words = section.iter().map(|word| u64::from_le_bytes(*word));
    write_array(&format!("{name}_keys"), u64::BITS, words, out)?;
    let permutations = classes.symmetries().elements().iter().flatten();
    write_narrow_array(
        &format!("{name}_symmetries"),
        permutations.map(|&own| own.into()),
        out,
    )?;
    for (at, (digit, _)) in keys.digits.iter().enumerate() {
        if !digit.listed.is_empty() {
            let places = places(digit, solution.axes());
            write_narrow_array(&format!("{name}_places{at}"), places.into_iter(), out)?;
        }
    }
    write_search(keys, section.len(), name, out)?;

    let CSignature {
        parameters,
        arguments,
    } = CSignature::of(solution.positions());
    writeln!(out, "\nstatic inline int64_t {name}_code({parameters}) {{")?;
    writeln!(out, "    const int64_t x[] = {{{arguments}}};")?;
    write_representative(classes, name, out)?;
    write_key(keys, solution.axes(), name, out)?;
    Ok(writeln!(out, "    return {name}_find(key);\n}}")?)
}

/// For each pattern, one more than its place in the digit's list; 0 if it has none.
fn places(digit: &Digit, axes: &[Axis]) -> Vec<u64> {
    let patterns = digit
        .axes
        .iter()
        .map(|&axis| axes[usize::from(axis)].size());
    let mut places = vec![0; patterns.product::<u64>() as usize];
    for (place, &pattern) in (1..).zip(&digit.listed) {
        places[usize::from(pattern)] = place;
    }
    places
}

/// The statements that refuse what is outside the box, and point `least` at the permutation that gives
/// the representative.
fn write_representative(classes: &Classes, name: &str, out: &mut impl Write) -> io::Result<()> {
    let coordinates = classes.coordinates();
    for (at, axis) in coordinates.axes().iter().enumerate() {
        let (low, high) = (literal(axis.low()), literal(axis.high()));
        writeln!(out, "    if (x{at} < {low} || x{at} > {high}) return -1;")?;
    }
    for constraint in coordinates.constraints() {
        writeln!(out, "    if ({}) return -1;", violation(constraint))?;
    }
    let (axes, count) = (
        coordinates.axes().len(),
        classes.symmetries().elements().len(),
    );
    write!(
        out,
        "    const uint8_t *least = {name}_symmetries;
    for (size_t symmetry = 1; symmetry < {count}; symmetry++) {{
        const uint8_t *other = {name}_symmetries + symmetry * {axes};
        int i = 0;
        while (i + 1 < {axes} && x[other[i]] == x[least[i]]) i++;
        if (x[other[i]] < x[least[i]]) least = other;
    }}
"
    )
}

/// The statements that make `key`. Each digit's weight has been multiplied by the odd constant.
fn write_key(keys: &Keys, axes: &[Axis], name: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "    uint32_t key[4] = {{0, 0, 0, 0}};\n    uint64_t digit;"
    )?;
    let digits: Vec<_> = keys.digits.iter().enumerate().collect();
    let mut weight = keys.multiplier;
    for (at, (digit, radix)) in digits.into_iter().rev() {
        for (place, &axis) in digit.axes.iter().enumerate() {
            let own = &axes[usize::from(axis)];
            let earlier = if place == 0 {
                String::new()
            } else {
                format!("digit * {}u + ", own.size())
            };
            let low = literal(own.low());
            writeln!(
                out,
                "    digit = {earlier}((uint64_t)x[least[{axis}]] - (uint64_t){low});"
            )?;
        }
        if !digit.listed.is_empty() {
            writeln!(out, "    if ({name}_places{at}[digit] == 0) return -1;")?;
            writeln!(out, "    digit = {name}_places{at}[digit] - 1u;")?;
        }
        let (low, high) = (weight as u64, (weight >> 64) as u64);
        writeln!(out, "    {name}_add(key, digit, {low:#x}u, {high:#x}u);")?;
        weight = weight.wrapping_mul(radix);
    }
    Ok(())
}

/// The functions that add to a key, and that give the code of one. No read leaves the arrays, whatever
/// they hold.
fn write_search(keys: &Keys, words: usize, name: &str, out: &mut impl Write) -> io::Result<()> {
    let Keys {
        classes,
        bucket_bits,
        low_bits,
        ..
    } = keys;
    let (buckets, lows) = (8 * keys.buckets, 8 * keys.lows);
    write!(
        out,
        "
static inline void {name}_add(uint32_t key[4], uint64_t digit, uint64_t low, uint64_t high) {{
    const uint64_t weight[4] = {{low & 0xffffffffu, low >> 32, high & 0xffffffffu, high >> 32}};
    for (int half = 0; half < 2; half++, digit >>= 32) {{
        uint64_t carry = 0;
        for (int i = half; i < 4; i++) {{
            carry += key[i] + (digit & 0xffffffffu) * weight[i - half];
            key[i] = (uint32_t)carry;
            carry >>= 32;
        }}
    }}
}}

static inline uint64_t {name}_bit(uint64_t at) {{
    return at / 64 < {words}u ? {name}_keys[at / 64] >> (at % 64) & 1 : 0;
}}

static inline int64_t {name}_find(const uint32_t key[4]) {{
    uint64_t bucket = 0;
    for (int i = {low_bits} + {bucket_bits}; i-- > {low_bits};) bucket = bucket << 1 | (key[i / 32] >> (i % 32) & 1);
    uint64_t cell = {name}_keys[bucket / {BUCKETS_IN_A_GROUP}];
    for (uint64_t at = bucket - bucket % {BUCKETS_IN_A_GROUP}; at < bucket;) {{
        if ({name}_bit({buckets}u + cell + at)) cell++;
        else at++;
    }}
    for (; cell < {classes}u && {name}_bit({buckets}u + cell + bucket); cell++) {{
        int i = 0;
        while (i < {low_bits} && {name}_bit({lows}u + cell * {low_bits}u + (uint64_t)i) == (key[i / 32] >> (i % 32) & 1)) i++;
        if (i == {low_bits}) return {name}_load(cell);
    }}
    return -1;
}}
"
    )
}
