//! The lines in which two versions of a script differ.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag};

/// After this, what is left counts as one change.
const PATIENCE: Duration = Duration::from_secs(1);
/// The unchanged lines that `diff -u` shows on each side of a change.
const CONTEXT_LINES: usize = 3;

pub(super) struct Difference<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    operations: Vec<DiffOp>,
}

impl<'a> Difference<'a> {
    pub fn new(old: &'a str, new: &'a str) -> Difference<'a> {
        let old = Vec::from_iter(old.split_inclusive('\n'));
        let new = Vec::from_iter(new.split_inclusive('\n'));
        let mut found = Replace::new(Capture::new());
        // `similar::TextDiff` would compile every algorithm that the crate has, several times over.
        let deadline = Some(Instant::now() + PATIENCE);
        let Ok(()) = myers::diff_deadline(&mut found, &old, 0..old.len(), &new, 0..new.len(), deadline);
        Difference { old, new, operations: found.into_inner().into_ops() }
    }

    /// Each range of bytes in the old text that changes, and what it becomes.
    pub fn edits(&self) -> Vec<(Range<usize>, String)> {
        let mut edits = Vec::new();
        let mut start = 0;
        for operation in &self.operations {
            let end = start + self.old[operation.old_range()].iter().map(|line| line.len()).sum::<usize>();
            if operation.tag() != DiffTag::Equal {
                edits.push((start..end, self.new[operation.new_range()].concat()));
            }
            start = end;
        }
        edits
    }

    /// The new text, given how each line of the old one really ends. A line ends as the one that it stands for did.
    pub fn with_line_ends(&self, old_ends: &[&str]) -> String {
        let mut text = String::new();
        for operation in &self.operations {
            let old = operation.old_range();
            for (line, number) in self.new[operation.new_range()].iter().zip(old.start..) {
                let end = old_ends.get(number.min(old.end.saturating_sub(1))).or(old_ends.last()).unwrap_or(&"\n");
                text += &line.replace('\n', end);
            }
        }
        text
    }

    /// As `diff -u` writes it, and `patch` reads it.
    pub fn unified(&self, name: &str) -> String {
        let mut text = format!("--- {name}\n+++ {name}\n");
        for hunk in similar::group_diff_ops(self.operations.clone(), CONTEXT_LINES) {
            text += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
            for operation in hunk {
                if operation.tag() == DiffTag::Equal {
                    write_lines(&mut text, ' ', &self.old[operation.old_range()]);
                } else {
                    write_lines(&mut text, '-', &self.old[operation.old_range()]);
                    write_lines(&mut text, '+', &self.new[operation.new_range()]);
                }
            }
        }
        text
    }
}

fn write_lines(text: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        text.push(sign);
        text.push_str(line);
        if !line.ends_with('\n') {
            text.push_str("\n\\ No newline at end of file\n");
        }
    }
}
