//! Bingo decks. Every ball is called, so a card's score depends on each of its numbers.

use gridtally::batch::{DeckOptions, Score};
use gridtally::bingo::Calls;
use serde_json::{Value, json};

use crate::draw::Draw;
use crate::frame::{Frame, Row, Written, numbered};
use crate::reference::{replay, rows_and_columns};
use crate::text::{self, join, plain};
use crate::trial::{Task, Trial};

const ID_NAMES: [&str; 3] = ["id", "card", "Card ID"];
const LETTERS: [&str; 5] = ["B", "I", "N", "G", "O"];

/// Cells row by row. `None` is a free centre or a blank.
type Card = Vec<Option<u32>>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    SeventyFive,
    Ninety,
    Plain,
}

struct Deck {
    kind: Kind,
    width: usize,
    cards: Vec<Card>,
}

impl Deck {
    fn height(&self) -> usize {
        self.cards[0].len() / self.width
    }

    /// The cells of each card, with one spelling for the free centre or the blanks.
    fn cells(&self, draw: &mut Draw) -> Vec<Row> {
        let gap = match self.kind {
            Kind::SeventyFive => draw.pick(&[json!("FREE"), json!("FREE"), json!("*"), json!(null), json!(0)]),
            _ => draw.pick(&[json!(null), json!(null), json!(0)]),
        };
        if self.kind != Kind::Plain {
            draw.note(format!("gap {gap}"));
        }
        self.cards.iter().map(|card| card.iter().map(|cell| cell.map_or(gap.clone(), Value::from)).collect()).collect()
    }
}

fn seventy_five_ball_card(draw: &mut Draw) -> Card {
    let columns: Vec<Vec<u32>> = (0..5).map(|column| draw.shuffled(column * 15 + 1..=column * 15 + 15)).collect();
    (0..25).map(|cell| (cell != 12).then(|| columns[cell % 5][cell / 5])).collect()
}

fn ticket(draw: &mut Draw) -> Card {
    let mut card = vec![None; 27];
    let filled: Vec<Vec<usize>> = (0..3).map(|_| draw.shuffled(0..9)[..5].to_vec()).collect();
    for column in 0..9 {
        let lowest = column as u32 * 10;
        let mut numbers = draw.shuffled(lowest.max(1)..lowest + if column == 8 { 11 } else { 10 })[..3].to_vec();
        numbers.sort_unstable();
        (0..3).filter(|&row| filled[row].contains(&column)).for_each(|row| card[row * 9 + column] = Some(numbers[row]));
    }
    card
}

pub fn trial(draw: &mut Draw) -> Trial {
    let (name, kind, width, balls) = draw.pick(&[
        ("75-ball", Kind::SeventyFive, 5, 1..=75),
        ("75-ball", Kind::SeventyFive, 5, 1..=75),
        ("75-ball", Kind::SeventyFive, 5, 1..=75),
        ("90-ball", Kind::Ninety, 9, 1..=90),
        ("90-ball", Kind::Ninety, 9, 1..=90),
        ("plain 5x5", Kind::Plain, 5, 0..=99),
        ("plain 3x3", Kind::Plain, 3, 1..=40),
    ]);
    draw.note(name);
    let card = |draw: &mut Draw| match kind {
        Kind::SeventyFive => seventy_five_ball_card(draw),
        Kind::Ninety => ticket(draw),
        Kind::Plain => draw.shuffled(balls.clone().map(Some))[..width * width].to_vec(),
    };
    let deck = Deck { kind, width, cards: (0..draw.records).map(|_| card(draw)).collect() };
    let calls = draw.shuffled(balls);

    let mut options = DeckOptions::default().calls(Calls::new(calls.clone()));
    let (spelling, written) = match draw.below(12) {
        0..7 => {
            let (spelling, mut frame) = row_per_card(draw, &deck);
            frame.maybe_identify(draw, &ID_NAMES);
            (spelling, frame.write(draw, "cards"))
        }
        7 => ("a row per card row", row_per_card_row(draw, &deck)),
        8 => ("a row per cell", row_per_cell(draw, &deck)),
        9 if kind == Kind::Plain => {
            options = DeckOptions::default();
            ("grids below their calls", grids_below_calls(draw, &deck, &calls))
        }
        _ => grids(draw, &deck),
    };
    let lines = rows_and_columns(width, deck.height());
    let (pattern, ways) = match kind {
        _ if spelling == "fifteen numbers" => ("blackout", vec![(0..27).collect()]),
        // With no column ranges, nothing tells whether a list of cells goes along the rows or down the columns.
        Kind::Plain => ("rows,columns", lines),
        _ => ("rows", lines[..deck.height()].to_vec()),
    };
    let row = |card: &Card| replay(card, &calls, &ways).map(|(call, _, score)| format!("{call},{score},")).unwrap();
    let task = Task::Deck(Score::new(options.pattern(pattern.parse().unwrap())));
    Trial::new(draw, task, spelling, written, deck.cards.iter().map(row).collect())
}

