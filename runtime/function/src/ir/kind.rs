//! Every attribute that LLVM knows, as one table: where it may stand, on what types, in which
//! versions, and whether an older version may go without it.

use core::ops::RangeInclusive;

use super::llvm_type::LlvmType;
use super::slot::Slot;

/// The LLVM major versions that attrgen knows.
pub(crate) const KNOWN_LLVM: RangeInclusive<u32> = 16..=23;
/// The version that is meant where none is named.
pub const DEFAULT_LLVM: u32 = 22;

/// Places, as bits: the function, its result and a parameter. A variable counts as a function.
const F: u8 = 1;
const R: u8 = 2;
const P: u8 = 4;
const RP: u8 = R | P;
const FP: u8 = F | P;
const FRP: u8 = F | R | P;
/// Only on a call, which no declaration is.
const CALL: u8 = 0;

/// From this version on, `dead_on_return` carries a number of bytes, which is all ones for "all".
pub(crate) const FIRST_WITH_DEAD_BYTES: u32 = 23;

/// The types that an attribute may stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Any,
    NotVoid,
    Integer,
    IntegerOrVector,
    Pointer,
    PointerOrVector,
    Floats,
}

impl Operand {
    pub(crate) fn suits(self, ty: &LlvmType) -> bool {
        match self {
            Self::Any => true,
            Self::NotVoid => *ty != LlvmType::Void,
            Self::Integer => matches!(ty, LlvmType::Integer(_)),
            Self::IntegerOrVector => matches!(ty.scalar(), LlvmType::Integer(_)),
            Self::Pointer => matches!(ty, LlvmType::Pointer(_)),
            Self::PointerOrVector => matches!(ty.scalar(), LlvmType::Pointer(_)),
            Self::Floats => ty.holds_floats(),
        }
    }

    /// Whether some type suits both.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let family = |operand: Self| match operand {
            Self::Any | Self::NotVoid => None,
            Self::IntegerOrVector => Some(Self::Integer),
            Self::PointerOrVector => Some(Self::Pointer),
            _ => Some(operand),
        };
        family(self).zip(family(other)).is_none_or(|(one, other)| one == other)
    }
}

/// What losing an attribute would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Cost an optimisation at most.
    Promise,
    /// Change how a value is passed, so a call must have it too.
    Abi,
    /// Change what code is generated.
    Order,
    /// As `Order`, and it is a part of the declaration and no attribute to LLVM.
    Header,
    /// Nothing, since LLVM never sees it.
    Private,
}

pub(crate) struct Row {
    name: &'static str,
    places: u8,
    pub(crate) operand: Operand,
    pub(crate) role: Role,
    pub(crate) since: u32,
}

macro_rules! kinds {
    ($($kind:ident $name:literal $places:ident $operand:ident $role:ident $since:literal,)*) => {
        /// Which attribute, apart from its value.
        ///
        /// Linkage, the calling convention and the like count as attributes of the function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &'static [Self] = &[$(Self::$kind),*];

            /// The kind that [`name`](Self::name) gives this for.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }

        const ROWS: &[Row] = &[$(Row {
            name: $name,
            places: $places,
            operand: Operand::$operand,
            role: Role::$role,
            since: $since,
        }),*];
    };
}

