//! Says in words what a record is read as, for `--explain` and for the refusal of a log.

use super::options::LogOptions;
use super::schema::{LogSchema, LoggedGame};
use crate::game::{Game, replay};
use crate::input::{Description, Record};
use crate::text::{excerpt, joined};

/// The legal moves as cells or columns from 1, and how the game ends: `1 4 2 5 3 (A)`.
pub fn describe_game(options: &LogOptions, schema: &LogSchema, record: &Record) -> Description {
    let schema =
        if schema.has_own_rules { options.schema_for(options.variant_of(record)?, schema) } else { schema.clone() };
    let mut logged = LoggedGame::default();
    schema.read(record, &mut logged);
    let list = &logged.list;
    if list.moves.first().is_some_and(|first| !first.is_readable()) {
        let not_moves = || format!("{} is not moves in a known notation", excerpt(&schema.moves.text_in(record)));
        return Err(record.flaw.map_or_else(not_moves, str::to_owned));
    }

    let rules = schema.reader.rules;
    let mut game = Game::new(rules);
    let ending = match replay::replay(&mut game, &list.moves, list.movers(), options.skip_illegal).fault {
        Some((fault, index)) => format!("move {} is {}", index + 1, fault.code()),
        None => game.outcome().name().to_owned(),
    };
    let moves = joined(game.played().iter().map(|&cell| rules.choice_of(cell.into()) + 1), " ");
    Ok(format!("{} ({ending})", if moves.is_empty() { "no moves" } else { &moves }))
}
