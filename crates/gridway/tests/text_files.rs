//! Text as people, Windows and spreadsheets save it: the same result as the clean file, or a clear refusal.

use gridway::formats::{self, Reader};
use gridway::{Encoding, Flow, Grid, Heading, Legend, Pos, Raster, Result, Shape};

fn grid(bytes: &[u8]) -> Result<Grid> {
    Legend::new().grid(&Reader::new().parse(bytes)?)
}

fn numbers(raster: &Raster) -> Vec<Vec<Option<f64>>> {
    let Shape { rows, cols } = raster.shape();
    (0..rows)
        .map(|row| (0..cols).map(|col| raster.get((row, col))).collect())
        .collect()
}

/// One text in each encoding and with each line ending.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        (mark.to_owned() + text)
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let mut files: Vec<Vec<u8>> = ["\n", "\r\n", "\r", "\r\r\n", " \n"]
        .map(|end| text.replace('\n', end).into())
        .into();
    files.extend(
        [
            format!("\u{feff}{text}"),
            format!("\n \n{text}\n\n"),
            text.trim_end().into(),
        ]
        .map(Vec::from),
    );
    files.extend([
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ]);
    files
}

#[track_caller]
fn all_read_as<T: PartialEq + std::fmt::Debug>(texts: &[&str], read: impl Fn(&[u8]) -> Result<T>) {
    let clean = read(texts[0].as_bytes()).unwrap();
    for text in texts {
        saved(text).iter().enumerate().for_each(|(way, file)| {
            assert_eq!(read(file).as_ref(), Ok(&clean), "{text:?} saved way {way}")
        });
    }
}

#[track_caller]
fn all_refused<T: std::fmt::Debug>(cases: &[(&str, &str)], read: impl Fn(&[u8]) -> Result<T>) {
    for (text, words) in cases {
        let message = read(text.as_bytes()).expect_err(text).to_string();
        assert!(message.contains(words), "{text:?} gave {message:?}");
    }
}

#[test]
fn a_map_in_many_habits() {
    let habits = [
        "0210\n0001\n1020\n",
        "0,2,1,0\n0,0,0,1\n1,0,2,0\n",
        "0, 2, 1, 0,\n0, 0, 0, 1,\n1, 0, 2, 0,\n",
        "0\t2\t1\t0\n0\t0\t0\t1\n1\t0\t2\t0\n",
        "  0\u{a0}2\u{3000}1 0\n  0  0  0  1\n  1 0 2 0\n",
        "sep=;\n0,0;2,0;1,0;0,0;;\n0,0;0,0;0,0;1,0;;\n1,0;0,0;2,0;0,0;;\n;;;;;\n",
        "\"0\",\"2\",\"1\",\"0\"\n\"0\",\"0\",\"0\",\"1\"\n\"1\",\"0\",\"2\",\"0\"\n",
        ",,,,\n,0,2,1,0\n,0,0,0,1\n,1,0,2,0\n",
        "3 4\n0 2 1 0\n0 0 0 1\n1 0 2 0\n",
        "Floor plan, level 2\n3 4\n0210\n0001\n1020\n",
        "Plan,,,\n0,2,1,0\n0,0,0,1\n1,0,2,0\n",
        "# saved by hand\n0.0 2.0 1.0 0.0\n0.0 0.0 0.0 1.0\n1.0 0.0 2.0 0.0\n",
        ",0,1,2,3\n0,0,2,1,0\n1,0,0,0,1\n2,1,0,2,0\n",
        "0,1,2,3\n0,2,1,0\n0,0,0,1\n1,0,2,0\n",
        "a,b,c,d\n0,2,1,0\n0,0,0,1\n1,0,2,0\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,2,1,0\n\"2\",0,0,0,1\n\"3\",1,0,2,0\n",
        "   0  1  2  3\n0  0  2  1  0\n1  0  0  0  1\n2  1  0  2  0\n",
        "0210\n\n0001\n\n1020\n",
        "[[0,2,1,0],\n[0,0,0,1],\n[1,0,2,0]]\n",
        "[\"0210\",\n\"0001\", \"1020\",]\n",
        "Floor plan\n[['0','2','1','0'],['0','0','0','1'],['1','0','2','0']]\n",
        "int map[3][4] = {{0,2,1,0},{0,0,0,1},{1,0,2,0}};\n",
        "array([[0., 2., 1., 0.],\n [0., 0., 0., 1.],\n [1., 0., 2., 0.]], dtype=float32)\n",
        "[[0 2 1 0]\n [0 0 0 1]\n [1 0 2 0]]\n",
        "[0, 2, 1, 0]\n[0, 0, 0, 1]\n[1, 0, 2, 0]\n",
        "0,2,1,0\n,,,\n0,0,0,1\n1,0,2,0\n",
        "```csv\n0,2,1,0\n0,0,0,1\n1,0,2,0\n```\n",
        "```json\n[[0,2,1,0],[0,0,0,1],[1,0,2,0]]\n```\n",
        ".+#.\n...#\n#.+.\n",
        ". + # .\n. . . #\n# . + .\n",
    ];
    all_read_as(&habits, grid);
}

