//! The words that could come next, going by the statement so far.

use crate::base::wording::{as_place, as_string};
use crate::model::maze::Maze;
use crate::runtime::{Scope, functions};
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::words::PUZZLE_WORDS;
use crate::syntax::words::{
    BODY_WORDS, CLAUSE_WORDS, EXTREME_WORDS, KIND_WORDS, PARTY_WORDS, PLACE_CLAUSES, SCRIPT_WORDS, SELECTOR_CLAUSES,
    TABLE_WORDS, canonical, is_keyword,
};

const VERBS: [&str; 4] = ["solve", "count", "list", "sample"];

type Words<'a> = Box<dyn Iterator<Item = String> + 'a>;

fn words<'a>(words: impl IntoIterator<Item = &'a str> + 'a) -> Words<'a> {
    Box::new(words.into_iter().map(String::from))
}

fn opening(function: &functions::Function) -> String {
    format!("{}(", function.name)
}

pub(super) struct Context<'a> {
    /// The tokens of the statement being typed, with each keyword in its usual spelling.
    statement: Vec<String>,
    /// The header of the maze or table that it is in, and the tokens since.
    body: Option<(&'a [Token<'a>], &'a [Token<'a>])>,
    scope: &'a Scope,
    /// What the blocks that are open have declared.
    locals: Vec<&'a str>,
}

impl<'a> Context<'a> {
    pub fn new(before: &'a [Token<'a>], scope: &'a Scope) -> Context<'a> {
        let mut start = 0;
        let mut brackets = 0usize;
        let mut blocks = Vec::new();
        for (index, token) in before.iter().enumerate() {
            let goes_on = brackets > 0 || index > 0 && before[index - 1].continues_line();
            match token.text {
                "(" | "[" => brackets += 1,
                ")" | "]" => brackets = brackets.saturating_sub(1),
                "{" => blocks.push((&before[start..index], &before[index + 1..])),
                "}" => drop(blocks.pop()),
                _ => {}
            }
            if ["{", "}", ";"].contains(&token.text) || token.kind == TokenKind::LineEnd && !goes_on {
                start = index + 1;
            }
        }
        let declares = |header: &[Token]| {
            header.first().is_some_and(|first| {
                ["maze", "bridges", "table", "puzzle", "party"].contains(&canonical(first.text).as_str())
            })
        };
        let spelt =
            |token: &Token| if token.kind == TokenKind::Word { canonical(token.text) } else { token.text.into() };
        let statement = before[start..].iter().filter(|token| token.is_significant()).map(spelt).collect();
        let is_declared = |pair: &&[Token]| pair[1].kind == TokenKind::Word && ["let", "for"].contains(&pair[0].text);
        let headers = blocks
            .iter()
            .flat_map(|(header, _)| *header)
            .filter(|token| token.kind == TokenKind::Word && !is_keyword(token.text));
        let since = blocks.first().map_or(&before[start..], |&(_, since)| since);
        let locals = headers
            .chain(since.windows(2).filter(is_declared).map(|pair| &pair[1]))
            .map(|token| token.text)
            .filter(|name| functions::named(name).is_none())
            .collect();
        Context { statement, locals, body: blocks.into_iter().rfind(|(header, _)| declares(header)), scope }
    }

    pub fn ends_with(&self, last: &[&str]) -> bool {
        self.statement.len() >= last.len() && self.statement[self.statement.len() - last.len()..] == *last
    }

    fn last(&self) -> &str {
        self.statement.last().map_or("", String::as_str)
    }

    /// The tokens since the innermost bracket that is still open, less those in brackets that are closed.
    fn innermost(&self) -> Vec<&str> {
        let mut level = Vec::new();
        let mut outer = Vec::new();
        for token in &self.statement {
            match token.as_str() {
                "(" | "[" => outer.push(std::mem::take(&mut level)),
                ")" | "]" if let Some(around) = outer.pop() => {
                    level = around;
                    level.push(")");
                }
                word => level.push(word),
            }
        }
        level
    }

