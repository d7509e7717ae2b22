//! Internal to Playsheet: what an editor is told about a ruleset.
