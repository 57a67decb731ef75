//! The checker. Any pair will do, and only the answer file can say that there is none.

fn main() {
    algo::checker::check(|input, output, answer| {
        let (len, target): (usize, i64) = input.read();
        let values: Vec<i64> = input.vec(len);
        let has_pair = answer.read::<i64>() != -1;
        let Ok(first) = usize::try_from(output.range(-1..=len as i64)) else {
            return output.require(!has_pair, "there is a pair");
        };
        let second = output.range(1..=len);
        output.require(first != 0 && first != second, "these are not two positions");
        let sum = values[first - 1] + values[second - 1];
        output.require(sum == target, format!("the sum is {sum}, not {target}"));
        answer.require(has_pair, "a pair was missed");
    });
}
