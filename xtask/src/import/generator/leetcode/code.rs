//! Writes the code that draws a case by a plan.

use super::alphabets::LOWERCASE;
use super::calls;
use super::fact::Fact;
use super::inputs::{Inputs, Kind, Place, Role, Scope};
use super::names::Names;
use super::numbers::{self, SMALL_TOPS};
use super::plan::Plan;
use crate::import::generator::source::{SourceWriter, literal};

/// A longer alphabet is cut to two letters for some inputs, so that strings repeat themselves.
const FEW_LETTERS: usize = 4;

const LEVEL_ORDER: &str = r#"
/// A binary tree of random shape in the site's text. From left to right, it holds `values`.
fn level_order<T: ToString>(random: &mut Random, values: &[T]) -> String {
    let mut nodes = Vec::new();
    let mut subtrees = std::collections::VecDeque::from([values]);
    while let Some(values) = subtrees.pop_front() {
        if values.is_empty() {
            nodes.push("null".to_owned());
            continue;
        }
        let root = random.range(0..values.len());
        nodes.push(values[root].to_string());
        subtrees.extend([&values[..root], &values[root + 1..]]);
    }
    while nodes.last().is_some_and(|node| node == "null") {
        nodes.pop();
    }
    format!("[{}]", nodes.join(","))
}"#;

pub struct CodeWriter<'p> {
    pub plan: &'p Plan,
    pub inputs: &'p Inputs,
    pub is_signed: bool,
    pub greatest_top: Option<i128>,
    /// An empty stack or queue gets no call but `push`.
    pub pushes_when_empty: bool,
    pub names: Names,
    /// Each alphabet that has a variable, with its name.
    alphabets: Vec<(&'p str, String)>,
    pub source: SourceWriter,
}

/// `main`, and what it calls.
pub fn write(plan: &Plan, inputs: &Inputs, unheld: &[&str]) -> SourceWriter {
    let mut writer = CodeWriter {
        plan,
        inputs,
        is_signed: numbers::is_signed(plan),
        greatest_top: numbers::greatest_top(plan, inputs),
        pushes_when_empty: calls::seems_to_need_items(inputs, unheld),
        names: Names::default(),
        alphabets: Vec::new(),
        source: SourceWriter::default(),
    };
    writer.main();
    let mut source = SourceWriter::default();
    let body = writer.source.text().trim_end();
    let has = |word| body.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word);
    let (random, size) =
        (if has("random") { "mut random" } else { "_" }, if has("size") { "size" } else { "_" });
    source.open("fn main()");
    source.line(format!("let ({random}, {size}) = Random::from_args();"));
    source.line(body);
    source.close();
    if has("level_order") {
        source.line(LEVEL_ORDER);
    }
    source
}

impl<'p> CodeWriter<'p> {
    pub fn name(&mut self, place: &Place) -> String {
        self.names.of(place, self.inputs)
    }

    fn main(&mut self) {
        self.names.reserve(Role::Argument, self.inputs);
        self.names.reserve(Role::Symbol, self.inputs);
        if let Some(greatest) = self.greatest_top {
            let tops = SMALL_TOPS.into_iter().filter(|&top| top < greatest).chain([greatest]);
            let tops = Vec::from_iter(tops.map(literal)).join(", ");
            let holds = if self.is_signed { "i64" } else { "usize" };
            self.source.comment("Small values repeat, and large ones reach the bounds.");
            self.source.line(format!("let top: {holds} = random.pick(&[{tops}]);"));
        }
        for root in self.inputs.wholes(|_| true) {
            self.pick_alphabets(&root);
        }
        let arguments = self.arguments(Role::Argument, Scope::default());
        match &self.inputs.class {
            Some(class) => self.calls(class, &arguments),
            None => {
                arguments.iter().for_each(|it| self.source.line(format!("println!(\"{it}\");")))
            }
        }
    }

