//! The two pages of the manual that the program itself shows: one section for each diagnostic, and one for each word.

pub struct Page(&'static str);

pub const DIAGNOSTICS: Page = Page(include_str!("../../docs/diagnostics.md"));
pub const WORDS: Page = Page(include_str!("../../docs/words.md"));

#[derive(Clone, Copy)]
pub struct Section {
    /// What it is about, with commas between.
    heading: &'static str,
    pub body: &'static str,
}

impl Page {
    /// Those under a heading of the third level.
    pub fn sections(&self) -> impl Iterator<Item = Section> {
        self.0.split("\n### ").skip(1).filter_map(|section| {
            let (heading, body) = section.split_once('\n')?;
            Some(Section { heading, body: body.split("\n## ").next()?.trim() })
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.sections().flat_map(|section| section.names())
    }

    pub fn section(&self, name: &str) -> Option<Section> {
        self.sections().find(|section| section.names().any(|own| own == name))
    }
}

/// What a built-in field holds, from its row in the section on fields.
pub(crate) fn field(name: &str) -> Option<&'static str> {
    let heading = format!("| `.{name}` | ");
    WORDS.section("fields")?.body.lines().find_map(|row| row.strip_prefix(&heading)?.strip_suffix(" |"))
}

impl Section {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.heading.split(", ")
    }

    /// As far as its first example.
    pub fn prose(&self) -> &'static str {
        self.body.split("```").next().unwrap_or_default().trim_end()
    }

    /// Its first sentence.
    pub fn summary(&self) -> String {
        let paragraph = self.body.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        paragraph.split_once(". ").map_or(paragraph.trim_end_matches('.'), |(first, _)| first).into()
    }

    /// For a terminal: the examples are indented, and what one prints is set off after it.
    pub fn plain(&self) -> String {
        let mut indent = "";
        let line = |line: &str| match line.strip_prefix("```") {
            Some(language) => {
                indent = match language {
                    "" => "",
                    "output" => "    │ ",
                    _ => "    ",
                };
                None
            }
            None => Some(format!("{indent}{line}")),
        };
        self.body.lines().filter_map(line).collect::<Vec<String>>().join("\n")
    }
}
