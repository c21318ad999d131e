//! Divides an operation's operands, results, regions or successors among the groups of its table.

use std::ops::Range;

use attrgen_runtime::dialect::builtin::DenseI32ArrayAttr;
use attrgen_runtime::dialect::{Argument, Count, Error};

use crate::ffi::View;
use crate::row::Row;

pub(crate) struct Groups {
    pub(crate) noun: &'static str,
    pub(crate) arguments: Vec<Argument>,
    /// The index of the attribute that has each group's size. Without one, all the groups that vary
    /// have the same size.
    sizes: Option<usize>,
}

impl Groups {
    pub(crate) fn new(
        noun: &'static str,
        arguments: impl Iterator<Item = Argument>,
        sizes: Option<usize>,
    ) -> Self {
        Self { noun, arguments: arguments.collect(), sizes }
    }

    /// The indices that each group has, of `total` values.
    pub(crate) fn divide(
        &self,
        total: usize,
        row: &Row,
        view: &View<'_>,
    ) -> Result<Vec<Range<usize>>, Error> {
        let stated = self.sizes.map(|index| self.stated_sizes(total, index, row, view));
        let stated = stated.transpose()?;
        let varying = if stated.is_some() { 0 } else { self.varying_size(total)? };
        let (mut ranges, mut start) = (Vec::with_capacity(self.arguments.len()), 0);
        for (index, argument) in self.arguments.iter().enumerate() {
            let size = match &stated {
                Some(sizes) => sizes[index],
                None if argument.count() == Count::One => 1,
                None => varying,
            };
            let wanted = match argument.count() {
                Count::One if size != 1 => "one value",
                Count::Optional if size > 1 => "at most one value",
                _ => "",
            };
            if !wanted.is_empty() {
                let group = self.describe(index, start);
                return Err(format!("{group} takes {wanted}, but got {size}").into());
            }
            ranges.push(start..start + size);
            start += size;
        }
        Ok(ranges)
    }

    /// As in "operand #2 (`wefts`)", for the value at `position`.
    pub(crate) fn describe(&self, group: usize, position: usize) -> String {
        match self.arguments[group].name() {
            "" => format!("{} #{position}", self.noun),
            name => format!("{} #{position} (`{name}`)", self.noun),
        }
    }

    fn varying_size(&self, total: usize) -> Result<usize, Error> {
        let fixed = self.arguments.iter().filter(|each| each.count() == Count::One).count();
        let (varying, noun) = (self.arguments.len() - fixed, self.noun);
        let plural = if fixed == 1 { "" } else { "s" };
        let message = match total.checked_sub(fixed) {
            Some(0) => return Ok(0),
            _ if varying == 0 => format!("requires {fixed} {noun}{plural}, but has {total}"),
            None => format!("requires at least {fixed} {noun}{plural}, but has {total}"),
            Some(rest) if rest % varying == 0 => return Ok(rest / varying),
            Some(rest) => {
                format!("cannot share {rest} of its {noun}s evenly among {varying} groups")
            }
        };
        Err(message.into())
    }

    fn stated_sizes(
        &self,
        total: usize,
        attribute: usize,
        row: &Row,
        view: &View<'_>,
    ) -> Result<Vec<usize>, Error> {
        let sizes = segment_sizes(total, self.noun, attribute, row, view)?;
        if sizes.len() != self.arguments.len() {
            let (name, wanted) = (row.attribute_names[attribute], self.arguments.len());
            return Err(
                format!("'{name}' must have {wanted} sizes, but has {}", sizes.len()).into()
            );
        }
        Ok(sizes)
    }
}

/// The sizes in one of the operation's attributes, which must add up to `total`.
pub(crate) fn segment_sizes(
    total: usize,
    noun: &str,
    attribute: usize,
    row: &Row,
    view: &View<'_>,
) -> Result<Vec<usize>, Error> {
    let name = row.attribute_names[attribute];
    let value = view.attributes.items()[attribute].get().map(|it| row.values.attribute(it));
    let array = (value.transpose()?.as_ref().and_then(DenseI32ArrayAttr::of))
        .ok_or_else(|| format!("requires attribute '{name}', an `array<i32: ...>`"))?;
    let sizes = array.iter().map(usize::try_from).collect::<Result<Vec<_>, _>>();
    let sizes = sizes.map_err(|_| format!("'{name}' cannot have a negative size"))?;
    match sizes.iter().sum::<usize>() {
        sum if sum == total => Ok(sizes),
        sum => Err(format!("the {noun} count is {total}, but '{name}' adds up to {sum}").into()),
    }
}
