//! A module of LLVM IR with the declarations, and a thunk for each function that passes a struct.
//!
//! A thunk takes each struct by its address, so its callers need not know the target's ABI. Every
//! load and store names its alignment and every buffer is bytes, so the text needs no data layout.

mod names;

use attrgen_core::check::Checked;
use attrgen_functions::check::declaration;
use attrgen_functions::model::{Function, Member};
use attrgen_runtime::function::__compiler::Symbol;
use attrgen_runtime::function::{
    Attributes, Buffer, Declaration, Kind, LlvmType, Passing, Piece, Slot, Target, Type,
};

use self::names::Names;

const MEMCPY: &str = "llvm.memcpy.p0.p0.i64";
/// From this version on, LLVM declares an intrinsic that a module only calls.
const FIRST_WITH_IMPLICIT_INTRINSICS: u32 = 19;
/// A function with one of these must be called from the frame that uses it, so it gets no thunk.
const BARS: [Kind; 4] = [Kind::InAlloca, Kind::Preallocated, Kind::ReturnsTwice, Kind::SwiftError];
/// What a thunk takes over from its function. All but the first say how a call must be treated.
const INHERITED: [Kind; 4] = [Kind::NoUnwind, Kind::Convergent, Kind::NoDuplicate, Kind::StrictFp];
/// This type is `i1` in a register, and a whole byte in memory.
const BOOL: LlvmType = LlvmType::Integer(1);

pub(crate) fn module(checked: &Checked, profiles: u64, target: &Target) -> String {
    let (mut names, mut declarations, mut thunks) =
        (Names::default(), String::new(), String::new());
    let mut has_memcpy = false;
    for (member, slots) in checked.functions().present(profiles) {
        let (Member::Function(function), Some(Ok(callee))) =
            (member, &member.function().map(|it| it.prototype(slots).declaration(target)))
        else {
            let line = declaration(member, slots, target)
                .unwrap_or_else(|fault| super::llvm::left_out(&member, &fault));
            declarations += &(line + "\n");
            continue;
        };
        has_memcpy |= callee.symbol() == MEMCPY;

        names.add(callee);
        declarations += &(callee.spelt_with(&|slot| names.spell(callee, slot)) + "\n");
        let bar =
            BARS.iter().find(|&&kind| callee.slots().any(|(_, attributes)| attributes.has(kind)));
        match (function.thunk(), bar) {
            (Some(symbol), None) => {
                thunks += &Thunk::new(function, callee, &names).text(&symbol, target)
            }
            (Some(_), Some(kind)) => {
                declarations += &format!(
                    "; It has no thunk, since a call with `{}` must be made directly.\n",
                    kind.name()
                )
            }
            (None, _) => {}
        }
    }
    // A module that the text is added to may declare it too, which LLVM would refuse.
    if !thunks.is_empty() && !has_memcpy && target.llvm() < FIRST_WITH_IMPLICIT_INTRINSICS {
        declarations += &format!("declare void @{MEMCPY}(ptr, ptr, i64, i1)\n");
    }
    [super::llvm::heading(checked, profiles, target), names.definitions, declarations, thunks]
        .concat()
}

/// The parts of a thunk. Each local name starts with that of the value that it belongs to.
struct Thunk<'a> {
    callee: &'a Declaration,
    names: &'a Names,
    result: String,
    parameters: Vec<String>,
    buffers: Vec<String>,
    body: Vec<String>,
}

