//! Generates the stand-in for what LeetCode compiles around a submission.
//!
//! The files beside this one, other than `unbundled.rs`, are the fixed parts of its text. They are
//! not modules of the tool.

mod unbundled;

use std::ffi::OsString;
use std::path::Path;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::checker::CHECKER;
use super::method::Method;
use super::routine::Routine;
use super::signature::{AnswerPlace, CheckedCalls, Design, Shape, Signature};
use super::types::{Passing, Type};

pub use unbundled::with_stand_in;

const GUESS: &str =
    "unsafe fn guess(num: i32) -> i32 { ladle_driver::hidden().cmp(&num) as i32 }\n";
const IS_BAD_VERSION: &str = "#[allow(non_snake_case)] impl Solution { \
    fn isBadVersion(&self, version: i32) -> bool { version >= ladle_driver::hidden() } }\n";

/// The arguments of a binary that was built with a stand-in. It reads `count` cases, and writes a
/// line for each to `answers`.
pub fn driver_arguments(answers: &Path, stack: u64, count: usize) -> [OsString; 3] {
    [answers.into(), stack.to_string().into(), count.to_string().into()]
}

impl Signature {
    /// The text to append to a bundle: what the site declares, and a `main` that runs cases.
    pub fn stand_in(&self) -> String {
        self.stand_in_declaring(|_| true)
    }

