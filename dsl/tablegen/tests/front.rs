//! The trees, the preprocessor and the evaluator, over files that are only in memory.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use attrgen_tablegen::diagnostic::{Diagnostics, Levels};
use attrgen_tablegen::eval::stack::Stack;
use attrgen_tablegen::eval::{self, Evaluated};
use attrgen_tablegen::preprocess::{self, Beside, SearchPath, Unit};
use attrgen_tablegen::source::{Files, Sources, Span, Text};
use attrgen_tablegen::syntax::ast::StatementKind;

/// Names and contents. The first is the root.
struct Memory<'a>(&'a [(&'a str, &'a [u8])]);

impl Files for Memory<'_> {
    fn read(&self, path: &Path) -> io::Result<Text> {
        let found = self.0.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, bytes)| Text::decode(bytes)).ok_or(io::ErrorKind::NotFound.into())
    }
}

fn noting<'a>() -> eval::Settings<'a> {
    eval::Settings { notes_references: true, ..eval::Settings::default() }
}

struct Run {
    sources: Sources,
    unit: Unit,
    evaluated: Evaluated,
    /// Each as `file:line:column code`.
    reports: Vec<String>,
}

fn run_files(files: &[(&str, &[u8])], settings: eval::Settings<'_>) -> Run {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let root = sources.load(&Memory(files), Path::new(files[0].0)).unwrap();
    let search = SearchPath {
        files: &Memory(files),
        folders: &[],
        beside: Beside::First,
        built_in: &Memory(&[]),
    };
    let reading = preprocess::Settings { search, defines: &[], is_foreign: |_| false };
    let unit =
        preprocess::read(root, &reading, &mut Default::default(), &mut sources, &mut diagnostics);
    let evaluated = eval::evaluate(&unit, settings, &mut diagnostics);
    let reports = diagnostics.finish(&sources, &Levels::default()).into_iter().map(|each| {
        let place = &each.labels()[0];
        format!("{}:{}:{} {}", place.file(), place.line(), place.column(), each.code())
    });
    Run { reports: reports.collect(), sources, unit, evaluated }
}

fn run(text: impl AsRef<[u8]>) -> Run {
    run_files(&[("a.td", text.as_ref())], eval::Settings::default())
}

fn reports_on_large_stack(text: &str) -> Vec<String> {
    Stack::Ordinary.run(|| run(text).reports).unwrap()
}

impl Run {
    fn defs(&self) -> Vec<&str> {
        self.evaluated.records.definitions().map(|def| def.name()).collect()
    }

    fn string(&self, def: &str, field: &str) -> &str {
        self.evaluated.records.definition(def).unwrap().string(field).unwrap()
    }
}

#[test]
fn a_tree_keeps_its_comments_and_its_broken_statements() {
    let run = run(
        "/// One.\n// attrgen: allow(dump)\n/// Two.\ndef A;\ndef B : ;\n/* /// No. */\ndef C;",
    );
    let statements: Vec<_> = run.unit.statements().collect();
    assert_eq!(statements.iter().map(|it| it.docs()).collect::<Vec<_>>(), ["One.\nTwo.", "", ""]);
    let StatementKind::Broken(tokens) = statements[1].kind() else { panic!("it was read") };
    assert_eq!(tokens.map(|token| token.text()).collect::<Vec<_>>(), ["def", "B", ":", ";"]);
    assert_eq!(run.defs(), ["A", "C"]);
}

#[test]
fn a_doc_comment_inside_another_comment_or_a_code_block_is_none() {
    let run = run("/*\n/// No.\n// */\ndef A { code c = [{\n/// No. }]; }\ndef B;");
    assert!(run.unit.statements().all(|statement| statement.docs().is_empty()));
}

#[test]
fn an_include_may_stand_anywhere_in_a_statement() {
    let root = r#"
        class C { int n = 0; list<int> l = []; }
        let n = 1 in { include "whole.td" }
        def InList : C { let l = [0, include "numbers.td" ]; }
        include "opens.td" def Inside : C; }
        let n = 3 in include "two.td"
        include "if.td"
        else def Otherwise;
    "#;
    let files: &[(&str, &[u8])] = &[
        ("a.td", root.as_bytes()),
        ("whole.td", b"def InBlock : C;"),
        ("numbers.td", b"1, 2"),
        ("opens.td", b"let n = 2 in {"),
        ("two.td", b"def First : C; def Second : C;"),
        ("if.td", b"if 0 then def Then;"),
    ];
    let run = run_files(files, eval::Settings::default());
    assert_eq!(run.reports, [""; 0]);
    assert_eq!(run.defs(), ["InBlock", "InList", "Inside", "First", "Second", "Otherwise"]);
    let def = |name| run.evaluated.records.definition(name).unwrap();
    let numbers = ["InBlock", "Inside", "First", "Second"].map(|name| def(name).int("n").unwrap());
    assert_eq!(numbers, [1, 2, 3, 0]);
    assert_eq!(def("InList").list("l").unwrap().iter().count(), 3);
}

