//! Reads attributes, and refuses each value that LLVM's parser or verifier would.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Read, Reader, SyntaxError, SyntaxErrorKind};
use crate::ir::{
    Access, AllocKind, Attribute, Captures, DENORMAL_MODES, Deferred, FLOAT_CLASSES, Keyword, Kind,
    LlvmType, Location, Memory, OpenType, Size, Value, convention,
};

impl Reader<'_> {
    pub fn attribute(&mut self) -> Read<Attribute> {
        if self.rest().starts_with('"') {
            let key = self.string()?;
            let value = if self.eat("=") { self.string()? } else { String::new() };
            return Ok(Attribute::string(key, value));
        }
        let (start, word) = (self.start(), self.peek_word());
        if let Some(&keyword) =
            Keyword::ALL.iter().find(|it| it.word() == word && it.stands_alone())
        {
            self.word();
            return Ok(keyword.into());
        }
        match Kind::from_name(word) {
            Some(Kind::AddrSpace) => {
                let value = Value::Integer(self.address_space()?.into());
                Ok(Attribute { kind: Kind::AddrSpace, value })
            }
            Some(Kind::Convention | Kind::Linkage | Kind::Visibility) | None => self.convention(),
            Some(kind) => {
                self.word();
                let value = self.value(kind).map_err(|mut error| {
                    error.message = format!("invalid `{word}`: {}", error.message);
                    error.kind = SyntaxErrorKind::InvalidValue;
                    error.range.start = start.min(error.range.start);
                    error
                })?;
                Ok(Attribute { kind, value })
            }
        }
    }

    fn convention(&mut self) -> Read<Attribute> {
        let start = self.start();
        if self.peek_word().is_empty() {
            return Err(self.expected("an attribute"));
        }
        let mut name = String::from(self.word());
        if name == "riscv_vls_cc" {
            let has_length = self.rest().starts_with('(');
            let length =
                if has_length { self.parenthesised(|this| Ok(this.word()))? } else { "128" };
            name = format!("{name}({length})");
        }
        let number: Option<u64> = match name.strip_prefix("cc") {
            Some("") => Some(self.loosely(|this| this.number("a calling convention's number"))?),
            digits => convention::ALL
                .iter()
                .find(|row| row.1 == name)
                .map(|row| u64::from(row.0))
                .or_else(|| digits?.parse().ok()),
        };
        let number = number.ok_or_else(|| SyntaxError {
            kind: SyntaxErrorKind::UnknownAttribute,
            ..self.error_since(start, format!("unknown attribute `{name}`"))
        })?;
        self.require(number < 1024, start, "a calling convention's number is below 1024")?;
        Ok(Attribute { kind: Kind::Convention, value: Value::Convention(number as u32) })
    }

    /// `N`, `(N)` or, as attribute groups have it, `=N`.
    fn loosely<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.rest().starts_with('(') {
            return self.parenthesised(read);
        }
        self.eat("=");
        read(self)
    }

    fn value(&mut self, kind: Kind) -> Read<Value> {
        let start = self.start();
        let arguments: fn(&mut Self) -> Read<Value> = match kind {
            Kind::Align | Kind::AlignStack | Kind::PrefAlign => {
                return self.loosely(|this| this.bytes(kind));
            }
            Kind::DeadOnReturn | Kind::ThreadLocal if !self.rest().starts_with('(') => {
                return Ok(Value::None);
            }
            Kind::DeadOnReturn | Kind::Dereferenceable | Kind::DereferenceableOrNull => {
                return self.parenthesised(|this| this.bytes(kind));
            }
            Kind::ThreadLocal => Self::thread_model,
            Kind::Section | Kind::Partition | Kind::Gc if self.rest().starts_with('"') => {
                return self.string().map(Value::Name);
            }
            Kind::Section | Kind::Partition | Kind::Gc => |this| this.string().map(Value::Name),
            Kind::UwTable if self.rest().starts_with('(') => {
                |this| match this.one_of(&[(true, "sync"), (false, "async")])? {
                    true => Ok(Value::Keyword(Keyword::Sync)),
                    false => Ok(Value::None),
                }
            }
            Kind::DenormalFpEnv => Self::denormals,
            Kind::ByRef
            | Kind::ByVal
            | Kind::ElementType
            | Kind::InAlloca
            | Kind::Preallocated
            | Kind::StructRet => Self::pointee_type,
            Kind::AllocKind => Self::alloc_kind,
            Kind::AllocSize => Self::alloc_size,
            Kind::Captures => Self::captures,
            Kind::Initializes => Self::offsets,
            Kind::Memory => Self::memory,
            Kind::NoFpClass => Self::float_classes,
            Kind::Range => Self::range,
            Kind::VscaleRange => Self::vscale_range,
            _ if self.rest().starts_with('(') => {
                return Err(self.error_since(start, "it takes no arguments"));
            }
            _ => return Ok(Value::None),
        };
        self.parenthesised(arguments)
    }

    fn bytes(&mut self, kind: Kind) -> Read<Value> {
        let start = self.start();
        match self.size("a number of bytes")? {
            Size::Known(bytes) => {
                Value::bytes(kind, bytes).map_err(|why| self.error_since(start, why))
            }
            open => Ok(Deferred::Bytes(open).into()),
        }
    }

    fn thread_model(&mut self) -> Read<Value> {
        let models = [Keyword::LocalDynamic, Keyword::InitialExec, Keyword::LocalExec];
        self.one_of(&models.map(|model| (model, model.word()))).map(Value::Keyword)
    }

    fn denormals(&mut self) -> Read<Value> {
        let pair = |this: &mut Self| -> Read<u8> {
            let output = this.one_of(&DENORMAL_MODES)?;
            Ok(output | if this.eat("|") { this.one_of(&DENORMAL_MODES)? } else { output } << 2)
        };
        let is_for_float = self.peek_word() == "float";
        let all = if is_for_float { 0 } else { pair(self)? };
        let mut float = all;
        if is_for_float || self.eat(",") {
            self.one_of(&[((), "float")])?;
            self.expect(":")?;
            float = pair(self)?;
        }
        Ok(Value::Denormals(all | float << 4))
    }

    fn pointee_type(&mut self) -> Read<Value> {
        let start = self.start();
        match self.open_type()? {
            OpenType::Known(LlvmType::Void) => {
                Err(self.error_since(start, "only a result can be `void`"))
            }
            OpenType::Known(ty) => Ok(Value::Type(ty)),
            open => Ok(Deferred::Type(open).into()),
        }
    }

    fn alloc_kind(&mut self) -> Read<Value> {
        let start = self.start();
        let mut bits: u8 = 0;
        for word in self.string()?.split(',') {
            let Some(bit) = AllocKind::WORDS.iter().position(|known| *known == word) else {
                let known = AllocKind::WORDS.join(", ");
                return Err(self.error_since(start, format!("`{word}` is none of {known}")));
            };
            bits |= 1 << bit;
        }
        let kind = AllocKind(bits);
        let roles = (bits & 7).count_ones();
        self.require(roles == 1, start, "it needs exactly one of alloc, realloc and free")?;
        let is_modified = bits.count_ones() > 1;
        self.require(!(kind.has("free") && is_modified), start, "free takes no modifier")?;
        let is_both = kind.has("zeroed") && kind.has("uninitialized");
        self.require(!is_both, start, "memory cannot be both zeroed and uninitialized")?;
        Ok(Value::AllocKind(kind))
    }

    fn one_or_two(&mut self, what: &str) -> Read<(u32, Option<u32>)> {
        let first = self.number(what)?;
        Ok((first, if self.eat(",") { Some(self.number(what)?) } else { None }))
    }

    fn alloc_size(&mut self) -> Read<Value> {
        let start = self.start();
        let (size, count) = self.one_or_two("a parameter")?;
        self.require(count != Some(size), start, "it names one parameter twice")?;
        Ok(Value::AllocSize(size, count))
    }

    fn vscale_range(&mut self) -> Read<Value> {
        let start = self.start();
        let (least, greatest) = self.one_or_two("a number")?;
        let greatest = greatest.unwrap_or(least);
        let is_power = |value: u32| value == 0 || value.is_power_of_two();
        self.require(least != 0 || greatest == 0, start, "the minimum must be above 0")?;
        self.require(is_power(least) && is_power(greatest), start, "it takes powers of two")?;
        let is_ordered = greatest == 0 || least <= greatest;
        self.require(is_ordered, start, "the minimum is above the maximum")?;
        Ok(Value::VscaleRange(least, greatest))
    }

    fn captures(&mut self) -> Read<Value> {
        let start = self.start();
        let (mut other, mut result): (Option<u8>, Option<Option<u8>>) = (None, None);
        self.list(|this| {
            if this.eat_word("ret") {
                this.expect(":")?;
                this.require(result.replace(None).is_none(), start, "`ret` stands twice")?;
            }
            let bits = if this.eat_word("none") { 0 } else { this.one_of(&Captures::COMPONENTS)? };
            let so_far = result.as_mut().unwrap_or(&mut other);
            let is_mixed = so_far.is_some_and(|before| before == 0 || bits == 0);
            *so_far = Some(so_far.unwrap_or(0) | bits);
            this.require(!is_mixed, start, "`none` must stand alone")
        })?;
        let other = other.unwrap_or(0);
        Ok(Value::Captures(Captures { other, result: result.flatten().unwrap_or(other) }))
    }

    fn offsets(&mut self) -> Read<Value> {
        let start = self.start();
        let pairs = self.list(|this| {
            this.parenthesised(|this| {
                let first = this.size("an offset")?;
                this.expect(",")?;
                Ok((first, this.size("an offset")?))
            })
        })?;
        let known = pairs.iter().map(|(first, end)| first.known().zip(end.known()));
        match known.collect::<Option<Vec<_>>>() {
            Some(known) => Value::offsets(&known).map_err(|why| self.error_since(start, why)),
            None => Ok(Deferred::Offsets(pairs).into()),
        }
    }

    fn memory(&mut self) -> Read<Value> {
        let (mut memory, mut had_location) = (Memory::everywhere(Access::None), false);
        self.list(|this| {
            let (start, word) = (this.start(), this.peek_word());
            let is_location = this.rest()[word.len()..].trim_ascii_start().starts_with(':')
                || Location::NAMED.iter().any(|row| row.1 == word);
            if is_location {
                let [one, other] = if this.eat_word("target_mem") {
                    [Location::Target0, Location::Target1]
                } else {
                    [this.one_of(&Location::NAMED)?; 2]
                };
                this.expect(":")?;
                let access = this.one_of(&Access::ALL)?;
                (memory, had_location) = (memory.with(one, access).with(other, access), true);
                return Ok(());
            }
            memory = Memory::everywhere(this.one_of(&Access::ALL)?);
            this.require(!had_location, start, "the access without a location must come first")
        })?;
        Ok(Value::Memory(memory))
    }

    fn float_classes(&mut self) -> Read<Value> {
        let start = self.start();
        if self.peek_word().starts_with(|first: char| first.is_ascii_digit()) {
            let mask: u16 = self.number("a mask")?;
            self.require((1..1024).contains(&mask), start, "a mask lies between 1 and 1023")?;
            return Ok(Value::FloatClasses(mask));
        }
        let mut mask = self.one_of(&FLOAT_CLASSES)?;
        while !self.rest().starts_with(')') {
            mask |= self.one_of(&FLOAT_CLASSES)?;
        }
        Ok(Value::FloatClasses(mask))
    }

    fn range(&mut self) -> Read<Value> {
        let at = self.start();
        let ty = self.open_type()?;
        let start = self.bound(&ty)?;
        self.expect(",")?;
        let end = self.bound(&ty)?;
        match (ty, start, end) {
            (OpenType::Known(ty), Size::Known(start), Size::Known(end)) => {
                Value::range(&ty, start, end).map_err(|why| self.error_since(at, why))
            }
            (ty, start, end) => Ok(Deferred::Range(ty, start, end).into()),
        }
    }

    fn bound(&mut self, ty: &OpenType) -> Read<Size> {
        // Only here can a bound that fits its type be too large for an `i128`.
        if *ty == OpenType::Known(LlvmType::Integer(128))
            && let Ok(unsigned) = self.peek_word().parse::<u128>()
        {
            self.word();
            return Ok(Size::Known(unsigned.cast_signed()));
        }
        self.size("an integer of at most 128 bits")
    }
}
