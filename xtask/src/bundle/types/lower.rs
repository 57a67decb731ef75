//! Turns the syntax of a type into a [`Type`].

use syn::{GenericArgument, GenericParam, Item, PathArguments};

use super::{ImplIndex, Semantics, StdKind, Type, bounds, scopes, signatures, std_types};
use crate::bundle::def_map::{DefId, DefKind, DefMap, Position};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::std_library;
use crate::syntax::{Symbol, Token, outline, parse};

/// The parameters that a definition can name. The nth is [`Type::Var`] n.
pub struct Generics {
    /// A trait's start with `Self`. A member's start with those of its impl or trait.
    pub names: Vec<Symbol>,
    /// The impl, trait or type that says what `Self` is.
    pub(super) owner: DefId,
}

impl Generics {
    pub fn of(map: &DefMap, id: DefId) -> Self {
        let declared = |id: DefId| outline::generic_names(&map[map[id].code], map[id].name_index);
        let owner = map.owner(id).unwrap_or(id);
        let mut names = declared(owner);
        if matches!(map[owner].kind, DefKind::Trait) {
            names.insert(0, Symbol::new("Self"));
        }
        if owner != id {
            names.extend(declared(id));
        }
        Generics { names, owner }
    }
}

#[derive(Clone, Copy)]
pub struct Lower<'l> {
    pub sema: &'l Semantics<'l>,
    pub generics: &'l Generics,
    /// What the syntax was parsed from.
    pub tokens: &'l [Token],
    pub position: Position,
}

impl<'l> Lower<'l> {
    /// For the syntax of the definition `id`.
    pub fn new(sema: &'l Semantics<'l>, generics: &'l Generics, id: DefId) -> Self {
        let def = &sema.map[id];
        Lower { sema, generics, tokens: &sema.map[def.code], position: def.position }
    }

    pub fn of(self, syntax: &syn::Type) -> Type {
        use syn::Type as Syntax;
        match syntax {
            Syntax::Group(syn::TypeGroup { elem, .. })
            | Syntax::Paren(syn::TypeParen { elem, .. })
            | Syntax::Reference(syn::TypeReference { elem, .. }) => self.of(elem),
            Syntax::Array(syn::TypeArray { elem, .. })
            | Syntax::Slice(syn::TypeSlice { elem, .. }) => {
                Type::std(StdKind::Slice, vec![self.of(elem)])
            }
            Syntax::Ptr(pointer) => Type::std(StdKind::Pointer, vec![self.of(&pointer.elem)]),
            Syntax::Tuple(tuple) => {
                Type::std(StdKind::Tuple, tuple.elems.iter().map(|of| self.of(of)).collect())
            }
            Syntax::Never(_) => Type::Never,
            Syntax::FnPtr(function) => self.returned(&function.output).loosened(),
            Syntax::ImplTrait(syn::TypeImplTrait { bounds, .. })
            | Syntax::TraitObject(syn::TypeTraitObject { bounds, .. }) => {
                Type::among([&Type::Param, &bounds::fixed_by(self, bounds)])
            }
            Syntax::Path(syn::TypePath { qself: None, path, .. }) => {
                Type::join_all(self.path(path, path.segments.len(), false))
            }
            _ => Type::Unknown,
        }
    }

    pub fn returned(self, syntax: &syn::ReturnType) -> Type {
        match syntax {
            syn::ReturnType::Default => Type::UNIT,
            syn::ReturnType::Type(_, of) => self.of(of),
        }
    }

    /// The types that `cfg` may choose for the first `length` segments. In an expression, the
    /// arguments that are not written are inferred, and in a type they have their defaults.
    pub fn path(self, syntax: &syn::Path, length: usize, is_in_expression: bool) -> Vec<Type> {
        let Semantics { map, resolver, host, .. } = self.sema;
        let mut path = parse::path_of(self.tokens, syntax);
        path.segments.truncate(length);
        let parameter = self.generics.names.iter().rposition(|&name| name == path.first());
        let (owner, scope) = (self.generics.owner, self.position.scope);
        match (parameter, &path.segments[..]) {
            _ if path.is_global => {}
            (Some(index), &[name])
                if !scopes::may_hide_parameter(self.sema, owner, name, scope) =>
            {
                return vec![Type::Var(index)];
            }
            (Some(_), _) => return vec![Type::Unknown],
            (None, [first]) if *first == "Self" => return vec![self.self_type()],
            (None, &[first, name]) if first == "Self" => {
                return vec![signatures::associated_type(self.sema, owner, name)];
            }
            _ => {}
        }
        let written = &syntax.segments[length - 1].arguments;
        if host.declares(path.last()) || matches!(written, PathArguments::Parenthesized(_)) {
            return vec![Type::Unknown];
        }
        let given = (!is_in_expression || !written.is_none()).then(|| self.arguments(written));
        let of_std = |name: Symbol| match std_library::is_trait(&name) {
            true => Type::Unknown,
            false => std_types::named(std_library::last_segment(name.as_str()), given.clone()),
        };
        let mut ends = resolver.resolve(&path, Namespace::Type, self.position).ends;
        // A name that a glob from std offered as well as a bundled one would be ambiguous.
        let count = ends.len();
        ends.retain(|&(res, _)| res != Res::Unknown);
        if ends.is_empty() {
            let may_be_hidden = count > 0
                && !std_library::is_in_prelude(&path.last())
                && ImplIndex::of(self.sema).has_opaque_scope;
            return vec![if may_be_hidden { Type::Unknown } else { of_std(path.last()) }];
        }
        let of_end = |(res, end)| match res {
            Res::Std(name) if end == length => of_std(name),
            Res::Def(id) if end == length && !host.declares(map[id].name) => match map[id].kind {
                DefKind::Adt(_) => Type::Adt(id, self.completed(id, given.clone())),
                DefKind::TypeAlias => {
                    target(self.sema, id).given(&self.completed(id, given.clone()))
                }
                _ => Type::Unknown,
            },
            _ => Type::Unknown,
        };
        ends.into_iter().map(of_end).collect()
    }

