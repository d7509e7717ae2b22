//! The interpreter on small programs that are built by hand, one part of the IR at a time.

mod builder;
mod decisions;
mod secrets;
mod values;
