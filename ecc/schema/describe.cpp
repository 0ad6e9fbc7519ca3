#include "schema/describe.h"

#include "graph/save_facts.h"
#include "graph/saved_frames.h"
#include "model/attributes.h"
#include "schema/schema.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

namespace ecc::schema {
namespace {

/// Writes to a stream, since `llvm::json::Object` would not keep the members in order.
class FileDescriber {
public:
  FileDescriber(const DescribedFile &file, llvm::json::OStream &out)
      : surroundings_(*file.surroundings), module_(surroundings_.module()), tokens_(module_.tokens),
        graph_(file.graph), out_(out) {}

  void writeEnums() {
    if (module_.file != &module_) return;
    for (const syntax::Enum &enumeration : module_.tree.enums) out_.object([&] { describe(enumeration); });
    for (const model::DescribedType &type : module_.types)
      if (type.isEnum) out_.object([&] { describeEnum(type); });
  }

  void writeStructs() {
    for (const model::DescribedType &type : module_.types)
      if (!type.isEnum) out_.object([&] { describeStruct(type); });
  }

  void writeAliases() {
    for (const syntax::CppDeclaration &declaration : module_.tree.cpp) {
      const TokenRange alias = declaration.range;
      if (module_.file != &module_ || !tokens_.is(alias.begin, "using") || !tokens_.is(alias.begin + 2, "="))
        continue;
      out_.object([&] {
        place(declaration.scope, alias.begin + 1);
        text("type", tokens_.spelling({alias.begin + 3, alias.end - 1}));
      });
    }
  }

  void writeEvents() {
    for (std::size_t index = 0; index < module_.events.size(); ++index)
      out_.object([&] { describe(module_.events[index], module_.tree.events[index]); });
  }

  void writeClass() {
    if (module_.entityClass && !module_.entityClass->isTrait())
      out_.object([&] { describe(*module_.entityClass); });
  }

  void writeTrait() {
    if (module_.entityClass && module_.entityClass->isTrait())
      out_.object([&] { describeTrait(*module_.entityClass); });
  }

private:
  void text(llvm::StringRef key, std::string_view bytes) { out_.attribute(key, asUtf8(bytes)); }

  /// An array of objects, whose members `write` gives.
  template <class List, class Write> void objects(llvm::StringRef key, const List &list, const Write &write) {
    out_.attributeArray(key, [&] {
      for (const auto &item : list) out_.object([&] { write(item); });
    });
  }

  /// An array of numbers or strings, on one line.
  template <class List> void row(llvm::StringRef key, const List &list) {
    out_.attributeBegin(key);
    out_.rawValue([&](llvm::raw_ostream &stream) {
      stream << '[';
      llvm::interleaveComma(list, stream, [&]<class Item>(const Item &item) {
        if constexpr (std::is_integral_v<Item>)
          stream << item;
        else
          stream << llvm::json::Value(asUtf8(item));
      });
      stream << ']';
    });
    out_.attributeEnd();
  }

  void was(const syntax::Attributes &attributes) { row("was", model::formerNames(module_, attributes)); }

  template <class Names> void formerNames(llvm::StringRef key, const Names &names) {
    std::vector<std::string> all;
    for (const TokenIndex name : names) llvm::append_range(all, model::formerNamesAt(module_, name));
    if (!all.empty()) row(key, all);
  }

  /// The text of a string or character token, with the escapes of quotes and backslashes undone.
  std::string literal(TokenIndex token) const {
    const std::string_view written = module_.unquoted(token);
    std::string result;
    for (std::size_t at = 0; at < written.size(); ++at) {
      if (written[at] == '\\' && written.substr(at + 1, 1).find_first_of("\\\"'") == 0) ++at;
      result += written[at];
    }
    return result;
  }

  /// As C++ reads it into the enum's 32 bits. What is no integer is left for the C++ compiler to refuse.
  std::int32_t number(TokenRange range) const {
    std::string digits(tokens_.text(range.end - 1));
    std::erase(digits, '\'');
    std::uint64_t value = 0;
    if (llvm::StringRef(digits).rtrim("uUlL").getAsInteger(0, value)) return 0;
    return static_cast<std::int32_t>(range.size() > 1 ? 0 - value : value);
  }

  /// With any `*`, which the field's own type leaves out.
  std::string typeOf(const model::Field &field) const {
    TokenRange type = field.declaration;
    if (!tokens_.is(--type.end, field.name)) return field.type + tokens_.spelling(field.bounds);
    return type.empty() ? field.type : tokens_.spelling(type);
  }

