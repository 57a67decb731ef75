use super::Matrix;
use crate::number::{Fraction, Number};
use crate::random::Random;

/// A product through a random inner size, so that every rank turns up.
fn sample(random: &mut Random, height: usize, width: usize) -> Matrix<i64> {
    let inner = random.range(1..6);
    let mut draw = |height, width| Matrix::new((0..height).map(|_| random.vec(width, -4i64..=4)));
    draw(height, inner) * draw(inner, width)
}

fn convert<T: Number>(matrix: &Matrix<i64>) -> Matrix<T> {
    Matrix::new(matrix.rows().iter().map(|row| row.iter().map(|&x| T::ratio(x, 10))))
}

/// The determinant of the rows and columns in two bit sets, by Laplace expansion.
fn minor(matrix: &Matrix<i64>, rows: u32, columns: u32) -> i64 {
    let row = rows.trailing_zeros() as usize;
    let term = |(place, column): (usize, usize)| {
        let rest = minor(matrix, rows & (rows - 1), columns ^ 1 << column);
        [1, -1][place % 2] * matrix[row][column] * rest
    };
    (0..8).filter(|column| columns >> column & 1 == 1).enumerate().map(term).sum::<i64>()
        + i64::from(rows == 0)
}

fn rank_by_minors(matrix: &Matrix<i64>) -> usize {
    let sets = crate::grid::cells((1 << matrix.rows().len(), 1 << matrix[0].len()));
    let square = sets.filter(|(rows, columns)| rows.count_ones() == columns.count_ones());
    let regular = square.filter(|&(rows, columns)| minor(matrix, rows as u32, columns as u32) != 0);
    regular.map(|(rows, _)| rows.count_ones() as usize).max().unwrap()
}

#[test]
fn a_power_matches_applying_it_many_times() {
    let mut random = Random::new(1);
    for exponent in (0..100).map(|round| round % 7) {
        let n = random.range(1..4);
        let (matrix, start) = (sample(&mut random, n, n), random.vec(n, -5..5));
        let expected = (0..exponent).fold(start.clone(), |vector, _| matrix.apply(&vector));
        assert_eq!(matrix.power(exponent).apply(&start), expected);
    }
}

#[test]
fn long_powers_add_up() {
    for exponent in (0..600).chain([u64::MAX]) {
        assert_eq!(
            Matrix::new([[1, 1], [0, 1]]).pow(exponent),
            Matrix::new([[1, exponent], [0, 1]])
        );
    }
}

#[test]
fn determinants_and_inverses_match_expansion() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let n = random.range(1..5);
        let matrix = sample(&mut random, n, n);
        let all = (1 << n) - 1;
        let expected = Fraction::ratio(minor(&matrix, all, all), 10i64.pow(n as u32));
        let exact = convert::<Fraction>(&matrix);
        assert_eq!(exact.determinant(), expected);
        assert!((convert::<f64>(&matrix).determinant() - expected.to_f64()).abs() < 1e-9);
        let undone = exact.inverse().map(|inverse| inverse * exact);
        assert_eq!(undone, (expected != 0.into()).then(|| Matrix::identity(n)));
    }
}

#[test]
fn ranks_and_solutions_match_minors() {
    let mut random = Random::new(3);
    for _ in 0..500 {
        let (height, width) = (random.range(1..5), random.range(1..5));
        let whole = sample(&mut random, height, width + 1);
        let matrix = Matrix::new(whole.rows().iter().map(|row| row[..width].to_vec()));
        let (exact, float) = (convert::<Fraction>(&matrix), convert::<f64>(&matrix));
        let rank = rank_by_minors(&matrix);
        assert_eq!([exact.rank(), float.rank()], [rank; 2]);
        let kernel = exact.kernel();
        assert!(kernel.iter().flat_map(|x| exact.apply(x)).all(|value| value == 0.into()));
        assert_eq!([kernel.len(), Matrix::new(kernel).rank()], [width - rank; 2]);

        let target: Vec<Fraction> = whole.rows().iter().map(|row| row[width].into()).collect();
        let solution = exact.solve(&target);
        let reached = solution.as_ref().map(|x| exact.apply(x));
        assert_eq!(reached.as_ref(), (rank_by_minors(&whole) == rank).then_some(&target));
        let rough = float.solve(&target.iter().map(Fraction::to_f64).collect::<Vec<_>>());
        assert_eq!(rough.is_some(), solution.is_some());
        let mut pairs = rough.iter().flatten().zip(solution.iter().flatten());
        assert!(pairs.all(|(rough, exact)| (rough - exact.to_f64()).abs() < 1e-6));
    }
}

