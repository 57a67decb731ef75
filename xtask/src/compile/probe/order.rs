//! Compares two builds of one text, for drops that they make in another order.
//!
//! A drop has moved if it stands at another token. That matters only if it has passed something
//! that could notice. So for each such drop, the nearest of those steps before and after it are
//! found along every path, and the builds have to agree on them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{self, DropEffect, MayUseRawPointers};
use super::ir::{Action, IrModule, IrStep, IrSymbol};

pub struct MovedDrop {
    /// Where its function starts, as an offset in the bundle.
    pub function: usize,
    /// The tokens at which only one of the builds makes it.
    pub places: Vec<usize>,
    /// The type that is dropped.
    pub of: String,
}

pub fn moved_drops(
    meant: &IrModule,
    got: &IrModule,
    has_raw_pointers: MayUseRawPointers,
) -> Vec<MovedDrop> {
    let builds = [meant, got].map(|module| ProbeBuild::new(module, has_raw_pointers));
    let twins: FxHashMap<_, &IrSymbol> =
        got.symbols.iter().map(|it| ((&it.name, it.start), it)).collect();
    let mut moved = Vec::new();
    for function in &meant.symbols {
        let (Some(start), Some(&twin)) =
            (function.start, twins.get(&(&function.name, function.start)))
        else {
            continue;
        };
        let pair = [IrFunction::new(&builds[0], function), IrFunction::new(&builds[1], twin)];
        let [before, after] = [pair[0].drops(), pair[1].drops()];
        let differing: Vec<_> = before.symmetric_difference(&after).collect();
        let names: BTreeSet<&str> = differing.iter().map(|&&(name, ..)| name).collect();
        for name in names {
            let common = Common {
                accesses: &pair[0].accesses() & &pair[1].accesses(),
                dead_ends: &pair[0].dead_ends() ^ &pair[1].dead_ends(),
            };
            if pair[0].neighbours(name, &common) != pair[1].neighbours(name, &common) {
                let own = differing.iter().filter(|(other, ..)| *other == name);
                let places = own.filter_map(|&&(_, place, _)| place).collect();
                moved.push(MovedDrop {
                    function: start,
                    places,
                    of: dropped_type(name).to_owned(),
                });
            }
        }
    }
    moved
}

/// The places of the drops that could be noticed, each with the type, and with whether it does more
/// than release.
pub fn noticeable_drops<'m>(
    module: &'m IrModule,
    has_raw_pointers: MayUseRawPointers,
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<(usize, &'m str, bool)> {
    let mut found = Vec::new();
    for step in module.symbols.iter().flat_map(|function| &function.steps) {
        if let (Action::Call { callee, .. }, Some(place)) = (&step.action, step.place)
            && module.symbols[*callee].is_drop_glue()
            && is_wanted(place)
            && let effect = effects::of_drop(module, *callee, has_raw_pointers)
            && effect > DropEffect::None
        {
            found.push((
                place,
                dropped_type(&module.symbols[*callee].name),
                effect > DropEffect::Release,
            ));
        }
    }
    found
}

fn dropped_type(glue: &str) -> &str {
    glue.split_once("::<").and_then(|(_, of)| of.strip_suffix('>')).unwrap_or(glue)
}

/// A module, with what has been worked out about its functions.
struct ProbeBuild<'b> {
    module: &'b IrModule,
    has_raw_pointers: MayUseRawPointers<'b>,
    effects: RefCell<FxHashMap<usize, DropEffect>>,
    sees_releases: RefCell<FxHashMap<usize, bool>>,
}

impl<'b> ProbeBuild<'b> {
    fn new(module: &'b IrModule, has_raw_pointers: MayUseRawPointers<'b>) -> Self {
        ProbeBuild {
            module,
            has_raw_pointers,
            effects: RefCell::default(),
            sees_releases: RefCell::default(),
        }
    }

    fn effect(&self, glue: usize) -> DropEffect {
        let find = || effects::of_drop(self.module, glue, self.has_raw_pointers);
        *self.effects.borrow_mut().entry(glue).or_insert_with(find)
    }

    fn sees_releases(&self, callee: usize) -> bool {
        let find = || effects::sees_releases(self.module, callee);
        *self.sees_releases.borrow_mut().entry(callee).or_insert_with(find)
    }
}

type Places = FxHashSet<Option<usize>>;

/// What both builds of a function are held to.
struct Common {
    /// Where both load or store. The other accesses only serve the drops.
    accesses: Places,
    /// The calls that one build knows never to return, as the type of their result is `!` there.
    dead_ends: Places,
}

/// A step, in terms that both builds share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FlowEvent<'e> {
    Start,
    Return,
    /// With the drop glue's name, and the variable's unless it is a temporary.
    Drop(&'e str, &'e str),
    At(Option<usize>),
}

struct IrFunction<'f> {
    build: &'f ProbeBuild<'f>,
    symbol: &'f IrSymbol,
}

impl<'f> IrFunction<'f> {
    fn new(build: &'f ProbeBuild<'f>, symbol: &'f IrSymbol) -> Self {
        IrFunction { build, symbol }
    }

