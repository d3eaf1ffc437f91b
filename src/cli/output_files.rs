//! The files that one command writes. None of them may be an input, and no two may be the same.

use std::path::{Path, PathBuf};

use super::extension::Extension;
use crate::error::{Result, stop};
use crate::input::is_passed_over;
use crate::output::{Destination, is_same_file};

/// Where a command writes. The path `-` is standard output.
pub struct OutputPaths<'a> {
    pub main: &'a Path,
    pub rejects: Option<&'a Path>,
    pub report: Option<&'a Path>,
}

/// The opened outputs. A file is not replaced until [`Self::finish`].
pub struct OutputFiles {
    pub main: Destination,
    pub rejects: Option<Destination>,
    pub report: Option<Destination>,
}

impl OutputFiles {
    pub fn open(paths: &OutputPaths, inputs: &[&Path]) -> Result<Self> {
        let outputs: Vec<&Path> = [Some(paths.main), paths.rejects, paths.report].into_iter().flatten().collect();
        check_paths(inputs, &outputs)?;
        let open = |path: &Path| Destination::open(Some(path));
        let mut files = Self {
            main: open(paths.main)?.compressed(Extension::of(Some(paths.main)).codec)?,
            rejects: paths.rejects.map(open).transpose()?,
            report: paths.report.map(open).transpose()?,
        };
        // `| head` on one output must not cost the user another that goes to a file.
        if files.iter_mut().any(|file| file.is_replaced()) {
            for file in files.iter_mut() {
                file.outlive_reader();
            }
        }
        Ok(files)
    }

    /// Puts the files in place.
    pub fn finish(self) -> Result<()> {
        for file in [Some(self.main), self.rejects, self.report].into_iter().flatten() {
            file.finish()?;
        }
        Ok(())
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Destination> {
        [&mut self.main].into_iter().chain(&mut self.rejects).chain(&mut self.report)
    }
}

pub fn describe_output(path: &Path) -> String {
    if path == Path::new("-") { "standard output".to_owned() } else { path.display().to_string() }
}

fn check_paths(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    for (index, &output) in outputs.iter().enumerate() {
        let name = describe_output(output);
        if inputs.iter().any(|input| is_same_file(output, input) || is_read_with_folder(output, input)) {
            stop!(Usage, "{name} is also an input, and would be overwritten; write to another file");
        }
        if outputs[..index].iter().any(|earlier| is_same_output(output, earlier)) {
            stop!(Usage, "{name} is named for two outputs; give each a file of its own");
        }
    }
    Ok(())
}

/// Whether `file` is one of those that the input `folder` stands for.
fn is_read_with_folder(file: &Path, folder: &Path) -> bool {
    if file.file_name().is_some_and(is_passed_over) || !folder.is_dir() || !file.is_file() {
        return false;
    }
    match (with_canonical_folder(file), folder.canonicalize()) {
        (Some(file), Ok(folder)) => file.starts_with(folder),
        _ => false,
    }
}

/// Files that do not exist yet can only be compared by their paths.
fn is_same_output(output: &Path, other: &Path) -> bool {
    is_same_file(output, other) || (!output.exists() && with_canonical_folder(output) == with_canonical_folder(other))
}

/// The absolute path of a file that need not exist.
fn with_canonical_folder(path: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}
