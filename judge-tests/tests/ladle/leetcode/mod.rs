//! LeetCode problems.
