//! Adjacency lists.

use std::fmt;
use std::ops::{Add, Index, Range};

/// An integer or a float whose default is zero. It must hold the lengths that are returned, or else
/// the search panics. The longer paths that a search only tries need not fit.
pub trait Weight: Copy + Default + PartialOrd + Add<Output = Self> + 'static {}

impl<W: Copy + Default + PartialOrd + Add<Output = W> + 'static> Weight for W {}

/// `(from, to, weight)`, or `(from, to)` for a weight of `1usize`, or a reference to either.
pub trait Edge<W> {
    /// The ends and the weight.
    fn parts(self) -> (usize, usize, W);
}

impl Edge<usize> for (usize, usize) {
    fn parts(self) -> (usize, usize, usize) {
        (self.0, self.1, 1)
    }
}

impl<W> Edge<W> for (usize, usize, W) {
    fn parts(self) -> Self {
        self
    }
}

impl Edge<usize> for &(usize, usize) {
    fn parts(self) -> (usize, usize, usize) {
        (*self).parts()
    }
}

impl<W: Copy> Edge<W> for &(usize, usize, W) {
    fn parts(self) -> (usize, usize, W) {
        *self
    }
}

/// A graph with weights `W`. Loops and parallel edges are allowed. Edges are numbered from 0 in the
/// order added, and `graph[v]` is [`edges_from(v)`](Self::edges_from).
#[derive(Clone)]
pub struct Graph<W = usize> {
    /// Where each vertex's arcs are. One vector for them all saves an allocation a vertex.
    lists: Vec<List>,
    /// An undirected edge is two arcs, one from each end.
    arcs: Vec<(usize, W)>,
    /// The number of each arc's edge.
    numbers: Vec<u32>,
    edge_count: usize,
    pub(super) is_directed: bool,
}

/// The arcs in `start..end`, with room up to `limit`.
#[derive(Clone, Copy)]
struct List {
    start: u32,
    end: u32,
    limit: u32,
}

impl List {
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl<W: Copy> Graph<W> {
    /// A graph whose edges go one way. O(n + m).
    #[track_caller]
    pub fn directed(vertices: usize, edges: impl IntoIterator<Item = impl Edge<W>>) -> Self {
        Self::with_edges(vertices, true, edges)
    }

    /// A graph whose edges go both ways. O(n + m).
    #[track_caller]
    pub fn undirected(vertices: usize, edges: impl IntoIterator<Item = impl Edge<W>>) -> Self {
        Self::with_edges(vertices, false, edges)
    }

    #[track_caller]
    fn with_edges(
        vertices: usize,
        is_directed: bool,
        edges: impl IntoIterator<Item = impl Edge<W>>,
    ) -> Self {
        let edges: Vec<_> = edges.into_iter().map(Edge::parts).collect();
        let mut degrees = vec![0; vertices];
        for &(from, to, _) in &edges {
            check_ends(from, to, vertices);
            degrees[from] += 1;
            degrees[to] += u32::from(!is_directed);
        }
        let (mut lists, mut start) = (Vec::with_capacity(vertices), 0);
        for degree in degrees {
            lists.push(List { start, end: start, limit: start + degree });
            start += degree;
        }
        // The first edge's weight is only a filler.
        let arcs = edges.first().map_or(Vec::new(), |edge| vec![(0, edge.2); start as usize]);
        let numbers = vec![0; arcs.len()];
        let mut graph = Self { lists, arcs, numbers, edge_count: 0, is_directed };
        for edge in edges {
            graph.add_edge(edge);
        }
        graph
    }

    /// Adds an edge. Amortised O(1). Panics if an end is no vertex.
    #[track_caller]
    pub fn add_edge(&mut self, edge: impl Edge<W>) {
        let (from, to, weight) = edge.parts();
        check_ends(from, to, self.vertex_count());
        self.add_arc(from, (to, weight));
        if !self.is_directed {
            self.add_arc(to, (from, weight));
        }
        self.edge_count += 1;
    }

    #[inline]
    fn add_arc(&mut self, from: usize, arc: (usize, W)) {
        let list = &mut self.lists[from];
        if list.end == list.limit {
            // A full list moves to the end, with as much room again.
            let (start, len) = (self.arcs.len() as u32, list.end - list.start);
            self.arcs.extend_from_within(list.range());
            self.numbers.extend_from_within(list.range());
            *list = List { start, end: start + len, limit: start + 2 * len + 2 };
            self.arcs.resize(list.limit as usize, arc);
            self.numbers.resize(list.limit as usize, 0);
        }
        self.arcs[list.end as usize] = arc;
        self.numbers[list.end as usize] = self.edge_count as u32;
        list.end += 1;
    }

    /// The number of vertices. O(1).
    pub fn vertex_count(&self) -> usize {
        self.lists.len()
    }

    /// The number of edges. O(1).
    pub fn edge_count(&self) -> usize {
        self.edge_count
    }

    /// The far end and the weight of each edge out of `vertex`, in the order added. O(1).
    pub fn edges_from(&self, vertex: usize) -> &[(usize, W)] {
        &self[vertex]
    }

    /// The far end of each edge out of `vertex`. O(degree).
    pub fn neighbors(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        self[vertex].iter().map(|edge| edge.0)
    }

    /// The far end and the number of each edge out of `vertex`. O(degree).
    pub fn numbered_edges(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let numbers = &self.numbers[self.lists[vertex].range()];
        self[vertex].iter().zip(numbers).map(|(edge, &number)| (edge.0, number as usize))
    }
}

#[track_caller]
fn check_ends(from: usize, to: usize, n: usize) {
    assert!(from < n && to < n, "edge {from}-{to} leaves 0..{n}: is it 1-based?");
}

impl<W> Index<usize> for Graph<W> {
    type Output = [(usize, W)];
    fn index(&self, vertex: usize) -> &[(usize, W)] {
        &self.arcs[self.lists[vertex].range()]
    }
}

impl<W: fmt::Debug> fmt::Debug for Graph<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lists: Vec<_> = (0..self.lists.len()).map(|vertex| &self[vertex]).collect();
        write!(f, "Graph {{ lists: {lists:?}, is_directed: {} }}", self.is_directed)
    }
}
