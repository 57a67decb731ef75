//! Writes the code that draws a list.

use super::code::CodeWriter;
use super::edges::Edges;
use super::fact::{Fact, GraphKind};
use super::inputs::{Kind, Place, Step};

impl CodeWriter<'_> {
    pub fn length(&mut self, list: &Place) -> String {
        self.count(&self.plan.value(&list.length()))
    }

    pub fn draw_list(&mut self, list: &Place) {
        let (name, plan, item) = (self.name(list), self.plan, list.each());
        let has = |fact: fn(Place) -> Fact| plan.facts.contains(&fact(list.clone()));
        let mutable = if has(Fact::Ascending) || has(Fact::Descending) { "mut " } else { "" };
        if plan.widths.contains_key(list) {
            let columns = plan.items(list);
            columns.iter().for_each(|column| self.draw(column));
            let columns = Vec::from_iter(columns.iter().map(|column| self.name(column)));
            self.source.line(format!("let {name} = [{}];", columns.join(", ")));
        } else if has(Fact::DistinctCells) {
            let (cell, width) = (item.each(), self.length(&item));
            let cells = plan.value(&list.length()) * plan.value(&item.length());
            let (count, range, holds) =
                (self.count(&cells), self.range(&cell, Some(&cells)), self.type_of(&cell));
            self.source
                .line(format!("let {name}: Vec<{holds}> = random.distinct({count}, {range});"));
            self.source.line(format!("let {name} = Vec::from_iter({name}.chunks({width}));"));
        } else if plan.is_drawn_at_once(list) {
            let room = has(Fact::Distinct).then(|| plan.value(&list.length()));
            let method = if room.is_some() { "distinct" } else { "vec" };
            let (length, range, holds) =
                (self.length(list), self.range(&item, room.as_ref()), self.type_of(&item));
            self.source.line(format!(
                "let {mutable}{name}: Vec<{holds}> = random.{method}({length}, {range});"
            ));
        } else {
            self.draw_items(list, &name);
        }
        if has(Fact::Ascending) {
            self.source.line(format!("{name}.sort();"));
        } else if has(Fact::Descending) {
            self.source.line(format!("{name}.sort();\n{name}.reverse();"));
        }
    }

    fn draw_items(&mut self, list: &Place, name: &str) {
        let (plan, item, outer) = (self.plan, list.each(), self.names.clone());
        self.source.line(format!("let mut {name} = Vec::new();"));
        match plan.graphs.get(list) {
            Some(edges) => self.open_edges(&item, edges),
            None => {
                let length = self.length(list);
                self.source.open(format!("for _ in 0..{length}"));
            }
        }
        self.draw_numbers(plan.numbers_in(&self.inputs.scope(&item), self.inputs));
        self.draw(&item);
        let drawn = self.name(&item);
        if self.inputs.kind(&item) == Some(Kind::Tree) {
            self.shape_tree(&drawn);
        }
        self.source.line(format!("{name}.push({drawn});"));
        self.source.close();
        self.names = outer;
        for fact in plan.facts.iter().filter(|_| !plan.graphs.contains_key(list)) {
            let key = match fact {
                Fact::Distinct(own) if own == list && plan.widths.contains_key(&item) => {
                    "it.to_vec()".to_owned()
                }
                Fact::Distinct(own) if own == list => "it.to_owned()".to_owned(),
                Fact::DistinctColumns(own, columns) if own == list => {
                    format!(
                        "[{}]",
                        Vec::from_iter(columns.iter().map(|at| format!("it[{at}].to_owned()")))
                            .join(", ")
                    )
                }
                _ => continue,
            };
            self.source.line("let mut seen = std::collections::HashSet::new();");
            self.source.line(format!("{name}.retain(|it| seen.insert({key}));"));
        }
    }

    fn open_edges(&mut self, edge: &Place, edges: &Edges) {
        let [from, to] = [0, 1].map(|column| self.name(&edge.then(Step::At(column))));
        let (vertices, count) = (self.count(&edges.vertices), self.count(&edges.count));
        let graph = match edges.kind {
            GraphKind::Tree => format!("tree({vertices})"),
            GraphKind::Simple => format!("graph({vertices}, {count})"),
            GraphKind::Connected => format!("connected_graph({vertices}, {count})"),
            GraphKind::Dag => format!("dag({vertices}, {count})"),
        };
        self.source.open(format!("for ({from}, {to}) in random.{graph}"));
        let mut ends = match edges.is_ordered {
            true => [format!("{from}.min({to})"), format!("{from}.max({to})")],
            false => [from.clone(), to.clone()],
        };
        for end in &mut ends {
            *end += if self.is_signed { " as i64" } else { "" };
            *end += if edges.first == 1 { " + 1" } else { "" };
        }
        if ends[0] != from {
            self.source.line(format!("let ({from}, {to}) = ({});", ends.join(", ")));
        }
    }
}
