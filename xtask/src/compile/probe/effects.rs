//! What a drop or a call can do, from all the code that it reaches.

use rustc_hash::FxHashSet;

use super::ir::{IrModule, IrSymbol, SymbolKind};

/// The most that dropping a value does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DropEffect {
    /// It frees memory, which nothing can notice.
    None,
    /// It ends a borrow, a lock or a share of std's.
    Release,
    /// It closes a file or a pipe, which another program may notice but no other drop of std's.
    Close,
    /// It flushes, signals or the like, in std's code.
    Output,
    /// It runs other code, which touches something outside the value.
    Any,
}

/// Says of the function at an offset in the bundle whether it may reach anything by raw pointers.
/// In a published crate, those are taken to stay behind a safe interface.
pub type MayUseRawPointers<'o> = &'o dyn Fn(usize) -> bool;

/// The parts of std through which two values can share state.
const SHARING: [&str; 7] = [
    "core::cell::",
    "core::sync::",
    "alloc::rc::",
    "alloc::sync::",
    "std::sync::",
    "std::thread::",
    "std::io::stdio::Stdin",
];

/// The parts of std that only compute, apart from [`SHARING`], and what the compiler calls by itself.
const COMPUTING: [&str; 10] = [
    "core::",
    "alloc::",
    "hashbrown::",
    "std::collections::",
    "std::hash::",
    "std::io::error::",
    "__rustc::",
    "llvm.",
    "memcmp",
    "rust_eh_personality",
];

/// The parts of [`SHARING`] whose destructors do more than release.
const SIGNALLING: [&str; 3] = ["std::sync::mpmc::", "std::sync::mpsc::", "std::thread::"];

pub fn of_drop(module: &IrModule, glue: usize, has_raw_pointers: MayUseRawPointers) -> DropEffect {
    // With each symbol: whether a destructor that is not std's has led to it.
    let (mut waiting, mut seen) = (vec![(glue, false)], FxHashSet::default());
    let mut effect = DropEffect::None;
    while let Some((index, is_custom)) = waiting.pop() {
        let symbol = &module.symbols[index];
        let is_custom = symbol.start.is_some() || is_custom && !symbol.is_drop_glue();
        if !seen.insert((index, is_custom)) {
            continue;
        }
        effect = effect.max(match symbol.kind {
            _ if symbol.start.is_some_and(has_raw_pointers) => DropEffect::Any,
            SymbolKind::Constant | SymbolKind::Vtable => continue,
            _ if is_custom && touches_the_outside(symbol) => DropEffect::Any,
            _ if is_custom => DropEffect::None,
            _ => in_std(symbol),
        });
        if effect == DropEffect::Any {
            break;
        }
        waiting.extend(symbol.mentions.iter().map(|&next| (next, is_custom)));
        if symbol.calls_through_pointer {
            waiting.extend(dynamic_drops(module, symbol).map(|next| (next, false)));
        }
    }
    effect
}

/// Whether a call could tell that a borrow, a lock or a share has ended.
pub fn sees_releases(module: &IrModule, callee: usize) -> bool {
    let (mut waiting, mut seen) = (vec![callee], FxHashSet::default());
    while let Some(index) = waiting.pop() {
        let symbol = &module.symbols[index];
        let is_unknown = symbol.kind == SymbolKind::Declared && !is_of_std(symbol);
        if is_in(symbol, &SHARING) || symbol.calls_through_pointer || is_unknown {
            return true;
        }
        waiting.extend(symbol.mentions.iter().filter(|&&next| seen.insert(next)));
    }
    false
}

fn touches_the_outside(symbol: &IrSymbol) -> bool {
    // std's `<main::Node as Into<_>>::into` has its body here, as the bundle's own functions do.
    let is_own =
        symbol.start.is_some() || symbol.kind == SymbolKind::Defined && is_in(symbol, &["main::"]);
    let only_computes = is_own || is_in(symbol, &COMPUTING) && !is_in(symbol, &SHARING);
    symbol.kind == SymbolKind::Variable || symbol.calls_through_pointer || !only_computes
}

/// What a function does by itself, when only std's code has led to it. The rest of std's functions
/// serve its destructors.
fn in_std(symbol: &IrSymbol) -> DropEffect {
    let of_type = |path: &str| {
        let is_in = |modules: &[&str]| modules.iter().any(|module| path.starts_with(module));
        if is_in(&SIGNALLING) {
            DropEffect::Output
        } else if is_in(&SHARING) {
            DropEffect::Release
        } else if is_in(&COMPUTING) {
            DropEffect::None
        } else if is_in(&["std::fs::", "std::os::", "std::sys::fd::", "std::sys::fs::"]) {
            DropEffect::Close
        } else if path.starts_with("std::") {
            DropEffect::Output
        } else {
            DropEffect::Any
        }
    };
    if symbol.kind == SymbolKind::Declared && symbol.is_drop_glue() {
        // Its body is in another crate, so every type that it names counts.
        let words = symbol.name.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        words.filter(|word| word.contains("::")).map(of_type).max().unwrap_or(DropEffect::None)
    } else if symbol.name.ends_with(" as core::ops::drop::Drop>::drop") {
        of_type(owner(symbol))
    } else {
        DropEffect::None
    }
}

/// The drops that `caller` may reach through a vtable. One for a trait that has methods names them,
/// so a `Box<dyn BufRead>` is told from a `Box<dyn Write>`.
fn dynamic_drops<'m>(
    module: &'m IrModule,
    caller: &IrSymbol,
) -> impl Iterator<Item = usize> + use<'m> {
    let object = caller.name.split("dyn ").nth(1).and_then(|it| it.split([' ', '<', '>']).next());
    let has_methods = |name: &&str| name.starts_with("std::io::") || *name == "core::error::Error";
    let method = object.filter(has_methods).map(|name| format!(" as {name}>"));
    let fits = move |vtable: &&IrSymbol| {
        let mut entries = vtable.mentions.iter().map(|&entry| &module.symbols[entry].name);
        method.as_ref().is_none_or(|method| entries.any(|name| name.contains(method)))
    };
    let vtables =
        module.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Vtable).filter(fits);
    let entries = vtables.flat_map(|vtable| vtable.mentions.iter().copied());
    entries.filter(|&entry| module.symbols[entry].is_drop_glue())
}

/// The path that a function's name starts with: `core::cell::Cell…` for `<core::cell::Cell<u8>>::get`.
/// For a type with no path, such as `usize` or a tuple, it is `core::`.
fn owner(symbol: &IrSymbol) -> &str {
    let name = symbol.name.trim_start_matches('<');
    let is_path =
        name.split(['<', '>', ' ', '(', '[', '&', '*']).next().is_some_and(|it| it.contains("::"));
    if is_path || !symbol.name.starts_with('<') { name } else { "core::" }
}

fn is_in(symbol: &IrSymbol, modules: &[&str]) -> bool {
    modules.iter().any(|module| owner(symbol).starts_with(module))
}

fn is_of_std(symbol: &IrSymbol) -> bool {
    is_in(symbol, &COMPUTING) || is_in(symbol, &["std::"])
}
