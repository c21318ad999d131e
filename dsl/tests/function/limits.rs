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
fn a_row_meets_only_the_conflict_rules_that_name_its_attributes() {
    // Each rule against each row would be far past the limit on the work of checking.
    let table = |last_row: &str| {
        format!(
            "foreach n = 1...5000 in conflict cold, \"key\" # n;
            runtime Rt {{ foreach n = 1...5000 in fn f#n() with cold; {last_row} }}"
        )
    };
    check("a.def", &table("")).ok();
    check("a.def", &table("fn g() with cold, \"key4321\";")).fails(1, "E0100");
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

#[test]
fn only_the_first_mistakes_get_a_suggestion() {
    let sets = numbered(150, |n| format!("attrs Set{n} {{ cold }}"));
    let rows = numbered(150, |n| format!("fn f{n}() with Sxt{n};"));
    let project = Project::new(&[("a.def", &format!("{sets}runtime Rt {{\n{rows}}}"))]);
    let run = project.attrgen("check a.def --message-format json");
    let said = run.stdout + &run.stderr;
    assert!(said.contains("`Set100`") && said.contains("`Sxt101`"), "{said}");
    assert!(!said.contains("`Set101`"), "{said}");
}

#[test]
fn many_choices_are_counted_and_those_of_a_list_are_limited() {
    let choices = |count: usize| numbered(count, |n| format!("c{n},"));
    let one =
        format!("attribute a: {{ {} }} on fn; runtime Rt {{ fn f() with a(d); }}", choices(2000));
    check("a.def", &one).fails(1, "`a` takes one of its 2000 choices, not `d`");
    let list = |count: usize| format!("attribute a: [{}] on fn;", choices(count));
    check("a.def", &list(1024)).ok();
    check("a.def", &list(1025)).fails(1, "more than 1024 choices");
}

#[test]
fn what_each_runtime_repeats_is_limited() {
    let runtimes = |count: usize| {
        numbered(100, |n| format!("attribute a{n} on fn;"))
            + &numbered(count, |n| format!("runtime R{n} {{}}"))
    };
    check("a.def", &runtimes(1000)).ok();
    check("a.def", &runtimes(1001)).fails(1, "with `R1001`, the runtimes have more than 100,000");
}

#[test]
fn the_values_in_a_set_count_at_each_use() {
    let fields = "i8, ".repeat(4000);
    let table = |count: usize| {
        let rows = format!("foreach n = 1...{count} in fn f#n(ptr [Large]);");
        format!("attrs Large {{ byval({{ {fields} i8 }}) }} runtime Rt {{ {rows} }}")
    };
    check("a.def", &table(10)).ok();
    check("a.def", &table(3000)).fails(1, "8 million attributes and types");
}

#[test]
fn a_module_may_not_write_out_a_large_type_without_end() {
    let doubling = numbered(12, |n| format!("%t{n} = type {{ %t{0}, %t{0} }}", n - 1));
    let module = |uses: String| format!("%t0 = type {{ i8 }}\n{doubling}{uses}");
    let functions = |count| numbered(count, |n| format!("declare void @f{n}(ptr byval(%t12))"));
    check("a.ll", &module(functions(5))).ok();
    for uses in [functions(500), numbered(500, |n| format!("@v{n} = external global %t12"))] {
        let run = check("a.ll", &module(uses));
        assert_eq!(run.stderr.matches("too large to write out").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn an_extend_counts_for_each_row_of_its_name() {
    let rows = "runtime Rt { foreach n = 1...1000 in fn f(); }";
    let extend = format!("extend f with \"{}\";", "k".repeat(70_000));
    check("a.def", &format!("{rows} {extend}")).fails(1, "more than 64 MB");
}
