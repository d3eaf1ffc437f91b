//! Words as a subject of detection. Any text reads as words, so the evidence is what words are unlike:
//! numbers, and the spaces and delimiters of a line that holds something more.

use std::hash::{Hash, Hasher};

use super::long;
use super::options::WordOptions;
use super::schema::WordSchema;
use crate::error::{Result, stop};
use crate::input::{
    Candidate, Framing, Grade, Grader, Layout, Record, RecordKind, SampleRecords, Tree, Vocabulary, has_words,
};
use crate::text::{decimal, excerpt};

const COLUMN_NAMES: [&str; 6] = ["words", "word", "term", "lemma", "entry", "token"];
const STEMS: [&str; 2] = ["word", "w"];
const ID_NAMES: [&str; 3] = ["id", "groupid", "group"];
/// In a list this long, a first line `word` is far more likely its header than chance.
const LONG_LIST: usize = 20;

pub struct WordInput {
    pub options: WordOptions,
    /// Whether a record is a group of words.
    pub is_group: bool,
    /// Whether a group is some rows of a word each.
    pub is_long: bool,
}

type Candidates = Result<Vec<Candidate<WordSchema>>>;

fn is_plain_word(word: &str) -> bool {
    !word.contains(|character: char| character.is_ascii_digit() || " \t,;:|/\"[]{}".contains(character))
}

/// Words with a line end after each, and whether they are a group. If not, it is all the same which record has them.
struct Words(String, bool);

impl Hash for Words {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.1 { self.0.hash(state) } else { self.0.lines().for_each(|word| word.hash(state)) }
    }
}

impl RecordKind for WordInput {
    type Schema = WordSchema;
    type Scratch = Tree;

    fn vocabulary(&self) -> Vocabulary<'_> {
        let words_is_a_column = self.options.columns.iter().any(|name| name.eq_ignore_ascii_case("words"));
        Vocabulary {
            names_may_be_data: false,
            noun: "word",
            fix: "check its quotes and brackets",
            columns: &[&COLUMN_NAMES],
            stems: &STEMS,
            flagged: self.options.columns.iter().map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: if self.is_group && !self.is_long {
                &["groups"]
            } else if words_is_a_column {
                &[]
            } else {
                &["words"]
            },
        }
    }

    fn is_data(&self, text: &str) -> bool {
        text.starts_with('[')
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Candidates {
        let layout = &sample_records.layout;
        let mut candidates = match layout.framing {
            Framing::Blocks => Vec::new(),
            _ if self.is_long => long::candidates(&self.options, sample_records, &COLUMN_NAMES)?,
            _ if !self.options.columns.is_empty() => self.flagged(sample_records)?,
            Framing::Dictionary => vec![sample_records.candidate(WordSchema::Columns(vec![0]), &[0])?],
            Framing::Lines => self.lines(sample_records)?,
            _ => self.in_columns(sample_records)?,
        };
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.layout.hash_may_be_text = layout.framing != Framing::Dictionary);
        Ok(candidates)
    }

    fn grade(&self, source: &WordSchema, record: &Record, tree: &mut Tree, grader: &mut Grader) {
        let (mut words, mut is_odd) = (Words(String::new(), self.is_group), false);
        let read = source.read(record, self.is_group, tree, |word| {
            is_odd |= if self.is_group {
                word.contains(|character: char| character.is_ascii_digit() || character == '|')
            } else {
                !is_plain_word(word)
            };
            words.0.extend([word, "\n"]);
        });
        let grade = match read.ok().and(source.word_in(record.text)) {
            None => Grade::UNREADABLE,
            Some(_) if is_odd || words.0.is_empty() || (self.is_group && record.text.ends_with(':')) => {
                Grade::ODD.expected()
            }
            Some(_) => Grade::SOUND,
        };
        grader.add(grade, words);
    }

    fn columns(&self, source: &WordSchema) -> Option<Vec<usize>> {
        Some(source.columns().to_vec())
    }

    fn flags(&self, source: &WordSchema, layout: &Layout) -> Vec<String> {
        match source {
            WordSchema::CountAfter | WordSchema::FirstWord => vec!["--delimiter space --column 1".to_owned()],
            WordSchema::CountBefore => vec!["--delimiter space --column 2".to_owned()],
            _ => Vec::from_iter(layout.column_flag("--column", source.columns())),
        }
    }
}

impl WordInput {
    pub fn list(options: WordOptions) -> Self {
        Self { options, is_group: false, is_long: false }
    }

    fn flagged(&self, sample_records: &SampleRecords) -> Candidates {
        let (layout, columns) =
            (&sample_records.layout, sample_records.layout.require_all(&self.options.columns, "--column")?);
        // `--column 2` says nothing of a header, and words look like names.
        let may_lack_header = !layout.has_names() && !layout.is_json() && sample_records.options.header.is_none();
        let notice =
            may_lack_header.then_some("the first line is read as words; pass --header if it names the columns");
        let is_plain = layout.framing == Framing::Lines && self.is_group;
        let source = if is_plain { WordSchema::Line } else { WordSchema::Columns(columns.clone()) };
        Ok(vec![sample_records.candidate(source, &columns)?.named(true).with_notices(notice)])
    }

