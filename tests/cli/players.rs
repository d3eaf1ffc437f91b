//! `standings`, `compare` and `review`.

use std::collections::{BTreeMap, BTreeSet};

use crate::kernels::assert_kernels_agree_on;
use crate::support::*;

const CUP: &str = include_str!("../../data/tournament.csv");
const A_WINS: &str = "1 4 2 5 3";
const B_WINS: &str = "1 4 2 5 9 6";

/// The wins, draws and losses of each player, in the order of their names.
fn records(ran: &Ran) -> String {
    let [players, wins, draws, losses] = ["player", "wins", "draws", "losses"].map(|name| ran.column(name));
    let rows = (0..players.len()).map(|row| format!("{} {}-{}-{}", players[row], wins[row], draws[row], losses[row]));
    join(rows.collect::<BTreeSet<_>>(), ", ")
}

fn generated(count: usize) -> String {
    run(&format!("generate moves -n {count} --notation cells --format csv --illegal 0.05")).out
}

#[test]
fn standings_equal_those_of_moves() {
    let (old, new) = (pipe("moves --review --standings first,second", CUP), pipe("standings", CUP).clean());
    let header = "rank,player,elo,elo_low,elo_high,games,wins,draws,losses,score";
    assert_eq!(
        (new.out.lines().next(), new.column("rank")),
        (Some(header), ["1", "2", "3", "4"].map(String::from).into())
    );
    let all_columns = old.out.lines().next().unwrap();
    assert_eq!(pipe(&format!("standings --select {all_columns}"), CUP).clean().out, old.out);
    assert_eq!(
        pipe("standings --head-to-head", CUP).out,
        pipe("moves --standings first,second --head-to-head", CUP).out
    );
    let by_group = pipe("standings --by input_result --seat-advantage", CUP);
    assert!(by_group.out.starts_with(&format!("input_result,{header},seat_advantage,")), "{by_group:?}");
    pipe("standings --select player,rating", CUP).refuses("the table has: rank, player,");
}

#[test]
fn players_are_found_under_their_usual_names() {
    for names in ["first,second", "Black,White", "Player 1,Player 2", "p0,p1", "player_0,player_1", "X,O"] {
        let log = format!("{names},moves\nann,bob,{A_WINS}\nbob,ann,{B_WINS}\n");
        assert_eq!(records(&pipe("standings --base 1", log).clean()), "ann 2-0-0, bob 0-0-2", "{names}");
    }
    let listed =
        |first: &str, second: &str, moves: &str| format!("{{\"players\":[{first},{second}],\"moves\":\"{moves}\"}}\n");
    let log = listed("\"Zo\\u00eb\"", "\"a, b\"", A_WINS) + &listed("\"a, b\"", "\"Zoë\"", B_WINS);
    assert_eq!(records(&pipe("standings --base 1", &log).clean()), "Zoë 2-0-0, a, b 0-0-2");
    assert_eq!(pipe("review --base 1", &log).column("player"), ["Zoë", "a, b"]);
    let from_pandas = format!("duo,moves\n\"['ann', 'bob']\",{A_WINS}\n");
    assert_eq!(records(&pipe("standings --base 1 --players duo", &from_pandas).clean()), "ann 1-0-0, bob 0-0-1");
    pipe("standings", from_pandas).refuses("cannot find the players: the columns are: duo, moves");
    pipe("standings --players first", CUP).refuses("has no such lists");
}

#[test]
fn columns_of_sides_follow_the_side_that_starts() {
    let log = "player_x,player_o,moves\nann,bob,X1 O4 X2 O5 X3\nann,bob,O1 X4 O2 X5 O3\nann,bob,O1 X4 O2 X5 O9 X6\n";
    let ran = pipe("standings --select player,wins,draws,losses,games_a", log).clean();
    assert_eq!((records(&ran).as_str(), ran.column("games_a")), ("ann 2-0-1, bob 1-0-2", vec!["1".into(), "2".into()]));
    assert_eq!(pipe("review", log).column("missed_wins"), ["0", "1"]);
}

