use attrgen_macros::DialectAttr;

#[derive(Clone, Copy, DialectAttr)]
enum Repeated {
    Up,
    #[attr(keyword = "up")]
    Down,
}

#[derive(Clone, Copy, DialectAttr)]
enum WithFields {
    Tiled(u32),
}

#[derive(Clone, Copy, DialectAttr)]
enum Computed {
    Four = 1 << 2,
}

fn main() {}
