//! What each path means. None of them is ever looked up on disk.

use playsheet::internal::digest;
use playsheet_table::{Browser, Consultation, Visitor, asset};
use serde::de::DeserializeOwned;

use super::http::{Reply, Request, Status};

pub(super) enum Route {
    Asset(Reply),
    Table(Visitor, Call),
}

/// A request that only the game's thread can answer.
pub(super) enum Call {
    /// The scene, once its stamp is not this.
    Scene(String),
    Log,
    Save,
    Charts,
    Odds(Consultation),
    Act(playsheet_table::Request),
}

fn body<T: DeserializeOwned>(request: &Request) -> Result<T, Reply> {
    serde_json::from_slice(&request.body)
        .map_err(|_| Reply::refusal(Status::BadRequest, "the table does not understand that"))
}

pub(super) fn route(request: &Request) -> Result<Route, Reply> {
    let (path, query) = request.target.split_once('?').unwrap_or((&request.target, ""));
    let missing = || Reply::refusal(Status::NotFound, "there is nothing here");
    let call = match (request.method.as_str(), path) {
        ("GET", "/scene") => Call::Scene(query.strip_prefix("after=").unwrap_or_default().into()),
        ("GET", "/log") => Call::Log,
        ("GET", "/save") => Call::Save,
        ("GET", "/charts") => Call::Charts,
        ("GET", _) => {
            let (media, text) = asset(path).ok_or_else(missing)?;
            return Ok(Route::Asset(Reply::file(media, text)));
        }
        ("POST", "/odds") => Call::Odds(body(request)?),
        ("POST", "/act") => Call::Act(body(request)?),
        ("POST", _) => return Err(missing()),
        _ => return Err(Reply::refusal(Status::MethodNotAllowed, "use GET or POST")),
    };
    // No other site can add a header without asking first, and asking is refused.
    let key = request.header("playsheet-key")?.filter(|key| key.parse::<Browser>().is_ok());
    // Only the digest is kept, so nobody can take a seat with what they find on disk.
    let browser = key.and_then(|key| digest([key.to_owned()]).parse().ok());
    let unknown = || Reply::refusal(Status::Forbidden, "the request has no `Playsheet-Key`");
    let is_guest = request.header("playsheet-guest")? == Some("yes");
    Ok(Route::Table(Visitor { browser: browser.ok_or_else(unknown)?, is_guest }, call))
}
