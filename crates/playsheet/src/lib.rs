//! Internal to Playsheet: A compiler for the rules of tabletop games.
