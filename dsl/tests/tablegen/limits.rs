//! Runaway input ends in an error with a place, and input near the limits is accepted.

use attrgen::Error;
use attrgen::records::Reader;

fn nest(opening: &str, core: &str, closing: &str, depth: usize) -> String {
    [&opening.repeat(depth), core, &closing.repeat(depth)].concat()
}

/// One line for each link, in which `@` is its number and `%` the number before.
fn chain(link: &str, length: usize) -> String {
    let line = |n: usize| link.replace('@', &n.to_string()).replace('%', &(n - 1).to_string());
    (1..=length).map(|n| line(n) + "\n").collect()
}

#[track_caller]
fn assert_refused(source: &str, code: &str, words: &str) {
    let Err(Error::Input(mistakes)) = Reader::new().read_text("a.td", source) else {
        panic!("accepted");
    };
    assert_eq!(mistakes.len(), 1);
    assert_eq!(mistakes[0].code(), code);
    assert!(mistakes[0].message().contains(words), "{}", mistakes[0].message());
}

fn nestings(depth: usize) -> [String; 5] {
    [
        format!("defvar x = {};", nest("[", "1", "]", depth)),
        format!("defvar x = {};", nest("!not(", "1", ")", depth)),
        format!("class C<int n> {{ int v = n; }} defvar x = {};", nest("C<", "1", ">.v", depth)),
        nest("if 1 then {", "def A;", "}", depth),
        chain("foreach i@ = [1] in", depth) + "def A;",
    ]
}

#[test]
fn nesting_is_bounded() {
    for source in nestings(256) {
        Reader::new().read_text("a.td", &source).unwrap();
    }
    for source in nestings(257) {
        assert_refused(&source, "E0003", "limit of 256");
    }
}

#[test]
fn unclosed_brackets_take_linear_time() {
    for shape in ["a#[", "(a[", "a<", "a{", "!if(a#"] {
        assert_refused(
            &format!("defvar x = {}", shape.repeat(100)),
            "E0002",
            "the end of the file",
        );
    }
}

#[test]
fn sizes_are_bounded() {
    for source in [
        "foreach i = 0...2000000000 in def A#i;",
        "defvar x = !range(2000000000);",
        "defvar x = !listsplat(0, 2000000000);",
        "defvar x = [1][0...0x7fffffffffffffff];",
        "def A { bits<2000000000> x; }",
    ] {
        assert_refused(source, "E0003", "16 million");
    }
    let doubled = "def op; defvar d0 = (op);".to_owned() + &chain("defvar d@ = (op d%, d%);", 60);
    assert_refused(&doubled, "E0003", "64 million");
    let deep = "defvar l0 = [1];".to_owned() + &chain("defvar l@ = [l%];", 20_000);
    assert_refused(&deep, "E0003", "10,000");
    let diamonds =
        "class C0;".to_owned() + &chain("class L@ : C%; class R@ : C%; class C@ : L@, R@;", 40);
    assert_refused(&diamonds, "E0003", "superclasses");
}

#[test]
fn work_is_bounded() {
    let matching = |pattern: &str| format!("!match(\"{}\", \"{pattern}\");\n", "a".repeat(200_000));
    assert_refused(
        &format!("defvar x = {}", matching("(a{1,100}){1,100}b")),
        "E0003",
        "300 million",
    );
    // Each of these is charged for the worst case, and stops at its first character.
    let many = chain(&format!("defvar x@ = {}", matching("a|b{1,100}")), 4);
    assert_refused(&many, "E0003", "500 million");
}

#[test]
fn long_chains_are_accepted() {
    let pastes = format!("def A {{ string x = {}\"\"; }}", "\"a\" # ".repeat(20_000));
    let records = Reader::new().read_text("a.td", &pastes).unwrap();
    assert_eq!(records.definition("A").unwrap().string("x").unwrap().len(), 20_000);

    let sum = "class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }
               def A { int v = Sum<2000>.v; }";
    let records = Reader::new().read_text("a.td", sum).unwrap();
    assert_eq!(records.definition("A").unwrap().int("v").unwrap(), 2_001_000);
}
