#pragma once

#include <es/context.h>

#include <string>
#include <vector>

namespace es::detail {

/// The host's objects, by type.
class Contexts {
public:
  /// Null takes it off.
  void set(const ContextType &type, void *object);
  /// Null if there is none. Fails if the caller has another idea of the type than the host had.
  void *find(const ContextType &type) const;

private:
  /// It holds no pointer to the type, which may be in a library that is unloaded.
  struct Entry {
    std::string name;
    std::size_t size;
    void *object;
  };

  std::vector<Entry> entries_;
};

} // namespace es::detail
