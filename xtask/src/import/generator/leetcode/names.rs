//! Names a generator's variables.

use std::collections::BTreeMap;

use super::inputs::{Inputs, Kind, Place, Role, Step, without_index};
use crate::leetcode::{snake_case, spelled};

/// What the generator's own code uses.
const RESERVED: [&str; 14] = [
    "random",
    "size",
    "top",
    "seen",
    "held",
    "it",
    "call",
    "calls",
    "open_methods",
    "calls_left",
    "arguments",
    "level_order",
    "_",
    "self",
];

#[derive(Clone, Default)]
pub struct Names {
    of_places: BTreeMap<Place, String>,
    taken: Vec<String>,
}

impl Names {
    /// Gives the parameters and symbols in `role` their own names, before anything else takes them.
    pub fn reserve(&mut self, role: Role, inputs: &Inputs) {
        for root in inputs.wholes(|root| root.role == role) {
            self.of(&root, inputs);
        }
    }

    /// `wanted`, or something like it that is free.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let is_free = |it: &String| {
            !self.taken.contains(it) && !RESERVED.contains(&&**it) && spelled(it) == *it
        };
        let mut candidates =
            [wanted.to_owned()].into_iter().chain((2..).map(|it| format!("{wanted}{it}")));
        let name = candidates.find(is_free).unwrap_or_default();
        self.taken.push(name.clone());
        name
    }

    pub fn of(&mut self, place: &Place, inputs: &Inputs) -> String {
        if !self.of_places.contains_key(place) {
            let wanted = self.wanted(place, inputs);
            let name = self.fresh(&wanted);
            self.of_places.insert(place.clone(), name);
        }
        self.of_places[place].clone()
    }

    fn wanted(&mut self, place: &Place, inputs: &Inputs) -> String {
        let root = snake_case(&inputs.root(place).name);
        if let Some((name, _)) = inputs.columns.iter().find(|(_, column)| column == place) {
            return snake_case(if place.steps.len() > 1 { without_index(name) } else { name });
        }
        let lists = inputs.wholes(|root| root.kind.item().is_some()).len();
        match (&place.steps[..], inputs.kind(place)) {
            ([], _) => root,
            ([Step::Length], _) if lists == 1 && !self.taken.iter().any(|it| it == "n") => {
                "n".to_owned()
            }
            ([Step::Length], _) => format!("{root}_len"),
            ([.., Step::Length], _) if inputs.scope(place).item.is_none() => "width".to_owned(),
            ([.., Step::Length], _) => "len".to_owned(),
            ([.., Step::At(column)], _) => char::from(b'a' + *column as u8).to_string(),
            (_, Some(Kind::Text)) => "word".to_owned(),
            (_, Some(Kind::Vec(_))) => "row".to_owned(),
            _ => "item".to_owned(),
        }
    }
}
