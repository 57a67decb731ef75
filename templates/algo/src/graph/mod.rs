//! Graphs on vertices `0..n` with m edges, and searches over states that are never listed.
//!
//! ```
//! use algo::graph::{bfs, Graph, RootedTree};
//!
//! let roads = Graph::undirected(4, [(0, 1, 5), (1, 2, 1), (0, 2, 9)]);
//! assert_eq!(roads[1], [(0, 5), (2, 1)]);
//! let paths = roads.dijkstra([0]);
//! assert_eq!(paths.distance, [Some(0), Some(5), Some(6), None]);
//! assert_eq!(paths.path_to(2), Some(vec![0, 1, 2]));
//!
//! let tree = RootedTree::new(&Graph::undirected(4, [(0, 1), (1, 2), (1, 3)]), 0);
//! assert_eq!(tree.lca(2, 3), 1);
//!
//! let moves = bfs([1], |&x: &u32| [x + 1, x * 2].into_iter().filter(|&y| y <= 100));
//! assert_eq!(moves[&100], 8);
//! ```

mod adjacency;
mod assignment;
mod centroid;
mod cuts;
mod diameter;
mod heavy_light;
mod implicit;
mod matching;
mod paths;
mod reroot;
mod structure;
#[cfg(test)]
mod tests;
mod tree;
mod walks;

pub use adjacency::{Edge, Graph, Weight};
pub use assignment::assignment;
pub use centroid::CentroidTree;
pub use heavy_light::{HeavyLight, Stretch};
pub use implicit::{bfs, dijkstra};
pub use matching::bipartite_matching;
pub use paths::Paths;
pub use tree::RootedTree;
pub use walks::Walk;
