//! The attrgen compiler.
