//! Set a vertex's function ax + b, or apply those along a path in order. Order matters, so one
//! segment tree composes them down the chains and another up. O(log² n) a query.

use ac_library::{ModInt998244353 as Mint, Monoid, Segtree};
use algo::prelude::*;

type Affine = (Mint, Mint);

struct Composition;

impl Monoid for Composition {
    type S = Affine;

    fn identity() -> Affine {
        (Mint::new(1), Mint::new(0))
    }

    fn binary_operation(first: &Affine, then: &Affine) -> Affine {
        (first.0 * then.0, first.1 * then.0 + then.1)
    }
}

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let functions: Vec<Affine> = io.vec(n);
    let graph = Graph::undirected(n, io.vec::<(usize, usize)>(n - 1));
    let tree = HeavyLight::new(&RootedTree::new(&graph, 0));
    let arranged = tree.arrange(&functions);
    let mut up = Segtree::<Composition>::from(Vec::from_iter(arranged.iter().rev().copied()));
    let mut down = Segtree::<Composition>::from(arranged);
    for _ in 0..queries {
        if io.read::<u8>() == 0 {
            let (vertex, function): (usize, Affine) = io.read();
            down.set(tree.position[vertex], function);
            up.set(n - 1 - tree.position[vertex], function);
            continue;
        }
        let (from, to, mut x): (usize, usize, Mint) = io.read();
        for stretch in tree.path(from, to) {
            let at = stretch.positions;
            let (a, b) =
                if stretch.is_upward { up.prod(n - at.end..n - at.start) } else { down.prod(at) };
            x = a * x + b;
        }
        io.println(x);
    }
}
