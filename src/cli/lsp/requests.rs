//! What the editor can ask, and the answers that come from the text alone.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::document::{Text, path_of, uri_of};
use super::job::{CHECK_TIME, Job};
use super::reports;
use crate::api::files;
use crate::base::budget::Budget;
use crate::base::host::Host;
use crate::base::source::{Contents, Source, Sources};
use crate::cli::difference::Difference;
use crate::ide::analysis::{Analysis, is_script};
use crate::ide::answers::Hint;
use crate::ide::hover::{self, Note};
use crate::ide::outline::{self, Heading};
use crate::ide::rename::{Found, Usage};
use crate::ide::symbols::{Index, Kind};
use crate::ide::{colours, complete, manual, signature};
use crate::syntax;

/// What a request waits for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Needs {
    Text,
    /// That of an earlier text will do.
    AnyCheck,
    Check,
    Answers,
}

/// `None` if there is nothing to say; the error is shown to the user.
pub(super) type Reply = Option<Result<Json, String>>;
type Handler = fn(&View, &Json) -> Reply;

pub(super) const HANDLERS: &[(&str, Needs, Handler)] = &[
    ("textDocument/completion", Needs::AnyCheck, completion),
    ("textDocument/signatureHelp", Needs::Text, signature_help),
    ("textDocument/hover", Needs::Check, hover),
    ("textDocument/definition", Needs::Text, definition),
    ("textDocument/references", Needs::Text, references),
    ("textDocument/prepareRename", Needs::Text, prepare_rename),
    ("textDocument/rename", Needs::Text, rename),
    ("textDocument/documentSymbol", Needs::Text, |view, _| Some(Ok(symbols(view, &outline::headings(&view.index()?))))),
    ("textDocument/foldingRange", Needs::Text, folds),
    ("textDocument/semanticTokens/full", Needs::Text, semantic_tokens),
    ("textDocument/formatting", Needs::Text, formatting),
    ("textDocument/codeAction", Needs::Check, reports::fixes),
    ("textDocument/inlayHint", Needs::Answers, reports::hints),
    ("maze/preview", Needs::Answers, reports::preview),
];

