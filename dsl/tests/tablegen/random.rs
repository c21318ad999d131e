//! Seeded random programs that are well typed, or nearly so.

use attrgen::Error;
use attrgen::records::Reader;

/// A letter stands for each type: `int`, `bit`, `bits<4>`, `string`, `list<int>`, `dag`, a record.
const TYPES: [(char, &str); 7] = [
    ('i', "int"),
    ('b', "bit"),
    ('w', "bits<4>"),
    ('s', "string"),
    ('l', "list<int>"),
    ('d', "dag"),
    ('r', "K"),
];

/// `%x` is a value of type x. `@x` declares a variable of that type for the rest of the form.
fn forms(ty: char) -> (&'static [&'static str], &'static [&'static str]) {
    match ty {
        'i' => (
            &["0", "1", "3", "-2"],
            &[
                "!add(%i, %i, %b)",
                "!sub(%w, %i)",
                "!and(%i, %i)",
                "!or(%i, %i)",
                "!not(%i)",
                "!size(%l)",
                "!if(%b, %i, %i)",
                "!cond(%b: %i, true: %i)",
                "%r.n",
                "!isa<L>(%r)",
                "!find(%s, \"a\")",
                "!exists<K>(%s)",
                "!size(%d)",
                "!initialized(%i)",
                "!cast<int>(%w)",
                "!empty(%s)",
                "!foldl(!add(%i, 0), !foreach(@i, %L, 1), @i, @i, !add(%i, %i))",
                "!head(!listconcat([7], %L))",
            ],
        ),
        'b' => (
            &["true", "0"],
            &[
                "!eq(%i, %i)",
                "!lt(%s, %s)",
                "!ne(%r, %r)",
                "!if(%i, %b, %b)",
                "!match(%s, \"a+\")",
                "!cast<bit>(!not(%i))",
            ],
        ),
        'w' => (
            &["0b0110", "{1, 0, 1, 1}"],
            &[
                "{%b, 1, %b, 0}",
                "!if(%b, %w, %w)",
                "!cast<bits<4>>(!and(%i, 7))",
                "%r.w",
                "%r.w{0, 1, 3...2}",
            ],
        ),
        's' => (
            &["\"a\"", "\"k0\"", "[{c}]", "\"\""],
            &[
                "!strconcat(%s, %s, %s)",
                "%s # !add(%i, 0) # !cast<string>(%r)",
                "!interleave(%L, %s)",
                "!toupper(%s)",
                "!subst(\"a\", %s, %s)",
                "!if(%i, %s, %s)",
                "!repr(%i)",
                "!substr(%s, 0, 1)",
                "!interleave([%s, %s], \"-\")",
            ],
        ),
        'l' | 'L' => (
            &["[1, 2]", "[]<int>", "[5]"],
            &[
                "[%i, %i]<int>",
                "!listconcat(%l, %l)",
                "!foreach(@i, %L, !add(%i, %i))",
                "!filter(@i, %L, %b)",
                "!listremove(%l, %l)",
                "!range(!size(%L))",
                "!listflatten([%L, %L])",
                "!if(%b, %l, %l)",
                "!listsplat(!add(%i, 0), 2)",
                "!listconcat([1, 2], %l)[1, 0]",
            ],
        ),
        'd' => (
            &["(op)", "(op 1:$a)"],
            &[
                "(op %i:$x, %r, %d)",
                "!con(%d, %d)",
                "!con((op), !dag(op, %L, ?))",
                "!if(%b, %d, %d)",
                "!setdagopname(%d, %s)",
            ],
        ),
        _ => (
            &["k0", "k1"],
            &[
                "K<%i>",
                "K<%i, %w>",
                "K<w_ = %w, n_ = %i>",
                "L<%b>",
                "!if(%b, %r, %r)",
                "!cast<K>(\"k\" # !and(%i, 1))",
            ],
        ),
    }
}

struct Generator {
    state: u64,
    variables: Vec<(char, String)>,
    names: usize,
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn value(&mut self, ty: char, depth: usize) -> String {
        let (leaves, operators) = forms(ty);
        if depth > 0 && self.below(4) > 0 {
            let form = operators[self.below(operators.len())];
            return self.fill(form, depth - 1);
        }
        let known = self.variables.iter().filter(|(each, _)| each.eq_ignore_ascii_case(&ty));
        let mut choices: Vec<String> =
            known.flat_map(|(_, name)| [name.clone(), name.clone()]).collect();
        choices.push(leaves[self.below(leaves.len())].to_owned());
        choices.swap_remove(self.below(choices.len()))
    }