#[test]
fn a_game_that_does_not_end_on_the_board_goes_by_its_record() {
    let log =
        format!("first,second,moves,winner\nann,bob,{A_WINS},ann\nann,bob,5 1,bob\nbob,ann,5 2,tie\nbob,ann,5 3,\n");
    let ran = pipe("standings --base 1", &log).says("the recorded result scores 2 games").says("leaves out 1 game");
    assert_eq!((ran.code, records(&ran).as_str()), (0, "ann 1-1-1, bob 1-1-1"));
    assert_eq!(records(&pipe("standings --base 1 --score-by moves", &log)), "ann 1-0-0, bob 0-0-1");

    let mislabelled = format!("first,second,moves,winner\nann,bob,{A_WINS},bob\n");
    let ran = pipe("standings --base 1", &mislabelled).says("(mismatch)");
    assert_eq!((ran.code, records(&ran).as_str()), (1, "ann 1-0-0, bob 0-0-1"));
    assert_eq!(records(&pipe("standings --base 1 --score-by recorded", mislabelled)), "ann 0-0-1, bob 1-0-0");
    pipe("standings --score-by recorded", "first,second,moves\nann,bob,51937\n").refuses("cannot find the recorded");
}

#[test]
fn a_log_of_results_needs_no_moves() {
    let with = |header: &str, [first, draw, second]: [&str; 3]| {
        pipe("standings", format!("Spring cup\n{header}\nann,bob,{first},9\nann,bob,{draw},9\nbob,ann,{second},8\n"))
    };
    for (header, labels) in [
        ("Player1,Player2,Winner,moves", ["ann", "tie", "ann"]),
        ("player1,player2,winner,total_moves", ["Player 1", "draw", "Player 2"]),
        ("black,white,result,length", ["1-0", "1/2-1/2", "0-1"]),
        ("p0,p1,returns,length", ["\"[1.0, -1.0]\"", "\"[0.0, 0.0]\"", "\"[-1.0, 1.0]\""]),
        ("p0,p1,winner,length", ["0", "-1", "1"]),
        ("first,second,result,length", ["1", "0.5", "0"]),
    ] {
        let ran = with(header, labels).says("the recorded result scores 3 games");
        assert_eq!((ran.code, records(&ran).as_str()), (0, "ann 2-1-0, bob 0-1-2"), "{header}");
    }
    with("first,second,winner,length", ["1", "0", "-1"]).says("it is read as --label '-1=B,0=Draw,1=A'");
    with("white,black,result,length", ["1-0", "1/2-1/2", "0-1"]).says("can be read in several ways");
    pipe("standings", "first,second,date\nann,bob,May\n").refuses("or name a column of results with --expect");
}

#[test]
fn the_moves_show_what_a_label_means() {
    let log = format!("first,second,moves,winner\nann,bob,{A_WINS},0\nann,bob,{B_WINS},1\nann,bob,5,0\n");
    let ran = pipe("standings --base 1", log);
    assert_eq!((ran.code, records(&ran).as_str()), (0, "ann 2-0-1, bob 1-0-2"));
    for (label, resigned) in [("B", "B"), ("A", "A")] {
        let log = format!("first,second,moves,winner\nB,A,{A_WINS},{label}\nB,A,5,{resigned}\n");
        assert_eq!(records(&pipe("standings --base 1", log)), "A 0-0-2, B 2-0-0");
    }
}

#[test]
fn compare_gives_the_textbook_figures() {
    let games = [("new,old,A", 230), ("old,new,B", 220), ("new,old,Draw", 150), ("old,new,A", 400), ("new,other,A", 7)];
    let log =
        "first,second,result\n".to_owned() + &join(games.map(|(game, count)| format!("{game}\n").repeat(count)), "");
    let ran = pipe("compare new old", &log);
    assert!(ran.rows()[0].starts_with("new,old,1000,,450,150,400,0.5250,17.4,"), "{ran:?}");
    // The normal approximations, which engine testers print, are close with so many games.
    let (score, variance): (f64, f64) = (0.525, (0.45 + 0.15 / 4.0 - 0.525 * 0.525) / 1000.0);
    let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
    let high = 1.0 / (1.0 + 10_f64.powf(-10.0 / 400.0));
    for (column, expected, tolerance) in [
        ("elo_low", elo(score - 1.96 * variance.sqrt()), 0.2),
        ("elo_high", elo(score + 1.96 * variance.sqrt()), 0.2),
        ("los", 0.9568, 0.0001),
        ("llr", (high - 0.5) * (2.0 * score - 0.5 - high) / (2.0 * variance), 0.01),
    ] {
        assert!((ran.column(column)[0].parse::<f64>().unwrap() - expected).abs() < tolerance, "{column}: {ran:?}");
    }
    let verdict = |flags: &str| pipe(&format!("compare {flags} --select verdict"), &log).rows()[0].to_owned();
    assert_eq!(
        ["new old", "new old --sprt -30,10", "old new --sprt 0,30"].map(verdict),
        ["continue", "better", "not-better"]
    );
    let sweep = pipe("compare new other", &log).says("one player has every point");
    assert_eq!(sweep.column("elo"), ["470.4"]);
}

