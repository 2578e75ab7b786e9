//! What to say of a name that stands for nothing, or for the wrong thing.

use super::{Kind, Symbol};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::{abridged, nearest};
use crate::runtime::{LAST_VALUE, functions};
use crate::syntax::words::{SCRIPT_WORDS, question_word_meant};

impl Symbol {
    pub fn usage(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

pub(super) fn callable_as_value(symbol: &Symbol) -> Diagnostic {
    if symbol.kind == Kind::Function {
        return needs_arguments(&symbol.name, &symbol.usage());
    }
    Diagnostic::new(Code::WrongType, format!("`{}` is a family of mazes, not one maze", symbol.name))
        .with_help(format!("say which one: `{}`", symbol.usage()))
}

fn needs_arguments(name: &str, usage: &str) -> Diagnostic {
    Diagnostic::new(Code::WrongType, format!("`{name}` is a function, and needs its arguments")).with_help(format!(
        "write `{usage}`, with no space before the `(`; or if a variable is meant, declare it with `let`"
    ))
}

/// `is_subject` if it stands where a question's maze does, and so may be a slip for one of the question's words.
pub(super) fn no_value(name: &str, known: &[&str], is_subject: bool) -> Diagnostic {
    if let Some(function) = functions::named(name) {
        return needs_arguments(name, &function.usage());
    }
    if name == LAST_VALUE {
        return Diagnostic::new(Code::UnknownName, "there is no last value here")
            .with_help("`it` is the last value shown at the prompt; in a script, name the value with `let`");
    }
    if name.eq_ignore_ascii_case("picture") {
        return Diagnostic::new(Code::UnknownName, "`picture` needs its picture")
            .with_help(r#"the opening `"""` stays on the line of `picture`"#);
    }
    let shown = abridged(name);
    let error = Diagnostic::new(Code::UnknownName, format!("there is no maze or variable called `{shown}`"));
    if is_subject
        && nearest(name, known.iter().copied()).is_none()
        && let Some((help, _)) = question_word_meant(name)
    {
        return error.with_help(help);
    }
    error
        .with_help(format!("declare it first, with `let {shown} = …` or `maze {shown} {{ … }}`; text needs quotes"))
        .suggesting(name, known.iter().copied().chain(SCRIPT_WORDS))
}

pub(super) fn value_as_callable(name: &str) -> Diagnostic {
    Diagnostic::new(Code::WrongType, format!("`{name}` is a maze or variable, and takes no arguments"))
        .with_help(format!("an item of a list is `{name}[1]`"))
}

pub(super) fn no_callable(name: &str, known: &[&str]) -> Diagnostic {
    let help = match name {
        "range" => "the numbers from 1 to n are `1..n`",
        "square" | "squares" | "rectangle" => "a maze of squares is `grid(rows, columns)`",
        "factorial" => "write `n!`",
        "pow" => "write `a ^ b`",
        "append" | "push" => "write `let xs = xs + [item]`",
        "int" | "float" => "`number(t)` is the number in a text, and `floor(x)` rounds down",
        "str" => "insert the value in a text: \"{n}\"",
        _ => {
            "declare it before it is used, as in `let double(n) = 2 * n`; \
              two functions cannot call each other, nor a family use itself"
        }
    };
    Diagnostic::new(Code::UnknownName, format!("there is no function or family called `{}`", abridged(name)))
        .with_help(help)
        .suggesting(name, functions::all().iter().map(|function| function.name).chain(known.iter().copied()))
}

/// For what follows `by:`.
pub(super) fn no_key(message: String) -> Diagnostic {
    Diagnostic::new(Code::WrongArguments, message).with_help("as in `let size(x) = len(x)`, and then `by: size`")
}

/// `count turns <= 2`, where there is a maze called `turns`.
pub(in crate::runtime) fn keyword_or_maze(word: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::Ambiguous, format!("`{word}` is a word of the question here, and is also the name of a maze"))
        .with_help(format!("for that maze, write `in {word}`; for the word, name the maze that you mean as well"))
        .with_fix(Span { end: span.start, ..span }, "in ")
        .at(span)
}