impl<'a> Thunk<'a> {
    fn new(function: &Function, callee: &'a Declaration, names: &'a Names) -> Self {
        let (parameters, buffers, body) = Default::default();
        let mut thunk = Self { callee, names, result: String::new(), parameters, buffers, body };
        let passing = |slot| callee.passing(slot).expect("each value of a signature travels");
        let (result, returned) = (&function.signature.result, passing(Slot::Result));
        let mut operands = Vec::new();
        if let Some(buffer) = returned.buffer() {
            thunk.buffer("%result", buffer);
        }
        if result.is_composite() {
            thunk.parameters.push("ptr %result".to_owned());
        }
        if let Passing::Memory(..) = returned {
            operands.push("%result.buffer".to_owned());
        }
        for (index, ty) in function.signature.parameters.iter().enumerate() {
            let name = format!("%p{index}");
            operands.extend(thunk.argument(&name, ty, &passing(Slot::Parameter(index))));
        }
        thunk.body.push(call(callee, names, &operands));
        thunk.finish(result, &returned);
        thunk
    }

    fn type_on(&self, slot: Slot) -> String {
        self.names.spell(self.callee, slot)
    }

    fn buffer(&mut self, name: &str, buffer: &Buffer) {
        let (size, align) = (buffer.buffer_size, buffer.buffer_align);
        self.buffers.push(format!("{name}.buffer = alloca [{size} x i8], align {align}"));
    }

    /// Adds a parameter, and gives the operands that it becomes.
    fn argument(&mut self, name: &str, ty: &Type, passing: &Passing) -> Vec<String> {
        let buffer = match passing {
            Passing::Direct(slot) => {
                let (ty, extension) =
                    (self.type_on(*slot), extension(self.callee.attributes(*slot)));
                self.parameters.push(format!("{ty}{extension} {name}"));
                return vec![name.to_owned()];
            }
            Passing::Pieces(buffer, _) | Passing::Memory(buffer, _) => buffer,
        };
        self.buffer(name, buffer);
        if ty.is_composite() {
            self.parameters.push(format!("ptr {name}"));
            self.body.push(copy(&format!("{name}.buffer"), name, buffer));
        } else {
            self.parameters.push(format!("{} {name}", buffer.ty));
            self.body.push(format!(
                "store {} {name}, ptr {name}.buffer, align {}",
                buffer.ty, buffer.align
            ));
        }
        match passing {
            Passing::Pieces(_, pieces) => {
                pieces.iter().map(|piece| self.load(name, buffer, piece)).collect()
            }
            _ => vec![format!("{name}.buffer")],
        }
    }

    /// The operand of a load or a store for a piece.
    fn place(&mut self, name: &str, buffer: &Buffer, piece: &Piece) -> String {
        let (offset, align) = (piece.offset, buffer.align_of(piece));
        if offset == 0 {
            return format!("ptr {name}.buffer, align {align}");
        }
        self.body.push(format!(
            "{name}.at{offset} = getelementptr inbounds i8, ptr {name}.buffer, i32 {offset}"
        ));
        format!("ptr {name}.at{offset}, align {align}")
    }

    fn load(&mut self, name: &str, buffer: &Buffer, piece: &Piece) -> String {
        let (place, value) = (self.place(name, buffer, piece), format!("{name}.{}", piece.offset));
        match &piece.ty {
            &BOOL => self.body.extend([
                format!("{value}.byte = load i8, {place}"),
                format!("{value} = trunc i8 {value}.byte to i1"),
            ]),
            _ => self.body.push(format!("{value} = load {}, {place}", self.type_on(piece.slot))),
        }
        value
    }

    fn store(&mut self, ty: &str, value: &str, buffer: &Buffer, piece: &Piece) {
        let place = self.place("%result", buffer, piece);
        match &piece.ty {
            &BOOL => self.body.extend([
                format!("{value}.byte = zext i1 {value} to i8"),
                format!("store i8 {value}.byte, {place}"),
            ]),
            _ => self.body.push(format!("store {ty} {value}, {place}")),
        }
    }

