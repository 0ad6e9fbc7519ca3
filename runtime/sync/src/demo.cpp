// The file format of demos.
#include "demo_data.h"
#include "input.h"

#include "files.h"

namespace es::sync {
namespace {

using detail::Check;

/// The last two bytes of the mark show up a transfer in text mode.
constexpr detail::Envelope kEnvelope{"demo", "ESDEMO\r\n", kDemoFormatVersion};

void write_check(detail::Writer &out, const Check &check) {
  out.varint(static_cast<std::uint8_t>(check.kind));
  if (check.kind == Check::Kind::None) return;
  out.u32(check.checksum);
  out.blob(check.changes);
}

Check read_check(detail::Reader &in) {
  Check check;
  check.kind =
      static_cast<Check::Kind>(in.at_most(static_cast<std::uint8_t>(Check::Kind::Changes), "a check's kind"));
  if (check.kind == Check::Kind::None) return check;
  check.checksum = in.u32();
  check.changes = in.blob();
  return check;
}

} // namespace

Demo::Demo(detail::DemoData data) : data_(std::make_shared<const detail::DemoData>(std::move(data))) {}

Demo Demo::load(std::span<const std::byte> bytes) {
  detail::Reader in(kEnvelope.open(bytes));
  detail::DemoData data;
  try {
    data.first_tick = in.tick();
    const std::span<const std::byte> start = detail::as_bytes(in.blob());
    data.start.assign(start.begin(), start.end());
    data.checks.push_back(read_check(in));
    if (data.checks.front().kind != Check::Kind::Whole)
      throw detail::Malformed("its start has no whole check");
    while (!in.done()) {
      data.inputs.push_back(detail::read_input(in));
      data.checks.push_back(read_check(in));
    }
  } catch (const detail::Malformed &problem) {
    const std::int64_t tick = data.first_tick + std::ssize(data.checks);
    kEnvelope.corrupt("at tick " + std::to_string(tick) + ", " + problem.what());
  }
  return Demo(std::move(data));
}

Demo Demo::load_file(const std::string &path) {
  try {
    return load(detail::as_bytes(es::detail::read_whole_file(path)));
  } catch (const Error &error) {
    throw Error(path + ": cannot load: " + error.what());
  }
}

std::vector<std::byte> Demo::save() const {
  detail::Writer out;
  out.varint(data_->first_tick);
  out.blob(detail::as_text(data_->start));
  write_check(out, data_->checks.front());
  for (std::size_t index = 0; index < data_->inputs.size(); ++index) {
    detail::write_input(out, data_->inputs[index]);
    write_check(out, data_->checks[index + 1]);
  }
  return kEnvelope.seal(out.bytes());
}

void Demo::save_file(const std::string &path) const {
  try {
    es::detail::replace_file(path, detail::as_text(save()));
  } catch (const Error &error) {
    throw Error(path + ": cannot save: " + error.what());
  }
}

std::int64_t Demo::first_tick() const { return data_->first_tick; }

std::int64_t Demo::last_tick() const { return data_->first_tick + std::ssize(data_->inputs); }

} // namespace es::sync
