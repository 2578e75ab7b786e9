//! `maze lsp`: the Language Server Protocol, over the `ide` room.
//!
//! This thread only keeps the documents and hands out work, so that no script can stall it.

mod capabilities;
mod document;
mod job;
mod reports;
mod requests;
mod transport;
mod view;
mod workspace;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use capabilities::Client;
use document::{Text, path_of};
use job::{Finding, Job};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{Diagnostic, PublishDiagnosticsParams};
use lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams};
use requests::{Needs, Refusal};
use serde::Deserialize;
use serde_json::Value as Json;
use transport::send;
use view::View;
use workspace::Workspace;

use crate::base::host::Host;
use crate::ide::analysis::Analysis;
use crate::ide::answers::Hint;

/// How often the files that the scripts have read are looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);
/// A job that has been dropped may be in a step that cannot stop.
const MOST_JOBS: usize = 4;

/// For a check that a request can do without; and at the end, for the replies that are still due.
const SHORT_WAIT: Duration = Duration::from_millis(900);

enum Event {
    /// `None` at its end.
    Input(Option<Message>),
    /// By the job whose flag this is; `None` when it has ended.
    Found(Arc<AtomicBool>, Option<Finding>),
    Replied,
}

struct Document {
    text: Text,
    version: i32,
    /// The one for this text, once it has begun.
    job: Option<Job>,
    /// The latest, which may be of an earlier text.
    analysis: Option<Arc<Analysis>>,
    hints: Arc<[Hint]>,
    /// How far the job has come.
    ready: Needs,
    /// Each with when it came.
    waiting: Vec<(Request, Instant)>,
}

struct Server {
    events: mpsc::Sender<Event>,
    documents: BTreeMap<String, Document>,
    workspace: Workspace,
    /// What the editor said in `initialize`.
    client: Option<Arc<Client>>,
    is_shut_down: bool,
    jobs: usize,
    replies_due: usize,
    requests_sent: i32,
}

fn refuse(id: RequestId, code: ErrorCode, why: &str) {
    send(Response::new_err(id, code as i32, why.into()));
}

fn publish(uri: &str, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    let params = PublishDiagnosticsParams { uri: uri.into(), version, diagnostics };
    send(Notification::new("textDocument/publishDiagnostics".into(), params));
}

/// False if no thread could be started.
fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    std::thread::Builder::new().stack_size(super::worker::STACK_BYTES).spawn(work).is_ok()
}

pub(super) fn serve() -> u8 {
    let (events, inbox) = mpsc::channel();
    let from_editor = events.clone();
    let is_listening = spawn(move || {
        while let Some(message) = transport::receive(&mut std::io::stdin().lock()) {
            message.map_or_else(
                |error| transport::complain(&error),
                |message| _ = from_editor.send(Event::Input(Some(message))),
            );
        }
        let _ = from_editor.send(Event::Input(None));
    });
    let mut server = Server {
        events,
        documents: BTreeMap::new(),
        workspace: Workspace::new(),
        client: None,
        is_shut_down: false,
        jobs: 0,
        replies_due: 0,
        requests_sent: 0,
    };
    if !is_listening {
        return 1;
    }
    // From the first sign of the end, what the editor says is held until what it asked before has been answered.
    let mut held = Vec::new();
    let mut held_since = Instant::now();
    loop {
        // All that has come is taken in before any work is begun, so that a burst of edits costs one check.
        for event in inbox.recv_timeout(WATCH_INTERVAL).into_iter().chain(inbox.try_iter()) {
            match event {
                Event::Found(flag, finding) => server.found(&flag, finding),
                Event::Replied => server.replies_due -= 1,
                Event::Input(message) if !held.is_empty() => held.push(message),
                Event::Input(Some(message)) if !is_ending(&message) => server.take(message),
                Event::Input(message) => {
                    held.push(message);
                    held_since = Instant::now();
                }
            }
        }
        server.begin_jobs();
        server.answer_waiting();
        if server.is_idle() || held_since.elapsed() > SHORT_WAIT {
            for message in held.drain(..) {
                match message {
                    Some(message) if !matches!(&message, Message::Notification(notice) if notice.method == "exit") => {
                        server.take(message)
                    }
                    _ => return u8::from(!server.is_shut_down),
                }
            }
        }
    }
}

