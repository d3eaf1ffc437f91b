//! The two standard games: which numbers belong in which column, and how to deal valid cards.

use std::ops::RangeInclusive;

use super::Cell;
use super::shape::Shape;
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Balls {
    SeventyFive,
    /// Columns of 1-9, 10-19 and so on to 80-90.
    Ninety,
    /// Columns of 1-10, 11-20 and so on, as some countries print them.
    NinetyInTens,
}

impl Balls {
    pub fn count(self) -> u32 {
        if self == Self::SeventyFive { 75 } else { 90 }
    }

    pub fn shape(self) -> Shape {
        if self == Self::SeventyFive { Shape::STANDARD } else { Shape::Ticket }
    }

    /// The numbers that may stand in a cell of a card.
    pub fn range(self, shape: Shape, cell: usize) -> RangeInclusive<u32> {
        let column = (cell % shape.width()) as u32;
        match self {
            _ if matches!(shape, Shape::List(_)) => 1..=self.count(),
            Self::SeventyFive => 15 * column + 1..=15 * column + 15,
            Self::NinetyInTens => 10 * column + 1..=10 * column + 10,
            Self::Ninety => (10 * column).max(1)..=10 * column + 9 + u32::from(column == 8),
        }
    }

    /// The ticket column in which a number belongs.
    pub fn column_of(self, number: u32) -> Option<usize> {
        (0..9).find(|&column| self.range(Shape::Ticket, column).contains(&number))
    }
}

/// A 75-ball card with a free centre, row by row.
pub fn deal_card(random: &mut Random) -> Vec<Cell> {
    let mut cells = vec![Cell::Free; 25];
    for column in 0..5 {
        let mut numbers: Vec<u32> = Balls::SeventyFive.range(Shape::STANDARD, column).collect();
        for (row, &number) in random.draw(&mut numbers, 5).iter().enumerate() {
            cells[row * 5 + column] = Cell::Number(number);
        }
    }
    cells[12] = Cell::Free;
    cells
}

/// Six 90-ball tickets that hold each number once. Every row has five numbers, and every column
/// has one to three, in rising order.
pub fn deal_strip(random: &mut Random) -> Vec<Vec<Cell>> {
    let mut columns: Vec<Vec<u32>> =
        (0..9).map(|column| Balls::Ninety.range(Shape::Ticket, column).collect()).collect();
    columns.iter_mut().for_each(|numbers| random.shuffle(numbers));
    let shares = share_columns(random);
    let deal_ticket = |counts: [usize; 9]| {
        let (mut cells, mut room) = (vec![Cell::Blank; 27], [5; 3]);
        let mut order: Vec<usize> = (0..9).collect();
        random.shuffle(&mut order);
        for column in order {
            // Always filling the emptiest rows keeps them level, so all three end with five.
            let mut rows = [0, 1, 2];
            random.shuffle(&mut rows);
            rows.sort_by_key(|&row| std::cmp::Reverse(room[row]));
            let rows = &mut rows[..counts[column]];
            rows.sort_unstable();
            let left = columns[column].len() - counts[column];
            let mut numbers = columns[column].split_off(left);
            numbers.sort_unstable();
            for (&row, number) in rows.iter().zip(numbers) {
                cells[row * 9 + column] = Cell::Number(number);
                room[row] -= 1;
            }
        }
        cells
    };
    shares.map(deal_ticket).to_vec()
}

/// How many numbers each ticket of a strip takes from each column.
fn share_columns(random: &mut Random) -> [[usize; 9]; 6] {
    'strip: loop {
        let mut counts = [[1; 9]; 6];
        for column in 0..9 {
            for _ in 6..Balls::Ninety.range(Shape::Ticket, column).count() {
                let open: Vec<usize> = (0..6)
                    .filter(|&ticket| counts[ticket][column] < 3 && counts[ticket].iter().sum::<usize>() < 15)
                    .collect();
                if open.is_empty() {
                    continue 'strip;
                }
                counts[random.pick(&open)][column] += 1;
            }
        }
        return counts;
    }
}
