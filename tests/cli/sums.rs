//! Sums against the joint game played out.

use crate::common::*;

/// What one row of Kayles may become, with the move's line.
fn bowls(row: i64) -> impl Iterator<Item = (String, [i64; 2])> {
    (1..=2).flat_map(move |pins| {
        (0..=row - pins).map(move |left| {
            let right = row - pins - left;
            (
                format!("bowl pins={pins} left={left} -> {left} + {right}"),
                [left, right],
            )
        })
    })
}

fn replaced(rows: &[i64], at: usize, by: [i64; 2]) -> Vec<i64> {
    bag([&rows[..at], &by, &rows[at + 1..]].concat())
}

/// Guy and Smith's values for Kayles, which hold from 71 on.
pub fn kayles_from_71(row: i64) -> u32 {
    [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][(row % 12) as usize]
}

#[test]
fn sums_of_kayles_agree_with_the_joint_game() {
    let mut brute = Brute::new(|rows: &[i64]| {
        (0..rows.len())
            .flat_map(|at| bowls(rows[at]).map(move |(_, by)| replaced(rows, at, by)))
            .collect()
    });
    let all: Vec<_> = bags(15, 15)
        .into_iter()
        .filter(|rows| rows.len() > 1)
        .collect();
    let out = feed(
        "query kayles --set size=15 --moves",
        all.iter()
            .map(|rows| spaced(rows) + "\n")
            .collect::<String>(),
    )
    .ok();
    assert_eq!(answers(&out).len(), all.len());
    for (rows, (value, lines)) in all.iter().zip(answers(&out)) {
        let mut expected = Vec::new();
        for (at, &row) in rows.iter().enumerate() {
            let winning = bowls(row).filter(|&(_, by)| !brute.wins(&replaced(rows, at, by)));
            expected.extend(winning.map(|(line, _)| format!("part {} ({row}): {line}", at + 1)));
        }
        assert!(value.starts_with(word(brute.wins(rows))), "{rows:?}");
        assert_eq!(lines, expected, "{rows:?}");
    }
}

#[test]
fn sums_of_two_axes_agree_with_the_joint_game() {
    let mut brute = Brute::new(|at: &[i64]| {
        let steps = [
            [1, 0, 0, 0],
            [0, 1, 0, 0],
            [1, 1, 0, 0],
            [0, 0, 1, 0],
            [0, 0, 0, 1],
            [0, 0, 1, 1],
        ];
        let slide = |step: [i64; 4]| {
            (1..=4).map(move |k| (0..4).map(|i| at[i] - k * step[i]).collect::<Vec<_>>())
        };
        steps
            .into_iter()
            .flat_map(slide)
            .filter(|next| next.iter().all(|&x| x >= 0))
            .collect()
    });
    let all: Vec<_> = (0..625)
        .map(|n| [n % 5, n / 5 % 5, n / 25 % 5, n / 125])
        .collect();
    let input: String = all
        .iter()
        .map(|[a, b, c, d]| format!("{a} {b} + b={d} a={c}\n"))
        .collect();
    let out = feed("query wythoff --set size=4 --value grundy", input).ok();
    let outcomes: Vec<_> = out
        .lines()
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    assert_eq!(
        outcomes,
        all.iter()
            .map(|at| word(brute.wins(at)))
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_sum_of_200_000_parts_is_answered() {
    let rows: Vec<i64> = (0..200_000).map(|at| 71 + at * at % 127).collect();
    let total = rows
        .iter()
        .fold(0, |total, &row| total ^ kayles_from_71(row));
    assert_eq!(
        feed("query kayles", spaced(&rows)).ok(),
        format!("{} {total}\n", word(total != 0))
    );
    // An even number of single pins cancels out, so only the pair can be won in.
    let out = feed("query kayles --moves", "1 + ".repeat(200_000) + "2").ok();
    assert_eq!(out, "win 2\npart 200001 (2): bowl pins=2 left=0 -> 0 + 0\n");
}

#[test]
fn a_sum_needs_grundy_values() {
    run("query merge 1 + 2").fails(1, "--value grundy");
    run("query kayles --value outcome --set size=9 3 4").fails(1, "needs Grundy values");
    run("query squares --misere --set size=9 3 + 4").fails(1, "misère");
}

#[test]
fn an_outcome_table_still_judges_moves_that_make_sums() {
    let desk = Desk::new();
    desk.run("generate kayles --set size=9 --value outcome -o bits.ptb")
        .ok();
    assert_eq!(
        desk.run("query bits.ptb 5 --moves").ok(),
        "win\nbowl pins=1 left=2 -> 2 + 2\n"
    );
}
