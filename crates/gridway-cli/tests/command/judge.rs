//! `gridway judge`, but for `--check` and `--solution`.

use crate::folder::Folder;
use serde_json::json;

const BOARD: &str = "[[0,0,0],[0,0,0],[0,0,0]]";

fn board() -> Folder {
    Folder::with(&[("board", BOARD)])
}

#[test]
fn the_default_input_is_standard_input() {
    assert_eq!(board().run_on("judge racetrack", BOARD).out, "900\n");
}

#[test]
fn the_working_has_a_table_for_each_heading() {
    let answer = board().json("judge racetrack board --explain");
    assert_eq!(answer["explanation"]["arriving"]["E"][0][2], 200);
}

#[test]
fn the_working_lists_the_dearer_arrivals_that_win() {
    let track = "[[0,0,0,0,0],[0,1,1,1,0],[0,0,1,0,0],[1,0,0,0,1],[0,1,1,0,0]]";
    let folder = Folder::with(&[("open", BOARD), ("track", track)]);
    let arrivals = |name: &str| {
        let answer = folder.json(&format!("judge racetrack {name} --explain"));
        answer["explanation"]["dearer_arrivals"].clone()
    };
    assert_eq!(arrivals("open"), json!([]));
    let winner = json!({
        "cell": [3, 3], "heading": "S", "cost": 2300, "cheapest_heading": "E", "cheapest_cost": 2100
    });
    assert_eq!(arrivals("track"), json!([winner]));
}

#[test]
fn a_generated_input_comes_with_its_answer() {
    let generated = board().json("judge maze-escape --generate random --size 4,5");
    let input = generated["input"].as_str().unwrap();
    assert!(input.starts_with("4 5\n"), "{input}");
    let answered = board().run_on("judge maze-escape", input);
    assert_eq!(answered.out.trim_end(), generated["answer"].to_string());
}

#[test]
fn two_tasks_are_refused() {
    let cases = [
        "board --generate random",
        "board --check true",
        "--explain --generate random",
        "--explain --check true",
        "--generate random --check true",
        "--solution mine.rs --check true",
        "--solution mine.rs --explain",
        "--solution mine.rs --generate random",
        "--solution mine.rs board",
    ];
    for words in cases {
        board().refuses(&format!("judge racetrack {words}"), "cannot go with");
    }
}

#[test]
fn a_flag_with_no_task_at_all_is_refused() {
    board().refuses("judge racetrack --size 5", "needs --generate");
    board().refuses("judge racetrack --time-limit 5", "needs --check");
}

#[test]
fn a_flag_of_another_task_gets_a_note() {
    let ran = board().run("judge racetrack board --size 5");
    assert_eq!((ran.status, ran.out.as_str()), (0, "900\n"));
    assert!(ran.errors.contains("no effect"), "{ran:?}");
}

#[test]
fn the_time_limit_is_above_0() {
    board().refuses("judge racetrack --check true --time-limit 0", "above 0");
}
