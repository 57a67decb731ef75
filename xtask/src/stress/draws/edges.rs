//! Changes a drawn tree or graph so that it stays what its kind promises.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::tape::Draw;

pub type Edge = (usize, usize);

/// None of them has a loop or a repeated edge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EdgeKind {
    Tree,
    Graph,
    Connected,
    Dag,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EdgeShape {
    /// From the first vertex to the last.
    Path,
    /// The same path, with each edge the other way round and the last edge first.
    ReversedPath,
    Star,
    /// A path of half the vertices, with the rest around its end.
    Broom,
}

impl EdgeShape {
    pub const ALL: [Self; 4] = [Self::Path, Self::ReversedPath, Self::Star, Self::Broom];
}

#[derive(Debug, Clone, PartialEq)]
pub struct DrawnGraph {
    pub kind: EdgeKind,
    pub vertices: usize,
    pub edges: Vec<Edge>,
}

/// A graph after some of its vertices have each been merged into a neighbour.
pub struct Contraction {
    pub graph: DrawnGraph,
    /// For each old vertex, the new one that it is or has become a part of.
    pub new_vertex: Vec<usize>,
    /// For each old edge, whether it has gone.
    pub is_edge_gone: Vec<bool>,
}

impl DrawnGraph {
    pub fn of(kind: EdgeKind, draw: &Draw) -> Self {
        let edges = draw.values.chunks_exact(2).map(|ends| (ends[0] as usize, ends[1] as usize));
        DrawnGraph { kind, vertices: draw.span() as usize, edges: edges.collect() }
    }

    /// Puts it in the place of `draw`'s. `None` if it is not of its kind.
    pub fn write_to(&self, draw: &mut Draw) -> Option<()> {
        draw.high = self.vertices as i128 - 1;
        draw.values = self.edges.iter().flat_map(|&(a, b)| [a as i128, b as i128]).collect();
        self.is_of_its_kind().then_some(())
    }

    pub fn is_of_its_kind(&self) -> bool {
        let mut seen = FxHashSet::default();
        let is_simple = (self.edges.iter())
            .all(|&(a, b)| a != b && a.max(b) < self.vertices && seen.insert(unordered((a, b))));
        let is_connected = || !self.nearest(&[0][..self.vertices.min(1)]).contains(&None);
        is_simple
            && match self.kind {
                EdgeKind::Graph => true,
                EdgeKind::Connected => is_connected(),
                EdgeKind::Tree => self.edges.len() + 1 == self.vertices.max(1) && is_connected(),
                EdgeKind::Dag => self.has_no_cycle(),
            }
    }

    fn has_no_cycle(&self) -> bool {
        let (mut entering, mut leaving) = (vec![0; self.vertices], vec![Vec::new(); self.vertices]);
        for &(from, to) in &self.edges {
            entering[to] += 1;
            leaving[from].push(to);
        }
        let mut free = Vec::from_iter((0..self.vertices).filter(|&vertex| entering[vertex] == 0));
        while let Some(vertex) = free.pop() {
            for &to in &leaving[vertex] {
                entering[to] -= 1;
                free.extend((entering[to] == 0).then_some(to));
            }
        }
        entering.iter().all(|&count| count == 0)
    }

    /// For each vertex, the position in `starts` of the nearest one, whatever the edges' directions.
    fn nearest(&self, starts: &[usize]) -> Vec<Option<usize>> {
        let mut neighbours = vec![Vec::new(); self.vertices];
        for &(a, b) in &self.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let mut nearest = vec![None; self.vertices];
        starts.iter().enumerate().for_each(|(position, &start)| nearest[start] = Some(position));
        let mut waiting = VecDeque::from_iter(starts.iter().copied());
        while let Some(vertex) = waiting.pop_front() {
            for &next in &neighbours[vertex] {
                if nearest[next].is_none() {
                    nearest[next] = nearest[vertex];
                    waiting.push_back(next);
                }
            }
        }
        nearest
    }

    /// A vertex with no path to one that stays goes with its edges.
    pub fn contracted(&self, is_gone: &[bool]) -> Contraction {
        let staying = Vec::from_iter((0..self.vertices).filter(|&vertex| !is_gone[vertex]));
        let nearest = self.nearest(&staying);
        let (mut edges, mut is_edge_gone, mut seen) =
            (Vec::new(), Vec::new(), FxHashSet::default());
        for &(a, b) in &self.edges {
            let edge = nearest[a].zip(nearest[b]);
            let edge = edge.filter(|&(a, b)| a != b && seen.insert(unordered((a, b))));
            edges.extend(edge);
            is_edge_gone.push(edge.is_none());
        }
        Contraction {
            graph: DrawnGraph { kind: self.kind, vertices: staying.len(), edges },
            new_vertex: nearest.into_iter().map(Option::unwrap_or_default).collect(),
            is_edge_gone,
        }
    }

    /// As many edges as before: those of the shape first, and then as many of its own as it takes.
    pub fn shaped(&self, shape: EdgeShape) -> Self {
        let last = self.vertices.saturating_sub(1);
        let outline = (1..self.vertices).map(|child| match shape {
            EdgeShape::Path => (child - 1, child),
            EdgeShape::ReversedPath => (last - child + 1, last - child),
            EdgeShape::Star => (0, child),
            EdgeShape::Broom => ((child - 1).min(last / 2), child),
        });
        // Edges that all lead the same way make no cycle.
        let along = |edge: &Edge| match (self.kind, shape, unordered(*edge)) {
            (EdgeKind::Dag, EdgeShape::ReversedPath, (low, high)) => (high, low),
            (EdgeKind::Dag, _, upwards) => upwards,
            _ => *edge,
        };
        let mut seen = FxHashSet::default();
        let all = outline.chain(self.edges.iter().map(along));
        let edges = all.filter(|&edge| seen.insert(unordered(edge))).take(self.edges.len());
        DrawnGraph { edges: edges.collect(), ..*self }
    }
}

fn unordered((a, b): Edge) -> Edge {
    (a.min(b), a.max(b))
}
