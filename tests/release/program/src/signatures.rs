//! The exact type of every function, and the generic arguments that each must go on accepting.

#![allow(dead_code, clippy::type_complexity)]

use std::fmt::Display;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

use pilebase::games::{Fibonacci, Merge, MergeMove};
use pilebase::{Axis, Checked, Error, Layout, Outcome, Period, Storage, Table, Theorem};
use pilebase::{Value, ValueKind, View};
use pilebase_generate::{CustomGame, Definition, Generator, Moves, Progress, Report};
use pilebase_rules::{Game, Settings};

type RulesError = pilebase_rules::Error;
type GenerateError = pilebase_generate::Error;

fn files<P: AsRef<Path>>() {
    let _: fn(P) -> Result<Table<Storage>, Error> = Table::read;
    let _: unsafe fn(P) -> Result<Table<Storage>, Error> = Table::map;
}

fn table<B: AsRef<[u8]>, const N: usize>() {
    let _: fn(B) -> Result<Table<B>, Error> = Table::<B>::from_bytes;
    let _: fn(&Table<B>, &[i64]) -> Result<Outcome, Error> = Table::outcome;
    let _: fn(&Table<B>, &[i64]) -> Result<Value, Error> = Table::value;
    let _: fn(&Table<B>, &[i64]) -> Result<Outcome, Error> = Table::bag_outcome;
    let _: fn(&Table<B>, &[i64]) -> Result<Value, Error> = Table::bag_value;
    let _: fn(&Table<B>) -> Result<View<'_, N>, Error> = Table::view::<N>;
    let _: fn(Table<B>) -> Checked<B> = Table::checked;
    let _: fn(&Table<B>) -> Result<(), Error> = Table::verify;
    let _: fn(&Table<B>) -> &[Axis] = Table::axes;
    let _: fn(&Table<B>) -> ValueKind = Table::value_kind;
    let _: fn(&Table<B>) -> bool = Table::is_misere;
    let _: fn(&Table<B>) -> Layout = Table::layout;
    let _: fn(&Table<B>) -> Result<Option<&str>, Error> = Table::rules;
    let _: fn(&Table<B>) -> Result<Option<Period>, Error> = Table::period;
    let _: fn(&Table<B>) -> &[u8] = Table::as_bytes;
}

fn table_parameters<B: AsRef<[u8]>>(
    table: &Table<B>,
) -> Result<impl Iterator<Item = (&str, &str)> + Send + Sync + Unpin, Error> {
    table.parameters()
}

fn checked<B: AsRef<[u8]>>() {
    let _: fn(&Checked<B>) -> &Table<B> = Checked::table;
    let _: fn(&Checked<B>, &[i64]) -> Result<Outcome, Error> = Checked::outcome;
    let _: fn(&Checked<B>, &[i64]) -> Result<Value, Error> = Checked::value;
    let _: fn(&Checked<B>, &[i64]) -> Result<Outcome, Error> = Checked::bag_outcome;
    let _: fn(&Checked<B>, &[i64]) -> Result<Value, Error> = Checked::bag_value;
}

