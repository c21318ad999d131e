//! Each promise against a body that keeps it, one that breaks it and one that leaves it open.

use attrgen::verify::Verdict::{self, Broken, Proved, ProvedOnReturn, Unknown};

use crate::Project;

const LIBRARY: &str = "
@own = global ptr null
@shared = global ptr null
@primes = constant [2 x i64] [i64 2, i64 3]
declare void @opaque(ptr)
declare void @abort()
declare void @free(ptr)
declare ptr @malloc(i64)
declare i64 @clock()
declare ptr @__errno_location()
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @personality(...)
declare i32 @setjmp(ptr) returns_twice nounwind memory(none)
declare void @reads(ptr readonly captures(none)) nounwind willreturn memory(argmem: read)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
";

/// The verdict on the one promise of a row for `@f`. The body may go on with other functions.
#[track_caller]
fn verdict(promise: &str, body: &str) -> Verdict {
    let on = |prefix: &str| promise.strip_prefix(prefix).unwrap_or_default();
    let with =
        if promise.starts_with("fn ") { format!("with {}", on("fn ")) } else { String::new() };
    let table = format!(
        "runtime Rt {{ static shared: ptr; fn f(ptr [{}], ptr, u64) -> ptr [{}] {with}; }}",
        on("p "),
        on("result ")
    );
    let (body, rest) = body.split_once("\n---").unwrap_or((body, ""));
    let end =
        if body.contains("ret ") || body.ends_with("unreachable") { "" } else { "ret ptr null" };
    let module = format!(
        "{LIBRARY}define ptr @f(ptr %p, ptr %q, i64 %n) personality ptr @personality {{\nentry:\n{body}\n{end}\n}}\n{rest}"
    );
    let report =
        Project::new(&[("t.def", &table.replace(" []", "")), ("m.ll", &module)]).report(&["m.ll"]);
    let [promise] = &report.promises[..] else { panic!("{report:#?}") };
    promise.verdict
}

#[track_caller]
fn assert_all(cases: &[(&str, &str, Verdict)]) {
    for &(promise, body, expected) in cases {
        assert_eq!(verdict(promise, body), expected, "`{promise}` of:\n{body}");
    }
}

/// Runs an instruction only on a path that aborts.
fn before_abort(instruction: &str) -> String {
    format!(
        "%c = icmp eq i64 %n, 0 br i1 %c, label %fail, label %end\nfail: {instruction} call void @abort() unreachable\nend: ret ptr null"
    )
}

#[test]
fn accesses_through_a_parameter() {
    assert_all(&[
        ("p readonly", "load i8, ptr %p store i8 0, ptr %q", Proved),
        ("p readonly", "%a = getelementptr i8, ptr %p, i64 %n store i8 0, ptr %a", Broken),
        ("p readonly", "atomicrmw add ptr %p, i8 1 monotonic", Broken),
        ("p readonly", "%a = load ptr, ptr %p store i8 0, ptr %a", Proved),
        ("p readonly", "call void @reads(ptr %p)", Proved),
        ("p readonly", "call void @opaque(ptr %p)", Unknown),
        ("p readonly", "call void @opaque(ptr %q)", Proved),
        ("p readonly", &before_abort("store i8 0, ptr %p"), ProvedOnReturn),
        ("p writeonly", "load i8, ptr %p", Broken),
        ("p writeonly", "store i8 0, ptr %p load i8, ptr %p", Proved),
        ("p readnone", "call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 false)", Broken),
        ("p nofree", "call void @free(ptr %p)", Broken),
        ("p nofree", "call void @free(ptr %q)", Proved),
    ]);
}

#[test]
fn a_pointer_is_followed_through_memory_and_integers() {
    assert_all(&[
        (
            "p readonly",
            "%s = alloca ptr store ptr %p, ptr %s %a = load ptr, ptr %s store i8 0, ptr %a",
            Broken,
        ),
        (
            "p readonly",
            "%i = ptrtoint ptr %p to i64 %j = and i64 %i, -16 %a = inttoptr i64 %j to ptr store i8 0, ptr %a",
            Broken,
        ),
        (
            "p readonly",
            "%i = ptrtoint ptr %p to i64 %j = xor i64 %i, %n %a = inttoptr i64 %j to ptr store i8 0, ptr %a",
            Unknown,
        ),
        (
            "p readonly",
            "%s = insertvalue { ptr, i64 } poison, ptr %p, 0 %a = extractvalue { ptr, i64 } %s, 0 store i8 0, ptr %a",
            Broken,
        ),
        (
            "p readonly",
            "store ptr %p, ptr @own call void @g()\n--- define void @g() { %a = load ptr, ptr @own store i8 0, ptr %a ret void }",
            Unknown,
        ),
        ("p readonly", "store ptr %p, ptr %q %a = load ptr, ptr @own store i8 0, ptr %a", Unknown),
        ("p readonly", "%s = alloca ptr store ptr %p, ptr %s call void @opaque(ptr %s)", Unknown),
        (
            "p readonly",
            "call void (...) @g(ptr %p)\n--- define void @g(...) { %l = alloca ptr %a = va_arg ptr %l, ptr store i8 0, ptr %a ret void }",
            Unknown,
        ),
    ]);
}

