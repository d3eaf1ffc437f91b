//! Combines bingo summaries, each of which has a row for its first winner and one for its last. The
//! winners of prizes cannot be combined.

use super::parts::Parts;
use super::row::PartCell;
use crate::bingo::called::Won;
use crate::bingo::jobs::summary::{FirstAndLast, Winner};
use crate::bingo::{Pattern, Win};
use crate::error::{Result, stop};
use crate::output::{Listing, RowOrigin};
use crate::text::excerpt;

/// Whether a header is that of a bingo summary.
pub fn is_bingo_summary(header: &[String]) -> bool {
    let empty_summary = FirstAndLast::default().table();
    header.iter().eq(empty_summary.headings().iter().map(|heading| &heading.name))
}

/// The column `prize` among the keys of a count table, unless they show that it counts games, as `simulate` and
/// `replay` do.
pub fn prize_column(keys: &[String]) -> Option<usize> {
    let counts_games = keys.iter().any(|key| ["game", "cards", "winners", "problem"].contains(&key.as_str()));
    if counts_games { None } else { keys.iter().position(|key| key == "prize") }
}

/// Refuses the counts of a prize's winners. Each part of a deck has winners of its own, and only the earliest of them
/// win the prize. A column that merely has that name, as in a log of games, holds no patterns.
pub fn refuse_prize(prize: &PartCell) -> Result<()> {
    if prize.text.replace('+', ",").parse::<Pattern>().is_ok() {
        stop!(
            Unrecognised,
            "the winners of the prize {} cannot be added up, since each part has its own; play the whole deck in one \
             run, or merge a --summary for each --pattern",
            excerpt(&prize.text)
        );
    }
    Ok(())
}

pub fn merge_bingo_summaries(parts: Parts, listing: &mut Listing) -> Result<u64> {
    let mut first_and_last = FirstAndLast::default();
    let rows = parts.for_each_row(&mut |row| add_winner(row, &mut first_and_last))?;
    listing.write(&first_and_last.table())?;
    Ok(rows)
}

/// Adds one row of a summary to the first and last winners so far.
fn add_winner(row: &[PartCell], first_and_last: &mut FirstAndLast) -> Result<()> {
    let [place, card, call, number, score, tied] = row else { return Ok(()) };
    let tied = tied.whole_number("tied")?;
    if tied == 0 {
        // No card of this part has won.
        return Ok(());
    }
    let winner = Winner { origin: origin_of(card), win: read_win(call, number, score)?, tied };
    match place.text.as_str() {
        "first" => first_and_last.add_first(winner),
        "last" => first_and_last.add_last(winner),
        place => stop!(Unrecognised, "the place {} is neither first nor last", excerpt(place)),
    }
    Ok(())
}

/// A card that JSON names by a number stays a number.
fn origin_of(card: &PartCell) -> RowOrigin {
    match card.text.parse() {
        Ok(ordinal) if card.is_number => RowOrigin::named(None, ordinal),
        _ => RowOrigin::named(Some(card.text.clone()), 0),
    }
}

/// A deck of words has no scores, and has the winning word in the column `number`.
fn read_win(call: &PartCell, number: &PartCell, score: &PartCell) -> Result<Won> {
    let call = call.small_number("call")?;
    if score.text.is_empty() && !number.text.is_empty() {
        return Ok(Won::OnWord { call, word: number.text.as_str().into() });
    }
    Ok(Won::OnBall(Win { call, number: number.small_number("number")?, score: score.whole_number("score")? }))
}
