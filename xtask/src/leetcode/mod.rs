//! LeetCode's calling convention: signatures, values and the driver.
