//! The sections about the players: their ratings, their results, who beat whom, and their faults.

use hashbrown::HashMap;

use crate::game::jobs::standings::Table;
use crate::output::html::report::{MAX_ROWS, rows_note};
use crate::output::html::{self, Interval, Matrix, Page, Shade};
use crate::output::{Heading, Row, Rows, Type, Value};
use crate::text::grouped;

/// More columns than this would be too narrow to see on a phone.
const MAX_IN_MATRIX: usize = 64;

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

pub fn explain_misses(has_mistakes: bool) -> String {
    let mistakes = if has_mistakes { " A mistake lowers the mover's result under perfect play." } else { "" };
    format!("A missed win or block is one move deep.{mistakes}")
}

pub fn add(page: &mut Page, standings: &Table, duels: &Rows) {
    let players: Vec<Row> = standings.rows.iter().take(MAX_ROWS).collect();
    let is_wide = html::has_long_text(&standings.rows);
    add_ratings(page, is_wide, &players, &standings.notices);
    add_table(page, is_wide, &players, standings.rows.len());
    add_head_to_head(page, &players, duels);
    add_faults(page, is_wide, &players);
}

fn add_ratings(page: &mut Page, is_wide: bool, players: &[Row], notices: &[String]) {
    let interval = |player: &Row| {
        let [low, middle, high] = ["elo_low", "elo", "elo_high"].map(|column| number(player, column).unwrap_or(0.0));
        Interval { label: text(player, "player").to_owned(), low, middle, high }
    };
    let mut note =
        "Elo, with its 95% interval. The mean is 1500. Where two bars overlap much, the order is not settled."
            .to_owned();
    if let [Some(low), Some(worth), Some(high)] =
        ["_low", "", "_high"].map(|end| number(&players[0], &format!("seat_advantage{end}")))
    {
        note += &format!(" Moving first is worth {worth:.0} ({low:.0} to {high:.0}).");
    }
    note.extend(notices.iter().map(|notice| format!(" Note: {notice}.")));
    page.sized_section(is_wide, "Ratings", &note, html::intervals(&Vec::from_iter(players.iter().map(interval))));
}

/// A table of each player's name, and then a cell for each of `columns`, which have a title and a type.
fn table_of<'a>(players: &[Row<'a>], columns: &[(&str, Type)], cell: impl Fn(&Row<'a>, usize) -> Value<'a>) -> Rows {
    let first = [Heading::new("#", Type::Integer), Heading::new("player", Type::Text)];
    let mut table = Rows::new(Vec::from_iter(
        first.into_iter().chain(columns.iter().map(|&(title, kind)| Heading::new(title, kind))),
    ));
    for (player, rank) in players.iter().zip(1..) {
        let cells = (0..columns.len()).map(|column| cell(player, column));
        table.push([Value::count(rank), Value::Text(text(player, "player"))].into_iter().chain(cells));
    }
    table
}

fn has_any(players: &[Row], column: &str) -> bool {
    players.iter().any(|player| number(player, column).is_some_and(|count| count > 0.0))
}

fn add_table(page: &mut Page, is_wide: bool, players: &[Row], all: usize) {
    let whole = Type::Integer;
    let columns =
        [("elo", Type::Decimal(0)), ("score", Type::Share), ("wins", whole), ("draws", whole), ("losses", whole)];
    let table = table_of(players, &columns, |player, column| player.get(columns[column].0).unwrap_or(Value::Empty));
    let unfinished = if has_any(players, "unfinished") { " Pending and invalid games are left out." } else { "" };
    let note = format!("{} The score counts a draw as half a win.{unfinished}", rows_note(all, "player"));
    page.sized_section(is_wide, "Standings", &note, html::table(&table));
}

fn add_head_to_head(page: &mut Page, players: &[Row], duels: &Rows) {
    let names: Vec<&str> = players.iter().take(MAX_IN_MATRIX).map(|player| text(player, "player")).collect();
    let duels: HashMap<_, _> =
        duels.iter().map(|duel| ((text(&duel, "player"), text(&duel, "opponent")), duel)).collect();
    let cell = |row: usize, column: usize| {
        let duel = duels.get(&(names[row], names[column]))?;
        let [wins, draws, losses] = ["wins", "draws", "losses"].map(|name| grouped(number(duel, name).unwrap_or(0.0)));
        let (score, tooltip) = (
            number(duel, "score")?,
            format!("{} against {}: {wins} won, {draws} drawn, {losses} lost", names[row], names[column]),
        );
        Some(Shade { text: format!("{:.0}", score * 100.0), lean: 2.0 * score - 1.0, tooltip })
    };
    let rows = names.iter().zip(1..).map(|(name, rank)| format!("{rank} {name}")).collect();
    let strongest =
        if players.len() > names.len() { format!(" Only the first {} are shown.", names.len()) } else { String::new() };
    let note = format!(
        "The score, in percent, of each row's player against each column's. Blue is ahead, and orange behind.{strongest}"
    );
    // Of two players, the standings have said it all.
    if names.len() > 2 {
        page.sized_section(
            names.len() > 10,
            "Head to head",
            &note,
            html::matrix(&Matrix { rows, columns: names.len(), cell: &cell }),
        );
    }
}

fn add_faults(page: &mut Page, is_wide: bool, players: &[Row]) {
    let misses = ["mistakes", "missed_wins", "missed_blocks"].into_iter().filter(|name| players[0].get(name).is_some());
    let has_illegal = has_any(players, "illegal");
    let illegal = [("illegal", Type::Integer), ("of attempts", Type::Share)].into_iter().filter(|_| has_illegal);
    let columns: Vec<(&str, Type)> = illegal.chain(misses.clone().map(|name| (name, Type::Decimal(2)))).collect();
    let table = table_of(players, &columns, |player, column| match columns[column].0 {
        "illegal" => player.get("illegal").unwrap_or(Value::Empty),
        "of attempts" => Value::decimal_or_empty(number(player, "illegal_rate")),
        miss => Value::decimal_or_empty(
            number(player, miss).zip(number(player, "games")).map(|(count, games)| count / games),
        ),
    });
    let per_game = format!("The decimals are means per game. {}", explain_misses(players[0].get("mistakes").is_some()));
    let refused = "An illegal move is one that the rules refused.";
    let (title, note) = match (has_illegal, misses.count() > 0) {
        (true, true) => ("Illegal moves and mistakes", format!("{refused} {per_game}")),
        (false, true) => ("Mistakes", per_game),
        (true, false) => ("Illegal moves", refused.to_owned()),
        (false, false) => return,
    };
    page.sized_section(is_wide, title, &note, html::table(&table));
}
