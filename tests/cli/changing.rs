//! A table that changes under a running command gives its old answers, or an error.

use std::fs::{self, File};
use std::io::Read;

use crate::common::*;

/// Losing positions of Wythoff's game: one in the first block of the file, and one far from it.
const NEAR: &str = "3 5";
const FAR: &str = "987 1597";

/// A batch that has answered `NEAR`, beside another table of the same size, in which both win.
fn batch(desk: &Desk) -> Talk {
    desk.rules(
        "param step = 1; state a, b in 0..=2000; move a for k in 1..=a -> [a - k, b]; \
                move b for k in 1..=b -> [a, b - k]; \
                move both for k in 1..=min(a, b) if step == 1 -> [a - k, b - k]",
    );
    desk.run("generate r.game --layout dense -o t.ptb").ok();
    desk.run("generate r.game --set step=0 --layout dense -o other.ptb")
        .ok();
    assert_eq!(desk.read("t.ptb").len(), desk.read("other.ptb").len());
    let mut talk = desk.talk("query t.ptb");
    assert_eq!(talk.ask(NEAR), "lose\n");
    talk
}

#[test]
fn writing_in_place_is_noticed_even_if_the_time_is_put_back() {
    for empties in [false, true] {
        let desk = Desk::new();
        let mut talk = batch(&desk);
        let modified = fs::metadata(desk.path("t.ptb"))
            .unwrap()
            .modified()
            .unwrap();
        desk.write(
            "t.ptb",
            if empties {
                Vec::new()
            } else {
                desk.read("other.ptb")
            },
        );
        let file = File::options()
            .write(true)
            .open(desk.path("t.ptb"))
            .unwrap();
        file.set_modified(modified).unwrap();

        assert_eq!(talk.ask(NEAR), "lose\n");
        assert_eq!(talk.ask(FAR), "");
        let mut error = String::new();
        talk.child
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut error)
            .unwrap();
        assert!(error.contains("\"t.ptb\" has changed"), "{error}");
        assert_eq!(talk.child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_rename_or_a_touch_disturbs_nothing() {
    let desk = Desk::new();
    let mut talk = batch(&desk);
    let file = File::options()
        .write(true)
        .open(desk.path("t.ptb"))
        .unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::rename(desk.path("other.ptb"), desk.path("t.ptb")).unwrap();
    assert_eq!(talk.ask(FAR), "lose\n");
    assert!(talk.end());
}
