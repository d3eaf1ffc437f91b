//! The HTML report of `bingo score`.

use super::summary::FirstAndLast;
use crate::output::html::report::ReportData;
use crate::output::html::{self, AxisTitles, Page};
use crate::text::{counted, grouped};

/// The columns that the page needs counted, each by itself.
pub const COUNTED_COLUMNS: [&str; 2] = ["call", "problem"];

pub fn draw(data: &ReportData, first_and_last: &FirstAndLast) -> String {
    let calls = data.histogram("call");
    let first = first_and_last.first.as_ref();
    let first_winners = first.map_or(0, |first| first.tied);
    let figures = [
        ("Cards", grouped(data.records())),
        ("Have won", grouped(calls.total())),
        ("First win on call", first.map_or("none".to_owned(), |first| grouped(first.win.call()))),
        ("Cards sharing it", grouped(first_winners)),
    ];
    let mut page = Page::new("Bingo report", data.inputs, &figures);
    page.section(
        "Winning calls",
        "The call on which each card completes its pattern.",
        calls.chart(AxisTitles { x: "Call", y: "Cards" }),
    );
    let prize = match first_winners {
        0 => "No card has won yet.".to_owned(),
        1 => "One card wins the prize alone.".to_owned(),
        _ => format!("The prize is split between {}.", counted(first_winners, "card")),
    };
    page.section(
        "First and last winners",
        &format!("{prize} Tied counts the cards that win on that call."),
        html::table(&first_and_last.table()),
    );
    data.add_problems(&mut page);
    data.finish(page)
}
