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
3 │  X1  │  X3  │      │
  ├──────┼──────┼──────┤
2 │ [O2] │ [O4] │ [O6] │
  ├──────┼──────┼──────┤
1 │      │      │  X5  │
  └──────┴──────┴──────┘
     a      b      c
ply 2: O (di\\u{1b}) plays a2: mistake (Draw to A); better is b2
ply 3: X (cy) plays a2: illegal
ply 4: O (di\\u{1b}) plays b2: missed-block; better is c3
ply 5: X (cy) plays c1: missed-win, mistake (A to B); better is c3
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

#[test]
fn a_large_board_has_coordinates_and_fits_a_terminal() {
    let games = run("generate moves --game gomoku -n 20 --notation cells").out;
    let longest = games.lines().max_by_key(|game| game.len()).unwrap();
    assert!(longest.split(' ').count() >= 100);
    let drawing = pipe("show 1 --game gomoku --base 1", longest).out;
    assert!(drawing.lines().take(17).all(|line| line.chars().count() <= 80), "{drawing}");

    let drawing = pipe("show 1 --game gomoku --skip-i", "h8 a1 j8 a3 k8 a5 l8 a7 p15 a9 m8\n").out;
    assert!(drawing.contains("\n 8   .   .   .   .   .   .   .  X1* X3* X5* X7*X11*  .   .   .\n"), "{drawing}");
    assert!(drawing.contains("\n     a   b   c   d   e   f   g   h   j   k   l   m   n   o   p\n"), "{drawing}");
    assert!(drawing.contains("ply 9: X plays p15: missed-win; better is g8 or m8\n"), "{drawing}");
}

#[test]
fn steps_draw_the_board_after_every_move() {
    let drawing = pipe("show 1 --base 1 --steps --solve", "12579\n").clean().out;
    assert_eq!((drawing.matches('┌').count(), drawing.matches("X1").count(), drawing.matches("O4").count()), (5, 5, 2));
    assert!(
        drawing.contains("\nply 1: X plays 1\n┌") && drawing.contains("plays 2: mistake (Draw to A); better is 5\n")
    );
}
