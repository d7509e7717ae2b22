//! `playsheet fmt`.
