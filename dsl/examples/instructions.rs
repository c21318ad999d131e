//! A TableGen back end: prints a decoding table for each record of the class `Instruction`.
//!
//! `cargo run -p attrgen --example instructions [FILE]`

use std::error::Error;

use attrgen::records::{Reader, Record, Value};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/instructions.td");

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| SAMPLE.to_owned());
    println!("{}", table(&path)?.join("\n"));
    Ok(())
}

fn table(path: &str) -> Result<Vec<String>, Box<dyn Error>> {
    Reader::new().read(path)?.derived_from("Instruction").map(row).collect()
}

fn row(instruction: Record<'_>) -> Result<String, Box<dyn Error>> {
    let Some(Value::Bits(encoding)) = instruction.get("Encoding") else {
        let (place, name) = (instruction.location(), instruction.name());
        return Err(format!("{place}: `{name}` needs an `Encoding` of type `bits`").into());
    };
    // The bits that are not known belong to the operands.
    let (mut mask, mut pattern) = (0u64, 0u64);
    for bit in encoding.iter().rev().map(Value::as_bit) {
        mask = mask << 1 | u64::from(bit.is_some());
        pattern = pattern << 1 | u64::from(bit == Some(true));
    }
    let inputs = instruction.dag("Inputs")?.arguments();
    let inputs: Vec<_> =
        inputs.map(|(kind, name)| format!("{}: {kind}", name.unwrap_or("_"))).collect();
    let mnemonic = instruction.string("Mnemonic")?;
    Ok(format!("word & {mask:#06x} == {pattern:#06x}  {mnemonic} {}", inputs.join(", ")))
}

#[test]
fn the_sample_gives_its_table() {
    let table = table(SAMPLE).unwrap();
    assert_eq!(table.len(), 4);
    assert_eq!(table[3], "word & 0xf800 == 0x2800  subi rd: reg, source: imm");
}
