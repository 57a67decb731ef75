//! What stands at the start of a route: a definition or a re-export, often one for each platform.

use std::fmt::Write;

use super::generator::{CRATES, Generator, MODULES};

const CONDITIONS: [&str; 2] = ["target_pointer_width = \"64\"", "unix"];

pub struct Source {
    /// The body of a module that exports `name`.
    pub text: String,
    pub name: String,
    /// An expression for its number, in which `@` stands for its path. Without an `@`, it needs
    /// the trait `name` in scope.
    pub usage: String,
}

/// A source for a route in `module` of `krate`.
pub fn any(generator: &mut Generator, krate: usize, module: usize) -> Source {
    match generator.random.range(0..5) {
        0 => earlier_item(generator, krate),
        1 => extension_trait(generator, krate, module),
        2 => conditional_type(generator, krate, module),
        _ => function(generator, krate, module),
    }
}

/// A call that gives a new number. The function is private to `module`, in which the route is.
fn number(generator: &mut Generator, krate: usize, module: usize) -> String {
    let (name, value) = (generator.fresh("number"), generator.number(krate, module, "crate"));
    writeln!(generator.text[krate][module], "fn {name}() -> u64 {{ {value} }}").unwrap();
    format!("crate{}::{name}()", MODULES[module])
}

/// Two attributes, of which exactly one holds on any platform.
fn opposite_cfgs(generator: &mut Generator) -> [String; 2] {
    let condition = generator.random.pick(&CONDITIONS);
    let mut cfgs = [format!("#[cfg({condition})]"), format!("#[cfg(not({condition}))]")];
    generator.random.shuffle(&mut cfgs);
    cfgs
}

fn earlier_item(generator: &mut Generator, krate: usize) -> Source {
    let name = generator.fresh("Routed");
    // One with a `%` needs its neighbours, which the route does not carry.
    let movable: Vec<_> = generator.items.iter().filter(|item| !item.usage.contains('%')).collect();
    if movable.is_empty() {
        return Source { text: format!("pub const {name}: u64 = 1;"), name, usage: "@".into() };
    }
    let item = generator.random.pick(&movable);
    let root = if item.krate == krate { "crate" } else { CRATES[item.krate] };
    let path = format!("{root}{}{}::{}", MODULES[item.module], item.below, item.name);
    Source { text: format!("pub use {path} as {name};"), name, usage: item.usage.clone() }
}

fn function(generator: &mut Generator, krate: usize, module: usize) -> Source {
    let name = generator.random.pick(&["f", "g", "get"]).to_owned();
    let [a, b] = [(); 2]
        .map(|()| format!("pub fn {name}() -> u64 {{ {} }}", number(generator, krate, module)));
    let [cfg_a, cfg_b] = opposite_cfgs(generator);
    let modules = format!("mod a {{ {a} }}\nmod b {{ {b} }}");
    let text = generator.random.pick(&[
        format!("{cfg_a} {a}\n{cfg_b} {b}"),
        format!("{modules}\n{cfg_a} pub use self::a::{name};\n{cfg_b} pub use self::b::{name};"),
        format!("{modules}\n{cfg_a} pub use self::a::*;\n{cfg_b} pub use self::b::*;"),
        format!("{cfg_a} mod sys {{ {a} }}\n{cfg_b} mod sys {{ {b} }}\npub use self::sys::*;"),
        // A local item shadows a glob, everywhere or on some platforms.
        format!("mod a {{ {a} }}\npub use self::a::*;\n{b}"),
        format!("mod a {{ {a} }}\npub use self::a::*;\n{cfg_b} {b}"),
    ]);
    Source { text, name, usage: "@()".into() }
}

fn conditional_type(generator: &mut Generator, krate: usize, module: usize) -> Source {
    let name = generator.random.pick(&["A", "B", "Item"]).to_owned();
    let mut text = String::new();
    for (cfg, target) in opposite_cfgs(generator).iter().zip(["Wide", "Narrow"]) {
        let method = format!("pub fn get() -> u64 {{ {} }}", number(generator, krate, module));
        let export = generator.random.pick(&[
            format!("pub use self::{target} as {name};"),
            format!("pub type {name} = {target};"),
        ]);
        text +=
            &format!("pub struct {target} {{}}\nimpl {target} {{ {method} }}\n{cfg} {export}\n");
    }
    Source { text, name, usage: "@::get()".into() }
}

/// Two traits give `u8` the same method, and only one of them is exported.
fn extension_trait(generator: &mut Generator, krate: usize, module: usize) -> Source {
    let (name, method) = (generator.fresh("Extension"), generator.random.pick(&["get", "len"]));
    let [a, b] = [(); 2].map(|()| {
        let body = format!("fn {method}(&self) -> u64 {{ {} }}", number(generator, krate, module));
        format!("pub trait {name} {{ {body} }} impl {name} for u8 {{}}")
    });
    let [cfg_a, cfg_b] = opposite_cfgs(generator);
    let exports = generator.random.pick(&[
        "pub use self::a::*;".to_owned(),
        format!("{cfg_a} pub use self::a::{name};\n{cfg_b} pub use self::b::*;"),
    ]);
    let text = format!("mod a {{ {a} }}\nmod b {{ {b} }}\n{exports}");
    Source { text, name, usage: format!("1u8.{method}()") }
}
