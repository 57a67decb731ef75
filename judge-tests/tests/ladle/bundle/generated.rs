//! Seeded libraries and solutions: the bundle prints what the separate crates print.
//!
//! Every item yields a number made from those of a few earlier items, which it names in one of the
//! many ways that Rust has. Names come from a small pool, so they collide all the time.

use std::fmt::Write;
use std::process::Command;

use algo::random::Random;
use judge_tests::{Project, Ran};

/// Each crate may use those before it. The last is the solution.
const CRATES: [&str; 3] = ["base", "lib", "main"];
const MODULES: [&str; 4] = ["", "::one", "::one::two", "::three"];
const ITEMS: usize = 30;

struct Item {
    krate: usize,
    module: usize,
    name: String,
    /// An expression for its number, in which `@` stands for its path and `%` for its module's.
    usage: String,
}

struct Generator {
    random: Random,
    items: Vec<Item>,
    /// The text of each module of each crate.
    text: [[String; 4]; 3],
    fresh: usize,
}

impl Generator {
    fn fresh(&mut self, stem: &str) -> String {
        self.fresh += 1;
        format!("{stem}{}", self.fresh)
    }

    /// The path of an item's module. `own` is what the current crate's root is called.
    fn home(&mut self, index: usize, krate: usize, module: usize, own: &str) -> String {
        let item = &self.items[index];
        let root = match self.random.chance(0.3) {
            false if item.krate == krate => own.to_owned(),
            true if item.krate == krate => match MODULES[module].matches("::").count() {
                _ if own != "crate" => own.to_owned(),
                0 => "self".to_owned(),
                depth => vec!["super"; depth].join("::"),
            },
            is_global => format!("{}{}", if is_global { "::" } else { "" }, CRATES[item.krate]),
        };
        root + MODULES[item.module]
    }

    fn reference(&mut self, krate: usize, module: usize, own: &str) -> String {
        let index = self.random.range(0..self.items.len());
        let home = self.home(index, krate, module, own);
        let (name, usage) = (self.items[index].name.clone(), self.items[index].usage.clone());
        let used = |path: &str| usage.replace('@', path).replace('%', &home);
        let alias = self.fresh("Alias");
        match self.random.range(0..if own == "crate" { 5 } else { 3 }) {
            0 => used(&format!("{home}::{name}")),
            1 => format!("({{ use {home}::{name} as {alias}; {} }})", used(&alias)),
            // A macro's own name may be ambiguous with one that is defined above.
            2 if usage.contains("@!") => used(&format!("{home}::{name}")),
            2 => format!("({{ use {home}::{{{name}}}; {} }})", used(&name)),
            3 if !usage.contains("@!") && home != "self" => {
                format!("({{ use {home}::*; {} }})", used(&name))
            }
            _ => {
                writeln!(self.text[krate][module], "use {home}::{name} as {alias};").unwrap();
                used(&alias)
            }
        }
    }

    fn number(&mut self, krate: usize, module: usize, own: &str) -> String {
        let mut sum = format!("{}u64", self.random.range(1..1000));
        for _ in 0..self.random.range(0..=2).min(self.items.len()) {
            sum = format!("({sum} * 31 + {}) % 9973", self.reference(krate, module, own));
        }
        sum
    }

