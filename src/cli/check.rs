//! `maze check`.

use std::path::{Path, PathBuf};

use super::arguments::ReportStyle;
use super::report::{short, with_flags};
use super::{Program, Status, with};
use crate::api::files;
use crate::api::session::Session;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{counted, quoted_series};
use crate::formats::{self, Options};
use crate::output::{harmless, json};
use crate::runtime::library;

/// In a folder, a file with the extension of a format is always checked; one with one of these, if it is recognisably a
/// maze.
const PERHAPS_OURS: &[&str] =
    &["txt", "map", "maz", "csv", "tsv", "json", "xlsx", "ods", "png", "jpg", "jpeg", "gif", "bmp"];

pub(super) fn check(
    program: &Program,
    paths: &[PathBuf],
    options: &Options,
    format: ReportStyle,
    deny_warnings: bool,
    fixes: bool,
) -> Status {
    let (mut checked, mut errors, mut warnings, mut status) = (0, 0, 0, Status::Answered);
    let mut passed_over = Vec::new();
    for (path, is_named) in files_in(paths) {
        let found = is_named.map_or_else(
            |error| Some(vec![error]),
            |is_named| {
                let unfixed = fixes.then(|| super::rewrite::fix(program, &path)).and_then(Result::err);
                unfixed.or_else(|| check_file(program, &path, options, is_named))
            },
        );
        let Some(found) = found else {
            passed_over.extend(PERHAPS_OURS.contains(&extension(&path).as_str()).then(|| path.display().to_string()));
            continue;
        };
        report(program, &path, &found, format);
        let failures = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
        (checked, errors, warnings) = (checked + 1, errors + failures, warnings + found.len() - failures);
        status = status.max(Status::after(&found));
        if status == Status::Interrupted {
            return status;
        }
    }
    if !passed_over.is_empty() {
        let names = quoted_series(passed_over.iter().map(|name| harmless(name)), "and");
        program.console.remark(&format!("not clearly mazes, so checked only if they are named: {names}\n"));
    }
    program.console.remark(&format!(
        "checked {}: {}, {}\n",
        counted(checked, "file"),
        counted(errors, "error"),
        counted(warnings, "warning")
    ));
    if deny_warnings && warnings > 0 { status.max(Status::Mistake) } else { status }
}

/// The files among some paths, and in the folders among them. The flag says whether one was named; the error, that it
/// is a folder that cannot be read.
pub(super) fn files_in(paths: &[PathBuf]) -> impl Iterator<Item = (PathBuf, Result<bool, Diagnostic>)> {
    // The next is last.
    let mut pending: Vec<(PathBuf, bool)> = paths.iter().rev().map(|path| (path.clone(), true)).collect();
    std::iter::from_fn(move || {
        loop {
            let (path, is_named) = pending.pop()?;
            match path.is_dir().then(|| entries(&path)) {
                Some(Ok(entries)) => pending.extend(entries.into_iter().rev().map(|entry| (entry, false))),
                Some(Err(error)) => {
                    return Some((path.clone(), Err(files::unreadable(&path.display().to_string(), &error))));
                }
                None => return Some((path, Ok(is_named))),
            }
        }
    })
}

/// What a folder holds, in order, less hidden entries, pipes, which may never end, and links to folders, which could
/// lead in a circle.
fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut entries: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    entries.retain(|path| {
        (path.is_file() || path.is_dir() && !path.is_symlink() || !path.exists())
            && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    });
    entries.sort();
    Ok(entries)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `None` for a file in a folder that is none of ours.
fn check_file(program: &Program, path: &Path, options: &Options, is_named: bool) -> Option<Vec<Diagnostic>> {
    let extension = extension(path);
    let is_ours = is_named || formats::Format::of_extension(&extension).is_some();
    if !is_ours && !PERHAPS_OURS.contains(&extension.as_str()) {
        return None;
    }
    let mut session = Session::new();
    session.allowance = program.session.allowance.clone();
    let source = match super::read(&mut session, path, options) {
        Ok(source) => source,
        Err(errors) => return is_ours.then_some(errors),
    };
    let is_a_sheet = ["csv", "tsv", "xlsx", "ods"].contains(&extension.as_str());
    let recognition = formats::recognise(&source);
    let is_in_doubt = options.format.is_none() && options.pencil.is_none() && !recognition.is_surely_a_maze();
    if options.has_guests || is_in_doubt && is_a_sheet && formats::is_guest_list(&source, !is_named) {
        let options = Options { has_guests: true, ..options.clone() };
        return Some(with::all_in_flags(session.check_source(&source, Some(&options)), &source.name));
    }
    let is_script = options.format.is_none() && options.pencil.is_none() && crate::ide::analysis::is_script(&source);
    let found =
        (is_ours || recognition.is_surely_a_maze() || options.pencil.is_some() || library::is_address(&source.text))
            .then(|| session.check_source(&source, (!is_script).then_some(options)))?;
    Some(if is_script { found } else { with::all_in_flags(found, &source.name) })
}

fn report(program: &Program, path: &Path, found: &[Diagnostic], format: ReportStyle) {
    if found.is_empty() {
        return;
    }
    let file = path.display().to_string();
    let lines = |line: fn(&Diagnostic, &str) -> String| {
        found.iter().map(|diagnostic| line(&with_flags(diagnostic), &file)).collect::<Vec<_>>().join("\n")
    };
    match format {
        ReportStyle::Json => program.console.line(lines(json::diagnostic)),
        ReportStyle::Short => program.console.remark(&(lines(short) + "\n")),
        ReportStyle::Human => {
            program.console.diagnostics(found);
            program.console.remark("\n");
        }
    }
}
