//! Finds a `_` that is given for a const parameter, as in `Matrix::<_>::new()`.

use rustc_hash::FxHashMap;
use syn::visit::{self, Visit};
use syn::{GenericArgument, GenericParam, Generics, Ident, Type};

use super::SyntaxFinder;

/// What std has with const parameters, and which of its parameters those are.
const OF_STD: [(&str, &[bool]); 9] = [
    ("as_chunks", &[true]),
    ("as_chunks_mut", &[true]),
    ("first_chunk", &[true]),
    ("first_chunk_mut", &[true]),
    ("last_chunk", &[true]),
    ("last_chunk_mut", &[true]),
    ("split_first_chunk", &[true]),
    ("split_last_chunk", &[true]),
    ("from_fn", &[false, true, false]),
];

/// For each generic function and type of a name, whether each parameter is `const`.
#[derive(Default)]
pub struct ConstParameters(FxHashMap<String, Vec<Vec<bool>>>);

impl ConstParameters {
    pub fn of(file: &syn::File) -> Self {
        let mut all = ConstParameters::default();
        for (name, parameters) in OF_STD {
            all.0.insert(name.to_owned(), vec![parameters.to_vec()]);
        }
        all.visit_file(file);
        all
    }

    fn add(&mut self, name: &Ident, generics: &Generics) {
        let counted = generics.params.iter().filter(|it| !matches!(it, GenericParam::Lifetime(_)));
        let parameters = counted.map(|it| matches!(it, GenericParam::Const(_))).collect();
        self.0.entry(name.to_string()).or_default().push(parameters);
    }

    /// Whether it is so of everything of that name that takes `count` arguments.
    fn is_const(&self, name: &Ident, position: usize, count: usize) -> bool {
        let namesakes = self.0.get(&name.to_string()).into_iter().flatten();
        let mut fitting = namesakes.filter(|parameters| parameters.len() == count).peekable();
        fitting.peek().is_some() && fitting.all(|parameters| parameters[position])
    }
}

impl Visit<'_> for ConstParameters {
    fn visit_signature(&mut self, function: &syn::Signature) {
        self.add(&function.ident, &function.generics);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Struct(it) => self.add(&it.ident, &it.generics),
            syn::Item::Enum(it) => self.add(&it.ident, &it.generics),
            syn::Item::Type(it) => self.add(&it.ident, &it.generics),
            syn::Item::Trait(it) => self.add(&it.ident, &it.generics),
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

impl SyntaxFinder<'_> {
    pub(super) fn inferred_constants(
        &mut self,
        name: &Ident,
        list: &syn::AngleBracketedGenericArguments,
    ) {
        let counted = list.args.iter().filter(|it| !matches!(it, GenericArgument::Lifetime(_)));
        let arguments = Vec::from_iter(counted);
        for (position, argument) in arguments.iter().enumerate() {
            if matches!(argument, GenericArgument::Type(Type::Infer(_)))
                && self.parameters.is_const(name, position, arguments.len())
            {
                self.add(argument, "`_` for a const parameter", 89);
            }
        }
    }
}
