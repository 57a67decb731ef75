//! What the site calls in a solution, and with which types.

use std::path::Path;

use anyhow::{Result, bail};
use syn::ReturnType;

use super::entry::{self, Class, EntryPoint, SOLUTION};
use super::items;
use super::method::{self, Method};
use super::module::is_declared_module;
use super::parse::{parsed, rejected};
use super::routine::Routine;
use super::types::{Aliases, Passing, Type};
use crate::base::files;
use crate::base::settings::Settings;

#[derive(Debug, Clone)]
pub struct Signature {
    pub(super) shape: Shape,
    /// Where the file is a checker for a solution of that shape, what is called in it.
    pub(super) checker: Option<CheckedCalls>,
    /// The site's node types that the file uses, in its signature or not.
    pub(super) used_nodes: Vec<&'static str>,
    /// The functions that the starter code has, where that is known.
    pub(super) starter_names: Vec<String>,
    pub(super) warnings: Vec<String>,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// One call of a method of `Solution`.
    Function { method: Method, answer: AnswerPlace },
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

/// The calls that a checker hears of. Each method `returns` what is judged, which may be an
/// argument that it changed.
#[derive(Debug, Clone)]
pub(super) struct CheckedCalls {
    /// Only of a design problem.
    pub constructor: Option<Method>,
    pub methods: Vec<Method>,
}

/// Where a function leaves its answer. An index is that of a `&mut` parameter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum AnswerPlace {
    Returned,
    InPlace(usize),
    FirstK(usize),
}

impl Signature {
    /// Reads the signature of a solution. `path` names `source` in errors.
    pub fn read(source: &str, path: &Path, settings: &Settings) -> Result<Self> {
        Self::of_file(&parsed(source, path)?, path, settings)
    }

    pub(super) fn of_file(file: &syn::File, path: &Path, settings: &Settings) -> Result<Self> {
        let entry = entry::choose(file, settings.entry.as_deref(), path)?;
        Self::of(file, entry, path, settings)
    }

    /// How the solution departs from the starter code.
    pub fn warnings(&self) -> &[String] {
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

    /// What a case starts with the arguments of: the method, or a design problem's constructor.
    pub fn first_call(&self) -> &Method {
        match &self.shape {
            Shape::Function { method, .. } | Shape::Routine(Routine { method, .. }) => method,
            Shape::Design(design) => &design.constructor,
        }
    }

    /// The methods that the site goes on to call in a design problem, without the user's helpers
    /// where the starter code is known.
    pub fn later_calls(&self) -> Vec<&Method> {
        let Shape::Design(design) = &self.shape else { return Vec::new() };
        let is_the_sites = |method: &&Method| {
            self.starter_names.is_empty() || self.starter_names.contains(&method.name)
        };
        design.methods.iter().filter(is_the_sites).collect()
    }

    /// Whether this is one of the problems whose special driver is imitated.
    pub fn is_routine(&self) -> bool {
        matches!(self.shape, Shape::Routine(_))
    }

    /// Whether a case is a series of calls on one object.
    pub fn is_design(&self) -> bool {
        matches!(self.shape, Shape::Design(_))
    }

    /// Whether `first_k` could be set: the method takes a `&mut` list and returns an integer.
    pub fn may_count(&self) -> bool {
        matches!(&self.shape, Shape::Function { method, .. } if method.counted_list().is_some())
    }

    fn of(file: &syn::File, entry: EntryPoint, path: &Path, settings: &Settings) -> Result<Self> {
        let aliases = Aliases::of(file);
        let shape = match entry {
            EntryPoint::Function(function) => match Routine::with_hidden_number(&function.sig) {
                Some(routine) => Shape::Routine(routine),
                None => {
                    let method = Method::of(&function.sig, &aliases);
                    let method = method.map_err(|error| rejected(path, &error))?;
                    Shape::Function {
                        answer: AnswerPlace::of(&method, settings.first_k, path)?,
                        method,
                    }
                }
            },
            EntryPoint::Design(class) => {
                let design = Design::of(&class, file, &aliases).map_err(|e| rejected(path, &e))?;
                let routine =
                    Routine::of_class(&design.class, &design.constructor, &design.methods);
                routine.map_or(Shape::Design(design), Shape::Routine)
            }
        };
        Ok(Self::new(shape, file, path))
    }

    pub(super) fn new(shape: Shape, file: &syn::File, path: &Path) -> Self {
        let mut used_nodes = vec!["ListNode", "TreeNode"];
        used_nodes.retain(|name| items::uses_sites_type(file, name, &|| is_declared_module(path)));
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
            let is_constructed_with = constructor.nodes().any(|used| used == node);
            is_constructed_with || (!borrows && !is_own)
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

impl AnswerPlace {
    fn of(method: &Method, first_k: bool, path: &Path) -> Result<Self> {
        if first_k {
            let Some(index) = method.counted_list() else {
                bail!(
                    "{}: `first_k` is set, but `{}` does not take a `&mut Vec` and return an \
                     integer; remove the setting from problem.toml",
                    files::shown(path),
                    method.name
                );
            };
            return Ok(Self::FirstK(index));
        }
        Ok(match method.in_place() {
            Some(index) if method.returns == Type::Unit => Self::InPlace(index),
            _ => Self::Returned,
        })
    }
}
