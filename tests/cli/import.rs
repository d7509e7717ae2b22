//! `playsheet import`.
