#include <es/chrome_trace.h>

#include <es/inspect.h>
#include <es/world.h>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace es {
namespace {

using detail::formatted;

/// How many bytes the UTF-8 sequence at the start of `text` has, or 0 if it is malformed.
std::size_t utf8_length(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  if (byte(0) < 0xC2 || byte(0) > 0xF4) return 0;
  const std::size_t length = 2 + (byte(0) >= 0xE0 ? 1 : 0) + (byte(0) >= 0xF0 ? 1 : 0);
  for (std::size_t at = 1; at < length; ++at)
    if ((byte(at) & 0xC0) != 0x80) return 0;
  const bool out_of_range = (byte(0) == 0xE0 && byte(1) < 0xA0) || (byte(0) == 0xED && byte(1) > 0x9F) ||
                            (byte(0) == 0xF0 && byte(1) < 0x90) || (byte(0) == 0xF4 && byte(1) > 0x8F);
  return out_of_range ? 0 : length;
}

/// Bytes that are not UTF-8 are taken as Latin-1, since JSON can hold nothing else.
std::string json_string(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const std::size_t length = byte < 0x80 ? 1 : utf8_length(text);
    if (length == 0 || byte < ' ' || byte == '"' || byte == '\\')
      result += formatted("\\u%04x", byte);
    else
      result += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result + '"';
}

} // namespace

ChromeTrace::ChromeTrace(World &world, std::ostream &out) : world_(world), out_(out) {
  out_ << R"({"traceEvents":[)" << '\n'
       << R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"entities"}})";
  for (const CEntity *entity : world.entities()) ChromeTrace::on_transition(*entity, Transition::Start);
  world.set_observer(this);
}

ChromeTrace::~ChromeTrace() {
  world_.set_observer(nullptr);
  for (auto &[id, slices] : tracks_) close(id, slices, 0);
  out_ << "\n]}\n" << std::flush;
}

void ChromeTrace::write(char phase, std::uint32_t track, const std::string &name, const std::string &extra) {
  time_ = std::max<std::int64_t>(
      time_ + 1, std::llround(static_cast<double>(world_.now()) * world_.tick_length() * 1e6));
  out_ << formatted(",\n{\"ph\":\"%c\",\"pid\":1,\"tid\":%u,\"ts\":%lld,\"name\":%s%s}", phase, track,
                    static_cast<long long>(time_), json_string(name), extra);
}

ChromeTrace::Slices &ChromeTrace::track(const CEntity &entity) {
  const auto [entry, is_new] = tracks_.try_emplace(entity.en_ulID);
  if (is_new)
    write('M', entity.en_ulID, "thread_name", R"(,"args":{"name":)" + json_string(title_of(entity)) + "}");
  return entry->second;
}

void ChromeTrace::close(std::uint32_t track, Slices &slices, std::size_t keep) {
  for (; slices.size() > keep; slices.pop_back()) write('E', track, slices.back());
}

void ChromeTrace::on_destroy(const CEntity &entity) {
  close(entity.en_ulID, track(entity), 0);
  write('i', entity.en_ulID, "destroyed", R"(,"s":"t")");
}

void ChromeTrace::on_send(const CEntity &receiver, const CEntityEvent &event) {
  track(receiver);
  write('i', receiver.en_ulID, "queued " + event_name(event), R"(,"s":"t")");
}

void ChromeTrace::on_dispatch(const CEntity &receiver, const CEntityEvent &event) {
  track(receiver);
  write('i', receiver.en_ulID, event_name(event), R"(,"s":"t")");
}

void ChromeTrace::on_transition(const CEntity &entity, Transition transition) {
  if ((entity.GetFlags() & ENF_DELETED) != 0) return;
  Slices wanted;
  std::vector<FrameInfo> stack = stack_of(entity);
  std::reverse(stack.begin(), stack.end());
  for (const FrameInfo &frame : stack) {
    wanted.push_back(frame.procedure);
    if (!frame.awaits.empty()) wanted.push_back(formatted("%s, line %u", frame.awaits, frame.line));
  }
  Slices &open = track(entity);
  auto same = static_cast<std::size_t>(
      std::mismatch(open.begin(), open.end(), wanted.begin(), wanted.end()).first - open.begin());
  // A procedure that is entered again is a new slice, even under the same name.
  if (transition == Transition::Start) same = 0;
  if (transition == Transition::Jump || transition == Transition::Call)
    same = std::min(same, wanted.size() - 1);
  close(entity.en_ulID, open, same);
  for (; same < wanted.size(); ++same) write('B', entity.en_ulID, open.emplace_back(wanted[same]));
}

} // namespace es
