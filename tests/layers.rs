//! The code has the layers that docs/architecture.md gives it, and no files import each other in a circle.
//!
//! - Imports point down the table of modules on that page. Modules in one row do not import each other.
//! - Each subject has the folders `jobs`, `fast` and `read`, and imports point down that list too.
//! - The rest of a subject is its rules, which import only the last row of the table.

#[path = "layers/imports.rs"]
mod imports;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::read_to_string;
use std::path::Path;

use imports::{Imports, imports};

const SUBJECTS: [&str; 3] = ["game", "words", "bingo"];
/// From the top layer down. Below them are the subject's rules.
const SUBJECT_FOLDERS: [&str; 3] = ["jobs", "fast", "read"];

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&imports_of_the_crate());
    assert!(circles.is_empty(), "circles of imports:\n{}", circles.join("\n"));
}

#[test]
fn imports_point_down_the_layers() {
    let page = read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/architecture.md")).unwrap();
    let faults = faults(&imports_of_the_crate(), &Layers::of_page(&page));
    assert!(faults.is_empty(), "imports that break the layers:\n{}", faults.join("\n"));
}

#[test]
fn the_subjects_have_the_same_folders() {
    let imports = imports_of_the_crate();
    for subject in SUBJECTS {
        for folder in SUBJECT_FOLDERS {
            assert!(imports.contains_key(&format!("{subject}/{folder}/mod.rs")), "{subject} has no {folder}");
        }
    }
}

#[test]
fn planted_faults_are_found_and_look_alikes_are_not() {
    let files = BTreeMap::from([
        ("lib.rs", "mod top; mod low; mod unlisted;"),
        ("top.rs", "use crate::low::{self, Renamed}; fn f() { low::b::g() }"),
        ("unlisted.rs", "mod inner { use super::super::low::b::*; }"),
        ("low/mod.rs", "mod a; pub mod b; mod c; pub use a::A as Renamed; #[cfg(test)] mod tests;"),
        ("low/a.rs", "use super::{b::{g}}; // crate::top::f\n #[cfg(test)] mod tests { use crate::top::f; }"),
        ("low/b.rs", "#[cfg(test)] use crate::top; fn g() { dbg!(\"crate::top::f\", super::c::h::<u8>()) }"),
        ("low/c.rs", "use memchr::memchr; fn h() -> crate::low::Renamed { memchr() }"),
    ]);
    let mut imports = imports(&|file| files.get(file).map(|code| code.to_string()));
    assert_eq!(circles(&imports), ["low/a.rs -> low/b.rs -> low/c.rs -> low/a.rs"]);

    imports.get_mut("low/c.rs").unwrap().insert("top.rs".into());
    let page = "| Module | Job |\n|---|---|\n| `top` | Uses `low` |\n| `other`, `low` | Rules |\n";
    assert_eq!(faults(&imports, &Layers::of_page(page)), ["low/c.rs -> top.rs", "unlisted.rs -> low/b.rs"]);
}

#[test]
fn the_layers_hold_within_and_between_subjects() {
    let layers = Layers::of_page("| Module |\n|---|\n| `game`, `bingo` |\n| `engine` |\n| `input` |\n| `text` |\n");
    for (file, target, is_allowed) in [
        ("game/jobs/show.rs", "game/fast/cells.rs", true),
        ("game/fast/cells.rs", "game/read/moves.rs", true),
        ("game/read/moves.rs", "game/rules.rs", true),
        ("game/read/moves.rs", "input/record.rs", true),
        ("game/solver/small.rs", "text/format.rs", true),
        ("game/mod.rs", "game/read/transcript.rs", true),
        ("game/read/moves.rs", "game/jobs/show.rs", false),
        ("game/rules.rs", "game/read/moves.rs", false),
        ("game/solver/small.rs", "input/record.rs", false),
        ("bingo/jobs/check.rs", "game/drawing.rs", false),
        ("engine/run.rs", "game/rules.rs", false),
    ] {
        assert_eq!(layers.allow(file, target), is_allowed, "{file} -> {target}");
    }
}

/// The shortest circle through each file that is on one.
fn circles(imports: &Imports) -> Vec<String> {
    let mut circles = BTreeSet::new();
    for start in imports.keys() {
        let (mut trails, mut seen) = (VecDeque::from([vec![start.as_str()]]), BTreeSet::new());
        while let Some(mut trail) = trails.pop_front() {
            let next = &imports[trail[trail.len() - 1]];
            if next.contains(start) {
                // Started from its first file by name, a circle is listed once.
                let first = (0..trail.len()).min_by_key(|&index| trail[index]).unwrap();
                trail.rotate_left(first);
                circles.insert(format!("{} -> {}", trail.join(" -> "), trail[0]));
                break;
            }
            trails.extend(next.iter().filter(|&file| seen.insert(file)).map(|file| [&trail[..], &[file]].concat()));
        }
    }
    circles.into_iter().collect()
}

/// The modules in each row of the table, from the top down.
struct Layers<'a>(Vec<Vec<&'a str>>);

impl<'a> Layers<'a> {
    fn of_page(page: &'a str) -> Self {
        let table = page.lines().skip_while(|line| !line.starts_with("| Module |")).skip(2);
        let first_cells = table.map_while(|row| row.split('|').nth(1));
        let rows: Vec<_> = first_cells.map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect();
        assert!(rows.len() > 1, "the page has no table of modules");
        Self(rows)
    }

    fn row_of(&self, file: &str) -> Option<usize> {
        self.0.iter().position(|row| row.contains(&module_of(file)))
    }

    /// A module that the table lacks may neither import nor be imported.
    fn allow(&self, file: &str, target: &str) -> bool {
        let (Some(row), Some(target_row)) = (self.row_of(file), self.row_of(target)) else { return false };
        let module = module_of(file);
        let is_subject = SUBJECTS.contains(&module);
        if module == module_of(target) {
            // A subject's `mod.rs` exports its public API, wherever that is defined.
            !is_subject || file == format!("{module}/mod.rs") || depth_in_subject(target) >= depth_in_subject(file)
        } else if is_subject && depth_in_subject(file) == SUBJECT_FOLDERS.len() {
            target_row == self.0.len() - 1
        } else {
            target_row > row
        }
    }
}

fn module_of(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

/// The index of the file's folder in `SUBJECT_FOLDERS`, or one past the last for the rules.
fn depth_in_subject(file: &str) -> usize {
    let folder = file.split('/').nth(1);
    SUBJECT_FOLDERS.iter().position(|&name| folder == Some(name)).unwrap_or(SUBJECT_FOLDERS.len())
}

fn faults(imports: &Imports, layers: &Layers) -> Vec<String> {
    let pairs = imports.iter().flat_map(|(file, targets)| targets.iter().map(move |target| (file, target)));
    let faults = pairs.filter(|(file, target)| *file != "lib.rs" && !layers.allow(file, target));
    faults.map(|(file, target)| format!("{file} -> {target}")).collect()
}

fn imports_of_the_crate() -> Imports {
    imports(&|file| read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file)).ok())
}
