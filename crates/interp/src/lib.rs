//! Internal to Playsheet: Playsheet's interpreter.
