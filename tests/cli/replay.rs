//! `bingo replay`, and the cards that take part in a game.

use crate::reference::Dice;
use crate::support::*;

/// Three cards of 2x2. The first is not sold.
const DECK: &str = "id,r1c1,r1c2,r2c1,r2c2,sold,buyer\na,1,2,3,4,no,\nb,1,2,5,6,yes,Ann <Lee>\nc,7,8,9,10,yes,Bo\n";

fn replay(flags: &str, log: &str) -> Ran {
    Folder::new().with("deck.csv", DECK).pipe(&format!("bingo replay --deck deck.csv -p rows {flags}"), log)
}

#[test]
fn a_log_equals_a_run_for_each_game() {
    let mut dice = Dice(25);
    let items = lines((0..30).map(|item| format!("word {item}")));
    for (generate, balls, prizes, in_play) in [
        ("--balls 75 -n 600", 75, "line,two-lines,corners+x,full-house", ""),
        ("--balls 90 -n 300", 90, "line,two-lines,corners,full-house", "--in-play card>40"),
        ("-n 40", 400, "rows,blackout", "--in-play card<=30"),
        ("--items items --size 3x3 --free-centre -n 50", 33, "line,full-house", ""),
    ] {
        let folder = Folder::new().with("items", &items);
        folder.run(&format!("generate bingo {generate} --seed 3 -o deck")).clean();
        let call = |ball: usize| if generate.contains("items") { format!("Word {ball}") } else { ball.to_string() };
        let mut draw_game = |_| {
            let count = 5 + dice.below(balls - 4);
            join(dice.shuffled(1..=balls).into_iter().take(count).map(call), ";")
        };
        let games: Vec<String> = (0..300).map(&mut draw_game).collect();
        let log = format!("game,calls\n{}", lines(games.iter().zip(1..).map(|(calls, id)| format!("g{id},{calls}"))));
        let command = format!("bingo replay --deck deck --prizes {prizes} {in_play}");
        let ran = folder.pipe(&command, &log).clean();
        for way in ["GRIDTALLY_CHUNK_BYTES=900", "GRIDTALLY_SIMD=baseline"] {
            assert_eq!(folder.pipe(&format!("{way} {command}"), &log).out, ran.out);
        }

        for game in (0..games.len()).step_by(23) {
            std::fs::write(folder.0.path().join("calls"), games[game].replace(';', "\n")).unwrap();
            let single = folder.run(&format!("bingo score deck --calls calls --prizes {prizes} {in_play}")).clean();
            let mut expected = Vec::new();
            for prize in prizes.split(',') {
                let won = single.rows().into_iter().filter(|row| row.starts_with(&format!("{prize},")));
                let before = expected.len();
                expected.extend(won.map(|row| format!("g{},{row},", game + 1)));
                if expected.len() == before {
                    expected.push(format!("g{},{prize},,,,", game + 1));
                }
            }
            let of_game = ran.rows().into_iter().filter(|row| row.starts_with(&format!("g{},", game + 1)));
            assert_eq!(of_game.collect::<Vec<_>>(), expected, "{generate}");
        }
    }
}

#[test]
fn a_log_may_have_any_layout() {
    for (flags, log) in [
        ("", "9 7 10 3\n6 1 4 5 2\n"),
        ("", "Friday night\n\n9,7,10,3\r\n6,1,4,5,2\r\n"),
        ("", "1,9 7 10 3\n2,6 1 4 5 2\n"),
        ("", "1,9,7,10,3,\n2,6,1,4,5,2\n"),
        ("", "Game;Caller;Calls\n1;Ann;9,7,10,3\n2;Bo;6,1,4,5,2\n"),
        ("", "game,history\n1,\"[9, 7, 10, 3]\"\n2,\"[6, 1, 4, 5, 2]\"\n"),
        ("", "game,call1,call2,call3,call4,call5\n1,9,7,10,3,\n2,6,1,4,5,2.0\n"),
        ("", ",0,1,2,3,4\n0,9,7,10,3,\n1,6,1,4,5,2.0\n"),
        ("", "{\"game\":1,\"calls\":[9,7,10,3]}\n{\"game\":2,\"calls\":[\"B6\",\"B-1\",4,5,2]}\n"),
        ("", "[[9,7,10,3],[6,1,4,5,2]]\n"),
        ("", "{\"hall\":\"A\",\"games\":[{\"balls\":[9,7,10,3]},{\"balls\":[6,1,4,5,2]}]}\n"),
        ("--calls b", "a,b\n1 2 3 4,9 7 10 3\n1 2 3 4,6 1 4 5 2\n"),
        ("--long", "game,ball\n1,9\n1,7\n1,10\n2,6\n2,1\n2,4\n2,5\n"),
        ("--long", "game,call,number\n1,3,10\n1,1,9\n1,2,7\n2,1,6\n2,2,1\n2,3,4\n2,4,5\n"),
    ] {
        assert_eq!(replay(flags, log).clean().rows(), ["1,rows,c,3,10,", "2,rows,b,4,5,"], "{log}");
    }
    replay("", "game,ball\n1,9\n1,7\n1,10\n").refuses("--long");
    replay("", "game,seconds,winner\n1,95,a\n2,71,b\n").refuses("cannot find the calls");
    replay("", "game,a,b\ng1,1 2 3 4,9 7 10 3\n").refuses("--calls");
}

