//! Ranks players from counts of games by pairing and result, with a table for each group.

mod field;
mod tables;

use self::field::{Field, Games};
use super::moves::verdict::Miss;
use crate::game::rating::MAX_EXACT_PLAYERS;
use crate::output::{Column, ColumnName, Heading, Listener, Rows, Tally, Value};
use crate::text::{counted, excerpt, grouped, joined};
pub use tables::SCORE;

const POOLS_NAMED: usize = 5;

/// What is asked of the standings.
#[derive(Clone, Copy)]
pub struct Standings<'a> {
    /// The columns that name who moved first and second.
    pub players: &'a [String; 2],
    /// The columns that part the groups.
    pub by: &'a [String],
    pub misses: &'a [Miss],
    pub fits_seat: bool,
    pub head_to_head: bool,
}

/// The rows, and what they leave out or cannot compare.
pub struct Table {
    pub rows: Rows,
    pub notices: Vec<String>,
}

impl Table {
    pub fn told_to(self, listener: &dyn Listener) -> Rows {
        self.notices.iter().for_each(|notice| listener.notice(notice));
        self.rows
    }
}

impl Standings<'_> {
    /// The columns to count games by. `result` is the one that scores them.
    pub fn by_result(&self, result: &str) -> Vec<ColumnName> {
        self.by_players([result, "plies", "illegal_a", "illegal_b"])
    }

    /// The same for the lapses of the player in each seat, if any are counted.
    pub fn by_misses(&self) -> Vec<Vec<ColumnName>> {
        let of_seat = |seat: usize| self.by_players(self.misses.iter().map(|miss| miss.columns[seat]));
        (0..2).filter(|_| !self.misses.is_empty()).map(of_seat).collect()
    }

    fn by_players<'n>(&self, outputs: impl IntoIterator<Item = &'n str>) -> Vec<ColumnName> {
        let players = self.players.iter().map(|player| ColumnName::input(player, "--standings"));
        ColumnName::outputs(self.by)
            .into_iter()
            .chain(players)
            .chain(outputs.into_iter().map(ColumnName::own))
            .collect()
    }

    /// The table, from games counted as by `by_result`, with or without the moves, and as by `by_misses`.
    pub fn table(&self, games: &Tally, misses: &[&Tally]) -> Table {
        let groups = &games.headings()[..self.by.len()];
        let (mut unnamed, mut self_play, mut notices) = (0_u128, 0_u128, [None, None]);
        let (standing_columns, duel_columns) =
            (tables::standing_columns(self.misses.len(), self.fits_seat), tables::duel_columns());
        let mut table =
            if self.head_to_head { table_of(groups, &duel_columns) } else { table_of(groups, &standing_columns) };
        let mut misses: Vec<_> = misses.iter().map(|tally| tally.families(groups.len())).collect();
        for (group, entries) in games.families(groups.len()) {
            let mut field = Field::default();
            for (mut values, count) in entries {
                let [first, second, result] = [(); 3].map(|()| text_of(values.next()));
                let [plies, by_first, by_second] = [(); 3].map(|()| values.next().and_then(Value::as_integer));
                let moves = plies.zip(by_first.zip(by_second).map(Into::into));
                field.add(Games { players: [first, second], result, count, moves });
            }
            for (seat, (_, entries)) in misses.iter_mut().filter_map(Iterator::next).enumerate() {
                for (mut values, count) in entries {
                    let players = [(); 2].map(|()| text_of(values.next()));
                    field.add_misses(players, seat, values.map(|value| value.as_integer().unwrap_or(0)), count);
                }
            }
            (unnamed, self_play) = (unnamed.saturating_add(field.unnamed), self_play.saturating_add(field.self_play));
            if self.head_to_head {
                tables::duels(&field).iter().for_each(|duel| table.push_with(&group, &duel_columns, duel));
                continue;
            }
            let ratings = field.rate(self.fits_seat);
            notices = [
                notices[0].take().or(pools_notice(&field, &ratings.pools, &group)),
                notices[1].take().or(size_notice(&field)),
            ];
            tables::standings(field, &ratings).iter().for_each(|row| table.push_with(&group, &standing_columns, row));
        }
        let [first, second] = self.players.each_ref().map(|column| excerpt(column));
        let left_out =
            [(unnamed, format!("with no name in {first} or {second}")), (self_play, "of self-play".to_owned())];
        let left_out = left_out.into_iter().filter(|(games, _)| *games > 0);
        let left_out = left_out.map(|(games, why)| format!("the standings leave out {} {why}", counted(games, "game")));
        Table { rows: table, notices: left_out.chain(notices.into_iter().flatten()).collect() }
    }
}

fn text_of(value: Option<Value<'_>>) -> &str {
    value.and_then(Value::as_text).unwrap_or_default()
}

/// An empty table with the columns of the groups first. One whose name is taken gets a prefix.
fn table_of<R>(groups: &[Heading], columns: &[Column<R>]) -> Rows {
    let own = Rows::of(columns, []);
    let renamed = groups.iter().map(|group| match own.headings().iter().any(|taken| taken.name == group.name) {
        true => Heading { name: format!("by_{}", group.name), ..group.clone() },
        false => group.clone(),
    });
    Rows::new(renamed.chain(own.headings().iter().cloned()).collect::<Vec<_>>())
}

fn pools_notice(field: &Field, pools: &[usize], group: &[Value]) -> Option<String> {
    let named = joined(pools.iter().take(POOLS_NAMED).map(|&player| excerpt(&field.players[player].name)), ", ");
    let more = if pools.len() > POOLS_NAMED { ", ..." } else { "" };
    let place = if group.is_empty() { String::new() } else { format!(" of {}", excerpt(&joined(group, ","))) };
    (pools.len() > 1).then(|| {
        let pools = counted(pools.len(), "pool");
        format!("the players{place} form {pools} that never meet (those of {named}{more}); ratings compare only within a pool")
    })
}

fn size_notice(field: &Field) -> Option<String> {
    (field.players.len() > MAX_EXACT_PLAYERS).then(|| {
        format!(
            "with more than {} players the ratings are approximate: where players meet only their equals, they lie too near 1500 and their intervals are too narrow",
            grouped(MAX_EXACT_PLAYERS)
        )
    })
}
