//! `array<i32: 1, 2>`: a flat list of numbers.

use alloc::vec::Vec;

use super::element::{Numeric, check_element};
use super::{DenseElementType, Element};
use crate::error::error;
use crate::{Attribute, Error, Parser, Printer, Type};

/// `array<i32: 1, 2>`. The elements are `i1`, or integers or floats of whole bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArrayAttr {
    element_type: Type,
    len: usize,
    bytes: Vec<u8>,
}

builtin!(DenseArrayAttr: Attribute, "dense_array", "an `array<...>`"; holds element_type; weighs bytes);

impl DenseArrayAttr {
    /// Fails if an array cannot hold `element_type`, or if that type does not match `T`.
    pub fn from_values<T: Element>(element_type: Type, values: &[T]) -> Result<Self, Error> {
        numeric(&element_type)?;
        check_element::<T>(&element_type)?;
        Ok(Self::from_matching(element_type, values))
    }

    pub(super) fn from_matching<T: Element>(element_type: Type, values: &[T]) -> Self {
        let mut bytes = Vec::with_capacity(size_of_val(values));
        values.iter().for_each(|value| value.append_bytes(&mut bytes));
        Self { element_type, len: values.len(), bytes }
    }

    /// Builds it from attributes of the element type.
    pub fn from_attributes(element_type: Type, values: &[Attribute]) -> Result<Self, Error> {
        numeric(&element_type)?;
        let element = element_type.cast().ok_or("expected an integer or a float type")?;
        let mut bytes = Vec::new();
        for value in values {
            super::dense::append_attribute(&element_type, element, value, &mut bytes)?;
        }
        Ok(Self { element_type, len: values.len(), bytes })
    }

    /// The type of the elements.
    pub fn element_type(&self) -> &Type {
        &self.element_type
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The little-endian bytes of all elements. An `i1` takes one.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Each element as a Rust value. Fails if the element type does not match `T`.
    pub fn values<T: Element>(&self) -> Result<impl Iterator<Item = T> + '_, Error> {
        check_element::<T>(&self.element_type)?;
        Ok(self.elements().map(|bytes| T::from_bytes(bytes)))
    }

    /// Each element as an attribute.
    pub fn attributes(&self) -> impl Iterator<Item = Attribute> + '_ {
        let element = self.element_type.cast::<dyn DenseElementType>();
        self.elements().filter_map(move |bytes| Some(element?.convert_to_attribute(bytes)))
    }

    pub(super) fn elements(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let size = self.bytes.len().checked_div(self.len).unwrap_or(0);
        (0..self.len).map(move |index| &self.bytes[index * size..][..size])
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("<")?;
        let start = parser.position();
        let element_type = parser.parse_type()?;
        numeric(&element_type).map_err(|error| error.at(start))?;
        let has_elements = !parser.eat_byte(b'>');
        if has_elements {
            parser.expect(":")?;
        }
        Ok(Self::parse_elements(element_type, has_elements, b'>', parser)?.into())
    }

    /// Reads the elements, if there are any, and then `close`.
    pub(super) fn parse_elements(
        element_type: Type,
        mut has_more: bool,
        close: u8,
        parser: &mut Parser<'_>,
    ) -> Result<Self, Error> {
        let numeric = numeric(&element_type)?;
        let (mut len, mut bytes) = (0, Vec::with_capacity(if has_more { 32 } else { 0 }));
        while has_more {
            parser.charge_storage(numeric.size())?;
            match numeric {
                _ if close == b']' => {
                    parse_stripped_element(numeric, &element_type, parser, &mut bytes)?
                }
                Numeric::Integer(integer) if integer.width() == 1 && parser.is_number_next() => {
                    return Err(parser.expected("`true` or `false`"));
                }
                // Unlike everywhere else, MLIR lets a negative number wrap around here.
                Numeric::Integer(integer) if integer.is_unsigned() && parser.peek() == b'-' => {
                    Numeric::Integer(integer.as_signless()).parse(
                        &element_type,
                        parser,
                        &mut bytes,
                    )?;
                }
                _ => numeric.parse(&element_type, parser, &mut bytes)?,
            }
            len += 1;
            has_more = parser.list_continues(close)?;
        }
        Ok(Self { element_type, len, bytes })
    }

    fn print_to(&self, printer: &mut Printer) {
        printer.write("array<");
        printer.print_type(&self.element_type);
        printer.write(if self.is_empty() { "" } else { ": " });
        self.print_elements(printer);
        printer.write(">");
    }

    pub(super) fn print_elements(&self, printer: &mut Printer) {
        let Some(numeric) = Numeric::of(&self.element_type) else {
            return;
        };
        for (index, bytes) in self.elements().enumerate() {
            if index > 0 {
                printer.write(", ");
            }
            numeric.print(bytes, printer);
        }
    }
}

/// Reads an element of the short form `[1, 2]`. There an integer follows the rules for a parameter
/// of the same width, such as an `int32_t`.
fn parse_stripped_element(
    numeric: Numeric,
    ty: &Type,
    parser: &mut Parser<'_>,
    bytes: &mut Vec<u8>,
) -> Result<(), Error> {
    match numeric {
        Numeric::Float(_) => return numeric.parse(ty, parser, bytes),
        Numeric::Integer(integer) if integer.width() == 1 => {
            bytes.push(parser.parse_bool()?.into())
        }
        Numeric::Integer(integer) => {
            let value = parser.parse_machine_integer(integer.width(), true)?;
            bytes.extend_from_slice(&value.to_le_bytes()[..numeric.size()]);
        }
    }
    Ok(())
}

fn numeric(ty: &Type) -> Result<Numeric, Error> {
    Numeric::of(ty)
        .filter(|numeric| *ty != Type::INDEX && (numeric.width() == 1 || numeric.width() % 8 == 0))
        .ok_or_else(|| {
            error!("expected `i1`, or an integer or a float type of whole bytes, found `{ty:.200}`")
        })
}
