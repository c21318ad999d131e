//! Input at and past the limits.

use crate::Project;

fn check(name: &str, text: &str) -> crate::Run {
    Project::new(&[(name, text)]).attrgen(&format!("check {name}"))
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

#[test]
fn sets_may_double_but_not_nest_without_end() {
    let sets = |count: usize| {
        let chain = numbered(count, |n| format!("attrs S{n} {{ S{0}, S{0} }}", n - 1));
        format!("attrs S0 {{ cold }}\n{chain}runtime Rt {{ fn f() with S{count}; }}")
    };
    check("a.def", &sets(255)).ok();
    check("a.def", &sets(256)).fails(1, "nested more than 256 deep");
    let backwards = numbered(2000, |n| format!("attrs S{n} {{ S{} }}", n + 1)) + "attrs S2001 {}";
    check("a.def", &backwards).fails(1, "nested more than 256 deep");
}

#[test]
fn profiles_are_limited() {
    let profiles = |count: usize| numbered(count, |n| format!("profile p{n};"));
    let function = |count: usize| {
        format!(
            "runtime Rt {{ fn f() with {} cold; }}",
            numbered(count, |n| format!("if p{n} {{ nounwind }},"))
        )
    };
    check("a.def", &(profiles(64) + &function(8))).ok();
    check("a.def", &(profiles(9) + &function(9))).fails(1, "the limit is 8");
    check("a.def", &profiles(65)).fails(1, "more than 64 profiles");
}

#[test]
fn the_work_of_checking_is_limited() {
    let extended = |count: usize| {
        format!("runtime Rt {{ fn f(); }} foreach n = 1...{count} in extend f with \"key\" # n;")
    };
    check("a.def", &extended(2048)).ok();
    check("a.def", &extended(2049)).fails(1, "2048 attributes on a slot");

    let profiles = numbered(8, |n| format!("profile p{n};"));
    let switches = numbered(8, |n| format!("if p{n} {{ \"key{n}\" }},"));
    let table = "runtime Rt { foreach n = 1...4000 in fn f#n() with S; }";
    check("a.def", &format!("{profiles} attrs S {{ {switches} }} {table}"))
        .fails(1, "8 million attributes");
}

#[test]
fn named_types_cannot_explode_or_loop() {
    let doubling = numbered(60, |n| format!("%t{n} = type {{ %t{0}, %t{0} }}", n - 1));
    check("a.ll", &format!("%t0 = type {{ i8 }}\n{doubling}declare void @f(%t60)"))
        .fails(1, "65,536");
    check("a.ll", "%t = type { %t }\ndeclare void @f(%t)").fails(1, "256 deep");
}

#[test]
fn brackets_cannot_overflow_the_stack() {
    check("a.ll", &format!("declare void @f({})", "{ ".repeat(100_000))).fails(1, "256 deep");
    check("a.def", &format!("__OMP_RTL{}", "(".repeat(100_000))).fails(1, "256 deep");
}
