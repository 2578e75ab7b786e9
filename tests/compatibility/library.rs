//! Uses each public item of the library.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use maze_lang::{Answer, Canceller, Diagnostic, Host, OptionValue, Report, Session, Suggestion, Value, check};

#[test]
fn the_library_keeps_its_interface() {
    fn is_shareable<T: Send + Sync + Clone + std::fmt::Debug + std::fmt::Display>(_: &T) {}
    fn is_movable<T: Send + Default>(_: &T) {}

    let mut session: Session = Session::new();
    is_movable(&session);
    let answers: Vec<Answer> = session.run("a.maze", "let n = 3\ncount grid(n, n)").unwrap();
    is_shareable(&answers[0]);
    assert_eq!((answers[0].line(), answers[0].to_string()), (2, "12".into()));
    assert_eq!(answers[0].to_json(), r#"{"line":2,"type":"number","value":"12"}"#);

    let errors: Vec<Diagnostic> = session.run(Path::new("b.maze"), "n\nprint m").unwrap_err();
    let error = &errors[0];
    is_shareable(error);
    assert_eq!((error.code(), error.is_error(), error.file()), ("maze::unknown_name", true, Some("b.maze")));
    assert_eq!(error.position(), Some((2, 7)));
    assert!(error.help().is_some_and(|help| !help.is_empty()));
    let boxed: Box<dyn std::error::Error + Send + Sync> = Box::new(error.clone());
    assert_eq!(boxed.to_string(), format!("b.maze:2:7: error[maze::unknown_name]: {}", error.message()));

    let warnings: Vec<Diagnostic> = check("c.maze", "let n = 1");
    assert_eq!((warnings[0].code(), warnings[0].is_error()), ("maze::unused_variable", false));
}

/// Files in memory. Each look at its clock takes a second, and each look at its gauge a megabyte.
#[derive(Clone, Default)]
struct InMemory {
    files: Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>,
    seconds: Arc<AtomicU64>,
    megabytes: Arc<AtomicU64>,
}

impl Host for InMemory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.lock().unwrap().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn list(&self, _: &Path) -> Vec<String> {
        self.files.lock().unwrap().keys().map(|path| path.display().to_string()).collect()
    }

    fn now(&self) -> Duration {
        Duration::from_secs(self.seconds.fetch_add(1, Ordering::Relaxed))
    }

    fn threads(&self) -> usize {
        2
    }

    fn memory_used(&self) -> u64 {
        self.megabytes.fetch_add(1, Ordering::Relaxed) << 20
    }

    fn memory_limit_passed(&self, more: u64) -> Option<u64> {
        (more > 1 << 24).then_some(1 << 24)
    }
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(Diagnostic::code).collect()
}

