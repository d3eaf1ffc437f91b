//! A chart of level bars, each a share of one total.

use super::canvas::{Anchor, Canvas, ChartColour, NORMAL_TEXT, Rectangle, SOFT_TEXT, WIDTH, fill};
use super::markup::Html;
use crate::text::grouped;

// Where 0% and 100% are. Labels lie to the left, and numbers to the right.
const LEFT: f64 = 92.0;
const RIGHT: f64 = 292.0;
const BAR_HEIGHT: f64 = 22.0;
/// From the top of one bar to the top of the next.
const PITCH: f64 = 38.0;

/// A bar for each row, which holds a label, a colour, a count, and perhaps an expected share to mark beside it.
pub fn bar_chart(rows: &[(String, ChartColour, u128, Option<f64>)], total: u128, axis_title: &str) -> Html {
    let bottom = rows.len() as f64 * PITCH + 4.0;
    let mut canvas = Canvas::new(bottom + 40.0, axis_title);
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        canvas.vertical_line(x_of(share), 0.0, bottom, "");
        canvas.text(x_of(share), bottom + 15.0, Anchor::Middle, SOFT_TEXT, &format!("{}%", share * 100.0));
    }
    for (index, (label, colour, count, expected_share)) in rows.iter().enumerate() {
        let y = index as f64 * PITCH + 8.0;
        let share = *count as f64 / total.max(1) as f64;
        canvas.text(LEFT - 8.0, y + 16.0, Anchor::End, NORMAL_TEXT, label);
        canvas.rectangle(
            Rectangle { x: LEFT, y, width: x_of(share) - LEFT, height: BAR_HEIGHT },
            &fill(*colour),
            label,
        );
        canvas.text(WIDTH, y + 9.0, Anchor::End, NORMAL_TEXT, &format!("{:.1}%", share * 100.0));
        canvas.text(WIDTH, y + 24.0, Anchor::End, SOFT_TEXT, &grouped(count));
        if let Some(expected_share) = *expected_share {
            canvas.vertical_line(x_of(expected_share), y - 4.0, y + BAR_HEIGHT + 4.0, "expected");
        }
    }
    canvas.text(x_of(0.5), bottom + 35.0, Anchor::Middle, NORMAL_TEXT, axis_title);
    canvas.finish()
}

fn x_of(share: f64) -> f64 {
    LEFT + share * (RIGHT - LEFT)
}
