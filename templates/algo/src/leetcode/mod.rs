//! What LeetCode supplies, for use outside the site.
