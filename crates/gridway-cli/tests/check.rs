//! `gridway judge --check` on real programs.
#![cfg(unix)]

use serde_json::Value;
use std::process::Command;
use std::sync::LazyLock;

static SOLUTIONS: LazyLock<String> = LazyLock::new(|| {
    let (source, program) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/solutions.rs"),
        concat!(env!("CARGO_TARGET_TMPDIR"), "/solutions"),
    );
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", source, "-o", program])
            .status()
            .unwrap()
            .success()
    );
    format!("'{program}'")
});

fn check(problem: &str, command: &str, seconds: &str) -> Value {
    let words = [
        "judge",
        problem,
        "--json",
        "--check",
        command,
        "--time-limit",
        seconds,
    ];
    let output = Command::new(env!("CARGO_BIN_EXE_gridway"))
        .args(words)
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        output.status.code(),
        Some((report["verdict"] != "passed").into())
    );
    report
}

#[test]
fn right_programs_pass() {
    for problem in ["pedestrian", "racetrack", "maze-escape"] {
        assert_eq!(
            check(problem, &format!("{} {problem}", *SOLUTIONS), "60")["verdict"],
            "passed"
        );
    }
}

#[test]
fn wrong_methods_are_caught_on_a_small_valid_input() {
    let racetracks = ["one-cost-queue", "one-cost-heap", "visited-flags"]
        .map(|method| ("racetrack", method, 12));
    for (problem, method, longest) in [
        ("pedestrian", "no-modulus", 30),
        ("pedestrian", "no-turn-as-open", 4),
    ]
    .into_iter()
    .chain(racetracks)
    {
        let report = check(problem, &format!("{} {method}", *SOLUTIONS), "60");
        let input: gridway::Raster = report["input"].as_str().unwrap().parse().unwrap();
        let right = problem
            .parse::<gridway::judge::Problem>()
            .unwrap()
            .answer(&input)
            .unwrap();
        assert_eq!(
            (&report["verdict"], &report["expected"]),
            (&"wrong answer".into(), &right.into()),
            "{method}"
        );
        assert!(
            report["output"].as_str() != Some(&right.to_string())
                && report["explanation"].is_object()
        );
        assert!(
            input.shape().rows.max(input.shape().cols) <= longest,
            "{method}: {}",
            input.shape()
        );
    }
}

#[test]
fn slow_methods_time_out() {
    for (problem, method) in [("pedestrian", "every-route"), ("maze-escape", "no-memory")] {
        assert_eq!(
            check(problem, &format!("{} {method}", *SOLUTIONS), "1")["verdict"],
            "time-out"
        );
    }
}

#[test]
fn crashes_and_floods_are_told_apart() {
    let crash = check("racetrack", "echo sorry >&2; exit 3", "60");
    assert!(crash["verdict"] == "crash" && crash["output"].as_str().unwrap().contains("sorry"));
    assert_eq!(
        check("racetrack", "yes", "60")["verdict"],
        "too much output"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let ids = tempfile::NamedTempFile::new().unwrap();
    let command = format!(
        "sleep 600 & echo $! >> {0}; setsid sleep 600 & echo $! >> {0}; wait",
        ids.path().display()
    );
    assert_eq!(check("racetrack", &command, "1")["verdict"], "time-out");
    let ids = std::fs::read_to_string(ids).unwrap();
    assert!(
        ids.lines().count() == 2
            && ids
                .lines()
                .all(|id| !std::path::Path::new("/proc").join(id).exists())
    );
}