    /// Hands the result of `%call` to the thunk's caller.
    fn finish(&mut self, ty: &Type, passing: &Passing) {
        let callee = self.callee;
        if let Passing::Pieces(buffer, pieces) = passing {
            for (index, piece) in pieces.iter().enumerate() {
                if pieces.len() == 1 {
                    self.store(&self.type_on(Slot::Result), "%call", buffer, piece);
                } else {
                    self.body.push(format!(
                        "%call.{index} = extractvalue {} %call, {index}",
                        callee.result()
                    ));
                    self.store(&piece.ty.to_string(), &format!("%call.{index}"), buffer, piece);
                }
            }
        }
        let (result, value) = match (ty, passing.buffer()) {
            (Type::Void, _) => (&LlvmType::Void, ""),
            (_, None) => (callee.result(), " %call"),
            (_, Some(buffer)) if ty.is_composite() => {
                self.body.push(copy("%result", "%result.buffer", buffer));
                (&LlvmType::Void, "")
            }
            (_, Some(buffer)) => {
                self.body.push(format!(
                    "%result = load {}, ptr %result.buffer, align {}",
                    buffer.ty, buffer.align
                ));
                (&buffer.ty, " %result")
            }
        };
        self.result = format!("{} {result}", extension(callee.attributes(Slot::Result)));
        self.body.push(format!("ret {result}{value}"));
    }

    fn text(self, symbol: &str, target: &Target) -> String {
        let Self { callee, result, parameters, buffers, body, .. } = self;
        let inherited =
            INHERITED.iter().filter_map(|&kind| callee.attributes(Slot::Function).get(kind));
        let attributes: String = inherited.map(|each| format!(" {each}")).collect();

        let (symbol, parameters) = (Symbol(symbol), parameters.join(", "));
        // A linker for COFF merges copies only by a comdat, and Mach-O has none.
        let (declared, comdat) = match target.has_comdats() {
            true => (format!("${symbol} = comdat any\n"), " comdat"),
            false => (String::new(), ""),
        };
        let lines: String = buffers.iter().chain(&body).map(|line| format!("  {line}\n")).collect();
        format!(
            "\n{declared}define linkonce_odr{result} @{symbol}({parameters}) \
             alwaysinline{attributes}{comdat} {{\n{lines}}}\n"
        )
    }
}

fn call(callee: &Declaration, names: &Names, operands: &[String]) -> String {
    let repeated = |slot: Slot| -> String {
        let attributes = callee.attributes(slot);
        // Beside these, `align` is a part of the ABI.
        let is_in_memory = attributes.has(Kind::ByVal) || attributes.has(Kind::ByRef);
        let is_needed = |kind: Kind| kind.is_abi() || (kind == Kind::Align && is_in_memory);
        attributes
            .iter()
            .filter(|each| is_needed(each.kind()))
            .map(|each| format!(" {each}"))
            .collect()
    };
    let argument = |(index, operand): (usize, &String)| {
        let slot = Slot::Parameter(index);
        format!("{}{} {operand}", names.spell(callee, slot), repeated(slot))
    };
    let arguments: Vec<String> = operands.iter().enumerate().map(argument).collect();
    let on_function =
        |kind| callee.attributes(Slot::Function).get(kind).map(|each| format!(" {each}"));
    format!(
        "{}call{}{}{} {} @{}({}){}",
        if *callee.result() == LlvmType::Void { "" } else { "%call = " },
        on_function(Kind::Convention).unwrap_or_default(),
        repeated(Slot::Result),
        on_function(Kind::AddrSpace).unwrap_or_default(),
        names.spell(callee, Slot::Result),
        Symbol(callee.symbol()),
        arguments.join(", "),
        on_function(Kind::StrictFp).unwrap_or_default()
    )
}

fn extension(attributes: &Attributes) -> String {
    let extension = attributes.get(Kind::SignExt).or(attributes.get(Kind::ZeroExt));
    extension.map(|each| format!(" {each}")).unwrap_or_default()
}

fn copy(to: &str, from: &str, buffer: &Buffer) -> String {
    let Buffer { size, align, .. } = buffer;
    format!(
        "call void @{MEMCPY}(ptr align {align} {to}, ptr align {align} {from}, i64 {size}, i1 false)"
    )
}
