#pragma once

#include "encoding/container.h"
#include "encoding/note_taker.h"

#include <es/reflection.h>

#include <tuple>

namespace es::detail {

class Core;

/// Gives saved models, textures and sounds the paths that their files have now.
class AssetMender {
public:
  /// Reads the chunk `comp`.
  AssetMender(SaveReader &file, Core &core, NoteTaker &notes);

  /// The class of the entity whose values are read next.
  void set_holder(const EntityClass &type) { holder_ = &type; }
  /// Takes the text of a value of the type `type_name`, and reports each path that it replaces. A file that
  /// is missing although a component names it stays, for the load to fail on.
  std::string mended(std::string_view type_name, std::string_view text);

private:
  /// The path of a component that a class had, and the component of that name which it has now.
  struct Moved {
    const EntityClass *owner;
    std::string path;
    const Component *component;
  };

  std::string path_for(ComponentKind kind, const std::string &path) const;

  Core &core_;
  NoteTaker &notes_;
  const EntityClass *holder_ = nullptr;
  bool knows_components_ = false;
  std::vector<Moved> moved_;
  std::map<std::tuple<const EntityClass *, ComponentKind, std::string>, std::string> paths_;
};

} // namespace es::detail
