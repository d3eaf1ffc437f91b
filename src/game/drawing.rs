//! Boards as text, on one line or drawn.

use super::board::{Board, Seat};
use super::position::MARKS;
use crate::text::draw_grid;

/// Replaces `text` with a board spelt like `XOX/.O./X..`.
pub fn write_cells(cells: impl Iterator<Item = Option<Seat>>, width: usize, text: &mut String) {
    text.clear();
    for (index, cell) in cells.enumerate() {
        text.extend((index > 0 && index % width == 0).then_some('/'));
        text.push(cell.map_or('.', |player| MARKS[player]));
    }
}

/// A board for a player, with the number of the move on each cell that can be played.
pub fn draw_board(board: &Board, paint: impl Fn(Seat, String) -> String) -> String {
    let rules = board.rules();
    let width = rules.choices().to_string().len();
    let label = |cell: usize| match board.owner(cell) {
        Some(player) => paint(player, format!("{:>width$}", MARKS[player])),
        None if board.is_supported(cell) => format!("{:>width$}", rules.choice_of(cell) + 1),
        None => " ".repeat(width),
    };
    draw_grid(&(0..rules.cells()).map(label).collect::<Vec<_>>(), rules.width(), width)
}
