//! The smallest changes to a `declare` line that give it a declaration's attributes.

use std::ops::Range;

use attrgen_runtime::function::__compiler::{Written, merge, weaken};
use attrgen_runtime::function::{Attribute, Declaration, Kind, Slot};

use attrgen_core::front::ll::Declared;

/// Bytes of the decoded text, and what takes their place.
pub(super) type Edit = (Range<usize>, String);

/// In the order of the text. The error says what the LLVM version cannot express.
pub(super) fn between(
    declared: &Declared,
    result: &Declaration,
    llvm: u32,
    text: &str,
) -> Result<Vec<Edit>, String> {
    let mut spelt = result.clone();
    weaken(&mut spelt, llvm).map_err(|fault| fault.message)?;
    let mut edits = Vec::new();
    for (slot, attributes) in spelt.slots() {
        let key = |attribute: &Attribute| {
            let upgraded = attribute.upgraded(slot);
            let (kind, name) = upgraded.as_ref().unwrap_or(attribute).key();
            (kind, name.to_owned())
        };
        let written: Vec<&Attribute> = declared
            .attributes()
            .filter(|each| each.slot == slot)
            .map(|each| &each.attribute)
            .collect();
        let (before, _) = merge(slot, &written);
        let is_new = |attribute: &&Attribute| {
            let (kind, name) = key(attribute);
            before.find((kind, &name)) != result.attributes(slot).find((kind, &name))
        };
        let added: Vec<&Attribute> = attributes.iter().filter(is_new).collect();
        let is_replaced = |old: &Written| {
            old.slot == slot && added.iter().any(|new| key(new) == key(&old.attribute))
        };
        for old in declared.written.attributes.iter().filter(|old| is_replaced(old)) {
            edits.push((
                text[..old.range.start].trim_end_matches([' ', '\t']).len()..old.range.end,
                String::new(),
            ));
        }
        // Other functions may share a group, so what is left of it moves into the line.
        for ((_, mention), group) in declared.written.groups.iter().zip(&declared.grouped) {
            if group.iter().any(is_replaced) {
                let kept = group
                    .iter()
                    .filter(|old| !is_replaced(old))
                    .map(|old| format!(" {}", inline(old, text)));
                edits.push((
                    text[..mention.start].trim_end_matches([' ', '\t']).len()..mention.end,
                    kept.collect(),
                ));
            }
        }
        for attribute in added {
            let at = insertion_point(declared, slot, attribute.kind());
            edits.push((at..at, format!(" {attribute}")));
        }
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    Ok(edits)
}

/// A group's attribute as it is written outside one.
fn inline(written: &Written, text: &str) -> String {
    match written.attribute.kind() {
        Kind::Align | Kind::AlignStack => written.attribute.to_string(),
        _ => text[written.range.clone()].to_owned(),
    }
}

/// The end of the last thing that LLVM's grammar wants before this kind.
fn insertion_point(declared: &Declared, slot: Slot, kind: Kind) -> usize {
    let written = &declared.written;
    // All attributes proper stand in any order, between the two groups of header words.
    let rank = |kind: Kind| {
        if kind > Kind::AddrSpace && kind < Kind::Section { Kind::String } else { kind }
    };
    let is_before = |old: &&Written| match slot {
        Slot::Function => old.slot == slot && rank(old.attribute.kind()) <= rank(kind),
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

/// Makes the edits in `bytes`, which `text` was decoded from, so that line ends, a byte order mark
/// and Latin-1 stay as they were. What LLVM could not read anyway, such as UTF-16, becomes UTF-8.
pub(super) fn perform(edits: &[Edit], text: &str, bytes: &[u8]) -> Vec<u8> {
    let offsets: Vec<usize> =
        edits.iter().flat_map(|(range, _)| [range.start, range.end]).collect();
    let (bytes, offsets) = match original_offsets(&offsets, text, bytes) {
        Some(original) => (bytes, original),
        None => (text.as_bytes(), offsets),
    };
    let (mut output, mut done) = (Vec::with_capacity(bytes.len()), 0);
    for (&[start, end], (_, replacement)) in offsets.as_chunks().0.iter().zip(edits) {
        output.extend_from_slice(&bytes[done..start.max(done)]);
        output.extend_from_slice(replacement.as_bytes());
        done = end.max(done);
    }
    output.extend_from_slice(&bytes[done..]);
    output
}

/// Walks both in step. `offsets` ascend.
fn original_offsets(offsets: &[usize], text: &str, bytes: &[u8]) -> Option<Vec<usize>> {
    let (mut decoded, mut original) = (0, if bytes.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 });
    let mut found = Vec::with_capacity(offsets.len());
    for &offset in offsets {
        for character in text.get(decoded..offset).unwrap_or_default().chars() {
            let rest = bytes.get(original..)?;
            original += match character.encode_utf8(&mut [0; 4]).as_bytes() {
                same if rest.starts_with(same) => same.len(),
                b"\n" if rest.starts_with(b"\r\n") => 2,
                _ if u32::from(*rest.first()?) == u32::from(character) => 1,
                _ => return None,
            };
        }
        decoded = decoded.max(offset);
        found.push(original);
    }
    Some(found)
}
