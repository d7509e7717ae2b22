//! `playsheet print`.
