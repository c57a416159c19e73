//! Outputs appear together or not at all, and never in place of an input.

use crate::folder::{BEND, Folder};

fn folder() -> Folder {
    Folder::with(&[
        ("map.csv", "0,0\n0,0\n"),
        ("other.csv", "0,0\n0,0\n"),
        ("bad", "0,?\n"),
        ("ldd", "6 6 2\n9 6 5\n"),
        ("gauges.csv", "row,col\n0,0\n"),
        ("trips.csv", "from_row,from_col,to_row,to_col\n0,0,1,1\n"),
    ])
}

/// A batch whose answers overflow the command's buffer many times.
fn long_batch() -> Folder {
    let lines = "a-trip-with-a-long-name,0,0,2,2\n".repeat(4000);
    Folder::with(&[(
        "trips",
        &format!("id,from_row,from_col,to_row,to_col\n{lines}"),
    )])
}

#[test]
fn no_output_replaces_an_input() {
    let lines = [
        "route map.csv --field ./map.csv",
        "route map.csv --overlay other.csv --field other.csv",
        "route map.csv --queries trips.csv --geojson trips.csv",
        "count map.csv --queries trips.csv --share trips.csv",
        "flow ldd --points gauges.csv --watershed gauges.csv",
        "flow ldd --weights other.csv --accumulation other.csv",
    ];
    for line in lines {
        folder().refuses(line, "overwrite an input");
    }
}

#[test]
fn no_output_replaces_a_ros_maps_image() {
    let yaml = "image: room.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.2\n";
    let folder = Folder::with(&[("room.yaml", yaml), ("map", BEND)]);
    folder.run("show map --picture room.png");
    for command in ["route", "count", "flow", "show"] {
        let line = format!("{command} room.yaml --picture room.png");
        folder.refuses(&line, "overwrite an input");
    }
}

#[test]
fn two_outputs_cannot_share_a_name() {
    folder().refuses("route map.csv --field x.csv --geojson x.csv", "both name");
}

#[test]
fn outputs_are_checked_before_the_input_is_read() {
    folder().refuses("route absent --field nowhere/x.csv", "nowhere");
    folder().refuses("route absent --field x.jpg", ".tif");
    folder().refuses("route absent --picture x.jpg", ".png");
}

#[test]
fn a_failed_run_keeps_the_old_file() {
    folder().refuses("route bad --field other.csv", "`?`");
}

#[test]
fn one_failed_output_leaves_none_of_the_others() {
    let line = "flow ldd --streams s.geojson --picture p.png --recode r.npy --to-encoding taudem";
    folder().refuses(line, "pits");
}

#[test]
fn standard_input_is_read_once() {
    let ran = folder().run_on("route - --overlay -", BEND);
    assert_eq!(ran.status, 2);
    assert!(ran.errors.contains("only one input"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_file() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::with(&[]);
    let mut child = folder.start("route - --field out.tif");
    let _still_open = child.stdin.take();
    while folder.contents().is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert!(folder.contents().is_empty());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in ["count - --sample 5000", "route - --queries trips"] {
        let ran = long_batch().run_unread(line, BEND);
        assert_eq!((ran.status, ran.errors.as_str()), (0, ""), "{line}");
    }
}

#[test]
fn routes_are_still_written_when_the_pipe_closes() {
    let folder = long_batch();
    let ran = folder.run_unread("route - --queries trips --geojson out.json", BEND);
    assert_eq!((ran.status, ran.errors.as_str()), (0, ""));
    let features = &folder.read_json("out.json")["features"];
    assert_eq!(features.as_array().unwrap().len(), 4000);
}

#[test]
fn shares_are_still_written_when_the_pipe_closes() {
    let folder = long_batch();
    let ran = folder.run_unread("count - --queries trips --share out.csv", BEND);
    assert_eq!((ran.status, ran.errors.as_str()), (0, ""));
    assert_eq!(
        folder.read("out.csv"),
        "4000,4000,4000\n0,0,4000\n0,0,4000\n"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_the_address_space_is_named_as_the_cause() {
    let folder = Folder::with(&[("tall", &".\n".repeat(4_000_000))]);
    let ran = folder.run_within(200_000, "route tall");
    assert_eq!(ran.status, 2, "{ran:?}");
    assert!(ran.errors.contains("`ulimit -v` sets"), "{ran:?}");
}
