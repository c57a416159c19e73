//! Text as people, Windows and spreadsheets save it: the same result as the clean file, or a clear
//! refusal.

use crate::common::{assert_all_alike, assert_all_refused, numbers, with_notes};
use gridway::formats::Reader;
use gridway::{Control, Encoding, Flow, Grid, Legend, Raster, Result};

fn grid(bytes: &[u8]) -> Result<Grid> {
    Legend::new().grid(&Reader::new().parse(bytes)?)
}

fn weights(bytes: &[u8]) -> Result<Vec<Vec<Option<f64>>>> {
    Ok(numbers(&Reader::new().numbers(true).parse(bytes)?))
}

fn accumulation(bytes: &[u8]) -> Result<Vec<Vec<Option<f64>>>> {
    let flow = Flow::new(Reader::new().numbers(true).parse(bytes)?, Encoding::Auto)?;
    Ok(numbers(&flow.accumulation()?))
}

#[test]
fn a_map_reads_alike_however_it_is_written() {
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
    assert_all_alike(&habits, grid);
}

#[test]
fn a_drawn_maze_keeps_its_spaces() {
    let habits = [
        "#####\n#S#.#\n#...E\n#####\n",
        "#####\n#S# #\n#   E\n#####\n",
        "  #####\n  #S#\u{a0}#\n  #   E\n  #####\n",
    ];
    assert_all_alike(&habits, grid);
    assert_all_alike(
        &[
            "#.#\nS.E\n#.#\n",
            "# #\nS E\n# #\n",
            "['# #', 'S E', '# #']\n",
        ],
        grid,
    );
    assert_all_alike(&["S...E\n", "S   E\n"], grid);
    assert_all_alike(&[".##\n...\n##.\n", "[' ##',\n'   ', '## ']\n"], grid);
}

#[test]
fn a_letter_maze_reads_alike_however_it_is_written() {
    let habits = [
        "RRD\nULD\n",
        "rrd\nuld\n",
        "2 3\nRRD\nULD\n",
        "R,R,D\nU,L,D\n",
        "My first maze\nE E S\nN W S\n",
        "→→↓\n↑←↓\n",
        ">>v\n^<v\n",
    ];
    assert_all_alike(&habits, accumulation);
}

#[test]
fn a_mistyped_row_of_letters_is_not_taken_for_a_title() {
    let cases = [
        ("rrdd\nULD\nULD\n", "line 2"),
        ("RQD\nULD\n", "`Q`"),
        ("RRDX\nULD\nULD\n", "line 2"),
    ];
    assert_all_refused(&cases, accumulation);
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
    assert_all_refused(&cases, grid);
}

#[test]
fn a_first_line_that_could_be_a_row_needs_the_header_option() {
    for text in ["2 2\n1 3\n4 5\n", "0,1,2\n3,4,5\n6,7,8\n"] {
        assert_all_refused(&[(text, "--header yes or --header no")], weights);
        for (header, rows) in [(true, 2), (false, 3)] {
            let reader = Reader::new().numbers(true).header(header);
            assert_eq!(reader.parse(text.as_bytes()).unwrap().shape().rows, rows);
        }
    }
}

#[test]
fn empty_outer_columns_are_no_cells() {
    let habits = [
        "1,1\n1,7\n1,1\n",
        ",1,1\n,1,7\n,1,1\n",
        "1,1,\n1,7,\n1,1,\n",
    ];
    assert_all_alike(&habits, weights);
}

#[test]
fn a_row_of_weights_is_never_lost() {
    let cases = [
        ("2,,3\n4,5,6\n7,8,9\n", "line 1, column 2"),
        ("2,3,\n4,5,6\n7,8,9\n", "--header"),
        ("1,1,1\n,,\n1,1,1\n", "line 2"),
        ("1O,2O\n10,20\n", "`1O`"),
        ("E,SE\nNE,N\n", "`SE`"),
    ];
    assert_all_refused(&cases, weights);
}

#[test]
fn what_is_skipped_gets_a_note() {
    let cases = [
        ("Floor plan\n010\n000\n", "line 1 is skipped as a title"),
        ("010\n\n000\n", "blank lines inside the grid"),
        ("a,b,c\n0,1,0\n", "line 1 is skipped as column labels"),
        (",0,1,2\n0,0,1,0\n1,0,0,0\n", "skipped as row numbers"),
    ];
    for (text, words) in cases {
        let (grid, notes) = with_notes(|| grid(text.as_bytes()));
        assert_eq!(grid.unwrap().shape().cols, 3);
        assert!(notes.contains(words), "{text:?} gave {notes:?}");
    }
}

#[test]
fn a_refusal_spells_options_as_its_caller_does() {
    let cases = [
        (
            "0,5\n0,0\n",
            "pass <weighted:>, and if it means no data, <nodata:5>",
        ),
        (".?\n..\n", "<wall:>, <open:> or <straight:>"),
        ("4 3\n000\n000\n", "<header:no>"),
    ];
    Control::new()
        .spelling(|option| format!("<{}:{}>", option.name, option.value.unwrap_or_default()))
        .run(|| assert_all_refused(&cases, grid));
}

#[test]
fn an_empty_outer_column_among_weights_gets_a_note() {
    let notes = |text: &str| with_notes(|| Reader::new().numbers(true).parse(text.as_bytes())).1;
    assert!(notes("4,5,\n6,7,\n8,9,\n").contains("last column"));
    assert!(notes(";4;5\n;6;7\n").contains("first column"));
    assert_eq!(notes("4,5\n6,7\n"), "");
}

#[test]
fn the_space_between_a_start_and_a_goal_is_a_cell() {
    let cols = |row| Raster::from_rows(&[row]).unwrap().shape().cols;
    assert_eq!(["S E", "S . E", "S E E"].map(cols), [3, 3, 3]);
}
