//! Not a module of the tests: a library with a case on each line that starts with `pub fn case_`.
//! Those called `case_plain_` are ordinary code, and the rest do something else in another edition.

use std::any::Any;
use std::cell::{Ref, RefCell};
use std::collections::HashMap;
use std::io::{BufWriter, LineWriter as Lines, Stdout, Write, stdout};
use std::rc::Rc;
use std::sync::{Mutex, RwLock};

struct Loud(u8);
impl Drop for Loud { fn drop(&mut self) { println!("drop {}", self.0) } }
impl Loud { fn new(n: u8) -> Self { Loud(n) } fn get(&self) -> Option<u8> { None } fn count() -> usize { 1 } }
struct Printer { out: BufWriter<Stdout>, name: String }
impl Printer { fn open() -> Self { Printer { out: BufWriter::new(stdout()), name: "n".into() } } fn say(&mut self, s: &str) { writeln!(self.out, "{}", s).unwrap() } }
type Out = BufWriter<Stdout>;
fn out() -> Out { BufWriter::new(stdout()) }
fn hidden() -> impl Write { BufWriter::new(stdout()) }
fn peek(cell: &RefCell<Vec<u8>>) -> Ref<'_, Vec<u8>> { cell.borrow() }
fn push(cell: &RefCell<Vec<u8>>) { println!("{}", cell.try_borrow_mut().is_ok()) }
fn solve(out: &mut impl Write) { writeln!(out, "1").unwrap() }
struct Node { next: Option<Rc<RefCell<Node>>> }
fn depth(node: &Rc<RefCell<Node>>) -> u8 { node.borrow().next.as_ref().map_or(0, depth) }
struct Memo(RefCell<HashMap<u8, u8>>);
impl Memo { fn put(&self) { self.0.borrow_mut().insert(1, 1); } }
fn maybe() -> Option<Loud> { Some(Loud(1)) }
macro_rules! cached { ($m:expr) => { if let Some(_) = $m.borrow().get(&1) {} else { $m.borrow_mut().insert(1, 1); } } }

pub fn case_if_let_drop() { if let Some(_) = Loud::new(1).get() {} else { println!("else") }; }
pub fn case_if_let_refcell() { let c = RefCell::new(vec![0u8; 0]); if let Some(_) = c.borrow().first() {} else { c.borrow_mut().push(1) }; }
pub fn case_if_let_mutex() { let m = Mutex::new(None::<u8>); if let Some(_) = *m.lock().unwrap() {} else { println!("{}", m.try_lock().is_ok()) }; }
pub fn case_if_let_rwlock() { let m = RwLock::new(None::<u8>); if let Some(_) = *m.read().unwrap() {} else { println!("{}", m.try_write().is_ok()) }; }
pub fn case_if_let_through_functions() { let c = RefCell::new(Vec::new()); if let Some(_) = peek(&c).first() {} else { push(&c) }; }
pub fn case_if_let_writer() { if let Err(_) = writeln!(out(), "a") {} else { println!("b") }; }
pub fn case_if_let_method() { impl Memo { fn fill(&self) { if let Some(_) = self.0.borrow().get(&1) {} else { self.put() } } } Memo(RefCell::default()).fill() }
pub fn case_if_let_value() { if let None = maybe() {} else { println!("else") }; }
pub fn case_tail_pushed() { let mut all = Vec::new(); all.push(Loud(1)); drop(Loud(2).get()) }
pub fn case_block_printed() { println!("{:?}", { Loud(1).get() }); }
pub fn case_tail_writer() { let mut a = out(); writeln!(a, "a").unwrap(); writeln!(BufWriter::new(stdout()), "b").unwrap() }
pub fn case_tail_renamed() { let mut a = Lines::new(stdout()); write!(a, "a").unwrap(); Lines::new(stdout()).write_all(b"b").unwrap() }
pub fn case_tail_opaque() { let mut a: Out = out(); solve(&mut a); hidden().write_all(b"b").unwrap() }
pub fn case_tail_wrapped() { let mut a = Printer::open(); a.say("a"); Printer::open().say("b") }
pub fn case_tail_match() { let _a = Loud(1); match Loud(2).get() { _ => {} } }
pub fn case_block_operand() { let c = RefCell::new(vec![1u8]); match { c.borrow().len() } { _ => c.borrow_mut().push(2) }; }
pub fn case_closure_tuple() { let mut job = (out(), String::new()); solve(&mut job.0); let f = move || job.1.len(); drop(f); println!("2"); }
pub fn case_closure_struct() { let mut p = Printer::open(); p.say("1"); (|| drop(p.name))(); println!("2"); }
pub fn case_closure_copy() { let l = Loud::new(1); { let _f = move || l.0 + 1; } println!("2"); }
pub fn case_if_let_jumps() { for i in 0..3 { if let Some(_) = Loud(i).get() { continue } else if let None = Loud(9).get() { if i == 1 { break } } println!("on") } }
pub fn case_if_let_moves() { let s = String::new(); if let Some(_) = Loud(1).get() { drop(s) } else { println!("else"); drop(s) }; }
pub fn case_if_let_object() { if let None = (Box::new(Loud(1)) as Box<dyn Any>).downcast_ref::<Loud>() {} else { println!("else") }; }
pub fn case_if_let_static() { static mut N: u8 = 0; struct Twice; impl Drop for Twice { fn drop(&mut self) { unsafe { N *= 2 } } } if let (_, 1) = (&Twice, 0) {} else { unsafe { N += 1 } }; println!("{}", unsafe { N }); }
pub fn case_if_let_count() { let a = Rc::new(0); if let 1 = *a.clone() {} else { println!("{}", Rc::strong_count(&a)) }; }
pub fn case_closure_shared() { let p = (Rc::new(1), 2); let weak = Rc::downgrade(&p.0); drop(move || p.1); println!("{}", weak.strong_count()); }
pub fn case_closure_size() { let p = (1u8, [0u64; 4]); println!("{}", std::mem::size_of_val(&move || p.0)); }
pub fn case_closure_declared() { macro_rules! make { ($name:ident) => { let $name = (Loud(1), 2); } } make!(P); drop(move || P.1); println!("2"); }
pub fn case_array() { let a = [1u8]; println!("{}", std::mem::size_of_val(&a.into_iter().next().unwrap())); }
pub fn case_boxed_slice() { let b: Box<[u8]> = Box::new([1]); for x in b.into_iter() { println!("{}", std::mem::size_of_val(&x)) } }

