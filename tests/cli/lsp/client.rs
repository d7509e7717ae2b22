//! An editor's end of `playsheet lsp`, for the tests of the server.

use std::fs::File;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::Desk;

pub(crate) struct Editor {
    pub(crate) desk: Desk,
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Every `publishDiagnostics` that has not been taken.
    pub(crate) published: Vec<Value>,
    count: i32,
}

/// The position after some text, counted apart from the server's own code.
pub(crate) fn end_of(text: &str) -> Value {
    let last = text.rsplit('\n').next().unwrap();
    json!({ "line": text.matches('\n').count(), "character": last.encode_utf16().count() })
}

/// The position of the `‸` in a pattern, at the first place where the rest of it stands in a text.
#[track_caller]
pub(crate) fn place(text: &str, pattern: &str) -> Value {
    let start = text.find(&pattern.replace('‸', "")).expect(pattern);
    end_of(&text[..start + pattern.find('‸').unwrap_or(0)])
}

/// A text after some edits.
pub(crate) fn edited(text: &str, edits: &Value) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    let offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        lines.flat_map(str::encode_utf16).count() + position["character"].as_u64().unwrap() as usize
    };
    for edit in edits.as_array().unwrap().iter().rev() {
        let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

/// One field of each object in a list.
pub(crate) fn each<'v>(list: &'v Value, field: &str) -> Vec<&'v str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

impl Editor {
    pub(crate) fn uninitialised() -> Self {
        let desk = Desk::new();
        let mut command = desk.command("lsp --stdio");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.stderr(File::create(desk.path("log")).unwrap()).spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
        Editor { desk, server, input, output: BufReader::new(output), published: vec![], count: 0 }
    }

    pub(crate) fn new() -> Self {
        let mut editor = Self::uninitialised();
        let symbols = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
        let params =
            json!({ "rootUri": editor.uri(""), "capabilities": { "textDocument": symbols } });
        editor.request("initialize", params).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub(crate) fn uri(&self, name: &str) -> String {
        let folder = self.desk.path("").canonicalize().unwrap();
        format!("file://{}/{}", folder.display(), name.replace(' ', "%20").replace('å', "%C3%A5"))
    }

    pub(crate) fn send_raw(&mut self, body: &str) {
        write!(self.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    /// The next message. One that `lsp_server` cannot hold is given as its complaint.
    pub(crate) fn receive(&mut self) -> Result<Message, String> {
        let message = Message::read(&mut self.output).map_err(|error| error.to_string())?;
        let message = message.unwrap_or_else(|| panic!("it has gone: {}", self.desk.read("log")));
        if let Message::Notification(told) = &message {
            self.published.push(told.params.clone());
        }
        Ok(message)
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.count += 1;
        let request = Request::new(self.count.into(), method.into(), params);
        Message::from(request).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = self.receive().unwrap() {
                assert_eq!(response.id, self.count.into());
                return response.response_result;
            }
        }
    }

    /// Sends a `textDocument/` request.
    pub(crate) fn ask(
        &mut self,
        what: &str,
        name: &str,
        mut params: Value,
    ) -> Result<Value, ResponseError> {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.request(&format!("textDocument/{what}"), params)
    }

    #[track_caller]
    pub(crate) fn at(&mut self, what: &str, name: &str, position: Value) -> Value {
        self.ask(what, name, json!({ "position": position })).unwrap()
    }

    /// Sends a `textDocument/` notification under a new version.
    pub(crate) fn tell(&mut self, what: &str, name: &str, mut params: Value) {
        self.count += 1;
        params["textDocument"]["uri"] = self.uri(name).into();
        params["textDocument"]["version"] = self.count.into();
        self.notify(&format!("textDocument/{what}"), params);
    }

    /// Opens a file, or replaces its text, and gives its diagnostics.
    pub(crate) fn open(&mut self, name: &str, text: &str) -> Value {
        self.tell("didOpen", name, json!({ "textDocument": { "text": text } }));
        self.diagnostics_of_last_version(name)
    }

    pub(crate) fn change(&mut self, name: &str, change: Value) -> Value {
        self.tell("didChange", name, json!({ "contentChanges": [change] }));
        self.diagnostics_of_last_version(name)
    }

    fn diagnostics_of_last_version(&mut self, name: &str) -> Value {
        let version = self.count;
        self.published.clear();
        self.wait_for(name, |told| told["version"] == version)
    }

    /// The first diagnostics of a file whose message passes a test.
    pub(crate) fn wait_for(&mut self, name: &str, test: impl Fn(&Value) -> bool) -> Value {
        let uri = self.uri(name);
        loop {
            if let Some(at) = self.published.iter().position(|it| it["uri"] == uri && test(it)) {
                return self.published.remove(at)["diagnostics"].take();
            }
            self.receive().unwrap();
        }
    }

    /// Says `exit`, and gives the exit code. The log must be empty, as a caught panic is printed.
    pub(crate) fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        let status = self.server.wait().unwrap();
        assert_eq!(self.desk.read("log"), "");
        status.code()
    }

    pub(crate) fn finish(mut self) {
        self.request("shutdown", Value::Null).unwrap();
        assert_eq!(self.exit(), Some(0));
    }
}
