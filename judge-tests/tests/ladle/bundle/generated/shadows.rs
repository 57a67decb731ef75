//! Functions in which one name is declared again and again: as a parameter, a variable, an item of
//! a block, or by a block's import. Each meaning has a type and a number of its own.

use std::fmt::Write;

use algo::random::Random;

const FUNCTIONS: usize = 4;

/// Each declares the value `name` around the expression `@`. `#` is a module that has a `name`.
const VALUES: [&str; 12] = [
    "{ let name = #::name; @ }",
    "{ let (_, name) = (0, || #::name()); @ }",
    "match #::name { name => @ }",
    "if let Some(name) = Some(#::name) { @ } else { 0 }",
    "(|name: fn() -> #::Name| @)(#::name)",
    "{ use #::*; @ }",
    "{ use #::name; @ }",
    "{ import!(#); @ }",
    "{ fn name() -> #::Name { #::name() } @ }",
    // In one block, the variable wins wherever the import stands.
    "{ let name = #::name; use first::*; @ }",
    "{ #[cfg(unix)] use #::*; @ }",
    "{ hidden!(#::name); @ }",
];

/// The same for the type `Name`.
const TYPES: [&str; 4] =
    ["{ use #::*; @ }", "{ use #::Name; @ }", "{ type Name = #::Name; @ }", "{ import!(#); @ }"];

/// A `Name` has a `get` of its own, and gets another from `Get` wherever that one has been cut.
const FIXED: &str = "pub trait Get { fn get(&self) -> u64 { 0 } }
pub trait Make { fn make() -> Self; }
macro_rules! import { ($module:ident) => { use $module::*; } }
macro_rules! hidden { ($value:expr) => { let name = $value; } }
use first::*;
";

/// The text of the module, and the names of its functions, each of which gives a number.
pub fn module(random: &mut Random) -> (String, Vec<String>) {
    let mut meanings = Meanings { text: FIXED.to_owned(), count: 0 };
    meanings.add_named("first");
    let mut names = Vec::new();
    for index in 0..FUNCTIONS {
        let is_of_types = random.chance(0.3);
        let mut body = match is_of_types {
            true => random.pick(&["Name::make().get()", "<Name>::make().get()"]).to_owned(),
            false => "name().get()".to_owned(),
        };
        for _ in 0..random.range(1..=3) {
            let layer = if is_of_types { random.pick(&TYPES) } else { random.pick(&VALUES) };
            let layer = layer.replace("#[", "%").replace('#', &meanings.add()).replace('%', "#[");
            body = layer.replace('@', &body);
        }
        let given = meanings.add();
        let (header, call) = match is_of_types {
            true => ("<Name: Make + Get>()".to_owned(), format!("::<{given}::Name>()")),
            false => (format!("(name: fn() -> {given}::Name)"), format!("({given}::name)")),
        };
        // Without its own braces, the outermost block is the function's body.
        let body = if body.starts_with('{') { body } else { format!("{{ {body} }}") };
        writeln!(meanings.text, "fn inner{index}{header} -> u64 {body}").unwrap();
        writeln!(meanings.text, "pub fn outer{index}() -> u64 {{ inner{index}{call} }}").unwrap();
        names.push(format!("outer{index}"));
    }
    (meanings.text, names)
}

struct Meanings {
    text: String,
    count: usize,
}

impl Meanings {
    /// Adds a module with a `name` and a `Name`, and gives what it is called.
    fn add(&mut self) -> String {
        let module = format!("m{}", self.count);
        self.add_named(&module);
        module
    }

    fn add_named(&mut self, module: &str) {
        self.count += 1;
        let number = self.count;
        writeln!(
            self.text,
            "mod {module} {{ pub struct Name {{}} pub fn name() -> Name {{ Name {{}} }} \
             impl Name {{ pub fn get(&self) -> u64 {{ {number} }} pub fn make() -> Name {{ name() }} }} \
             impl super::Get for Name {{}} \
             impl super::Make for Name {{ fn make() -> Name {{ Name {{}} }} }} }}"
        )
        .unwrap();
    }
}
