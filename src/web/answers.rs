//! Telling the page each answer as it comes.

use super::browser::Browser;
use super::protocol::{self, News, Table};
use super::requests::json;
use super::{films, problem};
use crate::api::answer::{Answer, Listener, Output};
use crate::base::budget::Budget;
use crate::output::preview::{self, Preview};
use crate::output::{Look, harmless, text};
use crate::runtime::value::Value;

const MOST_NEWS: usize = 300;
const MOST_ROWS: usize = 200;
const MOST_LETTERS: usize = 20_000;

pub(super) struct Teller {
    browser: Browser,
    /// Whether each answer is only the text that the program would print.
    is_plain: bool,
    told: usize,
    pub shown: Vec<Value>,
    pub finished: usize,
}

impl Teller {
    pub fn new(browser: Browser, is_plain: bool) -> Teller {
        Teller { browser, is_plain, told: 0, shown: Vec::new(), finished: 0 }
    }

    fn tell(&self, news: &News) {
        self.send_saved();
        (self.browser.page.tell)(&json(news));
    }

    pub fn send_saved(&self) {
        for (path, bytes) in self.browser.take_saved() {
            (self.browser.page.save)(&path.to_string_lossy(), &bytes);
        }
    }
}

impl Listener for Teller {
    fn take(&mut self, output: Output, budget: &Budget) {
        if self.told > MOST_NEWS {
            return;
        }
        self.told += usize::from(!self.is_plain);
        let news = match output {
            _ if self.told > MOST_NEWS => {
                News::Remark { text: format!("Only the first {MOST_NEWS} answers are shown.") }
            }
            Output::Answer(answer) if self.is_plain => News::Remark { text: answer.to_string() },
            Output::Answer(answer) => {
                self.shown.push(answer.0.value.clone());
                News::Answer { answer: shown(&answer, self.shown.len() - 1, budget) }
            }
            Output::Warning(warning) => News::Warning { problem: problem(&warning) },
            Output::Declared(line) => News::Remark { text: harmless(&line).into() },
        };
        self.tell(&news);
    }

    fn finished(&mut self, statements: usize) {
        self.finished = statements;
        self.tell(&News::Finished { statements });
    }
}

fn table(value: &Value) -> Option<Table> {
    let records = value.as_list().ok()?.records()?;
    let headings = Vec::from_iter(records.first()?.fields.iter().map(|(name, _)| name.to_string()));
    let cell = |value: &Value| match value {
        Value::Number(number) if number.bits() < 3 * MOST_LETTERS => number.to_string(),
        _ => harmless(&value.as_text().map_or_else(|_| value.abridged(), String::from)).into_owned(),
    };
    let rows = records.iter().take(MOST_ROWS).map(|record| {
        let is_alike = record.fields.len() == headings.len();
        headings.iter().map(|name| record.get(name).filter(|_| is_alike).map(cell)).collect()
    });
    Some(Table { rows: rows.collect::<Option<_>>()?, more: records.len().saturating_sub(MOST_ROWS), headings })
}

fn shown(answer: &Answer, number: usize, budget: &Budget) -> protocol::Answer {
    let value = &answer.0.value;
    // With no answer to draw, the reason is all that is of use, and not the maze's passages in words.
    let in_words = || match preview::has_none(value) {
        true => text::value(value, Look::PLAIN),
        false => answer.text(value, Look::PLAIN, budget),
    };
    let Preview { svg, mut words } =
        preview::of(value, budget).unwrap_or_else(|| Preview { svg: None, words: in_words() });
    let cut = words.char_indices().nth(MOST_LETTERS).map_or(words.len(), |(at, _)| at);
    let more = words.split_off(cut).chars().count();
    protocol::Answer {
        number,
        line: answer.line(),
        is_number: matches!(value, Value::Number(_)),
        is_found: !preview::has_none(value),
        text: words,
        more,
        note: answer.0.note.as_deref().map(|note| harmless(note).into()),
        svg,
        table: table(value),
        films: films::count(value),
    }
}
