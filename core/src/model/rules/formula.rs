//! Numbers and conditions that depend on the answer. They hold names, and so outlast any change to a maze.

use std::fmt;
use std::sync::Arc;

use compact_str::{CompactString, format_compact};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::number::Number;
use crate::base::source::Span;
use crate::base::wording::as_string;

#[derive(Clone, Debug)]
pub struct Formula(Arc<Node>);

#[derive(Clone, Debug)]
struct Node {
    form: Form,
    depth: usize,
}

#[derive(Clone, Debug)]
pub enum Form {
    // Numbers.
    /// Of a place or a passage; or with a second name, of the passages between two places.
    Uses {
        first: Name,
        second: Option<Name>,
        span: Span,
    },
    Sum {
        known: Number,
        terms: Vec<(Number, Formula)>,
    },
    Choice {
        condition: Formula,
        then: Formula,
        otherwise: Formula,
    },

    // Conditions.
    AtLeast(Formula, Number),
    AtMost(Formula, Number),
    Among(Formula, Vec<Number>),
    Not(Formula),
    Same(Formula, Formula),
    /// With no parts, these are `true` and `false`.
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

/// A cell is not spelt out, since a large puzzle names tens of thousands.
#[derive(Clone, Debug)]
pub enum Name {
    Cell([i64; 2]),
    Written(CompactString),
}

impl Name {
    pub fn text(&self) -> CompactString {
        match self {
            Name::Cell([row, column]) => format_compact!("({row}, {column})"),
            Name::Written(text) => text.clone(),
        }
    }

    /// Whether it is whole numbers in parentheses, as the cells of every shape are.
    pub fn is_of_a_cell(&self) -> bool {
        let Name::Written(text) = self else { return true };
        let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        inside.is_some_and(|numbers| numbers.split(", ").all(|number| number.parse::<i64>().is_ok()))
    }
}

/// As it is written in a script.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Name::Cell(_) => f.write_str(&self.text()),
            Name::Written(text) => f.write_str(&as_string(text)),
        }
    }
}

impl Form {
    pub fn parts(&self) -> Vec<&Formula> {
        match self {
            Form::Uses { .. } => Vec::new(),
            Form::Sum { terms, .. } => terms.iter().map(|(_, term)| term).collect(),
            Form::Choice { condition, then, otherwise } => vec![condition, then, otherwise],
            Form::AtLeast(only, _) | Form::AtMost(only, _) | Form::Among(only, _) | Form::Not(only) => vec![only],
            Form::Same(one, other) => vec![one, other],
            Form::All(parts) | Form::Any(parts) => parts.iter().collect(),
        }
    }
}

impl Formula {
    pub fn new(form: Form) -> Result<Formula, Diagnostic> {
        let depth = 1 + form.parts().iter().map(|part| part.0.depth).max().unwrap_or(0);
        Formula(Arc::new(Node { form, depth })).admitted()
    }

    pub fn number(known: Number) -> Formula {
        Formula(Arc::new(Node { form: Form::Sum { known, terms: Vec::new() }, depth: 1 }))
    }

    pub fn truth(is_true: bool) -> Formula {
        let form = if is_true { Form::All(Vec::new()) } else { Form::Any(Vec::new()) };
        Formula(Arc::new(Node { form, depth: 1 }))
    }

    fn admitted(self) -> Result<Formula, Diagnostic> {
        if self.0.depth > limits::FORMULA_DEPTH {
            return Err(Diagnostic::limit("this unknown is nested too deeply", limits::FORMULA_DEPTH, "levels")
                .with_help("put the parts in a list, and give that to `sum`, `all` or `any`"));
        }
        Ok(self)
    }

    pub fn form(&self) -> &Form {
        &self.0.form
    }

    /// The same for every copy of it, and for no other formula.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub fn is_condition(&self) -> bool {
        !matches!(self.form(), Form::Uses { .. } | Form::Sum { .. } | Form::Choice { .. })
    }

    /// How many parts it has side by side.
    pub fn breadth(&self) -> usize {
        match self.form() {
            Form::Sum { terms, .. } => terms.len(),
            Form::All(parts) | Form::Any(parts) => parts.len(),
            _ => 1,
        }
    }

    /// Adds `factor` times another number. A sum grows where it is, so that a loop can build a long one.
    pub fn plus(mut self, factor: Number, other: Formula) -> Result<Formula, Diagnostic> {
        if !matches!(self.form(), Form::Sum { .. }) {
            self = Formula::number(Number::ZERO).with_term(Number::Small(1), self)?;
        }
        self.with_term(factor, other)
    }

    fn with_term(mut self, factor: Number, term: Formula) -> Result<Formula, Diagnostic> {
        let Node { form: Form::Sum { known, terms }, depth } = Arc::make_mut(&mut self.0) else {
            unreachable!("only a sum is given a term")
        };
        match term.form() {
            Form::Sum { known: more, terms: none } if none.is_empty() => *known = known.plus(&factor.times(more)?)?,
            _ => {
                *depth = (*depth).max(term.0.depth + 1);
                terms.push((factor, term));
            }
        }
        self.admitted()
    }

    /// `or` if `is_any`, and otherwise `and`. It grows as a sum does.
    pub fn joined(mut self, is_any: bool, other: Formula) -> Result<Formula, Diagnostic> {
        if !matches!((self.form(), is_any), (Form::All(_), false) | (Form::Any(_), true)) {
            let parts = vec![self, other];
            return Formula::new(if is_any { Form::Any(parts) } else { Form::All(parts) });
        }
        let node = Arc::make_mut(&mut self.0);
        node.depth = node.depth.max(other.0.depth + 1);
        if let Form::All(parts) | Form::Any(parts) = &mut node.form {
            parts.push(other);
        }
        self.admitted()
    }
}
