//! The columns of `plies` that make a training set, and `--write-base`.

use crate::support::*;

#[test]
fn values_are_from_the_movers_side() {
    let columns = "move,phase,mover_value,plies_left,move_values";
    let ran = pipe(&format!("plies --base 1 --solve --write-base 0 --select {columns}"), "12579\n").clean();
    assert_eq!(
        ran.rows()[..3],
        [
            "0,opening,0,9,0 0 0 0 0 0 0 0 0",
            "1,opening,0,8,. -1 -1 -1 0 -1 -1 -1 -1",
            "4,opening,1,5,. . 0 1 1 0 1 0 0"
        ]
    );
    assert_eq!(ran.column("phase")[3..], ["middle", "middle"]);
    // The values of the first moves of Connect Four are published.
    let opening = pipe("plies --game connect_four --base 1 --solve --select move_values --where ply=1", "45\n");
    assert_eq!(opening.rows(), ["-1 -1 0 1 0 -1 -1"]);
    pipe("plies --select mover_value", "51937\n").refuses("needs --solve");
    assert_eq!(pipe("plies --solve --select phase", "moves,phase\n59,warm-up\n").rows(), ["warm-up"; 2]);
}

#[test]
fn each_move_has_the_value_that_playing_it_gives() {
    for rules in ["", "--board 4x3 --connect 3 --gravity"] {
        let games = run(&format!("generate moves {rules} -n 6000 --notation cells")).out;
        let columns = "move,mover,value_after,mover_value,best_moves,move_values";
        for row in pipe(&format!("plies {rules} --solve --write-base 0 --select {columns}"), games).rows() {
            let [played, mover, after, value, best, values] = row.split(',').collect::<Vec<_>>()[..] else { panic!() };
            let values: Vec<&str> = values.split(' ').collect();
            let worth = if after == mover {
                "1"
            } else if after == "Draw" {
                "0"
            } else {
                "-1"
            };
            assert_eq!(values[played.parse::<usize>().unwrap()], worth, "{row}");
            assert_eq!(join((0..values.len()).filter(|&choice| values[choice] == value), " "), best, "{row}");
        }
    }
}

#[test]
fn the_output_counts_from_either_base() {
    let written = |flags: &str| pipe(&format!("moves --base 1 --select played,win_line,first_move {flags}"), "14253\n");
    assert_eq!(written("--write-base 0").rows(), ["0 3 1 4 2,0 1 2,0"]);
    assert_eq!(written("--write-as pairs --write-base 1").column("win_line"), ["[[1,1],[1,2],[1,3]]"]);
    written("--write-as algebraic --write-base 0").refuses("--write-base numbers cells and pairs");
}
