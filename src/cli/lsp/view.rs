//! A document and its surroundings, as a request sees them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use lsp_types::{Location, Uri};

use super::capabilities::Client;
use super::document::{Text, uri_of};
use super::job::{CHECK_TIME, Job};
use crate::api::files;
use crate::base::budget::Budget;
use crate::base::host::Host;
use crate::base::source::{Contents, Source, Sources};
use crate::ide::analysis::{Analysis, is_script};
use crate::ide::answers::Hint;
use crate::ide::rename::Found;
use crate::ide::symbols::Index;

/// A document as it was when a request came.
pub(super) struct View {
    pub uri: String,
    pub text: Text,
    pub job: Job,
    pub analysis: Option<Arc<Analysis>>,
    pub hints: Arc<[Hint]>,
    /// Of the open documents, as the editor spells them.
    pub uris: Vec<(PathBuf, String)>,
    pub client: Arc<Client>,
}

impl View {
    pub fn budget(&self, timeout: Duration) -> Budget {
        Budget::new(self.job.session(timeout).allowance)
    }

    pub fn script(&self) -> Option<Arc<Source>> {
        Sources::default()
            .add(&self.job.path, Contents::Text(self.text.text.to_string()))
            .ok()
            .filter(|source| is_script(source))
    }

    /// `None` for a file that is no script, or is too long to read in time.
    pub fn index(&self) -> Option<Index> {
        let budget = self.budget(CHECK_TIME);
        Index::of(&self.job.workspace, &self.job.path, &self.script()?.text, &budget).filter(|_| budget.poll().is_ok())
    }

    /// The open scripts and those in the editor's folders, as far as they import anything and hold a name.
    pub fn importers(&self, name: &str) -> Result<Vec<Index>, String> {
        let host = &self.job.workspace;
        let budget = self.budget(CHECK_TIME);
        let mut paths = self.client.folders.clone();
        paths.extend(self.uris.iter().map(|(path, _)| path.clone()));
        let folder = self.job.path.parent().unwrap_or(Path::new(""));
        paths.extend(host.list(folder).into_iter().filter(|name| !name.ends_with('/')).map(|name| folder.join(name)));
        paths.dedup();
        let all = crate::cli::check::files_in(&paths).take_while(|_| budget.poll().is_ok()).map(|(path, _)| path);
        let scripts: std::collections::BTreeSet<PathBuf> = all.filter(|path| files::is_named_as_script(path)).collect();
        let index = |path: PathBuf| match files::read(host, &path, &Default::default()).ok()? {
            Contents::Text(text) | Contents::Guessed(text)
                if text.to_lowercase().contains("import")
                    && (text.contains(name) || !name.chars().all(|c| c.is_ascii_alphanumeric())) =>
            {
                Index::of(host, &path, &text, &budget)
            }
            _ => None,
        };
        let indexes = scripts.into_iter().filter_map(index).collect();
        budget.poll().map(|()| indexes).map_err(|_| "there are too many files to look through".into())
    }

    fn uri(&self, source: &Source) -> Uri {
        let path = self.job.workspace.identity(Path::new(&source.name));
        let open = self.uris.iter().find(|(own, _)| self.job.workspace.identity(own) == path);
        open.map_or_else(|| uri_of(&path), |(_, uri)| uri.clone()).into()
    }

    fn text_of(&self, source: &Source) -> Text {
        if Path::new(&source.name) == self.job.path {
            self.text.clone()
        } else {
            Text::new(&source.text, self.text.counts_bytes)
        }
    }

    pub fn location(&self, source: &Source, range: &Range<usize>) -> Location {
        Location { uri: self.uri(source), range: self.text_of(source).range(range) }
    }

    /// `found` is in order of files.
    pub fn locations(&self, found: &[&Found]) -> Vec<Location> {
        let file = |found: &Found| self.job.workspace.identity(Path::new(&found.source.name));
        let mut locations = Vec::new();
        for same in found.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source) || file(a) == file(b)) {
            let uri = self.uri(&same[0].source);
            let text = self.text_of(&same[0].source);
            locations.extend(same.iter().map(|found| Location { uri: uri.clone(), range: text.range(&found.range) }));
        }
        locations
    }
}
