// One image as edits of another.
#include <es/shared/image.h>

#include "images/format.h"

#include <algorithm>

namespace es::detail {
namespace {

/// Each follows a count of records that stay as they are.
enum Edit : std::uint8_t {
  kRemove,
  kInsert,  ///< varint id, and a blob
  kPatch,   ///< pairs of a varint count of bytes that stay and a blob of new ones, up to the record's end
  kReplace, ///< varint counts of bytes that stay at the start and at the end, and a blob between them
};

std::size_t common_start(std::string_view a, std::string_view b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

void write_patch(ByteWriter &out, std::string_view before, std::string_view after) {
  // A gap this short costs less than to start another run.
  constexpr std::size_t kShortestGap = 3;
  for (std::size_t at = 0;;) {
    const std::size_t same = common_start(before.substr(at), after.substr(at));
    out.varint(same);
    at += same;
    if (at == after.size()) return;
    std::size_t end = at;
    for (std::size_t next = at; next < after.size() && next < end + kShortestGap; ++next)
      if (before[next] != after[next]) end = next + 1;
    out.blob(after.substr(at, end - at));
    at = end;
  }
}

void write_replacement(ByteWriter &out, std::string_view before, std::string_view after) {
  const std::size_t head = common_start(before, after);
  before.remove_prefix(head);
  after.remove_prefix(head);
  const std::size_t tail =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
  out.varint(head);
  out.varint(tail);
  out.blob(after.substr(0, after.size() - tail));
}

std::string edited(std::string_view before, Edit edit, ByteReader &in) {
  std::string bytes(before);
  if (edit == kReplace) {
    const std::size_t head = in.at_most(bytes.size(), "the kept start of a record");
    const std::size_t tail = in.at_most(bytes.size() - head, "the kept end of a record");
    return bytes.replace(head, bytes.size() - head - tail, in.blob());
  }
  for (std::size_t at = 0;
       (at += in.at_most(bytes.size() - at, "the kept part of a record")) < bytes.size();) {
    const std::string_view run = in.raw(in.at_most(bytes.size() - at, "the changed part of a record"));
    bytes.replace(std::exchange(at, at + run.size()), run.size(), run);
  }
  return bytes;
}

} // namespace

std::string StateImage::changes_since(const StateImage &earlier) const {
  ByteWriter out;
  for (const auto &[key, shape] : shapes_)
    if (!earlier.shapes_.contains(key)) out.blob(*shape);
  out.blob("");

  std::size_t kept = 0;
  const auto begin = [&](Edit edit) { out.varint(std::exchange(kept, 0) << 2 | edit); };
  ByteReader old_records(earlier.records_.bytes());
  std::optional<ImageRecord> old;
  const auto advance = [&] {
    old = old_records.done() ? std::nullopt : std::optional(ImageRecord(old_records));
  };
  advance();
  for (ByteReader in(records_.bytes()); !in.done();) {
    const ImageRecord record(in);
    for (; old && old->id < record.id; advance()) begin(kRemove);
    if (!old || old->id != record.id) {
      begin(kInsert);
      out.varint(record.id);
      out.blob(record.bytes);
      continue;
    }
    if (old->bytes == record.bytes) {
      ++kept;
    } else if (old->bytes.size() == record.bytes.size()) {
      begin(kPatch);
      write_patch(out, old->bytes, record.bytes);
    } else {
      begin(kReplace);
      write_replacement(out, old->bytes, record.bytes);
    }
    advance();
  }
  for (; old; advance()) begin(kRemove);
  return std::string(out.bytes());
}

StateImage StateImage::with_changes(std::string_view changes) const {
  StateImage result;
  result.shapes_ = shapes_;
  result.records_.reserve(records_.size());
  ByteReader in(changes);
  for (std::string_view shape = in.blob(); !shape.empty(); shape = in.blob())
    result.shapes_.emplace(hash64(shape), std::make_shared<const std::string>(shape));

  ByteReader old_records(records_.bytes());
  const auto take = [&] {
    if (old_records.done()) in.corrupt("it edits a record that is not there");
    return ImageRecord(old_records);
  };
  std::optional<ULONG> last_id;
  const auto put = [&](ULONG id, std::string_view bytes) {
    if (std::exchange(last_id, id) >= id) in.corrupt("its records are out of order");
    result.records_.u32(id);
    result.records_.blob32(bytes);
  };
  const auto keep = [&] {
    const ImageRecord record = take();
    put(record.id, record.bytes);
  };
  while (!in.done()) {
    const std::uint64_t head = in.varint();
    for (std::uint64_t left = head >> 2; left > 0; --left) keep();
    if (const auto edit = static_cast<Edit>(head & 3); edit == kInsert) {
      const auto id = static_cast<ULONG>(in.at_most(~ULONG{0}, "an entity's id"));
      put(id, in.blob());
    } else if (const ImageRecord record = take(); edit != kRemove) {
      put(record.id, edited(record.bytes, edit, in));
    }
  }
  while (!old_records.done()) keep();
  return result;
}

} // namespace es::detail
