//! MLIR attributes and types.