    fn lines(&self, sample_records: &SampleRecords) -> Candidates {
        let (layout, lines) = (&sample_records.layout, sample_records.candidate(WordSchema::Line, &[0])?);
        let is_detected = sample_records.options.header.is_none();
        let has_groups = || self.is_group && sample_records.share(|line| !is_plain_word(line.text.trim())) > 0.5;
        if layout.has_header && is_detected {
            let name = &layout.columns[0];
            let is_header = sample_records.count() >= LONG_LIST
                || has_groups()
                || decimal(name).is_some()
                || sample_records.has_quoted_header();
            let notice =
                format!("the first line, {}, is taken for a header; --no-header reads it as a word", excerpt(name));
            let notice = layout.find_usual(&COLUMN_NAMES).filter(|_| !has_groups()).map(|_| notice);
            return Ok(Vec::from_iter(is_header.then(|| lines.named(true).with_notices(notice))));
        }
        let first = sample_records.records().next().map_or("", |line| line.text.trim());
        let may_be_header =
            is_detected && ["word", "words", "x", "V1"].iter().any(|name| name.eq_ignore_ascii_case(first));
        let header_notice = may_be_header.then(|| {
            format!("the first line, {}, is read as a word; pass --header if it names the column", excerpt(first))
        });
        let mut candidates = vec![
            lines
                .with(WordSchema::Line)
                .with_notices(header_notice)
                .with_notices(self.doubt_about_lines(sample_records)?),
        ];
        if sample_records.options.delimiter.is_some() {
            return Ok(candidates);
        }
        let has_form = |source: &WordSchema| {
            let is_word = |word: &str| decimal(word).is_none() && (!self.is_group || is_plain_word(word.trim()));
            sample_records.share(|line| source.word_in(line.text).is_some_and(is_word)) > 0.6
        };
        for source in [WordSchema::CountAfter, WordSchema::CountBefore].into_iter().filter(has_form) {
            let notice = self
                .is_group
                .then_some("each line is read as a word and its count; --delimiter none reads every field as a word");
            candidates[0] = candidates[0].clone().rare(true);
            candidates.push(lines.with(source).with_notices(notice));
        }
        let is_defined = |line: &Record| {
            let (word, rest) = line.text.trim().split_once(' ').unwrap_or_default();
            word.len() > 1
                && !word.contains(char::is_lowercase)
                && is_plain_word(word)
                && rest.contains(char::is_lowercase)
        };
        if !self.is_group && sample_records.share(is_defined) > 0.6 {
            let notice = "each line is read as a word and its definition; --delimiter none reads it whole";
            candidates[0] = candidates[0].clone().rare(true);
            candidates.push(lines.with(WordSchema::FirstWord).with_notices([notice]));
        }
        Ok(candidates)
    }