pub(super) fn capabilities(counts_bytes: bool) -> Json {
    json!({
        "serverInfo": { "name": "maze", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": if counts_bytes { "utf-8" } else { "utf-16" },
            "textDocumentSync": { "openClose": true, "change": 2 },
            "completionProvider": { "triggerCharacters": [".", "\"", "/"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": colours::CLASSES, "tokenModifiers": [] },
                "full": true,
            },
            "documentFormattingProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "inlayHintProvider": true,
        },
    })
}

/// A document as it was when a request came.
pub(super) struct View {
    pub uri: String,
    pub text: Text,
    pub job: Job,
    pub analysis: Option<Arc<Analysis>>,
    pub hints: Arc<[Hint]>,
    /// Of the open documents, as the editor spells them.
    pub uris: Vec<(PathBuf, String)>,
    pub client: Arc<Json>,
}

impl View {
    fn budget(&self, timeout: Duration) -> Budget {
        Budget::new(self.job.session(timeout).allowance)
    }

    fn script(&self) -> Option<Arc<Source>> {
        Sources::default()
            .add(&self.job.path, Contents::Text(self.text.text.to_string()))
            .ok()
            .filter(|source| is_script(source))
    }

    /// `None` for a file that is no script, or is too long to read in time.
    pub fn index(&self) -> Option<Index> {
        let budget = self.budget(CHECK_TIME);
        Index::of(&self.job.workspace, &self.job.path, &self.script()?.text, &budget).filter(|_| budget.poll().is_ok())
    }

    /// The open scripts and those in the editor's folders, as far as they import anything and hold a name.
    fn importers(&self, name: &str) -> Result<Vec<Index>, String> {
        let (host, budget) = (&self.job.workspace, self.budget(CHECK_TIME));
        let folders = self.client["workspaceFolders"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|folder| &folder["uri"])
            .chain([&self.client["rootUri"]]);
        let mut paths: Vec<PathBuf> = folders
            .filter_map(Json::as_str)
            .map(path_of)
            .chain(self.uris.iter().map(|(path, _)| path.clone()))
            .collect();
        let folder = self.job.path.parent().unwrap_or(Path::new(""));
        paths.extend(host.list(folder).into_iter().filter(|name| !name.ends_with('/')).map(|name| folder.join(name)));
        paths.dedup();
        let all = crate::cli::check::files_in(&paths).take_while(|_| budget.poll().is_ok()).map(|(path, _)| path);
        let scripts: std::collections::BTreeSet<PathBuf> = all.filter(|path| files::is_named_as_script(path)).collect();
        let index = |path: PathBuf| match files::read(host, &path, &Default::default()).ok()? {
            Contents::Text(text) | Contents::Guessed(text)
                if text.to_lowercase().contains("import")
                    && (text.contains(name) || !name.chars().all(|c| c.is_ascii_alphanumeric())) =>
            {
                Index::of(host, &path, &text, &budget)
            }
            _ => None,
        };
        let indexes = scripts.into_iter().filter_map(index).collect();
        budget.poll().map(|()| indexes).map_err(|_| "there are too many files to look through".into())
    }

    fn uri(&self, source: &Source) -> String {
        let path = self.job.workspace.identity(Path::new(&source.name));
        let open = self.uris.iter().find(|(own, _)| self.job.workspace.identity(own) == path);
        open.map_or_else(|| uri_of(&path), |(_, uri)| uri.clone())
    }

    fn text_of(&self, source: &Source) -> Text {
        if Path::new(&source.name) == self.job.path {
            self.text.clone()
        } else {
            Text::new(&source.text, self.text.counts_bytes)
        }
    }

    pub fn location(&self, source: &Source, range: &Range<usize>) -> Json {
        json!({ "uri": self.uri(source), "range": self.text_of(source).range(range) })
    }

    /// `found` is in order of files.
    fn by_file<T>(
        &self,
        found: &[(Found, T)],
        item: impl Fn(&str, &Text, &(Found, T)) -> Json,
    ) -> Vec<(String, Vec<Json>)> {
        let of_file = |same: &[(Found, T)]| {
            let (uri, text) = (self.uri(&same[0].0.source), self.text_of(&same[0].0.source));
            let items = same.iter().map(|found| item(&uri, &text, found)).collect();
            (uri, items)
        };
        let file = |found: &Found| self.job.workspace.identity(Path::new(&found.source.name));
        found.chunk_by(|a, b| Arc::ptr_eq(&a.0.source, &b.0.source) || file(&a.0) == file(&b.0)).map(of_file).collect()
    }
}

fn completion(view: &View, params: &Json) -> Reply {
    let (offset, analysis) =
        (view.text.offset(&params["position"])?, view.analysis.as_ref().filter(|analysis| analysis.is_script)?);
    let entries = |folder: &str| view.job.workspace.list(&analysis.source.folder.join(folder));
    let (start, words) = complete::at_end_of(&view.text.text[..offset], &analysis.scope_at(offset), &entries);
    let summaries: rustc_hash::FxHashMap<&str, manual::Section> =
        manual::WORDS.sections().flat_map(|section| section.names().map(move |name| (name, section))).collect();
    let item = |word: &String| {
        let label = word.trim_end_matches(['(', ' ']);
        let section = summaries.get(label).filter(|_| word.ends_with('(') || syntax::words::is_keyword(label));
        // The numbers of a function, an option, a keyword and a value.
        let kind = if word.ends_with('(') {
            3
        } else if word.ends_with(": ") {
            10
        } else if section.is_some() {
            14
        } else {
            6
        };
        // The editor may have closed the quote already.
        let is_closed = word.ends_with('"') && view.text.text[offset..].starts_with('"');
        let label = if label.starts_with('"') { label } else { label.trim_end_matches('"') };
        let filter = if view.text.text[start..offset].starts_with('"') { word } else { word.trim_start_matches('"') };
        json!({
            "label": label,
            "kind": kind,
            "detail": section.map(|section| section.summary()),
            "filterText": filter,
            "textEdit": view.text.edit(&(start..offset + usize::from(is_closed)), word),
        })
    };
    let items = Json::from_iter(words.iter().map(item));
    Some(Ok(json!({ "isIncomplete": words.len() >= complete::MOST_OFFERED, "items": items })))
}

fn signature_help(view: &View, params: &Json) -> Reply {
    let found = signature::at(&view.index()?, view.text.offset(&params["position"])?)?;
    let parameter = |range: &Range<usize>| {
        let ends = [range.start, range.end].map(|at| view.text.measure(&found.label[..at]));
        json!({ "label": ends })
    };
    let parameters = Json::from_iter(found.parameters.iter().map(parameter));
    Some(Ok(json!({
        "signatures": [{ "label": found.label, "documentation": found.summary, "parameters": parameters }],
        "activeSignature": 0,
        "activeParameter": found.active,
    })))
}

fn hover(view: &View, params: &Json) -> Reply {
    let (analysis, offset) = (view.analysis.as_ref()?, view.text.offset(&params["position"])?);
    let (range, note) = match view.index() {
        Some(index) => hover::at(&index, analysis, offset)?,
        None => (
            offset..offset,
            Note::Plain(crate::output::harmless(&analysis.value_declared(&analysis.source.name, 0)?.summary()).into()),
        ),
    };
    let markdown = match note {
        Note::Markdown(section) => section.into(),
        Note::Plain(lines) => {
            let fence = "`".repeat(lines.matches('`').count() + 3);
            format!("{fence}text\n{lines}\n{fence}")
        }
    };
    Some(Ok(json!({ "contents": { "kind": "markdown", "value": markdown }, "range": view.text.range(&range) })))
}

fn definition(view: &View, params: &Json) -> Reply {
    let (index, offset) = (view.index()?, view.text.offset(&params["position"])?);
    if let Some(mention) = index.at(offset) {
        let Found { source, range, .. } = index.locate(index.definition(mention)?);
        return Some(Ok(view.location(&source, &range)));
    }
    let name = syntax::tokens::tokens(&view.text.text)
        .find(|token| token.range.contains(&offset))?
        .text
        .strip_prefix('"')?
        .strip_suffix('"')?;
    let path = Some(index.source.folder.join(name)).filter(|path| path.is_file())?;
    Some(Ok(json!({ "uri": uri_of(&view.job.workspace.identity(&path)), "range": view.text.range(&(0..0)) })))
}

fn with_usage(view: &View, params: &Json, reply: impl FnOnce(Usage) -> Result<Json, String>) -> Reply {
    let index = view.index()?;
    let symbol = index.at(view.text.offset(&params["position"])?)?.symbol;
    Some(
        view.importers(&index.symbols[symbol].name)
            .and_then(|others| reply(Usage::of(&view.job.workspace, &index, symbol, &others))),
    )
}

fn references(view: &View, params: &Json) -> Reply {
    with_usage(view, params, |usage| {
        let mut found: Vec<(Found, ())> = usage.mentions().into_iter().map(|found| (found, ())).collect();
        if let Some(first) = found
            .iter()
            .position(|(found, ())| found.mention.declares)
            .filter(|_| params["context"]["includeDeclaration"] == false)
        {
            found.remove(first);
        }
        Ok(view
            .by_file(&found, |uri, text, (found, ())| json!({ "uri": uri, "range": text.range(&found.range) }))
            .into_iter()
            .flat_map(|(_, items)| items)
            .collect())
    })
}

fn prepare_rename(view: &View, params: &Json) -> Reply {
    let index = view.index()?;
    let mention = index.at(view.text.offset(&params["position"])?)?;
    let found = json!({
        "range": view.text.range(&index.source.range(mention.span)),
        "placeholder": index.symbols[mention.symbol].name.as_str(),
    });
    Some(Usage::of(&view.job.workspace, &index, mention.symbol, &[]).refusal().map_or(Ok(found), Err))
}

fn rename(view: &View, params: &Json) -> Reply {
    let name = params["newName"].as_str()?;
    with_usage(view, params, |usage| {
        let changes = view.by_file(&usage.renamed(name)?, |_, text, (found, new)| text.edit(&found.range, new));
        Ok(json!({ "changes": Json::from_iter(changes) }))
    })
}

fn symbols(view: &View, headings: &[Heading]) -> Json {
    let symbol = |heading: &Heading| {
        json!({
            "name": view.text.text[heading.name.clone()],
            "kind": match heading.kind { Kind::Maze => 5, Kind::Function => 12, _ => 13 },
            "range": view.text.range(&heading.whole),
            "selectionRange": view.text.range(&heading.name),
            "children": symbols(view, &heading.inner),
        })
    };
    headings.iter().map(symbol).collect()
}

fn folds(view: &View, _: &Json) -> Reply {
    let fold = |(range, is_comment): (Range<usize>, bool)| {
        let [first, last] = [range.start, range.end].map(|offset| view.text.line_and_column(offset).0);
        // The line that closes a block stays in view.
        let last = last.checked_sub(u32::from(!is_comment)).filter(|&last| last > first)?;
        Some(json!({ "startLine": first, "endLine": last, "kind": if is_comment { "comment" } else { "region" } }))
    };
    Some(Ok(outline::regions(&view.script()?.text).into_iter().filter_map(fold).collect()))
}

fn semantic_tokens(view: &View, _: &Json) -> Reply {
    let (mut data, mut last) = (Vec::new(), (0, 0));
    for (range, class) in colours::of(&view.index()?) {
        let (mut start, number) = (range.start, colours::CLASSES.iter().position(|&own| own == class)?);
        for piece in view.text.text[range].split('\n') {
            let (line, column) = view.text.line_and_column(start);
            if !piece.is_empty() {
                data.extend([
                    line - last.0,
                    if line == last.0 { column - last.1 } else { column },
                    view.text.measure(piece) as u32,
                    number as u32,
                    0,
                ]);
                last = (line, column);
            }
            start += piece.len() + 1;
        }
    }
    Some(Ok(json!({ "data": data })))
}

/// Only the lines that change, so that the cursor stays where it is.
fn formatting(view: &View, _: &Json) -> Reply {
    let formatted = syntax::formatted(&*view.script()?, &view.budget(CHECK_TIME)).ok()?;
    let edits = Difference::new(&view.text.text, &formatted).edits();
    Some(Ok(edits.iter().map(|(range, replacement)| view.text.edit(range, replacement)).collect()))
}
