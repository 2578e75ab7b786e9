//! What the page's editor asks.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::{Playground, SCRIPT, described, refused, units};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::host::Host;
use crate::ide::analysis::Analysis;
use crate::ide::hover::{self, Note};
use crate::ide::symbols::{Index, Kind};
use crate::ide::{colours, complete, outline};
use crate::syntax;

/// A longer check would hold up the colours, and the run reports the same errors.
const CHECK_TIME: Duration = Duration::from_secs(1);

impl Playground {
    fn analysed(&mut self, text: &str, is_patient: bool) -> Result<&Analysis, Diagnostic> {
        let mut session = self.browser.session();
        session.set_timeout((!is_patient).then_some(CHECK_TIME));
        let known = self.analysis.take().filter(|analysis| analysis.source.text == text);
        Ok(self.analysis.insert(known.map_or_else(|| Analysis::of(session, SCRIPT.as_ref(), text), Ok)?))
    }

    pub(super) fn editing(&mut self, kind: &str, text: &str, request: &Json) -> Result<Json, Diagnostic> {
        let browser = self.browser.clone();
        let offset = crate::ide::offset_of(text, request["at"].as_u64().unwrap_or(0) as usize);
        let index = || {
            Index::of(&browser, SCRIPT.as_ref(), text, &Budget::default())
                .ok_or_else(|| refused("the script is too long"))
        };
        let ends = |range: std::ops::Range<usize>| [range.start, range.end].map(|offset| units(text, offset));
        Ok(match kind {
            "check" => {
                let analysis = self.analysed(text, request["isPlain"] == true)?;
                let placed = |diagnostic: &Diagnostic| {
                    let (mut object, fix) = (
                        described(diagnostic),
                        diagnostic.0.fix.as_ref().filter(|fix| analysis.source.contains(fix.span)),
                    );
                    object["range"] = json!(ends(analysis.place_of(diagnostic)));
                    object["fix"] =
                        json!(fix.map(
                            |fix| json!({ "range": ends(analysis.source.range(fix.span)), "text": fix.replacement })
                        ));
                    object
                };
                analysis.diagnostics.iter().filter(|diagnostic| !diagnostic.is_fatal()).take(200).map(placed).collect()
            }
            "colours" => {
                let (mut bytes, mut counted) = (0, 0);
                let mut advance = |offset: usize| {
                    counted += text[std::mem::replace(&mut bytes, offset)..offset].encode_utf16().count();
                    counted
                };
                colours::of(&index()?)
                    .into_iter()
                    .map(|(range, class)| json!([advance(range.start), advance(range.end), class]))
                    .collect()
            }
            "complete" => {
                let scope = self.analysis.as_ref().map(|analysis| analysis.scope_at(offset)).unwrap_or_default();
                let (start, words) =
                    complete::at_end_of(&text[..offset], &scope, &|folder| browser.list(folder.as_ref()));
                json!({ "from": units(text, start), "words": words })
            }
            "hover" => {
                json!(hover::at(&index()?, self.analysed(text, false)?, offset).map(|(range, note)| match note {
                    Note::Markdown(section) => json!({ "range": ends(range), "prose": section.split("```").next() }),
                    Note::Plain(lines) => json!({ "range": ends(range), "lines": lines }),
                }))
            }
            "format" => syntax::formatted(&index()?.source, &Budget::default())
                .map_err(|mut errors| errors.swap_remove(0))?
                .into(),
            "mazes" => {
                let (index, analysis) = (index()?, self.analysed(text, false)?);
                let is_maze = |heading: &outline::Heading| {
                    let value = analysis.value_declared(SCRIPT, heading.name.start);
                    let is_declared = || heading.kind == Kind::Maze && !text[heading.name.end..].starts_with('(');
                    value.map_or_else(is_declared, |value| value.type_name() == "maze")
                };
                let mazes = outline::headings(&index).into_iter().filter(is_maze);
                Json::from_iter(mazes.map(|heading| {
                    json!({
                        "name": text[heading.name],
                        "range": ends(heading.whole),
                        "hasBody": heading.kind == Kind::Maze,
                    })
                }))
            }
            _ => return Err(refused("there is no such request")),
        })
    }
}
