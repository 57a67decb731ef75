//! Checks a case against a signature, and rewrites it as the tokens that the driver reads.

use std::fmt::{Display, Write};

use anyhow::Result;

use super::entry::snake_case;
use super::json::{Document, Json, brief};
use super::method::Method;
use super::routine::Routine;
use super::signature::{AnswerPlace, Design, Shape, Signature};
use super::types::{Integer, NODE_VALUE, Type};
use crate::base::text;

/// An input that fits the signature.
#[derive(Debug)]
pub struct TypedCase {
    /// The input as one value a line, without labels: what a checker is given.
    pub text: String,
    /// What the driver reads on stdin.
    pub feed: String,
    pub(super) expects: Expects,
}

/// What kind of answer a case has.
#[derive(Debug)]
pub(super) enum Expects {
    Value(Type),
    /// The returned count, though the first that many elements might be what is meant.
    Count,
    /// A node, which the site shows by its value alone, as it does the arguments.
    Node,
    /// The first k elements of a list of this type.
    FirstK(Type),
    /// One result for each call, with its method's name.
    Calls(Vec<(String, Type)>),
}

impl Signature {
    /// Reads a case in LeetCode's text. `origin` names it in errors.
    pub fn case(&self, written: &str, origin: &str) -> Result<TypedCase> {
        let document = Document::new(written, origin)?;
        let mut feed = FeedWriter::new(&document);
        let (values, expects) = match &self.shape {
            Shape::Function { method, answer } => {
                (feed.function(method)?, expects(method, *answer, feed.names_nodes))
            }
            Shape::Routine(Routine { method, .. }) => {
                (feed.function(method)?, Expects::Value(method.returns.clone()))
            }
            Shape::Design(design) => feed.design(design)?,
        };
        let text = values.iter().map(|value| value.0.replace('\n', "") + "\n").collect();
        Ok(TypedCase { text, feed: feed.tokens, expects })
    }

    /// Whether the labels in `written` are the parameters' names, but in another order. Values are
    /// taken by their place, so these would be mixed up.
    pub fn has_labels_out_of_order(&self, written: &str) -> bool {
        let Shape::Function { method, .. } = &self.shape else { return false };
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
        let before_signs = written.split_inclusive('=').filter_map(|part| part.strip_suffix('='));
        let words = before_signs.filter_map(|text| text.trim_end().rsplit(is_gap).next());
        let labels = Vec::from_iter(words.map(snake_case));
        let names = Vec::from_iter(method.parameters.iter().map(|it| it.name.clone()));
        labels != names && labels.len() == names.len() && names.iter().all(|it| labels.contains(it))
    }
}

/// The driver's tokens for one well-formed `value`, if it is of this type.
pub(super) fn tokens_of(holds: &Type, value: &str) -> Option<String> {
    let document = Document::new(value, "").ok()?;
    let mut feed = FeedWriter::new(&document);
    feed.value(holds, Json(value)).ok()?;
    Some(feed.tokens)
}

fn expects(method: &Method, answer: AnswerPlace, names_nodes: bool) -> Expects {
    match answer {
        AnswerPlace::Returned if names_nodes && method.returns == Type::Tree => Expects::Node,
        AnswerPlace::Returned if method.counted_list().is_some() => Expects::Count,
        AnswerPlace::Returned => Expects::Value(method.returns.clone()),
        AnswerPlace::InPlace(index) => Expects::Value(method.parameters[index].holds.clone()),
        AnswerPlace::FirstK(index) => Expects::FirstK(method.parameters[index].holds.clone()),
    }
}

/// A value that is not of the type that it should be.
struct Misfit<'a> {
    found: Json<'a>,
    wanted: String,
    /// The way to it from the argument, such as `[2][0]`.
    indices: String,
}

impl<'a> Misfit<'a> {
    fn new(found: Json<'a>, wanted: impl Into<String>) -> Self {
        Misfit { found, wanted: wanted.into(), indices: String::new() }
    }

    fn within(mut self, index: usize) -> Self {
        self.indices.insert_str(0, &format!("[{index}]"));
        self
    }
}

/// Writes one token a line. A list is its length and its elements; a text is its length in bytes
/// and those bytes.
struct FeedWriter<'a> {
    document: &'a Document<'a>,
    tokens: String,
    /// The first tree among the arguments of this call. Later ones may name a node of it.
    nodes: Option<Vec<Json<'a>>>,
    names_nodes: bool,
}

