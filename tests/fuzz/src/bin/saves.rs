//! Fuzzes [`playsheet_fuzz::saves`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| playsheet_fuzz::run(playsheet_fuzz::saves, bytes));