    pub fn words(&'a self, is_quoted: bool) -> Words<'a> {
        let level = self.innermost();
        if let Some((_, so_far)) = self.body.filter(|(header, _)| canonical(header[0].text) == "puzzle") {
            let own = so_far
                .iter()
                .filter(|token| token.kind == TokenKind::Word && !is_keyword(token.text))
                .map(|token| token.text);
            return if self.statement.is_empty() {
                words(PUZZLE_WORDS)
            } else {
                Box::new(words(own).chain(self.values()))
            };
        }
        if let Some((header, so_far)) = self.body.filter(|_| {
            let takes_values = |token: &String| ["let", "for", "while", "if", "require", "("].contains(&token.as_str());
            level.first() != Some(&"ask") && (!self.statement.iter().any(takes_values) || level.last() == Some(&")"))
        }) {
            return self.in_body(header, so_far, is_quoted);
        }
        if self.statement.is_empty() {
            return Box::new(words(SCRIPT_WORDS).chain(self.values()));
        }
        match level.iter().rposition(|word| VERBS.contains(word) || *word == "menage") {
            None if self.body.is_some() && level.first() == Some(&"ask") => self.in_ask(&level, is_quoted),
            _ if self.last() == "explain" => words(VERBS.into_iter().chain(["menage"])),
            _ if ["shade", "reduce", "analyze"].contains(&self.last()) => self.mazes(),
            Some(verb) if level[verb] == "menage" && self.last() != "menage" => {
                words(crate::runtime::question::seatings::ROWS.iter().map(|row| row.word))
            }
            Some(verb) if level[verb] != "menage" => self.in_question(&level[verb..], is_quoted),
            _ if level.len() > 1 && level[0] == "save" => words(["as"]),
            _ => Box::new(
                self.values().chain(words(VERBS)).chain(words(["menage", "shade", "reduce", "analyze", "picture"])),
            ),
        }
    }

    fn values(&'a self) -> Words<'a> {
        Box::new(
            words(self.scope.names().chain(self.locals.iter().copied())).chain(functions::all().iter().map(opening)),
        )
    }

    fn mazes(&'a self) -> Words<'a> {
        let declared = self.scope.names().filter_map(|name| match self.scope.value(name) {
            Some(value) => (value.type_name() == "maze").then(|| name.into()),
            None => Some(format!("{name}(")),
        });
        Box::new(declared.chain(functions::all().iter().filter(|function| function.gives_maze).map(opening)))
    }

    fn maze_called(&self, name: &str) -> Option<&'a Maze> {
        Some(&self.scope.value(name)?.as_maze().ok()?.maze)
    }

    /// It is a question with no maze.
    fn in_ask(&'a self, ask: &[&str], is_quoted: bool) -> Words<'a> {
        match ask {
            [_] => words(["unique"].into_iter().chain(KIND_WORDS)),
            [_, "unique"] => words(KIND_WORDS),
            _ if !ask.iter().any(|word| CLAUSE_WORDS.contains(word)) => words(CLAUSE_WORDS.iter().copied()),
            _ => self.in_question(ask, is_quoted),
        }
    }

    /// `question` begins with its verb.
    fn in_question(&'a self, question: &[&str], is_quoted: bool) -> Words<'a> {
        let kinds = [&EXTREME_WORDS[..], &KIND_WORDS].concat();
        let clauses = &CLAUSE_WORDS[..];
        let head = &question[1..question.iter().position(|word| clauses.contains(word)).unwrap_or(question.len())];
        let named = head
            .iter()
            .rfind(|word| !kinds.contains(word) && !["in", "all"].contains(word) && word.parse::<u64>().is_err());
        let clause = question.iter().rfind(|word| clauses.contains(word)).copied().unwrap_or_default();
        let has_passages = SELECTOR_CLAUSES.contains(&clause) || clause == "joining";
        match self.last() {
            "in" => self.mazes(),
            "by" if question[0] == "count" => words(["steps", "length", "turns", "place", "passage"]),
            "by" => words(["tremaux", "left hand", "right hand"]),
            "with" => words(["fewest turns", "most turns"]),
            "left" | "right" if clause == "by" => words(["hand"]),
            last if (has_passages || PLACE_CLAUSES.contains(&clause)) && [clause, ",", "--", "->"].contains(&last) => {
                let maze = named.copied().or(self.scope.default_maze_name()).and_then(|name| self.maze_called(name));
                let special: &[&str] = match clause {
                    _ if is_quoted || last != clause => &[],
                    "from" | "to" => &["any", "start", "goal"],
                    "avoiding" => &[],
                    _ => &["all"],
                };
                Box::new(
                    maze.into_iter()
                        .flat_map(move |maze| places(maze, has_passages, is_quoted))
                        .chain(words(special.iter().copied())),
                )
            }
            last if last == clause || ["<", "<=", "==", ">", ">="].contains(&last) => self.values(),
            _ if !clause.is_empty() || named.is_some() => words(clauses.iter().copied()),
            _ => {
                // An extreme comes before a kind, and each comes once.
                let said = kinds
                    .iter()
                    .rposition(|kind| head.contains(kind))
                    .map_or(0, |index| if index < EXTREME_WORDS.len() { EXTREME_WORDS.len() } else { kinds.len() });
                let first = words(
                    kinds
                        .into_iter()
                        .skip(said)
                        .chain(clauses.iter().copied())
                        .chain(["in"])
                        .chain((said == 0).then_some("menage")),
                );
                Box::new(first.chain(self.mazes()))
            }
        }
    }

    fn in_body(&'a self, header: &'a [Token], so_far: &'a [Token], is_quoted: bool) -> Words<'a> {
        let is_table = canonical(header[0].text) == "table";
        let is_name = |token: &&Token| {
            token.kind == TokenKind::Word && !is_keyword(token.text)
                || token.kind == TokenKind::Text && token.flaw.is_none()
        };
        let base = header.iter().skip(2).filter_map(|token| self.maze_called(token.text));
        let names = so_far
            .iter()
            .filter(is_name)
            .map(|token| token.text.into())
            .chain(base.flat_map(move |maze| places(maze, true, is_quoted)));
        let is_after_passage = self.statement.iter().any(|token| token == "--" || token == "->")
            && !["--", "->", ","].contains(&self.last());
        match self.statement.is_empty() {
            true if is_table => words(TABLE_WORDS),
            true if canonical(header[0].text) == "party" => words(PARTY_WORDS),
            true => Box::new(words(BODY_WORDS).chain(names)),
            false if is_after_passage => words(["length", "times", "on"]),
            false => Box::new(names),
        }
    }
}

/// As they are written in a script. Cells are left out: there are too many, and they are easy to type.
fn places(maze: &Maze, with_passages: bool, is_quoted: bool) -> impl Iterator<Item = String> {
    let passages = maze.passage_names.keys().filter(move |_| with_passages);
    let names = maze.places.written.iter().chain(maze.labels.keys()).chain(passages);
    names.map(move |name| if is_quoted { as_string(name) } else { as_place(name) })
}
