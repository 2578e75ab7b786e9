//! The words that could come next, going by the statement so far.

use super::commands::{COMMANDS, Takes, path};
use crate::eval::{Scope, function_names};
use crate::manual::WORDS;
use crate::maze::Maze;
use crate::syntax::tokens::{Token, TokenKind, tokens};
use crate::syntax::words::{BODY_WORDS, QUESTION_WORDS, SCRIPT_WORDS, TABLE_WORDS, canonical};
use crate::value::{Value, fields};
use crate::wording::{as_place, as_string};

const VERBS: [&str; 4] = ["solve", "count", "list", "sample"];
const PLACE_CLAUSES: [&str; 5] = ["from", "to", "via", "over", "avoiding"];
/// A list longer than this helps nobody.
const MOST_OFFERED: usize = 500;

/// Where the word at the end of the text starts, and all that it could be.
pub(super) fn at_end_of(text: &str, scope: &Scope) -> (usize, Vec<String>) {
    if let Some(command) = text.trim_start().strip_prefix(':') {
        return after_colon(command, text.len());
    }
    let mut before: Vec<Token> = tokens(text).collect();
    let is_partial = |token: &mut Token| {
        token.range.end == text.len()
            && matches!(
                token.kind,
                TokenKind::Word
                    | TokenKind::Keyword
                    | TokenKind::Number
                    | TokenKind::Comment
                    | TokenKind::Text { is_closed: false }
            )
    };
    let typed = before.pop_if(is_partial).map_or("", |token| token.text);
    let (start, context) = (text.len() - typed.len(), Context::new(&before, scope));
    if let Some(file) =
        typed.strip_prefix('"').filter(|_| context.ends_with(&["load", "("]) || context.ends_with(&["as"]))
    {
        return files(file, text.len(), "\"");
    }
    let fits =
        |word: &String| word.starts_with(typed) || word.strip_prefix('"').is_some_and(|name| name.starts_with(typed));
    let mut words: Vec<String> = context.words(typed.starts_with('"')).filter(fits).take(MOST_OFFERED).collect();
    words.sort();
    words.dedup();
    (start, words)
}

fn after_colon(text: &str, end: usize) -> (usize, Vec<String>) {
    let starting = |typed: &str, words: &mut dyn Iterator<Item = &str>| {
        (end - typed.len(), words.filter(|word| word.starts_with(typed)).map(String::from).collect())
    };
    let Some((name, typed)) = text.split_once(' ') else {
        return starting(text, &mut COMMANDS.iter().map(|command| command.name));
    };
    match COMMANDS.iter().find(|command| command.name == name).map(|command| command.takes) {
        Some(Takes::File) => files(typed.trim_start().trim_start_matches('"'), end, ""),
        Some(Takes::Word) => starting(typed.trim_start(), &mut WORDS.names()),
        _ => (end, Vec::new()),
    }
}

/// The last part of a path. A file is followed by `closer`, and a folder by `/`.
fn files(typed: &str, end: usize, closer: &str) -> (usize, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
    let entries = std::path::Path::new(".").join(path(folder)).read_dir().into_iter().flatten().flatten();
    let offer = |entry: std::fs::DirEntry| {
        let name = entry
            .file_name()
            .into_string()
            .ok()
            .filter(|name| name.starts_with(start) && (!start.is_empty() || !name.starts_with('.')))?;
        Some(name + if entry.path().is_dir() { "/" } else { closer })
    };
    let mut names: Vec<String> = entries.filter_map(offer).take(MOST_OFFERED).collect();
    names.sort();
    (end - start.len(), names)
}

type Words<'a> = Box<dyn Iterator<Item = String> + 'a>;

fn words<'a>(words: impl IntoIterator<Item = &'a str> + 'a) -> Words<'a> {
    Box::new(words.into_iter().map(String::from))
}

struct Context<'a> {
    /// The tokens of the statement being typed, with each keyword in its usual spelling.
    statement: Vec<String>,
    /// The header of the maze or table that it is in, and the tokens since.
    body: Option<(&'a [Token<'a>], &'a [Token<'a>])>,
    scope: &'a Scope,
}

