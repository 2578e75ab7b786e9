//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use super::with::With;
use crate::base::wording::{nearest, quoted_series};
use crate::output::{harmless, save};

const EXAMPLES: &str = "\
Examples:
  maze                                  explore at the prompt
  maze puzzle.maze                      run a script
  maze -e 'count grid(12, 12)'          run this text
  maze solve level.txt                  draw the shortest route on a picture
  maze solve scan.png -o route.png      and on an image
  maze solve level.txt by tremaux -o walk.svg
  maze count level.txt trails to any    ask anything about a file
  maze make --shape circles -o a.pdf    make a maze to print
  maze seat guests.csv --tables 11x8    seat a party
  maze check puzzles/                   find mistakes without running
  maze explain unknown_place            what a diagnostic means

Exit status: 0 answered, 1 an error in the input, 2 wrong usage, 3 a limit was reached, 130 interrupted.";

/// Solve maze and bridge puzzles, and count their routes exactly.
#[derive(Parser)]
#[command(name = "maze", version, after_help = EXAMPLES, override_usage = "maze [OPTIONS] [FILE | -e TEXT | COMMAND]")]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// A script to run; `-` is standard input
    pub file: Option<PathBuf>,

    /// Words after the file, which show that it was meant as a command.
    #[arg(hide = true)]
    surplus: Vec<OsString>,

    /// Run this text; several are its lines
    #[arg(short, long = "eval", value_name = "TEXT", conflicts_with = "file", allow_hyphen_values = true)]
    pub eval: Vec<String>,

    #[command(flatten)]
    pub options: Options,
}

impl Arguments {
    /// Ends the process with status 2 if the usage is wrong.
    pub fn read(words: &[OsString]) -> Arguments {
        let words = || with_arrows_kept(words.iter().cloned());
        let arguments = Arguments::try_parse_from(words()).unwrap_or_else(|error| {
            // clap quotes the word at fault, which a `*` may have taken from anybody's file name.
            let harmless_words = words().map(|word| harmless(&word.to_string_lossy()).into_owned());
            let plain = || clap::Error::new(error.kind()).with_cmd(&Arguments::command());
            exit_with(&Arguments::try_parse_from(harmless_words).err().unwrap_or_else(plain))
        });
        let complaint = match &arguments.file {
            file if arguments.command.is_some() && (file.is_some() || !arguments.eval.is_empty()) => {
                "give one of a file, `-e` and a command".into()
            }
            Some(file) if !arguments.surplus.is_empty() => no_command(&harmless(&file.to_string_lossy())),
            file if !arguments.options.set.is_empty()
                && file.is_none()
                && arguments.eval.is_empty()
                && !matches!(arguments.command, Some(Command::Run { .. })) =>
            {
                "`--set` goes with a script that is run: `maze run FILE --set n=5`".into()
            }
            _ => return arguments,
        };
        Arguments::command().error(ErrorKind::ArgumentConflict, complaint).exit()
    }
}

/// As clap's own `exit`, but help that could not be written is a failure.
fn exit_with(message: &clap::Error) -> ! {
    match message.print() {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe && !message.use_stderr() => {
            let _ = writeln!(std::io::stderr(), "maze: cannot write the answers: {error}");
            std::process::exit(super::Status::Mistake as i32)
        }
        _ => std::process::exit(message.exit_code()),
    }
}

pub(super) fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "maze", &mut script);
    String::from_utf8_lossy(&script).trim_end().into()
}

fn no_command(word: &str) -> String {
    let program = Arguments::command();
    let commands = || program.get_subcommands().map(clap::Command::get_name);
    match nearest(word, commands()) {
        Some(meant) => format!("there is no command `{word}`; did you mean `{meant}`?"),
        None => format!(
            "there is no command `{word}`, and a script takes no arguments; the commands are {}",
            quoted_series(commands(), "and")
        ),
    }
}

