//! A running `playsheet serve`, and plain HTTP to talk to it with.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Desk;

/// Only a test that is failing waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

/// Each side is dealt a card that only it sees. The Spy's choice is then 1, 2 or 3 steps long.
pub(crate) const SPIES: &str = r#"format 1
game "Spies"
sides Spy, Mark
deck Plans { ranks Albatross, Barnacle, Cormorant }
pile safe[Side] of Plans seen by owner
state waited: 0..9 capped
action loaded(side: Side): Flag { Barnacle in safe[side] }
sequence once {
  step Deal { for side in sides { move draw Plans to safe[side] } }
  step Wait { repeat 2 times { for side in sides { ask side Wait { waited += 1 } } } }
}
"#;

pub(crate) struct Server {
    process: Child,
    /// Its address and port.
    pub(crate) host: String,
}

/// Sends some bytes, and gives the status, the head and the body of the reply.
pub(crate) fn exchange(host: &str, request: &[u8]) -> (u16, String, String) {
    let mut stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(request).unwrap();
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        assert_ne!(reader.read_line(&mut head).unwrap(), 0, "the reply ends after {head:?}");
    }
    let length = head
        .lines()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
    (head[9..12].parse().unwrap(), head, body)
}

impl Desk {
    pub(crate) fn serve(&self, arguments: &str) -> Server {
        self.serve_at(arguments, "0")
    }

    /// Stops a server, and starts another at the same address.
    pub(crate) fn restart(&self, server: Server, arguments: &str) -> Server {
        let port = server.host.rsplit(':').next().unwrap().to_owned();
        drop(server);
        self.serve_at(arguments, &port)
    }

    fn serve_at(&self, arguments: &str, port: &str) -> Server {
        let mut command = self.command(&format!("serve {arguments} --port {port}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let host = url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        let server = Server { process, host };
        assert!(server.host.starts_with("127.0.0.1:"), "it printed {url:?}");
        server
    }

    /// Writes a save of [`SPIES`] just after the deal.
    pub(crate) fn deal(&self, name: &str, spy: &str, mark: &str) {
        let steps = json!([{ "chance": spy }, { "chance": mark }]);
        let save = json!({ "playsheet_save": 1, "game": "Spies", "rules": "", "options": {}, "steps": steps });
        self.write("spies.rules", SPIES);
        self.write(name, save.to_string());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// What a browser does, without the browser.
pub(crate) struct Visitor<'s>(&'s Server, u8);

impl Server {
    /// Comes to the table.
    pub(crate) fn visitor(&self, number: u8) -> Visitor<'_> {
        let visitor = Visitor(self, number);
        visitor.scene();
        visitor
    }
}

impl Visitor<'_> {
    pub(crate) fn send(&self, method: &str, path: &str, body: &str) -> (u16, String) {
        let (host, length) = (&self.0.host, body.len());
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n\
             Playsheet-Key: {:032x}\r\nContent-Length: {length}\r\n\r\n{body}",
            self.1
        );
        let (status, _, body) = exchange(host, request.as_bytes());
        (status, body)
    }

    #[track_caller]
    pub(crate) fn get(&self, path: &str) -> Value {
        let (status, body) = self.send("GET", path, "");
        assert_eq!(status, 200, "{path}: {body}");
        serde_json::from_str(&body).unwrap()
    }

    pub(crate) fn scene(&self) -> Value {
        self.get("/scene")
    }

    /// The first scene that passes a test.
    #[track_caller]
    pub(crate) fn until(&self, test: impl Fn(&Value) -> bool) -> Value {
        let (start, mut scene) = (Instant::now(), self.scene());
        while !test(&scene) {
            assert!(start.elapsed() < PATIENCE, "it is still {scene}");
            let path = format!("/scene?after={}", scene["stamp"].as_str().unwrap());
            scene = serde_json::from_str(&self.send("GET", &path, "").1).unwrap_or(scene);
        }
        scene
    }

    #[track_caller]
    pub(crate) fn asked(&self, kind: &str) -> Value {
        self.until(|scene| scene["prompt"]["kind"] == kind)
    }

    /// Makes a request from the present scene, unless it has a stamp, and gives the status.
    pub(crate) fn act(&self, mut request: Value) -> u16 {
        if request.get("stamp").is_none() {
            request["stamp"] = self.scene()["stamp"].take();
        }
        self.send("POST", "/act", &request.to_string()).0
    }

    #[track_caller]
    pub(crate) fn does(&self, request: Value) {
        assert_eq!(self.act(request), 204, "{}", self.scene());
    }

    #[track_caller]
    pub(crate) fn choose(&self, action: usize) {
        self.asked("choose");
        self.does(json!({ "do": "choose", "action": action }));
    }

    /// The status and the answer for the chart of a name.
    pub(crate) fn consult(&self, name: &str, values: &[&str]) -> (u16, Value) {
        let list = self.get("/charts");
        let chart =
            list["charts"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        let form = json!({ "edition": list["edition"], "chart": chart["id"], "values": values });
        let (status, body) = self.send("POST", "/odds", &form.to_string());
        (status, serde_json::from_str(&body).unwrap())
    }
}
