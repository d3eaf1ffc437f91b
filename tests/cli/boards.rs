use std::collections::HashMap;

use gridtally::game::Rules;

use crate::reference::{Grid, flags};
use crate::support::*;

#[test]
fn one_board_in_every_layout() {
    let inputs = [
        "XOX.O.X..",
        "xox/_o_/x--",
        "XOX4O6X89",
        "XOX O X  ",
        "X O X . O . X . .",
        r#"["XOX"," O ","X  "]"#,
        r#"[["x","o","x"],["","o",null],["x"," ",""]]"#,
        "x,o,x,b,o,b,x,b,b,positive",
        "1,x,o,x,b,o,b,x,b,b",
        "class,BR,BM,BL,MR,MM,ML,TR,TM,TL\ntrue,b,b,x,b,o,b,x,o,x",
        "id,state\n1,XOX O X  ",
        r#"{"id": 1, "input": {"board": ["XOX", " O ", "X  "]}}"#,
        "[\n  [\"X\", \"O\", \"X\"],\n  [\"\", \"O\", \"\"],\n  [\"X\", \"\", \"\"]\n]",
        "XOX\n.O.\nX..",
        "X|O|X\n-+-+-\n |O| \n-+-+-\nX| | ",
        "X|O|X\n-|-|-\n |O|\n-|-|-\nX| |",
        "Board 1:\n X | O | X\n-----------\n   | O |\n-----------\n X |   |",
        "[ X O X ]\n[ _ O _ ]\n[ X _ _ ]",
        "┌───┬───┬───┐\n│ X │ O │ X │\n├───┼───┼───┤\n│ 4 │ O │ 6 │\n├───┼───┼───┤\n│ X │   │   │\n└───┴───┴───┘",
    ];
    for input in inputs {
        assert_eq!(pipe("boards", input).clean().rows(), ["1,XOX/.O./X..,Pending,"], "{input}");
    }
    assert_eq!(pipe("boards --marks 1,-1", "1,-1,1,0,-1,0,1,0,0").column("cells"), ["XOX/.O./X.."]);
    assert_eq!(pipe("boards -s", "XOX\n.O.\nX..\n".repeat(9000)).rows(), ["Pending,9000,1.000000"]);
}

#[test]
fn unreachable_and_unreadable_boards() {
    let ran = pipe("boards", "XX.......\nXXXOOO...\nXXXOO.O..\nXOX\nXOX.Q.X..\n120010000\n");
    assert_eq!(ran.column("result"), ["Pending", "Both", "X", "Invalid", "Invalid", "Invalid"]);
    assert_eq!(
        ran.column("problem"),
        ["turn-order", "after-end", "after-end", "unreadable", "unreadable", "unreadable"]
    );
    assert_eq!(["x", "o", "any"].map(|first| pipe(&format!("boards --first {first}"), "O........").code), [1, 0, 0]);
    assert_eq!(pipe("boards --gravity", "X........\n...X..O..").column("problem"), ["floating", "turn-order"]);
}

#[test]
fn every_small_board_agrees_with_a_search() {
    let exact = Rules::new(4, 2, 2).unwrap().with_exact(true);
    let one_row = Rules::new(8, 1, 2).unwrap().with_exact(true);
    for rules in [Rules::TIC_TAC_TOE, Rules::TIC_TAC_TOE.with_gravity(true), exact, exact.with_gravity(true), one_row] {
        let (reachable, cells, mut known) =
            (Grid::reachable(rules), (rules.width() * rules.height()) as u32, HashMap::new());
        let grid = |code: usize| Grid {
            rules,
            cells: (0..cells).map(|cell| ['.', 'X', 'O'][code / 3_usize.pow(cell) % 3]).collect(),
        };
        let grids: Vec<Grid> = (0..3_usize.pow(cells)).map(grid).collect();
        let ran = pipe(&format!("boards --solve {}", flags(rules)), lines(grids.iter().map(Grid::spelt)));
        let [results, problems, values, best_moves] =
            ["result", "problem", "value", "best_moves"].map(|name| ran.column(name));
        for (index, grid) in grids.iter().enumerate() {
            assert_eq!(
                [&results[index], &problems[index]],
                [grid.result(), grid.problem()],
                "{rules}: {}",
                grid.spelt()
            );
            if reachable.contains(grid) {
                let value = grid.value(&mut known);
                let best = grid
                    .children()
                    .into_iter()
                    .filter(|(_, child)| child.value(&mut known) == value)
                    .map(|(choice, _)| choice + 1);
                assert_eq!(
                    [&problems[index], &values[index], &best_moves[index]],
                    ["", ["O", "Draw", "X"][(value + 1) as usize], &join(best, " ")]
                );
            } else if !rules.has_gravity() && !rules.is_exact() {
                // Under plain rules, the last move gives away every position that play cannot reach.
                assert_ne!(problems[index], "", "{}", grid.spelt());
            }
        }
    }
}

#[test]
fn the_winner_hurries_and_a_draw_fills_the_board() {
    assert_eq!(
        pipe("boards --solve", ".........\nXO.......\nXX.OO....\nXXXOO....").column("plies_left"),
        ["9", "5", "1", "0"]
    );
}
