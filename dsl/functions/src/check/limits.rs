//! Bounds the checker's work before it starts, since profiles and sets multiply it.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::language;

use super::extent::Extent;
use super::sets::Sets;
use crate::model::{Member, Tables};

pub(super) const MOST_PROFILES: u32 = 8;
const MOST_ATTRIBUTES_ON_A_SLOT: usize = 2048;
/// Slots and attributes of all functions, once for each combination of profiles.
pub(super) const MOST_WORK: usize = 8 << 20;
/// Trying this many `conflict` rules is about as much work as keeping one attribute.
const RULES_PER_ATTRIBUTE: usize = 16;
/// Each runtime's Rust has all profiles, own attributes, choices and `conflict` rules of its file.
const MOST_MEMBERS: usize = 100_000;
/// Each struct and each field becomes some lines of Rust, which take far longer to lay out than to
/// check.
const MOST_STRUCTS_AND_FIELDS: usize = 200_000;

/// Whether the structs and unions together are few enough.
pub(super) fn admit_aggregates(tables: &Tables, diagnostics: &mut Diagnostics) -> bool {
    let mut count = 0;
    let Some(extra) = tables.aggregates.iter().find(|each| {
        count += 1 + each.fields.len();
        count > MOST_STRUCTS_AND_FIELDS
    }) else {
        return true;
    };
    let message = format!(
        "with `{}`, there are more than 200,000 structs, unions and fields",
        extra.name.value
    );
    diagnostics.error(language::LIMIT, extra.name.span, message);
    false
}

/// Whether the runtimes together have few enough members.
pub(super) fn admit_runtimes(tables: &Tables, diagnostics: &mut Diagnostics) -> bool {
    let own: usize = tables.own.iter().map(|own| 1 + own.choices().len()).sum();
    let members = tables.profiles.len() + own + tables.conflicts.all().len();
    let Some(extra) = MOST_MEMBERS.checked_div(members).and_then(|it| tables.runtimes.get(it))
    else {
        return true;
    };
    let message = format!(
        "with `{}`, the runtimes have more than 100,000 profiles, attributes, choices and rules",
        extra.name.value
    );
    diagnostics
        .error(language::LIMIT, extra.name.span, message)
        .note(format!("each runtime has all {members} that the file declares"));
    false
}

/// Whether each row is within the limits, or `None` if together they are not.
pub(super) fn admit<'a>(
    members: impl Iterator<Item = Member<'a>>,
    sets: &mut Sets<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<bool>> {
    let (mut admitted, mut work) = (Vec::new(), 0usize);
    for member in members {
        let (name, span) = (&member.name.value, member.name.span);
        let (mentioned, mut largest) = (sets.mentioned_by(&member), 0);
        let mut size: usize = match member {
            Member::Function(function) => {
                function.signature.types().map(|(_, ty)| ty.parts()).sum()
            }
            Member::Variable(variable) => variable.ty.value.parts(),
        };
        for slot in &member.slots {
            let Extent { attributes, parts } = sets.extent(&slot.items);
            largest = largest.max(attributes);
            let rules = sets.tables.conflicts.most_concerning(attributes) / RULES_PER_ATTRIBUTE;
            size = size.saturating_add(attributes + parts).saturating_add(1 + rules);
        }

        let profiles = (mentioned & !sets.tables.tests.mask()).count_ones();
        let excess = if profiles > MOST_PROFILES {
            Some(format!("depends on {profiles} profiles, and the limit is {MOST_PROFILES}"))
        } else if largest > MOST_ATTRIBUTES_ON_A_SLOT {
            Some(format!(
                "has more than the limit of {MOST_ATTRIBUTES_ON_A_SLOT} attributes on a slot"
            ))
        } else {
            work = work.saturating_add(size.saturating_mul(sets.possible(mentioned).len()));
            None
        };
        admitted.push(excess.is_none());
        if let Some(excess) = excess {
            diagnostics.error(language::LIMIT, span, format!("`{name}` {excess}"));
        } else if work > MOST_WORK {
            let message = format!(
                "with `{name}`, there are more than 8 million attributes and types to check"
            );
            diagnostics
                .error(language::LIMIT, span, message)
                .note("each combination of profiles counts");
            return None;
        }
    }
    Some(admitted)
}
