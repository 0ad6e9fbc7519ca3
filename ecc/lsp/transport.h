#pragma once

#include <llvm/Support/JSON.h>

#include <cstdio>
#include <optional>

/// The language server.
namespace ecc::lsp {

namespace json = llvm::json;

/// A request that cannot be served. It becomes the reply's error.
struct Refusal {
  static constexpr int kParseError = -32700, kInvalidRequest = -32600, kNoSuchMethod = -32601,
                       kInvalidParams = -32602, kInternalError = -32603, kNotInitialized = -32002,
                       kCancelled = -32800, kContentModified = -32801, kFailed = -32803;

  int code = kFailed;
  std::string message;
};

/// The body of the next message, or nothing at the end of the input. What is no header is passed over, so
/// that the message after a mangled one is found again.
std::optional<std::string> readMessage(std::FILE *input);
void writeMessage(std::FILE *output, std::string_view body);
std::string bodyOf(json::Object message);

/// What a path such as "params.uri" leads to. Where there is nothing of that kind, it is null or empty.
const json::Value &valueAt(const json::Value &value, llvm::StringRef path);
const json::Array &listAt(const json::Value &value, llvm::StringRef path);
std::string textAt(const json::Value &value, llvm::StringRef path);

/// These throw `Refusal` if the member is missing or of another kind.
const json::Object &objectIn(const json::Object &object, llvm::StringRef key);
std::string stringIn(const json::Object &object, llvm::StringRef key);
std::uint32_t countIn(const json::Object &object, llvm::StringRef key);

} // namespace ecc::lsp
