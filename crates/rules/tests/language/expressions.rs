//! Operators and functions. The expected values are Python's, with `/` as its `//`.

use pilebase_rules::interpreter::{Formula, Walker};
use pilebase_rules::{Game, Settings};

use crate::{assert_mentions, game, moves, refusal};

const MIN: &str = "-9223372036854775808";
const MAX: &str = "9223372036854775807";

/// A constant expression's value as a rule file writes it, or the message of its error.
fn constant(text: &str) -> Result<String, String> {
    let text = text.replace("MIN", &format!("({MIN})")).replace("MAX", MAX);
    let game = Game::new(
        &format!("param it = {text}\nstate n in 0..1"),
        &Settings::new(),
    );
    game.map(|game| game.parameters().next().unwrap().1.into())
        .map_err(|error| error.message().into())
}

/// Checks lines of `expression => value`.
#[track_caller]
fn check(cases: &str) {
    for case in cases.trim().lines() {
        let (text, expected) = case.split_once(" => ").unwrap();
        assert_eq!(
            constant(text),
            Ok(expected.replace("MIN", MIN).replace("MAX", MAX)),
            "{text}"
        );
    }
}

/// Checks lines of `expression => part of its error`.
#[track_caller]
fn check_errors(cases: &str) {
    for case in cases.trim().lines() {
        let (text, expected) = case.split_once(" => ").unwrap();
        assert_mentions(&constant(text).expect_err(text), expected);
    }
}

#[test]
fn each_operator_binds_tighter_than_the_one_before() {
    check(
        "if 1 then 1..3 else 5..7 => [1,2]
        if 1 then 5 else 0 or 0 => 5
        0..0 or 2 => [0]
        1 or 0 and 0 => 1
        not 0 and 0 => 0
        not 1 == 2 => 1
        1 | 2 == 2 => 0
        6 & 3 == 2 => 1
        1 | 1 ^ 1 => 1
        1 ^ 1 & 0 => 1
        1 & 1 << 1 => 0
        1 << 1 + 1 => 4
        16 >> 1 + 1 => 4
        1 + 2 * 3 => 7
        7 - 4 / 2 => 5
        7 - 4 % 3 => 6
        -7 / 2 => -4
        -7 % 3 => 2
        -2 ** 2 => -4
        2 * 3 ** 2 => 18
        2 ** [1, 3][1] => 8
        -[4][0] => -4
        (1 + 2) * 3 => 9",
    );
}

#[test]
fn powers_group_to_the_right_and_the_rest_to_the_left() {
    check(
        "2 ** 3 ** 2 => 512
        2 ** --1 * 3 => 6
        10 - 3 - 2 => 5
        10 - 3 + 2 => 9
        100 / 10 / 5 => 2
        7 * 3 % 4 => 1
        7 / 2 * 2 => 6
        64 >> 2 << 1 => 32
        not not 7 => 1
        if 0 then 1 else if 0 then 2 else 3 => 3
        1 + if 1 then 2 else 3 + 4 => 3",
    );
}

#[test]
fn arithmetic_is_pythons() {
    check(
        "1_000_000 => 1000000
        [7 / 2, 7 / -2, -7 / -2, -6 / 2, 0 / -5] => [3,-4,3,-3,0]
        [7 % 3, 7 % -3, -7 % -3, -6 % 3, 6 % -3] => [1,-2,-1,0,0]
        [MIN % -1, MIN % MAX, MAX % MIN] => [0,9223372036854775806,-1]
        [0 ** 0, 0 ** 99, 1 ** MAX, (-1) ** MAX, (-1) ** (MAX - 1), (-2) ** 63] => [1,0,1,-1,1,MIN]
        [-5 >> 1, -1 >> 200, 5 >> 64, 0 << 200, -1 << 63] => [-3,-1,0,0,MIN]
        [-1 & 5, -8 | 3, -1 ^ 5] => [5,-5,-6]",
    );
}

#[test]
fn comparisons_chain_and_logic_gives_one_or_zero() {
    check(
        "[1 < 2, 2 < 2, 2 <= 2, 3 <= 2, 3 > 2, 2 > 2, 2 >= 2, 1 >= 2, 2 == 2, 2 != 2] => [1,0,1,0,1,0,1,0,1,0]
        [3 > 2 > 1, (3 > 2) > 1, 1 < 5 < 3, 2 == 2 == 2, 1 != 2 != 1] => [1,0,0,1,1]
        [5 and 7, 5 and 0, 0 or -7, 0 or 0, not -3, if -1 then 8 else 9] => [1,0,1,0,0,8]",
    );
}

