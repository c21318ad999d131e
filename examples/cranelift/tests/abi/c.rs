//! clang's side, which gives each scalar in each value a number and checks it on arrival.

use attrgen_runtime::function::{Signature, Type};
use fastrand::Rng;

pub struct Program {
    random: Rng,
    text: String,
    main: String,
    types: usize,
}

/// The result or a parameter.
struct Value {
    name: String,
    ty: String,
    /// An expression for each scalar in it, and the constant that it holds.
    scalars: Vec<(String, String)>,
}

impl Value {
    fn set(&self) -> String {
        self.scalars.iter().map(|(place, constant)| format!("{place} = {constant};\n")).collect()
    }

    fn check(&self, function: &str) -> String {
        let check =
            |(place, constant): &(_, _)| format!("CHECK({function}, {place}, {constant});\n");
        self.scalars.iter().map(check).collect()
    }
}

impl Program {
    pub fn new(random: Rng) -> Self {
        Self { random, text: include_str!("start.c").into(), main: String::new(), types: 0 }
    }

    pub fn add(&mut self, number: usize, signature: &Signature) {
        let result = self.value("result".into(), &signature.result);
        let parameters = signature.parameters.iter().enumerate();
        let parameters: Vec<_> =
            parameters.map(|(at, ty)| self.value(format!("a{at}"), ty)).collect();
        let each = |separator: &str, text: &dyn Fn(&Value) -> String| {
            parameters.iter().map(text).collect::<Vec<_>>().join(separator)
        };
        let (body, call, defined) =
            (format!("body{number}"), format!("call{number}"), format!("defined{number}"));
        let (list, names) =
            (each(", ", &|it| format!("{} {}", it.ty, it.name)), each(", ", &|it| it.name.clone()));
        let (returned, stored, give, take) = match signature.result {
            Type::Void => ("void", "char", "", ""),
            _ => (&*result.ty, &*result.ty, "return result;", "result = "),
        };
        let (set_result, set_arguments) = (result.set(), each("", &Value::set));
        let check_arguments = |function| each("", &|it| it.check(function));
        let (in_body, in_defined) = (check_arguments(&body), check_arguments(&defined));
        let (from_call, from_defined) = (result.check(&call), result.check(&defined));
        let aligned = each("", &|it| format!("ALIGNED({body}, {});", it.name));
        let variables = each("", &|it| format!("{} {} = {{}};", it.ty, it.name));
        let addresses = each(", ", &|it| format!("&{}", it.name));
        let (cleared, cleared_addresses) = (
            each("", &|it| format!("{} got_{} = {{}};", it.ty, it.name)),
            each(", ", &|it| format!("&got_{}", it.name)),
        );
        let received = each("", &|it| format!("{0} = got_{0};", it.name));
        self.text += &format!(
            "{returned} {body}({list}) {{
                {in_body} {aligned} {stored} result = {{}}; {set_result} {give}
            }}
            void {call}(void);
            {returned} {defined}({list});
            __attribute__((noinline)) void case{number}(void) {{
                {stored} result = {{}}; {variables} {cleared} {set_arguments}
                slots = (void *[]){{&result, {addresses}}};
                {call}();
                {from_call}
                {stored} given = result;
                slots = (void *[]){{&given, {cleared_addresses}}};
                {take}{defined}({names});
                {received} {in_defined} {from_defined}
            }}\n"
        );
        self.main += &format!("case{number}();\n");
    }

    pub fn finish(self) -> String {
        format!("{}void run(void) {{\n{}}}\n", self.text, self.main)
    }

    fn value(&mut self, name: String, ty: &Type) -> Value {
        let mut scalars = Vec::new();
        self.scalars(&name, ty, &mut scalars);
        Value { name, ty: self.name(ty), scalars }
    }

    fn scalars(&mut self, place: &str, ty: &Type, into: &mut Vec<(String, String)>) {
        let number = self.random.i64(..);
        let constant = match ty {
            Type::Void => return,
            Type::Aggregate(aggregate) => {
                let all = aggregate.fields();
                let chosen = std::slice::from_ref(self.random.choice(all).unwrap());
                let fields = if aggregate.is_union() { chosen } else { all };
                return fields
                    .iter()
                    .for_each(|(name, ty)| self.scalars(&format!("{place}.{name}"), ty, into));
            }
            Type::Array(element, length) => {
                return (0..*length)
                    .for_each(|at| self.scalars(&format!("{place}[{at}]"), element, into));
            }
            Type::Llvm(_) => {
                return self.scalars(place, &Type::Array(Box::new(Type::F32), 4), into);
            }
            Type::Complex(part) => {
                return ["__real__", "__imag__"]
                    .iter()
                    .for_each(|half| self.scalars(&format!("{half} {place}"), part, into));
            }
            Type::Bool => (number & 1).to_string(),
            Type::I128 | Type::U128 => format!("((__int128){number} * {})", self.random.i64(..)),
            Type::F16 | Type::F32 | Type::F64 | Type::CLongDouble => format!("{}.3", number % 1000),
            _ => number.to_string(),
        };
        into.push((place.into(), format!("({}){constant}", self.name(ty))));
    }

    /// The name of a type in C, which is defined first if need be.
    fn name(&mut self, ty: &Type) -> String {
        let (before, after) = match ty {
            Type::Aggregate(aggregate) => {
                let field = |(name, ty): &(String, Type)| format!("{} {name};", self.name(ty));
                let fields: String = aggregate.fields().iter().map(field).collect();
                let keyword = if aggregate.is_union() { "union" } else { "struct" };
                let packed = if aggregate.is_packed() { "packed," } else { "" };
                let align =
                    aggregate.align().map(|it| format!("aligned({it})")).unwrap_or_default();
                let attributes = format!("__attribute__(({packed} {align}))");
                (format!("{keyword} {attributes} {{ {fields} }}"), String::new())
            }
            Type::Array(element, length) => (self.name(element), format!("[{length}]")),
            Type::Complex(part) => return format!("complex_{part}"),
            Type::Callback(_) => return "callback".into(),
            Type::Llvm(_) => return "vector".into(),
            _ => return ty.to_string(),
        };
        self.types += 1;
        self.text += &format!("typedef {before} t{}{after};\n", self.types);
        format!("t{}", self.types)
    }
}
