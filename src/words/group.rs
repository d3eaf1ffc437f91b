//! The words on one line: split at white space, commas and semicolons, or a quoted list.

const UNCLOSED_QUOTE: &str = "a quote is opened and not closed; close it";
const UNCLOSED_LIST: &str = "the list's bracket is not closed; close it, or check whether the line was cut short";

pub const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

fn is_separator(character: char) -> bool {
    character == ',' || character == ';' || character.is_whitespace()
}

/// Calls `visit` with each word, and with whether it was quoted and has backslash escapes.
#[inline]
pub fn split_words<'a>(line: &'a str, mut visit: impl FnMut(&'a str, bool)) -> Result<(), &'static str> {
    let mut rest = line.trim_matches(is_separator);
    let brackets = BRACKETS.into_iter().find(|&(open, _)| rest.starts_with(open));
    if let Some((_, close)) = brackets {
        rest = rest[1..].strip_suffix(close).ok_or(UNCLOSED_LIST)?;
    }
    // Outside a list, an apostrophe is a character: 'tis and 'twas.
    let is_list = brackets.is_some() || (rest.len() > 1 && rest.starts_with('\'') && rest.ends_with('\''));
    loop {
        rest = rest.trim_start_matches(is_separator);
        let length = match rest.as_bytes().first() {
            None => return Ok(()),
            Some(&quote) if quote == b'"' || (quote == b'\'' && is_list) => {
                let close = closing_quote(rest.as_bytes(), quote).ok_or(UNCLOSED_QUOTE)?;
                visit(&rest[1..close], rest[1..close].contains('\\'));
                close + 1
            }
            Some(_) => {
                let length = rest.find(is_separator).unwrap_or(rest.len());
                visit(&rest[..length], false);
                length
            }
        };
        rest = &rest[length..];
    }
}

fn closing_quote(bytes: &[u8], quote: u8) -> Option<usize> {
    let mut at = 1;
    while *bytes.get(at)? != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}
