//! A chart of horizontal bars, each a share of one total.

use super::canvas::{Anchor, Canvas, ChartColour, NORMAL_TEXT, Rectangle, SOFT_TEXT, WIDTH, fill};
use super::markup::Html;
use crate::text::grouped;

// Where 0% and 100% are. Labels lie to the left, and numbers to the right.
const LEFT: f64 = 92.0;
const RIGHT: f64 = 292.0;
const BAR_HEIGHT: f64 = 22.0;
/// From the top of one bar to the top of the next.
const PITCH: f64 = 38.0;

pub struct Bar {
    pub label: String,
    pub colour: ChartColour,
    pub count: u128,
    /// A share from 0 to 1 to compare with, which is drawn as a mark across the bar.
    pub expected: Option<f64>,
}

/// The length of each bar is its count as a share of `total`.
pub fn bar_chart(bars: &[Bar], total: u128, axis_title: &str) -> Html {
    let bottom = bars.len() as f64 * PITCH + 4.0;
    let mut canvas = Canvas::new(bottom + 40.0, axis_title);
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        canvas.vertical_line(x_of(share), 0.0, bottom, "");
        canvas.text(x_of(share), bottom + 15.0, Anchor::Middle, SOFT_TEXT, &format!("{}%", share * 100.0));
    }
    for (index, Bar { label, colour, count, expected }) in bars.iter().enumerate() {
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
        if let Some(expected_share) = *expected {
            canvas.vertical_line(x_of(expected_share), y - 4.0, y + BAR_HEIGHT + 4.0, "expected");
        }
    }
    canvas.text(x_of(0.5), bottom + 35.0, Anchor::Middle, NORMAL_TEXT, axis_title);
    canvas.finish()
}

fn x_of(share: f64) -> f64 {
    LEFT + share * (RIGHT - LEFT)
}
