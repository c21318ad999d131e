// The C++ half of attrgen-melior. It knows no dialect: it gives MLIR the classes that MLIR asks for, and
// they put each question to Rust. `ffi.rs` mirrors the structs and the `extern "C"` functions.

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

#include <thread>

using namespace mlir;

namespace attrgen {

//===-- What crosses to Rust --------------------------------------------------------------------------===//

template <typename T> struct Slice {
  const T *data;
  size_t size;

  static Slice of(ArrayRef<T> items) { return {items.data(), items.size()}; }
  ArrayRef<T> items() const { return {data, size}; }
};

using Text = Slice<char>;
static Text toText(StringRef text) { return {text.data(), text.size()}; }
static StringRef fromText(Text text) { return {text.data, text.size}; }

/// An attribute or a type. It is null where there is none.
struct Handle {
  const void *pointer;
  bool isType;

  static Handle of(Attribute attribute) { return {attribute.getAsOpaquePointer(), false}; }
  static Handle of(Type type) { return {type.getAsOpaquePointer(), true}; }
  Attribute attribute() const { return Attribute::getFromOpaquePointer(pointer); }
  Type type() const { return Type::getFromOpaquePointer(pointer); }
  Attribute asAttribute() const { return isType ? TypeAttr::get(type()) : attribute(); }
};

/// What Rust verifies of an operation.
struct View {
  Operation *operation;
  Slice<Handle> operandTypes, resultTypes;
  /// One for each name in `OperationSpec::attributes`.
  Slice<Handle> attributes;
  Slice<size_t> blockCounts;
  size_t successorCount;
};

struct OperationSpec {
  Text name;
  Slice<Text> attributes, traits;
  /// For the first attributes, the value that each has if it is not given.
  Slice<Handle> defaults;
  /// Rust's own record of the operation.
  const void *row;
  bool hasEffects, hasHook;
  /// 0 for never, 1 for always, 2 if its regions decide, and -1 if Rust is to be asked.
  int speculatability;
};

struct Effect {
  enum : uint8_t { Allocate, Free, Read, Write } kind;
  enum : uint8_t { OnAnything, OnOperand, OnResult } target;
  bool isOnStack;
  size_t index;
};

using Body = SmallVector<std::pair<std::string, Handle>>;
using Effects = SmallVector<Effect>;

/// None of these unwinds. One that fails writes its reason to `error`.
struct Callbacks {
  Handle (*parse)(const void *dialect, Text text, Slice<Handle> parts, std::string *error, size_t *offset);
  void (*print)(const void *dialect, Handle value, Body *body, std::string *error);
  Handle (*replace)(const void *dialect, Handle value, Slice<Handle> parts, std::string *error);
  const void *(*materialize)(const void *dialect, Handle value, Handle type, std::string *error);
  void (*release)(const void *dialect);
  void (*verify)(const void *row, const View *view, std::string *error);
  void (*runHook)(const void *row, Operation *operation, std::string *error);
  void (*effects)(const void *row, const View *view, Effects *effects, std::string *error);
  int (*speculate)(const void *row, Slice<Handle> constants, std::string *error);
};

//===-- Attributes and types --------------------------------------------------------------------------===//

/// Rust keeps the value, and gives equal values one serial number. MLIR keeps what the value holds, so
/// that its passes find the symbols and the types in it.
struct Held {
  size_t serial;
  Slice<Handle> parts;
  /// The type of a `TypedAttr`.
  Handle type;
  bool isMemRefElement, isVectorElement;
};

template <typename Base> struct Storage : Base {
  using KeyTy = Held;
  Held held;

  bool operator==(const Held &key) const { return held.serial == key.serial; }
  static llvm::hash_code hashKey(const Held &key) { return llvm::hash_value(key.serial); }
  static Storage *construct(StorageUniquer::StorageAllocator &allocator, Held key) {
    key.parts = Slice<Handle>::of(allocator.copyInto(key.parts.items()));
    auto *storage = new (allocator.allocate<Storage>()) Storage();
    storage->held = key;
    return storage;
  }
};

// These classes stand for the values of every dialect, so MLIR can only be given them, and never test for them.
struct OwnAttr : Attribute::AttrBase<OwnAttr, Attribute, Storage<AttributeStorage>, TypedAttr::Trait> {
  using Base::Base;
  static bool classof(Attribute) { return true; }
  const Held &held() const { return getImpl()->held; }
  Type getType() const { return held().type.type(); }
};

struct OwnType : Type::TypeBase<OwnType, Type, Storage<TypeStorage>> {
  using Base::Base;
  static bool classof(Type) { return true; }
  const Held &held() const { return getImpl()->held; }
};

static const Held &heldBy(Attribute attribute) { return cast<OwnAttr>(attribute).held(); }
static const Held &heldBy(Type type) { return cast<OwnType>(type).held(); }

/// Whether its text alone does not say which attribute it is.
static bool hasIdentity(Attribute attribute) { return isa<DistinctAttr, DenseResourceElementsAttr>(attribute); }

/// The text of a symbol for Rust's parser. `#_0` and `!_1` in it stand for values that MLIR has.
struct Symbol {
  std::string text;
  SmallVector<Handle> parts;

