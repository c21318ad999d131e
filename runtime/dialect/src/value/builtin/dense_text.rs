//! Reads and writes `dense<...>`.
//!
//! In the usual form the type comes last. So a first pass finds only the shape of the literal,
//! and a second one, knowing the type, reads the values straight into their storage.

use alloc::vec::Vec;

use super::dense::{StaticShape, append_attribute};
use super::element::Numeric;
use super::{
    ComplexType, DenseElementType, DenseElementsAttr, DenseStringElementsAttr, ElementsAttr,
    TypedAttr,
};
use crate::error::error;
use crate::number::hex_value;
use crate::{Attribute, Error, Parser, Printer, Type};

/// With more elements than this, MLIR writes the bytes in hexadecimal.
const MAX_LISTED: u64 = 100;

/// How an element of a builtin type is written: a number, or a pair of them.
pub(super) struct Literals {
    part: Numeric,
    part_type: Type,
    is_complex: bool,
}

impl Literals {
    pub(super) fn of(element_type: &Type) -> Option<Self> {
        let complex = element_type.downcast_ref().map(ComplexType::element_type);
        let part_type = complex.unwrap_or(element_type).clone();
        Some(Self { part: Numeric::of(&part_type)?, part_type, is_complex: complex.is_some() })
    }

    fn size(&self) -> usize {
        self.part.size() << u8::from(self.is_complex)
    }

    /// Whether the hexadecimal form has eight elements in a byte.
    fn packs_bits(&self) -> bool {
        self.part.width() == 1 && !self.is_complex
    }

    fn parse(&self, parser: &mut Parser<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        if !self.is_complex {
            return self.part.parse(&self.part_type, parser, out);
        }
        for before in ["(", ","] {
            parser.expect(before)?;
            self.part.parse(&self.part_type, parser, out)?;
        }
        parser.expect(")")
    }

    fn print(&self, bytes: &[u8], printer: &mut Printer) {
        if !self.is_complex {
            return self.part.print(bytes, printer);
        }
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        for (before, part) in [("(", real), (",", imaginary)] {
            printer.write(before);
            self.part.print(part, printer);
        }
        printer.write(")");
    }
}

/// What the first pass finds.
pub(super) struct Literal {
    start: usize,
    /// Empty for a single element, or for nothing at all.
    pub(super) sizes: Vec<i64>,
    count: usize,
}

impl Literal {
    /// A literal with no text.
    pub(super) fn empty(parser: &Parser<'_>) -> Self {
        Self { start: parser.position(), sizes: Vec::new(), count: 0 }
    }

    /// Skips one element, or nested lists of them.
    pub(super) fn scan(parser: &mut Parser<'_>) -> Result<Self, Error> {
        let mut literal = Self::empty(parser);
        let mut rank = 0;
        while parser.eat_byte(b'[') {
            rank += 1;
        }
        // The opening brackets give the rank. The first list that closes at each depth gives the
        // size of that dimension.
        literal.sizes = alloc::vec![-1; rank];
        let mut open = alloc::vec![0i64; rank];
        let mut depth = rank;
        loop {
            let is_empty_list = depth > 0 && open[depth - 1] == 0 && parser.peek() == b']';
            if !is_empty_list {
                if depth < rank {
                    parser.expect("[")?;
                    open[depth] = 0;
                    depth += 1;
                    continue;
                }
                skip_element(parser)?;
                literal.count += 1;
            }
            let mut has_item = !is_empty_list;
            loop {
                let Some(level) = depth.checked_sub(1) else {
                    return Ok(literal);
                };
                open[level] += i64::from(core::mem::replace(&mut has_item, true));
                let end = parser.position();
                if parser.list_continues(b']')? {
                    break;
                }
                let (size, found) = (&mut literal.sizes[level], open[level]);
                if *size != -1 && *size != found {
                    return Err(error!(
                        "expected a list of {size} like the others, found one of {found}"
                    )
                    .at(end));
                }
                (*size, depth) = (found, level);
            }
        }
    }

    /// The second pass, which reads the elements. It leaves the cursor where it found it.
    pub(super) fn build(&self, ty: Type, parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        let resume = parser.token_end();
        parser.reset(self.start);
        let attribute = self.read(ty, parser).map_err(|error| error.at(self.start));
        parser.reset(resume);
        attribute
    }

    fn read(&self, ty: Type, parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        let shape = StaticShape::of(&ty)?;
        if !self.sizes.is_empty() && self.sizes != shape.sizes {
            return Err(error!(
                "expected elements in the shape {:?}, found {:?}",
                shape.sizes, self.sizes
            ));
        }
        if self.count == 0 && shape.count != 0 {
            return Err(error!("expected {} elements, found none", shape.count));
        }
        let Some(literals) = Literals::of(&shape.element_type) else {
            return self.read_strings(ty.clone(), &shape, parser);
        };
        let bytes = if self.sizes.is_empty() && parser.is_string_next() {
            let bytes = parse_hex(parser)?;
            if literals.packs_bits() { unpack_bits(&bytes, shape.count)? } else { bytes }
        } else {
            let mut bytes = parser.allocate(self.count, literals.size())?;
            for _ in 0..self.count {
                skip_punctuation(parser);
                literals.parse(parser, &mut bytes)?;
            }
            bytes
        };
        Ok(DenseElementsAttr::from_checked_bytes(ty, bytes)?.into())
    }

