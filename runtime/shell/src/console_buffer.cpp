// What a world keeps for the console: its shell, and the lines that were printed.
#include "symbols.h"

#include <es/shell.h>
#include <es/system.h>

#include <algorithm>
#include <deque>

namespace es::shell {
namespace {

struct Line {
  TIME begun = 0;
  std::string text;
};

/// It belongs to the person at the machine and not to the game, so a load or a rollback leaves it alone.
struct Desk {
  CShell shell;
  std::deque<Line> lines;
  Line open;
};

class ConsoleSystem final : public System {
public:
  static constexpr std::string_view kName = "shell";

  explicit ConsoleSystem(std::shared_ptr<Desk> shared = std::make_shared<Desk>()) : desk(std::move(shared)) {}

  bool outlasts_rollback() const override { return true; }
  std::string_view name() const override { return kName; }
  std::unique_ptr<System> make_fresh() const override { return std::make_unique<ConsoleSystem>(desk); }
  std::function<void()> release_code(const std::function<bool(const void *)> &is_old) override {
    return detail::SymbolTable::of(desk->shell).unbind(is_old);
  }

  void on_print(std::string_view text) override {
    constexpr std::size_t kMostLines = 512;
    constexpr std::size_t kLongestLine = 4096;
    for (const char c : text) {
      if (desk->open.text.empty()) desk->open.begun = CTimer::CurrentTick();
      if (c != '\n') desk->open.text += c;
      if (c != '\n' && desk->open.text.size() < kLongestLine) continue;
      desk->lines.push_back(std::move(desk->open));
      desk->open = {};
      if (desk->lines.size() > kMostLines) desk->lines.pop_front();
    }
  }

  const std::shared_ptr<Desk> desk;
};

Desk &current_desk() { return *use_system<ConsoleSystem>(running_world()).desk; }

} // namespace

CShell &of(CWorld &world) { return use_system<ConsoleSystem>(world).desk->shell; }

CShell *detail::ShellPointer::operator->() const { return &current_desk().shell; }

} // namespace es::shell

CTString es_library::CON_GetBuffer() {
  const es::shell::Desk &desk = es::shell::current_desk();
  std::string text;
  for (const es::shell::Line &line : desk.lines) text += line.text + '\n';
  return CTString(text + desk.open.text);
}

CTString es_library::CON_GetLastLine(INDEX back) {
  const auto &lines = es::shell::current_desk().lines;
  return back < 0 || back >= std::ssize(lines) ? CTString() : CTString(lines.rbegin()[back].text);
}

INDEX es_library::CON_NumberOfLinesAfter(TIME time) {
  return static_cast<INDEX>(std::ranges::count_if(
      es::shell::current_desk().lines, [time](const es::shell::Line &line) { return line.begun > time; }));
}
