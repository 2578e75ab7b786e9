//! The `require` and `ask` lines of a saved script.

use std::fmt::Display;

use rustc_hash::FxHashMap;

use crate::base::number::{Length, Number};
use crate::base::wording::{as_place, as_string};
use crate::model::clauses::{Clauses, Listed, OwnQuestion};
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::model::query::{Bounds, Extreme};
use crate::model::rules::formula::{Form, Formula};

/// A part that lies deeper than this gets a name, so that the line can be parsed again.
const DEEPEST: usize = 12;

/// Writes formulas. A part that several share is written once, since written each time it could double at each level.
pub(super) struct Unknowns<'a> {
    maze: &'a Maze,
    named: FxHashMap<usize, String>,
}

impl Unknowns<'_> {
    pub fn new(maze: &Maze) -> Unknowns<'_> {
        Unknowns { maze, named: FxHashMap::default() }
    }

    /// The `let`s that it needs are added to `lines`.
    pub fn written(&mut self, formula: &Formula, lines: &mut String) -> String {
        self.in_full(formula, 0, lines)
    }

    /// So that it can stand beside an operator.
    fn operand(&mut self, formula: &Formula, depth: usize, lines: &mut String) -> String {
        if let Some(name) = self.named.get(&formula.identity()) {
            return name.clone();
        }
        match formula.form() {
            Form::Uses { .. } => self.in_full(formula, depth, lines),
            _ if !formula.is_shared() && depth < DEEPEST => format!("({})", self.in_full(formula, depth + 1, lines)),
            _ => {
                let text = self.in_full(formula, 0, lines);
                let name = format!("_part_{}", self.named.len() + 1);
                *lines += &format!("  let {name} = {text}\n");
                self.named.insert(formula.identity(), name.clone());
                name
            }
        }
    }

    fn in_full(&mut self, formula: &Formula, depth: usize, lines: &mut String) -> String {
        let maze = self.maze;
        let mut operand = |part: &Formula| self.operand(part, depth, lines);
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        match formula.form() {
            // A copy of a maze may have lost the place that a rule names.
            Form::Uses { first, second, .. } if maze.passages_used(first, second.as_ref()).is_err() => "0".into(),
            Form::Uses { first, second: None, .. } => format!("uses({first})"),
            Form::Uses { first, second: Some(second), .. } => format!("uses({first}, {second})"),
            Form::Sum { known, terms } => {
                let term = |(factor, term): &(Number, Formula)| match factor {
                    Number::Small(1) => operand(term),
                    _ => format!("{factor} * {}", operand(term)),
                };
                let known = (*known != Number::ZERO).then(|| known.to_string());
                format!("sum({})", list(terms.iter().map(term).chain(known).collect()))
            }
            Form::Choice { condition, then, otherwise } => {
                format!("{} if {} else {}", operand(then), operand(condition), operand(otherwise))
            }
            Form::AtLeast(number, bound) => format!("{} >= {bound}", operand(number)),
            Form::AtMost(number, bound) => format!("{} <= {bound}", operand(number)),
            Form::Among(number, allowed) if let [only] = &allowed[..] => format!("{} == {only}", operand(number)),
            Form::Among(number, allowed) => {
                format!("{} in {}", operand(number), list(allowed.iter().map(Number::to_string).collect()))
            }
            Form::Not(opposite) => format!("not {}", operand(opposite)),
            Form::Same(one, other) => format!("{} == {}", operand(one), operand(other)),
            Form::All(parts) => format!("all({})", list(parts.iter().map(operand).collect())),
            Form::Any(parts) => format!("any({})", list(parts.iter().map(operand).collect())),
        }
    }

    pub fn rules(&mut self) -> String {
        let mut lines = String::new();
        for rule in self.maze.rules.iter() {
            let condition = self.written(&rule.condition, &mut lines);
            lines += &format!("  require {condition}\n");
        }
        lines
    }

    pub fn ask(&mut self) -> String {
        let Some(OwnQuestion { is_unique, extreme, kind, clauses }) = self.maze.asked.as_deref() else {
            return String::new();
        };
        let mut lines = String::new();
        let mut words = vec!["ask".to_owned()];
        words.extend(is_unique.then(|| "unique".into()));
        words.extend(extreme.map(|extreme| extreme.adjective().into()));
        words.push(format!("{}s", kind.noun()));
        words.extend(plain_clauses(clauses, self.maze));
        words.extend(clauses.rules.iter().map(|rule| format!("where ({})", self.written(&rule.condition, &mut lines))));
        format!("{lines}  {}\n", words.join(" "))
    }
}

/// All but `where`.
fn plain_clauses(clauses: &Clauses, maze: &Maze) -> Vec<String> {
    // With no `..`, a new clause does not compile until it is saved. `ask` takes none of those that are passed over.
    let Clauses {
        from,
        to,
        via,
        over,
        avoided_places,
        avoided_passages,
        steps,
        length,
        spelling,
        turns,
        best_turns,
        joining,
        rules: _,
        modulus: _,
        seed: _,
        guide: _,
        by: _,
    } = clauses;
    let place = |&place: &PlaceId| match maze.place_name(place) {
        word if ["any", "all", "start", "goal"].contains(&&*word.to_lowercase()) => as_string(&word),
        name => as_place(&name),
    };
    let passage = |&id: &PassageId| as_string(&maze.passage_name(id));
    let listed = |listed: &Listed, everything: &str, name: &dyn Fn(&u32) -> String| -> Vec<String> {
        listed.named.iter().map(name).chain(listed.everything.then(|| everything.to_owned())).collect()
    };
    let ends = |ends: &Option<Listed>| match ends.as_ref().map(|ends| listed(ends, "any", &place)) {
        Some(names) if names.is_empty() => vec!["([])".to_owned()],
        names => names.unwrap_or_default(),
    };
    let pair = |[from, to]: &[PlaceId; 2]| format!("{} -- {}", place(from), place(to));
    let best = |best| if best == Extreme::Shortest { "fewest turns" } else { "most turns" }.to_owned();
    let lists: [(&str, Vec<String>); 8] = [
        ("from", ends(from)),
        ("to", ends(to)),
        ("joining", joining.iter().flatten().map(pair).collect()),
        ("via", listed(via, "all", &place)),
        ("over", listed(over, "all", &passage)),
        ("avoiding", avoided_places.iter().map(place).chain(avoided_passages.iter().map(passage)).collect()),
        ("spelling", spelling.iter().map(|letters| as_string(&String::from_iter(letters))).collect()),
        ("with", best_turns.map(best).into_iter().collect()),
    ];
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    let mut words = Vec::from_iter(lists.map(|(word, items)| format!("{word} {}", items.join(", "))));
    words.extend(bounds("steps", *steps, [0, u64::MAX]));
    words.extend(bounds("length", *length, [Length::ZERO, Length::ENDLESS]));
    words.extend(turns.iter().flat_map(|&turns| bounds("turns", turns, [0, u64::MAX])));
    words
}

fn bounds<T: PartialEq + Display>(word: &str, Bounds { min, max }: Bounds<T>, [zero, endless]: [T; 2]) -> Vec<String> {
    let least = (min != zero).then(|| format!("{word} >= {min}"));
    least.into_iter().chain((max != endless).then(|| format!("{word} <= {max}"))).collect()
}
