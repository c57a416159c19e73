//! `gridway count`.

use crate::folder::Folder;

fn square() -> Folder {
    let trips = "id,from_row,from_col,to_row,to_col,weight\na,0,0,1,1,10\nb,0,0,0,1,1\n";
    Folder::with(&[("map", "..\n..\n"), ("trips", trips)])
}

#[test]
fn json_has_its_keys_in_order() {
    let ran = square().run("count map --cheapest --mod 7 --coverage --json");
    let expected = r#"{"count":"2","modulus":"7","cost":2,"cells_on_routes":4}"#;
    assert_eq!(ran.out.trim_end(), expected);
}

#[test]
fn text_says_what_was_counted() {
    let out = square().run("count map --cheapest --mod 7 --coverage").out;
    let start = "2 cheapest routes modulo 7, at cost 2\n4 cells on routes\nrules: ";
    assert!(out.starts_with(start), "{out}");
}

#[test]
fn shares_are_visits_per_route() {
    let folder = square();
    folder.run("count map --share out.csv");
    assert_eq!(folder.read("out.csv"), "1,0.5\n0.5,1\n");
}

#[test]
fn a_batch_sums_its_shares_by_weight() {
    let folder = square();
    let ran = folder.run("count map --queries trips --share out.csv");
    assert_eq!(
        ran.out,
        "{\"id\":\"a\",\"count\":\"2\"}\n{\"id\":\"b\",\"count\":\"1\"}\n"
    );
    assert_eq!(folder.read("out.csv"), "11,6\n5,10\n");
}

#[test]
fn the_default_seed_is_0() {
    let sample = |seed| square().json(&format!("count map --sample 40{seed}"));
    assert_eq!(sample(""), sample(" --seed 0"));
    assert_ne!(sample(""), sample(" --seed 1"));
}

#[test]
fn moves_that_lead_back_need_cheapest() {
    square().refuses("count map --moves 4", "--cheapest");
}

#[test]
fn a_batch_takes_no_ends() {
    square().refuses("count map --queries trips --from 0,0", "--from");
}
