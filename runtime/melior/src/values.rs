//! Converts attributes and types between Rust and MLIR, and remembers each pair.
//!
//! A value of a loaded dialect stays in Rust, and MLIR gets a number for it. Any other crosses as
//! text. No lock is held while a value is parsed or printed, since that may come back here.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use attrgen_runtime::dialect::builtin::{
    ArrayAttr, DenseResourceElementsAttr, DistinctAttr, TypeAttr,
};
use attrgen_runtime::dialect::{AliasPrinter, Attribute, Context, Error, Info, Part, Type, host};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Ignored;
use crate::ffi::{Handle, Held, Printed, RawContext};

pub(crate) struct Values {
    pub(crate) mlir: RawContext,
    /// The names of the dialects that were loaded.
    own: Vec<&'static str>,
    pub(crate) ignored: Vec<Ignored>,
    /// It reads the loaded dialects, and refuses a name that they lack.
    strict: Context,
    /// It reads what MLIR prints, and keeps as text what it does not know.
    lenient: Context,
    known: RwLock<Known>,
}

#[derive(Default)]
struct Known {
    in_rust: FxHashMap<Handle, Part>,
    in_mlir: FxHashMap<Part, Handle>,
}

impl Values {
    pub(crate) fn new(
        mlir: RawContext,
        mut strict: Context,
        own: Vec<&'static str>,
        ignored: Vec<Ignored>,
    ) -> Self {
        let mut lenient = strict.clone();
        strict.allow_unregistered(false);
        lenient.allow_unregistered(true);
        Self { mlir, own, ignored, strict, lenient, known: RwLock::default() }
    }

