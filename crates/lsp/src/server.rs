//! The protocol: which message goes where, and what is said unasked.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    Initialize, PrepareRenameRequest, References, Rename, Request as _, Shutdown,
};
use lsp_types::{Position, Range, TextDocumentContentChangeEvent};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::lint::{LintJob, Linted, Lints};
use crate::text::Text;
use crate::view::Cursor;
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
    /// The open files whose diagnostics may have changed, and those that were saved.
    unsettled: BTreeSet<String>,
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

impl Server {
    /// A server that is waiting for `initialize`.
    pub fn new(files: impl Files + 'static) -> Self {
        Server {
            workspace: Workspace::new(Box::new(files)),
            lints: Lints::default(),
            stage: Stage::New,
            exited: false,
            outline_as_tree: false,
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
    /// no message is waiting, so that fast typing is checked once.
    pub fn settle(&mut self) -> (Vec<Message>, Vec<LintJob>) {
        let (unsettled, saved) =
            (std::mem::take(&mut self.unsettled), std::mem::take(&mut self.saved));
        let (mut messages, mut roots) = (Vec::new(), BTreeSet::new());
        for (key, open) in self.workspace.open.iter().filter(|(key, _)| unsettled.contains(*key)) {
            let Ok(Some(view)) = guarded(|| Ok(self.workspace.view(key))) else { continue };
            let (Some(page), warnings) = (view.page(key), self.lints.of(&view)) else { continue };
            let all = diagnose::in_page(&view, page, warnings.unwrap_or_default());
            let all = all.iter().map(|it| diagnose::to_json(&view, it)).collect();
            messages.push(published(&open.uri, Some(open.version), all));
            let is_saved = view.pages.iter().any(|page| saved.contains(&page.key));
            if is_saved && warnings.is_none() && view.errors().count() == 0 {
                roots.insert(view.pages[0].key.clone());
            }
        }
        let job = |root: &String| guarded(|| Ok(LintJob::new(&self.workspace, root))).ok()?;
        (messages, roots.iter().filter_map(job).collect())
    }

    /// Takes the result of a lint. It is dropped if the text has changed since.
    pub fn linted(&mut self, linted: Linted) {
        let is_about = |key: &&String| {
            guarded(|| Ok(self.workspace.view(key)))
                .ok()
                .flatten()
                .is_some_and(|it| linted.is_about(&it))
        };
        let concerned: Vec<_> = self.workspace.open.keys().filter(is_about).cloned().collect();
        if !concerned.is_empty() {
            self.unsettled.extend(concerned);
            self.lints.keep(linted);
        }
    }

    fn key(&self, params: &Value) -> Answer<String> {
        Ok(self.workspace.files.identity(&param::<String>(params, "/textDocument/uri")?))
    }

    fn notification(&mut self, method: &str, params: &Value) -> Answer<Option<Message>> {
        let version = param(params, "/textDocument/version").unwrap_or_default();
        let mut cleared = None;
        match method {
            DidChangeTextDocument::METHOD => {
                let changes: Vec<TextDocumentContentChangeEvent> =
                    param(params, "/contentChanges")?;
                let key = self.key(params)?;
                let Some(open) = self.workspace.open.get_mut(&key) else { return Ok(None) };
                open.version = version;
                for change in changes {
                    open.text = Arc::new(open.text.changed(change.range, &change.text));
                }
                self.unsettled.extend(self.workspace.forget(&key));
                return Ok(None);
            }
            DidOpenTextDocument::METHOD => {
                let text = Arc::new(Text::new(&param::<String>(params, "/textDocument/text")?));
                let (key, uri) = (self.key(params)?, param(params, "/textDocument/uri")?);
                self.workspace.open.insert(key, Document { uri, version, text });
            }
            DidCloseTextDocument::METHOD => {
                let key = self.key(params)?;
                cleared =
                    self.workspace.open.remove(&key).map(|it| published(&it.uri, None, Vec::new()));
            }
            DidSaveTextDocument::METHOD => drop(self.saved.insert(self.key(params)?)),
            DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(None),
        }
        self.workspace.forget_all();
        self.unsettled.extend(self.workspace.open.keys().cloned());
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
            _ => self.about_file(method, params),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let folders = folders.map(|it| &it["uri"]).chain([&params["rootUri"]]);
        self.workspace.folders = folders.filter_map(|it| it.as_str().map(String::from)).collect();
        self.workspace.folders.dedup();
        let tree = "/capabilities/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport";
        self.outline_as_tree = param(params, tree).unwrap_or_default();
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
        params: &Value,
        position: Position,
        answer: impl FnOnce(Cursor<'_>) -> Answer,
    ) -> Answer {
        let key = self.key(params)?;
        let view = self.workspace.view(&key);
        let Some((view, page)) = view.as_ref().and_then(|it| Some((it, it.page(&key)?))) else {
            return Ok(Value::Null);
        };
        answer(Cursor { view, page, offset: page.text.offset(position) })
    }

    fn about_file(&self, method: &str, params: &Value) -> Answer {
        let workspace = &self.workspace;
        let anywhere = |answer: &dyn Fn(Cursor<'_>) -> Answer| {
            self.with_cursor(params, Position::default(), answer)
        };
        let at_cursor = |answer: &dyn Fn(Cursor<'_>) -> Answer| {
            self.with_cursor(params, param(params, "/position")?, answer)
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
