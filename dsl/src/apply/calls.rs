//! Finds where a module names functions, and reads the direct calls among those places.

use std::ops::Range;

use attrgen_functions::front::ll::{Module, name_in};
use attrgen_runtime::function::__compiler::{
    Reader, SyntaxError, Written, WrittenDeclaration, WrittenType,
};
use attrgen_runtime::function::{Kind, Slot};

const FAST_MATH_FLAGS: [&str; 8] =
    ["afn", "arcp", "contract", "fast", "ninf", "nnan", "nsz", "reassoc"];

/// A place where `@symbol` stands, outside the function's own header.
pub(super) struct Mention {
    pub(super) symbol: String,
    pub(super) range: Range<usize>,
    call: Option<Call>,
}

/// A direct call, as it is written.
pub(super) struct WrittenCall {
    /// The header that it takes its callee to have.
    pub(super) header: WrittenDeclaration,
    /// Each argument, also those in the place of `...`.
    pub(super) arguments: Vec<Argument>,
}

impl WrittenCall {
    /// clang calls a function without a prototype as if the arguments' types stood before its `...`.
    pub(super) fn without_prototype(mut self) -> Self {
        if self.header.is_variadic {
            self.header.parameters.clear();
            self.header.attributes.retain(|each| each.slot < Slot::Parameter(0));
        }
        self
    }
}

pub(super) struct Argument {
    pub(super) ty: WrittenType,
    /// The symbol that is its value, if it is one, and where that stands.
    pub(super) symbol: Option<(String, Range<usize>)>,
}

/// What stands before a callee.
#[derive(Clone, Copy)]
struct Call {
    /// The end of `call`, `invoke` or `callbr`.
    start: usize,
    /// The opening parenthesis of the function's type, if the call spells that out.
    parameters: Option<usize>,
}

/// Each mention of a symbol that is wanted.
pub(super) fn mentions(text: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Mention> {
    let mut reader = Reader::new(text, 0, &|_| None);
    let (mut found, mut previous) = (Vec::new(), "");
    // The last keyword of a call, unless a header has started since.
    let mut keyword_end = None;
    // For each parenthesis that is open, where it is if it may start a list of parameters.
    let (mut open, mut just_closed) = (Vec::new(), None);
    while let Some((start, token)) = reader.token() {
        let range = start..start + token.len();
        match token {
            "dso_local_equivalent" | "no_cfi" => continue,
            "call" | "invoke" | "callbr" => {
                keyword_end = Some(range.end);
                // A parenthesis left open before the keyword is no part of this call.
                open.clear();
            }
            "declare" | "define" => keyword_end = None,
            "(" => open.push(Some(start).filter(|_| !matches!(previous, "addrspace" | "target"))),
            _ if token.starts_with('@') => {
                let is_applied = reader.rest().starts_with('(');
                if let Some(symbol) = name_in(token).filter(|symbol| is_wanted(symbol))
                    && (!is_applied || keyword_end.is_some())
                {
                    let call = keyword_end.map(|start| Call { start, parameters: just_closed });
                    found.push(Mention { symbol, range, call: call.filter(|_| is_applied) });
                }
            }
            _ => {}
        }
        just_closed = if token == ")" { open.pop().flatten() } else { None };
        previous = token;
    }
    found
}

impl Mention {
    pub(super) fn is_call(&self) -> bool {
        self.call.is_some()
    }

    /// Whether it is the place that a `store` writes to.
    pub(super) fn is_stored_to(&self, text: &str) -> bool {
        let before = &text[..self.range.start];
        before.ends_with(", ptr ")
            && before
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.trim_start().starts_with("store "))
    }

    /// The call that this is the callee of.
    pub(super) fn read_call(
        &self,
        module: &Module<'_>,
    ) -> Option<Result<WrittenCall, SyntaxError>> {
        Some(self.read(self.call?, module))
    }

    fn read(&self, call: Call, module: &Module<'_>) -> Result<WrittenCall, SyntaxError> {
        let mut attributes = Vec::new();
        let result_end = call.parameters.unwrap_or(self.range.start);
        let result = module.read_at(call.start..result_end, |it| result(it, &mut attributes))?;
        let (arguments, parameters_end) = module
            .read_at(self.range.end..module.text.len(), |it| {
                arguments(it, &mut attributes).map(|all| (all, it.start()))
            })?;
        let (mut parameters, mut is_variadic) =
            (arguments.iter().map(|each| each.ty.clone()).collect::<Vec<_>>(), false);
        if let Some(at) = call.parameters {
            (parameters, is_variadic) =
                module.read_at(at + 1..self.range.start, |it| it.parameters(&mut Vec::new()))?;
            attributes.retain(|each| each.slot < Slot::Parameter(parameters.len()));
        }
        let groups = module.read_at(parameters_end..module.text.len(), |it| {
            function_attributes(it, &mut attributes)
        })?;
        let header = WrittenDeclaration {
            symbol: self.symbol.clone(),
            symbol_range: self.range.clone(),
            result,
            parameters,
            is_variadic,
            attributes,
            groups,
            header_start: call.start,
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
