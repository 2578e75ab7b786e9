//! `menage`, and the lines of a table.

use super::ast::{Clause, Operand, Question, Relation, StatementKind, Topic};
use super::grammar::{Pair, Parsed, Reader, Rule, next};
use super::words::spelling_of;
use crate::base::diagnostic::{Code, Diagnostic};

impl Reader<'_> {
    /// Reads `menage` and what follows it into a question.
    pub fn menage(&self, pair: Pair, question: &mut Question) -> Parsed<()> {
        let mut parts = pair.into_inner();
        next(&mut parts);
        question.topic = Topic::Seatings;
        question.subject = Some(self.primary(next(&mut parts))?);
        for clause in parts {
            let span = self.span(&clause);
            let mut words = clause.into_inner();
            let word = spelling_of(next(&mut words).as_rule());
            let operand = match words.next() {
                Some(value) => Operand::Value(self.primary(value)?),
                None => Operand::Nothing,
            };
            question.clauses.push(Clause { word, operand, span });
        }
        Ok(())
    }

    pub fn guests(&self, pair: Pair) -> Parsed<StatementKind> {
        let span = self.span(&pair);
        let mut parts = pair.into_inner();
        let (word, relation) = match next(&mut parts).as_rule() {
            Rule::kw_couple => ("couple", Relation::Couple),
            Rule::kw_apart => ("apart", Relation::Apart),
            _ => ("beside", Relation::Beside),
        };
        let people = self.places(parts)?.try_into().map_err(|people: Vec<_>| {
            Diagnostic::new(Code::Syntax, format!("`{word}` takes two people, not {}", people.len()))
                .at(span)
                .with_help(format!("write a line for each pair: `{word} Ann, Bob`"))
        })?;
        Ok(StatementKind::Guests { relation, people })
    }
}
