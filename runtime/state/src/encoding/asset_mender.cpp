#include "encoding/asset_mender.h"

#include "saves/identities.h"
#include "world/core.h"

#include <es/shared/text.h>
#include <es/shared/value_text.h>

namespace es::detail {
namespace {

bool is_same_file(std::string_view one, std::string_view other) {
  return equal_ignoring_case(with_forward_slashes(one), with_forward_slashes(other));
}

/// Those of the class and of its bases.
template <class Test>
std::vector<const Component *> components_of(const EntityClass *type, const Test &is_wanted) {
  std::vector<const Component *> found;
  for (; type != nullptr; type = type->base)
    for (const Component &component : type->components)
      if (is_wanted(component)) found.push_back(&component);
  return found;
}

/// What the quoted paths in the text of such a value are of.
std::span<const ComponentKind> kinds_in(std::string_view type_name) {
  static constexpr ComponentKind kKinds[]{ComponentKind::Model, ComponentKind::Texture, ComponentKind::Sound,
                                          ComponentKind::Animation};
  if (type_name == ValueTraits<CModelObject>::name) return {kKinds, 2};
  if (type_name == ValueTraits<CSoundObject>::name) return {kKinds + 2, 1};
  return {kKinds + 3, type_name == ValueTraits<CAnimObject>::name ? 1U : 0U};
}

} // namespace

AssetMender::AssetMender(SaveReader &file, Core &core, NoteTaker &notes)
    : core_(core), notes_(notes), knows_components_(!file.chunk("line").done()) {
  for (ByteReader in = file.chunk("comp"); !in.done();) {
    const EntityClass *owner = find_saved_class(core.registry, file.name(in));
    const std::string_view name = file.name(in);
    const std::string_view path = file.name(in);
    const auto now = components_of(owner, [&](const Component &component) { return component.name == name; });
    if (!now.empty() && !is_same_file(now.front()->path, path))
      moved_.push_back({owner, std::string(path), now.front()});
  }
}

std::string AssetMender::path_for(ComponentKind kind, const std::string &path) const {
  const auto names_it = [&](const Component &component) { return is_same_file(component.path, path); };
  const auto has_moved = [&](const Moved &moved) {
    return moved.component->kind == kind && is_same_file(moved.path, path);
  };
  // Where a class has exchanged two files, each follows its component.
  const auto keeps_it = [&](const Component &component) {
    return names_it(component) && std::ranges::count(moved_, &component, &Moved::component) == 0;
  };
  for (const Moved &moved : moved_)
    if (has_moved(moved) && holder_->derives_from(*moved.owner) && components_of(holder_, keeps_it).empty())
      return with_forward_slashes(moved.component->path);

  std::string problem;
  if (core_.stock.obtain(kind, path, problem) ||
      std::ranges::any_of(core_.registry.classes(), [&](const EntityClass *type) {
        return std::ranges::any_of(type->components, names_it);
      }))
    return path;
  if (const auto moved = std::ranges::find_if(moved_, has_moved); moved != moved_.end())
    return with_forward_slashes(moved->component->path);
  const auto of_its_kind =
      components_of(holder_, [&](const Component &component) { return component.kind == kind; });
  return of_its_kind.size() == 1 && !knows_components_ ? with_forward_slashes(of_its_kind.front()->path) : "";
}

std::string AssetMender::mended(std::string_view type_name, std::string_view text) {
  std::string result;
  for (const ComponentKind kind : kinds_in(type_name)) {
    const std::string_view numbers = text.substr(0, text.find('"'));
    std::string_view rest = text.substr(numbers.size());
    std::string path;
    if (holder_ == nullptr || !take_quoted(rest, path) || path.find('\0') != std::string::npos) break;
    const auto [entry, is_new] = paths_.try_emplace({holder_, kind, path});
    if (is_new && !path.empty()) entry->second = path_for(kind, path);
    const std::string &present = entry->second;
    if (present != path)
      notes_.add(present.empty() ? LoadNote::Kind::Removed : LoadNote::Kind::Converted,
                 formatted("%s of %s", path, holder_->name),
                 present.empty() ? "cannot be loaded and is no component, so it was left out"
                                 : "is " + present + " now");
    result.append(numbers).append(quoted(present));
    text = rest;
  }
  return result.append(text);
}

} // namespace es::detail
