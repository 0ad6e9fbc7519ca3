#include <es/shell/console.h>

#include <es/shared/suggestion.h>

#include <es/inspect.h>
#include <es/properties.h>
#include <es/shared/numbers.h>
#include <es/traits.h>

namespace es::shell {
namespace {

using es::detail::equal_ignoring_case;
using es::detail::formatted;
using es::detail::kSpaces;
using es::detail::suggestion;

std::string qualified(const TraitType *trait, const char *name) {
  return trait == nullptr ? name : formatted("%s.%s", trait->name, name);
}

/// What a level calls the entity. It is read from the table, so that this library does not need that one.
std::string target_name_of(const CEntity &entity) {
  const Property *name = find_property(entity, "MapEntity.m_strTargetName");
  return name == nullptr ? "" : std::string(get<CTString>(entity, *name).view());
}

std::string listed_title(const CEntity &entity) {
  const std::string target = target_name_of(entity);
  const bool adds = !target.empty() && target != entity.GetName().view();
  return title_of(entity) + (adds ? " (" + target + ")" : "");
}

/// One line that starts with a command.
class Command {
public:
  Command(Console &console, World &world, std::string_view line)
      : console_(console), world_(world), line_(line) {
    word("a command");
  }

  void help();

  void step() {
    std::int64_t count = 1;
    if (!done() && (!is_number(word("a number of ticks"), count) || count < 0))
      refuse("expected a number of ticks, such as 20");
    finish();
    while (count-- > 0) console_.tick();
  }

  void entities() {
    const std::string wanted = done() ? "" : es::detail::to_lower(word("a part of a name"));
    finish();
    for (const CEntity *entity : world_.entities()) {
      const FLOAT3D &at = entity->GetPlacement().pl_PositionVector;
      const std::vector<FrameInfo> frames = stack_of(*entity);
      if (es::detail::to_lower(listed_title(*entity)).find(wanted) == std::string::npos) continue;
      say(formatted("%s at %g %g %g%s", listed_title(*entity), at(1), at(2), at(3),
                    frames.empty() ? "" : ", in " + frames.front().procedure));
    }
  }

  void stack() {
    const CEntity &subject = entity();
    finish();
    say(es::detail::trimmed(describe(subject)));
  }

  void get() {
    const CEntity &subject = entity();
    const std::vector<const Property *> shown =
        done() ? properties(subject) : std::vector{&property(subject)};
    finish();
    for (const Property *entry : shown)
      say(qualified(entry->trait, entry->name) + " = " + get_text(subject, *entry));
  }

  void set() {
    CEntity &subject = entity();
    const Property &changed = property(subject);
    const std::string value = rest("a value");
    if (const std::string form = check_text(world_.script_world(), changed, value); !form.empty())
      refuse(formatted("%s takes %s", changed.name, form));
    set_text(subject, changed, value);
  }

  void send() {
    CEntity &receiver = entity();
    const EventType &type =
        choose(world_.events(), "event", [](const EventType *event) { return event->name; });
    std::vector<const Field *> fields;
    for (const Field &field : type.fields) fields.push_back(&field);
    std::vector<std::pair<const Field *, std::string>> members;
    while (!done()) {
      const Field &field = choose(fields, "member", [](const Field *member) { return member->name; });
      if (done() || line_[line_.find_first_not_of(kSpaces, end_)] != '=')
        refuse("expected '=' and a value after this");
      end_ = line_.find('=', end_) + 1;
      const std::string &value = members.emplace_back(&field, member_value()).second;
      if (const std::string form = check_text(world_.script_world(), field, value); !form.empty())
        refuse(formatted("%s takes %s", field.name, form));
    }
    send_event(receiver, type, members);
  }

  void fire() {
    CEntity &subject = entity();
    const Input &input = choose(inputs_of(subject.GetClass(), traits_of(subject)), "input",
                                [](const Input *entry) { return qualified(entry->trait, entry->name); });
    finish();
    fire_input(subject, input);
  }

  void save() { save_file(world_, rest("the name of a file")); }

