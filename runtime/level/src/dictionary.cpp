// Dictionaries and .edef files.
#include "dictionary.h"

#include "key_values.h"
#include <es/shared/files.h>
#include <es/shared/suggestion.h>

#include <es/shared/paths.h>
#include <es/traits.h>

#include <pugixml.hpp>

#include <filesystem>

namespace es::level::detail {
namespace {

namespace fs = std::filesystem;
using es::detail::equal_ignoring_case;
using es::detail::suggestion;
using es::detail::to_lower;
using es::detail::to_path;
using es::detail::to_text;
using es::detail::trimmed;
using Names = std::initializer_list<std::string_view>;

/// The tree of a file can take 25 times its size.
constexpr std::size_t kLargestXml = std::size_t{16} << 20;

/// Where the lines end in the UTF-8 that pugixml makes of a file, since its offsets are into that.
std::vector<std::size_t> line_ends_of(std::string_view bytes, pugi::xml_encoding encoding) {
  const bool is_big_endian = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
  const std::size_t width = encoding == pugi::encoding_utf8 || encoding == pugi::encoding_latin1         ? 1
                            : encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be ? 2
                                                                                                         : 4;
  std::vector<std::size_t> ends;
  char32_t previous = 0;
  for (std::size_t at = 0, offset = 0; at + width <= bytes.size(); at += width) {
    char32_t unit = 0;
    for (std::size_t index = 0; index < width; ++index)
      unit = unit << 8 | static_cast<unsigned char>(bytes[at + (is_big_endian ? index : width - 1 - index)]);
    if (unit == '\r' || (unit == '\n' && previous != '\r')) ends.push_back(offset);
    const bool is_half_of_pair = width == 2 && unit >> 11 == 0xD800 >> 11;
    offset += unit < 0x80 || encoding == pugi::encoding_utf8 ? 1
              : unit < 0x800 || is_half_of_pair              ? 2
              : unit < 0x10000                               ? 3
                                                             : 4;
    previous = unit;
  }
  return ends;
}

/// One XML file, whose names match in any case.
class Document {
public:
  Document(std::string path, std::string text, Problems &problems)
      : path_(std::move(path)), text_(std::move(text)), problems_(problems) {}

  const std::string &path() const { return path_; }
  std::size_t line_of(pugi::xml_node node) const { return line_at(node.offset_debug()); }
  void complain(pugi::xml_node node, const std::string &cause) {
    problems_.add({path_, line_of(node)}, cause);
  }

  /// Null, and reported, unless the file is one element of this name.
  pugi::xml_node root(std::string_view name) {
    const pugi::xml_parse_result result =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default | pugi::parse_declaration);
    line_ends_ = line_ends_of(text_, result.encoding);
    if (!result) {
      const bool has_curly_quote =
          text_.compare(std::min<std::size_t>(result.offset, text_.size()), 2, "\xE2\x80") == 0;
      problems_.add({path_, line_at(result.offset)}, std::string("this is not valid XML: ") +
                                                         result.description() +
                                                         (has_curly_quote ? "; use straight quotes" : ""));
      return {};
    }
    if (result.encoding == pugi::encoding_utf8 && !may_be_utf8()) return {};
    const std::vector<pugi::xml_node> roots = children(document_, {name});
    if (roots.size() > 1) complain(roots[1], "a file holds only one <" + std::string(name) + ">");
    return roots.empty() ? pugi::xml_node() : roots.front();
  }

  /// Reports and leaves out all others.
  std::vector<pugi::xml_node> children(pugi::xml_node parent, Names allowed) {
    std::vector<pugi::xml_node> result;
    for (const pugi::xml_node child : parent.children()) {
      if (child.type() == pugi::node_declaration) continue;
      if (child.type() != pugi::node_element)
        complain(child, "the text " + shown(trimmed(child.value())) +
                            " means nothing here; values go in attributes");
      else if (std::ranges::count(allowed, to_lower(child.name())) == 0)
        complain(child, "there is no element " + shown(child.name()) + " here" +
                            suggestion(child.name(), allowed, "elements"));
      else
        result.push_back(child);
    }
    return result;
  }

