//! Where the words of an input are: a line, a Hunspell entry, a frequency list, or columns.

use super::options::WordOptions;
use crate::error::{Result, stop};
use crate::input::{Framing, Layout, Record, Sample, unescape};
use crate::output::Sink;
use crate::text::{decimal, is_digits};
use crate::words::group::split_words;

const COLUMN_NAMES: [&str; 6] = ["words", "word", "term", "lemma", "entry", "token"];
const ID_NAMES: [&str; 3] = ["id", "groupid", "group"];

#[derive(PartialEq, Eq)]
pub enum Source {
    Line,
    /// A JSON value of an array.
    Element,
    /// `word/FLAGS`, below a line with the count.
    Hunspell,
    /// `word 1234`.
    CountAfter,
    /// `1234 word`, as `uniq -c` writes it.
    CountBefore,
    Columns(Vec<usize>),
}

impl Source {
    pub fn columns(&self) -> &[usize] {
        if let Self::Columns(columns) = self { columns } else { &[] }
    }

    /// Calls `visit` with each word. A line or a cell is one word, spaces and all, unless `is_group`.
    #[inline]
    pub fn read(
        &self,
        record: &Record,
        is_group: bool,
        mut visit: impl FnMut(&str),
    ) -> std::result::Result<(), &'static str> {
        record.flaw.map_or(Ok(()), Err)?;
        let mut read = |text: &str, is_list: bool| {
            if !is_list {
                Some(text.trim()).filter(|word| !word.is_empty()).into_iter().for_each(&mut visit);
                return Ok(());
            }
            split_words(text, |word, is_escaped| {
                if is_escaped {
                    let mut plain = String::new();
                    unescape(&word.replace("\\'", "'"), &mut plain);
                    visit(&plain);
                } else {
                    visit(word);
                }
            })
        };
        let text = record.text;
        match self {
            Self::Line => read(text, is_group || (text.len() > 2 && text.starts_with('"') && text.ends_with('"'))),
            Self::Element if text == "null" => Ok(()),
            Self::Element if is_group && text.len() > 1 && text.starts_with('"') && text.ends_with('"') => {
                let mut group = String::new();
                unescape(&text[1..text.len() - 1], &mut group);
                read(&group, true)
            }
            Self::Element => read(text, true),
            Self::Hunspell => read(&hunspell_word(text), false),
            Self::CountAfter => read(split_count(text).map_or(text, |(word, _)| word), false),
            Self::CountBefore => read(
                text.trim_start()
                    .split_once([' ', '\t'])
                    .filter(|(count, _)| is_digits(count))
                    .map_or(text, |(_, word)| word),
                false,
            ),
            Self::Columns(columns) if !columns.iter().any(|&column| record.has(column)) => {
                Err("the record lacks the column of words; add it, or check --column")
            }
            Self::Columns(columns) => columns.iter().map(|&column| record.field(column)).try_for_each(|cell| {
                read(cell, (is_group && columns.len() == 1) || cell.starts_with("[\"") || cell.starts_with("[\n"))
            }),
        }
    }

    /// The same for a word list, in which an unreadable record has no row of its own.
    #[inline]
    pub fn read_entry<R>(&self, record: &Record, sink: &mut Sink<R>, visit: impl FnMut(&str)) {
        if let Err(why) = self.read(record, false, visit) {
            sink.problem(record, "unreadable", || why.to_owned());
        }
        sink.end_records(1);
    }
}

/// An entry without its flags and its morphology. `\/` is a slash in the word.
fn hunspell_word(entry: &str) -> std::borrow::Cow<'_, str> {
    // An indented line is a comment.
    let entry = if entry.starts_with([' ', '\t']) { "" } else { entry };
    let bytes = entry.as_bytes();
    let is_end = |at: usize| match bytes[at] {
        b'/' => at > 0 && bytes[at - 1] != b'\\',
        b' ' => bytes.get(at + 3) == Some(&b':'),
        byte => byte == b'\t',
    };
    let word = &entry[..(0..bytes.len()).find(|&at| is_end(at)).unwrap_or(bytes.len())];
    if word.contains("\\/") { word.replace("\\/", "/").into() } else { word.into() }
}

fn split_count(line: &str) -> Option<(&str, &str)> {
    line.trim_end()
        .rsplit_once([' ', '\t', ',', ';'])
        .filter(|(word, count)| !word.trim().is_empty() && decimal(count).is_some())
}

/// `is_group` if a line or a cell holds several words.
pub fn detect(sample: &Sample, options: &WordOptions, is_group: bool) -> Result<(Layout, Source)> {
    let (mut layout, source) = find_words(sample, options, is_group)?;
    sample.require_a_record(&layout)?;
    layout.choose_id(sample.options, &ID_NAMES, source.columns())?;
    if sample.read_first(1, &layout, |_| {}) > 0
        && sample.share(&layout, |record| source.read(record, is_group, |_| {}).is_ok()) == 0.0
    {
        return Err(sample.nothing_readable(&layout, "word", "check its quotes and brackets, and see --column"));
    }
    Ok((layout, source))
}

