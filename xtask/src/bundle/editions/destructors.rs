//! Guesses, from names and signatures, which values do something that shows when they are dropped.

use std::cell::OnceCell;

use quote::ToTokens;
use rustc_hash::{FxHashMap, FxHashSet};
use syn::visit::{self, Visit};
use syn::{Block, Expr, Item, ReturnType, Stmt, Type};

use crate::bundle::def_map::{DefId, DefKind};
use crate::bundle::semantics::Semantics;
use crate::bundle::syntax::std_macros::arguments;
use crate::bundle::syntax::{Class, Symbol, Token, Tokens};

/// What dropping a value does. A value with several parts has the greatest of theirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Destructor {
    /// It ends a shared borrow or a read lock.
    SharedGuard,
    /// It ends a mutable borrow or a lock.
    ExclusiveGuard,
    /// It flushes a buffer, or runs a bundled `Drop`.
    Effect,
}

use Destructor::{Effect, ExclusiveGuard, SharedGuard};

const STANDARD_TYPES: [(&str, Destructor); 8] = [
    ("BufWriter", Effect),
    ("LineWriter", Effect),
    ("Ref", SharedGuard),
    ("RwLockReadGuard", SharedGuard),
    ("RefMut", ExclusiveGuard),
    ("MutexGuard", ExclusiveGuard),
    ("RwLockWriteGuard", ExclusiveGuard),
    ("StdinLock", ExclusiveGuard),
];

/// The guards that some code may take.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Acquired {
    pub strongest: Option<Destructor>,
    /// It uses `try_lock` or the like, and so goes on when a guard is held already.
    pub tries: bool,
}

pub struct Destructors<'t> {
    sema: &'t Semantics<'t>,
    live: &'t [DefId],
    types: FxHashMap<String, Destructor>,
    /// What functions return, by `name`, by `Type::name` and, for a method, by `.name`.
    results: FxHashMap<String, Option<Destructor>>,
    /// The bare names of those types, and of the functions that return one.
    names: OnceCell<FxHashSet<Symbol>>,
    /// `read` and `write` are common names, and are taken for locks only where there is one.
    has_rwlock: bool,
    /// These two are by the name of a function or a macro, and are seldom needed.
    code: OnceCell<FxHashMap<&'t str, String>>,
    acquired: OnceCell<FxHashMap<String, Acquired>>,
}

impl<'t> Destructors<'t> {
    pub fn new(sema: &'t Semantics<'t>, live: &'t [DefId]) -> Self {
        let map = sema.map;
        let mut types = STANDARD_TYPES.map(|(name, drop)| (name.to_owned(), drop)).to_vec();
        // A bundled type called `Ref` is not std's.
        types.retain(|(name, _)| {
            !live
                .iter()
                .any(|&id| matches!(map[id].kind, DefKind::Adt(_)) && map[id].name == name.as_str())
        });
        let mut known = Destructors {
            sema,
            live,
            types: types.into_iter().collect(),
            results: FxHashMap::default(),
            has_rwlock: map.sources.files().any(|(_, file)| file.text.contains("RwLock")),
            names: OnceCell::new(),
            code: OnceCell::new(),
            acquired: OnceCell::new(),
        };
        // The `Drop` of a third-party container, such as `SmallVec`, only frees memory. Those are
        // added last, so that a struct which holds one does not count.
        let (published, own): (Vec<DefId>, Vec<DefId>) =
            live.iter().partition(|&&id| map[map.crate_of(id)].third_party);
        known.add_drop_impls(&own);
        while known.add_containers() {}
        known.add_drop_impls(&published);
        // A second pass, for an `impl Write` that another function makes.
        for &id in live.iter().chain(live) {
            known.add_result(id);
        }
        known
    }

    fn add_drop_impls(&mut self, defs: &[DefId]) {
        for &id in defs {
            if let Some(header) = self.sema.ast.impl_header(id)
                && header.trait_.iter().any(|(_, path, _)| last_name(path) == "Drop")
                && let Some(name) = type_name(&header.self_ty)
            {
                self.types.insert(name, Effect);
            }
        }
    }

    /// Adds the types, aliases and renamed imports that hold a known type. Says if any was new.
    fn add_containers(&mut self) -> bool {
        let of_fields = |known: &Self, fields: &syn::Fields| {
            fields.iter().filter_map(|field| known.of_type(&field.ty)).max()
        };
        let mut has_grown = false;
        for &id in self.live {
            let def = &self.sema.map[id];
            let is_type = matches!(def.kind, DefKind::Adt(_) | DefKind::TypeAlias);
            let held = match (&def.kind, is_type.then(|| self.sema.ast.item(id)).flatten()) {
                (DefKind::Import(import), _) => {
                    self.types.get(import.path.last().as_str()).copied()
                }
                (_, Some(Item::Type(alias))) => self.of_type(&alias.ty),
                (_, Some(Item::Struct(item))) => of_fields(self, &item.fields),
                (_, Some(Item::Enum(item))) => item
                    .variants
                    .iter()
                    .filter_map(|variant| of_fields(self, &variant.fields))
                    .max(),
                _ => None,
            };
            if let Some(held) = held.filter(|held| Some(held) > self.types.get(def.name.as_str())) {
                self.types.insert(def.name.to_string(), held);
                has_grown = true;
            }
        }
        has_grown
    }

