//! Each version of a graph adds an edge to an earlier one. Walk the tree of versions, and undo each
//! merge on the way back. O(log n) a query.

use algo::prelude::*;

fn answer(n: usize, queries: &[(u8, isize, usize, usize)]) -> Vec<u8> {
    // Version 0 is the empty graph, and query i makes version i + 1.
    let made_from =
        queries.iter().zip(1..).map(|(query, version)| ((query.1 + 1) as usize, version));
    let versions = Graph::directed(queries.len() + 1, made_from);
    let (mut sets, mut joined) = (RollbackDsu::new(n), vec![None; queries.len()]);
    let mut visit = recursive!([sets, joined], |visit, version: usize| {
        for next in versions.neighbors(version) {
            let ((kind, _, a, b), before) = (queries[next - 1], sets.snapshot());
            if kind == 1 {
                joined[next - 1] = Some(u8::from(sets.same(a, b)));
            } else {
                sets.merge(a, b);
                visit!(next);
                sets.rollback(before);
            }
        }
    });
    visit(0);
    joined.into_iter().flatten().collect()
}

fn main() {
    let mut io = Io::stdio();
    let (n, count) = io.read();
    let queries = io.vec(count);
    io.print_lines(with_stack(256, || answer(n, &queries)));
}
