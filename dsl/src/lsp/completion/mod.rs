//! Offers the words that may stand at the cursor.

mod records;
mod tables;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionResponse,
};
use rustc_hash::FxHashSet;

use super::failure::Answer;
use super::place::{Block, Place, Surroundings};
use super::workspace::Workspace;

/// LLVM's targets have 100,000 records. With more than this, the editor asks again for each letter.
const MOST_OFFERS: usize = 1000;

const IN_FILE: &[&str] = &[
    "assert",
    "attribute",
    "attrs",
    "class",
    "conflict",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "extend",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
    "private",
    "profile",
    "runtime",
    "struct",
    "trust",
    "type",
    "union",
];
const IN_RUNTIME: &[&str] =
    &["assert", "defvar", "dump", "extern", "fn", "foreach", "if", "static"];
const IN_RECORD: &[&str] = &["assert", "defvar", "dump", "field", "let"];

/// A word, and what to show beside it.
struct Offer<'a> {
    label: &'a str,
    kind: CompletionItemKind,
    detail: Option<String>,
}

impl<'a> Offer<'a> {
    fn new(label: &'a str, kind: CompletionItemKind) -> Self {
        Self { label, kind, detail: None }
    }

    fn with(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()).filter(|it| !it.is_empty()), ..self }
    }

    fn keywords(words: &[&'a str]) -> Vec<Self> {
        words.iter().map(|word| Self::new(word, CompletionItemKind::Keyword)).collect()
    }
}

pub(super) fn complete(
    workspace: &mut Workspace,
    params: CompletionParams,
) -> Answer<Option<CompletionResponse>> {
    let (analysis, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let Surroundings { place, word, parents } = Surroundings::of(&analysis.sources, cursor);
    let (tables, scope) =
        (analysis.findings.tables(), records::Scope { analysis: &analysis, cursor, parents });
    let mut offers = match place {
        Place::Statement(Block::File) => Offer::keywords(IN_FILE),
        Place::Statement(Block::Runtime) => Offer::keywords(IN_RUNTIME),
        Place::Statement(Block::Record) => {
            Offer::keywords(IN_RECORD).into_iter().chain(scope.types()).collect()
        }
        Place::Attributes(holder) => tables::attributes(tables, holder),
        Place::Argument(attribute) => tables::arguments(tables, attribute),
        Place::Condition => tables::conditions(tables),
        Place::SlotType => tables::types(tables),
        Place::Row => tables::rows(tables),
        Place::Class => scope.classes(),
        Place::Multiclass { or_class } => scope.multiclasses(or_class),
        Place::Field(block) => scope.settable_fields(block),
        Place::Member(value) => scope.fields_of(value),
        Place::Operator => records::operators(),
        Place::Type => scope.types(),
        Place::Value => scope.values(),
        Place::OneOf(words) => Offer::keywords(words),
        Place::Nowhere => Vec::new(),
    };
    let mut seen = FxHashSet::default();
    offers.retain(|offer| seen.insert(offer.label));
    let is_incomplete = offers.len() > MOST_OFFERS;
    if is_incomplete {
        let typed = analysis
            .sources
            .slice(word.part(0..(cursor.start - word.start) as usize))
            .to_ascii_lowercase();
        offers.retain(|offer| offer.label.to_ascii_lowercase().contains(&typed));
        offers.sort_by_cached_key(|offer| !offer.label.to_ascii_lowercase().starts_with(&typed));
        offers.truncate(MOST_OFFERS);
    }
    let kinds = workspace.client.completion_kinds();
    let item = |Offer { label, kind, detail }| CompletionItem {
        label: label.to_owned(),
        kind: Some(kinds.choose(kind, CompletionItemKind::Value)),
        detail,
        ..CompletionItem::default()
    };
    let items = offers.into_iter().map(item).collect();
    Ok(Some(CompletionResponse::CompletionList(CompletionList {
        is_incomplete,
        items,
        ..CompletionList::default()
    })))
}