    fn add_result(&mut self, id: DefId) {
        let (map, owner) = (self.sema.map, self.owner(id));
        if !matches!(map[id].kind, DefKind::Function | DefKind::Member(_)) {
            return;
        }
        // Most functions need no parsing to show that they have no bearing on any known type.
        let tokens = &map[map[id].code];
        let mut words = tokens[..tokens.partner(tokens.len() - 1)]
            .iter()
            .map(|token| token.text.as_str())
            .chain(owner.as_deref());
        let may_matter =
            words.any(|word| matches!(word, "impl" | "dyn") || self.types.contains_key(word));
        let Some((signature, body)) = may_matter.then(|| self.sema.ast.function(id)).flatten()
        else {
            return;
        };
        let result = match &signature.output {
            ReturnType::Default => None,
            ReturnType::Type(_, result) => {
                let Owned { names, is_opaque } = Owned::by(result);
                let names = names.iter().map(|name| match &owner {
                    Some(owner) if name == "Self" => owner,
                    _ => name,
                });
                let hidden = is_opaque.then(|| self.made_in(body)).flatten();
                names.filter_map(|name| self.types.get(name).copied()).chain(hidden).max()
            }
        };
        let name = &signature.ident;
        let path = owner.map_or(name.to_string(), |owner| format!("{owner}::{name}"));
        let method = signature.receiver().map(|_| format!(".{name}"));
        for key in method.into_iter().chain([path]) {
            let known = self.results.entry(key).or_default();
            *known = result.max(*known);
        }
    }

    fn made_in(&self, body: &Block) -> Option<Destructor> {
        let values = body.stmts.iter().filter_map(|statement| match statement {
            Stmt::Local(local) => Some(&*local.init.as_ref()?.expr),
            Stmt::Expr(value, None) => Some(value),
            _ => None,
        });
        values.filter_map(|value| self.of_value(value)).max()
    }

    /// The name of the type whose impl holds the function `id`.
    fn owner(&self, id: DefId) -> Option<String> {
        type_name(&self.sema.ast.impl_header(self.sema.map.owner(id)?)?.self_ty)
    }

    /// Whether any word of `tokens` is a type or a function whose value has a destructor.
    pub fn may_be_in(&self, tokens: &[Token]) -> bool {
        let names = self.names.get_or_init(|| {
            let functions = self.results.iter().filter(|(_, result)| result.is_some());
            let functions = functions.filter_map(|(path, _)| path.rsplit([':', '.']).next());
            functions.chain(self.types.keys().map(String::as_str)).map(Symbol::new).collect()
        });
        let mut words = tokens.iter().filter(|token| token.class == Class::Word);
        words.any(|word| names.contains(&word.text) || self.guard_of(&word.text).is_some())
    }

    /// Of `Self` in the function `id`.
    pub fn of_self(&self, id: DefId) -> Option<Destructor> {
        self.types.get(&self.owner(id)?).copied()
    }

    pub fn of_type(&self, of: &Type) -> Option<Destructor> {
        Owned::by(of).names.iter().filter_map(|name| self.types.get(name).copied()).max()
    }

    /// Of the new value that `expr` makes. A variable or a field makes none.
    pub fn of_value(&self, expr: &Expr) -> Option<Destructor> {
        let of_all = |parts: &mut dyn Iterator<Item = &Expr>| {
            parts.filter_map(|part| self.of_value(part)).max()
        };
        match expr {
            Expr::Call(call) => {
                let Expr::Path(callee) = &*call.func else { return None };
                let name = last_name(&callee.path);
                let wraps = name == "new" || name.starts_with(char::is_uppercase);
                let wrapped = of_all(&mut call.args.iter().filter(|_| wraps));
                self.of_call(&callee.path).max(wrapped)
            }
            Expr::MethodCall(call) if is_unwrapping(call) => self.of_value(&call.receiver),
            Expr::MethodCall(call) => {
                let name = call.method.to_string();
                let standard = self.guard_of(&name).filter(|_| call.args.is_empty());
                self.results.get(&format!(".{name}")).copied().flatten().max(standard)
            }
            Expr::Path(unit) => self.types.get(&last_name(&unit.path)).copied(),
            Expr::Struct(literal) => {
                let fields = of_all(&mut literal.fields.iter().map(|field| &field.expr));
                self.of_call(&literal.path).max(fields)
            }
            Expr::Tuple(tuple) => of_all(&mut tuple.elems.iter()),
            Expr::Array(array) => of_all(&mut array.elems.iter()),
            Expr::Macro(call) if call.mac.path.is_ident("vec") => {
                of_all(&mut arguments(&call.mac).iter())
            }
            Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Group(syn::ExprGroup { expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. }) => self.of_value(expr),
            _ => None,
        }
    }

