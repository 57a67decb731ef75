//! Adjacency lists.

use std::ops::Add;

/// An integer or a float whose default is zero. It must hold the length of any path.
pub trait Weight: Copy + Default + PartialOrd + Add<Output = Self> {}

impl<W: Copy + Default + PartialOrd + Add<Output = W>> Weight for W {}

/// `(from, to, weight)`, or `(from, to)` for a weight of `1usize`.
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

/// A graph with weights `W`. Loops and parallel edges are allowed.
#[derive(Clone, Debug)]
pub struct Graph<W = usize> {
    pub(super) lists: Vec<Vec<(usize, W)>>,
    pub(super) is_directed: bool,
}

impl<W: Weight> Graph<W> {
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
        let mut graph = Self { lists: vec![Vec::new(); vertices], is_directed };
        for edge in edges {
            graph.add_edge(edge);
        }
        graph
    }

    /// Adds an edge. O(1). Panics if an end is no vertex.
    #[track_caller]
    pub fn add_edge(&mut self, edge: impl Edge<W>) {
        let ((from, to, weight), n) = (edge.parts(), self.vertex_count());
        assert!(from < n && to < n, "edge {from}-{to} leaves 0..{n}: is it 1-based?");
        self.lists[from].push((to, weight));
        if !self.is_directed {
            self.lists[to].push((from, weight));
        }
    }

    /// The number of vertices. O(1).
    pub fn vertex_count(&self) -> usize {
        self.lists.len()
    }

    /// The far end and the weight of each edge out of `vertex`, in the order added. O(1).
    pub fn edges_from(&self, vertex: usize) -> &[(usize, W)] {
        &self.lists[vertex]
    }

    /// The far end of each edge out of `vertex`. O(degree).
    pub fn neighbors(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        self.lists[vertex].iter().map(|edge| edge.0)
    }
}
