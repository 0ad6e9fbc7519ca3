#include "links.h"

#include <es/shared/suggestion.h>

#include <es/shared/numbers.h>
#include <es/traits.h>

#include <array>
#include <charconv>
#include <unordered_set>

namespace es::level::detail {
namespace {

using es::detail::equal_ignoring_case;
using es::detail::suggestion;
using es::detail::to_lower;
using es::detail::trimmed;

/// Takes the part before the separator off the front.
std::string_view take_until(std::string_view &text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

bool parse_delay(std::string_view text, TIME &delay) {
  const auto [end, error] = es::detail::read_number(text.data(), text.data() + text.size(), delay);
  return error == std::errc() && end == text.data() + text.size() && delay >= 0 && std::isfinite(delay);
}

/// Splits `Owner.Name` at its last dot. Without one the first part is empty.
std::pair<std::string_view, std::string_view> split_last(std::string_view text) {
  const std::size_t dot = text.rfind('.');
  if (dot == std::string_view::npos) return {{}, text};
  return {text.substr(0, dot), text.substr(dot + 1)};
}

/// The entries with this name that the owner, if one is given, has. A class's own hides those of its traits.
template <class T>
std::vector<const T *> named(std::vector<const T *> entries, const Recipe &recipe, std::string_view owner,
                             std::string_view name) {
  const bool is_trait = std::ranges::any_of(entries, [&](const T *entry) {
    return entry->trait != nullptr && equal_ignoring_case(entry->trait->name, owner) &&
           equal_ignoring_case(entry->name, name);
  });
  std::erase_if(entries, [&](const T *entry) {
    if (!equal_ignoring_case(entry->name, name)) return true;
    if (is_trait) return entry->trait == nullptr || !equal_ignoring_case(entry->trait->name, owner);
    return !owner.empty() && !recipe.is_called(owner);
  });
  if (!entries.empty() && entries.front()->trait == nullptr) entries.resize(1);
  return entries;
}

template <class T>
std::string suggest(std::string_view written, const std::vector<const T *> &entries, const char *plural) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  std::unordered_set<std::string> seen;
  for (const T *entry : entries)
    if (seen.insert(qualified(*entry)).second) names.push_back(qualified(*entry));
  const std::string near = es::detail::did_you_mean(written, names);
  return near.empty() ? suggestion(split_last(written).second, names, plural) : near;
}

std::string joined(std::string_view owner, std::string_view name) {
  return std::string(owner) + (owner.empty() ? "" : ".") + std::string(name);
}

} // namespace

std::string write_link(const Link &link) {
  std::array<char, 32> delay{};
  std::to_chars(delay.data(), delay.data() + delay.size() - 1, link.delay);
  return link.output + '\t' + link.target + '\t' + link.input + '\t' + delay.data() + '\n';
}

std::vector<Link> read_links(std::string_view text) {
  std::vector<Link> links;
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    Link link;
    for (std::string *part : {&link.output, &link.target, &link.input}) *part = take_until(line, '\t');
    if (parse_delay(line, link.delay)) links.push_back(std::move(link));
  }
  return links;
}

std::vector<const Input *> select_inputs(std::vector<const Input *> inputs, std::string_view wanted) {
  std::erase_if(inputs, [&](const Input *input) {
    if (wanted.find('.') == std::string_view::npos) return !equal_ignoring_case(input->name, wanted);
    return !equal_ignoring_case((input->trait == nullptr ? "." : "") + qualified(*input), wanted);
  });
  if (!inputs.empty() && inputs.front()->trait == nullptr) inputs.resize(1);
  return inputs;
}

std::string LinkReader::read(const Recipe &source, std::string_view key, std::string_view value,
                             std::size_t line) {
  line_ = line;
  const Output *output = find_output(source, key);
  std::string written;
  while (!value.empty()) {
    std::string_view text = trimmed(take_until(value, ';'));
    Link link;
    if (text.empty() || !read_delay(text, link) || !read_destination(source, text, link) || output == nullptr)
      continue;
    link.output = qualified(*output);
    written += write_link(link);
  }
  return written;
}

const Output *LinkReader::find_output(const Recipe &source, std::string_view key) {
  const std::vector<const Output *> all = outputs_of(*source.type, source.traits);
  const auto [owner, name] = split_last(key);
  const std::vector<const Output *> found = named(all, source, owner, name);
  if (found.size() == 1) return found.front();
  if (found.empty())
    problems_.add_unknown({file_, line_}, source.type->name + ("!" + to_lower(key)), [&] {
      return "this entity has no output " + shown(key) + suggest(key, all, "outputs");
    });
  else
    complain("the output " + shown(key) + " is in more than one trait; write '!" + qualified(*found.front()) +
             "'");
  return nullptr;
}

