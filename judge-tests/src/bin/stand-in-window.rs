//! Plays a browser or an editor. It adds its argument to the file `visited` as a line.
//!
//! While there is a file `open`, it stays, and holds a lock on that.

use std::fs::{self, File};
use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{env, thread};

fn main() -> io::Result<()> {
    let open = File::open("open").ok();
    open.iter().try_for_each(File::lock)?;
    let line = env::args().nth(1).unwrap_or_default() + "\n";
    File::options().append(true).create(true).open("visited")?.write_all(line.as_bytes())?;
    let start = Instant::now();
    while fs::exists("open")? && start.elapsed() < Duration::from_secs(120) {
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}