#[test]
fn a_bad_game_is_a_row_with_a_problem() {
    let folder = Folder::new();
    folder.run("generate bingo --balls 75 -n 2 --seed 3 -o deck").clean();
    let log = "game,calls\na,1 2 1\nb,1 76\nc,1 x2\nd,B-20\ne,\nf,1 2\n";
    let ran = folder
        .pipe("bingo replay --deck deck -p line", log)
        .says("<stdin>:2: '1' is called twice")
        .says(":3: 76 is no ball");
    let problems = ["repeated-call", "unknown-ball", "unreadable", "unreadable", "", ""];
    assert_eq!((ran.code, ran.column("problem")), (1, problems.map(String::from).to_vec()));
    assert_eq!(replay("", "7 7 8\n1 2\n").rows(), ["1,rows,c,3,8,repeated-call", "2,rows,a,2,2,", "2,rows,b,2,2,"]);
    assert_eq!(replay("", "call1,call2,call3\n1,,2\n7,8,\n").column("problem"), ["unreadable", ""]);
    assert_eq!(replay("", "[1,null,2]\n[7,8,null]\n1,,2\n").column("problem"), ["unreadable", "", "unreadable"]);
    assert_eq!(replay("", "oops,1,2,3,4\n7,8,9,10\n9,10,1,3\n").column("problem"), ["unreadable", "", ""]);
    replay("--long", "game,call\n1,1\n1,2\n1,3\n1,4\n").refuses("only counts them");
    let lost_row = "game,call,ball\n1,1,7\n1,2,8\n2,1,7\n2,3,8\n";
    assert_eq!(replay("--long", lost_row).says("at number 2").column("problem"), ["", "unreadable"]);
}

#[test]
fn a_bad_card_is_left_out_and_listed_among_the_rejects() {
    let folder = Folder::new().with("deck.csv", format!("{DECK}d,1,?!,3,4,yes,\n"));
    let ran =
        folder.pipe("bingo replay --deck deck.csv -p rows --rejects bad.csv", "3 4\n7 7\n").says("2 of 6 records");
    assert_eq!(ran.column("card"), ["a", ""]);
    let places: Vec<String> = folder.read("bad.csv").lines().map(|row| join(row.split(',').take(2), ":")).collect();
    assert_eq!(places, ["file:line", "deck.csv:5", "<stdin>:2"]);
}

#[test]
fn recorded_winners_are_compared_as_a_set() {
    let log = "calls,winner\n7 8,c\n1 2,b a\n1 2,\"[\"\"A\"\", \"\"B\"\"]\"\n1 3,\n1 2,a\n7 8,\n1 3,c\n";
    let ran =
        replay("--expect winner --unique game", log).says("the log has 'a', but rows is won by 'a' and 'b' on call 2");
    assert_eq!(ran.column("problem"), ["", "", "", "", "mismatch", "mismatch", "mismatch"]);
    assert_eq!(replay("--expect winner -s", log).rows(), ["rows,,4,0.571429", "rows,mismatch,3,0.428571"]);
    assert_eq!(replay("--long --expect winner", "game,ball,winner\n1,7,\n1,8,c\n").clean().column("card"), ["c"]);
}