  /// Reports any other, and any that is given twice. The first `required` must be there, or the result is
  /// nothing.
  std::optional<std::map<std::string, std::string>> attributes(pugi::xml_node node, Names allowed,
                                                               std::size_t required) {
    std::map<std::string, std::string> result;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string name = to_lower(attribute.name());
      if (name.starts_with("xmlns") || name.starts_with("xsi:")) continue;
      if (std::ranges::count(allowed, name) == 0)
        complain(node, "<" + std::string(node.name()) + "> has no attribute " + shown(attribute.name()) +
                           suggestion(name, allowed, "attributes"));
      else if (!result.emplace(name, attribute.value()).second)
        complain(node, "the attribute " + shown(name) + " is given twice; remove one");
    }
    for (const std::string_view name : std::span(allowed).first(required)) {
      if (result.contains(std::string(name))) continue;
      complain(node, "<" + std::string(node.name()) + "> needs the attribute " + shown(name));
      return std::nullopt;
    }
    return result;
  }

private:
  /// pugixml takes an encoding that it does not know for UTF-8, which is harmless only for ASCII.
  bool may_be_utf8() {
    const pugi::xml_node first = document_.first_child();
    const std::string_view declared =
        first.type() == pugi::node_declaration ? first.attribute("encoding").value() : "";
    if (declared.empty() || to_lower(declared).starts_with("utf") || text_.starts_with("\xEF\xBB\xBF") ||
        std::ranges::all_of(text_, [](unsigned char c) { return c < 0x80; }))
      return true;
    complain(first,
             "the encoding " + shown(declared) +
                 " cannot be read; save the file as UTF-8, or as ISO-8859-1 declared at its very start");
    return false;
  }

  std::size_t line_at(std::ptrdiff_t offset) const {
    return std::ranges::lower_bound(line_ends_, static_cast<std::size_t>(offset)) - line_ends_.begin() + 1;
  }

  std::string path_;
  std::string text_;
  Problems &problems_;
  std::vector<std::size_t> line_ends_;
  pugi::xml_document document_;
};

class DefinitionReader {
public:
  DefinitionReader(World &world, Document &document, Problems &problems)
      : world_(world), document_(document), writer_(world, recipe_, document.path(), problems) {}

  /// It has no class if that is not known.
  Recipe read(pugi::xml_node entity, const std::string &default_name) {
    auto head = document_.attributes(entity, {"class", "name"}, 1);
    if (!head) return {};
    recipe_.definition = head->contains("name") ? std::string(trimmed(head->at("name"))) : default_name;
    if (recipe_.definition.empty()) document_.complain(entity, "this definition needs a name");
    const std::string_view class_name = trimmed(head->at("class"));
    const auto [type, ambiguity] = find_class(world_, class_name);
    if (!ambiguity.empty()) document_.complain(entity, ambiguity);
    if (type == nullptr)
      document_.complain(entity, "there is no class " + shown(class_name) +
                                     suggestion(class_name, class_names(world_), "classes"));
    if (type == nullptr || !writer_.start(*type, document_.line_of(entity))) return recipe_;

    for (const pugi::xml_node child : document_.children(entity, {"trait", "property", "physics"})) {
      if (equal_ignoring_case(child.name(), "trait")) read_trait(child);
      if (equal_ignoring_case(child.name(), "property")) read_property(child, "");
      if (equal_ignoring_case(child.name(), "physics")) read_physics(child);
    }
    for (const KeyValue &pair : pairs_) writer_.add_trait_of(pair.key);
    for (const KeyValue &pair : pairs_) writer_.set(pair.key, pair.value, pair.line);
    recipe_.physics = recipe_.physics.value_or(PHYSICS_NORMAL);
    return recipe_;
  }

private:
  void read_trait(pugi::xml_node node) {
    const auto attributes = document_.attributes(node, {"name"}, 1);
    const TraitType *trait =
        attributes ? writer_.add_trait(trimmed(attributes->at("name")), document_.line_of(node)) : nullptr;
    for (const pugi::xml_node child : document_.children(node, {"property"}))
      if (trait != nullptr) read_property(child, trait->name + std::string("."));
  }

  void read_property(pugi::xml_node node, const std::string &owner) {
    document_.children(node, {});
    if (const auto attributes = document_.attributes(node, {"name", "value"}, 2))
      pairs_.push_back({owner + std::string(trimmed(attributes->at("name"))), attributes->at("value"),
                        document_.line_of(node)});
  }