  void addPart(Handle part) {
    text += (part.isType ? "!_" : "#_") + std::to_string(parts.size());
    parts.push_back(part);
  }

  /// Keeps the name of a part from running into what follows it.
  void addAfterPart(StringRef more) {
    bool joins = !more.empty() && (llvm::isAlnum(more.front()) || StringRef("_$.-<").contains(more.front()));
    text += (joins ? " " : "") + more.str();
  }
};

/// Moves past one token. It fails at one that no dialect's parser could take.
static ParseResult skipToken(AsmParser &parser, char first) {
  std::string string;
  StringAttr symbol;
  StringRef keyword;
  APInt integer;
  double number;
  switch (first) {
  case '<': return parser.parseOptionalLess();
  case '>': return parser.parseOptionalGreater();
  case '(': return parser.parseOptionalLParen();
  case ')': return parser.parseOptionalRParen();
  case '[': return parser.parseOptionalLSquare();
  case ']': return parser.parseOptionalRSquare();
  case '{': return parser.parseOptionalLBrace();
  case '}': return parser.parseOptionalRBrace();
  case ',': return parser.parseOptionalComma();
  case ':': return parser.parseOptionalColon();
  case '=': return parser.parseOptionalEqual();
  case '?': return parser.parseOptionalQuestion();
  case '+': return parser.parseOptionalPlus();
  case '*': return parser.parseOptionalStar();
  case '/': return parser.parseOptionalSlash();
  case '|': return parser.parseOptionalVerticalBar();
  case '.': return parser.parseOptionalEllipsis();
  case '-': return success(succeeded(parser.parseOptionalArrow()) || succeeded(parser.parseOptionalMinus()));
  case '"': return parser.parseOptionalString(&string);
  case '@': return parser.parseOptionalSymbolName(symbol);
  }
  if (!llvm::isDigit(first))
    return parser.parseOptionalKeyword(&keyword);
  OptionalParseResult result = parser.parseOptionalInteger(integer);
  return result.has_value() ? *result : parser.parseFloat(number);
}

/// Whether the text starts with a value that may depend on the file: on its aliases, its `distinct`
/// numbers or its resources.
static bool startsPart(StringRef text) {
  if (text.consume_front("distinct["))
    return text.drop_while(llvm::isDigit).starts_with("]<");
  if (text.consume_front("dense_resource"))
    return text.ltrim().starts_with("<");
  return text.starts_with("#") || text.starts_with("!");
}

static Handle parsePart(AsmParser &parser, bool isType) {
  Attribute attribute;
  Type type;
  if (isType ? parser.parseType(type) : parser.parseAttribute(attribute))
    return {};
  return isType ? Handle::of(type) : Handle::of(attribute);
}

class OwnDialect : public Dialect {
public:
  OwnDialect(StringRef name, MLIRContext *context, std::unique_ptr<SelfOwningTypeID> id, const Callbacks &rust,
             const void *data);
  ~OwnDialect() override { rust.release(data); }

  static OwnDialect &of(Dialect &dialect) { return static_cast<OwnDialect &>(dialect); }

  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override {
    return parse(parser, '#', type).attribute();
  }
  Type parseType(DialectAsmParser &parser) const override { return parse(parser, '!', {}).type(); }
  void printAttribute(Attribute value, DialectAsmPrinter &printer) const override {
    print(Handle::of(value), printer);
  }
  void printType(Type value, DialectAsmPrinter &printer) const override { print(Handle::of(value), printer); }
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location location) override;

  Handle make(const Held &held, bool isType) const {
    if (!isType)
      return Handle::of(detail::AttributeUniquer::getWithTypeID<OwnAttr>(
          getContext(), attributeIds[held.type.pointer != nullptr], held));
    return Handle::of(detail::TypeUniquer::getWithTypeID<OwnType>(
        getContext(), typeIds[held.isMemRefElement + 2 * held.isVectorElement], held));
  }

  /// The mnemonic and the body, as pieces of text that are each followed by a nested value or by none.
  Body bodyOf(Handle value) const {
    Body body;
    std::string error;
    rust.print(data, value, &body, &error);
    report(error);
    return body;
  }

  void report(const std::string &error) const {
    if (!error.empty())
      emitError(UnknownLoc::get(getContext()), error);
  }

  const Callbacks &rust;
  const void *data;
  TypeIDAllocator ids;
  /// The operations, by Rust's records of them.
  DenseMap<const void *, OperationName> operations;

private:
  Handle parse(DialectAsmParser &parser, char sigil, Type type) const;

  void print(Handle value, AsmPrinter &printer) const {
    for (auto &[text, part] : bodyOf(value)) {
      printer.getStream() << text;
      if (part.pointer)
        part.isType ? printer.printType(part.type()) : printer.printAttribute(part.attribute());
    }
  }

