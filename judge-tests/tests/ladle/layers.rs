//! The modules of `xtask/src` import only from those below them, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use judge_tests::repository;
use syn::{Item, UseTree};
use walkdir::WalkDir;

/// From the bottom. A module may import from those before it.
const LAYERS: &str = "base toolchain syntax bundle run compare isolate leetcode workspace import \
    scaffold compile prepare judge stress net extension submit listen cli internals lib";

/// A module's path below the crate, such as `["judge", "report"]`.
type ModulePath = Vec<String>;

/// Each `use` of the crate's own items outside tests: where it stands, and what it names.
fn imports() -> Vec<(ModulePath, ModulePath)> {
    let source = repository().join("xtask/src");
    let mut all = Vec::new();
    for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let module = module_of(file.strip_prefix(&source).unwrap());
        // Starters and the like are text for other programs, and need not parse.
        let is_code = !module.iter().any(|name| name.ends_with("tests") || name == "starters");
        if !is_code || file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        for item in syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap().items {
            if let Item::Use(item) = item {
                add_paths(&item.tree, None, &module, &mut all);
            }
        }
    }
    all
}

fn module_of(file: &Path) -> ModulePath {
    let names = file.with_extension("");
    names.iter().map(|name| name.to_string_lossy().into_owned()).filter(|it| it != "mod").collect()
}

/// `prefix` is what the path has led to so far, once it is known to lie in the crate.
fn add_paths(
    tree: &UseTree,
    prefix: Option<ModulePath>,
    module: &ModulePath,
    all: &mut Vec<(ModulePath, ModulePath)>,
) {
    let extended = |name: &syn::Ident| match (name.to_string().as_str(), prefix.clone()) {
        ("crate", _) => Some(Vec::new()),
        ("super", prefix) => Some(prefix.as_ref().unwrap_or(module).split_last()?.1.to_vec()),
        (name, prefix) => Some([prefix?, vec![name.to_owned()]].concat()),
    };
    let path = match tree {
        UseTree::Path(path) => return add_paths(&path.tree, extended(&path.ident), module, all),
        UseTree::Group(group) => {
            return group.items.iter().for_each(|it| add_paths(it, prefix.clone(), module, all));
        }
        UseTree::Name(name) => extended(&name.ident),
        UseTree::Rename(rename) => extended(&rename.ident),
        UseTree::Glob(_) => prefix,
    };
    all.extend(path.map(|path| (module.clone(), path)));
}

#[test]
fn no_module_imports_from_one_above_it() {
    let height = |path: &ModulePath| {
        let height = LAYERS.split_whitespace().position(|layer| layer == path[0]);
        height.unwrap_or_else(|| panic!("{} has no place among the layers", path[0]))
    };
    let mut upwards = imports();
    assert!(upwards.len() > 1000);
    upwards.retain(|(from, to)| height(to) > height(from));
    assert!(upwards.is_empty(), "{upwards:?}");
}

/// Files of one folder may import each other, as long as no other folder lies on the circle.
#[test]
fn no_circle_runs_through_a_folder() {
    // Between the files and folders that lie side by side in some folder.
    let mut edges: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (from, to) in imports() {
        if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
            edges.entry(from[..=fork].join("/")).or_default().insert(to[..=fork].join("/"));
        }
    }
    let source = repository().join("xtask/src");
    for folder in edges.keys().filter(|name| source.join(name).is_dir()) {
        let (mut reached, mut ways) = (BTreeSet::new(), vec![vec![folder]]);
        while let Some(way) = ways.pop() {
            for next in edges.get(way[way.len() - 1]).into_iter().flatten() {
                assert!(next != folder, "a circle: {way:?}");
                if reached.insert(next) {
                    ways.push([&way[..], &[next]].concat());
                }
            }
        }
    }
}

/// One that is left out is fully optimised, which a contestant waits for in the first build.
#[test]
fn each_dependency_of_the_tool_has_its_level_of_optimisation() {
    let mut tree = std::process::Command::new(env!("CARGO"));
    tree.args(
        "tree --offline --package xtask --edges normal,no-proc-macro --prefix none".split(' '),
    );
    let listed = judge_tests::Ran::of(tree.current_dir(repository()), b"").exits(0).stdout;
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
    let levels = manifest["profile"]["release"]["package"].as_table().unwrap();
    let named = BTreeSet::from_iter(levels.iter().filter_map(|(key, _)| key.split('@').next()));
    let used = BTreeSet::from_iter(listed.lines().filter_map(|line| line.split(' ').next()));
    assert!(used.contains("syn") && used.is_subset(&named), "{:?}", used.difference(&named));
}