#[test]
fn only_the_cards_in_play_take_part() {
    let folder = Folder::new().with("deck.csv", DECK);
    let game = "deck.csv --calls 3,4,1,2,5,6";
    let prizes = format!("bingo score {game} --prizes rows,full-house");
    assert_eq!(folder.run(&format!("{prizes} --in-play sold=yes")).clean().rows(), ["rows,b,4,2", "full-house,b,6,6"]);
    let filtered = folder.run(&format!("{prizes} --where sold=yes")).says("--in-play");
    assert!(filtered.rows().is_empty() && !filtered.err.contains("case"));
    assert_eq!(folder.run(&format!("{prizes} --where prize=rows")).clean().err, "");

    assert_eq!(folder.run(&format!("bingo score {game} --in-play sold=yes")).column("card"), ["b", "c"]);
    assert_eq!(folder.run(&format!("bingo score {game} --in-play sold=yes --top 1")).column("card"), ["b"]);
    assert_eq!(folder.run(&format!("bingo check a {game}")).code, 0);
    let unsold = folder.run(&format!("bingo check a {game} --in-play sold=yes"));
    assert!(unsold.code == 1 && unsold.out.contains("Card a is not in play"));
    assert_eq!(replay("--in-play sold=yes", "1 2\n").clean().column("card"), ["b"]);

    let page = folder.run("bingo print deck.csv --in-play sold=yes --keep buyer").clean().out;
    assert!(page.matches("<article").count() == 2 && page.contains(">Ann &lt;Lee&gt;</span><b>b</b>"), "{page}");

    folder.run(&format!("{prizes} --in-play sold=Yes")).says("in another case");
    folder.run(&format!("{prizes} --in-play sold=maybe")).says("holds for no record");
    folder.run(&format!("{prizes} --in-play paid=yes")).refuses("--in-play names the column 'paid'");
}

#[test]
fn cards_in_play_give_what_a_deck_of_only_those_gives() {
    let deck = run("generate bingo --balls 75 -n 3000 --seed 3").out;
    let rows: Vec<String> = deck
        .lines()
        .enumerate()
        .map(|(row, line)| format!("{line},{}", if row == 0 { "sold".to_owned() } else { (row % 3).to_string() }))
        .collect();
    let without_ids = || rows.iter().map(|row| row.split_once(',').unwrap().1);
    let folder = Folder::new()
        .with("all", lines(&rows))
        .with("sold", lines(rows.iter().filter(|row| row.ends_with(['d', '1']))))
        .with("no-ids", lines(without_ids()))
        .with("first", lines(without_ids().take(1 + 2000)));
    let calls = format!("--calls {}", join(Dice(1).shuffled(1..=75), ","));
    for command in [
        format!("score {calls} -p line"),
        format!("score {calls} -p line -s"),
        format!("score {calls} -p line --by call"),
        format!("score {calls} --prizes line,full-house"),
        "simulate -p line --games 300".to_owned(),
    ] {
        let out = |deck: &str| folder.run(&format!("GRIDTALLY_CHUNK_BYTES=9000 bingo {command} {deck}")).clean().out;
        assert_eq!(out("all --in-play sold=1"), out("sold"), "{command}");
        assert_eq!(out("no-ids --in-play card<=2000"), out("first"), "{command}");
    }
}

#[test]
fn a_second_deck_goes_on_from_the_first() {
    let folder = Folder::new().with("items", lines('a'..='z'));
    for kind in ["--balls 90", "--items items"] {
        let ids = folder.run(&format!("generate bingo {kind} -n 2 --seed 1 --first-id 501")).clean().column("id");
        assert_eq!(ids, ["501", "502"]);
    }
    run("generate bingo --first-id 5").refuses("grids have no ids");
}

#[test]
fn a_short_list_is_dealt_in_different_arrangements() {
    let folder =
        Folder::new().with("class", lines((0..24).map(|item| format!("word {item}")))).with("four", "aa\nbb\ncc\ndd\n");
    let ran = folder
        .run("generate bingo --items class -n 30 --seed 1")
        .clean()
        .says("the centre is free")
        .says("differ in arrangement");
    assert_eq!(ran.column("r3c3"), ["FREE"; 30]);

    let all = folder.run("generate bingo --items four --size 2x2 -n 24 --seed 1").clean();
    let cards: std::collections::BTreeSet<_> =
        all.rows().into_iter().map(|row| row.split_once(',').unwrap().1).collect();
    assert_eq!(cards.len(), 24);
    folder.run("generate bingo --items four --size 2x2 -n 25").refuses("the list needs 5, and it has 4");
}

#[test]
fn score_points_here_when_its_calls_are_those_of_several_games() {
    for calls in [
        "game,calls\n1,1 2\n2,7 8\n",
        "{\"game\":1,\"calls\":[1,2]}\n{\"game\":2,\"calls\":[7,8]}\n",
        "1 2 3 4\n4 3 2 1\n",
    ] {
        Folder::new()
            .with("deck.csv", DECK)
            .with("calls", calls)
            .run("bingo score deck.csv --calls calls")
            .says("bingo replay");
    }
}
