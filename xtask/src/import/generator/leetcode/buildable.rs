//! Says whether the code that is written for a plan holds a fact that is no formula.

use super::fact::Fact;
use super::inputs::{Inputs, Kind, Place, Role};
use super::plan::Plan;

impl Plan {
    pub fn can_build(&self, fact: &Fact, inputs: &Inputs) -> bool {
        match fact {
            Fact::Zero(_) | Fact::NotNegative(_) | Fact::NotZero(_) | Fact::Graph(..) => true,
            Fact::MostCalls(..) => true,
            Fact::OneOf(place, choices) => self.bounds.get(place).is_some_and(|bounds| {
                let (low, high) = self.intervals[place];
                let has_dependants =
                    self.stated.iter().any(|it| it.has(place) && it.places().len() > 1);
                let is_plain = bounds.lows.is_empty()
                    && bounds.highs.is_empty()
                    && !self.avoided.contains_key(place);
                is_plain
                    && !has_dependants
                    && self.choices(place) == Some(choices)
                    && choices.iter().all(|it| (low..=high).contains(it))
            }),
            Fact::Words(place, words) => {
                let speaks_of_part = |fact: &Fact| match fact {
                    Fact::Alphabet(characters, alphabet)
                        if place.each().covers(characters) || characters.covers(&place.each()) =>
                    {
                        !words.concat().chars().all(|c| alphabet.contains(c))
                    }
                    _ => false,
                };
                self.words(place) == Some(words)
                    && !self.defined.contains_key(&place.length())
                    && !self.facts.iter().any(speaks_of_part)
            }
            Fact::Alphabet(place, alphabet) => {
                let agrees = |fact: &Fact| match fact {
                    Fact::Alphabet(other, letters)
                        if other.covers(place) || place.covers(other) =>
                    {
                        letters == alphabet
                    }
                    _ => true,
                };
                self.facts.iter().all(agrees)
            }
            Fact::Distinct(list) if inputs.is_number(&list.each()) => self.is_drawn_at_once(list),
            Fact::DistinctCells(grid) => {
                let is_of_rows = |fact: &Fact| matches!(fact, Fact::Distinct(it) | Fact::Ascending(it) | Fact::Descending(it) if it.root == grid.root);
                let has_rows = matches!(inputs.kind(&grid.each()), Some(Kind::Vec(_)))
                    && self.value(&grid.each().length()).interval(&self.intervals).0 >= 1;
                has_rows
                    && self.is_drawn_at_once(&grid.each())
                    && !self.facts.iter().any(is_of_rows)
            }
            Fact::Distinct(list) if self.graphs.contains_key(list) => true,
            Fact::DistinctColumns(list, columns) if self.graphs.contains_key(list) => {
                columns.contains(&0) && columns.contains(&1)
            }
            Fact::Distinct(list) | Fact::DistinctColumns(list, _) => {
                let has_trees = inputs.kind(&list.each()) == Some(Kind::Tree);
                matches!(inputs.kind(list), Some(Kind::Vec(_)))
                    && !has_trees
                    && self.may_lose_items(list, inputs)
            }
            Fact::Ascending(list) | Fact::Descending(list) => {
                let has_both = self.facts.contains(&Fact::Ascending(list.clone()))
                    && self.facts.contains(&Fact::Descending(list.clone()));
                let has_order = inputs.is_number(&list.each())
                    || matches!(inputs.kind(list), Some(Kind::Vec(item)) if matches!(*item, Kind::Char | Kind::Text));
                has_order && !has_both && !self.widths.contains_key(list)
            }
        }
    }

    pub fn choices(&self, place: &Place) -> Option<&Vec<i128>> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::OneOf(own, choices) if own == place => Some(choices),
            _ => None,
        })
    }

    /// Whether its items are numbers from one plain range.
    pub fn is_drawn_at_once(&self, list: &Place) -> bool {
        let item = list.each();
        self.bounds.contains_key(&item)
            && !self.avoided.contains_key(&item)
            && self.choices(&item).is_none()
    }

    /// Whether repeated items can be dropped: one item is enough, and nothing else needs more.
    fn may_lose_items(&self, list: &Place, inputs: &Inputs) -> bool {
        let length = self.value(&list.length());
        let [drawn] = Vec::from_iter(length.places())[..] else { return false };
        let is_private =
            |place: &Place| *place == list.length() || inputs.root(place).role == Role::Symbol;
        let is_shared = !is_private(drawn)
            || self.defined.iter().any(|(place, it)| it.has(drawn) && !is_private(place));
        let needs_items =
            self.stated.iter().any(|it| it.has_with_sign(drawn, 1) && it.places().len() > 1);
        let is_avoided = self.avoided.iter().any(|(place, it)| place == drawn || it.has(drawn));
        length == drawn.into()
            && self.intervals[drawn].0 <= 1
            && !is_shared
            && !needs_items
            && !is_avoided
    }
}
