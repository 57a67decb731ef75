//! What the site calls in a solution, and with which types.

use std::path::Path;

use anyhow::{Result, ensure};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{FnArg, Pat, ReturnType};

use super::entry::{self, Class, Entry, SOLUTION};
use super::types::{Aliases, Passing, Type};
use crate::fault::Rejected;
use crate::files;
use crate::settings::Settings;

#[derive(Debug, Clone)]
pub struct Signature {
    pub(super) shape: Shape,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// One call of a method of `Solution`.
    Function { method: Method, answer: Answer },
    /// An object, and a series of calls on it.
    Design(Design),
}

#[derive(Debug, Clone)]
pub(super) struct Design {
    pub class: String,
    pub constructor: Method,
    pub methods: Vec<Method>,
    /// The methods that no case can call, each with the reason.
    pub uncallable: Vec<(String, String)>,
}

#[derive(Debug, Clone)]
pub(super) struct Method {
    /// Without the `r#` of a raw identifier.
    pub name: String,
    pub takes_self: bool,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

#[derive(Debug, Clone)]
pub(super) struct Parameter {
    pub name: String,
    pub holds: Type,
    pub passing: Passing,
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
        let file = parse_source(source).map_err(|error| rejected(path, &error))?;
        let entry = entry::choose(&file, settings.entry.as_deref(), path)?;
        Self::of(&file, entry, path, settings)
    }

    /// Reads the signature of a rival such as `brute.rs`, or `None` if it is an ordinary program.
    pub fn find(source: &str, path: &Path, settings: &Settings) -> Result<Option<Self>> {
        let file = parse_source(source).map_err(|error| rejected(path, &error))?;
        if entry::is_program(&file) {
            return Ok(None);
        }
        // `entry` was written for the solution, and the rival may name its method otherwise.
        let entry = entry::choose(&file, settings.entry.as_deref(), path)
            .or_else(|_| entry::choose(&file, None, path))?;
        Self::of(&file, entry, path, settings).map(Some)
    }

    /// The names that the site declares for this problem, and that a submission must not.
    pub fn supplied(&self) -> Vec<&'static str> {
        let (solution, methods) = match &self.shape {
            Shape::Function { method, .. } => (Some(SOLUTION), vec![method]),
            Shape::Design(design) => {
                (None, design.methods.iter().chain([&design.constructor]).collect())
            }
        };
        let mut names: Vec<_> =
            methods.into_iter().flat_map(Method::nodes).chain(solution).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The statement by which `algo` runs this solution under `cargo run`, if it can.
    pub fn runner(&self) -> Option<String> {
        let spelled = |method: &Method| match syn::parse_str::<syn::Ident>(&method.name) {
            Ok(_) => method.name.clone(),
            Err(_) => format!("r#{}", method.name),
        };
        match &self.shape {
            Shape::Function { method, .. } if method.takes_self => None,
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

    /// Whether `first_k` could be set: the method takes a `&mut` list and returns an integer.
    pub fn may_count(&self) -> bool {
        matches!(&self.shape, Shape::Function { method, .. } if method.counted_list().is_some())
    }

    fn of(file: &syn::File, entry: Entry, path: &Path, settings: &Settings) -> Result<Self> {
        let aliases = Aliases::of(file);
        let shape = match entry {
            Entry::Function(function) => {
                let method = Method::of(&function.sig, &aliases).map_err(|e| rejected(path, &e))?;
                Shape::Function { answer: method.answer(settings.first_k, path)?, method }
            }
            Entry::Design(class) => Shape::Design(
                Design::of(&class, file, &aliases).map_err(|error| rejected(path, &error))?,
            ),
        };
        Ok(Signature { shape })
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
            let is_own = entry::defines(file, node) && class.name != "Codec";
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

impl Method {
    fn of(written: &syn::Signature, aliases: &Aliases) -> syn::Result<Self> {
        let consumes = written.receiver().is_some_and(|this| this.reference.is_none());
        let generic = written.generics.params.len() > written.generics.lifetimes().count();
        if consumes || generic || written.asyncness.is_some() || written.unsafety.is_some() {
            let why = "the site cannot call a method that is generic, async or unsafe, or that \
                       takes `self` by value";
            return Err(syn::Error::new(written.ident.span(), why));
        }
        let resolve =
            |written: &syn::Type| aliases.resolve(written).ok_or_else(|| unknown(written));
        let mut parameters = Vec::new();
        for input in &written.inputs {
            let FnArg::Typed(input) = input else { continue };
            let name = match &*input.pat {
                Pat::Ident(binding) => binding.ident.unraw().to_string(),
                _ => "_".to_owned(),
            };
            match resolve(&input.ty)? {
                (Type::Unit, _) => return Err(unknown(&input.ty)),
                (holds, passing) => parameters.push(Parameter { name, holds, passing }),
            }
        }
        let returns = match &written.output {
            ReturnType::Default => Type::Unit,
            ReturnType::Type(_, written) => resolve(written)?.0,
        };
        let name = written.ident.unraw().to_string();
        Ok(Method { name, takes_self: written.receiver().is_some(), parameters, returns })
    }

    fn nodes(&self) -> impl Iterator<Item = &'static str> {
        let types = self.parameters.iter().map(|parameter| &parameter.holds);
        types.chain([&self.returns]).filter_map(Type::node)
    }

    fn in_place(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.passing == Passing::Mutable)
    }

    /// The parameter whose first k elements could be the answer, k being what is returned.
    pub fn counted_list(&self) -> Option<usize> {
        let is_list = |&index: &usize| matches!(self.parameters[index].holds, Type::Vec(_));
        self.in_place().filter(is_list).filter(|_| matches!(self.returns, Type::Integer(_)))
    }

    fn answer(&self, first_k: bool, path: &Path) -> Result<Answer> {
        let counted = self.counted_list().filter(|_| first_k);
        ensure!(
            !first_k || counted.is_some(),
            "{}: `first_k` is set, but `{}` does not take a `&mut Vec` and return an integer; \
             remove the setting from problem.toml",
            files::shown(path),
            self.name
        );
        let in_place = self.in_place().filter(|_| self.returns == Type::Unit);
        Ok(counted
            .map(Answer::FirstK)
            .or(in_place.map(Answer::InPlace))
            .unwrap_or(Answer::Returned))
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

fn unknown(written: &syn::Type) -> syn::Error {
    let text = written.span().source_text().unwrap_or_default();
    let why = format!(
        "a LeetCode case cannot hold `{text}`; write the type as an integer, f64, bool, char, \
         String, Option<Box<ListNode>>, Option<Rc<RefCell<TreeNode>>>, or a Vec of these"
    );
    syn::Error::new(written.span(), why)
}

fn rejected(path: &Path, error: &syn::Error) -> Rejected {
    let at = error.span().start();
    Rejected(format!("{}:{}:{}: {error}", files::shown(path), at.line, at.column + 1))
}
