//! Keeps other web sites from using a visitor's browser to reach the table.
//!
//! A site can point a name of its own at this machine, so `Host` must be a name that nobody else
//! controls. It can also post from its own page, so `Origin` must be this server.

use std::net::{IpAddr, SocketAddr};

use super::http::{Reply, Request, Status};

/// `local` is the address that the connection came in at, and `name` what `--host` gave.
pub(super) fn check(request: &Request, local: SocketAddr, name: &str) -> Result<(), Reply> {
    let host = request.header("host")?.unwrap_or_default();
    if !is_ours(host, local, name) {
        let message = "open the table by the address that `playsheet serve` printed";
        return Err(Reply::refusal(Status::Forbidden, message));
    }
    let is_from_here = match request.header("origin")? {
        Some(origin) => origin.eq_ignore_ascii_case(&format!("http://{host}")),
        // Browsers always say where a POST comes from.
        None => request.method == "GET",
    };
    match is_from_here {
        true => Ok(()),
        false => Err(Reply::refusal(Status::Forbidden, "only the table's own page can do that")),
    }
}

fn is_ours(host: &str, local: SocketAddr, name: &str) -> bool {
    let bare = host.strip_suffix(&format!(":{}", local.port()));
    let Some(bare) = bare.or((local.port() == 80).then_some(host)) else { return false };
    let here = local.ip().to_canonical();
    match bare.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => ip.to_canonical() == here,
        Err(_) if bare.eq_ignore_ascii_case("localhost") => here.is_loopback(),
        Err(_) => bare.eq_ignore_ascii_case(name),
    }
}
