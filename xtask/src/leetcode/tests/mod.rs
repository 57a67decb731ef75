mod answers;
mod cases;
mod files;
mod signatures;

use std::path::Path;

use anyhow::Result;

use super::{Signature, TypedCase};
use crate::base::settings::Settings;

fn settings(toml: &str) -> Settings {
    toml_edit::de::from_str(toml).unwrap()
}

fn read(source: &str, toml: &str) -> Result<Signature> {
    Signature::read(source, Path::new("main.rs"), &settings(toml))
}

/// A solution with one method. `List` and `Tree` stand for the site's linked types.
fn function(parameters_and_result: &str) -> String {
    format!(
        "type List = Option<Box<ListNode>>; type Tree = Option<Rc<RefCell<TreeNode>>>;
         impl Solution {{ pub fn f{parameters_and_result} {{}} }}"
    )
}

const SHELF: &str = "struct Shelf; impl Shelf {
    fn new(size: i32) -> Self {}
    fn put_id(&mut self, id: String) {}
    fn ids(&self) -> Vec<String> {}
    fn load(&self) -> f64 {}
    fn slot(&self, id: &Id) -> usize {}
}";

fn case(source: &str, input: &str) -> Result<TypedCase> {
    read(source, "")?.case(input, "1.in")
}
