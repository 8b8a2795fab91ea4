//! The benchmark: `cargo bench --bench speed`, with `-- WORD...` for the sections whose names hold
//! a word.
//!
//! It times whole processes in turn, checks their answers against the baseline's, and prints
//! Markdown tables. docs/benchmarks.md has the method and the figures.

#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod boards;
#[cfg(unix)]
mod general;
#[cfg(unix)]
mod layouts;
#[cfg(unix)]
mod levels;
#[cfg(unix)]
mod proofs;
#[cfg(unix)]
mod reading;
#[cfg(unix)]
mod solving;
#[cfg(unix)]
mod values;

#[cfg(unix)]
fn main() {
    type Section = fn(&bench::Bench);
    // A child's peak memory counts this process's too, so the sections that load tables come last.
    let sections: [(&str, Section); 20] = [
        ("outcomes", solving::outcomes),
        ("general", general::general),
        ("irregular", general::irregular),
        ("checks", general::checks),
        ("spellings", solving::spellings),
        ("growth", solving::growth),
        ("grundy", values::grundy),
        ("octal", values::octal),
        ("graphs", values::graphs),
        ("boards", boards::boards),
        ("memory", levels::memory),
        ("kills", levels::kills),
        ("ranks", levels::ranks),
        ("billions", levels::billions),
        ("compact", layouts::compact),
        ("trillion", layouts::trillion),
        ("proofs", proofs::proofs),
        ("commands", reading::commands),
        ("lookups", reading::lookups),
        ("sparse", boards::lookups),
    ];
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let bench = bench::Bench::new();
    for (name, run) in sections {
        // That one takes some 25 GB of disk.
        let is_usual = words.is_empty() && name != "billions";
        if is_usual || words.iter().any(|word| name.contains(word.as_str())) {
            println!("\n## {name}");
            run(&bench);
        }
    }
}

#[cfg(not(unix))]
fn main() {
    eprintln!("the benchmark needs a Unix system");
}