impl<'a> Context<'a> {
    fn new(before: &'a [Token<'a>], scope: &'a Scope) -> Context<'a> {
        let (mut start, mut brackets, mut blocks) = (0, 0usize, Vec::new());
        for (index, token) in before.iter().enumerate() {
            let goes_on = brackets > 0
                || index > 0 && (before[index - 1].text == "," || before[index - 1].kind == TokenKind::Arrow);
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
            header.first().is_some_and(|first| ["maze", "bridges", "table"].contains(&canonical(first.text).as_str()))
        };
        let spelt =
            |token: &Token| if token.kind == TokenKind::Keyword { canonical(token.text) } else { token.text.into() };
        let statement = before[start..]
            .iter()
            .filter(|token| !matches!(token.kind, TokenKind::LineEnd | TokenKind::Comment))
            .map(spelt)
            .collect();
        Context { statement, body: blocks.into_iter().rfind(|(header, _)| declares(header)), scope }
    }

    fn ends_with(&self, last: &[&str]) -> bool {
        self.statement.len() >= last.len() && self.statement[self.statement.len() - last.len()..] == *last
    }

    fn last(&self) -> &str {
        self.statement.last().map_or("", String::as_str)
    }

    /// The tokens since the innermost bracket that is still open, less those in brackets that are closed.
    fn innermost(&self) -> Vec<&str> {
        let mut levels = vec![Vec::new()];
        for token in &self.statement {
            match token.as_str() {
                "(" | "[" => levels.push(Vec::new()),
                ")" | "]" if levels.len() > 1 => {
                    levels.pop();
                    levels.iter_mut().last().into_iter().for_each(|outer| outer.push(")"));
                }
                word => levels.iter_mut().last().into_iter().for_each(|level| level.push(word)),
            }
        }
        levels.pop().unwrap_or_default()
    }