    // Each change is one insertion, so the maps are whole even after a panic in a user's `Hash`.
    fn known(&self) -> RwLockReadGuard<'_, Known> {
        self.known.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Known) -> T) -> T {
        change(&mut self.known.write().unwrap_or_else(PoisonError::into_inner))
    }

    fn known_in_mlir(&self, value: &Part) -> Option<Handle> {
        self.known().in_mlir.get(value).copied()
    }

    pub(crate) fn attribute(&self, handle: Handle) -> Result<Attribute, Error> {
        match self.to_rust(handle)? {
            Part::Attribute(attribute) => Ok(attribute),
            Part::Type(ty) => Ok(TypeAttr::new(ty).into()),
        }
    }

    pub(crate) fn ty(&self, handle: Handle) -> Result<Type, Error> {
        match self.to_rust(handle)? {
            Part::Type(ty) => Ok(ty),
            Part::Attribute(other) => Err(format!("`{other:.200}` is not a type").into()),
        }
    }

    fn to_rust(&self, handle: Handle) -> Result<Part, Error> {
        if let Some(value) = self.known().in_rust.get(&handle) {
            return Ok(value.clone());
        }
        let (value, is_mutable) = match handle.referenced() {
            Some(held) => (Part::Attribute(DistinctAttr::new(self.attribute(held)?).into()), false),
            None => {
                let printed = handle.print();
                (self.read(handle, &printed)?, printed.is_mutable)
            }
        };
        // If another thread came first, its value counts, so that a `distinct` one has one
        // identity.
        Ok(self.change(|known| {
            let value = match is_mutable {
                true => value,
                false => known.in_rust.entry(handle).or_insert(value).clone(),
            };
            known.in_mlir.entry(value.clone()).or_insert(handle);
            value
        }))
    }

    fn read(&self, handle: Handle, printed: &Printed) -> Result<Part, Error> {
        let parsed = if printed.aliases.is_empty() {
            self.lenient.parse_attribute_prefix(&printed.array)
        } else {
            let mut file = self.lenient.clone();
            let aliases = file.read_aliases(&printed.aliases);
            aliases.and_then(|()| file.parse_attribute_prefix(&printed.array))
        };
        let (array, _) =
            parsed.map_err(|error| format!("cannot read MLIR's value: {}", error.message()))?;
        let items = array.downcast_ref::<ArrayAttr>().and_then(|items| items.split_first());
        let (value, read_identities) = items.ok_or("MLIR has printed no array")?;

        let mut identities = FxHashMap::default();
        for (read, &identity) in read_identities.iter().zip(&printed.identities) {
            if identity != handle {
                identities.insert(read, self.attribute(identity)?);
            }
        }
        let value = match identities.is_empty() {
            true => value.clone(),
            false => value.replace_visible_attributes(|part| identities.get(part).cloned())?,
        };
        Ok(match value.downcast_ref::<TypeAttr>() {
            Some(ty) if handle.is_type => Part::Type(ty.value().clone()),
            _ => Part::Attribute(value),
        })
    }

    /// A value that is new here goes through MLIR's parser even if its dialect is a loaded one.
    /// That verifies a value that was built from its fields, and gives what it holds MLIR's
    /// spelling.
    pub(crate) fn to_mlir(&self, value: &Part) -> Result<Handle, Error> {
        if let Some(handle) = self.known_in_mlir(value) {
            return Ok(handle);
        }
        let attribute = match value {
            Part::Attribute(attribute) => attribute.clone(),
            Part::Type(ty) => TypeAttr::new(ty.clone()).into(),
        };
        if let Some(distinct) = attribute.downcast_ref::<DistinctAttr>() {
            let new = self.attribute_to_mlir(distinct.referenced())?.make_distinct();
            return Ok(self.change(|known| {
                let handle = *known.in_mlir.entry(value.clone()).or_insert(new);
                known.in_rust.entry(handle).or_insert_with(|| value.clone());
                handle
            }));
        } else if attribute.is::<DenseResourceElementsAttr>() {
            return Err(format!("`{value:.200}` did not come from MLIR, so it has no data").into());
        }
        let parsed = self.mlir.parse(&self.write(attribute)?, value.as_type().is_some());
        let handle = parsed.map_err(|why| format!("MLIR refuses `{value:.200}`: {why}"))?;
        Ok(self.change(|known| *known.in_mlir.entry(value.clone()).or_insert(handle)))
    }

    fn attribute_to_mlir(&self, attribute: &Attribute) -> Result<Handle, Error> {
        self.to_mlir(&Part::Attribute(attribute.clone()))
    }

    fn write(&self, value: Attribute) -> Result<Printed, Error> {
        let (mut items, mut seen) = (vec![value.clone()], FxHashSet::default());
        value.walk_attributes(|part| {
            let has_identity = part.is::<DistinctAttr>() || part.is::<DenseResourceElementsAttr>();
            if has_identity && seen.insert(part.clone()) {
                items.push(part.clone());
            }
        });
        let identities = items[1..].iter().map(|identity| self.attribute_to_mlir(identity));
        let identities = identities.collect::<Result<_, _>>()?;
        let mut printer = AliasPrinter::default();
        let items: Vec<_> = items.iter().map(|item| printer.print_attribute(item)).collect();
        let array = format!("[{}]", items.join(", "));
        Ok(Printed { aliases: printer.finish(), array, identities, is_mutable: false })
    }

    /// The handle of a value that has been verified, and whose parts have come from MLIR or its
    /// text.
    fn adopt(&self, value: &Part) -> Result<Handle, Error> {
        let info = info_of(value);
        if !self.own.contains(&info.dialect()) {
            return self.to_mlir(value);
        } else if let Some(handle) = self.known_in_mlir(value) {
            return Ok(handle);
        }
        let parts = host::parts(value).into_iter().map(|part| self.adopt(&part));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        let ty = value.as_attribute().and_then(Attribute::ty);
        let ty = ty.map_or(Ok(Handle::NONE), |ty| self.adopt(&Part::Type(ty)))?;
        Ok(self.change(|known| {
            let held = Held {
                serial: known.in_mlir.len(),
                parts: parts.as_slice().into(),
                ty,
                is_memref_element: info.has_interface("MemRefElementTypeInterface"),
                is_vector_element: info.has_interface("VectorElementTypeInterface"),
            };
            let make = || self.mlir.make_own(info.dialect(), &held, value.as_type().is_some());
            let handle = *known.in_mlir.entry(value.clone()).or_insert_with(make);
            known.in_rust.entry(handle).or_insert_with(|| value.clone());
            handle
        }))
    }

    /// Parses a symbol of a loaded dialect, in which `#_0` or `!_0` stands for the first of
    /// `parts`.
    pub(crate) fn parse(&self, text: &str, parts: &[Handle]) -> Result<Handle, Error> {
        let parts = parts.iter().map(|&part| self.to_rust(part)).collect::<Result<Vec<_>, _>>()?;
        self.adopt(&host::parse(&self.strict, text, &parts)?)
    }

    /// Gives the text of a loaded dialect's value in pieces. After a piece may come a nested value
    /// for MLIR to print, which knows the file's aliases and `distinct` numbers.
    pub(crate) fn print(
        &self,
        handle: Handle,
        mut piece: impl FnMut(&str, Handle),
    ) -> Result<(), Error> {
        for (text, part) in host::outline(&self.to_rust(handle)?) {
            match part.map(|part| self.known_in_mlir(&part).ok_or(part)) {
                None => piece(&text, Handle::NONE),
                Some(Ok(nested)) => piece(&text, nested),
                // A hook has made this value, so MLIR has never seen it.
                Some(Err(part)) => piece(&format!("{text}{part}"), Handle::NONE),
            }
        }
        Ok(())
    }

    /// A loaded dialect's value with other parts, as when MLIR renames a symbol in it.
    pub(crate) fn replace(&self, handle: Handle, parts: &[Handle]) -> Result<Handle, Error> {
        let value = self.to_rust(handle)?;
        let changes = host::parts(&value).into_iter().zip(parts).map(|(old, &new)| {
            (self.known_in_mlir(&old) != Some(new)).then(|| self.to_rust(new)).transpose()
        });
        self.adopt(&host::with_parts(&value, changes.collect::<Result<_, _>>()?)?)
    }
}

fn info_of(value: &Part) -> &'static Info {
    match value {
        Part::Attribute(attribute) => attribute.info(),
        Part::Type(ty) => ty.info(),
    }
}