#[test]
fn what_is_not_needed_is_not_evaluated() {
    check(
        "[0 and 1 / 0, 1 or 1 / 0, 2 < 1 < 1 / 0, if 1 then 2 else 1 / 0] => [0,1,0,2]
        any(6 / x for x in [1, 0]) => 1
        all(0 / x for x in [1, 0]) => 0
        [6 / x for x in [0, 2] if x] => [3]",
    );
}

#[test]
fn functions_of_numbers() {
    check(
        "[min(3, -1), max(3, -1), min(5, 4, 3, 2, 1, 6), max(1, 2, 9, 4), abs(-4), abs(4)] => [-1,3,1,9,4,4]
        [gcd(12, 18), gcd(-12, 18), gcd(0, -5), gcd(0, 0), gcd(12, 18, 4)] => [6,6,5,0,2]
        [isqrt(0), isqrt(15), isqrt(16), isqrt(MAX)] => [0,3,4,3037000499]
        [popcount(0), popcount(11), popcount(MAX)] => [0,3,63]
        [x for x in -3..20 if is_prime(x)] => [2,3,5,7,11,13,17,19]
        count(x for x in 0..100_000 if is_prime(x)) => 9592
        [is_prime(2 ** 61 - 1), is_prime(MAX - 24), is_prime(MAX)] => [1,1,0]
        [is_prime(23 * 89), is_prime(151 * 751 * 28351), is_prime(149491 * 747451 * 34233211)] => [0,0,0]",
    );
}

#[test]
fn sequences() {
    check(
        "[2..5, 2..=5, 5..5, 5..=5, 5..=2, -2..0] => [[2,3,4],[2,3,4,5],[],[5],[],[-2,-1]]
        [MAX..=MAX, MIN..MIN] => [[MAX],[]]
        [squares(16), squares(15), squares(0), squares(-4)] => [[1,4,9,16],[1,4,9],[],[]]
        [primes(11), primes(2), primes(1), primes(-5), primes(4)] => [[2,3,5,7,11],[2],[],[],[2,3]]
        len(primes(1_000_000)) => 78498
        [fibonacci(13), fibonacci(1), fibonacci(0)] => [[1,2,3,5,8,13],[1],[]]
        max(fibonacci(MAX)) => 7540113804746346429
        [powers(3, 27), powers(2, 1), powers(2, 0), [len(powers(2, MAX))]] => [[1,3,9,27],[1],[],[63]]
        [divisors(36), divisors(10), divisors(1), divisors(0)] => [[1,2,3,4,6,9,12,18,36],[1,2,5,10],[1],[]]
        [digits(1050), digits(0), [len(digits(MAX))]] => [[1,0,5,0],[0],[19]]
        [sorted([3, -1, 3, 2]), sorted([]), sorted(-x for x in 1..3)] => [[-1,2,3,3],[],[-2,-1]]
        [x * y for x in 1..=3, y in x..=3 if y != 2] => [1,3,6,9]
        [y for x in 1..4 if x != 2 for z in [x], y = z * z] => [1,9]
        [[[1, 2], [3]][0][1], (5..9)[2], digits(472)[0], len([[], [1],])] => [2,7,4,2]",
    );
}

#[test]
fn functions_of_sequences() {
    check(
        "[sum(1..=4), xor([1, 2, 7]), gcd([-8, 12]), min([4, 2]), max(digits(172)), gcd([-4])] => [10,4,4,2,7,4]
        [sum([]), xor([]), gcd([]), any([]), all([]), count([]), len([])] => [0,0,0,0,1,0,0]
        [any([0, 5]), any([0, 0]), all([2, 5]), all([2, 0])] => [1,0,1,0]
        [sum(x * x for x in 1..=3), count(x for x in 0..10 if x % 3 == 0), count([0, 0])] => [14,4,2]
        [sum(1, 2), xor(1, 2, 7)] => [3,4]",
    );
}

#[test]
fn what_has_no_value_is_an_error() {
    check_errors(
        "MAX + 1 => overflows
        MIN - 1 => overflows
        MAX * 2 => overflows
        MIN / -1 => overflows
        -MIN => overflows
        abs(MIN) => overflows
        gcd(MIN, 0) => overflows
        2 ** 63 => overflows
        2 ** MAX => overflows
        1 << 63 => overflows
        1 << MAX => overflows
        sum([MAX, 1]) => overflows
        9223372036854775808 => does not fit
        99999999999999999999 => does not fit
        -9223372036854775808 ** 0 => does not fit
        1 / 0 => division by zero
        1 % 0 => division by zero
        2 ** -1 => exponent is negative
        1 << -1 => shift is negative
        1 >> -1 => shift is negative
        [1, 2][2] => index 2 is outside
        [1, 2][-1] => index -1 is outside
        max([]) => `max` of nothing
        min(x for x in 1..1) => `min` of nothing
        isqrt(-1) => isqrt(-1)
        popcount(-1) => popcount(-1)
        digits(-5) => digits(-5)
        divisors(-6) => divisors(-6)
        powers(1, 9) => powers(1, 9)",
    );
}