#[test]
fn tiny_floats_are_neither_pivots_nor_zero() {
    assert_eq!(Matrix::new([[1e-20, 1.0], [1.0, 1.0]]).solve(&[1.0, 2.0]), Some(vec![1.0, 1.0]));
    assert_eq!(Matrix::new([[1.0, 1e-30], [1.0, 2e-30]]).rank(), 2);
}

#[test]
fn rounding_that_builds_up_does_not_raise_the_rank() {
    let mut random = Random::new(4);
    for _ in 0..10 {
        let mut draw = |height, width| {
            Matrix::new((0..height).map(|_| random.vec(width, -9..=9).into_iter().map(f64::from)))
        };
        assert_eq!((draw(80, 40) * draw(40, 80)).rank(), 40);
    }
}

#[test]
fn nearly_parallel_rows_are_independent() {
    for (size, scale) in [(2e5, 1.0), (2e5, 0.1), (2e5, 1e-100), (1e6, 1e100), (1e7, 1.0)] {
        let rows = [[size, size - 1.0], [size - 1.0, size - 2.0]];
        let matrix = Matrix::new(rows.map(|row| row.map(|entry: f64| entry * scale)));
        let is_near = |found: f64, expected: f64| (found - expected).abs() < 1e-15 * size * size;
        assert!(is_near(matrix.determinant() / (scale * scale), -1.0), "{matrix:?}");
        let solution = matrix.solve(&[scale, scale]).unwrap();
        assert!(is_near(solution[0], 1.0) && is_near(solution[1], -1.0), "{solution:?}");
        assert!(matrix.inverse().is_some() && matrix.kernel().is_empty());
    }
    let hilbert = (1..=10).map(|row| (0..10).map(move |column| 1.0 / f64::from(row + column)));
    assert_eq!(Matrix::new(hilbert).rank(), 10);
}

#[test]
fn scaling_rows_and_columns_keeps_the_rank() {
    let mut random = Random::new(5);
    for _ in 0..1000 {
        let (height, width) = (random.range(1..8), random.range(1..8));
        let matrix = sample(&mut random, height, width);
        let mut scale = |_| 10f64.powi(random.range(-40..40));
        let [rows, columns] = [height, width].map(|len| Vec::from_iter((0..len).map(&mut scale)));
        let mut scaled = convert::<f64>(&matrix);
        for (row, column) in crate::grid::cells((height, width)) {
            scaled[row][column] *= rows[row] * columns[column];
        }
        let rank = convert::<Fraction>(&matrix).rank();
        assert_eq!([scaled.rank(), convert::<f32>(&matrix).rank()], [rank; 2], "{matrix:?}");
    }
}

#[test]
fn chances_less_one_are_singular_despite_their_error() {
    for stay in [0.9f64, 0.99, 0.999] {
        let leave = ((1.0 - stay) * 1000.0).round() / 1000.0;
        assert_eq!(Matrix::new([[stay - 1.0, 0.3], [leave, 0.7 - 1.0]]).kernel().len(), 1);
    }
}

#[test]
fn only_the_answer_has_to_fit_in_a_float() {
    let mut diagonal = Matrix::<f64>::identity(4);
    for (k, entry) in [1e200, 1e200, 1e-200, 1e-200].into_iter().enumerate() {
        diagonal[k][k] = entry;
    }
    assert!((diagonal.determinant() - 1.0).abs() < 1e-12);
    assert_eq!(Matrix::new([[1e-310]]).solve(&[1e-310]), Some(vec![1.0]));
}

