//! Looks ahead after a mistake, to tell where a block was meant to begin and end.

use pest::Parser;

use super::Script;
use crate::base::source::Span;
use crate::syntax::ast::Statement;
use crate::syntax::grammar::{Grammar, Rule};
use crate::syntax::scan::{self, Ending, Piece};
use crate::syntax::{mistakes, words};

impl Script<'_> {
    /// Whether a piece met in a body is a good statement of a script and no line of a body.
    pub(super) fn is_script_statement(&self, piece: &Piece) -> bool {
        let text = &*self.code(piece);
        let word = mistakes::first_word(text);
        words::SCRIPT_WORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
            && !words::BODY_WORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
            && piece.flaw.is_none()
            && Grammar::parse(Rule::body_piece, text).is_err()
            && Grammar::parse(Rule::script_piece, text).is_ok()
    }

    /// Whether a piece begins at the margin, after indented lines of a block.
    pub(super) fn is_dedented(
        &self,
        piece: &std::ops::Range<usize>,
        so_far: &[Statement],
        brace: Option<Span>,
    ) -> bool {
        let is_at_margin = |at: usize| self.source.text[..at].ends_with('\n');
        brace.is_some()
            && !piece.is_empty()
            && is_at_margin(piece.start)
            && so_far.last().is_some_and(|last| !is_at_margin(self.source.range(last.span).start))
    }

    /// Where the text goes on after the `}` of the current block, if that comes soon. If not, it was forgotten.
    pub(super) fn closing(&self, mut at: usize) -> Option<usize> {
        const PIECES_AHEAD: usize = 200;
        let mut depth = 0;
        for _ in 0..PIECES_AHEAD {
            let piece = scan::piece(&self.source.text, at);
            match piece.ending {
                Ending::CloseBrace if depth == 0 => return Some(piece.next),
                Ending::CloseBrace => depth -= 1,
                Ending::OpenBrace => depth += 1,
                Ending::EndOfText => return None,
                Ending::Line | Ending::Semicolon => {}
            }
            at = piece.next;
        }
        None
    }

    /// Unlike [`Script::closing`], this is sure, since it judges lines that are right where they stand. Each block asks
    /// once.
    pub(super) fn is_never_closed(&self, at: usize) -> bool {
        let pieces = std::iter::successors(Some(scan::piece(&self.source.text, at)), |piece| {
            (piece.ending != Ending::EndOfText).then(|| scan::piece(&self.source.text, piece.next))
        });
        let mut depth = 1;
        pieces.into_iter().all(|piece| {
            depth += i64::from(piece.ending == Ending::OpenBrace) - i64::from(piece.ending == Ending::CloseBrace);
            depth > 0
        })
    }

    /// Whether there is a `}` to spare, beyond those of the blocks that are open.
    pub(super) fn has_spare_brace(&self, at: usize) -> bool {
        (0..=self.depth).try_fold(at, |at, _| self.closing(at)).is_some()
    }

    /// Reads the block of a header that did not parse, for its syntax errors alone. Says whether it had one.
    pub(super) fn skip_broken(&mut self, rule: Rule, piece: &Piece) -> bool {
        let text = &*self.code(piece);
        let word = mistakes::first_word(text).to_lowercase();
        let is_function = word == "let" || words::FUNCTION_WORDS.contains(&word.as_str());
        let guessed = match word.as_str() {
            "for" | "while" | "if" | "else" => rule,
            "puzzle" => Rule::puzzle_piece,
            "party" => Rule::party_piece,
            _ if is_function => Rule::script_piece,
            "table" => Rule::table_piece,
            _ => self.rule_ahead(rule),
        };
        let is_header = matches!(word.as_str(), "maze" | "bridges" | "table" | "for" | "if" | "else");
        let lacks_brace = |this: &Self| piece.ending != Ending::CloseBrace && this.has_spare_brace(this.at);
        let opens_block =
            piece.ending == Ending::OpenBrace || is_header && (self.brace_on_next_line() || lacks_brace(self));
        if opens_block {
            // Whatever the block was meant to be, leaving it is no further mistake.
            let within =
                super::Within { function: self.within.function || is_function, own_loop: true, own_function: true };
            self.inner_within(within, guessed, piece);
            self.branches(rule, Vec::new());
        }
        opens_block
    }

    /// Steps over a `{` that was put on the line after its header.
    fn brace_on_next_line(&mut self) -> bool {
        let piece = scan::piece(&self.source.text, self.at);
        let found = piece.range.is_empty() && piece.ending == Ending::OpenBrace;
        if found {
            self.at = piece.next;
        }
        found
    }

    /// Whether the block ahead looks like a body, a table or part of a script.
    fn rule_ahead(&self, outer: Rule) -> Rule {
        let pieces = std::iter::successors(Some(scan::piece(&self.source.text, self.at)), |piece| {
            matches!(piece.ending, Ending::Line | Ending::Semicolon).then(|| scan::piece(&self.source.text, piece.next))
        });
        let is_of_table = |piece: &Piece| {
            let text = &*self.code(piece);
            words::is_among(mistakes::first_word(text), &words::TABLE_WORDS)
                && Grammar::parse(Rule::body_piece, text).is_err()
        };
        let rule_of = |piece| {
            self.is_script_statement(&piece).then_some(outer).or(is_of_table(&piece).then_some(Rule::table_piece))
        };
        pieces.take(8).find_map(rule_of).unwrap_or(Rule::body_piece)
    }
}
