//! Writes attributes and types as the words of a table, and reads them back.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::format::Table;
use crate::ir::{
    Aggregate, AllocKind, Attribute, Captures, Deferred, IntegerRange, Keyword, Kind, LlvmType,
    Memory, OpenType, Signature, Size, TargetType, Type, Value,
};
use crate::rules::Pattern;

/// The records and the strings of a table that is being made.
pub(super) struct Writer {
    pub(super) words: Vec<u32>,
    pub(super) strings: Vec<String>,
    offsets: BTreeMap<Vec<u32>, u32>,
    numbers: BTreeMap<String, u32>,
}

impl Writer {
    pub(super) fn new() -> Self {
        // No record has offset 0, so that this can mean "none".
        Self {
            words: alloc::vec![0],
            strings: Vec::new(),
            offsets: BTreeMap::new(),
            numbers: BTreeMap::new(),
        }
    }

    /// The offset of a record with these words.
    pub(super) fn record(&mut self, record: Vec<u32>) -> u32 {
        *self.offsets.entry(record).or_insert_with_key(|record| {
            self.words.extend(record);
            (self.words.len() - record.len()) as u32
        })
    }

    /// The offset of a list with these items.
    pub(super) fn list(&mut self, mut items: Vec<u32>) -> u32 {
        items.insert(0, items.len() as u32);
        self.record(items)
    }

    /// The offset of a record that holds just this value.
    pub(super) fn value(&mut self, value: &impl Codec) -> u32 {
        let mut record = Vec::new();
        value.write(self, &mut record);
        self.record(record)
    }

    pub(super) fn string(&mut self, string: &str) -> u32 {
        if let Some(&number) = self.numbers.get(string) {
            return number;
        }
        self.strings.push(string.into());
        self.numbers.insert(string.into(), self.numbers.len() as u32);
        self.numbers.len() as u32 - 1
    }
}

/// A place among the words of a table.
pub(super) struct Cursor {
    table: &'static Table,
    at: u32,
}

impl Cursor {
    fn word(&mut self) -> u32 {
        self.at += 1;
        self.table.word(self.at - 1)
    }

    fn read<T: Codec>(&mut self) -> T {
        T::read(self)
    }
}

impl Table {
    /// The value of the record at an offset.
    pub(super) fn read<T: Codec>(&'static self, at: u32) -> T {
        Cursor { table: self, at }.read()
    }
}

/// What a table can hold.
pub(super) trait Codec {
    fn write(&self, writer: &mut Writer, record: &mut Vec<u32>);
    fn read(cursor: &mut Cursor) -> Self;
}

/// An integer takes as many words as it needs.
macro_rules! integers {
    ($($ty:ty),*) => {$(
        impl Codec for $ty {
            fn write(&self, _: &mut Writer, record: &mut Vec<u32>) {
                record.extend((0..Self::BITS).step_by(32).map(|shift| (*self >> shift) as u32));
            }

            fn read(cursor: &mut Cursor) -> Self {
                (0..Self::BITS).step_by(32).fold(0, |all, shift| all | (cursor.word() as Self) << shift)
            }
        }
    )*};
}

/// A value is written as another, from which it is made again.
macro_rules! converted {
    ($($(<$generic:ident>)? [$ty:ty] as $plain:ty: |$own:ident| $to:expr, |$other:tt| $from:expr;)*) => {$(
        impl$(<$generic: Codec>)? Codec for $ty {
            fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
                let $own = self;
                $to.write(writer, record);
            }

            fn read(cursor: &mut Cursor) -> Self {
                let $other: $plain = cursor.read();
                $from
            }
        }
    )*};
}

/// A struct is written as its fields.
macro_rules! structs {
    ($($ty:ident { $($field:tt),* })*) => {$(
        impl Codec for $ty {
            fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
                $(self.$field.write(writer, record);)*
            }

            fn read(cursor: &mut Cursor) -> Self {
                Self { $($field: cursor.read()),* }
            }
        }
    )*};
}

/// An enum is written as the position of its variant here, and then as that variant's fields.
macro_rules! enums {
    ($($ty:ident { $($variant:ident $(($($field:ident),*))?),* $(,)? })*) => {$(
        const _: () = {
            enum Tag { $($variant),* }

            impl Codec for $ty {
                fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
                    match self {$(
                        Self::$variant $(($($field),*))? => {
                            record.push(Tag::$variant as u32);
                            $($($field.write(writer, record);)*)?
                        }
                    )*}
                }

                fn read(cursor: &mut Cursor) -> Self {
                    match [$(Tag::$variant),*][cursor.word() as usize] {$(
                        Tag::$variant => {
                            $($(let $field = cursor.read();)*)?
                            Self::$variant $(($($field),*))?
                        }
                    )*}
                }
            }
        };
    )*};
}

