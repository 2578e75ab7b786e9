//! What a statement that does not parse was meant to do, so that its one mistake causes no others further on.

use super::first_word;
use crate::base::source::{Span, normalised};
use crate::syntax::ast::{Broken, Name};
use crate::syntax::tokens::{Token, TokenKind, is_quote, significant_tokens};
use crate::syntax::words::{SCRIPT_WORDS, is_among, is_reserved, statement_word_meant};

const DECLARING: [&str; 6] = ["let", "maze", "bridges", "table", "puzzle", "party"];

pub(in crate::syntax) fn intent(text: &str, span: Span, in_body: bool, opens_block: bool) -> Broken {
    let tokens = || significant_tokens(text);
    let first = first_word(text);
    let declared =
        declared_name(text, opens_block).filter(|_| !in_body || tokens().any(|token| token.text.contains('=')));
    let says_places = is_among(statement_word_meant(first, true).unwrap_or(first), &["places"]);
    let mut broken = Broken {
        declared: declared.map(|name| Name { text: normalised(name), span }),
        declares_places: says_places && tokens().all(|token| token.kind != TokenKind::Arrow),
        ..Broken::default()
    };
    // The names in `let (a, b) = …` and `start a = …, b = …`, and whatever a file would have declared.
    let sets_several = is_among(first, &["start"])
        || is_among(first, &["let"]) && tokens().nth(1).is_some_and(|token| token.text == "(");
    if sets_several && tokens().any(|token| token.text == "=") {
        broken.perhaps_declared =
            tokens().filter(|token| token.kind == TokenKind::Word).map(|token| normalised(token.text)).collect();
        return broken;
    }
    broken.lacks_name = statement_word_meant(first, false).unwrap_or(first) == "import";
    // A declaration may have its name out of place. A maze's may be missing, and is likely to be used.
    let head: Vec<Token> = tokens().take(3).collect();
    let is_name = |token: &&Token| token.kind == TokenKind::Word && !is_among(token.text, &SCRIPT_WORDS);
    let keyword = head.iter().take(2).position(|token| is_among(token.text, &DECLARING));
    if let Some(keyword) = keyword.filter(|&keyword| keyword > 0 || head.get(1).filter(is_name).is_none()) {
        broken.lacks_name =
            !is_among(head[keyword].text, &["let"]) && !head[keyword..].iter().take(2).any(|token| is_name(&token));
        broken.perhaps_declared = head.iter().filter(is_name).map(|token| normalised(token.text)).collect();
    }
    broken
}

/// The name that a statement which does not parse was probably meant to declare. It is empty for a maze with none.
fn declared_name(text: &str, opens_block: bool) -> Option<&str> {
    let first = first_word(text);
    let rest = text[first.len()..].trim_start().trim_start_matches(is_quote);
    let second = first_word(rest);
    let keyword = statement_word_meant(first, false).unwrap_or(first);
    if is_among(keyword, &DECLARING) || is_among(first, &crate::syntax::words::FUNCTION_WORDS) {
        Some(if second.is_empty() && !is_reserved(first) { first } else { second })
    } else if is_among(keyword, &["for", "while", "move", "goal", "if", "else", "else if", "print", "assert"]) {
        None
    } else if rest.starts_with('=') || opens_block && (rest.is_empty() || rest.starts_with('(')) {
        Some(first)
    } else {
        (!second.is_empty() && (opens_block || rest[second.len()..].trim_start().starts_with('='))).then_some(second)
    }
}
