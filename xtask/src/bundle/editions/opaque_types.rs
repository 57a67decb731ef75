//! From 2024, a returned `impl Trait` holds every lifetime in scope, and not only those that it
//! names. Going up, `use<…>` says which. Going down, a bound that every type meets names them all,
//! since `use<…>` would need Rust 1.82 and a name for each type parameter.
//!
//! ```text
//! fn indices<T>(all: &[T]) -> impl Sized                 // 2021
//! fn indices<T>(all: &[T]) -> impl use<T> + Sized        // The same in 2024.
//!
//! fn indices<T>(all: &[T]) -> impl Sized                 // 2024
//! fn indices<'l0, T>(all: &'l0 [T]) -> impl crate::LadleHolds<(&'l0 (),)> + Sized   // The same in 2021.
//! ```

use syn::visit::{self, Visit};
use syn::{ItemImpl, Signature, Type, TypeImplTrait, TypeParamBound};

use super::rewrites::Locator;
use super::{Change, Migration, crosses, moves_up};
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{DefId, DefKind};
use crate::bundle::references::generic_names;
use crate::bundle::types::Semantics;
use crate::syntax::{Token, Tokens, parse};

const HOLDS: &str =
    "\npub trait LadleHolds<T: ?Sized> {}\nimpl<T: ?Sized, U: ?Sized> LadleHolds<T> for U {}\n";

/// Rewrites a library's function that moves up. Its callers may rely on what it does not hold.
pub fn migrate(sema: &Semantics, id: DefId, migration: &mut Migration) {
    let krate = sema.map.crate_of(id);
    let is_wanted = krate != CrateId::SOLUTION && moves_up(sema.map, sema.map[krate].edition, 2024);
    let Some(function) = is_wanted.then(|| OpaqueFunction::of(sema, id)).flatten() else { return };
    for opaque in &function.output.opaque {
        let Some(bound) = function.bound_that_holds_the_named(opaque) else { continue };
        let (keyword, text, end) = with_bound(function.tokens, opaque, &bound);
        migration.replacements.push((function.tokens[keyword].span(), text));
        migration.prefixes.extend(end.map(|end| (function.tokens[end].span(), ")".to_owned())));
    }
}

/// The rewrite of any other function, with the index of its first `impl`.
pub fn rewrite(sema: &Semantics, id: DefId, locator: &Locator) -> Option<(usize, Vec<Change>)> {
    let krate = sema.map.crate_of(id);
    let is_older = moves_up(sema.map, sema.map[krate].edition, 2024);
    let function =
        OpaqueFunction::of(sema, id).filter(|_| !is_older || krate == CrateId::SOLUTION)?;
    let (mut first, mut changes) = (None, Vec::new());
    for opaque in &function.output.opaque {
        let bound = if is_older {
            function.bound_that_holds_the_named(opaque)
        } else {
            function.named_by(opaque).map(|_| function.bound_that_holds_all())
        };
        let Some(bound) = bound else { continue };
        let (keyword, text, end) = with_bound(function.tokens, opaque, &bound);
        changes.push(Change::new(locator.bytes(&(keyword..keyword + 1))?, text));
        if let Some(end) = end {
            changes.push(insertion(locator.end(end - 1)?, ")"));
        }
        first = first.or(Some(keyword));
    }
    if !is_older {
        changes.extend(function.naming_of_lifetimes(locator)?);
        changes.push(insertion(locator.bundle.text.len(), HOLDS));
    }
    Some((first?, changes))
}

fn insertion(at: usize, text: impl Into<String>) -> Change {
    Change::new(at..at, text)
}