#[test]
fn a_pointer_is_not_lost_among_many_others() {
    let slots: String = (0..100).map(|it| format!("%s{it} = alloca ptr\n")).collect();
    let choices: String = (0..100)
        .map(|it| format!("%a{} = select i1 undef, ptr %a{it}, ptr %s{it}\n", it + 1))
        .collect();
    let chosen = format!(
        "{slots}%a0 = alloca ptr\n{choices}%a = select i1 undef, ptr %a100, ptr %p\nstore i8 0, ptr %a"
    );
    assert_eq!(verdict("p readonly", &chosen), Broken);

    let links: String =
        (1..100).map(|it| format!("store ptr %s{it}, ptr %s{}\n", it - 1)).collect();
    let walk = "define void @walk(ptr %first) { entry: br label %next\n\
        next: %at = phi ptr [ %first, %entry ], [ %on, %next ] %on = load ptr, ptr %at br i1 undef, label %next, label %end\n\
        end: store i8 0, ptr %on ret void }";
    let linked =
        format!("{slots}{links}store ptr %p, ptr %s99 call void @walk(ptr %s0)\n--- {walk}");
    assert_eq!(verdict("p readonly", &linked), Unknown);
}

#[test]
fn captures() {
    assert_all(&[
        ("p captures(none)", "%a = load ptr, ptr %p store ptr %a, ptr @own", Proved),
        ("p captures(none)", "store ptr %p, ptr @own", Broken),
        ("p captures(none)", "ret ptr %p", Broken),
        ("p captures(ret: address, provenance)", "ret ptr %p", Proved),
        (
            "p captures(ret: address, provenance)",
            "%m = call ptr @malloc(i64 8) store ptr %p, ptr %m ret ptr %m",
            Broken,
        ),
        ("p captures(none)", "%m = call ptr @malloc(i64 8) store ptr %p, ptr %m", Proved),
        ("p captures(none)", "icmp eq ptr %p, null", Unknown),
        ("p captures(address_is_null)", "icmp eq ptr %p, null", Proved),
        ("p captures(address_is_null)", "icmp eq ptr %p, %q", Unknown),
        (
            "p captures(none)",
            "%e = insertvalue { ptr, i32 } poison, ptr %p, 0 resume { ptr, i32 } %e\nend: ret ptr null",
            Unknown,
        ),
    ]);
}

#[test]
fn whose_memory_it_is() {
    let hidden = "fn memory(inaccessiblemem: readwrite)";
    let behind_own = "%a = load ptr, ptr @own store i8 0, ptr %a";
    assert_all(&[
        (
            "fn memory(none)",
            "%s = alloca [2 x i8] store i8 0, ptr %s load i64, ptr @primes",
            Proved,
        ),
        ("fn memory(argmem: read)", "load i8, ptr %q", Proved),
        ("fn memory(argmem: read)", "%a = load ptr, ptr %p load i8, ptr %a", Broken),
        (
            "fn memory(argmem: read, inaccessiblemem: read)",
            "%a = load ptr, ptr %p load i8, ptr %a",
            Unknown,
        ),
        ("fn memory(read)", "call i64 @clock()", Broken),
        ("fn memory(none)", "%e = call ptr @__errno_location() store i32 1, ptr %e", Unknown),
        (hidden, behind_own, Proved),
        (hidden, "store ptr null, ptr @shared", Broken),
        (
            hidden,
            &format!(
                "{behind_own}\n--- define void @g(ptr %p) {{ store ptr %p, ptr @own ret void }}"
            ),
            Unknown,
        ),
        (hidden, &format!("{behind_own}\n--- define ptr @g() {{ ret ptr @own }}"), Unknown),
        (
            hidden,
            &format!(
                "{behind_own}\n--- define void @g(ptr %p) {{ store ptr @own, ptr %p ret void }}"
            ),
            Unknown,
        ),
    ]);
}

