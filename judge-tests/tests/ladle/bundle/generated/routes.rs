//! Routes: sibling modules `m0`, `m1`, … that pass a name from `m0` to the last by their imports.

use std::fmt::Write;

use algo::random::Random;

use super::generator::{Generator, Item, MODULES};
use super::sources::{self, Source};

/// Gives what each module imports, as paths from their parent, for the name that is passed on.
type Shape = fn(&mut Random, &str) -> Vec<Vec<String>>;

pub const SHAPES: [Shape; 4] = [glob_cycle, diamonds, chained_ring, meshed_ring];

fn glob(module: usize) -> String {
    format!("m{module}::*")
}

/// Each module has a glob of the one before it, and perhaps of others.
fn glob_cycle(random: &mut Random, _: &str) -> Vec<Vec<String>> {
    let count = random.range(2..=10);
    let mut modules = vec![Vec::new(); count];
    for (own, imports) in modules.iter_mut().enumerate() {
        let before = (own + count - 1) % count;
        let others = (0..count).filter(|&other| other != own);
        imports.extend(others.filter(|&other| other == before || random.chance(0.3)).map(glob));
    }
    modules
}

/// Layers of two modules, each with globs of the whole layer before it.
fn diamonds(random: &mut Random, _: &str) -> Vec<Vec<String>> {
    let mut modules = vec![Vec::new()];
    let mut layer = vec![glob(0)];
    for _ in 0..random.range(1..=5) {
        let next = vec![glob(modules.len()), glob(modules.len() + 1)];
        modules.extend([layer.clone(), layer]);
        layer = next;
    }
    modules.push(layer);
    modules
}

/// Each module takes the name from the one before it, and has a glob of the one after it.
fn chained_ring(random: &mut Random, name: &str) -> Vec<Vec<String>> {
    let count = random.range(3..=10);
    let mut modules = vec![vec![glob(count - 1)]];
    for own in 1..count {
        modules.push(vec![format!("m{}::{name}", own - 1), glob((own + 1) % count)]);
    }
    modules
}

/// Each module takes the name from `m0`, and has globs of all the others.
fn meshed_ring(random: &mut Random, name: &str) -> Vec<Vec<String>> {
    let count = random.range(3..=10);
    let mut modules = vec![Vec::new()];
    for own in 1..count {
        let others = (1..count).filter(|&other| other != own).map(glob);
        modules.push(others.chain([format!("m0::{name}")]).collect());
    }
    modules
}

/// Adds a route to a module of `krate`, and an item for what is at its end.
pub fn add_route(generator: &mut Generator, krate: usize, shape: Shape) {
    let module = generator.random.range(0..MODULES.len());
    let route = generator.fresh("route");
    let Source { text: source, name, usage } = sources::any(generator, krate, module);
    let visibility = generator.random.pick(&["pub", "pub", "pub(crate)", "pub(super)"]);

    let mut modules = shape(&mut generator.random, &name);
    let last = modules.len() - 1;
    modules[0].push(generator.random.pick(&["source::*".to_owned(), format!("source::{name}")]));
    // `closed` has something else of that name, but by a private glob, which passes nothing on.
    modules[last].push("closed::*".to_owned());
    let mut text = format!(
        "mod source {{\n{source}\n}}\n\
         mod other {{ pub fn {name}() -> u64 {{ 0 }} }}\n\
         mod closed {{ use super::other::*; pub fn spare_closed() {{}} }}\n"
    );
    for (own, imports) in modules.iter_mut().enumerate() {
        generator.random.shuffle(imports);
        let uses: String =
            imports.iter().map(|path| format!("{visibility} use super::{path}; ")).collect();
        writeln!(text, "pub mod m{own} {{ {uses}pub fn spare_{own}() {{}} }}").unwrap();
    }

    let item = if visibility == "pub" && usage.contains('@') {
        Item { krate, module, below: format!("::{route}::m{last}"), name, usage }
    } else {
        // A trait, or a name that other crates cannot see, is used here, through two private globs.
        let function = format!("pub fn call() -> u64 {{ {} }}", usage.replace('@', &name));
        let inner = format!("pub mod inner {{ use super::*; {function} }}");
        writeln!(text, "pub mod user {{ use super::m{last}::*; {inner} }}").unwrap();
        let below = format!("::{route}::user::inner");
        Item { krate, module, below, name: "call".into(), usage: "@()".into() }
    };
    writeln!(generator.text[krate][module], "pub mod {route} {{\n{text}}}").unwrap();
    generator.items.push(item);
}
