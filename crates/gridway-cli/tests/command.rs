//! The command's contract: JSON, exit statuses, and files.

use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn start(&self, line: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridway"));
        command
            .args(line.split(' '))
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// The exit status, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let output = self.start(line).wait_with_output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn json(&self, line: &str) -> Value {
        let (_, out, errors) = self.run(&format!("{line} --json"));
        serde_json::from_str(&out).expect(&errors)
    }

    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let (before, (status, out, errors)) = (self.count(), self.run(line));
        assert!(
            status == 2 && out.is_empty() && errors.contains(words),
            "{status} {out} {errors}"
        );
        assert_eq!(self.count(), before);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

const MAP: (&str, &str) = ("map", "...\n##.\n...\n");
const PLACED: &str = "ncols 3\nnrows 2\nxllcorner -3000\nyllcorner 0\ncellsize 1000\n";

#[test]
fn route_answers_and_its_exit_status() {
    let folder = Folder::with(&[
        MAP,
        (
            "pairs",
            "id,from_row,from_col,to_row,to_col\n\"a\"\"b\",0,0,0,2\nc,0,0,1,1\n",
        ),
    ]);
    let found = json!({"reachable": true, "cost": 900, "steps": 4, "turns": 1, "waypoints": [[0, 0], [0, 2], [2, 2]]});
    assert_eq!(folder.json("route map --step 100 --turn 500 --draw"), found);
    assert_eq!(
        folder.json("route map --from 1,0"),
        json!({"reachable": false, "reason": "the start 1,0 is a wall"})
    );
    assert_eq!(folder.run("route map --from 1,0").0, 1);
    let (status, out, _) = folder.run("route map --queries pairs");
    let lines: Vec<Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (status, &lines[0]["id"], &lines[1]["reachable"]),
        (0, &json!("a\"b"), &json!(false))
    );
    folder.refuses("route map --to 3,0", "outside");
    folder.refuses("route map --step -1", "--step");
}

#[test]
fn map_coordinates_may_be_negative() {
    let folder = Folder::with(&[("map", &format!("{PLACED}0 0 -9999\n1 0 0\n"))]);
    let route = folder
        .json("route map --nodata -9999 --xy --from -2500,1500 --to -500,500 --geojson out.json");
    assert_eq!(
        (&route["length_m"], &route["coordinates"][0]),
        (&json!(3000), &json!([-2500.0, 1500.0]))
    );
    let written: Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    assert_eq!(
        written["features"][0]["geometry"]["coordinates"],
        route["coordinates"]
    );
}

#[test]
fn count_answers() {
    let folder = Folder::with(&[("map", "..\n..\n")]);
    let all = json!({"count": "2", "modulus": "7", "cost": 2, "cells_on_routes": 4});
    assert_eq!(
        folder.json("count map --cheapest --mod 7 --coverage --share out.csv"),
        all
    );
    assert_eq!(folder.read("out.csv"), "1,0.5\n0.5,1\n");
    folder.refuses("count map --moves 4", "--cheapest");
}

#[test]
fn flow_traces_gauges() {
    let gauges = "id,x,y,area_km2\nupper,-2500,1500,2\nlower,-500,1500,\n";
    let folder = Folder::with(&[
        ("d8", &format!("{PLACED}1 1 4\n1 1 0\n")),
        ("gauges", gauges),
    ]);
    let answer = folder
        .json("flow d8 --encoding esri --points gauges --snap 1000m --metric --watershed out.csv");
    let upper = json!({
        "id": "upper", "from": [0, 1], "end": "pit", "last": [1, 2], "steps": 2, "upstream": 2, "touches_edge": true,
        "upstream_km2": 2, "distance_m": 2000, "snap_distance": 1000, "next_gauge": "lower",
    });
    assert_eq!(
        (&answer["traces"][0], folder.read("out.csv").as_str()),
        (&upper, "1,1,2\n2,2,2\n")
    );
    for option in [
        "--streams s.tif",
        "--list-loops",
        "--picture p.png",
        "--basins b.csv",
    ] {
        folder.refuses(
            &format!("flow d8 --memory 64M {option}"),
            option.split(' ').next().unwrap(),
        );
    }
}

#[test]
fn flow_tells_tables_apart_or_refuses_to() {
    let files = [
        ("ldd", "6 6 2\n9 6 5\n"),
        ("unsure", "1 1 1\n1 1 3\n"),
        ("sink", "1 1 17\n64 64 64\n"),
        ("odd", "1 128 300\n"),
    ];
    let folder = Folder::with(&files);
    assert_eq!(
        folder.json("flow ldd --recode out.csv --to-encoding esri")["encoding"],
        "ldd"
    );
    assert_eq!(folder.read("out.csv"), "1,1,4\n128,1,0\n");
    assert_eq!(
        folder.json("flow ldd --encoding 6,3,2,1,4,7,8,9 --nodata 5")["ends"]["nodata"],
        5
    );
    assert_eq!(folder.json("flow sink --encoding esri")["ends"]["pit"], 6);
    folder.refuses("flow unsure", "--encoding");
    folder.refuses("flow sink", "17");
    folder.refuses("flow odd --encoding esri", "column 3");
    folder.refuses("flow ldd --recode out.npy --to-encoding taudem", "pits");
}

#[test]
fn outputs_are_checked_first_and_never_damage_a_file() {
    let folder = Folder::with(&[
        ("map.csv", "0,0\n0,0\n"),
        ("old.csv", "kept"),
        ("bad", "0,?\n"),
    ]);
    folder.refuses("route map.csv --field ./map.csv", "overwrite an input");
    folder.refuses("route map.csv --field x.csv --geojson x.csv", "both name");
    folder.refuses("route absent --field nowhere/x.csv", "nowhere");
    folder.refuses("route map.csv --field x.jpg", ".tif");
    folder.refuses("route bad --field old.csv", "`?`");
    assert_eq!(
        (
            folder.read("old.csv").as_str(),
            folder.read("map.csv").as_str()
        ),
        ("kept", "0,0\n0,0\n")
    );
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_file() {
    let folder = Folder::with(&[]);
    let mut child = folder.start("route - --field out.tif");
    let _still_open = child.stdin.take();
    while folder.count() == 0 {
        std::thread::yield_now();
    }
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!((child.wait().unwrap().code(), folder.count()), (None, 0));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[]);
    let mut child = folder.start("count - --sample 5000");
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"...\n...\n")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn pictures_keep_names_as_text_and_read_back() {
    let folder = Folder::with(&[("<b>&", "RD\nUL\n"), MAP]);
    assert_eq!(folder.run("flow <b>& --picture out.svg").0, 0);
    assert!(folder.read("out.svg").contains(">&lt;b&gt;&amp;: "));
    let (_, drawing, _) = folder.run("route map --draw --picture out.png");
    assert!(drawing.starts_with("S───┐\n████│\n· · E\n"), "{drawing}");
    assert_eq!(folder.json("show out.png")["format"], "PNG image");
    assert!(folder.run("completions bash").1.contains("--end-facing"));
}