    fn stand_in_declaring(&self, is_needed: impl Fn(&str) -> bool) -> String {
        let supplied = self.supplied();
        let needed = supplied.iter().filter(|name| is_needed(name));
        let declarations: String = needed.map(|name| parts(name).0).collect();
        let support: String = supplied.iter().map(|name| parts(name).1).collect();
        let body = match (&self.checker, &self.shape) {
            (Some(calls), _) => checks(calls),
            (None, Shape::Function { method, answer }) => function(method, *answer),
            (None, Shape::Design(design)) => object(design),
            (None, Shape::Routine(routine)) => scripted(routine),
        };
        let main = quote! { fn main() { ladle_driver::main(ladle_driver::run) } };
        let run = quote! { pub fn run(feed: &mut Feed, out: &mut String) { #body } };
        let driver = format!("{}{support}{run}", include_str!("values.rs"));
        format!("\n{declarations}{main}\n#[allow(warnings)]\nmod ladle_driver {{\n{driver}\n}}\n")
    }
}

/// How the site declares a node type, for a file that has no library to take it from.
pub fn declaration(name: &str) -> Option<&'static str> {
    matches!(name, "ListNode" | "TreeNode" | "NestedInteger").then(|| parts(name).0)
}

/// How the site declares a name that it supplies, and the driver's own code for it.
fn parts(name: &str) -> (&'static str, &'static str) {
    match name {
        "ListNode" => (include_str!("list_node.rs"), include_str!("list.rs")),
        "TreeNode" => (include_str!("tree_node.rs"), include_str!("tree.rs")),
        "NestedInteger" => (include_str!("nested_integer.rs"), include_str!("nested.rs")),
        "guess" => (GUESS, include_str!("hidden.rs")),
        "VersionControl" => (IS_BAD_VERSION, include_str!("hidden.rs")),
        _ => ("pub struct Solution;\n", ""),
    }
}

fn function(method: &Method, answer: AnswerPlace) -> TokenStream {
    let name = identifier(&method.name);
    let call = call(method, &quote!(super::Solution::#name));
    let write = match answer {
        AnswerPlace::Returned => quote!(finish(result, out)),
        AnswerPlace::InPlace(index) => {
            let argument = argument(index);
            quote!(finish(#argument, out))
        }
        AnswerPlace::FirstK(index) => {
            let argument = argument(index);
            quote!(finish(first_k(#argument, result as i128), out))
        }
    };
    quote!(let mut object = super::Solution; #call #write)
}

fn scripted(routine: &Routine) -> TokenStream {
    let names = routine.method.parameters.iter().enumerate().map(|(index, _)| argument(index));
    let body = routine.body(&names.clone().map(|name| name.to_string()).collect::<Vec<_>>(), "");
    let body: TokenStream = body.parse().expect("a routine is valid Rust");
    let class = identifier(routine.class);
    let call = call(&routine.method, &quote!((|#(#names),*| { use super::#class; #body })));
    quote!(#call finish(result, out))
}

fn object(design: &Design) -> TokenStream {
    let class = identifier(&design.class);
    let construct = call(&design.constructor, &quote!(super::#class::new));
    let names = design.methods.iter().map(|method| &method.name);
    let calls = design.methods.iter().map(|method| {
        let name = identifier(&method.name);
        // By its path, since `object.next()` could find a trait's method first.
        call(method, &quote!(super::#class::#name))
    });
    quote! {
        let calls: usize = Take::take(feed);
        #construct
        let mut object = result;
        out.push_str("[null");
        for _ in 0..calls {
            out.push(',');
            match feed.token() {
                #(#names => { #calls Show::show(&result, out) })*
                other => ::std::panic!("the class has no method `{}`", other),
            }
        }
        out.push(']');
        ::std::mem::forget(object);
    }
}

/// Hands each call of the case to the checker, until one is found wrong.
fn checks(CheckedCalls { constructor, methods }: &CheckedCalls) -> TokenStream {
    let class = identifier(CHECKER);
    let checks = methods.iter().map(|method| {
        let name = identifier(&method.name);
        let expected = quote!(<bool as Take>::take(results).then(|| Take::take(results)));
        let results =
            (method.returns != Type::Unit).then(|| quote!(Take::take(results), #expected));
        call_with(method, &quote!(super::#class::#name), results)
    });
    let body = match constructor {
        None => quote! {
            #(#checks)*
            if let Err(why) = result {
                return out.push_str(&::std::format!("wrong: {}", why));
            }
        },
        Some(constructor) => {
            let construct = call(constructor, &quote!(super::#class::new));
            let names = methods.iter().map(|method| &method.name);
            quote! {
                let calls: usize = Take::take(feed);
                #construct
                let mut object = result;
                for number in 2..calls + 2 {
                    let name = feed.token();
                    let why = match name {
                        #(#names => { #checks result.err().map(|why| why.to_string()) })*
                        _ => ::std::panic!("the checker has no method `{}`", name),
                    };
                    if let Some(why) = why {
                        let why = ::std::format!("wrong: call {} (`{}`): {}", number, name, why);
                        return out.push_str(&why);
                    }
                }
            }
        }
    };
    quote!(let results = &mut Feed(Take::take(feed)); #body out.push_str("accepted");)
}

/// Statements that read the arguments, make the call, and leave what it returns in `result`.
fn call(method: &Method, callee: &TokenStream) -> TokenStream {
    call_with(method, callee, None)
}

/// As [`call`], with `further` arguments after those of the case.
fn call_with(method: &Method, callee: &TokenStream, further: Option<TokenStream>) -> TokenStream {
    let first_tree = method.parameters.iter().position(|parameter| parameter.holds == Type::Tree);
    let mut reads = TokenStream::new();
    let mut arguments = Vec::new();
    for (index, parameter) in method.parameters.iter().enumerate() {
        let name = argument(index);
        // The rest is inferred from the method, but a slice needs a Vec behind it.
        let storage = matches!(parameter.holds, Type::Vec(_)).then(|| quote!(: Vec<_>));
        let read = match first_tree.filter(|&first| first < index).map(argument) {
            Some(tree) if parameter.holds == Type::Tree => quote!(tree_or_node(feed, &#tree)),
            _ => quote!(Take::take(feed)),
        };
        reads.extend(quote!(let mut #name #storage = #read;));
        arguments.push(match parameter.passing {
            Passing::Owned => quote!(#name),
            Passing::Shared => quote!(&#name),
            Passing::Mutable => quote!(&mut #name),
        });
    }
    let object = method.takes_self.then(|| quote!(&mut object,));
    quote!(#reads let result = #callee(#object #(#arguments,)* #further);)
}

fn argument(index: usize) -> Ident {
    format_ident!("argument_{index}")
}

/// Raw, in case the name is a keyword in the site's edition.
fn identifier(name: &str) -> Ident {
    Ident::new_raw(name, Span::call_site())
}
