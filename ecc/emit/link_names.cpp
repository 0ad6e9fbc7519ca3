#include "emit/link_names.h"

namespace ecc::emit {

std::string_view linkTag(const model::Module &module) {
  return model::isLibraryScript(module) ? "ES_DETAIL_LINK_TAG(\"es\") " : "";
}

void declareNamesakes(const Unit &unit, Writer &out) {
  for (const std::string_view name : model::untaggedLibraryClasses()) {
    if (unit.module().source->text().find(name) == std::string_view::npos) continue;
    const model::Module *owner = unit.surroundings.findOwnGlobal(name);
    if (owner == nullptr) continue;
    const CppNames &cpp = owner->cppNames;
    const bool isOfScript = owner->findClass(name) != nullptr || owner->eventNames.contains(name);
    // Another file's C++ block may be that file's secret, and a mere `class X;` may mean the library's.
    const bool isInCpp = owner == unit.module().file && cpp.types.contains(name) &&
                         !cpp.enums.contains(name) && !cpp.aliases.contains(std::string(name));
    const bool isStruct =
        owner->source->text().find(fmt::format("struct {}", name)) != std::string_view::npos;
    if (isOfScript || isInCpp)
      out.line("{} ES_DETAIL_LINK_TAG(\"own\") {};", isStruct && !isOfScript ? "struct" : "class", name);
  }
}

} // namespace ecc::emit
