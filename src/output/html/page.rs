//! A page of sections, and tables to put in them.

use std::fmt::Write;

use super::markup::{Html, escape};
use crate::output::query::column::ColumnType;
use crate::output::rows::Rows;
use crate::output::style::format_for_people;

/// Text with more characters than this does not fit beside its numbers in half a page.
const MAX_SHORT_TEXT: usize = 12;
/// On a phone, a table with more columns than this has no space for a long name beside them.
const MAX_UNSTACKED_COLUMNS: usize = 4;

/// How much of the page's width a section takes.
#[derive(Clone, Copy)]
pub enum SectionWidth {
    Half,
    Full,
}

/// A page that is being written, from the top down.
pub struct Page {
    html: String,
    /// The sentences for its foot.
    remarks: String,
}

impl Page {
    /// `figures` are the headline numbers, each with its label.
    pub fn new(title: &str, subtitle: &str, figures: &[(&str, String)]) -> Self {
        let title = escape(title);
        let style = include_str!("style.css");
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<header><h1>{title}</h1><p>{}</p><dl>",
            escape(subtitle)
        );
        for (label, value) in figures {
            let _ = write!(page, "<div><dt>{}</dt><dd>{}</dd></div>", escape(label), escape(value));
        }
        Self { html: page + "</dl></header>\n<main>\n", remarks: String::new() }
    }

    /// Adds a section that takes half the page's width.
    pub fn section(&mut self, title: &str, note: &str, content: Html) {
        self.sized_section(SectionWidth::Half, title, note, content);
    }

    /// Adds a section that takes the page's whole width.
    pub fn wide_section(&mut self, title: &str, note: &str, content: Html) {
        self.sized_section(SectionWidth::Full, title, note, content);
    }

    /// Adds a section whose width depends on its content.
    pub fn sized_section(&mut self, width: SectionWidth, title: &str, note: &str, content: Html) {
        let class = match width {
            SectionWidth::Half => "",
            SectionWidth::Full => " class=\"wide\"",
        };
        let title = escape(title);
        let note = escape(note);
        let _ = writeln!(self.html, "<section{class}><h2>{title}</h2><p>{note}</p>{}</section>", content.0);
    }

    /// Adds a sentence to the foot of the page.
    pub fn remark(&mut self, sentence: &str) {
        self.remarks += &(escape(sentence) + " ");
    }

    pub fn finish(self) -> String {
        format!("{}</main>\n<footer>{}Made by gridtally.</footer>\n</body>\n</html>\n", self.html, self.remarks)
    }
}

/// Whether a table has text that would not fit beside its numbers in half a page.
pub fn has_long_text(rows: &Rows) -> bool {
    rows.iter()
        .flat_map(|row| row.values())
        .any(|value| value.as_text().is_some_and(|text| text.chars().count() > MAX_SHORT_TEXT))
}

/// A table of all the rows, with its values as people read them.
pub fn table(rows: &Rows) -> Html {
    let class = |kind: ColumnType| if kind.is_numeric() { "number" } else { "text" };
    // On a phone, a long name among numbers gets a line of its own.
    let text_columns = rows.headings().iter().filter(|column| !column.kind.is_numeric()).count();
    let stacked = if text_columns == 1 && rows.headings().len() > MAX_UNSTACKED_COLUMNS && has_long_text(rows) {
        " class=\"stacked\""
    } else {
        ""
    };
    let mut html = format!("<div class=\"scroll\" tabindex=\"0\"><table{stacked}><thead><tr>");
    for column in rows.headings() {
        let _ = write!(
            html,
            "<th scope=\"col\" class=\"{}\">{}</th>",
            class(column.kind),
            escape(&column.name.replace('_', " "))
        );
    }
    html.push_str("</tr></thead><tbody>");
    for row in rows.iter() {
        html.push_str("\n<tr>");
        for (value, column) in row.values().zip(rows.headings()) {
            let _ = write!(
                html,
                "<td class=\"{}\">{}</td>",
                class(column.kind),
                escape(&format_for_people(value, column.kind))
            );
        }
        html.push_str("</tr>");
    }
    Html(html + "</tbody></table></div>")
}
