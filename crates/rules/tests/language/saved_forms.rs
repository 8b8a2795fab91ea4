//! Rule files as editors really save them.

use pilebase_rules::text::decode;
use pilebase_rules::{Game, Settings};

use crate::{assert_mentions, game, moves, refusal};

const RULES: &str = "# Misère ✓\nstate n in 0..9\nmove take for k in 1..=2\n  -> [n - k]\n";

/// The bytes of a text in each encoding, with and without a byte order mark.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let encode = |text: String| {
        let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        [
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            text.into_bytes(),
        ]
    };
    [text.into(), format!("\u{feff}{text}")]
        .into_iter()
        .flat_map(encode)
        .collect()
}

#[test]
fn encodings_and_line_ends_give_the_same_stored_text() {
    for text in [
        RULES,
        &RULES.replace('\n', "\r\n"),
        &RULES.replace('\n', "\r"),
        RULES.trim_end(),
        &format!("{RULES}\x1a"),
    ] {
        for bytes in encodings(text) {
            assert_eq!(game(&decode(&bytes).unwrap()).text(), RULES, "{bytes:?}");
        }
    }
}

#[test]
fn any_space_separates_and_indents() {
    for space in ["\t", "\u{a0}", "\u{3000}", "\u{2009}", " \u{200b}"] {
        let text = RULES
            .replace(' ', space)
            .replace("\nmove", &format!("{space}\n{space}\n\u{feff}move"));
        assert_eq!(moves(&game(&text), &[1]), "take k=1 -> [0]", "{space:?}");
    }
}

#[test]
fn errors_keep_their_place_in_any_form() {
    for bytes in encodings("state n in 0..9\r\n\r\nlose\u{a0}if m\r\n") {
        let error = refusal(&decode(&bytes).unwrap());
        assert_eq!((error.line(), error.column()), (Some(3), Some(9)));
    }
}

#[test]
fn another_encoding_is_allowed_in_comments_only() {
    assert_eq!(
        game(&decode(b"# mis\xe8re\nstate n in 0..9").unwrap())
            .axes()
            .len(),
        1
    );
    assert_mentions(
        refusal(&decode(b"state n in 0..9\nmis\xe8re").unwrap())
            .help()
            .unwrap(),
        "UTF-8",
    );
    assert_mentions(
        decode(b"PK\x03\x04\0\0").unwrap_err().message(),
        "not a text file",
    );
}

#[test]
fn a_path_that_is_no_rule_file_says_what_it_is() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let table = folder.join("not-rules.game");
    std::fs::write(&table, pilebase::format::head::MAGIC).unwrap();
    for (path, reason) in [
        (folder, "a folder"),
        (&table, "a table"),
        (&folder.join("absent.game"), "cannot read"),
    ] {
        let shown = Game::read(path, &Settings::new()).unwrap_err().to_string();
        assert_mentions(&shown, reason);
        assert_mentions(&shown, path.file_name().unwrap().to_str().unwrap());
    }
}

#[test]
fn a_list_is_set_as_a_file_holds_it() {
    let set = |name: &str, text: &str| {
        let rules = "param size = 1\nparam takes = [1]\nparam graph = [[1]]\nstate n in 0..=size";
        let game = Game::new(rules, &Settings::new().set(name, text)).ok()?;
        let (_, value) = game.parameters().find(|&(own, _)| own == name)?;
        Some(value.to_string())
    };
    for text in [
        "5\n-3\n4",
        "\u{feff}5\r\n-3\r\n\r\n4\r",
        "5, # five\n-3,\n4,",
        "[5,\n-3, # more\n4]",
        "5 -3 4",
        "5;-3;4",
    ] {
        assert_eq!(set("takes", text).as_deref(), Some("[5,-3,4]"), "{text:?}");
    }
    assert_eq!(
        set("graph", "1 2\n[]\n0").as_deref(),
        Some("[[1,2],[],[0]]")
    );
    assert_eq!(set("size", "5 +\n3").as_deref(), Some("8"));
    for (name, text) in [
        ("size", "5\n-3"),
        ("takes", "1,000"),
        ("takes", "1 000"),
        ("takes", "1\u{a0}597"),
    ] {
        assert_eq!(set(name, text), None, "{text:?}");
    }
}
