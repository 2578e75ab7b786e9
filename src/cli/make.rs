//! `maze make`.

use std::path::Path;

use super::{COMMAND_LINE, Failable, Program};
use crate::api::order::{Order, Recipe, Shape};
use crate::base::diagnostic::{Code, Diagnostic};

impl Program {
    pub(super) fn make(&mut self, order: &Order, output: Option<&Path>) -> Failable {
        let is_pdf = output.and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"));
        if order.pages.are_given() && !is_pdf {
            let error =
                Diagnostic::new(Code::CannotSave, "flags such as `--paper` and `--ink` are for the pages of a PDF");
            return Err(vec![error.with_help("write `-o maze.pdf`, or leave them out")]);
        }
        if !self.keeps_last_answer
            && order.shape != Shape::Grid
            && self.session.medium != crate::output::footprint::Medium::Json
        {
            let error = Diagnostic::new(Code::CannotSave, "only a maze of squares can be printed as text");
            return Err(vec![
                error.with_help("name a file for it, such as `-o maze.pdf`, `-o maze.svg` or `-o maze.png`"),
            ]);
        }
        self.shows_answers = !self.keeps_last_answer;
        let Recipe { preamble, value } = order.recipe(self.session.host()).map_err(|error| vec![error])?;
        self.run_text(COMMAND_LINE, preamble + &value)
    }
}
