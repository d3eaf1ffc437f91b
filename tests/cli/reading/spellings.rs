//! Common ways to write moves, boards, tickets and ids.

use super::no_data::two_cards;
use crate::kernels::assert_kernels_agree_on;
use crate::support::{Folder, pipe};

#[test]
fn a_move_may_have_any_name_beside_it() {
    for game in [
        "[('bot', (0, 0)), ('me', (1, 0)), ('bot', (0, 1)), ('me', (1, 1)), ('bot', (0, 2))]",
        "[('p1', 0, 0), ('p2', 1, 0), ('p1', 0, 1), ('p2', 1, 1), ('p1', 0, 2)]",
        "[(1, 'A'), (4, 'B'), (2, 'A'), (5, 'B'), (3, 'A')]",
        "[('ann', 'a3'), ('bob', 'a2'), ('ann', 'b3'), ('bob', 'b2'), ('ann', 'c3')]",
    ] {
        let log = format!("id,moves\ng1,\"{game}\"\n");
        assert_eq!(pipe("moves", log).clean().rows(), ["g1,A,5,1 2 3,"], "{game}");
    }
    let twice = "\"[('bot', (0, 0)), ('me', (1, 0)), ('me', (0, 1))]\"\n";
    assert_eq!(pipe("moves", twice).column("problem"), ["turn-order"]);
    let log = "[('p1', (0, 0)), ('p2', (1, 0)), ('p1', (0, 1))]\n[('p1', (0, 0)), ('p2', (1, 0)), ('p2', (0, 1))]\n";
    assert_kernels_agree_on(&log.repeat(2000), 0.4, &["moves"]);
}

#[test]
fn a_column_may_be_a_letter() {
    let squares = [("A", 3), ("A", 2), ("B", 3), ("B", 2), ("C", 3)];
    let list = |spell: fn(&str, u8) -> String| squares.map(|(column, row)| spell(column, row)).join(", ");
    for (flags, log) in [
        (
            "",
            format!("{{\"moves\": [{}]}}", list(|column, row| format!("{{\"column\": \"{column}\", \"row\": {row}}}"))),
        ),
        ("", format!("[{}]", list(|column, row| format!("('{column}', {row})")))),
        ("--long", format!("game,column,row\n{}", list(|column, row| format!("1,{column},{row}")).replace(", ", "\n"))),
    ] {
        assert_eq!(pipe(&format!("moves {flags}"), &log).clean().rows(), ["1,A,5,1 2 3,"], "{log}");
    }
}

#[test]
fn a_result_names_the_side_that_started() {
    for (starter, other, winner) in [("2", "1", "2"), ("-1", "1", "-1"), ("white", "black", "White"), ("O", "X", "O")] {
        let rows = [1, 4, 2, 5, 3].iter().zip([starter, other].into_iter().cycle());
        let rows: String = rows.map(|(cell, player)| format!("1,{player},{cell},{winner}\n")).collect();
        let ran = pipe("moves --long --base 1 --expect winner", format!("game,player,move,winner\n{rows}"));
        assert_eq!(ran.clean().column("recorded_result"), ["A"], "{starter}");
    }
    let game = |first: u8| {
        let moves = [1, 4, 2, 5, 3].iter().zip([first, 3 - first].into_iter().cycle());
        let moves: Vec<String> =
            moves.map(|(cell, player)| format!("{{\"player\":{player},\"cell\":{cell}}}")).collect();
        format!("{{\"winner\":{first},\"moves\":[{}]}}\n", moves.join(","))
    };
    let log = (game(1) + &game(2)).repeat(1000);
    assert_eq!(pipe("moves --base 1 --expect winner --by recorded_result", &log).clean().rows(), ["A,2000,1.000000"]);
}

#[test]
fn a_result_may_stand_in_the_last_row() {
    for before in ["", "ongoing", "0"] {
        let game =
            |id: usize| format!("{id},1,{before}\n{id},4,{before}\n{id},2,{before}\n{id},5,{before}\n{id},3,X\n");
        let log = format!("game,move,winner\n{}", (1..=4000).map(game).collect::<String>());
        let ran = pipe("moves --long --base 1 --expect winner --by recorded_result", log).clean();
        assert_eq!((ran.rows(), ran.err.as_str()), (vec!["A,4000,1.000000"], ""));
    }
}

