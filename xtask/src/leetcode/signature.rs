//! What the site calls in a solution, and with which types.

use std::path::Path;

use anyhow::{Result, ensure};
use syn::ReturnType;
use syn::ext::IdentExt;

use super::checker::Calls;
use super::entry::{self, Class, Entry, SOLUTION};
use super::method::{self, Method};
use super::routine::Routine;
use super::types::{Aliases, Passing, Type};
use super::{items, starter_signature};
use crate::fault::{Diagnostic, Fault};
use crate::settings::Settings;
use crate::{files, text};

#[derive(Debug, Clone)]
pub struct Signature {
    pub(super) shape: Shape,
    /// Where the file is a checker for a solution of that shape, what is called in it.
    pub(super) checker: Option<Calls>,
    /// The site's node types that the file uses, in its signature or not.
    pub(super) used_nodes: Vec<&'static str>,
    /// The functions that the starter code has, where that is known.
    pub(super) starter_names: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// One call of a method of `Solution`.
    Function { method: Method, answer: Answer },
    /// An object, and a series of calls on it.
    Design(Design),
    /// A problem for which the site has a driver of its own.
    Routine(Routine),
}

#[derive(Debug, Clone)]
pub(super) struct Design {
    pub class: String,
    pub constructor: Method,
    pub methods: Vec<Method>,
    /// The methods that no case can call, each with the reason.
    pub uncallable: Vec<(String, String)>,
}

/// Where a function leaves its answer. An index is that of a `&mut` parameter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Answer {
    Returned,
    InPlace(usize),
    FirstK(usize),
}

impl Signature {
    /// Reads the signature of a solution. `path` names `source` in errors.
    pub fn read(source: &str, path: &Path, settings: &Settings) -> Result<Self> {
        Self::of_file(&parsed(source, path)?, path, settings)
    }

    fn of_file(file: &syn::File, path: &Path, settings: &Settings) -> Result<Self> {
        let entry = entry::choose(file, settings.entry.as_deref(), path)?;
        Self::of(file, entry, path, settings)
    }

    /// As [`Self::read`], and notes how it departs from the `starter` code's functions.
    pub(crate) fn read_against(
        starter: &[syn::Signature],
        source: &str,
        path: &Path,
        settings: &Settings,
    ) -> Result<Self> {
        let file = parsed(source, path)?;
        let mut signature = Self::of_file(&file, path, settings)?;
        if let Some(class) = entry::class(&file, signature.class()) {
            signature.warnings = signature.departures(&class, &Aliases::of(&file), starter, path);
        }
        signature.starter_names = starter.iter().map(|it| it.ident.unraw().to_string()).collect();
        Ok(signature)
    }

    /// The values of `entry` and `signature` for the starter `code` that this was read from.
    pub(crate) fn to_store(&self, code: &str) -> Option<(String, String)> {
        let file = parse_source(code).ok()?;
        let entry = match &self.shape {
            Shape::Function { method, .. } => &method.name,
            Shape::Routine(routine) if routine.class == SOLUTION => &routine.method.name,
            _ => self.class(),
        };
        Some((entry.to_owned(), starter_signature::written(&entry::class(&file, self.class())?)))
    }

    /// How the solution departs from the starter code.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Reads the signature of a brute force, or `None` if it is an ordinary program.
    pub fn find(source: &str, path: &Path, settings: &Settings) -> Result<Option<Self>> {
        let file = parsed(source, path)?;
        if entry::is_program(&file) {
            return Ok(None);
        }
        // `entry` was written for the solution, and the brute force may name its method otherwise.
        let entry = entry::choose(&file, settings.entry.as_deref(), path)
            .or_else(|_| entry::choose(&file, None, path))?;
        Self::of(&file, entry, path, settings).map(Some)
    }

    /// The names that the site declares for this problem, and that a submission must not.
    pub fn supplied(&self) -> Vec<&'static str> {
        let (own, methods) = match &self.shape {
            Shape::Function { method, .. } => (&[SOLUTION][..], vec![method]),
            Shape::Routine(routine) => (routine.supplied, vec![&routine.method]),
            Shape::Design(design) => {
                (&[][..], design.methods.iter().chain([&design.constructor]).collect())
            }
        };
        let mut names = Vec::from_iter(methods.into_iter().flat_map(Method::nodes));
        names.extend(&self.used_nodes);
        if self.checker.is_none() {
            names.extend(own);
        }
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The statement for `main`. With `algo` it runs a case; without, it only counts as a use.
    pub fn main_statement(&self, has_algo: bool) -> Option<String> {
        let spelled = |method: &Method| method::spelled(&method.name);
        match &self.shape {
            Shape::Routine(routine) => has_algo.then(|| routine.runner()),
            Shape::Function { method, .. } if method.takes_self || !has_algo => {
                Some(format!("let _ = Solution::{};", spelled(method)))
            }
            Shape::Design(Design { class, constructor, methods, .. }) if !has_algo => {
                let path = |method| format!("{class}::{}", spelled(method));
                let paths: Vec<_> = [constructor].into_iter().chain(methods).map(path).collect();
                Some(format!("let _ = ({});", paths.join(", ")))
            }
            Shape::Function { method, .. } => {
                Some(format!("algo::leetcode::run(Solution::{});", spelled(method)))
            }
            Shape::Design(Design { class, methods, .. }) => {
                let names: Vec<_> = methods.iter().map(spelled).collect();
                let listed = Some(names.join(", ")).filter(|listed| !listed.is_empty())?;
                Some(format!("algo::leetcode::design!({class}: {listed});"))
            }
        }
    }

