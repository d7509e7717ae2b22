//! Internal to Playsheet: Playouts and statistics for Playsheet games.
