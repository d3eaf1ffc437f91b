//! Deals valid cards for the standard games.
//!
//! A seed gives the same cards in every release, so the order of the random draws must not change.

use std::cmp::Reverse;

use super::balls::BallGame;
use super::cell::Cell;
use super::shape::{
    STANDARD_CELLS, STANDARD_CENTRE, STANDARD_SIDE, TICKET_CELLS, TICKET_HEIGHT, TICKET_NUMBERS, TICKET_ROW_NUMBERS,
    TICKET_WIDTH,
};
use crate::random::Random;

/// 90-ball tickets are sold in strips, which hold each number once.
pub const TICKETS_IN_A_STRIP: usize = 6;

/// How many numbers a ticket has in each of its columns.
type ColumnCounts = [usize; TICKET_WIDTH];

/// A 75-ball card with a free centre, row by row.
pub fn deal_card(random: &mut Random) -> Vec<Cell> {
    let mut cells = vec![Cell::Free; STANDARD_CELLS];
    let mut numbers = Vec::new();
    for column in 0..STANDARD_SIDE {
        numbers.clear();
        numbers.extend(BallGame::SeventyFive.column_range(column));
        for (row, &number) in random.draw(&mut numbers, STANDARD_SIDE).iter().enumerate() {
            cells[row * STANDARD_SIDE + column] = Cell::Number(number);
        }
    }
    cells[STANDARD_CENTRE] = Cell::Free;
    cells
}

/// The tickets of a strip. Every row has five numbers, and every column has one to three, in rising order.
pub fn deal_strip(random: &mut Random) -> Vec<Vec<Cell>> {
    let mut undealt: Vec<Vec<u32>> =
        (0..TICKET_WIDTH).map(|column| BallGame::Ninety.column_range(column).collect()).collect();
    for numbers in &mut undealt {
        random.shuffle(numbers);
    }
    share_columns(random).iter().map(|counts| deal_ticket(counts, &mut undealt, random)).collect()
}

/// Takes so many numbers from the end of each column of `undealt`, and places them on a ticket.
fn deal_ticket(counts: &ColumnCounts, undealt: &mut [Vec<u32>], random: &mut Random) -> Vec<Cell> {
    let mut cells = vec![Cell::Blank; TICKET_CELLS];
    let mut missing_in_row = [TICKET_ROW_NUMBERS; TICKET_HEIGHT];
    let mut columns: [usize; TICKET_WIDTH] = std::array::from_fn(|column| column);
    random.shuffle(&mut columns);
    for column in columns {
        // Always filling the emptiest rows keeps them level, so all three end with five.
        let mut rows = [0, 1, 2];
        random.shuffle(&mut rows);
        rows.sort_by_key(|&row| Reverse(missing_in_row[row]));
        let rows = &mut rows[..counts[column]];
        rows.sort_unstable();

        let numbers = &mut undealt[column];
        let left = numbers.len() - counts[column];
        numbers[left..].sort_unstable();
        for (&row, number) in rows.iter().zip(numbers.drain(left..)) {
            cells[row * TICKET_WIDTH + column] = Cell::Number(number);
            missing_in_row[row] -= 1;
        }
    }
    cells
}

/// Decides how many numbers each ticket of a strip takes from each column.
///
/// Every ticket gets one from each, and the others go to random tickets that can still take them. If none can, the
/// strip is started again.
fn share_columns(random: &mut Random) -> [ColumnCounts; TICKETS_IN_A_STRIP] {
    let mut open_tickets = Vec::new();
    'strip: loop {
        let mut tickets = [[1; TICKET_WIDTH]; TICKETS_IN_A_STRIP];
        for column in 0..TICKET_WIDTH {
            let can_take_one =
                |counts: &ColumnCounts| counts[column] < TICKET_HEIGHT && counts.iter().sum::<usize>() < TICKET_NUMBERS;
            for _ in TICKETS_IN_A_STRIP..BallGame::Ninety.column_range(column).count() {
                open_tickets.clear();
                open_tickets.extend((0..TICKETS_IN_A_STRIP).filter(|&ticket| can_take_one(&tickets[ticket])));
                if open_tickets.is_empty() {
                    continue 'strip;
                }
                tickets[random.pick(&open_tickets)][column] += 1;
            }
        }
        return tickets;
    }
}
