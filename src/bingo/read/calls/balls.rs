//! Parses called balls, which may be written `7`, `b7`, `B-7` or `B 7`.

use crate::bingo::balls::{BallGame, column_of_letter};
use crate::input::{Tree, each_word, unquoted};
use crate::text::{excerpt, whole_number};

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

/// Whether text is a list of balls, which may be empty.
pub fn are_balls(text: &str) -> bool {
    parse_balls(text).is_ok()
}
