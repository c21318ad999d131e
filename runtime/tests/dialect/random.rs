//! Seeded texts of builtin attributes. Most are valid, and many stand at the edge of a rule.

use attrgen_runtime::dialect::{Float, FloatKind};

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// SplitMix64.
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn bits(&mut self, width: u32) -> u128 {
        (u128::from(self.word()) << 64 | u128::from(self.word())).unbounded_shr(128 - width)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.word() % limit as u64) as usize
    }

    fn one_in(&mut self, cases: usize) -> bool {
        self.below(cases) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn list(&mut self, limit: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        let items: Vec<_> = (0..self.below(limit + 1)).map(|_| item(self)).collect();
        items.join(self.pick(&[", ", ",", " , "]))
    }

    /// Removes, repeats or replaces a few characters.
    pub fn damage(&mut self, text: &str) -> String {
        let mut text: Vec<char> = text.chars().collect();
        let others: Vec<char> = "<>[](){},:=?*x-+.\"\\@#!01 9aefi_é".chars().collect();
        for _ in 0..=self.below(2) {
            let at = self.below(text.len().max(1));
            match self.below(4) {
                _ if text.is_empty() => {}
                0 => drop(text.remove(at)),
                1 => text.insert(at, text[at]),
                2 => text.insert(at, self.pick(&others)),
                _ => text[at] = self.pick(&others),
            }
        }
        text.into_iter().collect()
    }

    pub fn attribute(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 9 } else { 18 }) {
            0..=4 => {
                let number = self.number_type();
                let value = self.number(&number);
                if self.one_in(8) { value } else { format!("{value} : {}", number.name) }
            }
            5 => self.pick(&["true", "false", "unit", "1", "-2.5", "0"]).into(),
            6 if self.one_in(4) => format!("{} : {}", self.string(), self.ty(0)),
            6 => self.string(),
            7 => (0..=self.below(2))
                .map(|_| format!("@{}", self.name()))
                .collect::<Vec<_>>()
                .join("::"),
            8 => {
                let number = self.number_type();
                let values = self.list(4, |random| random.number(&number));
                format!(
                    "array<{}{}{values}>",
                    number.name,
                    if values.is_empty() { "" } else { ": " }
                )
            }
            9 => format!("[{}]", self.list(4, |random| random.attribute(inner))),
            10 => {
                let entry = |random: &mut Self| match random.one_in(4) {
                    true => random.name(),
                    false => format!("{} = {}", random.name(), random.attribute(inner)),
                };
                format!("{{{}}}", self.list(4, entry))
            }
            11 | 12 => self.ty(depth),
            13..=15 => self.dense(),
            16 => self.sparse(),
            _ => match self.below(4) {
                0 => self.strided(),
                1 => format!("dense_resource<blob> : {}", self.ty(1)),
                _ => format!("loc({})", self.location(depth)),
            },
        }
    }

    fn string(&mut self) -> String {
        let pieces = [
            "a",
            "Z",
            " ",
            "\\n",
            "\\t",
            "\\\"",
            "\\\\",
            "\\00",
            "\\7f",
            "\\Fe",
            "é",
            ">",
            "//",
            "'",
            "long enough",
        ];
        let text: String = (0..self.below(6)).map(|_| self.pick(&pieces)).collect();
        format!("\"{text}\"")
    }

    fn name(&mut self) -> String {
        let names = [
            "a", "b", "B", "_c", "d.e", "f$1", "i32", "loc", "\"a\"", "\"x y\"", "\"9\"", "\"é\"",
            "\"a-b\"",
        ];
        self.pick(&names).into()
    }

    fn number_type(&mut self) -> NumberType {
        if self.one_in(2) {
            let kind = match self.one_in(2) {
                true => self.pick(&[FloatKind::F32, FloatKind::F64]),
                false => self.pick(FloatKind::ALL),
            };
            return NumberType { name: kind.name().into(), width: kind.width(), float: Some(kind) };
        }
        if self.one_in(10) {
            return NumberType { name: "index".into(), width: 64, float: None };
        }
        let width = match self.one_in(3) {
            true => 1 + self.below(200) as u32,
            false => self.pick(&[1, 1, 8, 16, 32, 64, 128]),
        };
        NumberType {
            name: format!("{}{width}", self.pick(&["i", "i", "si", "ui"])),
            width,
            float: None,
        }
    }

    fn number(&mut self, ty: &NumberType) -> String {
        let Some(kind) = ty.float else {
            return self.integer(ty.width);
        };
        let sign = if kind != FloatKind::F8E8M0FNU && self.one_in(3) { "-" } else { "" };
        match self.below(6) {
            0 | 1 => format!("{:#x}", self.bits(ty.width)),
            2 => format!(
                "{sign}{}.{}",
                self.below(1000),
                self.pick(&["", "0", "5", "25", "1", "001"])
            ),
            3 => {
                // MLIR turns an infinite `f64` into garbage in the kinds that have only finite
                // values.
                let range = self.pick(&[4, 12, 45, if ty.width < 8 { 300 } else { 330 }]);
                let exponent = self.below(2 * range) as i32 - range as i32;
                let digits = self.pick(&[4, 10, 17, 20, 60]);
                format!("{sign}{}.{}e{exponent}", self.below(10), self.bits(digits))
            }
            4 => {
                let width = 1 + self.below(70) as u32;
                format!("{sign}{}.0", self.bits(width))
            }
            // Halfway between two neighbours.
            _ => {
                let low = self.bits(ty.width - 1) >> self.below(2);
                let value = |bits| Float::from_bits(kind, bits).map_or(1.0, Float::to_f64).abs();
                let middle = value(low) / 2.0 + value(low + 1) / 2.0;
                format!("{sign}{:.17e}", if middle.is_finite() { middle } else { 0.0 })
            }
        }
    }

    fn integer(&mut self, width: u32) -> String {
        if width == 1 && !self.one_in(4) {
            return self.pick(&["true", "false"]).into();
        }
        let sign = if self.one_in(5) { "-" } else { "" };
        let width = if self.one_in(3) { width } else { self.below(width as usize) as u32 };
        match self.below(12) {
            0 if width < 128 => format!("{sign}{}", 1u128 << width >> self.below(2)),
            1 => format!("{sign}{}", u128::MAX.unbounded_shr(128 - width.min(128))),
            _ if width > 128 => {
                format!("{sign}{:#x}{:032x}", self.bits(width - 128), self.bits(128))
            }
            2 => format!("{sign}{:#x}", self.bits(width)),
            _ => format!("{sign}{}", self.bits(width)),
        }
    }

    fn sizes(&mut self, choices: &[&str]) -> String {
        (0..self.below(4)).map(|_| format!("{}x", self.pick(choices))).collect()
    }

    fn ty(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        let sizes = ["1", "4", "?", "0", "16 ", "*", "9223372036854775807"];
        match self.below(if depth == 0 { 2 } else { 10 }) {
            0 if self.one_in(6) => "none".into(),
            0 | 1 => self.number_type().name,
            2 => format!("complex<{}>", self.ty(inner)),
            3 => format!("tuple<{}>", self.list(3, |random| random.ty(inner))),
            4 => {
                let inputs = self.list(2, |random| random.ty(inner));
                match self.one_in(2) {
                    true => format!("({inputs}) -> {}", self.ty(inner)),
                    false => format!("({inputs}) -> ({})", self.list(2, |random| random.ty(inner))),
                }
            }
            5 => format!(
                "vector<{}{}>",
                self.sizes(&["1", "4", "[8]", "2", "[2]", "0"]),
                self.ty(inner)
            ),
            6 | 7 => {
                let encoding = if self.one_in(3) {
                    format!(", {}", self.attribute(inner))
                } else {
                    String::new()
                };
                format!("tensor<{}{}{encoding}>", self.sizes(&sizes), self.ty(inner))
            }
            _ => {
                let layout = match self.below(8) {
                    0 | 1 => format!(", {}", self.strided()),
                    2 => ", affine_map<(d0) -> (d0)>".into(),
                    3 => ", affine_map<(d0, d1)[s0] -> (d1 * 2 + s0, d0 mod 4)>".into(),
                    _ => String::new(),
                };
                let space =
                    if self.one_in(2) { format!(", {}", self.attribute(0)) } else { String::new() };
                format!("memref<{}{}{layout}{space}>", self.sizes(&sizes), self.ty(inner))
            }
        }
    }

    fn strided(&mut self) -> String {
        let numbers = ["1", "?", "-4", "0", "0x10", "9223372036854775807", "9223372036854775808"];
        let offset = if self.one_in(2) {
            format!(", offset: {}", self.pick(&numbers))
        } else {
            String::new()
        };
        format!("strided<[{}]{offset}>", self.list(2, |random| random.pick(&numbers).into()))
    }

    fn location(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 3 } else { 7 }) {
            0 => "unknown".into(),
            1 => self.pick(&["\"a\"", "\"b\"", "\"\""]).into(),
            2 => {
                let place = [
                    ":1",
                    ":1:2",
                    ":1:2 to :9",
                    ":1:2 to 3:4",
                    ":1:2 to 1:2",
                    ":0:0 to 0:1",
                    ":4294967295:0",
                ];
                match self.pick(&place) {
                    // With no name, MLIR would print a text that it reads as another location.
                    place @ (":1" | ":1:2 to 1:2") => format!("\"f\"{place}"),
                    place => format!("{}{place}", self.string()),
                }
            }
            3 => format!("\"n\"({})", self.location(inner)),
            4 => format!("callsite({} at {})", self.location(inner), self.location(inner)),
            _ => {
                let metadata = self.pick(&["", "", "<1>", "<\"m\">"]);
                format!("fused{metadata}[{}]", self.list(3, |random| random.location(inner)))
            }
        }
    }

    fn dense(&mut self) -> String {
        let number = self.number_type();
        let is_complex = number.name != "index" && self.one_in(6);
        let shape: Vec<usize> = match self.below(12) {
            0 => vec![self.pick(&[100, 101, 104])],
            1 => vec![2, self.pick(&[0, 51])],
            _ => (0..self.below(4)).map(|_| 1 + self.below(3)).collect(),
        };
        let choices: Vec<String> = (0..=self.below(3))
            .map(|_| match is_complex {
                true => format!("({}, {})", self.number(&number), self.number(&number)),
                false => self.number(&number),
            })
            .collect();
        let literal = match self.below(8) {
            0 => choices[0].clone(),
            1 if number.width.is_multiple_of(8) || number.width == 1 => {
                let count = if self.one_in(4) { 1 } else { shape.iter().product() };
                let length = match number.width {
                    1 => count.div_ceil(8),
                    width => (count * width as usize / 8) << usize::from(is_complex),
                };
                // MLIR keeps stray bits after the last `i1`, and they hide a splat from it.
                let choices = if number.width == 1 && count % 8 != 0 {
                    &["00", "01"][..]
                } else {
                    &["00", "00", "FF", "7f", "01"]
                };
                let bytes: String = (0..length).map(|_| self.pick(choices)).collect();
                format!("\"0x{bytes}\"")
            }
            _ => self.nested(&shape, &choices),
        };
        let sizes: String = shape.iter().map(|size| format!("{size}x")).collect();
        let element = if is_complex { format!("complex<{}>", number.name) } else { number.name };
        format!(
            "dense<{literal}> : {}<{sizes}{element}>",
            self.pick(&["tensor", "tensor", "vector", "memref"])
        )
    }

    fn nested(&mut self, shape: &[usize], choices: &[String]) -> String {
        let Some((&size, inner)) = shape.split_first() else {
            return choices[self.below(choices.len())].clone();
        };
        let size = size + usize::from(self.one_in(60));
        format!(
            "[{}]",
            (0..size).map(|_| self.nested(inner, choices)).collect::<Vec<_>>().join(", ")
        )
    }

    fn sparse(&mut self) -> String {
        let number = self.number_type();
        let (rank, count) = (1 + self.below(2), 1 + self.below(3));
        let places = ["0", "1", "2", "2", "1", "3"].map(String::from);
        let choices = [self.number(&number), self.number(&number)];
        let index_shape = [count, rank];
        let index_rank = self.pick(&[0, 1, 2, 2, 2]);
        let indices = self.nested(&index_shape[..index_rank], &places);
        let value_rank = self.pick(&[0, 1, 1]);
        let values = self.nested(&index_shape[..value_rank], &choices);
        let literal = if self.one_in(10) { String::new() } else { format!("{indices}, {values}") };
        format!("sparse<{literal}> : tensor<{}{}>", "3x".repeat(rank), number.name)
    }
}

struct NumberType {
    name: String,
    width: u32,
    float: Option<FloatKind>,
}