#[test]
fn only_the_entries_have_to_fit_in_an_integer() {
    let (row, column) = (Matrix::new([[100i8, 100, -99]]), [100, -1, 100]);
    assert_eq!(row.apply(&column), [0]);
    assert_eq!(row * Matrix::new(column.map(|entry| [entry])), Matrix::new([[0]]));
}

#[test]
#[should_panic(expected = "does not fit in i32")]
fn a_power_of_untyped_integers_never_wraps() {
    Matrix::new([[1, 1], [1, 0]]).pow(50);
}

fn assert_close(found: &[f64], expected: &[f64]) {
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-12 * b.abs();
    assert!(found.iter().zip(expected).all(is_close), "{found:?} is not {expected:?}");
}

#[test]
fn a_large_row_does_not_drown_the_others() {
    let matrix = Matrix::new([[2.0, 2e20], [1.0, 1.0]]);
    assert_close(&matrix.solve(&[2e20, 2.0]).unwrap(), &[1.0, 1.0]);
    assert_close(&matrix.inverse().unwrap().rows().concat(), &[-5e-21, 1.0, 5e-21, -1e-20]);
    let matrix = Matrix::new([[10.0, 1e13], [1.0, 1.0]]);
    assert_close(&matrix.solve(&[1e13 + 3.0, 1.3]).unwrap(), &[0.3, 1.0]);
    let matrix = Matrix::new([[2.0, 2e20, -2e20], [1.0, 1.0, -2.0]]);
    assert_close(&matrix.kernel()[0], &[1.0; 3]);
    let matrix = Matrix::new([[2.0, 2e20, 2e20], [1.0, 1.0, 2.0], [1.0, 3.0, 1.0]]);
    assert_close(&[matrix.determinant()], &[6e20]);
    assert_eq!(Matrix::new([[2f32, 2e10], [1.0, 1.0]]).solve(&[2e10, 2.0]), Some(vec![1.0; 2]));
}

#[test]
fn a_large_coefficient_of_a_small_unknown_does_not_mislead() {
    let matrix = Matrix::new([[1e-20, 1.0, 0.0], [1.0, 1.0, 1e30], [0.0, 0.0, 1.0]]);
    assert_close(&matrix.solve(&[1.0, 3.0, 1e-30]).unwrap(), &[1.0, 1.0, 1e-30]);
}

#[test]
fn scaling_rows_and_columns_keeps_the_solution() {
    let mut random = Random::new(6);
    for round in 0..4000 {
        let (by_row, by_column) = [(40, 0), (0, 40), (40, 40), (6, 6)][round % 4];
        let n = random.range(2..7);
        // A heavy diagonal keeps the system well posed. Other entries may be tiny, or zero.
        let mut entry = |row, column| {
            let size = if row == column { 9.0 } else { random.pick(&[0.0, 1e-18, 1e-9, 1.0, 1.0]) };
            size * (1.0 + random.float()) * random.pick(&[-1.0, 1.0])
        };
        let mut rows = Vec::from_iter(
            (0..n).map(|row| Vec::from_iter((0..n).map(|column| entry(row, column)))),
        );
        random.shuffle(&mut rows);
        let mut matrix = Matrix::new(rows);
        let mut determinant = matrix.determinant();
        let mut scales =
            |most: i32| Vec::from_iter((0..n).map(|_| 3f64.powi(random.range(-most..=most))));
        let (rows, columns) = (scales(by_row), scales(by_column));
        for (row, column) in crate::grid::cells((n, n)) {
            matrix[row][column] *= rows[row] * columns[column];
        }
        determinant *= rows.iter().chain(&columns).product::<f64>();
        let expected = Vec::from_iter(columns.iter().map(|scale| (1.0 + random.float()) / scale));
        assert_close(&matrix.solve(&matrix.apply(&expected)).unwrap(), &expected);
        assert_close(&[matrix.determinant()], &[determinant]);
    }
}