bool LinkReader::read_delay(std::string_view &text, Link &link) {
  const std::size_t space = text.find_last_of(" \t");
  // A target name may hold spaces, but then a dot follows.
  const std::string_view word = text.substr(space + 1);
  const bool ends_in_input = word.find('.') != std::string_view::npos &&
                             word.substr(word.rfind('.') + 1).find_first_of("0123456789") != 0 &&
                             !word.ends_with('.');
  if (space == std::string_view::npos || ends_in_input) return true;
  text = trimmed(text.substr(0, space));
  if (parse_delay(word, link.delay)) return true;
  complain(
      "the delay cannot be " + shown(word) + ": it is a number of seconds, 0 or more" +
      (word.find(',') != std::string_view::npos ? "; a fraction is written with a point" : ", such as 2.0"));
  return false;
}

std::string LinkReader::suggest_target(std::string_view name) const {
  if (!problems_.has_time_to_suggest()) return "";
  std::vector<std::string_view> names;
  names.reserve(targets_.size());
  for (const auto &[known, recipes] : targets_) names.emplace_back(known);
  std::ranges::sort(names);
  return suggestion(name, names, "names");
}

bool LinkReader::read_destination(const Recipe &source, std::string_view text, Link &link) {
  const std::string whole = to_lower(text);
  if (const auto known = sound_.find(whole); known != sound_.end()) {
    std::tie(link.target, link.input) = known->second;
    return true;
  }
  auto [target, name] = split_last(text);
  std::string_view owner;
  if (!targets_.contains(to_lower(target)) && target.find('.') != std::string_view::npos)
    std::tie(target, owner) = split_last(target);
  if (target.empty() || name.empty() || target.find('\t') != std::string_view::npos) {
    complain("the link " + shown(text) +
             " must read 'name.Input' or 'name.Trait.Input', with any delay after it");
    return false;
  }
  link.target = to_lower(target);
  const bool is_self = link.target == "!self" || link.target == "!caller";
  const auto found = targets_.find(link.target);
  if (found == targets_.end() && !is_self && link.target != "!activator") {
    const std::string cause = "no entity is named " + shown(target) + suggest_target(target);
    if (!allows_missing_) {
      complain(cause);
      return false;
    }
    problems_.warn({file_, line_}, cause);
  }
  const std::optional<std::string> input = is_self ? find_input({&source}, owner, name, target)
                                           : found != targets_.end()
                                               ? find_input(found->second, owner, name, target)
                                               : find_any_input(owner, name);
  if (!input) return false;
  link.input = *input;
  if (!is_self && found != targets_.end()) sound_[whole] = {link.target, link.input};
  return true;
}

/// Entities of one name may differ, and it is enough that one has the input.
std::optional<std::string> LinkReader::find_input(const std::vector<const Recipe *> &recipes,
                                                  std::string_view owner, std::string_view name,
                                                  std::string_view target) {
  const Recipe *sample = nullptr;
  std::vector<const Input *> offered;
  for (const Recipe *recipe : recipes) {
    // Its class is not known, which has been reported.
    if (recipe->type == nullptr) return std::nullopt;
    if (sample != nullptr && sample->type == recipe->type && sample->traits == recipe->traits &&
        sample->definition == recipe->definition)
      continue;
    sample = recipe;
    const std::vector<const Input *> inputs = inputs_of(*recipe->type, recipe->traits);
    offered.insert(offered.end(), inputs.begin(), inputs.end());
    const std::vector<const Input *> found = named(inputs, *recipe, owner, name);
    if (found.empty()) continue;
    if (found.front()->trait == nullptr) return (owner.empty() ? "" : ".") + std::string(found.front()->name);
    return found.size() > 1 || owner.empty() ? found.front()->name : qualified(*found.front());
  }
  complain((target.empty() ? "no class or trait has the input " : shown(target) + " has no input ") +
           shown(joined(owner, name)) + suggest(joined(owner, name), offered, "inputs"));
  return std::nullopt;
}

std::optional<std::string> LinkReader::find_any_input(std::string_view owner, std::string_view name) {
  std::vector<Recipe> recipes;
  for (const EntityClass *type : world_.classes()) recipes.push_back({type, world_.traits(), {}, {}, {}});
  std::vector<const Recipe *> all;
  all.reserve(recipes.size());
  for (const Recipe &recipe : recipes) all.push_back(&recipe);
  return find_input(all, owner, name, "");
}

} // namespace es::level::detail
