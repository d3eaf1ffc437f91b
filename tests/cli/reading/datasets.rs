//! Folders as the writers of datasets leave them, and sheets named with their files.

use crate::support::{Folder, run};

fn partitioned() -> Folder {
    Folder::new()
        .with("cup/first=ann%20lee/winner=A/0.csv", "second,moves\nbob,14253\n")
        .with("cup/first=__HIVE_DEFAULT_PARTITION__/winner=B/0.csv", "second,moves\nbob,142596\n")
        .with("cup/first=cy/winner=B/0.csv", format!("second,moves\n{}", "bob,142596\n".repeat(10_000)))
}

#[test]
fn a_folder_gives_its_files_a_column() {
    let folder = partitioned();
    let counts = folder.run("moves cup --by first --where winner=B --expect winner").clean();
    assert_eq!(counts.rows(), [",1,0.000100", "cy,10000,0.999900"]);
    assert_eq!(folder.run("moves cup --standings first,second").column("player"), ["ann lee", "bob", "cy"]);
    let plies =
        folder.run("plies cup/first=ann%20lee --base 1 --players first,second --id winner --select game,player");
    assert_eq!(plies.clean().rows()[..2], ["A,ann lee", "A,bob"]);
    folder.run("moves cup --by day").refuses("its folders add: first, winner");
}

#[test]
fn the_files_own_column_wins_over_its_folder() {
    let folder = Folder::new().with("first=ann/0.csv", "first,moves\nbob,14253\n");
    assert_eq!(folder.run("moves first=ann --base 1 --select first").clean().rows(), ["bob"]);
}

#[test]
fn unfinished_parts_and_lock_files_are_passed_over() {
    let game = "moves\n14253\n";
    let folder = Folder::new().with("out/0.csv", game).with("out/_day=1/0.csv", game).with("out/~$0.xlsx", "ann");
    let folder = folder.with("out/_SUCCESS", "{}").with("out/_metadata", "PAR1");
    assert_eq!(folder.run("moves --base 1 out").clean().err, "");
    let folder = folder.with("out/_temporary/0/0.csv", game);
    assert_eq!(folder.run("moves --base 1 out").says("such as out/_temporary").rows().len(), 2);
    assert_eq!(folder.run("moves --base 1 out/_temporary").clean().rows().len(), 1);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_listed_is_one_bad_input() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let folder =
        Folder::new().with("logs/a/0.txt", "14253\n").with("logs/b/0.txt", "14253\n").with("logs/c.txt", "5\n");
    let set_mode =
        |name: &str, mode| std::fs::set_permissions(folder.0.path().join(name), PermissionsExt::from_mode(mode));
    set_mode("", 0o755).unwrap();
    set_mode("logs/b", 0).unwrap();
    let mut command = folder.command("moves --base 1 logs");
    // Root may list any folder, so the run becomes that of `nobody`, with a copy of the binary that it can reach.
    if folder.0.path().metadata().unwrap().uid() == 0 {
        let copy = folder.0.path().join("gridtally");
        assert!(std::process::Command::new("cp").arg(crate::support::BINARY).arg(&copy).status().unwrap().success());
        command = std::process::Command::new(copy);
        command.args(["moves", "--base", "1", "logs"]).current_dir(folder.0.path()).uid(65_534);
    }
    let output = command.output().unwrap();
    set_mode("logs/b", 0o755).unwrap();
    assert_eq!((output.status.code(), output.stdout.split(|&byte| byte == b'\n').count()), (Some(1), 4));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot read logs/b: Permission denied"));
}

#[test]
fn a_sheet_may_be_named_with_any_file() {
    let book = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/files/cup.xlsx");
    let folder = Folder::new().with("cup.xlsx", std::fs::read(book).unwrap()).with("cup.csv", "14253\n");
    for sheet in ["1", "2"] {
        let named = folder.run(&format!("words find cup.xlsx[{sheet}] --column 1"));
        assert_eq!(named.out, folder.run(&format!("words find cup.xlsx --sheet {sheet} --column 1")).out);
    }
    folder.run("moves cup.xlsx[Nowhere]").refuses("there is no sheet 'Nowhere'");
    folder.run("moves cup.xlsx[1] -o cup.xlsx").refuses("is also an input");
    folder.run("moves cup.csv[1]").refuses("not a workbook");
    run("moves nowhere.xlsx[1]").refuses("cannot read nowhere.xlsx[1]");
}
