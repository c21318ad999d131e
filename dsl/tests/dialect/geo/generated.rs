/// An interface of attributes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must implement the interface `Named`"
)]
#[allow(dead_code, clippy::too_many_arguments, clippy::wrong_self_convention)]
pub trait Named {
    /// What it is called.
    fn label(&self) -> ::attrgen_runtime::dialect::builtin::StringAttr;

    /// Whether maps show it.
    fn is_shown(&self, zoom: i32) -> bool {
        _ = zoom;
        true
    }
}
::attrgen_runtime::interface!(Named);

/// An interface of attributes. These methods exist only in C++: `getOwner`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must implement the interface `Placed`"
)]
#[allow(dead_code, clippy::too_many_arguments, clippy::wrong_self_convention)]
pub trait Placed: Named {
    /// Its number.
    fn id(&self) -> i64;

    /// How far another is.
    fn distance(&self, other: i64) -> u64;
}
::attrgen_runtime::interface!(Placed : Named);

/// A direction
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(
    dead_code,
    non_camel_case_types,
    clippy::enum_variant_names,
    clippy::upper_case_acronyms
)]
#[repr(u32)]
pub enum Heading {
    /// Written `north`.
    North = 1,
    /// Written `south-east`.
    SouthEast = 2,
    /// Written `back`.
    Back = 4294967295,
}

impl ::attrgen_runtime::dialect::Enum for Heading {
    const INFO: &'static ::attrgen_runtime::dialect::EnumInfo = &::attrgen_runtime::dialect::EnumInfo::integer(
        "Heading",
        &[
            ::attrgen_runtime::dialect::EnumCase::new("north", 1),
            ::attrgen_runtime::dialect::EnumCase::new("south-east", 2),
            ::attrgen_runtime::dialect::EnumCase::new("back", 4294967295),
        ],
    );

    fn to_bits(self) -> u64 {
        self as u64
    }

    fn from_bits(bits: u64) -> ::core::option::Option<Self> {
        ::core::option::Option::Some(
            match bits {
                1 => Self::North,
                2 => Self::SouthEast,
                4294967295 => Self::Back,
                _ => return ::core::option::Option::None,
            },
        )
    }
}

impl ::attrgen_runtime::dialect::Parameter for Heading {
    fn parse(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        parser.parse_enum()
    }

    fn print(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        printer.print_enum(*self);
    }
}

impl ::core::fmt::Display for Heading {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        <Self as ::attrgen_runtime::dialect::Enum>::INFO
            .write(::attrgen_runtime::dialect::Enum::to_bits(*self), f)
    }
}

/// What a map shows
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(dead_code)]
pub struct Layers {
    bits: u8,
}

#[allow(dead_code, non_upper_case_globals)]
impl Layers {
    /// Written `none`.
    pub const NONE: Self = Self { bits: 0x0 };

    /// Written `roads`.
    pub const ROADS: Self = Self { bits: 0x1 };

    /// Written `rivers`.
    pub const RIVERS: Self = Self { bits: 0x2 };

    /// Written `towns`.
    pub const TOWNS: Self = Self { bits: 0x80 };

    /// Written `ways`.
    pub const WAYS: Self = Self { bits: 0x3 };

    /// The flags as an integer.
    pub const fn bits(self) -> u8 {
        self.bits
    }

    /// Whether every flag of `other` is set.
    pub const fn contains(self, other: Self) -> bool {
        self.bits & other.bits == other.bits
    }

    /// The flags of both, as `|` gives them.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self {
            bits: self.bits | other.bits,
        }
    }

    /// These flags without those of `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self {
            bits: self.bits & !other.bits,
        }
    }
}

impl ::core::ops::BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl ::core::ops::BitOrAssign for Layers {
    fn bitor_assign(&mut self, other: Self) {
        self.bits |= other.bits;
    }
}

impl ::core::ops::BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self {
            bits: self.bits & other.bits,
        }
    }
}

