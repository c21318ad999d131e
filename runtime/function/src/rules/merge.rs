//! The same kind twice on one slot: each is a promise, and all of them hold.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::ops::Range;

use crate::ir::{
    Access, Attribute, Attributes, Deferred, Fault, Keyword, Kind, Memory, Rule, Slot, Value,
    old_location,
};

/// One slot's attributes from all that is written for it. Their order changes nothing.
pub fn merge(slot: Slot, written: &[&Attribute]) -> (Attributes, Vec<Fault>) {
    let (mut merged, mut faults) = (Attributes::default(), Vec::new());
    // Beside `byval`, `align` says where the copy goes and is no promise.
    let is_copied = written.iter().any(|attribute| attribute.kind == Kind::ByVal);
    for &attribute in written {
        if !attribute.kind.may_stand_on(slot) {
            let message = format!("`{attribute}` can stand only on {}", attribute.kind.places());
            faults.push(Fault::new(Rule::Place, slot, attribute, message));
            continue;
        }
        let mut new = attribute.upgraded(slot).unwrap_or_else(|| attribute.clone());
        if let Some(old) = merged.find(new.key()).filter(|old| **old != new) {
            let is_exact = is_copied && new.kind == Kind::Align;
            match deferred(&old.value, &new.value).or_else(|| both(old, &new).filter(|_| !is_exact))
            {
                Some(value) => new.value = value,
                None => {
                    faults.push(Fault::between(Rule::Twice, (slot, &new), (slot, old)));
                    continue;
                }
            }
        }
        merged.set(new);
    }
    (merged, faults)
}

/// Two values of which one waits for a target. They are merged once they are known.
fn deferred(one: &Value, other: &Value) -> Option<Value> {
    let each = |value: &Value| match value {
        Value::Deferred(deferred) => match &**deferred {
            Deferred::All(values) => values.clone(),
            _ => alloc::vec![value.clone()],
        },
        _ => alloc::vec![value.clone()],
    };
    [one, other].iter().any(|value| matches!(value, Value::Deferred(_))).then(|| {
        // In one order, so that the order of statements changes no output.
        let mut values = [each(one), each(other)].concat();
        values.sort_by_cached_key(ToString::to_string);
        values.dedup();
        Deferred::All(values).into()
    })
}

/// The value that promises what two different ones do.
fn both(one: &Attribute, other: &Attribute) -> Option<Value> {
    let is_least = matches!(
        one.kind,
        Kind::Align | Kind::DeadOnReturn | Kind::Dereferenceable | Kind::DereferenceableOrNull
    );
    Some(match (&one.value, &other.value) {
        (Value::Memory(a), Value::Memory(b)) => Value::Memory(a.intersection(*b)),
        (Value::Captures(a), Value::Captures(b)) => Value::Captures(a.intersection(*b)),
        (Value::FloatClasses(a), Value::FloatClasses(b)) => Value::FloatClasses(a | b),
        (Value::Offsets(a), Value::Offsets(b)) => Value::Offsets(united(a, b)),
        (Value::Integer(a), Value::Integer(b)) if is_least => Value::Integer(*a.max(b)),
        // One has no size, and so covers all of the memory.
        _ if one.kind == Kind::DeadOnReturn => Value::None,
        // The other is `local_unnamed_addr`, which this implies.
        _ if one.kind == Kind::UnnamedAddr => Value::Keyword(Keyword::UnnamedAddr),
        _ => return None,
    })
}

fn united(one: &[Range<i64>], other: &[Range<i64>]) -> Vec<Range<i64>> {
    let mut ranges = [one, other].concat();
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let is_touching = next.start <= kept.end;
        if is_touching {
            kept.end = kept.end.max(next.end);
        }
        is_touching
    });
    ranges
}

/// The positions of two promises about a function's memory that LLVM would quietly turn into a
/// third: two old accesses, or any two whose result is none of what was written.
pub fn memory_clash(written: &[&Attribute]) -> Option<(usize, usize)> {
    let mut promises: Vec<(usize, Memory)> = Vec::new();
    let mut access: Option<(usize, Memory)> = None;
    for (index, attribute) in written.iter().enumerate() {
        let upgraded = attribute.upgraded(Slot::Function);
        let Value::Memory(memory) = upgraded.as_ref().unwrap_or(attribute).value else {
            continue;
        };
        if matches!(attribute.kind, Kind::ReadNone | Kind::ReadOnly | Kind::WriteOnly) {
            if let Some((first, _)) = access.filter(|(_, earlier)| *earlier != memory) {
                return Some((first, index));
            }
            access = Some((index, memory));
        }
        promises.push((index, memory));
    }
    // An old location and an old access are two halves of one promise.
    for (index, memory) in &mut promises {
        if let (Some(_), Some((_, access))) = (old_location(written[*index].kind), access) {
            *memory = memory.intersection(access);
        }
    }
    let anything = Memory::everywhere(Access::ReadWrite);
    let result = promises.iter().fold(anything, |all, (_, memory)| all.intersection(*memory));
    if promises.iter().any(|(_, memory)| *memory == result) {
        return None;
    }
    promises.iter().enumerate().find_map(|(position, &(first, a))| {
        let is_apart = |b: Memory| a.intersection(b) != a && a.intersection(b) != b;
        let later = promises[position..].iter().find(|(_, b)| is_apart(*b));
        later.map(|&(second, _)| (first, second))
    })
}
