//! What the fuzzers in `fuzz/` and the seeded tests do with arbitrary bytes. None of it may panic or hang.

use std::time::Duration;

use crate::api::answer::{Listener, Output};
use crate::api::session::Session;
use crate::base::budget::{Allowance, Budget};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{self, Contents};
use crate::formats::{self, Format, Imported, Options};
use crate::output::{self, Look, save};
use crate::runtime::value::Value;

const TERMINAL: Look = Look { colour: true, width: Some(60) };

fn allowance() -> Allowance {
    let timeout = Some(Duration::from_millis(100));
    let max_memory = Some(1 << 30);
    Allowance { timeout, max_memory, threads: 1.try_into().ok(), ..Session::new().allowance }
}

fn session() -> Session {
    let mut session = Session::new();
    session.allowance = allowance();
    session
}

fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics.iter().take(5) {
        let report = crate::cli::report::human(diagnostic, Look::PLAIN) + &output::json::diagnostic(diagnostic, "");
        assert_eq!(output::harmless(&report), report);
    }
}

/// Writes out the first few answers, if they are small.
struct Viewer {
    answers: usize,
}

impl Listener for Viewer {
    fn take(&mut self, output: Output, budget: &Budget) {
        if let Output::Answer(answer) = output
            && self.answers < 20
            && answer.0.value.abridged().len() < 100
        {
            self.answers += 1;
            if answer.0.value.subject().is_none_or(|maze| maze.graph.place_count() < 2000) {
                drop((answer.text(&answer.0.value, TERMINAL, budget), answer.to_json()));
            }
        }
    }
}

fn text_of(bytes: &[u8]) -> Option<String> {
    source::decode(bytes.into())?.text().map(String::from)
}

/// Checks and runs a script, unless it could touch the disk. Gives whether it ran to its end.
pub fn script(bytes: &[u8]) -> bool {
    let is_harmless = |text: &String| !["save", "load"].iter().any(|word| text.to_lowercase().contains(word));
    let Some(text) = text_of(bytes).filter(is_harmless) else { return false };
    crate::syntax::is_unfinished(&text);
    let mut session = session();
    let Ok(source) = session.add("fuzz.maze".as_ref(), Contents::Text(text)) else { return false };
    show(&session.check_source(&source, None));
    let outcome = session.run_source(&source, &mut Viewer { answers: 0 });
    outcome.inspect_err(|errors| show(errors)).is_ok()
}

/// The tree of a script without its spans, and its comments.
fn meaning(source: &source::Source) -> (String, Vec<String>) {
    use crate::syntax::tokens::{TokenKind, tokens};
    let tree = format!("{:?}", crate::syntax::parse(source, &Budget::default()));
    let comments =
        tokens(&source.text).filter(|token| token.kind == TokenKind::Comment).map(|token| token.text.trim_end().into());
    (
        format!("}}{tree}").split("Span {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect(),
        comments.collect(),
    )
}

/// Formats a script, which must keep its tree and its comments, and be in the style from then on. Gives whether it
/// parsed.
pub fn format(bytes: &[u8]) -> bool {
    let source_of = |text: String| source::Sources::default().add("fuzz.maze".as_ref(), Contents::Text(text)).unwrap();
    let Some(before) = text_of(bytes).map(source_of) else { return false };
    if let Some(index) =
        crate::ide::symbols::Index::of(&crate::base::host::Bare, "fuzz.maze".as_ref(), &before.text, &Budget::default())
    {
        assert!(crate::ide::colours::of(&index).is_sorted_by(|a, b| a.0.end <= b.0.start), "{}", before.text);
        drop(crate::ide::outline::headings(&index));
    }
    let Ok(after) = crate::syntax::formatted(&before, &Budget::default()).map(source_of) else { return false };
    assert!(meaning(&before) == meaning(&after), "{}\nbecame\n{}", before.text, after.text);
    assert_eq!(crate::syntax::formatted(&after, &Budget::default()).ok().as_ref(), Some(&after.text));
    true
}

/// Reads a file as whatever it looks like, and as `format`. Gives whether that found a maze.
fn file(contents: Contents, format: &str) -> bool {
    let mut session = session();
    let Ok(source) = session.add("fuzz.dat".as_ref(), contents) else { return false };
    if !formats::recognise(&source).is_script() {
        show(&session.check_source(&source, Some(&Options::default())));
    }
    let options = Options { format: Format::named(format).ok(), ..Options::default() };
    let budget = Budget::new(allowance());
    let Ok(Imported::Maze(maze, _)) = formats::file(&source, &options, &budget) else { return false };
    if maze.cells().map_or(maze.graph.place_count(), |cells| cells.extent.area()) < 5000 {
        let is_picture = maze.has_walls();
        let value = Value::maze(*maze);
        drop(output::text::drawing(&value, TERMINAL));
        drop(
            save::SaveFormat::of(if is_picture { ".svg" } else { ".dot" }.as_ref())
                .map(|format| format.encode(&value, &budget)),
        );
    }
    true
}

/// `format` is a name that `load` takes; with any other, the content decides.
pub fn text_file(bytes: &[u8], format: &str) -> bool {
    match formats::decoded("fuzz.dat", bytes.into(), &Options::default()) {
        Ok(contents @ (Contents::Text(_) | Contents::Guessed(_))) => file(contents, format),
        _ => false,
    }
}

/// An image file; or else a width, a scale and a way to read it, and then two bits for each pixel. A change to those
/// reaches the lattices and the tracer, where a change to a PNG would only spoil its checksum.
pub fn image(bytes: &[u8]) -> bool {
    if crate::formats::raster::is_image(bytes) {
        return file(Contents::Image(bytes.into()), "");
    }
    let &[width, scale, way, ref pixels @ ..] = bytes else { return false };
    let width = 1 + u32::from(width) % 48;
    let scale = 1 + u32::from(scale) % 5;
    let height = (4 * pixels.len() as u32 / width).min(48);
    let palette = [
        [255; 3],
        [0; 3],
        [[150; 3], [0, 200, 0]][usize::from(way / 4 % 2)],
        [[0; 3], [220, 0, 0]][usize::from(way / 8 % 2)],
    ];
    let picture = image::RgbImage::from_fn(width * scale, height * scale, |x, y| {
        let index = (y / scale * width + x / scale) as usize;
        image::Rgb(palette[usize::from(pixels[index / 4] >> (index % 4 * 2) & 3)])
    });
    let mut bitmap = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bitmap, image::ImageFormat::Bmp).is_ok()
        && file(
            Contents::Image(bitmap.into_inner().into()),
            ["traced", "traced", "cells", "blocks"][usize::from(way % 4)],
        )
}
