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
use crate::formats::Options;
use crate::ide::analysis::is_script;
use crate::os::read_stream;
use crate::output::harmless;
use crate::syntax::{formatted, parse};

struct Script {
    source: Arc<Source>,
    sources: Sources,
    /// Whether its lines end as they do on Windows, which is kept.
    has_returns: bool,
}

fn is_pipe(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn is_ours(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("maze"))
}

impl Script {
    fn new(path: &Path, contents: Contents) -> Result<Script, Diagnostic> {
        let has_returns = match &contents {
            Contents::Text(text) => text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')),
            _ => false,
        };
        let mut sources = Sources::default();
        Ok(Script { source: sources.add(path, contents)?, sources, has_returns })
    }

    fn read(program: &Program, path: &Path) -> Result<Script, Diagnostic> {
        if is_pipe(path) {
            let contents =
                files::contents(super::STANDARD_INPUT, read_stream(std::io::stdin(), 0), &Options::default())?;
            return Script::new(super::STANDARD_INPUT.as_ref(), contents);
        }
        Script::new(path, files::read(program.session.host(), path, &Options::default())?)
    }

    fn with_line_ends(&self, text: String) -> String {
        if self.has_returns { text.replace('\n', "\r\n") } else { text }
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
        std::io::Write::write_all(&mut std::io::stdout(), script.with_line_ends(text).as_bytes()).map_err(failed)?;
    } else if differs {
        files::write(program.session.host(), path, script.with_line_ends(text).as_bytes(), None)
            .map_err(|error| vec![error])?;
    }
    Ok(differs)
}

pub(super) fn format(program: &Program, paths: &[PathBuf], only_checks: bool) -> Status {
    let (mut status, mut seen, mut changed) = (Status::Answered, 0, 0);
    for (path, is_named) in
        check::files_in(paths).filter(|(path, is_named)| !matches!(is_named, Ok(false)) || is_ours(path))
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
    let Some(Ok(script)) = is_ours(path).then(|| Script::read(program, path)) else { return Ok(()) };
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
        source = Script::new(path, Contents::Text(text + &source.text[copied..])).map_err(|error| vec![error])?.source;
    }
    if mended > 0 {
        files::write(program.session.host(), path, script.with_line_ends(source.text.clone()).as_bytes(), None)
            .map_err(|error| vec![error])?;
        program.console.remark(&format!("fixed {} in {}\n", counted(mended, "mistake"), harmless(&script.source.name)));
    }
    Ok(())
}
