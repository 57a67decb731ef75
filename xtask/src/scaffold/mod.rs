//! Makes a workspace, and keeps its list of problems in order.

pub mod init;
pub mod removal;
pub mod tidy;
