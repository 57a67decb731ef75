//! The problems for which the site has a driver of its own: their cases are not their signatures.

use super::entry::SOLUTION;
use super::method::{Method, Parameter};
use super::types::{NODE_VALUE, Passing, Type};

const I32: Type = Type::Integer(NODE_VALUE);

/// A few statements that take a case's values, use the solution, and give the answer.
#[derive(Debug, Clone)]
pub struct Routine {
    /// The case's values as parameters, and the answer as the result.
    pub method: Method,
    pub class: &'static str,
    /// What the site declares, besides the node types of `method`.
    pub supplied: &'static [&'static str],
    /// `$1` and `$2` stand for the values, and `$hide` for the function that hides a number.
    statements: &'static str,
}

impl Routine {
    /// First Bad Version and Guess Number, whose cases add the number that is asked about.
    pub fn with_hidden_number(written: &syn::Signature) -> Option<Self> {
        let name = written.ident.to_string();
        let (hidden, supplied, statements): (_, &[_], _) = match &*name {
            "first_bad_version" if written.receiver().is_some() => {
                ("bad", &[SOLUTION, "VersionControl"], "$hide($2);\nSolution.first_bad_version($1)")
            }
            "guessNumber" => {
                ("pick", &[SOLUTION, "guess"], "$hide($2);\nunsafe { Solution::guessNumber($1) }")
            }
            _ => return None,
        };
        let number =
            |name: &str| Parameter { name: name.to_owned(), holds: I32, passing: Passing::Owned };
        let parameters = vec![number("n"), number(hidden)];
        let method = Method { name, takes_self: false, parameters, returns: I32 };
        Some(Routine { method, class: SOLUTION, supplied, statements })
    }

    /// A `Codec`, which must give back what it was given, or a `NestedIterator`, which is drained.
    pub fn of_class(class: &str, constructor: &Method, methods: &[Method]) -> Option<Self> {
        let named = |name| methods.iter().find(|method| method.name == name);
        let (class, first, returns, statements) = match class {
            "Codec" if named("serialize").is_some() => (
                "Codec",
                named("serialize")?,
                named("deserialize")?.returns.clone(),
                "let codec = &mut Codec::new();\nlet data = codec.serialize($1);\n\
                 codec.deserialize(data)",
            ),
            "Codec" => (
                "Codec",
                named("encode")?,
                named("decode")?.returns.clone(),
                "let codec = &mut Codec::new();\nlet data = codec.encode($1);\ncodec.decode(data)",
            ),
            "NestedIterator" => (
                "NestedIterator",
                constructor,
                Type::Vec(Box::new(I32)),
                "let numbers = &mut NestedIterator::new($1);\n\
                 Vec::from_iter(std::iter::from_fn(|| numbers.has_next().then(|| numbers.next())))",
            ),
            _ => return None,
        };
        let method = Method { takes_self: false, returns, ..first.clone() };
        (method.parameters.len() == 1).then_some(Routine {
            method,
            class,
            supplied: &[],
            statements,
        })
    }

    /// Whether this is a method of a `Codec`, which the starter code holds without `mut`.
    pub fn calls_by_shared_reference(&self, method: &str) -> bool {
        self.statements.contains(&format!("codec.{method}("))
    }

    /// The statements, on values of these `names`. `module` leads to `hide`.
    pub fn body(&self, names: &[String], module: &str) -> String {
        let statements = self.statements.replace("$hide", &format!("{module}hide"));
        (1..)
            .zip(names)
            .fold(statements, |text, (place, name)| text.replace(&format!("${place}"), name))
    }

    /// The statement by which `algo` runs it under `cargo run`, indented for `main`.
    pub fn runner(&self) -> String {
        let parameters = &self.method.parameters;
        let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let typed: Vec<_> = parameters.iter().map(|p| format!("{}: {}", p.name, p.holds)).collect();
        let body = self.body(&names, "algo::leetcode::").replace('\n', "\n        ");
        format!("algo::leetcode::run(|{}| {{\n        {body}\n    }});", typed.join(", "))
    }
}