#[test]
fn the_monk_crosses_his_bridges_on_a_host_in_memory() {
    let host = InMemory::default();
    host.write(Path::new("monk.csv"), b"from,to\nnear,island\nnear,island\nisland,far\nisland,far\nnear,far").unwrap();
    assert_eq!(host.resolve(Path::new("a/../monk.csv")).unwrap(), Path::new("monk.csv"));
    let mut session = Session::with_host(host.clone());
    let script = r#"maze monk = load("monk.csv"); count trails from near to any over all; save monk as "monk.dot""#;
    assert_eq!(session.run("", script).unwrap()[0].value().as_i128(), Some(16));
    assert!(host.read(Path::new("monk.dot")).unwrap().starts_with(b"graph"));
    assert!(session.run("", r#"load("munk.csv")"#).unwrap_err()[0].help().unwrap().contains("monk.csv"));
    assert!(session.run("", r#"load("Cargo.toml")"#).is_err());
}

#[test]
fn a_run_that_fails_keeps_its_answers_and_warnings() {
    let host = InMemory::default();
    host.write(Path::new("short.col"), b"p edge 2 5\ne 1 2\n").unwrap();
    let mut session = Session::with_host(host);
    let Report { answers, warnings, errors, .. } =
        session.execute("", r#"len(load("short.col").places); assert false"#);
    assert_eq!(answers[0].to_string(), "2");
    assert_eq!([codes(&warnings), codes(&errors)], [["maze::wrong_header"], ["maze::assert_failed"]]);

    session.run("", "let n = 1").unwrap();
    assert_eq!(codes(&session.check("", "n + m")), ["maze::unknown_name"]);
}

#[test]
fn values_have_types() {
    let answers = Session::new().run("", r#"[true, "a", -3/256, 2 ^ 127, solve grid(1, 2)]"#).unwrap();
    let items: Vec<Value> = answers[0].value().as_list().unwrap();
    assert_eq!(items.iter().map(Value::type_name).collect::<Vec<_>>(), ["boolean", "text", "number", "number", "walk"]);
    assert_eq!((items[0].as_bool(), items[1].as_text(), items[1].as_bool()), (Some(true), Some("a"), None));
    assert_eq!(items[2].as_fraction_bytes(), Some((vec![253], vec![0, 1])));
    assert_eq!((items[2].as_i128(), items[3].as_i128()), (None, None));
    assert!(items[4].field_names().contains(&"steps") && items[4].field("colour").is_none());
    assert_eq!(items[4].field("steps").unwrap().to_string(), "1");
}

#[test]
fn a_session_keeps_to_its_limits() {
    let endless = "count grid(40, 40) steps <= 1000";
    let mut session = Session::with_host(InMemory::default());
    assert_eq!(codes(&session.execute("", "grid(14000, 14000)").errors), ["maze::out_of_memory"]);
    session.set_threads(NonZeroUsize::new(1));
    session.set_timeout(Some(Duration::from_secs(20)));
    assert_eq!(codes(&session.execute("", endless).errors), ["maze::timeout"]);
    session.set_timeout(None);
    session.set_max_memory(Some(20 << 20));
    assert_eq!(codes(&session.execute("", "for i in 1..10^15 {}").errors), ["maze::out_of_memory"]);
    session.set_max_memory(None);

    let canceller: Canceller = session.canceller();
    let other = std::thread::spawn(move || canceller.clone().cancel());
    assert_eq!(codes(&session.execute("", "for i in 1..10^15 {}").errors), ["maze::interrupted"]);
    other.join().unwrap();
    assert_eq!(session.run("", "count grid(3, 3)").unwrap()[0].to_string(), "12");
}

#[test]
fn values_and_mazes_can_be_handed_to_a_session() -> Result<(), Diagnostic> {
    let mut builder = maze_lang::MazeBuilder::default();
    let (a, b): (usize, usize) = (builder.place("a")?, builder.place("\"{b}")?);
    builder.passage(a, b, &Value::from_fraction_bytes(&[5], &[2])?)?;
    builder.one_way_passage(b, a, &Value::from(1))?;
    assert!(builder.place("a").is_err() && builder.passage(a, 2, &1.into()).is_err());
    assert!(maze_lang::MazeBuilder::new().place("").is_err());
    let mut session = Session::new();
    session.set("m", builder.finish())?;
    session.set(
        "r",
        Value::record([("to", "\"{b}".into()), ("rest", Value::list([Value::tuple([true.into(), 2.into()])?])?)])?,
    )?;
    assert!(session.set("count", 1.into()).is_err() && session.set("a b", 1.into()).is_err());
    let answers = session.run("", "(solve from a to (r.to)).length; r.rest[1]").unwrap();
    assert_eq!(
        (answers[0].to_string(), answers[1].value().as_tuple().unwrap()[0].as_bool()),
        ("2.5".into(), Some(true))
    );
    let _: fn(Vec<String>) -> u8 = maze_lang::run_program;
    Ok(())
}

#[test]
fn a_session_saves_and_spares_what_somebody_wrote() -> Result<(), Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work.maze");
    std::fs::write(&file, "# Mine.").unwrap();
    let mut session = Session::new();
    let maze = session.run("", "grid(2, 2)").unwrap()[0].value();
    assert_eq!(session.save(&maze, &file).unwrap_err().code(), "maze::cannot_save");
    session.set_overwrite(true);
    session.save(&maze, &file)?;
    assert!(std::fs::read_to_string(&file).unwrap().contains("maze "));
    Ok(())
}

#[test]
fn a_suggestion_can_be_put_in_other_words() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.csv"), "from,to,toll\na,b,3\n").unwrap();
    let warnings = check(folder.path().join("a.maze"), "load(\"a.csv\")");
    let toll = Suggestion::LoadOption { name: "length", value: OptionValue::Text("toll".into()) };
    assert_eq!(Vec::from_iter(warnings[0].suggestions()), [&toll]);
    assert!(warnings[0].help_with(|_| Some("this button".into())).unwrap().ends_with("this button"));
}

#[test]
fn a_maze_and_a_walk_give_their_parts_by_number() -> Result<(), Diagnostic> {
    use maze_lang::{Course, MazeBuilder, MazeView, Passage};
    let mut session = Session::new();
    let mut value = |script| session.run("", script).unwrap().pop().unwrap().value();
    let walk = value("bridges m { a -- b; ferry: b -> c length 2; a -- b }; solve routes from a to c");
    let maze: MazeView = walk.maze().unwrap();
    let course = Course { first: 0, passages: vec![0, 1], kind: "route".into() };
    assert_eq!((walk.course().as_ref(), maze.walk(Some(&course))?.to_string()), (Some(&course), walk.to_string()));
    assert!(maze.walk(Some(&Course { first: 2, ..course.clone() })).is_err() && maze.walk(None)?.course().is_none());
    assert_eq!(maze.routes(&[course])?.field("steps").unwrap().as_i128(), Some(2));
    let Passage { from, to, is_one_way, length, name, .. } = maze.passages().remove(1);
    assert_eq!((from, to, is_one_way, length.as_i128(), name.as_deref()), (1, 2, true, Some(2), Some("ferry")));
    assert_eq!(
        (maze.is_bridges(), maze.has_cells(), maze.has_positions(), maze.place("c")),
        (true, false, false, Some(2))
    );
    let changed = maze.with_passages_named(&[(0, "ford".into())])?.with_ends(&[1], &[0, 2])?.value();
    assert_eq!(changed.field("passages").unwrap().to_string(), r#"["ford", "ferry", "a -- b"]"#);
    assert_eq!(changed.field("goals").unwrap().to_string(), r#"["a", "c"]"#);
    assert!(
        maze.walls().is_err()
            && maze.with_passages_named(&[(0, "b".into())]).is_err()
            && maze.with_ends(&[3], &[]).is_err()
    );
    assert_eq!(value("count grid(2, 2) via (2, 1) by passage").passages_counted(), Some(vec![1, 3]));
    assert_eq!(value("table t { couple a, b }; t").table_rules(), Some(vec![("couple", ["a".into(), "b".into()])]));

    let walls = [vec![false, true], vec![false, false]];
    assert_eq!(MazeBuilder::of_walls(&walls)?.maze().unwrap().walls()?, walls);
    let mut builder = MazeBuilder::new();
    let only = builder.place("mill")?;
    builder.position(only, &1.into(), &2.into())?;
    assert!(builder.finish().maze().unwrap().has_positions());
    Ok(())
}