#[test]
fn a_condition_may_cut_a_statement_and_hide_any_text() {
    let run = run("def\n#ifdef X\n[{ \"' @\n#else\nKept\n#endif\n;");
    assert_eq!((run.defs(), run.reports.len()), (vec!["Kept"], 0));
}

#[test]
fn an_error_in_the_text_hides_no_other() {
    for (mistake, report) in [
        ("#endif", "a.td:2:1 E0005"),
        ("#ifdef\n#endif", "a.td:2:1 E0005"),
        ("/* open", "a.td:2:1 E0002"),
        ("def B { code c = [{ open", "a.td:2:18 E0002"),
        ("struct S { a: [u8; 2] b: [u8; 4] }", "a.td:2:23 E0002"),
    ] {
        let run = run(format!("def A {{ int n = \"text\"; }}\n{mistake}"));
        assert_eq!(run.reports, ["a.td:1:17 E0008", report], "{mistake}");
    }
}

#[test]
fn a_broken_statement_ends_with_its_file() {
    let files: &[(&str, &[u8])] = &[
        ("a.td", b"include \"b.td\"\ndef A { int n = ?; int m = []; }"),
        ("b.td", b"def B : ) ;"),
    ];
    assert_eq!(
        run_files(files, eval::Settings::default()).reports,
        ["a.td:2:28 E0008", "b.td:1:9 E0002"]
    );
}

