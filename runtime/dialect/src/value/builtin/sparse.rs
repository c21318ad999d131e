//! `sparse<...>`: the elements that are not zero, with their indices.

use alloc::vec;
use alloc::vec::Vec;

use super::dense::StaticShape;
use super::dense_text::{Literal, Literals, parse_static_type};
use super::scalars::typed_attributes;
use super::{
    DenseElementsAttr, DenseStringElementsAttr, ElementsAttr, RankedTensorType, TypedAttr,
};
use crate::error::error;
use crate::{Attribute, Error, Parser, Printer, Type};

/// `sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SparseElementsAttr {
    ty: Type,
    indices: DenseElementsAttr,
    values: Attribute,
}

builtin!(
    SparseElementsAttr: Attribute, "sparse_elements", "a `sparse` attribute", ElementsAttr;
    holds ty values
);
typed_attributes!(SparseElementsAttr);

impl ElementsAttr for SparseElementsAttr {}

impl SparseElementsAttr {
    /// `indices` has a row of `i64` for each value. `values` is a one-dimensional
    /// [`DenseElementsAttr`] of builtin numbers, or a [`DenseStringElementsAttr`].
    pub fn new(ty: Type, indices: DenseElementsAttr, values: Attribute) -> Result<Self, Error> {
        let shape = StaticShape::of(&ty)?;
        let has_literals = |dense: &DenseElementsAttr| Literals::of(dense.element_type()).is_some();
        if !values.downcast_ref().is_some_and(has_literals)
            && !values.is::<DenseStringElementsAttr>()
        {
            return Err("expected the values to be dense numbers or strings".into());
        }
        let values_type = values.ty().unwrap_or(Type::NONE);
        let values_shape = StaticShape::of(&values_type)?;
        if values_shape.element_type != shape.element_type || *indices.element_type() != Type::I64 {
            return Err(error!("expected `i64` indices and `{}` values", shape.element_type));
        }
        let rank = shape.sizes.len() as i64;
        match (indices.sizes(), values_shape.sizes) {
            (&[rows, columns], &[count]) if rows == count && columns == rank => {}
            (&[rows], &[count]) if rows == count && rank == 1 => {}
            (indices, values) => {
                return Err(error!(
                    "expected an index of {rank} numbers for each value, \
                     found indices in the shape {indices:?} and values in the shape {values:?}"
                ));
            }
        }
        let checked = if indices.is_splat() { shape.sizes.len() } else { usize::MAX };
        for (index, &size) in indices.values::<i64>()?.zip(shape.sizes.iter().cycle()).take(checked)
        {
            if !(0..size).contains(&index) {
                return Err(error!("the index {index} is outside a dimension of the size {size}"));
            }
        }
        let count = values_shape.sizes[0];
        let repeats = (indices.is_splat() || rank == 0) && is_splat(&values);
        if count == 0 || repeats {
            return Self::with_rows(ty.clone(), &indices, &values, count.min(1));
        }
        Ok(Self { ty, indices, values })
    }

    /// MLIR's text for no value, or for one that is repeated at one index, does not tell the shape
    /// of the indices. So these get the shape that the text is read with.
    fn with_rows(
        ty: Type,
        indices: &DenseElementsAttr,
        values: &Attribute,
        rows: i64,
    ) -> Result<Self, Error> {
        let shape = StaticShape::of(&ty)?;
        let (rank, kept) = (shape.sizes.len(), rows as usize);
        let index: Vec<i64> = indices.values()?.take(kept * rank).collect();
        let index_type = RankedTensorType::new(vec![rows, rank as i64], Type::I64)?;
        let indices = DenseElementsAttr::from_values(index_type.into(), &index)?;
        let value_type = RankedTensorType::new(vec![rows], shape.element_type)?.into();
        let values = match values.downcast_ref::<DenseElementsAttr>() {
            Some(numbers) => {
                DenseElementsAttr::from_bytes(value_type, numbers.as_bytes().repeat(kept))?.into()
            }
            None => {
                let strings =
                    values.downcast_ref().map_or(&[][..], DenseStringElementsAttr::strings);
                DenseStringElementsAttr::new(value_type, strings[..kept].to_vec())?.into()
            }
        };
        Ok(Self { ty, indices, values })
    }

    /// The index of each value.
    pub fn indices(&self) -> &DenseElementsAttr {
        &self.indices
    }

    /// The values.
    pub fn values(&self) -> &Attribute {
        &self.values
    }

    pub(super) fn parse_rest(parser: &mut Parser<'_>) -> Result<Attribute, Error> {
        parser.expect("<")?;
        let mut literals = None;
        if !parser.eat(">") {
            if parser.is_string_next() {
                return Err(parser.expected("indices"));
            }
            let indices = Literal::scan(parser)?;
            parser.expect(",")?;
            literals = Some((indices, Literal::scan(parser)?));
            parser.expect(">")?;
        }
        Self::build(parse_static_type(parser)?, literals, parser)
    }

    fn build(
        ty: Type,
        literals: Option<(Literal, Literal)>,
        parser: &mut Parser<'_>,
    ) -> Result<Attribute, Error> {
        let shape = StaticShape::of(&ty)?;
        let rows = i64::from(literals.is_some());
        let (indices, values) =
            literals.unwrap_or((Literal::empty(parser), Literal::empty(parser)));
        let sizes_or = |literal: &Literal, sizes| match literal.sizes.is_empty() {
            true => sizes,
            false => literal.sizes.clone(),
        };
        let index_sizes = sizes_or(&indices, vec![rows, shape.sizes.len() as i64]);
        let value_sizes = sizes_or(&values, vec![index_sizes[0]]);
        let indices =
            indices.build(RankedTensorType::new(index_sizes, Type::I64)?.into(), parser)?;
        let values =
            values.build(RankedTensorType::new(value_sizes, shape.element_type)?.into(), parser)?;
        let indices = indices.downcast_ref().cloned().ok_or("expected integers as indices")?;
        Ok(Self::new(ty, indices, values)?.into())
    }

    fn print_to(&self, printer: &mut Printer) {
        let print_numbers = |dense: &DenseElementsAttr, allows_hex, printer: &mut Printer| {
            if let Some(literals) = Literals::of(dense.element_type()) {
                dense.print_literal(&literals, allows_hex, printer);
            }
        };
        printer.write("sparse<");
        let rows = self.indices.sizes()[0];
        if rows > 0 {
            // One number for all indices stands for one row, and no number for none.
            match (rows, self.indices.is_splat()) {
                _ if self.indices.is_empty() => {
                    printer
                        .print_display(&format_args!("[{}]", vec!["[]"; rows as usize].join(", ")));
                }
                (2.., true) => self.indices.print_each(printer),
                _ => print_numbers(&self.indices, false, printer),
            }
            printer.write(", ");
            if let Some(numbers) = self.values.downcast_ref() {
                print_numbers(numbers, true, printer);
            } else if let Some(strings) = self.values.downcast_ref::<DenseStringElementsAttr>() {
                strings.print_literal(printer);
            }
        }
        printer.write(">");
        printer.print_trailing_type(&self.ty);
    }
}

fn is_splat(values: &Attribute) -> bool {
    values.cast::<dyn ElementsAttr>().is_some_and(ElementsAttr::is_splat)
}
