#include "lsp/features.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

/// A procedure names what it overrides. A function has the name of one that its class inherits.
bool overrides(Resolver &file, const Symbol &candidate, const Symbol &base) {
  if (candidate.kind != base.kind || candidate.isSameAs(base) || !candidate.isMember()) return false;
  if (candidate.kind == Kind::Function)
    return candidate.name() == base.name() &&
           llvm::any_of(file.membersOf(file.typeAround(candidate.nameToken)),
                        [&](const Symbol &member) { return member.isSameAs(base); });
  for (const model::Procedure &procedure : candidate.module->entityClass->procedures) {
    if (procedure.syntax->name != candidate.nameToken || !procedure.overrides()) continue;
    const std::optional<Symbol> target = file.resolve(file.tokens().span(procedure.syntax->overridden.name));
    return target && target->isSameAs(base);
  }
  return false;
}

} // namespace

std::vector<Symbol> overridesOf(const Symbol &symbol, const FileSearch &search) {
  if (symbol.kind != Kind::Procedure && symbol.kind != Kind::Function) return {};
  std::vector<Symbol> found{symbol};
  // An override may have another name, and be overridden under that.
  for (std::size_t next = 0; next < (symbol.kind == Kind::Procedure ? found.size() : 1); ++next) {
    const Symbol base = found[next];
    search(base.name(), [&](Resolver &file) {
      for (const Symbol &candidate : file.symbolsIn(file.module()))
        if (overrides(file, candidate, base) &&
            llvm::none_of(found, [&](const Symbol &known) { return known.isSameAs(candidate); }))
          found.push_back(candidate);
    });
  }
  found.erase(found.begin());
  return found;
}

} // namespace ecc::lsp
