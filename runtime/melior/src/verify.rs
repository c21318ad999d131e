//! Holds an operation against its row of the table. MLIR puts the operation's name before each
//! message.

use std::ops::Range;

use attrgen_runtime::dialect::{Count, Error};

use crate::ffi::{Handle, View};
use crate::groups::Groups;
use crate::row::Row;
use crate::rules::Subject;

pub(crate) fn operation(row: &Row, view: &View<'_>) -> Result<(), Error> {
    let operands = types(&row.operands, view.operand_types.items(), row, view)?;
    let results = types(&row.results, view.result_types.items(), row, view)?;
    attributes(row, view)?;
    regions(row, view)?;
    row.successors.divide(view.successor_count, row, view)?;
    let subject = Subject { row, view, operands, results };
    row.operation.rules().iter().try_for_each(|rule| subject.obeys(rule))
}

/// Returns the indices of each group.
fn types(
    groups: &Groups,
    types: &[Handle],
    row: &Row,
    view: &View<'_>,
) -> Result<Vec<Range<usize>>, Error> {
    let ranges = groups.divide(types.len(), row, view)?;
    for (group, range) in ranges.iter().enumerate() {
        let constraint = groups.arguments[group].constraint();
        for position in range.clone().filter(|_| !constraint.admits_all()) {
            let ty = row.values.ty(types[position])?;
            if !constraint.admits_type(&ty) {
                let (what, summary) = (groups.describe(group, position), constraint.summary());
                return Err(format!("{what} must be {summary}, but got '{ty:.200}'").into());
            }
        }
    }
    Ok(ranges)
}

fn attributes(row: &Row, view: &View<'_>) -> Result<(), Error> {
    for (argument, value) in row.attributes.iter().zip(view.attributes.items()) {
        let (name, constraint) = (argument.name(), argument.constraint());
        match value.get() {
            None if argument.count() == Count::One => {
                return Err(format!("requires attribute '{name}'").into());
            }
            Some(value) if !constraint.admits_all() => {
                let value = row.values.attribute(value)?;
                if !constraint.admits_attribute(&value) {
                    return Err(format!(
                        "attribute '{name}' failed to satisfy constraint: {}, but got '{value:.200}'",
                        constraint.summary()
                    )
                    .into());
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn regions(row: &Row, view: &View<'_>) -> Result<(), Error> {
    let counts = view.block_counts.items();
    for (group, range) in row.regions.divide(counts.len(), row, view)?.into_iter().enumerate() {
        let constraint = row.regions.arguments[group].constraint();
        if let Some(position) = range.into_iter().find(|&at| !constraint.admits_blocks(counts[at]))
        {
            let (what, summary) = (row.regions.describe(group, position), constraint.summary());
            return Err(format!("{what} failed to verify constraint: {summary}").into());
        }
    }
    Ok(())
}
