//! The files of `--calls`, `--items` and `--tiles` are read like any input.

use crate::support::{Folder, Ran, lines};

/// The items on the one card that a list of four makes, sorted.
fn dealt(items: &str) -> (Vec<String>, Ran) {
    let ran = Folder::new().with("items.txt", items).run("generate bingo --items items.txt --size 2x2 -n 1 --seed 1");
    let mut cells = ["r1c1", "r1c2", "r2c1", "r2c2"].map(|cell| ran.column(cell).remove(0)).to_vec();
    cells.sort();
    (cells, ran.clean())
}

#[test]
fn an_item_is_a_whole_line() {
    for items in [
        ["Apollo 11", "Apollo 13", "Area 51", "Route 66"],
        ["1 + 1", "2 + 3", "3 x 4", "4 / 2"],
        ["1 apple", "2 pears", "3 plums", "4 figs"],
        ["#1 hit", "#tbt", "cat", "dog"],
    ] {
        assert_eq!(dealt(&lines(items)).0, items);
    }
}

#[test]
fn a_list_of_items_may_have_a_title_and_comments() {
    let animals = ["ant", "bee", "cat", "dog"];
    for (items, notice) in [
        ("Animals of the farm\n\nant\nbee\ncat\ndog\n", "taken for a title"),
        ("sep=;\nword;legs\nant;6\nbee;6\ncat;4\ndog;4\n", ""),
        ("ant\nbee\n# of legs\ncat\ndog\n", "line 3: a line that starts with # is passed over"),
    ] {
        let (cells, ran) = dealt(items);
        assert_eq!(cells, animals);
        ran.says(notice);
    }
}

#[test]
fn a_call_may_start_with_a_hash_or_stand_below_a_title() {
    let deck = "id,r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3\n1,#1 hit,Area 51,Route 66,ant,bee,cat,dog,elk,fox\n";
    for (calls, winning_call) in [
        ("Area 51\n#1 hit\nRoute 66\n", "3"),
        ("Friday night\n\nant\nbee\ncat\n", "3"),
        ("ant\n\ndog\nbee\ncat\n", "4"),
        ("1 ant\n2 bee\n3 cat\n", "3"),
    ] {
        let ran = Folder::new().with("deck.csv", deck).with("c.txt", calls).run("bingo score deck.csv --calls c.txt");
        assert_eq!(ran.clean().column("call"), [winning_call], "{calls}");
    }
}

#[test]
fn tiles_may_have_a_title_or_a_sep_line() {
    for tiles in [
        "sep=;\ntile;value\no;1\nx;8\n",
        "Our tiles\n\ntile,value\no,1\nx,8\n",
        "Our tiles\no 1\nx 8\n",
        "Buchstabe;Punkte\no;1\nx;8\n",
        ",letter,count,points\n0,o,8,1\n1,x,1,8\n",
        r#"{"o": 1, "x": 8}"#,
    ] {
        let ran = Folder::new().with("tiles", tiles).pipe("words rack ox --tiles tiles", "ox\n");
        assert_eq!(ran.clean().column("score"), ["9"], "{tiles}");
    }
}
