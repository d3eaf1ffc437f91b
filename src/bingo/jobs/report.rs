//! The reports of `bingo score` and `bingo simulate`.

use super::lengths::Lengths;
use super::summary::Extremes;
use crate::output::Rows;
use crate::output::html::report::ReportData;
use crate::output::html::{self, Page};
use crate::text::{counted, grouped};

/// The columns that the page needs counted, each by itself.
pub const COUNTED_FOR_SCORE: [&str; 2] = ["call", "problem"];

pub fn score(report_data: &ReportData, extremes: &Extremes) -> String {
    let calls = report_data.histogram("call");
    let (first_call, split) =
        extremes.first.as_ref().map_or(("none".to_owned(), 0), |first| (grouped(first.win.call()), first.tied));
    let figures = [
        ("Cards", grouped(report_data.records())),
        ("Have won", grouped(calls.total())),
        ("First win on call", first_call),
        ("Cards sharing it", grouped(split)),
    ];
    let mut page = Page::new("Bingo report", report_data.inputs, &figures);
    page.section("Winning calls", "The call on which each card completes its pattern.", calls.chart(["Call", "Cards"]));
    let prize = match split {
        0 => "No card has won yet.".to_owned(),
        1 => "One card wins the prize alone.".to_owned(),
        _ => format!("The prize is split between {}.", counted(split, "card")),
    };
    page.section(
        "First and last winners",
        &format!("{prize} Tied counts the cards that win on that call."),
        html::table(&extremes.table()),
    );
    report_data.add_problems(&mut page);
    report_data.finish(page)
}

pub fn simulation(report_data: &ReportData, settings: &[Lengths]) -> String {
    if let [only] = settings {
        return one_simulation(report_data, only);
    }
    let games = settings.iter().map(|games| games.winners.total()).max().unwrap_or(0);
    let mut page = Page::new("Bingo simulation", report_data.inputs, &[("Games for each row", grouped(games))]);
    page.section(
        "How long games last",
        "In calls. Half the games end by the median, and nine in ten by the 90th percentile. Split is how often cards tie.",
        html::table(&Rows::of(&Lengths::columns(!settings[0].prize.is_empty()), settings)),
    );
    for Lengths { cards, prize, calls, .. } in settings {
        let title = format!("{}{}{prize}", counted(cards, "card"), if prize.is_empty() { "" } else { ": " });
        page.section(&title, "The call on which the first card wins.", calls.chart(["Call", "Games"]));
    }
    report_data.finish(page)
}

fn one_simulation(report_data: &ReportData, Lengths { cards, calls, winners, .. }: &Lengths) -> String {
    let percentile = |percent| calls.percentile(percent).map_or("none".to_owned(), grouped);
    let range = calls.range().map_or("none".to_owned(), |(first, last)| format!("{first} to {last}"));
    let figures = [
        ("Games", grouped(winners.total())),
        ("Cards", grouped(cards)),
        ("Mean calls", format!("{:.1}", calls.mean())),
        ("Median", percentile(50)),
        ("90th percentile", percentile(90)),
        ("Shortest to longest", range),
        ("Prizes split", winners.percent_from(2)),
    ];
    let mut page = Page::new("Bingo simulation", report_data.inputs, &figures);
    page.section("Winning calls", "The call on which the first card wins each game.", calls.chart(["Call", "Games"]));
    let winning_sets = [("1 card", 1..2), ("2 cards", 2..3), ("3 cards", 3..4), ("4 or more", 4..u128::MAX)];
    let rows = winning_sets
        .map(|(label, cards)| (label.to_owned(), usize::from(cards.start > 1), winners.within(cards), None));
    page.section(
        "Split prizes",
        "How many cards win on that same call.",
        html::bars(&rows, winners.total(), "Share of games"),
    );
    report_data.finish(page)
}