impl ::attrgen_runtime::dialect::Enum for Layers {
    const INFO: &'static ::attrgen_runtime::dialect::EnumInfo = &::attrgen_runtime::dialect::EnumInfo::flags(
        "Layers",
        &[
            ::attrgen_runtime::dialect::EnumCase::new("none", 0),
            ::attrgen_runtime::dialect::EnumCase::new("roads", 1),
            ::attrgen_runtime::dialect::EnumCase::new("rivers", 2),
            ::attrgen_runtime::dialect::EnumCase::new("towns", 128),
            ::attrgen_runtime::dialect::EnumCase::group("ways", 3),
        ],
        ", ",
        true,
    );

    fn to_bits(self) -> u64 {
        self.bits.into()
    }

    fn from_bits(bits: u64) -> ::core::option::Option<Self> {
        (bits & !0x83 == 0).then_some(Self { bits: bits as u8 })
    }
}

impl ::attrgen_runtime::dialect::Parameter for Layers {
    fn parse(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        parser.parse_enum()
    }

    fn print(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        printer.print_enum(*self);
    }
}

impl ::core::fmt::Display for Layers {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        <Self as ::attrgen_runtime::dialect::Enum>::INFO
            .write(::attrgen_runtime::dialect::Enum::to_bits(*self), f)
    }
}

/// What a map shows
///
/// The attribute `#geo.layers`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LayersAttr {
    /// What a map shows
    pub value: Layers,
}

impl LayersAttr {
    /// Makes the attribute.
    #[allow(dead_code)]
    pub fn new(value: Layers) -> Self {
        Self { value }
    }
}

impl ::core::fmt::Display for LayersAttr {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

impl ::attrgen_runtime::dialect::Definition for LayersAttr {
    type Kind = ::attrgen_runtime::dialect::Attribute;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
            1,
            "geo",
            "layers",
        )
        .with_summary("What a map shows");
    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        parser.expect("<")?;
        let value = parser.parse_enum_list::<Layers>()?;
        parser.expect(">")?;
        ::core::result::Result::Ok(Self { value })
    }

    fn print_body(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        printer.write("<");
        printer.print_enum_list(self.value);
        printer.write(">");
    }
}

/// A direction
///
/// The attribute `#geo.heading`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeadingAttr {
    /// A direction
    pub value: Heading,
}

impl HeadingAttr {
    /// Makes the attribute.
    #[allow(dead_code)]
    pub fn new(value: Heading) -> Self {
        Self { value }
    }
}

impl ::core::fmt::Display for HeadingAttr {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

impl ::attrgen_runtime::dialect::Definition for HeadingAttr {
    type Kind = ::attrgen_runtime::dialect::Attribute;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
            1,
            "geo",
            "heading",
        )
        .with_summary("A direction");
    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        let value = parser.parse::<Heading>()?;
        ::core::result::Result::Ok(Self { value })
    }

    fn print_body(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        printer.write(" ");
        printer.print(&self.value);
    }
}

/// A marked place
///
/// For example:
///
/// ```text
/// #geo.pin<1, "home">
/// ```
///
/// The attribute `#geo.pin`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PinAttr {
    /// The parameter `id`.
    pub id: i64,
    /// The parameter `label`.
    pub label: ::attrgen_runtime::dialect::builtin::StringAttr,
    /// The parameter `floor`.
    pub floor: u32,
}

impl PinAttr {
    /// Makes the attribute.
    #[allow(dead_code)]
    pub fn new(
        id: i64,
        label: ::attrgen_runtime::dialect::builtin::StringAttr,
        floor: u32,
    ) -> Self {
        Self { id, label, floor }
    }
}

impl ::core::fmt::Display for PinAttr {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

/// What the definition of `PinAttr` leaves to you. Implement it for `PinAttr`.
#[diagnostic::on_unimplemented(
    message = "`PinAttr` lacks its hooks: `distance`",
    note = "write `impl PinAttrHooks for PinAttr`, or generate the code without hooks"
)]
#[allow(clippy::too_many_arguments, clippy::type_complexity)]
pub trait PinAttrHooks: ::core::marker::Sized {
    /// `distance` of `Placed`.
    fn distance(&self, other: i64) -> u64;
}