fn is_ending(message: &Message) -> bool {
    match message {
        Message::Request(request) => request.method == "shutdown",
        Message::Notification(notice) => notice.method == "exit",
        Message::Response(_) => false,
    }
}

impl Document {
    /// Gives up all work on the text as it was.
    fn reset(&mut self) {
        self.job.take().inspect(|job| job.is_dropped.store(true, Ordering::Relaxed));
        self.hints = Arc::new([]);
        self.ready = Needs::Text;
    }

    fn dismiss_waiting(&mut self) {
        for (request, _) in self.waiting.drain(..) {
            refuse(request.id, ErrorCode::ContentModified, "the text has changed");
        }
    }
}

impl Server {
    fn counts_bytes(&self) -> bool {
        self.client.as_ref().is_some_and(|client| client.counts_bytes)
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Notification(notice) => _ = self.notice(&notice),
            Message::Request(request) => self.request(request, Instant::now()),
            Message::Response(_) => {}
        }
    }

    fn is_idle(&self) -> bool {
        self.replies_due == 0 && self.documents.values().all(|document| document.waiting.is_empty())
    }

    /// Those that must wait longer go back.
    fn answer_waiting(&mut self) {
        let waiting = self.documents.values_mut().flat_map(|document| std::mem::take(&mut document.waiting));
        for (request, came) in Vec::from_iter(waiting) {
            self.request(request, came);
        }
    }

    /// `None` for a notice that makes no sense, which has no answer.
    fn notice(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        match method.as_str() {
            "$/cancelRequest" => {
                let id = RequestId::deserialize(&params["id"]).ok()?;
                for document in self.documents.values_mut() {
                    for (request, _) in document.waiting.extract_if(.., |(request, _)| request.id == id) {
                        refuse(request.id, ErrorCode::RequestCanceled, "cancelled");
                    }
                }
            }
            "textDocument/didOpen" => {
                let opened = DidOpenTextDocumentParams::deserialize(params).ok()?.text_document;
                self.open(opened.uri.as_ref(), opened.version, Text::new(&opened.text, self.counts_bytes()));
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    Deserialize::deserialize(params).ok()?;
                let uri = text_document.text_document_identifier.uri.as_ref();
                let old = self.documents.get(uri)?.text.clone();
                self.open(
                    uri,
                    text_document.version,
                    content_changes.iter().fold(old, |text, change| text.changed(change)),
                );
            }
            "textDocument/didClose" => {
                let uri = DidCloseTextDocumentParams::deserialize(params).ok()?.text_document.uri;
                self.close(uri.as_ref());
                publish(uri.as_ref(), None, Vec::new());
            }
            _ => {}
        }
        Some(())
    }

    fn open(&mut self, uri: &str, version: i32, text: Text) {
        let analysis = self.close(uri).and_then(|old| old.analysis);
        self.workspace.open.insert(self.workspace.identity(&path_of(uri)), text.text.clone());
        let document = Document {
            text,
            version,
            job: None,
            analysis,
            hints: Arc::new([]),
            ready: Needs::Text,
            waiting: Vec::new(),
        };
        self.documents.insert(uri.into(), document);
    }

    fn close(&mut self, uri: &str) -> Option<Document> {
        let mut old = self.documents.remove(uri)?;
        old.reset();
        old.dismiss_waiting();
        self.workspace.open.remove(&self.workspace.identity(&path_of(uri)));
        Some(old)
    }

    fn begin_jobs(&mut self) {
        for (uri, document) in &mut self.documents {
            if document.job.as_ref().is_some_and(|job| self.workspace.has_outdated(&job.workspace)) {
                document.reset();
            }
            if document.job.is_some() || self.jobs == MOST_JOBS {
                continue;
            }
            let job = Job {
                path: path_of(uri),
                text: document.text.text.clone(),
                workspace: self.workspace.snapshot(),
                is_dropped: Arc::default(),
            };
            let own = job.clone();
            let events = self.events.clone();
            let has_begun = spawn(move || {
                let _ = catch_unwind(AssertUnwindSafe(|| {
                    own.run(|finding| _ = events.send(Event::Found(own.is_dropped.clone(), Some(finding))))
                }));
                let _ = events.send(Event::Found(own.is_dropped, None));
            });
            document.job = has_begun.then_some(job);
            self.jobs += usize::from(has_begun);
        }
    }

    fn found(&mut self, flag: &Arc<AtomicBool>, finding: Option<Finding>) {
        self.jobs -= usize::from(finding.is_none());
        let is_its = |document: &Document| document.job.as_ref().is_some_and(|job| Arc::ptr_eq(&job.is_dropped, flag));
        let Some((uri, document)) = self.documents.iter_mut().find(|(_, document)| is_its(document)) else { return };
        let uri = uri.clone();
        match finding {
            Some(Finding::Checked(analysis)) => {
                document.analysis = Some(analysis);
                document.ready = Needs::Check;
                let version = document.version;
                publish(&uri, Some(version), self.view(&uri).iter().flat_map(reports::diagnostics).collect());
            }
            Some(Finding::Answered(hints)) => {
                document.hints = hints;
                document.ready = Needs::Answers;
                if self.client.as_ref().is_some_and(|client| client.refreshes_hints) {
                    self.requests_sent = self.requests_sent.wrapping_add(1);
                    send(Request::new(self.requests_sent.into(), "workspace/inlayHint/refresh".into(), Json::Null));
                }
            }
            None => document.ready = Needs::Answers,
        }
        self.answer_waiting();
    }

    fn view(&self, uri: &str) -> Option<View> {
        let Document { text, analysis, hints, .. } = self.documents.get(uri)?;
        let job = Job {
            path: path_of(uri),
            text: text.text.clone(),
            workspace: self.workspace.snapshot(),
            is_dropped: Arc::default(),
        };
        let uris = self.documents.keys().map(|uri| (path_of(uri), uri.clone())).collect::<Vec<(PathBuf, String)>>();
        Some(View {
            uri: uri.into(),
            text: text.clone(),
            job,
            analysis: analysis.clone(),
            hints: hints.clone(),
            uris,
            client: self.client.clone()?,
        })
    }

    fn request(&mut self, request: Request, came: Instant) {
        let uri = request.params["textDocument"]["uri"].as_str().unwrap_or_default().to_owned();
        let (needs, handler) = match request.method.as_str() {
            "initialize" if self.client.is_none() => {
                let client = self.client.insert(Client::of(&request.params).into());
                return send(Response::new_ok(request.id, capabilities::ours(client)));
            }
            _ if self.client.is_none() => {
                return refuse(request.id, ErrorCode::ServerNotInitialized, "`initialize` comes first");
            }
            method if self.is_shut_down || method == "initialize" => {
                return refuse(request.id, ErrorCode::InvalidRequest, "it is too late for that");
            }
            "shutdown" => {
                self.is_shut_down = true;
                for uri in Vec::from_iter(self.documents.keys().cloned()) {
                    self.close(&uri);
                }
                return send(Response::new_ok(request.id, Json::Null));
            }
            method if let Some(&(_, needs, handler)) = requests::HANDLERS.iter().find(|(name, ..)| *name == method) => {
                (needs, handler)
            }
            _ => return refuse(request.id, ErrorCode::MethodNotFound, "there is no such method"),
        };
        let (Some(view), Some(document)) = (self.view(&uri), self.documents.get_mut(&uri)) else {
            return refuse(request.id, ErrorCode::InvalidParams, "that document is not open");
        };
        let can_do_without = match needs {
            Needs::AnyCheckIfSoon if document.analysis.is_some() => true,
            Needs::AnyCheckIfSoon | Needs::CheckIfSoon => came.elapsed() > SHORT_WAIT,
            _ => false,
        };
        if needs > document.ready && !can_do_without {
            return document.waiting.push((request, came));
        }
        let id = request.id.clone();
        let events = self.events.clone();
        let has_begun = spawn(move || {
            match catch_unwind(AssertUnwindSafe(|| handler(&view, &request.params))) {
                Ok(Ok(result)) => send(Response::new_ok(request.id, result)),
                Ok(Err(Refusal { code, why })) => refuse(request.id, code, &why),
                Err(_) => refuse(request.id, ErrorCode::InternalError, "the server met a fault of its own"),
            }
            let _ = events.send(Event::Replied);
        });
        self.replies_due += usize::from(has_begun);
        if !has_begun {
            refuse(id, ErrorCode::InternalError, "no thread could be started");
        }
    }
}
