//! The kinds of item that a generated library has.

use std::fmt::Write;

use super::generator::{Generator, Item, MODULES};

pub fn add_item(generator: &mut Generator, krate: usize) {
    let kind = generator.random.range(0..13);
    // An exported macro lives at its crate's root.
    let module = if kind == 0 { 0 } else { generator.random.range(0..MODULES.len()) };
    let pool = if kind <= 3 { ["f", "g", "get"] } else { ["A", "B", "Item"] };
    let mut name = generator.random.pick(&pool).to_string();
    if generator.items.iter().any(|it| (it.krate, it.module, &it.name) == (krate, module, &name)) {
        name = generator.fresh(&name);
    }
    let own = if kind == 0 { "$crate" } else { "crate" };
    let value = generator.number(krate, module, own);
    let [method, other] = generator.random.pick(&[["get", "len"], ["len", "f"], ["f", "get"]]);
    let (unique, digit) = (generator.fresh("X"), generator.random.range(1..10));
    let (text, usage) = match kind {
        0 => (
            format!("#[macro_export] macro_rules! {name} {{ ($x:expr) => {{ $x + {value} }} }}"),
            format!("@!({digit})"),
        ),
        1 => (format!("pub fn {name}() -> u64 {{ {value} }}"), "@()".to_owned()),
        2 => (
            format!(
                "macro_rules! make {{ ($($n:ident $v:expr),*) => {{ $(pub fn $n() -> u64 {{ $v }})* }} }}\n\
                     make!({name} {value}, spare{unique} 0);"
            ),
            "[@].map(|call| call())[0]".to_owned(),
        ),
        3 => (
            format!(
                "pub fn {name}<T: Default + Into<u64>>() -> u64 {{ T::default().into() + {value} }}"
            ),
            "@::<u8>()".to_owned(),
        ),
        4 => (
            format!(
                "pub struct {name};\nimpl {name} {{\n    pub fn {method}(&self) -> u64 {{ {value} }}\n    \
                     pub fn {other}(&self, _: u8) -> u64 {{ {digit} }}\n    pub fn spare(&self) {{}}\n}}"
            ),
            generator.random.pick(&[
                format!("@.{method}()"),
                format!("@::{method}(&@)"),
                format!("@.{other}(1)"),
            ]),
        ),
        5 => (
            format!(
                "pub trait {name} {{ fn {method}(&self) -> u64 {{ self.{other}() + 1 }} fn {other}(&self) -> u64 {{ 0 }} fn spare(&self) {{}} }}\n\
                     pub struct {unique};\nimpl {name} for {unique} {{ fn {other}(&self) -> u64 {{ {value} }} }}"
            ),
            generator.random.pick(&[
                format!("(&%::{unique} as &dyn @).{method}()"),
                format!("({{ use %::{name} as _; %::{unique}.{method}() }})"),
            ]),
        ),
        6 | 11 => {
            let body = format!("fn drop(&mut self) {{ println!(\"drop {{}}\", {value}); }}");
            let placed = place_impl(generator, format!("impl Drop for {name} {{ {body} }}"));
            (format!("pub struct {name};\n{placed}"), "({ drop(@); 1 })".to_owned())
        }
        7 | 12 => {
            let body = format!("fn from(_: {name}) -> u64 {{ {value} }}");
            let placed = place_impl(generator, format!("impl From<{name}> for u64 {{ {body} }}"));
            (format!("pub struct {name};\n{placed}"), "u64::from(@)".to_owned())
        }
        8 => (
            format!(
                "pub struct {name};\npub struct {unique};\nimpl {unique} {{ pub fn {method}(&self) -> u64 {{ {value} }} }}\n\
                     impl std::ops::Deref for {name} {{ type Target = {unique}; fn deref(&self) -> &{unique} {{ &{unique} }} }}"
            ),
            format!("@.{method}()"),
        ),
        9 => (
            format!("pub enum {name} {{ First = {digit}, Second }}"),
            "(@::Second as u64)".to_owned(),
        ),
        _ => (
            format!("pub const {name}: u64 = {digit};"),
            format!("(match {digit} {{ @ => 5u64, _ => 6 }})"),
        ),
    };
    writeln!(generator.text[krate][module], "{text}\npub fn spare_{unique}() {{}}").unwrap();
    generator.items.push(Item { krate, module, below: String::new(), name, usage });
}

/// An impl holds wherever it stands, even in a function that nothing calls.
fn place_impl(generator: &mut Generator, text: String) -> String {
    let (function, host) = (generator.fresh("uncalled"), generator.fresh("Host"));
    let (definition, item) = if generator.random.chance(0.4) {
        let name = generator.fresh("implement");
        (format!("macro_rules! {name} {{ () => {{ {text} }} }}\n"), format!("{name}!();"))
    } else {
        (String::new(), text)
    };
    let placed = match generator.random.range(0..3) {
        0 => item,
        1 => format!("pub fn {function}() {{ {item} }}"),
        _ => format!("pub struct {host};\nimpl {host} {{ pub fn {function}(&self) {{ {item} }} }}"),
    };
    definition + &placed
}

/// Gives an earlier item a second name, in a module of `krate`.
pub fn add_reexport(generator: &mut Generator, krate: usize) {
    let (index, module) =
        (generator.random.range(0..generator.items.len()), generator.random.range(0..4));
    let (home, name) = (generator.home(index, krate, module, "crate"), generator.fresh("Again"));
    let Item { name: old, usage, .. } = &generator.items[index];
    if !usage.contains('%') {
        writeln!(generator.text[krate][module], "pub use {home}::{old} as {name};").unwrap();
        generator.items.push(Item {
            krate,
            module,
            below: String::new(),
            name,
            usage: usage.clone(),
        });
    }
}
