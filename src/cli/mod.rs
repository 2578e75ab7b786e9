//! The `maze` program: the only code that touches the terminal or the process.

mod arguments;
mod ask;
mod check;
mod console;
mod difference;
mod explain;
mod lsp;
mod make;
pub mod repl;
pub(crate) mod report;
mod rewrite;
mod seat;
mod signals;
mod watchdog;
mod with;
mod worker;

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;

use crate::api::answer::{Listener, Output};
use crate::api::files;
use crate::api::session::{self, Session};
use crate::base::budget::{Allowance, Budget};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Contents, Source};
use crate::formats::{Options, decoded, recognise};
use crate::os;
use crate::runtime::value::Value;
use arguments::{Arguments, Command};
use console::Console;
use with::With;

/// The exit statuses, from the least to the most pressing. Wrong usage, 2, is clap's to report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Answered = 0,
    Mistake = 1,
    Limit = 3,
    Interrupted = 130,
}

impl Status {
    fn after(diagnostics: &[Diagnostic]) -> Status {
        let status = |diagnostic: &Diagnostic| match diagnostic.0.code {
            _ if !diagnostic.is_error() => Status::Answered,
            Code::Interrupted => Status::Interrupted,
            Code::Limit | Code::Timeout | Code::OutOfMemory => Status::Limit,
            _ => Status::Mistake,
        };
        diagnostics.iter().map(status).max().unwrap_or(Status::Answered)
    }
}

const STANDARD_INPUT: &str = "<stdin>";
const COMMAND_LINE: &str = "<command line>";

type Failable = Result<(), Vec<Diagnostic>>;

struct Program {
    session: Session,
    console: Console,
    /// For `-o`.
    keeps_last_answer: bool,
    last_answer: Option<Value>,
    shows_answers: bool,
}

/// Prints what a script gives out.
struct Printer<'a> {
    console: &'a Console,
    last_answer: Option<&'a mut Option<Value>>,
    shows_answers: bool,
    /// Whether the rest of the command line gives both ends, so that no warning need ask for them.
    has_ends: bool,
    /// The maze file that is being loaded, if it is named on the command line.
    file: Option<&'a str>,
}

impl Listener for Printer<'_> {
    fn take(&mut self, output: Output, budget: &Budget) {
        match (&output, &mut self.last_answer) {
            (Output::Warning(warning), _) if warning.0.doubts_ends && self.has_ends => return,
            (Output::Warning(warning), _) if let Some(file) = self.file => {
                return self.console.output(Output::Warning(with::in_flags(warning.clone(), file)), budget);
            }
            (Output::Answer(answer), Some(last)) => **last = Some(answer.0.value.clone()),
            _ => {}
        }
        if self.shows_answers || !matches!(output, Output::Answer(_)) {
            self.console.output(output, budget);
        }
    }

    fn is_listening(&self) -> bool {
        self.last_answer.is_some() || !self.console.is_closed()
    }
}

/// Is the `maze` program, and gives its exit status. `words` is the command line, which begins with the program's name.
///
/// It takes over the process's standard streams and Ctrl-C, and may end the process. So call it once, as the last
/// thing.
pub fn run_program(words: impl IntoIterator<Item = impl Into<std::ffi::OsString>>) -> u8 {
    signals::spare_writes();
    let Arguments { command, file, eval, options, .. } =
        Arguments::read(&Vec::from_iter(words.into_iter().map(Into::into)));
    if let Some(Command::Lsp { .. }) = command {
        return lsp::serve();
    }
    let session = Session::with_host(os::Os::new(options.max_memory));
    let console = Console::new(&options);
    let mut program = Program {
        session,
        console,
        keeps_last_answer: options.output.is_some(),
        last_answer: None,
        shows_answers: true,
    };
    program.session.allowance = Allowance {
        timeout: options.timeout,
        threads: options.threads,
        progress: program.console.progress(),
        ..program.session.allowance
    };
    program.session.settings = options.set;
    program.session.medium = program.console.medium();
    let command = command.or(file.map(|file| Command::Run { file }));
    let is_interactive =
        matches!(command, None | Some(Command::Repl { .. })) && eval.is_empty() && std::io::stdin().is_terminal();
    // What is typed at the prompt or on the command line is the user's own; a script may be anybody's.
    program.session.guard.saves_anywhere = options.save_anywhere || !eval.is_empty();
    program.session.set_overwrite(options.overwrite);
    watchdog::start(&program.session.allowance, is_interactive, program.console.errors);
    let outcome = match command {
        None if !eval.is_empty() => program.run_text(COMMAND_LINE, eval.join("\n")),
        None => program.explore(None, &[], is_interactive),
        Some(Command::Repl { file, reading }) => program.explore(file.as_deref(), &reading.with, is_interactive),
        Some(Command::Run { file }) => program.run_file(&file),
        Some(Command::Solve(question)) => program.ask("solve", &question),
        Some(Command::Count(question)) => program.ask("count", &question),
        Some(Command::Fmt { paths, check }) => {
            let status = rewrite::format(&program, &paths, check);
            return program.end(status);
        }
        Some(Command::Lsp { .. }) => unreachable!("it has no watchdog, and is started before"),
        Some(Command::Make(order)) => program.make(&order, options.output.as_deref()),
        Some(Command::Seat { reception, title, paper, font, reading }) => program.seat(
            &reception,
            &reading.with,
            [("title", title), ("paper", paper), ("font", font)],
            options.output.as_deref(),
        ),
        Some(Command::Menage { n }) => program.run_text(COMMAND_LINE, format!("menage ({n})")),
        Some(Command::Explain { code }) => {
            explain::text(code.as_deref()).map(|text| program.console.line(text)).map_err(|error| vec![error])
        }
        Some(Command::Completions { shell }) => {
            program.console.line(arguments::completions(shell));
            Ok(())
        }
        Some(Command::Check { paths, format, deny_warnings, fix, reading }) => {
            let format = if options.json { arguments::ReportStyle::Json } else { format };
            let status = check::check(&program, &paths, &with::options(&reading.with), format, deny_warnings, fix);
            return program.end(status);
        }
    };
    let outcome = outcome.and_then(|()| options.output.map_or(Ok(()), |path| program.save(&path)));
    let errors = outcome.err().unwrap_or_default();
    program.console.diagnostics(&errors);
    program.end(Status::after(&errors))
}

