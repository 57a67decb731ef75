//! Bad input is blamed on the solution's line. A program of its own, since it sets the panic hook.

use algo::prelude::*;
use std::panic::{catch_unwind, set_hook, take_hook};
use std::sync::Mutex;

static BLAMED: Mutex<Vec<(String, u32)>> = Mutex::new(Vec::new());

/// Pairs each use of `$io` with the line that it stands on.
macro_rules! read {
    ($io:ident => $read:expr) => {
        (line!(), (|$io: &mut Io| _ = $read) as fn(&mut Io))
    };
}

#[test]
fn every_way_to_read_panics_at_its_caller() {
    let reads = [
        read!(io => io.read::<(String, u8)>()),
        read!(io => io.read::<(String, Point)>()),
        read!(io => io.read::<(u8, Vec<u8>)>()),
        read!(io => io.read::<(Vec<u8>, Vec<char>, Vec<char>)>()),
        read!(io => io.vec::<FloatPoint>(1)),
        read!(io => io.vec::<Decimal>(2)),
        read!(io => io.array::<Fraction, 2>()),
        read!(io => io.grid::<BigInt>(2, 2)),
        read!(io => io.until_end::<f64>()),
        read!(io => io.ints::<i64>(2)),
        read!(io => io.edges(1)),
        read!(io => io.weighted_edges::<u8>(1)),
        read!(io => io.byte_grid(3)),
        read!(io => [io.char(), io.char(), io.char()]),
        read!(io => [io.chars(), io.chars(), io.chars()]),
        read!(io => [io.line(), io.line()]),
    ];
    set_hook(Box::new(|panic| {
        let place = panic.location().unwrap();
        BLAMED.lock().unwrap().push((place.file().to_owned(), place.line()));
    }));
    for (_, read) in reads {
        let _ = catch_unwind(|| read(&mut Io::from_text("0 x\n")));
    }
    drop(take_hook());
    assert_eq!(*BLAMED.lock().unwrap(), reads.map(|(line, _)| (file!().to_owned(), line)));
}
