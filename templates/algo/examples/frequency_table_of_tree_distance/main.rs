//! Count the pairs of vertices at each distance. At a centroid, the depths of two branches add up
//! as in a product of polynomials. Taking the shallow branches first keeps it to O(n log² n).

use algo::prelude::*;

/// Twelve bits of `a` at a time, so that no sum reaches the modulus.
fn add_product(sums: &mut [u64], a: &[u32], b: &[u32]) {
    let b: Series = b.iter().copied().collect();
    for shift in [0, 12] {
        let part: Series = a.iter().map(|count| count >> shift & 4095).collect();
        let product = part.trimmed() * &b;
        sums.iter_mut()
            .zip(product.iter())
            .for_each(|(sum, &term)| *sum += u64::from(term) << shift);
    }
}

fn count_pairs(tree: &Graph) -> Vec<u64> {
    let (centroids, mut pairs) = (CentroidTree::new(tree), vec![0; tree.vertex_count()]);
    for &center in &centroids.order {
        let (mut branches, mut earlier) = (centroids.branches(tree, center), vec![1]);
        branches.sort_by_key(|branch| branch[branch.len() - 1].1);
        for branch in branches {
            let mut at_depth = vec![0; branch[branch.len() - 1].1 + 1];
            branch.iter().for_each(|&(_, depth)| at_depth[depth] += 1);
            add_product(&mut pairs, &earlier, &at_depth);
            at_depth.iter_mut().zip(earlier).for_each(|(count, more)| *count += more);
            earlier = at_depth;
        }
    }
    pairs
}

fn main() {
    let mut io = Io::stdio();
    let n = io.read();
    let tree = Graph::undirected(n, io.vec::<(usize, usize)>(n - 1));
    io.print_row(&count_pairs(&tree)[1..]);
}
