//! Slips in functions, conditional values and puzzles.

use super::failure::Failure;
use super::{first_word, syntax};
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::abridged;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{TokenKind, significant_tokens};
use crate::syntax::words::{FUNCTION_WORDS, PUZZLE_WORDS, is_among, puzzle_word_meant};

impl Failure<'_> {
    pub(super) fn wrong_language(&self) -> Option<Diagnostic> {
        let first = first_word(self.text);
        let is_after_first = self.text[..self.at].trim_end() == first;
        let choice = "write the value first: `a if condition else b`";
        Some(match self.found {
            name if is_after_first && is_among(first, &FUNCTION_WORDS) && self.after(name) == "(" => {
                let name = abridged(name);
                let help = format!("write `let {name}(x) = x + 1`, or `let {name}(x) {{ … return x }}`");
                syntax("a function is declared with `let`", help)
                    .with_certain_fix(self.span_of(first), "let")
                    .at(self.span_of(first))
            }
            _ if self.previous == "lambda"
                || self.found == "=>"
                    && !significant_tokens(self.text).any(|token| token.text == "if")
                    && self.text.contains("by") =>
            {
                syntax(
                    "a function needs a name",
                    "declare it first, as in `let size(x) = len(x)`, and write `by: size`",
                )
            }
            word if is_after_first && is_among(first, &["break", "continue"]) && is_among(word, &["if"]) => {
                self.stray(format!("write `if condition {{ {first} }}`"))
            }
            "?" if self.expects(Rule::plus) => syntax("`?` has no meaning here", choice),
            word if word.eq_ignore_ascii_case("if") && self.at > 0 && self.expects_value() => self.stray(choice),
            _ if is_after_first && first == "import" => {
                syntax("`import` takes the name of a file, in quotes", "as in `import \"shapes.maze\"`")
            }
            "" if self.expects(Rule::kw_else) && !self.in_puzzle => syntax(
                "this `if` has no `else`",
                "a value needs both: `a if condition else b`; a statement is `if condition { … }`",
            ),
            _ if is_after_first && is_among(first, &["move"]) && !self.in_puzzle && !self.in_body => {
                syntax("`move` belongs inside a puzzle", "move it into `puzzle NAME { … }`").at(self.span_of(first))
            }
            _ => return None,
        })
    }

    pub(super) fn wrong_in_puzzle(&self) -> Option<Diagnostic> {
        let first = Some(first_word(self.text)).filter(|_| self.in_puzzle)?;
        let is_near_start = significant_tokens(&self.text[..self.at]).nth(2).is_none();
        let help = match first.to_lowercase().as_str() {
            _ if self.at == 0 || !is_among(first, &PUZZLE_WORDS) && !is_among(first, &["assert"]) => {
                let message = format!("no line of a puzzle starts with `{}`", abridged(self.found));
                return Some(match puzzle_word_meant(first) {
                    Some(meant) => {
                        syntax(message, format!("did you mean `{meant}`?")).with_fix(self.span_of(first), meant)
                    }
                    None if ["=", "["].contains(&self.after(first)) => {
                        syntax(message, "put `move` before it to change the position, or `let` to name a value")
                    }
                    None => syntax(
                        message,
                        "its lines are `start`, `move`, `goal`, `estimate`, `alike` and `reversible`, \
                         with `let`, `for`, `while` and `if`",
                    ),
                });
            }
            "start" if is_near_start || self.expects(Rule::equals) => {
                "name each variable: `start here = (1, 1), keys = []`"
            }
            "goal" if self.previous == first || is_near_start => {
                "write `goal if CONDITION`; or for one position, name each variable: `goal a = 1, b = 2`"
            }
            "estimate" | "alike" if self.previous == first => "a value follows it, with no `=`",
            "move" if is_among(self.found, &["when", "where", "unless"]) => "the condition of a move follows `if`",
            "move" if is_among(self.found, &["cost", "weight"]) => "the cost of a move follows `length`",
            "move" if self.found == "length" => "`length` comes before `if`",
            "move" if self.found == "=" && self.expects(Rule::comparison) && !self.expects(Rule::kw_length) => {
                return None;
            }
            "move"
                if self.found == "="
                    || self.found == ":"
                    || self.expects(Rule::equals)
                    || self.expects(Rule::change)
                    || significant_tokens(self.found).any(|token| token.kind == TokenKind::Arrow) =>
            {
                "write `move a = a + 1, b = 0`, perhaps with `\"name\":` before that, \
                 and `length 2` or `if a < 5` after it"
            }
            _ => return None,
        };
        Some(if self.found.is_empty() {
            syntax(format!("this `{first}` is not finished"), help)
        } else {
            self.stray(help)
        })
    }
}
