//! The library's layers, checked on its source text.
//!
//! A top-level module imports only from those before it in [`LAYERS`], nothing imports from the
//! crate root, and the files of a folder form no circle. A folder's `mod.rs` counts as one of its
//! files. Modules named `tests` are free of these rules.

use crate::imports::{ModulePath, imported_paths};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Lowest first.
const LAYERS: [&str; 18] = [
    "error", "control", "memory", "random", "support", "space", "geo", "grid", "tiles", "rules",
    "route", "count", "flow", "formats", "render", "judge", "jobs", "harness",
];

/// The text of each module, by its path.
type Sources = BTreeMap<ModulePath, String>;

/// For each file or folder, those in the same folder that it imports from.
type Graph<'a> = BTreeMap<&'a [String], BTreeSet<&'a [String]>>;

fn read_sources(folder: &Path, module: &[String], sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name == "lib" || name == "tests" {
            continue;
        }
        let mut inner = module.to_vec();
        if name != "mod" {
            inner.push(name.to_owned());
        }
        if path.is_dir() {
            read_sources(&path, &inner, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(inner, fs::read_to_string(path).unwrap());
        }
    }
}

/// Every breach of the rules, in words.
fn faults(sources: &Sources) -> Vec<String> {
    let mut faults = BTreeSet::new();
    let mut graph = Graph::new();
    for (module, text) in sources {
        let name = module.join("::");
        let Some(own_layer) = layer(module) else {
            faults.insert(format!("{} is in no layer", module[0]));
            continue;
        };
        for path in imported_paths(module, text) {
            let Some(owner) = owner(sources, &path) else {
                faults.insert(format!("{name} imports {} from the root", path.join("::")));
                continue;
            };
            if layer(owner) > Some(own_layer) {
                faults.insert(format!("{name} imports from the higher layer {}", owner[0]));
            } else if owner[0] == module[0] && owner != module {
                let (from, to) = siblings(module, owner);
                graph.entry(from).or_default().insert(to);
            }
        }
    }
    for (&from, imported) in &graph {
        for &to in imported {
            if reaches(&graph, to, from) {
                let [from, to] = [from, to].map(|module| module.join("::"));
                faults.insert(format!("{from} imports from {to}, in a circle"));
            }
        }
    }
    faults.into_iter().collect()
}

fn layer(module: &[String]) -> Option<usize> {
    LAYERS.iter().position(|&layer| layer == module[0])
}

/// The innermost module with a file that a path leads into; `None` for the crate root.
fn owner<'a>(sources: &'a Sources, path: &[String]) -> Option<&'a ModulePath> {
    let enclosing = sources.keys().filter(|module| path.starts_with(module));
    enclosing.max_by_key(|module| module.len())
}

/// Two modules as the innermost folder that holds both sees them: each as one of its files or
/// folders, or as its `mod.rs`.
fn siblings<'a>(a: &'a [String], b: &'a [String]) -> (&'a [String], &'a [String]) {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let within_folder = |module: &'a [String]| &module[..module.len().min(shared + 1)];
    (within_folder(a), within_folder(b))
}

fn reaches(graph: &Graph, from: &[String], to: &[String]) -> bool {
    let mut seen = BTreeSet::from([from]);
    let mut stack = vec![from];
    while let Some(module) = stack.pop() {
        for &next in graph.get(module).into_iter().flatten() {
            if seen.insert(next) {
                stack.push(next);
            }
        }
    }
    seen.contains(to)
}

#[test]
fn the_library_keeps_its_layers() {
    let mut sources = Sources::new();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    read_sources(&root, &[], &mut sources);
    assert!(sources.len() > LAYERS.len(), "the source was not read");
    let faults = faults(&sources);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The faults of a made-up library, from the path and the text of each module.
fn faults_in(modules: &[(&str, &str)]) -> Vec<String> {
    let mut sources = Sources::new();
    for &(path, text) in modules {
        sources.insert(path.split("::").map(String::from).collect(), text.into());
    }
    faults(&sources)
}

#[test]
fn imports_from_lower_layers_and_from_siblings_are_allowed() {
    let faults = faults_in(&[
        ("space", "pub struct Pos;"),
        ("grid", "mod cell; mod map; pub use map::Grid;"),
        (
            "grid::cell",
            "use crate::space::Pos; pub(in crate::grid) struct Cell;",
        ),
        (
            "grid::map",
            "use super::cell::Cell; pub(crate) struct Grid;",
        ),
    ]);
    assert_eq!(faults, [""; 0]);
}

#[test]
fn an_import_from_a_higher_layer_is_found_however_it_is_written() {
    for text in [
        "use crate::grid::Grid;",
        "use crate::{space::{self, Pos}, grid};",
        "use super::grid::*;",
        "fn f() { for cell in crate::grid::cells() {} }",
        "mod inner { use super::super::grid::Grid as Map; }",
        "mod tests {} const QUOTE: char = '\"'; fn f<'a>(_: &'a crate::grid::Grid) {}",
    ] {
        let faults = faults_in(&[("space", text), ("grid", "")]);
        assert_eq!(
            faults,
            ["space imports from the higher layer grid"],
            "{text}"
        );
    }
}

#[test]
fn an_import_from_the_crate_root_is_found() {
    let faults = faults_in(&[("space", ""), ("grid", "use crate::{Pos, space};")]);
    assert_eq!(faults, ["grid imports Pos from the root"]);
}

#[test]
fn a_module_that_is_in_no_layer_is_found() {
    assert_eq!(faults_in(&[("extras", "")]), ["extras is in no layer"]);
}

#[test]
fn a_circle_through_files_and_folders_is_found() {
    let faults = faults_in(&[
        ("route", ""),
        ("route::a", "use super::b::B;"),
        ("route::b", ""),
        ("route::b::inner", "use crate::route::c::C;"),
        ("route::c", "use super::{a::A, d::D};"),
        ("route::d", ""),
    ]);
    let circle = [
        "route::a imports from route::b, in a circle",
        "route::b imports from route::c, in a circle",
        "route::c imports from route::a, in a circle",
    ];
    assert_eq!(faults, circle);
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let faults = faults_in(&[
        (
            "grid",
            "mod cell; mod map; pub use {cell::Cell, map::Grid};",
        ),
        ("grid::cell", ""),
        ("grid::map", "use super::Cell;"),
    ]);
    let circle = [
        "grid imports from grid::map, in a circle",
        "grid::map imports from grid, in a circle",
    ];
    assert_eq!(faults, circle);
}

#[test]
fn comments_strings_and_tests_import_nothing() {
    let text = r##"
        /// See [`Grid`](crate::Grid).
        const TEXTS: [&str; 2] = ["\" crate::Grid", r#"" crate::Grid"#]; /* crate::Grid */
        mod tests { fn f() {} use crate::Grid; }
    "##;
    assert_eq!(faults_in(&[("space", text)]), [""; 0]);
}

#[test]
fn a_macro_may_name_its_own_folders_re_export() {
    let faults = faults_in(&[
        ("grid", "mod cell; pub use cell::Cell;"),
        (
            "grid::cell",
            "macro_rules! open { () => { $crate::grid::Cell::OPEN } }",
        ),
    ]);
    assert_eq!(faults, [""; 0]);
}
