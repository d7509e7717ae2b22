//! Headless Chromium, driven by the WebDriver protocol.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::serve::client::{PATIENCE, Server, exchange};

/// What WebDriver calls the key of an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --disable-dev-shm-usage \
    --force-prefers-reduced-motion --window-size=1280,900";

/// Runs before the page does, and keeps every reply and every uncaught error.
const LISTENER: &str = "
    window.heard = []; window.faults = [];
    addEventListener('error', (event) => faults.push(event.message));
    addEventListener('securitypolicyviolation', (event) => faults.push(event.violatedDirective));
    addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));
    const plain = fetch;
    window.fetch = async (...request) => {
        const reply = await plain(...request);
        heard.push(await reply.clone().text());
        return reply;
    };";

pub(crate) struct Chromium {
    driver: Child,
    host: String,
    /// The path of its session.
    session: String,
}

#[cfg(unix)]
fn is_root() -> bool {
    use std::os::unix::fs::MetadataExt;
    tempfile::tempfile().and_then(|file| file.metadata()).is_ok_and(|file| file.uid() == 0)
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

impl Chromium {
    /// Gives nothing, and says that the test is skipped, if it is not installed.
    pub(crate) fn start() -> Option<Self> {
        if !crate::has_tool("chromedriver", "Chromium and chromedriver") {
            return None;
        }
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null());
        let mut driver = command.spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port =
            lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.to_owned()));
        thread::spawn(|| lines.count());
        let host = format!("127.0.0.1:{}", port.unwrap().trim_end_matches('.'));
        let mut chromium = Self { driver, host, session: "/session".into() };
        // As root, Chromium will not start in its sandbox.
        let flags: Vec<_> = FLAGS.split(' ').chain(is_root().then_some("--no-sandbox")).collect();
        let wanted = json!({ "alwaysMatch": { "goog:chromeOptions": { "args": flags } } });
        let session = chromium.post("", json!({ "capabilities": wanted })).unwrap();
        chromium.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        let listen = json!({ "cmd": "Page.addScriptToEvaluateOnNewDocument", "params": { "source": LISTENER } });
        chromium.post("/goog/cdp/execute", listen).unwrap();
        Some(chromium)
    }

    fn send(&self, method: &str, path: &str, body: &str) -> Result<Value, String> {
        let Self { host, session, .. } = self;
        let head = format!("{method} {session}{path} HTTP/1.1\r\nHost: {host}\r\n");
        let request = format!("{head}Content-Length: {}\r\n\r\n{body}", body.len());
        match exchange(host, request.as_bytes()) {
            (200, _, body) => Ok(serde_json::from_str::<Value>(&body).unwrap()["value"].take()),
            (_, _, body) => Err(body),
        }
    }

    fn post(&self, path: &str, body: Value) -> Result<Value, String> {
        self.send("POST", path, &body.to_string())
    }

    pub(crate) fn open(&self, server: &Server) {
        self.post("/url", json!({ "url": format!("http://{}/", server.host) })).unwrap();
        self.wait_for("body[data-stamp]");
    }

    /// The value of some JavaScript.
    #[track_caller]
    pub(crate) fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
            .unwrap()
    }

    #[track_caller]
    fn keep_trying<T>(&self, attempt: impl Fn() -> Result<T, String>) -> T {
        let start = Instant::now();
        loop {
            match attempt() {
                Ok(value) => return value,
                Err(why) => {
                    assert_eq!(self.eval("faults"), json!([]));
                    assert!(
                        start.elapsed() < PATIENCE,
                        "{why}\n{}",
                        self.eval("document.body.innerText")
                    );
                }
            }
            thread::sleep(Duration::from_millis(15));
        }
    }

    fn find(&self, selector: &str) -> Result<String, String> {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }))?;
        Ok(format!("/element/{}", found[ELEMENT].as_str().unwrap()))
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, selector: &str) {
        self.keep_trying(|| self.find(selector));
    }

    /// Waits until the first thing that a selector finds has some words in it.
    #[track_caller]
    pub(crate) fn shows(&self, selector: &str, words: &str) {
        let text = format!("document.querySelector({})?.textContent ?? ''", json!(selector));
        let has_words = || self.eval(&text).as_str().is_some_and(|text| text.contains(words));
        self.keep_trying(|| has_words().then_some(()).ok_or(format!("no {words:?} in {selector}")));
    }

    /// Clicks with the mouse, in the middle of something.
    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        self.keep_trying(|| self.post(&format!("{}/click", self.find(selector)?), json!({})));
    }

    /// Presses and lets go of some keys.
    pub(crate) fn press(&self, keys: &str) {
        let strokes = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|it| json!({ "type": it, "value": key })));
        let keyboard =
            json!({ "type": "key", "id": "keyboard", "actions": strokes.collect::<Vec<_>>() });
        self.post("/actions", json!({ "actions": [keyboard] })).unwrap();
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = self.send("DELETE", "", "");
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}