    /// The drop glue that a step calls, and on which variable.
    fn drop_at(&self, step: usize) -> Option<(usize, &'f str, &'f str)> {
        let Action::Call { callee, variable } = &self.symbol.steps[step].action else {
            return None;
        };
        let glue = &self.build.module.symbols[*callee];
        glue.is_drop_glue().then_some((*callee, glue.name.as_str(), variable.as_str()))
    }

    /// The name, the place and the variable of each drop.
    fn drops(&self) -> BTreeSet<(&'f str, Option<usize>, &'f str)> {
        let steps = self.symbol.steps.iter().enumerate();
        let described = |(index, place)| self.drop_at(index).map(|(_, name, of)| (name, place, of));
        steps.map(|(index, step)| (index, step.place)).filter_map(described).collect()
    }

    /// The places of its loads and stores.
    fn accesses(&self) -> Places {
        let accesses =
            self.symbol.steps.iter().filter(|it| matches!(it.action, Action::Access { .. }));
        accesses.map(|step| step.place).collect()
    }

    /// The places of the calls after which nothing runs.
    fn dead_ends(&self) -> Places {
        let is_last_call =
            |it: &&IrStep| it.next.is_empty() && matches!(it.action, Action::Call { .. });
        self.symbol.steps.iter().filter(is_last_call).map(|step| step.place).collect()
    }

    /// What a step is to a drop with this effect. `None` if their order cannot matter.
    fn event(&self, index: usize, effect: DropEffect, common: &Common) -> Option<FlowEvent<'f>> {
        let step = &self.symbol.steps[index];
        if let Some((glue, name, variable)) = self.drop_at(index) {
            let matters = match (effect, self.build.effect(glue)) {
                (_, DropEffect::None) => false,
                (DropEffect::Any, _) | (_, DropEffect::Any) => true,
                (one, other) => one == DropEffect::Output && other == DropEffect::Output,
            };
            return matters.then_some(FlowEvent::Drop(name, variable));
        }
        let matters = match step.action {
            Action::Label => return (index == 0).then_some(FlowEvent::Start),
            Action::Return => return Some(FlowEvent::Return),
            Action::Call { callee, .. } => {
                effect > DropEffect::Release || self.build.sees_releases(callee)
            }
            Action::CallThroughPointer => true,
            Action::Access { is_of_static } => {
                let may_be_shared =
                    is_of_static || self.symbol.start.is_some_and(self.build.has_raw_pointers);
                effect == DropEffect::Any && may_be_shared && common.accesses.contains(&step.place)
            }
        };
        matters.then_some(FlowEvent::At(step.place))
    }

    /// Each pair of events that can follow each other, of which one is a drop by the glue `name`.
    fn neighbours(&self, name: &str, common: &Common) -> BTreeSet<(FlowEvent<'f>, FlowEvent<'f>)> {
        let steps = &self.symbol.steps;
        let own_drop = |index| self.drop_at(index).filter(|&(_, own, _)| own == name);
        let glue = (0..steps.len()).find_map(own_drop).map(|(glue, ..)| glue);
        let Some(effect) = glue.map(|it| self.build.effect(it)).filter(|&it| it > DropEffect::None)
        else {
            return BTreeSet::new();
        };
        let events: Vec<Option<FlowEvent>> =
            (0..steps.len()).map(|it| self.event(it, effect, common)).collect();
        let mut previous = vec![Vec::new(); steps.len()];
        let next = |index: usize| match &steps[index] {
            IrStep { action: Action::Call { .. }, place, .. }
                if common.dead_ends.contains(place) =>
            {
                &[]
            }
            step => &step.next[..],
        };
        let reachable = reached(0, next, |_| false);
        for index in reachable.into_iter().chain([0]) {
            next(index).iter().for_each(|&after| previous[after].push(index));
        }
        let mut pairs = BTreeSet::new();
        for index in (0..steps.len()).filter(|&index| !previous[index].is_empty()) {
            let Some((_, name, variable)) = own_drop(index) else { continue };
            let (own, is_event) =
                (FlowEvent::Drop(name, variable), |it: usize| events[it].is_some());
            let before = reached(index, |it| &previous[it], is_event);
            let after = reached(index, next, is_event);
            pairs.extend(before.into_iter().filter_map(|it| Some((events[it]?, own))));
            pairs.extend(after.into_iter().filter_map(|it| Some((own, events[it]?))));
        }
        pairs
    }
}

/// The steps that `edges` lead to from `start`. No path goes on past one that `stops`.
fn reached<'e>(
    start: usize,
    edges: impl Fn(usize) -> &'e [usize],
    stops: impl Fn(usize) -> bool,
) -> FxHashSet<usize> {
    let (mut waiting, mut seen) = (vec![start], FxHashSet::default());
    while let Some(index) = waiting.pop() {
        waiting.extend(edges(index).iter().filter(|&&next| seen.insert(next) && !stops(next)));
    }
    seen
}