fn find_words(sample: &Sample, options: &WordOptions, is_group: bool) -> Result<(Layout, Source)> {
    let wants_table = !options.columns.is_empty() || sample.options.delimiter.is_some();
    let is_name = |cell: &str| {
        options.columns.iter().any(|name| decimal(name).is_none() && name.eq_ignore_ascii_case(cell.trim()))
    };
    // `--column 2` says nothing of a header, and words look like names.
    let by_position = !options.columns.is_empty() && options.columns.iter().all(|name| is_digits(name));
    let array_keys: &[&str] = match is_group {
        true => &["groups"],
        false if is_name("words") => &[],
        false => &["words"],
    };
    let table = sample.objects_or_table(array_keys, |cell| !is_name(cell) && decimal(cell).is_some());
    if let Some(mut table) = table {
        let numbered = Some(table.find_numbered(&["word", "w"])).filter(|columns| columns.len() > 1);
        let named = numbered.or_else(|| table.find_usual(&COLUMN_NAMES).map(|column| vec![column]));
        let is_json = !matches!(table.framing, Framing::Table { .. });
        let has_numbers = || {
            (0..table.columns.len().min(20))
                .any(|column| sample.share(&table, |row| decimal(row.field(column)).is_some()) > 0.9)
        };
        let is_even = sample.share(&table, |row| row.width() == table.columns.len()) > 0.9;
        // `word,sword,words` may be a group, so for groups a header needs a second sign.
        let is_headed = table.has_header
            && (sample.options.header == Some(true)
                || (named.is_some() && !is_group)
                || named.as_ref().is_some_and(|columns| columns.len() > 1)
                || (named.is_some() && table.find_usual(&ID_NAMES).is_some())
                || (is_even && has_numbers() && (named.is_some() || table.columns.len() > 2 || is_group)));
        if (by_position || options.columns.is_empty()) && wants_table && !is_json && !is_headed {
            sample.tell("the first line is read as words; pass --header if it names the columns");
            table = sample.table(0, |_| true).unwrap_or(table);
        }
        if !options.columns.is_empty()
            && (is_json || table.columns.len() > 1 || by_position || table.find(&options.columns[0]).is_some())
        {
            let columns = table.require_all(&options.columns, "--column")?;
            return Ok((table, Source::Columns(columns)));
        }
        match named {
            Some(columns) if is_json || is_headed => return Ok((table, Source::Columns(columns))),
            _ if is_group && (wants_table || sample.options.header == Some(true)) && !is_json => {
                let columns =
                    (0..table.columns.len()).filter(|&column| table.find_usual(&ID_NAMES) != Some(column)).collect();
                return Ok((table, Source::Columns(columns)));
            }
            _ if is_json || is_headed || wants_table || (!is_group && is_even && table.columns.len() > 2) => {
                stop!(
                    Unrecognised,
                    "cannot find the words: {}; name their column with --column",
                    table.describe_columns()
                )
            }
            _ => {}
        }
    }
    let names: Vec<&str> = options.columns.iter().map(String::as_str).filter(|name| !is_digits(name)).collect();
    let lines = sample.lines(&names);
    if !names.is_empty() && !lines.has_header {
        lines.require_all(&options.columns, "--column")?;
    }
    let Some(array) = sample.json_array(array_keys) else { return Ok(plain_list(sample, lines, is_group)) };
    // For groups, an array of words alone is one group.
    let is_one_group = is_group && !sample.text[array.start..].trim_start().starts_with('[');
    Ok((array.array_as_one_record().filter(|_| is_one_group).unwrap_or(array), Source::Element))
}

fn plain_list(sample: &Sample, lines: Layout, is_group: bool) -> (Layout, Source) {
    let Some((offset, first)) = sample.first_line(lines.start) else { return (lines, Source::Line) };
    let entries = Layout::new(Framing::Lines, sample.line_after(offset));
    let share = |test: &dyn Fn(&str) -> bool| sample.share(&lines, |record| test(record.text));
    let is_word_and_count = |line: &str| {
        split_count(line)
            .is_some_and(|(word, _)| decimal(word).is_none() && (!is_group || !word.trim().contains([' ', ',', ';'])))
    };
    if is_digits(first.trim()) {
        let mut flagged = 0;
        let count = sample.read(&entries, |entry| flagged += usize::from(entry.text.contains('/')));
        if flagged > 0
            || (count > 0
                && first
                    .trim()
                    .parse()
                    .is_ok_and(|stated: usize| stated == count || (!sample.complete && stated > 1000)))
        {
            return (entries, Source::Hunspell);
        }
    }
    if share(&is_word_and_count) > 0.6 {
        let is_header =
            !is_word_and_count(first) && first.contains([' ', '\t', ',', ';']) && sample.options.header.is_none();
        if is_header {
            sample.tell("the first line has no count, so it is taken for a header; --no-header reads it as a word");
        }
        if is_group {
            sample.tell("each line is read as a word and its count; pass --delimiter to read every field as a word");
        }
        return (if is_header { entries } else { lines }, Source::CountAfter);
    }
    if !is_group
        && share(&|line| line.trim_start().split_once([' ', '\t']).is_some_and(|(count, _)| is_digits(count))) > 0.6
    {
        return (lines, Source::CountBefore);
    }
    if !lines.has_header && sample.options.header.is_none() && crate::text::is_one_of(first.trim(), &COLUMN_NAMES[..2])
    {
        sample.tell(format!(
            "the first line, '{}', is read as a word; pass --header if it names the column",
            first.trim()
        ));
    }
    (lines, Source::Line)
}
