use super::*;
use crate::{matrix::Matrix, number::BigFraction, number::Number, random::Random};

fn draw<const P: u32>(random: &mut Random, most: usize) -> SeriesMod<P> {
    let (len, limit) = (random.range(0..most), random.pick(&[2, P]));
    SeriesMod::new(random.vec(len, 0..limit))
}

fn long_product<const P: u32>(a: &SeriesMod<P>, b: &SeriesMod<P>, len: usize) -> SeriesMod<P> {
    let term = |i, j| u64::from(a.coefficient(i)) * u64::from(b.coefficient(j)) % u64::from(P);
    (0..len).map(|degree| (0..=degree).map(|i| term(i, degree - i)).sum::<u64>()).collect()
}

fn obeys_the_definitions<const P: u32>() {
    let mut random = Random::new(P.into());
    for _ in 0..25 {
        let (a, b, len) = (draw::<P>(&mut random, 90), draw(&mut random, 90), random.range(0..70));
        let one = SeriesMod::new([1]).resized(len);
        assert_eq!((&a * &b).resized(180), long_product(&a, &b, 180));
        assert_eq!((&a + &b - &b).trimmed(), a.trimmed());
        assert_eq!((&a * &b).evaluate(-5), a.scaled(b.evaluate(-5)).evaluate(-5));
        if a.coefficient(0) != 0 {
            assert_eq!(long_product(&a, &a.inverse(len), len), one);
        }
        if !b.trimmed().is_empty() {
            let (quotient, rest) = a.div_rem(&b);
            assert!(rest.len() < b.trimmed().len());
            assert_eq!((quotient * &b + rest).trimmed(), a.trimmed());
        }
        let (f, exp) = (a.integral(), a.integral().exp(len + 1));
        assert_eq!((exp[0], exp.derivative()), (1, long_product(&a, &exp, len)));
        assert_eq!(exp.log(len), f.resized(len));
        let exponent = random.range(0..6);
        assert_eq!(
            a.pow(exponent, len),
            (0..exponent).fold(one, |all, _| long_product(&all, &a, len))
        );
        let root = (&a * &a).sqrt(len).unwrap();
        assert!(root == a.resized(len) || root == a.scaled(-1).resized(len));
    }
}

#[test]
fn arithmetic_obeys_the_definitions_for_any_prime() {
    obeys_the_definitions::<998_244_353>();
    obeys_the_definitions::<1_000_000_007>();
    obeys_the_definitions::<97>();
}

#[test]
fn edge_cases_of_powers_and_roots() {
    assert_eq!(Series::new([0, 0, 1]).pow(u64::MAX, 2)[..], [0, 0]);
    assert_eq!(Series::new([1, 1]).pow(998_244_353 + 2, 4)[..], [1, 2, 1, 0]);
    assert_eq!([Series::new([0, 1]).sqrt(2), Series::new([3]).sqrt(2)], [None, None]);
}

fn terms_match_stepping<const P: u32>() {
    let mut random = Random::new(2);
    for _ in 0..30 {
        let rule = draw::<P>(&mut random, 10);
        let given = rule.len() + random.range(0..3);
        let mut terms = random.vec(given, 0..P);
        let first = SeriesMod::new(terms.clone());
        for n in 0..30 {
            if n >= terms.len() {
                let past = SeriesMod::new([0].iter().chain(rule.iter()).copied());
                terms.push(long_product(&SeriesMod::<P>::new(terms.clone()), &past, n + 1)[n]);
            }
            assert_eq!(nth_term(&first, &rule, n as u64), terms[n]);
        }
    }
}

#[test]
fn far_terms_match_stepping() {
    terms_match_stepping::<998_244_353>();
    terms_match_stepping::<1_000_000_007>();
    terms_match_stepping::<2>();
    terms_match_stepping::<1_000_000_001>();
}

#[test]
#[should_panic(expected = "1000000 is not prime")]
fn dividing_needs_a_prime() {
    SeriesMod::<1_000_000>::new([3, 1]).inverse(2);
}

#[test]
fn the_recurrence_found_is_the_shortest_that_elimination_allows() {
    let mut random = Random::new(3);
    for len in (0..9).cycle().take(150) {
        let terms: Vec<_> =
            random.vec(len, -1..=1).into_iter().map(BigFraction::from_int).collect();
        let history =
            |order| Matrix::new((order..len).map(|n| terms[n - order..n].iter().rev().cloned()));
        let shortest = (0..len).find(|&order| history(order).solve(&terms[order..]).is_some());
        let rule = find_recurrence(&terms);
        assert_eq!(rule.len(), shortest.unwrap_or(len));
        assert!(rule.len() == len || history(rule.len()).apply(&rule) == terms[rule.len()..]);
    }
}
