//! Works out how to draw a case that has all of some facts, whatever the draws are.

use std::collections::{BTreeMap, BTreeSet};

use super::bounds::{self, Bounds, Demands};
use super::comparisons::WIDEST;
use super::edges::Edges;
use super::fact::Fact;
use super::inputs::{Inputs, Kind, Place, Role, Scope, Step};
use super::polynomial::{Intervals, Polynomial};

#[derive(Default)]
pub struct Plan {
    pub facts: Vec<Fact>,
    /// The numbers that are drawn, in that order.
    pub order: Vec<Place>,
    pub bounds: BTreeMap<Place, Bounds>,
    pub intervals: Intervals,
    /// The other numbers, in terms of those.
    pub defined: BTreeMap<Place, Polynomial>,
    /// The one value in its range that a number skips.
    pub avoided: BTreeMap<Place, Polynomial>,
    /// The lists whose columns are drawn each by itself, with how many there are.
    pub widths: BTreeMap<Place, usize>,
    pub graphs: BTreeMap<Place, Edges>,
    /// The inequalities of the facts, in terms of the drawn numbers.
    pub stated: Vec<Polynomial>,
}

impl Plan {
    /// `None` if the facts contradict each other, or cannot be held by these means.
    pub fn new(facts: Vec<Fact>, inputs: &Inputs) -> Option<Self> {
        let is_sound = |fact: &Fact| fact.places().iter().all(|it| inputs.kind(it).is_some());
        facts.iter().all(is_sound).then_some(())?;
        let mut plan = Plan { facts: facts.clone(), ..Plan::default() };
        for fact in &facts {
            if let Fact::Zero(difference) = fact {
                plan.define(difference, inputs)?;
            }
        }
        plan.find_columns()?;
        plan.graphs = Edges::find(&plan, inputs)?;
        for root in inputs.wholes(|_| true) {
            let is_in_equation = |fact: &Fact| matches!(fact, Fact::Zero(it) if it.has(&root));
            if inputs.root(&root).role != Role::Symbol || facts.iter().any(is_in_equation) {
                plan.list_numbers(root, inputs);
            }
        }
        let mut order = std::mem::take(&mut plan.order);
        order.sort_by_cached_key(|place| plan.rank(place, inputs));
        plan.order = order;

        let mut demands = plan.demands(inputs)?;
        for (list, edges) in &mut plan.graphs {
            edges.take_over(list, &mut demands.inequalities)?;
        }
        let is_drawn = |it: &Polynomial| it.places().iter().all(|place| plan.order.contains(place));
        let rooms = demands.room.iter().map(|(_, room)| room);
        demands
            .inequalities
            .iter()
            .chain(rooms)
            .chain(plan.avoided.values())
            .all(is_drawn)
            .then_some(())?;
        (plan.bounds, plan.intervals) = bounds::solve(&plan.order, &demands, inputs)?;
        let fits = plan
            .defined
            .values()
            .chain(plan.avoided.values())
            .all(|it| it.fits_i64(&plan.intervals));
        (fits && facts.iter().all(|fact| plan.can_build(fact, inputs))).then_some(plan)
    }

    /// A number in terms of those that are drawn.
    pub fn value(&self, place: &Place) -> Polynomial {
        self.defined.get(place).cloned().unwrap_or_else(|| place.into())
    }

    /// The numbers that are drawn in a scope, in their order.
    pub fn numbers_in(&self, scope: &Scope, inputs: &Inputs) -> Vec<&Place> {
        self.order.iter().filter(|place| inputs.scope(place) == *scope).collect()
    }

    /// The drawn numbers that an argument holds, and all that those depend on.
    pub fn numbers_for(&self, argument: &Place) -> BTreeSet<&Place> {
        let is_own = |place: &Place| place.root == argument.root;
        let values = self.defined.iter().filter(|(place, _)| is_own(place)).map(|(_, it)| it);
        let vertices = self.graphs.get(argument).map(|edges| &edges.vertices);
        let mut needed = BTreeSet::from_iter(values.chain(vertices).flat_map(Polynomial::places));
        for place in self.order.iter().rev() {
            if is_own(place) || needed.contains(place) {
                let Bounds { lows, highs, .. } = &self.bounds[place];
                let highs = highs.iter().flat_map(|it| [&it.dividend, &it.divisor]);
                let parts = lows.iter().chain(highs).chain(self.avoided.get(place));
                needed.extend(parts.flat_map(Polynomial::places).chain([place]));
            }
        }
        needed
    }

