#include "emit/class_parts.h"
#include "emit/declaration_emitter.h"
#include "emit/native_header.h"
#include "emit/native_procedure.h"
#include "emit/native_tables.h"
#include "emit/native_wiring.h"
#include "source/paths.h"

namespace ecc::emit {
namespace {

void defineClass(const Unit &unit, Writer &out) {
  // Two classes of a file may use one name for different components.
  if (unit.module().tree.classes.size() > 1) defineComponentNames(unit, out);
  if (!unit.module().entityClass->isFreeProcedure()) defineDefaults(unit, out);
  defineFunctions(unit, out);
  defineInputs(unit, out);
  defineHandlers(unit, out);
  defineHidingMacro(unit, out);
  forEachProcedure(unit, out, Directives::All,
                   [&](const graph::Procedure &procedure) { defineNativeProcedure(unit, procedure, out); });
}

OutputFile implementation(std::span<const Unit> units) {
  const Unit &last = units.back();
  const model::Module &module = last.module();
  Writer out = startFile(last, ".cpp");
  startNativeImplementation(units, out);
  if (module.tree.prologue != kNoToken) out.cppBlock(module.tree.prologue);
  out.directive(fmt::format("#include \"{}.h\"", fileName(last.naming.outputStem)));
  const std::span<const Unit> classes = module.entityClass ? units : units.first(0);
  for (const Unit &unit : classes) {
    defineComponentNames(unit, out);
    defineStateNames(unit, out);
  }
  writeBlocks(last, out);
  // Scripts are full of habits that are harmless and that ecc's own rewriting makes worse.
  out.line("ES_DETAIL_BEGIN_GENERATED");
  for (const Unit &unit : classes)
    inScope(unit.module().entityClass->syntax->scope, out, [&] { defineClass(unit, out); });
  for (const Unit &unit : units) defineNativeTables(unit, out);
  out.line("ES_DETAIL_END_GENERATED");
  for (const TokenIndex block : module.tree.trailingBlocks) out.cppBlock(block);
  return out.finish();
}

std::string libraryEntry(const std::string &catalog) {
  return fmt::format(
      "\n#ifdef ES_RELOADABLE\n#include <es/detail/library_entry.h>\n\n"
      "void es_library_entry(es::detail::LibraryEntry *es_entry) {{\n"
      "  *es_entry = {{&{}, es::detail::runtime_identity(), &es::detail::library_mark}};\n}}\n#endif\n",
      catalog);
}

} // namespace

std::vector<OutputFile> emitNative(std::span<const Unit> units) {
  // A braced list would copy each text.
  std::vector<OutputFile> files;
  files.push_back(implementation(units));
  files.push_back(nativeHeader(units));
  return files;
}

std::string textOfStart(std::string_view start) {
  return fmt::format("{}#include <es/detail/warm_{}.h>\n", kBanner, start);
}

std::vector<OutputFile> emitStarts(std::span<const model::Module *const> modules, const std::string &stem) {
  std::vector<OutputFile> files;
  for (const std::string_view start : {kClassicStart, kModernStart}) {
    const bool isUsed =
        std::ranges::any_of(modules, [&](const model::Module *module) { return startOf(*module) == start; });
    files.push_back({fmt::format("{}_{}.cpp", stem, start), isUsed ? textOfStart(start) : kBanner});
  }
  return files;
}

std::vector<OutputFile> emitCatalog(std::span<const model::Module *const> modules, const std::string &name,
                                    const std::string &stem) {
  std::string declarations;
  std::string entries;
  for (const model::Module *file : modules)
    for (const model::Module *module : file->parts()) {
      const std::string unique = uniqueName(*module);
      if (unique.empty()) continue;
      declarations += fmt::format("extern const es::Module es_module_{};\n", unique);
      entries += fmt::format("  &es_module_{},\n", unique);
    }
  return {
      {stem + ".cpp",
       fmt::format(
           "{}#include \"{}.h\"\n\n{}\nstatic const es::Module *const modules[] = {{\n{}  nullptr,\n}};\n"
           "constinit const es::Catalog {}{{modules}};\n{}",
           kBanner, fileName(stem), declarations, entries, name, libraryEntry(name))},
      {stem + ".h",
       fmt::format(
           "{}#pragma once\n#include <es/catalog.h>\n\nES_DETAIL_BEGIN_EXPORT\nextern const es::Catalog {};\n"
           "ES_DETAIL_END_EXPORT\n",
           kBanner, name)}};
}

} // namespace ecc::emit
