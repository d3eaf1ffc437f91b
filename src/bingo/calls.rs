//! The order in which balls were called, kept so that the call of any ball can be looked up.

use hashbrown::HashMap;

/// The call of a ball that was not called. It is later than any other.
pub const NEVER: u32 = u32::MAX;
/// Balls below this are looked up in an array.
const SMALL_BALLS: usize = 1024;

/// The balls that have been called, in order.
#[derive(Clone, Debug)]
pub struct Calls {
    balls: Vec<u32>,
    /// The first call of each ball below `SMALL_BALLS`, or `NEVER`.
    small: Vec<u32>,
    /// The first call of each larger ball that was called.
    large: HashMap<u32, u32>,
}

impl Calls {
    /// A ball that is called twice counts from its first call, and the repeat still takes a place in the order.
    pub fn new(balls: impl IntoIterator<Item = u32>) -> Self {
        let balls: Vec<u32> = balls.into_iter().collect();
        let mut small = vec![NEVER; SMALL_BALLS];
        let mut large = HashMap::new();
        for (&ball, call) in balls.iter().zip(1..NEVER) {
            let first_call = match small.get_mut(ball as usize) {
                Some(first_call) => first_call,
                None => large.entry(ball).or_insert(NEVER),
            };
            *first_call = call.min(*first_call);
        }
        Self { balls, small, large }
    }

    /// The place, from 1, of a ball's first call, or `NEVER`.
    #[inline]
    pub(crate) fn call_of(&self, ball: u32) -> u32 {
        self.small.get(ball as usize).or_else(|| self.large.get(&ball)).map_or(NEVER, |call| *call)
    }

    pub(crate) fn balls(&self) -> &[u32] {
        &self.balls
    }

    /// Each call of a ball that had been called before.
    pub(crate) fn repeats(&self) -> impl Iterator<Item = u32> {
        self.balls.iter().zip(1..).filter(|&(&ball, call)| self.call_of(ball) != call).map(|(&ball, _)| ball)
    }
}
