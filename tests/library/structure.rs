//! The rules of `docs/code.md`, held against the source.

use crate::source::{ItemPath, Source};
use itertools::Itertools;
use lbexplore::Setting;
use std::collections::BTreeMap;

fn shown(path: &ItemPath) -> String {
    path.join("::")
}

/// The row of each module in the table of `docs/code.md`.
fn documented_rows() -> BTreeMap<String, usize> {
    let page = include_str!("../../docs/code.md");
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| module"))
        .skip(2);
    let mut rows = BTreeMap::new();
    for (row, line) in table.take_while(|line| line.starts_with('|')).enumerate() {
        let names = line
            .split('|')
            .nth(1)
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2);
        rows.extend(names.map(|name| (name.to_owned(), row)));
    }
    rows
}

fn imports_from_below(source: &Source, rows: &BTreeMap<String, usize>) -> Vec<String> {
    let is_wrong = |(from, to): &(ItemPath, ItemPath)| match (from.first(), to.first()) {
        (Some(from), Some(to)) => from != to && rows[to] >= rows[from],
        _ => false,
    };
    let wrong = source.imports().into_iter().filter(is_wrong);
    wrong
        .map(|(from, to)| format!("{} imports {}", shown(&from), shown(&to)))
        .collect()
}

fn mutual_imports(source: &Source) -> Vec<String> {
    let imports = source.imports();
    let is_mutual =
        |(a, b): &&(ItemPath, ItemPath)| a < b && imports.contains(&(b.clone(), a.clone()));
    let mutual = imports.iter().filter(is_mutual);
    mutual
        .map(|(a, b)| format!("{} and {}", shown(a), shown(b)))
        .collect()
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    let (source, rows) = (Source::of_the_project(), documented_rows());
    let modules = source.0.keys().filter_map(|path| path.first()).dedup();
    assert_eq!(modules.collect_vec(), rows.keys().collect_vec());
    assert_eq!(imports_from_below(&source, &rows), [""; 0]);
}

#[test]
fn no_two_files_import_each_other() {
    assert_eq!(mutual_imports(&Source::of_the_project()), [""; 0]);
}

#[test]
fn the_checks_see_through_re_exports_and_into_macros() {
    let files = [
        ("", "pub use low::Low;"),
        ("low", "mod inner; pub use inner::Low;"),
        (
            "low/inner",
            "pub struct Low; fn f() { dbg!(crate::high::f()); }",
        ),
        (
            "high",
            "use crate::{Low, other::{self}}; #[cfg(test)] use crate::last::T;",
        ),
        ("other", "/// [`crate::last::T`]\nfn f() {}"),
        ("last", ""),
    ];
    let path = |name: &str| name.split_terminator('/').map(String::from).collect();
    let source = Source::new(files.map(|(name, text)| (path(name), text)));
    let rows = ["low", "other", "high", "last"]
        .map(String::from)
        .into_iter()
        .zip(0..)
        .collect();
    assert_eq!(
        imports_from_below(&source, &rows),
        ["low::inner imports high"]
    );
    assert_eq!(mutual_imports(&source), ["high and low::inner"]);
}

#[test]
fn a_name_that_leaves_its_module_stands_for_one_type() {
    let source = Source::of_the_project();
    let declared = source
        .0
        .iter()
        .flat_map(|(path, module)| module.types.iter().unique().map(|name| (name, shown(path))));
    // The types of the commands are the words of the whole product.
    let is_used_afar = |name: &String| {
        let uses = source.uses_of(name);
        uses.iter()
            .any(|(from, home)| from.first() != home.first() || home[0] == "commands")
    };
    let mut homes = declared.into_group_map();
    homes.retain(|name, homes| homes.len() > 1 && is_used_afar(name));
    assert!(homes.is_empty(), "{homes:?}");
}

#[test]
fn the_library_names_no_flag() {
    let flags = Setting::ALL
        .iter()
        .map(|setting| setting.as_flag(None))
        .collect_vec();
    let is_flag = |word: &str| flags.iter().any(|flag| flag == word);
    let mut faults = Vec::new();
    for (path, module) in Source::of_the_project().0 {
        if path.first().is_some_and(|top| top == "cli") {
            continue;
        }
        for literal in module.literals {
            let mut words = literal.split(|c: char| !c.is_alphanumeric() && c != '-');
            if words.any(is_flag) || (literal.contains("--{") && path != ["setting"]) {
                faults.push(format!("{}: {literal}", shown(&path)));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