  std::unique_ptr<SelfOwningTypeID> id;
  /// MLIR ties interfaces to a class, so there is a class for each set of them.
  TypeID attributeIds[2], typeIds[4];
  std::string classNames[4];
};

Handle OwnDialect::parse(DialectAsmParser &parser, char sigil, Type type) const {
  StringRef spec = parser.getFullSymbolSpec();
  bool isPretty = spec.data()[-1] == '.';
  Symbol symbol{sigil + getNamespace().str() + (isPretty ? '.' : '<'), {}};
  // For each stretch that is copied, its offset in the text and its place in the file.
  SmallVector<std::pair<size_t, StringRef>> stretches;
  auto copy = [&](const char *from, const char *to) {
    StringRef stretch(from, to - from);
    symbol.parts.empty() ? void(symbol.text += stretch) : symbol.addAfterPart(stretch);
    stretches.emplace_back(symbol.text.size() - stretch.size(), stretch);
  };

  // A dialect cannot look up an alias, but it can step to one and have MLIR parse it.
  const char *copied = spec.begin();
  auto here = [&] { return std::min(parser.getCurrentLocation().getPointer(), spec.end()); };
  bool mayHaveParts = spec.find_first_of("#!") != StringRef::npos || spec.contains("distinct") ||
                      spec.contains("dense_resource");
  while (mayHaveParts && here() != spec.end()) {
    StringRef rest(here(), spec.end() - here());
    if (!startsPart(rest)) {
      if (skipToken(parser, rest.front()))
        break;
      continue;
    }
    Handle part = parsePart(parser, rest.front() == '!');
    if (!part.pointer)
      return {};
    copy(copied, rest.begin());
    symbol.addPart(part);
    copied = rest.take_front(here() - rest.begin()).rtrim().end();
  }
  copy(copied, spec.end());
  symbol.text += isPretty ? "" : ">";
  if (type && !isa<NoneType>(type)) {
    symbol.text += " : ";
    symbol.addPart(Handle::of(type));
  }

  std::string error;
  size_t offset = 0;
  Handle value = rust.parse(data, toText(symbol.text), Slice<Handle>::of(symbol.parts), &error, &offset);
  if (!value.pointer) {
    const char *place = spec.begin();
    for (auto [start, stretch] : stretches)
      if (start <= offset)
        place = stretch.begin() + std::min(offset - start, stretch.size());
    parser.emitError(SMLoc::getFromPointer(place), error);
  }
  return value;
}

template <typename T>
static void walkParts(T value, function_ref<void(Attribute)> onAttribute, function_ref<void(Type)> onType) {
  for (Handle part : heldBy(value).parts.items())
    part.isType ? onType(part.type()) : onAttribute(part.attribute());
}

template <typename T> static T replaceParts(T value, ArrayRef<Attribute> attributes, ArrayRef<Type> types) {
  SmallVector<Handle> parts;
  for (Handle old : heldBy(value).parts.items())
    parts.push_back(old.isType ? Handle::of(types.consume_front()) : Handle::of(attributes.consume_front()));
  OwnDialect &dialect = OwnDialect::of(value.getDialect());
  std::string error;
  Handle replaced = dialect.rust.replace(dialect.data, Handle::of(value), Slice<Handle>::of(parts), &error);
  dialect.report(error);
  return T::getFromOpaquePointer(replaced.pointer);
}