    fn read_strings(
        &self,
        ty: Type,
        shape: &StaticShape<'_>,
        parser: &mut Parser<'_>,
    ) -> Result<Attribute, Error> {
        let mut strings = Vec::new();
        for _ in 0..self.count {
            skip_punctuation(parser);
            if !parser.is_string_next() {
                shape.dense_element_type()?;
                let message = error!("expected the type first, as in `dense<{ty:.200} : [...]>`");
                return Err(message.at(parser.position()));
            }
            strings.push(parser.parse_string()?);
        }
        Ok(DenseStringElementsAttr::new(ty, strings)?.into())
    }
}

fn skip_element(parser: &mut Parser<'_>) -> Result<(), Error> {
    if !parser.eat_byte(b'(') {
        return skip_scalar(parser);
    }
    skip_scalar(parser)?;
    parser.expect(",")?;
    skip_scalar(parser)?;
    parser.expect(")")
}

fn skip_scalar(parser: &mut Parser<'_>) -> Result<(), Error> {
    match parser.peek() {
        b'"' => parser.parse_raw_string().map(drop),
        b't' | b'f' if parser.parse_optional_bool().is_some() => Ok(()),
        _ => parser.parse_number("an element").map(drop),
    }
}

fn skip_punctuation(parser: &mut Parser<'_>) {
    while matches!(parser.peek(), b'[' | b']' | b',') {
        parser.skip(1);
    }
}

fn parse_hex(parser: &mut Parser<'_>) -> Result<Vec<u8>, Error> {
    let digits = parser.parse_raw_string()?.strip_prefix(b"0x");
    let digits =
        digits.filter(|digits| digits.len() % 2 == 0 && digits.iter().all(u8::is_ascii_hexdigit));
    let digits = digits.ok_or("expected `0x` and pairs of hexadecimal digits in the string")?;
    Ok(digits.chunks_exact(2).map(|pair| hex_value(pair[0]) << 4 | hex_value(pair[1])).collect())
}

/// MLIR 22 packs eight `i1` into a byte, and MLIR 23 gives each its own. The length tells which.
fn unpack_bits(packed: &[u8], count: u64) -> Result<Vec<u8>, Error> {
    if matches!(packed, [0 | 0xFF]) || packed.len() as u64 == count {
        return Ok(packed.to_vec());
    }
    if packed.len() as u64 != count.div_ceil(8) {
        return Err(error!(
            "expected {} bytes for {count} bits, found {}",
            count.div_ceil(8),
            packed.len()
        ));
    }
    Ok((0..count as usize).map(|index| packed[index / 8] >> (index % 8) & 1).collect())
}

pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
    parser.expect("<")?;
    // A parenthesis opens a complex number here, not a function type.
    if parser.peek() != b'(' && parser.is_type_next() {
        return parse_type_first(parser);
    }
    let literal = if parser.is_next(">") { Literal::empty(parser) } else { Literal::scan(parser)? };
    parser.expect(">")?;
    literal.build(parse_static_type(parser)?, parser)
}

/// Reads `: type`.
pub(super) fn parse_static_type(parser: &mut Parser<'_>) -> Result<Type, Error> {
    parser.expect(":")?;
    let start = parser.position();
    let ty = parser.parse_type()?;
    StaticShape::of(&ty).map_err(|error| error.at(start))?;
    Ok(ty)
}

fn parse_type_first(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
    let start = parser.position();
    let ty = parser.parse_type()?;
    let shape = StaticShape::of(&ty).map_err(|error| error.at(start))?;
    let element = shape.dense_element_type().map_err(|error| error.at(start))?;
    parser.expect(":")?;
    let mut reader = TypeFirst { element_type: &shape.element_type, element, bytes: Vec::new() };
    if parser.is_next("[") {
        reader.parse_list_or_splat(shape.sizes, parser)?;
    } else if shape.count != 0 || !parser.is_next(">") {
        reader.parse_nested(&[], parser)?;
    }
    parser.expect(">")?;
    let bytes = reader.bytes;
    Ok(DenseElementsAttr::from_checked_bytes(ty, bytes)?.into())
}

struct TypeFirst<'a> {
    element_type: &'a Type,
    element: &'a dyn DenseElementType,
    bytes: Vec<u8>,
}

