//! The report of `moves`.

use super::verdict::{FIRST_CHOICE, Lapse};
use crate::game::Rules;
use crate::jobs::page::{Frame, Histogram, MOST_ROWS, percent, rows_note};
use crate::output::html::{self, Page, Square};
use crate::output::{Column, ColumnName, Rows, Type, Value};
use crate::text::grouped;

const RESULTS: [&str; 5] = ["A", "B", "Draw", "Pending", "Invalid"];
/// How tic-tac-toe ends when both players move at random.
const RANDOM_PLAY: [f64; 3] = [737.0 / 1260.0, 121.0 / 420.0, 8.0 / 63.0];
const BY_LENGTH: [&str; 2] = ["plies", "result"];
const BY_FIRST_MOVE: [&str; 2] = [FIRST_CHOICE, "result"];

/// What the page needs counted.
pub fn counts(lapses: &[Lapse]) -> impl Iterator<Item = Vec<ColumnName>> {
    let alone =
        lapses.iter().flat_map(|lapse| lapse.columns).chain(["problem"]).map(|name| ColumnName::outputs(&[name]));
    alone.chain([BY_LENGTH, BY_FIRST_MOVE].map(|columns| columns.map(ColumnName::own).into()))
}

pub fn draw(frame: &Frame, rules: Rules, lapses: &[Lapse], standings: Option<&Rows>) -> String {
    let [by_length, by_first_move] =
        [BY_LENGTH, BY_FIRST_MOVE].map(|columns| frame.tallies.by(&columns.map(ColumnName::own)));
    let (lengths, by_result) =
        (Histogram::of(by_length, None), RESULTS.map(|result| Histogram::of(by_length, Some(result))));
    let (games, counts) = (lengths.total(), by_result.each_ref().map(Histogram::total));
    let finished: u128 = counts[..3].iter().sum();
    let figures = [
        ("Games", grouped(games)),
        ("First player wins", percent(counts[0], games)),
        ("Second player wins", percent(counts[1], games)),
        ("Draws", percent(counts[2], games)),
        ("Mean plies", format!("{:.1}", lengths.mean())),
    ];
    let mut page = Page::new("Game report", &format!("{} · {rules}", frame.inputs), &figures);

    let bar = |result: usize, expected| (RESULTS[result].to_owned(), result, counts[result], expected);
    let shown: Vec<usize> = (0..5).filter(|&result| result < 3 || counts[result] > 0).collect();
    page.section(
        "Results",
        "A moved first. Pending games were not played to the end.",
        html::bars(&shown.iter().map(|&result| bar(result, None)).collect::<Vec<_>>(), games, "Share of all games"),
    );
    if rules.with_exact(false) == Rules::TIC_TAC_TOE {
        let [a, b, draw] = RANDOM_PLAY.map(|share| share * 100.0);
        let note = format!(
            "The upright marks are random play: A {a:.1}%, B {b:.1}%, Draw {draw:.1}%. Perfect play always draws."
        );
        page.section(
            "Against random play",
            &note,
            html::bars(
                &[0, 1, 2].map(|result| bar(result, Some(RANDOM_PLAY[result]))),
                finished,
                "Share of finished games",
            ),
        );
    }
    let parts: Vec<_> = shown.iter().map(|&result| (RESULTS[result], result, &by_result[result])).collect();
    page.section("Results by game length", "A ply is one player's move.", lengths.stacked(&parts, ["Plies", "Games"]));

    let (first_moves, firsts_by_result) = (
        Histogram::of(by_first_move, None),
        [0, 1, 2].map(|result| Histogram::of(by_first_move, Some(RESULTS[result]))),
    );
    let square = |choice: u128| {
        let ended = firsts_by_result.each_ref().map(|games| games.within(choice..=choice) as f64);
        Square {
            games: first_moves.within(choice..=choice),
            rate: Some(ended[0] / ended.iter().sum::<f64>()).filter(|rate| rate.is_finite()),
        }
    };
    let squares: Vec<Square> = (1..=rules.choices() as u128).map(square).collect();
    let titles =
        [if rules.has_gravity() { "Column" } else { "Column, with rows from the top" }, "Finished games won by A"];
    page.section(
        "First moves",
        "How often A won after each first move, and how many games began there.",
        html::heat_map(&squares, rules.width(), titles),
    );
    if let Some(standings) = standings {
        let note = format!(
            "{} The low and high columns bound 95% intervals; a and b are the two seats.",
            rows_note(standings.len(), "player")
        );
        let mut shown = Rows::new(standings.headings());
        standings.iter().take(MOST_ROWS).for_each(|row| shown.push(row.values()));
        page.section("Standings", &note, html::table(&shown));
    }
    if !lapses.is_empty() {
        let mean = |column: &str| frame.histogram(column).mean();
        let means: Vec<_> = lapses.iter().map(|lapse| (lapse.title, lapse.columns.map(mean))).collect();
        let columns: [Column<(&str, [f64; 2])>; 3] = [
            Column::label("per game", |(title, _)| Value::Text(title)),
            Column::new("A", Type::Decimal(3), |(_, [a, _])| Value::Decimal(*a)),
            Column::new("B", Type::Decimal(3), |(_, [_, b])| Value::Decimal(*b)),
        ];
        let note = "A mistake lowers the mover's result under perfect play.";
        page.section("Review", note, html::table(&Rows::of(&columns, &means)));
    }
    frame.add_problems(&mut page);
    frame.finish(page)
}
