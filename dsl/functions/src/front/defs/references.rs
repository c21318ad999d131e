//! Notes what the names in declarations refer to, if an editor has asked for that.

use attrgen_tablegen::eval::Meaning;
use attrgen_tablegen::eval::declared::Name;
use attrgen_tablegen::source::Span;

use super::Lowering;
use crate::model::{Row, Runtime};

impl Lowering<'_> {
    pub(super) fn note_profile(&mut self, name: &Name) {
        if let Some(references) = &mut self.references
            && let Some(known) = self.tables.profiles.iter().find(|it| it.name.value == name.value)
        {
            references.add(name.span, known.name.span, Meaning::Profile);
        }
    }

    /// A word in a list of attributes.
    pub(super) fn note_word(&mut self, name: &Name) {
        if let Some(references) = &mut self.references
            && let Some(&(_, declaration)) = self.meanings.get(&name.value)
        {
            references.add(name.span, declaration, Meaning::Attributes);
        }
    }

    pub(super) fn note_type(&mut self, name: &str, at: Span) {
        if let Some(references) = &mut self.references
            && let Some(declaration) = self.types.declaration(name)
        {
            references.add(at, declaration, Meaning::Type);
        }
    }

    /// Rows of one name, which `when` keeps apart, count as one.
    pub(super) fn note_runtime(&mut self, runtime: &Runtime) {
        let Some(references) = &mut self.references else { return };
        references.declare(runtime.name.span, Meaning::Runtime);
        let all: Vec<&Row> = runtime.rows().collect();
        for rows in <[_; 2]>::from(all.split_at(runtime.functions.len())) {
            for row in rows {
                let first = row.shares.map(|first| &rows[first].name);
                let first = first.filter(|first| first.value == row.name.value);
                references.add(row.name.span, first.unwrap_or(&row.name).span, Meaning::Row);
            }
        }
    }

    /// The names in an `extend` whose first row is at these positions.
    pub(super) fn note_extended(
        &mut self,
        (named_runtime, named_row): (Option<&Name>, &Name),
        (runtime, row): (usize, usize),
    ) {
        let Some(references) = &mut self.references else { return };
        let runtime = &self.tables.runtimes[runtime];
        if let Some(name) = named_runtime {
            references.add(name.span, runtime.name.span, Meaning::Runtime);
        }
        references.add(named_row.span, runtime.member(row).name.span, Meaning::Row);
    }
}
