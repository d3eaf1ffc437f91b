//! A guess must explain the file. Counters and settings are legal moves and balls too, but they make no games.

use crate::support::{Folder, lines, pipe};

/// Card 7 wins on 4, 9, 12, 1, 15, and card 8 on 1 to 5.
pub fn two_cards(id_name: &str) -> Folder {
    let header = "B1,B2,B3,B4,B5,I1,I2,I3,I4,I5,N1,N2,N3,N4,N5,G1,G2,G3,G4,G5,O1,O2,O3,O4,O5,buyer";
    let rest = "16,17,18,19,20,31,32,FREE,34,35,46,47,48,49,50,61,62,63,64,65";
    let deck = format!("{id_name},{header}\n7,4,9,12,1,15,{rest},Ann\n8,1,2,3,4,5,{rest},Bob\n");
    Folder::new().with("deck.csv", deck)
}

#[test]
fn a_log_of_results_has_no_moves() {
    let results = |name: &str| format!("id,winner,{name},seconds\n1,mcts,13,0.5\n2,random,24,1.25\n3,Draw,42,2.75\n");
    for name in ["total_moves", "moves"] {
        pipe("moves --game connect-four", results(name)).refuses("have '13', '24', '42', which do not play as games");
    }
    let flagged = pipe("moves --game connect-four --moves total_moves", results("total_moves"));
    assert_eq!(flagged.clean().column("plies"), ["2", "2", "2"]);
    pipe("moves --game connect-four --base 1", results("moves")).says("if it counts them, the log has no moves");

    let rows = (0..9).map(|game| format!("g{game},AI,{},6,7,{}", 1 + game % 3, 300 + 97 * game));
    pipe("moves --game connect-four", format!("game_id,victor,nivel,alto,ancho,nodos\n{}", lines(rows)))
        .refuses("cannot find the moves");
    let pretty = lines((5..9).map(|turns| format!("{{\n  \"agent\": \"ann\",\n  \"turns\": {turns}\n}}")));
    pipe("moves", pretty).refuses("cannot find the moves");
}

#[test]
fn the_moves_are_found_beside_larger_counters() {
    let log = "who,nodes,zuege\nann,1839201177,14253\nbob,2210384950,142596\ncy,7700123001,51\n";
    assert_eq!(pipe("moves", log).says("--moves zuege").column("result"), ["A", "B", "Pending"]);
}

#[test]
fn stray_keys_do_not_outweigh_the_moves() {
    let log = format!("{{\"move0\":5,\"move3\":1}}\n{}", "{\"moves\":[1,4,2,5,9,6]}\n".repeat(5));
    assert_eq!(pipe("moves", log).column("result")[1..], ["B"; 5]);
}

#[test]
fn a_hint_must_give_games() {
    // These are games on a 4x4 board. On that of gomoku they are legal too, but they keep to its top edge.
    let ran = pipe("moves", "1 16 2 15 3 14 4\n13 1 14 2 11 3 12 4\n".repeat(3)).says("most of the sample");
    assert!(!ran.err.contains("gomoku"), "{ran:?}");
    pipe("moves", "4455667\n1212121\n".repeat(3)).says("it reads well with --game connect-four");
}

#[test]
fn zero_is_no_mark_on_boards_without_x() {
    let ran =
        pipe("boards", "c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,1,1,-1,-1,0,0,0,0\n1,0,0,0,-1,0,0,0,0\n0,0,0,0,1,0,0,0,0\n");
    assert!(!ran.err.contains("mark O"), "{ran:?}");
    ran.says("--marks 1,-1");
}

#[test]
fn statistics_are_neither_boards_nor_cards() {
    let table = "team,won,drawn,lost,goals,shots,fouls,corners,saves,cups,points\nann,3,1,2,9,30,14,8,11,0,10\n";
    pipe("bingo audit", table).refuses("the numbers there make no usual card");
    let wide = "team,aa,bb,cc,dd,ee,ff,gg,hh,ii\nann,3,1,2,9,30,14,8,11,5\nbob,11,12,13,14,15,16,17,18,19\n";
    pipe("boards", wide).refuses("have no stones");
}