  void load() {
    for (const LoadNote &note : load_file(world_, rest("the name of a file"), console_.load_options).notes)
      say("note: " + note.message);
  }

  void symbols() {
    const std::string prefix = done() ? "" : word("the start of a name");
    finish();
    world_.enter([&] { _pShell->ListSymbols(prefix); });
  }

  void complete() {
    const std::string prefix = done() ? "" : word("the start of a name");
    finish();
    for (const std::string &name : console_.complete(prefix)) say(name);
  }

  void finish() {
    if (done()) return;
    word("");
    refuse("expected the end of the line");
  }

private:
  [[noreturn]] void refuse(const std::string &cause) const {
    throw Error(Problem{1, static_cast<int>(start_) + 1, cause}.message());
  }

  void say(std::string_view text) const {
    world_.enter([&] { CPrintF("%s\n", std::string(text)); });
  }

  bool done() const { return line_.find_first_not_of(kSpaces, end_) == std::string_view::npos; }

  /// A run of characters without a space or `=`, or any text in double quotes.
  std::string word(const char *what) {
    start_ = std::min(line_.find_first_not_of(kSpaces, end_), line_.size());
    if (done()) refuse(formatted("expected %s", what));
    if (line_[start_] != '"') {
      end_ = std::min(line_.find_first_of(" \t\r\n=", start_ + 1), line_.size());
      return std::string(line_.substr(start_, end_ - start_));
    }
    end_ = line_.find('"', start_ + 1) + 1;
    if (end_ == 0) refuse("this quote is never closed");
    return std::string(line_.substr(start_ + 1, end_ - start_ - 2));
  }

  /// A word, or all up to the bracket that closes a struct or a container.
  std::string member_value() {
    if (done() || line_.find_first_of("[{", end_) != line_.find_first_not_of(kSpaces, end_))
      return word("a value");
    end_ = start_ = line_.find_first_not_of(kSpaces, end_);
    bool is_quoted = false;
    for (int depth = 0; end_ < line_.size();) {
      const char next = line_[end_++];
      if (next == '"') is_quoted = !is_quoted;
      if (is_quoted && next == '\\') ++end_;
      if (is_quoted) continue;
      if (next == '[' || next == '{') ++depth;
      if ((next == ']' || next == '}') && --depth == 0)
        return std::string(line_.substr(start_, end_ - start_));
    }
    refuse("this bracket is never closed");
  }

  std::string rest(const char *what) {
    start_ = std::min(line_.find_first_not_of(kSpaces, end_), line_.size());
    const std::string_view text = es::detail::trimmed(line_.substr(start_));
    if (text.empty()) refuse(formatted("expected %s", what));
    const bool is_quoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
    return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
  }

  template <class T> static bool is_number(std::string_view text, T &number) {
    const auto [end, error] = es::detail::read_number(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
  }

  /// By id, with or without `#`, or by a name that only one has.
  CEntity &entity() {
    const std::string name = word("an entity's id or name");
    std::vector<CEntity *> found;
    ULONG id = 0;
    const bool is_id = is_number(std::string_view(name).substr(name.starts_with('#') ? 1 : 0), id);
    for (CEntity *candidate : world_.entities())
      if (is_id ? candidate->en_ulID == id
                : equal_ignoring_case(candidate->GetName().view(), name) ||
                      (!name.empty() && equal_ignoring_case(target_name_of(*candidate), name)))
        found.push_back(candidate);
    if (found.empty()) refuse("there is no entity '" + name + "'; 'entities' lists them");
    if (found.size() > 1) refuse(formatted("%zu entities are named '%s'; give an id", found.size(), name));
    return *found.front();
  }

  const Property &property(const CEntity &owner) {
    const std::size_t before = end_;
    const std::string name = word("a property");
    for (const Property *candidate : properties(owner))
      if (*candidate->label != 0 &&
          (equal_ignoring_case(candidate->label, name) ||
           equal_ignoring_case(qualified(candidate->trait, candidate->label), name)))
        return *candidate;
    end_ = before;
    return choose(properties(owner), "property",
                  [](const Property *entry) { return qualified(entry->trait, entry->name); });
  }

  /// The entry whose name comes next, with or without its trait or its namespace in front.
  template <class T, class Name>
  const T &choose(const std::vector<const T *> &entries, const std::string &noun, const Name &name_of) {
    const std::string name = word(("the name of the " + noun).c_str());
    std::vector<std::string> names;
    for (const T *entry : entries)
      if (equal_ignoring_case(names.emplace_back(name_of(entry)), name) ||
          equal_ignoring_case(entry->name, name))
        return *entry;
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < names.size(); ++index)
      if (equal_ignoring_case(es::detail::unqualified(names[index]), name)) found.push_back(index);
    if (found.size() == 1) return *entries[found.front()];
    if (!found.empty()) refuse("'" + name + "' could mean " + names[found[0]] + " or " + names[found[1]]);
    refuse("there is no " + noun + " '" + name + "'" + suggestion(name, names, "choices"));
  }