    fn resolved(&self, polynomial: &Polynomial) -> Option<Polynomial> {
        let substitute = |it: Polynomial, (place, value)| {
            Some(it.with(place, value)).filter(Polynomial::is_modest)
        };
        self.defined.iter().try_fold(polynomial.clone(), substitute)
    }

    /// Solves an equation for the last of its numbers that it can be solved for.
    fn define(&mut self, difference: &Polynomial, inputs: &Inputs) -> Option<()> {
        let difference = self.resolved(difference)?;
        if difference == 0.into() {
            return Some(());
        }
        let mut places = Vec::from_iter(difference.places());
        places.iter().all(|it| it.steps.is_empty() || it.is_length()).then_some(())?;
        places.sort_by_cached_key(|place| self.rank(place, inputs));
        let (place, value) = places.iter().rev().find_map(|&place| {
            let (factor, rest) = difference.linear_in(place)?;
            let sign = factor.constant().filter(|factor| factor.abs() == 1)?;
            let sees_all = rest.places().iter().all(|other| inputs.sees(place, other));
            sees_all.then(|| (place.clone(), rest * -sign))
        })?;
        for known in self.defined.values_mut() {
            *known = Some(known.with(&place, &value)).filter(Polynomial::is_modest)?;
        }
        self.defined.insert(place, value);
        Some(())
    }

    /// A list has columns if a fact speaks of one. Its length must then be fixed.
    fn find_columns(&mut self) -> Option<()> {
        let mut columns = Vec::new();
        for fact in &self.facts {
            match fact {
                Fact::Graph(list, _) => columns.push(list.each().then(Step::At(1))),
                Fact::DistinctColumns(list, all) => {
                    columns.extend(all.iter().map(|&at| list.each().then(Step::At(at))))
                }
                _ => columns.extend(fact.places().into_iter().cloned()),
            }
        }
        for place in columns {
            for (at, step) in place.steps.iter().enumerate() {
                let Step::At(column) = *step else { continue };
                let list = place.prefix(at);
                let width = usize::try_from(self.value(&list.length()).constant()?).ok()?;
                (column < width && width <= WIDEST).then(|| self.widths.insert(list, width))?;
            }
        }
        // An equation on `row[i]` would not reach the columns, which are drawn in its place.
        let is_every_column =
            |place: &Place| self.widths.keys().any(|list| place.is_within(&list.each()));
        (!self.defined.keys().any(is_every_column)).then_some(())
    }

    /// The items of a list: its columns, or else one that stands for all.
    pub fn items(&self, list: &Place) -> Vec<Place> {
        match self.widths.get(list) {
            Some(&width) => (0..width).map(|column| list.then(Step::At(column))).collect(),
            None => vec![list.each()],
        }
    }

    fn list_numbers(&mut self, place: Place, inputs: &Inputs) {
        match inputs.kind(&place) {
            Some(Kind::Number { .. } | Kind::Node) => {
                if !self.defined.contains_key(&place) && !self.is_end_of_edge(&place) {
                    self.order.push(place);
                }
            }
            Some(Kind::Bool | Kind::Char) | None => {}
            Some(_) if self.words(&place).is_some() => {}
            Some(_) => {
                for part in [vec![place.length()], self.items(&place)].concat() {
                    self.list_numbers(part, inputs);
                }
            }
        }
    }

    pub fn is_end_of_edge(&self, place: &Place) -> bool {
        matches!(place.steps[..], [Step::Each, Step::At(0 | 1)])
            && self.graphs.contains_key(&Place::whole(place.root))
    }

