//! The protocol: which message goes where, and what is said unasked.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Initialized, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    Initialize, PrepareRenameRequest, References, RegisterCapability, Rename, Request as _,
    Shutdown,
};
use lsp_types::{Position, Range, TextDocumentContentChangeEvent};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::lint::{LintJob, Linted, Lints};
use crate::text::Text;
use crate::view::{Cursor, View};
use crate::workspace::{Document, Workspace};
use crate::{Files, actions, complete, diagnose, format, hover, navigate, rename};

type Answer<T = Value> = Result<T, (ErrorCode, String)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Running,
    ShutDown,
}

/// A language server, without its connection. Call it with room for the checker's stack.
pub struct Server {
    workspace: Workspace,
    lints: Lints,
    stage: Stage,
    exited: bool,
    outline_as_tree: bool,
    can_watch: bool,
    /// How many changes the editor has sent.
    edits: u64,
    /// The open URIs whose diagnostics may have changed.
    unsettled: BTreeSet<String>,
    /// Those that were saved.
    saved: BTreeSet<String>,
}

/// One of a message's parameters, by its JSON pointer.
fn param<T: DeserializeOwned>(params: &Value, path: &str) -> Answer<T> {
    T::deserialize(params.pointer(path).unwrap_or(&Value::Null))
        .map_err(|why| (ErrorCode::InvalidParams, format!("`{}` is wrong: {why}", &path[1..])))
}

/// A fault of ours must not take the editor's other files with it. The panic is still printed.
fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    let fault = || Err((ErrorCode::InternalError, "Playsheet has a fault: see its log".into()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| fault())
}

fn published(uri: &str, version: Option<i32>, diagnostics: Vec<Value>) -> Message {
    let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
    version.into_iter().for_each(|version| params["version"] = version.into());
    Notification::new(PublishDiagnostics::METHOD.into(), params).into()
}

/// Asks the editor to say when a ruleset is made, changed or deleted, which shows new users of a file.
fn watch_rulesets() -> Message {
    let (id, options) = ("watch", json!({ "watchers": [{ "globPattern": "**/*.rules" }] }));
    let watch =
        json!({ "id": id, "method": DidChangeWatchedFiles::METHOD, "registerOptions": options });
    let params = json!({ "registrations": [watch] });
    Request::new(id.to_owned().into(), RegisterCapability::METHOD.into(), params).into()
}

impl Server {
    /// A server that is waiting for `initialize`.
    pub fn new(files: impl Files + 'static) -> Self {
        Server {
            workspace: Workspace::new(Box::new(files)),
            lints: Lints::default(),
            stage: Stage::New,
            exited: false,
            outline_as_tree: false,
            can_watch: false,
            edits: 0,
            unsettled: BTreeSet::new(),
            saved: BTreeSet::new(),
        }
    }

    /// Whether the editor has said `exit`.
    pub fn has_exited(&self) -> bool {
        self.exited
    }

