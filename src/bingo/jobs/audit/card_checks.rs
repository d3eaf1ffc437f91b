//! Finds what is wrong with one card by itself. Each check adds to the card's findings.

use crate::bingo::card_view::CardView;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::Flaw;
use crate::bingo::read::deck::DeckSchema;
use crate::bingo::shape::{Shape, TICKET_ROW_NUMBERS, TICKET_WIDTH};
use crate::text::{counted, joined};

/// The checks of every audit. `sorted_identities` are those of the card's balls.
pub fn check_card(schema: &DeckSchema, card: CardView, sorted_identities: &[[u8; 8]], findings: &mut Vec<Flaw>) {
    check_repeats(card, sorted_identities, findings);
    check_cells(schema, card, findings);
    if schema.shape() == Shape::Ticket {
        check_ticket_rows(card, findings);
    }
}

fn check_repeats(card: CardView, sorted_identities: &[[u8; 8]], findings: &mut Vec<Flaw>) {
    for repeats in sorted_identities.chunk_by(|left, right| left == right).filter(|run| run.len() > 1) {
        let ball = card.balls().find(|&ball| card.identity(ball).to_le_bytes() == repeats[0]);
        findings
            .push(Flaw::new("repeated-cell", format!("{} is on the card {} times", card.list(ball), repeats.len())));
    }
}

/// Checks that each number is in the range of its column, and that the free cell is where it belongs.
fn check_cells(schema: &DeckSchema, card: CardView, findings: &mut Vec<Flaw>) {
    let shape = schema.shape();
    let centre = shape.centre();
    for (cell, &content) in card.cells.iter().enumerate() {
        match (content, schema.ball_game.map(|game| game.cell_range(shape, cell))) {
            (Cell::Number(number), Some(range)) if !range.contains(&number) => {
                let place = shape.describe_place(cell);
                let message = format!("{number} in {place} is not from {} to {}", range.start(), range.end());
                findings.push(Flaw::new("out-of-range", message));
            }
            (Cell::Free, Some(_)) if centre != Some(cell) => {
                let message = format!("{} is free, and is not the centre", shape.describe_place(cell));
                findings.push(Flaw::new("free-cell", message));
            }
            (Cell::Number(ball), _) if schema.arrangement.free_centre && centre == Some(cell) => {
                let message = format!("the centre is {}, and is free on the other cards", card.list([ball]));
                findings.push(Flaw::new("free-cell", message));
            }
            _ => {}
        }
    }
}

fn check_ticket_rows(ticket: CardView, findings: &mut Vec<Flaw>) {
    for (row, numbers) in ticket.faulty_ticket_rows() {
        let message = format!("row {} has {} instead of {TICKET_ROW_NUMBERS}", row + 1, counted(numbers, "number"));
        findings.push(Flaw::new("row-count", message));
    }
}

/// Checks, for a thorough audit, that each column of a ticket has numbers, and that they rise.
pub fn check_ticket_columns(ticket: CardView, findings: &mut Vec<Flaw>) {
    for column in 0..TICKET_WIDTH {
        let numbers = || ticket.cells[column..].iter().step_by(TICKET_WIDTH).filter_map(|cell| cell.number());
        if numbers().next().is_none() {
            findings.push(Flaw::new("empty-column", format!("column {} has no number", column + 1)));
        } else if !numbers().is_sorted() {
            let message = format!("column {} has {}, which do not rise", column + 1, joined(numbers(), ", "));
            findings.push(Flaw::new("column-order", message));
        }
    }
}
