//! `gridway judge --solution` in Rust, and its messages. Python's tests cover the other languages.

use crate::folder::Folder;
use std::process::Command;

/// Right, with debug prints, a `main` of its own, and what pasting does to code.
const PEDESTRIAN: &str = "\u{feff}// 보행자 천국\r
fn solution(m: usize, n: i32, city_map: &[Vec<u8>]) -> i64 {\r
\u{a0}\u{a0}\u{a0}\u{a0}let mut down = vec![0; n as usize];\r
    down[0] = 1;
    let mut arriving = 0;
    for row in 0..m {
        print!(\"row {row}\");
        let mut right = 0;
        for (col, cell) in city_map[row].iter().enumerate() {
            arriving = (right + down[col]) % 20170805;
            match cell {
                0 => (right, down[col]) = (arriving, arriving),
                1 => (right, down[col]) = (0, 0),
                _ => {}
            }
        }
    }
    arriving
}
fn main() { println!(\"{}\", solution(1, 1, &[vec![0]])); }
// no newline";

/// Right, and as deep as the longest path.
const MAZE_ESCAPE: &str = "
fn escapes(rows: &[&[u8]], known: &mut [Vec<Option<bool>>], row: usize, col: usize) -> bool {
    let Some(letter) = rows.get(row).and_then(|letters| letters.get(col)) else { return true };
    if let Some(fate) = known[row][col] { return fate; }
    known[row][col] = Some(false);
    let fate = match letter {
        b'U' => escapes(rows, known, row.wrapping_sub(1), col),
        b'D' => escapes(rows, known, row + 1, col),
        b'L' => escapes(rows, known, row, col.wrapping_sub(1)),
        _ => escapes(rows, known, row, col + 1),
    };
    known[row][col] = Some(fate);
    fate
}
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<_> = input.lines().skip(1).map(str::as_bytes).collect();
    let mut known = vec![vec![None; rows[0].len()]; rows.len()];
    let mut count = 0;
    for row in 0..rows.len() {
        for col in 0..rows[0].len() { count += escapes(&rows, &mut known, row, col) as u32; }
    }
    println!(\"{count}\");
}";

const RACETRACK: &str = "judge racetrack --solution mine.rs --time-limit 60";

fn mine(code: &str) -> Folder {
    Folder::with(&[("mine.rs", code)])
}

#[test]
fn a_pasted_function_passes_and_its_folder_is_left_as_it_was() {
    let folder = Folder::with(&[("it's\"mine.rs", PEDESTRIAN)]);
    let before = folder.contents();
    let report = folder.json("judge pedestrian --solution it's\"mine.rs --time-limit 60");
    assert_eq!(report["verdict"], "passed", "{report}");
    assert_eq!(folder.contents(), before);
}

#[test]
fn only_a_function_that_keeps_state_between_calls_brings_a_note() {
    let line = "judge pedestrian --solution mine.rs --time-limit 60";
    assert_eq!(mine(PEDESTRIAN).run(line).errors, "");
    let counter = "static mut CALLS: i64 = 0; down[0] = unsafe { CALLS += 1; CALLS };";
    let ran = mine(&PEDESTRIAN.replace("down[0] = 1;", counter)).run(line);
    assert_eq!(ran.status, 0);
    assert!(
        ran.errors.contains("Reset your global variables"),
        "{ran:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_whole_program_may_recurse_deeply() {
    let report = mine(MAZE_ESCAPE).json("judge maze-escape --solution mine.rs --time-limit 60");
    assert_eq!(report["verdict"], "passed", "{report}");
}

#[test]
fn a_value_that_is_no_integer_is_named() {
    let ran = mine("fn solution(_: Vec<Vec<i32>>) -> f64 { 900.0 }").run(RACETRACK);
    let sentence = "Your solution returned: 900.0, which is not an integer";
    assert!(ran.out.contains(sentence), "{ran:?}");
}

#[test]
fn a_compile_error_has_the_users_file_and_line() {
    let folder = mine("fn solution(board: Vec<Vec<i32>>) -> i32 {\n    bord.len()\n}");
    let ran = folder.run(RACETRACK);
    assert_eq!(ran.status, 1);
    assert!(ran.out.starts_with("Compile error.\n"), "{ran:?}");
    assert!(ran.out.contains("--> mine.rs:2:5"), "{ran:?}");
    assert_eq!(folder.json(RACETRACK)["verdict"], "compile error");
}

#[test]
fn a_missing_brace_that_hides_the_function_is_a_compile_error() {
    let code = "fn helper() {\nfn solution(_: Vec<Vec<i32>>) -> i32 { 900 }";
    assert_eq!(mine(code).json(RACETRACK)["verdict"], "compile error");
}

#[test]
fn a_wrong_signature_is_explained() {
    let ran = mine("fn solution(_: Vec<i32>) -> i32 { 900 }").run(RACETRACK);
    assert!(ran.out.contains("must take a board such as"), "{ran:?}");
}

#[test]
fn a_panic_has_the_users_file_and_line() {
    let code = "fn solution(board: &mut Vec<Vec<i32>>) -> i32 {\n    board[30][0]\n}";
    let report = mine(code).json(RACETRACK);
    assert_eq!(report["verdict"], "crash");
    let output = report["output"].as_str().unwrap();
    assert!(output.contains("at mine.rs:2:"), "{output}");
}

#[test]
fn a_file_with_no_solution_is_refused() {
    let code = "// fn solution(board)\nfn solve<'a>(_: &'a str) { \"fn solution(b) stdin\"; }";
    mine(code).refuses(RACETRACK, "mine.rs has no function `solution(board)`");
}

#[test]
fn a_bare_function_is_refused_where_the_site_takes_a_program() {
    mine(PEDESTRIAN).refuses("judge maze-escape --solution mine.rs", "a whole program");
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let folder = Folder::with(&[("mine.go", "")]);
    folder.refuses("judge racetrack --solution mine.go", ".java or .rs");
    folder.refuses("judge racetrack --solution gone.py", "gone.py: ");
}

#[test]
fn a_missing_compiler_is_named_and_leaves_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.rs"), PEDESTRIAN).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_gridway"))
        .args(RACETRACK.split(' '))
        .current_dir(&folder)
        .env("PATH", folder.path())
        .env("TMPDIR", folder.path())
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(errors.contains("needs rustc"), "{errors}");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_source_file_in_the_wrong_place_is_pointed_to_solution() {
    for line in ["judge racetrack mine.rs", "judge racetrack --check mine.rs"] {
        let ran = mine(PEDESTRIAN).run(line);
        assert_eq!(ran.status, 2);
        assert!(ran.errors.contains("--solution FILE"), "{ran:?}");
    }
}

#[test]
fn a_shrunk_input_that_is_too_large_to_show_is_not_called_the_generated_one() {
    let code = PEDESTRIAN.replace("down[0] = 1;", "down[0] = 1; assert!(m < 40 || n < 40);");
    let ran = mine(&code).run("judge pedestrian --solution mine.rs --time-limit 60");
    assert!(ran.out.contains("shrunk to 40×40 from"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_command_that_prints_nothing_is_pointed_to_solution() {
    let ran = mine("").run("judge racetrack --check true");
    assert_eq!(ran.status, 1);
    assert!(ran.errors.contains("--solution FILE"), "{ran:?}");
}