  Console &console_;
  World &world_;
  std::string_view line_;
  /// Of the word that was read last.
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

struct Entry {
  std::string_view name;
  const char *arguments;
  const char *purpose;
  void (Command::*run)();
};

constexpr Entry kCommands[]{
    {"step", "[N]", "run one tick, or N", &Command::step},
    {"entities", "[TEXT]", "list the entities, or those with TEXT in their class or name",
     &Command::entities},
    {"stack", "ENTITY", "show what it waits for; an ENTITY is an id or a name", &Command::stack},
    {"get", "ENTITY [PROPERTY]", "show its properties, or one", &Command::get},
    {"set", "ENTITY PROPERTY VALUE", "change a property", &Command::set},
    {"send", "ENTITY EVENT [MEMBER=VALUE]...", "queue an event for the next tick", &Command::send},
    {"fire", "ENTITY INPUT", "run one of its inputs", &Command::fire},
    {"save", "FILE", "save the world", &Command::save},
    {"load", "FILE", "replace the world with a save", &Command::load},
    {"symbols", "[START]", "list the shell's symbols", &Command::symbols},
    {"complete", "[START]", "list the commands and symbols that start so", &Command::complete},
    {"help", "", "show this", &Command::help},
    {"quit", "", "end the run", &Command::finish},
};

void Command::help() {
  finish();
  for (const Entry &entry : kCommands)
    say(formatted("%-36s %s", std::string(entry.name) + " " + entry.arguments, entry.purpose));
  say("Any other line goes to the shell, as in: gam_iPrecachePolicy = 2");
}

} // namespace

Console::Console(World &world) : tick([&world] { world.tick(); }), world_(world) { of(world.script_world()); }

bool Console::execute(std::string_view line) {
  const std::string_view text = es::detail::trimmed(line);
  const std::string_view first = text.substr(0, text.find_first_of(kSpaces));
  // A symbol may have a command's name.
  const bool assigns = es::detail::trimmed(text.substr(first.size())).starts_with('=');
  if (const Entry *entry = std::ranges::find(kCommands, first, &Entry::name);
      entry != std::end(kCommands) && !assigns) {
    Command command(*this, world_, line);
    (command.*entry->run)();
    return first != "quit";
  }
  std::optional<Problem> problem;
  world_.enter([&] { problem = _pShell->Run(line); });
  if (!problem) return true;
  if (problem->cause == "there is no symbol '" + std::string(first) + "'") {
    const std::string near = es::detail::did_you_mean(first, complete(""));
    problem->cause =
        "there is no command or symbol '" + std::string(first) + "'" + (near.empty() ? "; try 'help'" : near);
  }
  throw Error(problem->message());
}

std::vector<std::string> Console::complete(std::string_view prefix) const {
  std::vector<std::string> names = of(world_.script_world()).Complete(prefix);
  for (const Entry &entry : kCommands)
    if (equal_ignoring_case(entry.name.substr(0, prefix.size()), prefix)) names.emplace_back(entry.name);
  std::ranges::sort(names);
  return names;
}

} // namespace es::shell