    /// The type whose methods the site calls.
    pub fn class(&self) -> &str {
        match &self.shape {
            Shape::Function { .. } => SOLUTION,
            Shape::Design(design) => &design.class,
            Shape::Routine(routine) => routine.class,
        }
    }

    /// Whether this is one of the problems whose special driver is imitated.
    pub fn is_routine(&self) -> bool {
        matches!(self.shape, Shape::Routine(_))
    }

    /// Whether a case is a series of calls on one object.
    pub(crate) fn is_design(&self) -> bool {
        matches!(self.shape, Shape::Design(_))
    }

    /// Whether `first_k` could be set: the method takes a `&mut` list and returns an integer.
    pub fn may_count(&self) -> bool {
        matches!(&self.shape, Shape::Function { method, .. } if method.counted_list().is_some())
    }

    fn of(file: &syn::File, entry: Entry, path: &Path, settings: &Settings) -> Result<Self> {
        let aliases = Aliases::of(file);
        let shape = match entry {
            Entry::Function(function) => match Routine::with_hidden_number(&function.sig) {
                Some(routine) => Shape::Routine(routine),
                None => {
                    let method = Method::of(&function.sig, &aliases);
                    let method = method.map_err(|error| rejected(path, &error))?;
                    Shape::Function { answer: Answer::of(&method, settings.first_k, path)?, method }
                }
            },
            Entry::Design(class) => {
                let design = Design::of(&class, file, &aliases).map_err(|e| rejected(path, &e))?;
                let routine =
                    Routine::of_class(&design.class, &design.constructor, &design.methods);
                routine.map_or(Shape::Design(design), Shape::Routine)
            }
        };
        Ok(Self::new(shape, file))
    }

    pub(super) fn new(shape: Shape, file: &syn::File) -> Self {
        let mut used_nodes = vec!["ListNode", "TreeNode"];
        used_nodes.retain(|name| items::uses_sites_type(file, name));
        Signature {
            shape,
            checker: None,
            used_nodes,
            starter_names: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl Design {
    fn of(class: &Class, file: &syn::File, aliases: &Aliases) -> syn::Result<Self> {
        let mut new = class.constructor().expect("a design class has a constructor").sig.clone();
        new.output = ReturnType::Default;
        let constructor = Method::of(&new, aliases)?;
        // The site's methods are not `pub`, so a private helper looks like one of them. A helper
        // must not make a node type of the user's own pass for the site's.
        let is_the_sites = |method: &Method, node: &str| {
            let borrows = method.parameters.iter().any(|p| p.passing != Passing::Owned);
            let is_own = items::defines(file, node) && class.name != "Codec";
            constructor.nodes().any(|used| used == node) || !(borrows || is_own)
        };
        let (mut methods, mut uncallable) = (Vec::new(), Vec::new());
        for function in class.functions.iter().filter(|f| f.sig.receiver().is_some()) {
            match Method::of(&function.sig, aliases) {
                Ok(method) if method.nodes().all(|node| is_the_sites(&method, node)) => {
                    methods.push(method);
                }
                Ok(method) => uncallable.push((method.name, "it uses your own node type".into())),
                Err(why) => uncallable.push((entry::name_of(function), why.to_string())),
            }
        }
        Ok(Design { class: class.name.clone(), constructor, methods, uncallable })
    }
}

impl Answer {
    fn of(method: &Method, first_k: bool, path: &Path) -> Result<Self> {
        let counted = method.counted_list().filter(|_| first_k);
        ensure!(
            !first_k || counted.is_some(),
            "{}: `first_k` is set, but `{}` does not take a `&mut Vec` and return an integer; \
             remove the setting from problem.toml",
            files::shown(path),
            method.name
        );
        let in_place = method.in_place().filter(|_| method.returns == Type::Unit);
        Ok(counted.map(Self::FirstK).or(in_place.map(Self::InPlace)).unwrap_or(Self::Returned))
    }
}

/// Parses a file that may end in a doc comment, as the site's starter code for a class does. There
/// the driver follows it.
pub fn parse_source(source: &str) -> syn::Result<syn::File> {
    syn::parse_file(source).or_else(|error| {
        let mut file = syn::parse_file(&format!("{source}\nstruct Driver;")).map_err(|_| error)?;
        file.items.pop();
        Ok(file)
    })
}

/// As [`parse_source`], with an error that shows the line.
fn parsed(source: &str, path: &Path) -> Result<syn::File> {
    parse_source(source).map_err(|error| {
        let diagnostic = diagnostic(path, &error);
        let excerpt = text::excerpt(source, diagnostic.line, diagnostic.column, 1, "");
        Fault::in_solution(format!("{diagnostic}\n{excerpt}")).at(vec![diagnostic]).into()
    })
}

pub(super) fn rejected(path: &Path, error: &syn::Error) -> anyhow::Error {
    let diagnostic = diagnostic(path, error);
    Fault::in_solution(diagnostic.to_string()).at(vec![diagnostic]).into()
}

fn diagnostic(path: &Path, error: &syn::Error) -> Diagnostic {
    let at = error.span().start();
    Diagnostic::error(path, (at.line, at.column + 1), &error.to_string())
}