/// By default, bytecode holds a value as text of its own. That would part a `distinct` attribute in it from
/// its other uses, and a resource from its data. So such a value is written with its parts beside it.
struct OwnBytecode : BytecodeDialectInterface {
  explicit OwnBytecode(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  LogicalResult writeAttribute(Attribute value, DialectBytecodeWriter &writer) const override {
    return write(value, heldBy(value).type, writer);
  }
  LogicalResult writeType(Type value, DialectBytecodeWriter &writer) const override {
    return write(value, {}, writer);
  }
  Attribute readAttribute(DialectBytecodeReader &reader) const override { return read(reader, '#').attribute(); }
  Type readType(DialectBytecodeReader &reader) const override { return read(reader, '!').type(); }

  template <typename T> LogicalResult write(T value, Handle type, DialectBytecodeWriter &writer) const {
    auto stopAtIdentity = [](Attribute part) {
      return hasIdentity(part) ? WalkResult::interrupt() : WalkResult::advance();
    };
    if (!value.walk(stopAtIdentity).wasInterrupted())
      return failure();
    Symbol symbol;
    for (auto &[text, part] : OwnDialect::of(*getDialect()).bodyOf(Handle::of(value))) {
      symbol.addAfterPart(text);
      if (part.pointer)
        symbol.addPart(part);
    }
    symbol.text += ">";
    if (type.pointer && !isa<NoneType>(type.type())) {
      symbol.text += " : ";
      symbol.addPart(type);
    }
    // The writer keeps no copy of a string.
    writer.writeOwnedString(StringAttr::get(getContext(), symbol.text));
    writer.writeList(symbol.parts, [&](Handle part) {
      writer.writeVarInt(part.isType);
      part.isType ? writer.writeType(part.type()) : writer.writeAttribute(part.attribute());
    });
    return success();
  }

  Handle read(DialectBytecodeReader &reader, char sigil) const {
    auto readPart = [&](Handle &part) {
      uint64_t isType;
      Attribute attribute;
      Type type;
      if (failed(reader.readVarInt(isType)) ||
          failed(isType ? reader.readType(type) : reader.readAttribute(attribute)))
        return failure();
      part = isType ? Handle::of(type) : Handle::of(attribute);
      return success();
    };
    StringRef rest;
    SmallVector<Handle> parts;
    if (failed(reader.readString(rest)) || failed(reader.readList(parts, readPart)))
      return {};
    OwnDialect &dialect = OwnDialect::of(*getDialect());
    std::string error, text = sigil + dialect.getNamespace().str() + "<" + rest.str();
    size_t offset = 0;
    Handle value = dialect.rust.parse(dialect.data, toText(text), Slice<Handle>::of(parts), &error, &offset);
    if (!value.pointer)
      reader.emitError(error);
    return value;
  }
};

OwnDialect::OwnDialect(StringRef name, MLIRContext *context, std::unique_ptr<SelfOwningTypeID> ownId,
                       const Callbacks &rust, const void *data)
    : Dialect(name, context, ownId->getTypeID()), rust(rust), data(data), id(std::move(ownId)) {
  addInterfaces<OwnBytecode>();
  auto hasNoTrait = [](TypeID) { return false; };
  for (int index = 0; index < 4; ++index)
    classNames[index] = name.str() + ".class" + std::to_string(index);

  for (bool isTyped : {false, true}) {
    detail::InterfaceMap interfaces;
    if (isTyped)
      interfaces.insertModels<TypedAttr::Model<OwnAttr>>();
    TypeID classId = attributeIds[isTyped] = ids.allocate();
    addAttribute(classId, AbstractAttribute::get(*this, std::move(interfaces), hasNoTrait, walkParts<Attribute>,
                                                 replaceParts<Attribute>, classId, classNames[isTyped]));
    detail::AttributeUniquer::registerAttribute<OwnAttr>(context, classId);
  }
  for (int index = 0; index < 4; ++index) {
    detail::InterfaceMap interfaces;
    if (index & 1)
      interfaces.insertModels<MemRefElementTypeInterface::Model<OwnType>>();
    if (index & 2)
      interfaces.insertModels<VectorElementTypeInterface::Model<OwnType>>();
    TypeID classId = typeIds[index] = ids.allocate();
    addType(classId, AbstractType::get(*this, std::move(interfaces), hasNoTrait, walkParts<Type>,
                                       replaceParts<Type>, classId, classNames[index]));
    detail::TypeUniquer::registerType<OwnType>(context, classId);
  }
}

//===-- Operations ------------------------------------------------------------------------------------===//

/// An operation's own attributes, in the order of its table. One that is absent is null.
using Properties = SmallVector<Attribute, 2>;

static Properties &propertiesIn(OpaqueProperties storage) { return *storage.as<Properties *>(); }

/// Stands for every operation in the interfaces, as `OwnAttr` does for attributes.
struct OwnOp : Op<OwnOp, MemoryEffectOpInterface::Trait, ConditionallySpeculatable::Trait,
                  BytecodeOpInterface::Trait, SymbolOpInterface::Trait, RegionKindInterface::Trait> {
  using Op::Op;
  static bool classof(Operation *) { return true; }
  static StringRef getOperationName() { return "attrgen.operation"; }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &instances);
  Speculation::Speculatability getSpeculatability();
  static LogicalResult readProperties(DialectBytecodeReader &reader, OperationState &state);
  void writeProperties(DialectBytecodeWriter &writer);
  static RegionKind getRegionKind(unsigned) { return RegionKind::Graph; }
  // The table says whether `sym_name` may be left out.
  bool isOptionalSymbol() { return true; }
};

/// A trait that MLIR can be told of. Its verifier runs before or after the operation's regions are verified.
struct Trait {
  StringRef name;
  TypeID id;
  LogicalResult (*verify)(Operation *);
  bool needsRegions;
};

template <template <typename> class T> static Trait marker(StringRef name) {
  return {name, TypeID::get<T>(), nullptr, false};
}
template <template <typename> class T> static Trait verified(StringRef name) {
  return {name, TypeID::get<T>(), T<OwnOp>::verifyTrait, false};
}
template <template <typename> class T> static Trait verifiedWithRegions(StringRef name) {
  return {name, TypeID::get<T>(), T<OwnOp>::verifyRegionTrait, true};
}

static LogicalResult verifySingleBlock(Operation *operation) {
  for (auto [index, region] : llvm::enumerate(operation->getRegions()))
    if (!region.empty() && !region.hasOneBlock())
      return operation->emitOpError("expects region #") << index << " to have 0 or 1 blocks";
  return success();
}

