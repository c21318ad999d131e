//! What every generated table can be asked.

use attrgen_speculatability::Speculatability;

use super::table::Table;
use super::{Attributes, Declaration, Error, Profiles, Signature, Slot, Target, rules};

/// The functions of one runtime. attrgen implements this for the enum that lists them.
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
        Self::TABLE.profile_by_position(name)
    }

    /// Its symbol. Where rows share a variant, this is the first one's.
    fn name(self) -> &'static str {
        Self::TABLE.symbol(self.index())
    }

    /// Its types. Where rows share a variant, these are the first one's.
    fn signature(self) -> Signature {
        Self::TABLE.row(self.index()).signature()
    }

    /// The types of the row whose `when` holds, or else [`Error::Absent`].
    fn signature_on(self, profiles: Profiles, target: &Target) -> Result<Signature, Error> {
        Ok(Self::TABLE.row(self.index()).on(&profiles, target)?.signature())
    }

    /// Whether it has no `when`, or one that holds.
    #[inline]
    fn is_present(self, profiles: Profiles, target: &Target) -> bool {
        Self::TABLE.row(self.index()).is_present(&profiles, target)
    }

    /// The name of a parameter, counted from 0, if it has one.
    fn parameter_name(self, index: usize) -> Option<&'static str> {
        Self::TABLE.row(self.index()).parameter_name(index)
    }

    /// The attributes of a slot that hold on every target, as LLVM 22 spells them. With
    /// [`Profiles::on`], those that the definitions give it on that target.
    fn attributes(self, slot: Slot, profiles: Profiles) -> Attributes {
        let mut attributes = Self::TABLE.row(self.index()).attributes(slot, &profiles);
        attributes.drop_private();
        attributes
    }

    /// The declaration for a target, with its `signext` and `zeroext`, its structs lowered and its
    /// LLVM's spellings. It fails for what that target or version cannot say, and where it is absent.
    fn declaration(self, profiles: Profiles, target: &Target) -> Result<Declaration, Error> {
        let declaration = Self::TABLE.on_target(self.index(), &profiles, target)?;
        let bare = declaration.bare();
        declaration.spelt_for(target).map_err(|fault| fault.into_error(&bare))
    }

    /// Merges the table's attributes into a declaration's, as [`Declaration::append`] does, and
    /// under the definitions' own `conflict` rules too. It may gain `byval` and its kin, but not
    /// have one that the table lacks. After an error `existing` is as it was.
    fn append(
        self,
        existing: &mut Declaration,
        profiles: Profiles,
        target: &Target,
    ) -> Result<(), Error> {
        let added = Self::TABLE.on_target(self.index(), &profiles, target)?;
        let result = rules::append_table(existing, added, &Self::TABLE.conflicts(), target)?;
        *existing = result.spelt_for(target).map_err(|fault| fault.into_error(existing))?;
        Ok(())
    }

    /// Whether a call may run where the program would not have reached it: it is `speculatable`.
    #[inline]
    fn speculatability(self, profiles: Profiles) -> Speculatability {
        match Self::TABLE.row(self.index()).purity(&profiles).0 {
            true => Speculatability::Speculatable,
            false => Speculatability::NotSpeculatable,
        }
    }

    /// Whether it is speculatable and touches no memory, as the set `Pure` makes it.
    #[inline]
    fn is_pure(self, profiles: Profiles) -> bool {
        Self::TABLE.row(self.index()).purity(&profiles) == (true, true)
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
