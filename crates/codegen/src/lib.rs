//! Internal to Playsheet: Playsheet's Rust generator.
