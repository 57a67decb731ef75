//! Set and read an array with huge indices, on inputs made to collide in hash tables. Expected O(1)
//! a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let mut array: FastMap<u64, u64> = FastMap::default();
    for _ in 0..io.read::<usize>() {
        match (io.int::<u8>(), io.int()) {
            (0, index) => _ = array.insert(index, io.int()),
            (_, index) => io.println_int(*array.get(&index).unwrap_or(&0)),
        }
    }
}
