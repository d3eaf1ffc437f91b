//! The inputs of a run, with each folder replaced by the files below it.

use std::collections::VecDeque;
use std::path::Path;

use rayon::prelude::*;

use crate::error::{Error, Result, stop};
use crate::input::{FolderListing, InputSource, ReadOptions, SAMPLE_BYTES, STDIN_NAME, is_stdin, split_off_sheet};
use crate::output::Listener;
use crate::text::{counted, joined};

/// A report's heading names this many inputs, and only counts more.
const MAX_INPUTS_NAMED: usize = 3;

/// The inputs that the user has named, and the options for reading them.
#[derive(Default)]
pub struct Inputs<'a> {
    pub sources: Vec<InputSource<'a>>,
    pub options: ReadOptions,
    /// Whether the run only says how the first inputs would be read, as `--explain` asks.
    pub only_explains: bool,
}

impl Inputs<'_> {
    /// What a report calls them.
    pub fn describe(&self) -> String {
        let sources = &self.sources;
        if sources.len() > MAX_INPUTS_NAMED {
            return counted(sources.len(), "file");
        }
        let name = |source: &InputSource| match source.path().and_then(|path| path.file_name()) {
            Some(name) if name == "-" => "standard input".to_owned(),
            Some(name) => name.to_string_lossy().into_owned(),
            None if source.name() == STDIN_NAME => "standard input".to_owned(),
            None => source.name(),
        };
        joined(sources.iter().map(name), ", ")
    }

    /// The file that `flag` names beside these inputs. It shares their encoding, and all else about it is detected.
    pub fn beside(&self, path: &Path, flag: &str) -> Result<Inputs<'static>> {
        if is_stdin(path) && self.sources.iter().filter_map(InputSource::path).any(is_stdin) {
            stop!(Usage, "{flag} and the input cannot both come from standard input");
        }
        let options = ReadOptions {
            encoding: self.options.encoding,
            subject_formats: self.options.subject_formats,
            ..ReadOptions::default()
        };
        Ok(Inputs { sources: vec![InputSource::Path(path.to_owned())], options, only_explains: false })
    }
}

pub struct QueuedInput<'a> {
    pub source: InputSource<'a>,
    /// `None` for a pipe or a caller's reader.
    pub size: Option<u64>,
}

impl QueuedInput<'_> {
    fn is_small_file(&self) -> bool {
        !self.source.path().is_some_and(is_stdin) && self.size.is_some_and(|size| size < SAMPLE_BYTES as u64)
    }
}

/// The inputs that are still to be opened.
pub struct InputQueue<'a>(VecDeque<QueuedInput<'a>>);

impl<'a> InputQueue<'a> {
    /// A name that does not exist fails here, before any work is done.
    pub fn new(sources: Vec<InputSource<'a>>, listener: &dyn Listener) -> Result<Self> {
        let mut queue = VecDeque::new();
        for source in sources {
            let size = match source.path() {
                None => None,
                Some(path) if is_stdin(path) => file_size(Path::new("/dev/stdin")),
                Some(path) => {
                    let (path, _sheet) = split_off_sheet(path);
                    let metadata = path.metadata().map_err(|error| Error::reading(&source.name(), error))?;
                    if metadata.is_dir() {
                        queue.extend(files_below(path, &source.name(), listener)?);
                        continue;
                    }
                    if metadata.is_file() { Some(metadata.len()) } else { None }
                }
            };
            queue.push_back(QueuedInput { source, size });
        }
        Ok(Self(queue))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `None` if an input is a pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        self.0.iter().map(|input| input.size).sum()
    }

    /// Takes the next input, or up to `max_files` if they are all small files.
    pub fn take(&mut self, max_files: usize) -> Vec<QueuedInput<'a>> {
        let small_files = self.0.iter().take(max_files).take_while(|input| input.is_small_file()).count();
        self.0.drain(..small_files.max(1).min(self.0.len())).collect()
    }
}

fn file_size(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

fn files_below<'a>(folder: &Path, name: &str, listener: &dyn Listener) -> Result<Vec<QueuedInput<'a>>> {
    let FolderListing { files: paths, set_aside } =
        FolderListing::of(folder).map_err(|error| Error::reading(name, error))?;
    if let Some(first) = set_aside.first() {
        let names = counted(set_aside.len(), "name");
        let first = first.display();
        listener.notice(&format!(
            "{name}: passed over for a leading underscore: {names}, such as {first}; name it to have it read"
        ));
    }
    if paths.is_empty() {
        listener.notice(&format!("{name}: the folder has no files"));
    }
    // A file that has gone is reported when it is opened.
    let queued =
        |path: std::path::PathBuf| QueuedInput { size: file_size(&path).or(Some(0)), source: InputSource::Path(path) };
    Ok(paths.into_par_iter().map(queued).collect())
}