    fn words(&'a self, is_quoted: bool) -> Words<'a> {
        let level = self.innermost();
        if self.last() == "." {
            return self.fields();
        }
        if let Some((header, so_far)) = self.body.filter(|_| {
            !["let", "for", "if", "("].iter().any(|word| self.statement.iter().any(|token| token == word))
                || level.last() == Some(&")")
        }) {
            return self.in_body(header, so_far, is_quoted);
        }
        if self.statement.is_empty() {
            return Box::new(words(SCRIPT_WORDS).chain(self.values()));
        }
        match level.iter().rposition(|word| VERBS.contains(word) || *word == "menage") {
            _ if self.last() == "explain" => words(VERBS.into_iter().chain(["menage"])),
            _ if ["shade", "reduce", "analyze"].contains(&self.last()) => self.mazes(),
            Some(verb) if level[verb] == "menage" && self.last() != "menage" => {
                words(["straight", "freely", "modulo", "seed"])
            }
            Some(verb) if level[verb] != "menage" => self.in_question(&level[verb..], is_quoted),
            _ if level.len() > 1 && level[0] == "save" => words(["as"]),
            _ => Box::new(
                self.values().chain(words(VERBS)).chain(words(["menage", "shade", "reduce", "analyze", "picture"])),
            ),
        }
    }

    fn values(&'a self) -> Words<'a> {
        Box::new(words(self.scope.names()).chain(function_names().map(|name| format!("{name}("))))
    }

    fn mazes(&'a self) -> Words<'a> {
        let generators = ["grid", "torus", "knight", "king", "complete", "ring", "hypercube", "labyrinth", "load"];
        let declared = self.scope.names().filter_map(|name| match self.scope.value(name) {
            Some(value) => value.as_maze().is_ok().then(|| name.into()),
            None => Some(format!("{name}(")),
        });
        Box::new(declared.chain(generators.map(|name| format!("{name}("))))
    }

    fn maze_called(&self, name: &str) -> Option<&'a Maze> {
        Some(&self.scope.value(name)?.as_maze().ok()?.maze)
    }

    /// `question` begins with its verb.
    fn in_question(&'a self, question: &[&str], is_quoted: bool) -> Words<'a> {
        let (kinds, clauses) = QUESTION_WORDS.split_at(6);
        let head = &question[1..question.iter().position(|word| clauses.contains(word)).unwrap_or(question.len())];
        let named = head
            .iter()
            .rfind(|word| !kinds.contains(word) && !["in", "all"].contains(word) && word.parse::<u64>().is_err());
        let clause = question.iter().rfind(|word| clauses.contains(word)).copied().unwrap_or_default();
        match self.last() {
            "in" => self.mazes(),
            "by" => words(["tremaux", "left hand", "right hand"]),
            "left" | "right" if clause == "by" => words(["hand"]),
            last if PLACE_CLAUSES.contains(&clause) && [clause, ",", "--", "->"].contains(&last) => {
                let maze = named.copied().or(self.scope.default_maze_name()).and_then(|name| self.maze_called(name));
                let special: &[&str] = match clause {
                    _ if is_quoted || last != clause => &[],
                    "from" | "to" => &["any", "start", "goal"],
                    "avoiding" => &[],
                    _ => &["all"],
                };
                let has_passages = ["over", "avoiding"].contains(&clause);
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
                let said =
                    kinds.iter().rposition(|kind| head.contains(kind)).map_or(0, |index| if index < 2 { 2 } else { 6 });
                let first = words(
                    kinds[said..].iter().chain(clauses).copied().chain(["in"]).chain((said == 0).then_some("menage")),
                );
                Box::new(first.chain(self.mazes()))
            }
        }
    }

    fn in_body(&'a self, header: &'a [Token], so_far: &'a [Token], is_quoted: bool) -> Words<'a> {
        let is_table = canonical(header[0].text) == "table";
        let is_name = |token: &&Token| matches!(token.kind, TokenKind::Word | TokenKind::Text { is_closed: true });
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
            true => Box::new(words(BODY_WORDS).chain(names)),
            false if is_after_passage => words(["length", "times"]),
            false => Box::new(names),
        }
    }

    fn fields(&'a self) -> Words<'a> {
        let before_dot = &self.statement[..self.statement.len() - 1];
        let indexed = before_dot
            .iter()
            .rposition(|token| token == "[")
            .filter(|_| before_dot.last().is_some_and(|last| last == "]"));
        let value = before_dot[..indexed.unwrap_or(before_dot.len())].last().and_then(|name| self.scope.value(name));
        let value = match (value, indexed) {
            (Some(Value::List(list)), Some(_)) => list.items.first(),
            (value, _) => value,
        };
        let says = |word: &str| self.statement.iter().any(|token| token == word);
        words(match value {
            Some(value) => value.field_names(),
            None if says("analyze") => crate::eval::ANALYSIS_FIELDS.into(),
            None if says("menage") => fields::SEATING_FIELDS.into(),
            None if VERBS.iter().any(|verb| says(verb)) => fields::WALK_FIELDS.into(),
            None => fields::MAZE_FIELDS.into(),
        })
    }
}

/// As they are written in a script. Cells are left out: there are too many, and they are easy to type.
fn places(maze: &Maze, with_passages: bool, is_quoted: bool) -> impl Iterator<Item = String> {
    let passages = maze.passage_names.keys().filter(move |_| with_passages);
    let names = maze.places.written.iter().chain(maze.labels.keys()).chain(passages);
    names.map(move |name| if is_quoted { as_string(name) } else { as_place(name) })
}

#[cfg(test)]
mod tests {
    use super::at_end_of;
    use crate::Session;

    #[test]
    fn completion_knows_where_it_is() {
        let script = "maze town { ford: mill -- \"St Mary\"; mill -- moor }\nmaze farm { mud -- barn }\nlet w = solve farm from mud to barn";
        let mut session = Session::new();
        session.run("", script).unwrap();
        for (text, expected) in [
            ("so", "solve"),
            ("count tr", "trails"),
            ("count shortest l", "labyrinth( length load("),
            ("count routes in t", "torus( town"),
            ("solve town f", "from"),
            ("solve town from m", "mill moor"),
            ("solve from m", "mud"),
            ("assert (count trails in town via mill, S", "\"St Mary\""),
            ("solve town to \"mi", "\"mill\""),
            ("count town over f", "ford"),
            ("solve town from mill t", "to"),
            ("solve by ", "left hand right hand tremaux"),
            ("w.p", "passages places"),
            ("town.st", "starts"),
            ("(analyze town).d", "dead_ends"),
            ("(solve town).st", "steps"),
            ("menage 5 s", "seed straight"),
            ("maze m {\n church -- inn\n inn -- ch", "church"),
            ("maze m = town {\n remove mo", "moor"),
            ("maze m { a -- b ti", "times"),
            ("maze m { a -- b }; g", "gcd( grid("),
            ("table t { co", "couple"),
            ("print bin", "binomial("),
            ("load(\"Cargo.t", "Cargo.toml\""),
            (":load src/li", "lib.rs limits.rs lint/"),
            (":u", "undo"),
            (":help trem", "tremaux"),
            ("# so", ""),
        ] {
            assert_eq!(at_end_of(text, session.scope()).1.join(" "), expected, "{text}");
        }
    }
}
