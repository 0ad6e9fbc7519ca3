#pragma once

#include "diagnostics/diagnostics.h"
#include "model/cpp_names.h"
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

struct Field {
  std::string_view name;
  std::string type;
  TokenRange declaration;
};

struct Event {
  std::string_view name;
  TokenIndex nameToken = kNoToken;
  std::uint32_t code = 0;
  std::vector<Field> fields;
};

struct Property {
  std::string_view name;
  /// The file id times 256, plus the written id.
  std::uint32_t id = 0;
  const PropertyType *type = nullptr;
  std::string cppType;
  /// The enum that labels an `enum` or `flags` property.
  std::string_view enumName;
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

struct Procedure {
  std::string_view name;
  std::string_view eventType;
  const syntax::Procedure *syntax = nullptr;

  bool isMain() const { return name == "Main"; }
  bool overrides() const { return syntax->overridden.name != kNoToken; }
};

/// A class or a trait.
struct Class {
  std::string_view name;
  /// `CTrait` for a trait.
  std::string_view base;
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
  bool has(std::string_view feature) const { return features.contains(feature); }
  const Procedure *findProcedure(std::string_view procedure) const {
    const auto found = procedureIndex.find(procedure);
    return found == procedureIndex.end() ? nullptr : &procedures[found->second];
  }
};

/// One .es file, as `readModule` gives it. Its parts point into each other, so it never moves.
struct Module {
  Module(std::unique_ptr<SourceFile> file, Tokens scanned)
      : source(std::move(file)), tokens(std::move(scanned)), cppNames(tokens) {}
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;

  const std::string &path() const { return source->path(); }
  /// The text of a string token without its quotes, as written.
  std::string_view unquoted(TokenIndex token) const;
  /// Whether the file itself defines such a macro.
  bool isMacro(std::string_view name) const { return cppNames.macros.contains(name); }

  std::unique_ptr<SourceFile> source;
  Tokens tokens;
  CppNames cppNames;
  /// False after an error in the text or the syntax. Everything below is then empty, unless
  /// `Settings::readsBrokenFiles` asks for what can be made out.
  bool parsed = false;
  syntax::File tree;
  std::uint32_t id = 0;
  std::vector<Event> events;
  std::unordered_set<std::string_view> eventNames;
  std::unordered_set<std::string_view> enumNames;
  std::optional<Class> entityClass;
  LiftedDeclarations lifted;
};

/// For `--dump=model`.
std::string dump(const Module &module);

} // namespace ecc::model
