//! Compressed files and encodings: what is valid is read, and what is damaged is told.

use std::io::Write;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::*;

const BYTE_ORDERS: [fn(u16) -> [u8; 2]; 2] = [u16::to_le_bytes, u16::to_be_bytes];

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn gzip_may_end_in_zeros_and_in_nothing_else() {
    let members = [gzip("14253\n"), gzip(""), gzip("19\n")].concat();
    for zeros in [0, 1, 512, 100_000] {
        let padded = [members.clone(), vec![0; zeros]].concat();
        assert_eq!(pipe("moves", &padded).clean().column("result"), ["A", "Pending"]);
        for garbage in [&b"x"[..], b"\x1F", b"more than a header's length"] {
            pipe("moves", [&padded, garbage].concat()).refuses("gzip data is truncated or damaged");
        }
    }
    pipe("moves", [gzip("19\n"), vec![0; 512], gzip("19\n")].concat()).refuses("damaged");
}

#[test]
fn zstd_may_have_a_long_window() {
    // A frame's header with the size of its window, and then one block that is stored as it is.
    let frame =
        |window_log: u8| [&b"\x28\xB5\x2F\xFD\0"[..], &[(window_log - 10) << 3], b"\x31\0\0", b"14253\n"].concat();
    for window_log in 28..=31 {
        assert_eq!(pipe("moves", frame(window_log)).clean().column("result"), ["A"]);
    }
    pipe("moves", frame(32)).refuses("needs more memory");
}

#[test]
fn bad_bytes_spoil_their_record_in_any_encoding() {
    let units = |units: &[u16]| units.iter().copied().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let line = utf16("ab ba\n", u16::to_le_bytes);
    let cases: [(&str, &[u8], Vec<u8>); 6] = [
        ("--encoding shift_jis", b"\x82\xA0 \x82\xA0\n", b"a \x82\n".into()),
        ("--encoding euc-kr", b"\xB0\xA1 \xB0\xA1\n", b"a\xFF a\n".into()),
        ("--encoding windows-1253", b"\xE1 \xE1\n", b"\xD2 a\n".into()),
        ("--encoding utf-16le", &line, units(&[0x61, 0x20, 0xD800, 0x0A])),
        ("", &line, units(&[0x61, 0x20, 0xD800, 0x0A])),
        ("", &line, units(&[0xDC00, 0x20, 0x61, 0x0A])),
    ];
    for (flag, good, bad) in cases {
        for before in [2, 20_000] {
            let ran = pipe(&format!("words common {flag}"), [&good.repeat(before), &bad, good].concat());
            let ran = ran.says(&format!("<stdin>:{}:", before + 1));
            assert_eq!(
                (ran.code, &ran.column("problem")[before - 1..]),
                (1, &["", "unreadable", ""].map(String::from)[..])
            );
        }
    }
    let cut_short = pipe("words common --encoding shift_jis", b"a a\nb \x82");
    assert_eq!(cut_short.column("problem"), ["", "unreadable"]);
}

#[test]
fn a_replacement_character_in_the_source_is_text() {
    let log = utf16("\u{FEFF}id,moves\na\u{FFFD},19\n", u16::to_be_bytes);
    assert_eq!(pipe("moves", log).clean().column("game"), ["a\u{FFFD}"]);
}

#[test]
fn utf16_needs_no_mark_in_any_script() {
    let texts = [
        "привет ветер\nмолоко колокол\n",
        "достопримечательность\r\nчеловеконенавистничество\r\n",
        "καλημέρα ημέρα\nθάλασσα άλας\n",
        "שלום עולם\nמילים מים\n",
        "مرحبا بحر\nكتاب كاتب\n",
        "नमस्ते मन\nकमल कलम\n",
        "中国人民 人民日报\n上海 海上一日\n",
        "ひらがな かたかな\n日本語 日曜日\n",
        "한국어 한글\n사람 사랑\n",
        "мир ειρήνη\nשלום سلام\n和平 peace🙂\n",
    ];
    let whole = texts.iter().flat_map(|text| [text.to_string(), text.repeat(3000)]);
    for text in whole.chain(["привет".to_owned()]) {
        let expected = pipe("words common", &text);
        for order in BYTE_ORDERS {
            assert!(pipe("words common", utf16(&text, order)) == expected, "{:?}", text.lines().next());
        }
    }
}

#[test]
fn binary_data_is_not_taken_for_utf16() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut numbers = |below: u32| (0..4000).map(|_| random.next_u32() % below).collect::<Vec<_>>();
    let files: [Vec<u8>; 8] = [
        numbers(256).iter().map(|&number| number as u8).collect(),
        numbers(2).iter().map(|&number| number as u8 + 3).collect(),
        numbers(11).iter().map(|&number| number as u8).collect(),
        numbers(1200).iter().flat_map(|&number| (number as u16).to_le_bytes()).collect(),
        numbers(256).iter().flat_map(|&number| (number as u16 + 0x400).to_be_bytes()).collect(),
        numbers(100_000).iter().flat_map(|number| number.to_le_bytes()).collect(),
        numbers(1000).iter().flat_map(|&number| (number as f32).to_le_bytes()).collect(),
        b"listen\n\0silent\n\0tinsel\n\0".repeat(100),
    ];
    for file in files {
        pipe("words letters", file).refuses("binary data");
    }
}

#[test]
fn a_stray_zero_does_not_make_utf16() {
    assert_eq!(
        pipe("moves --base 1", "5\n1\n\n\0\n9\n").column("result"),
        ["Pending", "Pending", "Invalid", "Pending"]
    );
}
