//! Tests the rules that relate an operation's arguments to each other, and to the operations around
//! it.

use std::ops::Range;

use attrgen_runtime::dialect::builtin::{ComplexType, ShapedType};
use attrgen_runtime::dialect::{Aspect, Count, Error, Rule, Type};
use melior::ir::operation::{OperationLike, OperationRef};
use melior::ir::{BlockLike, RegionLike};

use crate::ffi::View;
use crate::groups::segment_sizes;
use crate::row::Row;

/// An operation whose arguments have the counts that the table wants.
pub(crate) struct Subject<'a> {
    pub(crate) row: &'a Row,
    pub(crate) view: &'a View<'a>,
    pub(crate) operands: Vec<Range<usize>>,
    pub(crate) results: Vec<Range<usize>>,
}

/// The types of one named operand, result or attribute.
struct Named {
    types: Vec<Type>,
    is_list: bool,
}

impl Subject<'_> {
    pub(crate) fn obeys(&self, rule: &Rule) -> Result<(), Error> {
        let operation = self.view.operation.get();
        let broken = match *rule {
            Rule::Same(aspect, names) if !self.are_alike(aspect, names)? => {
                let (names, noun) = (names.join(", "), noun(aspect));
                format!("failed to verify that all of {{{names}}} have same {noun}")
            }
            Rule::ElementOf { element, container } if !self.is_element(element, container)? => {
                format!("failed to verify that `{element}` has the element type of `{container}`")
            }
            Rule::Parent(names)
                if !operation.parent_operation().is_some_and(|it| is_one_of(it, names)) =>
            {
                format!("expects parent op '{}'", names.join("' or '"))
            }
            Rule::RegionsEndIn(name) if !regions_end_in(operation, name) => {
                format!("expects regions to end with '{name}'")
            }
            Rule::Segments { operand, sizes } => return self.has_segments(operand, sizes),
            _ => return Ok(()),
        };
        Err(broken.into())
    }

    fn named(&self, name: &str) -> Result<Named, Error> {
        let (row, view) = (self.row, self.view);
        let lists = [
            (&row.operands, &self.operands, view.operand_types.items()),
            (&row.results, &self.results, view.result_types.items()),
        ];
        for (groups, ranges, types) in lists {
            if let Some(group) = groups.arguments.iter().position(|each| each.name() == name) {
                let types = types[ranges[group].clone()].iter().map(|&ty| row.values.ty(ty));
                let is_list = groups.arguments[group].count() == Count::Many;
                return Ok(Named { types: types.collect::<Result<_, _>>()?, is_list });
            }
        }
        let value = self.attribute_index(name).and_then(|at| view.attributes.items()[at].get());
        let value = value.map(|value| row.values.attribute(value)).transpose()?;
        Ok(Named { types: value.and_then(|it| it.ty()).into_iter().collect(), is_list: false })
    }

    fn attribute_index(&self, name: &str) -> Option<usize> {
        self.row.attribute_names.iter().position(|each| *each == name)
    }

    /// Variadic groups are compared item by item. Beside a single value, each item is compared to
    /// that.
    fn are_alike(&self, aspect: Aspect, names: &[&str]) -> Result<bool, Error> {
        let all = names.iter().map(|name| self.named(name)).collect::<Result<Vec<_>, _>>()?;
        let agree = |left: &Type, right: &Type| agree(aspect, left, right);
        if all.iter().all(|each| each.is_list) {
            return Ok(all.is_sorted_by(|left, right| {
                left.types.len() == right.types.len()
                    && left.types.iter().zip(&right.types).all(|(left, right)| agree(left, right))
            }));
        }
        Ok(all.iter().flat_map(|each| &each.types).is_sorted_by(|left, right| agree(left, right)))
    }

    fn is_element(&self, element: &str, container: &str) -> Result<bool, Error> {
        let (elements, containers) = (self.named(element)?.types, self.named(container)?.types);
        let held = |container: &Type| match container.downcast_ref::<ComplexType>() {
            Some(complex) => Some(complex.element_type().clone()),
            None => container.cast::<dyn ShapedType>().map(ShapedType::element_type),
        };
        Ok(containers.iter().filter_map(held).all(|held| elements.iter().all(|each| *each == held)))
    }

    fn has_segments(&self, operand: &str, sizes: &str) -> Result<(), Error> {
        let total = self.named(operand)?.types.len();
        let check =
            |index| segment_sizes(total, &format!("`{operand}`"), index, self.row, self.view);
        self.attribute_index(sizes).map(check).transpose().map(drop)
    }
}

/// Two types agree in a shape that one of them does not have, or that Rust cannot see.
fn agree(aspect: Aspect, left: &Type, right: &Type) -> bool {
    let shapes = left.cast::<dyn ShapedType>().zip(right.cast::<dyn ShapedType>());
    let ranked = shapes.filter(|(left, right)| left.has_rank() && right.has_rank());
    let element =
        |ty: &Type| ty.cast::<dyn ShapedType>().map_or(ty.clone(), |it| it.element_type());
    match aspect {
        Aspect::Type => left == right,
        Aspect::ElementType => element(left) == element(right),
        Aspect::Shape => ranked.is_none_or(|(left, right)| left.shape() == right.shape()),
        Aspect::Rank => {
            ranked.is_none_or(|(left, right)| left.shape().len() == right.shape().len())
        }
        Aspect::ElementCount => {
            let counts =
                ranked.and_then(|(left, right)| left.element_count().zip(right.element_count()));
            counts.is_none_or(|(left, right)| left == right)
        }
    }
}

fn noun(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Type => "type",
        Aspect::ElementType => "element type",
        Aspect::Shape => "shape",
        Aspect::Rank => "rank",
        Aspect::ElementCount => "element count",
    }
}

fn is_one_of(operation: OperationRef<'_, '_>, names: &[&str]) -> bool {
    operation.name().as_string_ref().as_str().is_ok_and(|name| names.contains(&name))
}

fn regions_end_in(operation: OperationRef<'_, '_>, name: &str) -> bool {
    let mut blocks = operation.regions().filter_map(|region| region.first_block());
    blocks.all(|block| {
        let operations = std::iter::successors(block.first_operation(), |it| it.next_in_block());
        operations.last().is_some_and(|last| is_one_of(last, &[name]))
    })
}
