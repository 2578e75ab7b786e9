//! The parser that pest generates, and what all the readers of its output share.

use super::ast::Name;
use super::ast::Pattern;
use super::words;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Span, normalised};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/maze.pest"]
pub(super) struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;
pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// Turns the pairs of one piece into AST nodes.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub text: &'a str,
    /// The offset of the piece, as spans count it.
    pub base: u32,
    /// How deeply the node being read is nested.
    pub depth: usize,
}

/// The next child, which the grammar says is there.
pub(super) fn next<'a>(pairs: &mut Pairs<'a>) -> Pair<'a> {
    pairs.next().expect("the grammar requires this part")
}

/// The last child, which the grammar says is there.
pub(super) fn last(pair: Pair) -> Pair {
    pair.into_inner().next_back().expect("the grammar requires this part")
}

impl Reader<'_> {
    /// A pair's span, less the white space and comments that pest takes in after a repetition.
    pub fn span(&self, pair: &Pair) -> Span {
        let mut tail = pair.clone();
        while matches!(tail.as_str().bytes().last(), Some(b' ' | b'\t' | b'\n' | 0x80..)) {
            match tail.clone().into_inner().next_back() {
                Some(child) if tail.as_rule() != Rule::string => tail = child,
                _ => break,
            }
        }
        Span { start: self.base + pair.as_span().start() as u32, end: self.base + tail.as_span().end() as u32 }
    }

    pub fn quote(&self, span: Span) -> String {
        crate::base::wording::abridged(&self.text[(span.start - self.base) as usize..(span.end - self.base) as usize])
    }

    pub fn name(&self, word: &Pair) -> Name {
        Name { text: normalised(word.as_str()), span: self.span(word) }
    }

    pub fn pattern(&self, pair: Pair) -> Parsed<Pattern> {
        if pair.as_rule() == Rule::word {
            return self.declared_name(&pair).map(Pattern::Name);
        }
        let parts = pair.into_inner().filter(|part| part.as_rule() != Rule::close_paren);
        let pattern = Pattern::Parts(parts.map(|part| self.pattern(part)).collect::<Parsed<_>>()?);
        distinct(pattern.names().into_iter().filter(|name| name.text != "_"))?;
        Ok(pattern)
    }

    /// The name of a new maze or variable.
    pub fn declared_name(&self, word: &Pair) -> Parsed<Name> {
        let name = self.name(word);
        let renamed = |error: Diagnostic| error.with_fix(name.span, format!("my_{}", name.text));
        words::admit_name(&name.text).map_err(|error| renamed(error).at(name.span))?;
        Ok(name)
    }
}

/// Refuses the second use of a name among `names`.
pub(super) fn distinct<'a>(names: impl IntoIterator<Item = &'a Name>) -> Parsed<()> {
    let mut seen = rustc_hash::FxHashMap::default();
    for name in names {
        if let Some(first) = seen.insert(&name.text, name.span) {
            return Err(Diagnostic::new(Code::DuplicateName, format!("`{}` is given twice", name.text))
                .at(name.span)
                .with_label(first, "first given here")
                .with_help("remove one, or rename it"));
        }
    }
    Ok(())
}
