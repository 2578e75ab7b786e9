//! A question in plain words, with its defaults filled in.

use crate::base::number::Length;
use crate::base::wording::{as_place, as_string, counted, series};
use crate::model::clauses::{Clauses, Listed};
use crate::model::maze::{Directory, Maze, PlaceId};
use crate::model::query::{Bounds, Extreme, Kind};

pub(super) struct Asked<'a> {
    pub extreme: Option<Extreme>,
    pub kind: Kind,
    pub maze: &'a Maze,
    pub clauses: &'a Clauses,
}

impl Asked<'_> {
    /// "routes (no place twice) from A to B, via C".
    pub fn walks(&self) -> String {
        let maze = self.maze;
        // With no `..`, a new clause does not compile until it has its place here.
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
            modulus,
            seed: _,
            guide: _,
            turns,
            best_turns,
            joining,
            by,
            rules,
        } = self.clauses;
        let passage = maze.kind.passage();
        let places =
            |places: &[PlaceId], conjunction| series(places.iter().map(|&place| maze.place_name(place)), conjunction);
        let passages = |ids: &[u32]| series(ids.iter().map(|&id| maze.passage_name(id)), "and");
        let ends = |listed: &Listed| match &listed.named[..] {
            _ if listed.everything => "anywhere".into(),
            [] if maze.positions().is_some() => "a goal".into(),
            [] => "nowhere".into(),
            named => places(named, "or"),
        };
        let rule = match self.kind {
            Kind::Routes => " (no place twice)".into(),
            Kind::Trails => format!(" (no {passage} twice)"),
            Kind::Sets => format!(" of {passage}s"),
            Kind::Walks | Kind::Cycles | Kind::Networks | Kind::Trees => String::new(),
        };
        let extreme = self.extreme.map_or(String::new(), |extreme| format!("{} ", extreme.adjective()));
        let mut head = format!("{extreme}{}s{rule}", self.kind.noun());
        if let Some(from) = from {
            head += &format!(" {} {}", if self.kind == Kind::Cycles { "through" } else { "from" }, ends(from));
        }
        if let Some(to) = to {
            head += &format!(" to {}", ends(to));
        }
        let mut parts = vec![head];
        let mut add = |words: &str, what: String| parts.extend((!what.is_empty()).then(|| format!("{words} {what}")));
        add(
            "joining",
            series(
                joining
                    .iter()
                    .flatten()
                    .map(|&[from, to]| format!("{} to {}", maze.place_name(from), maze.place_name(to))),
                "and",
            ),
        );
        add("via", if via.everything { "every place".into() } else { places(&via.named, "and") });
        add("over", if over.everything { format!("every {passage}") } else { passages(&over.named) });
        add("avoiding", places(avoided_places, "and"));
        add("avoiding", passages(avoided_passages));
        add("spelling", spelling.iter().flatten().flat_map(|letter| letter.to_uppercase()).collect());
        add("with steps", bounds_in_words(*steps, 0, u64::MAX));
        add("with length", bounds_in_words(*length, Length::ZERO, Length::ENDLESS));
        add("with turns", turns.map(|turns| bounds_in_words(turns, 0, u64::MAX)).unwrap_or_default());
        add(
            "with the",
            best_turns.map_or("", |best| if best == Extreme::Shortest { "fewest turns" } else { "most turns" }).into(),
        );
        let rules = Some(maze.rules.len() + rules.len()).filter(|&rules| rules > 0);
        add("that keep", rules.map_or(String::new(), |rules| counted(rules, "rule")));
        add("by", by.map_or("", |by| by.word()).into());
        add("modulo", modulus.as_ref().map(ToString::to_string).unwrap_or_default());
        parts.join(", ")
    }
}

fn bounds_in_words<T: Ord + Copy + std::fmt::Display>(Bounds { min, max }: Bounds<T>, zero: T, endless: T) -> String {
    match (min == zero, max == endless) {
        (true, true) => String::new(),
        _ if min > max => "out of all bounds".into(),
        _ if min == max => format!("exactly {min}"),
        (true, false) => format!("at most {max}"),
        (false, true) => format!("at least {min}"),
        (false, false) => format!("from {min} to {max}"),
    }
}

/// A start and a goal to offer where a maze has none, as they would be written.
pub(super) fn likely_ends(maze: &Maze) -> [String; 2] {
    const MICROMOUSE_SIDE: u32 = 16;
    if maze.cells().is_some_and(|cells| {
        cells.len() == 256 && cells.extent.rows == MICROMOUSE_SIDE && cells.extent.columns == MICROMOUSE_SIDE
    }) {
        return ["(16, 1)".into(), "(8, 8), (8, 9), (9, 8), (9, 9)".into()];
    }
    let written = |place: PlaceId| {
        let name = maze
            .labels
            .iter()
            .find(|(_, places)| **places == [place])
            .map_or_else(|| maze.place_name(place), |(label, _)| label.clone());
        as_place(&name)
    };
    let called = |names: &[&str]| names.iter().find(|name| maze.place_called(name).is_ok()).map(|name| as_place(name));
    let places = maze.graph.places();
    [
        called(&["S", "s", "start", "Start"]).or_else(|| places.clone().next().map(written)).unwrap_or("A".into()),
        called(&["G", "g", "E", "e", "goal", "Goal", "end"])
            .or_else(|| places.rev().take(2).map(written).find(|name| !name.eq_ignore_ascii_case("s")))
            .unwrap_or("B".into()),
    ]
    .map(|name| if ["start", "goal"].contains(&name.as_str()) { as_string(&name) } else { name })
}

/// A letter that fills so much of a picture that it was probably meant as wall.
pub(super) fn likely_wall(maze: &Maze) -> Option<&str> {
    let (letter, places) = maze.labels.at_hand().iter().max_by_key(|(_, places)| places.len())?;
    let is_much = places.len() >= 8 && 3 * places.len() > maze.graph.place_count();
    (maze.geometry.is_blocks() && is_much && letter.chars().count() == 1).then_some(letter.as_str())
}