    /// Whether the editor has said `shutdown`, as it should before it leaves.
    pub fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    /// Takes one message, and gives the reply if it needs one at once.
    pub fn receive(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                Some(Message::Response(match guarded(|| self.request(&method, &params)) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                }))
            }
            Message::Notification(Notification { method, params }) => {
                self.exited |= method == Exit::METHOD;
                let listens = self.stage == Stage::Running;
                listens.then(|| guarded(|| self.notification(&method, &params)).ok()?)?
            }
            Message::Response(_) => None,
        }
    }

    /// Checks what has changed, and gives the diagnostics to send and the lints to run. Call it when
    /// no message is waiting, so that fast typing is checked once, and now and then after that, so
    /// that a change to a closed file is noticed.
    pub fn settle(&mut self) -> (Vec<Message>, Vec<LintJob>) {
        self.notice_changes();
        let (unsettled, saved) =
            (std::mem::take(&mut self.unsettled), std::mem::take(&mut self.saved));
        let (mut messages, mut jobs) = (Vec::new(), BTreeMap::new());
        for uri in &unsettled {
            let Some(version) = self.workspace.open.get(uri).map(|it| it.version) else { continue };
            let Some((key, view)) = self.view_of(uri) else { continue };
            let (Some(page), warnings) = (view.page(&key), self.lints.of(&view)) else { continue };
            let all = diagnose::in_page(&view, page, warnings.unwrap_or_default());
            let all = all.iter().map(|it| diagnose::to_json(&view, it)).collect();
            messages.push(published(uri, Some(version), all));
            let is_saved = view.pages.iter().any(|page| saved.contains(&page.uri));
            if is_saved && warnings.is_none() && view.errors().count() == 0 {
                let root = &view.pages[0].key;
                let job = || guarded(|| Ok(LintJob::new(&self.workspace, root))).ok()?;
                jobs.entry(root.clone()).or_insert_with(job);
            }
        }
        (messages, jobs.into_values().flatten().collect())
    }

    /// Takes the result of a lint. It is dropped if the text has changed since.
    pub fn linted(&mut self, linted: Linted) {
        let mut concerned: Vec<_> = self.workspace.open.keys().cloned().collect();
        concerned.retain(|uri| self.view_of(uri).is_some_and(|(_, view)| linted.is_about(&view)));
        if !concerned.is_empty() {
            self.unsettled.extend(concerned);
            self.lints.keep(linted);
        }
    }

    /// The key and the ruleset of a URI.
    fn view_of(&mut self, uri: &str) -> Option<(String, Rc<View>)> {
        let key = self.workspace.focus_on(uri);
        Some((key, guarded(|| Ok(self.workspace.view())).ok()??))
    }

    fn notice_changes(&mut self) {
        if self.workspace.is_stale() {
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        self.workspace.forget_all();
        self.unsettled.extend(self.workspace.open.keys().cloned());
    }

    fn notification(&mut self, method: &str, params: &Value) -> Answer<Option<Message>> {
        let version = param(params, "/textDocument/version").unwrap_or_default();
        let uri = || param::<String>(params, "/textDocument/uri");
        let mut cleared = None;
        match method {
            Initialized::METHOD => return Ok(self.can_watch.then(watch_rulesets)),
            DidChangeTextDocument::METHOD => {
                let changes: Vec<TextDocumentContentChangeEvent> =
                    param(params, "/contentChanges")?;
                let Some(open) = self.workspace.open.get_mut(&uri()?) else { return Ok(None) };
                self.edits += 1;
                (open.version, open.edited) = (version, self.edits);
                for change in changes {
                    open.text = Arc::new(open.text.changed(change.range, &change.text));
                }
                let key = open.key.clone();
                self.unsettled.extend(self.workspace.forget(&key));
                return Ok(None);
            }
            DidOpenTextDocument::METHOD => {
                let text = Arc::new(Text::new(&param::<String>(params, "/textDocument/text")?));
                let key = self.workspace.files.identity(&uri()?);
                // An editor may bring back text that was not saved when it last closed.
                let is_saved = self.workspace.files.read(&key).is_ok_and(|it| it == text.content);
                self.edits += 1;
                let edited = if is_saved { 0 } else { self.edits };
                self.workspace.open.insert(uri()?, Document { key, version, text, edited });
            }
            DidCloseTextDocument::METHOD => {
                let uri = uri()?;
                cleared =
                    self.workspace.open.remove(&uri).map(|_| published(&uri, None, Vec::new()));
            }
            DidSaveTextDocument::METHOD => drop(self.saved.insert(uri()?)),
            DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(None),
        }
        self.start_afresh();
        Ok(cleared)
    }

    fn request(&mut self, method: &str, params: &Value) -> Answer {
        let refused = |code, why: &str| Err((code, why.to_owned()));
        match (self.stage, method) {
            (Stage::New, Initialize::METHOD) => Ok(self.initialize(params)),
            (Stage::New, _) => refused(ErrorCode::ServerNotInitialized, "send `initialize` first"),
            (Stage::ShutDown, _) => refused(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, Initialize::METHOD) => refused(ErrorCode::InvalidRequest, "the server has started"),
            (_, Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ => {
                self.notice_changes();
                self.about_file(method, params)
            }
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let folders = folders.map(|it| &it["uri"]).chain([&params["rootUri"]]);
        self.workspace.folders = folders.filter_map(|it| it.as_str().map(String::from)).collect();
        self.workspace.folders.dedup();
        let tree = "/capabilities/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport";
        self.outline_as_tree = param(params, tree).unwrap_or_default();
        let watch = "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration";
        self.can_watch = param(params, watch).unwrap_or_default();
        self.stage = Stage::Running;
        json!({
            "serverInfo": { "name": "playsheet", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                // The whole text each time, so that one lost message leaves nothing astray.
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "completionProvider": { "triggerCharacters": ["."] },
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
            },
        })
    }

    /// Answers from the ruleset of the file that is asked about. One that is not open is read.
    fn with_cursor(
        &self,
        key: &str,
        position: Position,
        answer: impl FnOnce(Cursor<'_>) -> Answer,
    ) -> Answer {
        let view = self.workspace.view();
        let Some((view, page)) = view.as_ref().and_then(|it| Some((it, it.page(key)?))) else {
            return Ok(Value::Null);
        };
        answer(Cursor { view, page, offset: page.text.offset(position) })
    }

    fn about_file(&mut self, method: &str, params: &Value) -> Answer {
        // An unknown method is the greater mistake, so a missing URI is reported only later.
        let uri = param::<String>(params, "/textDocument/uri");
        let key = uri.map(|uri| self.workspace.focus_on(&uri));
        let workspace = &self.workspace;
        let anywhere = |answer: &dyn Fn(Cursor<'_>) -> Answer| {
            self.with_cursor(&key.clone()?, Position::default(), answer)
        };
        let at_cursor = |answer: &dyn Fn(Cursor<'_>) -> Answer| {
            self.with_cursor(&key.clone()?, param(params, "/position")?, answer)
        };
        let failed = |why| (ErrorCode::RequestFailed, why);
        match method {
            Completion::METHOD => at_cursor(&|it| Ok(json!(complete::completions(workspace, it)))),
            GotoDefinition::METHOD => {
                at_cursor(&|it| Ok(navigate::definition(workspace, it).into()))
            }
            HoverRequest::METHOD => at_cursor(&|it| Ok(hover::hover(workspace, it).into())),
            PrepareRenameRequest::METHOD => at_cursor(&|it| rename::prepare(it).map_err(failed)),
            References::METHOD => {
                let with_declaration = param(params, "/context/includeDeclaration").unwrap_or(true);
                at_cursor(&|it| Ok(navigate::references(workspace, it, with_declaration).into()))
            }
            Rename::METHOD => {
                let name: String = param(params, "/newName")?;
                at_cursor(&|it| rename::rename(workspace, it, name.trim()).map_err(failed))
            }
            CodeActionRequest::METHOD => {
                let range: Range = param(params, "/range")?;
                anywhere(&|Cursor { view, page, .. }| {
                    let warnings = self.lints.of(view).unwrap_or_default();
                    Ok(actions::quick_fixes(view, page, warnings, range))
                })
            }
            DocumentSymbolRequest::METHOD => {
                anywhere(&|it| Ok(navigate::outline(it.view, it.page, self.outline_as_tree)))
            }
            Formatting::METHOD => anywhere(&|it| Ok(json!(format::edits(it.view, it.page)))),
            _ => Err((ErrorCode::MethodNotFound, format!("Playsheet does not answer `{method}`"))),
        }
    }
}