  /// Only the file's name, so that a schema is the same wherever it is made.
  void place(const syntax::Scope &scope, TokenIndex name) {
    text("name", syntax::qualified(scope, tokens_.text(name)));
    text("file", fileName(module_.path()));
    out_.attribute("line", tokens_.line(name));
  }

  void describe(const syntax::Enum &enumeration) {
    place(enumeration.scope, enumeration.name);
    objects("values", enumeration.enumerators, [&](const syntax::Enumerator &entry) {
      text("name", tokens_.text(entry.name));
      out_.attribute("value", number(entry.value));
      text("label", literal(entry.label));
    });
  }

  static syntax::Scope scopeOf(const model::DescribedType &type) {
    const std::size_t cut = type.qualifiedName.rfind("::");
    return type.qualifiedName.substr(0, cut == std::string::npos ? 0 : cut);
  }

  /// A value that is no literal, and those that count on from it, only the built program knows.
  void describeEnum(const model::DescribedType &type) {
    place(scopeOf(type), type.name);
    std::optional<std::int64_t> next = 0;
    objects("values", type.members, [&](const model::DescribedType::Member &member) {
      const bool isLiteral = member.value.size() == (tokens_.is(member.value.begin, "-") ? 2 : 1) &&
                             tokens_.kind(member.value.end - 1) == TokenKind::Number;
      if (!member.value.empty())
        next = isLiteral ? std::optional<std::int64_t>(number(member.value)) : std::nullopt;
      text("name", tokens_.text(member.name));
      if (next) out_.attribute("value", (*next)++);
      text("label", "");
    });
  }

  void describeStruct(const model::DescribedType &type) {
    place(scopeOf(type), type.name);
    objects("members", type.members, [&](const model::DescribedType::Member &member) {
      text("name", tokens_.text(member.name));
      text("type", member.type);
      row("was",
          llvm::map_range(member.formerNames, [&](TokenIndex name) { return module_.unquoted(name); }));
    });
  }

  void describe(const model::Event &event, const syntax::Event &written) {
    place(written.scope, written.name);
    out_.attribute("code", event.code);
    objects("members", event.fields, [&](const model::Field &field) {
      text("name", field.name);
      text("type", typeOf(field));
      if (const auto former = model::formerNamesAt(module_, field.nameToken); !former.empty())
        row("was", former);
    });
    was(written.attributes);
  }

  void describe(const model::Class &entity) {
    place(entity.syntax->scope, entity.syntax->name);
    out_.attribute("id", module_.id);
    text("base", entity.writtenBase);
    if (entity.isFreeProcedure()) out_.attribute("freeProcedure", true);
    text("displayName", literal(entity.syntax->displayName));
    text("thumbnail", literal(entity.syntax->thumbnail));
    was(entity.syntax->attributes);
    row("features", llvm::make_first_range(entity.features));
    objects("properties", entity.properties, [&](const model::Property &property) { describe(property); });
    objects("components", entity.components, [&](const model::Component &component) { describe(component); });
    objects("procedures", graph_, [&](const graph::Procedure &procedure) { describe(procedure); });
    describeWiring(*entity.syntax);
  }

  void describeTrait(const model::Class &trait) {
    place(trait.syntax->scope, trait.syntax->name);
    out_.attribute("id", module_.id);
    was(trait.syntax->attributes);
    objects("properties", trait.properties, [&](const model::Property &property) { describe(property); });
    describeWiring(*trait.syntax);
  }

  void describeWiring(const syntax::Class &written) {
    objects("traits", written.traits, [&](const syntax::TraitUse &use) {
      text("name", tokens_.text(use.name));
      objects("values", use.values, [&](TokenRange value) {
        text("name", tokens_.text(value.begin));
        text("value", tokens_.spelling({value.begin + 2, value.end}));
      });
    });
    row("inputs", llvm::map_range(written.inputs,
                                  [&](const syntax::Input &input) { return tokens_.text(input.name); }));
    row("outputs", llvm::map_range(written.outputs, [&](TokenIndex output) { return tokens_.text(output); }));
    formerNames("formerInputs",
                llvm::map_range(written.inputs, [](const syntax::Input &input) { return input.name; }));
    formerNames("formerOutputs", written.outputs);
  }

