#include "layers.h"

#include <es/shared/text.h>

#include <unordered_map>

namespace es::level::detail {
namespace {

std::string_view value_of(const Block &block, std::string_view key) {
  const KeyValue *pair = block.find(key);
  return pair == nullptr ? "" : es::detail::trimmed(pair->value);
}

bool is_marked(const Block &block) { return value_of(block, "_tb_layer_omit_from_export") == "1"; }
bool is_layer(const Block &block) { return value_of(block, "_tb_type") == "_tb_layer"; }

} // namespace

void drop_omitted_layers(std::vector<Block> &blocks) {
  if (std::ranges::none_of(blocks, is_marked)) return;
  // Layers and groups share one series of ids. The default layer has none.
  std::unordered_map<std::string_view, std::vector<Block *>> members;
  std::vector<Block *> omitted;
  for (Block &block : blocks) {
    const std::string_view group = value_of(block, "_tb_group");
    if (!is_layer(block) && !block.is_of_class("worldspawn"))
      members[group.empty() ? value_of(block, "_tb_layer") : group].push_back(&block);
    else if (is_marked(block))
      omitted.push_back(&block);
  }
  for (std::size_t index = 0; index < omitted.size(); ++index) {
    const bool is_world = omitted[index]->is_of_class("worldspawn");
    const std::string_view id = is_world ? "" : value_of(*omitted[index], "_tb_id");
    if (id.empty() && !is_world) continue;
    if (const auto found = members.extract(id))
      omitted.insert(omitted.end(), found.mapped().begin(), found.mapped().end());
  }
  for (Block *block : omitted) {
    block->brushes.clear();
    if (!block->is_of_class("worldspawn")) block->line = 0;
  }
  std::erase_if(blocks, [](const Block &block) { return block.line == 0; });
}

} // namespace es::level::detail
