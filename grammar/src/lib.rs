//! Internal to Playsheet: The pest grammar of Playsheet's rules language.