#[test]
fn reading_a_vtable_is_no_access() {
    let of_rust = "%v = load ptr, ptr %p load i64, ptr %v, !invariant.load !{}";
    let tags = "\n--- !0 = !{!1, !1, i64 0}\n!1 = !{!\"vtable pointer\", !2, i64 0}\n!2 = !{}";
    let of_cpp =
        |then: &str| format!("%v = load ptr, ptr %p, !tbaa !0 %m = load ptr, ptr %v {then}{tags}");
    assert_all(&[
        ("fn memory(argmem: read)", of_rust, Proved),
        ("fn memory(argmem: read)", &of_cpp(""), Proved),
        ("fn memory(argmem: read)", &of_cpp("call void %m()"), Unknown),
    ]);
}

#[test]
fn a_read_through_one_argument_may_see_what_was_written_through_another() {
    let body = "call void @g(ptr %p, ptr %p)\n--- define void @g(ptr %a, ptr %b) { store i8 0, ptr %a load i8, ptr %b ret void }";
    assert_eq!(verdict("p writeonly", body), Unknown);
}

#[test]
fn a_number_that_becomes_a_pointer_may_point_anywhere() {
    let either = "%s = alloca ptr store ptr %p, ptr %s store i64 %n, ptr %s %a = load ptr, ptr %s load i8, ptr %a";
    assert_all(&[
        ("fn memory(argmem: read)", "%a = inttoptr i64 %n to ptr load i8, ptr %a", Unknown),
        ("fn memory(argmem: read)", either, Unknown),
        ("fn memory(none)", "load i8, ptr inttoptr (i64 4096 to ptr)", Unknown),
    ]);
}

#[test]
fn freeing_and_synchronising() {
    assert_all(&[
        ("fn nofree", "%m = call ptr @malloc(i64 8) call void @free(ptr %m)", Proved),
        ("fn nofree", "call void @free(ptr %q)", Broken),
        ("fn nofree", "call void @opaque(ptr null)", Unknown),
        ("fn nosync", "load atomic i8, ptr %p monotonic, align 1", Proved),
        ("fn nosync", "load atomic i8, ptr %p acquire, align 1", Broken),
        ("fn nosync", "fence syncscope(\"singlethread\") seq_cst", Proved),
        ("fn nosync", "load volatile i8, ptr %p", Unknown),
        ("fn nosync", "call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 true)", Unknown),
        ("fn nosync", "call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 false)", Proved),
    ]);
}

#[test]
fn unwinding() {
    let throw = "void @__cxa_throw(ptr null, ptr null, ptr null)";
    let landing = |clause: &str, then: &str| {
        format!(
            "invoke {throw} to label %end unwind label %pad\npad: %e = landingpad {{ ptr, i32 }} {clause} {then}\nend: ret ptr null"
        )
    };
    assert_all(&[
        ("fn nounwind", &format!("call {throw}"), Broken),
        ("fn nounwind", &landing("catch ptr null", "br label %end"), Proved),
        ("fn nounwind", &landing("cleanup", "resume { ptr, i32 } %e"), Broken),
        ("fn nounwind", &landing("catch ptr null", "resume { ptr, i32 } %e"), Broken),
        ("fn nounwind", &landing("catch ptr @primes", "br label %end"), Unknown),
        ("fn nounwind", "call void %q()", Unknown),
        (
            "fn nounwind",
            "call void @g(ptr %q)\n--- define void @g(ptr %q) nounwind { call void %q() ret void }",
            Proved,
        ),
        (
            "fn nounwind",
            &format!("call void @g()\n--- define void @g() nounwind {{ call {throw} ret void }}"),
            Broken,
        ),
    ]);
}

#[test]
fn coming_back() {
    let counting = |step: &str, test: &str| {
        format!(
            "br label %loop\nloop: %i = phi i64 [ 0, %entry ], [ %j, %loop ] %j = {step} %c = icmp {test} i64 %j, %n br i1 %c, label %loop, label %end\nend: ret ptr null"
        )
    };
    let again = "%c = icmp eq i64 %n, 0 br i1 %c, label %end, label %on\non: call void @g(i64 %n) br label %end\nend: ret ptr null\n\
        --- define void @g(i64 %n) { call ptr @f(ptr null, ptr null, i64 %n) ret void }";
    assert_all(&[
        ("fn willreturn", &counting("add nuw i64 %i, 2", "ult"), Proved),
        ("fn willreturn", &counting("add i64 %i, 1", "ne"), Proved),
        ("fn willreturn", &counting("add i64 %i, 2", "ne"), Unknown),
        ("fn willreturn", &counting("add i64 %i, 1", "ule"), Unknown),
        ("fn willreturn", &before_abort(""), ProvedOnReturn),
        ("fn willreturn", "call void @abort() unreachable", Broken),
        ("fn willreturn", again, Unknown),
        ("fn noreturn", "call void @abort() ret ptr null", Proved),
        ("fn noreturn", "ret ptr null", Broken),
        ("fn noreturn", "call void @opaque(ptr null)", Unknown),
        ("fn norecurse", again, Broken),
        (
            "fn norecurse",
            "call void @g()\n--- define void @g() { call void @g() ret void }",
            Proved,
        ),
        ("fn norecurse", "call void @opaque(ptr null)", Unknown),
    ]);
}

