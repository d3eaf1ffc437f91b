//! Grades a record under a schema by replaying its game.
//!
//! Real logs have illegal moves, so those cost a candidate little. Moves off the board or in mid-air are what a wrong
//! base or notation gives, so they cost more.

use super::options::{LogOptions, MAX_GAME_BYTES};
use super::schema::{LogSchema, LoggedGame, MoveColumns};
use crate::game::read::moves::MoveList;
use crate::game::replay::{self, Fault, Replay};
use crate::game::{Game, IllegalMove, Notation, Outcome};
use crate::input::{Confidence, Grade, Grader, Record};
use crate::text::decimal;

/// A board with more cells than that of 4x4 is large.
const MAX_CHOICES_ON_SMALL_BOARD: usize = 16;
/// So many pairs, squares or rows under one id are surely moves, since little else is written like them.
const MIN_CONVINCING_PAIRS: usize = 2;
/// Two numbers may be a score, and two digits a count.
const MIN_CONVINCING_CELLS: usize = 3;

/// The buffers that grading reuses from record to record.
#[derive(Default)]
pub struct LogGradeScratch {
    logged: LoggedGame,
    game: Option<Box<Game>>,
}

pub fn grade_record(
    options: &LogOptions,
    schema: &LogSchema,
    record: &Record,
    scratch: &mut LogGradeScratch,
    grader: &mut Grader,
) {
    if schema.has_own_rules {
        grader.add(Grade::SOUND.with_confidence(Confidence::High), ());
        return;
    }
    if !schema.has_moves() {
        grader.add(if record.flaw.is_none() { Grade::SOUND } else { Grade::UNREADABLE }, ());
        return;
    }
    if schema.moves.as_slice().iter().any(|&column| record.field(column).len() > MAX_GAME_BYTES) {
        grader.add(Grade::UNREADABLE, ());
        return;
    }
    schema.read(record, &mut scratch.logged);
    let list = &scratch.logged.list;
    let game = scratch.game.get_or_insert_with(|| Box::new(Game::new(options.rules)));
    let replay = replay::replay(game, &list.moves, list.movers(), options.skip_illegal);
    let grade =
        grade_game(options, list, &replay, game.plies()).with_confidence(confidence_in(schema, record, game, &replay));
    grader.add(grade, (game.played(), replay.fault.map(|(fault, _)| fault.code())));
}

/// How hard it is for counters, settings or scores to be read as this game.
fn confidence_in(schema: &LogSchema, record: &Record, game: &Game, replay: &Replay) -> Confidence {
    let rules = game.rules();
    if replay.fault.is_none() && game.outcome() != Outcome::Pending {
        return Confidence::High;
    }
    // On a large board nearly any moves are legal, and those of a smaller game keep to one edge of it.
    let middle_rows = rules.height() / 3..rules.height() - rules.height() / 3;
    let is_central = |&cell: &u16| middle_rows.contains(&(usize::from(cell) / rules.width()));
    if rules.choice_count() > MAX_CHOICES_ON_SMALL_BOARD && !game.played().iter().any(is_central) {
        return Confidence::None;
    }
    if schema.reader.notation != Notation::Cells || (schema.long.is_some() && replay.fault.is_none()) {
        return Confidence::high_if(game.plies() >= MIN_CONVINCING_PAIRS);
    }
    if replay.fault.is_some() || replay.skipped > 0 || game.plies() < MIN_CONVINCING_CELLS {
        return Confidence::None;
    }
    let is_list = matches!(schema.moves, MoveColumns::List(column) if decimal(record.field(column)).is_none());
    if is_list || game.plies() >= rules.shortest_win() { Confidence::High } else { Confidence::Low }
}

/// `plies` is how many moves of the `list` were legal.
fn grade_game(options: &LogOptions, list: &MoveList, replay: &Replay, plies: usize) -> Grade {
    let fault = replay.fault.map(|(fault, _)| fault);
    if list.missing_ply.is_some() {
        return Grade::FAULTY.because("lacks some of its moves");
    }
    let is_readable = options.skip_illegal || list.moves.iter().all(|attempt| attempt.is_readable());
    if fault == Some(Fault::Unreadable) || !is_readable {
        return Grade::UNREADABLE;
    }
    // `[1, 2]` may be one pair, but two cells are likelier.
    if list.is_bare_pair && options.notation.is_none() {
        return Grade::MISFIT.without_complaint();
    }
    if fault.is_none() && replay.skipped > plies {
        return Grade::MISFIT.because("has more moves skipped than played");
    }
    if list.moves.iter().any(|attempt| attempt.is_readable() && attempt.on_board(options.rules).is_none()) {
        // Without a fault the move was skipped, and the user has said that the log has such moves.
        return if fault.is_none() {
            Grade::MISFIT.without_complaint()
        } else {
            Grade::MISFIT.because("has moves off the board")
        };
    }
    match fault {
        Some(Fault::Illegal(IllegalMove::Floating)) => {
            Grade::MISFIT.because("has floating stones; rows count from the top")
        }
        Some(_) => Grade::FAULTY.because("has illegal moves"),
        None if list.moves.is_empty() => Grade::ODD.because("has no moves"),
        None if list.moves.len() == 1 => Grade::FAULTY.because("is one move long"),
        None if replay.skipped > 0 => Grade::FAULTY.without_complaint(),
        None => Grade::SOUND,
    }
}
