//! The bridge against real MLIR. All tests are in one program, because linking MLIR is slow.

mod dock;
mod fixture;
mod loading;
mod operations;
mod passes;
mod syntax;
mod values;
