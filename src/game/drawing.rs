//! Boards as text, on one line or drawn as a grid.

use super::board::{Board, Seat};
use super::position::MARKS;
use crate::text::draw_grid;

/// Replaces `text` with a board on one line, such as `XOX/.O./X..`. `cells` has the owner of each cell, row by row.
pub fn write_cells(cells: impl Iterator<Item = Option<Seat>>, width: usize, text: &mut String) {
    text.clear();
    for (index, owner) in cells.enumerate() {
        if index > 0 && index % width == 0 {
            text.push('/');
        }
        text.push(owner.map_or('.', |player| MARKS[player]));
    }
}

/// Draws a board for someone who is to move: each cell that can be played shows the number to type for it.
/// `paint` may colour a player's mark.
pub fn draw_board(board: &Board, paint: impl Fn(Seat, String) -> String) -> String {
    let rules = board.rules();
    let label_width = rules.choice_count().to_string().len();
    let label = |cell: usize| match board.owner(cell) {
        Some(player) => paint(player, format!("{:>label_width$}", MARKS[player])),
        None if board.is_supported(cell) => format!("{:>label_width$}", rules.choice_of(cell) + 1),
        None => " ".repeat(label_width),
    };
    let labels: Vec<String> = (0..rules.cell_count()).map(label).collect();
    draw_grid(&labels, rules.width(), label_width)
}
