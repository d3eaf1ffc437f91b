//! The report of `words common`.

use super::usage::LetterCounts;
use crate::jobs::page::{Frame, total};
use crate::output::html::{self, Page, Series};
use crate::text::grouped;

/// The columns that the page needs counted, each by itself.
pub const COUNTED: [&str; 3] = ["length", "words", "problem"];

pub fn draw(frame: &Frame, letters: &LetterCounts) -> String {
    let (lengths, sizes) = (frame.histogram("length"), frame.histogram("words"));
    let figures = [
        ("Groups", grouped(total(frame.tallies.by_outputs(&["length"])))),
        ("With a common letter", lengths.percent_from(1)),
        ("Mean common letters", format!("{:.2}", lengths.mean())),
    ];
    let mut page = Page::new("Word report", frame.inputs, &figures);
    page.section(
        "Lengths",
        "How many letters all the words of a group share.",
        lengths.chart(["Common letters", "Groups"]),
    );
    let mut letters = letters.sorted();
    letters.sort_by_key(|(_, usage)| std::cmp::Reverse(usage.count));
    let (labels, counts): (Vec<String>, _) =
        letters.into_iter().take(30).map(|(letter, usage)| (letter.replace(' ', "␣"), usage.count)).unzip();
    page.section(
        "Letters",
        "The thirty letters that groups share most often.",
        html::columns(&labels, &[Series { name: "times", colour: 2, counts }], ["Letter", "Times in common"]),
    );
    page.section("Group sizes", "The more words, the fewer letters they share.", sizes.chart(["Words", "Groups"]));
    frame.add_problems(&mut page);
    frame.finish(page)
}
