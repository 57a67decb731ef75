//! The local variables that are in scope, as far as their declarations tell.

use syn::visit::Visit;
use syn::{Expr, Pat, Type};

use crate::syntax::parse::ungrouped;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Declared {
    Reference,
    /// A `Vec` or a type parameter, whose `into_iter` is the same in every edition.
    NoArray,
    Unknown,
}

#[derive(Default)]
pub struct Variables {
    /// The innermost comes last.
    pub all: Vec<(String, Declared)>,
    pub type_parameters: Vec<String>,
}

impl Variables {
    /// Adds those of a pattern, which is matched against `value`.
    pub fn bind(&mut self, pattern: &Pat, value: Option<&Expr>) {
        let (whole, declared) = match (pattern, value) {
            (Pat::Type(typed), _) => (&*typed.pat, self.of_type(&typed.ty)),
            (_, Some(value)) => (pattern, of_value(value)),
            (_, None) => (pattern, Declared::Unknown),
        };
        self.bind_as(whole, declared);
    }

    pub fn bind_as(&mut self, pattern: &Pat, declared: Declared) {
        let is_plain =
            matches!(pattern, Pat::Ident(it) if it.by_ref.is_none() && it.subpat.is_none());
        let mut names = BoundNames::default();
        names.visit_pat(pattern);
        let declared = if is_plain { declared } else { Declared::Unknown };
        self.all.extend(names.0.into_iter().map(|name| (name, declared)));
    }

    /// Notes a name that may be a new variable from here on, or may be what it was.
    pub fn may_be_declared(&mut self, name: &str) {
        match self.named(name) {
            Some(index) => self.all[index].1 = Declared::Unknown,
            None if name != "None" => self.all.push((name.to_owned(), Declared::Unknown)),
            None => {}
        }
    }

    pub fn of_type(&self, of: &Type) -> Declared {
        match ungrouped(of) {
            Type::Reference(_) => Declared::Reference,
            Type::ImplTrait(_) => Declared::NoArray,
            Type::Path(path) if path.qself.is_none() && path.path.segments.len() == 1 => {
                let name = path.path.segments[0].ident.to_string();
                let is_known = name == "Vec" || self.type_parameters.contains(&name);
                if is_known { Declared::NoArray } else { Declared::Unknown }
            }
            _ => Declared::Unknown,
        }
    }

    /// The index of the variable that `expr` is.
    pub fn find(&self, expr: &Expr) -> Option<usize> {
        match expr {
            Expr::Path(path) => self.named(&path.path.get_ident()?.to_string()),
            Expr::Group(syn::ExprGroup { expr, .. }) | Expr::Paren(syn::ExprParen { expr, .. }) => {
                self.find(expr)
            }
            _ => None,
        }
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.all.iter().rposition(|(own, _)| own == name)
    }

    pub fn declared(&self, expr: &Expr) -> Declared {
        self.find(expr).map_or_else(|| of_value(expr), |index| self.all[index].1)
    }
}

fn of_value(value: &Expr) -> Declared {
    match value {
        Expr::Reference(_) => Declared::Reference,
        Expr::Range(_) => Declared::NoArray,
        Expr::Macro(call) if call.mac.path.is_ident("vec") => Declared::NoArray,
        Expr::Call(call) => match &*call.func {
            Expr::Path(path) if is_new_vec(&path.path) => Declared::NoArray,
            _ => Declared::Unknown,
        },
        _ => Declared::Unknown,
    }
}

fn is_new_vec(path: &syn::Path) -> bool {
    let names: Vec<String> = path.segments.iter().map(|it| it.ident.to_string()).collect();
    matches!(&names[..], [of, function]
        if of == "Vec" && ["new", "with_capacity", "from", "from_iter"].contains(&function.as_str()))
}

#[derive(Default)]
struct BoundNames(Vec<String>);

impl Visit<'_> for BoundNames {
    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        // A constant looks like a variable too, but borrowing one does no harm.
        let name = binding.ident.to_string();
        self.0.extend((name != "None").then_some(name));
        syn::visit::visit_pat_ident(self, binding);
    }
}
