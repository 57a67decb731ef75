//! The helpers under one import. A name that the solution defines itself comes first.
//!
//! ```
//! use algo::prelude::*;
//!
//! let mut io = Io::from_text("3 2\n1 2 5\n2 3 1\n");
//! let (towns, roads) = io.read();
//! let map: Graph<u64> = Graph::undirected(towns, io.weighted_edges(roads));
//! debug!(map);
//! assert_eq!(map.dijkstra([0]).distance[2], Some(6));
//! ```

pub use crate::binomial::{binomial, pascal, Factorials};
pub use crate::bitset::BitSet;
pub use crate::compress::{ranks, Compression};
pub use crate::debug;
pub use crate::geometry::{
    convex_hull, doubled_area, locate, on_segment, segments_meet, turn, Location, Point,
};
pub use crate::graph::{bfs, dijkstra, Graph, Paths, RootedTree};
pub use crate::grid::{cells, distances, neighbors, AROUND, KNIGHT, SIDES};
pub use crate::hash::{FastMap, FastSet};
pub use crate::integer::{gcd, lcm};
pub use crate::io::{fixed, Io, Readable};
pub use crate::kmp::{find_all, prefix_function};
pub use crate::matrix::Matrix;
pub use crate::multiset::MultiSet;
pub use crate::number::{BigFraction, BigInt, Decimal, Fraction, Number, Ordered};
pub use crate::prefix::{PrefixSums, PrefixSums2d};
pub use crate::primes::{divisors, factorize, is_prime, power_mod, totient, Sieve};
pub use crate::probability::{memoize, optimal_stopping, Chain, Dist};
pub use crate::random::Random;
pub use crate::rolling_hash::RollingHash;
pub use crate::search::{bisect, first_true, last_true, minimize};
pub use crate::sparse_table::SparseTable;
pub use crate::stack::with_stack;
