//! Writes the bundle: the original text of what is live, edited where one file differs from many.

mod attributes;
mod gaps;
mod imports;
mod layout;
mod licence;
mod minify;
mod plan;
mod rewrite;
mod weights;
mod writer;

use std::collections::BTreeSet;

use anyhow::Result;

use super::cargo::SOLUTION;
use super::mark::Marks;
use super::tree::Tree;
use super::{Bundle, Options};
use crate::files;
use layout::Layout;
use minify::Whitespace;
use plan::Plan;
use writer::Writer;

/// From this depth of macro calls on, the compiler's default limit may not do.
const DEEP_RECURSION: usize = 100;

pub fn emit(tree: &Tree, marks: &Marks, options: &Options) -> Result<Bundle> {
    let layout = Layout::new(tree, marks, options);
    let (whitespace, not_minified) =
        if options.minify { minify::tightest(tree, marks) } else { (Whitespace::AsWritten, None) };
    let mut writer = Writer::new(tree, &layout, Plan::new(tree, marks, &layout), whitespace);
    let sources = tree.sources.all();
    let graph = tree.sources.graph;

    let has_limit = sources[0].text.contains("recursion_limit");
    if tree.deepest > DEEP_RECURSION
        && layout.wrapper.is_none()
        && !has_limit
        && !layout.order.is_empty()
    {
        writer.generated(&format!("#![recursion_limit = \"{}\"]\n", 2 * tree.deepest + 128));
    }
    writer.solution()?;
    let allow = format!(
        "#[allow({})]\n",
        attributes::silenced(&sources[0], tree.sources.edition).join(", ")
    );
    let wrapper = layout.wrapper.as_ref().filter(|_| !layout.order.is_empty());
    if let Some(wrapper) = wrapper {
        writer.generated(&format!("\n{allow}mod {wrapper} {{"));
    }
    for &krate in &layout.order {
        let allow = if wrapper.is_some() { "" } else { &allow };
        let notice = licence::notice(&graph.crates[krate]);
        writer.generated(&format!("\n{notice}{allow}pub mod {} {{", layout.name(krate)));
        writer.library(krate)?;
    }
    if wrapper.is_some() {
        writer.generated("}\n");
    }

    let Writer { text, mut map, costs, plan, warnings, .. } = writer;
    map.files =
        sources.iter().map(|source| (files::tidied(&source.path), source.text.clone())).collect();
    let data = tree.sources.data.borrow();
    let others = map
        .files
        .iter()
        .map(|(path, _)| path)
        .chain(&*data)
        .chain(&graph.inputs)
        .chain(&graph.lock_file);
    let entry = &graph.crates[SOLUTION].root;
    let others: BTreeSet<_> = others.filter(|path| *path != entry).cloned().collect();
    let mismatches = marks.mismatches.warnings.iter().cloned();
    Ok(Bundle {
        text,
        edition: tree.sources.edition,
        sources: [entry.clone()].into_iter().chain(others).collect(),
        imports: plan.provided.iter().map(|&krate| graph.crates[krate].clone()).collect(),
        lock_file: graph.lock_file.clone(),
        modules: weights::of(tree, marks, &costs),
        items: weights::items(tree, marks),
        warnings: mismatches.chain(warnings).chain(not_minified).collect(),
        names: layout.names(tree, marks),
        other_edition: None,
        map,
    })
}
