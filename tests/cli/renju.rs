//! Renju against a naive referee, and the files that name it.

use crate::reference::Dice;
use crate::support::*;

const SIDE: i32 = 15;
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

type Point = (i32, i32);

#[derive(Clone, Default)]
struct Stones(std::collections::BTreeMap<Point, char>);

impl Stones {
    fn with(&self, point: Point, colour: char) -> Self {
        let mut stones = self.clone();
        stones.0.insert(point, colour);
        stones
    }

    /// The unbroken stones through `point`.
    fn run(&self, point: Point, (down, right): Point) -> Vec<Point> {
        let along = |sign: i32| (1..).map(move |step| (point.0 + sign * step * down, point.1 + sign * step * right));
        let is_own = |other: &Point| self.0.get(other) == self.0.get(&point);
        along(-1).take_while(is_own).chain([point]).chain(along(1).take_while(is_own)).collect()
    }

    fn empty_points_near(&self, point: Point, (down, right): Point) -> Vec<Point> {
        let points = (-4..=4).map(|step| (point.0 + step * down, point.1 + step * right));
        points
            .filter(|other| (0..SIDE).contains(&other.0) && (0..SIDE).contains(&other.1) && !self.0.contains_key(other))
            .collect()
    }

    /// For each way to make five with `point` and one more stone, the four stones that are there.
    fn fours(&self, point: Point, step: Point) -> Vec<Vec<Point>> {
        let four = |gap: Point| {
            let mut run = self.with(gap, 'X').run(point, step);
            let is_five = run.len() == 5 && run.contains(&gap);
            run.retain(|&stone| stone != gap);
            run.sort_unstable();
            is_five.then_some(run)
        };
        self.empty_points_near(point, step).into_iter().filter_map(four).collect()
    }

    /// How the game ends by the stone on `point`, which is on the board already.
    fn ending(&self, point: Point) -> Option<&'static str> {
        let lengths = STEPS.map(|step| self.run(point, step).len());
        let is_long = lengths.iter().any(|&length| length > 5);
        if lengths.contains(&5) || self.0[&point] == 'O' {
            return (lengths.contains(&5) || is_long).then_some("line");
        }
        let different_fours = |step: Point| std::collections::BTreeSet::from_iter(self.fours(point, step)).len();
        let is_three = |&step: &Point| {
            self.empty_points_near(point, step).into_iter().any(|next| {
                let after = self.with(next, 'X');
                let is_open =
                    matches!(&after.fours(point, step)[..], [one, other] if one == other && one.contains(&next));
                is_open && after.ending(next).is_none()
            })
        };
        if is_long {
            Some("overline")
        } else if STEPS.map(different_fours).iter().sum::<usize>() >= 2 {
            Some("double-four")
        } else {
            (STEPS.iter().filter(|step| is_three(step)).count() >= 2).then_some("double-three")
        }
    }
}

/// A game in which Black keeps to a small square, which may touch the edges, and its row of `moves`.
fn random_game(dice: &mut Dice) -> (String, String) {
    let (top, left) = (dice.pick(&[0, 4, 8]), dice.pick(&[0, 4, 8]));
    let mut stones = Stones::default();
    let mut moves = Vec::new();
    loop {
        let colour = ['X', 'O'][moves.len() % 2];
        let point = if colour == 'X' || dice.below(4) == 0 {
            (top + dice.below(7) as i32, left + dice.below(7) as i32)
        } else {
            (dice.below(15) as i32, dice.below(15) as i32)
        };
        if stones.0.contains_key(&point) {
            continue;
        }
        stones = stones.with(point, colour);
        moves.push(point.0 * SIDE + point.1 + 1);
        let ending = stones.ending(point);
        if ending.is_some() || moves.len() == 50 {
            let result = ending.map_or("Pending", |ending| if ending == "line" && colour == 'X' { "A" } else { "B" });
            return (join(&moves, " "), format!("{result},{},{},", moves.len(), ending.unwrap_or_default()));
        }
    }
}

#[test]
fn games_end_as_a_naive_referee_says() {
    let mut dice = Dice(15);
    let (games, rows): (Vec<String>, Vec<String>) = (0..300).map(|_| random_game(&mut dice)).unzip();
    for ending in ["line", "overline", "double-four", "double-three"] {
        assert!(rows.iter().any(|row| row.contains(ending)), "no game ends by {ending}");
    }
    // The copies make the log long enough for the fast path.
    let ran = pipe("moves --game renju --base 1 --select result,plies,ending,problem", lines(&games).repeat(4));
    assert_eq!(ran.clean().rows(), rows.iter().cycle().take(4 * rows.len()).collect::<Vec<_>>());
}

/// Black's moves, each but the last followed by a stone of White's that is far from them.
fn with_replies(black: &str) -> String {
    let replies = ["a1", "c1", "e1", "g1", "i1", "k1", "m1", "o1", "a15", "c15", "e15"];
    let moves: Vec<&str> = black.split(' ').zip(replies).flat_map(|(stone, reply)| [stone, reply]).collect();
    join(&moves[..moves.len() - 1], " ")
}

#[test]
fn black_has_fouls_and_white_has_none() {
    let ending = |moves: String| pipe("moves --game renju --select result,ending", moves).clean().rows()[0].to_owned();
    assert_eq!(ending(with_replies("e8 g8 i8 k8 h8")), "B,double-four");
    assert_eq!(ending(with_replies("f8 g8 h9 h10 h8")), "B,double-three");
    // One move makes a five and an overline.
    assert_eq!(ending(with_replies("e8 f8 g8 i8 j8 h6 h7 h9 h10 h8")), "A,line");
    // The row is no three, since a stone on either end would be one cell from another.
    assert_eq!(ending(with_replies("f8 g8 c8 k8 h9 h10 h8")), "Pending,");
    assert_eq!(ending(format!("o8 {}", with_replies("e8 f8 g8 i8 j8 h8"))), "B,line");
}

#[test]
fn a_forbidden_point_is_no_missed_block() {
    // White threatens five on h8, where Black would have two threes.
    let game = "f8 g7 g8 f6 h9 e5 h10 d4 c3 a15 o1";
    let flags = |rules: &str| pipe(&format!("plies --game {rules} --select flag --where ply=11"), game).column("flag");
    assert_eq!([flags("gomoku"), flags("renju")], [["missed-block"], [""]]);
}

#[test]
fn a_file_that_names_renju_is_judged_by_it() {
    let moves = "B[ah];W[aa];B[bh];W[ba];B[ch];W[ca];B[eh];W[da];B[fh];W[oo];B[dh])\n";
    let games = format!("(;GM[4]RU[Renju];{moves}(;GM[4];{moves}");
    assert_eq!(pipe("moves --select result,ending", &games).clean().rows(), ["B,overline", "A,line"]);
    assert_eq!(pipe("moves --game renju --select result", &games).clean().rows(), ["B", "B"]);
    assert!(pipe("show 1", &games).out.contains("ply 11: X plays d8: missed-block, forbidden (overline)"));
    assert_eq!(pipe("plies --solve", &games).says("--solve does not know its forbidden moves").code, 2);
    pipe("boards --game renju", "").refuses("pass --game gomoku");
    run("enumerate --game renju --max-plies 1").refuses("pass --game gomoku");
}
