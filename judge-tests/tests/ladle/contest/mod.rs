//! Starting a problem and handing it in.
