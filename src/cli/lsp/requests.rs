//! What the editor can ask, and the answers that come from the text alone.

use std::collections::HashMap;
use std::ops::Range;

use lsp_server::ErrorCode;
use lsp_types::{
    BaseSymbolInformation, CompletionItem, CompletionItemKind, CompletionList, DocumentSymbol, DocumentSymbolResponse,
    FoldingRange, FoldingRangeKind, Hover, Location, MarkupContent, MarkupKind, ParameterInformation, Position,
    PrepareRenamePlaceholder, ReferenceParams, RenameParams, SemanticToken, SemanticTokens, SignatureHelp,
    SignatureInformation, SymbolInformation, SymbolKind, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value as Json;

use super::document::uri_of;
use super::job::CHECK_TIME;
use super::reports;
use super::view::View;
use crate::base::host::Host;
use crate::cli::difference::Difference;
use crate::ide::hover::{self, Note};
use crate::ide::outline::{self, Heading};
use crate::ide::rename::{Found, Usage};
use crate::ide::symbols::Kind;
use crate::ide::{colours, complete, manual, signature};
use crate::syntax;

/// What a request waits for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Needs {
    Text,
    /// That of an earlier text will do; and none, if there is none soon.
    AnyCheckIfSoon,
    CheckIfSoon,
    Check,
    Answers,
}

/// `None` if there is nothing to say; the error is shown to the user.
pub(super) type Reply<T> = Option<Result<T, String>>;

pub(super) struct Refusal {
    pub code: ErrorCode,
    pub why: String,
}

type Handler = fn(&View, &Json) -> Result<Json, Refusal>;

macro_rules! handlers {
    ($($method:literal, $needs:ident, $handler:path;)*) => {
        &[$(($method, Needs::$needs, |view, params| typed(view, params, $handler)),)*]
    };
}

pub(super) const HANDLERS: &[(&str, Needs, Handler)] = handlers! {
    "textDocument/completion", AnyCheckIfSoon, completion;
    "textDocument/signatureHelp", Text, signature_help;
    "textDocument/hover", CheckIfSoon, hover;
    "textDocument/definition", Text, definition;
    "textDocument/references", Text, references;
    "textDocument/prepareRename", Text, prepare_rename;
    "textDocument/rename", Text, rename;
    "textDocument/documentSymbol", Text, document_symbols;
    "textDocument/foldingRange", Text, folds;
    "textDocument/semanticTokens/full", Text, semantic_tokens;
    "textDocument/formatting", Text, formatting;
    "textDocument/codeAction", Check, reports::fixes;
    "textDocument/inlayHint", Answers, reports::hints;
    "maze/preview", Answers, reports::preview;
};

fn typed<P: DeserializeOwned, T: Serialize>(
    view: &View,
    params: &Json,
    handler: fn(&View, P) -> Reply<T>,
) -> Result<Json, Refusal> {
    let refusal = |code| move |error: serde_json::Error| Refusal { code, why: error.to_string() };
    let params = P::deserialize(params).map_err(refusal(ErrorCode::InvalidParams))?;
    let result = handler(view, params).transpose().map_err(|why| Refusal { code: ErrorCode::RequestFailed, why })?;
    serde_json::to_value(result).map_err(refusal(ErrorCode::InternalError))
}

fn completion(view: &View, params: TextDocumentPositionParams) -> Reply<CompletionList> {
    let offset = view.text.offset(params.position);
    let script = view.script()?;
    let entries = |folder: &str| view.job.workspace.list(&script.folder.join(folder));
    let scope = view.analysis.as_ref().map(|analysis| analysis.scope_at(offset)).unwrap_or_default();
    let (start, words) = complete::at_end_of(&view.text.text[..offset], &scope, &entries);
    let is_field = view.text.text[..start].ends_with('.');
    let summaries: rustc_hash::FxHashMap<&str, manual::Section> =
        manual::WORDS.sections().flat_map(|section| section.names().map(move |name| (name, section))).collect();
    let item = |word: &String| {
        let label = word.trim_end_matches(['(', ' ']);
        let is_word = word.ends_with('(') || !is_field && syntax::words::is_keyword(label);
        let section = summaries.get(label).filter(|_| is_word);
        let holds = manual::field(label).filter(|_| is_field).map(String::from);
        let kind = match section {
            _ if word.ends_with('(') => CompletionItemKind::Function,
            _ if is_field => CompletionItemKind::Field,
            _ if word.ends_with(": ") => CompletionItemKind::Property,
            Some(_) => CompletionItemKind::Keyword,
            None => CompletionItemKind::Variable,
        };
        // The editor may have closed the quote already.
        let is_closed = word.ends_with('"') && view.text.text[offset..].starts_with('"');
        let label = if label.starts_with('"') { label } else { label.trim_end_matches('"') };
        let filter = if view.text.text[start..offset].starts_with('"') { word } else { word.trim_start_matches('"') };
        CompletionItem {
            label: label.into(),
            kind: Some(kind),
            detail: section.map(|section| section.summary()).or(holds).map(|words| words.replace('`', "")),
            filter_text: Some(filter.into()),
            text_edit: Some(view.text.edit(&(start..offset + usize::from(is_closed)), word).into()),
            ..Default::default()
        }
    };
    let is_incomplete = words.len() >= complete::MOST_OFFERED;
    Some(Ok(CompletionList { is_incomplete, items: words.iter().map(item).collect(), ..Default::default() }))
}

