//! Plays the games of a chunk, and gives each a row for each winner of each prize.
//!
//! The kernel plays many games at once, so a worker goes through its chunk twice. The first pass reads the calls of
//! every game. Then they are played, and the second pass makes the rows.

use crate::bingo::called::Won;
use crate::bingo::card::Win;
use crate::bingo::fast::{BATCH_GAMES, FirstWinners};
use crate::bingo::jobs::deck_loader::ReplayDeck;
use crate::bingo::read::log::{CallFault, CallLog, CallLogSchema, GameCalls, recorded_winners, records_same_cards};
use crate::engine::{ChunkResult, RecordJob};
use crate::error::Result;
use crate::input::{Record, Records, SampleRecords, Tree};
use crate::output::Sink;
use crate::text::{excerpt, joined, unguarded_word};

/// A message names no more cards or words than this.
const MAX_NAMED: usize = 10;

/// The row for one winner of one prize. A prize that nobody wins has a row with no card, and a game that cannot be
/// read has one with no prize.
#[derive(Default)]
pub struct WinnerRow<'a> {
    pub prize: &'a str,
    pub card: &'a str,
    pub win: Option<Won>,
    pub problem: Option<&'static str>,
    pub is_first_of_prize: bool,
}

/// The record job of `bingo replay`.
pub struct Replayer<'a> {
    pub log: CallLog<'a>,
    pub deck: &'a ReplayDeck,
}

pub struct ReplayPlan {
    schema: CallLogSchema,
    expect: Option<usize>,
}

#[derive(Default)]
pub struct ReplayWorker {
    /// The games of the chunk. There may be more, whose memory is kept from an earlier chunk.
    games: Vec<ChunkGame>,
    /// For each game of the chunk, the winners of each prize.
    winners: Vec<FirstWinners>,
    /// The game that the second pass has come to.
    next: usize,
    tree: Tree,
}

#[derive(Default)]
struct ChunkGame {
    calls: GameCalls,
    why_unreadable: Option<String>,
}

impl<'a> Replayer<'a> {
    fn warn_of_words_on_no_card(&self, schema: &CallLogSchema, sample_records: &SampleRecords) {
        let mut calls = GameCalls::default();
        let mut on_no_card: Vec<String> = Vec::new();
        for record in sample_records.records() {
            // An unreadable game is reported when it is processed.
            let _ = self.log.read(schema, &record, &mut calls);
            for word in calls.words_on_no_card().map(|word| excerpt(word)) {
                if on_no_card.len() < MAX_NAMED && !on_no_card.contains(&word) {
                    on_no_card.push(word);
                }
            }
        }
        if !on_no_card.is_empty() {
            let words = on_no_card.join(", ");
            sample_records.warn(format!(
                "called, but on no card in play: {words}; check the spelling, since each takes a place in the order"
            ));
        }
    }

    /// The first pass. It returns the number of games.
    fn read_games(&self, plan: &ReplayPlan, games: &mut Vec<ChunkGame>, records: &mut Records) -> usize {
        let mut count = 0;
        records.look_ahead(|record| {
            if count == games.len() {
                games.push(ChunkGame::default());
            }
            let game = &mut games[count];
            game.why_unreadable = self.log.read(&plan.schema, record, &mut game.calls).err();
            if game.why_unreadable.is_some() {
                game.calls.balls.clear();
            }
            count += 1;
        });
        count
    }

    fn play(&self, games: &[ChunkGame], winners: &mut Vec<FirstWinners>) {
        let prize_count = self.deck.prize_names.len();
        winners.resize_with(winners.len().max(games.len() * prize_count), FirstWinners::default);
        for (batch, winners) in games.chunks(BATCH_GAMES).zip(winners.chunks_mut(BATCH_GAMES * prize_count)) {
            let calls: Vec<&[u32]> = batch.iter().map(|game| &game.calls.balls[..]).collect();
            self.deck.simulation.replay_batch(&calls, &self.deck.ball_indexes, winners);
        }
    }

