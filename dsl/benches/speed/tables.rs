//! What tables of runtime functions cost: to generate, to compile and to search.

use std::fs;

use crate::Result;
use crate::crates::{Crate, attrgen_dependencies};
use crate::measure::{ATTRGEN, in_turn, llvm_folder, run};

const SIZES: [usize; 2] = [2_000, 20_000];

const SETS: &str = "profile optimistic;
attrs Input { nofree, if optimistic { readonly, captures(none) } }
attrs Getter { nounwind, if optimistic { nosync, willreturn, memory(read) } }
";

const SEARCHES: &str = r#"
use attrgen_runtime::function::Runtime;
attrgen_macros::include_defs!("table.def");

fn time(keys: &[String], is_in: impl Fn(&str) -> bool, expected: usize) -> f64 {
    let start = std::time::Instant::now();
    assert_eq!(keys.iter().filter(|key| is_in(std::hint::black_box(key))).count(), expected);
    start.elapsed().as_nanos() as f64 / keys.len() as f64
}

fn main() {
    let symbols = (0..Rt::COUNT).map(|n| Rt::ALL[n * 7919 % Rt::COUNT].name());
    let hits: Vec<String> = symbols.map(String::from).collect();
    let misses: Vec<String> = hits.iter().map(|hit| hit.replacen('_', "-", 1)).collect();
    for (what, keys, found) in [("present", &hits, hits.len()), ("absent", &misses, 0)] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..201 {
            ours.push(time(keys, |key| Rt::from_name(key).is_some(), found));
            theirs.push(time(keys, |key| RIVAL.contains_key(key), found));
        }
        ours.sort_by(f64::total_cmp);
        theirs.sort_by(f64::total_cmp);
        println!("| {what} | {:.0} ns | {:.0} ns |", ours[100], theirs[100]);
    }
}
"#;

fn symbol(n: usize) -> String {
    format!("rt_{}_{n}", ["get_thread", "lock", "begin_reduction", "map_to_device", "wait"][n % 5])
}

/// A crate with a table of `count` functions, which differ in their types and attributes.
fn with_table(name: &str, count: usize, more_dependencies: &str, main: &str) -> Result<Crate> {
    let user = Crate::new(name, &(attrgen_dependencies() + more_dependencies), main)?;
    let types = ["u8", "i32", "usize", "f64", "ptr", "ptr [Input]", "ptr [nonnull, align 8]"];
    let function = |n: usize| {
        let parameter = |at: u32| format!("p{at}: {}", types[n / 7usize.pow(at) % 7]);
        let parameters: Vec<String> = (0..n as u32 % 6).map(parameter).collect();
        let rest = ["-> i32 with Getter", "with cold", "-> ptr [noalias] with nounwind"][n / 6 % 3];
        format!("  /// Number {n}.\n  fn {}({}) {rest};\n", symbol(n), parameters.join(", "))
    };
    let functions: String = (0..count).map(function).collect();
    fs::write(user.folder.join("table.def"), format!("{SETS}runtime Rt {{\n{functions}}}\n"))?;
    Ok(user)
}

pub fn growth() -> Result<()> {
    let openmp = llvm_folder("includedir")? + "/llvm/Frontend/OpenMP/OMPKinds.def";
    let [cost] = in_turn(15, |_| run(".".as_ref(), &[ATTRGEN, "gen", &openmp, "--allow", "all"]))?;
    println!("`attrgen gen OMPKinds.def`: {cost}\n");

    let main = "attrgen_macros::include_defs!(\"table.def\");\nfn main() {}";
    let sized = |count: usize| with_table(&format!("table-{count}"), count, "", main);
    let users = [sized(SIZES[0])?, sized(SIZES[1])?];
    let generated = in_turn(9, |size| run(&users[size].folder, &[ATTRGEN, "gen", "table.def"]))?;
    let checked = in_turn(3, |size| users[size].check_alone())?;
    for (what, [small, large]) in [("attrgen gen", generated), ("cargo check", checked)] {
        println!("| `{what}` | {small} | {large} | {:.1}× |", large.processor / small.processor);
    }
    Ok(())
}

pub fn lookup() -> Result<()> {
    let entries: String = (0..SIZES[1]).map(|n| format!("{:?} => {n},\n", symbol(n))).collect();
    let main =
        format!("static RIVAL: phf::Map<&str, u32> = phf::phf_map! {{ {entries} }};{SEARCHES}");
    with_table("lookup", SIZES[1], "phf = { version = '0.13', features = ['macros'] }", &main)?
        .show()
}

pub fn clean_build() -> Result<()> {
    let ours = "#[derive(Clone, Copy, attrgen_macros::Runtime)]
        enum Rt { #[function(fn now() -> u64 with nounwind)] Now } fn main() {}";
    let theirs = "#[derive(serde::Serialize, serde::Deserialize)] enum Rt { Now } fn main() {}";
    let tables_only = attrgen_dependencies()
        + "attrgen-macros.default-features = false
        attrgen-runtime.default-features = false
        [profile.dev]
        incremental = false";
    let users = [
        Crate::new("derive", &attrgen_dependencies(), ours)?,
        Crate::new("derive-tables", &tables_only, ours)?,
        Crate::new("serde", "serde = { version = '1', features = ['derive'] }", theirs)?,
    ];
    let costs = in_turn::<3>(3, |rival| {
        users[rival].cargo("clean")?;
        users[rival].cargo("build")
    })?;
    for (what, cost) in ["attrgen", "tables alone", "serde"].into_iter().zip(costs) {
        let ratio = cost.processor / costs[2].processor;
        println!("| {what} | {:.1} s | {:.1} s | {ratio:.1}× |", cost.processor, cost.wall);
    }
    Ok(())
}

/// A table of 400 functions and their bodies, with `#[implements]` and without.
pub fn implementations() -> Result<()> {
    let rows: String = (0..400)
        .map(|n| format!("fn f{n}(ptr [nonnull], Span, u32) -> u64 with nounwind;\n"))
        .collect();
    let user = |name: &str, mark: fn(usize) -> String| -> Result<Crate> {
        let rest = "(vm: &mut u64, text: Span, n: u32) -> u64 { *vm + text.len + u64::from(n) }";
        let bodies: String =
            (0..400).map(|n| format!("{} pub extern \"C\" fn f{n}{rest}\n", mark(n))).collect();
        let main = format!("attrgen_macros::include_defs!(\"table.def\");\n{bodies}fn main() {{}}");
        let user = Crate::new(name, &attrgen_dependencies(), &main)?;
        let table = format!("struct Span {{ start: ptr, len: u64 }}\nruntime Rt {{ {rows} }}");
        fs::write(user.folder.join("table.def"), table)?;
        Ok(user)
    };
    let users = [
        user("marked", |n| format!("#[attrgen_macros::implements(Rt::F{n})]"))?,
        user("plain", |_| String::new())?,
    ];
    let [marked, plain] = in_turn(3, |rival| users[rival].check_alone())?;
    println!("| {marked} | {plain} |");
    Ok(())
}
