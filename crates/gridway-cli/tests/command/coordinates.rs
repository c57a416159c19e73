//! Coordinate systems: units, distortion, longitude and latitude, and what outputs say of them.
//!
//! The expected places and lengths are PROJ's.

use crate::folder::Folder;
use serde_json::{Value, json};

/// Two rows of three cells that hold 1: a weight, or an arrow to the east.
fn grid(west: f64, south: f64, side: f64) -> String {
    format!(
        "ncols 3\nnrows 2\nxllcorner {west}\nyllcorner {south}\ncellsize {side}\n1 1 1\n1 1 1\n"
    )
}

fn placed(grid: &str, prj: &str, more: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("map.asc", grid), ("map.prj", prj)], more].concat())
}

/// Cells of a kilometre in UTM zone 33. The first one's centre is [`FIRST_CELL`].
fn utm(more: &[(&str, &str)]) -> Folder {
    placed(&grid(499_500.0, 4_998_500.0, 1000.0), "EPSG:32633", more)
}

const FIRST_CELL: [f64; 2] = [15.0, 45.153_477_183];

/// The metres across two cells, in the first row of a file.
fn across(folder: &Folder, file: &str) -> f64 {
    let answer = folder.json(&format!(
        "route {file} --weighted --step 1 --metric --to 0,2"
    ));
    answer["length_m"].as_f64().unwrap()
}

fn geometry(folder: &Folder, line: &str) -> Value {
    let ran = folder.run(line);
    assert_eq!(ran.status, 0, "{ran:?}");
    folder.read_json("out.geojson")["features"][0]["geometry"].take()
}

#[track_caller]
fn assert_first_cell_at(folder: &Folder, expected: [f64; 2]) {
    let line = geometry(
        folder,
        "route map.asc --weighted --wgs84 --geojson out.geojson",
    );
    for axis in 0..2 {
        let found = line["coordinates"][0][axis].as_f64().unwrap();
        assert!((found - expected[axis]).abs() < 1e-6, "{line}");
    }
}

const BRITISH: &str = concat!(
    r#"PROJCS["British_National_Grid",GEOGCS["GCS_OSGB_1936",DATUM["D_OSGB_1936","#,
    r#"SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],"#,
    r#"UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],"#,
    r#"PARAMETER["False_Easting",400000.0],PARAMETER["False_Northing",-100000.0],"#,
    r#"PARAMETER["Central_Meridian",-2.0],PARAMETER["Scale_Factor",0.9996012717],"#,
    r#"PARAMETER["Latitude_Of_Origin",49.0],UNIT["Meter",1.0]]"#
);

const FEET_IN_WKT_2: &str = r#"COMPOUNDCRS["A ""site"" grid",
  PROJCRS["Site",BASEGEOGCRS["WGS 84",DATUM["World Geodetic System 1984",
      ELLIPSOID["WGS 84",6378137,298.257223563,LENGTHUNIT["metre",1]]]],
    CONVERSION["Site",METHOD["Transverse Mercator"],
      PARAMETER["Longitude of natural origin",10,ANGLEUNIT["grad",0.0157079632679489]],
      PARAMETER["False easting",304.8,LENGTHUNIT["metre",1]]],
    CS[Cartesian,2],AXIS["x",east,LENGTHUNIT["foot",0.3048]],AXIS["y",north]],
  VERTCRS["Height",VDATUM["Sea"],CS[vertical,1],AXIS["up",up],LENGTHUNIT["metre",1]]]"#;

const STATE_PLANE: &str = "Projection STATEPLANE\nFipszone 3104\nDatum NAD83\nUnits FEET\n";