impl ::attrgen_runtime::dialect::Definition for PinAttr {
    type Kind = ::attrgen_runtime::dialect::Attribute;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
            1,
            "geo",
            "pin",
        )
        .with_summary("A marked place")
        .with_interfaces(
            &[
                ::attrgen_runtime::dialect::Implementation::of::<Self, dyn Placed>(),
                ::attrgen_runtime::dialect::Implementation::of::<Self, dyn Named>(),
            ],
        );
    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        let mut floor = 0;
        parser.expect("<")?;
        let id = parser.parse::<i64>()?;
        parser.expect(",")?;
        let label = parser.parse::<::attrgen_runtime::dialect::builtin::StringAttr>()?;
        if parser.eat(",") {
            floor = parser.parse::<u32>()?;
        }
        parser.expect(">")?;
        ::core::result::Result::Ok(Self { id, label, floor })
    }

    fn print_body(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        printer.write("<");
        printer.print(&self.id);
        printer.write(", ");
        printer.print(&self.label);
        if self.floor != 0 {
            printer.write(", ");
            printer.print(&self.floor);
        }
        printer.write(">");
    }
}

impl Placed for PinAttr {
    fn id(&self) -> i64 {
        self.id
    }

    fn distance(&self, other: i64) -> u64 {
        <Self as PinAttrHooks>::distance(self, other)
    }
}

impl Named for PinAttr {
    fn label(&self) -> ::attrgen_runtime::dialect::builtin::StringAttr {
        self.label.clone()
    }
}

/// The attribute `#geo.view`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ViewAttr {
    /// The parameter `centre`.
    pub centre: ::core::option::Option<
        ::attrgen_runtime::dialect::private::Arc<PinAttr>,
    >,
    /// The parameter `up`.
    pub up: Heading,
    /// The parameter `layers`.
    pub layers: Layers,
    /// The title
    pub title: ::attrgen_runtime::dialect::Text,
    /// The parameter `zoom`.
    pub zoom: ::attrgen_runtime::dialect::builtin::IntegerAttr,
    /// The parameter `pixelWidth`.
    pub pixel_width: i32,
    /// The parameter `inset`.
    pub inset: ::core::option::Option<
        ::attrgen_runtime::dialect::private::Arc<ViewAttr>,
    >,
}

impl ViewAttr {
    /// Makes the attribute.
    #[allow(dead_code)]
    pub fn new(
        centre: ::core::option::Option<
            ::attrgen_runtime::dialect::private::Arc<PinAttr>,
        >,
        up: Heading,
        layers: Layers,
        title: impl ::core::convert::Into<::attrgen_runtime::dialect::Text>,
        zoom: ::attrgen_runtime::dialect::builtin::IntegerAttr,
        pixel_width: i32,
        inset: ::core::option::Option<::attrgen_runtime::dialect::private::Arc<ViewAttr>>,
    ) -> Self {
        Self {
            centre,
            up,
            layers,
            title: title.into(),
            zoom,
            pixel_width,
            inset,
        }
    }
}

impl ::core::fmt::Display for ViewAttr {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

/// What the definition of `ViewAttr` leaves to you. Implement it for `ViewAttr`.
#[diagnostic::on_unimplemented(
    message = "`ViewAttr` lacks its hooks: `default_pixel_width_parameter`",
    note = "write `impl ViewAttrHooks for ViewAttr`, or generate the code without hooks"
)]
#[allow(clippy::too_many_arguments, clippy::type_complexity)]
pub trait ViewAttrHooks: ::core::marker::Sized {
    /// The value of `pixelWidth` when it is not written.
    fn default_pixel_width_parameter() -> i32;
}

