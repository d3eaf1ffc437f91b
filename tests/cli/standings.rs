//! Which games the standings count, and what they say about the rest.

use crate::support::*;

fn standings(flags: &str, games: &[&str]) -> Ran {
    pipe(&format!("moves --base 1 --standings a,b {flags}"), format!("a,b,moves\n{}", lines(games))).clean()
}

#[test]
fn self_play_counts_in_no_column() {
    let games = ["new,old,14253", "new,old,14253", "new,new,14253", "new,new,142596", "solo,solo,19"];
    let ran = standings("", &games).says("leave out 3 games of self-play");
    assert_eq!(ran.column("player"), ["new", "old"]);
    assert_eq!(ran.column("score"), ["1.0000", "0.0000"]);
    assert_eq!(standings("--review", &games).out, standings("--review", &games[..2]).out);
    assert!(standings("", &games[2..]).says("3 games of self-play").rows().is_empty());
}

#[test]
fn a_game_without_a_name_makes_no_player() {
    let games = ["ann,bob,14253", ",bob,142596", "ann,,142596", ",,14253", "\" \",cy,14253"];
    let ran = standings("--review", &games).says("leave out 4 games with no name");
    assert_eq!(ran.out, standings("--review", &games[..1]).out);
    assert!(!ran.err.contains("self-play"), "{ran:?}");
    let objects = "{\"a\":\"ann\",\"b\":7,\"moves\":\"14253\"}\n{\"a\":null,\"b\":7,\"moves\":\"14253\"}\n";
    assert_eq!(pipe("moves --standings a,b", objects).says("1 game with no name").column("player"), ["ann", "7"]);
}

#[test]
fn pools_that_never_meet_are_told() {
    standings("", &["p,q,14253", "r,s,14253"]).says("2 pools that never meet").says("only within a pool");
    // A game that is not finished links nobody.
    standings("", &["p,s,14253", "r,q,14253", "q,p,19", "t,u,14253"]).says("3 pools");
    assert_eq!(standings("", &["p,s,14253", "r,q,14253", "s,r,14253", "t,p,19"]).err, "");
}

#[test]
fn illegal_moves_count_against_their_player() {
    let ran = standings("--on-illegal skip", &["ann,bob,1411253", "bob,ann,142596"]);
    let columns = ["player", "attempts", "illegal", "illegal_rate"].map(|column| ran.column(column));
    assert_eq!(columns, [["ann", "bob"], ["8", "5"], ["2", "0"], ["0.2500", "0.0000"]]);
}

#[test]
fn each_group_has_a_table_of_its_own() {
    let log = |rows: &[&str]| format!("round,a,b,moves\n{}", lines(rows));
    let rows = ["2,ann,bob,142596", "1,ann,bob,14253", "1,cy,ann,123546879", "2,ann,ann,14253"];
    let table = |flags: &str, rows: &[&str]| {
        pipe(&format!("moves --base 1 --review --standings a,b {flags}"), log(rows)).clean().out
    };
    let of_round =
        |round: &str, rows: &[&str]| lines(table("", rows).lines().skip(1).map(|row| format!("{round},{row}")));
    let header = format!("round,{}\n", table("", &rows).lines().next().unwrap());
    assert_eq!(table("--by round", &rows), header + &of_round("1", &rows[1..3]) + &of_round("2", &rows[..1]));
}

#[test]
fn head_to_head_joins_both_seats() {
    let ran = standings("--head-to-head", &["ann,bob,14253", "bob,ann,123546879", "cy,ann,19"]);
    assert_eq!(ran.out.lines().next(), Some("player,opponent,games,wins,draws,losses,score,score_low,score_high"));
    let rows: Vec<&str> = ran.rows().iter().map(|row| row.rsplitn(3, ',').last().unwrap()).collect();
    assert_eq!(rows, ["ann,bob,2,1,1,0,0.7500", "ann,cy,1,0,0,0,", "bob,ann,2,0,1,1,0.2500", "cy,ann,1,0,0,0,"]);
}

#[test]
fn the_recorded_result_may_be_the_one_that_scores() {
    let log = "a,b,winner,moves\nann,bob,bob,19\n";
    let wins =
        |flags: &str| pipe(&format!("moves --base 1 --standings a,b --expect winner {flags}"), log).column("wins");
    assert_eq!([wins(""), wins("--score-by recorded")], [["0", "0"], ["1", "0"]]);
    pipe("moves --standings a,b --score-by recorded", log).refuses("--expect");
}

#[test]
fn merged_counts_give_the_standings_of_the_whole() {
    let log = run("generate moves -n 600 --format csv").out;
    let folder = Folder::new().with("all", &log);
    for (by, columns) in [("first,second,result", 16), ("result,second,illegal_b,first,plies,illegal_a", 22)] {
        for (part, condition) in [("one", "plies<7"), ("two", "plies>=7")] {
            folder.run(&format!("moves all --where {condition} --by {by} -o {part}")).clean();
        }
        let table = |command: &str| {
            let out = folder.run(&format!("{command} --standings first,second --seat-advantage")).clean().out;
            lines(out.lines().map(|row| join(row.split(',').take(columns), ",")))
        };
        assert_eq!(table("merge one two"), table("moves all"));
    }
    folder.run("merge one --standings white,black").refuses("--by white,black,result");
}

#[test]
fn ratings_of_very_many_players_are_told_to_be_approximate() {
    let games: Vec<String> = (0..1001).map(|player| format!("p{player},p{},14253", player + 1)).collect();
    standings("", &games.iter().map(String::as_str).collect::<Vec<_>>()).says("approximate");
}