#[test]
fn what_is_returned() {
    let checked = "%m = call ptr @malloc(i64 8) %c = icmp eq ptr %m, null br i1 %c, label %fail, label %end\nfail: call void @abort() unreachable\nend: ret ptr %m";
    assert_all(&[
        ("p returned", "ret ptr %p", Proved),
        ("p returned", "ret ptr %q", Broken),
        ("p returned", "%a = load ptr, ptr %q ret ptr %a", Unknown),
        ("result nonnull", checked, Proved),
        ("result nonnull", "%m = call ptr @malloc(i64 8) ret ptr %m", Broken),
        ("result nonnull", "ret ptr %p", Unknown),
        ("result noalias", checked, Proved),
        ("result noalias", "ret ptr @own", Broken),
        (
            "result noalias",
            "%m = call ptr @malloc(i64 8) store ptr %m, ptr @own ret ptr %m",
            Unknown,
        ),
        ("result align 8", "ret ptr null", Unknown),
    ]);
}

#[test]
fn a_constant_argument_settles_a_branch_and_a_callee() {
    let helper = "\n--- define void @g(ptr %p, i8 %mode) { switch i8 %mode, label %end [ i8 u0x10, label %write ]\nwrite: store i8 0, ptr %p br label %end\nend: ret void }";
    let visitor = "\n--- define void @each(ptr %p, ptr %visit) { call void %visit(ptr %p) ret void }\n\
        define void @look(ptr %p) { load i8, ptr %p ret void }\ndefine void @clear(ptr %p) { store i8 0, ptr %p ret void }";
    assert_all(&[
        ("p readonly", &format!("call void @g(ptr %p, i8 1){helper}"), Proved),
        ("p readonly", &format!("call void @g(ptr %p, i8 16){helper}"), Broken),
        ("p readonly", &format!("call void @each(ptr %p, ptr @look){visitor}"), Proved),
        ("p readonly", &format!("call void @each(ptr %p, ptr @clear){visitor}"), Broken),
    ]);
}

#[test]
fn attributes_on_a_definition_or_a_call_prove_nothing() {
    let liar = "\n--- define void @g(ptr readnone %p) memory(none) { store i8 0, ptr %p ret void }";
    assert_all(&[
        ("p readonly", &format!("call void @g(ptr %p){liar}"), Broken),
        ("p readonly", "call void @opaque(ptr readonly captures(none) %p) memory(none)", Unknown),
    ]);
}

#[test]
fn what_cannot_be_read_is_never_proved() {
    let variadic = "call void (...) @g(ptr %p)\n--- define void @g(...) {\nteleport\nret void }";
    assert_eq!(verdict("p readonly", variadic), Unknown);
    for promise in [
        "p readonly",
        "p captures(none)",
        "p returned",
        "result nonnull",
        "fn nounwind",
        "fn memory(read)",
    ] {
        assert_eq!(
            verdict(promise, "%x = teleport ptr %p, !dbg !0\nret ptr %p"),
            Unknown,
            "{promise}"
        );
    }
    assert_all(&[
        ("p readonly", "call void asm \"\", \"r\"(ptr %p)", Unknown),
        (
            "p readonly",
            "call void @g(ptr %p)\n--- define void @g(ptr %p) naked { unreachable }",
            Unknown,
        ),
        (
            "p readonly",
            "call void @g(ptr %p)\n--- define void @g({ ptr } %s) { ret void }",
            Unknown,
        ),
        (
            "p readonly",
            "call void @reads(ptr %q) [ \"deopt\"(ptr %p) ] call void @opaque(ptr null)",
            Unknown,
        ),
    ]);
}

#[test]
fn a_path_that_jumps_back_to_setjmp_still_returns() {
    let body = format!("call i32 @setjmp(ptr %q) {}", before_abort("store i8 0, ptr %p"));
    assert_eq!(verdict("p readonly", &body), Broken);
}