/// The index of the keyword and its new text, and that of the token before which a `)` has to go.
fn with_bound(
    tokens: &[Token],
    opaque: &TypeImplTrait,
    bound: &str,
) -> (usize, String, Option<usize>) {
    let range = parse::range_of(opaque);
    // `&impl A + B` is ambiguous, and has to be `&(impl A + B)`.
    let before = tokens.before(range.start);
    if matches!(before, "&" | "mut" | "const") || before.starts_with('\'') {
        (range.start, format!("(impl {bound} +"), Some(range.end))
    } else {
        (range.start, format!("impl {bound} +"), None)
    }
}

/// A function that changes its edition and returns an `impl Trait`.
struct OpaqueFunction<'f> {
    tokens: &'f [Token],
    signature: &'f Signature,
    inputs: Mentions<'f>,
    output: Mentions<'f>,
    /// The lifetimes in scope that have names.
    lifetimes: Vec<String>,
    /// It is in an `impl Type<'_>`.
    has_unnamed_in_header: bool,
    /// Its type and constant parameters, less any `impl Trait` arguments.
    parameters: Vec<String>,
}

impl<'f> OpaqueFunction<'f> {
    /// `None` in a trait, and in an impl of one, where it has always held them all. Also in a
    /// macro's rules, which are left to the compiler's own suggestions.
    fn of(sema: &'f Semantics, id: DefId) -> Option<Self> {
        let (map, tokens) = (sema.map, &sema.map[sema.map[id].code]);
        let may_have_one = matches!(map[id].kind, DefKind::Function | DefKind::Member(_))
            && crosses(map, map[map.crate_of(id)].edition, 2024)
            && !map.is_expansion(map[id].code)
            && tokens.iter().any(|token| token.text == "impl");
        let (signature, _) = may_have_one.then(|| sema.ast.function(id))??;
        let owner = map.owner(id);
        let header: Option<&ItemImpl> = match owner {
            Some(owner) => Some(sema.ast.impl_header(owner).filter(|it| it.trait_.is_none())?),
            None => None,
        };
        let [mut inputs, mut output, mut of_header] = [(); 3].map(|()| Mentions::default());
        signature.inputs.iter().for_each(|input| inputs.visit_fn_arg(input));
        output.visit_return_type(&signature.output);
        header.iter().for_each(|header| of_header.visit_type(&header.self_ty));
        let generics = header.map(|it| &it.generics).into_iter().chain([&signature.generics]);
        let names = owner.into_iter().chain([id]).flat_map(|id| generic_names(map, id));
        Some(OpaqueFunction {
            tokens,
            signature,
            inputs,
            output,
            lifetimes: generics
                .flat_map(|it| it.lifetimes())
                .map(|it| it.lifetime.to_string())
                .collect(),
            has_unnamed_in_header: !of_header.elided.is_empty(),
            parameters: names.map(|name| name.to_string()).collect(),
        })
    }

