//! The HTML report of `bingo simulate`. It shows one setting in detail, or compares several.

use super::lengths::GameLengths;
use crate::output::Rows;
use crate::output::html::report::ReportData;
use crate::output::html::{self, Page};
use crate::text::{counted, grouped};

/// The colours of the bars for games with one winner, and with several.
const SOLE_WINNER_COLOUR: usize = 0;
const SPLIT_PRIZE_COLOUR: usize = 1;

pub fn draw(report_data: &ReportData, settings: &[GameLengths]) -> String {
    match settings {
        [only] => draw_one_setting(report_data, only),
        _ => draw_comparison(report_data, settings),
    }
}

fn draw_comparison(report_data: &ReportData, settings: &[GameLengths]) -> String {
    let games = settings.iter().map(|setting| setting.winners.total()).max().unwrap_or(0);
    let has_prizes = !settings[0].prize.is_empty();
    let mut page = Page::new("Bingo simulation", report_data.inputs, &[("Games for each row", grouped(games))]);
    page.section(
        "How long games last",
        "In calls. Half the games end by the median, and nine in ten by the 90th percentile. Split is how often cards tie.",
        html::table(&Rows::of(&GameLengths::columns(has_prizes), settings)),
    );
    for GameLengths { cards, prize, calls, .. } in settings {
        let cards = counted(cards, "card");
        let title = if prize.is_empty() { cards } else { format!("{cards}: {prize}") };
        page.section(&title, "The call on which the first card wins.", calls.chart(["Call", "Games"]));
    }
    report_data.finish(page)
}

fn draw_one_setting(report_data: &ReportData, setting: &GameLengths) -> String {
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
    let mut page = Page::new("Bingo simulation", report_data.inputs, &figures);
    page.section("Winning calls", "The call on which the first card wins each game.", calls.chart(["Call", "Games"]));
    let winner_counts = [("1 card", 1..2), ("2 cards", 2..3), ("3 cards", 3..4), ("4 or more", 4..u128::MAX)];
    let bars = winner_counts.map(|(label, counts)| {
        let colour = if counts.start == 1 { SOLE_WINNER_COLOUR } else { SPLIT_PRIZE_COLOUR };
        (label.to_owned(), colour, winners.within(counts), None)
    });
    page.section(
        "Split prizes",
        "How many cards win on that same call.",
        html::bar_chart(&bars, winners.total(), "Share of games"),
    );
    report_data.finish(page)
}
