//! `generate moves`: random games.
//!
//! A seed gives the same bytes in every release, so the order of the random draws is fixed.

use std::fmt::Write;

use crate::engine::Generator;
use crate::error::Result;
use crate::game::{Game, Notation, Outcome, Rules};
use crate::output::Format;
use crate::random::Random;

const PLAYERS: [&str; 8] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];

pub struct MoveOptions {
    pub rules: Rules,
    pub notation: Notation,
    /// With one, each game has an id and two players.
    pub format: Option<Format>,
    pub illegal_share: f64,
}

/// Random legal games, one in ten of them cut short.
pub fn write_moves(mut generator: Generator, options: &MoveOptions) -> Result<()> {
    let MoveOptions { rules, notation, format, illegal_share } = *options;
    let (mut game, mut cells, mut list) = (Game::new(rules), Vec::new(), String::new());
    generator.text.push_str(if format == Some(Format::Csv) { "id,first,second,moves\n" } else { "" });
    generator.write(|number, random, text| {
        game.restart();
        let plies = if random.below(10) == 0 { 1 + random.below(rules.cells()) } else { rules.cells() };
        while game.outcome() == Outcome::Pending && game.plies() < plies {
            game.board().playable(&mut cells);
            let _ = game.play_cell(random.pick(&cells).into());
        }
        game.played().clone_into(&mut cells);
        if illegal_share > 0.0 && random.chance(illegal_share) {
            spoil(&mut cells, rules, random);
        }
        list.clear();
        notation.spell(rules, &cells, &mut list);
        let Some(format) = format else { return text.push_str(&list) };
        let mut players = PLAYERS;
        random.draw(&mut players, 2);
        let (first, second) = (players[0], players[1]);
        let quote = if (format == Format::Csv) == (notation == Notation::Pairs) { "\"" } else { "" };
        let _ = match format {
            Format::JsonLines => {
                write!(text, r#"{{"id":{number},"first":"{first}","second":"{second}","moves":{quote}{list}{quote}}}"#)
            }
            _ => write!(text, "{number},{first},{second},{quote}{list}{quote}"),
        };
    })
}

/// Repeats a move, which takes an occupied cell, overfills a column or comes after the end.
fn spoil(cells: &mut Vec<u16>, rules: Rules, random: &mut Random) {
    let after = 1 + random.below(cells.len());
    let repeats = if rules.has_gravity() { rules.height() } else { 1 };
    let repeated = random.pick(&cells[..after]);
    cells.splice(after..after, std::iter::repeat_n(repeated, repeats));
}