integers!(u8, u16, u32, u64, i64, i128);

converted! {
    [bool] as u32: |own| u32::from(*own), |word| word != 0;
    [Kind] as u32: |own| *own as u32, |word| Kind::ALL[word as usize];
    [Keyword] as u32: |own| *own as u32, |word| Keyword::ALL[word as usize];
    [Range<i64>] as (i64, i64): |own| (own.start, own.end), |(start, end)| start..end;
    <T> [Box<T>] as T: |own| **own, |inner| Box::new(inner);
    <T> [Arc<T>] as T: |own| **own, |inner| Arc::new(inner);
}

structs! {
    AllocKind { 0 }
    Attribute { kind, value }
    Captures { other, result }
    IntegerRange { bits, start, end }
    Memory { 0 }
    Signature { parameters, result, is_variadic }
    TargetType { name, types, numbers }
}

enums! {
    Deferred { Bytes(size), Type(ty), Range(ty, start, end), Offsets(pairs), All(values) }
    LlvmType {
        Void, Integer(bits), Half, BFloat, Float, Double, X86Fp80, Fp128, PpcFp128, Pointer(space),
        Vector(count, element), ScalableVector(count, element), Array(count, element),
        Struct(fields), PackedStruct(fields), Target(target), Token, Label, Metadata, X86Amx,
    }
    OpenType {
        Known(ty), Source(ty), Vector(count, element), ScalableVector(count, element),
        Array(count, element), Struct(fields), PackedStruct(fields), Target(name, types, numbers),
    }
    Pattern { Kind(kind), Key(kind, key), Exact(attribute) }
    Size { Known(number), Of(ty), AlignOf(ty) }
    Type {
        Void, Bool, I8, I16, I32, I64, I128, Isize, U8, U16, U32, U64, U128, Usize, F16, F32, F64,
        Ptr, CChar, CInt, CUint, CLong, CUlong, CLongDouble, Llvm(ty), Deferred(ty),
        Aggregate(aggregate), Array(element, length), Complex(part), Callback(signature),
    }
    Value {
        None, Integer(number), Keyword(keyword), Convention(number), Type(ty), Memory(memory),
        Captures(captures), FloatClasses(mask), Denormals(bits), AllocKind(kind),
        AllocSize(size, count), VscaleRange(least, greatest), Range(range), Offsets(ranges),
        Name(name), String(key, value), Deferred(deferred),
    }
}

impl Codec for String {
    fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
        record.push(writer.string(self));
    }

    fn read(cursor: &mut Cursor) -> Self {
        cursor.table.string(cursor.word()).into()
    }
}

/// A list stands in a record of its own, so that each struct is stored once.
impl<T: Codec> Codec for Vec<T> {
    fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
        record.push(writer.items(self));
    }

    fn read(cursor: &mut Cursor) -> Self {
        let mut list = Cursor { table: cursor.table, at: cursor.word() };
        (0..list.word()).map(|_| list.read()).collect()
    }
}

impl Writer {
    fn items<T: Codec>(&mut self, items: &[T]) -> u32 {
        let mut list = alloc::vec![items.len() as u32];
        items.iter().for_each(|item| item.write(self, &mut list));
        self.record(list)
    }
}

impl<T: Codec> Codec for Option<T> {
    fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
        self.is_some().write(writer, record);
        self.iter().for_each(|value| value.write(writer, record));
    }

    fn read(cursor: &mut Cursor) -> Self {
        cursor.read::<bool>().then(|| cursor.read())
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
        self.0.write(writer, record);
        self.1.write(writer, record);
    }

    fn read(cursor: &mut Cursor) -> Self {
        (cursor.read(), cursor.read())
    }
}

impl Codec for Aggregate {
    fn write(&self, writer: &mut Writer, record: &mut Vec<u32>) {
        record.extend([writer.string(self.name()), writer.items(self.fields())]);
        (self.is_union(), (self.is_packed(), self.align())).write(writer, record);
    }

    fn read(cursor: &mut Cursor) -> Self {
        let (name, fields): (String, Vec<(String, Type)>) = cursor.read();
        let (is_union, (is_packed, align)): (bool, (bool, Option<u64>)) = cursor.read();
        let mut builder = if is_union { Self::new_union(name) } else { Self::new_struct(name) };
        builder = if is_packed { builder.packed() } else { builder };
        builder = align.into_iter().fold(builder, |builder, bytes| builder.align(bytes));
        fields.into_iter().fold(builder, |builder, (name, ty)| builder.field(name, ty)).unchecked()
    }
}
