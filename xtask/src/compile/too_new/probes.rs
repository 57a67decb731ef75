//! Questions that are put to the compiler as edited copies of the bundle. Few bundles raise one.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;

use super::library::MemberUse;
use super::mir::paths::MemberPath;
use super::mir::{Mir, Placed};
use super::syntax::Borrow;
use super::{Finding, SiteView};
use crate::syntax::{Lexed, Tokens};

/// Findings for the new methods among `uses`, less those where the site would call the user's own.
///
/// With `trait Roots { fn isqrt(self) }` in scope, `4u8.isqrt()` compiles before 1.84 too. To see
/// that, `isqrt` is renamed everywhere but in calls of an older method of std's.
pub fn new_members(view: &SiteView, code: &Lexed, uses: &[MemberUse]) -> Result<Vec<Finding>> {
    let new = Vec::from_iter(uses.iter().filter_map(|used| Some((used, used.since?))));
    let all = || 0..code.tokens.len();
    let has_own = |name: &str| all().any(|index| code.reads(index, &["fn", name]));
    let mut doubtful = Vec::from_iter(new.iter().map(|(used, _)| used.name));
    doubtful.sort_unstable();
    doubtful.dedup();
    doubtful.retain(|name| has_own(name));

    let mut settled = Vec::new();
    for name in doubtful {
        let is_old = |index: usize| {
            let at = code.bytes(index).start;
            uses.iter().any(|used| used.at == at && used.name == name && used.since.is_none())
        };
        let renamed = all().filter(|&index| code.at(index) == name && !is_old(index));
        let ends = renamed.map(|index| (code.bytes(index).end, "_of_ladle")).collect();
        if errors_with(view, ends)?.is_empty() {
            settled.push(name);
        }
    }
    let lacking = new.iter().filter(|(used, _)| !settled.contains(&used.name));
    Ok(lacking.map(|(it, since)| Finding::new(it.at, format!("`{}`", it.name), *since)).collect())
}

/// Findings for those `borrows` that do not compile as `(&temporary,).0`, which no release keeps
/// alive.
pub fn short_lived(view: &SiteView, borrows: &[Borrow]) -> Result<Vec<Finding>> {
    if borrows.is_empty() {
        return Ok(Vec::new());
    }
    let around = |borrow: &Borrow| [(borrow.bytes.start, "("), (borrow.bytes.end, ",).0")];
    let errors = errors_with(view, borrows.iter().flat_map(around).collect())?;
    let is_dropped = |borrow: &&Borrow| {
        let mut drops = errors.iter().filter(|(code, _)| code == "E0716");
        drops.any(|(_, bytes)| borrow.bytes.contains(&bytes.start))
    };
    let finding = |borrow: &Borrow| {
        Finding::new(borrow.bytes.start, "keeping this temporary past its `let`", borrow.since)
    };
    Ok(borrows.iter().filter(is_dropped).map(finding).collect())
}

/// Findings for each `BinaryHeap::new()` of a generic `T` that lacks `Ord`, as 1.94 allows.
/// `into_sorted_vec` still asks for it.
pub fn unordered_heaps(view: &SiteView, code: &Lexed, mir: &Mir) -> Result<Vec<Finding>> {
    let all = || 0..code.tokens.len();
    let is_parameter = |word: &str| {
        let is_declared = |keyword| all().any(|index| code.reads(index, &[keyword, word]));
        let is_one_name = word.starts_with(char::is_uppercase) && !word.contains("::");
        is_one_name && !is_declared("struct") && !is_declared("enum")
    };
    let end_of_call = |function: &Placed| {
        let call = MemberPath::of(function.text).filter(|it| it.owner.ends_with("::BinaryHeap"))?;
        let mut words = call.owner_arguments.first()?.split([' ', ',', '(', ')', '<', '>', '&']);
        if !matches!(call.name, "new" | "with_capacity") || !words.any(is_parameter) {
            return None;
        }
        let name =
            all().find(|&it| code.bytes(it).start >= function.at && code.at(it) == call.name)?;
        (code.at(name + 1) == "(").then(|| code.bytes(code.partner(name + 1)).end)
    };
    let functions = mir.bodies.iter().flat_map(|body| &body.functions);
    let ends = BTreeSet::from_iter(functions.filter_map(end_of_call));
    if ends.is_empty() {
        return Ok(Vec::new());
    }
    let sorted = ends.iter().map(|&end| (end, ".into_sorted_vec().into()"));
    let errors = errors_with(view, sorted.collect())?;
    let unordered = errors.iter().filter(|(code, _)| matches!(&code[..], "E0277" | "E0599"));
    let places = unordered.map(|(_, bytes)| bytes.end).filter(|end| ends.contains(end));
    Ok(places.map(|end| Finding::new(end - 1, "a `BinaryHeap<T>` without `T: Ord`", 94)).collect())
}

/// The code and the place of each error, once these texts are inserted at these offsets.
fn errors_with(
    view: &SiteView,
    mut insertions: Vec<(usize, &str)>,
) -> Result<Vec<(String, Range<usize>)>> {
    insertions.sort_unstable();
    let mut rustc = view.rustc("metadata")?;
    for &(offset, text) in insertions.iter().rev() {
        rustc.text.insert_str(offset, text);
    }
    let original = |mut offset: usize| {
        for &(at, text) in &insertions {
            if offset > at {
                offset -= text.len().min(offset - at);
            }
        }
        offset
    };
    let errors = view.errors(&rustc)?.into_iter();
    Ok(errors.map(|it| (it.code, original(it.bytes.start)..original(it.bytes.end))).collect())
}
