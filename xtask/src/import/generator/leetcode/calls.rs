//! Writes the series of calls that a design problem's case is.

use super::code::CodeWriter;
use super::inputs::{Inputs, Role, Scope};
use crate::leetcode::snake_case;

const COUNT_HELD: &str = r#"let call = if held == 0 { "push" } else { call };
held += i32::from(call == "push") - i32::from(call == "pop");"#;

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
            let count = self.count(&self.plan.value(&count));
            if self.pushes_when_empty {
                self.source.line("let mut held = 0;");
            }
            self.source.open(format!("for _ in 0..{count}"));
            let has_choice = methods.len() > 1;
            if has_choice {
                self.source.line(format!("let call = random.pick(&{methods:?});"));
                if self.pushes_when_empty {
                    self.source.line(COUNT_HELD);
                }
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
