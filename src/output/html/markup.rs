//! Every text is escaped where it enters a page.

use crate::text::printable;

/// Markup that is already escaped.
pub struct Html(pub(super) String);

pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}
