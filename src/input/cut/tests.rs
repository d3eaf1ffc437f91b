use super::*;
use crate::random::Random;

/// Every record of `text`, cut in blocks of `size`: its fields, or its text if it has none, and whether it is flawed.
fn read(text: &[u8], layout: &Layout, size: usize) -> Vec<(Vec<String>, bool)> {
    let (mut cutter, mut found) = (Cutter::new(layout), Vec::new());
    for (block, is_last) in text.chunks(size).map(|block| (block, false)).chain([(&[][..], true)]) {
        let mut buffer = [&[0; 5], block].concat();
        let cut = cutter.cut(&mut buffer, 5..5 + block.len(), is_last);
        let (mut fields, mut repairs) = (Fields::default(), Repairs::default());
        let mut records = Records::new(Chunk::from_bytes(&buffer[cut.chunk], false, &mut repairs), layout, &mut fields);
        while let Some(record) = records.read().unwrap() {
            let mut texts: Vec<String> =
                (0..record.width()).map(|column| record.untrimmed_field(column).to_owned()).collect();
            texts.extend(texts.is_empty().then(|| record.text.to_owned()));
            found.push((texts, record.flaw.is_some()));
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

fn noise(random: &mut Random, pieces: &[&[u8]], longest: usize) -> Vec<u8> {
    (0..random.below(longest)).flat_map(|_| random.pick(pieces)).copied().collect()
}

#[test]
fn tables_are_read_as_the_csv_crate_reads_them_at_every_chunk_size() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let delimiter = random.pick(b",;\t|");
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(random.pick(&[csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')]))
            .quote_style(random.pick(&[csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]))
            .from_writer(Vec::new());
        for _ in 0..random.below(8) {
            let mut field = || noise(&mut random, &[b"a", b"\"", b"\n", b"\r\n", b",", b";", b" ", "é".as_bytes()], 6);
            writer.write_record([field(), [field(), b"x".to_vec()].concat(), field()]).unwrap();
        }
        let text = writer.into_inner().unwrap();
        let reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(&text[..]);
        let expected: Vec<_> =
            reader.into_records().map(|row| (row.unwrap().iter().map(String::from).collect(), false)).collect();
        for size in (1..40).chain([1000]) {
            assert_eq!(
                read(&text, &layout(Framing::Table { delimiter }, &[""; 3]), size),
                expected,
                "{}",
                text.escape_ascii()
            );
        }
    }
}

#[test]
fn arbitrary_bytes_give_the_same_records_at_every_chunk_size() {
    let pieces: &[&[u8]] = &[
        b"\"", b"\"", b",", b",", b"\n", b"\n", b"\r", b" ", b"a", b"1", b"#", b"[", b"]", b"{", b"}", b"\"a\":",
        b"\\", b"\xC3", b"\xA9",
    ];
    let layouts = [
        layout(Framing::Lines, &[]),
        layout(Framing::Blocks, &[]),
        layout(Framing::Table { delimiter: b',' }, &["a", "b"]),
        layout(Framing::Table { delimiter: b' ' }, &["a", "b"]),
        Layout { id: vec![0], grouped: true, ..layout(Framing::Table { delimiter: b',' }, &["a", "b"]) },
        layout(Framing::JsonLines, &["a"]),
        layout(Framing::JsonValues(Within::Array), &[]),
        layout(Framing::JsonValues(Within::ArrayUnder("games")), &[]),
        layout(Framing::JsonValues(Within::Nothing), &["a"]),
    ];
    let mut random = Random::new(2);
    for _ in 0..1500 {
        let text = noise(&mut random, pieces, 40);
        for layout in &layouts {
            let whole = read(&text, layout, 1000);
            for size in [1, 2, 3, 5, 8, 13] {
                assert_eq!(
                    read(&text, layout, size),
                    whole,
                    "{:?} in blocks of {size}: {}",
                    layout.framing,
                    text.escape_ascii()
                );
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
