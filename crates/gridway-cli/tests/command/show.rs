//! `gridway show`, and the completions.

use crate::folder::{BEND, Folder, PLACED};

#[test]
fn text_gives_the_size_and_the_place() {
    let folder = Folder::with(&[("map", &format!("{PLACED}0 0 0\n1 0 0\n"))]);
    let out = folder.run("show map").out;
    assert!(out.contains("2 rows × 3 columns"), "{out}");
    assert!(out.contains("x from -3000 to 0, y from 0 to 2000"), "{out}");
}

#[test]
fn a_picture_reads_back() {
    let folder = Folder::with(&[("map", BEND)]);
    folder.run("show map --picture out.png");
    assert_eq!(folder.json("show out.png")["format"], "PNG image");
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text_in_a_picture() {
    let folder = Folder::with(&[("<b>&", BEND)]);
    folder.run("show <b>& --picture out.svg");
    assert!(folder.read("out.svg").contains(">&lt;b&gt;&amp;: "));
}

#[test]
fn completions_know_the_flags() {
    let script = Folder::with(&[]).run("completions bash").out;
    assert!(script.contains("--end-facing"));
}
