//! Variables, conditions on the target and private attributes, from generated tables.

use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use attrgen_macros::implements;
use attrgen_runtime::function::{
    Declaration, Error, Implementations, Kind, Profiles, Runtime, Slot, Target, Type, Variable,
    View,
};

#[derive(Clone, Copy, Debug, PartialEq, attrgen_macros::Runtime)]
#[defs(
    profile gc;
    struct Span { start: ptr, len: usize }
    private attribute effects: [counts, frees, locks] on fn;
    private attribute since: string on fn;
    private attribute cost: int on fn, param;
    attribute owner: string on fn;
    attribute uses: [heap, stack] on fn;
    conflict effects(frees), nofree;
    attrs Shared { nounwind, if target_os = "windows" { dllimport, effects(locks) } }
    extend clock without memory, effects(counts);
)]
#[variables(
    /// Counts collections.
    static epoch = "rt_epoch": usize;
    static depth: u32 with thread_local(initialexec), hidden;
    static empty: Span with constant, align 8;
    static ready: bool when gc;
    static errno = "_errno": i32 when target_os = "windows";
    static errno: i64 when !(target_os = "windows");
)]
enum Rt {
    #[function(fn open = "_open"(ptr, ptr) with Shared when target_env = "msvc")]
    #[function(fn open(u32) with Shared when !(target_env = "msvc"))]
    Open,
    #[function(fn grow() when target_family = "wasm")]
    Grow,
    #[function(fn collect() with cold when gc)]
    Collect,
    #[function(fn release(ptr [cost(2)]) with effects(counts, frees), since("5.9 \"é\""),
        owner("c\\é"), uses(heap))]
    Release,
    #[function(fn clock() -> f64 with nounwind, memory(none), effects(counts, locks))]
    Clock,
}

const LINUX: &str = "x86_64-unknown-linux-gnu";
const MSVC: &str = "x86_64-pc-windows-msvc";
const NONE: Profiles = Profiles::NONE;

fn target(triple: &str) -> Target {
    Target::new(triple, 22).unwrap()
}

fn line(function: Rt, profiles: Profiles, triple: &str) -> Result<String, Error> {
    Ok(function.declaration(profiles, &target(triple))?.to_string())
}

#[test]
fn rows_of_one_name_share_a_variant() {
    assert_eq!((Rt::COUNT, Rt::Clock.name()), (5, "clock"));
    assert_eq!(
        ["_open", "open", "clock"].map(Rt::from_name),
        [Rt::Open, Rt::Open, Rt::Clock].map(Some)
    );
    for (triple, expected) in [
        (MSVC, "declare dllimport void @_open(ptr, ptr) nounwind"),
        ("x86_64-w64-mingw32", "declare dllimport void @open(i32) nounwind"),
        (LINUX, "declare void @open(i32) nounwind"),
    ] {
        assert_eq!(line(Rt::Open, NONE, triple).unwrap(), expected);
    }
    assert_eq!(Rt::Open.signature_on(NONE, &target(LINUX)).unwrap().parameters, [Type::U32]);
}

#[test]
fn an_absent_row_has_no_declaration() {
    assert_eq!(line(Rt::Grow, NONE, LINUX), Err(Error::Absent("grow".into())));
    assert!(Rt::Grow.is_present(NONE, &target("wasm32-unknown-emscripten")));
    assert!(!Rt::Collect.is_present(NONE, &target(LINUX)));
    assert_eq!(line(Rt::Collect, Rt::GC, LINUX).unwrap(), "declare void @collect() cold");
}

#[test]
fn a_question_that_depends_on_the_target_has_no_answer_without_one() {
    let questions: [(fn(), &str); 5] = [
        (
            || _ = Rt::Open.name(),
            "`name` of `_open` depends on the target or on the profiles: ask `View::new",
        ),
        (|| _ = Rt::Open.signature(), "`signature` of `_open`"),
        (|| _ = RtVariable::Errno.ty(), "`ty` of `_errno`"),
        (|| _ = Rt::Open.attributes(Slot::Function, NONE), "pass it `profiles.on(&target)`"),
        (
            || _ = Rt::Open.effects(RtEffects::Locks, NONE),
            "`effects` of this function depends on the target",
        ),
    ];
    for (question, expected) in questions {
        let message = *catch_unwind(question).unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains(expected), "{message}");
    }
    // On this, all its rows agree.
    assert!(!Rt::Open.effects(RtEffects::Frees, NONE));
}

#[test]
fn a_view_answers_for_its_target() {
    let [linux, windows] = [LINUX, MSVC].map(|triple| View::new(NONE, target(triple)));
    assert_eq!(
        [&linux, &windows].map(|view| view.function(Rt::Open).unwrap().name()),
        ["open", "_open"]
    );
    assert_eq!(
        [&linux, &windows].map(|view| Rt::Open.effects(RtEffects::Locks, view.profiles())),
        [false, true]
    );
    assert!(windows.function(Rt::Open).unwrap().attributes(Slot::Function).has(Kind::DllStorage));
    assert_eq!(linux.variable(RtVariable::Errno).unwrap().ty(), Type::I64);
    let present: Vec<Rt> = linux.functions().map(|(function, _)| function).collect();
    assert_eq!(present, [Rt::Open, Rt::Release, Rt::Clock]);
}

