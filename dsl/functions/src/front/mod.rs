//! Front ends: from each kind of input to the model. None knows a back end.

pub mod defs;
pub mod intrinsics;
pub mod ll;
pub mod omp;