impl TypeFirst<'_> {
    /// Reads a list of elements, or else a splat. Both may begin with `[`, because the attribute of
    /// one element may itself be an array.
    fn parse_list_or_splat(&mut self, sizes: &[i64], parser: &mut Parser<'_>) -> Result<(), Error> {
        let start = parser.position();
        let Err(error) = self.parse_nested(sizes, parser) else {
            return Ok(());
        };
        // Trying twice at each level of nested `dense` attributes would take exponential time.
        if sizes.is_empty() || core::mem::replace(&mut parser.is_retrying, true) {
            return Err(error);
        }
        self.bytes.clear();
        parser.reset(start);
        self.parse_nested(&[], parser).map_err(|_| error)?;
        parser.is_retrying = false;
        Ok(())
    }

    fn parse_nested(&mut self, sizes: &[i64], parser: &mut Parser<'_>) -> Result<(), Error> {
        let start = parser.position();
        let Some((&size, inner)) = sizes.split_first() else {
            let value = parser.parse_attribute()?;
            parser.charge_storage(self.element.dense_element_bit_size().div_ceil(8))?;
            let appended =
                append_attribute(self.element_type, self.element, &value, &mut self.bytes);
            return appended.map_err(|error| error.at(start));
        };
        parser.expect("[")?;
        let mut found = 0;
        let mut has_more = !parser.eat_byte(b']');
        while has_more {
            parser.enter()?;
            let item = self.parse_nested(inner, parser);
            parser.leave();
            item?;
            found += 1;
            has_more = parser.list_continues(b']')?;
        }
        if found != size {
            return Err(error!("expected {size} elements in this list, found {found}").at(start));
        }
        Ok(())
    }
}

/// Writes the elements in nested lists. Of a splat, it writes only the one value.
fn print_nested(
    sizes: &[i64],
    count: u64,
    is_splat: bool,
    printer: &mut Printer,
    print: &dyn Fn(u64, &mut Printer),
) {
    if is_splat {
        return print(0, printer);
    }
    let repeat =
        |byte, times, printer: &mut Printer| printer.out.resize(printer.out.len() + times, byte);
    let mut ended = sizes.len();
    for index in 0..count {
        if index > 0 {
            printer.write(", ");
        }
        repeat(b'[', ended, printer);
        print(index, printer);
        let mut period = 1;
        let ends_here = |&&size: &&i64| {
            period *= size as u64;
            (index + 1) % period == 0
        };
        ended = sizes.iter().rev().take_while(ends_here).count();
        repeat(b']', ended, printer);
    }
}

impl DenseElementsAttr {
    pub(super) fn print_to(&self, printer: &mut Printer) {
        printer.write("dense<");
        if let Some(literals) = Literals::of(self.element_type()) {
            self.print_literal(&literals, true, printer);
            printer.write(">");
            return printer.print_trailing_type(&self.ty());
        }
        printer.print_type(&self.ty());
        printer.write(" : ");
        if let Some(element) = self.element_type().cast::<dyn DenseElementType>() {
            let is_splat = self.is_splat() || (self.element_size == 0 && !self.is_empty());
            print_nested(self.sizes(), self.len(), is_splat, printer, &|index, printer| {
                printer.print_attribute(&element.convert_to_attribute(self.element_bytes(index)));
            });
        }
        printer.write(">");
    }

    /// Writes builtin numbers in nested lists, even if they are all the same.
    pub(super) fn print_each(&self, printer: &mut Printer) {
        if let Some(literals) = Literals::of(self.element_type()) {
            print_nested(self.sizes(), self.len(), false, printer, &|index, printer| {
                literals.print(self.element_bytes(index), printer);
            });
        }
    }

    pub(super) fn print_literal(
        &self,
        literals: &Literals,
        allows_hex: bool,
        printer: &mut Printer,
    ) {
        if self.is_splat() || self.len() <= MAX_LISTED || !allows_hex {
            return print_nested(
                self.sizes(),
                self.len(),
                self.is_splat(),
                printer,
                &|index, printer| {
                    literals.print(self.element_bytes(index), printer);
                },
            );
        }
        printer.write("\"0x");
        if literals.packs_bits() {
            for bits in self.as_bytes().chunks(8) {
                printer.print_hex_byte(bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit));
            }
        } else {
            printer.out.reserve(2 * self.as_bytes().len() + 64);
            self.as_bytes().iter().for_each(|&byte| printer.print_hex_byte(byte));
        }
        printer.write("\"");
    }
}

impl DenseStringElementsAttr {
    pub(super) fn print_to(&self, printer: &mut Printer) {
        printer.write("dense<");
        self.print_literal(printer);
        printer.write(">");
        printer.print_trailing_type(&self.ty());
    }

    pub(super) fn print_literal(&self, printer: &mut Printer) {
        let strings = self.strings();
        print_nested(
            self.sizes(),
            strings.len() as u64,
            self.is_splat(),
            printer,
            &|index, printer| {
                printer.print(&strings[index as usize]);
            },
        );
    }
}
