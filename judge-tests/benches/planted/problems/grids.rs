//! Problems on grids, in which `#` is a wall.

use algo::prelude::*;

use super::{BILLION, Problem, Setup, distances, neighbours};

pub const ALL: &[Problem] = &[
    // Count the rooms. A column is checked against the height, so a grid of one cell is right.
    Problem {
        name: "rooms",
        generate: |io, random, size| {
            let (h, w) = (random.range(1..=size.min(15)), random.range(1..=size.min(15)));
            io.print_row([h, w]);
            for _ in 0..h {
                io.println(random.string(w, ".#"));
            }
        },
        brute: |io| {
            let (h, w, grid) = read_grid(io);
            let next = passages(&grid, w);
            let is_first =
                |&cell: &usize| distances(&next, cell)[..cell].iter().all(Option::is_none);
            let open = (0..h * w).filter(|cell| grid[cell / w][cell % w] == b'.');
            io.println(open.filter(is_first).count());
        },
        solve: |io, bug| {
            let (h, w, mut grid) = read_grid(io);
            let (columns, mut count) = (if bug { h } else { w }, 0);
            for cell in 0..h * w {
                count += usize::from(grid[cell / w][cell % w] == b'.');
                let mut stack = vec![(cell / w, cell % w)];
                while let Some((y, x)) = stack.pop() {
                    if std::mem::replace(&mut grid[y][x], b'#') == b'.' {
                        let (up, left) = (y.wrapping_sub(1), x.wrapping_sub(1));
                        let around = [(up, x), (y + 1, x), (y, left), (y, x + 1)];
                        stack.extend(around.into_iter().filter(|&(y, x)| y < h && x < columns));
                    }
                }
            }
            io.println(count);
        },
        smallest: || "1 2\n..\n".into(),
        setup: Setup::Plain,
    },
    // Count the paths right and down between two open corners. The first row is filled with ones,
    // even after a wall, which lies between two cells.
    Problem {
        name: "first-row",
        generate: |io, random, size| print_maze(io, random, size.min(8)),
        brute: |io| {
            fn paths(grid: &[Vec<u8>], y: usize, x: usize) -> u64 {
                match grid.get(y).and_then(|row| row.get(x)) {
                    Some(b'.') if (y + 1, x + 1) == (grid.len(), grid[0].len()) => 1,
                    Some(b'.') => paths(grid, y + 1, x) + paths(grid, y, x + 1),
                    _ => 0,
                }
            }
            let (_, _, grid) = read_grid(io);
            io.println(paths(&grid, 0, 0));
        },
        solve: |io, bug| {
            let (_, w, grid) = read_grid(io);
            let mut ways = vec![0_u64; w + 1];
            ways[1] = 1;
            for (y, row) in grid.iter().enumerate() {
                for x in 1..=w {
                    let open = if bug && y == 0 { 1 } else { ways[x] + ways[x - 1] };
                    ways[x] = if row[x - 1] == b'.' { open } else { 0 };
                }
            }
            io.println(ways[w]);
        },
        smallest: || "1 3\n.#.\n".into(),
        setup: Setup::Plain,
    },
    // The shortest way between two open corners. One sweep finds only ways right and down. One row
    // has no other, and in two a way must go down, up and down, in columns that are two apart.
    Problem {
        name: "winding-maze",
        generate: |io, random, size| print_maze(io, random, size.min(15)),
        brute: |io| {
            let (h, w, grid) = read_grid(io);
            io.println(distances(&passages(&grid, w), 0)[h * w - 1].map_or(-1, |it| it as i64));
        },
        solve: |io, bug| {
            let (h, w, grid) = read_grid(io);
            let (next, mut steps) = (passages(&grid, w), vec![BILLION; h * w]);
            steps[0] = 0;
            for _ in 0..if bug { 1 } else { h * w } {
                for cell in 0..h * w {
                    steps[cell] =
                        next[cell].iter().map(|&it| steps[it] + 1).fold(steps[cell], i64::min);
                }
            }
            io.println(if steps[h * w - 1] < BILLION { steps[h * w - 1] } else { -1 });
        },
        smallest: || "2 5\n.#...\n...#.\n".into(),
        setup: Setup::Plain,
    },
    // The cheapest path right and down, with costs up to 1e9 and an infinity of 1e9. A sum must
    // pass that before the last cell, which takes two cells with ten digits between them.
    Problem {
        name: "small-infinity",
        generate: |io, random, size| {
            let (h, w) = (random.range(1..=size.min(7)), random.range(1..=size.min(7)));
            io.print_row([h, w]);
            for _ in 0..h {
                io.print_row(random.vec(w, 1..=BILLION));
            }
        },
        brute: |io| {
            fn cheapest(cost: &[Vec<i64>], y: usize, x: usize) -> i64 {
                let up = (y > 0).then(|| cheapest(cost, y - 1, x));
                let left = (x > 0).then(|| cheapest(cost, y, x - 1));
                cost[y][x] + up.into_iter().chain(left).min().unwrap_or(0)
            }
            let (h, w) = io.read();
            let cost = io.grid(h, w);
            io.println(cheapest(&cost, h - 1, w - 1));
        },
        solve: |io, bug| {
            let (h, w): (usize, usize) = io.read();
            let mut best = vec![if bug { BILLION } else { i64::MAX }; w + 1];
            best[1] = 0;
            for x in (0..h).flat_map(|_| 1..=w) {
                best[x] = best[x].min(best[x - 1]) + io.read::<i64>();
            }
            io.println(best[w]);
        },
        smallest: || "1 3\n999999999 2 1\n".into(),
        setup: Setup::Plain,
    },
];

fn print_maze(io: &mut Io, random: &mut Random, side: usize) {
    let (h, w) = (random.range(1..=side), random.range(1..=side));
    let mut cells =
        Vec::from_iter((0..h * w).map(|_| if random.chance(0.25) { b'#' } else { b'.' }));
    (cells[0], cells[h * w - 1]) = (b'.', b'.');
    io.print_row([h, w]);
    cells.chunks(w).for_each(|row| io.println_bytes(row));
}

fn read_grid(io: &mut Io) -> (usize, usize, Vec<Vec<u8>>) {
    let (h, w) = io.read();
    (h, w, io.byte_grid(h))
}

/// The open neighbours of each open cell. Cells are numbered row by row.
fn passages(grid: &[Vec<u8>], w: usize) -> Vec<Vec<usize>> {
    let cells = grid.concat();
    let across = (1..cells.len()).filter(|cell| cell % w > 0).map(|cell| (cell - 1, cell));
    let pairs = across.chain((w..cells.len()).map(|cell| (cell - w, cell)));
    let open = Vec::from_iter(pairs.filter(|&(a, b)| cells[a] == b'.' && cells[b] == b'.'));
    neighbours(cells.len(), &open)
}
