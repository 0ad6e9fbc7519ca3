#include <es/vocabulary/string.h>

#include <es/shared/text.h>

#include <cstdarg>

using es::detail::to_lower;

namespace {

std::size_t clamped(INDEX position, std::size_t size) {
  return std::min(static_cast<std::size_t>(std::max(position, 0)), size);
}

std::size_t name_start(std::string_view path) { return path.find_last_of("/\\") + 1; }

std::size_t extension_start(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return dot == std::string_view::npos || dot < name_start(path) ? path.size() : dot;
}

} // namespace

std::string es::detail::format_list(const char *pattern, std::va_list arguments) {
  std::va_list again;
  va_copy(again, arguments);
  std::string text(static_cast<std::size_t>(std::max(std::vsnprintf(nullptr, 0, pattern, arguments), 0)),
                   '\0');
  std::vsnprintf(text.data(), text.size() + 1, pattern, again);
  va_end(again);
  return text;
}

std::string es::detail::format(const char *pattern, ...) {
  std::va_list arguments;
  va_start(arguments, pattern);
  std::string text = format_list(pattern, arguments);
  va_end(arguments);
  return text;
}

CTString::CTString() noexcept = default;
CTString::CTString(const char *text) : text_(text == nullptr ? "" : text) {}
CTString::CTString(std::string_view text) : text_(text) {}
CTString::CTString(const CTString &other) = default;
CTString::CTString(CTString &&other) noexcept = default;
CTString &CTString::operator=(const CTString &other) = default;
CTString &CTString::operator=(CTString &&other) noexcept = default;
CTString::~CTString() = default;

const char *CTString::c_str() const { return text_.c_str(); }
std::string_view CTString::view() const { return text_; }
INDEX CTString::Length() const { return static_cast<INDEX>(text_.size()); }
void CTString::Clear() { text_.clear(); }

CTString &CTString::operator+=(const CTString &other) {
  text_ += other.text_;
  return *this;
}

bool CTString::operator==(const CTString &other) const { return compare(other.text_) == 0; }
bool CTString::operator==(const char *other) const { return compare(other == nullptr ? "" : other) == 0; }
std::weak_ordering CTString::operator<=>(const CTString &other) const { return compare(other.text_) <=> 0; }
std::weak_ordering CTString::operator<=>(const char *other) const {
  return compare(other == nullptr ? "" : other) <=> 0;
}
BOOL CTString::IsEqualCaseSensitive(const CTString &other) const {
  return static_cast<BOOL>(text_ == other.text_);
}

void CTString::es_format(const char *pattern, ...) {
  std::va_list arguments;
  va_start(arguments, pattern);
  text_ = es::detail::format_list(pattern, arguments);
  va_end(arguments);
}

int CTString::compare(std::string_view other) const {
  const auto [mine, theirs] = std::mismatch(text_.begin(), text_.end(), other.begin(), other.end(),
                                            [](char a, char b) { return to_lower(a) == to_lower(b); });
  const int left = mine == text_.end() ? -1 : static_cast<unsigned char>(to_lower(*mine));
  const int right = theirs == other.end() ? -1 : static_cast<unsigned char>(to_lower(*theirs));
  return left - right;
}

INDEX CTString::ScanF(const char *pattern, ...) const {
  std::va_list arguments;
  va_start(arguments, pattern);
  const int count = std::vsscanf(c_str(), pattern, arguments);
  va_end(arguments);
  return count;
}

BOOL CTString::Matches(const CTString &pattern) const {
  const std::string_view wild = pattern.view();
  std::size_t at = 0;
  std::size_t in_pattern = 0;
  // Only the latest star ever needs to take more, so there is no recursion.
  std::size_t after_star = std::string::npos;
  std::size_t star_took_to = 0;
  while (at < text_.size()) {
    if (in_pattern < wild.size() && wild[in_pattern] == '*') {
      after_star = ++in_pattern;
      star_took_to = at;
    } else if (in_pattern < wild.size() &&
               (wild[in_pattern] == '?' || to_lower(wild[in_pattern]) == to_lower(text_[at]))) {
      ++in_pattern;
      ++at;
    } else if (after_star != std::string::npos) {
      in_pattern = after_star;
      at = ++star_took_to;
    } else {
      return FALSE;
    }
  }
  return static_cast<BOOL>(wild.find_first_not_of('*', in_pattern) == std::string_view::npos);
}

BOOL CTString::HasPrefix(const CTString &prefix) const {
  return static_cast<BOOL>(
      es::detail::equal_ignoring_case(view().substr(0, prefix.text_.size()), prefix.text_));
}

BOOL CTString::RemovePrefix(const CTString &prefix) {
  if (HasPrefix(prefix) == FALSE) return FALSE;
  text_.erase(0, prefix.text_.size());
  return TRUE;
}

INDEX CTString::FindSubstr(const CTString &part) const {
  const std::size_t at = to_lower(text_).find(to_lower(part.text_));
  return at == std::string::npos ? -1 : static_cast<INDEX>(at);
}

BOOL CTString::ReplaceSubstr(const CTString &part, const CTString &replacement) {
  const INDEX at = FindSubstr(part);
  if (at < 0) return FALSE;
  text_.replace(static_cast<std::size_t>(at), part.text_.size(), replacement.text_);
  return TRUE;
}

INDEX CTString::TrimLeft(INDEX count) {
  const std::size_t removed = text_.size() - clamped(count, text_.size());
  text_.erase(0, removed);
  return static_cast<INDEX>(removed);
}

INDEX CTString::TrimRight(INDEX count) {
  const INDEX before = Length();
  text_.resize(clamped(count, text_.size()));
  return before - Length();
}

INDEX CTString::TrimSpacesLeft() {
  return TrimLeft(static_cast<INDEX>(text_.size() -
                                     std::min(text_.find_first_not_of(es::detail::kSpaces), text_.size())));
}

INDEX CTString::TrimSpacesRight() {
  return TrimRight(static_cast<INDEX>(text_.find_last_not_of(es::detail::kSpaces) + 1));
}

void CTString::Split(INDEX position, CTString &before, CTString &after) const {
  // Either result may be this string itself.
  const std::string whole = text_;
  before.text_ = whole.substr(0, clamped(position, whole.size()));
  after.text_ = whole.substr(clamped(position, whole.size()));
}

void CTString::InsertChar(INDEX position, char character) {
  text_.insert(clamped(position, text_.size()), 1, character);
}

void CTString::DeleteChar(INDEX position) {
  if (!text_.empty()) text_.erase(clamped(position, text_.size() - 1), 1);
}

CTFileName CTFileName::FileDir() const { return CTString(view().substr(0, name_start(view()))); }

CTFileName CTFileName::FileName() const {
  return CTString(view().substr(0, extension_start(view())).substr(name_start(view())));
}

CTFileName CTFileName::FileExt() const { return CTString(view().substr(extension_start(view()))); }

CTFileName CTFileName::NoExt() const { return CTString(view().substr(0, extension_start(view()))); }
