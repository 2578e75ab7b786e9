//! Running a script or an entry at the prompt, and telling the page each answer as it comes.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{Page, Playground, SCRIPT, described};
use crate::api::answer::{Answer, Listener, Output};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Contents;
use crate::output::{self, Look, harmless};
use crate::runtime::value::Value;

const MOST_ANSWERS: usize = 300;
const MOST_ROWS: usize = 200;
const MOST_LETTERS: usize = 20_000;
/// In places and passages.
pub(super) const LARGEST_DRAWN: usize = 200_000;

struct Teller<'a> {
    /// `None` if nobody is to be told.
    page: Option<Page>,
    shown: &'a mut Vec<Value>,
    left: usize,
    /// Whether each answer is only the text that the program would print.
    is_plain: bool,
}

fn table(value: &Value) -> Option<Json> {
    let records = value.as_list().ok()?.records()?;
    let headings: Vec<&str> = records.first()?.fields.iter().map(|(name, _)| name.as_str()).collect();
    let cell = |value: &Value| harmless(&value.as_text().map_or_else(|_| value.abridged(), String::from)).into_owned();
    let rows = records.iter().take(MOST_ROWS).map(|record| {
        headings
            .iter()
            .map(|name| record.get(name).filter(|_| record.fields.len() == headings.len()).map(cell))
            .collect::<Option<Json>>()
    });
    Some(json!({
        "headings": headings,
        "rows": rows.collect::<Option<Json>>()?,
        "more": records.len().saturating_sub(MOST_ROWS),
    }))
}

fn shown(answer: &Answer, number: usize, budget: &Budget) -> Json {
    let value = &answer.0.value;
    let is_small = value.subject().map_or(0, |maze| maze.graph.place_count()) + value.weight() <= LARGEST_DRAWN;
    let is_found = !matches!(value, Value::Walk(walk) if walk.outcome.is_err());
    let is_puzzle = matches!(value, Value::Maze(shown) if shown.maze.positions().is_some());
    let svg = ((is_small || output::play::Play::of(value).is_some()) && is_found && !is_puzzle)
        .then(|| output::save::preview(value, budget).ok()?)
        .flatten();
    let text = match value {
        Value::Maze(_) if !is_small => value.summary(),
        Value::Walk(walk) if !is_small && let Ok(way) = &walk.outcome => output::walk::measures(walk, way),
        _ => answer.text(value, Look::PLAIN, budget),
    };
    let text = if svg.is_some() && !matches!(value.plain(), Value::Record(_)) {
        text.lines().last().unwrap_or_default()
    } else {
        &text
    };
    let cut = text.char_indices().nth(MOST_LETTERS).map_or(text.len(), |(at, _)| at);
    let can_be_watched = svg.is_some()
        && (matches!(value, Value::Walk(_)) || matches!(value, Value::Maze(maze) if maze.shading.is_some()));
    json!({
        "number": number,
        "line": answer.line(),
        "type": value.type_name(),
        "note": answer.0.note,
        "svg": svg,
        "table": table(value),
        "text": text[..cut],
        "more": text[cut..].chars().count(),
        "canBeWatched": can_be_watched,
    })
}

impl Listener for Teller<'_> {
    fn take(&mut self, output: Output, budget: &Budget) {
        let Some(left) = self.left.checked_sub(usize::from(!self.is_plain)) else { return };
        self.left = left;
        if let (Output::Answer(answer), false) = (&output, self.is_plain) {
            self.shown.push(answer.0.value.clone());
        }
        let Some(page) = self.page else { return };
        let news = match output {
            _ if left == 0 => json!({ "remark": format!("Only the first {} answers are shown.", MOST_ANSWERS - 1) }),
            Output::Answer(answer) if self.is_plain => json!({ "remark": answer.to_string() }),
            Output::Answer(answer) => json!({ "answer": shown(&answer, self.shown.len() - 1, budget) }),
            Output::Warning(warning) => json!({ "warning": described(&warning) }),
            Output::Declared(line) => json!({ "remark": harmless(&line) }),
        };
        (page.tell)(&news.to_string());
    }
}

impl Playground {
    fn begin(&mut self, text: &str, is_heard: bool, is_plain: bool) -> Result<(), Vec<Diagnostic>> {
        self.ran = None;
        let (page, mut session) = (self.browser.page, self.browser.session());
        session.allowance.progress = Some(Arc::new(move |done, work| {
            (page.tell)(&json!({ "progress": { "done": done, "work": work } }).to_string())
        }));
        let (_, session, shown) = self.ran.insert((text.into(), session, Vec::new()));
        let source = session.add(SCRIPT.as_ref(), Contents::Text(text.into())).map_err(|error| vec![error])?;
        let outcome = session
            .run_source(&source, &mut Teller { page: is_heard.then_some(page), shown, left: MOST_ANSWERS, is_plain });
        session.open_prompt();
        outcome
    }

    /// The session of a script. A worker that was stopped has lost it, and runs the script again in silence.
    pub(super) fn resumed(&mut self, text: &str) -> (&mut crate::api::session::Session, &mut Vec<Value>) {
        if self.ran.as_ref().is_none_or(|(ran, ..)| ran != text) {
            // What it declared before any error can still be asked about.
            let _ = self.begin(text, false, false);
        }
        let (_, session, shown) = self.ran.as_mut().expect("a script has just been begun");
        (session, shown)
    }

    pub(super) fn run(&mut self, text: &str, entry: Option<&str>, is_plain: bool) -> Result<Json, Vec<Diagnostic>> {
        let (page, Some(entry)) = (Some(self.browser.page), entry) else {
            return self.begin(text, true, is_plain).map(|()| Json::Null);
        };
        let (session, shown) = self.resumed(text);
        let source = session.add("prompt".as_ref(), Contents::Text(entry.into())).map_err(|error| vec![error])?;
        session.run_source(&source, &mut Teller { page, shown, left: MOST_ANSWERS, is_plain }).map(|()| Json::Null)
    }
}