#[test]
fn a_drawn_maze_keeps_its_spaces() {
    let habits = [
        "#####\n#S#.#\n#...E\n#####\n",
        "#####\n#S# #\n#   E\n#####\n",
        "  #####\n  #S#\u{a0}#\n  #   E\n  #####\n",
    ];
    all_read_as(&habits, grid);
    all_read_as(
        &[
            "#.#\nS.E\n#.#\n",
            "# #\nS E\n# #\n",
            "['# #', 'S E', '# #']\n",
        ],
        grid,
    );
    all_read_as(&["S...E\n", "S   E\n"], grid);
    all_read_as(&[".##\n...\n##.\n", "[' ##',\n'   ', '## ']\n"], grid);
}

#[test]
fn a_letter_maze_in_many_habits() {
    let read = |bytes: &[u8]| {
        let flow = Flow::new(Reader::new().numbers(true).parse(bytes)?, Encoding::Auto)?;
        Ok(numbers(&flow.accumulation()?))
    };
    let habits = [
        "RRD\nULD\n",
        "rrd\nuld\n",
        "2 3\nRRD\nULD\n",
        "R,R,D\nU,L,D\n",
        "My first maze\nE E S\nN W S\n",
        "→→↓\n↑←↓\n",
        ">>v\n^<v\n",
    ];
    all_read_as(&habits, read);
    all_refused(
        &[
            ("rrdd\nULD\nULD\n", "line 2"),
            ("RQD\nULD\n", "`Q`"),
            ("RRDX\nULD\nULD\n", "line 2"),
        ],
        read,
    );
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    let cases = [
        ("", "empty"),
        ("000\n00\n000\n", "line 2, column 3"),
        ("0,0,0\n0,,0\n", "line 2, column 2"),
        ("0 O 0\n0 0 0\n", "line 1, column 2"),
        ("0,0,abc,0\n0,0,0\n0,0,0\n", "line 1, column 3"),
        ("4 3\n000\n000\n", "size as 4×3"),
        ("0,0\n0,\"1,200.5\"\n", "thousands"),
        ("00\n0\x000\n", "line 2"),
        ("0,5\n0,0\n", "--weighted"),
        ("[[0,0],[0]]", "row 1 has 1"),
        ("[[0,,0]]", "missing"),
        ("[[0,0],[0,0]", "closing"),
        ("[[[0]]]", "deeper"),
        ("[[0, ..., 0]]", "not printed"),
        ("{\"grid\": [[0]]}", "JSON object"),
        ("[[0]] [[1]]", "follows"),
        ("RUU CROSS SYSTEM MAP FORMAT", "PCRaster"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.\n", "line 6"),
        (
            "type octile\nheight 99999\nwidth 99999\nmap\n..\n",
            "claims",
        ),
        ("ncols 2\nnrows 1\n0 0 0\n", "more values"),
        ("ncols 2\nnrows 1\n0 l\n", "line 3, value 2"),
        ("P2 2 1 9 0 10", "maximum"),
    ];
    all_refused(&cases, grid);
}

#[test]
fn a_first_line_that_could_be_a_row_needs_the_header_option() {
    let weights = |header| {
        move |bytes: &[u8]| {
            Reader::new()
                .numbers(true)
                .header(header)
                .parse(bytes)
                .map(|r| r.shape().rows)
        }
    };
    for text in ["2 2\n1 3\n4 5\n", "0,1,2\n3,4,5\n6,7,8\n"] {
        all_refused(&[(text, "--header")], weights(None));
        assert_eq!(
            [Some(true), Some(false)].map(|header| weights(header)(text.as_bytes())),
            [Ok(2), Ok(3)]
        );
    }
}

#[test]
fn a_row_of_weights_is_never_lost() {
    let read = |bytes: &[u8]| {
        Reader::new()
            .numbers(true)
            .parse(bytes)
            .map(|raster| numbers(&raster))
    };
    all_read_as(
        &[
            "1,1\n1,7\n1,1\n",
            ",1,1\n,1,7\n,1,1\n",
            "1,1,\n1,7,\n1,1,\n",
        ],
        read,
    );
    let cases = [
        ("2,,3\n4,5,6\n7,8,9\n", "line 1, column 2"),
        ("2,3,\n4,5,6\n7,8,9\n", "--header"),
        ("1,1,1\n,,\n1,1,1\n", "line 2"),
        ("1O,2O\n10,20\n", "`1O`"),
        ("E,SE\nNE,N\n", "`SE`"),
    ];
    all_refused(&cases, read);
}

fn in_file<T>(bytes: &[u8], read: impl Fn(&std::path::Path) -> Result<T>) -> Result<T> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    read(file.path())
}