static const Trait *findTrait(StringRef name) {
  using namespace OpTrait;
  static const Trait traits[] = {
      marker<AffineScope>("AffineScope"),
      marker<AttrSizedOperandSegments>("AttrSizedOperandSegments"),
      marker<AttrSizedResultSegments>("AttrSizedResultSegments"),
      marker<AutomaticAllocationScope>("AutomaticAllocationScope"),
      marker<IsCommutative>("Commutative"),
      marker<ConstantLike>("ConstantLike"),
      marker<HasOnlyGraphRegion>("HasOnlyGraphRegion"),
      marker<IsIdempotent>("Idempotent"),
      marker<IsInvolution>("Involution"),
      marker<MemRefsNormalizable>("MemRefsNormalizable"),
      marker<NoTerminator>("NoTerminator"),
      marker<HasRecursiveMemoryEffects>("RecursiveMemoryEffects"),
      marker<Scalarizable>("Scalarizable"),
      marker<Tensorizable>("Tensorizable"),
      marker<Vectorizable>("Vectorizable"),
      verified<Elementwise>("Elementwise"),
      verified<NoRegionArguments>("NoRegionArguments"),
      verified<OperandsAreFloatLike>("OperandsAreFloatLike"),
      verified<OperandsAreSignlessIntegerLike>("OperandsAreSignlessIntegerLike"),
      verified<ResultsAreBoolLike>("ResultsAreBoolLike"),
      verified<ResultsAreFloatLike>("ResultsAreFloatLike"),
      verified<ResultsAreSignlessIntegerLike>("ResultsAreSignlessIntegerLike"),
      verified<SameOperandsAndResultElementType>("SameOperandsAndResultElementType"),
      verified<SameOperandsAndResultRank>("SameOperandsAndResultRank"),
      verified<SameOperandsAndResultShape>("SameOperandsAndResultShape"),
      verified<SameOperandsAndResultType>("SameOperandsAndResultType"),
      verified<SameOperandsElementType>("SameOperandsElementType"),
      verified<SameOperandsShape>("SameOperandsShape"),
      verified<SameTypeOperands>("SameTypeOperands"),
      verified<SymbolOpInterface::Trait>("SymbolOpInterface"),
      verified<IsTerminator>("Terminator"),
      verifiedWithRegions<IsIsolatedFromAbove>("IsolatedFromAbove"),
      verifiedWithRegions<OpTrait::SymbolTable>("SymbolTable"),
      {"SingleBlock", TypeID::get<SingleBlock>(), verifySingleBlock, false},
  };
  const Trait *found = llvm::find_if(traits, [&](const Trait &trait) { return trait.name == name; });
  return found == std::end(traits) ? nullptr : found;
}

/// All that MLIR asks of one kind of operation.
class Model final : public OperationName::Impl {
public:
  Model(OwnDialect &dialect, const OperationSpec &spec)
      : Impl(fromText(spec.name), &dialect, dialect.ids.allocate(), {}), rust(dialect.rust), row(spec.row),
        hasHook(spec.hasHook), speculatability(spec.speculatability) {
    for (Text trait : spec.traits.items())
      traits.push_back(findTrait(fromText(trait)));
    for (Handle value : spec.defaults.items())
      defaults.push_back(value.attribute());
    interfaceMap.insertModels<ConditionallySpeculatable::Model<OwnOp>>();
    if (spec.attributes.size)
      interfaceMap.insertModels<BytecodeOpInterface::Model<OwnOp>>();
    if (spec.hasEffects)
      interfaceMap.insertModels<MemoryEffectOpInterface::Model<OwnOp>>();
    if (has<SymbolOpInterface::Trait>())
      interfaceMap.insertModels<SymbolOpInterface::Model<OwnOp>>();
    if (has<OpTrait::HasOnlyGraphRegion>())
      interfaceMap.insertModels<RegionKindInterface::Model<OwnOp>>();
  }

  static Model &of(OperationName name) { return *static_cast<Model *>(name.getAsOpaquePointer()); }

  bool hasTrait(TypeID id) override {
    return llvm::any_of(traits, [&](const Trait *trait) { return trait->id == id; });
  }
  template <template <typename> class T> bool has() { return hasTrait(TypeID::get<T>()); }

  // The traits' verifiers come second, because they rely on what the table says.
  LogicalResult verifyInvariants(Operation *operation) override {
    std::string error;
    view(operation, [&](const View &view) { rust.verify(row, &view, &error); });
    return error.empty() ? verifyTraits(operation, false) : operation->emitOpError(error);
  }

  LogicalResult verifyRegionInvariants(Operation *operation) override {
    if (failed(verifyTraits(operation, true)))
      return failure();
    std::string error;
    if (hasHook)
      rust.runHook(row, operation, &error);
    return error.empty() ? success() : operation->emitOpError(error);
  }