/// Reads a file, or standard input for `-`, into a session.
fn read(session: &mut Session, path: &Path, options: &Options) -> Result<Arc<Source>, Vec<Diagnostic>> {
    let is_piped = path == Path::new("-");
    if is_piped {
        // The shell may have opened a file for it.
        session.guard.note_read(&*session.allowance.host, "/dev/stdin".as_ref());
    }
    let source = match is_piped {
        true => files::within_limit(STANDARD_INPUT, os::read_stream(std::io::stdin(), 0))
            .and_then(|bytes| decoded(STANDARD_INPUT, bytes, options))
            .and_then(|contents| session.add(STANDARD_INPUT.as_ref(), contents)),
        false if let Some(address) = path.to_str().filter(|name| crate::runtime::library::is_address(name)) => {
            session.add("<address>".as_ref(), Contents::Text(address.into()))
        }
        false => files::read(session.host(), path, options).and_then(|contents| session.add(path, contents)),
    };
    source.map_err(|error| vec![error])
}

impl Program {
    fn run(&mut self, source: &Arc<Source>) -> Failable {
        if self.console.is_prompt { worker::run(self, source) } else { self.run_here(source) }
    }

    fn run_here(&mut self, source: &Arc<Source>) -> Failable {
        self.console.settle();
        let last_answer = self.keeps_last_answer.then_some(&mut self.last_answer);
        self.session.run_source(
            source,
            &mut Printer {
                console: &self.console,
                last_answer,
                shows_answers: self.shows_answers,
                has_ends: false,
                file: None,
            },
        )
    }

    /// Makes the maze in a file `m`, the one that questions are about.
    fn load(&mut self, source: &Source, options: &Options, has_ends: bool) -> Result<Value, Vec<Diagnostic>> {
        let mut printer = Printer {
            console: &self.console,
            last_answer: None,
            shows_answers: true,
            has_ends,
            file: Some(&source.name),
        };
        self.session
            .load_source(source, options, "m", &mut printer)
            .map_err(|errors| with::all_in_flags(errors, &source.name))
    }

    fn end(self, status: Status) -> u8 {
        let status = if self.console.has_lost_answers() { status.max(Status::Mistake) } else { status };
        // Freeing a large maze piece by piece would only delay the end.
        std::mem::forget(self);
        status as u8
    }

    fn save(&mut self, path: &Path) -> Failable {
        let Some(answer) = self.last_answer.clone() else {
            return Err(vec![Diagnostic::new(Code::CannotSave, "there was no answer to save")]);
        };
        self.session.guard.asks = false;
        let warning =
            self.session.save_and_warn(&crate::api::value::Value(answer), path).map_err(|error| vec![error])?;
        self.console.diagnostics(warning.as_slice());
        Ok(())
    }

    fn run_text(&mut self, name: &str, text: String) -> Failable {
        let source = self.session.add(name.as_ref(), Contents::Text(text)).map_err(|error| vec![error])?;
        self.run(&source)
    }

    fn run_file(&mut self, path: &Path) -> Failable {
        let source = read(&mut self.session, path, &Options::default())?;
        if session::is_no_script(&source) {
            let error = Diagnostic::new(Code::BadMazeFile, format!("`{}` is a maze, not a script", source.name));
            return Err(vec![error.with_help(format!("ask about it: `maze solve {}`", path.display()))]);
        }
        self.run(&source)
    }

    /// The REPL, after running or loading a file. With input that is no terminal, that input is run as a script.
    fn explore(&mut self, file: Option<&Path>, with: &[With], is_interactive: bool) -> Failable {
        if is_interactive {
            self.console.is_prompt = true;
            return repl::run(self, file, with);
        }
        if let Some(path) = file {
            let options = with::options(with);
            let source = read(&mut self.session, path, &options)?;
            if with.is_empty() && recognise(&source).is_script() {
                self.run(&source)?;
            } else {
                self.load(&source, &options, false)?;
            }
        }
        self.run_file(Path::new("-"))
    }
}