#[test]
fn the_horizontal_unit_is_read_from_every_notation_and_reaches_every_output() {
    let heights_in_feet = format!(r#"{BRITISH},VERTCS["Height",UNIT["Foot",0.3048]]"#);
    let systems = [
        (heights_in_feet.as_str(), 1.0),
        (FEET_IN_WKT_2, 0.3048),
        (STATE_PLANE, 1200.0 / 3937.0),
        ("Projection BONNE\nUnits FEET\n", 1200.0 / 3937.0),
        ("+proj=tmerc +ellps=GRS80 +units=yd", 0.9144),
        (r#"LOCAL_CS["Mine",UNIT["foot",0.3048]]"#, 0.3048),
    ];
    for (prj, metres) in systems {
        let folder = placed(&grid(400_000.0, 100_000.0, 10.0), prj, &[]);
        folder.run("route map.asc --weighted --field first.tif");
        folder.run("route first.tif --weighted --field second.asc");
        for file in ["map.asc", "first.tif", "second.asc"] {
            let error = across(&folder, file) - 20.0 * metres;
            assert!(error.abs() < 1e-6, "{file} in {prj}");
        }
    }
}

#[test]
fn a_system_with_no_code_is_found_in_the_table() {
    for (prj, code) in [(BRITISH, 27700), (STATE_PLANE, 2263)] {
        let about = placed(&grid(0.0, 0.0, 1.0), prj, &[]).json("show map.asc");
        assert_eq!(about["georeferencing"]["epsg"], code);
    }
}

#[test]
fn a_datum_that_is_only_named_is_shifted() {
    let folder = placed(&grid(399_500.0, 298_500.0, 1000.0), BRITISH, &[]);
    assert_first_cell_at(&folder, [-2.001433, 52.597792]);
}

#[test]
fn each_parameter_of_wkt_2_has_its_own_unit() {
    let folder = placed(&grid(995.0, -15.0, 10.0), FEET_IN_WKT_2, &[]);
    assert_first_cell_at(&folder, [9.0, 0.0]);
}

#[test]
fn arc_info_gives_its_parameters_in_order() {
    let prj = "Projection ALBERS\nDatum NAD83\nUnits METERS\nParameters\n\
        29 30 0.0 /* 1st standard parallel\n45 30 0.0\n-96 30 0.0\n23 0 0.0\n100.0\n0.0\n";
    assert_first_cell_at(&placed(&grid(95.0, -15.0, 10.0), prj, &[]), [-96.5, 23.0]);
}

#[test]
fn an_unknown_shift_gets_a_note() {
    let folder = placed(&grid(0.0, 0.0, 1.0), "+proj=tmerc +ellps=bessel", &[]);
    let ran = folder.run("route map.asc --weighted --wgs84 --geojson out.geojson");
    assert!(
        ran.errors.contains("shift to WGS 84 is not known"),
        "{ran:?}"
    );
}

#[test]
fn a_distorted_projection_is_measured_on_the_ground() {
    for (prj, metres) in [
        ("EPSG:3395", 135.2457),
        ("EPSG:4087", 118.0969),
        ("EPSG:6933", 132.8889),
    ] {
        let folder = placed(&grid(0.0, 6_000_000.0, 100.0), prj, &[]);
        assert!((across(&folder, "map.asc") - metres).abs() < 1e-3, "{prj}");
    }
}

#[test]
fn distortion_along_rows_is_refused_with_its_size() {
    let folder = placed(&grid(0.0, 0.0, 1e6), "EPSG:32633", &[]);
    folder.refuses(
        "route map.asc --weighted --metric",
        "up to 5.0% from true scale",
    );
    assert_eq!(
        folder.json("route map.asc --weighted")["length_m"],
        Value::Null
    );
}

#[test]
fn an_equal_area_projection_gives_areas_however_its_lengths_are_distorted() {
    let folder = placed(&grid(5e6, 3e6, 1e6), "EPSG:3035", &[]);
    let flow = "flow map.asc --encoding esri --metric";
    folder.run(&format!("{flow} --accumulation out.csv"));
    assert!(
        folder
            .read("out.csv")
            .starts_with("1000000,2000000,3000000")
    );
    folder.refuses(&format!("{flow} --distance far.csv"), "from true scale");
}

#[test]
fn every_command_takes_longitude_and_latitude() {
    let folder = utm(&[]);
    let place = "--lonlat --from 15.013,45.153 --to 15.025,45.144";
    let route = folder.json(&format!("route map.asc --weighted {place}"));
    assert_eq!(route["waypoints"][0], json!([0, 1]));
    let count = folder.json(&format!("count map.asc --weighted {place}"));
    assert_eq!(count["count"], "2");
    let flow = folder.json("flow map.asc --encoding esri --lonlat --at 15.025,45.144");
    assert_eq!(flow["traces"][0]["from"], json!([1, 2]));
}

#[test]
fn a_position_off_the_map_is_told_where_the_map_is() {
    let line = "route map.asc --weighted --lonlat --from 45.15,15";
    utm(&[]).refuses(line, "whose middle is at 15.0127,45.1445");
}

#[test]
fn longitude_and_latitude_need_a_known_system() {
    let folder = Folder::with(&[("map.asc", &grid(5e5, 5e6, 30.0))]);
    for asked in ["--lonlat --from 15,45", "--wgs84 --geojson out.geojson"] {
        folder.refuses(&format!("route map.asc --weighted {asked}"), "is not known");
    }
}

#[test]
fn lists_in_longitude_and_latitude_are_projected() {
    let pairs = "from_lon,from_lat,to_lon,to_lat\n15,45.153,15.025,45.153\n";
    let folder = utm(&[("pairs", pairs), ("gauges", "lat,lon\n45.144,15.025\n")]);
    let route = folder.json("route map.asc --weighted --queries pairs");
    assert_eq!(route["waypoints"], json!([[0, 0], [0, 2]]));
    let flow = folder.json("flow map.asc --encoding esri --points gauges");
    assert_eq!(flow["traces"][0]["from"], json!([1, 2]));
}

fn points(crs: &str, geometry: &str) -> String {
    let feature = format!(r#"{{"id":7,"properties":{{"area":3}},"geometry":{geometry}}}"#);
    format!(r#"{{"type":"FeatureCollection",{crs}"features":[{feature}]}}"#)
}

#[test]
fn geojson_points_are_gauges_in_the_system_that_they_name() {
    let named = r#""crs":{"properties":{"name":"urn:ogc:def:crs:EPSG::3857"}},"#;
    let files = [
        points("", r#"{"type":"Point","coordinates":[15.025,45.144]}"#),
        points(
            named,
            r#"{"type":"MultiPoint","coordinates":[[1672575,5644220]]}"#,
        ),
    ];
    for file in files {
        let flow = utm(&[("gauges", &file)]).json("flow map.asc --encoding esri --points gauges");
        assert_eq!(flow["traces"][0]["id"], "7");
        assert_eq!(flow["traces"][0]["from"], json!([1, 2]));
    }
}

#[test]
fn a_feature_that_is_no_point_is_refused() {
    let line = points(
        "",
        r#"{"type":"LineString","coordinates":[[15,45],[16,45]]}"#,
    );
    let folder = utm(&[("gauges", &line)]);
    folder.refuses("flow map.asc --encoding esri --points gauges", "feature 1");
}

const SNAP: &str = "flow map.asc --encoding esri --points gauges --snap 2 --json";

#[test]
fn an_area_under_another_name_is_used_in_its_unit() {
    for (name, area) in [("UpArea", 2.0), ("area_ha", 200.0), ("drain_area_va", 0.77)] {
        let gauges = format!("site_no,row,col,{name}\n007,0,0,{area}\n");
        let ran = utm(&[("gauges", &gauges)]).run(SNAP);
        let trace = &ran.json_lines()[0]["traces"][0];
        assert_eq!(trace["id"], "007");
        assert_eq!(trace["upstream"], 2, "{name}");
        assert!(ran.errors.contains(name), "{ran:?}");
        assert!(!ran.errors.contains("drains"), "{ran:?}");
    }
}

#[test]
fn an_area_that_is_a_region_or_a_mark_for_none_is_not_used() {
    for area in ["Highlands", "-999"] {
        let ran = utm(&[("gauges", &format!("row,col,area\n0,0,{area}\n"))]).run(SNAP);
        assert_eq!(ran.json_lines()[0]["traces"][0]["upstream"], 3, "{area}");
    }
}

#[test]
fn a_gauge_over_a_fifth_from_its_area_gets_a_note() {
    let gauges = "id,row,col,area_km2\nnear,0,0,3.7\nfar,1,0,3.8\n";
    let errors = utm(&[("gauges", gauges)]).run(SNAP).errors;
    assert!(
        errors.contains("states 3.8 km², but its cell drains 3 km²"),
        "{errors}"
    );
    assert!(!errors.contains("near"), "{errors}");
}

#[test]
fn streams_are_written_for_web_maps() {
    let folder = utm(&[]);
    let line = geometry(
        &folder,
        "flow map.asc --encoding esri --wgs84 --streams out.geojson",
    );
    assert_eq!(line["coordinates"][0], json!(FIRST_CELL));
    assert_eq!(folder.read_json("out.geojson")["crs"], Value::Null);
}

#[test]
fn a_line_is_cut_at_the_180th_meridian_and_nowhere_else() {
    let route = "route map.asc --weighted --to 0,2 --wgs84 --geojson out.geojson";
    let pacific = placed(&grid(160.0, 0.0, 10.0), "EPSG:4326", &[]);
    let parts = json!([
        [[165.0, 15.0], [180.0, 15.0]],
        [[-180.0, 15.0], [-175.0, 15.0]]
    ]);
    assert_eq!(geometry(&pacific, route)["coordinates"], parts);

    let wide = "ncols 3\nnrows 1\nxllcorner -150\nyllcorner -50\ncellsize 100\n1 1 1\n";
    let line = geometry(&placed(wide, "EPSG:4326", &[]), route);
    assert_eq!(line["coordinates"], json!([[-100.0, 0.0], [100.0, 0.0]]));
}

#[test]
fn a_longitude_may_be_a_turn_from_the_raster() {
    let folder = placed(&grid(160.0, 0.0, 10.0), "EPSG:4326", &[]);
    let route = folder.json("route map.asc --weighted --xy --from -175,15");
    assert_eq!(route["waypoints"][0], json!([0, 2]));
}

#[test]
fn a_route_round_the_globe_says_that_it_does_not_wrap() {
    let world = "ncols 3\nnrows 1\nxllcorner -180\nyllcorner -60\ncellsize 120\n1 1 1\n";
    let ran = placed(world, "EPSG:4326", &[]).run("route map.asc --weighted");
    assert!(ran.errors.contains("round the globe"), "{ran:?}");
}

#[test]
fn geojson_keeps_a_datum_shift() {
    let prj = "+proj=tmerc +ellps=intl +towgs84=-87,-98,-121";
    let folder = placed(&grid(0.0, 0.0, 1.0), prj, &[]);
    folder.run("route map.asc --weighted --geojson out.geojson");
    assert!(folder.read("out.geojson").contains("TOWGS84[-87,-98,-121,"));
}

#[test]
fn rasters_align_only_in_systems_that_agree() {
    let same = grid(499_500.0, 4_998_500.0, 1000.0);
    let line = "flow map.asc --encoding esri --weights rain.asc --accumulation out.npy";
    let with = |prj| utm(&[("rain.asc", &same), ("rain.prj", prj)]);
    assert_eq!(with("+proj=utm +zone=33 +ellps=GRS80").run(line).status, 0);
    with("EPSG:32634").refuses(line, "elsewhere");
}

#[test]
fn files_that_described_a_replaced_raster_go_with_it() {
    let stale = [
        "out.asc",
        "out.prj",
        "out.asc.ovr",
        "out.asc.msk",
        "out.asc.aux.xml",
    ];
    let mut files = vec![("map", "..\n")];
    files.extend(stale.map(|name| (name, "old")));
    let folder = Folder::with(&files);
    folder.refuses("route map --from 5,5 --field out.asc", "5,5");
    folder.run("route map --field out.asc");
    let names: Vec<_> = folder.contents().into_keys().collect();
    assert_eq!(names, ["map", "out.asc"]);
}

#[test]
fn a_failed_run_leaves_no_prj() {
    let weights = grid(499_500.0, 4_998_500.0, 1000.0);
    let folder = Folder::with(&[("map.asc", &weights), ("map.prj", "+proj=bonne +lat_1=45")]);
    let line = "route map.asc --weighted --field out.asc --wgs84 --geojson out.geojson";
    folder.refuses(line, "cannot be computed");
}

#[test]
fn the_prj_of_a_shapefile_is_spared() {
    let folder = utm(&[("roads.shp", ""), ("roads.prj", "its own")]);
    let ran = folder.run("route map.asc --weighted --field roads.asc");
    assert_eq!(folder.read("roads.prj"), "its own");
    assert!(ran.errors.contains("roads.shp"), "{ran:?}");
}

#[test]
fn the_prj_of_another_raster_is_spared_whatever_its_name() {
    let other = grid(0.0, 0.0, 1.0);
    for (name, content) in [
        ("dem", other.as_str()),
        ("dem.dat", other.as_str()),
        ("dem.BIL", ""),
        ("dem.tfw", ""),
    ] {
        let folder = utm(&[(name, content), ("dem.prj", "its own")]);
        let ran = folder.run("route map.asc --weighted --field dem.asc");
        assert_eq!(folder.read("dem.prj"), "its own");
        assert!(ran.errors.contains("also belongs"), "{ran:?}");
    }
}

#[test]
fn a_stray_prj_beside_an_output_with_no_system_is_named() {
    let folder = Folder::with(&[("map", "..\n"), ("out.prj", "EPSG:32633")]);
    let ran = folder.run("route map --field out.asc");
    assert!(ran.errors.contains("out.prj"), "{ran:?}");
}

#[test]
fn an_input_is_never_removed_as_out_of_date() {
    let folder = Folder::with(&[("out.tif.msk", "..\n")]);
    folder.refuses("route out.tif.msk --field out.tif", "overwrite an input");
}

#[test]
fn a_damaged_prj_leaves_the_system_unknown() {
    let nested = "COMPD_CS[".repeat(100_000);
    for prj in [&BRITISH[..200], &nested, "+proj=utm +zone=x", "PROJCS[\"é"] {
        let about = placed(&grid(0.0, 0.0, 1.0), prj, &[]).json("show map.asc");
        assert_eq!(about["georeferencing"]["unit"], "unknown units");
    }
}
