//! The two commands that change scripts: `maze fmt` and `maze check --fix`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::difference::Difference;
use super::{Program, Status, check};
use crate::api::files;
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Contents, Source, Sources};
use crate::base::wording::counted;
use crate::formats::{Options, decoded};
use crate::ide::analysis::is_script;
use crate::os::read_stream;
use crate::output::harmless;
use crate::syntax::{formatted, parse};

const BYTE_ORDER_MARK: &str = "\u{feff}";

struct Script {
    source: Arc<Source>,
    sources: Sources,
    /// The file as it is, with its own line ends; `None` if it is not UTF-8.
    written: Option<String>,
}

fn is_pipe(path: &Path) -> bool {
    path == Path::new("-")
}

impl Script {
    fn read(program: &Program, path: &Path) -> Result<Script, Diagnostic> {
        let (name, bytes) = match is_pipe(path) {
            true => (
                Path::new(super::STANDARD_INPUT),
                files::within_limit(super::STANDARD_INPUT, read_stream(std::io::stdin(), 0))?,
            ),
            false => (path, files::bytes(program.session.host(), path)?),
        };
        let written = String::from_utf8(bytes.clone()).ok();
        let mut sources = Sources::default();
        let source = sources.add(name, decoded(&name.display().to_string(), bytes, &Options::default())?)?;
        Ok(Script { source, sources, written })
    }

    /// The file with this text in place of its own. Each line that is the same keeps its very bytes.
    fn rewritten(&self, text: &str) -> Result<String, Diagnostic> {
        let written = self.written.as_deref().ok_or_else(|| {
            let message = format!("`{}` is not UTF-8, so it is left as it is", self.source.name);
            Diagnostic::new(Code::CannotSave, message).with_help("save it as UTF-8; a rewrite could spoil its accents")
        })?;
        let mark = if written.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let line_ends = written.match_indices(['\r', '\n']).filter_map(|(at, end)| match end {
            "\r" if written[at..].starts_with("\r\n") => Some("\r\n"),
            "\n" if written[..at].ends_with('\r') => None,
            _ => Some(end),
        });
        Ok(mark.to_owned() + &Difference::new(&self.source.text, text).with_line_ends(&Vec::from_iter(line_ends)))
    }

    fn replace(&self, program: &Program, path: &Path, text: &str) -> Result<(), Vec<Diagnostic>> {
        let written = self.rewritten(text).and_then(|file| files::write(program.session.host(), path, file.as_bytes()));
        written.map_err(|error| vec![error])
    }
}

/// Whether the file was in another style.
fn format_one(program: &Program, path: &Path, is_named: bool, only_checks: bool) -> Result<bool, Vec<Diagnostic>> {
    let script = Script::read(program, path).map_err(|error| vec![error])?;
    let Script { source, sources, .. } = &script;
    if !is_script(source) {
        let error = Diagnostic::new(Code::BadMazeFile, format!("`{}` is a maze, not a script", source.name));
        return if is_named { Err(vec![error.with_help("only scripts are formatted")]) } else { Ok(false) };
    }
    let text = formatted(source, &Budget::new(program.session.allowance.clone()));
    let text =
        text.map_err(|errors| Vec::from_iter(errors.into_iter().map(|error| error.with_source_from(sources))))?;
    let differs = text != source.text;
    if only_checks && differs {
        let difference = Difference::new(&source.text, &text).unified(&source.name);
        program.console.line(harmless(difference.trim_end()).into_owned());
    } else if !only_checks && is_pipe(path) {
        let failed = |error| vec![Diagnostic::new(Code::CannotSave, format!("cannot write the script: {error}"))];
        let file = script.rewritten(&text).map_err(|error| vec![error])?;
        std::io::Write::write_all(&mut std::io::stdout(), file.as_bytes()).map_err(failed)?;
    } else if differs {
        script.replace(program, path, &text)?;
    }
    Ok(differs)
}

pub(super) fn format(program: &Program, paths: &[PathBuf], only_checks: bool) -> Status {
    let (mut status, mut seen, mut changed) = (Status::Answered, 0, 0);
    for (path, is_named) in check::files_in(paths)
        .filter(|(path, is_named)| !matches!(is_named, Ok(false)) || files::is_named_as_script(path))
    {
        seen += 1;
        match is_named
            .map_err(|error| vec![error])
            .and_then(|is_named| format_one(program, &path, is_named, only_checks))
        {
            Ok(differs) => changed += usize::from(differs),
            Err(errors) => {
                program.console.diagnostics(&errors);
                status = status.max(Status::after(&errors));
            }
        }
        if status == Status::Interrupted {
            return status;
        }
    }
    if !paths.iter().all(|path| is_pipe(path)) {
        program.console.remark(&format!(
            "{} {changed} of {}\n",
            if only_checks { "would change" } else { "changed" },
            counted(seen, "script")
        ));
    }
    if only_checks && changed > 0 { status.max(Status::Mistake) } else { status }
}

/// Applies the certain fixes to a script. A file that cannot be read is left for the check to report.
pub(super) fn fix(program: &Program, path: &Path) -> Result<(), Vec<Diagnostic>> {
    /// A statement shows one mistake at a time.
    const MOST_ROUNDS: usize = 100;
    if is_pipe(path) {
        return Err(vec![
            Diagnostic::new(Code::CannotSave, "`--fix` changes files, and standard input is none")
                .with_help("give the script's name"),
        ]);
    }
    let Some(Ok(script)) = files::is_named_as_script(path).then(|| Script::read(program, path)) else { return Ok(()) };
    let (budget, mut source, mut mended) = (Budget::new(program.session.allowance.clone()), script.source.clone(), 0);
    for _ in (0..MOST_ROUNDS).take_while(|_| is_script(&script.source)) {
        let (mut text, mut copied) = (String::new(), 0);
        for fix in parse(&source, &budget).1.into_iter().filter_map(|error| error.0.fix).filter(|fix| fix.is_certain) {
            let range = source.range(fix.span);
            if range.start >= copied {
                text.extend([&source.text[copied..range.start], &fix.replacement]);
                (copied, mended) = (range.end, mended + 1);
            }
        }
        if copied == 0 {
            break;
        }
        let mended_text = Contents::Text(text + &source.text[copied..]);
        source = Sources::default().add(path, mended_text).map_err(|error| vec![error])?;
    }
    if mended > 0 {
        script.replace(program, path, &source.text)?;
        program.console.remark(&format!("fixed {} in {}\n", counted(mended, "mistake"), harmless(&script.source.name)));
    }
    Ok(())
}
