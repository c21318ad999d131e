//! Runtime functions and their LLVM attributes.