impl ::attrgen_runtime::dialect::Definition for ViewAttr {
    type Kind = ::attrgen_runtime::dialect::Attribute;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
        1,
        "geo",
        "view",
    );

    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        let mut centre = ::core::option::Option::None;
        let mut up = Heading::North;
        let mut layers = Layers { bits: 129 };
        let mut title = ::attrgen_runtime::dialect::Text::from("untitled");
        let mut zoom = ::attrgen_runtime::dialect::Context::new()
            .parse::<::attrgen_runtime::dialect::builtin::IntegerAttr>("3 : i32")
            .expect("attrgen wrote this text");
        let mut pixel_width = <Self as ViewAttrHooks>::default_pixel_width_parameter();
        let mut inset = ::core::option::Option::None;
        if parser.eat("<") {
            let mut struct_keys = ::attrgen_runtime::dialect::private::StructParser::new(
                &["centre", "up", "layers", "title", "zoom", "pixelWidth", "inset"],
                false,
            );
            while let ::core::option::Option::Some(struct_key) = struct_keys
                .next_key(parser)?
            {
                match struct_key {
                    0 => {
                        centre = ::core::option::Option::Some(
                            parser
                                .parse::<
                                    ::attrgen_runtime::dialect::private::Arc<PinAttr>,
                                >()?,
                        );
                    }
                    1 => up = parser.parse::<Heading>()?,
                    2 => layers = parser.parse::<Layers>()?,
                    3 => title = parser.parse::<::attrgen_runtime::dialect::Text>()?,
                    4 => {
                        zoom = parser
                            .parse::<::attrgen_runtime::dialect::builtin::IntegerAttr>()?;
                    }
                    5 => pixel_width = parser.parse::<i32>()?,
                    _ => {
                        inset = ::core::option::Option::Some(
                            parser
                                .parse::<
                                    ::attrgen_runtime::dialect::private::Arc<ViewAttr>,
                                >()?,
                        );
                    }
                }
            }
            parser.expect(">")?;
        }
        ::core::result::Result::Ok(Self {
            centre,
            up,
            layers,
            title,
            zoom,
            pixel_width,
            inset,
        })
    }

    fn print_body(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        if self.centre.is_some() || self.up != Heading::North
            || self.layers != (Layers { bits: 129 })
            || self.title.as_str() != ::core::option::Option::Some("untitled")
            || self.zoom
                != ::attrgen_runtime::dialect::Context::new()
                    .parse::<::attrgen_runtime::dialect::builtin::IntegerAttr>("3 : i32")
                    .expect("attrgen wrote this text")
            || self.pixel_width
                != <Self as ViewAttrHooks>::default_pixel_width_parameter()
            || self.inset.is_some()
        {
            printer.write("<");
            let mut is_first = true;
            if self.centre.is_some() {
                printer.print_key(&mut is_first, "centre");
                printer.print(&self.centre);
            }
            if self.up != Heading::North {
                printer.print_key(&mut is_first, "up");
                printer.print(&self.up);
            }
            if self.layers != (Layers { bits: 129 }) {
                printer.print_key(&mut is_first, "layers");
                printer.print(&self.layers);
            }
            if self.title.as_str() != ::core::option::Option::Some("untitled") {
                printer.print_key(&mut is_first, "title");
                printer.print(&self.title);
            }
            if self.zoom
                != ::attrgen_runtime::dialect::Context::new()
                    .parse::<::attrgen_runtime::dialect::builtin::IntegerAttr>("3 : i32")
                    .expect("attrgen wrote this text")
            {
                printer.print_key(&mut is_first, "zoom");
                printer.print(&self.zoom);
            }
            if self.pixel_width
                != <Self as ViewAttrHooks>::default_pixel_width_parameter()
            {
                printer.print_key(&mut is_first, "pixelWidth");
                printer.print(&self.pixel_width);
            }
            if self.inset.is_some() {
                printer.print_key(&mut is_first, "inset");
                printer.print(&self.inset);
            }
            printer.write(">");
        }
    }
}

/// The attribute `#geo.route`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RouteAttr {
    /// The parameter `start`.
    pub start: ::attrgen_runtime::dialect::private::Arc<PinAttr>,
    /// The parameter `stops`.
    pub stops: ::attrgen_runtime::dialect::private::Vec<i64>,
    /// The parameter `limit`.
    pub limit: ::core::option::Option<u32>,
    /// The parameter `end`.
    pub end: ::attrgen_runtime::dialect::AttrOf<dyn Placed>,
}

