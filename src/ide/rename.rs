//! Finding every mention of a name or a place in several scripts, and giving it another name.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::symbols::{Index, Kind, Mention};
use crate::base::host::Host;
use crate::base::source::{Source, Span, normalised};
use crate::base::wording::{as_place, as_string};
use crate::syntax::tokens::{TokenKind, tokens};
use crate::syntax::words::is_keyword;

/// One mention, in its file.
pub(crate) struct Found {
    pub source: Arc<Source>,
    pub range: Range<usize>,
    pub mention: Mention,
}

/// A symbol as each script that knows it sees it.
pub(crate) struct Usage<'a> {
    host: &'a dyn Host,
    seen: Vec<(&'a Index, usize)>,
}

impl Index {
    pub fn locate(&self, mention: Mention) -> Found {
        let source = self.sources.holding(mention.span).clone();
        Found { range: source.range(mention.span), source, mention }
    }

    /// Why some mention of a symbol may have been missed.
    fn doubt_about(&self, symbol: usize) -> Option<String> {
        let name = &self.symbols[symbol].name;
        let line_of = |span| {
            let source = self.sources.holding(span);
            format!("{}:{}", source.name, source.line_at(source.range(span).start).0)
        };
        if let Some(field) = self.doubtful.iter().find(|field| field.symbol == symbol) {
            return Some(format!("the field `{name}` at {} may or may not be this variable", line_of(field.span)));
        }
        let has_name =
            |&&span: &&Span| tokens(self.sources.text(span)).any(|token| token.text.trim_matches('"') == name);
        Some(format!(
            "first mend the line at {}, which has `{name}` in it",
            line_of(*self.broken.iter().find(has_name)?)
        ))
    }
}

impl<'a> Usage<'a> {
    /// `others` are scripts that may import the one that declares it.
    pub fn of(host: &'a dyn Host, index: &'a Index, symbol: usize, others: &'a [Index]) -> Usage<'a> {
        let key = |index: &Index, mention| {
            let Found { source, range, .. } = index.locate(mention);
            (host.identity(Path::new(&source.name)), range)
        };
        let name = &index.symbols[symbol].name;
        let first = index.mentions_of(symbol).find(|mention| mention.declares).map(|mention| key(index, mention));
        let same = |other: &'a Index| {
            let mut alike =
                other.mentions.iter().filter(|mention| mention.declares && other.symbols[mention.symbol].name == *name);
            Some((other, alike.find(|&&mention| Some(key(other, mention)) == first)?.symbol))
        };
        Usage { host, seen: std::iter::once((index, symbol)).chain(others.iter().filter_map(same)).collect() }
    }

    /// Each once, in order of files.
    pub fn mentions(&self) -> Vec<Found> {
        let all = self
            .seen
            .iter()
            .flat_map(|&(index, symbol)| index.mentions_of(symbol).map(|mention| index.locate(mention)));
        let distinct: BTreeMap<(PathBuf, usize), Found> =
            all.map(|found| ((self.host.identity(Path::new(&found.source.name)), found.range.start), found)).collect();
        distinct.into_values().collect()
    }

    /// Why it cannot be renamed at all.
    pub fn refusal(&self) -> Option<String> {
        if let Some(doubt) = self.seen.iter().find_map(|&(index, number)| index.doubt_about(number)) {
            return Some(doubt);
        }
        let (index, number) = self.seen[0];
        let symbol = &index.symbols[number];
        let is_from_elsewhere =
            symbol.home.is_some_and(|home| index.symbols[home].is_from_elsewhere) || symbol.name.parse::<u64>().is_ok();
        let is_written = index.mentions_of(number).any(|mention| mention.declares);
        (symbol.kind == Kind::Place && (is_from_elsewhere || !is_written)).then(|| {
            format!("`{}` may get its name from a file, a function or a number, and would keep it there", symbol.name)
        })
    }

    /// Each mention with its new text, or why that would change the meaning.
    pub fn renamed(&self, written: &str) -> Result<Vec<(Found, String)>, String> {
        self.refusal().map_or(Ok(()), Err)?;
        let is_place = self.seen[0].0.symbols[self.seen[0].1].kind == Kind::Place;
        let name = normalised(if is_place { written.trim().trim_matches('"') } else { written.trim() });
        let is_word = tokens(&name).map(|token| token.kind).eq([TokenKind::Word]);
        if name.is_empty() || !is_place && (!is_word || is_keyword(&name)) {
            return Err(format!("`{name}` cannot be a name: write a word that is not a keyword"));
        }
        let mut needs_quotes = is_keyword(&name);
        for &(index, number) in &self.seen {
            let own = &index.symbols[number];
            for (_, other) in
                index.symbols.iter().enumerate().filter(|&(other, symbol)| other != number && symbol.name == name)
            {
                match (is_place, other.kind == Kind::Place) {
                    (true, true) if other.home != own.home => {}
                    (true, false) => needs_quotes = true,
                    _ => return Err(format!("`{name}` is in use already")),
                }
            }
            if own.parameters.is_some() && crate::runtime::functions::named(&name).is_some() {
                return Err(format!("`{name}` is a built-in function"));
            }
        }
        let text = |found: &Found| match is_place {
            true if needs_quotes || found.mention.is_text => as_string(&name),
            true => as_place(&name),
            false => name.to_string(),
        };
        Ok(self
            .mentions()
            .into_iter()
            .map(|found| {
                let text = text(&found);
                (found, text)
            })
            .collect())
    }
}
