//! The figures of `docs/performance.md`: `cargo bench -p attrgen --bench speed [-- SECTION]`.
//!
//! It needs LLVM 22 and a quiet machine.

mod crates;
mod dialects;
mod editor;
mod glue;
mod measure;
mod records;
mod tables;
mod verify;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = fn() -> Result<()>;

const SECTIONS: [(&str, Section); 12] = [
    ("records", records::evaluation),
    ("targets", records::targets),
    ("editor", editor::edits),
    ("growth", tables::growth),
    ("lookup", tables::lookup),
    ("glue", glue::calls),
    ("verify", verify::modules),
    ("derive", tables::clean_build),
    ("implements", tables::implementations),
    ("gen", dialects::generation),
    ("dialects", dialects::expansion),
    ("attributes", dialects::round_trip),
];

fn main() -> Result<()> {
    // `cargo test --benches` runs this too, without the flag.
    if std::env::args().all(|word| word != "--bench") {
        return Ok(());
    }
    let chosen = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (name, run) in SECTIONS.into_iter().filter(|(name, _)| name.starts_with(&chosen)) {
        println!("\n## {name}\n");
        run()?;
    }
    Ok(())
}
