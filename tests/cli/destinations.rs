//! Writing destroys nothing but the file that it was asked to replace.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown, symlink};

use crate::common::*;

const RULES: &str = "state n in 0..=1\nmove take -> [n - 1]\n";
const CSV: &str = "n,outcome\n0,lose\n1,win\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("r.game", RULES);
    desk
}

#[test]
fn a_descriptor_is_written_where_it_stands() {
    for path in ["-", "/dev/stdout", "/dev/fd/1", "link", "/dev/fd/3 3>&1"] {
        let desk = desk();
        symlink("/dev/stdout", desk.path("link")).unwrap();
        let export = format!("pilebase export r.game --format csv -o {path}");
        assert_eq!(desk.shell(&export).ok(), CSV, "{path}");
        desk.write("log", "before\n");
        desk.shell(&format!("{{ {export}; echo after; }} >> log"))
            .ok();
        assert_eq!(
            desk.read("log"),
            format!("before\n{CSV}after\n").as_bytes(),
            "{path}"
        );
        assert_eq!(desk.files(), ["link", "log", "r.game"]);
    }
    let desk = desk();
    desk.shell("{ pilebase export r.game --format csv -o /dev/stdout; echo after; } > log")
        .ok();
    assert_eq!(desk.read("log"), format!("{CSV}after\n").as_bytes());
    desk.shell("pilebase plot r.game -o - > a; pilebase plot r.game -o b.png; cmp a b.png")
        .ok();
    desk.shell("pilebase export kayles --format csv -o /dev/stdin < r.game")
        .fails(1, "holds rules");
}

#[test]
fn rules_are_never_replaced_whatever_their_name() {
    let unfinished = "# To do\nstate n in 0..=9\nmove take for k in\n";
    let utf16: Vec<u8> = RULES.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [RULES.as_bytes(), unfinished.as_bytes(), &utf16] {
        for name in ["R.GAME", "a.ptb", "a.csv", "a.png", "link.png"] {
            let desk = Desk::new();
            symlink("a.ptb", desk.path("link.png")).unwrap();
            desk.write(name, contents);
            for command in ["generate kayles", "export kayles --format csv"] {
                desk.run(&format!("{command} -o {name}"))
                    .fails(1, "holds rules");
            }
            if name.ends_with("png") {
                desk.run(&format!("plot kayles -o {name}"))
                    .fails(1, "holds rules");
            }
            assert_eq!(desk.read(name), contents);
        }
    }
    let desk = Desk::new();
    desk.write("rules.ptb", RULES)
        .run("generate rules.ptb -o rules.ptb")
        .fails(1, "holds rules");
}

#[test]
fn a_link_is_written_through_and_judged_by_its_target() {
    let desk = desk();
    fs::create_dir(desk.path("sub")).unwrap();
    symlink("sub/next.ptb", desk.path("link.ptb")).unwrap();
    symlink("new.ptb", desk.path("sub/next.ptb")).unwrap();
    desk.run("generate r.game -o link.ptb").ok();
    assert!(desk.path("link.ptb").is_symlink() && desk.path("sub/next.ptb").is_symlink());
    assert_eq!(desk.run("query sub/new.ptb 1").ok(), "win\n");

    symlink("notes.txt", desk.path("notes.ptb")).unwrap();
    desk.write("notes.txt", "notes")
        .run("generate r.game -o notes.ptb")
        .fails(1, "not a table");
    symlink("loop.ptb", desk.path("loop.ptb")).unwrap();
    desk.run("generate r.game -o loop.ptb").fails(1, "loop.ptb");
    assert!(desk.path("loop.ptb").is_symlink());
}

#[test]
fn a_read_only_file_is_refused_and_an_owner_is_kept() {
    let desk = desk();
    desk.run("generate r.game -o t.ptb").ok();
    // Only root can give a file away.
    if chown(desk.path("t.ptb"), Some(1234), Some(4321)).is_ok() {
        desk.run("generate r.game -o t.ptb").ok();
        let metadata = fs::metadata(desk.path("t.ptb")).unwrap();
        assert_eq!((metadata.uid(), metadata.gid()), (1234, 4321));
    }
    let old = desk.read("t.ptb");
    desk.shell("chmod a-w t.ptb; pilebase generate kayles -o t.ptb")
        .fails(1, "read-only");
    assert_eq!(desk.read("t.ptb"), old);
}

#[test]
fn a_bad_path_is_refused_before_any_solving() {
    let desk = Desk::new();
    desk.rules("state n in 0..=1; move fails -> [n + 1]");
    let long = "n".repeat(300);
    for command in [
        "generate r.game",
        "export r.game --format csv",
        "plot r.game",
    ] {
        desk.run(&format!("{command} -o no/such.png"))
            .fails(1, "folder does not exist");
        desk.run(&format!("{command} -o {long}.png"))
            .fails(1, "cannot write");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_names_its_cause_and_its_path() {
    let desk = desk();
    desk.run("plot r.game -o /dev/full")
        .fails(1, "\"/dev/full\": No space left");
    desk.shell("pilebase list r.game > /dev/full")
        .fails(1, "standard output: No space left");
    desk.run("generate r.game -o t.ptb").ok();
    desk.shell("cat t.ptb | pilebase query /dev/stdin 1")
        .fails(1, "/dev/stdin: this is a table on a pipe");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_need_not_be_utf_8() {
    let script = r"n=$(printf 'caf\351'); cp r.game $n.game
        pilebase generate $n.game -o $n.ptb && pilebase query $n.ptb 1 && pilebase query $n.game 0";
    assert_eq!(desk().shell(script).ok(), "win\nlose\n");
}
