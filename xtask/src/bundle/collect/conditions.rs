//! Reads the `cfg` predicates that macros are given, or make.
//!
//! A call of `cfg_select!` stays in the bundle. Its arms are read where they are written, as
//! though each had a `#[cfg]`, and the options that Cargo sets are spelled out in its predicates.

use anyhow::Result;

use super::cursor::Cursor;
use super::{Collector, bodies, items};
use crate::bundle::def_map::{CallRole, Code, DefMap, MacroInvocation, TestedOption};
use crate::bundle::resolve::{Res, Resolution};
use crate::bundle::std_library;
use crate::syntax::cfg::{self, Cfg};
use crate::syntax::cfg_select::{self, Arm};
use crate::syntax::{Span, outline};

/// The arms of a call that means no bundled macro, if it is one of std's `cfg_select!`.
pub fn arms(
    map: &DefMap,
    call: &MacroInvocation,
    resolution: &Resolution,
    cursor: &Cursor,
) -> Option<Vec<Arm>> {
    let mut meanings = resolution.results().filter(|&res| res != Res::Unknown);
    let name = match meanings.next() {
        Some(Res::Std(path)) => std_library::last_segment(path.as_str()),
        Some(_) => return None,
        None => call.path.last().as_str(),
    };
    let krate = &map[map[cursor.position.scope].krate];
    (name == "cfg_select").then(|| cfg_select::arms(&map[call.arguments], krate))?
}

pub fn add_arms(
    collector: &mut Collector,
    call: &MacroInvocation,
    arms: Vec<Arm>,
    cursor: &mut Cursor,
) -> Result<()> {
    let (map, arguments) = (&mut collector.map, call.arguments);
    let tokens = &map[arguments];
    let options = cfg_select::predicates(tokens).into_iter().flatten();
    let options = options.filter(|&index| cfg::names_option(tokens, index));
    let options: Vec<usize> = options.collect();
    note_options(map, arguments, &options, cursor);

    let (disabled, enabled): (Vec<_>, Vec<_>) =
        arms.into_iter().partition(|arm| arm.cfg == Cfg::False);
    // In a macro's rules, an arm serves all the calls.
    if !map.is_expansion(arguments) {
        let file = map.buffers[arguments.buffer].file;
        let written = disabled.into_iter().map(|arm| arguments.part(arm.tokens));
        map.disabled_arms.extend(written.map(|arm| Span::new(file, arm.start..arm.end)));
    }
    let mut inner = cursor.nested();
    for Arm { body, cfg, .. } in enabled {
        let body = arguments.part(body);
        if let CallRole::Item(_) = call.role {
            for item in outline::items(&collector.map[body]) {
                items::add_item(collector, body, &item, cfg.clone(), &mut inner)?;
            }
        } else {
            inner.is_conditional_in_scope = cursor.is_conditional_in_scope || cfg != Cfg::True;
            bodies::search_arm(collector, call, body, &mut inner)?;
        }
    }
    cursor.position.macros = inner.position.macros;
    Ok(())
}

/// Notes the options in the predicates of an expansion whose call stays in the bundle.
pub fn note_expansion(map: &mut DefMap, code: Code, cursor: &Cursor) {
    let options: Vec<usize> = cfg::options(&map[code]).collect();
    note_options(map, code, &options, cursor);
}

fn note_options(map: &mut DefMap, code: Code, options: &[usize], cursor: &Cursor) {
    for &index in options {
        let (name, krate) = (map[code][index].span(), &map[map[cursor.position.scope].krate]);
        let is_set = cfg::is_set_by_cargo(&map[code], index, krate);
        map.cfg_options.insert(name);
        map.tested_options.push(TestedOption { name, is_set, owner: cursor.parent });
    }
}

/// The options that Cargo sets among the arguments of a call, apart from those in a `#[cfg]` or
/// the like. A macro that ladle does not know may test them, or may take them for something else.
pub fn stray_options(map: &DefMap, call: &MacroInvocation, cursor: &Cursor) -> Vec<Span> {
    let (tokens, krate) = (&map[call.arguments], &map[map[cursor.position.scope].krate]);
    if krate.features.is_empty() && krate.cfgs.is_empty() {
        return Vec::new();
    }
    let is_set = |&index: &usize| cfg::is_set_by_cargo(tokens, index, krate);
    let mut stray: Vec<usize> = (0..tokens.len()).filter(is_set).collect();
    for known in cfg::options(tokens) {
        stray.retain(|&index| index != known);
    }
    stray.into_iter().map(|index| tokens[index].span()).collect()
}