// The order is that of a printed declaration.
kinds! {
    Linkage                  "linkage"                           F    Any             Header  16,
    DsoLocal                 "dso_local"                         F    Any             Header  16,
    Visibility               "visibility"                        F    Any             Header  16,
    DllStorage               "DLL storage"                       F    Any             Header  16,
    Convention               "cc"                                F    Any             Header  16,
    UnnamedAddr              "unnamed_addr"                      F    Any             Header  16,
    AddrSpace                "addrspace"                         F    Any             Header  16,
    AllocAlign               "allocalign"                        P    Integer         Promise 16,
    AllocPtr                 "allocptr"                          P    Pointer         Promise 16,
    AlwaysInline             "alwaysinline"                      F    Any             Order   16,
    Builtin                  "builtin"                           CALL Any             Order   16,
    Cold                     "cold"                              F    Any             Promise 16,
    Convergent               "convergent"                        F    Any             Order   16,
    CoroDestroyWhenComplete  "coro_only_destroy_when_complete"   F    Any             Promise 18,
    CoroElideSafe            "coro_elide_safe"                   F    Any             Promise 20,
    DeadOnReturn             "dead_on_return"                    P    Pointer         Promise 21,
    DeadOnUnwind             "dead_on_unwind"                    P    Pointer         Promise 18,
    DisableSanitizers        "disable_sanitizer_instrumentation" F    Any             Order   16,
    Flatten                  "flatten"                           F    Any             Order   23,
    FnRetThunkExtern         "fn_ret_thunk_extern"               F    Any             Order   16,
    Hot                      "hot"                               F    Any             Promise 16,
    HybridPatchable          "hybrid_patchable"                  F    Any             Order   19,
    ImmArg                   "immarg"                            P    Any             Order   16,
    InReg                    "inreg"                             RP   Any             Abi     16,
    InlineHint               "inlinehint"                        F    Any             Promise 16,
    JumpTable                "jumptable"                         F    Any             Order   16,
    MinSize                  "minsize"                           F    Any             Promise 16,
    MustProgress             "mustprogress"                      F    Any             Promise 16,
    Naked                    "naked"                             F    Any             Order   16,
    Nest                     "nest"                              P    Pointer         Abi     16,
    NoAlias                  "noalias"                           RP   Pointer         Promise 16,
    NoBuiltin                "nobuiltin"                         F    Any             Order   16,
    NoCallback               "nocallback"                        F    Any             Promise 16,
    NoCapture                "nocapture"                         P    Pointer         Promise 16,
    NoCfCheck                "nocf_check"                        F    Any             Order   16,
    NoCreateUndefOrPoison    "nocreateundeforpoison"             F    Any             Promise 22,
    NoDivergenceSource       "nodivergencesource"                F    Any             Promise 20,
    NoDuplicate              "noduplicate"                       F    Any             Order   16,
    NoExt                    "noext"                             RP   Any             Abi     20,
    NoFree                   "nofree"                            FP   Any             Promise 16,
    NoIpa                    "noipa"                             F    Any             Order   23,
    NoImplicitFloat          "noimplicitfloat"                   F    Any             Order   16,
    NoInline                 "noinline"                          F    Any             Order   16,
    NoMerge                  "nomerge"                           F    Any             Order   16,
    NoOutline                "nooutline"                         F    Any             Order   23,
    NoProfile                "noprofile"                         F    Any             Order   16,
    NoRecurse                "norecurse"                         F    Any             Promise 16,
    NoRedZone                "noredzone"                         F    Any             Order   16,
    NoReturn                 "noreturn"                          F    Any             Promise 16,
    NoSanitizeBounds         "nosanitize_bounds"                 F    Any             Order   16,
    NoSanitizeCoverage       "nosanitize_coverage"               F    Any             Order   16,
    NoSync                   "nosync"                            F    Any             Promise 16,
    NoUndef                  "noundef"                           RP   NotVoid         Promise 16,
    NoUnwind                 "nounwind"                          F    Any             Promise 16,
    NonLazyBind              "nonlazybind"                       F    Any             Order   16,
    NonNull                  "nonnull"                           RP   Pointer         Promise 16,
    NullPointerIsValid       "null_pointer_is_valid"             F    Any             Order   16,
    OptForFuzzing            "optforfuzzing"                     F    Any             Promise 16,
    OptDebug                 "optdebug"                          F    Any             Promise 18,
    OptSize                  "optsize"                           F    Any             Promise 16,
    OptNone                  "optnone"                           F    Any             Order   16,
    PresplitCoroutine        "presplitcoroutine"                 F    Any             Order   16,
    ReadNone                 "readnone"                          FP   Pointer         Promise 16,
    ReadOnly                 "readonly"                          FP   Pointer         Promise 16,
    Returned                 "returned"                          P    Any             Promise 16,
    ReturnsTwice             "returns_twice"                     F    Any             Order   16,
    SignExt                  "signext"                           RP   Integer         Abi     16,
    SafeStack                "safestack"                         F    Any             Order   16,
    SanitizeAddress          "sanitize_address"                  F    Any             Order   16,
    SanitizeAllocToken       "sanitize_alloc_token"              F    Any             Order   22,
    SanitizeHwAddress        "sanitize_hwaddress"                F    Any             Order   16,
    SanitizeMemTag           "sanitize_memtag"                   F    Any             Order   16,
    SanitizeMemory           "sanitize_memory"                   F    Any             Order   16,
    SanitizeNumerics         "sanitize_numerical_stability"      F    Any             Order   19,
    SanitizeRealtime         "sanitize_realtime"                 F    Any             Order   20,
    SanitizeRealtimeBlocking "sanitize_realtime_blocking"        F    Any             Order   20,
    SanitizeThread           "sanitize_thread"                   F    Any             Order   16,
    SanitizeType             "sanitize_type"                     F    Any             Order   20,
    ShadowCallStack          "shadowcallstack"                   F    Any             Order   16,
    SkipProfile              "skipprofile"                       F    Any             Order   16,
    Speculatable             "speculatable"                      F    Any             Promise 16,
    SpeculativeLoadHardening "speculative_load_hardening"        F    Any             Order   16,
    Ssp                      "ssp"                               F    Any             Order   16,
    SspReq                   "sspreq"                            F    Any             Order   16,
    SspStrong                "sspstrong"                         F    Any             Order   16,
    StrictFp                 "strictfp"                          F    Any             Order   16,
    SwiftAsync               "swiftasync"                        P    Any             Abi     16,
    SwiftError               "swifterror"                        P    Pointer         Abi     16,
    SwiftSelf                "swiftself"                         P    Any             Abi     16,
    WillReturn               "willreturn"                        F    Any             Promise 16,
    Writable                 "writable"                          P    Pointer         Promise 18,
    WriteOnly                "writeonly"                         FP   Any             Promise 16,
    ZeroExt                  "zeroext"                           RP   Integer         Abi     16,
    ByRef                    "byref"                             P    Pointer         Abi     16,
    ByVal                    "byval"                             P    Pointer         Abi     16,
    ElementType              "elementtype"                       CALL Pointer         Order   16,
    InAlloca                 "inalloca"                          P    Pointer         Abi     16,
    Preallocated             "preallocated"                      FP   Pointer         Abi     16,
    StructRet                "sret"                              P    Pointer         Abi     16,
    AllocKind                "allockind"                         F    Any             Promise 16,
    AllocSize                "allocsize"                         F    Any             Promise 16,
    Align                    "align"                             FRP  PointerOrVector Promise 16,
    Captures                 "captures"                          P    Pointer         Promise 21,
    DenormalFpEnv            "denormal_fpenv"                    F    Any             Order   23,
    Dereferenceable          "dereferenceable"                   RP   Pointer         Promise 16,
    DereferenceableOrNull    "dereferenceable_or_null"           RP   Pointer         Promise 16,
    Memory                   "memory"                            F    Any             Promise 16,
    ArgMemOnly               "argmemonly"                        F    Any             Promise 16,
    InaccessibleMemOnly      "inaccessiblememonly"               F    Any             Promise 16,
    InaccessibleOrArgMemOnly "inaccessiblemem_or_argmemonly"     F    Any             Promise 16,
    NoFpClass                "nofpclass"                         RP   Floats          Promise 17,
    AlignStack               "alignstack"                        FRP  Any             Abi     16,
    UwTable                  "uwtable"                           F    Any             Order   16,
    VscaleRange              "vscale_range"                      F    Any             Promise 16,
    Range                    "range"                             RP   IntegerOrVector Promise 19,
    Initializes              "initializes"                       P    Pointer         Promise 19,
    String                   "string attribute"                  FRP  Any             Order   16,
    Private                  "private attribute"                 FRP  Any             Private 16,
    ThreadLocal              "thread_local"                      F    Any             Header  16,
    Constant                 "constant"                          F    Any             Header  16,
    Section                  "section"                           F    Any             Header  16,
    Partition                "partition"                         F    Any             Header  16,
    PrefAlign                "prefalign"                         F    Any             Header  23,
    Gc                       "gc"                                F    Any             Header  16,
}

impl Kind {
    pub(crate) const fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// LLVM's name for it, which its C API looks kinds up by.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// Whether it changes how a value is passed, so that a call must carry it too.
    pub fn is_abi(self) -> bool {
        self.row().role == Role::Abi
    }

    pub(crate) fn may_stand_on(self, slot: Slot) -> bool {
        let place = match slot {
            Slot::Function => F,
            Slot::Result => R,
            Slot::Parameter(_) => P,
        };
        self.row().places & place != 0
    }

    /// Where it may stand, in words.
    pub(crate) fn places(self) -> &'static str {
        match self.row().places {
            F => "a function",
            P => "a parameter",
            RP => "a parameter or a result",
            FP => "a function or a parameter",
            _ => "a call",
        }
    }

    pub(crate) const fn bit(self) -> u128 {
        1 << self as u8
    }
}

/// Whether a kind may stand on a slot, and on the slot's type if that is known.
pub fn fits(kind: Kind, slot: Slot, ty: Option<&LlvmType>) -> bool {
    kind.may_stand_on(slot) && ty.is_none_or(|ty| kind.row().operand.suits(ty))
}

const _: () = assert!(ROWS.len() <= 128, "a set of kinds is a `u128`");