#[test]
fn compare_lists_who_is_there() {
    pipe("compare Minimax noisy", CUP).refuses("there is no player 'Minimax'; the players are: 'greedy', 'minimax',");
    let log = "first,second,result\nann,bob,A\ncy,di,B\n";
    let ran = pipe("compare ann cy -q", log);
    ran.refuses("'ann' has no game against 'cy', but only against: 'bob'");
    pipe("compare ann bob --sprt 10,0", log).refuses("a lower and a higher");
}

#[test]
fn repeated_games_get_a_notice() {
    let log = "first,second,moves\n".to_owned() + &format!("new,old,{A_WINS}\nold,new,{A_WINS}\n").repeat(100);
    for command in ["standings", "compare new old"] {
        pipe(&format!("{command} --base 1"), &log).says("most games are repeats, with 2 distinct games among 200");
        pipe(&format!("{command} --base 1 --unique first,played"), &log).clean();
    }
}

#[test]
fn distinct_games_equal_a_naive_count() {
    for rules in ["", "--game connect-four", "--board 4x4 --connect 3"] {
        let log = run(&format!("generate moves {rules} -n 4000 --notation cells --format csv --illegal 0.05")).out;
        let log = format!("{log}{}", lines(log.lines().skip(500)));
        let first_game: Vec<&str> = log.lines().nth(1).unwrap().split(',').collect();
        let (new, old) = (first_game[1], first_game[2]);
        for filter in ["", "--where plies>6", "--where id>1000", "--unique id"] {
            let pair = format!("--where first={new}|{old} --where second={new}|{old}");
            let listed = pipe(&format!("moves {rules} {filter} {pair} --select first,played"), &log);
            let counted = pipe(&format!("compare {new} {old} {rules} {filter} --select games,distinct_games"), &log);
            let distinct: BTreeSet<&str> = listed.rows().into_iter().collect();
            assert_eq!(counted.rows(), [format!("{},{}", listed.rows().len(), distinct.len())], "{rules} {filter}");
        }
    }
}

#[test]
fn review_equals_a_naive_count_from_plies() {
    let log = generated(5000);
    let plies =
        pipe("plies --solve --players first,second --select player,mover,phase,flag,value_before,mistake", &log);
    for (flag, column) in [("", 0), ("--by mover", 1), ("--by phase", 2)] {
        let mut groups: BTreeMap<&str, [u32; 6]> = BTreeMap::new();
        for row in plies.rows() {
            let cells: Vec<&str> = row.split(',').collect();
            let [_, mover, _, flag, value, mistake] = cells[..] else { panic!("{row}") };
            let is_decision = flag != "illegal" && (value == mover || value == "Draw");
            let tests = [
                flag != "illegal",
                flag == "illegal",
                flag == "missed-win",
                flag == "missed-block",
                is_decision,
                mistake == "1",
            ];
            for (count, holds) in groups.entry(cells[column]).or_default().iter_mut().zip(tests) {
                *count += u32::from(holds);
            }
        }
        let row = |(name, counts): (&str, [u32; 6])| {
            format!("{name},{},{:.4}", join(counts, ","), 1.0 - f64::from(counts[5]) / f64::from(counts[4]))
        };
        let reviewed = pipe(&format!("review {flag}"), &log);
        assert_eq!(
            BTreeSet::from_iter(reviewed.rows().into_iter().map(String::from)),
            groups.into_iter().map(row).collect()
        );
    }
    assert_eq!(pipe("review --by phase", CUP).column("phase"), ["opening", "middle", "end"]);
}

