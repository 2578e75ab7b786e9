//! The parts of a script: what it declares, and what can be folded away.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::symbols::{Index, Kind};
use crate::syntax::ast::{Name, Statement, StatementKind};
use crate::syntax::tokens::{TokenKind, significant_tokens, tokens};

pub(crate) struct Heading {
    pub kind: Kind,
    pub name: Range<usize>,
    /// With its block.
    pub whole: Range<usize>,
    pub inner: Vec<Heading>,
}

/// Each pair of brackets or braces, each string and each run of comments, with whether it is comments.
pub(crate) fn regions(text: &str) -> Vec<(Range<usize>, bool)> {
    let mut regions = Vec::<(Range<usize>, bool)>::new();
    let mut open = Vec::new();
    let mut begins_line = true;
    for token in tokens(text).filter(|token| token.kind != TokenKind::Space) {
        match (token.kind, token.text) {
            (TokenKind::Comment, _) if begins_line => {
                let above = regions.pop_if(|(last, is_comment)| {
                    *is_comment && text[last.end..token.range.start].trim_matches([' ', '\t']) == "\n"
                });
                regions.push((above.map_or(token.range.start, |(above, _)| above.start)..token.range.end, true));
            }
            (TokenKind::Text, _) => regions.push((token.range.clone(), false)),
            (_, "(" | "[" | "{") => open.push(token.range.start),
            (_, ")" | "]" | "}") => regions.extend(open.pop().map(|start| (start..token.range.end, false))),
            _ => {}
        }
        begins_line = token.kind == TokenKind::LineEnd;
    }
    regions
}

pub(crate) fn headings(index: &Index) -> Vec<Heading> {
    let ends = regions(&index.source.text).into_iter().map(|(range, _)| (range.start, range.end)).collect();
    of_block(index, &index.script, &ends)
}

fn of_block(index: &Index, block: &[Statement], ends: &FxHashMap<usize, usize>) -> Vec<Heading> {
    let mut headings = Vec::new();
    for statement in block {
        let header = index.source.range(statement.span);
        let brace = significant_tokens(&index.source.text[header.end..]).next().filter(|next| next.text == "{");
        let end = brace.and_then(|brace| ends.get(&(header.end + brace.range.start))).copied().unwrap_or(header.end);
        let heading = |name: &Name, kind, body| Heading {
            kind,
            name: index.source.range(name.span),
            whole: header.start..end,
            inner: of_block(index, body, ends),
        };
        match &statement.kind {
            StatementKind::Let(assignment) => {
                headings.extend(assignment.pattern.names().into_iter().map(|name| heading(name, Kind::Variable, &[])))
            }
            StatementKind::Function(function) => headings.push(heading(&function.name, Kind::Function, &function.body)),
            StatementKind::Declare(declaration) => {
                headings.push(heading(&declaration.name, Kind::Maze, &declaration.body))
            }
            StatementKind::Party(party) => headings.push(heading(&party.name, Kind::Maze, &party.body)),
            StatementKind::Table(table) => headings.push(heading(&table.name, Kind::Maze, &table.body)),
            StatementKind::Start(variables) => {
                headings.extend(variables.iter().map(|variable| heading(&variable.name, Kind::Variable, &[])))
            }
            kind => headings.extend(kind.blocks().flat_map(|inner| of_block(index, inner, ends))),
        }
    }
    headings
}