impl<'a> FeedWriter<'a> {
    fn new(document: &'a Document<'a>) -> Self {
        FeedWriter { document, tokens: String::new(), nodes: None, names_nodes: false }
    }

    fn function(&mut self, method: &Method) -> Result<Vec<Json<'a>>> {
        let mut values = self.document.values();
        let mut arguments = Vec::new();
        for (index, parameter) in method.parameters.iter().enumerate() {
            let role = format!("argument {} ({}: {})", index + 1, parameter.name, parameter.holds);
            arguments.push(values.expect(&role)?);
            self.argument(method, index, arguments[index], "")?;
        }
        values.finish(&takes(method))?;
        Ok(arguments)
    }

    fn design(&mut self, design: &Design) -> Result<(Vec<Json<'a>>, Expects)> {
        let mut values = self.document.values();
        let lines =
            vec![values.expect("the list of calls")?, values.expect("the list of arguments")?];
        values.finish("a design case has two lines")?;
        let example = format!("the names of the calls, such as [\"{}\", …]", design.class);
        let names = lines[0].elements().filter(|names| !names.is_empty());
        let names = names.ok_or_else(|| self.expected(lines[0], &example))?;
        let lists = lines[1].elements().filter(|lists| lists.len() == names.len());
        let wanted = format!("{} lists of arguments, one for each call", names.len());
        let lists = lists.ok_or_else(|| self.expected(lines[1], &wanted))?;
        self.token(names.len() - 1);
        let mut results = Vec::new();
        for (index, (&name, &list)) in names.iter().zip(&lists).enumerate() {
            let called = name.string().ok_or_else(|| self.expected(name, "a name in quotes"))?;
            let method = match index {
                0 if called == design.class => &design.constructor,
                0 => return Err(self.expected(name, &format!("the class `\"{}\"`", design.class))),
                _ => callee(design, &called).map_err(|why| self.document.fault(name.0, &why))?,
            };
            if index > 0 {
                self.token(&method.name);
            }
            self.call(method, list, &format!("call {} (`{called}`), ", index + 1))?;
            results.push((called, method.returns.clone()));
        }
        Ok((lines, Expects::Calls(results)))
    }

    fn call(&mut self, method: &Method, list: Json<'a>, call: &str) -> Result<()> {
        let mut arguments = list.elements();
        if method.parameters.is_empty() && matches!(list.0, "[null]" | "null") {
            arguments = Some(Vec::new()); // as some of the site's older cases have it
        }
        let Some(arguments) = arguments.filter(|given| given.len() == method.parameters.len())
        else {
            let why = format!("{call}{} in a list, but found `{}`", takes(method), brief(list.0));
            return Err(self.document.fault(list.0, &why));
        };
        self.nodes = None;
        let mut numbered = arguments.into_iter().enumerate();
        numbered.try_for_each(|(index, value)| self.argument(method, index, value, call))
    }

    fn argument(
        &mut self,
        method: &Method,
        index: usize,
        value: Json<'a>,
        call: &str,
    ) -> Result<()> {
        let parameter = &method.parameters[index];
        let written = match (&parameter.holds, &self.nodes) {
            (Type::Tree, Some(nodes)) if value.0.parse::<i32>().is_ok() => {
                let found = nodes.iter().any(|node| node.0 == value.0);
                self.names_nodes = true;
                self.token("node");
                self.token(value.0);
                found.then_some(()).ok_or_else(|| Misfit::new(value, "a value in the first tree"))
            }
            (holds, _) => self.value(holds, value),
        };
        if parameter.holds == Type::Tree && self.nodes.is_none() {
            self.nodes = value.elements();
        }
        written.map_err(|Misfit { found, wanted, indices }| {
            let (name, holds) = (&parameter.name, &parameter.holds);
            let place = if indices.is_empty() { indices } else { format!(" at {name}{indices}") };
            let role = format!("{call}argument {} ({name}: {holds})", index + 1);
            let why = format!("{role}: expected {wanted}{place}, found `{}`", brief(found.0));
            self.document.fault(found.0, &why)
        })
    }

    fn value(&mut self, holds: &Type, value: Json<'a>) -> Result<(), Misfit<'a>> {
        let misfit = |wanted| Misfit::new(value, wanted);
        match holds {
            Type::Integer(integer) => self.integer(*integer, value)?,
            Type::Float if value.0.parse().is_ok_and(f64::is_finite) => self.token(value.0),
            Type::Float => return Err(misfit("a number")),
            Type::Bool if matches!(value.0, "true" | "false") => self.token(value.0),
            Type::Bool => return Err(misfit("true or false")),
            Type::Text => self.text(&value.string().ok_or_else(|| misfit("a string in quotes"))?),
            Type::Char => {
                let letter = value.string().filter(|text| text.chars().count() == 1);
                self.text(&letter.ok_or_else(|| misfit("one character in quotes"))?);
            }
            Type::Vec(element) => self.list(value, |feed, value| feed.value(element, value))?,
            Type::List => self.list(value, |feed, value| feed.integer(NODE_VALUE, value))?,
            Type::Tree => self.tree(value)?,
            Type::Nested if value.0.starts_with('[') => {
                self.token("list");
                self.list(value, |feed, value| feed.value(holds, value))?;
            }
            Type::Nested => self.integer(NODE_VALUE, value)?,
            Type::Unit => unreachable!("no parameter holds ()"),
        }
        Ok(())
    }

    fn integer(&mut self, integer: Integer, value: Json<'a>) -> Result<(), Misfit<'a>> {
        let Integer { name, min, max } = integer;
        if let Some(bits) = value.bits().filter(|_| name == "u32") {
            self.token(bits);
            return Ok(());
        }
        let Ok(number) = value.0.parse::<i128>() else {
            return Err(Misfit::new(value, format!("an integer ({name})")));
        };
        if value.0.starts_with('0') && value.0 != "0" {
            return Err(Misfit::new(value, format!("an integer ({name}) in decimal")));
        }
        if !(min..=max).contains(&number) {
            return Err(Misfit::new(value, format!("an integer in {name}'s range")));
        }
        self.token(number);
        Ok(())
    }

    fn list(
        &mut self,
        value: Json<'a>,
        mut element: impl FnMut(&mut Self, Json<'a>) -> Result<(), Misfit<'a>>,
    ) -> Result<(), Misfit<'a>> {
        let elements = value.elements().ok_or_else(|| Misfit::new(value, "a list in [ ]"))?;
        self.token(elements.len());
        let mut numbered = elements.into_iter().enumerate();
        numbered.try_for_each(|(index, value)| element(self, value).map_err(|m| m.within(index)))
    }

    fn tree(&mut self, value: Json<'a>) -> Result<(), Misfit<'a>> {
        let mut vacancies = 1_usize;
        self.list(value, |feed, node| {
            if node.is_null() {
                vacancies = vacancies.saturating_sub(1);
                feed.token("null");
                return Ok(());
            }
            if vacancies == 0 {
                return Err(Misfit::new(node, "the tree's end (no parent is left)"));
            }
            vacancies += 1;
            feed.integer(NODE_VALUE, node)
        })
    }

    fn text(&mut self, text: &str) {
        self.token(text.len());
        self.tokens.push_str(text);
    }

    fn token(&mut self, token: impl Display) {
        writeln!(self.tokens, "{token}").expect("a String takes any text");
    }

    fn expected(&self, found: Json, wanted: &str) -> anyhow::Error {
        self.document.fault(found.0, &format!("expected {wanted}, found `{}`", brief(found.0)))
    }
}

fn takes(method: &Method) -> String {
    format!("`{}` takes {}", method.name, text::counted(method.parameters.len(), "argument"))
}

/// The method that the site calls for this camelCase name.
fn callee<'d>(design: &'d Design, called: &str) -> Result<&'d Method, String> {
    let name = snake_case(called);
    design.methods.iter().find(|method| method.name == name).ok_or_else(|| {
        if let Some((_, why)) = design.uncallable.iter().find(|(other, _)| *other == name) {
            return format!("`{name}` cannot be called: {why}");
        }
        let names: Vec<&str> = design.methods.iter().map(|method| method.name.as_str()).collect();
        let advice = text::suggestion(&name, &names);
        format!(
            "`{}` has no method `{}` that takes `&self` or `&mut self`; {advice}",
            design.class,
            brief(&name)
        )
    })
}
