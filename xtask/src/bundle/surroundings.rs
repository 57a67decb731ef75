//! Finds the crate graph that a solution is bundled in, and asks Cargo for no more than it needs.

use std::path::Path;

use anyhow::Result;

use super::cargo::{Crate, Dependencies, Graph, Unresolved};
use super::collect::NotAModule;
use super::options::Options;
use crate::base::files;
use crate::syntax::marks::Marks;
use crate::syntax::{FileId, lex_file};

/// Gives `work` one graph after another, until it has one in which it can read the solution.
pub fn with_graph<T>(
    entry: &Path,
    options: &Options,
    work: &dyn Fn(&Graph) -> Result<T>,
) -> Result<T> {
    let marks = if options.driver.is_some() { marks_of(entry)? } else { None };
    // What is written for LeetCode seldom uses its package's dependencies, unless it is a program.
    let may_need_none = marks.is_some() || options.driver.is_some() && !entry.ends_with("main.rs");
    let attempt = |dependencies| {
        let mut graph =
            Graph::of(entry, dependencies, options.site, options.cache, options.schedule)?;
        for krate in &mut graph.crates {
            krate.site_cfgs = options.site_cfgs.to_vec();
            krate.is_in_generator = options.is_generator;
        }
        graph.marks = marks.clone();
        in_any_home(&graph, graph.possible_homes(), work)
    };
    if !may_need_none {
        return attempt(Dependencies::Resolved);
    }
    match attempt(Dependencies::Declared) {
        Err(error) if error.is::<Unresolved>() => attempt(Dependencies::ResolvedApart),
        result => result,
    }
}

/// Takes the solution for a module of the first of `homes` that declares it, or else for a root.
pub fn in_any_home<T>(
    graph: &Graph,
    homes: Vec<Crate>,
    work: &dyn Fn(&Graph) -> Result<T>,
) -> Result<T> {
    let mut under_test = Vec::new();
    for mut home in homes {
        let result = work(&graph.within(home.clone()));
        let Some(missing) = not_a_module(&result) else { return result };
        home.is_under_test = true;
        under_test.extend(missing.has_disabled_modules.then_some(home));
    }
    for home in under_test {
        let result = work(&graph.within(home));
        if not_a_module(&result).is_none() {
            return result;
        }
    }
    work(graph)
}

fn not_a_module<T>(result: &Result<T>) -> Option<&NotAModule> {
    result.as_ref().err()?.downcast_ref()
}

fn marks_of(entry: &Path) -> Result<Option<Marks>> {
    let text = files::read_text(entry)?;
    Marks::read(&lex_file(entry, &text, FileId::ENTRY)?).map_err(|it| it.in_file(entry, &text))
}
