//! Takes chosen items out of a tape.

use super::edges::DrawnGraph;
use super::structure::{Items, Sequence};
use super::tape::{Draw, DrawKind, Tape};

pub fn graph_in(draw: &Draw) -> Option<DrawnGraph> {
    match draw.kind {
        DrawKind::Edges(kind) => Some(DrawnGraph::of(kind, draw)),
        _ => None,
    }
}

/// A tape whose draws keep their places until all cuts are made.
pub struct Cutter {
    pub tape: Tape,
    is_draw_gone: Vec<bool>,
}

impl Cutter {
    pub fn new(tape: &Tape) -> Self {
        Cutter { tape: tape.clone(), is_draw_gone: vec![false; tape.draws.len()] }
    }

    /// `names` are groups of draws, each with the value that names the first of the `units`.
    pub fn renumber(
        &mut self,
        names: Vec<(Vec<usize>, i128)>,
        units: usize,
        new: impl Fn(usize) -> usize,
    ) {
        for (group, first) in names {
            for index in group {
                for value in &mut self.tape.draws[index].values {
                    if let Some(unit) =
                        usize::try_from(*value - first).ok().filter(|&it| it < units)
                    {
                        *value = first + new(unit) as i128;
                    }
                }
            }
        }
    }

    /// `None` if a graph is then no longer of its kind, or has been cut already.
    pub fn cut(&mut self, sequence: &Sequence, is_gone: &[bool]) -> Option<()> {
        let draws = &mut self.tape.draws;
        match sequence.items {
            Items::Values(ref lists) => {
                for &index in lists {
                    let was_permutation = draws[index].is_permutation();
                    retain(&mut draws[index].values, is_gone)?;
                    if was_permutation {
                        close_gaps(&mut draws[index]);
                    }
                }
            }
            Items::Rounds(ref rounds) => {
                for (round, _) in rounds.iter().zip(is_gone).filter(|(_, gone)| **gone) {
                    self.is_draw_gone[round.clone()].fill(true);
                }
            }
            Items::Edges(at) => {
                let mut graph = graph_in(&draws[at])?;
                retain(&mut graph.edges, is_gone)?;
                graph.write_to(&mut draws[at])?;
            }
            Items::Vertices(at) => {
                let graph = graph_in(&draws[at]).filter(|it| it.vertices == is_gone.len())?;
                graph.contracted(is_gone).graph.write_to(&mut draws[at])?;
            }
        }
        Some(())
    }

    pub fn finish(mut self) -> Tape {
        retain(&mut self.tape.draws, &self.is_draw_gone);
        self.tape
    }
}

fn retain<T>(items: &mut Vec<T>, is_gone: &[bool]) -> Option<()> {
    let mut marks = is_gone.iter();
    (items.len() == is_gone.len()).then(|| items.retain(|_| marks.next() == Some(&false)))
}

/// Makes what is left of a permutation a permutation again, in the same order.
fn close_gaps(draw: &mut Draw) {
    let mut sorted = draw.values.clone();
    sorted.sort_unstable();
    for value in &mut draw.values {
        *value = draw.low + sorted.partition_point(|other| other < value) as i128;
    }
    draw.high = draw.low + sorted.len() as i128 - 1;
}