    /// `make(…)`, `Loud(…)`, `Loud::new(…)` or `BufWriter::new(…)`.
    fn of_call(&self, path: &syn::Path) -> Option<Destructor> {
        let names: Vec<String> =
            path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        let of_type = |name: &String| self.types.get(name).copied();
        match &names[..] {
            [.., owner, name] if owner.starts_with(char::is_uppercase) => {
                let bundled = self.results.get(&format!("{owner}::{name}"));
                bundled.copied().unwrap_or_else(|| of_type(owner))
            }
            [.., name] => self.results.get(name).copied().unwrap_or_else(|| of_type(name)),
            [] => None,
        }
    }

    /// The guard that std's method of this name returns.
    pub fn guard_of(&self, method: &str) -> Option<Destructor> {
        match method.strip_prefix("try_").unwrap_or(method) {
            "borrow" => Some(SharedGuard),
            "borrow_mut" | "lock" => Some(ExclusiveGuard),
            "read" if self.has_rwlock => Some(SharedGuard),
            "write" if self.has_rwlock => Some(ExclusiveGuard),
            _ => None,
        }
    }

    /// The guards that `code` may take, by itself or through any function or macro that it names.
    pub fn acquired_by(&self, code: &str) -> Acquired {
        self.acquired_with(code, self.acquired.get_or_init(|| self.acquired_by_name()))
    }

    fn acquired_with(&self, code: &str, by_name: &FxHashMap<String, Acquired>) -> Acquired {
        let mut all = Acquired::default();
        for word in code.split(|c: char| !c.is_alphanumeric() && c != '_') {
            let own = self.guard_of(word.strip_prefix("with_").unwrap_or(word));
            let called = by_name.get(word).copied().unwrap_or_default();
            all.strongest = all.strongest.max(own).max(called.strongest);
            all.tries |= called.tries || own.is_some() && word.starts_with("try_");
        }
        all
    }

    /// The bodies of the functions and macros of this name.
    pub fn code_of(&self, name: &str) -> Option<&str> {
        self.code.get_or_init(|| self.code_by_name()).get(name).map(String::as_str)
    }

    fn code_by_name(&self) -> FxHashMap<&'t str, String> {
        let mut code = FxHashMap::<&str, String>::default();
        for &id in self.live {
            let body = match (&self.sema.map[id].kind, self.sema.ast.function(id)) {
                (DefKind::Macro(definition), _) => {
                    let words =
                        self.sema.map[definition.rules].iter().map(|token| token.text.as_str());
                    words.collect::<Vec<_>>().join(" ")
                }
                (_, Some((_, body))) => body.to_token_stream().to_string(),
                _ => continue,
            };
            code.entry(self.sema.map[id].name.as_str()).or_default().extend([&body, " "]);
        }
        code
    }

    fn acquired_by_name(&self) -> FxHashMap<String, Acquired> {
        let code = self.code.get_or_init(|| self.code_by_name());
        let (mut by_name, mut has_grown) = (FxHashMap::default(), true);
        while std::mem::take(&mut has_grown) {
            for (name, code) in code {
                let acquired = self.acquired_with(code, &by_name);
                has_grown |= by_name.insert(name.to_string(), acquired) != Some(acquired);
            }
        }
        by_name
    }
}

/// Whether the call takes its receiver, and gives the value inside it.
pub fn is_unwrapping(call: &syn::ExprMethodCall) -> bool {
    let name = call.method.to_string();
    name.starts_with("unwrap") || matches!(&*name, "expect" | "ok" | "into")
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

fn type_name(of: &Type) -> Option<String> {
    match of {
        Type::Path(path) => Some(last_name(&path.path)),
        Type::Group(group) => type_name(&group.elem),
        _ => None,
    }
}

/// The types of which a value may own one: `Option` and `A`, but not `B`, in `(Option<A>, &B)`.
#[derive(Default)]
struct Owned {
    names: Vec<String>,
    /// It has an `impl Trait` or a `dyn Trait`.
    is_opaque: bool,
}

impl Owned {
    fn by(of: &Type) -> Self {
        let mut owned = Owned::default();
        owned.visit_type(of);
        owned
    }
}

impl Visit<'_> for Owned {
    fn visit_type(&mut self, of: &Type) {
        match of {
            Type::Reference(_) | Type::Ptr(_) | Type::BareFn(_) => {}
            Type::ImplTrait(_) | Type::TraitObject(_) => self.is_opaque = true,
            _ => {
                self.names.extend(type_name(of));
                visit::visit_type(self, of);
            }
        }
    }
}