    /// Draws the arguments of one call. Gives the part of a format string that prints each.
    pub fn arguments(&mut self, role: Role, scope: Scope) -> Vec<String> {
        let (plan, inputs) = (self.plan, self.inputs);
        let arguments = inputs.wholes(|root| root.role == role);
        let mut undrawn = plan.numbers_in(&scope, inputs);
        // A length is drawn just before its items, which is how a failure shrinks best.
        for place in &arguments {
            let needed = plan.numbers_for(place);
            self.draw_numbers(Vec::from_iter(undrawn.extract_if(.., |it| needed.contains(it))));
            self.draw(place);
        }
        self.draw_numbers(undrawn);
        let mut shown = Vec::new();
        // A tree comes last, as a node is picked from its values.
        for place in arguments.iter().rev() {
            let name = self.name(place);
            match self.inputs.kind(place) {
                Some(Kind::Node) => {
                    let index = self.count(&place.into());
                    let tree = self.name(&Place::whole(0));
                    self.source.line(format!("let {name} = {tree}[{index}];"));
                }
                Some(Kind::Tree) => self.shape_tree(&name),
                Some(Kind::Vec(item)) if *item == Kind::Tree => {
                    self.source
                        .line(format!("let {name} = format!(\"[{{}}]\", {name}.join(\",\"));"));
                }
                Some(Kind::Number { .. } | Kind::Bool) => {}
                _ => {
                    shown.insert(0, format!("{{{name}:?}}"));
                    continue;
                }
            }
            shown.insert(0, format!("{{{name}}}"));
        }
        shown
    }

    pub fn shape_tree(&mut self, name: &str) {
        self.source.line(format!("let {name} = level_order(&mut random, &{name});"));
    }

    fn alphabet_of(&self, character: &Place) -> &'p str {
        let stated = self.plan.facts.iter().find_map(|fact| match fact {
            Fact::Alphabet(own, alphabet) if own.covers(character) => Some(alphabet.as_str()),
            _ => None,
        });
        stated.unwrap_or(LOWERCASE)
    }

    fn pick_alphabets(&mut self, place: &Place) {
        match self.inputs.kind(place) {
            Some(Kind::Char) => {
                let alphabet = self.alphabet_of(place);
                if alphabet.len() > FEW_LETTERS
                    && self.alphabets.iter().all(|(it, _)| *it != alphabet)
                {
                    let name = self.names.fresh("letters");
                    self.source.line(format!(
                        "let {name} = random.pick(&{:?});",
                        [&alphabet[..2], alphabet]
                    ));
                    self.alphabets.push((alphabet, name));
                }
            }
            Some(_) if self.plan.words(place).is_none() => {
                self.plan.items(place).iter().for_each(|item| self.pick_alphabets(item));
            }
            _ => {}
        }
    }

    fn letters(&self, character: &Place) -> String {
        let alphabet = self.alphabet_of(character);
        let picked = self.alphabets.iter().find(|(it, _)| *it == alphabet);
        picked.map_or_else(|| format!("{alphabet:?}"), |(_, name)| name.clone())
    }

    pub fn draw_numbers(&mut self, numbers: Vec<&Place>) {
        let plan = self.plan;
        for place in numbers {
            let draw = match plan.choices(place) {
                Some(choices) => format!("random.pick(&{choices:?})"),
                None => format!("random.range({})", self.range(place, None)),
            };
            let (name, holds) = (self.name(place), self.type_of(place));
            self.source.line(format!("let {name}: {holds} = {draw};"));
            if let Some(avoided) = plan.avoided.get(place) {
                let avoided = self.expression(avoided, self.is_usize(place));
                self.source.line(format!(
                    "let {name} = if {name} < {avoided} {{ {name} }} else {{ {name} + 1 }};"
                ));
            }
        }
    }

    /// Gives `place` its variable. The numbers of its scope have been drawn. A tree is still a list.
    pub fn draw(&mut self, place: &Place) {
        let (name, plan) = (self.name(place), self.plan);
        let value = match self.inputs.kind(place) {
            Some(Kind::Bool) => "random.chance(0.5)".to_owned(),
            Some(Kind::Char) => format!("random.string(1, {})", self.letters(place)),
            Some(Kind::Text) => match plan.words(place) {
                Some(words) => format!("random.pick(&{words:?})"),
                None => format!(
                    "random.string({}, {})",
                    self.length(place),
                    self.letters(&place.each())
                ),
            },
            Some(Kind::Vec(_) | Kind::LinkedList | Kind::Tree) => return self.draw_list(place),
            _ => {
                if let Some(value) = plan.defined.get(place) {
                    let value = self.expression(value, !self.is_signed);
                    self.source.line(format!("let {name}: {} = {value};", self.type_of(place)));
                }
                return;
            }
        };
        self.source.line(format!("let {name} = {value};"));
    }
}