fn view<'a, const N: usize>(_: &'a ()) {
    let _: fn(&View<'a, N>, [i64; N]) -> Result<Outcome, Error> = View::outcome;
    let _: fn(&View<'a, N>, [i64; N]) -> Result<Value, Error> = View::value;
}

fn axis() {
    let _: fn(&Axis) -> &str = Axis::name;
    let _: fn(&Axis) -> i64 = Axis::low;
    let _: fn(&Axis) -> i64 = Axis::high;
    let _: fn(&Axis) -> u64 = Axis::size;
}

fn period() {
    let _: fn(&Period) -> i64 = Period::preperiod;
    let _: fn(&Period) -> u64 = Period::length;
    let _: fn(&Period) -> Theorem = Period::theorem;
    let _: fn(&Period, i64) -> i64 = Period::fold;
}

fn value() {
    let _: fn(Outcome) -> Value = Value::from_outcome;
    let _: fn(u32) -> Value = Value::from_grundy;
    let _: fn(Outcome, u32) -> Value = Value::from_remoteness;
    let _: fn(Value) -> Outcome = Value::outcome;
    let _: fn(Value) -> Option<u32> = Value::grundy;
    let _: fn(Value) -> Option<u32> = Value::remoteness;
}

fn merge<'a, B: AsRef<[u8]>>(_: &'a B) {
    let _: fn(&'a Table<B>) -> Result<Merge<'a>, Error> = Merge::new::<B>;
    let _: fn(&Merge<'a>, &[i64]) -> Result<Outcome, Error> = Merge::outcome;
    let _: fn(&Merge<'a>, &[i64]) -> Result<Option<MergeMove>, Error> = Merge::winning_move;
    let _: fn(usize) -> MergeMove = MergeMove::Take;
    let _: fn(usize, usize) -> MergeMove = MergeMove::Merge;
}

fn fibonacci<'a, B: AsRef<[u8]>>(_: &'a B) {
    let _: fn(&'a Table<B>) -> Result<Fibonacci<'a>, Error> = Fibonacci::new::<B>;
    let _: fn(&Fibonacci<'a>, i64, i64) -> Result<Outcome, Error> = Fibonacci::outcome;
    let _: fn(&Fibonacci<'a>, i64, i64) -> Result<Option<i64>, Error> = Fibonacci::winning_move;
    let _: fn(&Fibonacci<'a>, i64) -> Result<Outcome, Error> = Fibonacci::opening_outcome;
    let _: fn(&Fibonacci<'a>, i64) -> Result<Option<i64>, Error> = Fibonacci::opening_move;
}

fn settings<V: ToString>() {
    let _: fn() -> Settings = Settings::new;
    let _: fn(Settings, &str, V) -> Settings = Settings::set;
    let _: fn(Settings, bool) -> Settings = Settings::misere;
    let _: fn(Settings, ValueKind) -> Settings = Settings::value;
}

fn game<P: AsRef<Path>>() {
    let _: fn(&str, &Settings) -> Result<Game, RulesError> = Game::new;
    let _: fn(P, &Settings) -> Result<Game, RulesError> = Game::read;
    let _: fn(&Game) -> &[Axis] = Game::axes;
    let _: fn(&Game) -> ValueKind = Game::value_kind;
    let _: fn(&Game) -> bool = Game::is_misere;
    let _: fn(&Game) -> String = Game::description;
}

fn game_parameters(game: &Game) -> impl Iterator<Item = (&str, &str)> + Send + Sync + Unpin {
    game.parameters()
}

fn rules_error<D: Display>() {
    let _: fn(RulesError, D) -> RulesError = RulesError::in_file;
    let _: fn(&RulesError) -> &str = RulesError::message;
    let _: fn(&RulesError) -> Option<&str> = RulesError::help;
    let _: fn(&RulesError) -> Option<usize> = RulesError::line;
    let _: fn(&RulesError) -> Option<usize> = RulesError::column;
}

/// The callback is not `Send`, `Sync`, `Clone` or `'static`, and the game is known only by its trait.
fn generator<'a, F, D, P>()
where
    F: Fn(Progress) -> ControlFlow<()> + 'a,
    D: Definition,
    P: AsRef<Path>,
{
    let _: fn() -> Generator<'a> = Generator::new;
    let _: fn(Generator<'a>, Layout) -> Generator<'a> = Generator::layout;
    let _: fn(Generator<'a>, usize) -> Generator<'a> = Generator::threads;
    let _: fn(Generator<'a>, F) -> Generator<'a> = Generator::progress;
    let _: fn(&Generator<'a>, &D) -> Result<Table, GenerateError> = Generator::solve;
    let _: fn(&Generator<'a>, &D, P) -> Result<Report, GenerateError> = Generator::write;
}

fn report() {
    let _: fn(&Report) -> u64 = Report::bytes;
    let _: fn(&Report) -> Layout = Report::layout;
    let _: fn(&Report) -> &[String] = Report::notes;
}

fn progress(progress: Progress) -> (u64, u64) {
    let Progress { done, total, .. } = progress;
    (done, total)
}

/// The closure is not `Send`, `Sync`, `Clone` or `'static`, and may outlive the axes' names.
fn custom_game<'a, 'n, A, F>()
where
    A: IntoIterator<Item = (&'n str, RangeInclusive<i64>)>,
    F: Fn(&[i64], &mut Moves) + 'a,
{
    let _: fn(A, F) -> CustomGame<'a> = CustomGame::new;
    let _: fn(CustomGame<'a>, ValueKind) -> CustomGame<'a> = CustomGame::value;
    let _: fn(CustomGame<'a>, bool) -> CustomGame<'a> = CustomGame::misere;
}

fn moves<P: AsRef<[i64]>>() {
    let _: fn(&mut Moves, &[i64]) = Moves::to;
    let _: fn(&mut Moves, &[P]) = Moves::to_sum::<P>;
    let _: fn(&mut Moves, Outcome) = Moves::to_end;
    let _: fn(&mut Moves, Outcome) = Moves::game_over;
}

fn definitions<'a>(game: &'a Game, custom: &'a CustomGame<'a>) -> [&'a dyn Definition; 2] {
    [game, custom]
}

/// What `pilebase-generate` re-exports is the same type, and no copy.
fn re_exports() {
    let _: fn(pilebase_generate::Layout) -> Layout = |same| same;
    let _: fn(pilebase_generate::Outcome) -> Outcome = |same| same;
    let _: fn(pilebase_generate::Table<Vec<u8>>) -> Table<Vec<u8>> = |same| same;
    let _: fn(pilebase_generate::ValueKind) -> ValueKind = |same| same;
    let _: fn(pilebase_generate::RulesError) -> RulesError = |same| same;
    let _: fn(pilebase_generate::Game) -> Game = |same| same;
    let _: fn(pilebase_generate::Settings) -> Settings = |same| same;
}

fn default_type_parameters(table: Table, checked: Checked) -> (Table<Storage>, Checked<Storage>) {
    (table, checked)
}

/// Naming these types asks for no bound on `B`, and `Moves` takes no lifetime.
struct Unbounded<B>(Table<B>, Checked<B>, Moves);

/// Each type that borrows may stand in for one that borrows for less time.
fn covariance<'short, 'long: 'short>(_: &'short (), _: &'long ()) {
    let _: fn(Table<&'long [u8]>) -> Table<&'short [u8]> = |same| same;
    let _: fn(Checked<&'long [u8]>) -> Checked<&'short [u8]> = |same| same;
    let _: fn(View<'long, 2>) -> View<'short, 2> = |same| same;
    let _: fn(Merge<'long>) -> Merge<'short> = |same| same;
    let _: fn(Fibonacci<'long>) -> Fibonacci<'short> = |same| same;
    let _: fn(Generator<'long>) -> Generator<'short> = |same| same;
    let _: fn(CustomGame<'long>) -> CustomGame<'short> = |same| same;
}
