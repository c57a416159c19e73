//! `gridway flow`.

use crate::folder::{Folder, PLACED};

const TRACE: &str = "flow d8 --encoding esri --points gauges --snap 1000m --metric";

fn valley() -> Folder {
    let gauges = "id,x,y,area_km2\nupper,-2500,1500,2\nlower,-500,1500,\n";
    Folder::with(&[
        ("d8", &format!("{PLACED}1 1 4\n1 1 0\n")),
        ("gauges", gauges),
    ])
}

fn tables() -> Folder {
    Folder::with(&[
        ("ldd", "6 6 2\n9 6 5\n"),
        ("unsure", "1 1 1\n1 1 3\n"),
        ("sink", "1 1 17\n64 64 64\n"),
        ("odd", "1 128 300\n"),
    ])
}

#[test]
fn the_summary_has_its_keys_in_order() {
    let ran = valley().run_on("flow - --json --list-loops", "RD\nUL\n");
    let expected = concat!(
        r#"{"rows":2,"cols":2,"encoding":"letters","cells":4,"#,
        r#""ends":{"edge":0,"pit":0,"nodata":0,"loop":4},"outlets":0,"loops":1,"#,
        r#""largest_basin":4,"loop_cells":[[[0,0],[0,1],[1,1],[1,0]]]}"#,
    );
    assert_eq!(ran.out.trim_end(), expected);
}

#[test]
fn a_gauge_is_snapped_and_traced() {
    let out = valley().run(&format!("{TRACE} --json")).out;
    let upper = concat!(
        r#"{"id":"upper","from":[0,1],"end":"pit","last":[1,2],"steps":2,"upstream":2,"#,
        r#""touches_edge":true,"upstream_km2":2,"distance_m":2000,"snap_distance":1000,"#,
        r#""next_gauge":"lower"}"#,
    );
    assert!(out.contains(upper), "{out}");
}

#[test]
fn text_has_a_line_for_each_gauge() {
    let out = valley().run(TRACE).out;
    let upper = "upper at 0,1 (moved 1000.0): 2 cells upstream (2.00 km²), \
                 perhaps cut off by the border; 2 steps to a pit at 1,2; next is lower\n";
    assert!(out.contains(upper), "{out}");
}

#[test]
fn watersheds_follow_the_snapped_gauges() {
    let folder = valley();
    folder.run(&format!("{TRACE} --watershed out.csv"));
    assert_eq!(folder.read("out.csv"), "1,1,2\n2,2,2\n");
}

#[test]
fn the_picture_shows_the_raster_that_is_written() {
    let folder = valley();
    let cases = [
        ("", "where paths end"),
        (" --basins b.csv", "basins"),
        (" --basins b.csv --view rivers", "accumulation"),
    ];
    for (flags, subject) in cases {
        folder.run(&format!("flow d8 --encoding esri --picture p.svg{flags}"));
        assert!(folder.read("p.svg").contains(&format!("d8: {subject}")));
    }
}

#[test]
fn what_needs_the_whole_raster_is_refused_tile_by_tile() {
    let cases = [
        "--streams s.tif",
        "--list-loops",
        "--picture p.png",
        "--draw",
        "--basins b.csv",
    ];
    for words in cases {
        let flag = words.split(' ').next().unwrap();
        valley().refuses(&format!("flow d8 --memory 64M {words}"), flag);
    }
}

#[test]
fn a_flag_without_its_partner_is_refused() {
    let cases = [
        ("--exclude-self", "--accumulation"),
        ("--weights d8", "--accumulation"),
        ("--watershed w.tif", "--at or --points"),
        ("--snap 2", "--at or --points"),
        ("--min-cells 2", "--streams"),
        ("--recode r.tif", "--to-encoding"),
        ("--to-encoding ldd", "--recode"),
    ];
    for (words, partner) in cases {
        valley().refuses(&format!("flow d8 {words}"), &format!("needs {partner}"));
    }
}

#[test]
fn a_table_is_told_from_its_codes() {
    assert_eq!(tables().json("flow ldd")["encoding"], "ldd");
}

#[test]
fn arrows_are_recoded() {
    let folder = tables();
    folder.run("flow ldd --recode out.csv --to-encoding esri");
    assert_eq!(folder.read("out.csv"), "1,1,4\n128,1,0\n");
}

#[test]
fn a_table_may_be_the_users_own() {
    let answer = tables().json("flow ldd --encoding 6,3,2,1,4,7,8,9 --nodata 5");
    assert_eq!(answer["ends"]["nodata"], 5);
}

#[test]
fn a_sum_of_codes_is_a_pit_only_when_esri_is_named() {
    assert_eq!(tables().json("flow sink --encoding esri")["ends"]["pit"], 6);
    tables().refuses("flow sink", "17");
}

