//! What the editor and the server tell each other at the start.

use std::path::PathBuf;

use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, InitializeResult, PositionEncodingKind, RenameOptions,
    SemanticTokensLegend, SemanticTokensOptions, ServerCapabilities, ServerInfo, SignatureHelpOptions,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::Value as Json;

use super::document::path_of;
use crate::ide::colours;

/// What the editor can take. What it does not declare, it is not sent.
pub(super) struct Client {
    /// Or else a column counts UTF-16 units.
    pub counts_bytes: bool,
    pub refreshes_hints: bool,
    pub shows_markdown: bool,
    pub nests_symbols: bool,
    pub takes_edits_in_actions: bool,
    pub takes_preferred_actions: bool,
    pub takes_related_places: bool,
    pub takes_offsets_in_labels: bool,
    prepares_renames: bool,
    pub most_folds: usize,
    pub folders: Vec<PathBuf>,
}

impl Client {
    /// Only what is used is read, so that nothing else among an editor's hundreds of capabilities can stop the server.
    pub fn of(params: &Json) -> Client {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let capabilities = &params["capabilities"];
        let document = &capabilities["textDocument"];
        let prefers = |listed: &Json, wanted: &str, other: &str| {
            let first = listed.as_array().into_iter().flatten().find(|own| *own == wanted || *own == other);
            first.is_some_and(|first| first == wanted)
        };
        let parameters = &document["signatureHelp"]["signatureInformation"]["parameterInformation"];
        Client {
            counts_bytes: prefers(&capabilities["general"]["positionEncodings"], "utf-8", "utf-16"),
            refreshes_hints: capabilities["workspace"]["inlayHint"]["refreshSupport"] == true,
            shows_markdown: prefers(&document["hover"]["contentFormat"], "markdown", "plaintext"),
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_edits_in_actions: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            takes_preferred_actions: document["codeAction"]["isPreferredSupport"] == true,
            takes_related_places: document["publishDiagnostics"]["relatedInformation"] == true,
            takes_offsets_in_labels: parameters["labelOffsetSupport"] == true,
            prepares_renames: document["rename"]["prepareSupport"] == true,
            most_folds: document["foldingRange"]["rangeLimit"].as_u64().map_or(usize::MAX, |most| most as usize),
            folders: folders.chain([&params["rootUri"]]).filter_map(Json::as_str).map(path_of).collect(),
        }
    }
}

pub(super) fn ours(client: &Client) -> InitializeResult {
    let texts = |texts: &[&str]| Vec::from_iter(texts.iter().copied().map(String::from));
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        ..Default::default()
    };
    let legend = SemanticTokensLegend { token_types: texts(&colours::CLASSES), token_modifiers: Vec::new() };
    let fixes = CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() };
    let prepared = RenameOptions { prepare_provider: Some(true), ..Default::default() };
    let encoding = if client.counts_bytes { PositionEncodingKind::UTF8 } else { PositionEncodingKind::UTF16 };
    let capabilities = ServerCapabilities {
        position_encoding: Some(encoding),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(texts(&[".", "\"", "/"])),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(texts(&["(", ","])),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(if client.prepares_renames { prepared.into() } else { true.into() }),
        document_symbol_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(
            SemanticTokensOptions { legend, full: Some(true.into()), ..Default::default() }.into(),
        ),
        document_formatting_provider: Some(true.into()),
        code_action_provider: client.takes_edits_in_actions.then(|| fixes.into()),
        inlay_hint_provider: Some(true.into()),
        ..Default::default()
    };
    let server_info = ServerInfo { name: "maze".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}
