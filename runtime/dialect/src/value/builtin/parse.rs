//! Picks the kind of an attribute or a type by its first token.

use super::{
    AffineMapAttr, ArrayAttr, ComplexType, DenseArrayAttr, DenseResourceElementsAttr,
    DictionaryAttr, DistinctAttr, FunctionType, IntegerAttr, IntegerSetAttr, IntegerType,
    LocationAttr, SparseElementsAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, TokenType,
    TupleType, TypeAttr, UnitAttr, VectorType, dense_text, memref, scalars, shaped,
};
use crate::value::ty::Scalar;
use crate::{Attribute, Error, FloatKind, Parser, Type};

/// Reads the rest of a value. Calling through a pointer keeps the frames of the recursion small.
type Rest<T> = fn(&mut Parser<'_>) -> Result<T, Error>;

fn attribute_keyword(word: &str) -> Option<Rest<Attribute>> {
    Some(match word {
        "true" => |_| Ok(IntegerAttr::from(true).into()),
        "false" => |_| Ok(IntegerAttr::from(false).into()),
        "unit" => |_| Ok(UnitAttr.into()),
        "array" => DenseArrayAttr::parse_rest,
        "dense" => dense_text::parse_rest,
        "dense_resource" => DenseResourceElementsAttr::parse_rest,
        "sparse" => SparseElementsAttr::parse_rest,
        "strided" => StridedLayoutAttr::parse_rest,
        "affine_map" => AffineMapAttr::parse_rest,
        "affine_set" => IntegerSetAttr::parse_rest,
        "distinct" => DistinctAttr::parse_rest,
        "loc" => LocationAttr::parse_rest,
        _ => return None,
    })
}

fn type_keyword(word: &str) -> Option<Rest<Type>> {
    Some(match word {
        "tensor" => shaped::parse_tensor_rest,
        "vector" => VectorType::parse_rest,
        "memref" => memref::parse_rest,
        "complex" => ComplexType::parse_rest,
        "token" => |_| Ok(TokenType.into()),
        "tuple" => TupleType::parse_rest,
        _ => return None,
    })
}

#[inline]
fn scalar_keyword(word: &str) -> Option<Result<Scalar, Error>> {
    if let Some(integer) = IntegerType::from_keyword(word) {
        return Some(integer.map(Scalar::Integer));
    }
    Some(Ok(match word {
        "index" => Scalar::Index,
        "none" => Scalar::None,
        _ => Scalar::Float(FloatKind::from_name(word)?),
    }))
}

impl Parser<'_> {
    /// Reads an attribute of any kind, written in full.
    pub fn parse_attribute(&mut self) -> Result<Attribute, Error> {
        let start = self.position();
        self.enter()?;
        let rest: Rest<Attribute> = match self.peek() {
            b'#' => |parser| parser.parse_dialect_attribute(),
            b'0'..=b'9' | b'-' => scalars::parse_number,
            b'"' => StringAttr::parse_whole,
            b'[' => ArrayAttr::parse_whole,
            b'{' => DictionaryAttr::parse_whole,
            b'@' => SymbolRefAttr::parse_whole,
            _ => self.take_attribute_keyword().unwrap_or(parse_type_attribute),
        };
        let attribute = rest(self);
        self.leave();
        attribute.map_err(|error| error.at(start))
    }

    fn take_attribute_keyword(&mut self) -> Option<Rest<Attribute>> {
        let word = self.peek_keyword()?;
        let rest = attribute_keyword(word)?;
        self.skip(word.len());
        Some(rest)
    }

    /// Reads a type of any kind, written in full.
    pub fn parse_type(&mut self) -> Result<Type, Error> {
        self.parse_type_or("a type")
    }

    fn parse_type_or(&mut self, expected: &str) -> Result<Type, Error> {
        if let Some(ty) = self.take_tail_type() {
            return Ok(ty);
        }
        let start = self.position();
        let rest: Rest<Type> = match self.peek() {
            b'!' => |parser| parser.parse_dialect_type(),
            b'(' => FunctionType::parse_whole,
            _ => {
                let word = self.peek_keyword().unwrap_or("");
                if let Some(scalar) = scalar_keyword(word) {
                    self.skip(word.len());
                    return scalar.map(Type::from_scalar).map_err(|error| error.at(start));
                }
                let rest = type_keyword(word).ok_or_else(|| self.expected(expected))?;
                self.skip(word.len());
                rest
            }
        };
        self.enter()?;
        let ty = rest(self);
        self.leave();
        ty.map_err(|error| error.at(start))
    }

    /// Reads `: type`, if a colon is next.
    pub(super) fn parse_trailing_type(&mut self) -> Result<Option<Type>, Error> {
        if self.eat_byte(b':') { self.parse_type().map(Some) } else { Ok(None) }
    }

    pub(crate) fn is_attribute_next(&self) -> bool {
        matches!(self.peek(), b'#' | b'"' | b'[' | b'{' | b'@')
            || self.is_number_next()
            || self.peek_keyword().and_then(attribute_keyword).is_some()
            || self.is_type_next()
    }

    pub(crate) fn is_type_next(&self) -> bool {
        let is_type = |word| scalar_keyword(word).is_some() || type_keyword(word).is_some();
        matches!(self.peek(), b'!' | b'(') || self.peek_keyword().is_some_and(is_type)
    }
}

fn parse_type_attribute(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
    Ok(TypeAttr::new(parser.parse_type_or("an attribute")?).into())
}