#[test]
fn numbers_and_lists_do_not_mix() {
    check_errors(
        "[1] + [2] => expected a number
        [1] == [1] => expected a number
        [1, [2]] => expected a number
        if 1 then [1] else 2 => expected a list
        if [1] then 1 else 2 => expected a number
        5[0] => expected a list
        [x for x in 5] => expected a list
        min(5) => expected a list
        sum([[1]]) => expected a list of numbers
        sorted([[1]]) => expected a list of numbers
        abs(1, 2) => does not take 2
        powers(8) => does not take 1
        any(1, 0) => does not take 2
        max() => does not take 0",
    );
}

#[test]
fn an_error_in_a_move_names_the_position() {
    let game = game("state a, b in 0..9\nmove cut for k in [1] -> [a / (b - 2), 0]");
    assert_eq!(moves(&game, &[5, 4]), "cut k=1 -> [2, 0]");
    let error = Walker::new(&game).moves(&[5, 2], |_| true).unwrap_err();
    assert_eq!(
        (error.message(), error.line()),
        (
            "move `cut` fails at a=5 b=2: 5 / 0: division by zero",
            Some(2)
        )
    );
}

#[test]
fn a_loop_name_hides_others_only_inside_its_loop() {
    let game = game(
        "param k = 7\nlet outer = k\nstate n in 0..99\nmove m for k in [1] -> [sum(k for k in [20]) + k + outer]",
    );
    assert_eq!(moves(&game, &[0]), "m k=1 -> [28]");
    assert_mentions(
        refusal("state n in 0..9\nmove m -> [sum(k for k in [1]) + k]").message(),
        "unknown name `k`",
    );
}

#[test]
fn a_formula_sees_the_game() {
    let game = game("param size = 9\nstate a, b in 0..=size\nlet gap = a - b");
    let mut formula = Formula::new("size / gap + extra", Some(&game), &["extra"]).unwrap();
    assert_eq!(formula.evaluate(&[5, 2], &[100]), Ok(103));
    assert_mentions(
        formula.evaluate(&[2, 2], &[0]).unwrap_err().message(),
        "division by zero",
    );
    assert_eq!(
        Formula::new("a + gapp", Some(&game), &[])
            .unwrap_err()
            .help(),
        Some("did you mean `gap`?")
    );
    assert!(
        ["", "a b", "[a]"]
            .iter()
            .all(|text| Formula::new(text, Some(&game), &[]).is_err())
    );
}

#[test]
fn other_bases_complements_and_bit_lengths() {
    check(
        "
[0xff, 0XfF, 0b101, 0o17, 0x7fff_ffff_ffff_ffff, -0x10] => [255,255,5,15,MAX,-16]
[~5, ~-1, ~MAX, ~MIN, 13 & ~4, ~1 + 1, -~1, ~2 ** 2, 2 ** ~-3] => [-6,0,MIN,MAX,9,-1,2,-5,4]
[bit_length(n) for n in [0, 1, 255, 256, -255, MAX, MIN]] => [0,1,8,9,8,63,64]",
    );
    check_errors("0x => not a number\n0b12 => not a number\n0x8000000000000000 => 64 bits");
}

#[test]
fn membership() {
    check(
        "
[x for x in 0..9 if x in [2, 7, 20]] => [2,7]
[x for x in 0..9 if x in 2..5 and x not in 3..=3] => [2,4]
[x for x in 0..9 if not x + 1 in squares(x + 1) or x in []] => [1,2,4,5,6,7]
[x for x in 90..110 if x in primes(200)] => [97,101,103,107,109]
[x for x in 0..5 if x + x + x + x + x + x + x + x + x in [9, 9 * x * x]] => [0,1]
[x for x in 0..5 if [x, x + 1] in [[1], [1, 2, 3], [3, 4], [0, 2]]] => [3]
10**15 in 0..MAX => 1",
    );
    check_errors(
        "1 < 2 in [1] => chain\n1 in [1] == 1 => chain\n1 in 2 => expected a list\n[1] in [1] => expected a number",
    );
}
