//! What the web page asks of the language. Each request says all that its answer depends on, so the page may end a
//! worker at any moment; what is kept here only saves time.

mod answers;
mod browser;
mod conversation;
mod editing;
mod films;
mod pencil;
mod playing;
mod positions;
mod protocol;
mod requests;
mod room;
mod stage;
mod warehouse;

use crate::api::order::Recipe;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Suggestion;
use crate::base::host::Host;
use crate::base::source::decode;
use crate::base::wording::as_string;
use crate::ide::analysis::Analysis;
use crate::output::harmless;
use crate::runtime::load::{LACKS_FILES, no_files};
use browser::Browser;
pub use browser::Page;
use conversation::Conversation;
use protocol::{Make, Problem};
pub use requests::typescript;

const SCRIPT: &str = "script.maze";
const PROMPT: &str = "prompt";

type Outcome<T> = Result<T, Vec<Diagnostic>>;

/// One worker's engine.
pub struct Playground {
    browser: Browser,
    /// Of the last text that was checked.
    analysis: Option<Analysis>,
    /// The last that was held.
    conversation: Option<Conversation>,
}

impl Playground {
    /// With no files, and nothing run.
    pub fn new(page: Page) -> Playground {
        Playground { browser: Browser::new(page), analysis: None, conversation: None }
    }

    /// Makes a file one that scripts can load.
    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.browser.put(name.as_ref(), bytes.into());
        self.analysis = None;
        self.conversation = None;
    }

    /// That of a file, read as the program reads it.
    fn text(&mut self, file: String) -> Outcome<String> {
        if LACKS_FILES {
            return Err(alone(no_files()));
        }
        let contents = self.browser.read(file.as_ref()).ok().and_then(decode);
        contents.and_then(|contents| contents.text().map(String::from)).ok_or_else(|| refused("that file is no text"))
    }

    fn script(&mut self, Make { order, file }: Make) -> Outcome<String> {
        let Recipe { preamble, value } = order.recipe(&self.browser).map_err(alone)?;
        Ok(match file {
            Some(file) => format!("{preamble}save {value} as {}\n", as_string(&file)),
            None => format!("{preamble}maze made = {value}\nmade\n"),
        })
    }
}

fn problem(diagnostic: &Diagnostic) -> Problem {
    let as_option = |suggestion: &Suggestion| match suggestion {
        Suggestion::LoadOption { name, value } => Some(format!("{name}: {value}")),
        _ => None,
    };
    // A page has no flags, and nobody can raise its limits.
    let needs_a_flag = diagnostic.suggestions().any(|suggestion| as_option(suggestion).is_none());
    let help = if needs_a_flag { Some("ask a smaller question, or use the `maze` program") } else { diagnostic.help() };
    let is_brought = |file: &&str| ![SCRIPT, PROMPT].contains(file) && diagnostic.0.pixel.is_none();
    // What is said of a whole file is placed at its very beginning.
    let elsewhere = diagnostic.file().filter(is_brought).zip(diagnostic.position().filter(|&at| at != (1, 1)));
    Problem {
        severity: diagnostic.severity(),
        code: diagnostic.0.code.name(),
        message: harmless(diagnostic.message()).into(),
        help: help.map(|help| harmless(help).into()),
        figure: diagnostic.figure().map(|figure| Vec::from_iter(figure.lines().map(harmless)).join("\n")),
        line: diagnostic.position().filter(|_| diagnostic.file() == Some(SCRIPT)).map(|(line, _)| line),
        elsewhere: elsewhere.map(|(file, (line, _))| format!("{}, line {line}", harmless(file))),
        options: diagnostic.suggestions().filter_map(as_option).collect(),
    }
}

fn needs_whole(diagnostic: &Diagnostic) -> bool {
    diagnostic.suggestions().any(|suggestion| matches!(suggestion, Suggestion::Feature(_)))
}

fn alone(error: Diagnostic) -> Vec<Diagnostic> {
    vec![error]
}

fn refused(message: &str) -> Vec<Diagnostic> {
    alone(Diagnostic::new(Code::BadValue, message))
}