pub fn case_plain_owner() { struct Own(Vec<u8>); struct Part(Vec<u8>); impl Drop for Own { fn drop(&mut self) { let _: Part = Part(std::mem::take(&mut self.0)).into(); } } let _a = Loud(1); drop(Own(vec![1]).0.len()) }
pub fn case_plain_shares() { let a = Rc::new(RefCell::new(1)); let _out = out(); drop(Rc::strong_count(&a.clone())) }
pub fn case_plain_input() { let _file: Box<dyn std::io::Read> = match std::fs::File::open("") { Ok(file) => Box::new(file), _ => Box::new(std::io::empty()) }; solve(&mut out()) }
pub fn case_plain_never() { let _a = Loud(1); if Loud::count() > 1 { std::thread::spawn(|| std::process::exit(0)).join().unwrap(); } }
pub fn case_plain_output() { let mut out = BufWriter::new(stdout().lock()); solve(&mut out); writeln!(out, "{}", Vec::<u8>::new().len()).unwrap() }
pub fn case_plain_flush() { let mut p = Printer::open(); p.say("a"); p.out.flush().unwrap() }
pub fn case_plain_moved() { let _a = Loud(1); drop(Loud::new(2)) }
pub fn case_plain_statement() { let _a = Loud(1); Loud(2).get(); println!("{:?}", Loud(3).get()) }
pub fn case_plain_associated() { let _a = Loud(1); drop(Loud::count().pow(2)) }
pub fn case_plain_option() { if let Some(l) = maybe() { l.get(); } else { println!("no") }; }
pub fn case_plain_map() { let m = HashMap::from([(1, 2)]); if let Some(v) = m.get(&1) { println!("{}", v) } else { println!("no") } }
pub fn case_if_let_tree() { let n = Rc::new(RefCell::new(Node { next: None })); if let Some(m) = n.borrow().next.clone() { depth(&m); } else { depth(&n); }; }
pub fn case_plain_borrow() { let c = RefCell::new(vec![1]); if let Some(v) = c.borrow().first() { println!("{}", v) } else { println!("no") }; }
pub fn case_plain_closure() { let mut p = Printer::open(); let mut f = |n: u8| writeln!(p.out, "{}", n).unwrap(); f(1); }
pub fn case_plain_whole_closure() { let mut p = Printer::open(); let mut f = move || { let n = p.name.clone(); p.say(&n) }; f(); }

pub fn case_in_a_macro() { let m = RefCell::new(HashMap::new()); cached!(m); }
