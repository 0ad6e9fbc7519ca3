#pragma once

#include "diagnostics/diagnostics.h"
#include "model/cpp_names.h"
#include "model/described_types.h"
#include "model/lifted_declarations.h"
#include "model/settings.h"
#include "parse/shaper.h"
#include "syntax/function_signature.h"
#include "syntax/tree.h"

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

/// The checked model: what one file declares, with ids and types worked out.
namespace ecc::model {

/// The id that `CanBePredictable` gives `m_penPrediction`.
inline constexpr std::uint32_t kPredictionPropertyId = 255;

/// For what has no written id. It is above every id that can be written, and stays the same in every release.
std::uint32_t idOfName(std::string_view qualifiedName);

struct Field {
  std::string_view name;
  std::string type;
  /// With its default, if it has one.
  TokenRange declaration;
  TokenIndex nameToken = kNoToken;
  TokenRange bounds;
  /// With its `=` or its braces.
  TokenRange initializer;
  /// What stands before the name. For the `b` of `int a, b`, it lies before the `declaration`.
  TokenRange specifiers;

  bool hasDefault() const { return !initializer.empty(); }
};

struct Event {
  std::string_view name;
  TokenIndex nameToken = kNoToken;
  std::uint32_t code = 0;
  std::vector<Field> fields;
  syntax::Scope scope;

  std::string qualifiedName() const { return syntax::qualified(scope, name); }
};

struct Property {
  std::string_view name;
  /// The file id times 256 plus the written id, or else `idOfName` of the qualified name.
  std::uint32_t id = 0;
  const PropertyType *type = nullptr;
  std::string cppType;
  /// The enum that labels an `enum` or `flags` property.
  std::string enumName;
  /// For `m_penPrediction` only `id` and `name` are set, to the feature's token.
  syntax::Property syntax;
};

struct Component {
  std::string_view name;
  std::uint32_t id = 0;
  std::string_view engineConstant;
  const syntax::Component *syntax = nullptr;
};

struct Function {
  const syntax::Function *syntax = nullptr;
  /// Absent for a member that is no function.
  std::optional<syntax::FunctionSignature> signature;
  /// The body stays in the class, in the header.
  bool definedInHeader = false;
};

struct Parameter {
  TokenIndex name = kNoToken;
  TokenRange type;
  TokenRange defaultValue;
};

struct Procedure {
  std::string_view name;
  std::string_view eventType;
  const syntax::Procedure *syntax = nullptr;
  /// Of a typed one.
  std::vector<Parameter> parameters{};

  bool isMain() const { return name == "Main"; }
  bool isTyped() const { return syntax->isTyped(); }
  bool overrides() const { return syntax->overridden.name != kNoToken; }
};

/// A class, a trait, or what holds a free procedure.
struct Class {
  std::string_view name;
  std::string qualifiedName;
  /// `CTrait` for a trait. `base` is the last part of `writtenBase`.
  std::string_view base;
  std::string writtenBase;
  const syntax::Class *syntax = nullptr;
  /// With the token that names each.
  std::map<std::string_view, TokenIndex> features;
  std::vector<Property> properties;
  std::vector<Component> components;
  /// These two follow the order of the syntax, without its directives.
  std::vector<Function> functions;
  std::vector<Procedure> procedures;
  std::unordered_map<std::string_view, std::size_t> procedureIndex;
  /// Properties, functions, outputs and plain members.
  std::set<std::string_view> memberNames;
  /// Types declared among the plain members or the functions.
  std::set<std::string_view> nestedTypes;

  bool isTrait() const { return syntax->isTrait; }
  bool isFreeProcedure() const { return syntax->isFreeProcedure; }
  /// Whether C++ would find it by this name from inside `scope`.
  bool isNamed(std::string_view written, std::string_view scope) const {
    return syntax::isNamed(qualifiedName, written, scope);
  }
  bool has(std::string_view feature) const { return features.contains(feature); }
  const Procedure *findProcedure(std::string_view procedure) const {
    const auto found = procedureIndex.find(procedure);
    return found == procedureIndex.end() ? nullptr : &procedures[found->second];
  }
};

/// What the modules of one file share.
struct FileText {
  FileText(std::unique_ptr<SourceFile> file, Tokens scanned)
      : source(std::move(file)), tokens(std::move(scanned)), cppNames(tokens) {}

  std::unique_ptr<SourceFile> source;
  Tokens tokens;
  CppNames cppNames;
  syntax::File tree;
};

/// One class of an .es file, or a file without any. `readModule` gives that of the last class, which also has
/// all else that the file declares. Its parts point into each other, so it never moves.
struct Module {
  explicit Module(std::shared_ptr<FileText> shared) : text(std::move(shared)) {}
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;

  const std::string &path() const { return source->path(); }
  /// The text of a string token without its quotes, as written.
  std::string_view unquoted(TokenIndex token) const;
  /// Whether the file itself defines such a macro.
  bool isMacro(std::string_view name) const { return cppNames.macros.contains(name); }

  /// Those of the file's classes in source order, which end with `file`. Without a class, only `file`.
  std::vector<const Module *> parts() const;
  /// The last part whose class has this name without qualifiers, or null.
  const Module *findClass(std::string_view name) const;
  /// The part whose class has the token, or else `file`.
  const Module &partAt(TokenIndex token) const;

  std::shared_ptr<FileText> text;
  const SourceFile *source = text->source.get();
  const Tokens &tokens = text->tokens;
  const CppNames &cppNames = text->cppNames;
  const syntax::File &tree = text->tree;
  const Module *file = this;
  std::vector<std::unique_ptr<Module>> earlierParts;
  /// False after an error in the text or the syntax. Everything below is then empty, unless
  /// `Settings::readsBrokenFiles` asks for what can be made out.
  bool parsed = false;
  /// The file has something that the classic language does not.
  bool hasNewForms = false;
  /// That of the class. The written one goes to the first, and the others have `idOfName`.
  std::uint32_t id = 0;
  bool hasWrittenId = false;
  std::vector<Event> events;
  /// How many numbers of the file's id its events and all releases have taken. The states get those after
  /// them.
  std::uint32_t numbersTaken = 0;
  std::unordered_set<std::string_view> eventNames;
  std::unordered_set<std::string_view> enumNames;
  std::optional<Class> entityClass;
  std::vector<DescribedType> types;
  LiftedDeclarations lifted;
};

/// For `--dump=model`.
std::string dump(const Module &module);

} // namespace ecc::model
