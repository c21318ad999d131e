//! The trait that every attribute and type implements, and its twin for use behind `dyn`.

use alloc::sync::Arc;
use core::any::Any;
use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};

use super::interface::Implementation;
use super::node::Node;
use super::parser::Entry;
use super::printer::{Nested, is_pretty_name, spelling};
use crate::{Attribute, Error, Parser, Printer, Type, Visit, Visitor};

/// The Rust type of one kind of attribute or type. attrgen generates the implementation.
///
/// The *body* is the text after the mnemonic: `<i32>` in `#ub.poison<i32>`.
pub trait Definition: Any + Clone + Debug + Eq + Hash + Send + Sync {
    /// [`Attribute`] or [`Type`].
    type Kind: Kind;

    /// Its name and its interfaces.
    const INFO: &'static Info;

    /// Reads the body. The caller checks the value afterwards.
    #[doc(hidden)]
    fn parse_body(parser: &mut Parser<'_>) -> Result<Self, Error>;

    /// Writes the body.
    #[doc(hidden)]
    fn print_body(&self, printer: &mut Printer);

    /// The type that follows an attribute after a colon. [`Parser::self_type`] reads it.
    #[doc(hidden)]
    fn self_type(&self) -> Option<Type> {
        None
    }

    /// Checks the rules that the Rust types of the fields do not already guarantee.
    fn verify(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The value, if it passes [`verify`](Self::verify) and has a text that reads back as it.
    /// Parsing and a generated `new` do this. Call it on a value that you build from its fields.
    fn checked(self) -> Result<Self, Error> {
        self.verify_erased().map(|()| self)
    }

    /// Visits each field that may hold attributes or types.
    #[doc(hidden)]
    fn visit_parts(&mut self, visitor: &mut Visitor);
}

/// [`Attribute`] or [`Type`].
pub trait Kind {
    /// Whether it is [`Type`].
    const IS_TYPE: bool;
}

impl Kind for Attribute {
    const IS_TYPE: bool = false;
}

impl Kind for Type {
    const IS_TYPE: bool = true;
}

pub(crate) const fn is_type<T: Definition>() -> bool {
    T::Kind::IS_TYPE
}

pub(crate) const fn sigil(is_type: bool) -> u8 {
    if is_type { b'!' } else { b'#' }
}

/// The format of the generated code that this runtime takes.
const FORMAT: u32 = 2;

/// Stops the build of code that was generated for another release of the runtime.
pub const fn assert_format(format: u32) {
    assert!(
        format == FORMAT,
        "this code is from another release of attrgen: run `attrgen gen` again"
    );
}

/// What is known of a [`Definition`] without a value of it.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    dialect: &'static str,
    mnemonic: &'static str,
    summary: &'static str,
    pub(crate) interfaces: &'static [Implementation],
    pub(crate) form: Form,
    pub(crate) is_ambiguous: bool,
    /// Whether the mnemonic can follow `#dialect.`.
    pub(crate) has_pretty_name: bool,
}

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `#dialect.mnemonic` and a body, which may stand alone where the kind is known.
    Open,
    /// The same, with a body from `<` to the matching `>` and no type after it.
    Bracketed,
    /// The same, with a body that is kept as text.
    Opaque,
    /// `#dialect.mnemonic` alone.
    WithoutBody,
    /// The body is the whole text.
    Builtin,
}

/// For generated code.
#[doc(hidden)]
impl Info {
    /// Describes `dialect.mnemonic`. `format` is that of the generated code.
    /// With an empty mnemonic the definition cannot be parsed.
    pub const fn new(format: u32, dialect: &'static str, mnemonic: &'static str) -> Self {
        assert_format(format);
        Self {
            dialect,
            mnemonic,
            summary: "",
            interfaces: &[],
            form: Form::Open,
            is_ambiguous: false,
            has_pretty_name: is_pretty_name(mnemonic.as_bytes()),
        }
    }

    pub(crate) const fn builtin(name: &'static str, summary: &'static str) -> Self {
        Self::new(FORMAT, "builtin", name).with_summary(summary).with_form(Form::Builtin)
    }

    /// Sets the one-line description.
    #[must_use]
    pub const fn with_summary(mut self, summary: &'static str) -> Self {
        self.summary = summary;
        self
    }

