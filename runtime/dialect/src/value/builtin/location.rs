//! Source locations as attributes.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::value::printer::{Nested, Place};
use crate::{Attribute, Error, Parser, Printer, Shared, Text, Visit, Visitor};

type Location = Shared<LocationAttr>;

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
        child: Shared<LocationAttr>,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the function that was called.
        callee: Shared<LocationAttr>,
        /// The place of the call.
        caller: Shared<LocationAttr>,
    },
    /// `fused<metadata>[first, second]`. [`LocationAttr::fused`] makes the form that MLIR keeps.
    #[non_exhaustive]
    Fused {
        /// The locations.
        locations: Vec<Shared<LocationAttr>>,
        /// Why they were fused.
        metadata: Option<Attribute>,
    },
}

builtin!(LocationAttr: Attribute, "location", "a location"; visited by visit_fields);

impl LocationAttr {
    /// Fuses locations, and drops the unknown and the repeated ones. If one is left and there is no
    /// metadata, that location is the result.
    pub fn fused(parts: Vec<Shared<Self>>, metadata: Option<Attribute>) -> Self {
        let mut locations = Vec::new();
        for part in parts {
            match &*part {
                Self::Fused { locations: inner, metadata: same } if *same == metadata => {
                    locations.extend_from_slice(inner);
                }
                _ => locations.push(part),
            }
        }
        // MLIR keeps the `unknown` of an inner list, which its own text then loses.
        locations.retain(|location| **location != Self::Unknown);
        let mut locations = without_repeats(locations);
        if locations.is_empty() {
            locations.push(Self::Unknown.into());
        }
        match (&locations[..], metadata) {
            ([only], None) => Self::clone(only),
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
        match self {
            Self::Unknown => {}
            Self::File { name, .. } => name.visit(visitor),
            Self::Name { name, child } => {
                name.visit(visitor);
                child.visit(visitor);
            }
            Self::CallSite { callee, caller } => {
                callee.visit(visitor);
                caller.visit(visitor);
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
                } else if end.1 != start.1 || name.is_empty() {
                    // Without a range, an empty name would read back as `-`.
                    printer.print_display(&format_args!(" to :{}", end.1));
                }
            }
            Self::Name { name, child } => {
                printer.print(name);
                if **child != Self::Unknown {
                    printer.write("(");
                    print_inner(child, printer);
                    printer.write(")");
                }
            }
            Self::CallSite { callee, caller } => {
                printer.write("callsite(");
                print_inner(callee, printer);
                printer.write(" at ");
                print_inner(caller, printer);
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
                printer.print_list(locations, print_inner);
                printer.write("]");
            }
        }
    }
}

fn print_inner(location: &Location, printer: &mut Printer) {
    if !printer.substitutes(Nested::from(&location.0), Place::Inner) {
        location.print_bare(printer);
    }
}

/// Drops each location that equals an earlier one.
fn without_repeats(mut locations: Vec<Location>) -> Vec<Location> {
    let mut seen = BTreeMap::<usize, Vec<Location>>::new();
    locations.retain(|location| {
        let alike = seen.entry(Nested::from(&location.0).digest()).or_default();
        let is_new = !alike.contains(location);
        alike.extend(is_new.then(|| location.clone()));
        is_new
    });
    locations
}

fn parse_location(parser: &mut Parser<'_>) -> Result<Location, Error> {
    let rest = if parser.is_string_next() {
        parse_named
    } else if parser.eat("callsite") {
        parse_call_site
    } else if parser.eat("fused") {
        parse_fused
    } else if parser.eat("unknown") {
        return Ok(LocationAttr::Unknown.into());
    } else if parser.peek() == b'#' {
        return parser.parse();
    } else {
        return Err(parser.expected("a location"));
    };
    parser.enter()?;
    let location = rest(parser);
    parser.leave();
    location.map(Shared::new)
}

fn parse_named(parser: &mut Parser<'_>) -> Result<LocationAttr, Error> {
    let name = parser.parse_string()?;
    if parser.eat(":") {
        return parse_range(parser, name);
    }
    let mut child = Shared::new(LocationAttr::Unknown);
    if parser.eat("(") {
        child = parse_location(parser)?;
        parser.expect(")")?;
    }
    Ok(LocationAttr::Name { name, child })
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
    let callee = parse_location(parser)?;
    parser.expect("at")?;
    let caller = parse_location(parser)?;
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
    let parts = parser.parse_list_until(b']', parse_location)?;
    for part in &parts {
        // Fusing copies the list of a fused location, which may be an alias of any length.
        if let LocationAttr::Fused { locations, metadata: same } = &**part
            && *same == metadata
        {
            parser.charge_storage(size_of_val(&locations[..]))?;
        }
    }
    Ok(LocationAttr::fused(parts, metadata))
}
