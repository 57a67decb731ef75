//! The fold of a sliding window, for an operation that cannot be undone, such as a minimum.
//!
//! ```
//! let mut window = algo::sliding_fold::SlidingFold::new(i32::min);
//! for value in [2, 9, 4] {
//!     window.push_back(value);
//! }
//! assert_eq!(window.fold(), Some(2));
//! window.pop_front();
//! assert_eq!(window.fold(), Some(4));
//! ```

/// A queue with two ends that knows the merge of all it holds. Each operation is amortised O(1).
#[derive(Clone)]
pub struct SlidingFold<T, F> {
    /// Two stacks, back to back. Each value has beside it the merge of itself and those under it.
    stacks: [Vec<(T, T)>; 2],
    merge: F,
}

const FRONT: usize = 0;
const BACK: usize = 1;

impl<T: Clone, F: Fn(T, T) -> T> SlidingFold<T, F> {
    /// An empty window. `merge` must be associative, and is given the earlier value first.
    pub fn new(merge: F) -> Self {
        Self { stacks: Default::default(), merge }
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.stacks[FRONT].len() + self.stacks[BACK].len()
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The merge of the values from front to back; `None` if there are none.
    pub fn fold(&self) -> Option<T> {
        let tops = self.stacks.iter().filter_map(|stack| stack.last());
        tops.map(|top| top.1.clone()).reduce(&self.merge)
    }

    /// Adds a first value.
    pub fn push_front(&mut self, value: T) {
        self.push(FRONT, value);
    }

    /// Adds a last value.
    pub fn push_back(&mut self, value: T) {
        self.push(BACK, value);
    }

    /// Takes out the first value.
    pub fn pop_front(&mut self) -> Option<T> {
        self.pop(FRONT)
    }

    /// Takes out the last value.
    pub fn pop_back(&mut self) -> Option<T> {
        self.pop(BACK)
    }

    fn push(&mut self, end: usize, value: T) {
        let merged = match self.stacks[end].last() {
            Some((_, rest)) if end == FRONT => (self.merge)(value.clone(), rest.clone()),
            Some((_, rest)) => (self.merge)(rest.clone(), value.clone()),
            None => value.clone(),
        };
        self.stacks[end].push((value, merged));
    }

    fn pop(&mut self, end: usize) -> Option<T> {
        if self.stacks[end].is_empty() {
            // Only half moves over, or popping from each end in turn would move everything each
            // time.
            let mut near = std::mem::take(&mut self.stacks[1 - end]);
            let far = near.split_off(near.len().div_ceil(2));
            near.into_iter().rev().for_each(|(value, _)| self.push(end, value));
            far.into_iter().for_each(|(value, _)| self.push(1 - end, value));
        }
        self.stacks[end].pop().map(|top| top.0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_joining_a_deque() {
        let mut random = crate::random::Random::new(1);
        let mut window = super::SlidingFold::new(|a: String, b: String| a + &b);
        let mut plain = std::collections::VecDeque::new();
        for _ in 0..3000 {
            let word = random.string(1, "abcdefg");
            match random.range(0..4) {
                0 => assert_eq!(window.pop_front(), plain.pop_front()),
                1 => assert_eq!(window.pop_back(), plain.pop_back()),
                2 => {
                    window.push_front(word.clone());
                    plain.push_front(word);
                }
                _ => {
                    window.push_back(word.clone());
                    plain.push_back(word);
                }
            }
            assert_eq!(window.len(), plain.len());
            assert_eq!(window.fold(), plain.iter().cloned().reduce(|a, b| a + &b));
        }
    }
}