impl RouteAttr {
    /// Makes the attribute.
    #[allow(dead_code)]
    pub fn new(
        start: impl ::core::convert::Into<
            ::attrgen_runtime::dialect::private::Arc<PinAttr>,
        >,
        stops: ::attrgen_runtime::dialect::private::Vec<i64>,
        limit: ::core::option::Option<u32>,
        end: ::attrgen_runtime::dialect::AttrOf<dyn Placed>,
    ) -> Self {
        Self {
            start: start.into(),
            stops,
            limit,
            end,
        }
    }
}

impl ::core::fmt::Display for RouteAttr {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

impl ::attrgen_runtime::dialect::Definition for RouteAttr {
    type Kind = ::attrgen_runtime::dialect::Attribute;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
        1,
        "geo",
        "route",
    );

    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        let mut stops = ::attrgen_runtime::dialect::private::Vec::new();
        parser.expect("<")?;
        let start = parser.parse::<::attrgen_runtime::dialect::private::Arc<PinAttr>>()?;
        parser.expect("[")?;
        if !parser.eat("]") {
            stops = parser.parse::<::attrgen_runtime::dialect::private::Vec<i64>>()?;
            parser.expect("]")?;
        }
        parser.expect("max")?;
        parser.expect(":")?;
        let limit = parser.parse::<::core::option::Option<u32>>()?;
        parser.expect("->")?;
        let end = parser.parse::<::attrgen_runtime::dialect::AttrOf<dyn Placed>>()?;
        parser.expect(">")?;
        ::core::result::Result::Ok(Self { start, stops, limit, end })
    }

    fn print_body(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        printer.write("<");
        printer.print_qualified(&self.start);
        printer.write(" [");
        if self.stops.is_empty() {
            printer.write("]");
        } else {
            printer.print(&self.stops);
            printer.write("]");
        }
        printer.write(" max:");
        if self.limit.is_some() {
            printer.write(" ");
            printer.print(&self.limit);
        }
        printer.write(" -> ");
        printer.print(&self.end);
        printer.write(">");
    }
}

/// The attribute `#geo.span`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpanAttr {
    /// The parameter `low`.
    pub low: i32,
    /// The parameter `high`.
    pub high: i32,
    /// The parameter `step`.
    pub step: i32,
    /// A length
    pub height: i32,
    /// The parameter `open`.
    pub open: bool,
}

impl SpanAttr {
    /// Makes the attribute, unless it fails verification.
    #[allow(dead_code)]
    pub fn new(
        low: i32,
        high: i32,
        step: i32,
        height: i32,
        open: bool,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        let value = Self {
            low,
            high,
            step,
            height,
            open,
        };
        ::attrgen_runtime::dialect::Definition::verify(&value).map(|()| value)
    }
}

