#include "emit/editor_view.h"

#include "emit/link_names.h"
#include "emit/native_header.h"
#include "emit/native_tables.h"
#include "emit/native_wiring.h"
#include "emit/straight_procedure.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>

#include <deque>

namespace ecc::emit {
namespace {

/// The units of a file, in which each procedure has only its entry.
class UnsplitFile {
public:
  UnsplitFile(model::Workspace &workspace, const model::Module &file) {
    naming_.outputStem = naming_.includeStem = withoutExtension(absolutePath(file.path()));
    naming_.isForEditor = true;
    Diagnostics ignored;
    for (const model::Module *part : file.parts())
      units_.push_back({surroundings_.emplace_back(workspace, *part, ignored),
                        graphs_.emplace_back(entriesOf(*part)), naming_});
  }

  std::span<const Unit> units() const { return units_; }
  bool isNative() const { return units_.back().settings().target == Target::Native; }
  OutputFile header() const { return isNative() ? nativeHeader(units_) : se1Header(units_.back()); }

private:
  static graph::ClassGraph entriesOf(const model::Module &part) {
    graph::ClassGraph graph;
    if (!part.entityClass) return graph;
    for (const model::Procedure &declaration : part.entityClass->procedures) {
      graph::Procedure &procedure = graph.emplace_back();
      procedure.declaration = &declaration;
      // Any numbers will do that differ, as labels of a `switch` must. That of `Main` is 1.
      procedure.states.emplace_back().number = (part.id << 16) + static_cast<std::uint32_t>(graph.size()) + 1;
    }
    return graph;
  }

  Naming naming_;
  std::deque<model::Surroundings> surroundings_;
  std::deque<graph::ClassGraph> graphs_;
  std::vector<Unit> units_;
};

void defineUnsplitClass(const Unit &unit, bool isNative, const std::set<TokenIndex> &checkedLocals,
                        Writer &out) {
  if (unit.module().tree.classes.size() > 1) defineComponentNames(unit, out);
  if (!unit.module().entityClass->isFreeProcedure()) defineDefaults(unit, out);
  defineFunctions(unit, out);
  if (isNative) {
    defineInputs(unit, out);
    defineHandlers(unit, out);
    requireValues(unit, out);
  }
  forEachProcedure(unit, out, Directives::All, [&](const graph::Procedure &procedure) {
    defineStraightProcedure(unit, *procedure.declaration, checkedLocals, out);
  });
}

} // namespace

OutputFile emitEditorHeader(model::Workspace &workspace, const model::Module &file) {
  return UnsplitFile(workspace, file).header();
}

OutputFile emitEditorView(model::Workspace &workspace, const model::Module &file,
                          const std::set<TokenIndex> &checkedLocals) {
  const UnsplitFile unsplit(workspace, file);
  const std::span<const Unit> units = unsplit.units();
  const Unit &last = units.back();
  const std::span<const Unit> classes = file.entityClass ? units : units.first(0);
  Writer out = startFile(last, ".es.cpp");
  if (unsplit.isNative()) startNativeImplementation(units, out);
  if (file.tree.prologue != kNoToken) out.cppBlock(file.tree.prologue);
  out.insert(unsplit.header());
  for (const Unit &unit : classes) {
    defineComponentNames(unit, out);
    if (unsplit.isNative()) defineStateNames(unit, out);
  }
  if (file.entityClass && !unsplit.isNative())
    out.directive(fmt::format("#define ENTITYCLASS {}", file.entityClass->name));
  writeBlocks(last, out);
  if (unsplit.isNative()) out.line("ES_DETAIL_BEGIN_GENERATED");
  if (!classes.empty()) declareStandIns(out);
  for (const Unit &unit : classes)
    inScope(unit.module().entityClass->syntax->scope, out,
            [&] { defineUnsplitClass(unit, unsplit.isNative(), checkedLocals, out); });
  if (unsplit.isNative()) out.line("ES_DETAIL_END_GENERATED");
  for (const TokenIndex block : file.tree.trailingBlocks) out.cppBlock(block);
  return out.finish();
}

bool isScaffolding(std::string_view name, Target target) {
  const auto starts = [&](std::string_view prefix) { return name.starts_with(prefix); };
  if (target == Target::Native)
    return llvm::any_of(std::array{"es_", "ecc_", "ECC_", "ES_DETAIL_", "ES_GENERATED_"}, starts);
  // Serious Engine has members such as `es_strName`.
  return llvm::any_of(
             std::array{"es_do_", "es_event_of", "es_goes_on", "ecc_", "H0x", "__eeInput", "STATE_CURRENT"},
             starts) ||
         (starts("_") && name.ends_with("_INCLUDED"));
}

} // namespace ecc::emit
