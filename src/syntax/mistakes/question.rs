//! Slips in questions.

use super::failure::{Failure, example};
use super::syntax;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::abridged;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::is_quote;
use crate::syntax::tokens::is_word_char;
use crate::syntax::words::{CLAUSE_WORDS, is_among, is_extreme_or_kind, is_reserved, question_word_meant};

const ORDER: &str = "a question is `VERB [shortest|longest] [KIND] [in MAZE]`, then clauses such as `from A`, `to B`, \
                     `via C`, `over a`, `avoiding D` and `steps <= 9`";

fn is_before_the_maze(word: &str) -> bool {
    is_extreme_or_kind(word) || is_among(word, &["solve", "count", "list", "sample", "all"])
}

impl Failure<'_> {
    /// A clause's word that stands where the maze does, and is followed by nothing of its own.
    pub(super) fn clause_as_maze(&self) -> Option<Diagnostic> {
        let word = self.previous;
        let is_followed_as_a_maze = ["", "(", ")", "]", ",", "==", "!=", "<", "<=", ">", ">="].contains(&self.found)
            || is_among(self.found, &CLAUSE_WORDS);
        if !is_among(word, &CLAUSE_WORDS) || !is_before_the_maze(self.before(word)) || !is_followed_as_a_maze {
            return None;
        }
        let usage = example(word).map_or(String::new(), |example| format!(", as in `{example}`"));
        let help = format!("finish the clause{usage}; for a maze of that name, write `in {word}`");
        let error = syntax(format!("`{word}` begins a clause, and the rest of that is missing"), help);
        Some(error.with_fix(self.span_of(word), format!("in {word}")).at(self.span_of(word)))
    }

    pub(super) fn wrong_guide(&self) -> Option<Diagnostic> {
        if [Rule::guide, Rule::kw_tremaux, Rule::kw_hand].into_iter().any(|rule| self.expects(rule)) {
            return Some(syntax(
                "this is not a way to walk a maze or to count",
                "`solve` takes `by tremaux`, `by left hand` or `by right hand`; \
                 `count` takes `by steps`, `by length`, `by turns`, `by place` or `by passage`",
            ));
        }
        let lacks_turns = is_among(self.previous, &["fewest", "most"]) && self.expects(Rule::kw_turns);
        (self.expects(Rule::best_turns) || lacks_turns).then(|| {
            syntax(
                "`with` goes only before `fewest turns` or `most turns`",
                "leave it out before any other clause: they simply follow one another",
            )
            .at(self.span_of(self.previous))
        })
    }

    /// `save` with no `as`, and `shade`, `reduce` or `analyze` where a question's maze should be.
    pub(super) fn wrong_command(&self) -> Option<Diagnostic> {
        if self.expects_clause() && is_among(self.found, &["shade", "reduce", "analyze", "analyse"]) {
            return Some(self.stray(format!("put it in parentheses: `({} MAZE)`", self.found)));
        }
        let lacks_file = self.expects(Rule::kw_as) && (self.found.is_empty() || self.found.starts_with(is_quote));
        lacks_file.then(|| syntax("`save` needs `as` and the name of a file", "as in `save town as \"town.svg\"`"))
    }

    pub(super) fn wrong_in_question(&self) -> Option<Diagnostic> {
        let (found, previous) = (self.found, self.previous);
        if !self.expects_clause() {
            return None;
        }
        if found == "\"" && is_reserved(previous) {
            return Some(self.stray("to ask about a file, write `load(\"level.txt\")`; a maze's name has no quotes"));
        }
        if !found.starts_with(is_word_char) {
            return None;
        }
        // A wrong word straight after the verb or the kind is taken for the maze, so the failure comes a word late.
        let before = self.before(previous);
        let is_taken_for_maze = is_before_the_maze(before) || before.starts_with(|c: char| c.is_ascii_digit());
        let wrong_previous = |help: String| {
            syntax(format!("`{}` is not a word of a question", abridged(previous)), help).at(self.span_of(previous))
        };
        let mended = |error: Diagnostic, word, meant: Option<&str>| match meant {
            Some(meant) => error.with_fix(self.span_of(word), meant),
            None => error,
        };
        Some(match (question_word_meant(found), question_word_meant(previous)) {
            (Some((help, meant)), _) => mended(self.stray(help), found, meant),
            (_, Some((help, meant))) => mended(wrong_previous(help), previous, meant),
            _ if is_taken_for_maze && is_among(previous, &["all", "the", "a", "every"]) => {
                syntax(format!("`{previous}` does not belong here"), "leave it out").at(self.span_of(previous))
            }
            _ if is_reserved(previous) && before == "," => {
                self.stray("among commas, put a question that names places in parentheses")
            }
            _ if is_among(found, &["with"]) => self.stray("leave it out: clauses simply follow one another"),
            _ if found.eq_ignore_ascii_case("in") => {
                self.stray("`in MAZE` comes once, before the clauses: `count routes in town from A`")
            }
            _ if is_extreme_or_kind(found) => {
                self.stray("the order is `count shortest routes in town`, and each part comes once")
            }
            _ if is_taken_for_maze && found.starts_with(|c: char| c.is_ascii_digit()) => {
                self.stray(format!("arguments go in parentheses, as in `grid(3, 3)`; {ORDER}"))
            }
            _ => self.stray(ORDER),
        })
    }
}
