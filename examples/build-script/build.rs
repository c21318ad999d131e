fn main() -> Result<(), attrgen::Error> {
    attrgen::Builder::new().deny("warnings").build("atomics.def", "atomics.rs")
}
