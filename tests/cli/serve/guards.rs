//! What `playsheet serve` refuses, over plain HTTP.

use std::io::Write;
use std::net::TcpStream;

use serde_json::json;

use crate::Desk;
use crate::serve::client::exchange;

#[test]
fn only_its_own_name_and_its_own_page_are_answered() {
    let desk = Desk::new();
    let server = desk.serve("chase.rules");
    let (host, visitor) = (&server.host, server.visitor(1));
    let (port, before) = (host.rsplit(':').next().unwrap(), visitor.asked("choose"));
    let get = |headers: &str| exchange(host, format!("GET / HTTP/1.1\r\n{headers}\r\n").as_bytes());
    assert!(
        get(&format!("Host: {host}\r\n"))
            .1
            .contains("Policy: default-src 'none'; script-src 'self';")
    );
    assert_eq!(get(&format!("Host: localhost:{port}\r\n")).0, 200);
    for other in ["example.test", "localhost.example.test", "127.0.0.1.example.test", "127.0.0.2"] {
        assert_eq!(get(&format!("Host: {other}:{port}\r\n")).0, 403, "{other}");
    }
    assert_eq!(get("").0, 403);
    assert_eq!(get("Host: localhost:1\r\n").0, 403);
    assert_eq!(get(&format!("Host: {host}\r\nHost: example.test\r\n")).0, 400);

    let body = json!({ "do": "choose", "action": 0, "stamp": before["stamp"] }).to_string();
    let post = |headers: &str| {
        let head =
            format!("POST /act HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n", body.len());
        exchange(host, format!("{head}{headers}\r\n{body}").as_bytes()).0
    };
    let key = format!("Playsheet-Key: {:032x}\r\n", 1);
    for origin in ["http://example.test", "null", "http://127.0.0.1:1", &format!("https://{host}")]
    {
        assert_eq!(post(&format!("{key}Origin: {origin}\r\n")), 403, "{origin}");
    }
    assert_eq!(post(&key), 403);
    assert_eq!(post(&format!("Origin: http://{host}\r\n")), 403);
    assert_eq!(visitor.scene(), before);
    assert_eq!(post(&format!("{key}Origin: http://{host}\r\n")), 204);
}

#[test]
fn no_file_is_served_from_disk() {
    let desk = Desk::new();
    let server = desk.serve("chase.rules --save game.json");
    let whole = format!("/{}", desk.path("chase.rules").display());
    for path in ["/chase.rules", "/game.json", "/../chase.rules", "/%2e%2e/chase.rules", &whole] {
        assert_eq!(server.visitor(1).send("GET", path, "").0, 404, "{path}");
    }
    assert_eq!(server.visitor(1).send("PUT", "/chase.rules", "").0, 405);
}

#[test]
fn large_broken_and_stalled_requests_leave_it_serving() {
    let desk = Desk::new();
    let server = desk.serve("chase.rules");
    let (host, before) = (&server.host, server.visitor(1).asked("choose"));
    let post = |rest: &str| {
        exchange(host, format!("POST /act HTTP/1.1\r\nHost: {host}\r\n{rest}").as_bytes()).0
    };
    assert_eq!(post("Content-Length: 99999999999999\r\n\r\n"), 413);
    assert_eq!(post("Content-Length: -1\r\n\r\n"), 400);
    assert_eq!(post("Transfer-Encoding: chunked\r\n\r\n"), 411);
    assert_eq!(post(&format!("Padding: {}", "x".repeat(100_000))), 431);
    assert_eq!(exchange(host, b"\0\xff\r\n\r\n").0, 400);
    assert_eq!(server.visitor(1).send("POST", "/act", &"[".repeat(60_000)).0, 400);

    let stall = |_| {
        let mut stream = TcpStream::connect(host).unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\n").unwrap();
        stream
    };
    let _stalled: Vec<_> = (0..200).map(stall).collect();
    assert_eq!(server.visitor(1).scene(), before);
}

#[test]
fn an_illegal_or_stale_request_changes_nothing() {
    let desk = Desk::new();
    desk.deal("game.json", "Albatross", "Barnacle");
    let server = desk.serve("spies.rules --save game.json --bot Mark=random");
    let (spy, watcher) = (server.visitor(1), server.visitor(2));
    let first = spy.asked("choose");
    spy.choose(0);
    let (before, saved) = (spy.asked("choose"), desk.read("game.json"));
    assert_eq!(spy.act(json!({ "do": "choose", "action": 0, "stamp": first["stamp"] })), 409);
    for request in [
        json!({ "do": "choose", "action": 1 }),
        json!({ "do": "correct", "cell": "waited", "value": "5" }),
        json!({ "do": "confirm" }),
        json!({ "do": "undo" }),
        json!({ "do": "back" }),
        json!({ "do": "seek", "steps": 0 }),
        json!({ "do": "sit", "sides": [99] }),
        json!({ "do": "players", "bots": [] }),
        json!({ "do": "new_game", "bots": [null, "oracle"], "options": {}, "umpire": false }),
        json!({ "do": "new_game", "bots": [null, null], "options": { "x": "1" }, "umpire": false }),
    ] {
        assert_eq!(spy.act(request.clone()), 422, "{request}");
    }
    assert_eq!(watcher.act(json!({ "do": "choose", "action": 0 })), 422);
    assert_eq!(watcher.act(json!({ "do": "pause", "paused": true })), 422);
    assert_eq!((spy.scene(), desk.read("game.json")), (before, saved));
}

#[test]
fn it_does_not_start_on_broken_rules_or_a_port_in_use() {
    let desk = Desk::new();
    desk.run("serve broken.rules --port 0", 1).complains("missing");
    let server = desk.serve("chase.rules");
    let port = server.host.rsplit(':').next().unwrap();
    desk.run(&format!("serve chase.rules --port {port}"), 2).complains("cannot listen");
}
