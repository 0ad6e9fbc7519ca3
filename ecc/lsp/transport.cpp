#include "lsp/transport.h"

#include "source/source_file.h"

#include <fmt/format.h>

namespace ecc::lsp {
namespace {

/// Keeps only the end of a long one, which is where a header that follows rubbish would be.
bool readLine(std::FILE *input, std::string &line) {
  constexpr std::size_t kLongest = 4096;
  line.clear();
  for (int c = std::getc(input); c != EOF; c = std::getc(input)) {
    if (c == '\n') return true;
    if (line.size() == kLongest) line.erase(0, kLongest / 2);
    line += static_cast<char>(c);
  }
  return false;
}

[[noreturn]] void refuseMember(llvm::StringRef key, const char *kind) {
  throw Refusal{Refusal::kInvalidParams, fmt::format("'{}' must be {}", key.str(), kind)};
}

} // namespace

std::optional<std::string> readMessage(std::FILE *input) {
  // The largest source, with every byte escaped.
  constexpr std::size_t kLargestBody = 6 * kMaxSourceBytes;
  constexpr llvm::StringLiteral kHeader = "content-length:";
  std::optional<std::size_t> length;
  for (std::string line; readLine(input, line);) {
    const llvm::StringRef text = llvm::StringRef(line).trim();
    if (const std::size_t at = text.rfind_insensitive(kHeader); at != llvm::StringRef::npos) {
      std::size_t value = 0;
      const bool isBad =
          text.substr(at + kHeader.size()).trim().getAsInteger(10, value) || value > kLargestBody;
      length = isBad ? std::nullopt : std::optional(value);
    } else if (text.empty() && length) {
      std::string body(*length, '\0');
      if (std::fread(body.data(), 1, body.size(), input) != body.size()) break;
      return body;
    }
  }
  return std::nullopt;
}

void writeMessage(std::FILE *output, std::string_view body) {
  const std::string whole = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  std::fwrite(whole.data(), 1, whole.size(), output);
  std::fflush(output);
}

std::string bodyOf(json::Object message) {
  message["jsonrpc"] = "2.0";
  std::string body;
  llvm::raw_string_ostream(body) << json::Value(std::move(message));
  return body;
}

const json::Value &valueAt(const json::Value &value, llvm::StringRef path) {
  static const json::Value null = nullptr;
  const json::Value *at = &value;
  for (; at != nullptr && !path.empty(); path = path.split('.').second)
    at = at->getAsObject() == nullptr ? nullptr : at->getAsObject()->get(path.split('.').first);
  return at == nullptr ? null : *at;
}

const json::Array &listAt(const json::Value &value, llvm::StringRef path) {
  static const json::Array none;
  const json::Array *list = valueAt(value, path).getAsArray();
  return list == nullptr ? none : *list;
}

std::string textAt(const json::Value &value, llvm::StringRef path) {
  const auto text = valueAt(value, path).getAsString();
  return text ? text->str() : "";
}

const json::Object &objectIn(const json::Object &object, llvm::StringRef key) {
  const json::Object *member = object.getObject(key);
  if (member == nullptr) refuseMember(key, "an object");
  return *member;
}

std::string stringIn(const json::Object &object, llvm::StringRef key) {
  const auto member = object.getString(key);
  if (!member) refuseMember(key, "a string");
  return member->str();
}

std::uint32_t countIn(const json::Object &object, llvm::StringRef key) {
  const auto member = object.getInteger(key);
  if (!member || *member < 0) refuseMember(key, "a whole number of 0 or more");
  return static_cast<std::uint32_t>(
      std::min<std::int64_t>(*member, std::numeric_limits<std::int32_t>::max()));
}

} // namespace ecc::lsp