#[test]
fn every_way_of_saving_gives_the_same_records() {
    let clean = "// déjà\n#ifdef X\n#endif\ndef A { code c = [{é\nb}]; } // end\ndef B : Nope;\n";
    let crlf = clean.replace('\n', "\r\n");
    let saved: [Vec<u8>; 5] = [
        format!("\u{FEFF}{clean}").into(),
        crlf.clone().into(),
        clean.replace('\n', "\r").into(),
        format!("\u{FEFF}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{FEFF}{crlf}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in saved {
        let run = run(bytes);
        assert_eq!(run.string("A", "c"), "é\nb");
        assert_eq!(run.reports, ["a.td:6:9 E0006"]);
    }
}

#[test]
fn an_invalid_byte_counts_by_where_it_stands() {
    assert_eq!(run(b"// caf\xE9\ndef A; /* \xFF */").reports, [""; 0]);
    let in_string = run(b"def A { string s = \"caf\xE9\"; }");
    assert_eq!(in_string.reports, ["a.td:1:24 invalid-bytes"]);
    assert_eq!(in_string.string("A", "s"), "caf\u{FFFD}");
    assert_eq!(run(b"def caf\xE9;").reports, ["a.td:1:8 E0001"]);
    assert_eq!(run("def A { string s = \"\u{FFFD}\"; }").reports, [""; 0]);
}

#[test]
fn references_are_noted_on_request() {
    let text = "\
defvar size = 1;
class Base<int size> { int Field = size; }
def One : Base<size = size> { let Field = 2; }
multiclass Many<int n> { def _a : Base<n>; }
defm Two : Many<One.Field>;
foreach size = [Two_a] in def : Base<size.Field>;";
    assert!(run(text).evaluated.references.is_none());
    let run = run_files(&[("a.td", text.as_bytes())], noting());
    let place = |span: Span| run.sources.line_column(span);
    let references = run.evaluated.references.as_ref().unwrap().all();
    let target = |at| place(references.iter().find(|it| place(it.at) == at).unwrap().declaration);
    for (at, declaration) in [
        ((2, 36), (2, 16)),
        ((3, 11), (2, 7)),
        ((3, 16), (2, 16)),
        ((3, 23), (1, 8)),
        ((3, 35), (2, 28)),
        ((4, 40), (4, 21)),
        ((5, 12), (4, 12)),
        ((5, 17), (3, 5)),
        ((5, 21), (2, 28)),
        ((6, 17), (4, 30)),
        ((6, 38), (6, 9)),
        ((6, 43), (2, 28)),
    ] {
        assert_eq!(target(at), declaration, "at {at:?}");
    }
}

#[test]
fn a_run_that_resumes_gives_what_a_fresh_one_does() {
    const LINES: [&str; 16] = [
        "class A<int n> { int N = n; }\n",
        "def : A<1>;\n",
        "def X : A<2>;\n",
        "multiclass M { def _a : A<3>; }\n",
        "defm Y : M;\n",
        "foreach i = [4, 5] in def : A<A<i>.N>;\n",
        "if true then def T;\n",
        "else def E;\n",
        "#define ON\n",
        "let N = 6 in {\ndef : A<7>;\n#ifdef ON\ndef : A<8>;\n#endif\n}\n",
        "include \"b.td\"\n",
        "profile p;\n",
        "dump \"hello\";\n",
        "def Z : ;\n",
        "def W : Missing;\n",
        "/// Docs.\nruntime Rt { fn f(); }\n",
    ];
    let summary = |run: Run| {
        let records: String =
            run.evaluated.records.definitions().map(|it| it.to_string()).collect();
        let references = format!("{:?}", run.evaluated.references.unwrap().all());
        (records, references, run.reports, format!("{:?}", run.evaluated.declared))
    };
    let mut seed = 1u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    for _ in 0..200 {
        let last_run = RefCell::default();
        let mut files = [vec![LINES[0], LINES[10], LINES[1]], vec![LINES[3], LINES[5]]];
        for _ in 0..12 {
            let lines = &mut files[below(2)];
            let at = below(lines.len() + 1);
            let removed = below(2).min(lines.len() - at);
            let added = (below(4) > 0).then(|| LINES[below(LINES.len())]);
            lines.splice(at..at + removed, added);
            let [a, b] = files.each_ref().map(|lines| lines.concat());
            let texts = [("a.td", a.as_bytes()), ("b.td", b.as_bytes())];
            let resumed =
                run_files(&texts, eval::Settings { last_run: Some(&last_run), ..noting() });
            assert_eq!(summary(resumed), summary(run_files(&texts, noting())), "{a}\n--\n{b}");
        }
    }
}

#[test]
fn a_run_resumes_below_declarations_and_mistakes() {
    let last_run = RefCell::default();
    let skipped = |last_line: &str| {
        let text = format!("class A;\nprofile p;\nattrs S {{ cold }}\ndef : Missing;\n{last_line}");
        let settings = eval::Settings { last_run: Some(&last_run), ..noting() };
        let run = run_files(&[("a.td", text.as_bytes())], settings);
        assert_eq!((run.reports.len(), run.evaluated.declared.sets.len()), (1, 1));
        last_run.borrow().skipped()
    };
    // The second run finds where the edits are, and the later ones start there.
    assert_eq!(["def B;", "def C;", "def D;", "def E;"].map(skipped), [0, 0, 4, 4]);
}

#[test]
fn a_recursion_ends_when_its_condition_reads_a_field() {
    for body in [
        "!if(!ne(Next, to), !listconcat([from], Steps<!add(from, 1), to>.All), [from])",
        "!cond(!eq(Next, to): [from], true: !listconcat([from], Steps<!add(from, 1), to>.All))",
        "!if(!eq(Next, to), [from], !foldl([from], [1], all, n, all # Steps<!add(from, n), to>.All))",
        "!if(!and(!ne(Next, to), !empty(Steps<!add(from, 1), to>.All)), Range, Range)",
    ] {
        let text = format!(
            "class Box<list<int> all> {{ list<int> All = all; }}
            class Steps<int from, int to> {{
              int Next = !add(from, 1);
              list<int> Range = Box<!range(from, to)>.All;
              list<int> All = {body};
            }}
            def Three : Steps<0, 3>;
            def One : Steps<2, 3>;
            assert !eq(!interleave(Three.All # One.All, \"\"), \"0122\"), \"the steps differ\";"
        );
        assert_eq!(reports_on_large_stack(&text), [""; 0], "{body}");
    }
}

#[test]
fn a_recursion_whose_field_never_ends_it_is_an_error() {
    let text = "class L<int n> { bit Go = 1; int v = !if(Go, L<!add(n, 1)>.v, 0); }\ndef : L<0>;";
    let reports = reports_on_large_stack(text);
    assert!(matches!(&reports[..], [only] if only.ends_with("E0003")), "{reports:?}");
}

#[test]
fn statements_that_start_alike_keep_their_own_shapes() {
    let run = run("class C { int in_ = 0; bits<2> B; }
def A : C { let B{0} = 1; let B{1} = 0; let in_ = 1; let in_ = 2; }
let in_ = 3 in def D : C;
let in_ = 3 in { def E : C; }
def F : C;
def G : C, C;");
    assert_eq!(run.defs(), ["A", "D", "E", "F", "G"]);
    assert_eq!(run.reports.len(), 1);
    let number = |def| run.evaluated.records.definition(def).unwrap().int("in_").unwrap();
    assert_eq!(["A", "D", "E", "F"].map(number), [2, 3, 3, 0]);
}
