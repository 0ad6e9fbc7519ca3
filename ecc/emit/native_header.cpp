// Note [Files that use each other]
//
// Whichever of their headers is included first, each class must come after its base and after the types that
// it names. So such a header has two guarded halves, its types and its classes, and an includer can ask for
// the first alone. The other header is included before a half only if that half needs it, and whole at the
// very end.
#include "emit/native_header.h"

#include "emit/link_names.h"
#include "emit/native_procedure.h"
#include "emit/native_tables.h"
#include "emit/native_types.h"
#include "emit/native_wiring.h"
#include "emit/straight_procedure.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::emit {
namespace {

/// Must equal `es::detail::kGeneratedCodeVersion`. Raise both when generated code needs a different runtime.
constexpr int kGeneratedCodeVersion = 4;

bool hasWord(const Tokens &tokens, TokenRange range, const std::function<bool(TokenIndex)> &matches) {
  for (TokenIndex at = range.begin; at < range.end; ++at)
    if (tokens.isIdentifier(at) && matches(at)) return true;
  return false;
}

/// `Spawn` is no member of `CEntity`, where it would hide a function of that name that a script has today.
bool spawns(const Unit &unit) {
  const Tokens &tokens = unit.tokens();
  const syntax::Class &written = *unit.module().entityClass->syntax;
  return hasWord(tokens, {written.name, written.end},
                 [&](TokenIndex at) { return tokens.is(at, "Spawn") && tokens.is(at + 1, "<"); }) &&
         !unit.surroundings.isMember("Spawn") && !unit.surroundings.cpp().names.declared.contains("Spawn");
}

/// The header is dear to compile, so a script that has no use for it does without.
bool showsNeedOfValues(const model::Module &file) {
  const std::string_view text = file.source->text();
  return !model::isLibraryScript(file) &&
         (file.hasNewForms ||
          llvm::any_of(std::array{"std::", "es::Ref", "es::cast", "ES_FIELDS", "ES_NUMBERS", "ES_ENUM"},
                       [&](std::string_view word) { return text.find(word) != std::string_view::npos; }));
}

bool needsValues(std::span<const Unit> units) {
  const model::Module &file = units.back().module();
  return showsNeedOfValues(file) ||
         (!model::isLibraryScript(file) && file.entityClass && llvm::any_of(units, spawns));
}

/// Those of the standard types that are no values. Since the others need no `#include`, a script may well
/// lack it for these, and the one error that says what to write would be lost among many.
void includeRefusedTypes(const model::Module &file, Writer &out) {
  constexpr std::pair<std::string_view, std::string_view> kHeaders[]{{"std::unordered_map", "unordered_map"},
                                                                     {"std::unordered_set", "unordered_set"},
                                                                     {"std::list", "list"},
                                                                     {"std::unique_ptr", "memory"},
                                                                     {"std::shared_ptr", "memory"},
                                                                     {"std::function", "functional"},
                                                                     {"std::variant", "variant"},
                                                                     {"std::tuple", "tuple"}};
  for (const auto &[type, header] : kHeaders)
    if (file.hasNewForms && file.source->text().find(type) != std::string_view::npos)
      out.directive(fmt::format("#include <{}>", header));
}

/// The headers of the runtime's libraries that the file needs, either in its header or only in its .cpp.
void includeLibraries(std::span<const Unit> units, bool inHeader, Writer &out) {
  std::unordered_set<std::string_view> included;
  for (const Unit &unit : units)
    for (const model::LibraryName &use : unit.surroundings.impliedUses())
      if (inHeader == use.inHeader && included.insert(use.file).second)
        out.directive(fmt::format("#include <{}.h>", use.file));
}

bool usesStrandWords(const Unit &unit) {
  return llvm::any_of(unit.graph, [](const graph::Procedure &procedure) {
    return procedure.declaration->isTyped() ||
           llvm::any_of(procedure.blocks,
                        [](const graph::Block &block) {
                          return llvm::any_of(block.ops, [](const graph::Op &op) {
                            return std::holds_alternative<graph::op::Strand>(op);
                          });
                        }) ||
           llvm::any_of(procedure.transfers, std::mem_fn(&graph::Transfer::isTyped));
  });
}

void declareClass(const Unit &unit, Writer &out) {
  const model::Class &entity = *unit.module().entityClass;
  out.blank();
  if (!entity.isTrait() && !entity.isFreeProcedure())
    out.directive(fmt::format("#define {}_ClassID {}", asIdentifier(entity.qualifiedName), unit.module().id));
  out.lineAt(entity.syntax->placeOfBase(), "class {}{} : public {} {{",
             entity.isTrait() ? linkTag(unit.module()) : "", entity.name,
             entity.isFreeProcedure() ? "es::detail::FreeProcedure" : entity.writtenBase);
  out.indent();
  out.label("public:");
  if (spawns(unit))
    out.line("template <class es_T, class... es_A> es::Ref<es_T> Spawn(es_A &&...es_a) {{ return "
             "es::detail::spawn<es_T>({}, static_cast<es_A &&>(es_a)...); }}",
             entity.isTrait()           ? "*GetEntity()"
             : entity.isFreeProcedure() ? "*self"
                                        : "*this");
  if (entity.isFreeProcedure())
    out.line("using FreeProcedure::FreeProcedure;");
  else
    declareMembers(unit, out, "");
  declareWiring(unit, out);
  if (entity.isTrait()) {
    out.line("static const es::TraitType es_trait;");
  } else {
    out.line("static const es::EntityClass es_class;");
    declareNativeProcedures(unit, out);
  }
  if (unit.naming.isForEditor) declareStraightProcedures(unit, out);
  out.close("};");
  if (unit.naming.isForEditor && entity.isFreeProcedure()) declareStraightProcedures(unit, out);
}

class HeaderEmitter {
public:
  explicit HeaderEmitter(std::span<const Unit> units)
      : units_(units), unit_(units.back()), module_(unit_.module()), out_(startFile(unit_, ".h")) {
    for (const TokenIndex use : module_.tree.uses) circular_.push_back(unit_.surroundings.usedInCircle(use));
  }

