//! The HTML report of `bingo score`.

use super::summary::FirstAndLast;
use crate::output::html::report::ReportData;
use crate::output::html::{self, Page};
use crate::text::{counted, grouped};

/// The columns that the page needs counted, each by itself.
pub const COUNTED_COLUMNS: [&str; 2] = ["call", "problem"];

pub fn draw(report_data: &ReportData, extremes: &FirstAndLast) -> String {
    let calls = report_data.histogram("call");
    let first = extremes.first.as_ref();
    let first_winners = first.map_or(0, |first| first.tied);
    let figures = [
        ("Cards", grouped(report_data.records())),
        ("Have won", grouped(calls.total())),
        ("First win on call", first.map_or("none".to_owned(), |first| grouped(first.win.call()))),
        ("Cards sharing it", grouped(first_winners)),
    ];
    let mut page = Page::new("Bingo report", report_data.inputs, &figures);
    page.section("Winning calls", "The call on which each card completes its pattern.", calls.chart(["Call", "Cards"]));
    let prize = match first_winners {
        0 => "No card has won yet.".to_owned(),
        1 => "One card wins the prize alone.".to_owned(),
        _ => format!("The prize is split between {}.", counted(first_winners, "card")),
    };
    page.section(
        "First and last winners",
        &format!("{prize} Tied counts the cards that win on that call."),
        html::table(&extremes.table()),
    );
    report_data.add_problems(&mut page);
    report_data.finish(page)
}
