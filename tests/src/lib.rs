//! Internal to Playsheet: End-to-end tests of Playsheet.