impl ::core::fmt::Display for SpanAttr {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

/// What the definition of `SpanAttr` leaves to you. Implement it for `SpanAttr`.
#[diagnostic::on_unimplemented(
    message = "`SpanAttr` lacks its hooks: `parse_range`, `print_range`, `parse_step`, `print_step`, `parse_yes_no`, `print_yes_no`, `parse_height_parameter`, `print_height_parameter`, `verify`",
    note = "write `impl SpanAttrHooks for SpanAttr`, or generate the code without hooks"
)]
#[allow(clippy::too_many_arguments, clippy::type_complexity)]
pub trait SpanAttrHooks: ::core::marker::Sized {
    /// Reads `custom<Range>`. An optional parameter that is absent has its default.
    fn parse_range(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<(i32, i32), ::attrgen_runtime::dialect::Error>;

    /// Writes `custom<Range>`.
    fn print_range(
        printer: &mut ::attrgen_runtime::dialect::Printer,
        low: i32,
        high: i32,
    );

    /// Reads `custom<Step>`. An optional parameter that is absent has its default.
    fn parse_step(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
        low: i32,
        text_2: &str,
    ) -> ::core::result::Result<i32, ::attrgen_runtime::dialect::Error>;

    /// Writes `custom<Step>`.
    fn print_step(
        printer: &mut ::attrgen_runtime::dialect::Printer,
        low: i32,
        step: i32,
        text_2: &str,
    );

    /// Reads `custom<YesNo>`. An optional parameter that is absent has its default.
    fn parse_yes_no(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<bool, ::attrgen_runtime::dialect::Error>;

    /// Writes `custom<YesNo>`.
    fn print_yes_no(printer: &mut ::attrgen_runtime::dialect::Printer, open: bool);

    /// Reads `height`.
    fn parse_height_parameter(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<i32, ::attrgen_runtime::dialect::Error>;

    /// Writes `height`.
    fn print_height_parameter(
        printer: &mut ::attrgen_runtime::dialect::Printer,
        value: i32,
    );

    /// Refuses values that are not valid.
    fn verify(&self) -> ::core::result::Result<(), ::attrgen_runtime::dialect::Error>;
}

impl ::attrgen_runtime::dialect::Definition for SpanAttr {
    type Kind = ::attrgen_runtime::dialect::Attribute;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
        1,
        "geo",
        "span",
    );

    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        parser.expect("<")?;
        let (low, high) = <Self as SpanAttrHooks>::parse_range(parser)?;
        parser.expect("by")?;
        let step = <Self as SpanAttrHooks>::parse_step(parser, low, "2")?;
        parser.expect(",")?;
        let mut height = ::core::option::Option::None;
        let mut open = ::core::option::Option::None;
        let mut struct_keys = ::attrgen_runtime::dialect::private::StructParser::new(
            &["height", "open"],
            true,
        );
        while let ::core::option::Option::Some(struct_key) = struct_keys
            .next_key(parser)?
        {
            match struct_key {
                0 => {
                    height = ::core::option::Option::Some(
                        <Self as SpanAttrHooks>::parse_height_parameter(parser)?,
                    );
                }
                _ => {
                    open = ::core::option::Option::Some(
                        <Self as SpanAttrHooks>::parse_yes_no(parser)?,
                    );
                }
            }
        }
        let height = parser.required(height, "height")?;
        let open = parser.required(open, "open")?;
        parser.expect(">")?;
        ::core::result::Result::Ok(Self {
            low,
            high,
            step,
            height,
            open,
        })
    }

    fn print_body(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        printer.write("<");
        <Self as SpanAttrHooks>::print_range(printer, self.low, self.high);
        printer.write(" by ");
        <Self as SpanAttrHooks>::print_step(printer, self.low, self.step, "2");
        printer.write(", height = ");
        <Self as SpanAttrHooks>::print_height_parameter(printer, self.height);
        printer.write(", open = ");
        <Self as SpanAttrHooks>::print_yes_no(printer, self.open);
        printer.write(">");
    }

    fn verify(&self) -> ::core::result::Result<(), ::attrgen_runtime::dialect::Error> {
        <Self as SpanAttrHooks>::verify(self)
    }
}

/// The attribute `#geo.zero`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ZeroAttr {
    /// The parameter `type`.
    pub r#type: ::attrgen_runtime::dialect::Type,
}

