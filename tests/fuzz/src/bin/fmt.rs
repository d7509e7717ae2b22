//! Fuzzes [`playsheet_fuzz::fmt`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| playsheet_fuzz::run(playsheet_fuzz::fmt, bytes));
