#include "model/library_names.h"

#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace ecc::model {
namespace {

constexpr std::string_view kCollider = "es/scene/Collider";
constexpr std::string_view kShell = "es/shell";

constexpr LibraryName kClasses[]{{"CMovableEntity", "es/scene/MovableEntity"},
                                 {"CMovableModelEntity", "es/scene/MovableModelEntity"},
                                 {"CMovableBrushEntity", "es/scene/MovableBrushEntity"},
                                 {"CPlayerEntity", "es/sync/PlayerEntity"},
                                 {"Collider", kCollider}};

constexpr LibraryName kOthers[]{
    {"GetPhysicsFlags", kCollider},    {"SetPhysicsFlags", kCollider}, {"GetCollisionFlags", kCollider},
    {"SetCollisionFlags", kCollider},  {"SetCollisionBox", kCollider}, {"CCastRay", kCollider},
    {"InflictRangeDamage", kCollider}, {"change_level", kCollider},    {"_pShell", kShell},
    {"CON_GetBuffer", kShell},         {"CON_GetLastLine", kShell},    {"CON_NumberOfLinesAfter", kShell},
    {"gam_iPrecachePolicy", kShell}};

bool hasWord(std::string_view text, std::string_view word) {
  const auto isLetter = [&](std::size_t at) {
    return at < text.size() && (llvm::isAlnum(text[at]) || text[at] == '_');
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
    if (!isLetter(at - 1) && !isLetter(at + word.size())) return true;
  return false;
}

bool isInProcedure(const Module &file, TokenIndex token) {
  const Module &module = file.partAt(token);
  if (!module.entityClass) return false;
  const std::vector<Procedure> &procedures = module.entityClass->procedures;
  const auto next = llvm::partition_point(
      procedures, [&](const Procedure &procedure) { return procedure.syntax->body.range.end <= token; });
  return next != procedures.end() && next->syntax->body.range.begin <= token;
}

} // namespace

std::span<const LibraryName> libraryNames() {
  static constexpr auto kAll = [] {
    std::array<LibraryName, std::size(kClasses) + std::size(kOthers)> all;
    std::ranges::copy(kOthers, std::ranges::copy(kClasses, all.begin()).out);
    return all;
  }();
  return kAll;
}

std::string_view libraryFileOfClass(std::string_view name) {
  for (const LibraryName &entry : kClasses)
    if (entry.name == name) return entry.file;
  return {};
}

bool isLibraryScript(const Module &module) {
  constexpr std::uint32_t kFirstId = 32000;
  const Module &first = *module.parts().front();
  return module.tree.id != kNoToken && first.id >= kFirstId &&
         fileName(parentPath(parentPath(absolutePath(module.path())))) == "es";
}

std::span<const std::string_view> untaggedLibraryClasses() {
  static constexpr std::string_view kNames[]{"CMovableEntity", "CMovableModelEntity", "CMovableBrushEntity",
                                             "CPlayerEntity",  "CPlayerAction",       "CShell"};
  return kNames;
}

std::span<const std::string_view> typesOfLibraryFile(std::string_view file) {
  static constexpr std::string_view kOfCollider[]{"Collider", "PhysicsType", "CCastRay"};
  static constexpr std::string_view kOfShell[]{"CShell"};
  if (file == kCollider) return kOfCollider;
  if (file == kShell) return kOfShell;
  return {};
}

std::vector<LibraryName> mentionedLibraryNames(const Module &module) {
  std::vector<LibraryName> found;
  const auto look = [&](const LibraryName &entry) {
    if (module.source->text().find(entry.name) == std::string_view::npos) return;
    bool isMentioned = false;
    bool inHeader = false;
    for (TokenIndex at = 0; at < module.tokens.size() && !inHeader; ++at) {
      const bool isCpp =
          module.tokens.kind(at) == TokenKind::CppBlock || module.tokens.kind(at) == TokenKind::Directive;
      if (isCpp ? !hasWord(module.tokens.text(at), entry.name) : !module.tokens.is(at, entry.name)) continue;
      isMentioned = true;
      inHeader = !isInProcedure(module, at);
    }
    if (isMentioned) found.push_back({entry.name, entry.file, inHeader});
  };
  llvm::for_each(libraryNames(), look);
  return found;
}

} // namespace ecc::model