    /// Sets the interfaces. Their bases come with them.
    #[must_use]
    pub const fn with_interfaces(mut self, interfaces: &'static [Implementation]) -> Self {
        self.interfaces = interfaces;
        self
    }

    /// Sets the form of the body.
    #[must_use]
    pub const fn with_form(mut self, form: Form) -> Self {
        self.form = form;
        self
    }

    /// Says that the usual text of some values reads back wrongly, so that each has to be tried.
    #[must_use]
    pub const fn ambiguous(mut self) -> Self {
        self.is_ambiguous = true;
        self
    }
}

impl Info {
    /// The dialect's name.
    pub const fn dialect(&self) -> &'static str {
        self.dialect
    }

    /// The name within the dialect.
    pub const fn mnemonic(&self) -> &'static str {
        self.mnemonic
    }

    /// The one-line description, which may be empty.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether it has the interface of this name, directly or as a base.
    pub fn has_interface(&self, name: &str) -> bool {
        Implementation::any_named(self.interfaces, name)
    }
}

/// Writes `dialect.mnemonic`.
impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.dialect, self.mnemonic)
    }
}

/// A value of any [`Definition`].
pub(crate) trait Erased: Any + Send + Sync {
    fn info(&self) -> &'static Info;
    fn print(&self, printer: &mut Printer);
    fn trailing_type(&self) -> Option<Type>;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
    fn verify_erased(&self) -> Result<(), Error>;
    /// The row that parses it, if its format is ambiguous.
    fn reader(&self) -> Option<Entry>;
    fn visit_erased(&mut self, visitor: &mut Visitor);
    /// Visits the parts of a copy, and returns that.
    fn visit_copy(&self, visitor: &mut Visitor) -> Arc<Node>;
}

impl<T: Definition> Erased for T {
    fn info(&self) -> &'static Info {
        T::INFO
    }

    fn print(&self, printer: &mut Printer) {
        self.print_body(printer);
    }

    fn trailing_type(&self) -> Option<Type> {
        self.self_type()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }

    fn verify_erased(&self) -> Result<(), Error> {
        self.verify()?;
        if const { T::INFO.is_ambiguous } { spelling(Nested::of(self)).map(drop) } else { Ok(()) }
    }

    fn reader(&self) -> Option<Entry> {
        if const { T::INFO.is_ambiguous } { Some(Entry::of::<T>()) } else { None }
    }

    #[inline]
    fn visit_erased(&mut self, visitor: &mut Visitor) {
        self.visit_parts(visitor);
    }

    fn visit_copy(&self, visitor: &mut Visitor) -> Arc<Node> {
        let mut copy = self.clone();
        copy.visit_parts(visitor);
        Node::share(copy)
    }
}

/// An attribute that has no field for a type, with the type that was written after it.
#[derive(Clone)]
pub(crate) struct Annotated {
    pub(crate) attribute: Attribute,
    pub(crate) ty: Type,
}

impl Erased for Annotated {
    fn info(&self) -> &'static Info {
        self.attribute.info()
    }

    fn print(&self, printer: &mut Printer) {
        printer.print_body(Nested::from(&self.attribute));
    }

    fn trailing_type(&self) -> Option<Type> {
        Some(self.ty.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        let other = other.downcast_ref::<Self>();
        other.is_some_and(|other| self.attribute == other.attribute && self.ty == other.ty)
    }

    fn hash_into(&self, state: &mut dyn Hasher) {
        self.attribute.erased().hash_into(state);
    }

    fn verify_erased(&self) -> Result<(), Error> {
        self.attribute.erased().verify_erased()
    }

    fn reader(&self) -> Option<Entry> {
        None
    }

    fn visit_erased(&mut self, visitor: &mut Visitor) {
        if visitor.is_exchanging() {
            self.attribute = Attribute(self.attribute.erased().visit_copy(visitor));
        } else {
            self.attribute.visit(visitor);
        }
        self.ty.visit(visitor);
    }

    fn visit_copy(&self, visitor: &mut Visitor) -> Arc<Node> {
        let mut copy = self.clone();
        copy.visit_erased(visitor);
        Node::share(copy)
    }
}
