//! The sections about the players: their ratings, their results, who beat whom, and their faults.
//!
//! They are drawn from the rows of the standings, so that the page and the table cannot disagree.

use hashbrown::HashMap;

use super::review::explain_misses;
use crate::game::jobs::standings::{StandingsTable, head_to_head_among};
use crate::output::html::report::{MAX_ROWS, rows_note};
use crate::output::html::{self, Interval, Matrix, Page, SectionWidth, Shade};
use crate::output::{ColumnType, Heading, Row, Rows, Tally, Value};
use crate::text::grouped;

/// With only two players, the matrix would repeat the standings.
const MIN_IN_MATRIX: usize = 3;
/// More columns than this would be too narrow to see on a phone.
const MAX_IN_MATRIX: usize = 64;
/// With more players, the matrix takes the whole width of the page.
const MAX_IN_NARROW_MATRIX: usize = 10;

/// What the sections are drawn from.
pub struct PlayerTables<'a> {
    /// A row for each player, the strongest first.
    pub ranking: StandingsTable,
    /// The counts that the ranking was made from.
    pub games: &'a Tally,
}

/// There must be at least one player.
pub fn add_players(page: &mut Page, tables: &PlayerTables) {
    let ranking = &tables.ranking;
    let players = ShownPlayers {
        rows: ranking.rows.iter().take(MAX_ROWS).collect(),
        width: if html::has_long_text(&ranking.rows) { SectionWidth::Full } else { SectionWidth::Half },
    };
    players.add_ratings(page, &ranking.notices);
    players.add_standings(page, ranking.rows.len());
    players.add_head_to_head(page, tables.games);
    players.add_faults(page);
}

/// The players that the page has room for, the strongest first.
struct ShownPlayers<'a> {
    rows: Vec<Row<'a>>,
    /// That of their sections. Long names need the whole page.
    width: SectionWidth,
}

impl<'a> ShownPlayers<'a> {
    fn add_ratings(&self, page: &mut Page, notices: &[String]) {
        let interval = |player: &Row| {
            let [low, middle, high] =
                ["elo_low", "elo", "elo_high"].map(|column| number(player, column).unwrap_or(0.0));
            Interval { label: text(player, "player").to_owned(), low, middle, high }
        };
        let intervals: Vec<Interval> = self.rows.iter().map(interval).collect();

        let mut note =
            "Elo, with its 95% interval. The mean is 1500. Where two bars overlap much, the order is not settled."
                .to_owned();
        let seat_columns = ["seat_advantage_low", "seat_advantage", "seat_advantage_high"];
        if let [Some(low), Some(worth), Some(high)] = seat_columns.map(|column| number(&self.rows[0], column)) {
            note += &format!(" Moving first is worth {worth:.0} ({low:.0} to {high:.0}).");
        }
        for notice in notices {
            note += &format!(" Note: {notice}.");
        }
        page.sized_section(self.width, "Ratings", &note, html::intervals(&intervals));
    }

    fn add_standings(&self, page: &mut Page, all_players: usize) {
        let headings = [
            Heading::new("elo", ColumnType::Decimal(0)),
            Heading::new("score", ColumnType::Share),
            Heading::new("wins", ColumnType::Integer),
            Heading::new("draws", ColumnType::Integer),
            Heading::new("losses", ColumnType::Integer),
        ];
        let table = self.table(&headings, |player, column| player.get(column).unwrap_or(Value::Empty));
        let unfinished = if self.has_any("unfinished") { " Pending and invalid games are left out." } else { "" };
        let note = format!("{} The score counts a draw as half a win.{unfinished}", rows_note(all_players, "player"));
        page.sized_section(self.width, "Standings", &note, html::table(&table));
    }

