//! A closure that calls itself.

/// A recursive closure that may change the variables listed first, and read any other.
///
/// Its first parameter names the macro that makes the recursive call. In its body, each listed
/// variable is a `&mut` to the original, and may not be borrowed across that call. A call costs at
/// most an indirect jump more than a plain function's. For a depth past about 10,000, see
/// [`with_stack`](crate::stack::with_stack).
///
/// ```
/// let children = [vec![1, 2], vec![3], vec![], vec![]];
/// let (mut order, mut leaves) = (Vec::new(), 0);
/// let mut size = algo::recursive!([order, leaves], |size, vertex: usize| -> usize {
///     order.push(vertex);
///     *leaves += usize::from(children[vertex].is_empty());
///     1 + children[vertex].iter().map(|&child| size!(child)).sum::<usize>()
/// });
/// assert_eq!(size(0), 4);
/// assert_eq!((order, leaves), (vec![0, 1, 3, 2], 2));
/// ```
// An `FnMut` that calls itself would hold two `&mut` to what it captures, which is undefined
// behaviour. So the variables that change are passed down as hidden arguments.
#[macro_export]
macro_rules! recursive {
    ([$($state:ident),*], |$name:ident $(, $argument:ident: $T:ty)*| $(-> $R:ty)? $body:block) => {
        // The inner macro needs a `$` of its own, which can only be passed in as a token.
        $crate::recursive!(($) [$($state)*] $name [$($argument: $T),*] [$($R)?] $body)
    };
    (($d:tt) [$($state:ident)*] $name:ident [$($argument:ident: $T:ty),*] [$($R:ty)?] $body:block) => {{
        #[allow(non_camel_case_types, clippy::too_many_arguments, clippy::type_complexity)]
        fn call<$($state,)* Arguments, Output>(
            $($state: &mut $state,)*
            arguments: Arguments,
            rule: &impl Fn(&dyn Fn($(&mut $state,)* Arguments) -> Output, $(&mut $state,)* Arguments) -> Output,
        ) -> Output {
            rule(&|$($state,)* next| call($($state,)* next, rule), $($state,)* arguments)
        }
        |$($argument: $T),*| {
            call($(&mut $state,)* ($($argument,)*), &|again, $($state,)* ($($argument,)*)| $(-> $R)? {
                macro_rules! $name {
                    ($d($d value:expr),*) => {{
                        let arguments = ($d($d value,)*);
                        again($($state,)* arguments)
                    }};
                }
                $body
            })
        }
    }};
}

#[cfg(test)]
mod tests {
    use crate::random::Random;

    fn plain(lists: &[Vec<usize>], at: usize, depth: u32, seen: &mut Vec<(usize, u32)>) {
        if seen.iter().all(|visit| visit.0 != at) {
            seen.push((at, depth));
            lists[at].iter().for_each(|&to| plain(lists, to, depth + 1, seen));
        }
    }

    #[test]
    fn a_search_matches_a_plain_function() {
        let mut random = Random::new(1);
        for n in 1..40 {
            let lists: Vec<_> = (0..n).map(|_| random.vec(2, 0..n)).collect();
            let (mut expected, mut visits, mut seen) = (Vec::new(), Vec::new(), vec![false; n]);
            let mut visit = recursive!([visits, seen], |visit, at: usize, depth: u32| {
                if std::mem::replace(&mut seen[at], true) {
                    return;
                }
                visits.push((at, depth));
                for &to in &lists[at] {
                    visit!(to, depth + 1);
                }
            });
            for start in 0..n {
                visit(start, 0);
                plain(&lists, start, 0, &mut expected);
            }
            assert_eq!(visits, expected);
        }
    }

    #[test]
    fn an_argument_may_read_the_state_or_make_a_call() {
        let mut parent = [0, 0, 1, 2];
        let mut leader = recursive!([parent], |leader, at: usize| -> usize {
            if parent[at] != at {
                parent[at] = leader!(parent[at]);
            }
            parent[at]
        });
        assert_eq!(leader(3), 0);
        assert_eq!(parent, [0; 4]);

        let ackermann = recursive!([], |ackermann, m: u32, n: u32| -> u32 {
            match (m, n) {
                (0, _) => n + 1,
                (_, 0) => ackermann!(m - 1, 1),
                _ => ackermann!(m - 1, ackermann!(m, n - 1)),
            }
        });
        assert_eq!(ackermann(2, 3), 9);
    }
}
