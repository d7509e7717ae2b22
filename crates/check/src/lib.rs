//! Internal to Playsheet: Playsheet's checker: names, types and lowering.
