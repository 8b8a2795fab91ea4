//! The `plot` command and its pictures.

use std::io::Cursor;

use pilebase::ValueKind;
use pilebase_analyze::Solution;
use pilebase_analyze::picture::{self, Window};
use pilebase_generate::Settings;

use crate::support::{finish, grundy, painted, pilebase, sized, solve};

type Pixels = Vec<Vec<[u8; 3]>>;

fn decode(png: &[u8]) -> Pixels {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    bytes
        .as_chunks()
        .0
        .chunks(width)
        .map(<[_]>::to_vec)
        .collect()
}

fn window(cuts: &str) -> Window {
    Window {
        cuts: cuts
            .split_whitespace()
            .map(|cut| cut.parse().unwrap())
            .collect(),
        ..Window::default()
    }
}

/// Where the dark pixels are inside the frame, as fractions of it from the bottom left.
fn dark_places(solution: &Solution, window: &Window) -> Vec<(f64, f64)> {
    let pixels = decode(&picture::plot(solution, window, (200, 200)).unwrap());
    let is_edge = |row: &Vec<[u8; 3]>| {
        row.windows(100)
            .position(|run| run.iter().all(|&pixel| pixel == [95; 3]))
    };
    let edges: Vec<(usize, usize)> = pixels
        .iter()
        .enumerate()
        .filter_map(|(y, row)| Some((y, is_edge(row)?)))
        .collect();
    let (top, (bottom, left)) = (edges[0].0, edges[edges.len() - 1]);
    let right = left
        + pixels[bottom][left..]
            .iter()
            .take_while(|&&pixel| pixel == [95; 3])
            .count()
        - 1;
    let inside = (top + 1..bottom).flat_map(|y| (left + 1..right).map(move |x| (x, y)));
    let place = |(x, y)| {
        (
            (x - left) as f64 / (right - left) as f64,
            (bottom - y) as f64 / (bottom - top) as f64,
        )
    };
    inside
        .filter(|&(x, y)| pixels[y][x][0] < 100)
        .map(place)
        .collect()
}

#[test]
fn a_lone_loss_among_a_million_is_seen_in_its_place() {
    let plane = painted(&[999, 999], |at| at == [250, 703]);
    let line = painted(&[999_999], |at| at == [750_703]);
    for (solution, cuts, expected) in [
        (&plane, "", (0.7, 0.25)),
        (&plane, "y=.. x=..", (0.25, 0.7)),
        (&line, "", (0.7, 0.25)),
    ] {
        let places = dark_places(solution, &window(cuts));
        assert_eq!(places.len(), 4);
        assert!(
            places
                .iter()
                .all(|(x, y)| (x - expected.0).abs() < 0.02 && (y - expected.1).abs() < 0.02),
            "{places:?}"
        );
    }
}

#[test]
fn wythoff_shows_two_lines() {
    let places = dark_places(&solve("wythoff", &sized(299)), &window(""));
    let is_near = |x: f64, y: f64| (y - 1.618 * x).abs() < 0.04;
    assert!(places.iter().all(|&(x, y)| is_near(x, y) || is_near(y, x)));
    assert!(places.iter().any(|&(x, _)| x > 0.98) && places.iter().any(|&(_, y)| y > 0.98));
}

#[test]
fn every_kind_of_table_is_drawn_at_any_size() {
    let tables = [
        solve("kayles", &sized(0)),
        solve("squares", &grundy(3000)),
        solve("chomp3", &sized(12).value(ValueKind::Remoteness)),
        solve("cat-and-mouse", &Settings::new()),
        solve(
            "state n in -9223372036854775800..=-9223372036854775000\nmove take -> [n - 1]\nvalue grundy\n",
            &Settings::new(),
        ),
        solve(
            "piles total 12\nplay take with p -> [p - 1]\nvalue grundy\n",
            &Settings::new(),
        ),
    ];
    let wrapped = |width: u64| Window {
        wrap: width.try_into().ok(),
        ..Window::default()
    };
    for solution in &tables {
        let mut windows = vec![Window::default()];
        if !solution.table().axes().is_empty() {
            windows.extend([wrapped(1), wrapped(7), wrapped(u64::MAX)]);
            let has_numbers = solution.table().value_kind() != ValueKind::Outcome;
            windows.extend(has_numbers.then(|| Window {
                scatter: true,
                ..Window::default()
            }));
        }
        for (window, size) in windows
            .iter()
            .flat_map(|window| [(window, (0, 0)), (window, (64, 300)), (window, (200, 64))])
        {
            assert!(decode(&picture::plot(solution, window, size).unwrap()).len() > 100);
            assert!(
                picture::show(solution, window, size)
                    .unwrap()
                    .lines()
                    .count()
                    >= 6
            );
        }
    }
}

#[test]
fn the_picture_in_the_manual_is_what_its_command_draws() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("docs/images")).unwrap();
    let mut lines = include_str!("../../docs/pictures.md").lines();
    let command = lines
        .find(|line| line.ends_with("-o docs/images/wythoff.png"))
        .unwrap();
    assert_eq!(
        finish(pilebase(command.split(' ').skip(1)).current_dir(&folder), 0),
        ""
    );
    let drawn = std::fs::read(folder.path().join("docs/images/wythoff.png")).unwrap();
    assert!(
        decode(&drawn) == decode(include_bytes!("../../docs/images/wythoff.png")),
        "run `{command}`"
    );
}

#[test]
fn a_failed_plot_leaves_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["old.png", "old.ptb"];
    names
        .iter()
        .for_each(|name| std::fs::write(folder.path().join(name), "old").unwrap());
    for (arguments, status, message) in [
        ("plot merge -o old.ptb", 2, "ends in .png"),
        ("plot merge ones=99 -o old.png", 2, "outside the table"),
        ("plot merge --pixels 9x9 -o old.png", 2, "from 64 to 4096"),
        ("plot merge -o missing/new.png", 1, "missing"),
    ] {
        let error = finish(pilebase(arguments.split(' ')).current_dir(&folder), status);
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
    assert!(
        names
            .iter()
            .all(|name| std::fs::read(folder.path().join(name)).unwrap() == b"old")
    );
}
