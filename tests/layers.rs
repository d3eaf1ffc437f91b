//! Imports point down the table in docs/architecture.md, and no files import each other in a circle.
//!
//! Every path in the code is followed, through any `use`, to the file that defines the item. The code is
//! read as tokens, so comments and strings do not count. Nor does what is under `#[cfg(test)]` or `#[cfg(fuzzing)]`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::read_to_string;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A path such as `crate::game::Rules`, in its parts.
type Names = Vec<String>;

/// Each file below `src`, and the other files that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&imports_of_the_crate());
    assert!(circles.is_empty(), "circles of imports:\n{}", circles.join("\n"));
}

#[test]
fn imports_point_down_the_table() {
    let page = read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/architecture.md")).unwrap();
    let upward = upward_imports(&imports_of_the_crate(), &page);
    assert!(upward.is_empty(), "imports that point up (what the table omits is below it):\n{}", upward.join("\n"));
}

#[test]
fn planted_faults_are_found_and_look_alikes_are_not() {
    let files = BTreeMap::from([
        ("lib.rs", "mod top; mod low; mod unlisted;"),
        ("top.rs", "use crate::low::{self, Renamed}; fn f() { low::b::g() }"),
        ("unlisted.rs", "mod inner { use super::super::low::b::*; }"),
        ("low/mod.rs", "mod a; pub mod b; mod c; pub use a::A as Renamed; #[cfg(test)] mod tests;"),
        ("low/a.rs", "use super::{b::{g}}; // crate::top::f\n #[cfg(test)] mod tests { use crate::top::f; }"),
        ("low/b.rs", "#[cfg(test)] use crate::top; fn g() { dbg!(\"crate::top::f\", super::c::h::<u8>()) }"),
        ("low/c.rs", "use memchr::memchr; fn h() -> crate::low::Renamed { memchr() }"),
    ]);
    let mut imports = imports(&|file| files.get(file).map(|code| code.to_string()));
    assert_eq!(circles(&imports), ["low/a.rs -> low/b.rs -> low/c.rs -> low/a.rs"]);

    imports.get_mut("low/c.rs").unwrap().insert("top.rs".into());
    let page = "| Module | Job |\n|---|---|\n| `top` | Uses `low` |\n| `other`, `low` | Rules |\n";
    assert_eq!(upward_imports(&imports, page), ["low/c.rs -> top.rs", "unlisted.rs -> low/b.rs"]);
}

/// The shortest circle through each file that is on one.
fn circles(imports: &Imports) -> Vec<String> {
    let mut circles = BTreeSet::new();
    for start in imports.keys() {
        let (mut trails, mut seen) = (VecDeque::from([vec![start.as_str()]]), BTreeSet::new());
        while let Some(mut trail) = trails.pop_front() {
            let next = &imports[trail[trail.len() - 1]];
            if next.contains(start) {
                // Spelt from its first file by name, a circle is listed once.
                let first = (0..trail.len()).min_by_key(|&index| trail[index]).unwrap();
                trail.rotate_left(first);
                circles.insert(format!("{} -> {}", trail.join(" -> "), trail[0]));
                break;
            }
            trails.extend(next.iter().filter(|&file| seen.insert(file)).map(|file| [&trail[..], &[file]].concat()));
        }
    }
    circles.into_iter().collect()
}

fn upward_imports(imports: &Imports, page: &str) -> Vec<String> {
    let table = page.lines().skip_while(|line| !line.starts_with("| Module |")).skip(2);
    let layers: Vec<&str> = table.map_while(|row| row.split('|').nth(1)).collect();
    assert!(layers.len() > 1, "the page has no table of modules");
    let depth = |file: &str| {
        let module = format!("`{}`", file.split(['/', '.']).next().unwrap());
        layers.iter().position(|layer| layer.contains(&module)).unwrap_or(layers.len())
    };
    let pairs = imports.iter().flat_map(|(file, targets)| targets.iter().map(move |target| (file, target)));
    let upward = pairs.filter(|(file, target)| *file != "lib.rs" && depth(target) < depth(file));
    upward.map(|(file, target)| format!("{file} -> {target}")).collect()
}

fn imports_of_the_crate() -> Imports {
    imports(&|file| read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file)).ok())
}

fn imports(read: &dyn Fn(&str) -> Option<String>) -> Imports {
    let mut tree = Tree { read, modules: BTreeMap::new() };
    tree.add_file(&[]);
    let mut imports = Imports::new();
    for (at, module) in &tree.modules {
        let targets = module.paths.iter().filter_map(|path| tree.defining_file(at, path));
        imports.entry(module.file.clone()).or_default().extend(targets.filter(|&file| *file != module.file).cloned());
    }
    imports
}

#[derive(Default)]
struct Module {
    file: String,
    /// Every path in its code.
    paths: Vec<Names>,
    /// The names that `use` brings in, and what each stands for.
    aliases: BTreeMap<String, Names>,
}

