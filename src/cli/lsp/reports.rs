//! Diagnostics, their fixes, answers and the preview, in the protocol's terms.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity, InlayHint,
    InlayHintParams, TextDocumentPositionParams, WorkspaceEdit,
};
use serde_json::{Value as Json, json};

use super::requests::Reply;
use super::view::View;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::ide::analysis::Analysis;
use crate::ide::hover;
use crate::output::preview::Preview;
use crate::output::{self, Look};
use crate::runtime::value::Value;

fn diagnostic(view: &View, analysis: &Analysis, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
    let source = diagnostic.0.source.as_ref().unwrap_or(&analysis.source);
    let elsewhere = diagnostic
        .0
        .span
        .filter(|&span| !analysis.source.contains(span))
        .map(|span| (span, diagnostic.message().to_owned()));
    let labels = elsewhere.iter().chain(&diagnostic.0.labels).filter(|(span, _)| source.contains(*span));
    let related = labels.map(|(span, words)| DiagnosticRelatedInformation {
        location: view.location(source, &source.range(*span)),
        message: words.clone(),
    });
    let file = diagnostic.file().filter(|_| elsewhere.is_some()).map_or(String::new(), |file| format!("in {file}: "));
    let help = diagnostic.help().map_or(String::new(), |help| format!("\n{help}"));
    let figure = diagnostic.figure().map_or(String::new(), |figure| format!("\n\n{figure}"));
    lsp_types::Diagnostic {
        range: view.text.range(&analysis.place_of(diagnostic)),
        severity: Some(if diagnostic.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: Some(diagnostic.code().into()),
        source: Some("maze".into()),
        message: format!("{file}{}{help}{figure}", diagnostic.message()).into(),
        related_information: view.client.takes_related_places.then(|| related.collect()),
        ..Default::default()
    }
}

pub(super) fn diagnostics(view: &View) -> impl Iterator<Item = lsp_types::Diagnostic> {
    view.analysis.iter().flat_map(move |analysis| {
        let at_each_place = move |own| {
            let whole = diagnostic(view, analysis, own);
            let places = analysis.places_of(own).into_iter();
            places.map(move |place| lsp_types::Diagnostic { range: view.text.range(&place), ..whole.clone() })
        };
        analysis.diagnostics.iter().flat_map(at_each_place).take(10 * limits::DIAGNOSTICS_SHOWN)
    })
}

pub(super) fn fixes(view: &View, params: CodeActionParams) -> Reply<Vec<CodeAction>> {
    let wants_fixes = params.context.only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QuickFix));
    let analysis = view.analysis.as_ref().filter(|_| wants_fixes && view.client.takes_edits_in_actions)?;
    let asked = view.text.span(params.range);
    let action = |own: &Diagnostic| {
        let fix = own.0.fix.as_ref().filter(|fix| analysis.source.contains(fix.span))?;
        let place = analysis.place_of(own);
        (place.start <= asked.end && asked.start <= place.end).then(|| {
            let edit = view.text.edit(&analysis.source.range(fix.span), &fix.replacement);
            let changes = [(view.uri.as_str().into(), vec![edit])].into();
            CodeAction {
                title: format!("Change to `{}`", fix.replacement.trim()),
                kind: Some(CodeActionKind::QuickFix),
                is_preferred: view.client.takes_preferred_actions.then_some(fix.is_certain),
                diagnostics: Some(vec![diagnostic(view, analysis, own)]),
                edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
                ..Default::default()
            }
        })
    };
    Some(Ok(analysis.diagnostics.iter().filter_map(action).collect()))
}

pub(super) fn hints(view: &View, params: InlayHintParams) -> Reply<Vec<InlayHint>> {
    let asked = view.text.span(params.range);
    let analysis = view.analysis.as_ref()?;
    let is_reported = |error: &Diagnostic| {
        analysis.diagnostics.iter().any(|known| known.0.code == error.0.code && known.position() == error.position())
    };
    let shown = view.hints.iter().filter(|hint| {
        (asked.start..=asked.end).contains(&hint.range.end) && !hint.outcome.as_ref().is_err_and(is_reported)
    });
    let hints = shown.map(|hint| InlayHint {
        position: view.text.position(hint.range.end),
        label: hint.label().into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    });
    Some(Ok(hints.collect()))
}

/// The answer on the cursor's line, or the maze that is named under it, or else the last that was declared.
pub(super) fn preview(view: &View, params: TextDocumentPositionParams) -> Reply<Json> {
    const LONGEST: usize = 150_000;
    let offset = view.text.offset(params.position);
    let analysis = view.analysis.as_ref()?;
    let line = analysis.source.line_at(offset).1;
    let answer = view
        .hints
        .iter()
        .find(|hint| hint.range.start <= line.end && line.start <= hint.range.end)
        .and_then(|hint| hint.outcome.as_ref().ok());
    let named = view
        .index()
        .and_then(|index| hover::value(&index, analysis, index.at(offset)?))
        .filter(|value| matches!(value, Value::Maze(_)));
    let of_file = || analysis.value_declared(&analysis.source.name, 0).filter(|_| !analysis.is_script);
    let answer = answer.map(|answer| &answer.0.value);
    let value = answer
        .filter(|value| value.subject().is_some())
        .or(named)
        .or(answer)
        .or_else(|| analysis.maze_before(line.end))
        .or_else(of_file)?;
    let Preview { svg, words } =
        output::preview::of(value, &view.budget(super::job::CHECK_TIME)).unwrap_or_else(|| {
            let words =
                if value.weight() > LONGEST { value.summary() } else { output::text::value(value, Look::PLAIN) };
            Preview { svg: None, words }
        });
    Some(Ok(json!({ "text": words, "svg": svg })))
}
