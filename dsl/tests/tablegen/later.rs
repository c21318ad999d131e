//! What the versions after LLVM 22 add to TableGen. The expected values follow their source.

use attrgen::Error;
use attrgen::records::{Reader, Records};

fn read(text: &str) -> Records {
    Reader::new().read_text("a.td", text).unwrap()
}

/// A field of the record `A`, as it is printed.
fn field(records: &Records, name: &str) -> String {
    records.definition("A").unwrap().get(name).unwrap().to_string()
}

/// The code and the message of each diagnostic of a file that is refused.
fn refusal(text: &str) -> Vec<String> {
    let Err(Error::Input(all)) = Reader::new().read_text("a.td", text) else { panic!("accepted") };
    all.iter().map(|each| format!("{}: {}", each.code(), each.message())).collect()
}

#[test]
fn let_appends_and_prepends() {
    let records = read(
        r#"def op;
        class Base<int n> { list<int> L = [n]; string S = "b"; dag D = (op 1); list<int> U = ?; int append = 0; }
        class Middle<string s> : Base<1> { let append L = [2]; let prepend S = s; }
        let prepend L = [0], append = 5 in
        def A : Middle<"a"> { let append S = "c"; let append D = (op 2); let append U = [9]; }"#,
    );
    let fields = ["L", "D", "U", "append"].map(|name| field(&records, name));
    assert_eq!(fields, ["[0, 1, 2]", "(op 1, 2)", "[9]", "5"]);
    assert_eq!(records.definition("A").unwrap().string("S").unwrap(), "abc");
}

#[test]
fn only_a_list_string_or_dag_can_be_added_to() {
    let errors = refusal(
        r#"def A { int n = 1; let append n = 2; } class C { list<int> L = []; } let append L = "x" in def B : C;"#,
    );
    assert_eq!(
        errors,
        [
            "E0008: field `n` is `int`, and only a list, string or dag can be added to",
            "E0008: expected `list<int>` for field `L`, found `\"x\"` of type `string`",
        ]
    );
}

#[test]
fn an_outer_let_takes_bits_in_braces() {
    let records = read("class C { bits<4> B = 0; } let B{2-1} = 0b11 in def A : C;");
    assert_eq!(records.definition("A").unwrap().int("B").unwrap(), 6);
}

#[test]
fn sort_is_stable_and_waits_for_its_keys() {
    let records = read(
        r#"class C<int sign> {
          list<int> Numbers = !sort(n, [2, -7, 10], !mul(n, sign));
          list<string> Words = !sort(word, ["b", "ab", "a"], word);
          list<string> BySize = !sort(word, ["cc", "b", "a"], !size(word));
        }
        def A : C<-1>;"#,
    );
    let a = records.definition("A").unwrap();
    assert_eq!(a.ints("Numbers").unwrap(), [10, 2, -7]);
    assert_eq!(a.strings("Words").unwrap(), ["a", "ab", "b"]);
    assert_eq!(a.strings("BySize").unwrap(), ["b", "a", "cc"]);
    assert!(refusal("defvar x = !sort(l, [[1]], l);")[0].contains("a number or a string"));
}

#[test]
fn switch_compares_its_key_with_each_case() {
    let records = read(
        r#"class C<string key> { int N = !switch(key, "a": 1, "b": 2, 0); }
        def A { list<int> All = [C<"b">.N, C<"z">.N, !switch(3, 3: 7, 8)]; }"#,
    );
    assert_eq!(field(&records, "All"), "[2, 0, 7]");
    assert!(refusal(r#"defvar x = !switch(1, "a": 1, 0);"#)[0].starts_with("E0008"));
    for (lacks, arguments) in [("default", "1, 1: 1"), ("case", "3, 7"), ("case", "3, 7,")] {
        let errors = refusal(&format!("defvar x = !switch({arguments});"));
        assert!(errors[0].starts_with("E0002"), "without a {lacks}: {errors:?}");
    }
}

#[test]
fn cond_stops_at_the_case_that_holds() {
    let records = read(
        r#"class Share<int heads> { int Each = !cond(!eq(heads, 0): 0, !eq(!div(8, heads), 1): 1, true: 2); }
        class Fib<int n> {
          assert !ge(n, 0), "negative";
          int Value = !cond(!le(n, 1): n, true: !add(Fib<!sub(n, 1)>.Value, Fib<!sub(n, 2)>.Value));
        }
        def A { list<int> All = [Share<0>.Each, Share<8>.Each, Fib<10>.Value]; }"#,
    );
    assert_eq!(field(&records, "All"), "[0, 1, 55]");
    assert_eq!(records.derived_from("Fib").count(), 11);
    let taken = "class C<int n> { int V = !cond(n: 1, true: !div(1, n)); } def A : C<0>;";
    assert_eq!(refusal(taken), ["E0011: division by zero"]);
}

#[test]
fn a_file_that_llvm_22_accepts_keeps_the_records_of_cases_not_taken() {
    let records = read(
        "class Made<int n> { int V = n; }
        class C<int n> { int V = !cond(true: n, n: Made<n>.V); }
        class D<int n> { int V = !cond(n: n, true: Made<n>.V); }
        def A : D<1>;",
    );
    assert_eq!(records.derived_from("Made").count(), 1);
}

#[test]
fn a_parent_multiclass_gets_no_bits_that_nobody_gave() {
    let errors = refusal(
        "class Slot<bits<6> tag> { bits<6> Tag = tag; }
        multiclass Pair<bits<6> tag> { def _low : Slot<tag>; }
        multiclass Narrow<bits<3> tag> : Pair<tag>;
        defm Cell : Narrow<5>;",
    );
    assert_eq!(errors.len(), 2, "{errors:?}");
    assert!(errors[0].starts_with("parent-argument: expected `bits<6>`"), "{errors:?}");
    assert_eq!(errors[1], "E0008: there is no bit 3 in a `bits<3>`");
}
