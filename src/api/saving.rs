//! The one guard that every way of saving goes through: where a script may write, and what it may replace.

use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::files;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::{Help, Suggestion};
use crate::base::host::Host;
use crate::base::source::Sources;
use crate::formats::embedded;

#[derive(Clone, Default)]
pub(crate) struct Guard {
    pub saves_anywhere: bool,
    pub overwrites: bool,
    /// At the prompt, a refusal asks, and the same entry again is the answer.
    pub asks: bool,
    asked: Option<PathBuf>,
    agreed: Option<PathBuf>,
    read: FxHashSet<PathBuf>,
    /// How many of the session's sources are in `read`.
    sources_noted: usize,
    /// A hash of what this session last wrote to each file, and of whether that was its script.
    written: FxHashMap<PathBuf, u64>,
}

pub(crate) struct Save<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
    /// The folder of the script that saves; `None` if the user named the file.
    pub folder: Option<&'a Path>,
    /// Whether it is a script, whatever it is called.
    pub is_script: bool,
}

impl Guard {
    /// Only the very next entry can answer a question. `repeats` if it is the last one again.
    pub fn begin_entry(&mut self, repeats: bool) {
        self.agreed = self.asked.take().filter(|_| repeats);
    }

    pub fn note_read(&mut self, host: &dyn Host, path: &Path) {
        self.read.insert(host.identity(path));
    }

    /// It is called before the current folder can change.
    pub fn note_sources(&mut self, host: &dyn Host, sources: &Sources) {
        for name in sources.names().skip(self.sources_noted) {
            self.note_read(host, name.as_ref());
            self.sources_noted += 1;
        }
    }

    pub fn save(&mut self, host: &dyn Host, sources: &Sources, save: Save) -> Result<(), Diagnostic> {
        let Save { path, bytes, folder, .. } = save;
        let target = host.resolve(path).map_err(|error| files::unwritable(path, &error))?;
        let may_write_in = |folder: &Path| is_under(host, &target, folder) || is_under(host, &target, Path::new("."));
        if !self.saves_anywhere && folder.is_some_and(|folder| !may_write_in(folder)) {
            let message = format!("`{}` is outside the script's folder and the current one", path.display());
            return Err(Diagnostic::new(Code::CannotSave, message)
                .with_help(Help::from("if you trust the script, run it with ") + Suggestion::SaveAnywhere));
        }
        self.note_sources(host, sources);
        host.may_replace(&target).map_err(|error| files::unwritable(path, &error))?;
        if let Some(why) = self.objection(host, &target, &save) {
            return Err(self.refusal(path, why, target));
        }
        files::write(host, path, bytes)?;
        self.written.insert(target, FxBuildHasher.hash_one((bytes, save.is_script)));
        Ok(())
    }

    /// Why something would be lost, if it would.
    fn objection(&self, host: &dyn Host, target: &Path, save: &Save) -> Option<&'static str> {
        let was_read = self.read.contains(target);
        let is_script = save.is_script || files::is_named_as_script(save.path) || files::is_named_as_script(target);
        if self.overwrites || self.agreed.as_deref() == Some(target) || !was_read && !is_script {
            return None;
        }
        let why = if was_read { "was read as input" } else { "may be somebody's work: it is not as `save` wrote it" };
        let old = match host.read(target) {
            Ok(old) => old,
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Unsupported) => return None,
            Err(_) => return Some(why),
        };
        let is_own = self.written.get(target) == Some(&FxBuildHasher.hash_one((&old[..], save.is_script)));
        let is_kept = if was_read { is_script && save.bytes == old } else { save.bytes.starts_with(&old) };
        let is_spare = !was_read && !save.is_script && embedded::has_seal(&old);
        (!is_own && !is_kept && !is_spare).then_some(why)
    }

    fn refusal(&mut self, path: &Path, why: &str, target: PathBuf) -> Diagnostic {
        let error = Diagnostic::new(Code::CannotSave, format!("`{}` is not replaced, since it {why}", path.display()));
        if self.asks {
            self.asked = Some(target);
            return error.with_help("to replace it all the same, give this entry again, with ↑ and Enter");
        }
        error.with_help(Help::from("choose another name; or to replace it, give ") + Suggestion::Overwrite)
    }
}

fn is_under(host: &dyn Host, target: &Path, folder: &Path) -> bool {
    let leads_down = |way: &Path| way.components().all(|part| matches!(part, Component::Normal(_)));
    host.resolve(folder).is_ok_and(|folder| target.strip_prefix(folder).is_ok_and(leads_down))
}
