//! Settles the options of `cfg` that macros test, and refuses those that text cannot settle.

use anyhow::Result;

use super::Edits;
use super::tokens::EditContext;
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{DefMap, TestedOption};
use crate::bundle::liveness::Liveness;
use crate::syntax::cfg::{self, Cfg};
use crate::syntax::{Span, Tokens};

/// Settles an option that stands alone here, and that a macro puts in a `cfg`. Only one that is on
/// needs a change:
///
/// ```text
/// when!(feature = "wide", type Word = u64;);   // Becomes `when!(all(), …)`.
/// ```
pub fn settle_loose(context: &EditContext, name: Span, edits: &mut Edits) {
    let (map, file) = (context.map, &context.map.sources[name.file]);
    let span = Span::new(name.file, cfg::option_at(file, name.start));
    let is_on = |krate: CrateId| {
        file.get(span.range()).and_then(|option| cfg::evaluate(option, &map[krate]))
            == Some(Cfg::True)
    };
    note(context, name, edits);
    if file.at(name.start) != "true" && context.for_caller(span, edits, is_on) {
        edits.replace(span, Cfg::True.written());
    }
}

/// Fails if the token names an option that only Cargo sets, and an unknown macro may test it.
pub fn refuse_stray(map: &DefMap, name: Span) -> Result<()> {
    let Some(callee) = map.stray_options.get(&name) else { return Ok(()) };
    let option = Span::new(name.file, cfg::option_at(&map.sources[name.file], name.start));
    let option = map.sources.text(option);
    let message = format!(
        "ladle cannot read this call of `{callee}!`, and so cannot tell whether `{option}` is a `cfg` \
         here, which the site would not set; test it with `#[cfg({option})]` or `cfg!({option})`"
    );
    Err(map.sources.error(name, message))
}

/// Notes whether the bundle's text has the option at `name` set.
pub fn note(context: &EditContext, name: Span, edits: &mut Edits) {
    let (map, file) = (context.map, &context.map.sources[name.file]);
    let is_set = cfg::is_set_by_cargo(file, name.start, &map[context.first_caller(name)]);
    edits.settled_options.insert(name, is_set);
}

/// Fails if a call in live code finds an option to be other than the bundle's text has it. One
/// text serves all the calls of a macro:
///
/// ```text
/// macro_rules! has { ($name:literal) => { cfg!(feature = $name) } }
/// ```
pub fn refuse_unsettled(map: &DefMap, liveness: &Liveness, edits: &Edits) -> Result<()> {
    let differs = |tested: &&TestedOption| {
        liveness.keeps(tested.owner)
            && edits.settled_options.get(&tested.name).is_some_and(|&own| own != tested.is_set)
    };
    let Some(&TestedOption { name, owner, .. }) = map.tested_options.iter().find(differs) else {
        return Ok(());
    };
    let message = format!(
        "this `cfg` depends on the call of its macro, such as the one in {}, and the bundle has one \
         text for all calls; test it where the macro is called",
        map.sources.place(map[owner].name_span)
    );
    Err(map.sources.error(name, message))
}