#[test]
fn review_goes_by_whatever_the_log_names() {
    assert_eq!(pipe("review --base 1", "142596\n").clean().rows(), ["A,3,0,1,0,3,1,0.6667", "B,3,0,0,1,2,1,0.5000"]);
    assert_eq!(
        pipe("review --base 1", "first,second,moves\nann,ann,142596\n").clean().rows(),
        ["ann,6,0,1,1,5,2,0.6000"]
    );
    let attempts = include_str!("../../data/attempts.csv");
    assert_eq!(
        pipe("review --long --on-illegal skip --select player,illegal", attempts).rows(),
        ["greedy,0", "random,2"]
    );
    assert_eq!(
        pipe("review --game gomoku", "h8 a1 i8 a3 j8 a5 k8 a7 o15\n").clean().rows(),
        ["A,5,0,1,0,,,", "B,4,0,0,1,,,"]
    );
    assert_eq!(pipe("review --game connect4 --base 1 --select mistakes", "4455667\n").rows(), ["1", "1"]);
    pipe("review --by player --base 1", "id,moves\n1,142596\n").refuses("cannot find the players");
    pipe("moves --review --by first", CUP).says("use review --by first");
}

#[test]
fn kernels_agree() {
    let log = generated(6000);
    let first_game: Vec<&str> = log.lines().nth(1).unwrap().split(',').collect();
    let compare = format!("compare {} {}", first_game[1], first_game[2]);
    assert_kernels_agree_on(
        &log,
        0.5,
        &["standings", &compare, "review", "review --by second,phase", "moves --by ending"],
    );

    let cells = |row: &str| <[String; 4]>::try_from(row.split(',').map(String::from).collect::<Vec<_>>()).unwrap();
    let games: Vec<[String; 4]> = log.lines().skip(1).map(cells).collect();
    let rewards = |moves: &str| ["[1.0, -1.0]", "[-1.0, 1.0]", "[0.0, 0.0]"][moves.len() % 3];
    let json = games.iter().map(|[_, first, second, moves]| {
        format!(r#"{{"players": ["{first}", "{second}"], "moves": "{moves}", "returns": {}}}"#, rewards(moves))
    });
    assert_kernels_agree_on(
        &lines(json),
        0.5,
        &[
            "standings",
            &compare,
            "moves --keep players,returns",
            "moves --by players",
            "plies --keep returns --format jsonl",
            "review",
        ],
    );
    let results = games
        .iter()
        .map(|[id, first, second, moves]| format!("{id},{first},{second},{}", [first, second, "tie"][moves.len() % 3]));
    assert_kernels_agree_on(&format!("id,player1,player2,winner\n{}", lines(results)), 0.5, &["standings", &compare]);
}

#[test]
fn reports_show_the_blunders_of_every_player() {
    // The first player makes all the worst blunders for a long time, and the last makes one mild one.
    let weak = run("generate moves -n 9000 --notation cells").out;
    let log = format!(
        "step,first,second,moves\n{}9,late,weak,5287193\n",
        lines(weak.lines().enumerate().map(|(game, moves)| format!("{},weak,weak,{moves}", game / 1000)))
    );
    for command in ["review --by step", "moves --review"] {
        let folder = Folder::new().with("log.csv", &log);
        let page = |settings: &str| {
            folder.run(&format!("{settings} {command} log.csv --report page.html"));
            folder.read("page.html")
        };
        let html = page("GRIDTALLY_CHUNK_BYTES=20000");
        assert_eq!((html.matches("late (X)").count(), html.matches("weak (").count()), (1, 5), "{command}");
        assert_eq!(html.contains("<polyline"), command.starts_with("review"));
        assert_eq!(html, page("GRIDTALLY_SIMD=off"));
    }
    let folder = Folder::new().with("log.csv", "first,second,winner\n<b>,bob,bob\n");
    folder.run("standings log.csv --report page.html");
    assert!(folder.read("page.html").contains("&lt;b&gt;"));
}
