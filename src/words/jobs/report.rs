//! The reports of `words common` and `words letters`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::output::html::report::ReportData;
use crate::output::html::{self, Matrix, Page, Series, Shade};
use crate::text::grouped;
use crate::words::usage::LetterCounts;

/// The columns that the page of groups needs counted, each by itself.
pub const COUNTED: [&str; 3] = ["length", "words", "problem"];

pub fn groups(report_data: &ReportData, letters: &LetterCounts) -> String {
    let (lengths, sizes) = (report_data.histogram("length"), report_data.histogram("words"));
    let figures = [
        ("Groups", grouped(report_data.records())),
        ("With a common letter", lengths.percent_from(1)),
        ("Mean common letters", format!("{:.2}", lengths.mean())),
    ];
    let mut page = Page::new("Word report", report_data.inputs, &figures);
    page.section(
        "Lengths",
        "How many letters all the words of a group share.",
        lengths.chart(["Common letters", "Groups"]),
    );
    let mut letters = letters.sorted();
    letters.sort_by_key(|(_, usage)| Reverse(usage.count));
    let (labels, counts): (Vec<String>, _) =
        letters.into_iter().take(30).map(|(letter, usage)| (visible(&letter), usage.count)).unzip();
    page.section(
        "Letters",
        "The thirty letters that groups share most often.",
        html::columns(&labels, &[Series { name: "times", colour: 2, counts }], ["Letter", "Times in common"]),
    );
    page.section("Group sizes", "The more words, the fewer letters they share.", sizes.chart(["Words", "Groups"]));
    report_data.add_problems(&mut page);
    report_data.finish(page)
}

const MAX_LETTERS: usize = 40;
const MAX_POSITIONS: usize = 20;

/// A row of `words letters`. Its position is 0 if positions are not counted.
pub struct LetterCount {
    pub position: usize,
    pub letter: String,
    pub count: u128,
}

fn visible(letter: &str) -> String {
    letter.replace(' ', "␣")
}

pub fn letters(report_data: &ReportData, rows: &[LetterCount], words: usize, is_weighted: bool) -> String {
    let (mut by_letter, mut by_position) = (BTreeMap::<&str, f64>::new(), BTreeMap::<usize, f64>::new());
    for row in rows.iter().filter(|row| row.count > 0) {
        *by_letter.entry(&row.letter).or_default() += row.count as f64;
        *by_position.entry(row.position).or_default() += row.count as f64;
    }
    let mut page = Page::new(
        "Letter report",
        report_data.inputs,
        &[("Words", grouped(words)), ("Different letters", grouped(by_letter.len()))],
    );
    let (total, mut ranked) = (by_letter.values().sum::<f64>(), Vec::from_iter(by_letter));
    ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
    let shown = if ranked.len() > MAX_LETTERS {
        format!("The {MAX_LETTERS} commonest letters")
    } else {
        "Each letter".to_owned()
    };
    ranked.truncate(MAX_LETTERS);
    if !ranked.is_empty() {
        let weights = if is_weighted {
            "A word counts as often as the list says."
        } else {
            "Each entry of the list counts once."
        };
        let shares: Vec<_> = ranked.iter().map(|(letter, count)| (visible(letter), count / total)).collect();
        page.section("Letters", &format!("{shown}, as a share of all. {weights}"), html::meters(&shares));
    }
    if let Some(&longest) = by_position.keys().next_back().filter(|&&longest| longest > 0) {
        let share = |row: &LetterCount| row.count as f64 / by_position[&row.position];
        let counted = rows.iter().filter(|row| row.count > 0 && row.position <= MAX_POSITIONS);
        let shares: BTreeMap<_, _> = counted.map(|row| ((row.letter.as_str(), row.position), share(row))).collect();
        let cell = |row: usize, column: usize| {
            let (letter, position) = (ranked[row].0, column + 1);
            let share = *shares.get(&(letter, position))?;
            let tooltip = format!("{} is {:.1}% of the letters at position {position}", visible(letter), share * 100.0);
            // Few letters have more than a quarter of any position.
            Some(Shade { text: format!("{:.0}", share * 100.0), lean: (share * 4.0).min(1.0), tooltip })
        };
        let matrix = Matrix {
            rows: ranked.iter().map(|(letter, _)| visible(letter)).collect(),
            columns: longest.min(MAX_POSITIONS),
            cell: &cell,
        };
        page.section(
            "Positions",
            "The share, in percent, that a letter has of each position in a word.",
            html::matrix(&matrix),
        );
    }
    report_data.finish(page)
}
