//! One self-contained HTML page: inline SVG and CSS, no script, and nothing to fetch.
//! Every text is escaped where it enters the page.

mod chart;

use std::fmt::Write;

pub use chart::{Series, Square, bars, columns, heat_map};

use super::table::for_people;
use super::{Kind, Table};
use crate::text::printable;

/// Markup that is already escaped.
pub struct Html(String);

pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

pub struct Page(String);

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
        Self(page + "</dl></header>\n<main>\n")
    }

    pub fn section(&mut self, title: &str, note: &str, content: Html) {
        // A table of many columns takes the page's whole width.
        let class = if content.0.matches("<th ").count() > 5 { " class=\"wide\"" } else { "" };
        let _ = writeln!(
            self.0,
            "<section{class}><h2>{}</h2><p>{}</p>{}</section>",
            escape(title),
            escape(note),
            content.0
        );
    }

    pub fn finish(self) -> String {
        self.0 + "</main>\n<footer>Made by gridtally</footer>\n</body>\n</html>\n"
    }
}

pub fn nothing() -> Html {
    Html(String::new())
}

pub fn table(table: &Table) -> Html {
    let class = |kind: Kind| if matches!(kind, Kind::Number | Kind::Share) { "number" } else { "text" };
    let mut html = "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>".to_owned();
    for column in &table.columns {
        let _ = write!(
            html,
            "<th scope=\"col\" class=\"{}\">{}</th>",
            class(column.kind),
            escape(&column.name.replace('_', " "))
        );
    }
    html.push_str("</tr></thead><tbody>");
    for row in &table.rows {
        html.push_str("\n<tr>");
        for (value, column) in row.iter().zip(&table.columns) {
            let _ = write!(
                html,
                "<td class=\"{}\">{}</td>",
                class(column.kind),
                escape(&for_people(&value.to_plain(), column.kind))
            );
        }
        html.push_str("</tr>");
    }
    Html(html + "</tbody></table></div>")
}
