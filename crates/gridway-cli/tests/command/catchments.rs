//! `gridway flow` from heights and gauges to polygons, rivers and a report.

use crate::folder::{Folder, PLACED};
use serde_json::{Value, json};

const GAUGED: &str = "flow d8 --encoding esri --points gauges";

fn valley() -> Folder {
    let gauges = "id,x,y,area_km2\nupper,-1500,1500,2.5\nlower,-500,500,\n";
    let rain = "ncols 2\nnrows 1\nxllcorner -3000\nyllcorner 0\ncellsize 2000\n100 400\n";
    Folder::with(&[
        ("d8", &format!("{PLACED}1 1 4\n1 1 0\n")),
        ("heights", &format!("{PLACED}9 7 4\n8 5 1\n")),
        ("holed", &format!("{PLACED}9 7 4\n-32768 5 1\n")),
        ("gauges", gauges),
        ("rain", rain),
        ("bowl", "9 9 9 9\n9 2 3 5\n9 9 9 9\n"),
        ("sink", "row,col\n1,1\n"),
    ])
}

fn features(folder: &Folder, name: &str) -> Vec<Value> {
    folder.read_json(name)["features"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn the_report_has_each_gauges_own_columns_and_then_its_findings() {
    let folder = valley();
    let answer = folder.json(&format!("{GAUGED} --mean rain=rain --report out.csv"));
    assert_eq!(answer["traces"][1]["means"], json!({"rain": 200}));
    let expected = "id,x,y,area_km2,snap_x,snap_y,snap_distance,upstream,upstream_km2,\
                    area_error_pct,longest_m,next_gauge,touches_edge,status,rain\n\
                    upper,-1500,1500,2.5,-1500,1500,0,2,2,-20,1000,lower,true,ok,100\n\
                    lower,-500,500,,-500,500,0,6,6,,3000,,true,ok,200\n";
    assert_eq!(folder.read("out.csv"), expected);
}

#[test]
fn the_report_keeps_text_as_text_and_numbers_as_numbers() {
    let gauges = "id;row;col;level;status\n007;0;0;-1,5;=1+1\n@b;0;1;+2;\"-a, \"\"b\"\"\"\n";
    let folder = Folder::with(&[("maze", "RR\n"), ("gauges", gauges)]);
    folder.run("flow maze --points gauges --report out.csv --catchments out.json");
    let report = folder.read("out.csv");
    let lines: Vec<_> = report.lines().collect();
    assert!(lines[0].starts_with("id,row,col,level,status_given,snap_x"));
    assert_eq!(lines[1], "'007,0,0,-1.5,'=1+1,0,0,0,1,,,,'@b,true,ok");
    assert!(
        lines[2].starts_with(r#"'@b,0,1,+2,"'-a, ""b""","#),
        "{report}"
    );
    let first = &features(&folder, "out.json")[0]["properties"];
    assert_eq!(
        [&first["id"], &first["level"]],
        [&json!("007"), &json!(-1.5)]
    );
}

#[test]
fn a_catchment_holds_those_above_it_and_runs_anticlockwise() {
    let folder = valley();
    folder.run(&format!(
        "{GAUGED} --catchments c.geojson --longest-path l.geojson"
    ));
    let lower = &features(&folder, "c.geojson")[1];
    let ring = [
        (-3e3, 2e3),
        (-3e3, 0.0),
        (0.0, 0.0),
        (0.0, 2e3),
        (-3e3, 2e3),
    ];
    assert_eq!(
        lower["geometry"],
        json!({"type": "Polygon", "coordinates": [ring]})
    );
    let path = &features(&folder, "l.geojson")[1];
    assert_eq!(
        path["properties"],
        json!({"id": "lower", "steps": 3, "length_m": 3000})
    );
}

#[test]
fn with_no_points_the_catchments_are_the_basins() {
    let folder = Folder::with(&[("maze", "RRR\nUL.\n")]);
    folder.run("flow maze --catchments c.geojson");
    let basins = features(&folder, "c.geojson");
    let sizes: Vec<_> = basins
        .iter()
        .map(|one| &one["properties"]["upstream"])
        .collect();
    assert_eq!(sizes, [5, 1]);
}

#[test]
fn links_and_subbasins_share_their_ids() {
    let folder = valley();
    folder.run("flow d8 --encoding esri --min-area 200ha --streams s.json --subbasins b.json");
    let link = json!({
        "id": 1, "next_id": 3, "order": 1, "length_m": 2000, "upstream": 3, "upstream_km2": 3
    });
    let links = features(&folder, "s.json");
    assert_eq!(links[0]["properties"], link);
    assert_eq!(links[2]["properties"]["next_id"], Value::Null);
    let subbasin = json!({"id": 1, "cells": 3, "area_km2": 3});
    assert_eq!(features(&folder, "b.json")[0]["properties"], subbasin);
}

#[test]
fn a_bad_gauge_is_named_or_skipped() {
    let gauges = "id,row,col\nfar,5,0\ndry,0,0\nlost,,\ngood,0,2\n";
    let folder = Folder::with(&[("maze", "#RR\n"), ("gauges", gauges)]);
    folder.refuses("flow maze --points gauges", "gauge `far`: line 2");
    let line = "flow maze --points gauges --skip-bad --report out.csv --watershed w.csv";
    for line in [line, &format!("{line} --snap 0")] {
        let answer = folder.json(line);
        let skipped = json!([
            {"id": "far", "status": "off_raster"},
            {"id": "dry", "status": "no_data"},
            {"id": "lost", "status": "no_position"},
        ]);
        assert_eq!(answer["skipped"], skipped);
        assert_eq!(answer["traces"].as_array().unwrap().len(), 1);
        assert!(
            folder
                .read("out.csv")
                .contains("\ndry,0,0,,,,,,,,,,no_data\n")
        );
        assert_eq!(folder.read("w.csv"), "0,4,4\n");
    }
}

#[test]
fn heights_are_filled_unless_their_hollow_is_a_sink() {
    let folder = valley();
    folder.run("flow bowl --dem --filled f.csv --directions d.csv --to-encoding ldd");
    assert_eq!(folder.read("f.csv").lines().nth(1), Some("9,5,5,5"));
    assert_eq!(folder.read("d.csv").lines().nth(1), Some("6,6,6,6"));
    let closed = folder.json("flow bowl --dem --sinks sink --closed");
    assert_eq!(closed["ends"]["pit"], 12);
}

#[test]
fn hand_takes_the_filled_heights_or_those_given() {
    let folder = valley();
    folder.run("flow d8 --encoding esri --elevation heights --min-cells 3 --hand h.csv");
    assert_eq!(folder.read("h.csv"), "5,3,0\n7,4,0\n");
    folder.run("flow heights --dem --min-cells 6 --hand h.csv");
    assert_eq!(folder.read("h.csv"), "8,6,3\n7,4,0\n");
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    let folder = valley();
    let refusals = [
        ("--filled f.tif", "--filled needs --dem"),
        ("--dem", "--encoding cannot go with --dem"),
        ("--sinks sink", "--sinks needs --dem"),
        ("--hand h.tif", "--dem or --elevation"),
        ("--hand h.tif --elevation holed", "-32768"),
        ("--hand h.tif --elevation rain", "same size"),
        ("--report r.csv", "--report needs"),
        ("--catchments c.shp", "use .geojson"),
        ("--at 0,0 --mean status=rain", "another column"),
        ("--points gauges --mean a=holed", "-32768"),
        ("--at 0,0 --mean a=rain --report rain", "overwrite an input"),
        (
            "--streams s.tif --min-cells 1 --min-area 1ha",
            "cannot go with",
        ),
        (
            "--memory 64M --subbasins s.tif",
            "--subbasins needs the whole",
        ),
        (
            "--memory 64M --at 0,0 --longest-path l.json",
            "--longest-path needs the whole",
        ),
    ];
    for (options, words) in refusals {
        folder.refuses(&format!("flow d8 --encoding esri {options}"), words);
    }
}
