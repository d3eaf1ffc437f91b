//! What each command's `--report` shows. A page is drawn from tallies that were counted in the same
//! pass as the main output.

use std::collections::BTreeMap;

use super::bingo::summary::Extremes;
use super::words::LetterCounts;
use crate::game::Rules;
use crate::output::report::{self, Html, Page, Series, Square};
use crate::output::{Column, Request, Table, Tally, Value};
use crate::text::{counted, grouped};

const RESULTS: [&str; 5] = ["A", "B", "Draw", "Pending", "Invalid"];
/// How tic-tac-toe ends when both players move at random.
const RANDOM_PLAY: [f64; 3] = [737.0 / 1260.0, 121.0 / 420.0, 8.0 / 63.0];
const MOST_ROWS: usize = 200;
const MOST_COLUMNS: u128 = 100;

/// What a command's page shows besides its own charts.
pub struct Frame<'a> {
    pub inputs: String,
    /// The table of `--by`.
    pub by: Option<&'a Tally>,
}

impl Frame<'_> {
    fn finish(&self, mut page: Page, problems: Option<&Tally>) -> String {
        let problems: Option<Vec<_>> = problems.map(|tally| {
            tally
                .groups()
                .filter(|(key, _)| !key[0].is_empty())
                .map(|(key, count)| (key[0].to_owned(), 4, count, None))
                .collect()
        });
        match problems.as_deref() {
            None => {}
            Some([]) => page.section("Problems", "No record had a problem.", report::nothing()),
            Some(rows) => page.section(
                "Problems",
                "Records by their first problem.",
                report::bars(rows, rows.iter().map(|row| row.2).sum(), "Share of the problems"),
            ),
        }
        if let Some(tally) = self.by {
            page.section("Counts", &rows_note(tally.len(), "group"), report::table(&tally.to_table(MOST_ROWS)));
        }
        page.finish()
    }
}

fn rows_note(rows: usize, noun: &str) -> String {
    if rows > MOST_ROWS {
        format!("The first {MOST_ROWS} of {}.", counted(rows, noun))
    } else {
        format!("{}.", counted(rows, noun))
    }
}

fn tallies(keys: &[&[&str]]) -> Vec<Vec<Request>> {
    keys.iter().map(|names| Request::outputs(names)).collect()
}

/// Counts by a number.
pub struct Histogram(BTreeMap<u128, u128>);

impl Histogram {
    /// The groups of `tally` by their first cell. With `only`, those whose second cell it is.
    pub fn of(tally: &Tally, only: Option<&str>) -> Self {
        let mut counts = BTreeMap::new();
        for (key, count) in tally.groups().filter(|(key, _)| only.is_none_or(|only| key[1] == only)) {
            key[0].parse().into_iter().for_each(|number| *counts.entry(number).or_default() += count);
        }
        Self(counts)
    }

    pub fn total(&self) -> u128 {
        self.0.values().sum()
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(&number, &count)| number as f64 * count as f64).sum::<f64>() / self.total().max(1) as f64
    }

    fn within(&self, numbers: impl std::ops::RangeBounds<u128>) -> u128 {
        self.0.range(numbers).map(|(_, count)| count).sum()
    }

    pub fn percent_from(&self, least: u128) -> String {
        percent(self.within(least..), self.total())
    }

    /// The first number of each column, and how many numbers a column covers.
    fn bins(&self) -> (Vec<u128>, u128) {
        let (low, high) = (self.0.keys().next().copied().unwrap_or(0), self.0.keys().next_back().copied().unwrap_or(0));
        let width = (high - low) / MOST_COLUMNS + 1;
        ((low..=high).step_by(width as usize).collect(), width)
    }

    /// A chart over this histogram's range, of `parts` that add up to it.
    fn stacked(&self, parts: &[(&str, usize, &Self)], titles: [&str; 2]) -> Html {
        let (firsts, width) = self.bins();
        let series = parts.iter().map(|&(name, colour, part)| Series {
            name,
            colour,
            counts: firsts.iter().map(|&first| part.within(first..first + width)).collect(),
        });
        report::columns(&firsts.iter().map(grouped).collect::<Vec<_>>(), &series.collect::<Vec<_>>(), titles)
    }

    fn chart(&self, titles: [&str; 2]) -> Html {
        self.stacked(&[(&titles[1].to_lowercase(), 0, self)], titles)
    }
}

fn percent(part: u128, whole: u128) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn total(tally: &Tally) -> u128 {
    tally.groups().map(|(_, count)| count).sum()
}

/// `lapses` are the review's columns, for A and then B of each kind.
pub fn moves_tallies(lapses: &[&str]) -> Vec<Vec<Request>> {
    let review = lapses.iter().map(|lapse| Request::outputs(&[lapse]));
    tallies(&[&["plies", "result"], &["first_move", "result"], &["problem"]]).into_iter().chain(review).collect()
}

