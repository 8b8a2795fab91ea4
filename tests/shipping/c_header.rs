//! `export --format c`, compiled as C and as C++ and asked about every cell.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use pilebase::ValueKind;
use pilebase_generate::{CustomGame, Generator};

use crate::{block, corpus, pilebase, text};

const WARNINGS: &str =
    "-O1 -pedantic-errors -Wall -Wextra -Wconversion -Wsign-conversion -Wshadow -Werror";

/// Builds `main.c`, and gives what it prints for `input`. That must be the same in C and in C++.
fn run(folder: &Path, main: &str, input: &str) -> String {
    fs::write(folder.join("main.c"), main).unwrap();
    fs::write(folder.join("input"), input).unwrap();
    let run_with = |compiler, language: &str| {
        let arguments = [language, WARNINGS, "main.c -o main"].join(" ");
        text(
            Command::new(compiler)
                .args(arguments.split(' '))
                .current_dir(folder)
                .output()?,
        );
        Command::new(folder.join("main"))
            .stdin(File::open(folder.join("input"))?)
            .output()
            .map(text)
    };
    let printed = run_with("cc", "-std=c99").unwrap();
    // Rust needs only `cc`. CI insists on `c++` too.
    if Command::new("c++").arg("--version").output().is_ok() {
        assert!(printed == run_with("c++", "-x c++ -std=c++11").unwrap());
    }
    printed
}

#[test]
fn every_cell_of_every_kind_of_table() {
    for layout in ["auto", "dense", "compact"] {
        check_every_cell(layout);
    }
}

fn check_every_cell(layout: &str) {
    let folder = tempfile::tempdir().unwrap();
    let [mut includes, mut cases, mut input, mut expected] = [const { String::new() }; 4];
    for (at, table) in corpus::TABLES.iter().enumerate() {
        fs::write(folder.path().join(format!("t{at}.ptb")), table.as_bytes()).unwrap();
        text(pilebase(
            folder.path(),
            &format!("export t{at}.ptb --format c --layout {layout} -o t{at}.h"),
        ));
        includes += &format!("#include \"t{at}.h\"\n").repeat(2);
        let arguments = match table.axes().len() {
            0 => "x, count".into(),
            axes => (0..axes)
                .map(|axis| format!("x[{axis}]"))
                .collect::<Vec<_>>()
                .join(", "),
        };
        let kind = table.value_kind();
        cases += &format!(
            "if (table == {at}) show(t{at}_outcome({arguments}), t{at}_{kind}({arguments}));\n"
        );
        for position in corpus::questions(table) {
            input += &position
                .iter()
                .fold(format!("\n{at} {}", position.len()), |line, x| {
                    format!("{line} {x}")
                });
            let [outcome, number] = corpus::numbers(corpus::answer(table, &position));
            expected += &format!(
                "{outcome} {}\n",
                if kind == ValueKind::Outcome {
                    outcome
                } else {
                    number
                }
            );
        }
    }
    let main = format!(
        r#"{includes}
        #include <inttypes.h>
        #include <stdio.h>
        static void show(int outcome, int64_t number) {{ printf("%d %" PRId64 "\n", outcome, number); }}
        int main(void) {{
            int table;
            size_t count;
            int64_t x[64] = {{0}};
            while (scanf("%d %zu", &table, &count) == 2) {{
                for (size_t i = 0; i < count; i++) if (scanf("%" SCNd64, &x[i]) != 1) return 1;
                {cases}
            }}
        }}
        "#
    );
    let printed = run(folder.path(), &main, &input);
    assert_eq!(printed.lines().count(), expected.lines().count());
    for ((printed, expected), question) in printed
        .lines()
        .zip(expected.lines())
        .zip(input.lines().skip(1))
    {
        assert_eq!(printed, expected, "table, length and position: {question}");
    }
}

#[test]
fn the_example_in_the_manual() {
    let folder = tempfile::tempdir().unwrap();
    text(pilebase(
        folder.path(),
        block("commands.md#export", "sh")
            .trim()
            .strip_prefix("pilebase ")
            .unwrap(),
    ));
    assert_eq!(
        run(
            folder.path(),
            &block("commands.md#export", "c"),
            "3 5\n4 5\n3 900\n"
        ),
        "second\nfirst\ntoo large\n"
    );
}

#[test]
fn a_compact_table_stays_compact() {
    let header = text(pilebase(
        Path::new(crate::ROOT),
        "export subtraction --set size=2000000 --format c",
    ));
    assert!(
        header.len() < 16_000,
        "{} bytes for a table that is 250,000 when dense",
        header.len()
    );
}

