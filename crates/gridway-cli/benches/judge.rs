//! `gridway judge` against textbook C++, as whole processes: `cargo bench --bench judge`. It needs `c++`.

mod common;

use common::timed;
use std::fs::{self, File};
use std::process::Command;

fn main() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let mut grid = |cell: fn(usize, u8) -> &'static str, gap: &str| {
        let rows = (0..500).map(|row| {
            (0..500)
                .map(|col| cell(row + col, random.u8(..100)))
                .collect::<Vec<_>>()
                .join(gap)
        });
        format!("500 500\n{}\n", rows.collect::<Vec<_>>().join("\n"))
    };
    let city = |diagonal, chance| match chance {
        _ if !(8..990).contains(&diagonal) => "0",
        0..8 => "1",
        8..30 => "2",
        _ => "0",
    };
    let inputs = [
        ("pedestrian", grid(city, " ")),
        (
            "maze-escape",
            grid(|_, n| ["U", "R", "D", "L"][usize::from(n % 4)], ""),
        ),
    ];
    println!("| Problem, 500×500 | Textbook C++ | gridway | Ratio |\n|---|---|---|---|");
    for (problem, text) in inputs {
        let (program, input) = (folder.path().join(problem), folder.path().join("input.txt"));
        let source = format!(
            "{}/benches/textbook/{problem}.cpp",
            env!("CARGO_MANIFEST_DIR")
        );
        assert!(
            Command::new("c++")
                .args(["-O2", &source, "-o"])
                .arg(&program)
                .status()
                .unwrap()
                .success()
        );
        fs::write(&input, text).unwrap();
        let run = |command: &mut Command| {
            timed(200, || {
                command
                    .stdin(File::open(&input).unwrap())
                    .output()
                    .unwrap()
                    .stdout
            })
        };
        let (theirs, peer) = run(&mut Command::new(program));
        let (ours, seconds) =
            run(Command::new(env!("CARGO_BIN_EXE_gridway")).args(["judge", problem]));
        assert!(ours == theirs && ours.len() > 2);
        println!(
            "| {problem} | {:.1} ms | {:.1} ms | {:.1}× |",
            peer * 1e3,
            seconds * 1e3,
            peer / seconds
        );
    }
}
