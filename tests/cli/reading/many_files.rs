//! Files given together are detected together, and a bad one costs only its own records.

use crate::support::*;

#[test]
fn one_file_settles_the_base_of_another() {
    let folder = Folder::new().with("1.json", r#"{"moves":[6,3,7,4,8]}"#).with("2.json", r#"{"moves":[0,4,1,5,2]}"#);
    assert_eq!(folder.run("moves 1.json 2.json").clean().column("result"), ["A", "A"]);
}

#[test]
fn the_run_goes_on_after_a_bad_file() {
    let ran = Folder::new()
        .with("1.json", r#"{"moves":[0,4,1,5,2]}"#)
        .with("2.json", r#"{"failure":"no reply"}"#)
        .with("3.json", r#"{"moves":[0,"resign"]}"#)
        .run("moves 1.json 2.json 3.json --base 0");
    assert_eq!(ran.column("result"), ["A", "Invalid", "Invalid"]);
    assert_eq!(ran.code, 1);
}

#[test]
fn a_folder_stands_for_the_visible_files_below_it() {
    let ran = Folder::new()
        .with("cup/final.txt", "517392\n")
        .with("cup/heats/one.txt", "71829\n")
        .with("cup/.thumbnails", "no game")
        .run("moves cup --base 1 --id file")
        .clean();
    assert_eq!([ran.column("game"), ran.column("result")], [["cup/final.txt", "cup/heats/one.txt"], ["B", "A"]]);
}