#[test]
fn a_counter_is_not_the_calls() {
    let winner = |calls: &str| two_cards("id").with("c.csv", calls).run("bingo score deck.csv -c c.csv --prizes line");
    for calls in [
        "Number,Call\n1,B4\n2,B9\n3,B12\n4,B1\n5,B15\n",
        "Number,Kugel\n1,4\n2,9\n3,12\n4,1\n5,15\n",
        "position,ball\n4,1\n6,2\n7,3\n1,4\n8,5\n2,9\n3,12\n5,15\n",
    ] {
        assert_eq!(winner(calls).clean().rows(), ["line,7,5,15"], "{calls}");
    }
    winner("Number,Time\n1,19:00\n2,19:01\n3,19:02\n").refuses("'Number' only counts the rows");
    winner("ball,nth\n1,4\n2,6\n3,7\n4,1\n5,8\n9,2\n").says("if another column has that order, name it order");
}

#[test]
fn each_deck_with_its_own_calls_has_its_own_prizes() {
    let card = "\n\n1 2\n3 4\n";
    let folder = Folder::new().with("a.txt", format!("Calls: 1,2{card}")).with("b.txt", format!("Calls: 1,4,3{card}"));
    let ran = folder.run("bingo score a.txt b.txt --prizes rows --select file,call").says("another game");
    assert_eq!(ran.rows(), ["a.txt,2", "b.txt,3"]);
}

#[test]
fn faulty_tickets_are_named() {
    let ticket = "1,0,20,0,40,0,60,0,80,0,10,0,30,0,50,0,70,81,2,0,21,0,41,0,61,0,82";
    pipe("bingo score --size 9x3 --calls 1", format!("[{ticket},{ticket}]\n")).says("2 cards run together");
    let short = format!("[{}]\n", ticket.replacen("20", "0", 1));
    pipe("bingo score --calls 1,40,60,80", &short).says("a row without five numbers");
    pipe("bingo check 1 --calls 1,40,60,80", &short).says("this ticket has a row without five numbers");
}

#[test]
fn prizes_cannot_be_merged() {
    let folder = two_cards("id");
    folder.run("bingo score deck.csv --calls 1,2,3,4,5 --prizes line --summary -o part.csv").clean();
    folder.run("merge part.csv part.csv").refuses("the winners of the prize 'line' cannot be added up");
    assert_eq!(pipe("merge", "prize,count,share\nmug,2,1.0\n").clean().rows(), ["mug,2,1.000000"]);
}

#[test]
fn json_that_is_too_deep_to_end_is_refused() {
    for start in ["{\"moves\":", "{\"games\":", ""] {
        assert_eq!(pipe("moves", format!("{start}{}\n", "[".repeat(100))).code, 2, "{start}");
    }
    pipe("moves", format!("{{\"moves\":{}\n", "[".repeat(100))).refuses("deeper than the limit of 64");
}

#[test]
fn a_refusal_shows_the_value_that_failed() {
    let deck = r#"[{"no":1,"top":[5,"oops",24],"low":[6,"oops",25]},{"no":2,"top":[7,"oops",26],"low":[8,"oops",27]}]"#;
    pipe("bingo audit --cells top,low --holds numbers", deck).refuses("'oops' is not a cell");
    pipe("moves", "id,moves\ng1,to be filled in\n").refuses("on line 2, 'to be filled in' is not moves");
    pipe("boards", "\"X,X,_,O,O,_,_,_,_,win,2\"\n\"X,_,_,_,_,_,_,_,_,tie,4\"\n").refuses("one pair of quotes");
    let lists = r#"{"easy":[[[0,0,1],[0,2,0],[0,0,0]],[[1,1,0],[2,0,0],[0,0,0]]],"hard":[[[1,2,1],[0,2,0],[0,0,0]]]}"#;
    pipe("boards", lists).refuses("--marks 1,2");
}