  void describe(const model::Property &property) {
    const syntax::Property &written = property.syntax;
    std::string type(written.type.empty()
                         ? property.cppType
                         : tokens_.spelling(written.type) + tokens_.spelling(written.bounds));
    if (written.typePrefix != kNoToken) type = fmt::format("{} {}", tokens_.text(written.typePrefix), type);
    out_.attribute("id", property.id);
    text("name", property.name);
    out_.attribute("line", tokens_.line(written.name));
    text("type", type);
    text("label", literal(written.label));
    text("shortcut", literal(written.shortcut));
    text("colour", tokens_.spelling(written.colour));
    text("default", tokens_.spelling(written.defaultValue));
    text("flags", tokens_.spelling(written.flags));
    text("condition", literal(written.condition));
    out_.attribute("transient", model::readAttributes(tokens_, written.attributes).transient);
    out_.attribute("networked", model::readAttributes(tokens_, written.attributes).networked);
    was(written.attributes);
  }

  void describe(const model::Component &component) {
    out_.attribute("id", component.id);
    text("name", component.name);
    text("kind", tokens_.text(component.syntax->kind));
    text("path", literal(component.syntax->path));
    out_.attribute("editorOnly", component.syntax->editorOnly);
  }

  void describe(const graph::Procedure &procedure) {
    const model::Procedure &declaration = *procedure.declaration;
    const syntax::Target overridden = declaration.syntax->overridden;
    const graph::SaveFacts facts = graph::saveFactsOf(procedure, surroundings_);
    const graph::Outline &outline = facts.outline;
    text("name", declaration.name);
    out_.attribute("line", tokens_.line(declaration.syntax->name));
    text("event", declaration.eventType);
    text("overrides",
         declaration.overrides()
             ? tokens_.spelling({std::min(overridden.className, overridden.name), overridden.name + 1})
             : "");
    out_.attribute("restartable", model::isRestartable(module_, declaration));
    was(declaration.syntax->attributes);
    row("statements", outline.statements);
    text("summary", facts.summary);
    text("details", facts.details);

    const std::vector<bool> rests = graph::restingStates(procedure);
    const std::vector<TokenIndex> neededUntil = graph::neededUntil(procedure);
    objects("states", outline.states, [&](const graph::StateKey &key) {
      const auto id = static_cast<graph::StateId>(&key - outline.states.data());
      const graph::State &state = procedure.states[id];
      describe(key, state, rests[id]);
      objects("locals", graph::savedLocals(procedure, id, tokens_), [&](graph::LocalId localId) {
        const graph::Local &local = procedure.locals[localId];
        text("name", local.name);
        text("type", local.type + tokens_.spelling(local.declarator.bounds));
        out_.attribute("needed", state.position < neededUntil[localId]);
      });
    });
  }

  void describe(const graph::StateKey &key, const graph::State &state, bool rests) {
    text("kind", key.kind);
    out_.attribute("after", key.after);
    out_.attribute("enterable", key.enterable);
    out_.attribute("rests", rests);
    out_.attribute("place", key.place);
    out_.attribute("line",
                   tokens_.line(state.statement != nullptr ? state.statement->range.begin : state.position));
    text("label", key.label);
    row("was", key.former_names);
    text("callee", key.callee);
    row("events", key.events);
    text("nesting", key.nesting);
  }

  const model::Surroundings &surroundings_;
  const model::Module &module_;
  const Tokens &tokens_;
  const graph::ClassGraph &graph_;
  llvm::json::OStream &out_;
};

} // namespace

std::string describe(std::span<const DescribedFile> files) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream out(stream, 2);
  const auto list = [&](llvm::StringRef key, void (FileDescriber::*write)()) {
    out.attributeArray(key, [&] {
      for (const DescribedFile &file : files) (FileDescriber(file, out).*write)();
    });
  };
  out.object([&] {
    out.attribute("version", kSchemaVersion);
    out.attribute("savesHaveFacts", true);
    list("enums", &FileDescriber::writeEnums);
    if (llvm::any_of(
            files, [](const DescribedFile &file) { return !file.surroundings->module().tree.cpp.empty(); })) {
      list("structs", &FileDescriber::writeStructs);
      list("aliases", &FileDescriber::writeAliases);
    }
    list("events", &FileDescriber::writeEvents);
    list("classes", &FileDescriber::writeClass);
    list("traits", &FileDescriber::writeTrait);
  });
  return stream.str() + '\n';
}

} // namespace ecc::schema
