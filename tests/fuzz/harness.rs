//! The readers one by one, for the fuzzer. They are private, so this file is a module of the crate when
//! it is built with `--cfg fuzzing`.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use crate::bingo::read::calls::calls_kind::CallsKind;
use crate::bingo::read::calls::parse_balls;
use crate::bingo::read::card::{CellKind, WrittenCard};
use crate::bingo::read::deck::DeckOptions;
use crate::bingo::read::detect::DeckKind;
use crate::game::jobs::boards::Boards;
use crate::game::read::boards::Order;
use crate::game::read::boards::cell_text::SignList;
use crate::game::read::boards::signs::BoardReader;
use crate::game::read::formats::{first_recorded_rules, moves_text, recognise};
use crate::game::read::log::LogOptions;
use crate::game::read::log::schema::LoggedGame;
use crate::game::read::moves::{MoveList, MoveReader};
use crate::game::{Notation, Rules};
use crate::input::{
    Chunk, Cutter, Detector, Ending, Fields, Grader, Input, InputSource, Layout, ReadOptions, Record, RecordKind,
    Records, RepairScratch, Sample, Tree, each_word,
};
use crate::words::read::detect::WordKind;

const READERS: [(&str, fn(u8, &[u8])); 8] = [
    ("formats", formats),
    ("bytes", bytes),
    ("values", values),
    ("moves", moves),
    ("boards", boards),
    ("words", words),
    ("decks", decks),
    ("calls", calls),
];

/// The first byte chooses among a reader's options, and the rest is its input.
pub fn read(data: &[u8]) {
    static WANTED: OnceLock<String> = OnceLock::new();
    let wanted = WANTED.get_or_init(|| std::env::var("FUZZ_READER").unwrap_or_default());
    let Some((&choice, input)) = data.split_first() else { return };
    let named = READERS.iter().find(|(name, _)| name == wanted);
    named.unwrap_or(&READERS[usize::from(choice) % READERS.len()]).1(choice, input);
}

fn rules(choice: u8) -> Rules {
    [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU, Rules::new(2, 1, 1).unwrap()][usize::from(choice % 4)]
}

fn bytes(choice: u8, input: &[u8]) {
    let encoding = [None, None, Some(encoding_rs::SHIFT_JIS), Some(encoding_rs::UTF_16BE)][usize::from(choice % 4)];
    if let Ok(opened) = Input::open(
        InputSource::Reader { name: String::new(), stream: Box::new(input) },
        &ReadOptions { encoding, subject_formats: Some(recognise), ..ReadOptions::default() },
        &Arc::default(),
    ) {
        let _ = opened.into_stream().take(1 << 20).read_to_end(&mut Vec::new());
    }
}

