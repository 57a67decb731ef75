//! Not a module of the tests: a solution that does as the first line of its input says.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

fn sleep() -> ! {
    loop {
        thread::sleep(Duration::from_secs(1));
    }
}

fn spin() -> ! {
    loop {
        black_box(());
    }
}

/// Uses about a kibibyte of stack for each level.
fn recurse(levels: usize) -> u8 {
    let frame = black_box([1; 1000]);
    if levels == 0 {
        0
    } else {
        recurse(levels - 1) ^ black_box(&frame)[levels % 1000]
    }
}

/// Starts a process that holds a lock on `path` for as long as it lives.
fn start_holder(path: &str, leaves_group: bool) {
    let mut command = Command::new(env::current_exe().unwrap());
    #[cfg(unix)]
    if leaves_group {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    black_box((leaves_group, command.arg(path).spawn().unwrap()));
    while fs::metadata(path).map_or(0, |file| file.len()) == 0 {
        thread::sleep(Duration::from_millis(2));
    }
}

fn hold(path: String) -> ! {
    let mut file = fs::File::create(path).unwrap();
    file.lock().unwrap();
    file.write_all(b"held").unwrap();
    thread::sleep(Duration::from_secs(600));
    process::exit(0)
}

fn obey(order: &str, rest: &str) {
    let number = || rest.trim().parse::<usize>().unwrap();
    match order {
        "echo" => print!("{rest}"),
        "hex" => {
            let bytes = rest.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap());
            io::stdout().write_all(&bytes.collect::<Vec<_>>()).unwrap();
        }
        "length" => println!("{}", rest.len()),
        "spin" => spin(),
        "sleep" => sleep(),
        "nap" => thread::sleep(Duration::from_millis(number() as u64)),
        "touch" => {
            drop(black_box(vec![1u8; number() << 20]));
            // Wine forgets the peak once a process has ended, so it has to be seen before that.
            if cfg!(windows) {
                thread::sleep(Duration::from_millis(200));
            }
        }
        "grow" => loop {
            std::mem::forget(black_box(vec![1u8; 1 << 20]));
        },
        "reserve" => {
            thread::Builder::new().stack_size(1 << 30).spawn(|| ()).unwrap().join().unwrap()
        }
        "recurse" => drop(black_box(recurse(number()))),
        "flood" => loop {
            println!("{}", "y".repeat(4000));
        },
        "chatter" => (0..number()).for_each(|line| eprintln!("line {line} {}", "x".repeat(40))),
        "abort" => process::abort(),
        "exit" => process::exit(number() as i32),
        "index" => println!("{}", [1, 2, 3][number()]),
        "square" => println!("{}", (number() as i32) * (number() as i32)),
        "fork" => start_holder(rest.trim(), false),
        "escape" => start_holder(rest.trim(), true),
        other => panic!("no order is called {other:?}"),
    }
}

fn main() {
    env::args().nth(1).map(hold);
    let input = io::read_to_string(io::stdin()).unwrap();
    let (orders, rest) = input.split_once('\n').unwrap();
    orders.split(' ').for_each(|order| obey(order, rest));
}
