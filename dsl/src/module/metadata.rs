//! Reads nodes of metadata on demand. Most of a module with debug information is metadata, and
//! few of its nodes are ever asked for.
//!
//! A node is a kind and fields, whatever its kind, so types are read as locations are. Metadata
//! has no bearing on what code does, so a node that cannot be read counts as absent.

use attrgen_functions::front::ll::Module;
use attrgen_runtime::function::__compiler::Reader;
use rustc_hash::FxHashSet;

use super::cursor::Cursor;

/// `!DILocation(line: 3, scope: !7)`, or a tuple such as `!{!1, null}`.
pub(crate) struct Node<'m> {
    module: &'m Module<'m>,
    /// Where it is defined, which no other node shares.
    pub(crate) id: usize,
    /// Such as `DILocation`. It is empty for a tuple.
    pub(crate) kind: &'m str,
    /// The name of each field and where its value starts. The fields of a tuple have no names.
    fields: Vec<(&'m str, usize)>,
}

impl<'m> Node<'m> {
    /// The node that is written or named at a place in the text.
    pub(crate) fn at(module: &'m Module<'m>, at: usize) -> Option<Self> {
        let id = definition(module, at);
        let mut cursor = Cursor::new(module.text, id);
        cursor.eat("distinct");
        let kind = cursor.take().strip_prefix('!')?;
        let (open, close) = if kind.is_empty() { ("{", "}") } else { ("(", ")") };
        cursor.expect(open).ok()?;
        let mut fields = Vec::new();
        while !cursor.eat(close) {
            let name = if cursor.is_followed_by(":") { cursor.take() } else { "" };
            cursor.eat(":");
            fields.push((name, cursor.start()));
            while !cursor.eat(",") && cursor.peek() != close {
                cursor.skip_group().ok()?;
            }
        }
        Some(Self { module, id, kind, fields })
    }

    /// Those of some kinds, in the order of the text. No other node is read.
    pub(crate) fn all(module: &'m Module<'m>, kinds: &[&str]) -> impl Iterator<Item = Self> {
        let is_wanted = |&at: &usize| {
            let text = &module.text[at..];
            let kind = text
                .strip_prefix("distinct ")
                .unwrap_or(text)
                .strip_prefix('!')
                .unwrap_or_default();
            kinds.iter().any(|it| kind.strip_prefix(it).is_some_and(|rest| rest.starts_with('(')))
        };
        let mut places: Vec<usize> = module.metadata.values().copied().filter(is_wanted).collect();
        places.sort_unstable();
        places.into_iter().filter_map(|at| Self::at(module, at))
    }

    fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().find(|field| field.0 == name).map(|field| field.1)
    }

    pub(crate) fn node(&self, field: &str) -> Option<Self> {
        Self::at(self.module, self.field(field)?)
    }

    /// The nodes that a field leads to, one after another. It ends where a damaged module leads in
    /// a circle.
    pub(crate) fn chain(&self, field: &'static str) -> impl Iterator<Item = Self> + use<'m> {
        let mut seen = FxHashSet::default();
        std::iter::successors(self.node(field), move |node| node.node(field))
            .take_while(move |node| seen.insert(node.id))
    }

    /// The elements of the tuple in a field. A `null` is `None`.
    pub(crate) fn list(&self, field: &str) -> Vec<Option<Self>> {
        let elements = self.node(field).map(|tuple| tuple.fields).unwrap_or_default();
        elements.into_iter().map(|(_, at)| Self::at(self.module, at)).collect()
    }

    /// The first token of a field, or the empty text.
    pub(crate) fn word(&self, field: &str) -> &'m str {
        self.field(field).map_or("", |at| Cursor::new(self.module.text, at).peek())
    }

    pub(crate) fn tag(&self) -> &'m str {
        self.word("tag")
    }

    /// Whether its `flags` or its `spFlags` have a word such as `DIFlagVector`.
    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        ["flags", "spFlags"].into_iter().filter_map(|field| self.field(field)).any(|at| {
            let mut cursor = Cursor::new(self.module.text, at);
            let first = cursor.take();
            std::iter::successors(Some(first), |_| cursor.eat("|").then(|| cursor.take()))
                .any(|it| it == flag)
        })
    }

    /// The symbol of a function or a variable.
    pub(crate) fn symbol(&self) -> Option<String> {
        self.text("linkageName").or_else(|| self.text("name"))
    }

    /// The `id` of the node in a field, which is not read for that.
    pub(crate) fn id_of(&self, field: &str) -> Option<usize> {
        Some(definition(self.module, self.field(field)?))
    }

    /// A string, or a word such as `DW_TAG_member`.
    pub(crate) fn text(&self, field: &str) -> Option<String> {
        Reader::new(self.module.text, self.field(field)?, &|_| None).name().ok()
    }

    pub(crate) fn number(&self, field: &str) -> Option<u64> {
        Cursor::new(self.module.text, self.field(field)?).peek().parse().ok()
    }
}

/// The names of the `!tbaa` nodes that clang puts on each load of an object's vtable pointer.
pub(super) fn vtable_tags<'m>(module: &Module<'m>) -> Vec<&'m str> {
    let tuples_that_start_with = |first: &str| -> Vec<&'m str> {
        let start = format!("!{{{first},");
        let found =
            module.metadata.iter().filter(|(_, at)| module.text[**at..].starts_with(&start));
        found.map(|(&name, _)| name).collect()
    };
    let ty = tuples_that_start_with("!\"vtable pointer\"").into_iter().min();
    ty.map(tuples_that_start_with).unwrap_or_default()
}

/// Follows a name such as `!7`. A node that is written in place is its own definition.
fn definition(module: &Module<'_>, at: usize) -> usize {
    module.metadata.get(Cursor::new(module.text, at).peek()).copied().unwrap_or(at)
}