    fn fill(&mut self, form: &str, depth: usize) -> String {
        let (outer, mut text, mut declared) = (self.variables.len(), String::new(), Vec::new());
        let mut characters = form.chars();
        while let Some(character) = characters.next() {
            match character {
                '%' => {
                    let ty = characters.next().unwrap();
                    // An operator's variable is not in scope in the list that it goes over.
                    if ty != 'L' {
                        self.variables.append(&mut declared);
                    }
                    text += &self.value(ty, depth);
                }
                '@' => {
                    declared.push((characters.next().unwrap(), self.fresh()));
                    text += &declared[declared.len() - 1].1;
                }
                _ => text.push(character),
            }
        }
        self.variables.truncate(outer);
        text
    }

    /// `TYPE NAME = VALUE`, after which the name is in scope.
    fn declaration(&mut self, (ty, spelling): (char, &str), depth: usize) -> String {
        let (value, name) = (self.value(ty, depth), self.fresh());
        self.variables.push((ty, name.clone()));
        format!("{spelling} {name} = {value}")
    }

    fn parameters(&mut self) -> String {
        self.variables.clear();
        // A default may not wait on `!isa` and its like, which the forms of `int` hold.
        TYPES.map(|ty| self.declaration(ty, usize::from(ty.0 != 'i'))).join(", ")
    }

    fn fields(&mut self, count: usize) -> String {
        let field = |this: &mut Self| {
            let ty = TYPES[this.below(TYPES.len())];
            format!("  {};\n", this.declaration(ty, 3))
        };
        (0..count).map(|_| field(self)).collect()
    }

    fn arguments(&mut self) -> String {
        let count = self.below(TYPES.len() + 1);
        TYPES[..count].iter().map(|&(ty, _)| self.value(ty, 2)).collect::<Vec<_>>().join(", ")
    }
}

pub fn program(seed: u64) -> String {
    let mut it = Generator { state: seed, variables: Vec::new(), names: 0 };
    let mut text = "def op;\nclass K<int n_, bits<4> w_ = 9> { int n = n_; bits<4> w = w_; }\n\
        class L<bit b_> : K<b_>;\ndef k0 : K<4>;\ndef k1 : L<1>;\n"
        .to_owned();
    text += &format!("class A<{}> {{\n{}}}\n", it.parameters(), it.fields(4));
    text +=
        &format!("class B<{}> : A<{}> {{\n{}}}\n", it.parameters(), it.arguments(), it.fields(2));
    text += &format!("multiclass M<{}> {{\n  def : B<{}>;\n", it.parameters(), it.arguments());
    text += &format!("  if {} then def x : A<{}>;\n", it.value('b', 2), it.arguments());
    text += &it.fill("  foreach @i = %L in def : K<%i>;\n}\n", 2);
    text += &format!(
        "multiclass N<{}> : M<{}> {{ defm y : M<{}>; }}\n",
        it.parameters(),
        it.arguments(),
        it.arguments()
    );
    it.variables = vec![('i', "j".to_owned())];
    text += &format!("foreach j = [0, 1] in defm m#j : N<{}>;\n", it.arguments());
    it.variables.clear();
    text + &format!("def last : B<{}> {{\n{}}}\n", it.arguments(), it.fields(2))
}

/// Deletes, repeats and swaps pieces of valid programs.
#[test]
fn damaged_programs_give_located_errors() {
    let count = std::env::var("ATTRGEN_SEEDS").map_or(300, |it| it.parse().unwrap());
    let folders = ["valid", "errors"].map(crate::folder);
    let files =
        folders.iter().flat_map(|it| crate::cases(it).into_iter().map(|name| it.join(name)));
    let mut sources: Vec<_> = files.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    sources.retain(|source| !source.contains("C<!add(n, 1)>") && !source.contains("Factorial"));
    let mut refused = 0;
    for seed in 0..count {
        let mut it = Generator { state: seed, variables: Vec::new(), names: 0 };
        let source =
            if seed % 2 == 0 { program(seed) } else { sources[it.below(sources.len())].clone() };
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let mut pieces: Vec<_> =
            source.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)).collect();
        for _ in 0..=it.below(3) {
            let (here, there) = (it.below(pieces.len()), it.below(pieces.len()));
            match it.below(4) {
                0 => _ = pieces.remove(here),
                1 => pieces.insert(here, pieces[there]),
                2 => pieces[here] = b"?",
                _ => pieces.swap(here, there),
            }
        }
        let source = String::from_utf8(pieces.concat()).unwrap();
        match std::panic::catch_unwind(|| Reader::new().read_text("a.td", &source)) {
            Ok(Ok(records)) => {
                assert!(records.definitions().all(|it| it.to_string().ends_with("}\n")))
            }
            Ok(Err(Error::Input(mistakes))) => {
                assert!(mistakes.iter().all(|it| it.to_string().contains("a.td:")), "{source}");
                refused += 1;
            }
            _ => panic!("seed {seed}\n{source}"),
        }
    }
    assert!(refused * 2 > count);
}
