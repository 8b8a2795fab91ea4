//! `prove`, and the proofs that tables store.

use serde_json::json;

use crate::common::*;
use crate::verify::forged;

#[test]
fn a_proof_names_its_numeration_its_states_and_its_axes() {
    assert_eq!(
        run("prove merge").ok(),
        "proved: an automaton of 7 states in base 2 gives the outcomes for every max_piles and \
         max_stones; ones and rest have no edge\n"
    );
    let proof = run("prove nim --value grundy --set size=10**15 --json").json();
    let fields = ["proved", "value", "numeration", "states", "axes"].map(|key| &proof[key]);
    assert_eq!(
        json!(fields),
        json!([true, "grundy", "base 2", 2, ["a", "b", "c"]])
    );
}

#[test]
fn no_proof_is_an_answer_with_status_1() {
    let out = run("prove squares").fails(1, "");
    assert!(
        out.starts_with("not proved: move `take` uses `squares`"),
        "{out}"
    );
    let out = run("prove three-piles --budget 0.2 --json").fails(1, "");
    let answer: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(answer["proved"], false);
    assert!(answer["reason"].is_string());
}

#[test]
fn a_claim_is_proved_or_refuted() {
    let proved = [
        "nim --claim 'a ^ b ^ c == 0'",
        "nim --value grundy --holds 'grundy == a ^ b ^ c'",
        "fibonacci --openings --where 'n > 1' --claim 'n == max(fibonacci(n))'",
        "wythoff --claim 'min(a, b) == (abs(a - b) + isqrt(5 * abs(a - b) ** 2)) / 2'",
    ];
    for line in proved {
        let out = run(&format!("prove {line}")).ok();
        assert!(out.starts_with("proved: the claim holds"), "{out}");
    }
    assert_eq!(
        run("prove bachet --claim 'n % 11 == 0 and n != 11 * 10 ** 16'").fails(1, ""),
        "not proved: the claim is refuted, first at n=110000000000000000: lose, but the claim is false\n"
    );
    // No automaton reads these rules, and a table refutes the claim.
    let out = run("prove squares --claim 'n % 5 == 0 or n % 5 == 2' --json").fails(1, "");
    let answer: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        answer["counterexample"],
        json!({"position": [25], "outcome": "win"})
    );
}

#[test]
fn slips_in_the_arguments_are_wrong_usage() {
    run("prove nim --claim 'a ^ d == 0'").fails(2, "`d`");
    run("prove nim --budget 0").fails(2, "seconds");
    run("prove nim --where 'a > 0'").fails(2, "--claim");
    run("prove nim --openings --claim 'a == 0'").fails(2, "opening");
}

#[test]
fn a_stored_proof_answers_and_a_table_without_one_refuses() {
    let desk = Desk::new();
    desk.run("generate wythoff --set size=20 -o plain.ptb").ok();
    desk.run("generate wythoff --set size=20 --prove -o proved.ptb")
        .ok();
    let pair = "1618033988749894848 2618033988749894848";
    assert_eq!(desk.run(&format!("query proved.ptb {pair}")).ok(), "lose\n");
    desk.run(&format!("query plain.ptb {pair}"))
        .fails(1, "--prove");
    assert!(
        desk.run("info proved.ptb")
            .ok()
            .contains("Fibonacci numeration")
    );
    assert!(
        desk.run("verify proved.ptb --deep")
            .ok()
            .contains("proof: ok")
    );
}

#[test]
fn without_a_proof_generate_writes_nothing() {
    let desk = Desk::new();
    desk.run("generate squares --set size=50 --prove -o t.ptb")
        .fails(1, "`squares`");
    assert!(desk.files().is_empty());
}

/// The automaton is minimal, so another target for any transition changes some answer.
#[test]
fn every_flipped_transition_is_found() {
    const HEAD: usize = 12;
    let desk = Desk::new();
    let game = "take-and-put --set total=9";
    let states = desk.run(&format!("prove {game} --json")).json()["states"].as_u64();
    let states = states.unwrap() as usize;
    for transition in 0..4 * states {
        forged(&desk, &format!("{game} --prove"), |head, bytes| {
            let next = &mut bytes[head.automaton.start + HEAD + 4 * states + 2 * transition];
            *next = (*next + 1) % states as u8;
        });
        desk.run("verify t.ptb --deep")
            .fails(1, "the stored automaton is");
    }
}
