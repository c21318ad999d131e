//! A dialect with no `.td` file. One attribute implements an interface that another crate declares,
//! and that crate casts it without knowing its type.

use attrgen_macros::DialectAttr;
use attrgen_runtime::dialect::{Context, Error};
use example_dialects::{ColorAttr, Paint, covers};

/// How a gradient continues past its last colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, DialectAttr)]
enum Spread {
    Pad,
    Repeat,
    #[attr(keyword = "mirror")]
    Reflect,
}

/// Colours that blend into each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "fill.gradient", implements(Paint), verify)]
#[attr(format = "`<` `[` $stops `]` (`,` struct($spread, $angle)^)? `>`")]
struct Gradient {
    stops: Vec<ColorAttr>,
    #[attr(default = Spread::Pad)]
    spread: Spread,
    #[attr(default)]
    angle: i32,
}

impl GradientHooks for Gradient {
    fn verify(&self) -> Result<(), Error> {
        if self.stops.len() < 2 { Err("a gradient needs two colours".into()) } else { Ok(()) }
    }
}

impl Paint for Gradient {
    fn is_opaque(&self) -> bool {
        self.stops.iter().all(Paint::is_opaque)
    }
}

/// Which side of a path is inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "fill.rule")]
enum Rule {
    NonZero,
    EvenOdd,
}

/// A path with a given number of points.
#[derive(Clone, Debug, PartialEq, Eq, Hash, DialectAttr)]
#[attr(name = "!fill.path", format = "(`<` $points^ `>`)?")]
struct Path {
    points: Option<u32>,
}

fn run() -> Result<Vec<String>, Error> {
    let mut context = Context::new();
    example_dialects::register(&mut context);
    context.register::<Gradient>().register::<Rule>().register::<Path>();

    let solid =
        context.parse_attribute("#fill.gradient<[<0>, #gfx.color<255>], spread = mirror>")?;
    let fading = context.parse_attribute("#fill.gradient<[<0>, <0, alpha 0>], angle = 0>")?;
    Ok(vec![
        format!("{solid} covers: {}", covers(&solid)),
        format!("{fading} covers: {}", covers(&fading)),
        context
            .parse_attribute("[#fill<rule<even_odd>>, !fill.path<0x10>, !fill.path]")?
            .to_string(),
        context.parse_attribute("#fill.gradient<[<0>]>").unwrap_err().to_string(),
    ])
}

fn main() -> Result<(), Error> {
    println!("{}", run()?.join("\n"));
    Ok(())
}

#[test]
fn output() {
    let expected = [
        "#fill.gradient<[<0x000000>, <0x0000ff>], spread = mirror> covers: true",
        "#fill.gradient<[<0x000000>, <0x000000, alpha 0>]> covers: false",
        "[#fill.rule<even_odd>, !fill.path<16>, !fill.path]",
        "1:1: a gradient needs two colours",
    ];
    assert_eq!(run().unwrap(), expected);
}