/// The modules that `lib.rs` declares, and those that they do.
struct Tree<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    modules: BTreeMap<Names, Module>,
}

impl Tree<'_> {
    /// Follows `path` from the module `at`. An item of another crate counts as defined where it is named.
    fn defining_file(&self, at: &[String], path: &[String]) -> Option<&String> {
        let module = &self.modules[at];
        let Some((name, rest)) = path.split_first() else {
            // To name a folder's module is not yet to use anything in it.
            return (!module.file.ends_with("mod.rs")).then_some(&module.file);
        };
        let child = [at, &path[..1]].concat();
        match (name.as_str(), module.aliases.get(name)) {
            ("crate", _) => self.defining_file(&[], rest),
            ("super", _) => self.defining_file(&at[..at.len() - 1], rest),
            ("self", _) => self.defining_file(at, rest),
            _ if self.modules.contains_key(&child) => self.defining_file(&child, rest),
            (_, Some(alias)) if alias[0] != *name => self.defining_file(at, &[alias, rest].concat()),
            _ => Some(&module.file),
        }
    }

    fn add_file(&mut self, at: &[String]) {
        let stem = if at.is_empty() { "lib".to_owned() } else { at.join("/") };
        let mut files = [format!("{stem}.rs"), format!("{stem}/mod.rs")].into_iter();
        let found = files.find_map(|file| (self.read)(&file).map(|code| (file, code)));
        let (file, code) = found.unwrap_or_else(|| panic!("the module {stem} has no file"));
        self.add_module(at, file, code.parse().unwrap());
    }

    fn add_module(&mut self, at: &[String], file: String, code: TokenStream) {
        self.modules.insert(at.to_vec(), Module { file, ..Module::default() });
        self.scan(at, code);
    }

    fn scan(&mut self, at: &[String], code: TokenStream) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let module = self.modules.get_mut(at).unwrap();
            rest = match rest {
                [hash, TokenTree::Group(attribute), item @ ..] if is(hash, "#") && is_cfg_test(attribute.stream()) => {
                    item.iter().position(ends_an_item).map_or(&[], |end| &item[end + 1..])
                }
                [keyword, TokenTree::Ident(name), body, after @ ..] if is(keyword, "mod") => {
                    let (child, file) = ([at, &[name.to_string()]].concat(), module.file.clone());
                    match body {
                        TokenTree::Group(body) => self.add_module(&child, file, body.stream()),
                        _ => self.add_file(&child),
                    }
                    after
                }
                // `use<'a>` is a bound on a type, and no import.
                [keyword, after @ ..] if is(keyword, "use") && !is(&after[0], "<") => {
                    let end = after.iter().position(|token| is(token, ";")).unwrap();
                    module.add_use(Names::new(), &after[..end]);
                    &after[end..]
                }
                [TokenTree::Ident(_), first, second, ..] if is(first, ":") && is(second, ":") => {
                    let (path, after) = split_path(rest);
                    module.paths.push(path);
                    after
                }
                [TokenTree::Group(group), after @ ..] => {
                    self.scan(at, group.stream());
                    after
                }
                _ => &rest[1..],
            };
        }
    }
}

impl Module {
    /// Notes `tree`, which is what follows `path` in a `use`.
    fn add_use(&mut self, mut path: Names, tree: &[TokenTree]) {
        let (names, rest) = split_path(tree);
        path.extend(names.into_iter().filter(|name| name != "self"));
        let name = match rest {
            [TokenTree::Group(list)] => {
                let list: Vec<TokenTree> = list.stream().into_iter().collect();
                let branches = list.split(|token| is(token, ",")).filter(|branch| !branch.is_empty());
                return branches.for_each(|branch| self.add_use(path.clone(), branch));
            }
            [_as, name] => name.to_string(),
            [star] => return self.paths.push([path, vec![star.to_string()]].concat()),
            _ => path[path.len() - 1].clone(),
        };
        self.aliases.insert(name, path.clone());
        self.paths.push(path);
    }
}

/// The path that `tokens` start with, and what follows it.
fn split_path(mut tokens: &[TokenTree]) -> (Names, &[TokenTree]) {
    let mut path = Names::new();
    while let [TokenTree::Ident(name), after @ ..] = tokens {
        path.push(name.to_string());
        match after {
            [first, second, next @ ..] if is(first, ":") && is(second, ":") => tokens = next,
            _ => return (path, after),
        }
    }
    (path, tokens)
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn is_cfg_test(attribute: TokenStream) -> bool {
    ["cfg(test)", "cfg(fuzzing)"].contains(&attribute.to_string().replace(' ', "").as_str())
}

fn ends_an_item(token: &TokenTree) -> bool {
    is(token, ";") || matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace)
}
