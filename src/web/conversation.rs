//! A script and the entries at the prompt under it: going on with them, and taking them up again in a new worker.

use std::sync::Arc;

use super::answers::Teller;
use super::browser::Browser;
use super::protocol::{News, Recall, Run, Step};
use super::requests::json;
use super::{Outcome, Playground, SCRIPT, alone, refused};
use crate::api::answer::{Listener, Output, Report};
use crate::api::session::{Canceller, Session};
use crate::base::budget::Budget;
use crate::base::source::Contents;
use crate::runtime::LAST_VALUE;
use crate::runtime::value::Value;
use crate::syntax::ast::{Statement, StatementKind};

pub(super) struct Conversation {
    browser: Browser,
    pub session: Session,
    steps: Vec<Step>,
    /// The answers of each step, if they have been kept.
    answers: Vec<Vec<Value>>,
    /// Whether `it` is what it was when the steps were first run.
    knows_last_value: bool,
}

/// A text may hold the word inside its quotes, so any such word counts.
fn may_use_last_value(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| word == LAST_VALUE)
}

impl Conversation {
    /// As it was after some steps, for `next` to be run. Statements that only show or assert are skipped, and so is
    /// whatever failed or was stopped.
    fn after(browser: &Browser, steps: &[Step], next: &str) -> Outcome<Conversation> {
        let browser = browser.fork();
        let page = browser.page;
        let mut session = browser.session();
        session.allowance.progress =
            Some(Arc::new(move |done, work| (page.tell)(&json(&News::Progress { done, work: work.into() }))));
        session.skips_asserts = true;
        let entries = steps.iter().skip(1).map(|step| step.text.as_str());
        let knows_last_value = steps.len() < 2 || entries.chain([next]).any(may_use_last_value);
        let mut conversation =
            Conversation { browser, session, steps: Vec::new(), answers: Vec::new(), knows_last_value };
        for (index, step) in steps.iter().enumerate() {
            let is_needed = |statement: &Statement| match statement.kind {
                StatementKind::Show(_) => index > 0 && knows_last_value,
                StatementKind::Print(_) | StatementKind::Draw(_) => false,
                _ => true,
            };
            let text = if step.finished == 0 { "" } else { &step.text };
            conversation.run(text, &mut Report::default(), &|script| {
                script.truncate(step.finished);
                script.retain(is_needed);
            })?;
            conversation.steps.push(step.clone());
            conversation.answers.push(Vec::new());
        }
        conversation.browser.take_saved();
        conversation.session.skips_asserts = false;
        Ok(conversation)
    }

    fn run(&mut self, text: &str, listener: &mut dyn Listener, select: &dyn Fn(&mut Vec<Statement>)) -> Outcome<()> {
        let is_script = self.steps.is_empty();
        let name = if is_script { SCRIPT } else { super::PROMPT };
        let source = self.session.add(name.as_ref(), Contents::Text(text.into())).map_err(alone)?;
        let outcome = self.session.run_part(&source, listener, select);
        if is_script {
            self.session.open_prompt();
        }
        outcome
    }

    fn kept(&self, Recall { run, number, .. }: &Recall) -> Option<&Value> {
        let index = run.before.len();
        let is_same = self.steps.starts_with(&run.before) && self.steps.get(index)?.text == run.text;
        self.answers.get(index)?.get(*number).filter(|_| is_same)
    }
}

/// Waits for one answer, and then stops the run.
struct Seeker {
    /// How many answers come before it.
    skipped: usize,
    found: Option<Value>,
    canceller: Canceller,
}

impl Listener for Seeker {
    fn take(&mut self, output: Output, _: &Budget) {
        let Output::Answer(answer) = output else { return };
        if self.skipped > 0 {
            self.skipped -= 1;
        } else {
            self.found.get_or_insert(answer.0.value);
            self.canceller.cancel();
        }
    }
}

impl Playground {
    pub(super) fn resume(&mut self, steps: &[Step], next: &str) -> Outcome<&mut Conversation> {
        let will_do = |kept: &Conversation| kept.steps == steps && (kept.knows_last_value || !may_use_last_value(next));
        let kept = self.conversation.take().filter(will_do);
        Ok(self.conversation.insert(kept.map_or_else(|| Conversation::after(&self.browser, steps, next), Ok)?))
    }

    pub(super) fn run(&mut self, Run { before, text, is_plain }: Run) -> Outcome<()> {
        let conversation = self.resume(&before, &text)?;
        let mut teller = Teller::new(conversation.browser.clone(), is_plain == Some(true));
        let outcome = conversation.run(&text, &mut teller, &|_| {});
        teller.send_saved();
        conversation.steps.push(Step { text, finished: teller.finished });
        conversation.answers.push(teller.shown);
        outcome
    }

    /// The answer itself, or the item of it if it is a list.
    pub(super) fn recall(&mut self, recall: &Recall) -> Outcome<Value> {
        let kept = self.conversation.as_ref().and_then(|conversation| conversation.kept(recall)).cloned();
        let answer = kept.map_or_else(|| self.answer_again(recall), Ok)?;
        let item = if let Value::List(list) = &answer { list.items.get(recall.item).cloned() } else { Some(answer) };
        item.ok_or_else(|| refused("that answer has no such item"))
    }

    fn answer_again(&self, Recall { run, number, .. }: &Recall) -> Outcome<Value> {
        let mut conversation = Conversation::after(&self.browser, &run.before, &run.text)?;
        let mut seeker = Seeker { skipped: *number, found: None, canceller: conversation.session.canceller() };
        let outcome = conversation.run(&run.text, &mut seeker, &|_| {});
        seeker.found.ok_or_else(|| outcome.err().unwrap_or_else(|| refused("that answer is gone; ask for it again")))
    }

    pub(super) fn budget(&self) -> Budget {
        Budget::new(self.browser.session().allowance)
    }
}
