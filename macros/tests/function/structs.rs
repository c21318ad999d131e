//! Structs through a file and a derive.

use std::mem::offset_of;

use attrgen_runtime::function::{Declaration, Error, Kind, Profiles, Runtime, Slot, Target, Type};

mod file {
    attrgen_macros::include_defs!("tests/function/defs/structs.def", deny = "warnings");
}

mod derived {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(
        type Count = usize;
        struct Span { start: ptr, len: Count }
        struct Header with packed { r#type: c_char, cells: [[i16; 3]; 2], rest: Span }
        union Word with align 32 { bits: u128, real: f64 }
        struct Long { value: c_longdouble }
    )]
    pub enum Rt {
        #[function(fn find(text: Span, state: ptr [nonnull, dereferenceable(size_of(Word))]) -> Header with Pure)]
        Find,
        #[function(fn keep(ptr [byval(Long)], Word, c_ulong) -> llvm(usize))]
        Keep,
    }
}

fn target(triple: &str) -> Target {
    Target::new(triple, 22).unwrap()
}

fn lines<R: Runtime>(triple: &str) -> Vec<String> {
    let line = |function: &R| match function.declaration(Profiles::NONE, &target(triple)) {
        Ok(declaration) => declaration.to_string(),
        Err(error) => error.to_string(),
    };
    R::ALL.iter().map(line).collect()
}

#[test]
fn each_way_gives_the_same_declarations() {
    let on_x86_64 = [
        "declare void @find(ptr sret(<{ i8, [2 x [3 x i16]], { ptr, i64 } }>) align 1, ptr, i64, \
         ptr nonnull dereferenceable(32)) nounwind willreturn memory(argmem: write)",
        "declare i64 @keep(ptr byval({ x86_fp80 }), ptr byval({ i128, [16 x i8] }) align 32, i64)",
    ];
    let on_i686 = [
        "`find`: C has no `u128` on this target (parameter 1)",
        "`keep`: C has no `u128` on this target (parameter 1)",
    ];
    for lines in [lines::<file::Rt>, lines::<derived::Rt>] {
        assert_eq!(lines("x86_64-linux-gnu"), on_x86_64);
        assert_eq!(lines("i686-linux-gnu"), on_i686);
    }
}

#[test]
fn the_table_keeps_the_slots_of_the_source() {
    let (find, profiles) = (file::Rt::Find, Profiles::NONE);
    assert_eq!(
        find.attributes(Slot::Parameter(1), profiles).to_string(),
        "nonnull dereferenceable(size_of(Word))"
    );
    assert!(find.is_pure(profiles));
    let Type::Aggregate(span) = &find.signature().parameters[0] else { panic!() };
    assert_eq!(span.fields(), [("start".to_owned(), Type::Ptr), ("len".to_owned(), Type::Usize)]);
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn rust_lays_its_types_out_as_the_table_does() {
    let host = target(&format!("{}-linux-gnu", std::env::consts::ARCH));
    let header = file::Rt::Find.signature().result.layout(&host).unwrap();
    let offsets = [
        offset_of!(file::Header, r#type),
        offset_of!(file::Header, cells),
        offset_of!(derived::Header, rest),
    ];
    assert_eq!(header.offsets, offsets.map(|offset| offset as u64));
    assert_eq!(header.size, size_of::<file::Header>() as u64);
    let word = file::Rt::Keep.signature().parameters[1].layout(&host).unwrap();
    assert_eq!(
        (word.size, word.align),
        (size_of::<file::Word>() as u64, align_of::<derived::Word>() as u64)
    );
}

#[test]
fn append_works_on_the_lowered_declaration() {
    let append = |text: &str| {
        let mut existing: Declaration = text.parse().unwrap();
        file::Rt::Find
            .append(&mut existing, Profiles::NONE, &target("aarch64-linux-gnu"))
            .map(|()| existing)
    };
    let appended =
        append("declare void @find(ptr sret([29 x i8]), [2 x i64], ptr noundef)").unwrap();
    assert_eq!(
        appended.attributes(Slot::Parameter(2)).to_string(),
        "noundef nonnull dereferenceable(32)"
    );
    assert!(!appended.attributes(Slot::Function).has(Kind::Speculatable));
    let unlowered = append("declare void @find(ptr, { ptr, double }, ptr)");
    assert!(matches!(unlowered, Err(Error::Signature { .. })), "{unlowered:?}");
}

#[test]
fn a_struct_does_not_hide_rusts_str() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(struct str { str: ptr, len: usize })]
    enum Text {
        #[function(fn show(str))]
        Show,
    }

    #[attrgen_macros::implements(Text::Show)]
    extern "C" fn show(text: str_) {
        assert!(text.str.is_null() && text.len == 0);
    }

    show(str_ { str: std::ptr::null_mut(), len: 0 });
    assert_eq!(Text::Show.signature().parameters[0].to_string(), "str");
}

#[test]
fn a_field_may_be_a_callback_or_a_complex_number() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(struct Job { run: fn(state: ptr, u32) -> bool, phase: complex(f64) })]
    enum Jobs {
        #[function(fn start(Job) -> bool)]
        Start,
    }
    #[attrgen_macros::implements(Jobs::Start)]
    extern "C" fn start(job: Job) -> bool {
        job.run.is_none() && job.phase == [1.0, 2.0]
    }
    assert!(start(Job { run: None, phase: [1.0, 2.0] }));
    let layout = Jobs::Start.signature().parameters[0].layout(&target("x86_64-linux-gnu")).unwrap();
    assert_eq!((layout.size, layout.offsets), (24, vec![0, 8]));
}

#[test]
fn a_value_that_would_not_arrive_has_no_declaration_unless_that_is_allowed() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(struct Tagged { scale: f32, value: f64 } union Either { tagged: Tagged, real: f64 })]
    enum Risky {
        #[function(fn lossy(Either))]
        Lossy,
        #[function(fn spread(llvm({ i8, i8 })))]
        Spread,
        #[attrgen(allow = "llvm-aggregate")]
        #[function(fn meant(llvm({ i8, i8 })))]
        Meant,
        #[function(fn alike(llvm({ ptr, i64 })))]
        Alike,
    }
    assert_eq!(
        lines::<Risky>("x86_64-linux-gnu"),
        [
            "`lossy`: on x86_64-linux-gnu, clang leaves a part of `Either` behind (parameter 0)",
            "`spread`: on x86_64-linux-gnu, C does not pass a struct as LLVM passes `llvm({ i8, i8 })` (parameter 0)",
            "declare void @meant({ i8, i8 })",
            "declare void @alike({ ptr, i64 })",
        ]
    );
    assert_eq!(lines::<Risky>("aarch64-linux-gnu")[0], "declare void @lossy([2 x i64])");
}
