//! A dialect written out as attrgen generates it in format 1, which every runtime must go on
//! reading.

use attrgen_runtime::Speculatability;
use attrgen_runtime::dialect::private::{Arc, StructParser};
use attrgen_runtime::dialect::{self as rt, builtin};

/// An interface with a base.
pub trait Measured: builtin::TypedAttr {
    fn size(&self) -> u64;
}
attrgen_runtime::interface!(Measured: builtin::TypedAttr);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Mode {
    Up = 0,
    NonLeaf = 5,
}

impl rt::Enum for Mode {
    const INFO: &'static rt::EnumInfo = &rt::EnumInfo::integer(
        "Mode",
        &[rt::EnumCase::new("up", 0), rt::EnumCase::new("non-leaf", 5)],
    );
    fn to_bits(self) -> u64 {
        self as u64
    }
    fn from_bits(bits: u64) -> Option<Self> {
        match bits {
            0 => Some(Self::Up),
            5 => Some(Self::NonLeaf),
            _ => None,
        }
    }
}

impl rt::Parameter for Mode {
    fn parse(parser: &mut rt::Parser<'_>) -> Result<Self, rt::Error> {
        parser.parse_enum()
    }
    fn print(&self, printer: &mut rt::Printer) {
        printer.print_enum(*self);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flags(pub u32);

impl rt::Enum for Flags {
    const INFO: &'static rt::EnumInfo = &rt::EnumInfo::flags(
        "Flags",
        &[
            rt::EnumCase::new("none", 0),
            rt::EnumCase::new("a", 1),
            rt::EnumCase::new("b", 2),
            rt::EnumCase::new("c", 4),
            rt::EnumCase::group("ab", 3),
        ],
        ", ",
        true,
    );
    fn to_bits(self) -> u64 {
        self.0.into()
    }
    fn from_bits(bits: u64) -> Option<Self> {
        (bits & !7 == 0).then_some(Self(bits as u32))
    }
}

impl core::fmt::Display for Flags {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        <Self as rt::Enum>::INFO.write(rt::Enum::to_bits(*self), f)
    }
}

/// An `EnumAttr` whose format is `$value`, so that it prints as `#toy<flags a, c>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FlagsAttr {
    pub value: Flags,
}

impl rt::Definition for FlagsAttr {
    type Kind = rt::Attribute;
    const INFO: &'static rt::Info = &rt::Info::new(1, "toy", "flags");
    fn parse_body(parser: &mut rt::Parser<'_>) -> Result<Self, rt::Error> {
        Ok(Self { value: parser.parse_enum_list()? })
    }
    fn print_body(&self, printer: &mut rt::Printer) {
        printer.write(" ");
        printer.print_enum_list(self.value);
    }
}

/// `` `<` struct(params) `>` ``, with a default, an optional parameter and a verifier.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoopAttr {
    pub count: u32,
    pub mode: Mode,
    pub next: Option<Arc<LoopAttr>>,
}

impl rt::Definition for LoopAttr {
    type Kind = rt::Attribute;
    const INFO: &'static rt::Info = &rt::Info::new(1, "toy", "loop").with_summary("A loop");
    fn parse_body(parser: &mut rt::Parser<'_>) -> Result<Self, rt::Error> {
        let (mut count, mut mode, mut next) = (None, None, None);
        parser.expect("<")?;
        let mut keys = StructParser::new(&["count", "mode", "next"], false);
        while let Some(key) = keys.next_key(parser)? {
            match key {
                0 => count = Some(parser.parse()?),
                1 => mode = Some(parser.parse()?),
                _ => next = Some(parser.parse()?),
            }
        }
        let count = parser.required(count, "count")?;
        parser.expect(">")?;
        Ok(Self { count, mode: mode.unwrap_or(Mode::Up), next })
    }
    fn print_body(&self, printer: &mut rt::Printer) {
        printer.write("<");
        let mut first = true;
        printer.print_key(&mut first, "count");
        printer.print(&self.count);
        if self.mode != Mode::Up {
            printer.print_key(&mut first, "mode");
            printer.print(&self.mode);
        }
        if self.next.is_some() {
            printer.print_key(&mut first, "next");
            printer.print(&self.next);
        }
        printer.write(">");
    }
    fn verify(&self) -> Result<(), rt::Error> {
        if self.count == 0 { Err("a loop runs at least once".into()) } else { Ok(()) }
    }
}

/// `` (`<` $sizes^ `>`)? ``, with a self type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlobAttr {
    pub sizes: Vec<u64>,
    pub ty: rt::Type,
}

impl rt::Definition for BlobAttr {
    type Kind = rt::Attribute;
    const INFO: &'static rt::Info = &rt::Info::new(1, "toy", "blob")
        .with_interfaces(&[rt::Implementation::of::<Self, dyn Measured>()]);
    fn parse_body(parser: &mut rt::Parser<'_>) -> Result<Self, rt::Error> {
        let mut sizes = Vec::new();
        if parser.eat("<") {
            sizes = parser.parse()?;
            parser.expect(">")?;
        }
        Ok(Self { sizes, ty: parser.self_type().unwrap_or(rt::Type::NONE) })
    }
    fn print_body(&self, printer: &mut rt::Printer) {
        if !self.sizes.is_empty() {
            printer.write("<");
            printer.print(&self.sizes);
            printer.write(">");
        }
    }
    fn self_type(&self) -> Option<rt::Type> {
        Some(self.ty.clone())
    }
}