#[test]
fn text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let names = [
        "int",
        "*/ oops /*",
        "a\n#error\r#error",
        "b\\",
        "c??/",
        "\u{202e}d\0",
    ];
    let game = CustomGame::new(names.map(|name| (name, 0..=1)), |_, _| {});
    Generator::new()
        .write(&game, folder.path().join("1;x.ptb"))
        .unwrap();
    text(pilebase(
        folder.path(),
        "export 1;x.ptb --format c -o names.h",
    ));
    let mut main = String::from("#include \"names.h\"\n");
    for (at, ending) in ["\\", "\\ ", "??/", "???/", "*/ è \u{202e}"]
        .iter()
        .enumerate()
    {
        fs::write(
            folder.path().join("a.game"),
            format!("# {ending}\nstate int in 0..=3\nmove m -> [int - 1]"),
        )
        .unwrap();
        main += &text(pilebase(
            folder.path(),
            &format!("export a.game --format c --name a{at}"),
        ));
    }
    main += "#include <stdio.h>\nint main(void) { printf(\"%d %d\", game_1_x_outcome(0, 0, 0, 0, 0, 1), a4_outcome(3)); }\n";
    assert_eq!(run(folder.path(), &main, ""), "0 1");
    assert_eq!(
        pilebase(folder.path(), "export a.game --format c --name a;b")
            .status
            .code(),
        Some(2)
    );
}

#[test]
fn an_index_that_leads_outside_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let table = corpus::TABLES
        .iter()
        .find(|table| table.cells().nodes.len() > 1)
        .unwrap();
    for section in [&table.head().top, &table.head().nodes] {
        let mut body = table.as_bytes()[..table.head().body].to_vec();
        body[section.start + 1] = 0x7f;
        let checksums: Vec<u8> = body
            .chunks(1 << 14)
            .flat_map(|block| (crate::format::crc(block) as u32).to_le_bytes())
            .collect();
        fs::write(folder.path().join("t.ptb"), [body, checksums].concat()).unwrap();
        let output = pilebase(folder.path(), "export t.ptb --format c");
        assert!(
            output.stdout.is_empty()
                && String::from_utf8_lossy(&output.stderr).contains("damaged in its index")
        );
    }
}

#[test]
fn names_clash_neither_with_the_standard_library_nor_with_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let mut main = String::from(
        "#include <stdio.h>
        #ifdef __cplusplus
        #include <atomic>
        #include <system_error>
        using namespace std;
        #else
        #define atomic_load(object) (*(object))
        #endif\n",
    );
    let names = ["atomic", "error", "nim", "Nim"];
    for (most, name) in (1..).zip(names) {
        let export =
            format!("export bachet --set most={most} --format c --name {name} -o {most}.h");
        text(pilebase(folder.path(), &export));
        main += &format!("#include \"{most}.h\"\n");
    }
    let calls = names.map(|name| format!("printf(\"%d\", {name}_outcome(4));"));
    main += &format!("int main(void) {{ {} return NIM_LOSE; }}\n", calls.concat());
    assert_eq!(run(folder.path(), &main, ""), "0101");

    text(pilebase(
        folder.path(),
        "export kayles --format c --name nim -o 1.h",
    ));
    let both = Command::new("cc")
        .args(["-E", "main.c"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&both.stderr).contains("another table is also named nim"));
}

#[test]
fn the_default_form_is_the_shortest_and_its_size_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "state n in 0..=100000\nvalue grundy\nmove t for a in 1..=6 -> [n - a ** a]";
    fs::write(folder.path().join("r.game"), rules).unwrap();
    text(pilebase(
        folder.path(),
        "generate wythoff --layout dense -o dense.ptb",
    ));
    for (table, most) in [
        ("r.game", 56_000),
        ("dense.ptb", 25_000),
        ("kayles --set size=999999", 2000),
    ] {
        let export = |layout| {
            pilebase(
                folder.path(),
                &format!("export {table} --format c --layout {layout}"),
            )
        };
        let [auto, dense, compact] = ["auto", "dense", "compact"].map(export);
        let size = auto.stdout.len();
        assert!(
            size <= most && size <= dense.stdout.len().min(compact.stdout.len()),
            "{table}: {size}"
        );
        assert!(String::from_utf8_lossy(&auto.stderr).contains(&format!(" {size} bytes")));
    }
}

#[test]
fn a_proved_header_is_small_and_has_no_edge() {
    let folder = tempfile::tempdir().unwrap();
    let header = text(pilebase(folder.path(), "export wythoff --prove --format c"));
    assert!(header.len() < 4000, "{} bytes", header.len());
    fs::write(folder.path().join("wythoff.h"), header).unwrap();
    let input = "618033988749894848 1000000000000000000\n618033988749894849 1000000000000000000\n";
    assert_eq!(
        run(folder.path(), &block("commands.md#export", "c"), input),
        "second\nfirst\n"
    );
}
