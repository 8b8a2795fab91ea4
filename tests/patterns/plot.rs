//! The `plot` command and its pictures.

use std::io::Cursor;

use pilebase::ValueKind;
use pilebase::position::Positions;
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

/// The line around the cells: the pixels that its four sides run through.
struct Border {
    left: usize,
    right: usize,
    top: usize,
    bottom: usize,
}

impl Border {
    const GREY: [u8; 3] = [95; 3];

    /// Its top and bottom are the only long runs of their grey.
    fn find(pixels: &Pixels) -> Border {
        let is_grey = |pixel: &[u8; 3]| *pixel == Border::GREY;
        let start_of_run =
            |row: &[[u8; 3]]| row.windows(100).position(|run| run.iter().all(is_grey));
        let top = pixels
            .iter()
            .position(|row| start_of_run(row).is_some())
            .unwrap();
        let bottom = pixels
            .iter()
            .rposition(|row| start_of_run(row).is_some())
            .unwrap();
        let left = start_of_run(&pixels[bottom]).unwrap();
        let length = pixels[bottom][left..]
            .iter()
            .take_while(|pixel| is_grey(pixel))
            .count();
        Border {
            left,
            right: left + length - 1,
            top,
            bottom,
        }
    }
}

/// Where the dark pixels are inside the border, as fractions of it from the bottom left.
fn dark_places(solution: &Solution, window: &Window) -> Vec<(f64, f64)> {
    let pixels = decode(&picture::plot(solution, window, (200, 200)).unwrap());
    let Border {
        left,
        right,
        top,
        bottom,
    } = Border::find(&pixels);
    let place = |(x, y)| {
        let across = (x - left) as f64 / (right - left) as f64;
        let up = (bottom - y) as f64 / (bottom - top) as f64;
        (across, up)
    };
    let inside = (top + 1..bottom).flat_map(|y| (left + 1..right).map(move |x| (x, y)));
    inside
        .filter(|&(x, y)| pixels[y][x][0] < 100)
        .map(place)
        .collect()
}

/// A window of each sort that suits a table.
fn windows_for(solution: &Solution) -> Vec<Window> {
    let mut windows = vec![Window::default()];
    match solution.numbering().positions() {
        Positions::Coordinates(_) => {}
        Positions::Bags(_) => return windows,
    }
    for width in [1, 7, u64::MAX] {
        windows.push(Window {
            wrap: width.try_into().ok(),
            ..Window::default()
        });
    }
    if solution.valuation().has_number() {
        windows.push(Window {
            scatter: true,
            ..Window::default()
        });
    }
    windows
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
            "state n in -9223372036854775800..=-9223372036854775000\n\
             move take -> [n - 1]\nvalue grundy\n",
            &Settings::new(),
        ),
        solve(
            "piles total 12\nplay take with p -> [p - 1]\nvalue grundy\n",
            &Settings::new(),
        ),
    ];
    for solution in &tables {
        for window in &windows_for(solution) {
            for size in [(0, 0), (64, 300), (200, 64)] {
                let png = picture::plot(solution, window, size).unwrap();
                assert!(decode(&png).len() > 100);
                let text = picture::show(solution, window, size).unwrap();
                assert!(text.lines().count() >= 6);
            }
        }
    }
}

#[test]
fn the_picture_in_the_manual_is_what_its_command_draws() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("docs/images")).unwrap();
    let mut lines = include_str!("../../docs/commands.md").lines();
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
    for name in names {
        std::fs::write(folder.path().join(name), "old").unwrap();
    }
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
    for name in names {
        assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), b"old");
    }
}
