//! What the compiler has made of the name under the pointer.

mod records;
mod tables;

use attrgen_tablegen::eval::{Meaning, Reference};
use gen_lsp_types::{Contents, Hover, HoverParams, MarkupContent, MarkupKind};
use pulldown_cmark::{Event, Tag, TagEnd};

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
    Ok(found.map(|(span, markdown)| {
        let (kind, text) = match workspace.client.prefers_markdown() {
            true => (MarkupKind::Markdown, markdown),
            false => (MarkupKind::PlainText, plain_text(&markdown)),
        };
        Hover {
            contents: Contents::MarkupContent(MarkupContent::new(kind, text.trim_end().to_owned())),
            range: Some(positions::range(&analysis.sources, span)),
        }
    }))
}

fn plain_text(markdown: &str) -> String {
    let mut plain = String::new();
    for event in pulldown_cmark::Parser::new(markdown) {
        plain += match &event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                text
            }
            Event::Start(Tag::Item) => "- ",
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => "\n\n",
            Event::End(TagEnd::CodeBlock | TagEnd::Item | TagEnd::List(_))
            | Event::SoftBreak
            | Event::HardBreak => "\n",
            _ => "",
        };
    }
    plain
}
