//! Source locations as attributes.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use crate::{Attribute, Error, Parser, Printer, Text, Visit, Visitor};

/// `loc(...)`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationAttr {
    /// `unknown`
    #[default]
    Unknown,
    /// `"file":1:2`, or `"file":1:2 to 3:4`
    File {
        /// The file's name.
        name: Text,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column.
        end: (u32, u32),
    },
    /// `"name"`, or `"name"(child)`
    Name {
        /// The name.
        name: Text,
        /// What it names.
        child: Arc<LocationAttr>,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the function that was called.
        callee: Arc<LocationAttr>,
        /// The place of the call.
        caller: Arc<LocationAttr>,
    },
    /// `fused<metadata>[first, second]`. [`LocationAttr::fused`] makes the form that MLIR keeps.
    #[non_exhaustive]
    Fused {
        /// The locations.
        locations: Vec<LocationAttr>,
        /// Why they were fused.
        metadata: Option<Attribute>,
    },
}

builtin!(LocationAttr: Attribute, "location", "a location"; visited by visit_fields);

impl LocationAttr {
    /// Fuses locations, and drops the unknown and the repeated ones. If one is left and there is no
    /// metadata, that location is the result.
    pub fn fused(parts: Vec<Self>, metadata: Option<Attribute>) -> Self {
        let mut locations = Vec::new();
        for part in parts {
            match part {
                Self::Fused { locations: inner, metadata: same } if same == metadata => {
                    locations.extend(inner);
                }
                Self::Unknown => {}
                part => locations.push(part),
            }
        }
        let mut locations = without_repeats(locations);
        if locations.is_empty() {
            locations.push(Self::Unknown);
        }
        match (locations.len(), metadata) {
            (1, None) => locations.swap_remove(0),
            (_, metadata) => Self::Fused { locations, metadata },
        }
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("(")?;
        let location = parse_location(parser)?;
        parser.expect(")")?;
        Ok(location.into())
    }

    fn visit_fields(&mut self, visitor: &mut Visitor) {
        let mut visit_link = |link: &mut Arc<Self>| {
            if !visitor.cut(link) {
                link.visit(visitor);
            }
        };
        match self {
            Self::Unknown | Self::File { .. } => {}
            Self::Name { child, .. } => visit_link(child),
            Self::CallSite { callee, caller } => {
                visit_link(callee);
                visit_link(caller);
            }
            Self::Fused { locations, metadata } => {
                metadata.visit(visitor);
                locations.visit(visitor);
            }
        }
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("loc(");
        self.print_bare(printer);
        printer.write(")");
    }

    fn print_bare(&self, printer: &mut Printer) {
        match self {
            Self::Unknown => printer.write("unknown"),
            Self::File { name, start, end } => {
                printer.print(name);
                printer.print_display(&format_args!(":{}:{}", start.0, start.1));
                if end.0 != start.0 {
                    printer.print_display(&format_args!(" to {}:{}", end.0, end.1));
                } else if end.1 != start.1 {
                    printer.print_display(&format_args!(" to :{}", end.1));
                }
            }
            Self::Name { name, child } => {
                printer.print(name);
                if **child != Self::Unknown {
                    printer.write("(");
                    child.print_bare(printer);
                    printer.write(")");
                }
            }
            Self::CallSite { callee, caller } => {
                printer.write("callsite(");
                callee.print_bare(printer);
                printer.write(" at ");
                caller.print_bare(printer);
                printer.write(")");
            }
            Self::Fused { locations, metadata } => {
                printer.write("fused");
                if let Some(metadata) = metadata {
                    printer.write("<");
                    printer.print_attribute(metadata);
                    printer.write(">");
                }
                printer.write("[");
                printer.print_list(locations, Self::print_bare);
                printer.write("]");
            }
        }
    }
}

/// Drops each location that equals an earlier one, in linear time.
fn without_repeats(locations: Vec<LocationAttr>) -> Vec<LocationAttr> {
    let mut buckets = alloc::vec![Vec::<usize>::new(); locations.len()];
    let mut kept: Vec<LocationAttr> = Vec::new();
    for location in locations {
        let mut hasher = Fnv(0xCBF2_9CE4_8422_2325);
        location.hash(&mut hasher);
        let bucket = (hasher.finish() >> 16) as usize % buckets.len();
        if !buckets[bucket].iter().any(|&index| kept[index] == location) {
            buckets[bucket].push(kept.len());
            kept.push(location);
        }
    }
    kept
}

/// The FNV hash. This crate has no `std`, and `core` offers no hasher.
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn parse_location(parser: &mut Parser<'_>) -> Result<LocationAttr, Error> {
    let rest = if parser.is_string_next() {
        parse_named
    } else if parser.eat("callsite") {
        parse_call_site
    } else if parser.eat("fused") {
        parse_fused
    } else if parser.eat("unknown") {
        return Ok(LocationAttr::Unknown);
    } else if parser.peek() == b'#' {
        |parser: &mut Parser<'_>| parser.parse()
    } else {
        return Err(parser.expected("a location"));
    };
    parser.enter()?;
    let location = rest(parser);
    parser.leave();
    location
}

fn parse_named(parser: &mut Parser<'_>) -> Result<LocationAttr, Error> {
    let name = parser.parse_string()?;
    if parser.eat(":") {
        return parse_range(parser, name);
    }
    let mut child = LocationAttr::Unknown;
    if parser.eat("(") {
        child = parse_location(parser)?;
        parser.expect(")")?;
    }
    Ok(LocationAttr::Name { name, child: Arc::new(child) })
}

fn parse_range(parser: &mut Parser<'_>, mut name: Text) -> Result<LocationAttr, Error> {
    let number =
        |parser: &mut Parser<'_>| Ok::<_, Error>(parser.parse_unsigned(u32::MAX.into())? as u32);
    let line = number(parser)?;
    if !parser.eat(":") {
        return Ok(LocationAttr::File { name, start: (line, 0), end: (line, 0) });
    }
    let start = (line, number(parser)?);
    let mut end = start;
    if parser.eat("to") {
        end.0 = if parser.is_next(":") { line } else { number(parser)? };
        parser.expect(":")?;
        end.1 = number(parser)?;
    } else if name.is_empty() {
        // For a single line and column, MLIR replaces an empty file name with `-`.
        name = "-".into();
    }
    Ok(LocationAttr::File { name, start, end })
}

fn parse_call_site(parser: &mut Parser<'_>) -> Result<LocationAttr, Error> {
    parser.expect("(")?;
    let callee = Arc::new(parse_location(parser)?);
    parser.expect("at")?;
    let caller = Arc::new(parse_location(parser)?);
    parser.expect(")")?;
    Ok(LocationAttr::CallSite { callee, caller })
}

fn parse_fused(parser: &mut Parser<'_>) -> Result<LocationAttr, Error> {
    let mut metadata = None;
    if parser.eat("<") {
        metadata = Some(parser.parse_attribute()?);
        parser.expect(">")?;
    }
    parser.expect("[")?;
    Ok(LocationAttr::fused(parser.parse_list_until(b']', parse_location)?, metadata))
}
