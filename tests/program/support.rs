//! Ways to run the program.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value as Json;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_maze");

/// Only so that a hang fails its test; nothing is timed.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// What a run that succeeded printed, less the last line end.
    #[track_caller]
    pub fn answer(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout)
    }

    #[track_caller]
    pub fn fails(&self, status: i32, words: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.stderr.contains(words), "no `{words}` in:\n{}", self.stderr);
    }

    pub fn json(&self) -> Vec<Json> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files with this extension in a folder of the project. There must be some.
pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    assert!(!paths.is_empty(), "no .{extension} file in {folder}");
    paths.sort();
    paths
}

fn run_in(folder: &Path, program: &str, arguments: &[&str], input: &str) -> Run {
    let mut command = assert_cmd::Command::new(program);
    let output = command.current_dir(folder).args(arguments).write_stdin(input).timeout(PATIENCE).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn maze(arguments: &[&str]) -> Run {
    piped(arguments, "")
}

pub fn piped(arguments: &[&str], input: &str) -> Run {
    run_in(root(), PROGRAM, arguments, input)
}

pub fn script(text: &str) -> Run {
    piped(&["-"], text)
}

#[track_caller]
pub fn prints(text: &str, expected: &str) {
    assert_eq!(script(text).answer(), expected, "{text}");
}

/// Checks that `maze check` finds exactly one error, with this code and place, and these words in its message or help.
#[track_caller]
pub fn one_error(text: &str, code: &str, (line, column): (u64, u64), words: &str) {
    let run = piped(&["check", "--format", "json", "-"], text);
    let [error] = &run.json()[..] else { panic!("not one error in `{text}`:\n{}{}", run.stdout, run.stderr) };
    let found = (error["code"].as_str(), error["line"].as_u64(), error["column"].as_u64());
    assert_eq!(found, (Some(&*format!("maze::{code}")), Some(line), Some(column)), "`{text}`: {error}");
    let said = format!("{} {}", error["message"].as_str().unwrap(), error["help"].as_str().unwrap_or_default());
    assert!(said.contains(words), "`{text}`: no `{words}` in: {said}");
}

/// A temporary folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn maze(&self, arguments: &[&str]) -> Run {
        self.piped(arguments, "")
    }

    pub fn piped(&self, arguments: &[&str], input: &str) -> Run {
        run_in(self.path(), PROGRAM, arguments, input)
    }

    /// Runs a line of the shell, in which `$0` is the program.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, line: &str, input: &str) -> Run {
        run_in(self.path(), "sh", &["-c", line, PROGRAM], input)
    }
}

pub const GARDEN: &str = "#S#######\n#   #   #\n# # # # #\n#     # #\n#######G#\n";
pub const YARD: &str = "+--+--+--+\n|S    |  |\n+  +  +  +\n|       G|\n+--+--+--+\n";
pub const GRAPH: &str = "c a kite\np edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 1 3\ne 2 4\nt 1 4\n";
pub const TOWN: &str = "maze town {\n  mill -- inn -- \"St Mary\" length 2.5\n  mill -> café -- \"St Mary\"\n  \
                        start mill; goal \"St Mary\"\n}\n";