    pub fn words(&self, place: &Place) -> Option<&[String]> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Words(own, words) if own.covers(place) => Some(&words[..]),
            _ => None,
        })
    }

    /// Whether it is a parameter such as the `n` of a graph, by which lengths are bounded.
    pub fn comes_before_lengths(&self, place: &Place, inputs: &Inputs) -> bool {
        let has_length = |it: &Polynomial, sign| {
            it.places().iter().any(|other| other.is_length() && it.has_with_sign(other, sign))
        };
        let bounds_length = |fact: &Fact| match fact {
            Fact::Zero(it) => it.has(place) && (has_length(it, 1) || has_length(it, -1)),
            Fact::NotNegative(it) => it.has_with_sign(place, 1) && has_length(it, -1),
            _ => false,
        };
        let is_below_length = |fact: &Fact| match fact {
            Fact::NotNegative(it) => it.has_with_sign(place, -1) && has_length(it, 1),
            _ => false,
        };
        let is_named_so = matches!(&*inputs.root(place).name, "n" | "m")
            && !self.facts.iter().any(is_below_length);
        place.steps.is_empty() && (is_named_so || self.facts.iter().any(bounds_length))
    }

    /// Outer scopes come first, and within one the sizes, so that they can grow freely.
    fn rank(&self, place: &Place, inputs: &Inputs) -> impl Ord + use<> {
        let scope = inputs.scope(place);
        let is_in_quotient = |fact: &Fact| matches!(fact, Fact::Zero(it) if it.linear_in(place).is_some_and(|(factor, _)| factor.constant().is_some_and(|it| it.abs() > 1)));
        let turn = match inputs.root(place).role {
            Role::Symbol if self.facts.iter().any(is_in_quotient) => 0,
            Role::CallCount => 5,
            _ if self.comes_before_lengths(place, inputs)
                && inputs.root(place).role != Role::Symbol =>
            {
                1
            }
            Role::Symbol => 2,
            _ if place.is_length() => 3,
            _ => 4,
        };
        (scope.method, scope.item.map(|item| item.steps.len()), turn, place.clone())
    }

    /// What is said of `row[i]`, said of each column.
    fn for_each_column(&self, polynomial: &Polynomial) -> Vec<Polynomial> {
        let mut all = vec![polynomial.clone()];
        for (list, &width) in &self.widths {
            let is_item = |place: &&Place| place.is_within(&list.each());
            for place in polynomial.places().into_iter().filter(is_item) {
                let column = |at| {
                    let mut column = place.clone();
                    column.steps[list.steps.len()] = Step::At(at);
                    Polynomial::from(&column)
                };
                all = all
                    .iter()
                    .flat_map(|it| (0..width).map(|at| it.with(place, &column(at))))
                    .collect();
            }
        }
        all
    }

    fn demands(&mut self, inputs: &Inputs) -> Option<Demands> {
        let mut demands = Demands::default();
        for fact in self.facts.clone() {
            let polynomials =
                fact.polynomial().map(|it| self.for_each_column(it)).unwrap_or_default();
            let polynomials: Vec<_> =
                polynomials.iter().map(|it| self.resolved(it)).collect::<Option<_>>()?;
            match fact {
                Fact::NotNegative(_) => self.stated.extend(polynomials),
                Fact::NotZero(_) => polynomials.iter().try_for_each(|it| self.avoid(it, inputs))?,
                Fact::Distinct(list) if inputs.is_number(&list.each()) => {
                    demands.room.push((list.each(), self.value(&list.length())));
                }
                Fact::DistinctCells(grid) => {
                    let cells = self.value(&grid.length()) * self.value(&grid.each().length());
                    demands.room.push((grid.each().each(), cells));
                }
                _ => {}
            }
        }
        for fact in &self.facts {
            // The length of a word from a list is not drawn, so each word must meet its bounds.
            let Fact::Words(place, words) = fact else { continue };
            let (own, others): (Vec<_>, _) =
                self.stated.drain(..).partition(|it| it.has(&place.length()));
            self.stated = others;
            for length in words.iter().map(|word| Polynomial::from(word.len() as i128)) {
                demands.inequalities.extend(own.iter().map(|it| it.with(&place.length(), &length)));
            }
        }
        demands.inequalities.extend(self.stated.iter().cloned());
        demands.room.extend(self.avoided.keys().map(|place| (place.clone(), 2.into())));
        for (place, value) in &self.defined {
            let (min, max) = inputs.limits(place);
            demands
                .inequalities
                .extend([value.clone() - min, Polynomial::from(max) - value.clone()]);
        }
        for node in inputs.wholes(|root| root.kind == Kind::Node) {
            demands.inequalities.push(self.value(&Place::whole(0).length()) - 1 - &node);
        }
        Some(demands)
    }

    fn avoid(&mut self, difference: &Polynomial, inputs: &Inputs) -> Option<()> {
        let places = difference.places();
        let is_loop = difference.terms().map(|(_, it)| it).sum::<i128>() == 0
            && difference.terms().all(|(factors, it)| {
                it.abs() == 1 && matches!(factors, [end] if self.is_end_of_edge(end))
            });
        if is_loop && places.len() == 2 {
            return Some(());
        }
        let place = places.iter().copied().max_by_key(|place| self.rank(place, inputs))?;
        let (factor, rest) = difference.linear_in(place)?;
        let value = rest * -factor.constant().filter(|factor| factor.abs() == 1)?;
        (self.order.contains(place) && places.iter().all(|other| inputs.sees(place, other)))
            .then_some(())?;
        (*self.avoided.entry(place.clone()).or_insert(value.clone()) == value).then_some(())
    }
}
