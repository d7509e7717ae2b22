//! `playsheet lint`.
