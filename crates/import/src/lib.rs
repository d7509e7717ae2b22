//! Internal to Playsheet: a table from a spreadsheet, as rules.
