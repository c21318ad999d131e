//! What the compiler has made of the name under the pointer, in Markdown.

mod records;
mod tables;

use attrgen_tablegen::eval::{Meaning, Reference};
use gen_lsp_types::{Contents, Hover, HoverParams, MarkupContent, MarkupKind};

use super::failure::Answer;
use super::place::{Place, Surroundings};
use super::workspace::Workspace;
use super::{meanings, positions};

pub(super) fn hover(workspace: &mut Workspace, params: HoverParams) -> Answer<Option<Hover>> {
    let (analysis, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let of_name = |name: Reference| {
        let text = match name.meaning {
            Meaning::Profile => tables::profile(&analysis, name.declaration),
            Meaning::Attributes => tables::attributes(&analysis, name.declaration),
            Meaning::Type => tables::ty(&analysis, name.declaration),
            Meaning::Runtime => tables::runtime(&analysis, name.declaration),
            Meaning::Row => tables::rows(&analysis, name),
            _ => records::describe(&analysis, name),
        };
        Some((name.at, text?))
    };
    let of_word = || {
        let Surroundings { place, word, .. } = Surroundings::of(&analysis.sources, cursor);
        match place {
            Place::Attributes(_) => Some((word, meanings::explain(analysis.sources.slice(word))?)),
            _ => Some((word, records::made_by_defm(&analysis, word)?)),
        }
    };
    let found = analysis.index().at(cursor).map_or_else(of_word, of_name);
    Ok(found.map(|(span, text)| Hover {
        contents: Contents::MarkupContent(MarkupContent::new(
            MarkupKind::Markdown,
            text.trim_end().to_owned(),
        )),
        range: Some(positions::range(&analysis.sources, span)),
    }))
}