    /// Reports a game whose recorded winners are not the true ones, and returns whether it is such a game.
    fn is_mismatch(
        &self,
        recorded: &str,
        record: &Record,
        winners: &FirstWinners,
        tree: &mut Tree,
        sink: &mut Sink<WinnerRow>,
    ) -> bool {
        let cards: Vec<&str> = winners.cards.iter().map(|&card| self.deck.card_name(card)).collect();
        if records_same_cards(recorded, &cards, tree) {
            return false;
        }
        sink.problem(record, "mismatch", || {
            let recorded = if recorded.is_empty() { "no winner".to_owned() } else { excerpt(recorded) };
            let prize = &self.deck.prize_names[0];
            let named = joined(cards.iter().take(MAX_NAMED).map(|card| excerpt(card)), " and ");
            let truth = if cards.is_empty() { "no card".to_owned() } else { format!("{named} on call {}", winners.call) };
            format!("the log has {recorded}, but {prize} is won by {truth}; check the calls, the pattern and the cards in play")
        });
        true
    }

    fn add_prize_rows(
        &self,
        mut row: WinnerRow<'a>,
        winners: &FirstWinners,
        calls: &GameCalls,
        record: &Record,
        sink: &mut Sink<WinnerRow<'a>>,
    ) {
        if winners.cards.is_empty() {
            sink.add_row(record, None, &row);
            return;
        }
        let call = u32::from(winners.call);
        row.win = Some(match calls.words.get(call as usize - 1) {
            Some(word) => Won::OnWord { call, word: unguarded_word(word).into() },
            // No column shows the score.
            None => Won::OnBall(Win { call, number: calls.balls[call as usize - 1], score: 0 }),
        });
        for &card in &winners.cards {
            row.card = self.deck.card_name(card);
            sink.add_row(record, None, &row);
            row.is_first_of_prize = false;
        }
    }
}

impl<'a> RecordJob for Replayer<'a> {
    type Kind = CallLog<'a>;
    type Row = WinnerRow<'a>;
    type Plan = ReplayPlan;
    type Worker = ReplayWorker;
    type Total = ();

    fn record_kind(&self) -> &CallLog<'a> {
        &self.log
    }

    fn plan(&mut self, schema: &CallLogSchema, sample_records: &SampleRecords) -> Result<ReplayPlan> {
        if self.log.deck_words.is_some() {
            self.warn_of_words_on_no_card(schema, sample_records);
        }
        let expect = self.log.expect.map(|name| sample_records.layout.require_side_column(name, "--expect"));
        Ok(ReplayPlan { schema: schema.clone(), expect: expect.transpose()? })
    }

    fn process_chunk(
        &self,
        plan: &ReplayPlan,
        worker: &mut ReplayWorker,
        records: &mut Records,
        sink: &mut Sink<WinnerRow<'a>>,
    ) -> ChunkResult {
        let count = self.read_games(plan, &mut worker.games, records);
        self.play(&worker.games[..count], &mut worker.winners);
        worker.next = 0;
        records.for_each(|record| self.process(plan, worker, record, sink))
    }

    /// The second pass, for a game that has been played.
    fn process(&self, plan: &ReplayPlan, worker: &mut ReplayWorker, record: &Record, sink: &mut Sink<WinnerRow<'a>>) {
        let ReplayWorker { games, winners, next, tree } = worker;
        let prize_names = &self.deck.prize_names;
        let ChunkGame { calls, why_unreadable } = &games[*next];
        let winners = &winners[*next * prize_names.len()..][..prize_names.len()];
        *next += 1;
        if let Some(why) = why_unreadable {
            sink.problem(record, "unreadable", || why.clone());
            let row = WinnerRow { problem: Some("unreadable"), is_first_of_prize: true, ..WinnerRow::default() };
            sink.push(record, None, &row);
            return;
        }

        let fault = self.log.fault(calls);
        let mut problem = fault.as_ref().map(CallFault::code);
        if let Some(fault) = &fault {
            sink.problem(record, fault.code(), || fault.message());
        } else if let Some(column) = plan.expect
            && self.is_mismatch(recorded_winners(record, column), record, &winners[0], tree, sink)
        {
            problem = Some("mismatch");
        }
        for (prize, winners) in prize_names.iter().zip(winners) {
            let row = WinnerRow { prize, problem, is_first_of_prize: true, ..WinnerRow::default() };
            self.add_prize_rows(row, winners, calls, record, sink);
            // A mismatch is about the first prize alone.
            problem = fault.as_ref().map(CallFault::code);
        }
        sink.end_records(1);
    }
}
