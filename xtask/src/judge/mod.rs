//! Gives a solution its verdict on each case.
