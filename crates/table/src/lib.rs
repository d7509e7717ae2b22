//! Internal to Playsheet: a game on a table in a browser, without the sockets or the clock.
//!
//! A browser is trusted with nothing. It is sent a *scene*, which is made for its seat from what
//! that seat may see, and it sends back a [`Request`], which is checked against the same seat. A
//! scene has no counter or seed: its stamp is a hash of its own text, so it changes only when the
//! viewer could tell. `web/protocol.js` describes the JSON, and the rest of `web/` draws it.

mod assets;
mod charts;
mod input;
mod reload;
mod request;
mod restart;
mod rules;
mod scene;
mod seating;
mod table;
mod visitors;

pub use assets::asset;
pub use charts::{Calculation, Consultation};
pub use reload::Carried;
pub use request::{Rejection, Request};
pub use rules::Rules;
pub use scene::Scene;
pub use table::Table;
pub use visitors::{Browser, Holders, Visitor};
