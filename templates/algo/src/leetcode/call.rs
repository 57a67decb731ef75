//! Calls a function or a method with arguments read from a case.
//!
//! A trait's `Shape` is the function's own type. It is inferred, and only keeps the impls for
//! different parameter lists apart.

use std::cell::RefCell;
use std::rc::Rc;

use super::read::{FromText, Outcome, Reader};
use super::show::{list, ToText, NULL};
use super::{ListNode, NestedInteger, TreeNode};

/// A parameter's type. The value is kept in a slot, so that a `&mut` one outlives the call.
pub trait Parameter {
    type Kept: FromText;
    type Passed<'a>;

    fn pass(slot: &mut Option<Self::Kept>) -> Option<Self::Passed<'_>>;

    /// What an in-place answer has left in the slot.
    fn left(_slot: &Option<Self::Kept>) -> Option<String> {
        None
    }
}

macro_rules! moved {
    ($([$($generic:ident)?] $moved:ty),*) => {$(
        impl<$($generic: FromText)?> Parameter for $moved {
            type Kept = Self;
            type Passed<'a> = Self;

            fn pass(slot: &mut Option<Self>) -> Option<Self> {
                slot.take()
            }
        }
    )*};
}

moved!([] i8, [] i16, [] i32, [] i64, [] i128, [] isize, [] u8, [] u16, [] u32, [] u64, [] usize);
moved!([] bool, [] f32, [] f64, [] char, [] String, [] &'static str);
moved!([] Option<Box<ListNode>>, [] Option<Rc<RefCell<TreeNode>>>, [] NestedInteger);
moved!([T] Vec<T>, [T] &'static [T], [T] &'static T);

macro_rules! lent {
    ($($target:ty, kept as $kept:ty);*) => {$(
        impl<T: FromText + ToText + 'static> Parameter for &mut $target {
            type Kept = $kept;
            type Passed<'a> = &'a mut $target;

            fn pass(slot: &mut Option<$kept>) -> Option<&mut $target> {
                slot.as_mut().map(std::borrow::BorrowMut::borrow_mut)
            }

            fn left(slot: &Option<$kept>) -> Option<String> {
                slot.as_ref().map(ToText::text)
            }
        }
    )*};
}

lent!(T, kept as T; [T], kept as Vec<T>);

/// A function of up to eight parameters that a case can hold.
pub trait Function<Shape> {
    type Output;

    /// Gives the result, and the text of the first `&mut` argument.
    #[doc(hidden)]
    fn call_with(self, reader: &mut Reader) -> Outcome<(Self::Output, Option<String>)>;
}

/// A method of a design problem's class.
pub trait Method<Class, Shape> {
    #[doc(hidden)]
    fn call_on(self, object: &mut Class, reader: &mut Reader) -> Outcome<String>;
}

macro_rules! method {
    ($receiver:ty, $($P:ident $slot:ident)*) => {
        impl<F, Class, R: ToText, $($P: FromText),*> Method<Class, (fn($receiver), fn($($P),*) -> R)> for F
        where
            F: FnOnce($receiver, $($P),*) -> R,
        {
            fn call_on(self, object: &mut Class, reader: &mut Reader) -> Outcome<String> {
                $(let $slot = reader.argument()?;)*
                reader.close_call()?;
                Ok(self(object, $($slot),*).text())
            }
        }
    };
}

macro_rules! callable {
    ($($P:ident $slot:ident)*) => {
        // The first bound infers the parameters; the second lets a slot be lent for the call alone.
        impl<F, R, $($P: Parameter),*> Function<fn($($P),*) -> R> for F
        where
            F: FnOnce($($P),*) -> R + for<'a> FnOnce($($P::Passed<'a>),*) -> R,
        {
            type Output = R;

            fn call_with(self, reader: &mut Reader) -> Outcome<(R, Option<String>)> {
                fn apply<R, $($P),*>(f: impl FnOnce($($P),*) -> R, ($($slot,)*): ($($P,)*)) -> R {
                    f($($slot),*)
                }
                $(let mut $slot = Some(reader.argument::<$P::Kept>()?);)*
                reader.close_call()?;
                let result = apply(self, ($($P::pass(&mut $slot).expect("the slot is full"),)*));
                Ok((result, None$(.or_else(|| $P::left(&$slot)))*))
            }
        }

        method!(&Class, $($P $slot)*);
        method!(&mut Class, $($P $slot)*);
    };
}

callable!();
callable!(P1 a);
callable!(P1 a P2 b);
callable!(P1 a P2 b P3 c);
callable!(P1 a P2 b P3 c P4 d);
callable!(P1 a P2 b P3 c P4 d P5 e);
callable!(P1 a P2 b P3 c P4 d P5 e P6 g);
callable!(P1 a P2 b P3 c P4 d P5 e P6 g P7 h);
callable!(P1 a P2 b P3 c P4 d P5 e P6 g P7 h P8 i);

pub fn function<Shape, F>(function: F, mut reader: Reader) -> Outcome<String>
where
    F: Function<Shape>,
    F::Output: ToText,
{
    let (result, in_place) = function.call_with(&mut reader)?;
    Ok(match (result.text(), in_place) {
        (result, None) => result,
        (result, Some(in_place)) if result == NULL => in_place,
        (result, Some(in_place)) => format!("{result}, {in_place}"),
    })
}

/// A design problem in progress, at a call that awaits its method.
pub struct Calls<'a, Class> {
    object: Class,
    reader: Reader<'a>,
    name: String,
    result: Option<Outcome<String>>,
}

impl<Class> Calls<'_, Class> {
    /// Makes the call, if `name` is the snake_case form of the name that the case has.
    pub fn offer<Shape>(&mut self, name: &str, method: impl Method<Class, Shape>) {
        let letters = |name: &str| name.trim_start_matches("r#").replace('_', "").to_lowercase();
        if self.result.is_none() && letters(name) == letters(&self.name) {
            self.result = Some(method.call_on(&mut self.object, &mut self.reader));
        }
    }
}

pub fn design<Shape, New: Function<Shape>>(
    new: New,
    methods: fn(&mut Calls<New::Output>),
    mut reader: Reader,
) -> Outcome<String> {
    let names: Vec<String> = reader.argument()?;
    reader.expect("[")?;
    reader.open_call()?;
    let (object, _) = new.call_with(&mut reader).map_err(|misfit| format!("call 1: {misfit}"))?;
    let mut calls = Calls { object, reader, name: String::new(), result: None };
    let mut results = vec![NULL.to_owned()];
    for (index, name) in names.into_iter().enumerate().skip(1) {
        calls.reader.expect(",")?;
        calls.reader.open_call()?;
        calls.name = name;
        methods(&mut calls);
        let unlisted = || Err(format!("`design!` lists no method for {:?}", calls.name));
        let result = calls.result.take().unwrap_or_else(unlisted);
        results.push(result.map_err(|misfit| format!("call {}: {misfit}", index + 1))?);
    }
    calls.reader.expect("]")?;
    calls.reader.end()?;
    Ok(list(results))
}
