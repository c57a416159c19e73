//! `gridway judge` against textbook C++, as whole processes: `cargo bench --bench judge`. It needs
//! `c++`.

mod common;

use common::{Timed, print_head, timed};
use fastrand::Rng;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

const SIDE: usize = 500;

/// An input's text, from the cell at each row and column, with `gap` between the cells of a row.
fn input_text(gap: &str, mut cell: impl FnMut(usize, usize) -> &'static str) -> String {
    let mut text = format!("{SIDE} {SIDE}\n");
    for row in 0..SIDE {
        let cells: Vec<_> = (0..SIDE).map(|col| cell(row, col)).collect();
        text += &cells.join(gap);
        text.push('\n');
    }
    text
}

/// 8% walls and 22% no-turn cells, open near both corners so that there are routes.
fn city(random: &mut Rng) -> String {
    input_text(" ", |row, col| match random.u8(..100) {
        _ if !(8..2 * SIDE - 10).contains(&(row + col)) => "0",
        0..8 => "1",
        8..30 => "2",
        _ => "0",
    })
}

fn maze(random: &mut Rng) -> String {
    const LETTERS: [&str; 4] = ["U", "R", "D", "L"];
    input_text("", |_, _| LETTERS[usize::from(random.u8(..100) % 4)])
}

/// Compiles a problem's textbook program into `folder`.
fn textbook(problem: &str, folder: &Path) -> Command {
    let source = format!(
        "{}/benches/textbook/{problem}.cpp",
        env!("CARGO_MANIFEST_DIR")
    );
    let program = folder.join(problem);
    let mut compiler = Command::new("c++");
    compiler.args(["-O2", &source, "-o"]).arg(&program);
    assert!(compiler.status().unwrap().success());
    Command::new(program)
}

fn output_for(input: &Path, command: &mut Command) -> Timed<Vec<u8>> {
    timed(200, || {
        command.stdin(File::open(input).unwrap());
        command.output().unwrap().stdout
    })
}

fn race(problem: &str, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("input.txt");
    fs::write(&input, text).unwrap();
    let peer = output_for(&input, &mut textbook(problem, folder.path()));
    let mut gridway = Command::new(env!("CARGO_BIN_EXE_gridway"));
    let ours = output_for(&input, gridway.args(["judge", problem]));
    assert_eq!(ours.answer, peer.answer);
    assert!(ours.answer.len() > 2, "an answer of one digit is too easy");
    println!(
        "| {problem} | {:.1} ms | {:.1} ms | {:.1}× |",
        peer.seconds * 1e3,
        ours.seconds * 1e3,
        peer.seconds / ours.seconds
    );
}

fn main() {
    let mut random = Rng::with_seed(1);
    print_head(&["Problem, 500×500", "Textbook C++", "gridway", "Ratio"]);
    race("pedestrian", &city(&mut random));
    race("maze-escape", &maze(&mut random));
}