    /// What it names, and so holds before 2024. `None` if it holds the same in both editions.
    fn named_by(&self, opaque: &'f TypeImplTrait) -> Option<Mentions<'f>> {
        let mut named = Mentions::default();
        opaque.bounds.iter().for_each(|bound| named.visit_type_param_bound(bound));
        let is_stated =
            opaque.bounds.iter().any(|it| matches!(it, TypeParamBound::PreciseCapture(_)));
        let holds_the_named = self.lifetimes.iter().all(|name| named.lifetimes.contains(name));
        let holds_the_elided = self.inputs.elided.len() <= usize::from(!named.elided.is_empty());
        let holds_the_header = named.has_self || !self.has_unnamed_in_header;
        let holds_all = holds_the_named && holds_the_elided && holds_the_header;
        (!is_stated && !holds_all).then_some(named)
    }

    /// `None` where `use<…>` cannot say it, which the compiler's suggestion then may.
    fn bound_that_holds_the_named(&self, opaque: &'f TypeImplTrait) -> Option<String> {
        let named = self.named_by(opaque)?;
        // `fn f(cells: Iter) -> impl Trait + '_` names a lifetime that no argument shows.
        let is_hidden = !named.elided.is_empty() && self.inputs.elided.is_empty();
        if named.has_self || is_hidden || !self.inputs.opaque.is_empty() {
            return None;
        }
        let mut held = self.lifetimes.clone();
        held.retain(|name| named.lifetimes.contains(name));
        held.extend((!named.elided.is_empty()).then(|| "'_".to_owned()));
        held.extend(self.parameters.iter().cloned());
        Some(format!("use<{}>", held.join(", ")))
    }

    fn new_lifetimes(&self) -> impl Iterator<Item = String> {
        (0..self.inputs.elided.len()).map(|index| format!("'l{index}"))
    }

    fn bound_that_holds_all(&self) -> String {
        let all = self.lifetimes.iter().cloned().chain(self.new_lifetimes());
        let mut held: Vec<String> = all.map(|name| format!("&{name} (),")).collect();
        held.extend(self.has_unnamed_in_header.then(|| "*const Self,".to_owned()));
        format!("crate::LadleHolds<({})>", held.join(" "))
    }

    /// Gives each lifetime that the arguments leave out its name.
    fn naming_of_lifetimes(&self, locator: &Locator) -> Option<Vec<Change>> {
        let (mut changes, names) = (Vec::new(), Vec::from_iter(self.new_lifetimes()));
        for (&index, name) in self.inputs.elided.iter().zip(&names) {
            changes.push(match self.tokens.at(index) {
                "&" => insertion(locator.end(index)?, format!("{name} ")),
                _ => Change::new(locator.bytes(&(index..index + 1))?, name),
            });
        }
        let name = parse::index_of(self.signature.ident.span());
        match self.tokens.at(name + 1) {
            _ if names.is_empty() => {}
            "<" => changes.push(insertion(locator.end(name + 1)?, names.join(", ") + ", ")),
            _ => changes.push(insertion(locator.end(name)?, format!("<{}>", names.join(", ")))),
        }
        Some(changes)
    }
}

/// The lifetimes and `impl Trait`s in some types.
#[derive(Default)]
struct Mentions<'a> {
    lifetimes: Vec<String>,
    /// The index of each `'_`, and of each `&` with no lifetime.
    elided: Vec<usize>,
    opaque: Vec<&'a TypeImplTrait>,
    has_self: bool,
}

impl<'a> Visit<'a> for Mentions<'a> {
    fn visit_lifetime(&mut self, lifetime: &'a syn::Lifetime) {
        match lifetime.to_string() {
            name if name == "'_" => self.elided.push(parse::index_of(lifetime.apostrophe)),
            name => self.lifetimes.push(name),
        }
    }

    fn visit_receiver(&mut self, receiver: &'a syn::Receiver) {
        match &receiver.kind {
            syn::ReceiverKind::Typed(_, of) => return self.visit_type(of),
            syn::ReceiverKind::Reference(_, Some(lifetime), _) => self.visit_lifetime(lifetime),
            syn::ReceiverKind::Reference(and, None, _) => {
                self.elided.push(parse::index_of(and.span))
            }
            _ => {}
        }
        self.has_self = true;
    }

    fn visit_type(&mut self, of: &'a Type) {
        match of {
            Type::Reference(reference) if reference.lifetime.is_none() => {
                self.elided.push(parse::index_of(reference.and_token.span))
            }
            Type::ImplTrait(opaque) => self.opaque.push(opaque),
            Type::Path(path) => self.has_self |= path.path.segments[0].ident == "Self",
            Type::FnPtr(_) => return,
            _ => {}
        }
        visit::visit_type(self, of);
    }

    /// The elided lifetimes of `Fn(&T)` are its own.
    fn visit_parenthesized_generic_arguments(
        &mut self,
        arguments: &'a syn::ParenthesizedGenericArguments,
    ) {
        let mut inner = Mentions::default();
        visit::visit_parenthesized_generic_arguments(&mut inner, arguments);
        self.lifetimes.extend(inner.lifetimes);
    }
}
