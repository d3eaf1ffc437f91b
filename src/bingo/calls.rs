//! The order in which balls were called.

use hashbrown::HashMap;

use crate::input::{Tree, each_word, unquoted};
use crate::text::{excerpt, whole_number};

/// The call of a ball that was not called. It is later than any other.
pub const NEVER: u32 = u32::MAX;
/// Balls below this are looked up in an array.
const SMALL_BALLS: usize = 1024;

/// The balls that have been called, in order.
#[derive(Clone, Debug)]
pub struct Calls {
    balls: Vec<u32>,
    small: Vec<u32>,
    large: HashMap<u32, u32>,
}

impl Calls {
    /// A ball that is called twice counts from its first call, and the repeat still takes a place in the order.
    pub fn new(balls: impl IntoIterator<Item = u32>) -> Self {
        let mut calls =
            Self { balls: balls.into_iter().collect(), small: vec![NEVER; SMALL_BALLS], large: HashMap::new() };
        for (&ball, call) in calls.balls.iter().zip(1..NEVER) {
            let first = calls.small.get_mut(ball as usize).unwrap_or_else(|| calls.large.entry(ball).or_insert(NEVER));
            *first = call.min(*first);
        }
        calls
    }

    /// The place, from 1, of a ball's first call, or `NEVER`.
    #[inline]
    pub(crate) fn call_of(&self, ball: u32) -> u32 {
        self.small.get(ball as usize).or_else(|| self.large.get(&ball)).map_or(NEVER, |call| *call)
    }

    pub(crate) fn balls(&self) -> &[u32] {
        &self.balls
    }

    pub(crate) fn repeats(&self) -> impl Iterator<Item = u32> {
        self.balls.iter().zip(1..).filter(|&(&ball, call)| self.call_of(ball) != call).map(|(&ball, _)| ball)
    }
}

/// Appends the balls in `text`, which may be written `7`, `b7`, `B-7` or `B 7`.
pub fn read_balls(text: &str, balls: &mut Vec<u32>) -> Result<(), String> {
    let (mut letter, mut words) = (None, String::new());
    each_word(&unquoted(text), &mut Tree::default(), |word| words.extend([word, " "]))?;
    for word in words.split(['|', ' ']).map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty()) {
        let column = b"BINGO".iter().position(|column| column.eq_ignore_ascii_case(&word.as_bytes()[0]));
        let digits = if column.is_some() { word[1..].trim_start_matches('-') } else { word };
        if digits.is_empty() && letter.is_none() {
            letter = column;
            continue;
        }
        let ball = whole_number(digits).and_then(|ball| u32::try_from(ball).ok());
        let ball = ball.ok_or_else(|| {
            format!("{} is not a ball; write a whole number below 2^32, or the like of B-7", excerpt(word))
        })?;
        if column.or(letter.take()).is_some_and(|column| !(1..=15).contains(&ball.wrapping_sub(15 * column as u32))) {
            return Err(format!("the ball {ball} is called under the wrong letter; correct the letter or the number"));
        }
        balls.push(ball);
    }
    if letter.is_some() { Err("the calls end with a letter that has no number".to_owned()) } else { Ok(()) }
}
