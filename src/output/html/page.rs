//! A page of sections, and tables to put in them.

use std::fmt::Write;

use super::markup::{Html, escape};
use crate::output::query::column::Type;
use crate::output::rows::Rows;
use crate::output::style::format_for_people;

pub struct Page {
    html: String,
    remarks: String,
}

impl Page {
    /// `figures` are the headline numbers, each with its label.
    pub fn new(title: &str, subtitle: &str, figures: &[(&str, String)]) -> Self {
        let (title, style) = (escape(title), include_str!("style.css"));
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

    pub fn section(&mut self, title: &str, note: &str, content: Html) {
        self.sized_section(false, title, note, content);
    }

    /// One that takes the page's whole width.
    pub fn wide_section(&mut self, title: &str, note: &str, content: Html) {
        self.sized_section(true, title, note, content);
    }

    pub fn sized_section(&mut self, is_wide: bool, title: &str, note: &str, content: Html) {
        let (class, title, note) = (if is_wide { " class=\"wide\"" } else { "" }, escape(title), escape(note));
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
    rows.iter().flat_map(|row| row.values()).any(|value| value.as_text().is_some_and(|text| text.chars().count() > 12))
}

pub fn table(rows: &Rows) -> Html {
    let class = |kind: Type| if kind.is_numeric() { "number" } else { "text" };
    // On a phone, a long name among numbers gets a line of its own.
    let texts = rows.headings().iter().filter(|column| !column.kind.is_numeric()).count();
    let stacked =
        if texts == 1 && rows.headings().len() > 4 && has_long_text(rows) { " class=\"stacked\"" } else { "" };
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