fn signature_help(view: &View, params: TextDocumentPositionParams) -> Reply<SignatureHelp> {
    let found = signature::at(&view.index()?, view.text.offset(params.position))?;
    let parameter = |range: &Range<usize>| {
        let [start, end] = [range.start, range.end].map(|at| view.text.measure(&found.label[..at]) as u32);
        let text = found.label[range.clone()].to_owned();
        let label = if view.client.takes_offsets_in_labels { (start, end).into() } else { text.into() };
        ParameterInformation { label, documentation: None }
    };
    let signature = SignatureInformation {
        parameters: Some(found.parameters.iter().map(parameter).collect()),
        label: found.label,
        documentation: found.summary.map(Into::into),
        active_parameter: None,
    };
    let active_parameter = Some((found.active as u32).into());
    Some(Ok(SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter }))
}

fn hover(view: &View, params: TextDocumentPositionParams) -> Reply<Hover> {
    let analysis = view.analysis.as_deref().filter(|analysis| analysis.source.text == *view.text.text);
    let offset = view.text.offset(params.position);
    let (range, note) = match view.index() {
        Some(index) => hover::at(&index, analysis, offset)?,
        None => {
            let maze = analysis?.value_declared(&analysis?.source.name, 0)?;
            (offset..offset, Note::Plain(crate::output::harmless(&maze.summary()).into()))
        }
    };
    let (kind, value) = match (note, view.client.shows_markdown) {
        (Note::Section(section), true) => (MarkupKind::Markdown, section.body.into()),
        (Note::Section(section), false) => (MarkupKind::PlainText, section.plain()),
        (Note::Plain(lines), true) => {
            let fence = "`".repeat(lines.matches('`').count() + 3);
            (MarkupKind::Markdown, format!("{fence}text\n{lines}\n{fence}"))
        }
        (Note::Plain(lines), false) => (MarkupKind::PlainText, lines),
    };
    Some(Ok(Hover { contents: MarkupContent { kind, value }.into(), range: Some(view.text.range(&range)) }))
}

fn definition(view: &View, params: TextDocumentPositionParams) -> Reply<Location> {
    let index = view.index()?;
    let offset = view.text.offset(params.position);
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
    Some(Ok(Location { uri: uri_of(&view.job.workspace.identity(&path)).into(), range: Default::default() }))
}

fn with_usage<T>(view: &View, position: Position, reply: impl FnOnce(Usage) -> Result<T, String>) -> Reply<T> {
    let index = view.index()?;
    let symbol = index.at(view.text.offset(position))?.symbol;
    let others = view.importers(&index.symbols[symbol].name);
    Some(others.and_then(|others| reply(Usage::of(&view.job.workspace, &index, symbol, &others))))
}

fn references(view: &View, params: ReferenceParams) -> Reply<Vec<Location>> {
    with_usage(view, params.text_document_position_params.position, |usage| {
        let mut found = usage.mentions();
        if !params.context.include_declaration
            && let Some(first) = found.iter().position(|found| found.mention.declares)
        {
            found.remove(first);
        }
        Ok(view.locations(&Vec::from_iter(&found)))
    })
}

fn prepare_rename(view: &View, params: TextDocumentPositionParams) -> Reply<PrepareRenamePlaceholder> {
    let index = view.index()?;
    let mention = index.at(view.text.offset(params.position))?;
    let found = PrepareRenamePlaceholder {
        range: view.text.range(&index.source.range(mention.span)),
        placeholder: index.symbols[mention.symbol].name.to_string(),
    };
    Some(Usage::of(&view.job.workspace, &index, mention.symbol, &[]).refusal().map_or(Ok(found), Err))
}