#[test]
fn an_ambiguous_table_is_not_guessed() {
    tables().refuses("flow unsure", "--encoding");
}

#[test]
fn an_unknown_code_is_named_by_its_place() {
    tables().refuses("flow odd --encoding esri", "column 3");
}

#[test]
fn pits_are_not_recoded_to_a_table_without_them() {
    tables().refuses("flow ldd --recode out.npy --to-encoding taudem", "pits");
}

/// Both paths reach the pit, one of them across 180°. The rows above and below have no data.
fn globe() -> Folder {
    let header = "ncols 6\nnrows 3\nxllcorner -180\nyllcorner -90\ncellsize 60\n";
    let empty = "247 247 247 247 247 247\n";
    let prj = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,
        298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;
    Folder::with(&[
        ("d8.asc", &format!("{header}{empty}1 0 16 247 1 1\n{empty}")),
        ("d8.prj", prj),
    ])
}

#[test]
fn a_basin_goes_on_round_the_globe_with_or_without_a_memory_limit() {
    for limit in ["", " --memory 64M"] {
        let answer = globe().json(&format!("flow d8.asc --encoding esri --at 1,1{limit}"));
        assert_eq!(answer["outlets"], 1);
        assert_eq!(answer["traces"][0]["upstream"], 5);
        assert_eq!(answer["traces"][0]["touches_edge"], false);
    }
}

#[test]
fn no_stream_is_drawn_across_the_world() {
    let folder = globe();
    folder.run("flow d8.asc --encoding esri --streams s.geojson");
    let mut lines = Vec::new();
    for feature in folder.read_json("s.geojson")["features"]
        .as_array()
        .unwrap()
    {
        lines.push(feature["geometry"]["coordinates"].to_string());
    }
    assert_eq!(
        lines[2..],
        ["[[[90.0,0.0],[150.0,0.0]],[[-150.0,0.0],[-90.0,0.0]]]"]
    );
}

#[test]
fn the_maps_north_needs_a_map() {
    tables().refuses("flow ldd --north map", "georeferenced");
    tables().refuses("flow ldd --north up", "top or map");
}

#[test]
fn each_tools_own_codes_are_read() {
    let cases = [
        ("clockwise", "3 5\n9 0\n", 4),
        ("esri", "1 4\n1 -2\n", 4),
        ("saga", "2 -1\n8 8\n", 4),
        ("10,20,30,40,50,60,70,80,7", "10 30\n10 7\n", 4),
    ];
    for (table, codes, in_pits) in cases {
        let answer = Folder::with(&[("d8", codes)]).json(&format!("flow d8 --encoding {table}"));
        assert_eq!(answer["encoding"], table);
        assert_eq!(answer["ends"]["pit"], in_pits, "{table}");
    }
}

#[test]
fn a_ninth_code_is_the_only_pit_and_no_heading() {
    let folder = Folder::with(&[("d8", "1 0\n1 9\n")]);
    folder.refuses("flow d8 --encoding 1,2,3,4,5,6,7,8,9", "0 is not in");
    folder.refuses("flow d8 --encoding 1,2,3,4,5,6,7,8,8", "must all differ");
}

#[test]
fn a_tie_with_ldd_goes_to_the_table_whose_paths_all_end_in_pits() {
    let folder = Folder::with(&[("vic", "3 3 5\n3 3 9\n")]);
    assert_eq!(folder.json("flow vic")["encoding"], "clockwise");
}

#[test]
fn crossings_tell_whitebox_where_loops_do_not() {
    let folder = Folder::with(&[("d8", "8 2 8 16\n32 2 4 2\n2 8 4 2\n")]);
    let ran = folder.run("flow d8");
    assert!(ran.out.contains("read as whitebox"), "{ran:?}");
    assert!(ran.errors.contains("loops: esri 0, whitebox 0"), "{ran:?}");
}

#[test]
fn heights_are_named_as_such_and_get_no_hint_but_dem() {
    let heights = "101 102 103 104 105\n106 107 108 109 110\n111 112 113 114 115\n";
    let folder = Folder::with(&[("dem", heights)]);
    for line in ["flow dem", "flow dem --encoding taudem"] {
        folder.refuses(line, "looks like heights");
        folder.refuses(line, "--dem");
        assert_eq!(folder.run(line).errors.matches("--").count(), 1, "{line}");
    }
    let warning = folder.run("flow dem --encoding esri").errors;
    assert!(warning.contains("heights, which need --dem"), "{warning}");
}

#[test]
fn another_tables_codes_are_not_offered_as_no_data() {
    let errors = tables().run("flow ldd --encoding degrees").errors;
    assert!(errors.contains("name the right table"), "{errors}");
    assert!(!errors.contains("--nodata"), "{errors}");
}
