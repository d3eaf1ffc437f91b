//! `show`.

use crate::support::*;

const LOG: &str = "id,first,second,moves\ng1,ann,bob,55\ng2,cy,\"di\u{1B}\",1442596\n";

#[test]
fn a_game_is_drawn_with_its_line_and_its_flagged_moves() {
    let ran =
        pipe("show g2 --base 1 --on-illegal skip --players first,second --solve --write-as algebraic", LOG).clean();
    let expected = "\
Game g2: B after 6 plies
┌──────┬──────┬──────┐
│  X1  │  X3  │      │
├──────┼──────┼──────┤
│ [O2] │ [O4] │ [O6] │
├──────┼──────┼──────┤
│      │      │  X5  │
└──────┴──────┴──────┘
ply 2: O (di\\u{1b}) plays a2: mistake (Draw to A)
ply 3: X (cy) plays a2: illegal
ply 4: O (di\\u{1b}) plays b2: missed-block
ply 5: X (cy) plays c1: missed-win, mistake (A to B)
ply 6: O (di\\u{1b}) plays c2: win
";
    assert_eq!(ran.out, expected);
}

#[test]
fn the_problems_of_other_games_are_not_told() {
    assert_eq!(pipe("show 2 --base 1", "55\n14253\n").clean().err, "");
}

#[test]
fn a_name_that_no_game_or_several_have_is_told() {
    assert_eq!(pipe("show g3 --base 1", LOG).says("there is no game 'g3'").code, 2);
    pipe("show g --base 1", "id,moves\ng,14253\ng,19\n").clean().says("2 games have that name");
}
