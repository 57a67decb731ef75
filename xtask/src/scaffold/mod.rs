//! Makes a workspace, and keeps its list of problems in order.

pub mod init;
mod moves;
pub mod removal;
pub mod tidy;