/// The games' own formats and ARFF. The fuzzer would take long to find how each starts.
fn formats(choice: u8, input: &[u8]) {
    let starts = ["Piskvorky 9x9,", "(;GM[4]", "[Black \"a\"]", r#"{"configuration":{"inarow":4},"#, "@relation a\n"];
    let text = [starts[usize::from(choice) % starts.len()].as_bytes(), input].concat();
    let mut source = InputSource::Reader { name: String::new(), stream: Box::new(&text[..]) };
    first_recorded_rules(&mut source);
    let Ok(sample) = Input::open(
        source,
        &ReadOptions { subject_formats: Some(recognise), ..ReadOptions::default() },
        &Arc::default(),
    )
    .and_then(|mut input| input.sample()) else {
        return;
    };
    let options = LogOptions { skip_illegal: choice & 64 > 0, ..LogOptions::new(Rules::GOMOKU) };
    let members = Detector::new(&ReadOptions::default()).assign_groups(&options, &[&sample]);
    for member in members.iter().flatten().filter(|member| member.layout().is_subject_format()) {
        let games = |block_bytes: usize, wanted_columns: Option<Vec<usize>>| {
            let layout = member.layout().clone().wanting(wanted_columns);
            let (mut games, mut logged) = (Vec::new(), LoggedGame::default());
            each_record(&text, &layout, block_bytes, |game| {
                assert_eq!(game.width(), layout.columns.len(), "a game has every column");
                let moves = options.variant_of(game).map(|variant| {
                    let schema = options.schema_for(variant, &member.group.candidate.schema);
                    schema.read(game, &mut logged);
                    let mut parsed = MoveList::default();
                    schema.reader.read(&moves_text(game).unwrap(), &mut parsed);
                    assert_eq!(logged.list.moves, parsed.moves, "the moves are not those of the column `moves`");
                    parsed.moves
                });
                games.push((game.text.to_owned(), moves));
            });
            games
        };
        assert_eq!(games(1 << 20, None), games(7, Some(Vec::new())), "the games depend on the size of the blocks");
    }
}

fn values(choice: u8, input: &[u8]) {
    let (text, rules) = (String::from_utf8_lossy(input), rules(choice));
    for notation in [Notation::Cells, Notation::Pairs, Notation::Algebraic] {
        let padding = (choice & 4 > 0).then_some(-1);
        let reader = MoveReader { padding, numbered_players: choice & 8 > 0, ..MoveReader::new(rules, notation, 1) };
        let mut list = MoveList::default();
        reader.read(&text, &mut list);
        list.clear();
        reader.read_one(&text, &mut list);
        assert!(list.moves.len() <= 1, "a cell is one move at most");
    }
    let order = [Order::Rows, Order::ColumnsUp, Order::RowsUp][usize::from(choice >> 2) % 3];
    let (reader, mut scratch) = (BoardReader { rules, marks: None, order }, SignList::default());
    let is_read = reader.push_cells(&text, rules.cell_count(), &mut scratch);
    assert_eq!(scratch.signs.len(), if is_read { rules.cell_count() } else { 0 });
    let _ = WrittenCard::default().add_list(&text, &CellKind::Numbers);
    let _ = each_word(&text, &mut Tree::default(), |_| {});
    let _ = parse_balls(&text);
}

fn moves(choice: u8, input: &[u8]) {
    detect_and_read(
        &LogOptions { long: choice & 4 > 0, skip_illegal: choice & 8 > 0, ..LogOptions::new(rules(choice)) },
        choice,
        input,
    );
}

fn boards(choice: u8, input: &[u8]) {
    let boards = Boards::new(rules(choice));
    let boards = if choice & 4 > 0 { boards.marks("1", "2") } else { boards };
    detect_and_read(&boards.input, choice, input);
}

fn words(choice: u8, input: &[u8]) {
    detect_and_read(
        &WordKind { options: Default::default(), is_group: choice & 1 > 0, is_long: choice & 3 == 3, fallback: None },
        choice,
        input,
    );
}

fn decks(choice: u8, input: &[u8]) {
    let options = DeckOptions { size: (choice & 2 > 0).then_some((3, 3)), ..Default::default() };
    detect_and_read(&DeckKind::new(options, choice & 1 > 0), choice, input);
}

fn calls(choice: u8, input: &[u8]) {
    detect_and_read(if choice & 1 > 0 { &CallsKind::Words } else { &CallsKind::Balls }, choice, input);
}

/// A form feed parts the input into several files.
fn detect_and_read<S: RecordKind>(record_kind: &S, choice: u8, input: &[u8]) {
    let header = [None, None, Some(true), Some(false)][usize::from(choice >> 4 & 3)];
    let options = ReadOptions { header, delimiter: (choice >> 6 == 3).then_some(b' '), ..ReadOptions::default() };
    let sample = |text: &str| Sample::new(text.to_owned(), choice >> 6 != 2, None);
    let samples: Vec<Sample> = String::from_utf8_lossy(input).split('\x0C').take(4).map(sample).collect();
    let members = Detector::new(&options).assign_groups(record_kind, &samples.iter().collect::<Vec<_>>());
    assert_eq!(members.len(), samples.len());
    for (member, sample) in members.iter().zip(&samples).flat_map(|(member, sample)| member.iter().zip([sample])) {
        let (layout, mut scratch) = (member.layout(), S::Scratch::default());
        let text = layout.rewritten.as_deref().unwrap_or(&sample.text[layout.start..]);
        let mut records = |block_bytes: usize| {
            let mut texts = Vec::new();
            each_record(text.as_bytes(), layout, block_bytes, |record| {
                record_kind.grade(&member.group.candidate.schema, record, &mut scratch, &mut Grader::default());
                texts.push(record.text.to_owned());
            });
            texts
        };
        assert_eq!(records(1 << 20), records(7), "the records depend on the size of the blocks");
    }
}

fn each_record(text: &[u8], layout: &Layout, block_bytes: usize, mut visit: impl FnMut(&Record)) {
    let (mut cutter, mut fields, mut repairs) = (Cutter::new(layout), Fields::default(), RepairScratch::default());
    for (block, is_last) in text.chunks(block_bytes).map(|block| (block, false)).chain([(&[][..], true)]) {
        let mut buffer = block.to_vec();
        let cut = cutter.cut(&mut buffer, 0..block.len(), is_last);
        let chunk = Chunk::from_bytes(&buffer[cut.chunk], false, &mut repairs);
        let ending = if is_last { Ending::EndOfInput } else { Ending::MoreFollows };
        let mut records = Records::new(chunk, layout, &mut fields).with_ending(ending);
        if records.for_each(&mut visit).is_err() || cut.failure.is_some() {
            return;
        }
    }
}
