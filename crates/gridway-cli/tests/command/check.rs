//! `gridway judge --check` on real programs.

use gridway::Raster;
use gridway::judge::Problem;
use serde_json::{Value, json};
use std::process::Command;
use std::sync::LazyLock;

const GRIDWAY: &str = env!("CARGO_BIN_EXE_gridway");
/// A time limit that no program here comes near, even on a busy machine.
const AMPLE: &str = "60";

static SOLUTIONS: LazyLock<&str> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/solutions.rs");
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/solutions");
    let compiled = Command::new("rustc")
        .args(["--edition=2024", "-Copt-level=1", source, "-o", program])
        .status();
    assert!(compiled.unwrap().success());
    program
});

/// The command line of one of the methods in `programs/solutions.rs`.
fn solution(method: &str) -> String {
    format!("'{}' {method}", *SOLUTIONS)
}

/// The JSON report, once the exit status is seen to agree with it.
fn check(problem: &str, command: &str, seconds: &str) -> Value {
    let output = Command::new(GRIDWAY)
        .args(["judge", problem, "--json", "--check", command])
        .args(["--time-limit", seconds])
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let has_failed = report["verdict"] != "passed";
    assert_eq!(output.status.code(), Some(has_failed.into()));
    report
}

#[test]
fn right_programs_pass() {
    for problem in ["pedestrian", "racetrack", "maze-escape"] {
        assert_eq!(
            check(problem, &solution(problem), AMPLE)["verdict"],
            "passed"
        );
    }
}

/// Asserts that a method fails on a valid input with no side longer than `longest`.
#[track_caller]
fn assert_caught(problem: &str, method: &str, longest: usize) {
    let report = check(problem, &solution(method), AMPLE);
    assert_eq!(report["verdict"], "wrong answer");
    let input: Raster = report["input"].as_str().unwrap().parse().unwrap();
    let right = problem.parse::<Problem>().unwrap().answer(&input).unwrap();
    assert_eq!(report["expected"], right);
    assert_ne!(report["output"], right.to_string());
    assert!(report["explanation"].is_object());
    let shape = input.shape();
    assert!(shape.rows.max(shape.cols) <= longest, "{shape}");
}

#[test]
fn a_forgotten_modulus_is_caught() {
    assert_caught("pedestrian", "no-modulus", 18);
}

#[test]
fn turning_on_a_no_turn_cell_is_caught() {
    assert_caught("pedestrian", "no-turn-as-open", 2);
}

#[test]
fn one_cost_for_each_cell_is_caught() {
    assert_caught("racetrack", "one-cost-queue", 5);
    assert_caught("racetrack", "one-cost-heap", 6);
}

#[test]
fn visited_flags_are_caught() {
    assert_caught("racetrack", "visited-flags", 3);
}

#[test]
fn a_failure_names_its_origin() {
    let report = check("pedestrian", &solution("no-modulus"), AMPLE);
    assert_eq!(report["origin"], json!({"kind": "tricky", "seed": 0}));
    assert_eq!(
        check("pedestrian", "echo 0", AMPLE).get("origin"),
        Some(&Value::Null)
    );
}

#[test]
fn slow_methods_time_out() {
    for (problem, method) in [("pedestrian", "every-route"), ("maze-escape", "no-memory")] {
        assert_eq!(
            check(problem, &solution(method), "0.3")["verdict"],
            "time-out"
        );
    }
}

#[test]
fn a_crash_is_reported_with_its_message() {
    let report = check("racetrack", "echo sorry >&2; exit 3", AMPLE);
    assert_eq!(report["verdict"], "crash");
    assert!(report["output"].as_str().unwrap().contains("sorry"));
}

#[test]
fn endless_output_is_stopped() {
    assert_eq!(
        check("racetrack", "yes", AMPLE)["verdict"],
        "too much output"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let record = format!("echo $! >> {}", file.path().display());
    let command = format!("sleep 600 & {record}; setsid sleep 600 & {record}; wait");
    assert_eq!(check("racetrack", &command, "1")["verdict"], "time-out");
    let ids = std::fs::read_to_string(file).unwrap();
    assert_eq!(ids.lines().count(), 2);
    for id in ids.lines() {
        assert!(!std::path::Path::new("/proc").join(id).exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_it_did_not_start_lives_on() {
    // As with `> >(tee log)`, the reader of the report is a child that gridway inherits.
    let folder = tempfile::tempdir().unwrap();
    let script = "mkfifo pipe; cat pipe & exec \"$0\" judge racetrack --check yes > pipe";
    let output = Command::new("sh")
        .args(["-c", script, GRIDWAY])
        .current_dir(&folder)
        .output()
        .unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("after passing 0 inputs"), "{report}");
}
