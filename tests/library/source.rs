//! Reads the library's source far enough to see what each file imports, declares and says.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeMap;
use std::path::Path;

/// A path from the crate's root, such as `["distance", "solver"]`.
pub type ItemPath = Vec<String>;

/// One file, without its tests and its comments.
#[derive(Default)]
pub struct Module {
    /// Every path that it uses, as written. Re-exports are not among them.
    used: Vec<Vec<String>>,
    /// The names that its `use` lines bring in, each with its path as written.
    aliases: BTreeMap<String, Vec<String>>,
    pub types: Vec<String>,
    pub literals: Vec<String>,
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// The paths that start at the first token, with braces expanded, and the tokens after them.
fn paths_at(tokens: &[TokenTree]) -> (Vec<Vec<String>>, &[TokenTree]) {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] if is(rest.first(), ":") && is(rest.get(1), ":") => {
            let (mut paths, rest) = paths_at(&rest[2..]);
            paths
                .iter_mut()
                .for_each(|path| path.insert(0, name.to_string()));
            (paths, rest)
        }
        [TokenTree::Ident(name), rest @ ..] => (vec![vec![name.to_string()]], rest),
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::Brace => {
            let inside = Vec::from_iter(group.stream());
            let items = inside
                .split(|token| is(Some(token), ","))
                .filter(|item| !item.is_empty());
            (items.flat_map(|item| paths_at(item).0).collect(), rest)
        }
        _ => (vec![Vec::new()], tokens),
    }
}

/// The tokens after the item that starts at the first.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let ends = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        token => is(Some(token), ";"),
    };
    tokens
        .iter()
        .position(ends)
        .map_or(&[], |end| &tokens[end + 1..])
}

impl Module {
    /// It counts as part of its file, which is what `super` names there.
    fn read_inline_module(&mut self, body: TokenStream) {
        let mut inner = Self::default();
        inner.read(body, false);
        for mut path in inner.used {
            if path.first().is_some_and(|first| first == "super") {
                path[0] = "self".into();
            }
            self.used.push(path);
        }
        self.literals.extend(inner.literals);
    }

    fn read(&mut self, stream: TokenStream, is_top: bool) {
        let all = Vec::from_iter(stream);
        let (mut tokens, mut is_public) = (&all[..], false);
        while let [token, rest @ ..] = tokens {
            tokens = match (token, token.to_string().replace(' ', "").as_str()) {
                (_, "[cfg(test)]") => after_item(rest),
                (TokenTree::Group(_), text) if text.starts_with("[doc=") => rest,
                (TokenTree::Group(_), "(crate)" | "(super)") => rest,
                (TokenTree::Group(group), _) => {
                    self.read(group.stream(), false);
                    rest
                }
                (TokenTree::Literal(_), _) => {
                    self.literals.push(token.to_string());
                    rest
                }
                (_, "mod") if matches!(rest.get(1), Some(TokenTree::Group(_))) => {
                    self.read_inline_module(rest[1].clone().into());
                    &rest[2..]
                }
                (_, "use") => {
                    let (paths, rest) = paths_at(rest);
                    let named = |path: &Vec<String>| Some((path.last()?.clone(), path.clone()));
                    self.aliases
                        .extend(paths.iter().filter(|path| path.len() > 1).filter_map(named));
                    self.used.extend(paths.into_iter().filter(|_| !is_public));
                    rest
                }
                (_, "struct" | "enum" | "trait" | "type") if is_top => {
                    self.types.push(rest[0].to_string());
                    rest
                }
                (TokenTree::Ident(_), _) => {
                    let (paths, rest) = paths_at(tokens);
                    self.used
                        .extend(paths.into_iter().filter(|path| path.len() > 1));
                    rest
                }
                _ => rest,
            };
            is_public =
                is(Some(token), "pub") || (is_public && matches!(token, TokenTree::Group(_)));
        }
    }
}

/// Every module of the crate, the command's too.
pub struct Source(pub BTreeMap<ItemPath, Module>);

impl Source {
    pub fn new<'a>(files: impl IntoIterator<Item = (ItemPath, &'a str)>) -> Self {
        let read = |(path, text): (ItemPath, &str)| {
            let mut module = Module::default();
            module.read(text.parse().unwrap(), true);
            (path, module)
        };
        Self(files.into_iter().map(read).collect())
    }

    pub fn of_the_project() -> Self {
        let mut files = Vec::new();
        let mut folders = vec![(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
            Vec::new(),
        )];
        while let Some((folder, parent)) = folders.pop() {
            for entry in folder.read_dir().unwrap() {
                let file = entry.unwrap().path();
                let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
                let path = match &*name {
                    "main" | "tests" => continue,
                    "lib" | "mod" => parent.clone(),
                    _ => [&parent[..], &[name]].concat(),
                };
                if file.is_dir() {
                    folders.push((file, path));
                } else {
                    files.push((path, std::fs::read_to_string(file).unwrap()));
                }
            }
        }
        Self::new(files.iter().map(|(path, text)| (path.clone(), &**text)))
    }

    /// The module that declares what `path` names in the module `from`, if it is of this crate.
    fn home(&self, from: &[String], path: &[String]) -> Option<ItemPath> {
        let mut module = from.to_vec();
        for (place, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child)
                    && (place + 1 < path.len() || !self.0[&module].aliases.contains_key(name)) =>
                {
                    module = child
                }
                _ if place == 0 => return None,
                _ => match self.0[&module].aliases.get(name) {
                    Some(alias) => {
                        return self.home(&module, &[alias, &path[place + 1..]].concat());
                    }
                    None => break,
                },
            }
        }
        Some(module)
    }

    /// Each module that imports or re-exports `name`, with the module that declares it.
    pub fn uses_of(&self, name: &str) -> Vec<(ItemPath, ItemPath)> {
        let used = |(from, module): (&ItemPath, &Module)| {
            Some((from.clone(), self.home(from, module.aliases.get(name)?)?))
        };
        self.0.iter().filter_map(used).collect()
    }

    /// Each pair of a module and another whose items it uses.
    pub fn imports(&self) -> Vec<(ItemPath, ItemPath)> {
        let mut imports = Vec::new();
        for (from, module) in &self.0 {
            let homes = module.used.iter().filter_map(|path| self.home(from, path));
            imports.extend(homes.filter(|to| to != from).map(|to| (from.clone(), to)));
        }
        imports.sort();
        imports.dedup();
        imports
    }
}