pub fn moves(frame: &Frame, rules: Rules, tallies: &[Tally], standings: Option<&Table>) -> String {
    let (lengths, by_result) =
        (Histogram::of(&tallies[0], None), RESULTS.map(|result| Histogram::of(&tallies[0], Some(result))));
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
        report::bars(&shown.iter().map(|&result| bar(result, None)).collect::<Vec<_>>(), games, "Share of all games"),
    );
    if rules.with_exact(false) == Rules::TIC_TAC_TOE {
        let [a, b, draw] = RANDOM_PLAY.map(|share| share * 100.0);
        let note = format!(
            "The upright marks are random play: A {a:.1}%, B {b:.1}%, Draw {draw:.1}%. Perfect play always draws."
        );
        page.section(
            "Against random play",
            &note,
            report::bars(
                &[0, 1, 2].map(|result| bar(result, Some(RANDOM_PLAY[result]))),
                finished,
                "Share of finished games",
            ),
        );
    }
    let parts: Vec<_> = shown.iter().map(|&result| (RESULTS[result], result, &by_result[result])).collect();
    page.section("Results by game length", "A ply is one player's move.", lengths.stacked(&parts, ["Plies", "Games"]));

    let (first_moves, firsts_by_result) =
        (Histogram::of(&tallies[1], None), [0, 1, 2].map(|result| Histogram::of(&tallies[1], Some(RESULTS[result]))));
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
        report::heat_map(&squares, rules.width(), titles),
    );
    if let Some(standings) = standings {
        let note = format!(
            "{} The low and high columns bound 95% intervals; a and b are the two seats.",
            rows_note(standings.rows.len(), "player")
        );
        page.section(
            "Standings",
            &note,
            report::table(&Table {
                columns: standings.columns.clone(),
                rows: standings.rows.iter().take(MOST_ROWS).cloned().collect(),
            }),
        );
    }
    if tallies.len() > 3 {
        let rows = ["Missed wins", "Missed blocks", "Mistakes"].into_iter().zip(tallies[3..].chunks(2)).map(
            |(kind, seats)| {
                let means = seats.iter().map(|seat| Value::Decimal(Histogram::of(seat, None).mean(), 3));
                [Value::Word(kind)].into_iter().chain(means).collect()
            },
        );
        let columns = vec![Column::text("per game"), Column::number("A"), Column::number("B")];
        page.section(
            "Review",
            "A mistake lowers the mover's result under perfect play.",
            report::table(&Table { columns, rows: rows.collect() }),
        );
    }
    frame.finish(page, Some(&tallies[2]))
}

pub fn words_tallies() -> Vec<Vec<Request>> {
    tallies(&[&["length"], &["words"], &["problem"]])
}

pub fn words(frame: &Frame, tallies: &[Tally], letters: &LetterCounts) -> String {
    let (lengths, sizes) = (Histogram::of(&tallies[0], None), Histogram::of(&tallies[1], None));
    let figures = [
        ("Groups", grouped(total(&tallies[0]))),
        ("With a common letter", lengths.percent_from(1)),
        ("Mean common letters", format!("{:.2}", lengths.mean())),
    ];
    let mut page = Page::new("Word report", &frame.inputs, &figures);
    page.section(
        "Lengths",
        "How many letters all the words of a group share.",
        lengths.chart(["Common letters", "Groups"]),
    );
    let mut letters = letters.sorted();
    letters.sort_by_key(|(_, usage)| std::cmp::Reverse(usage.count));
    let (labels, counts): (Vec<String>, _) =
        letters.into_iter().take(30).map(|(letter, usage)| (letter.replace(' ', "␣"), usage.count as u128)).unzip();
    page.section(
        "Letters",
        "The thirty letters that groups share most often.",
        report::columns(&labels, &[Series { name: "times", colour: 2, counts }], ["Letter", "Times in common"]),
    );
    page.section("Group sizes", "The more words, the fewer letters they share.", sizes.chart(["Words", "Groups"]));
    frame.finish(page, Some(&tallies[2]))
}

pub fn score_tallies() -> Vec<Vec<Request>> {
    tallies(&[&["call"], &["problem"]])
}

pub fn score(frame: &Frame, tallies: &[Tally], extremes: &Extremes) -> String {
    let calls = Histogram::of(&tallies[0], None);
    let (first_call, split) =
        extremes.first.as_ref().map_or(("none".to_owned(), 0), |first| (grouped(first.win.call), first.tied));
    let figures = [
        ("Cards", grouped(total(&tallies[0]))),
        ("Have won", grouped(calls.total())),
        ("First win on call", first_call),
        ("Cards sharing it", grouped(split)),
    ];
    let mut page = Page::new("Bingo report", &frame.inputs, &figures);
    page.section("Winning calls", "The call on which each card completes its pattern.", calls.chart(["Call", "Cards"]));
    let prize = match split {
        0 => "No card has won yet.".to_owned(),
        1 => "One card wins the prize alone.".to_owned(),
        _ => format!("The prize is split between {}.", counted(split, "card")),
    };
    page.section(
        "First and last winners",
        &format!("{prize} Tied counts the cards that win on that call."),
        report::table(&extremes.table()),
    );
    frame.finish(page, Some(&tallies[1]))
}

pub fn simulation_tallies() -> Vec<Vec<Request>> {
    tallies(&[&["call"], &["winners"]])
}

pub fn simulation(frame: &Frame, tallies: &[Tally], cards: usize) -> String {
    let (calls, winners) = (Histogram::of(&tallies[0], None), Histogram::of(&tallies[1], None));
    let range = calls
        .0
        .keys()
        .next()
        .zip(calls.0.keys().next_back())
        .map_or("none".to_owned(), |(first, last)| format!("{first} to {last}"));
    let figures = [
        ("Games", grouped(winners.total())),
        ("Cards", grouped(cards)),
        ("Mean calls", format!("{:.1}", calls.mean())),
        ("Shortest to longest", range),
        ("Prizes split", winners.percent_from(2)),
    ];
    let mut page = Page::new("Bingo simulation", &frame.inputs, &figures);
    page.section("Winning calls", "The call on which the first card wins each game.", calls.chart(["Call", "Games"]));
    let ways = [("1 card", 1..2), ("2 cards", 2..3), ("3 cards", 3..4), ("4 or more", 4..u128::MAX)];
    let rows = ways.map(|(label, cards)| (label.to_owned(), usize::from(cards.start > 1), winners.within(cards), None));
    page.section(
        "Split prizes",
        "How many cards win on that same call.",
        report::bars(&rows, winners.total(), "Share of games"),
    );
    frame.finish(page, None)
}
