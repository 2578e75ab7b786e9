//! What the web page asks of the language, as JSON. Offsets count UTF-16 units, as the browser's do.

mod answers;
mod editing;
mod stage;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::api::session::Session;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Suggestion;
use crate::base::host::Host;
use crate::ide::analysis::Analysis;
use crate::runtime::value::Value;

const SCRIPT: &str = "script.maze";
const MEMORY: u64 = 1 << 30;

/// What the page provides.
#[derive(Clone, Copy)]
pub struct Page {
    /// In milliseconds.
    pub now: fn() -> f64,
    /// In bytes.
    pub memory_used: fn() -> u64,
    /// Takes an answer, or news of progress, while a request is under way.
    pub tell: fn(&str),
    /// Takes a file that a script has saved.
    pub save: fn(&str, &[u8]),
}

#[derive(Clone)]
struct Browser {
    page: Page,
    files: Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>,
}

impl Browser {
    fn files(&self) -> std::sync::MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn session(&self) -> Session {
        let mut session = Session::with_host(self.clone());
        // Saving is a download, which replaces nothing of the user's.
        session.guard.saves_anywhere = true;
        session.set_overwrite(true);
        session
    }
}

impl Host for Browser {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files().get(&self.resolve(path)?).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        (self.page.save)(&path.to_string_lossy(), bytes);
        self.files().insert(path.into(), bytes.into());
        Ok(())
    }

    fn list(&self, _: &Path) -> Vec<String> {
        self.files().keys().map(|path| path.to_string_lossy().into()).collect()
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64((self.page.now)() / 1000.0)
    }

    fn memory_used(&self) -> u64 {
        (self.page.memory_used)()
    }

    fn memory_limit_passed(&self, more: u64) -> Option<u64> {
        (self.memory_used().saturating_add(more) > MEMORY).then_some(MEMORY)
    }
}

/// One worker's engine.
pub struct Playground {
    browser: Browser,
    /// Of the last text that was checked.
    analysis: Option<Analysis>,
    /// The script that was last run, what it declared, and the answers that were shown.
    ran: Option<(String, Session, Vec<Value>)>,
}

fn units(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].encode_utf16().count()
}

fn described(diagnostic: &Diagnostic) -> Json {
    // A page has no flags, and nobody can raise its limits.
    let needs_a_flag = |suggestion: &Suggestion| !matches!(suggestion, Suggestion::LoadOption { .. });
    let help = if diagnostic.suggestions().any(needs_a_flag) {
        Some("ask a smaller question, or use the `maze` program")
    } else {
        diagnostic.help()
    };
    let line = diagnostic.position().filter(|_| diagnostic.file() == Some(SCRIPT)).map(|(line, _)| line);
    json!({
        "severity": diagnostic.severity(),
        "code": diagnostic.code(),
        "message": diagnostic.message(),
        "help": help,
        "line": line,
    })
}

impl Playground {
    /// With no files, and nothing run.
    pub fn new(page: Page) -> Playground {
        Playground { browser: Browser { page, files: Arc::default() }, analysis: None, ran: None }
    }

    /// Makes a file one that scripts can load.
    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.browser.files().insert(name.into(), bytes);
        (self.analysis, self.ran) = (None, None);
    }

    /// A request has its `kind`, and the `text` of the script. The reply has a `result`, or `errors`.
    pub fn request(&mut self, request: &str) -> String {
        let request: Json = serde_json::from_str(request).unwrap_or_default();
        let text = request["text"].as_str().unwrap_or_default();
        let outcome = match request["kind"].as_str().unwrap_or_default() {
            "run" => self.run(text, request["entry"].as_str(), request["isPlain"] == true),
            "stage" => self.stage(text, &request),
            kind => self.editing(kind, text, &request).map_err(|error| vec![error]),
        };
        outcome
            .map_or_else(
                |errors| json!({ "errors": Json::from_iter(errors.iter().take(20).map(described)) }),
                |result| json!({ "result": result }),
            )
            .to_string()
    }
}

fn refused(message: &str) -> Diagnostic {
    Diagnostic::new(Code::BadValue, message)
}
