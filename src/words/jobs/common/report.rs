//! The HTML report of `words common`.

use std::cmp::Reverse;

use crate::output::html::report::ReportData;
use crate::output::html::{self, AxisTitles, ChartColour, Page, Series};
use crate::text::grouped;
use crate::words::frequencies::LetterFrequencies;
use crate::words::letters::visible;

/// The columns that the page needs counted, each by itself.
pub const COUNTED_COLUMNS: [&str; 3] = ["length", "words", "problem"];

/// The number of letters in the chart, which its caption states too.
const MAX_CHARTED_LETTERS: usize = 30;

/// `frequencies` are those of the common letters of all groups.
pub fn draw(data: &ReportData, frequencies: &LetterFrequencies) -> String {
    let lengths = data.histogram("length");
    let sizes = data.histogram("words");
    let figures = [
        ("Groups", grouped(data.records())),
        ("With a common letter", lengths.percent_from(1)),
        ("Mean common letters", format!("{:.2}", lengths.mean())),
    ];
    let mut page = Page::new("Word report", data.inputs, &figures);
    page.section(
        "Lengths",
        "How many letters all the words of a group share.",
        lengths.chart(AxisTitles { x: "Common letters", y: "Groups" }),
    );
    add_letters(&mut page, frequencies);
    page.section(
        "Group sizes",
        "The more words, the fewer letters they share.",
        sizes.chart(AxisTitles { x: "Words", y: "Groups" }),
    );
    data.add_problems(&mut page);
    data.finish(page)
}

fn add_letters(page: &mut Page, frequencies: &LetterFrequencies) {
    let mut letters = frequencies.sorted();
    letters.sort_by_key(|(_, frequency)| Reverse(frequency.count));
    letters.truncate(MAX_CHARTED_LETTERS);
    let labels: Vec<String> = letters.iter().map(|(letter, _)| visible(letter)).collect();
    let counts = letters.iter().map(|(_, frequency)| frequency.count).collect();
    let series = Series { name: "times", colour: ChartColour::Green, counts };
    page.section(
        "Letters",
        "The thirty letters that groups share most often.",
        html::column_chart(&labels, &[series], AxisTitles { x: "Letter", y: "Times in common" }),
    );
}
