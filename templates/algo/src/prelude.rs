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

pub use crate::aho_corasick::AhoCorasick;
pub use crate::binomial::{binomial, pascal, Factorials};
pub use crate::bitset::BitSet;
pub use crate::bitwise::{
    and_convolution, or_convolution, subset_convolution, subset_sums, superset_sums,
    undo_subset_sums, undo_superset_sums, walsh_hadamard, xor_convolution,
};
pub use crate::compress::{ranks, Compression};
pub use crate::extremes::Extremes;
pub use crate::geometry::{
    closest_pair, convex_hull, doubled_area, farthest_pair, locate, on_segment, segments_meet,
    sort_by_angle, turn, Circle, FloatPoint, Line, Location, Point,
};
pub use crate::graph::{
    assignment, bfs, bipartite_matching, dijkstra, CentroidTree, Graph, HeavyLight, Paths,
    RootedTree, Walk,
};
pub use crate::grid::{cells, distances, neighbors, AROUND, KNIGHT, SIDES};
pub use crate::hash::{FastMap, FastSet};
pub use crate::integer::{gcd, lcm};
pub use crate::io::{fixed, fixed_half_up, Io, Readable};
pub use crate::kmp::{find_all, prefix_function};
pub use crate::li_chao::LiChao;
pub use crate::manacher::Palindromes;
pub use crate::matrix::Matrix;
pub use crate::mo::{mo, mo_order, MoStep};
pub use crate::modular::{log_mod, sqrt_mod};
pub use crate::multiset::MultiSet;
pub use crate::number::{BigFraction, BigInt, Decimal, Fraction, Number, Ordered, Power};
pub use crate::potential_dsu::PotentialDsu;
pub use crate::prefix::{PrefixSums, PrefixSums2d};
pub use crate::primes::{
    divisors, factorize, is_prime, power_mod, prime_count, primes_up_to, totient, Sieve,
};
pub use crate::probability::{memoize, memoize_dense, optimal_stopping, Chain, Dist};
pub use crate::random::Random;
pub use crate::rollback_dsu::RollbackDsu;
pub use crate::rolling_hash::RollingHash;
pub use crate::search::{bisect, first_true, last_true, minimize};
pub use crate::sequence::{RangeUpdate, Sequence, Summary};
pub use crate::series::{find_recurrence, nth_term, Series, SeriesMod};
pub use crate::sliding_fold::SlidingFold;
pub use crate::sorted_list::SortedList;
pub use crate::sparse_table::SparseTable;
pub use crate::stack::with_stack;
pub use crate::timer::Timer;
pub use crate::trie::Trie;
pub use crate::wavelet::WaveletMatrix;
pub use crate::xor_basis::XorBasis;
pub use crate::{chmax, chmin, debug, recursive};
