// The file format of demos.
#include "demo_data.h"
#include "input.h"

#include <es/shared/files.h>

namespace es::sync {
namespace {

using detail::Check;

/// The last two bytes of the mark show up a transfer in text mode.
constexpr detail::Envelope kEnvelope{"demo", "this is no demo", "ESDEMO\r\n", kDemoFormatVersion};

std::size_t hash_width(const detail::DemoData &demo) { return demo.version == 1 ? 4 : 8; }

void write_check(detail::ByteWriter &out, const Check &check, const detail::DemoData &demo) {
  out.varint(static_cast<std::uint8_t>(check.kind));
  if (check.kind != Check::Kind::None) out.number(check.hash, hash_width(demo));
  if (check.kind == Check::Kind::Whole || check.kind == Check::Kind::Changes) out.blob(check.changes);
}

Check read_check(detail::ByteReader &in, const detail::DemoData &demo) {
  const Check::Kind last = demo.version == 1 ? Check::Kind::Changes : Check::Kind::Hash;
  Check check;
  check.kind = static_cast<Check::Kind>(in.at_most(static_cast<std::uint8_t>(last), "a check's kind"));
  if (check.kind != Check::Kind::None) check.hash = in.number(hash_width(demo));
  if (check.kind == Check::Kind::Whole || check.kind == Check::Kind::Changes) check.changes = in.blob();
  return check;
}

} // namespace

Demo::Demo(detail::DemoData data) : data_(std::make_shared<const detail::DemoData>(std::move(data))) {}

Demo Demo::load(std::span<const std::byte> bytes) {
  const detail::Envelope::Contents contents = kEnvelope.open(bytes);
  detail::ByteReader in(contents.body);
  detail::DemoData data;
  data.version = contents.version;
  try {
    data.first_tick = in.tick();
    const std::span<const std::byte> start = detail::as_bytes(in.blob());
    data.start.assign(start.begin(), start.end());
    data.checks.push_back(read_check(in, data));
    if (data.checks.front().kind != Check::Kind::Whole && data.checks.front().kind != Check::Kind::Hash)
      throw detail::Malformed("its start has no whole check");
    while (!in.done()) {
      data.inputs.push_back(detail::read_input(in));
      data.checks.push_back(read_check(in, data));
    }
  } catch (const detail::Malformed &problem) {
    const std::int64_t tick = data.first_tick + std::ssize(data.checks);
    kEnvelope.corrupt("at tick " + std::to_string(tick) + ", " + problem.what());
  }
  return Demo(std::move(data));
}

Demo Demo::load_file(const std::string &path) {
  try {
    return load(detail::as_bytes(kEnvelope.read_file(path)));
  } catch (const Error &error) {
    throw Error(path + ": cannot load: " + error.what());
  }
}

std::vector<std::byte> Demo::save() const {
  detail::ByteWriter out;
  out.varint(data_->first_tick);
  out.blob(detail::as_text(data_->start));
  write_check(out, data_->checks.front(), *data_);
  for (std::size_t index = 0; index < data_->inputs.size(); ++index) {
    detail::write_input(out, data_->inputs[index]);
    write_check(out, data_->checks[index + 1], *data_);
  }
  detail::Envelope envelope = kEnvelope;
  envelope.version = data_->version;
  return envelope.seal(out.bytes());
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