#[test]
fn a_choice_of_profiles_is_a_few_words() {
    assert!(size_of::<Profiles>() <= 64, "{}", size_of::<Profiles>());
}

#[test]
fn private_attributes_have_accessors_and_stay_out_of_the_ir() {
    const SINCE: Option<&str> = Rt::Release.since(NONE);
    assert_eq!((SINCE, Rt::Release.owner(NONE)), (Some("5.9 \"é\""), Some("c\\é")));
    let effects = RtEffects::ALL.iter().map(|&each| Rt::Release.effects(each, NONE));
    assert_eq!(effects.collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(Rt::Release.cost(Slot::Parameter(0), NONE), Some(2));
    assert!(Rt::Release.uses(RtUses::Heap, NONE) && !Rt::Release.uses(RtUses::Stack, NONE));
    let public = r#""owner"="c\\\C3\A9" "uses(heap)""#;
    assert_eq!(Rt::Release.attributes(Slot::Function, NONE).to_string(), public);
    assert_eq!(line(Rt::Release, NONE, LINUX), Ok(format!("declare void @release(ptr) {public}")));
}

#[test]
fn a_private_attribute_conflicts_when_it_is_appended() {
    let mut existing: Declaration = "declare void @release(ptr) nofree".parse().unwrap();
    let error = Rt::Release.append(&mut existing, NONE, &target(LINUX)).unwrap_err();
    let expected = "`release`: `effects(frees)` on the function conflicts with `nofree`";
    assert_eq!(error.to_string(), expected);
    let mut existing: Declaration = "declare void @release(ptr)".parse().unwrap();
    Rt::Release.append(&mut existing, NONE, &target(LINUX)).unwrap();
    assert_eq!(Ok(existing.to_string()), line(Rt::Release, NONE, LINUX));
}

#[test]
fn without_takes_a_kind_or_a_choice() {
    assert_eq!(line(Rt::Clock, NONE, LINUX).unwrap(), "declare double @clock() nounwind");
    assert!(Rt::Clock.effects(RtEffects::Locks, NONE));
    assert!(!Rt::Clock.effects(RtEffects::Counts, NONE));
}

#[test]
fn variables_have_an_enum_of_their_own() {
    let lines = |triple| -> Vec<String> {
        let each = RtVariable::ALL.iter().map(|each| each.declaration(Rt::GC, &target(triple)));
        each.map(|global| global.unwrap().to_string()).collect()
    };
    assert_eq!(
        lines("i686-pc-windows-msvc"),
        [
            "@rt_epoch = external global i32, align 4",
            "@depth = external hidden thread_local(initialexec) global i32, align 4",
            "@empty = external constant { ptr, i32 }, align 8",
            "@ready = external global i8, align 1",
            "@_errno = external global i32, align 4",
        ]
    );
    assert_eq!(lines(LINUX)[4], "@errno = external global i64, align 8");
    assert_eq!(RtVariable::from_name("errno"), Some(RtVariable::Errno));
    assert_eq!((RtVariable::Epoch.name(), RtVariable::Epoch.ty()), ("rt_epoch", Type::Usize));
    assert!(RtVariable::Ready.declaration(NONE, &target(LINUX)).is_err());
}

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[variables(
    static ticks: usize;
    static limit: u32 with constant;
    static last: f64;
    static depth: u32 with thread_local;
)]
enum Host {
    #[function(fn width = "wide"(u64) when target_pointer_width = "64")]
    #[function(fn width = "narrow"(u32) when !(target_pointer_width = "64"))]
    Width,
    #[function(fn elsewhere() when target_os = "cuda")]
    Elsewhere,
}

#[implements(HostVariable::Ticks)]
static TICKS: AtomicUsize = AtomicUsize::new(3);
#[implements(HostVariable::Limit)]
static LIMIT: u32 = 7;
#[implements(HostVariable::Last)]
static mut LAST: f64 = 0.5;

#[cfg(target_pointer_width = "64")]
#[implements(Host::Width)]
extern "C" fn wide(_: u64) {}

#[cfg(not(target_pointer_width = "64"))]
#[implements(Host::Width)]
extern "C" fn narrow(_: u32) {}

#[test]
fn an_implementation_is_held_against_the_row_of_its_own_target() {
    const HOST: Implementations<Host> = attrgen_runtime::implementations!(
        Host: #[cfg(target_pointer_width = "64")] wide, #[cfg(not(target_pointer_width = "64"))] narrow;
        HostVariable: TICKS, LIMIT, LAST
    );
    let (symbols, addresses): (Vec<_>, Vec<_>) = HOST.symbols().unzip();
    let own = if usize::BITS == 64 { "wide" } else { "narrow" };
    assert_eq!(symbols, [own, "ticks", "limit", "last"]);
    assert_eq!(addresses[1], TICKS.as_ptr().cast_const().cast());
    assert_eq!(TICKS.load(Ordering::Relaxed), 3);
}