    fn add_head_to_head(&self, page: &mut Page, games: &Tally) {
        let names: Vec<&str> = self.rows.iter().take(MAX_IN_MATRIX).map(|player| text(player, "player")).collect();
        if names.len() < MIN_IN_MATRIX {
            return;
        }
        let matchups = head_to_head_among(&names, games);
        let matchups: HashMap<[&str; 2], Row> =
            matchups.iter().map(|matchup| ([text(&matchup, "player"), text(&matchup, "opponent")], matchup)).collect();
        let cell = |row: usize, column: usize| matchup_shade(matchups.get(&[names[row], names[column]])?);
        let rows = names.iter().zip(1..).map(|(name, rank)| format!("{rank} {name}")).collect();
        let matrix = html::matrix(&Matrix { rows, columns: names.len(), cell: &cell });

        let mut note =
            "The score, in percent, of each row's player against each column's. Blue is ahead, and orange behind."
                .to_owned();
        if self.rows.len() > names.len() {
            note += &format!(" Only the first {} are shown.", names.len());
        }
        let width = if names.len() > MAX_IN_NARROW_MATRIX { SectionWidth::Full } else { SectionWidth::Half };
        page.sized_section(width, "Head to head", &note, matrix);
    }

    /// The illegal moves if there were any, and the misses if there was a review.
    fn add_faults(&self, page: &mut Page) {
        let has_illegal = self.has_any("illegal");
        let mut miss_columns = vec!["mistakes", "missed_wins", "missed_blocks"];
        miss_columns.retain(|column| self.has_column(column));

        let per_game = format!("The decimals are means per game. {}", explain_misses(self.has_column("mistakes")));
        let refused = "An illegal move is one that the rules refused.";
        let has_misses = !miss_columns.is_empty();
        let (title, note) = match (has_illegal, has_misses) {
            (true, true) => ("Illegal moves and mistakes", format!("{refused} {per_game}")),
            (false, true) => ("Mistakes", per_game),
            (true, false) => ("Illegal moves", refused.to_owned()),
            (false, false) => return,
        };

        let mut headings = Vec::new();
        if has_illegal {
            headings.push(Heading::new("illegal", ColumnType::Integer));
            headings.push(Heading::new("of attempts", ColumnType::Share));
        }
        headings.extend(miss_columns.into_iter().map(|column| Heading::new(column, ColumnType::Decimal(2))));
        let table = self.table(&headings, |player, column| match column {
            "illegal" => player.get("illegal").unwrap_or(Value::Empty),
            "of attempts" => Value::decimal_or_empty(number(player, "illegal_rate")),
            misses => Value::decimal_or_empty(mean_per_game(player, misses)),
        });
        page.sized_section(self.width, title, &note, html::table(&table));
    }

    /// A table of each player's rank and name, and then of what `cell` gives for the name of each heading.
    fn table(&self, headings: &[Heading], cell: fn(&Row<'a>, &str) -> Value<'a>) -> Rows {
        let first = [Heading::new("#", ColumnType::Integer), Heading::new("player", ColumnType::Text)];
        let mut table = Rows::new([&first, headings].concat());
        for (player, rank) in self.rows.iter().zip(1..) {
            let cells = headings.iter().map(|heading| cell(player, &heading.name));
            table.push([Value::count(rank), Value::Text(text(player, "player"))].into_iter().chain(cells));
        }
        table
    }

    fn has_column(&self, column: &str) -> bool {
        self.rows[0].get(column).is_some()
    }

    /// Whether some player's count in this column is above 0.
    fn has_any(&self, column: &str) -> bool {
        self.rows.iter().any(|player| number(player, column).is_some_and(|count| count > 0.0))
    }
}

/// A cell of the matrix. `None` if the two players finished no game.
fn matchup_shade(matchup: &Row) -> Option<Shade> {
    let score = number(matchup, "score")?;
    let [player, opponent] = ["player", "opponent"].map(|column| text(matchup, column));
    let [wins, draws, losses] =
        ["wins", "draws", "losses"].map(|column| grouped(number(matchup, column).unwrap_or(0.0)));
    Some(Shade {
        text: format!("{:.0}", score * 100.0),
        lean: 2.0 * score - 1.0,
        tooltip: format!("{player} against {opponent}: {wins} won, {draws} drawn, {losses} lost"),
    })
}

fn mean_per_game(player: &Row, column: &str) -> Option<f64> {
    Some(number(player, column)? / number(player, "games")?)
}

fn number(row: &Row, column: &str) -> Option<f64> {
    match row.get(column)? {
        Value::Integer(whole) => Some(whole as f64),
        Value::Decimal(number) => Some(number),
        _ => None,
    }
}

fn text<'a>(row: &Row<'a>, column: &str) -> &'a str {
    row.get(column).and_then(Value::as_text).unwrap_or_default()
}
