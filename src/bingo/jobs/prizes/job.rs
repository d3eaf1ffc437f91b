//! The options and the columns of `bingo score --prizes`, and its run.

use super::finder::{Award, PrizeFinder};
use crate::bingo::jobs::prize_list::{self, Prize};
use crate::bingo::jobs::win_columns;
use crate::bingo::pattern::Pattern;
use crate::bingo::read::deck::DeckOptions;
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::output::{Column, Query, Totals, Value};
use crate::text::joined;

/// Plays a deck for several prizes: a row for each winner of each. It is the command `bingo score --prizes`.
#[derive(Clone, Debug)]
pub struct Prizes {
    pub(crate) deck: DeckOptions,
    pub(crate) prizes: Vec<Prize>,
}

impl Prizes {
    /// Each prize has a name and a pattern, and goes to the cards that complete that pattern first.
    pub fn new(deck: DeckOptions, prizes: impl IntoIterator<Item = (impl Into<String>, Pattern)>) -> Self {
        Self { deck, prizes: prize_list::from_pairs(prizes) }
    }
}

fn columns(options: &DeckOptions) -> [Column<Award>; 4] {
    [
        Column::text("prize", |award| Value::Text(&award.prize)),
        Column::record_name("card"),
        Column::integer("call", |award| win_columns::call(Some(&award.win))),
        Column::new("number", win_columns::number_type(options), |award| win_columns::number(Some(&award.win))),
    ]
}

impl Runnable for Prizes {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "prize")
    }

    fn run(self, request: Request) -> Result<Totals> {
        if self.prizes.is_empty() {
            stop!(Usage, "there is no prize to play for");
        }
        prize_list::check_names_differ(&self.prizes)?;
        let selection = self.deck.select_cards(request.select(&columns(&self.deck))?)?;
        let listener = request.listener;
        let mut run = request.start(&selection);
        let mut games = run.read_inputs(&mut PrizeFinder::new(self.deck, &self.prizes))?;
        if games.is_empty() {
            games.push(Vec::new());
        }

        let mut not_won = Vec::new();
        let mut hides_winner = false;
        for game in games {
            let mut leaders_by_prize = game.into_iter();
            for prize in &self.prizes {
                let leaders = leaders_by_prize.next().unwrap_or_default();
                if leaders.cards.is_empty() && !not_won.contains(&&prize.name) {
                    not_won.push(&prize.name);
                }
                for (origin, win) in leaders.cards {
                    hides_winner |= !run.collector.origin_may_pass(&origin);
                    run.collector.add_row(&origin, &Award { prize: prize.name.clone(), win }, 1)?;
                }
            }
        }
        if hides_winner {
            listener.notice(
                "--where hides a winner, whose prize goes to no other card; to take cards out of the game, use --in-play",
            );
            run.collector.mark_drops_explained();
        }
        if !not_won.is_empty() {
            listener.notice(&format!("not yet won: {}", joined(not_won, ", ")));
        }
        run.finish()
    }
}
