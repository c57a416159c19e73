//! `gridway route`.

use crate::folder::{BEND, Folder, PLACED};
use serde_json::json;

const PAIRS: &str = "id,from_row,from_col,to_row,to_col\n\"a\"\"b\",0,0,0,2\nc,0,0,1,1\n";

fn bend() -> Folder {
    Folder::with(&[("map", BEND), ("pairs", PAIRS)])
}

#[test]
fn json_has_its_keys_in_order_and_no_drawing() {
    let ran = bend().run("route map --step 100 --turn 500 --draw --json");
    let expected =
        r#"{"reachable":true,"cost":900,"steps":4,"turns":1,"waypoints":[[0,0],[0,2],[2,2]]}"#;
    assert_eq!(ran.out.trim_end(), expected);
}

#[test]
fn text_gives_the_totals_the_waypoints_and_the_rules() {
    let out = bend().run("route map --turn 5").out;
    let start = "cost 9, 4 steps, 1 turn\n0,0 → 0,2 → 2,2\nrules: ";
    assert!(out.starts_with(start), "{out}");
}

#[test]
fn no_route_has_a_reason_and_status_1() {
    let ran = bend().run("route map --from 1,0 --json");
    let answer = json!({"reachable": false, "reason": "the start 1,0 is a wall"});
    assert_eq!((ran.status, ran.json_lines()), (1, vec![answer]));
}

#[test]
fn a_batch_answers_each_line_with_status_0() {
    let ran = bend().run("route map --queries pairs");
    let lines = ran.json_lines();
    assert_eq!(ran.status, 0);
    assert_eq!(lines[0]["id"], "a\"b");
    assert_eq!(lines[1]["reachable"], false);
}

#[test]
fn costs_only_keeps_the_ids_and_reasons_and_drops_the_routes() {
    let ran = bend().run("route map --queries pairs --costs-only");
    let expected = [
        json!({"id": "a\"b", "reachable": true, "cost": 2}),
        json!({"id": "c", "reachable": false, "reason": "the goal 1,1 is a wall"}),
    ];
    assert_eq!((ran.status, ran.json_lines()), (0, expected.to_vec()));
}

#[test]
fn costs_only_needs_a_batch_and_refuses_what_needs_routes() {
    bend().refuses("route map --costs-only", "--costs-only needs --queries");
    for option in [
        "--geojson a.json",
        "--picture a.png",
        "--draw",
        "--show-kernel",
    ] {
        let command = format!("route map --queries pairs --costs-only {option}");
        bend().refuses(&command, "--costs-only cannot go with");
    }
}

#[test]
fn the_kernel_is_named_when_asked_for() {
    let text = bend().run("route map --show-kernel").out;
    assert!(text.contains("\nkernel: corners\n"), "{text}");
    let ran = bend().run("route map --queries pairs --min-run 2 --show-kernel");
    assert_eq!(ran.json_lines()[0]["kernel"], "states");
}

#[test]
fn a_lines_own_heading_comes_before_the_flag() {
    let pairs = "from_row,from_col,to_row,to_col,facing\n0,0,0,2,E\n0,0,0,2,\n";
    let folder = Folder::with(&[("map", BEND), ("pairs", pairs)]);
    let lines = folder
        .run("route map --queries pairs --facing S")
        .json_lines();
    assert_eq!([&lines[0]["turns"], &lines[1]["turns"]], [0, 1]);
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    bend().refuses("route map --to 3,0", "outside");
    bend().refuses("route map --step -1", "--step");
    bend().refuses("route map --threads 0", "--threads");
}

#[test]
fn a_batch_takes_no_ends_and_no_field() {
    bend().refuses("route map --queries pairs --from 0,0", "--from");
    bend().refuses("route map --queries pairs --to 0,0", "--to");
    bend().refuses("route map --queries pairs --field f.csv", "--field");
}

#[test]
fn map_coordinates_may_be_negative() {
    let folder = Folder::with(&[("map", &format!("{PLACED}0 0 -9999\n1 0 0\n"))]);
    let route = folder.json("route map --nodata -9999 --xy --from -2500,1500 --to -500,500");
    assert_eq!(route["length_m"], 3000);
    assert_eq!(route["coordinates"][0], json!([-2500.0, 1500.0]));
}

#[test]
fn geojson_holds_the_answers_figures_and_coordinates() {
    let folder = Folder::with(&[("map", &format!("{PLACED}0 0 0\n1 0 0\n"))]);
    let route = folder.json("route map --geojson out.json");
    let feature = &folder.read_json("out.json")["features"][0];
    let figures = json!({"cost": 3, "steps": 3, "turns": 1, "length_m": 3000});
    assert_eq!(feature["properties"], figures);
    assert_eq!(feature["geometry"]["coordinates"], route["coordinates"]);
}

#[test]
fn the_drawing_comes_before_the_answer() {
    let out = bend().run("route map --draw").out;
    assert!(out.starts_with("S───┐\n████│\n· · E\n"), "{out}");
}
