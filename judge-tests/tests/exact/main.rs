//! Each probability solution against an exact method that shares no code with it.

mod dice;
mod numbers;
mod pink_slips;
mod rank;
mod soup;
