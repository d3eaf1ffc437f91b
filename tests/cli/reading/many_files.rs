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

#[test]
fn a_file_that_cannot_be_read_costs_only_itself() {
    let folder = Folder::new().with("a.txt", "14253\n").with("b.txt", b"PK\x03\x04\0\0").with("c.txt", "142596\n");
    let ran = folder.run("moves a.txt b.txt c.txt --base 1").says("b.txt");
    assert_eq!((ran.code, ran.column("result")), (1, vec!["A".to_owned(), "B".to_owned()]));
    assert_eq!(folder.run("moves b.txt b.txt").code, 2);
}

#[test]
fn files_that_look_alike_get_one_notice() {
    let folder = (0..600).fold(Folder::new(), |folder, game| folder.with(&format!("cup/{game}.txt"), "14253\n"));
    let ran = folder.run("moves cup -s").clean().says("more than one reading");
    assert_eq!((ran.err.lines().count(), ran.column("count")[0].as_str()), (1, "600"));
}
