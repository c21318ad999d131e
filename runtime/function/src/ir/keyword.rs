//! The values that are one of a few words, such as a linkage or a visibility.

use super::kind::Kind;

macro_rules! keywords {
    ($($keyword:ident $word:literal $kind:ident,)*) => {
        /// A value that is one of a few words.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Keyword {
            $(#[doc = concat!("`", $word, "`")] $keyword,)*
        }

        impl Keyword {
            pub(crate) const ALL: &'static [Self] = &[$(Self::$keyword),*];

            pub(crate) fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }

            /// The kind that it is a value of.
            pub(crate) fn kind(self) -> Kind {
                [$(Kind::$kind),*][self as usize]
            }
        }
    };
}

keywords! {
    External            "external"             Linkage,
    ExternWeak          "extern_weak"          Linkage,
    Private             "private"              Linkage,
    Internal            "internal"             Linkage,
    AvailableExternally "available_externally" Linkage,
    LinkOnce            "linkonce"             Linkage,
    LinkOnceOdr         "linkonce_odr"         Linkage,
    Weak                "weak"                 Linkage,
    WeakOdr             "weak_odr"             Linkage,
    Common              "common"               Linkage,
    Appending           "appending"            Linkage,
    DsoLocal            "dso_local"            DsoLocal,
    DsoPreemptable      "dso_preemptable"      DsoLocal,
    Default             "default"              Visibility,
    Hidden              "hidden"               Visibility,
    Protected           "protected"            Visibility,
    DllImport           "dllimport"            DllStorage,
    DllExport           "dllexport"            DllStorage,
    LocalUnnamedAddr    "local_unnamed_addr"   UnnamedAddr,
    UnnamedAddr         "unnamed_addr"         UnnamedAddr,
    Sync                "sync"                 UwTable,
    LocalDynamic        "localdynamic"         ThreadLocal,
    InitialExec         "initialexec"          ThreadLocal,
    LocalExec           "localexec"            ThreadLocal,
}

impl Keyword {
    /// Whether it stands alone, as `hidden` does, and not in parentheses after its kind's name.
    pub(crate) fn stands_alone(self) -> bool {
        !matches!(self.kind(), Kind::UwTable | Kind::ThreadLocal)
    }
}
