//! The further checks of `bingo audit --thorough`.
//!
//! No two cards are ever compared. The print of a set of cells is the sum of a hash of each, so the print of a
//! card without one cell is a subtraction. Cards that differ in one cell have such a print in common, and a
//! table finds it. It keeps 72 bits of each, so among a million cards a false match has a chance below 10^-7.

use xxhash_rust::xxh3::xxh3_128;

use super::first_cards::FirstCards;
use crate::bingo::card_view::CardView;
use crate::bingo::read::card::Flaw;
use crate::bingo::read::deck::Deck;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::text::joined;

const TICKETS_IN_A_STRIP: usize = 6;
const TICKET_BALLS: usize = 90;

/// What is kept of a card until its turn.
#[derive(Default)]
pub struct Prints {
    but_one: Vec<u128>,
    /// Each with the index of its way.
    lines: Vec<(usize, u128)>,
    /// The numbers of a ticket. They are empty if it cannot be read.
    ticket: Option<Vec<u32>>,
}

/// What each of the ways is called in a finding.
pub fn line_names(winning_sets: &WinningSets, shape: Shape) -> impl Iterator<Item = String> {
    let (width, height) = (shape.width(), shape.height());
    let name = move |way: &[u32]| {
        let (row, column) = (way[0] as usize / width, way[0] as usize % width);
        match way.len() {
            count if count == width && way.iter().all(|&cell| cell as usize / width == row) => {
                format!("row {}", row + 1)
            }
            count if count == height && way.iter().all(|&cell| cell as usize % width == column) => {
                format!("column {}", column + 1)
            }
            _ => format!("cells {}", joined(way.iter().map(|cell| cell + 1), " ")),
        }
    };
    winning_sets.iter().map(name).chain(["its corners".to_owned()])
}

/// Adds what is wrong with a ticket's columns to `findings`. `card` is `None` if it cannot be read.
pub fn examine(deck: &Deck, card: Option<CardView>, winning_sets: &WinningSets, findings: &mut Vec<Flaw>) -> Prints {
    let shape = deck.reader.shape;
    let is_ticket =
        !deck.holds.words() && (shape == Shape::Ticket || (shape == Shape::List(15) && deck.balls.is_some()));
    let Some(card) = card else { return Prints { ticket: is_ticket.then(Vec::new), ..Prints::default() } };
    for column in (0..shape.width()).filter(|_| is_ticket && shape == Shape::Ticket) {
        let numbers = || card.cells[column..].iter().step_by(shape.width()).filter_map(|cell| cell.number());
        if numbers().next().is_none() {
            findings.push(Flaw { code: "empty-column", message: format!("column {} has no number", column + 1) });
        } else if !numbers().is_sorted() {
            let message = format!("column {} has {}, which do not rise", column + 1, joined(numbers(), ", "));
            findings.push(Flaw { code: "column-order", message });
        }
    }
    let hash = |ball: u32| xxh3_128(&card.identity(ball).to_le_bytes());
    let hashes: Vec<Option<u128>> = card.cells.iter().map(|cell| cell.number().map(hash)).collect();
    let whole = hashes.iter().flatten().copied().fold(0, u128::wrapping_add);
    let mut but_one = Vec::with_capacity(hashes.len());
    but_one.extend(hashes.iter().flatten().map(|hash| whole.wrapping_sub(*hash)));
    let print = |(index, way): (usize, &[u32])| {
        Some((index, way.iter().filter_map(|&cell| hashes[cell as usize]).reduce(u128::wrapping_add)?))
    };
    Prints {
        but_one,
        lines: winning_sets.on(|cell| hashes[cell].is_some()).iter().enumerate().filter_map(print).collect(),
        ticket: is_ticket.then(|| card.cells.iter().filter_map(|cell| cell.number()).collect()),
    }
}

#[derive(Default)]
pub struct Likenesses {
    but_one: FirstCards,
    lines: FirstCards,
    strip: Vec<Vec<u32>>,
}

/// The earliest cards that one is like.
pub struct Alike {
    pub but_for_one: Option<usize>,
    /// With the index of the way.
    pub in_a_line: Option<(usize, usize)>,
    /// What is wrong with the strip that it ends.
    pub strip_fault: Option<String>,
}

impl Likenesses {
    /// Cards come in deck order, from 0.
    pub fn add(&mut self, card: u32, prints: &Prints) -> Alike {
        self.but_one.fetch(prints.but_one.iter().copied());
        self.lines.fetch(prints.lines.iter().map(|(_, print)| *print));
        let lines = prints.lines.iter().filter_map(|&(way, print)| Some((way, self.lines.add(print, card)?)));
        Alike {
            in_a_line: lines.min_by_key(|&(_, other)| other),
            but_for_one: prints.but_one.iter().filter_map(|&print| self.but_one.add(print, card)).min(),
            strip_fault: prints.ticket.clone().and_then(|ticket| self.add_to_strip(ticket)),
        }
    }

    pub fn tickets_in_open_strip(&self) -> usize {
        self.strip.len()
    }

    fn add_to_strip(&mut self, ticket: Vec<u32>) -> Option<String> {
        self.strip.push(ticket);
        let strip = (self.strip.len() == TICKETS_IN_A_STRIP).then(|| std::mem::take(&mut self.strip))?;
        let mut times = [0; TICKET_BALLS + 1];
        strip
            .iter()
            .flatten()
            .filter(|&&ball| ball as usize <= TICKET_BALLS)
            .for_each(|&ball| times[ball as usize] += 1);
        let fault = |verb: &str, test: fn(usize) -> bool| {
            let balls = joined((1..=TICKET_BALLS).filter(|&ball| test(times[ball])), " ");
            (!balls.is_empty()).then(|| format!("{verb} {balls}"))
        };
        let faults = joined(
            [fault("repeats", |times| times > 1), fault("lacks", |times| times == 0)].into_iter().flatten(),
            ", and ",
        );
        let is_readable = strip.iter().all(|ticket| !ticket.is_empty());
        (is_readable && !faults.is_empty()).then(|| format!("the strip that ends with this ticket {faults}"))
    }
}