impl builtin::TypedAttr for BlobAttr {
    fn ty(&self) -> rt::Type {
        self.ty.clone()
    }
}

impl Measured for BlobAttr {
    fn size(&self) -> u64 {
        self.sizes.iter().sum()
    }
}

/// `hasCustomAssemblyFormat` under `--no-hooks`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CustomAttr {
    pub body: rt::OpaqueBody,
}

impl rt::Definition for CustomAttr {
    type Kind = rt::Attribute;
    const INFO: &'static rt::Info = &rt::Info::new(1, "toy", "custom");
    fn parse_body(parser: &mut rt::Parser<'_>) -> Result<Self, rt::Error> {
        Ok(Self { body: parser.parse()? })
    }
    fn print_body(&self, printer: &mut rt::Printer) {
        printer.print(&self.body);
    }
    fn self_type(&self) -> Option<rt::Type> {
        self.body.self_type()
    }
}

/// A type without parameters, whose one interface has methods only in C++.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TokenType;

impl rt::Definition for TokenType {
    type Kind = rt::Type;
    const INFO: &'static rt::Info =
        &rt::Info::new(1, "toy", "token").without_body().with_interfaces(&[
            rt::Implementation::of::<Self, dyn builtin::MemRefElementTypeInterface>(),
            rt::Implementation::named("DataLayoutTypeInterface"),
        ]);
    fn parse_body(_: &mut rt::Parser<'_>) -> Result<Self, rt::Error> {
        Ok(Self)
    }
    fn print_body(&self, _: &mut rt::Printer) {}
}

impl builtin::MemRefElementTypeInterface for TokenType {}

/// A dense element type of some width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitsType(pub u16);

impl rt::Definition for BitsType {
    type Kind = rt::Type;
    const INFO: &'static rt::Info = &rt::Info::new(1, "toy", "bits")
        .with_interfaces(&[rt::Implementation::of::<Self, dyn builtin::DenseElementType>()]);
    fn parse_body(parser: &mut rt::Parser<'_>) -> Result<Self, rt::Error> {
        parser.expect("<")?;
        let width = parser.parse()?;
        parser.expect(">")?;
        Ok(Self(width))
    }
    fn print_body(&self, printer: &mut rt::Printer) {
        printer.write("<");
        printer.print(&self.0);
        printer.write(">");
    }
}

impl BitsType {
    pub fn storage(self) -> builtin::IntegerType {
        builtin::IntegerType::unsigned(self.0)
    }
}

impl builtin::DenseElementType for BitsType {
    fn dense_element_bit_size(&self) -> usize {
        self.0.into()
    }
    fn convert_to_attribute(&self, bytes: &[u8]) -> rt::Attribute {
        self.storage().convert_to_attribute(bytes)
    }
    fn convert_from_attribute(
        &self,
        value: &rt::Attribute,
        bytes: &mut Vec<u8>,
    ) -> Result<(), rt::Error> {
        self.storage().convert_from_attribute(value, bytes)
    }
}

/// The hook of `toy.div`.
fn division(operands: &[Option<rt::Attribute>]) -> Speculatability {
    let divisor = operands.get(1).and_then(Option::as_ref);
    match divisor.and_then(rt::Attribute::downcast_ref::<builtin::IntegerAttr>) {
        Some(divisor) if !divisor.value().is_zero() => Speculatability::Speculatable,
        _ => Speculatability::NotSpeculatable,
    }
}

pub static DIALECT: rt::Dialect = rt::Dialect::new(
    1,
    "toy",
    "A dialect for tests",
    &[
        rt::Entry::of::<FlagsAttr>(),
        rt::Entry::of::<LoopAttr>(),
        rt::Entry::of::<BlobAttr>(),
        rt::Entry::of::<CustomAttr>(),
        rt::Entry::of::<TokenType>(),
        rt::Entry::of::<BitsType>(),
    ],
    &[
        rt::Operation::new("toy.constant", "", &["ConstantLike"], &["ConditionallySpeculatable"])
            .with_speculatability(Speculatability::Speculatable)
            .with_effects(&[])
            .with_constant("value", |value| value.is::<BlobAttr>(), |ty| !ty.is::<TokenType>()),
        rt::Operation::new("toy.div", "Divides", &[], &["ConditionallySpeculatable"])
            .with_speculation_hook(division)
            .with_effects(&[]),
        rt::Operation::new("toy.store", "", &[], &["MemoryEffectOpInterface"])
            .with_effects(&[rt::Effect::new(rt::EffectKind::Write, "DefaultResource")]),
    ],
);

pub fn register(context: &mut rt::Context) {
    context.register_dialect(&DIALECT);
}