    fn add_item(&mut self, krate: usize) {
        let kind = self.random.range(0..11);
        // An exported macro lives at its crate's root.
        let module = if kind == 0 { 0 } else { self.random.range(0..MODULES.len()) };
        let pool = if kind <= 3 { ["f", "g", "get"] } else { ["A", "B", "Item"] };
        let mut name = self.random.pick(&pool).to_string();
        if self.items.iter().any(|it| (it.krate, it.module, &it.name) == (krate, module, &name)) {
            name = self.fresh(&name);
        }
        let own = if kind == 0 { "$crate" } else { "crate" };
        let value = self.number(krate, module, own);
        let [method, other] = self.random.pick(&[["get", "len"], ["len", "f"], ["f", "get"]]);
        let (unique, digit) = (self.fresh("X"), self.random.range(1..10));
        let (text, usage) = match kind {
            0 => (
                format!(
                    "#[macro_export] macro_rules! {name} {{ ($x:expr) => {{ $x + {value} }} }}"
                ),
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
                self.random.pick(&[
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
                self.random.pick(&[
                    format!("(&%::{unique} as &dyn @).{method}()"),
                    format!("({{ use %::{name} as _; %::{unique}.{method}() }})"),
                ]),
            ),
            6 => (
                format!(
                    "pub struct {name};\nimpl Drop for {name} {{ fn drop(&mut self) {{ println!(\"drop {{}}\", {value}); }} }}"
                ),
                "({ drop(@); 1 })".to_owned(),
            ),
            7 => (
                format!(
                    "pub struct {name};\nimpl From<{name}> for u64 {{ fn from(_: {name}) -> u64 {{ {value} }} }}"
                ),
                "u64::from(@)".to_owned(),
            ),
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
        writeln!(self.text[krate][module], "{text}\npub fn spare_{unique}() {{}}").unwrap();
        self.items.push(Item { krate, module, name, usage });
    }

    /// Gives an earlier item a second name, in a module of `krate`.
    fn add_reexport(&mut self, krate: usize) {
        let (index, module) = (self.random.range(0..self.items.len()), self.random.range(0..4));
        let (home, name) = (self.home(index, krate, module, "crate"), self.fresh("Again"));
        let Item { name: old, usage, .. } = &self.items[index];
        if !usage.contains('%') {
            writeln!(self.text[krate][module], "pub use {home}::{old} as {name};").unwrap();
            self.items.push(Item { krate, module, name, usage: usage.clone() });
        }
    }
}

fn project(seed: u64) -> String {
    let mut generator = Generator {
        random: Random::new(seed),
        items: Vec::new(),
        text: Default::default(),
        fresh: 0,
    };
    let mut case = String::new();
    for (krate, name) in CRATES[..2].iter().enumerate() {
        for count in 1..=ITEMS {
            generator.add_item(krate);
            if count % 4 == 0 {
                generator.add_reexport(krate);
            }
        }
        let [root, one, two, three] = &generator.text[krate];
        case +=
            &format!("--- {name}/src/lib.rs\npub mod one;\npub mod three {{\n{three}}}\n{root}");
        case +=
            &format!("--- {name}/src/one.rs\npub mod two;\n{one}--- {name}/src/one/two.rs\n{two}");
    }
    let prints: String = (0..8)
        .map(|_| format!("println!(\"{{}}\", {});\n", generator.reference(2, 0, "crate")))
        .collect();
    case + &format!("--- src/main.rs\n{}fn main() {{\n{prints}}}\n", generator.text[2][0])
        + "--- lib/Cargo.toml\n[package]\nname = \"lib\"\nedition = \"2021\"\n\
           [dependencies]\nbase = { path = \"../base\" }\n"
}

/// `LADLE_SEEDS` sets how many are tried.
#[test]
fn a_generated_bundle_prints_what_cargo_run_does() {
    let seeds = std::env::var("LADLE_SEEDS").map_or(10, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let text = project(seed);
        let project = Project::from_text(&text);
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["run", "--quiet", "--target-dir=target"])
            .env("RUSTFLAGS", "-Awarnings -Cdebuginfo=0");
        let expected = Ran::of(cargo.current_dir(project.scratch.root()), b"");
        assert_eq!(expected.status, Some(0), "seed {seed}:\n{text}\n{}", expected.stderr);
        let bundle = project.bundle(&["--no-check"]).exits(0).stdout;
        assert_eq!(project.output_of(&bundle), expected.stdout, "seed {seed}:\n{text}");
        assert!(
            !bundle.contains("fn spare_") && !bundle.contains("fn spare("),
            "seed {seed}:\n{bundle}"
        );
    }
}