const SHAPE: Shape = Shape { rows: 5, cols: 9 };

#[test]
fn queries_in_many_habits() {
    let read = |bytes: &[u8]| in_file(bytes, |path| formats::read_pairs(path, SHAPE, None));
    let habits = [
        "id,from_row,from_col,to_row,to_col,facing,weight\n\"Zoë, west\",0,1,4,8,NE,1.5\n007,2,2,3,3,,2\n",
        "Trips in May\n\nID;From Row;From Col;To Row;To Col;Facing;Weight;;\nZoë, west;0;1;4;8;ne;1,5;;\n007;2,0;2;3;3;;2;;\n;;;;;;;;\n",
        ",weight,facing,to_x,to_y,from_x,from_y,id\n0,1.5,NE,8,4,1,0,\"Zoë, west\"\n\n1, 2, , 3, 3, 2, 2, 007\n",
    ];
    all_read_as(&habits, read);
    let first = &read(habits[0].as_bytes()).unwrap()[0];
    assert_eq!(
        (first.id.as_deref(), first.goal, first.facing),
        (Some("Zoë, west"), Pos::new(4, 8), Some(Heading::NE))
    );
    assert_eq!(
        read(b"version 1\n0\tany name.map\t9\t5\t1\t0\t8\t4\t9.5\n").unwrap()[0].goal,
        first.goal
    );
    let header = "from_row,from_col,to_row,to_col\n\n";
    let bad_rows = [
        ("0,0,1", "line 3, column to_col"),
        ("0,0,1,x", "`x`"),
        ("0,0,1,1,5", "5 values"),
        ("0,0,5,0", "outside"),
        ("0,0,1,0.5", "whole"),
    ];
    bad_rows
        .into_iter()
        .for_each(|(row, words)| all_refused(&[(&format!("{header}{row}\n"), words)], read));
    all_refused(
        &[
            ("0,0,1,1\n", "header"),
            ("version 1\n0 m 5 9 0 0 1 1 2\n", "width 5"),
        ],
        read,
    );
}

#[test]
fn gauges_in_many_habits() {
    let read = |bytes: &[u8]| in_file(bytes, |path| formats::read_gauges(path, SHAPE, None));
    let habits = [
        "id,row,col,area_km2\nKöln,1,2,0.5\nb,3,4,\n",
        "ID\tX\tY\tArea (km²)\nKöln\t2\t1\t0,5\nb\t4\t3\tNA\n",
    ];
    all_read_as(&habits, read);
    assert_eq!(
        read(b"id;row;col;area_km2\nK\xf6ln;1;2;0,5\nb;3;4\n"),
        read(habits[0].as_bytes())
    );
    all_refused(
        &[
            ("id,lon,lat\na,1,1\n", "degrees"),
            ("id,row,col,row\na,1,1,2\n", "twice"),
        ],
        read,
    );
}
