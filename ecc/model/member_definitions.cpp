#include "model/member_definitions.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::model {
namespace {

/// `isOperand` tells that a value could stand there too, as in `decltype(m_i)`.
bool isOfClass(const Surroundings &surroundings, std::string_view name, bool isOperand) {
  return llvm::any_of(surroundings.lineage(), [&](const Module *module) {
    const Class &entity = *module->entityClass;
    return entity.nestedTypes.contains(name) ||
           (isOperand && name != entity.name && entity.memberNames.contains(name));
  });
}

} // namespace

std::vector<TokenIndex> namesToQualify(const Surroundings &surroundings,
                                       const syntax::FunctionSignature &signature) {
  const Tokens &tokens = surroundings.module().tokens;
  std::vector<TokenIndex> names;
  for (const TokenRange part : signature.leadingParts) {
    bool isOperand = false;
    for (TokenIndex at = part.begin; at < part.end; ++at) {
      const auto isLeftOut = [&](TokenRange range) { return range.begin <= at && at < range.end; };
      if (tokens.opensAttribute(at))
        at = tokens[at].partner;
      else if (tokens.isAny(at, {"__attribute__", "__declspec"}))
        at = tokens.skip(at + 1) - 1;
      else if (tokens.isAny(at, {"decltype", "<"}))
        isOperand = true;
      else if (tokens.isIdentifier(at) && !tokens.isAny(at - 1, {"::", ".", "->"}) &&
               isOfClass(surroundings, tokens.text(at), isOperand) &&
               llvm::none_of(signature.declarationOnly, isLeftOut))
        names.push_back(at);
    }
    names.push_back(part.end);
  }
  return names;
}

} // namespace ecc::model
