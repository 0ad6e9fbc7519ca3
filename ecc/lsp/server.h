#pragma once

#include "lsp/features.h"

namespace ecc::lsp {

/// One conversation with an editor.
class Server {
public:
  Server(const Options &options, std::FILE *output) : projects_(options), output_(output) {}

  /// Serves one message, whatever it holds. Returns the exit code once the editor has asked for one.
  std::optional<int> take(std::string_view body);

private:
  using Params = const json::Object &;

  /// The file and the offset that a request is about.
  struct Cursor {
    Project &project;
    Resolver resolver;
    std::uint32_t offset = 0;

    std::optional<Symbol> symbol() { return resolver.resolve(resolver.wordAt(offset)); }
  };

  json::Value serve(std::string_view method, Params params, bool isRequest);

  // The state of documents, in server.cpp.
  json::Value initialize(Params params);
  json::Value shutdown(Params params);
  json::Value didOpen(Params params);
  json::Value didChange(Params params);
  json::Value didClose(Params params);
  json::Value didChangeOnDisk(Params params);
  /// Publishes its diagnostics, and then those of the open files that it affects.
  void recheck(const std::string &path);
  void publish(const std::string &path);
  /// The result owns what the diagnostics point into.
  std::unique_ptr<model::Module> check(const std::string &path, Project &project, Diagnostics &diagnostics);
  json::Object toProtocol(const Diagnostic &diagnostic) const;

  // Questions, in requests.cpp.
  json::Value definition(Params params);
  json::Value references(Params params);
  json::Value hover(Params params);
  json::Value completion(Params params);
  json::Value documentSymbols(Params params);
  json::Value workspaceSymbols(Params params);
  json::Value prepareRename(Params params);
  json::Value rename(Params params);
  json::Value codeActions(Params params);

  static std::string pathIn(Params params);
  /// Caught up, once for each message.
  Project &projectOf(const std::string &path);
  const model::Module &moduleAt(const std::string &path);
  Cursor cursorIn(Params params);
  std::vector<std::string> allFiles();
  FileSearch fileSearch();
  std::string uriFor(const SourceFile &file) const;
  json::Object locationOf(Span span) const;

  Projects projects_;
  std::FILE *output_;
  Documents documents_;
  std::uint64_t lastStamp_ = 0;
  /// For each open file, those whose text its diagnostics depend on.
  std::map<std::string, std::set<std::string>> dependencies_;
  std::set<Project *> caughtUp_;
  bool isInitialized_ = false;
  bool isShutDown_ = false;
};

} // namespace ecc::lsp
