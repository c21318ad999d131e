//! Keeps the rows that have been lowered. They depend on no module, so each thread has one cache.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::any::Any;
use core::cell::RefCell;
use core::fmt::Display;

use super::lower::Lowered;
use crate::glue::callee::{CalleeType, Source};
use crate::glue::memo::Memo;
use crate::ir::Error;
use crate::table::Profiles;

/// A compiler uses few targets and choices of profiles at a time, and the search stays short.
const MOST_SETTINGS: usize = 16;

/// The rows for each target and choice of profiles.
#[derive(Default)]
pub struct Cache(RefCell<Vec<Setting>>);

struct Setting {
    /// Of a type that this crate cannot name.
    triple: Box<dyn Any>,
    profiles: Profiles,
    rows: Memo<Lowered>,
}

impl Cache {
    /// A signature that was made at run time is not kept, since a JIT can make any number of them.
    ///
    /// # Errors
    ///
    /// As for [`Lowered::new`].
    pub fn lowered<Triple: Any + Clone + Display + PartialEq>(
        &self,
        triple: &Triple,
        ty: impl CalleeType,
        profiles: Profiles,
    ) -> Result<Rc<Lowered>, Error> {
        let source = ty.__source()?;
        let lower = || Lowered::of(&triple.to_string(), source, profiles);
        let Source::Row(key, _) = source else { return lower().map(Rc::new) };
        let mut settings = self.0.borrow_mut();
        let is_same =
            |it: &Setting| it.triple.downcast_ref() == Some(triple) && it.profiles == profiles;
        let position = settings.iter().position(is_same).unwrap_or_else(|| {
            settings.truncate(MOST_SETTINGS - 1);
            settings.insert(
                0,
                Setting { triple: Box::new(triple.clone()), profiles, rows: Memo::new() },
            );
            0
        });
        let rows = &settings[position].rows;
        rows.row(key).map_or_else(|| Ok(rows.set_row(key, lower()?)), Ok)
    }
}