  OutputFile run() {
    const bool hasCircle = llvm::any_of(circular_, [](const model::Module *used) { return used != nullptr; });
    const std::string guard = guardOf(module_);
    openGuard(guard);
    out_.directive("#include <es/script.h>");
    declareNamesakes(unit_, out_);
    if (needsValues(units_)) out_.directive("#include <es/values.h>");
    includeRefusedTypes(module_, out_);
    if (llvm::any_of(units_, usesStrandWords)) out_.directive("#include <es/detail/strand_words.h>");
    includeLibraries(units_, /*inHeader=*/true, out_);
    if (module_.hasNewForms || hasCircle)
      withExports([&] {
        for (const syntax::Class &entity : module_.tree.classes)
          inScope(entity.scope, out_, [&] {
            out_.line("class {}{};", entity.isTrait ? linkTag(module_) : "",
                      module_.tokens.text(entity.name));
          });
      });
    for (std::size_t index = 0; index < circular_.size(); ++index)
      if (circular_[index] == nullptr) include(index);
    out_.line("static_assert(es::detail::kGeneratedCodeVersion == {}, \"this file was generated for another "
              "version of the runtime\");",
              kGeneratedCodeVersion);
    includeTypesIf([&](const model::Module &used) { return typesNameThoseOf(used); });
    withWarningsOff([&] { declareTypes(unit_, out_); });
    if (hasCircle) {
      includeTypesIf([](const model::Module &) { return true; });
      out_.directive("#endif");
      out_.directive(fmt::format("#ifndef {}_TYPES_ONLY", guard));
      openGuard(guard + "_CLASSES");
      includeWholeIf([&](const model::Module &used) { return holdsBase(used); });
    }
    withWarningsOff([&] { declareClasses(); });
    includeWholeIf([](const model::Module &) { return true; });
    out_.directive("#endif");
    if (hasCircle) out_.directive("#endif");
    return out_.finish();
  }

private:
  using Test = std::function<bool(const model::Module &)>;

  std::string guardOf(const model::Module &module) const {
    const std::string unique = uniqueName(module);
    return fmt::format("ES_GENERATED_{}_H", unique.empty() ? asIdentifier(unit_.naming.includeStem) : unique);
  }

  void openGuard(const std::string &guard) {
    out_.directive("#ifndef " + guard);
    out_.directive("#define " + guard);
  }

  /// g++ goes by the first declaration of a class.
  template <class Write> void withExports(const Write &write) {
    const bool isExported = unit_.settings().exportClass ||
                            llvm::any_of(module_.tree.classes, std::mem_fn(&syntax::Class::exported));
    if (isExported) out_.line("ES_DETAIL_BEGIN_EXPORT");
    write();
    if (isExported) out_.line("ES_DETAIL_END_EXPORT");
  }

