//! Weka's ARFF: `@attribute` lines that name the columns, and after `@data` rows whose texts may be in single quotes.
//! Every line stays where it is, and the header takes the place of `@data`.

use super::csv_text::push_row;
use super::lines::{line_end, next_line};
use super::rewriter::{Rewrite, Rewriter};
use crate::input::decode::Stream;

fn after_keyword<'a>(line: &'a [u8], keyword: &str) -> Option<&'a [u8]> {
    let (word, rest) = line.split_at_checked(keyword.len())?;
    (word.eq_ignore_ascii_case(keyword.as_bytes()) && rest.first().is_none_or(u8::is_ascii_whitespace)).then_some(rest)
}

pub fn is_arff(head: &[u8]) -> bool {
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines
        .find(|line| !line.is_empty() && !line.starts_with(b"%"))
        .is_some_and(|line| after_keyword(line, "@relation").is_some())
}

pub fn arff_as_csv(text: Stream<'_>) -> Stream<'_> {
    Box::new(Rewriter::new(Arff::default(), text, Vec::new()))
}

#[derive(Default)]
struct Arff {
    names: Vec<Vec<u8>>,
    is_in_data: bool,
}

/// The first value of `text`, and what follows it. One that is not in quotes ends at a byte that `ends`.
fn value(text: &[u8], ends: impl Fn(u8) -> bool) -> (Vec<u8>, &[u8]) {
    let text = text.trim_ascii_start();
    let [quote @ (b'\'' | b'"'), inside @ ..] = text else {
        let (value, rest) = text.split_at(text.iter().position(|&byte| ends(byte)).unwrap_or(text.len()));
        return (value.trim_ascii().to_vec(), rest);
    };
    let (mut value, mut bytes) = (Vec::new(), inside.iter());
    while let Some(&byte) = bytes.next().filter(|&byte| byte != quote) {
        value.extend(if byte == b'\\' { bytes.next().copied() } else { Some(byte) });
    }
    (value, bytes.as_slice().trim_ascii_start())
}

impl Rewrite for Arff {
    fn length(&mut self, text: &[u8]) -> usize {
        next_line(text, line_end(text, 0))
    }

    fn rewrite(&mut self, line: &[u8], out: &mut Vec<u8>) {
        let (mut rest, mut cells) = (line.trim_ascii(), Vec::new());
        if let Some(declaration) = after_keyword(rest, "@attribute").filter(|_| !self.is_in_data) {
            self.names.push(value(declaration, |byte| byte.is_ascii_whitespace() || byte == b'{').0);
        } else if !self.is_in_data && after_keyword(rest, "@data").is_some() {
            (self.is_in_data, cells) = (true, self.names.clone());
        } else if self.is_in_data && rest.starts_with(b"{") {
            // A sparse row leaves out what is 0. With a cell too many, it is told as a row that cannot be read.
            cells = vec![b"sparse".to_vec(); self.names.len() + 1];
        } else if self.is_in_data {
            while !rest.is_empty() && !rest.starts_with(b"%") {
                let (cell, after) = value(rest, |byte| b",\t%".contains(&byte));
                cells.push(cell);
                rest = after.strip_prefix(b",").unwrap_or(after).trim_ascii_start();
            }
        }
        push_row(cells.iter().map(Vec::as_slice), out);
    }
}
