//! The HTML report of `bingo simulate`. It shows one setting in detail, or compares several.

use super::lengths::GameLengths;
use crate::output::Rows;
use crate::output::html::report::{Histogram, ReportData};
use crate::output::html::{self, AxisTitles, Bar, ChartColour, Page};
use crate::text::{counted, grouped};

const CALL_AXES: AxisTitles = AxisTitles { x: "Call", y: "Games" };

pub fn draw(data: &ReportData, settings: &[GameLengths]) -> String {
    match settings {
        [only] => draw_one_setting(data, only),
        _ => draw_comparison(data, settings),
    }
}

fn draw_comparison(data: &ReportData, settings: &[GameLengths]) -> String {
    let games = settings.iter().map(|setting| setting.winners.total()).max().unwrap_or(0);
    let has_prizes = !settings[0].prize.is_empty();
    let mut page = Page::new("Bingo simulation", data.inputs, &[("Games for each row", grouped(games))]);
    page.section(
        "How long games last",
        "In calls. Half the games end by the median, and nine in ten by the 90th percentile. Split is how often cards tie.",
        html::table(&Rows::of(&GameLengths::columns(has_prizes), settings)),
    );
    for GameLengths { cards, prize, calls, .. } in settings {
        let cards = counted(cards, "card");
        let title = if prize.is_empty() { cards } else { format!("{cards}: {prize}") };
        page.section(&title, "The call on which the first card wins.", calls.chart(CALL_AXES));
    }
    data.finish(page)
}

fn draw_one_setting(data: &ReportData, setting: &GameLengths) -> String {
    let GameLengths { cards, calls, winners, .. } = setting;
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
    let mut page = Page::new("Bingo simulation", data.inputs, &figures);
    page.section("Winning calls", "The call on which the first card wins each game.", calls.chart(CALL_AXES));
    add_split_prizes(&mut page, winners);
    data.finish(page)
}

/// `winners` counts the games by how many cards won them.
fn add_split_prizes(page: &mut Page, winners: &Histogram) {
    let winner_counts = [("1 card", 1..2), ("2 cards", 2..3), ("3 cards", 3..4), ("4 or more", 4..u128::MAX)];
    let bars = winner_counts.map(|(label, counts)| {
        let colour = if counts.start == 1 { ChartColour::Blue } else { ChartColour::Orange };
        Bar { label: label.to_owned(), colour, count: winners.within(counts), expected: None }
    });
    page.section(
        "Split prizes",
        "How many cards win on that same call.",
        html::bar_chart(&bars, winners.total(), "Share of games"),
    );
}
