//! One input with its true rows: how it is run, and how the answer is classed.

use std::io::{Cursor, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use gridtally::batch::{Boards, CommonLetters, Find, Job, Moves, Problem, Run, Score, WordOptions};

use crate::draw::Draw;
use crate::frame::Written;
use crate::games::Pool;
use crate::text::{join, plain};
use crate::{boards, bystanders, calls, decks, moves, words};

/// Notices that do not depend on how the input was read, and so excuse nothing.
const STANDING_NOTICES: [&str; 1] = ["diagonals"];

pub enum Task {
    Moves(Moves),
    Boards(Boards),
    Deck(Score),
    Calls { highest: u32 },
    WordList,
    WordGroups,
}

impl Task {
    fn subject(&self) -> &'static str {
        match self {
            Self::Moves(_) => "moves",
            Self::Boards(_) => "boards",
            Self::Deck(_) => "decks",
            Self::Calls { .. } => "calls",
            Self::WordList => "words",
            Self::WordGroups => "groups",
        }
    }
}

pub struct Trial {
    pub task: Task,
    /// The subject, and how its records are spelt.
    pub spelling: String,
    pub container: &'static str,
    notes: Vec<String>,
    pub records: usize,
    pub files: Vec<String>,
    saved_as: &'static str,
    has_ids: bool,
    /// The compared columns of each row, with commas between them. The problem, if any, is last.
    pub expected: Vec<String>,
}

#[derive(Default)]
pub struct Answer {
    pub rows: Vec<String>,
    pub error: Option<String>,
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Class {
    SilentlyWrong,
    Told,
    Right,
}

impl Answer {
    /// A crash names no doubt, so it counts as silently wrong.
    pub fn crashed() -> Self {
        Self { rows: vec!["(a crash)".to_owned()], ..Self::default() }
    }

    pub fn notices_about_the_input(&self) -> impl Iterator<Item = &String> {
        self.notices.iter().filter(|notice| !STANDING_NOTICES.iter().any(|standing| notice.contains(standing)))
    }
}

impl Trial {
    pub fn draw(mut draw: Draw, pools: &[Pool]) -> Self {
        if !draw.has_extras && draw.one_in(10) {
            return bystanders::trial(&mut draw);
        }
        match draw.below(20) {
            0..7 => moves::trial(&mut draw, pools),
            7..11 => boards::trial(&mut draw, pools),
            11..15 => decks::trial(&mut draw),
            15 => calls::trial(&mut draw),
            16..18 => words::list_trial(&mut draw),
            _ => words::group_trial(&mut draw),
        }
    }

    pub fn new(draw: &mut Draw, task: Task, spelling: &str, written: Written, mut expected: Vec<String>) -> Self {
        let Written { container, files, ids } = written;
        for (row, id) in expected.iter_mut().zip(ids.iter().flatten()) {
            *row = format!("{},{row}", plain(id));
        }
        let ways = ["CRLF", "CRLF", "CRLF", "CR", "byte-order mark", "UTF-16", "gzip", "zstd"];
        let saved_as = if !draw.has_extras && draw.one_in(4) { draw.pick(&ways) } else { "LF" };
        let (spelling, notes) = (format!("{}: {spelling}", task.subject()), std::mem::take(&mut draw.notes));
        Self {
            task,
            spelling,
            container,
            notes,
            records: draw.records,
            files,
            saved_as,
            has_ids: ids.is_some(),
            expected,
        }
    }

    pub fn layout(&self) -> String {
        format!("{} in {}", self.spelling, self.container)
    }

    pub fn name(&self) -> String {
        let files = if self.files.len() == 1 { "one file".to_owned() } else { format!("{} files", self.files.len()) };
        format!("{} ({}, {}, {} records, {files})", self.layout(), self.notes.join(", "), self.saved_as, self.records)
    }

    fn bytes(&self, file: &str) -> Vec<u8> {
        match self.saved_as {
            "CRLF" => file.replace('\n', "\r\n").into(),
            "CR" => file.replace('\n', "\r").into(),
            "byte-order mark" => format!("\u{FEFF}{file}").into(),
            "UTF-16" => format!("\u{FEFF}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "gzip" => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
                encoder.write_all(file.as_bytes()).unwrap();
                encoder.finish().unwrap()
            }
            "zstd" => zstd::bulk::compress(file.as_bytes(), 1).unwrap(),
            _ => file.into(),
        }
    }

    pub fn run(&self) -> Answer {
        let options = WordOptions::default();
        let run = || match &self.task {
            Task::Moves(job) => self.run_job(job.clone(), "game", &["result", "plies", "first_move", "problem"]),
            Task::Boards(job) => self.run_job(job.clone(), "board", &["cells", "result", "problem"]),
            Task::Deck(job) => self.run_job(job.clone(), "card", &["call", "score", "problem"]),
            Task::Calls { highest } => calls::run(&self.bytes(&self.files[0]), *highest),
            // So many blanks spell whatever is taken for a word.
            Task::WordList => self.run_job(Find::new(options), "", &["word"]),
            Task::WordGroups => self.run_job(CommonLetters::new(options), "group", &["words", "common", "problem"]),
        };
        catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| Answer::crashed())
    }

    fn run_job(&self, job: impl Job, id: &str, columns: &[&str]) -> Answer {
        let columns: Vec<&str> = self.has_ids.then_some(id).iter().chain(columns).copied().collect();
        let (mut rows, mut notices, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        let mut run = Run::new(job).select(columns.clone());
        for (file, number) in self.files.iter().zip(1..) {
            run = run.reader(format!("file{number}"), Cursor::new(self.bytes(file)));
        }
        let ending = run
            .on_notice(|notice| notices.push(notice.to_owned()))
            .on_problem(|problem| problems.push(problem.clone()))
            .for_each_row(|row| rows.push(join(columns.iter().map(|column| row.get(column).unwrap()), ",")));
        Answer { rows, error: ending.err().map(|error| error.to_string()), notices, problems }
    }

    pub fn class(&self, answer: &Answer) -> Class {
        let should_refuse = self.expected.is_empty();
        if answer.error.is_some() == should_refuse && answer.rows == self.expected {
            Class::Right
        } else if answer.error.is_some() || self.has_telling_notice(answer) || self.has_telling_problem(answer) {
            Class::Told
        } else {
            Class::SilentlyWrong
        }
    }

    /// A doubt about the base alone does not excuse a record that was lost or made up.
    fn has_telling_notice(&self, answer: &Answer) -> bool {
        let is_only_about_the_base = |notice: &str| {
            notice.contains("--base") && notice.matches(" --").count() == notice.matches(" --base").count()
        };
        let has_every_row = answer.rows.len() == self.expected.len();
        answer.notices_about_the_input().any(|notice| has_every_row || !is_only_about_the_base(notice))
    }

    /// The illegal moves that were planted are problems under the true reading too, so they tell nothing.
    fn has_telling_problem(&self, answer: &Answer) -> bool {
        let mut planted: Vec<&str> = self.expected.iter().filter_map(|row| row.rsplit(',').next()).collect();
        answer.problems.iter().any(|problem| {
            planted.iter().position(|&code| code == problem.code).map(|at| planted.swap_remove(at)).is_none()
        })
    }
}
