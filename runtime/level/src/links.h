#pragma once

#include "recipe.h"

#include <unordered_map>

namespace es::level::detail {

/// Fires an input of every entity of a name, some time after an output.
struct Link {
  /// `Trait.Output`, or the name alone for a class's.
  std::string output;
  /// A target name in lower case, or `!self`, `!activator` or `!caller`.
  std::string target;
  /// `Trait.Input`, `.Input` for a class's, or `Input` for whichever the entity has.
  std::string input;
  TIME delay = 0;
};

/// The form in which `MapEntity` holds links.
std::string write_link(const Link &link);
/// Leaves out a line that is malformed.
std::vector<Link> read_links(std::string_view text);

/// `Trait.Name`, or `Name` for what a class has itself.
template <class T> std::string qualified(const T &entry) {
  return entry.trait == nullptr ? entry.name : entry.trait->name + std::string(".") + entry.name;
}

/// Those of the inputs that a link's `input` means.
std::vector<const Input *> select_inputs(std::vector<const Input *> inputs, std::string_view wanted);

/// What links can lead to, by target name in lower case.
using Targets = std::unordered_map<std::string, std::vector<const Recipe *>>;

/// Checks the links of a level.
class LinkReader {
public:
  LinkReader(World &world, const Targets &targets, bool allows_missing, std::string_view file,
             Problems &problems)
      : world_(world), targets_(targets), allows_missing_(allows_missing), file_(file), problems_(problems) {}

  /// `key` is without its `!`. Returns what `write_link` gives for each link that is sound.
  std::string read(const Recipe &source, std::string_view key, std::string_view value, std::size_t line);

  /// The end of a message about a name that no entity has.
  std::string suggest_target(std::string_view name) const;

private:
  void complain(const std::string &cause) { problems_.add({file_, line_}, cause); }
  const Output *find_output(const Recipe &source, std::string_view key);
  bool read_delay(std::string_view &text, Link &link);
  bool read_destination(const Recipe &source, std::string_view text, Link &link);
  std::optional<std::string> find_input(const std::vector<const Recipe *> &recipes, std::string_view owner,
                                        std::string_view name, std::string_view target);
  std::optional<std::string> find_any_input(std::string_view owner, std::string_view name);

  World &world_;
  const Targets &targets_;
  bool allows_missing_;
  std::string_view file_;
  Problems &problems_;
  std::size_t line_ = 0;
  /// By a link's destination as written. Many links to a name that many entities share are checked once.
  std::unordered_map<std::string, std::pair<std::string, std::string>> sound_;
};

} // namespace es::level::detail
