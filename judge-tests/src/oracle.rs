//! The compiler as an oracle for cuts: a pruned bundle calls the same functions as the whole one.
//!
//! Without optimisation, the compiler writes out each function that `main` can reach, under a name
//! that has its impl and its type arguments. So where a cut has made a call mean something else,
//! the object files differ, whether or not a test runs that call or prints its result.

use std::collections::{BTreeMap, BTreeSet};

use object::{
    Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex, SectionKind, SymbolKind,
};

/// What rustc needs, besides `--emit=obj`, to make an object file that can be compared. Without
/// LLVM's passes, even an `#[inline(always)]` function stays one.
pub const RUSTC_FLAGS: [&str; 6] = [
    "--crate-name=main",
    "-Copt-level=0",
    "-Ccodegen-units=1",
    "-Csymbol-mangling-version=v0",
    "-Cno-prepopulate-passes",
    "-Cembed-bitcode=no",
];

/// The functions of a program, each with the functions and statics that its code names.
pub struct CallGraph(BTreeMap<String, BTreeSet<String>>);

impl CallGraph {
    pub fn read(object_file: &[u8]) -> object::Result<Self> {
        let file = object::File::parse(object_file)?;
        // The functions of each section, by address.
        let mut functions = BTreeMap::<usize, BTreeMap<u64, String>>::new();
        for symbol in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
            if let (Some(SectionIndex(section)), Some(name)) =
                (symbol.section_index(), demangled(symbol.name()?))
            {
                functions.entry(section).or_default().insert(symbol.address(), name);
            }
        }
        let mut graph = BTreeMap::<String, BTreeSet<String>>::new();
        for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
            let Some(own) = functions.get(&section.index().0) else { continue };
            for name in own.values() {
                graph.entry(name.clone()).or_default();
            }
            for (offset, relocation) in section.relocations() {
                let RelocationTarget::Symbol(index) = relocation.target() else { continue };
                let target = file.symbol_by_index(index)?;
                let callee = match (target.kind(), target.section_index()) {
                    // ELF names a private function by the section that it has to itself.
                    (SymbolKind::Section, Some(SectionIndex(section))) => {
                        functions.get(&section).and_then(|all| all.values().next().cloned())
                    }
                    _ => demangled(target.name()?),
                };
                if let Some((_, caller)) = own.range(..=section.address() + offset).next_back() {
                    graph.entry(caller.clone()).or_default().extend(callee);
                }
            }
        }
        Ok(CallGraph(graph))
    }

    /// A line for each way in which the pruned program, which is `self`, differs from the whole one.
    ///
    /// The whole one may have more functions, if no function of the pruned one names them. They are
    /// in vtables, for methods that nothing calls.
    pub fn differences_from(&self, whole: &CallGraph) -> Vec<String> {
        let mut lines = Vec::new();
        if self.0.is_empty() {
            lines.push("the pruned bundle has no functions".to_owned());
        }
        for (function, callees) in &self.0 {
            let Some(wanted) = whole.0.get(function) else {
                lines.push(format!("only the pruned bundle has `{function}`"));
                continue;
            };
            let lost = wanted.difference(callees);
            lines.extend(lost.map(|callee| format!("`{function}` has lost `{callee}`")));
            let gained = callees.difference(wanted);
            lines.extend(gained.map(|callee| format!("`{function}` has gained `{callee}`")));
        }
        lines
    }
}

/// The name of a Rust item, without the hashes that tell one build from another.
fn demangled(symbol: &str) -> Option<String> {
    rustc_demangle::try_demangle(symbol).ok().map(|name| format!("{name:#}"))
}
