//! Prints attributes and their values.

use core::fmt::{self, Write};
use core::ops::Range;

use super::{Quoted, join};
use crate::ir::{
    Access, Attribute, Attributes, Captures, DENORMAL_MODES, Deferred, FLOAT_CLASSES, Kind,
    Location, Memory, Slot, Value, convention,
};

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, value, name) = (self.kind, &self.value, self.kind.name());
        match (kind, value) {
            (_, Value::None) => f.write_str(name),
            (Kind::Private, Value::String(name, value)) if value.is_empty() => f.write_str(name),
            (Kind::Private, Value::String(name, value)) => write!(f, "{name}({value})"),
            (_, Value::Keyword(keyword)) if keyword.stands_alone() => write!(f, "{value}"),
            (_, Value::Convention(_) | Value::String(..)) => write!(f, "{value}"),
            (Kind::Align, Value::Integer(_)) | (_, Value::Name(_)) => write!(f, "{name} {value}"),
            (_, Value::Deferred(deferred)) => match &**deferred {
                Deferred::All(values) => {
                    join(f, " ", values.iter().map(|it| Attribute::new(kind, it.clone())))
                }
                _ => write!(f, "{name}({value})"),
            },
            _ => write!(f, "{name}({value})"),
        }
    }
}

impl fmt::Display for Deferred {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes(size) => size.fmt(f),
            Self::Type(ty) => ty.fmt(f),
            Self::Range(ty, start, end) => write!(f, "{ty} {start}, {end}"),
            Self::Offsets(pairs) => {
                join(f, ", ", pairs.iter().map(|(start, end)| alloc::format!("({start}, {end})")))
            }
            Self::All(values) => join(f, " and ", values),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function => f.write_str("the function"),
            Self::Result => f.write_str("the result"),
            Self::Parameter(index) => write!(f, "parameter {index}"),
        }
    }
}

impl fmt::Display for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        join(f, " ", self)
    }
}

/// What stands after the attribute's name, without parentheses.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Integer(value) => value.fmt(f),
            Self::Keyword(keyword) => f.write_str(keyword.word()),
            Self::Convention(number) => match convention::find(*number) {
                Some((_, name, _)) => f.write_str(name),
                None => write!(f, "cc {number}"),
            },
            Self::Type(ty) => ty.fmt(f),
            Self::Memory(memory) => memory.fmt(f),
            Self::Captures(captures) => captures.fmt(f),
            Self::FloatClasses(mask) => {
                let mut left = *mask;
                let is_next = |&&(bits, _): &&(u16, &str)| {
                    let is_next = left & bits == bits;
                    left &= if is_next { !bits } else { left };
                    is_next
                };
                join(f, " ", FLOAT_CLASSES.iter().filter(is_next).map(|row| row.1))
            }
            Self::Denormals(bits) => {
                let pair = |f: &mut fmt::Formatter<'_>, bits: u8| {
                    let [output, input] =
                        [bits & 3, bits >> 2].map(|at| DENORMAL_MODES[at as usize].1);
                    join(f, "|", [output].into_iter().chain((input != output).then_some(input)))
                };
                let (all, float) = (bits & 15, bits >> 4);
                if all != 0 || float == 0 {
                    pair(f, all)?;
                }
                if float == all {
                    return Ok(());
                }
                f.write_str(if all == 0 { "float: " } else { ", float: " })?;
                pair(f, float)
            }
            Self::AllocKind(kind) => {
                f.write_char('"')?;
                join(f, ",", kind.words())?;
                f.write_char('"')
            }
            Self::AllocSize(size, count) => join(f, ",", [*size].into_iter().chain(*count)),
            Self::VscaleRange(least, greatest) => write!(f, "{least},{greatest}"),
            Self::Range(range) => write!(f, "i{} {}, {}", range.bits, range.start, range.end),
            Self::Offsets(ranges) => {
                let pair = |range: &Range<i64>| alloc::format!("({}, {})", range.start, range.end);
                join(f, ", ", ranges.iter().map(pair))
            }
            Self::Name(name) => Quoted(name).fmt(f),
            Self::String(key, value) if value.is_empty() => Quoted(key).fmt(f),
            Self::String(key, value) => write!(f, "{}={}", Quoted(key), Quoted(value)),
            Self::Deferred(deferred) => deferred.fmt(f),
        }
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |access: Access| Access::ALL[access as usize].1;
        let other = self.at(Location::Other);
        let mut separator = "";
        if other != Access::None || self.0 == 0 {
            f.write_str(name(other))?;
            separator = ", ";
        }
        for (location, word) in Location::NAMED {
            if self.at(location) != other {
                write!(f, "{separator}{word}: {}", name(self.at(location)))?;
                separator = ", ";
            }
        }
        Ok(())
    }
}

impl fmt::Display for Captures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let components = |f: &mut fmt::Formatter<'_>, bits: u8| {
            let name =
                |bits: u8| Self::COMPONENTS.iter().find(|row| row.0 == bits).map(|row| row.1);
            match (name(bits & 3), name(bits & 12)) {
                (Some(address), Some(provenance)) => write!(f, "{address}, {provenance}"),
                (address, provenance) => f.write_str(address.or(provenance).unwrap_or("none")),
            }
        };
        if self.other != 0 || self.other == self.result {
            components(f, self.other)?;
        }
        if self.other != self.result {
            f.write_str(if self.other == 0 { "ret: " } else { ", ret: " })?;
            components(f, self.result)?;
        }
        Ok(())
    }
}
