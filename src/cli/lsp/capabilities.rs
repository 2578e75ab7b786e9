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

pub(super) struct Client {
    /// Or else a column counts UTF-16 units.
    pub counts_bytes: bool,
    pub refreshes_hints: bool,
    pub folders: Vec<PathBuf>,
}

impl Client {
    /// Only what is used is read, so that nothing else among an editor's hundreds of capabilities can stop the server.
    pub fn of(params: &Json) -> Client {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        Client {
            counts_bytes: params["capabilities"]["general"]["positionEncodings"][0] == "utf-8",
            refreshes_hints: params["capabilities"]["workspace"]["inlayHint"]["refreshSupport"] == true,
            folders: folders.chain([&params["rootUri"]]).filter_map(Json::as_str).map(path_of).collect(),
        }
    }
}

pub(super) fn ours(counts_bytes: bool) -> InitializeResult {
    let texts = |texts: &[&str]| Vec::from_iter(texts.iter().copied().map(String::from));
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        ..Default::default()
    };
    let legend = SemanticTokensLegend { token_types: texts(&colours::CLASSES), token_modifiers: Vec::new() };
    let fixes = CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() };
    let capabilities = ServerCapabilities {
        position_encoding: Some(if counts_bytes { PositionEncodingKind::UTF8 } else { PositionEncodingKind::UTF16 }),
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
        rename_provider: Some(RenameOptions { prepare_provider: Some(true), ..Default::default() }.into()),
        document_symbol_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(
            SemanticTokensOptions { legend, full: Some(true.into()), ..Default::default() }.into(),
        ),
        document_formatting_provider: Some(true.into()),
        code_action_provider: Some(fixes.into()),
        inlay_hint_provider: Some(true.into()),
        ..Default::default()
    };
    let server_info = ServerInfo { name: "maze".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}
