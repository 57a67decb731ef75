//! Writes the series of calls that a design problem's case is.

use std::collections::BTreeSet;

use super::code::CodeWriter;
use super::fact::Fact;
use super::inputs::{Inputs, Place, Role, Scope};
use super::plan::Plan;
use crate::import::generator::source::literal;
use crate::leetcode::snake_case;

const COUNT_HELD: &str = r#"let call = if held == 0 { "push" } else { call };
held += i32::from(call == "push") - i32::from(call == "pop");"#;

const COUNT_CALL: &str = "\
for (group, left) in calls_left.iter_mut().filter(|it| it.0.contains(&call)) {
    *left -= 1;
    open_methods.retain(|it| *left > 0 || !group.contains(it));
}";

/// Each group of methods that has a limit of its own, with that limit.
pub fn limits(plan: &Plan) -> impl Iterator<Item = (&BTreeSet<usize>, i32)> {
    plan.facts.iter().filter_map(|fact| match fact {
        Fact::MostCalls(group, most) => Some((group, *most)),
        _ => None,
    })
}

/// Whether a constraint seems to say that `pop` never finds the class empty. This is a guess, so the
/// constraint still counts as not understood.
pub fn seems_to_need_items(inputs: &Inputs, unheld: &[&str]) -> bool {
    let has = |name: &str| inputs.methods.iter().any(|method| method == name);
    has("push") && has("pop") && unheld.iter().any(|line| line.contains("pop"))
}

impl CodeWriter<'_> {
    /// `constructor` prints the arguments that have been drawn for it.
    pub fn calls(&mut self, class: &str, constructor: &[String]) {
        let list = |arguments: &[String]| match arguments {
            [] => "\"[]\".to_owned()".to_owned(),
            _ => format!("format!(\"[{}]\")", arguments.join(",")),
        };
        let count = self.inputs.wholes(|root| root.role == Role::CallCount).pop();
        let mutable = if count.is_some() { "mut " } else { "" };
        self.source.line(format!("let {mutable}calls = vec![{class:?}];"));
        self.source.line(format!("let {mutable}arguments = vec![{}];", list(constructor)));
        if let Some(count) = count {
            let methods = Vec::from_iter(self.inputs.methods.iter().map(|it| camel_case(it)));
            let has_limits = self.declare_limits(&count, &methods);
            let count = self.count(&self.plan.value(&count));
            if self.pushes_when_empty {
                self.source.line("let mut held = 0;");
            }
            self.source.open(format!("for _ in 0..{count}"));
            let has_choice = methods.len() > 1;
            if has_choice {
                self.pick_call(&methods, has_limits);
                self.source.line("calls.push(call);");
                self.source.open("match call");
            } else {
                self.source.line(format!("calls.push({:?});", methods[0]));
            }
            for (at, method) in methods.iter().enumerate() {
                let outer = self.names.clone();
                self.names.reserve(Role::CallArgument(at), self.inputs);
                if has_choice {
                    self.source.open(format!("{method:?} =>"));
                }
                let arguments =
                    self.arguments(Role::CallArgument(at), Scope { method: Some(at), item: None });
                self.source.line(format!("arguments.push({});", list(&arguments)));
                if has_choice {
                    self.source.close();
                }
                self.names = outer;
            }
            if has_choice {
                self.source.line("_ => unreachable!(),");
                self.source.close();
            }
            self.source.close();
        }
        self.source.line("println!(\"{calls:?}\");\nprintln!(\"[{}]\", arguments.join(\",\"));");
    }

    /// Whether there is a limit that `count` calls could exceed.
    fn declare_limits(&mut self, count: &Place, methods: &[String]) -> bool {
        let total = self.plan.value(count).interval(&self.plan.intervals).1;
        let limits = limits(self.plan).filter(|&(_, most)| i128::from(most) < total);
        let limits = Vec::from_iter(limits.map(|(group, most)| {
            let group = Vec::from_iter(group.iter().map(|&at| &methods[at]));
            format!("(vec!{group:?}, {})", literal(most))
        }));
        if !limits.is_empty() {
            self.source
                .comment("A group of methods that has used up its calls is not picked again.");
            self.source.line(format!("let mut calls_left = [{}];", limits.join(", ")));
            self.source.line(format!("let mut open_methods = vec!{methods:?};"));
        }
        !limits.is_empty()
    }

    fn pick_call(&mut self, methods: &[String], has_limits: bool) {
        if has_limits {
            self.source.line("if open_methods.is_empty() {\n    break;\n}");
            self.source.line("let call = random.pick(&open_methods);");
        } else {
            self.source.line(format!("let call = random.pick(&{methods:?});"));
        }
        if self.pushes_when_empty {
            self.source.line(COUNT_HELD);
            if has_limits {
                self.source.line("if !open_methods.contains(&call) {\n    break;\n}");
            }
        }
        if has_limits {
            self.source.line(COUNT_CALL);
        }
    }
}

/// A method's name as the site's cases have it.
fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    for (at, word) in name.split('_').enumerate() {
        let mut letters = word.chars();
        camel.extend(
            letters.next().map(|first| if at > 0 { first.to_ascii_uppercase() } else { first }),
        );
        camel.extend(letters);
    }
    // As with `get_2d`, whose underscore no capital stands for.
    if snake_case(&camel) == name { camel } else { name.to_owned() }
}
