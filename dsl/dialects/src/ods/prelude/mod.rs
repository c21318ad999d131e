//! The part of MLIR's `.td` headers that is built in, so that a dialect needs no MLIR installed.
//!
//! The files have MLIR's names for classes, arguments and fields, and none of its C++. `NOTICE`
//! gives the credit.

use std::io;
use std::path::Path;

use attrgen_tablegen::source::{Files, Text};

macro_rules! files {
    ($($path:literal,)*) => {
        &[$((concat!("mlir/", $path), include_str!($path))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "Bytecode/BytecodeOpInterface.td",
    "IR/AttrTypeBase.td",
    "IR/BuiltinAttributeInterfaces.td",
    "IR/BuiltinAttributes.td",
    "IR/BuiltinDialect.td",
    "IR/BuiltinLocationAttributes.td",
    "IR/BuiltinOps.td",
    "IR/BuiltinTypeInterfaces.td",
    "IR/BuiltinTypes.td",
    "IR/CommonAttrConstraints.td",
    "IR/CommonTypeConstraints.td",
    "IR/Constraints.td",
    "IR/DialectBase.td",
    "IR/EnumAttr.td",
    "IR/Interfaces.td",
    "IR/OpAsmInterface.td",
    "IR/OpBase.td",
    "IR/PatternBase.td",
    "IR/Properties.td",
    "IR/RegionKindInterface.td",
    "IR/SymbolInterfaces.td",
    "IR/TensorEncoding.td",
    "IR/Traits.td",
    "IR/Utils.td",
    "Interfaces/AlignmentAttrInterface.td",
    "Interfaces/CallInterfaces.td",
    "Interfaces/CastInterfaces.td",
    "Interfaces/ControlFlowInterfaces.td",
    "Interfaces/DataLayoutInterfaces.td",
    "Interfaces/DerivedAttributeOpInterface.td",
    "Interfaces/DestinationStyleOpInterface.td",
    "Interfaces/FunctionInterfaces.td",
    "Interfaces/IndexingMapOpInterface.td",
    "Interfaces/InferIntRangeInterface.td",
    "Interfaces/InferStridedMetadataInterface.td",
    "Interfaces/InferTypeOpInterface.td",
    "Interfaces/LoopLikeInterface.td",
    "Interfaces/MemOpInterfaces.td",
    "Interfaces/MemorySlotInterfaces.td",
    "Interfaces/ParallelCombiningOpInterface.td",
    "Interfaces/RuntimeVerifiableOpInterface.td",
    "Interfaces/ShapedOpInterfaces.td",
    "Interfaces/SideEffectInterfaceBase.td",
    "Interfaces/SideEffectInterfaces.td",
    "Interfaces/SubsetOpInterface.td",
    "Interfaces/TilingInterface.td",
    "Interfaces/ValueBoundsOpInterface.td",
    "Interfaces/VectorInterfaces.td",
    "Interfaces/ViewLikeInterface.td",
    "Pass/PassBase.td",
    "Rewrite/PassUtil.td",
    "Transforms/DialectInlinerInterface.td",
];

/// The built-in headers, under the names that `include` gives them.
pub struct Prelude;

impl Files for Prelude {
    fn read(&self, path: &Path) -> io::Result<Text> {
        let found = FILES.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|&(_, text)| text.into()).ok_or(io::ErrorKind::NotFound.into())
    }
}
