//! One method's parameters and result, as the types that a case holds.

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{FnArg, Pat, ReturnType};

use super::types::{Aliases, Passing, Type};

#[derive(Debug, Clone)]
pub struct Method {
    /// Without the `r#` of a raw identifier.
    pub name: String,
    pub takes_self: bool,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    pub holds: Type,
    pub passing: Passing,
}

impl Method {
    pub fn of(written: &syn::Signature, aliases: &Aliases) -> syn::Result<Self> {
        let consumes = written.receiver().is_some_and(|this| !is_reference(this));
        let generic = written.generics.params.len() > written.generics.lifetimes().count();
        let is_unsafe = matches!(written.safety, syn::Safety::Unsafe(_));
        if consumes || generic || written.asyncness.is_some() || is_unsafe {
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

    pub fn nodes(&self) -> impl Iterator<Item = &'static str> {
        let types = self.parameters.iter().map(|parameter| &parameter.holds);
        types.chain([&self.returns]).filter_map(Type::node)
    }

    pub fn in_place(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.passing == Passing::Mutable)
    }

    /// The parameter whose first k elements could be the answer, k being what is returned.
    pub fn counted_list(&self) -> Option<usize> {
        let is_list = |&index: &usize| matches!(self.parameters[index].holds, Type::Vec(_));
        self.in_place().filter(is_list).filter(|_| matches!(self.returns, Type::Integer(_)))
    }
}

/// `name` as it is written in code: with `r#` if it is a keyword.
pub fn spelled(name: &str) -> String {
    match name == "_" || syn::parse_str::<syn::Ident>(name).is_ok() {
        true => name.to_owned(),
        false => format!("r#{name}"),
    }
}

fn unknown(written: &syn::Type) -> syn::Error {
    let text = written.span().source_text().unwrap_or_default();
    let why = format!(
        "a LeetCode case cannot hold `{text}`; write the type as an integer, f64, bool, char, \
         String, Option<Box<ListNode>>, Option<Rc<RefCell<TreeNode>>>, NestedInteger, or a Vec \
         of these"
    );
    syn::Error::new(written.span(), why)
}

/// Whether it is `&self` or `&mut self`.
pub fn is_reference(receiver: &syn::Receiver) -> bool {
    matches!(receiver.kind, syn::ReceiverKind::Reference(..))
}