  template <class Write> void withWarningsOff(const Write &write) {
    out_.line("ES_DETAIL_BEGIN_GENERATED");
    withExports(write);
    out_.line("ES_DETAIL_END_GENERATED");
  }

  void include(std::size_t index) {
    out_.linesAt(module_.tokens[module_.tree.uses[index]].offset,
                 fmt::format("#include \"{}\"", usedHeader(unit_, index)));
  }

  void includeWholeIf(const Test &test) {
    for (std::size_t index = 0; index < circular_.size(); ++index)
      if (circular_[index] != nullptr && test(*circular_[index])) include(index);
  }

  void includeTypesIf(const Test &test) {
    for (std::size_t index = 0; index < circular_.size(); ++index) {
      if (circular_[index] == nullptr || !test(*circular_[index])) continue;
      const std::string request = guardOf(*circular_[index]) + "_TYPES_ONLY";
      out_.directive(fmt::format("#pragma push_macro(\"{}\")", request));
      out_.directive("#define " + request);
      include(index);
      out_.directive("#undef " + request);
      out_.directive(fmt::format("#pragma pop_macro(\"{}\")", request));
    }
  }

  bool typesNameThoseOf(const model::Module &used) const {
    const auto namesOne = [&](TokenRange text) {
      return hasWord(module_.tokens, text, [&](TokenIndex at) {
        const std::string_view name = module_.tokens.text(at);
        return used.findClass(name) != nullptr || used.eventNames.contains(name) ||
               used.enumNames.contains(name) || used.cppNames.declared.contains(name) ||
               used.cppNames.types.contains(name);
      });
    };
    return llvm::any_of(module_.tree.cpp,
                        [&](const syntax::CppDeclaration &entry) { return namesOne(entry.range); }) ||
           llvm::any_of(module_.tree.events,
                        [&](const syntax::Event &event) { return llvm::any_of(event.members, namesOne); });
  }

  bool holdsBase(const model::Module &used) const {
    return llvm::any_of(units_, [&](const Unit &unit) {
      return llvm::any_of(unit.surroundings.lineage(),
                          [&](const model::Module *ancestor) { return ancestor->file == &used; });
    });
  }

  /// In source order, but each after its bases.
  void declareClasses() {
    std::unordered_set<const model::Module *> declared;
    for (const Unit &unit : units_) {
      for (const model::Module *ancestor : llvm::reverse(unit.surroundings.lineage())) {
        const auto own =
            llvm::find_if(units_, [&](const Unit &other) { return &other.module() == ancestor; });
        if (own != units_.end() && declared.insert(ancestor).second)
          inScope(ancestor->entityClass->syntax->scope, out_, [&] { declareClass(*own, out_); });
      }
    }
  }

  std::span<const Unit> units_;
  const Unit &unit_;
  const model::Module &module_;
  Writer out_;
  /// For each `uses` line, its file if that leads back to this one.
  std::vector<const model::Module *> circular_;
};

} // namespace

OutputFile nativeHeader(std::span<const Unit> units) { return HeaderEmitter(units).run(); }

std::string_view startOf(const model::Module &file) {
  // In a classic file, the names of the containers could clash with those of its first block.
  const bool mayClash =
      !file.hasNewForms && file.source->text().find("using namespace") != std::string_view::npos;
  return showsNeedOfValues(file) && !mayClash ? kModernStart : kClassicStart;
}

void startNativeImplementation(std::span<const Unit> units, Writer &out) {
  const std::string_view start = startOf(units.back().module());
  // es/detail/start_classic.h says why twice.
  out.directive(fmt::format("#include <es/detail/start_{}.h>", start));
  out.directive(fmt::format("#include <es/detail/start_{}.h>", start));
  out.directive("#include <es/script.h>");
  if (start == kModernStart) out.directive("#include <es/values.h>");
  declareNamesakes(units.back(), out);
  for (const bool inHeader : {true, false}) includeLibraries(units, inHeader, out);
}

void defineStateNames(const Unit &unit, Writer &out) {
  forEachProcedure(unit, out, Directives::Conditionals, [&](const graph::Procedure &procedure) {
    out.directive(fmt::format("#define STATE_{} 0x{:08x}", procedureSuffix(unit, procedure),
                              procedure.states.front().number));
  });
}

} // namespace ecc::emit