  LogicalResult foldHook(Operation *operation, ArrayRef<Attribute> constants,
                         SmallVectorImpl<OpFoldResult> &results) override {
    OpFoldResult folded;
    if (has<OpTrait::ConstantLike>())
      folded = attributesOf(operation).front();
    if (has<OpTrait::IsIdempotent>())
      folded = OpTrait::impl::foldIdempotent(operation);
    if (has<OpTrait::IsInvolution>())
      folded = OpTrait::impl::foldInvolution(operation);
    if (folded) {
      results.push_back(folded);
      return success();
    }
    return has<OpTrait::IsCommutative>() ? OpTrait::impl::foldCommutative(operation, constants, results) : failure();
  }

  void getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *) override {}

  OperationName::ParseAssemblyFn getParseAssemblyFn() override {
    return [](OpAsmParser &parser, OperationState &state) -> ParseResult {
      return parser.emitError(parser.getNameLoc(), "has only the generic form: write \"")
             << state.name.getStringRef() << "\"(operands) : (types) -> (types)";
    };
  }
  void printAssembly(Operation *operation, OpAsmPrinter &printer, StringRef) override {
    printer.printGenericOp(operation);
  }

  std::optional<Attribute> getInherentAttr(Operation *operation, StringRef name) override {
    std::optional<size_t> index = indexOf(name);
    return index ? std::optional(attributesOf(operation)[*index]) : std::nullopt;
  }
  void setInherentAttr(Operation *operation, StringAttr name, Attribute value) override {
    if (std::optional<size_t> index = indexOf(name))
      attributesOf(operation)[*index] = value;
    else
      operation->setDiscardableAttr(name, value);
  }
  void populateInherentAttrs(Operation *operation, NamedAttrList &list) override {
    for (auto [name, value] : llvm::zip(attributeNames, attributesOf(operation)))
      if (value)
        list.append(name, value);
  }
  Attribute getPropertiesAsAttr(Operation *operation) override {
    NamedAttrList list;
    populateInherentAttrs(operation, list);
    return list.empty() ? Attribute() : list.getDictionary(operation->getContext());
  }
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties storage, Attribute value,
                                      function_ref<InFlightDiagnostic()> emitError) override {
    auto dictionary = dyn_cast_or_null<DictionaryAttr>(value);
    if (!dictionary)
      return emitError() << "expected a dictionary of attributes";
    for (NamedAttribute entry : dictionary) {
      std::optional<size_t> index = indexOf(entry.getName());
      if (!index)
        return emitError() << "the operation has no attribute " << entry.getName();
      propertiesIn(storage)[*index] = entry.getValue();
    }
    return success();
  }

  int getOpPropertyByteSize() override { return attributeNames.empty() ? 0 : sizeof(Properties); }
  void initProperties(OperationName name, OpaqueProperties storage, OpaqueProperties initial) override {
    new (storage.as<void *>()) Properties(initial ? propertiesIn(initial) : Properties(attributeNames.size()));
    populateDefaultProperties(name, storage);
  }
  void populateDefaultProperties(OperationName, OpaqueProperties storage) override {
    for (auto [index, value] : llvm::enumerate(defaults))
      if (!propertiesIn(storage)[index])
        propertiesIn(storage)[index] = value;
  }
  void deleteProperties(OpaqueProperties storage) override { propertiesIn(storage).~Properties(); }
  // MLIR calls the next three for an operation without properties too.
  void copyProperties(OpaqueProperties to, OpaqueProperties from) override {
    if (to && from)
      propertiesIn(to) = propertiesIn(from);
  }
  bool compareProperties(OpaqueProperties left, OpaqueProperties right) override {
    return attributeNames.empty() || propertiesIn(left) == propertiesIn(right);
  }
  llvm::hash_code hashProperties(OpaqueProperties storage) override {
    return attributeNames.empty() ? llvm::hash_code(0) : llvm::hash_combine_range(propertiesIn(storage));
  }

  // `verifyInvariants` tests the attributes, and `initProperties` gives them their defaults.
  LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &, function_ref<InFlightDiagnostic()>) override {
    return success();
  }
  void populateDefaultAttrs(const OperationName &, NamedAttrList &) override {}

  void view(Operation *operation, function_ref<void(const View &)> look) {
    auto handles = [](auto &&values) {
      return llvm::map_to_vector<4>(values, [](auto value) { return Handle::of(value); });
    };
    auto operandTypes = handles(operation->getOperandTypes()), resultTypes = handles(operation->getResultTypes());
    auto attributes = handles(attributesOf(operation));
    auto blockCounts = llvm::map_to_vector<2>(operation->getRegions(),
                                              [](Region &region) -> size_t { return region.getBlocks().size(); });
    look({operation, Slice<Handle>::of(operandTypes), Slice<Handle>::of(resultTypes),
          Slice<Handle>::of(attributes), Slice<size_t>::of(blockCounts), operation->getNumSuccessors()});
  }

  const Callbacks &rust;
  const void *row;
  bool hasHook;
  int speculatability;

