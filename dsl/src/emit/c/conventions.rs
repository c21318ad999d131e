//! The calling conventions that GCC or clang has an attribute for, and where.

use attrgen_runtime::function::{Attributes, Kind, LlvmType, Signature, Slot};

pub(super) struct Convention {
    name: &'static str,
    pub(super) attribute: &'static str,
    /// The families of targets on which it counts. Elsewhere a compiler ignores it.
    families: &'static str,
    is_variadic: bool,
}

const X86_64: &str = "X86_64 WIN64";
const X86_64_AND_AARCH64: &str = "X86_64 WIN64 AARCH64 APPLE_ARM64 WINDOWS_ARM64";
const SWIFT: &str = "X86_64 WIN64 AARCH64 APPLE_ARM64 WINDOWS_ARM64 X86 ARM S390X POWERPC64 WASM";
const VARIADIC: bool = true;
const FIXED: bool = false;

/// `regcall` is missing because it changes the symbol, and `vectorcall` for i386 because it adds
/// `inreg` by rules of its own.
const CONVENTIONS: &[(&str, &str, &str, bool)] = &[
    ("preserve_mostcc", "preserve_most", X86_64_AND_AARCH64, VARIADIC),
    ("preserve_allcc", "preserve_all", X86_64_AND_AARCH64, VARIADIC),
    ("preserve_nonecc", "preserve_none", X86_64_AND_AARCH64, VARIADIC),
    ("swiftcc", "swiftcall", SWIFT, FIXED),
    ("swifttailcc", "swiftasynccall", X86_64_AND_AARCH64, FIXED),
    ("x86_stdcallcc", "stdcall", "X86", FIXED),
    ("x86_fastcallcc", "fastcall", "X86", FIXED),
    ("x86_thiscallcc", "thiscall", "X86", FIXED),
    ("x86_vectorcallcc", "vectorcall", X86_64, FIXED),
    ("x86_64_sysvcc", "sysv_abi", X86_64, VARIADIC),
    ("win64cc", "ms_abi", "X86_64 WIN64 AARCH64", VARIADIC),
    ("aarch64_vector_pcs", "aarch64_vector_pcs", "AARCH64 APPLE_ARM64", VARIADIC),
];

/// How many integers or pointers `fastcall` passes in registers.
const FASTCALL_REGISTERS: usize = 2;

impl Convention {
    /// A function's convention, unless that is C's. The error is what C cannot say.
    pub(super) fn of(signature: &Signature, slots: &[Attributes]) -> Result<Option<Self>, String> {
        let function = &slots[Slot::Function.position()];
        let found = function.get(Kind::Convention).filter(|_| function.convention() != 0);
        let convention = match found.map(ToString::to_string) {
            None => None,
            Some(spelt) => {
                let row = CONVENTIONS.iter().find(|row| row.0 == spelt);
                let &(name, attribute, families, is_variadic) = row.ok_or(format!("`{spelt}`"))?;
                Some(Self { name, attribute, families, is_variadic })
            }
        };
        if let Some(Self { name, is_variadic: false, .. }) = convention
            && signature.is_variadic
        {
            return Err(format!("`...` under `{name}`"));
        }
        let written = slots.iter().map(|each| each.has(Kind::InReg));
        match &convention {
            Some(Self { name: "x86_fastcallcc", .. })
                if !fastcall_registers(signature).is_some_and(|each| written.clone().eq(each)) =>
            {
                Err("`x86_fastcallcc` unless just the first two integers or pointers are `inreg`"
                    .into())
            }
            Some(Self { name: "x86_fastcallcc", .. }) => Ok(convention),
            _ if written.clone().any(|is_written| is_written) => Err("`inreg`".into()),
            _ => Ok(convention),
        }
    }

    pub(super) fn counts_on(&self, family: &str) -> bool {
        self.families.split(' ').any(|each| each == family)
    }
}

/// Whether clang makes each slot `inreg`. `None` if a wider integer comes before the last register.
fn fastcall_registers(signature: &Signature) -> Option<Vec<bool>> {
    let (mut slots, mut left) = (vec![false; Slot::Parameter(0).position()], FASTCALL_REGISTERS);
    for ty in &signature.parameters {
        let is_in_register = match ty.to_llvm(32) {
            _ if left == 0 => false,
            LlvmType::Integer(..=32) | LlvmType::Pointer(_) => true,
            LlvmType::Float | LlvmType::Double => false,
            _ => return None,
        };
        left -= usize::from(is_in_register);
        slots.push(is_in_register);
    }
    Some(slots)
}