#[test]
fn drawings_may_stand_among_lines_of_text() {
    let log = "=======\nNEW MATCH\n=======\n\n[1] Ann (2, 2)\n. . .\n. X .\n. . .\n\nTurn 2 - Side 2\n  1 2 3\n1 O . .\n\
               2 . X .\n3 . . .\nthinking took 2 s\n\n[3] Ann (1, 2)\nO X .\n. ? X X\n. . .\n\n=======\nAll done\n";
    let ran = pipe("boards", log).says("the lines of text between the drawings are passed over");
    assert_eq!(ran.column("cells"), [".../.X./...", "O../.X./...", ""]);
}

#[test]
fn the_bottom_row_may_come_first() {
    let flags = "boards --board 4x3 --connect 3 --gravity";
    let boards = "XXXO/O.../....\nOX../.X../....\n";
    for order in ["", "--order rows-up"] {
        assert_eq!(
            pipe(&format!("{flags} {order}"), boards).clean().column("cells"),
            ["..../O.../XXXO", "..../.X../OX.."]
        );
    }
    // One such board is a fault, and so is one among others.
    assert_eq!(pipe(flags, "OX../.X../....\n").says("--order rows-up").column("problem"), ["floating"]);
    assert_eq!(pipe(flags, format!("{boards}..../..../X...\n")).column("problem"), ["floating", "floating", ""]);
    let large = "XXXXOOO/......./......./......./......./.......\n..XO.../..X..../......./......./......./.......\n";
    assert_kernels_agree_on(&large.repeat(1000), 0.9, &["boards --game connect-four"]);
}

#[test]
fn cells_may_be_pythons_bytes() {
    let boards = "tl,tm,tr,ml,mm,mr,bl,bm,br,class\nb'x',b'x',b'x',b'o',b'o',b'b',b'b',b'b',b'b',b'win'\n";
    assert_eq!(pipe("boards", boards).clean().column("cells"), ["XXX/OO./..."]);
    assert_eq!(pipe("moves --base 1", "id,moves\nb'g1',b'1 4 2 5 3'\n").clean().column("result"), ["A"]);
}

#[test]
fn a_ticket_may_have_signs_for_blanks_or_a_column_per_row() {
    let signs = r##"[{"no":1,"row_1":[1,"#",20,"#",40,"#",60,"#",80],"row_2":["#",10,"#",30,"#",50,"#",70,81],
                     "row_3":[2,"#",21,"#",41,"#",61,"#",82]}]"##;
    let rows = "ticket,row1,row2,row3\n1,1 20 40 60 80,10 30 50 70 81,2 21 41 61 82\n";
    for deck in [signs, rows] {
        assert_eq!(pipe("bingo score --calls 10,30,50,70,81", deck).clean().column("call"), ["5"], "{deck}");
    }
}

#[test]
fn a_card_is_found_by_its_id_however_that_is_saved() {
    let check = "bingo check 8 deck.csv --calls 1,2,3,4,5 --pattern line --keep buyer";
    let ran = two_cards("Serial No").run(&format!("{check} --format csv")).clean();
    assert_eq!([ran.column("won"), ran.column("buyer")], [["yes"], ["Bob"]]);
    assert!(two_cards("id").run(check).clean().out.ends_with("\nbuyer: Bob\n"));

    let deck = two_cards("id").read("deck.csv");
    Folder::new().with("deck.csv", deck.replace("\n8,", "\n8.0,")).run(check).clean();
    let unknown_name = deck.replacen("id", "Los", 1).replace("\n7,", "\n2,");
    Folder::new()
        .with("deck.csv", unknown_name)
        .run(&check.replace('8', "2"))
        .says("if 'Los' is the id, pass it to --id");
}

#[test]
fn show_takes_an_id_as_it_is_written() {
    let log = "id,moves\n007,14253\n7,142596\na|b,51\nb,59\n";
    let shown = |name: &str| {
        let ran = pipe(&format!("show {name} --base 1"), log).clean();
        assert_eq!(ran.err, "");
        ran.out.lines().next().unwrap().to_owned()
    };
    assert_eq!(shown("7"), "Game 7: B after 6 plies");
    assert_eq!(shown("007"), "Game 007: A after 5 plies");
    assert_eq!(shown("a|b"), "Game a|b: Pending after 2 plies");
}

#[test]
fn a_frequency_list_has_the_column_count() {
    for list in ["the 500\nice cream 29\n", "500 the\n29 ice cream\n"] {
        assert_eq!(pipe("words find --select word,count", list).clean().rows(), ["the,500", "ice cream,29"]);
    }
    let long = "the 500\n".repeat(10_000) + "of 29\n";
    assert_eq!(pipe("words find --where count<100 --by word", long).clean().rows(), ["of,1,1.000000"]);
}
