//! Boards on the command line, and the moves of any position.

use crate::common::*;

const MIDDLE_GAME: &str = "X.O/.X./... 2";

#[test]
fn a_board_is_typed_in_any_of_its_ways() {
    for position in [
        MIDDLE_GAME,
        "1 0 2 0 1 0 0 0 0 2",
        "turn=2 board=X.O/.X./...",
        "x.o/.x./... 2",
        "start",
    ] {
        assert_eq!(run(&format!("query tic-tac-toe {position}")).ok(), "draw\n");
    }
    for saved in saved_forms("XX./OO./... 1\nstart\nXXX/OO./... 2\n") {
        assert_eq!(feed("query tic-tac-toe", saved).ok(), "win\ndraw\nlose\n");
    }
}

#[test]
fn what_is_no_position_gets_no_answer() {
    run("query tic-tac-toe XXX/XX./... 2").fails(1, "play cannot reach");
    run("query tic-tac-toe X../.../... 1").fails(1, "play cannot reach");
    run("query chomp 9 9 9 9").fails(1, "check the position");
    run("query tic-tac-toe XXX/XX. 2").fails(2, "3 row(s) of 3");
    run("query tic-tac-toe Z../.../... 2").fails(2, "not a symbol");
    run("query tic-tac-toe .../.../...").fails(2, "`turn` is missing");
}

#[test]
fn best_moves_keep_the_value_in_the_position_as_it_was_asked() {
    let best = |position: &str| {
        run(&format!(
            "query tic-tac-toe {position} --best --value remoteness"
        ))
        .ok()
    };
    assert_eq!(best(MIDDLE_GAME), "draw\nmark r=2 c=2 -> X.O/.X./..O 1\n");
    assert_eq!(
        best("O.X/.X./... 2"),
        "draw\nmark r=2 c=0 -> O.X/.X./O.. 1\n"
    );
    assert_eq!(
        best("XO./.X./... 2"),
        "lose 4\nmark r=2 c=2 -> XO./.X./..O 1\n"
    );
    assert_eq!(best("XXX/OO./... 2"), "lose 0\n");
}

#[test]
fn all_moves_come_with_their_values_in_any_game() {
    assert_eq!(
        run("query bachet 3 --set most=2 --value grundy --all-moves").ok(),
        "lose 0\ntake k=1 -> 2: win 2\ntake k=2 -> 1: win 1\n"
    );
    let listed = run(&format!(
        "query tic-tac-toe {MIDDLE_GAME} --all-moves --json"
    ))
    .json();
    let moves = listed["moves"].as_array().unwrap().iter();
    let outcomes: Vec<_> = moves.map(|own| own["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes, ["win", "win", "win", "win", "win", "draw"]);
}

#[test]
fn lists_cover_every_position_and_can_be_fed_back() {
    for (option, word, count) in [
        ("", "lose", 1574),
        ("--winning", "win", 2836),
        ("--drawn", "draw", 1068),
    ] {
        assert_eq!(
            run(&format!("list tic-tac-toe {option} --count")).ok(),
            format!("{count}\n")
        );
        let listed = run(&format!("list tic-tac-toe {option}")).ok();
        assert_eq!(
            feed("query tic-tac-toe", listed).ok(),
            format!("{word}\n").repeat(count)
        );
    }
    // A condition need not be symmetric.
    let first_moves = "--where 'board[0][1] == 1 and sum(sum(row) for row in board) == 1'";
    assert_eq!(
        run(&format!("list tic-tac-toe --drawn {first_moves}")).ok(),
        ".X./.../... 2\n"
    );
    let csv = run("export morris --format csv").ok();
    assert_eq!(feed("query morris", csv).ok().matches("draw").count(), 1208);
}

#[test]
fn a_file_describes_draws_and_checks_itself() {
    let desk = Desk::new();
    desk.run("generate tic-tac-toe -o t.ptb").ok();
    let info = desk.run("info t.ptb --json").json();
    assert_eq!([&info["positions"], &info["classes"]], [5478, 765]);
    let shown = desk.run(&format!("show t.ptb {MIDDLE_GAME}")).ok();
    assert!(shown.contains("0  X . O\n1  . X .\n2  . . .\n"), "{shown}");
    let checked = desk.run("verify t.ptb --deep --interpret").ok();
    assert!(checked.contains("5478 positions agree"), "{checked}");
    assert!(
        desk.run("prove t.ptb")
            .fails(1, "")
            .starts_with("not proved: ")
    );
    desk.run("pattern t.ptb").ok();
    desk.run("plot t.ptb -o t.png").ok();
}

#[test]
fn the_table_punishes_a_slip() {
    let game = feed(
        "play tic-tac-toe --second --value remoteness",
        "0 1\nhint\n2 2\n1 2\n2 1\n1 0\n2 0\n0 2\n",
    )
    .ok();
    assert!(
        game.contains("0  X O .\n") && game.contains("The table wins"),
        "{game}"
    );
}

#[test]
fn a_false_symmetry_shows_a_position_and_its_image() {
    let desk = Desk::new();
    desk.rules(
        "state row[3] in \".X\"; start row = 0; symmetry row = reversed(row); \
         lose if row[0] == 1; move mark for i in 0..3 if row[i] == 0 -> row[i] = 1",
    );
    desk.run("generate r.game -o t.ptb")
        .fails(1, "row=..X has the image row=X..");
    assert_eq!(desk.files(), ["r.game"]);
}

#[test]
fn threads_change_no_byte() {
    let desk = Desk::new();
    for game in [
        "connect-four --set height=3 --set width=7 --value remoteness",
        "cram",
        "quixo",
    ] {
        desk.run(&format!("generate {game} --threads 1 -o a.ptb"))
            .ok();
        desk.run(&format!("generate {game} --threads 3 -o b.ptb"))
            .ok();
        assert!(desk.read("a.ptb") == desk.read("b.ptb"), "{game}");
    }
}