private:
  MutableArrayRef<Attribute> attributesOf(Operation *operation) {
    return attributeNames.empty() ? MutableArrayRef<Attribute>() : propertiesIn(operation->getPropertiesStorage());
  }

  std::optional<size_t> indexOf(StringRef name) {
    const StringAttr *found = llvm::find_if(attributeNames, [&](StringAttr each) { return each.getValue() == name; });
    return found == attributeNames.end() ? std::nullopt : std::optional<size_t>(found - attributeNames.begin());
  }

  LogicalResult verifyTraits(Operation *operation, bool withRegions) {
    return success(llvm::all_of(traits, [&](const Trait *trait) {
      return !trait->verify || trait->needsRegions != withRegions || succeeded(trait->verify(operation));
    }));
  }

  SmallVector<const Trait *> traits;
  SmallVector<Attribute> defaults;
};

void OwnOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &instances) {
  Operation *operation = getOperation();
  Model &model = Model::of(operation->getName());
  Effects effects;
  std::string error;
  model.view(operation, [&](const View &view) { model.rust.effects(model.row, &view, &effects, &error); });
  if (!error.empty()) {
    emitOpError(error);
    instances.emplace_back(MemoryEffects::Write::get());
  }
  MemoryEffects::Effect *kinds[] = {MemoryEffects::Allocate::get(), MemoryEffects::Free::get(),
                                    MemoryEffects::Read::get(), MemoryEffects::Write::get()};
  for (Effect effect : effects) {
    SideEffects::Resource *resource = SideEffects::DefaultResource::get();
    if (effect.isOnStack)
      resource = SideEffects::AutomaticAllocationScopeResource::get();
    if (effect.target == Effect::OnOperand)
      instances.emplace_back(kinds[effect.kind], &operation->getOpOperand(effect.index), resource);
    else if (effect.target == Effect::OnResult)
      instances.emplace_back(kinds[effect.kind], operation->getResult(effect.index), resource);
    else
      instances.emplace_back(kinds[effect.kind], resource);
  }
}

Speculation::Speculatability OwnOp::getSpeculatability() {
  const Speculation::Speculatability answers[] = {Speculation::NotSpeculatable, Speculation::Speculatable,
                                                  Speculation::RecursivelySpeculatable};
  Model &model = Model::of(getOperation()->getName());
  if (model.speculatability >= 0)
    return answers[model.speculatability];
  SmallVector<Handle> constants;
  for (Value operand : getOperation()->getOperands()) {
    Attribute constant;
    matchPattern(operand, m_Constant(&constant));
    constants.push_back(Handle::of(constant));
  }
  std::string error;
  int answer = model.rust.speculate(model.row, Slice<Handle>::of(constants), &error);
  if (!error.empty())
    emitOpError(error);
  return answers[answer];
}

// Bytecode has the attributes by name, so that it stays readable when the operation gains one.
void OwnOp::writeProperties(DialectBytecodeWriter &writer) {
  writer.writeOptionalAttribute(getOperation()->getPropertiesAsAttribute());
}

LogicalResult OwnOp::readProperties(DialectBytecodeReader &reader, OperationState &state) {
  Attribute attributes;
  if (failed(reader.readOptionalAttribute(attributes)))
    return failure();
  auto &properties = state.getOrAddProperties<attrgen::Properties>();
  properties.resize(state.name.getAttributeNames().size());
  auto emitError = [&] { return reader.emitError(); };
  return attributes ? Model::of(state.name).setPropertiesFromAttr(state.name, &properties, attributes, emitError)
                    : success();
}

Operation *OwnDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location location) {
  std::string error;
  const void *row = rust.materialize(data, Handle::of(value), Handle::of(type), &error);
  report(error);
  if (!row)
    return nullptr;
  OperationState state(location, operations.at(row));
  state.addAttribute(state.name.getAttributeNames().front(), value);
  state.addTypes(type);
  return builder.create(state);
}

//===-- Values of other dialects ----------------------------------------------------------------------===//

// Such a value crosses as text. Only a file can have aliases, so it stands in the attribute of an operation.
static constexpr StringLiteral carrierStart = "\"builtin.unrealized_conversion_cast\"() {value = ";
static constexpr StringLiteral carrierEnd = "} : () -> ()";

/// A value with no more parts than this is printed without aliases, which is faster.
static constexpr size_t mostPartsWithoutAliases = 8;

} // namespace attrgen

using namespace attrgen;

