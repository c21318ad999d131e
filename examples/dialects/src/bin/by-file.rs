//! Reads, prints and builds the attributes of a dialect that is defined in ODS.

use attrgen_runtime::dialect::{Context, Error, Type};
use example_dialects::{ColorAttr, ImageType, SamplerAttr, Usage, UsageAttr, covers, register};

fn run() -> Result<Vec<String>, Error> {
    let mut context = Context::new();
    register(&mut context);

    let attribute =
        context.parse_attribute("#gfx.sampler<border = <255, alpha 9>, filter = linear>")?;
    let sampler = attribute.downcast_ref::<SamplerAttr>().ok_or("not a sampler")?;
    let mistake = context.parse_attribute("#gfx.sampler<filter = cubic>").unwrap_err();
    Ok(vec![
        attribute.to_string(),
        format!("{:?} over {} level", sampler.filter, sampler.levels),
        UsageAttr::new(Usage::WRITE | Usage::READ).to_string(),
        ImageType::new(Type::F32, vec![640, 480]).to_string(),
        format!("green covers: {}", covers(&ColorAttr::new(0x00ff00, 255)?.into())),
        ColorAttr::new(0, 256).unwrap_err().to_string(),
        mistake.to_string(),
    ])
}

fn main() -> Result<(), Error> {
    println!("{}", run()?.join("\n"));
    Ok(())
}

#[test]
fn output() {
    let expected = [
        "#gfx.sampler<filter = linear, border = <0x0000ff, alpha 9>>",
        "Linear over 1 level",
        "#gfx.usage<read|write>",
        "!gfx.image<f32, [640, 480]>",
        "green covers: true",
        "each channel has 8 bits",
        "1:23: expected a case of `Filter` (nearest, linear), found `cubic`",
    ];
    assert_eq!(run().unwrap(), expected);
}
