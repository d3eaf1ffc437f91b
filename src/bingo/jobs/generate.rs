//! `generate bingo`: random cards of numbers.
//!
//! A seed gives the same bytes in every release, so the order of the random draws is fixed.

use hashbrown::HashSet;

use crate::bingo::Cell;
use crate::bingo::balls::{self, Balls};
use crate::engine::Generator;
use crate::error::Result;
use crate::text::joined;

/// A line of calls, then 5x5 grids of the numbers 0 to 99.
pub fn write_grids(mut generator: Generator) -> Result<()> {
    let mut numbers: Vec<u8> = (0..100).collect();
    generator.random.shuffle(&mut numbers);
    generator.text = joined(&numbers, ",") + "\n";
    generator.write(|_, random, text| {
        for (cell, number) in random.draw(&mut numbers, 25).iter().enumerate() {
            let tens = if *number < 10 { b' ' } else { b'0' + number / 10 };
            text.extend([if cell % 5 == 0 { b'\n' } else { b' ' }, tens, b'0' + number % 10].map(char::from));
        }
    })
}

/// A table of cards with ids, no two of which hold the same numbers.
pub fn write_deck(mut generator: Generator, balls: Balls) -> Result<()> {
    let is_75 = balls == Balls::SeventyFive;
    let name = |cell: usize| {
        if is_75 {
            format!("{}{}", &"BINGO"[cell / 5..=cell / 5], cell % 5 + 1)
        } else {
            format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
        }
    };
    generator.text = format!("id,{}\n", joined((0..balls.shape().cells()).map(name), ","));
    let (mut dealt, mut waiting) = (HashSet::new(), Vec::<Vec<Cell>>::new());
    generator.write(|number, random, text| {
        while waiting.is_empty() {
            waiting = if is_75 { vec![balls::deal_card(random)] } else { balls::deal_strip(random) };
            let numbers = |card: &Vec<Cell>| {
                card.iter().filter_map(|cell| cell.number()).fold(0_u128, |set, ball| set | 1 << ball)
            };
            // Half the set's size will do: a false match only deals again.
            let digest = |card| xxhash_rust::xxh3::xxh3_64(&numbers(card).to_le_bytes());
            if !waiting.iter().all(|card| dealt.insert(digest(card))) {
                waiting.clear();
            }
        }
        let card = waiting.remove(0);
        text.push_str(itoa::Buffer::new().format(number));
        for cell in 0..card.len() {
            text.push(',');
            match card[if is_75 { cell % 5 * 5 + cell / 5 } else { cell }] {
                Cell::Number(ball) => text.push_str(itoa::Buffer::new().format(ball)),
                Cell::Free => text.push_str("FREE"),
                Cell::Blank => {}
            }
        }
    })
}
