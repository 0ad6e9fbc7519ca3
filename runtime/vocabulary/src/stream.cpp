#include "entities/entity_access.h"

#include <bit>
#include <cstring>

namespace {

/// Turns each number from the machine's byte order to little-endian, or back.
void order_bytes(char *bytes, std::size_t size, std::size_t width) {
  if constexpr (std::endian::native == std::endian::big)
    for (std::size_t at = 0; at < size; at += width) std::reverse(bytes + at, bytes + at + width);
}

} // namespace

CChunkID::CChunkID(const char *text) {
  for (int at = 0; at < 4 && text != nullptr && text[at] != '\0'; ++at) text_[at] = text[at];
}

std::string_view CTStream::take(std::int64_t size) {
  if (access_ == Access::Closed) ThrowF_t("cannot read %s: it is not open", description_);
  if (size < 0 || static_cast<std::uint64_t>(size) > bytes_.size() - position_)
    ThrowF_t("cannot read %lld bytes at position %zu of %s, which has %zu", static_cast<long long>(size),
             position_, description_, bytes_.size());
  position_ += size;
  return std::string_view(bytes_).substr(position_ - size, size);
}

void CTStream::Read_t(void *buffer, SLONG size) {
  const std::string_view bytes = take(size);
  bytes.copy(static_cast<char *>(buffer), bytes.size());
}

void CTStream::Write_t(const void *buffer, SLONG size) {
  if (access_ != Access::ReadWrite) ThrowF_t("cannot write %s: it is not open for writing", description_);
  if (size < 0 || size > std::numeric_limits<SLONG>::max() - GetPos_t())
    ThrowF_t("cannot write %d bytes at position %zu of %s", size, position_, description_);
  bytes_.replace(position_, size, static_cast<const char *>(buffer), size);
  position_ += size;
}

void CTStream::Seek_t(SLONG offset, SeekDir origin) {
  long long target = offset;
  if (origin != SD_BEG) target += origin == SD_CUR ? GetPos_t() : GetStreamSize();
  if (target < 0 || target > GetStreamSize())
    ThrowF_t("cannot go to position %lld of %s, which has %zu bytes", target, description_, bytes_.size());
  position_ = target;
}

CChunkID CTStream::GetID_t() {
  CChunkID id;
  Read_t(id.text_, 4);
  return id;
}

CChunkID CTStream::PeekID_t() {
  CChunkID id;
  if (bytes_.size() - position_ >= 4) bytes_.copy(id.text_, 4, position_);
  return id;
}

void CTStream::ExpectID_t(const CChunkID &expected) {
  if (const CChunkID found = GetID_t(); found != expected)
    ThrowF_t("expected the chunk '%s' at position %zu of %s, but found '%s'", expected.c_str(), position_ - 4,
             description_, found.c_str());
}

void CTStream::PutString_t(const char *text) {
  const CTString copy(text);
  Write_t(copy.c_str(), copy.Length());
}

void CTStream::PutLine_t(const char *text) {
  PutString_t(text);
  PutString_t("\n");
}

void CTStream::GetLine_t(CTString &line) {
  if (AtEOF() != FALSE) ThrowF_t("cannot read a line at the end of %s", description_);
  const std::size_t last = std::min(bytes_.find('\n', position_), bytes_.size() - 1);
  std::string_view text = take(static_cast<std::int64_t>(last + 1 - position_));
  if (text.ends_with('\n')) text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  line = CTString(text);
}

CTStream &CTStream::put_numbers(const void *numbers, std::size_t size, std::size_t width) {
  Write_t(numbers, static_cast<SLONG>(size));
  order_bytes(&bytes_[position_ - size], size, width);
  return *this;
}

CTStream &CTStream::get_numbers(void *numbers, std::size_t size, std::size_t width) {
  Read_t(numbers, static_cast<SLONG>(size));
  order_bytes(static_cast<char *>(numbers), size, width);
  return *this;
}

CTStream &CTStream::operator>>(bool &truth) {
  truth = take(1).front() != 0;
  return *this;
}

CTStream &CTStream::operator<<(const CTString &text) {
  *this << text.Length();
  Write_t(text.c_str(), text.Length());
  return *this;
}

CTStream &CTStream::operator>>(CTString &text) {
  ULONG length = 0;
  *this >> length;
  text = CTString(take(length));
  return *this;
}

CTStream &CTStream::operator<<(const CEntityPointer &entity) {
  if (entity == nullptr) return *this << ULONG{0};
  if (entity->GetWorld() != &es::detail::current_core())
    ThrowF_t("cannot write an entity of another world to %s", description_);
  return *this << entity->en_ulID;
}

CTStream &CTStream::operator>>(CEntityPointer &entity) {
  ULONG id = 0;
  *this >> id;
  CEntity *found = id == 0 ? nullptr : es::detail::current_core().entities.find(id);
  if (id != 0 && found == nullptr) ThrowF_t("%s names entity #%u, which does not exist", description_, id);
  entity = found;
  return *this;
}

CTMemoryStream::CTMemoryStream(std::string_view bytes) : CTMemoryStream() { bytes_ = bytes; }

std::string_view CTMemoryStream::view() const { return bytes_; }
