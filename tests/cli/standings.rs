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
