//! The types and the attributes of a call. The analysis of a body does not need them, so they are
//! read on demand.

use std::ops::Range;

use attrgen_functions::front::ll::{Module, name_in};
use attrgen_runtime::function::__compiler::{
    Reader, SyntaxError, Written, WrittenDeclaration, WrittenType,
};
use attrgen_runtime::function::{Kind, Slot};

use super::body::Call;

const FAST_MATH_FLAGS: [&str; 8] =
    ["afn", "arcp", "contract", "fast", "ninf", "nnan", "nsz", "reassoc"];

/// A call that names its callee, and where its parts are.
pub(crate) struct DirectCall {
    pub(crate) symbol: String,
    /// The end of `call`, `invoke` or `callbr`.
    start: usize,
    /// The opening parenthesis of the function's type, if the call spells that out.
    prototype: Option<usize>,
    callee: Range<usize>,
}

/// A direct call, as it is written.
pub(crate) struct WrittenCall {
    /// The header that the call assumes its callee to have.
    pub(crate) header: WrittenDeclaration,
    /// Each argument, also those in the place of `...`.
    pub(crate) arguments: Vec<Argument>,
}

impl WrittenCall {
    /// clang calls a function without a prototype as if the arguments' types stood before its
    /// `...`.
    pub(crate) fn without_prototype(mut self) -> Self {
        if self.header.is_variadic {
            self.header.parameters.clear();
            self.header.attributes.retain(|each| each.slot < Slot::Parameter(0));
        }
        self
    }
}

pub(crate) struct Argument {
    pub(crate) ty: WrittenType,
    /// The global that is passed, if the argument is one, and where its name stands.
    pub(crate) symbol: Option<(String, Range<usize>)>,
}

impl DirectCall {
    pub(super) fn new(symbol: String, call: &Call) -> Self {
        Self { symbol, start: call.start, prototype: call.prototype, callee: call.callee.clone() }
    }

    pub(crate) fn read(&self, module: &Module<'_>) -> Result<WrittenCall, SyntaxError> {
        let mut attributes = Vec::new();
        let result_end = self.prototype.unwrap_or(self.callee.start);
        let result = module.read_at(self.start..result_end, |it| result(it, &mut attributes))?;
        let (arguments, parameters_end) = module
            .read_at(self.callee.end..module.text.len(), |it| {
                arguments(it, &mut attributes).map(|all| (all, it.start()))
            })?;
        let (mut parameters, mut is_variadic) =
            (arguments.iter().map(|each| each.ty.clone()).collect::<Vec<_>>(), false);
        if let Some(at) = self.prototype {
            (parameters, is_variadic) =
                module.read_at(at + 1..self.callee.start, |it| it.parameters(&mut Vec::new()))?;
            attributes.retain(|each| each.slot < Slot::Parameter(parameters.len()));
        }
        let groups = module.read_at(parameters_end..module.text.len(), |it| {
            function_attributes(it, &mut attributes)
        })?;
        let header = WrittenDeclaration {
            symbol: self.symbol.clone(),
            symbol_range: self.callee.clone(),
            result,
            parameters,
            is_variadic,
            attributes,
            groups,
            header_start: self.start,
            parameters_end,
        };
        Ok(WrittenCall { header, arguments })
    }
}

fn result(reader: &mut Reader<'_>, into: &mut Vec<Written>) -> Result<WrittenType, SyntaxError> {
    while FAST_MATH_FLAGS.contains(&reader.peek_word()) {
        reader.token();
    }
    while !reader.is_at_type() {
        let mut written = reader.written(Slot::Result)?;
        if matches!(written.attribute.kind(), Kind::Convention | Kind::AddrSpace) {
            written.slot = Slot::Function;
        }
        into.push(written);
    }
    reader.written_type()
}

/// Reads what follows the arguments, and gives each `#N` there.
fn function_attributes(
    reader: &mut Reader<'_>,
    into: &mut Vec<Written>,
) -> Result<Vec<(u32, Range<usize>)>, SyntaxError> {
    let mut groups = Vec::new();
    loop {
        match reader.rest().as_bytes() {
            [b'#', b'0'..=b'9', ..] => groups.push(reader.group_number()?),
            _ if is_at_attribute(reader) => into.push(reader.written(Slot::Function)?),
            _ => return Ok(groups),
        }
    }
}

/// Each argument in the parentheses.
fn arguments(
    reader: &mut Reader<'_>,
    into: &mut Vec<Written>,
) -> Result<Vec<Argument>, SyntaxError> {
    let mut arguments = Vec::new();
    reader.expect("(")?;
    // A `musttail` call hands its own variadic arguments on as `...`.
    while !reader.rest().starts_with(')') && !reader.eat("...") {
        let slot = Slot::Parameter(arguments.len());
        let ty = reader.written_type()?;
        while is_at_attribute(reader) {
            into.push(reader.written(slot)?);
        }
        let named = reader.rest().starts_with('@').then(|| reader.token()).flatten();
        let symbol =
            named.and_then(|(start, token)| Some((name_in(token)?, start..start + token.len())));
        arguments.push(Argument { ty, symbol });
        skip_value(reader)?;
        reader.eat(",");
    }
    reader.expect(")")?;
    Ok(arguments)
}

fn is_at_attribute(reader: &Reader<'_>) -> bool {
    reader.rest().starts_with('"') || Kind::from_name(reader.peek_word()).is_some()
}

fn skip_value(reader: &mut Reader<'_>) -> Result<(), SyntaxError> {
    let mut depth = 0_usize;
    while depth > 0 || !reader.rest().starts_with([',', ')']) {
        match reader.token().ok_or_else(|| reader.expected("`)`"))?.1 {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
