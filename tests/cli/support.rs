//! Runs the binary and reads what it wrote.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridtally");

#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    fn of(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The cells of one column of the CSV output.
    pub fn column(&self, name: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_reader(self.out.as_bytes());
        let index = reader.headers().unwrap().iter().position(|column| column == name);
        let index = index.unwrap_or_else(|| panic!("no column {name} in {self:?}"));
        reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
    }

    /// The output's lines below its header.
    pub fn rows(&self) -> Vec<&str> {
        self.out.lines().skip(1).collect()
    }

    #[track_caller]
    pub fn clean(self) -> Self {
        assert_eq!(self.code, 0, "{self:?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "expected {words:?} in {self:?}");
        self
    }

    /// Checks that the run was not done, and gave one line that has `words`.
    #[track_caller]
    pub fn refuses(self, words: &str) {
        assert_eq!((self.code, self.err.lines().count()), (2, 1), "{self:?}");
        self.says(words);
    }
}

/// A folder to run commands in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Words are split at spaces, and leading ones such as `NAME=value` are environment variables.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ').filter(|word| !word.is_empty()).peekable();
        let mut command = Command::new(BINARY);
        while let Some((name, value)) =
            words.next_if(|word| word.starts_with("GRIDTALLY_")).and_then(|word| word.split_once('='))
        {
            command.env(name, value);
        }
        command
            .args(words)
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    /// Runs a line in a shell that has the binary on its `PATH`.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let folder = std::path::Path::new(BINARY).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let output = Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(self.0.path()).output();
        Ran::of(output.unwrap())
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // A run that is refused does not read its input to the end.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let ran = Ran::of(output);
        assert!(ran.code <= 2, "{line} on {}: {}", input.escape_ascii(), ran.err);
        ran
    }
}

pub fn run(line: &str) -> Ran {
    pipe(line, "")
}

pub fn pipe(line: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().pipe(line, input)
}

pub fn join(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Each item on a line of its own.
pub fn lines(items: impl IntoIterator<Item = impl ToString>) -> String {
    join(items, "\n") + "\n"
}
