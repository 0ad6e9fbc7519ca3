#include "encoding/container.h"

#include <es/shared/text.h>

#include <algorithm>

namespace es::detail {

ByteWriter &SaveWriter::chunk(std::string_view id) {
  for (auto &[existing, writer] : chunks_)
    if (existing == id) return writer;
  return chunks_.emplace_back(id, ByteWriter()).second;
}

std::uint32_t SaveWriter::add_string(std::string_view text) {
  strings_.emplace_back(text);
  return static_cast<std::uint32_t>(strings_.size() - 1);
}

void SaveWriter::name(ByteWriter &out, std::string_view text) {
  auto found = string_indices_.find(text);
  if (found == string_indices_.end()) {
    const std::uint32_t index = add_string(text);
    found = string_indices_.emplace(strings_.back(), index).first;
  }
  out.u32(found->second);
}

void SaveWriter::string_value(ByteWriter &out, std::string_view text) {
  if (text.size() > kLongestSharedString)
    out.u32(add_string(text));
  else
    name(out, text);
}

std::vector<std::byte> SaveWriter::finish() const {
  ByteWriter dictionary;
  for (const std::string &text : strings_) dictionary.blob32(text);
  std::deque<ByteWriter> heads;
  std::vector<std::string_view> parts;
  const auto add = [&](std::string_view id, std::string_view bytes) {
    ByteWriter &head = heads.emplace_back();
    head.raw(id);
    head.u32(bytes.size());
    parts.insert(parts.end(), {head.bytes(), bytes});
  };
  add("DICT", dictionary.bytes());
  for (const auto &[id, writer] : chunks_)
    if (writer.size() > 0) add(id, writer.bytes());
  return kSaveEnvelope.seal(parts);
}

SaveReader::SaveReader(std::span<const std::byte> bytes, std::span<const std::string_view> known)
    : name_allowance_(bytes.size() * 256), size_(bytes.size()) {
  ByteReader body(kSaveEnvelope.open(bytes).body, "the save is corrupt: ");
  while (!body.done()) {
    const std::string_view id = body.raw(4);
    const std::string_view content = body.blob32();
    if (id.front() >= 'a' && id.front() <= 'z' && std::ranges::count(known, id) == 0) continue;
    if (id != "DICT" && std::ranges::count(known, id) == 0)
      throw Error("the save needs a newer program, or one with more libraries, to read its chunk " +
                  printable(id));
    if (!chunks_.emplace(id, Chunk{content, "the save is corrupt in chunk " + printable(id) + ": "}).second)
      body.corrupt("it has two chunks " + printable(id));
  }
  for (ByteReader in = chunk("DICT"); !in.done();) strings_.push_back(in.blob32());
  long_string_used_.resize(strings_.size());
}

ByteReader SaveReader::chunk(std::string_view id) const {
  const auto found = chunks_.find(id);
  return found == chunks_.end() ? ByteReader("", "the save is corrupt: ")
                                : ByteReader(found->second.bytes, found->second.context.c_str());
}

std::string_view SaveReader::name(ByteReader &in) {
  const std::string_view text = strings_[in.index(strings_.size(), "string")];
  if (text.size() > name_allowance_) in.corrupt("it repeats a very long name too often");
  name_allowance_ -= text.size();
  return text;
}

std::string_view SaveReader::string_value(ByteReader &in) {
  const std::uint32_t index = in.index(strings_.size(), "string");
  if (strings_[index].size() > kLongestSharedString) {
    if (long_string_used_[index]) in.corrupt("two values share a long string");
    long_string_used_[index] = true;
  }
  return strings_[index];
}

} // namespace es::detail
