//! Keeps text from being taken for markup: every text is escaped where it enters a page.

use crate::text::printable;

/// Markup that is already escaped.
pub struct Html(pub(super) String);

/// Makes text safe in an element or an attribute. Control characters are shown as escapes.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}
