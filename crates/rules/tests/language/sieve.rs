//! A sieve passes over no move.

use pilebase_rules::interpreter::{Sieve, Walker};

use crate::game;

#[test]
fn the_moves_are_those_of_a_plain_walk() {
    let lines = [
        "for k in -300..=300 -> [a - k, b]",
        "for k in 1..=400 if k % 90 == a -> [a, b - k / 90]",
        "for k in 0..200, j in 0..200 if k + j == a and k != 3 -> [k, j]",
        "for k in 1..=300, r = a * 40 - k if 0 <= r < b or k * k == 144 -> [r, b]",
        "for k in -99..=99 for d in [[0, 1], [1, 0]] -> [a - k * d[0], b - k * d[1]]",
        "for k in 1..=200 if any(k == 17 * j for j in 1..=b) -> [max(a - k, -1) + 1, abs(b - k) - 40]",
        "for k in 0..=255 if k & a == k and not k ^ b > 9 -> [a ^ k, b >> k]",
        "for j in 1..=a, k in j..=50 * j if isqrt(k) in [b, 9] -> [a - j, if k > 99 then -1 else 0]",
        "for i in 0..=500 -> [i - 250, b] + [a * 60 - i, b]",
    ];
    for line in lines {
        let game = game(&format!("state a, b in 0..=7\nmove m {line}"));
        let mut sifting = Walker::new(&game);
        sifting.sift(Sieve::default());
        let mut count = 0;
        for cell in 0..64 {
            let [plain, sifted] = [&mut Walker::new(&game), &mut sifting].map(|walker| {
                let mut found = Vec::new();
                let walked = walker.moves(&[cell / 8, cell % 8], |play| {
                    found.push((play.label(), play.target.to_vec()));
                    true
                });
                walked.map(|()| found).unwrap()
            });
            assert_eq!(plain, sifted, "{line}");
            count += plain.len();
        }
        assert!(count > 0, "{line}");
    }
}