impl ZeroAttr {
    /// Makes the attribute.
    #[allow(dead_code)]
    pub fn new(
        r#type: impl ::core::convert::Into<::attrgen_runtime::dialect::Type>,
    ) -> Self {
        Self { r#type: r#type.into() }
    }
}

impl ::core::fmt::Display for ZeroAttr {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

impl ::attrgen_runtime::dialect::Definition for ZeroAttr {
    type Kind = ::attrgen_runtime::dialect::Attribute;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
            1,
            "geo",
            "zero",
        )
        .with_interfaces(
            &[
                ::attrgen_runtime::dialect::Implementation::of::<
                    Self,
                    dyn ::attrgen_runtime::dialect::builtin::TypedAttr,
                >(),
            ],
        );
    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        let r#type = if parser.self_type().is_some() {
            parser.self_type_as(::core::option::Option::Some)?
        } else {
            ::attrgen_runtime::dialect::Type::NONE
        };
        ::core::result::Result::Ok(Self { r#type })
    }

    fn print_body(&self, _: &mut ::attrgen_runtime::dialect::Printer) {}

    fn self_type(&self) -> ::core::option::Option<::attrgen_runtime::dialect::Type> {
        ::core::option::Option::Some(self.r#type.clone())
    }
}

impl ::attrgen_runtime::dialect::builtin::TypedAttr for ZeroAttr {
    fn ty(&self) -> ::attrgen_runtime::dialect::Type {
        self.r#type.clone()
    }
}

/// The type `!geo.grid`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GridType {
    /// The parameter `shape`.
    pub shape: ::attrgen_runtime::dialect::private::Vec<i64>,
    /// 32-bit signless integer or floating-point
    pub element_type: ::attrgen_runtime::dialect::Type,
}

impl GridType {
    /// Makes the type, unless it fails verification.
    #[allow(dead_code)]
    pub fn new(
        shape: ::attrgen_runtime::dialect::private::Vec<i64>,
        element_type: impl ::core::convert::Into<::attrgen_runtime::dialect::Type>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        let value = Self {
            shape,
            element_type: element_type.into(),
        };
        ::attrgen_runtime::dialect::Definition::verify(&value).map(|()| value)
    }
}

impl ::core::fmt::Display for GridType {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

/// What the definition of `GridType` leaves to you. Implement it for `GridType`.
#[diagnostic::on_unimplemented(
    message = "`GridType` lacks its hooks: `parse_custom`, `print_custom`",
    note = "write `impl GridTypeHooks for GridType`, or generate the code without hooks"
)]
#[allow(clippy::too_many_arguments, clippy::type_complexity)]
pub trait GridTypeHooks: ::core::marker::Sized {
    /// Reads all that follows the mnemonic.
    fn parse_custom(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error>;

    /// Writes all that follows the mnemonic.
    fn print_custom(&self, printer: &mut ::attrgen_runtime::dialect::Printer);
}

impl ::attrgen_runtime::dialect::Definition for GridType {
    type Kind = ::attrgen_runtime::dialect::Type;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
            1,
            "geo",
            "grid",
        )
        .with_interfaces(
            &[
                ::attrgen_runtime::dialect::Implementation::of::<
                    Self,
                    dyn ::attrgen_runtime::dialect::builtin::ShapedType,
                >(),
            ],
        );
    fn parse_body(
        parser: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        <Self as GridTypeHooks>::parse_custom(parser)
    }

    fn print_body(&self, printer: &mut ::attrgen_runtime::dialect::Printer) {
        <Self as GridTypeHooks>::print_custom(self, printer);
    }

    fn verify(&self) -> ::core::result::Result<(), ::attrgen_runtime::dialect::Error> {
        ::attrgen_runtime::dialect::private::constrain(
            &self.element_type,
            "elementType",
            "32-bit signless integer or floating-point",
            |value| {
                ::attrgen_runtime::dialect::private::is_integer(
                    value,
                    ::core::option::Option::Some("i"),
                    ::core::option::Option::Some(32),
                ) || value.info().has_interface("FloatType")
            },
        )?;
        ::core::result::Result::Ok(())
    }
}

impl ::attrgen_runtime::dialect::builtin::ShapedType for GridType {
    fn element_type(&self) -> ::attrgen_runtime::dialect::Type {
        self.element_type.clone()
    }

    fn shape(&self) -> &[i64] {
        &self.shape
    }
}

/// The type `!geo.cell`.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq, Hash)]
pub struct CellType;

impl CellType {
    /// Makes the type.
    #[allow(dead_code)]
    pub fn new() -> Self {
        Self
    }
}

impl ::core::fmt::Display for CellType {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut printer = ::attrgen_runtime::dialect::Printer::new();
        printer.print_qualified(self);
        f.write_str(&printer.finish())
    }
}

impl ::attrgen_runtime::dialect::Definition for CellType {
    type Kind = ::attrgen_runtime::dialect::Type;

    const INFO: &'static ::attrgen_runtime::dialect::Info = &::attrgen_runtime::dialect::Info::new(
            1,
            "geo",
            "cell",
        )
        .without_body()
        .with_interfaces(
            &[
                ::attrgen_runtime::dialect::Implementation::of::<
                    Self,
                    dyn ::attrgen_runtime::dialect::builtin::MemRefElementTypeInterface,
                >(),
            ],
        );
    fn parse_body(
        _: &mut ::attrgen_runtime::dialect::Parser<'_>,
    ) -> ::core::result::Result<Self, ::attrgen_runtime::dialect::Error> {
        ::core::result::Result::Ok(Self {})
    }

    fn print_body(&self, _: &mut ::attrgen_runtime::dialect::Printer) {}
}

