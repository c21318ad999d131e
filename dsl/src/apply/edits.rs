//! The smallest changes to a `declare` line that give it a declaration's attributes.

use std::ops::Range;

use attrgen_functions::front::ll::Declared;
use attrgen_runtime::function::__compiler::{Written, WrittenDeclaration};
use attrgen_runtime::function::{Attribute, Declaration, Kind, Slot};

use super::original::{Edit, Original};

/// A declaration before and after the table was appended to it.
pub(super) struct Change<'a> {
    pub(super) declared: &'a Declared,
    /// Both in LLVM 22's spellings.
    pub(super) before: &'a Declaration,
    pub(super) after: &'a Declaration,
    /// As `after`, in the spellings of the target's LLVM.
    pub(super) spelt: &'a Declaration,
}

impl Change<'_> {
    /// In the order of the text.
    pub(super) fn edits(&self, text: &str, original: &Original<'_>) -> Vec<Edit> {
        let Declared { written, grouped } = self.declared;
        let with_space = |range: &Range<usize>| {
            text[..range.start].trim_end_matches([' ', '\t']).len()..range.end
        };
        let mut edits = Vec::new();
        for (slot, attributes) in self.spelt.slots() {
            let key = |attribute: &Attribute| {
                let upgraded = attribute.upgraded(slot);
                let (kind, name) = upgraded.as_ref().unwrap_or(attribute).key();
                (kind, name.to_owned())
            };
            let is_new = |attribute: &&Attribute| {
                let (kind, name) = key(attribute);
                let [before, after] = [self.before, self.after].map(|each| each.attributes(slot));
                before.find((kind, &name)) != after.find((kind, &name))
                    && before.find((kind, &name)) != Some(attribute)
            };
            let added: Vec<&Attribute> = attributes.iter().filter(is_new).collect();
            let is_replaced = |old: &Written| {
                old.slot == slot && added.iter().any(|new| key(new) == key(&old.attribute))
            };
            for old in written.attributes.iter().filter(|old| is_replaced(old)) {
                edits.push((with_space(&old.range), Vec::new()));
            }
            // Other functions may share a group, so what is left of it moves into the line.
            for ((_, mention), group) in written.groups.iter().zip(grouped) {
                if group.iter().any(is_replaced) {
                    let kept = group.iter().filter(|old| !is_replaced(old));
                    let kept = kept.flat_map(|old| inline(old, original));
                    edits.push((with_space(mention), kept.collect()));
                }
            }
            for attribute in added {
                let at = insertion_point(written, slot, attribute.kind());
                edits.push((at..at, format!(" {attribute}").into()));
            }
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits
    }
}

/// A group's attribute as it is written outside one, after a space.
fn inline(written: &Written, original: &Original<'_>) -> Vec<u8> {
    match written.attribute.kind() {
        Kind::Align | Kind::AlignStack => format!(" {}", written.attribute).into(),
        _ => [b" ", original.slice(written.range.clone())].concat(),
    }
}

/// The end of the last thing that LLVM's grammar wants before this kind.
fn insertion_point(written: &WrittenDeclaration, slot: Slot, kind: Kind) -> usize {
    let is_name = |old: &&Written| old.attribute.kind() >= Kind::Section;
    let names_start =
        written.attributes.iter().find(is_name).map_or(usize::MAX, |old| old.range.end);
    // The attributes proper stand in any order, between the header's words and its names. An
    // `align` after `section` or `partition` is none of them, and only `prefalign` and `gc` may
    // follow it.
    let rank = |kind: Kind, at: usize| match kind {
        Kind::Align if at >= names_start => Kind::PrefAlign,
        _ if kind > Kind::AddrSpace => kind.max(Kind::String),
        _ => kind,
    };
    let is_before = |old: &&Written| match slot {
        Slot::Function => {
            old.slot == slot && rank(old.attribute.kind(), old.range.start) <= rank(kind, 0)
        }
        Slot::Result => old.range.end <= written.result.range.start,
        Slot::Parameter(_) => old.slot == slot,
    };
    let floor = match slot {
        Slot::Parameter(index) => written.parameters[index].range.end,
        Slot::Function if kind > Kind::AddrSpace => {
            written.groups.last().map_or(written.parameters_end, |group| group.1.end)
        }
        Slot::Function if kind > Kind::Convention => written.parameters_end,
        Slot::Function | Slot::Result => written.header_start,
    };
    written.attributes.iter().filter(is_before).map(|old| old.range.end).fold(floor, usize::max)
}