/// In `avoiding A -- B`, clap would take the arrow for an option or for the end of them. A space before it prevents
/// that.
fn with_arrows_kept(words: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut selects = false;
    words.map(move |word| {
        selects |= word.eq_ignore_ascii_case("over") || word.eq_ignore_ascii_case("avoiding");
        match word.to_str() {
            Some(arrow @ ("--" | "->")) if selects => format!(" {arrow}").into(),
            _ => word,
        }
    })
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run a script
    Run {
        /// `-` is standard input
        file: PathBuf,
    },
    /// Explore at the prompt, after running a script or loading a maze file
    #[command(mut_arg("with", |with| with.requires("file")))]
    Repl {
        file: Option<PathBuf>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Find the mistakes in scripts, maze files and folders of them, without answering any question
    #[command(after_help = "Examples:\n  maze check puzzles/\n  \
                            maze check --format short --deny-warnings town.maze level.txt\n\n\
                            `# allow: CODE` on or above a line silences a warning; \
                            `maze explain CODE` says what one means.")]
    Check {
        /// In a folder, the scripts and whatever is recognisably a maze; `-` is standard input
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// `short` is a line for each; `json` goes to standard output
        #[arg(long, value_enum, default_value_t = ReportStyle::Human)]
        format: ReportStyle,
        /// Exit with status 1 if there is a warning
        #[arg(long)]
        deny_warnings: bool,
        /// First mend the mistakes in scripts that can mean only one thing, such as `&&` for `and`
        #[arg(long)]
        fix: bool,
        #[command(flatten)]
        reading: Reading,
    },
    /// Rewrite scripts in one style
    #[command(after_help = "Examples:\n  maze fmt puzzles/\n  maze fmt --check town.maze\n  maze fmt - < town.maze")]
    Fmt {
        /// Scripts, and folders of them; `-` copies standard input to standard output
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Change nothing: show what would change, and exit with status 1 if anything would
        #[arg(long)]
        check: bool,
    },
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp {
        /// Some editors add this.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Find the shortest way through the maze in a file
    #[command(after_help = "Examples:\n  maze solve level.png -o route.png\n  maze solve level.txt by left hand\n  \
                            maze solve trails.csv walks over all from mill to mill")]
    Solve(FileQuestion),
    /// Count the ways through the maze in a file
    #[command(after_help = "Examples:\n  maze count level.txt\n  maze count town.dot trails over all from mill\n  \
                            maze count level.txt 'steps <= 40'")]
    Count(FileQuestion),
    /// Make a maze or a pencil puzzle, or a booklet of them
    #[command(after_help = "Examples:\n  maze make --size 8x20\n  \
                            maze make --shape circles --size 12 --seed 7 -o round.pdf\n  \
                            maze make --text ANN --copies 12 -o book.pdf\n  \
                            maze make --kind hashi --size 9 --copies 12 -o book.pdf")]
    Make(Box<crate::api::order::Order>),
    /// Seat the guests of a list, and print the plan with its place cards
    #[command(after_help = "Examples:\n  maze seat guests.xlsx --tables 11x8,1x6 -o plan.pdf\n  \
                            maze seat guests.csv --tables 6x4 --sittings 4 -o rota.csv\n  \
                            maze seat guests.xlsx --tables 11x8,1x6 --keep plan.csv -o new.csv")]
    Seat {
        #[command(flatten)]
        reception: crate::api::reception::Reception,
        /// For a PDF: the words on its first page
        #[arg(long, value_name = "TEXT")]
        title: Option<String>,
        /// For a PDF: a4, letter, a5, a3 or legal
        #[arg(long, value_name = "SIZE")]
        paper: Option<String>,
        /// For a PDF: a font file, such as a .ttf, in place of the built-in font
        #[arg(long, value_name = "FILE")]
        font: Option<String>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Count the ways to seat N couples at a round table, none side by side
    Menage {
        #[arg(allow_negative_numbers = true)]
        n: String,
    },
    /// Explain a diagnostic, with a wrong and a right example; with no code, list them all
    Explain {
        /// Such as `unknown_place`
        code: Option<String>,
    },
    /// Print the script that completes `maze` commands in a shell
    #[command(after_help = "Examples:\n  source <(maze completions bash)\n  \
                            maze completions fish > ~/.config/fish/completions/maze.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct FileQuestion {
    /// A picture in text, an image, a graph or a script; `-` is standard input
    pub file: PathBuf,
    /// The rest of the question, such as: trails from mill to any
    pub words: Vec<String>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(super) struct Reading {
    /// Read the file with an option of `load`, such as wall=X, length=km or format=adjacency
    #[arg(long, value_name = "NAME=VALUE", value_parser = With::parse)]
    pub with: Vec<With>,
}

#[derive(Args)]
pub(super) struct Options {
    /// Print each answer as one line of JSON
    #[arg(long, global = true)]
    pub json: bool,

    /// Also save the last answer, as .svg, .png, .pdf, .txt, .dot, .graphml, .csv, .json or .maze
    #[arg(short, long, global = true, value_name = "FILE", value_parser = output)]
    pub output: Option<PathBuf>,

    /// Give the script's first `let NAME` this value in place of its own
    #[arg(long, global = true, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
    /// Let a script `save` outside its own folder and the current one
    #[arg(long, global = true)]
    pub save_anywhere: bool,

    /// Let `save` and `-o` replace a file that the run has read, or a `.maze` that somebody has worked on
    #[arg(long, global = true)]
    pub overwrite: bool,

    /// When to use colour
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value_t = Colour::Auto)]
    pub color: Colour,

    /// Use at most this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,

    /// Stop rather than use more memory than this, such as 500M or 2G [default: three quarters of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<u64>,

    /// Stop after this long; at the prompt, for each entry
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Colour {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ReportStyle {
    Human,
    Short,
    Json,
}

fn output(name: &str) -> Result<PathBuf, String> {
    save::SaveFormat::of(name.as_ref()).map_err(|error| error.help().unwrap_or_default().to_owned())?;
    Ok(name.into())
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= 1024).ok_or("write a number from 1 to 1024")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let upper = text.to_ascii_uppercase();
    let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
    let power = ["K", "M", "G", "T"]
        .iter()
        .position(|&known| [known, &format!("{known}B"), &format!("{known}IB")].contains(&unit));
    let bytes =
        number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32 + 1));
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or("write a size with its unit, such as 500M or 2G")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0 && seconds < 1e9);
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds, such as 10 or 0.5")
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name and a value, as in `--set n=5`")?;
    Ok((name.trim().into(), value.into()))
}