    /// What may be wrong with reading every line whole.
    fn doubt_about_lines(&self, sample_records: &SampleRecords) -> Result<Option<&'static str>> {
        let mut lines = sample_records.records().map(|line| line.text);
        let (first, is_detected) = (lines.next().unwrap_or_default(), sample_records.options.delimiter.is_none());
        if self.is_group {
            let is_set_apart =
                sample_records.text().lines().take(3).map(|line| line.trim().is_empty()).eq([false, true, false]);
            let is_capitalised = |line: &str| line.contains(char::is_uppercase);
            let has_marks = |line: &str| line.contains([',', ';', '\t', '[', '(']);
            let stands_out = is_capitalised(first)
                && ((sample_records.count() > 5 && !lines.clone().any(is_capitalised))
                    || (!has_marks(first) && lines.clone().all(has_marks))
                    || (!first.contains('"') && lines.clone().last().is_some_and(|last| last.contains('"'))));
            let may_be_title = first.contains(' ')
                && sample_records.first_count() > 1
                && sample_records.options.header.is_none()
                && (stands_out || (is_set_apart && is_capitalised(first)));
            return Ok(
                may_be_title.then_some("the first line is read as a group; if it is a title, pass --skip-lines 1")
            );
        }
        let share_with = |least: usize| {
            sample_records.share(|line| {
                !line.text.starts_with(['"', '[']) && line.text.matches([',', ';', '\t', '|']).count() >= least
            })
        };
        if is_detected && share_with(2) > 0.9 {
            stop!(
                Unrecognised,
                "the lines have several columns; name the one with the words with --column, or pass --delimiter none"
            );
        }
        let has_phrases = || sample_records.share(|line| line.text.split_whitespace().count() > 2) > 0.6;
        Ok(match is_detected {
            true if share_with(1) > 0.6 => {
                Some("each line is read whole, as one word; if it has columns, name one with --column")
            }
            true if has_phrases() => {
                Some("each line is read whole, as one word; --delimiter space --column 1 takes only its first")
            }
            _ => None,
        })
    }

    /// A table or JSON.
    fn in_columns(&self, sample_records: &SampleRecords) -> Candidates {
        let layout = &sample_records.layout;
        let candidate = |columns: Vec<usize>| sample_records.candidate(WordSchema::Columns(columns.clone()), &columns);
        let is_number = |column: usize| sample_records.share(|row| decimal(row.field(column)).is_some()) > 0.6;
        let is_filled = |column: usize| sample_records.share(|row| !row.field(column).is_empty()) > 0.0;
        let ids = candidate(Vec::new())?.layout.id;
        let all = 0..layout.columns.len().min(1000);
        let texts: Vec<usize> =
            all.clone().filter(|&column| !ids.contains(&column) && !is_number(column) && is_filled(column)).collect();

        if let Some(whole) = layout.whole_column() {
            // For groups, a list of words alone is one group.
            let is_item = self.is_group
                && layout.is_json()
                && sample_records.count() > 0
                && sample_records.share(|item| !is_plain_word(item.field(whole))) == 0.0;
            let keys =
                layout.key_column().filter(|&key| !self.is_group && !is_number(key)).map(|key| candidate(vec![key]));
            let values = (!is_item && !is_number(whole))
                .then(|| candidate(vec![whole]).map(|values| values.unusual(keys.is_some())));
            return keys.into_iter().chain(values).collect();
        }
        let numbered = Some(layout.find_numbered(&STEMS)).filter(|columns| columns.len() > 1);
        let named = numbered.or_else(|| layout.find_usual(&COLUMN_NAMES).map(|column| vec![column]));
        let is_even = sample_records.share(|row| row.width() == layout.columns.len()) > 0.9;
        let is_chosen = sample_records.options.delimiter.is_some()
            || sample_records.options.header == Some(true)
            || !sample_records.options.id.is_empty();
        // `word,sword,words` may be a group, so for groups a header needs a second sign.
        let has_second_sign =
            all.clone().any(is_number) || named.as_ref().is_some_and(|named| named.len() > 1 || !ids.is_empty());
        let is_sure = layout.is_json()
            || sample_records.options.header == Some(true)
            || has_second_sign
            || sample_records.has_quoted_header();
        match named {
            Some(columns) if is_sure || !self.is_group => return Ok(vec![candidate(columns)?.named(true)]),
            _ if layout.has_header
                && !is_sure
                && self.is_group
                && !layout.columns.iter().all(|name| name.contains(|digit: char| digit.is_ascii_digit())) =>
            {
                return Ok(Vec::new());
            }
            _ if layout.framing == (Framing::Table { delimiter: b' ' })
                && !is_chosen
                && (if self.is_group {
                    !layout.has_header
                        && (sample_records.count() < 2 || !sample_records.is_index(0))
                        && !sample_records.text().contains('"')
                } else {
                    !is_even
                }) =>
            {
                return Ok(Vec::new());
            }
            _ => {}
        }
        let has_word_over_numbers = |column: usize| {
            is_number(column) && sample_records.records().next().is_some_and(|first| has_words(first.field(column)))
        };
        let may_be_title = !layout.has_header
            && !layout.is_json()
            && sample_records.options.header.is_none()
            && all.clone().any(has_word_over_numbers);
        let title_notice =
            may_be_title.then_some("the first line is read as a record; if it is a title, pass --skip-lines 1");
        let guess = |columns: Vec<usize>, is_plain: bool| {
            let pin = layout.column_flag("--column", &columns).filter(|_| !is_plain);
            Ok(vec![candidate(columns)?.with_notices(title_notice).with_notices(
                pin.map(|pin| format!("no header names the words, so they are a guess; pin it with {pin}")),
            )])
        };
        let plain: Vec<usize> = texts
            .iter()
            .copied()
            .filter(|&column| sample_records.share(|row| is_plain_word(row.field(column))) > 0.6)
            .collect();
        let lists: Vec<usize> =
            texts.iter().copied().filter(|&column| sample_records.share(|row| row.holds_texts(column)) > 0.6).collect();
        let has_others = texts.len() < all.clone().filter(|&column| is_filled(column)).count();
        match (&texts[..], self.is_group) {
            // A list of words in JSON is read as a whole.
            _ if layout.is_json() && !layout.has_names() && !has_others && lists.is_empty() => Ok(Vec::new()),
            _ if lists.len() == 1 => guess(lists, false),
            ([_], _) => guess(texts, layout.columns.len() == 2 && !self.is_group),
            ([_, ..], true) if is_chosen || has_others || (layout.has_header && !layout.is_json()) => {
                guess(texts, is_chosen || layout.has_header)
            }
            ([_, ..], true) if layout.framing == (Framing::Table { delimiter: b'|' }) => guess(texts, false),
            (_, false) if plain.len() == 1 && is_even => guess(plain, false),
            _ if layout.has_names()
                || is_chosen
                || (!self.is_group
                    && is_even
                    && layout.columns.len() > 2
                    && layout.framing != Framing::Table { delimiter: b' ' }) =>
            {
                stop!(
                    Unrecognised,
                    "cannot find the words: {}; name their column with --column",
                    layout.describe_columns()
                )
            }
            _ => Ok(Vec::new()),
        }
    }
}
