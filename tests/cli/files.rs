//! What a replaced file keeps of the old one.

use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::*;

const STRANGER: u32 = 54_321;
const TEAM: u32 = 54_322;

fn owner_group_and_mode(folder: &Folder, name: &str) -> (u32, u32, u32) {
    let metadata = folder.0.path().join(name).metadata().unwrap();
    (metadata.uid(), metadata.gid(), metadata.mode() & 0o777)
}

#[test]
fn every_output_keeps_its_owner_group_and_mode() {
    let names = ["out.csv", "bad.csv", "page.html"];
    let folder = names.iter().fold(Folder::new(), |folder, name| folder.with(name, "old"));
    for path in names.map(|name| folder.0.path().join(name)) {
        set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away. For anyone else it stays their own.
        let _ = chown(&path, Some(STRANGER), Some(TEAM));
    }
    let before = names.map(|name| owner_group_and_mode(&folder, name));
    folder.pipe("moves -o out.csv --rejects bad.csv --report page.html", "19").clean();
    assert_eq!(names.map(|name| owner_group_and_mode(&folder, name)), before);
    assert!(names.iter().all(|name| folder.read(name) != "old"));
}

#[test]
fn an_owner_that_cannot_be_kept_and_a_folder_that_cannot_be_read_are_no_failure() {
    let folder = Folder::new().with("log", "19\n").with("out.csv", "old");
    let (path, mut command) = (folder.0.path(), Command::new(BINARY));
    if owner_group_and_mode(&folder, "log").0 == 0 {
        // Root may do anything, so a stranger runs it, from a place that a stranger can reach.
        assert!(Command::new("cp").arg(BINARY).arg(path.join("gridtally")).status().unwrap().success());
        command = Command::new(path.join("gridtally"));
        command.uid(STRANGER).gid(TEAM);
    }
    for (name, mode) in [("log", 0o644), ("out.csv", 0o666), (".", 0o333)] {
        set_permissions(path.join(name), Permissions::from_mode(mode)).unwrap();
    }
    let ran = command.args(["moves", "log", "-o", "out.csv"]).current_dir(path).output().unwrap();
    set_permissions(path, Permissions::from_mode(0o700)).unwrap();
    assert!(ran.status.success(), "{ran:?}");
    assert_eq!(folder.read("out.csv"), folder.run("moves log").out);
    assert_eq!(owner_group_and_mode(&folder, "out.csv").2, 0o666);
}
