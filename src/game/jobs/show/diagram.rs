//! Draws a position with each stone's mark and ply, such as `X3`, and with coordinates along its edges.

use crate::game::jobs::logs::formatter::MoveFormatter;
use crate::game::position::MARKS;
use crate::game::{Game, Notation};
use crate::text::{draw_grid, joined};

/// A drawing that would be wider than this has no lines between its cells.
const MAX_WIDTH: usize = 80;
/// What the lines and their spaces add to the width of a cell.
const BOX_WIDTH: usize = 3;
/// The labels of the rows have at most two digits.
const MARGIN: usize = 3;

/// `plies` is the length of the whole game, so that all its positions are drawn alike.
pub fn draw_position(game: &Game, plies: usize, formatter: &MoveFormatter) -> String {
    let rules = game.rules();
    let stone_width = plies.to_string().len() + 1;
    let boxed_width = stone_width + "[]".len();
    let is_boxed = MARGIN + rules.width() * (boxed_width + BOX_WIDTH) < MAX_WIDTH;

    let winning_cells = game.winning_cells();
    let empty = if is_boxed { " ".repeat(boxed_width) } else { format!("{:>stone_width$} ", ".") };
    let mut labels = vec![empty; rules.cell_count()];
    for (ply, &cell) in game.played().iter().enumerate() {
        let stone = format!("{}{}", MARKS[ply % 2], ply + 1);
        labels[usize::from(cell)] = match (is_boxed, winning_cells.contains(&cell.into())) {
            (true, true) => format!("{:^boxed_width$}", format!("[{stone}]")),
            (true, false) => format!("{stone:^boxed_width$}"),
            (false, true) => format!("{stone:>stone_width$}*"),
            (false, false) => format!("{stone:>stone_width$} "),
        };
    }

    let Edges { rows, columns } = Edges::of(formatter);
    let mut lines = Vec::new();
    if is_boxed {
        // Every second line of the grid is a row of cells.
        let row_of_line = |line: usize| if line % 2 == 1 { rows.get(line / 2) } else { None };
        let grid = draw_grid(&labels, rules.width(), boxed_width);
        lines.extend(grid.lines().enumerate().map(|(index, line)| (row_of_line(index), line.to_owned())));
        lines.push((None, joined(columns.iter().map(|label| format!("  {label:^boxed_width$} ")), "")));
    } else {
        lines.extend(labels.chunks(rules.width()).enumerate().map(|(row, cells)| (rows.get(row), cells.concat())));
        lines.push((None, joined(columns.iter().map(|label| format!("{label:>stone_width$} ")), "")));
    }
    let margin = rows.iter().map(|label| label.len() + 1).max().unwrap_or(0);
    let with_margin = |(label, line): (Option<&String>, String)| {
        let label = label.map_or(String::new(), |label| format!("{label} "));
        format!("{label:>margin$}{line}").trim_end().to_owned()
    };
    lines.into_iter().map(with_margin).filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}

/// The coordinates of each row and each column. Either list may be empty.
struct Edges {
    rows: Vec<String>,
    columns: Vec<String>,
}

impl Edges {
    /// Those that the moves are written with. A cell's number has none.
    fn of(formatter: &MoveFormatter) -> Self {
        let rules = formatter.rules;
        let numbers =
            |count: usize| (0..count).map(|index| (index + usize::from(formatter.base)).to_string()).collect();
        match formatter.notation {
            Notation::Pairs => Self { rows: numbers(rules.height()), columns: numbers(rules.width()) },
            Notation::Algebraic => {
                let letters = ('a'..='z').filter(|&letter| letter != 'i' || !formatter.skips_i);
                Self {
                    rows: (1..=rules.height()).rev().map(|row| row.to_string()).collect(),
                    columns: letters.take(rules.width()).map(String::from).collect(),
                }
            }
            _ if rules.has_gravity() => Self { rows: Vec::new(), columns: numbers(rules.width()) },
            _ => Self { rows: Vec::new(), columns: Vec::new() },
        }
    }
}
