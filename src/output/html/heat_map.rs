//! A board whose squares are shaded by how often a move there led to a win.

use super::canvas::{Anchor, Canvas, LARGE_TEXT, NORMAL_TEXT, Rectangle, SOFT_TEXT, WIDTH, abbreviated};
use super::markup::Html;
use crate::text::grouped;

/// Where the board starts, below its title and the numbers of its columns.
const TOP: f64 = 36.0;
const MAX_BOARD_SIDE: f64 = 360.0;
const MAX_SQUARE_SIDE: f64 = 76.0;
/// A smaller square has its numbers only in its tooltip.
const MIN_SIDE_FOR_TEXT: f64 = 44.0;
/// A larger square shows its rate in large text.
const MAX_SIDE_FOR_NORMAL_TEXT: f64 = 60.0;
/// With smaller squares, only every second row and column is numbered.
const MIN_SIDE_FOR_ALL_NUMBERS: f64 = 20.0;

/// One square of a heat map.
#[derive(Clone, Copy, Default)]
pub struct HeatSquare {
    /// How often it was played.
    pub games: u128,
    /// The share of those games that was won.
    pub rate: Option<f64>,
}

/// `squares` go row by row, `width` to a row. `x_title` stands above the board, and `scale_title` below the key to
/// its shades.
pub fn heat_map(squares: &[HeatSquare], width: usize, x_title: &str, scale_title: &str) -> Html {
    let height = squares.len() / width;
    let side = (MAX_BOARD_SIDE / width as f64).min(MAX_BOARD_SIDE / height as f64).min(MAX_SQUARE_SIDE);
    let left = (WIDTH - side * width as f64) / 2.0 + 8.0;
    let bottom = TOP + side * height as f64;
    let is_numbered = |line: usize| side >= MIN_SIDE_FOR_ALL_NUMBERS || line.is_multiple_of(2);

    let mut canvas = Canvas::new(bottom + 54.0, scale_title);
    canvas.text(left + side * width as f64 / 2.0, 12.0, Anchor::Middle, NORMAL_TEXT, x_title);
    for (index, square) in squares.iter().enumerate() {
        let row = index / width;
        let column = index % width;
        let x = left + column as f64 * side;
        let y = TOP + row as f64 * side;
        draw_square(&mut canvas, square, index + 1, x, y, side);
        if row == 0 && is_numbered(column) {
            canvas.text(x + side / 2.0, TOP - 6.0, Anchor::Middle, SOFT_TEXT, &(column + 1).to_string());
        }
        if column == 0 && height > 1 && is_numbered(row) {
            canvas.text(x - 5.0, y + side / 2.0 + 4.0, Anchor::End, SOFT_TEXT, &(row + 1).to_string());
        }
    }
    draw_scale(&mut canvas, bottom, scale_title);
    canvas.finish()
}

fn draw_square(canvas: &mut Canvas, square: &HeatSquare, number: usize, x: f64, y: f64, side: f64) {
    let rate = square.rate.map_or("–".to_owned(), |rate| format!("{:.0}%", rate * 100.0));
    let fill = square.rate.map_or("class=\"square\" fill=\"none\"".to_owned(), shade);
    let tooltip = format!("{number}: {} games, {rate} won", grouped(square.games));
    canvas.rectangle(Rectangle { x, y, width: side, height: side }, &fill, &tooltip);
    if side >= MIN_SIDE_FOR_TEXT {
        let class = if side > MAX_SIDE_FOR_NORMAL_TEXT { LARGE_TEXT } else { NORMAL_TEXT };
        canvas.text(x + side / 2.0, y + side / 2.0, Anchor::Middle, class, &rate);
        canvas.text(
            x + side / 2.0,
            y + side / 2.0 + 17.0,
            Anchor::Middle,
            NORMAL_TEXT,
            &abbreviated(square.games as f64),
        );
    }
}

/// Draws the shades from 0% to 100%, below a board that ends at `bottom`.
fn draw_scale(canvas: &mut Canvas, bottom: f64, title: &str) {
    for tenth in 0..=10 {
        let swatch = Rectangle { x: 120.0 + 16.0 * f64::from(tenth), y: bottom + 14.0, width: 16.0, height: 12.0 };
        canvas.rectangle(swatch, &shade(f64::from(tenth) / 10.0), &format!("{}%", tenth * 10));
    }
    canvas.text(114.0, bottom + 25.0, Anchor::End, SOFT_TEXT, "0%");
    canvas.text(302.0, bottom + 25.0, Anchor::Start, SOFT_TEXT, "100%");
    canvas.text(208.0, bottom + 46.0, Anchor::Middle, NORMAL_TEXT, title);
}

/// The attributes of a square with this rate. Shading stops short of solid, so that the text on it stays legible.
fn shade(rate: f64) -> String {
    format!("class=\"s0 square\" fill-opacity=\"{:.2}\"", 0.06 + 0.64 * rate)
}
