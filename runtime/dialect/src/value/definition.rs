//! The trait that every attribute and type implements, and its twin for use behind `dyn`.

use alloc::sync::Arc;
use core::any::Any;
use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};

use super::interface::Implementation;
use super::visit::Node;
use crate::{Attribute, Error, Parser, Printer, Type, Visit, Visitor};

/// The Rust type of one kind of attribute or type. attrgen generates the implementation.
///
/// The *body* is the text after the mnemonic: `<i32>` in `#ub.poison<i32>`.
pub trait Definition: Any + Clone + Debug + Eq + Hash + Send + Sync {
    /// [`Attribute`] or [`Type`].
    type Kind: Kind;

    /// Its name and its interfaces.
    const INFO: &'static Info;

    /// Reads the body. The caller runs [`verify`](Self::verify) afterwards.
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

/// Stops the build of code that was generated for another release of the runtime.
pub const fn assert_format(format: u32) {
    assert!(format == 2, "this code is from another release of attrgen: run `attrgen gen` again");
}

/// What is known of a [`Definition`] without a value of it.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    dialect: &'static str,
    mnemonic: &'static str,
    summary: &'static str,
    pub(crate) interfaces: &'static [Implementation],
    pub(crate) form: Form,
}

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `#dialect.mnemonic` and a body, which may stand alone where the kind is known.
    WithBody,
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
        Self { dialect, mnemonic, summary: "", interfaces: &[], form: Form::WithBody }
    }

    pub(crate) const fn builtin(name: &'static str, summary: &'static str) -> Self {
        Self { dialect: "builtin", mnemonic: name, summary, interfaces: &[], form: Form::Builtin }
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

    /// Says that there is no body, so that a parameter of this kind is always written in full.
    #[must_use]
    pub const fn without_body(mut self) -> Self {
        self.form = Form::WithoutBody;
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
        state.write(T::INFO.mnemonic.as_bytes());
        self.hash(&mut state);
    }

    fn verify_erased(&self) -> Result<(), Error> {
        self.verify()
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
        self.attribute.erased().print(printer);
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