    /// The type and constant arguments between `<` and `>`.
    pub fn arguments(self, syntax: &PathArguments) -> Vec<Type> {
        match syntax {
            PathArguments::AngleBracketed(list) => self.list(list),
            _ => Vec::new(),
        }
    }

    pub fn list(self, syntax: &syn::AngleBracketedGenericArguments) -> Vec<Type> {
        let lowered = |argument: &GenericArgument| match argument {
            GenericArgument::Type(of) => Some(self.constant_or_type(of)),
            GenericArgument::Const(_) => Some(Type::FOREIGN),
            _ => None,
        };
        syntax.args.iter().filter_map(lowered).collect()
    }

    /// In `Array<SIZE>`, a constant is written as a type is. It then reads as a type of std's.
    fn constant_or_type(self, syntax: &syn::Type) -> Type {
        match self.of(syntax) {
            Type::Std(StdKind::Other, arguments) if arguments.is_empty() => Type::FOREIGN,
            other => other,
        }
    }

    /// One argument for each parameter of `id`. A trait's start with its `Self`.
    pub fn completed(self, id: DefId, given: Option<Vec<Type>>) -> Vec<Type> {
        let generics = Generics::of(self.sema.map, id);
        let Some(mut arguments) = given else { return vec![Type::Unknown; generics.names.len()] };
        arguments.truncate(generics.names.len());
        if arguments.len() < generics.names.len() {
            let defaults = self.sema.types.defaults.get(id, || defaults(self.sema, &generics, id));
            while arguments.len() < generics.names.len() {
                let default = defaults.get(arguments.len());
                arguments.push(default.map_or(Type::Unknown, |of| of.given(&arguments)));
            }
        }
        arguments
    }

    pub fn self_type(self) -> Type {
        let owner = self.generics.owner;
        match self.sema.map[owner].kind {
            DefKind::Trait => Type::Var(0),
            DefKind::Impl => target(self.sema, owner),
            DefKind::Adt(_) => {
                Type::Adt(owner, (0..self.generics.names.len()).map(Type::Var).collect())
            }
            _ => Type::Unknown,
        }
    }
}

/// What the alias `id` stands for, or the self type of the impl `id`.
pub fn target(sema: &Semantics, id: DefId) -> Type {
    sema.types.targets.get(id, || {
        let syntax = match sema.ast.item(id) {
            Some(Item::Type(alias)) => &alias.ty,
            Some(Item::Impl(header)) => &header.self_ty,
            _ => return Type::Unknown,
        };
        Lower::new(sema, &Generics::of(sema.map, id), id).of(syntax)
    })
}

/// The default of each parameter of a type, an alias or a trait.
fn defaults(sema: &Semantics, generics: &Generics, id: DefId) -> Vec<Type> {
    let (declared, mut defaults) = match sema.ast.item(id) {
        Some(Item::Struct(item)) => (&item.generics, Vec::new()),
        Some(Item::Enum(item)) => (&item.generics, Vec::new()),
        Some(Item::Union(item)) => (&item.generics, Vec::new()),
        Some(Item::Type(item)) => (&item.generics, Vec::new()),
        Some(Item::Trait(item)) => (&item.generics, vec![Type::Unknown]),
        _ => return Vec::new(),
    };
    let lower = Lower::new(sema, generics, id);
    for parameter in &declared.params {
        match parameter {
            GenericParam::Type(own) => {
                defaults.push(own.default.as_ref().map_or(Type::Unknown, |(_, of)| lower.of(of)))
            }
            GenericParam::Const(_) => defaults.push(Type::FOREIGN),
            GenericParam::Lifetime(_) => {}
        }
    }
    defaults
}