fn row_per_card(draw: &mut Draw, deck: &Deck) -> (&'static str, Frame) {
    let (name, width, cards) = (draw.pick(&["cells", "cells", "numbers", "grid"]), deck.width, deck.cells(draw));
    let is_standard = deck.kind == Kind::SeventyFive;
    let by_columns = is_standard && draw.sometimes(2, "by columns");
    let place = |at: usize| if by_columns { at % 5 * 5 + at / 5 } else { at };
    let cards: Vec<Row> =
        cards.iter().map(|card| (0..card.len()).map(|at| card[place(at)].clone()).collect()).collect();
    let lettered = || (0..25).map(place).map(|cell| format!("{}{}", LETTERS[cell % 5], cell / 5 + 1));
    let numbers = |card: &Row| card.iter().filter(|cell| cell.as_u64() > Some(0)).cloned().collect::<Row>();
    loop {
        return match draw.below(10) {
            0 | 1 => ("numbered columns", Frame::of_rows(numbered("n", cards[0].len()), cards)),
            2 | 3 if is_standard => ("B1 to O5", Frame::of_rows(lettered(), cards)),
            4 if is_standard => {
                ("no centre column", Frame::of_rows(lettered().filter(|name| name != "N3"), cards.iter().map(numbers)))
            }
            4 if deck.kind == Kind::Ninety => {
                if draw.one_in(2) {
                    ("fifteen numbers", Frame::of_rows(numbered("n", 15), cards.iter().map(numbers)))
                } else {
                    ("fifteen numbers", Frame::of_column(name, cards.iter().map(|card| json!(numbers(card)))))
                }
            }
            5 => ("list of cells", Frame::of_column(name, cards.iter().map(|card| json!(card)))),
            6 | 7 => ("nested lists", Frame::of_column(name, cards.iter().map(|card| card.chunks(width).collect()))),
            8 if by_columns => {
                let lists = cards.iter().map(|card| card.chunks(5).map(Value::from).collect());
                ("a list per letter", Frame::of_rows(LETTERS, lists))
            }
            9 if !cards[0].contains(&Value::Null) => {
                ("spaced", Frame::of_column(name, cards.iter().map(|card| json!(join(card.iter().map(plain), " ")))))
            }
            _ => continue,
        };
    }
}

fn row_per_card_row(draw: &mut Draw, deck: &Deck) -> Written {
    let names = match deck.kind {
        Kind::SeventyFive => LETTERS.map(String::from).to_vec(),
        _ => numbered("col", deck.width),
    };
    let records = deck.cells(draw).iter().map(|card| card.chunks(deck.width).map(Vec::from).collect()).collect();
    let mut frame = Frame::of_records(names, records);
    // With no column ranges, only its name tells the id from a column of the card.
    frame.needs_names = deck.kind == Kind::Plain;
    frame.identify(draw.pick(&ID_NAMES), draw.ids());
    frame.write(draw, "rows")
}

fn row_per_cell(draw: &mut Draw, deck: &Deck) -> Written {
    let (base, width) = (draw.below(2), deck.width);
    let rows = |card: &Row| {
        let row = |(at, cell): (usize, &Value)| vec![json!(at / width + base), json!(at % width + base), cell.clone()];
        card.iter().enumerate().map(row).collect()
    };
    let mut frame = Frame::of_records(["row", "col", "number"], deck.cells(draw).iter().map(rows).collect());
    frame.needs_names = true;
    frame.identify(draw.pick(&ID_NAMES), draw.ids());
    frame.write(draw, "cells")
}

fn grid(card: &Card, width: usize, gap: &str, [open, between, close]: [&str; 3]) -> String {
    let field_width = if between == " " { 2 } else { 0 };
    let cell = |cell: &Option<u32>| format!("{:>field_width$}", cell.map_or(gap.to_owned(), |it| it.to_string()));
    join(card.chunks(width).map(|row| format!("{open}{}{close}", join(row.iter().map(cell), between))), "\n")
}

fn grids(draw: &mut Draw, deck: &Deck) -> (&'static str, Written) {
    let (spelling, marks) = draw.pick(&[
        ("spaced grids", ["", " ", ""]),
        ("spaced grids", ["", " ", ""]),
        ("grids with commas", ["", ",", ""]),
        ("grids with tabs", ["", "\t", ""]),
        ("grids with bars", ["| ", " | ", " |"]),
    ]);
    let gap = draw.pick(if deck.kind == Kind::Ninety { &[".", "", "0"][..] } else { &["FREE", "*", "", "0"] });
    let [open, between, close] = marks;
    let has_letters = deck.kind == Kind::SeventyFive && draw.sometimes(2, "B I N G O");
    let rule = if open.is_empty() { "" } else { "|---|---|---|---|---|\n" };
    let letters = if has_letters { format!("{open}{}{close}\n{rule}", LETTERS.join(between)) } else { String::new() };
    let ids = draw.sometimes(3, "captions").then(|| draw.numeric_ids());
    let block = |(index, card): (usize, &Card)| {
        let caption = ids.as_ref().map_or(String::new(), |ids| format!("Card {}\n", ids[index]));
        caption + &letters + &grid(card, deck.width, gap, marks)
    };
    let blocks: Vec<String> = deck.cards.iter().enumerate().map(block).collect();
    if (has_letters || ids.is_some() || deck.kind == Kind::SeventyFive) && draw.sometimes(4, "stacked") {
        return (spelling, Written { ids, ..text::lines(draw, blocks, true) });
    }
    (spelling, text::blocks(draw, blocks, ids))
}

/// Only the first file has the calls, which hold for those after it.
fn grids_below_calls(draw: &mut Draw, deck: &Deck, calls: &[u32]) -> Written {
    let mut blocks: Vec<String> = deck.cards.iter().map(|card| grid(card, deck.width, "", ["", " ", ""])).collect();
    blocks[0].insert_str(0, &(join(calls, ",") + "\n\n"));
    text::blocks(draw, blocks, None)
}
