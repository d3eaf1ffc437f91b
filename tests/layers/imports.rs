//! Finds which files import which.
//!
//! Every path in the code is followed, through any `use`, to the file that defines the item. The code is
//! read as tokens, so comments and strings do not count. Nor does what is under `#[cfg(test)]` or `#[cfg(fuzzing)]`.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A path such as `crate::game::Rules`, in its parts.
type Names = Vec<String>;

/// Each file below `src`, and the other files that it imports.
pub type Imports = BTreeMap<String, BTreeSet<String>>;

/// `read` gives the code of a file, by its path below `src`.
pub fn imports(read: &dyn Fn(&str) -> Option<String>) -> Imports {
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
