//! Parses called balls, which may be written `7`, `b7`, `B-7` or `B 7`.

use crate::bingo::balls::{BallGame, column_of_letter};
use crate::input::{Tree, each_word, unquoted};
use crate::text::{excerpt, is_padding, whole_number};

/// Parses a list of balls. The error is a message for the user.
pub fn parse_balls(text: &str) -> Result<Vec<u32>, String> {
    let mut spaced = String::new();
    each_word(&unquoted(text), &mut Tree::default(), |word| spaced.extend([word, " "]))?;
    let words = spaced.split(['|', ' ']).map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty());

    let mut balls = Vec::new();
    // The column of a letter that stood alone, and waits for its number.
    let mut waiting_column = None;
    for word in words {
        let own_column = word.get(..1).and_then(column_of_letter);
        let digits = if own_column.is_some() { word[1..].trim_start_matches('-') } else { word };
        if digits.is_empty() && waiting_column.is_none() {
            waiting_column = own_column;
            continue;
        }
        let Some(ball) = whole_number(digits).and_then(|ball| u32::try_from(ball).ok()) else {
            return Err(format!(
                "{} is not a ball; write a whole number below 2^32, or the like of B-7",
                excerpt(word)
            ));
        };
        if let Some(column) = own_column.or(waiting_column.take())
            && !BallGame::SeventyFive.column_range(column).contains(&ball)
        {
            return Err(format!("the ball {ball} is called under the wrong letter; correct the letter or the number"));
        }
        balls.push(ball);
    }
    if waiting_column.is_some() {
        return Err("the calls end with a letter that has no number".to_owned());
    }
    Ok(balls)
}

/// Appends a list of balls from a log, as [`parse_balls`] reads it, but refuses one with a gap. A log has millions of
/// balls, so the usual spellings take a quicker way.
#[inline]
pub fn append_balls(text: &str, balls: &mut Vec<u32>) -> Result<(), String> {
    let count_before = balls.len();
    if append_plain_balls(text.as_bytes(), balls).is_none() {
        balls.truncate(count_before);
        if has_gap(text) {
            return Err("a call is missing from the middle of the list; mend it in the log".to_owned());
        }
        balls.extend(parse_balls(text)?);
    }
    Ok(())
}

/// Whether a list is like `7,,12` or `[null, 12]`. Empty places at its end only fill it up.
fn has_gap(list: &str) -> bool {
    let places = list.trim_matches(['[', ']', ' ']).split([',', ';', '\t']);
    places
        .map(|place| is_padding(place.trim_matches([' ', '"'])))
        .skip_while(|&is_empty| !is_empty)
        .any(|is_empty| !is_empty)
}

/// Reads the like of `7 12`, `[7, 12]` or `["B-7","I22"]`. `None` if the text is anything else.
#[inline]
fn append_plain_balls(mut text: &[u8], balls: &mut Vec<u32>) -> Option<()> {
    if let [b'[', inside @ .., b']'] = text {
        text = inside;
    }
    loop {
        let (ball, rest) = match text {
            [b'"', inside @ ..] => {
                plain_ball(inside).and_then(|(ball, rest)| Some((ball, rest.strip_prefix(b"\"")?)))?
            }
            _ => plain_ball(text)?,
        };
        balls.push(ball);
        text = match rest {
            [] => return Some(()),
            [b',', b' ', rest @ ..] | [b' ' | b',' | b';', rest @ ..] => rest,
            _ => return None,
        };
    }
}

/// The ball of one or two digits that `text` starts with, perhaps under its letter, and what follows it.
#[inline(always)]
fn plain_ball(text: &[u8]) -> Option<(u32, &[u8])> {
    let (column, digits) = match text {
        [b'0'..=b'9', ..] => (None, text),
        [letter, b'-', rest @ ..] | [letter, rest @ ..] => {
            (Some(b"BINGO".iter().position(|known| known.eq_ignore_ascii_case(letter))?), rest)
        }
        [] => return None,
    };
    let (ball, rest) = match digits {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => (u32::from((tens - b'0') * 10 + (ones - b'0')), rest),
        [ones @ b'0'..=b'9', rest @ ..] => (u32::from(ones - b'0'), rest),
        _ => return None,
    };
    if column.is_some_and(|column| !BallGame::SeventyFive.column_range(column).contains(&ball)) {
        return None;
    }
    // pandas writes the balls so in a column that has a gap.
    Some((ball, rest.strip_prefix(b".0").unwrap_or(rest)))
}

/// Whether text is a list of balls, which may be empty.
pub fn are_balls(text: &str) -> bool {
    parse_balls(text).is_ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded::cases(5000))]

        #[test]
        fn the_quick_way_reads_what_the_general_one_reads(text in r#"\[?("?([BiO]-?)?[0-9]{1,2}(\.0)?"?(, |[ ,;])?){0,4}\]?"#) {
            let mut balls = Vec::new();
            prop_assert_eq!(append_balls(&text, &mut balls).map(|()| balls), parse_balls(&text));
        }
    }
}
