//! How the games ended: in all, by their length, and by their first move.

use crate::game::Rules;
use crate::game::jobs::moves::verdict::FIRST_CHOICE;
use crate::output::ColumnName;
use crate::output::html::report::{Histogram, ReportData, percent};
use crate::output::html::{self, Page, Square};
use crate::text::grouped;

pub const RESULTS: [&str; 5] = ["A", "B", "Draw", "Pending", "Invalid"];
pub const BY_LENGTH: [&str; 2] = ["plies", "result"];
pub const BY_FIRST_MOVE: [&str; 2] = [FIRST_CHOICE, "result"];
/// How tic-tac-toe ends when both players move at random.
const RANDOM_PLAY: [f64; 3] = [737.0 / 1260.0, 121.0 / 420.0, 8.0 / 63.0];

/// Games counted by some number: all of them, and those with each of `RESULTS`.
pub struct Games {
    pub all: Histogram,
    by_result: [Histogram; 5],
}

impl Games {
    /// By their length.
    pub fn of(report_data: &ReportData) -> Self {
        Self::by(report_data, BY_LENGTH)
    }

    pub fn by(report_data: &ReportData, columns: [&str; 2]) -> Self {
        let tally = report_data.tallies.by(&columns.map(ColumnName::own));
        Self { all: Histogram::of(tally, None), by_result: RESULTS.map(|result| Histogram::of(tally, Some(result))) }
    }

    pub fn count(&self) -> u128 {
        self.all.total()
    }

    /// The wins of A, the wins of B and the draws that have this number.
    pub fn finished_at(&self, number: u128) -> [u128; 3] {
        [0, 1, 2].map(|result| self.by_result[result].within(number..=number))
    }

    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let share = |result: usize| percent(self.by_result[result].total(), self.count());
        let mut figures = vec![
            ("Games", grouped(self.count())),
            ("First player wins", share(0)),
            ("Second player wins", share(1)),
            ("Draws", share(2)),
            ("Mean plies", format!("{:.1}", self.all.mean())),
        ];
        figures.truncate(if self.count() == 0 { 1 } else { figures.len() });
        figures
    }

    pub fn add_charts(&self, page: &mut Page, report_data: &ReportData, rules: Rules) {
        let counts = self.by_result.each_ref().map(Histogram::total);
        let shown = || (0..RESULTS.len()).filter(|&result| result < 3 || counts[result] > 0);
        let (finished, is_tic_tac_toe) =
            (counts[..3].iter().sum::<u128>(), rules.with_exact(false) == Rules::TIC_TAC_TOE);
        let at_random = |result: usize| {
            Some(RANDOM_PLAY.get(result)? * finished as f64 / self.count() as f64).filter(|_| is_tic_tac_toe)
        };
        let bars: Vec<_> =
            shown().map(|result| (RESULTS[result].to_owned(), result, counts[result], at_random(result))).collect();
        let [a, b, draw] = RANDOM_PLAY.map(|share| share * 100.0);
        let marks = format!(" The upright marks are random play, which ends A {a:.1}%, B {b:.1}%, Draw {draw:.1}%.");
        let pending = if counts[3] > 0 { " Pending games were not played to the end." } else { "" };
        let note = format!("A moved first.{pending}{}", if is_tic_tac_toe { &marks } else { "" });
        page.section("Results", &note, html::bars(&bars, self.count(), "Share of all games"));

        let parts: Vec<_> = shown().map(|result| (RESULTS[result], result, &self.by_result[result])).collect();
        page.section(
            "Results by game length",
            "A ply is one player's move.",
            self.all.stacked(&parts, ["Plies", "Games"]),
        );
        Self::by(report_data, BY_FIRST_MOVE).add_first_moves(page, rules);
    }

    fn add_first_moves(&self, page: &mut Page, rules: Rules) {
        let square = |choice: u128| {
            let ended = self.finished_at(choice).map(|games| games as f64);
            let rate = Some(ended[0] / ended.iter().sum::<f64>()).filter(|rate| rate.is_finite());
            Square { games: self.all.within(choice..=choice), rate }
        };
        let squares: Vec<Square> = (1..=rules.choices() as u128).map(square).collect();
        let titles =
            [if rules.has_gravity() { "Column" } else { "Column, with rows from the top" }, "Finished games won by A"];
        if self.count() > 0 {
            let note = "How often A won after each first move, and how many games began there.";
            page.section("First moves", note, html::heat_map(&squares, rules.width(), titles));
        }
    }
}
