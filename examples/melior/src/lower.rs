//! Lowers `fixed` to `arith`. A decimal becomes an `i64`: its value times its scale.

use std::iter::successors;

use attrgen_melior::Bridge;
use attrgen_runtime::dialect::Type;
use attrgen_runtime::dialect::builtin::IntegerAttr;
use melior::dialect::arith;
use melior::ir::operation::{OperationLike, OperationMutLike, OperationRef};
use melior::ir::{BlockLike, BlockRef, Module, Operation, RegionLike, Value, ValueLike};
use melior::{Context, IrRewriter};

use crate::Error;
use crate::fixed::{DecimalType, RatioAttr};

pub fn lower<'c>(
    context: &'c Context,
    bridge: &Bridge<'c>,
    module: &mut Module<'c>,
) -> Result<(), Error> {
    let blocks = blocks_in(module.body());
    // An operation finds its scale in the types of its values, so those change last.
    for &block in &blocks {
        for operation in operations_of(block) {
            let name = operation.name();
            if let Some(name) = name.as_string_ref().as_str()?.strip_prefix("fixed.") {
                Lowering { context, bridge, block, operation }.replace(name)?;
            }
        }
    }
    blocks.into_iter().try_for_each(|block| change_types(bridge, block))
}

/// The block, and those in it at any depth.
fn blocks_in<'c, 'a>(block: BlockRef<'c, 'a>) -> Vec<BlockRef<'c, 'a>> {
    let mut blocks = vec![block];
    for operation in operations_of(block) {
        for region in operation.regions() {
            let inner = successors(region.first_block(), BlockLike::next_in_region);
            blocks.extend(inner.flat_map(blocks_in));
        }
    }
    blocks
}

fn operations_of<'c, 'a>(block: BlockRef<'c, 'a>) -> Vec<OperationRef<'c, 'a>> {
    successors(block.first_operation(), OperationLike::next_in_block).collect()
}

struct Lowering<'c, 'a> {
    context: &'c Context,
    bridge: &'a Bridge<'c>,
    block: BlockRef<'c, 'a>,
    operation: OperationRef<'c, 'a>,
}

impl<'c, 'a> Lowering<'c, 'a> {
    fn replace(&self, name: &str) -> Result<(), Error> {
        let (operation, location) = (self.operation, self.operation.location());
        let result = Value::from(operation.result(0)?);
        let operand = |index| operation.operand(index);
        let times = |left, right| self.insert(arith::muli(left, right, location));
        let over = |left, right| self.insert(arith::divsi(left, right, location));
        let new = match name {
            "constant" => {
                let value = operation.attribute("value")?;
                self.constant(self.bridge.read_attribute_as::<RatioAttr>(value)?.scaled())?
            }
            "add" => self.insert(arith::addi(operand(0)?, operand(1)?, location))?,
            "mul" => over(times(operand(0)?, operand(1)?)?, self.scale_of(result)?)?,
            "div" => over(times(operand(0)?, self.scale_of(result)?)?, operand(1)?)?,
            "from_int" => times(operand(0)?, self.scale_of(result)?)?,
            "truncate" => over(operand(0)?, self.scale_of(operand(0)?)?)?,
            _ => return Err(format!("`fixed.{name}` has no lowering").into()),
        };
        new.set_type(result.r#type());
        IrRewriter::new(self.context).as_rewriter_base().replace_op_with_values(operation, &[new]);
        Ok(())
    }

    fn scale_of(&self, value: Value<'c, '_>) -> Result<Value<'c, 'a>, Error> {
        self.constant(self.bridge.read_type_as::<DecimalType>(value.r#type())?.scale())
    }

    fn constant(&self, value: i64) -> Result<Value<'c, 'a>, Error> {
        let value = self.bridge.attribute(IntegerAttr::from(value))?;
        self.insert(arith::constant(self.context, value, self.operation.location()))
    }

    fn insert(&self, new: Operation<'c>) -> Result<Value<'c, 'a>, Error> {
        Ok(self.block.insert_operation_before(self.operation, new).result(0)?.into())
    }
}

/// Puts `i64` for each decimal in the types of a block's values, and in those of its functions.
fn change_types<'c>(bridge: &Bridge<'c>, block: BlockRef<'c, '_>) -> Result<(), Error> {
    let lowered = |ty: &Type| ty.is::<DecimalType>().then_some(Type::I64);
    let change = |value: Value<'c, '_>| -> Result<(), Error> {
        value.set_type(bridge.ty(bridge.read_type(value.r#type())?.replace_types(lowered)?)?);
        Ok(())
    };
    for index in 0..block.argument_count() {
        change(block.argument(index)?.into())?;
    }
    for mut operation in successors(block.first_operation_mut(), OperationLike::next_in_block_mut) {
        operation.results().try_for_each(|result| change(result.into()))?;
        if let Ok(signature) = operation.attribute("function_type") {
            let signature = bridge.read_attribute(signature)?.replace_types(lowered)?;
            operation.set_attribute("function_type", bridge.attribute(signature)?);
        }
    }
    Ok(())
}
