//! The records of a text must not depend on where its blocks end.

use csv::{QuoteStyle, Terminator};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::input::{Chunk, Cutter, Fields, Framing, JsonContainer, JsonSplit, Layout, Records, RepairScratch};
use crate::seeded;

/// The space that is left before each block. It is small, so that a carry sometimes fits and sometimes does not.
const CARRY_SPACE: usize = 5;

/// Reads `text` in blocks of `size`, and returns each record's fields and whether it is flawed. A failure of the cutter
/// comes last, as a flawed record.
fn read(text: &[u8], layout: &Layout, size: usize) -> Vec<(Vec<String>, bool)> {
    let mut cutter = Cutter::new(layout);
    let mut found = Vec::new();
    for (block, is_last) in text.chunks(size).map(|block| (block, false)).chain([(&[][..], true)]) {
        let mut buffer = [&[0; CARRY_SPACE], block].concat();
        let cut = cutter.cut(&mut buffer, CARRY_SPACE..CARRY_SPACE + block.len(), is_last);
        let mut fields = Fields::default();
        let mut scratch = RepairScratch::default();
        let recode = false;
        let chunk = Chunk::from_bytes(&buffer[cut.chunk], recode, &mut scratch);
        let mut records = Records::new(chunk, layout, &mut fields);
        while let Some(record) = records.read().unwrap() {
            let texts =
                record.rows().flat_map(|row| (0..row.width()).map(move |at| row.untrimmed_field(at).to_owned()));
            found.push((texts.collect(), record.flaw.is_some()));
        }
        if let Some(failure) = cut.failure {
            found.push((vec![failure.to_owned()], true));
            break;
        }
    }
    found
}

fn layout(framing: Framing, columns: &[&str]) -> Layout {
    Layout { columns: columns.iter().map(|name| name.to_string()).collect(), ..Layout::new(framing, 0) }
}

/// Random text that is made of fewer than `max_pieces` of the `pieces`.
fn noise(pieces: &'static [&'static [u8]], max_pieces: usize) -> impl Strategy<Value = Vec<u8>> {
    vec(select(pieces), 0..max_pieces).prop_map(|pieces| pieces.concat())
}

fn field() -> impl Strategy<Value = Vec<u8>> {
    noise(&[b"a", b"\"", b"\n", b"\r\n", b",", b";", b" ", b"\xC3\xA9"], 6)
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn tables_are_read_as_the_csv_crate_reads_them_at_every_chunk_size(
        delimiter in select(&b",;\t|"[..]),
        terminator in select(&[Terminator::CRLF, Terminator::Any(b'\n'), Terminator::Any(b'\r')][..]),
        quote_style in select(&[QuoteStyle::Always, QuoteStyle::Necessary][..]),
        rows in vec([field(), field(), field()], 0..8),
    ) {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(terminator)
            .quote_style(quote_style)
            .from_writer(Vec::new());
        for mut row in rows {
            // A row of empty cells would be no record.
            row[1].push(b'x');
            writer.write_record(row).unwrap();
        }
        let text = writer.into_inner().unwrap();
        let reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(&text[..]);
        let expected: Vec<_> =
            reader.into_records().map(|row| (row.unwrap().iter().map(String::from).collect(), false)).collect();
        for size in (1..40).chain([1000]) {
            let found = read(&text, &layout(Framing::Table { delimiter }, &[""; 3]), size);
            prop_assert_eq!(&found, &expected, "in blocks of {}: {}", size, text.escape_ascii());
        }
    }
}

/// The bytes that mean something to a framing, and the two halves of `é`.
const PIECES: &[&[u8]] = &[
    b"\"", b"\"", b",", b",", b"\n", b"\n", b"\r", b" ", b"a", b"1", b"#", b"[", b"]", b"{", b"}", b"\"a\":", b"\\",
    b"\xC3", b"\xA9",
];

fn layouts() -> [Layout; 10] {
    [
        layout(Framing::Lines, &[]),
        layout(Framing::Blocks, &[]),
        layout(Framing::Table { delimiter: b',' }, &["a", "b"]),
        layout(Framing::Table { delimiter: b' ' }, &["a", "b"]),
        Layout { id: vec![0], grouped: true, ..layout(Framing::Table { delimiter: b',' }, &["a", "b"]) },
        Layout { split: JsonSplit::Members, ..layout(Framing::JsonLines, &["a"]) },
        layout(Framing::JsonValues(JsonContainer::List { depth: 0 }), &[""]),
        Layout { split: JsonSplit::Items, ..layout(Framing::JsonValues(JsonContainer::List { depth: 1 }), &["", ""]) },
        layout(Framing::JsonValues(JsonContainer::Object { depth: 0 }), &["key", "value"]),
        Layout { split: JsonSplit::Members, ..layout(Framing::JsonValues(JsonContainer::Nothing), &["a"]) },
    ]
}

proptest! {
    #![proptest_config(seeded::cases(1500))]

    #[test]
    fn arbitrary_bytes_give_the_same_records_at_every_chunk_size(text in noise(PIECES, 40)) {
        for layout in layouts() {
            let whole = read(&text, &layout, 1000);
            for size in [1, 2, 3, 5, 8, 13] {
                let found = read(&text, &layout, size);
                prop_assert_eq!(&found, &whole, "{:?} in blocks of {}: {}", layout.framing, size, text.escape_ascii());
            }
        }
    }
}

#[test]
fn an_unclosed_quote_costs_one_record() {
    let rows =
        read(b"1,\"open\n2,\"a\nb\"\n3,\"never\n4,d\n", &layout(Framing::Table { delimiter: b',' }, &["a", "b"]), 4);
    let shown: Vec<_> = rows.iter().map(|(fields, flawed)| (fields[1].as_str(), *flawed)).collect();
    assert_eq!(shown, [("open", true), ("a\nb", false), ("never", true), ("d", false)]);
}
