//! Runs the `console` examples of the README and the docs in a shell, beside a copy of `data`.
//! A line of `...` in an example stands for the rest of the output.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::support::*;

#[test]
fn the_examples_print_what_the_docs_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]) {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), Folder::new());
        assert!(Command::new("cp").arg("-R").args([&root.join("data"), folder.0.path()]).status().unwrap().success());
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            for example in block.split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let (printed, expected) = (folder.shell(&format!("exec 2>&1; {command}")).out, expected.trim_end());
                let matches = expected
                    .strip_suffix("\n...")
                    .map_or(printed.trim_end() == expected, |start| printed.starts_with(start));
                assert!(matches, "{}: `{command}` printed\n{printed}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples > 30, "only {examples} examples were found");
}