fn rename(view: &View, params: RenameParams) -> Reply<WorkspaceEdit> {
    with_usage(view, params.text_document_position_params.position, |usage| {
        let renamed = usage.renamed(&params.new_name)?;
        let locations = view.locations(&Vec::from_iter(renamed.iter().map(|(found, _)| found)));
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for (Location { uri, range }, (_, new_text)) in locations.into_iter().zip(renamed) {
            changes.entry(uri).or_default().push(TextEdit { range, new_text });
        }
        Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() })
    })
}

fn document_symbols(view: &View, _: IgnoredAny) -> Reply<DocumentSymbolResponse> {
    let nested = symbols(view, &outline::headings(&view.index()?));
    if view.client.nests_symbols {
        return Some(Ok(nested.into()));
    }
    let mut flat = Vec::new();
    flatten(view, nested, None, &mut flat);
    Some(Ok(flat.into()))
}

fn flatten(view: &View, nested: Vec<DocumentSymbol>, container: Option<&str>, flat: &mut Vec<SymbolInformation>) {
    for DocumentSymbol { name, kind, range, children, .. } in nested {
        let container_name = container.map(String::from);
        #[expect(deprecated, reason = "the type has no default for the field of that name")]
        flat.push(SymbolInformation {
            deprecated: None,
            location: Location { uri: view.uri.as_str().into(), range },
            base_symbol_information: BaseSymbolInformation { name: name.clone(), kind, tags: None, container_name },
        });
        flatten(view, children.unwrap_or_default(), Some(&name), flat);
    }
}

fn symbols(view: &View, headings: &[Heading]) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the type has no default for the field of that name")]
    let symbol = |heading: &Heading| DocumentSymbol {
        name: view.text.text[heading.name.clone()].into(),
        detail: None,
        kind: match heading.kind {
            Kind::Maze => SymbolKind::Class,
            Kind::Function => SymbolKind::Function,
            _ => SymbolKind::Variable,
        },
        tags: None,
        deprecated: None,
        range: view.text.range(&heading.whole),
        selection_range: view.text.range(&heading.name),
        children: Some(symbols(view, &heading.inner)),
    };
    headings.iter().map(symbol).collect()
}

fn folds(view: &View, _: IgnoredAny) -> Reply<Vec<FoldingRange>> {
    let fold = |(range, is_comment): (Range<usize>, bool)| {
        let [start_line, last] = [range.start, range.end].map(|offset| view.text.position(offset).line);
        // The line that closes a block stays in view.
        let end_line = last.checked_sub(u32::from(!is_comment)).filter(|&last| last > start_line)?;
        let kind = if is_comment { FoldingRangeKind::Comment } else { FoldingRangeKind::Region };
        Some(FoldingRange { start_line, end_line, kind: Some(kind), ..Default::default() })
    };
    Some(Ok(outline::regions(&view.script()?.text).into_iter().filter_map(fold).take(view.client.most_folds).collect()))
}

fn semantic_tokens(view: &View, _: IgnoredAny) -> Reply<SemanticTokens> {
    let mut data = Vec::new();
    let mut last = Position::default();
    for (range, class) in colours::of(&view.index()?) {
        let token_type = colours::CLASSES.iter().position(|&own| own == class)? as u32;
        let mut start = range.start;
        for piece in view.text.text[range].split('\n') {
            let at = view.text.position(start);
            if !piece.is_empty() {
                data.push(SemanticToken {
                    delta_line: at.line - last.line,
                    delta_start: if at.line == last.line { at.character - last.character } else { at.character },
                    length: view.text.measure(piece) as u32,
                    token_type,
                    token_modifiers_bitset: 0,
                });
                last = at;
            }
            start += piece.len() + 1;
        }
    }
    Some(Ok(SemanticTokens { result_id: None, data }))
}

/// Only the lines that change, so that the cursor stays where it is.
fn formatting(view: &View, _: IgnoredAny) -> Reply<Vec<TextEdit>> {
    let formatted = syntax::formatted(&*view.script()?, &view.budget(CHECK_TIME)).ok()?;
    let edits = Difference::new(&view.text.text, &formatted).edits();
    Some(Ok(edits.iter().map(|(range, replacement)| view.text.edit(range, replacement)).collect()))
}
