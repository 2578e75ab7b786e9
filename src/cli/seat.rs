//! `maze seat`.

use std::path::Path;

use super::with::{self, With};
use super::{COMMAND_LINE, Failable, Program};
use crate::api::reception::Reception;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::as_string;
use crate::runtime::value::Value;

impl Program {
    /// `pages` are options of `booklet`.
    pub(super) fn seat(
        &mut self,
        reception: &Reception,
        with: &[With],
        pages: [(&str, Option<String>); 3],
        output: Option<&Path>,
    ) -> Failable {
        let pages = String::from_iter(
            pages.into_iter().filter_map(|(name, value)| Some(format!(", {name}: {}", as_string(&value?)))),
        );
        let is_pdf = output.and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"));
        if !pages.is_empty() && !is_pdf {
            let error =
                Diagnostic::new(Code::CannotSave, "`--title`, `--paper` and `--font` are for the pages of a PDF");
            return Err(vec![error.with_help("write `-o plan.pdf`, or leave them out")]);
        }
        let options = String::from_iter(with.iter().map(With::as_argument));
        let party = reception.party(&options, &[]).map_err(|error| vec![error])?;
        self.run_text(COMMAND_LINE, party + &reception.question())
            .map_err(|errors| with::all_in_flags(errors, &reception.file))?;
        if let Some(Value::Plan(plan)) = self.session.scope().value("plan") {
            plan.found().map_err(|error| vec![error.with_source_from(&self.session.sources)])?;
        }
        self.run_text(COMMAND_LINE, "plan".into())?;
        self.shows_answers = false;
        if pages.is_empty() { Ok(()) } else { self.run_text(COMMAND_LINE, format!("booklet(plan{pages})")) }
    }
}