extern "C" {

void attrgenAppendText(std::string *to, Text text) { *to += fromText(text); }
void attrgenAppendPiece(Body *body, Text text, Handle part) { body->emplace_back(fromText(text).str(), part); }
void attrgenAppendEffect(Effects *effects, Effect effect) { effects->push_back(effect); }

bool attrgenHasDialect(MLIRContext *context, Text name) {
  return context->getLoadedDialect(fromText(name)) ||
         context->getDialectRegistry().getDialectAllocator(fromText(name));
}

bool attrgenKnowsTrait(Text name) { return findTrait(fromText(name)); }

void attrgenAddDialect(MLIRContext *context, Text name, const Callbacks *rust, const void *data) {
  auto id = std::make_unique<SelfOwningTypeID>();
  TypeID dialectId = id->getTypeID();
  context->getOrLoadDialect(fromText(name), dialectId, [&]() -> std::unique_ptr<Dialect> {
    return std::make_unique<OwnDialect>(fromText(name), context, std::move(id), *rust, data);
  });
}

void attrgenAddOperation(MLIRContext *context, Text dialectName, const OperationSpec *spec) {
  OwnDialect &dialect = OwnDialect::of(*context->getLoadedDialect(fromText(dialectName)));
  RegisteredOperationName::insert(std::make_unique<Model>(dialect, *spec),
                                  llvm::map_to_vector(spec->attributes.items(), fromText));
  dialect.operations.try_emplace(spec->row, fromText(spec->name), context);
}

Handle attrgenMakeOwn(MLIRContext *context, Text dialect, const Held *held, bool isType) {
  return OwnDialect::of(*context->getLoadedDialect(fromText(dialect))).make(*held, isType);
}

Handle attrgenMakeDistinct(Handle referenced) { return Handle::of(DistinctAttr::create(referenced.attribute())); }

/// What a `distinct` attribute holds. It is null for any other.
Handle attrgenReferenced(Handle value) {
  auto distinct = dyn_cast<DistinctAttr>(value.attribute());
  return Handle::of(distinct ? distinct.getReferencedAttr() : Attribute());
}

/// Prints `[value, identity...]`, with each attribute in the value that has an identity. `take` gets the
/// aliases, a text that starts with the array, and the identities. It is also told whether the value can still
/// change, as a struct of LLVM can that has no body yet.
void attrgenPrint(Handle value, void (*take)(void *, Text, Text, Slice<Handle>, bool), void *state) {
  SmallVector<Attribute> items{value.asAttribute()};
  size_t partCount = 0;
  bool isMutable = false;
  auto onAttribute = [&](Attribute part) {
    ++partCount;
    isMutable |= part.hasTrait<AttributeTrait::IsMutable>();
    if (hasIdentity(part))
      items.push_back(part);
  };
  auto onType = [&](Type part) {
    ++partCount;
    isMutable |= part.hasTrait<TypeTrait::IsMutable>();
  };
  Attribute(items.front()).walk(onAttribute, onType);

  MLIRContext *context = items.front().getContext();
  ArrayAttr array = ArrayAttr::get(context, items);
  std::string text;
  llvm::raw_string_ostream stream(text);
  size_t aliasesEnd = 0, arrayStart = 0;
  if (partCount <= mostPartsWithoutAliases) {
    array.print(stream);
  } else {
    OperationState state(UnknownLoc::get(context), UnrealizedConversionCastOp::getOperationName());
    state.addAttribute("value", array);
    OwningOpRef<Operation *> carrier = Operation::create(state);
    carrier->print(stream, OpPrintingFlags().printGenericOpForm().elideLargeResourceString(0));
    aliasesEnd = ("\n" + text).find("\n" + carrierStart.str());
    arrayStart = aliasesEnd + carrierStart.size();
  }
  auto identities = llvm::map_to_vector(llvm::drop_begin(items), [](Attribute each) { return Handle::of(each); });
  take(state, toText(StringRef(text).take_front(aliasesEnd)), toText(StringRef(text).drop_front(arrayStart)),
       Slice<Handle>::of(identities), isMutable);
}

/// Parses `[value, identity...]`, and gives the value with `identities` in the place of those that were read.
Handle attrgenParse(MLIRContext *context, Text aliases, Text array, Slice<Handle> identities, bool isType,
                    void (*takeError)(void *, Text), void *state) {
  // Handlers belong to the context, and other threads may be using it.
  ScopedDiagnosticHandler handler(context, [&, thread = std::this_thread::get_id()](Diagnostic &diagnostic) {
    if (std::this_thread::get_id() != thread || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return failure();
    takeError(state, toText(diagnostic.str()));
    return success();
  });
  Block block;
  std::string file = (fromText(aliases) + carrierStart + fromText(array) + carrierEnd).str();
  if (failed(parseSourceString(file, &block, ParserConfig(context, /*verifyAfterParse=*/false))))
    return {};

  ArrayRef<Attribute> items = block.front().getAttrOfType<ArrayAttr>("value").getValue();
  DenseMap<Attribute, Attribute> known;
  for (auto [read, identity] : llvm::zip(items.drop_front(), identities.items()))
    known[read] = identity.attribute();
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Attribute part) -> std::optional<std::pair<Attribute, WalkResult>> {
    Attribute identity = known.lookup(part);
    return identity ? std::optional(std::pair(identity, WalkResult::skip())) : std::nullopt;
  });
  Attribute value = known.empty() ? items.front() : replacer.replace(items.front());
  auto type = dyn_cast_or_null<TypeAttr>(value);
  return isType ? Handle::of(type ? type.getValue() : Type()) : Handle::of(value);
}

Operation *attrgenReadModule(MLIRContext *context, Text name, Text contents) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(fromText(contents), fromText(name)), SMLoc());
  return parseSourceFile<ModuleOp>(sources, ParserConfig(context)).release();
}

} // extern "C"