  void read_physics(pugi::xml_node node) {
    constexpr std::string_view kTypes[]{"normal", "static", "disabled"};
    document_.children(node, {});
    auto attributes = *document_.attributes(node, {"type", "box"}, 0);
    if (recipe_.physics) document_.complain(node, "a definition has only one <physics>");
    const std::string type = attributes.contains("type") ? to_lower(trimmed(attributes["type"])) : "normal";
    const auto *found = std::ranges::find(kTypes, type);
    if (found == std::end(kTypes))
      document_.complain(node, "there is no physics type " + shown(type) + suggestion(type, kTypes, "types"));
    else
      recipe_.physics = static_cast<PhysicsType>(found - kTypes);
    if (attributes.contains("box"))
      pairs_.push_back({"Collider.Box", attributes["box"], document_.line_of(node)});
  }

  World &world_;
  Document &document_;
  Recipe recipe_;
  RecipeWriter writer_;
  std::vector<KeyValue> pairs_;
};

class DictionaryReader {
public:
  DictionaryReader(World &world, const Options &options, Dictionary &dictionary, Problems &problems)
      : world_(world), options_(options), dictionary_(dictionary), problems_(problems) {}

  void read(Document &document) {
    const pugi::xml_node root = document.root("dictionary");
    if (!root) return;
    document.attributes(root, {}, 0);
    for (const pugi::xml_node child : document.children(root, {"definition", "entity"})) {
      if (equal_ignoring_case(child.name(), "entity")) {
        add(document, child, "");
        continue;
      }
      document.children(child, {});
      const auto attributes = document.attributes(child, {"file"}, 1);
      if (!attributes) continue;
      const std::string path = beside(document.path(), trimmed(attributes->at("file")));
      if (auto text = read_bytes(options_, path, kLargestXml, {document.path(), document.line_of(child)},
                                 problems_)) {
        Document edef(path, std::move(*text), problems_);
        if (const pugi::xml_node entity = edef.root("entity"))
          add(edef, entity, to_text(to_path(path).stem()));
      }
    }
  }

private:
  void add(Document &document, pugi::xml_node entity, const std::string &default_name) {
    Recipe recipe = DefinitionReader(world_, document, problems_).read(entity, default_name);
    if (recipe.definition.empty()) return;
    const std::string key = to_lower(recipe.definition);
    const auto [earlier, is_new] =
        places_.emplace(key, Place{document.path(), document.line_of(entity)}.text());
    if (!is_new)
      return document.complain(entity, shown(recipe.definition) + " is defined already, at " +
                                           earlier->second + "; rename one");
    dictionary_.definitions.emplace(key, std::move(recipe));
  }

  World &world_;
  const Options &options_;
  Dictionary &dictionary_;
  Problems &problems_;
  std::map<std::string, std::string> places_;
};

} // namespace

const Recipe *Dictionary::find(std::string_view name) const {
  const auto found = definitions.find(to_lower(name));
  return found == definitions.end() ? nullptr : &found->second;
}

std::vector<std::string> Dictionary::names() const {
  std::vector<std::string> result;
  result.reserve(definitions.size());
  for (const auto &[key, recipe] : definitions) result.push_back(recipe.definition);
  return result;
}

std::optional<std::string> read_bytes(const Options &options, const std::string &path, std::size_t most,
                                      const Place &asker, Problems &problems) {
  try {
    std::error_code missing;
    // A device or a pipe might never end.
    if (!options.read_file && fs::is_other(to_path(path), missing)) throw Error("it is no regular file");
    std::string bytes = options.read_file ? options.read_file(path) : es::detail::read_whole_file(path, most);
    if (bytes.size() > most) throw Error("it is larger than " + std::to_string(most >> 20) + " MB");
    return bytes;
  } catch (const std::exception &error) {
    problems.add(asker, "cannot read " + (asker.file == path ? "the file" : path) + ": " + error.what());
    return std::nullopt;
  }
}

std::string beside(const std::string &from, std::string_view name) {
  return to_text(
      (to_path(from).parent_path() / to_path(es::detail::with_forward_slashes(name))).lexically_normal());
}

std::shared_ptr<const Dictionary> read_dictionary(World &world, const Options &options,
                                                  const std::string &path, const Place &asker,
                                                  Problems &problems) {
  auto dictionary = std::make_shared<Dictionary>();
  const fs::path root = fs::absolute(to_path(options.root.empty() ? "." : options.root)) / "";
  dictionary->path =
      to_text(fs::absolute(to_path(path)).lexically_normal().lexically_proximate(root.lexically_normal()));
  if (auto text = read_bytes(options, path, kLargestXml, asker, problems)) {
    Document document(path, std::move(*text), problems);
    DictionaryReader(world, options, *dictionary, problems).read(document);
  }
  return dictionary;
}

} // namespace es::level::detail
