//! What every generated table can be asked.

use attrgen_speculatability::Speculatability;

use super::format::{Table, flag};
use super::present::FunctionRow;
use super::profiles::Profiles;
use super::row::Row;
use super::variant::Variant;
use crate::ir::{Attributes, Declaration, Error, Signature, Slot};
use crate::targets::Target;

/// The call that answers where the rows of a function differ.
const WITH_A_VIEW: &str = "View::new(profiles, target).function(…)";

#[inline]
fn variant<R: Runtime>(function: R) -> Variant {
    R::TABLE.variant(function.index())
}

/// The functions of one runtime. attrgen implements this for the enum that lists them.
///
/// A question that takes no target panics where its answer depends on one. Ask a
/// [`View`](super::View) then, or pass [`profiles.on(&target)`](Profiles::on).
pub trait Runtime: Copy + 'static {
    /// Every function, in the order of declaration.
    const ALL: &'static [Self];

    /// How many there are.
    const COUNT: usize = Self::ALL.len();

    #[doc(hidden)]
    const TABLE: &'static Table;

    /// Its position in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    #[doc(hidden)]
    #[inline]
    fn __at(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// The function with this symbol. It allocates nothing.
    #[inline]
    fn from_name(symbol: &str) -> Option<Self> {
        Self::__at(Self::TABLE.find(symbol)?)
    }

    /// The profile with this name, as a command line might give it.
    fn profile(name: &str) -> Option<Profiles> {
        Self::TABLE.profile(name)
    }

    /// Its symbol.
    #[track_caller]
    fn name(self) -> &'static str {
        variant(self).symbol(WITH_A_VIEW)
    }

    /// Its types.
    #[track_caller]
    fn signature(self) -> Signature {
        let signature = variant(self).of_all_rows("signature", WITH_A_VIEW, Row::signature);
        signature.expect("a function whose `when` never holds has no signature")
    }

    /// The types of the row whose `when` holds, or else [`Error::Absent`].
    fn signature_on(self, profiles: Profiles, target: &Target) -> Result<Signature, Error> {
        Ok(variant(self).on(&profiles, target)?.signature())
    }

    /// Whether it has no `when`, or one that holds.
    #[inline]
    fn is_present(self, profiles: Profiles, target: &Target) -> bool {
        variant(self).is_present(&profiles, target)
    }

    /// The name of a parameter, counted from 0, if it has one.
    #[track_caller]
    fn parameter_name(self, index: usize) -> Option<&'static str> {
        variant(self).of_all_rows("parameter_name", WITH_A_VIEW, |row| row.parameter_name(index))?
    }

    /// The attributes that the definitions give a slot, as LLVM 22 spells them. Where the function
    /// is absent, there are none.
    #[track_caller]
    fn attributes(self, slot: Slot, profiles: Profiles) -> Attributes {
        variant(self)
            .under(&profiles, "attributes", |row| row.public_attributes(slot))
            .unwrap_or_default()
    }

    /// The declaration for a target, with its `signext` and `zeroext`, its structs lowered and its
    /// LLVM's spellings. It fails for what that target or version cannot say, and where it is
    /// absent.
    fn declaration(self, profiles: Profiles, target: &Target) -> Result<Declaration, Error> {
        FunctionRow::new(variant(self), &profiles, target)?.declaration()
    }

    /// Merges the table's attributes into a declaration's, as [`Declaration::append`] does, and
    /// under the definitions' own `conflict` rules too. The declaration may spell a struct in
    /// another way, if that travels alike. After an error `existing` is as it was.
    fn append(
        self,
        existing: &mut Declaration,
        profiles: Profiles,
        target: &Target,
    ) -> Result<(), Error> {
        FunctionRow::new(variant(self), &profiles, target)?.append(existing)
    }

    /// Whether a call may run where the program would not have reached it: it is `speculatable`.
    #[inline]
    #[track_caller]
    fn speculatability(self, profiles: Profiles) -> Speculatability {
        match variant(self)
            .under(&profiles, "speculatability", |row| row.has_flag(flag::SPECULATABLE))
        {
            Some(true) => Speculatability::Speculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }

    /// Whether it is speculatable and touches no memory, as the set `Pure` makes it.
    #[inline]
    #[track_caller]
    fn is_pure(self, profiles: Profiles) -> bool {
        variant(self).under(&profiles, "is_pure", |row| row.has_flag(flag::PURE)) == Some(true)
    }
}

/// The items of [`Runtime`] that list the variants, without naming one. rustc spends time in
/// proportion to an enum's size on each mention of a variant: 8 s in all for 20,000.
///
/// Only generated code may use it, on a `#[repr(u32)]` enum that it declares with `$count` plain
/// variants. As a macro of this crate, it is exempt from the user's `unsafe_code` lint.
#[doc(hidden)]
#[macro_export]
macro_rules! __numbered_variants {
    ($count:literal) => {
        const COUNT: usize = $count;

        #[allow(long_running_const_eval)]
        const ALL: &'static [Self] = &{
            let (mut numbers, mut index) = ([0u32; $count], 0);
            while index < $count {
                numbers[index] = index as u32;
                index += 1;
            }
            // SAFETY: Each number below the count is a variant, which rustc checks in a constant.
            unsafe { ::core::mem::transmute::<[u32; $count], [Self; $count]>(numbers) }
        };

        #[inline]
        fn __at(index: usize) -> ::core::option::Option<Self> {
            // SAFETY: Each number below the count is a variant.
            (index < $count).then(|| unsafe { ::core::mem::transmute::<u32, Self>(index as u32) })
        }
    };
}
