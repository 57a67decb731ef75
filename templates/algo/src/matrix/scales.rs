//! The scale of each row of floats, against which a pivot is measured.
//!
//! A row's largest entry would mislead where a column is large. So rows and columns are paired to
//! give the greatest product, by the Hungarian method. Its potentials scale the matrix so that the
//! paired entries are 1 and no other is larger, whatever units the rows and the columns came in.

/// The binary logarithm of each row's scale, going by the first `width` columns. O(n³).
pub fn log_scales(rows: &[Vec<f64>], width: usize) -> Vec<f64> {
    let height = rows.len();
    let log_column =
        |column: usize| Vec::from_iter(rows.iter().map(|row| row[column].abs().log2()));
    let logs = Vec::from_iter((0..width).map(log_column));
    // No float is as small as the start, which keeps a row of zeros finite.
    let largest = |row: usize| logs.iter().fold(-2000.0, |most, column| column[row].max(most));
    let mut scales = Vec::from_iter((0..height).map(largest));
    let mut partners: Vec<Option<usize>> = vec![None; height];
    for column in 0..width {
        // The cheapest way to an unpaired row, where each row on it takes the column of the last.
        let mut costs = Vec::from_iter((0..height).map(|row| scales[row] - logs[column][row]));
        let (mut before, mut is_open) = (vec![None; height], vec![true; height]);
        let end = loop {
            let open = (0..height).filter(|&row| is_open[row] && costs[row].is_finite());
            let key = |row: usize| (costs[row], partners[row].is_some());
            let nearest = open.reduce(|a, b| if key(b) < key(a) { b } else { a });
            let Some((row, taken)) = nearest.and_then(|row| Some((row, partners[row]?))) else {
                break nearest;
            };
            is_open[row] = false;
            let base = costs[row] - (scales[row] - logs[taken][row]);
            for next in 0..height {
                let cost = base + (scales[next] - logs[taken][next]);
                if is_open[next] && cost < costs[next] {
                    (costs[next], before[next]) = (cost, Some(row));
                }
            }
        };
        let Some(mut at) = end else { continue };
        for row in (0..height).filter(|&row| !is_open[row]) {
            scales[row] += costs[at] - costs[row];
        }
        while let Some(last) = before[at] {
            (partners[at], at) = (partners[last], last);
        }
        partners[at] = Some(column);
    }
    scales
}
