//! Internal to Playsheet: the play sheet and the cards, as pages to print.