impl ::attrgen_runtime::dialect::builtin::MemRefElementTypeInterface for CellType {}

/// Carries the hooks of the operations of `geo`.
#[derive(Clone, Copy, Debug)]
pub struct GeoDialect;

/// What the definition of `GeoDialect` leaves to you. Implement it for `GeoDialect`.
#[diagnostic::on_unimplemented(
    message = "`GeoDialect` lacks its hooks: `div_speculatability`",
    note = "write `impl GeoDialectHooks for GeoDialect`, or generate the code without hooks"
)]
#[allow(clippy::too_many_arguments, clippy::type_complexity)]
pub trait GeoDialectHooks: ::core::marker::Sized {
    /// Whether `geo.div` may be speculated, given its operands' constant values where known.
    fn div_speculatability(
        operands: &[::core::option::Option<::attrgen_runtime::dialect::Attribute>],
    ) -> ::attrgen_runtime::Speculatability;
}

/// Maps and places
///
/// The table of the dialect `geo`.
pub static GEO_DIALECT: ::attrgen_runtime::dialect::Dialect = ::attrgen_runtime::dialect::Dialect::new(
    1,
    "geo",
    "Maps and places",
    &[
        ::attrgen_runtime::dialect::Entry::of::<LayersAttr>(),
        ::attrgen_runtime::dialect::Entry::of::<HeadingAttr>(),
        ::attrgen_runtime::dialect::Entry::of::<PinAttr>(),
        ::attrgen_runtime::dialect::Entry::of::<ViewAttr>(),
        ::attrgen_runtime::dialect::Entry::of::<RouteAttr>(),
        ::attrgen_runtime::dialect::Entry::of::<SpanAttr>(),
        ::attrgen_runtime::dialect::Entry::of::<ZeroAttr>(),
        ::attrgen_runtime::dialect::Entry::of::<GridType>(),
        ::attrgen_runtime::dialect::Entry::of::<CellType>(),
    ],
    &[
        ::attrgen_runtime::dialect::Operation::new(
                "geo.zero",
                "",
                &["ConstantLike", "AlwaysSpeculatableImplTrait", "NoMemoryEffect"],
                &["ConditionallySpeculatable", "MemoryEffectOpInterface"],
            )
            .with_speculatability(::attrgen_runtime::Speculatability::Speculatable)
            .with_effects(&[])
            .with_constant(
                "value",
                |value| value.is::<ZeroAttr>(),
                |value| value.info().has_interface("FloatType"),
            ),
        ::attrgen_runtime::dialect::Operation::new(
                "geo.div",
                "",
                &["NoMemoryEffect"],
                &["ConditionallySpeculatable", "MemoryEffectOpInterface"],
            )
            .with_speculation_hook(<GeoDialect as GeoDialectHooks>::div_speculatability)
            .with_effects(&[]),
        ::attrgen_runtime::dialect::Operation::new(
                "geo.store",
                "Writes a cell",
                &["Commutative"],
                &["MemoryEffectOpInterface"],
            )
            .with_effects(
                &[
                    ::attrgen_runtime::dialect::Effect::new(
                        ::attrgen_runtime::dialect::EffectKind::Write,
                        "DefaultResource",
                    ),
                ],
            ),
        ::attrgen_runtime::dialect::Operation::new(
                "geo.loop",
                "",
                &["RecursivelySpeculatableImplTrait", "RecursiveMemoryEffects"],
                &["ConditionallySpeculatable"],
            )
            .with_speculatability(
                ::attrgen_runtime::Speculatability::RecursivelySpeculatable,
            )
            .with_effects(&[])
            .with_recursive_effects(),
    ],
);

/// Lets a context parse this file's attributes and types, and look up its operations.
#[allow(dead_code)]
pub fn register(context: &mut ::attrgen_runtime::dialect::Context) {
    context.register_dialect(&GEO_DIALECT);
}
