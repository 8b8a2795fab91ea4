//! Games against the table: the dialogue, and that it never loses from a won position.

use pilebase::Outcome;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Match, Position};
use pilebase_generate::{Game, Generator, Settings};

use crate::common::*;

/// The table is to move in a won position. Tries every defence, and each must end in its win.
fn wins_against_everything(adviser: &mut Adviser, game: &mut Match) {
    assert!(
        game.moves_made() < 200,
        "no progress at {}",
        game.position()
    );
    let Some(best) = game.best_move(adviser).unwrap() else {
        return assert_eq!(game.result(adviser).unwrap(), Some(Outcome::Win));
    };
    assert!(
        game.legal_moves(adviser, usize::MAX)
            .unwrap()
            .0
            .contains(&best)
    );
    game.make(adviser, &best).unwrap();
    let defences = game.legal_moves(adviser, usize::MAX).unwrap().0;
    assert_eq!(
        game.result(adviser).unwrap(),
        defences.is_empty().then_some(Outcome::Lose)
    );
    for defence in defences {
        assert_eq!(
            game.find(adviser, &defence.to_string()).unwrap().target,
            defence.target
        );
        game.make(adviser, &defence).unwrap();
        wins_against_everything(adviser, game);
        game.take_back(1);
    }
    game.take_back(1);
}

#[test]
fn the_table_never_loses_from_a_won_position() {
    let small = Settings::new().set("size", 9);
    let few_piles = Settings::new().set("max_piles", 9).set("max_stones", 9);
    let cases = [
        (
            include_str!("../../games/merge.game"),
            few_piles.clone(),
            vec!["1 1 2", "3 2 1 1 1", "4 4"],
        ),
        (
            include_str!("../../games/merge.game"),
            few_piles.misere(true),
            vec!["0", "2", "3 1 1 1", "4 3"],
        ),
        (
            include_str!("../../games/fibonacci.game"),
            small.clone(),
            vec!["7", "9"],
        ),
        (
            include_str!("../../games/kayles.game"),
            small,
            vec!["9", "3 + 4 + 2"],
        ),
        (
            include_str!("../../games/multiply.game"),
            Settings::new(),
            vec!["8", "120"],
        ),
        (
            include_str!("../../games/cat-and-mouse.game"),
            Settings::new(),
            vec!["4 1 1", "5 1 0", "1 4 1"],
        ),
        (ROUNDABOUT, Settings::new(), vec!["4"]),
    ];
    for (rules, settings, starts) in cases {
        let solution = Solution::new(
            Generator::new()
                .solve(&Game::new(rules, &settings).unwrap())
                .unwrap(),
        )
        .unwrap();
        let (mut adviser, mut won) = (Adviser::new(&solution), 0);
        for text in starts {
            let mut start = Position::default();
            adviser.read(text.as_bytes(), &mut start).unwrap();
            let mut game = Match::new(&mut adviser, start).unwrap();
            if game.value(&mut adviser).unwrap().outcome() == Outcome::Win {
                wins_against_everything(&mut adviser, &mut game);
                won += 1;
            }
        }
        assert!(won > 0, "{rules}");
    }
}

#[test]
fn the_table_gets_out_of_a_cycle() {
    let desk = Desk::new();
    desk.write("round.game", ROUNDABOUT)
        .run("generate round.game -o round.ptb")
        .ok();
    let out = desk
        .feed("play round.ptb 4 --second", "go\n".repeat(5))
        .ok();
    assert!(
        out.contains("Table: go to=3") && out.ends_with("The game is over. The table wins.\n"),
        "{out}"
    );
}

#[test]
fn a_move_may_be_typed_in_several_ways() {
    for typed in [
        "take p=2",
        "take 2",
        " take  p = 2 \r",
        "1 1 1",
        "-> 1, 1, 1",
        "take p=2 -> 1 1 1",
    ] {
        let out = feed("play merge 1 1 2", format!("{typed}\n")).ok();
        assert!(
            out.contains("You: take p=2 -> 1 1 1\nTable: take p=1 -> 1 1\n"),
            "{typed}: {out}"
        );
    }
    assert!(
        feed("play merge 1 1 2", "merge 1 2")
            .ok()
            .contains("You: merge p=1 q=2 -> 3 1\n")
    );
    assert!(
        feed("play kayles 3 4", "2: bowl 2 1")
            .ok()
            .contains("You: part 2 (4): bowl pins=2 left=1 -> 1 + 1\n")
    );
}

#[test]
fn a_mistake_asks_again_and_the_end_of_input_leaves_quietly() {
    let run = feed(
        "play fibonacci 4",
        "take 4\ntaek 1\ntake\n9 9\n7:\n\n((\nundo\n",
    );
    assert_eq!(run.err, "");
    let out = run.ok();
    assert_eq!(
        (
            out.matches("Try again").count(),
            out.matches("Your move>").count()
        ),
        (6, 9),
        "{out}"
    );
    assert!(
        out.contains("did you mean `take`?")
            && out.contains("no move to take back")
            && !out.contains("You:")
    );
}

#[test]
fn hints_and_undo_lead_to_a_win() {
    let out = feed(
        "play fibonacci 7",
        "take 1\nhint\nundo\nhint\ntake 2\ntake 1\ntake 2\n",
    )
    .ok();
    assert!(
        out.contains("You lose against perfect play")
            && out.contains("You can win. Try: take k=2 -> 5 4"),
        "{out}"
    );
    assert_eq!(out.matches("Position: stones=7 limit=6").count(), 2);
    assert!(out.ends_with("The game is over. You win.\n"), "{out}");
}

#[test]
fn draws_are_told() {
    let desk = Desk::new();
    desk.write("loop.game", "state n in 0..=1\nmove swap -> [1 - n]");
    let out = desk
        .feed("play loop.game 0", "hint\nswap\nquit\nswap\n")
        .ok();
    assert!(
        out.contains("You can hold the draw") && out.contains("Neither side can force a win"),
        "{out}"
    );
    assert_eq!(out.matches("You:").count(), 1);
    desk.write(
        "tie.game",
        "state n in 0..=1\ndraw if n == 0\nmove take -> [n - 1]",
    );
    assert!(
        desk.feed("play tie.game 1", "take")
            .ok()
            .ends_with("It is a draw.\n")
    );
}
