#pragma once

#include "analysis/analysis.h"
#include "lsp/cpp_problems.h"
#include "lsp/cpp_session.h"
#include "lsp/features.h"

#include <deque>

namespace ecc::lsp {

/// What the server knows of one editor's files, and its answers about them. All that can throw throws
/// `Refusal`.
class Server {
public:
  Server(const Options &options, Editor &editor, Inbox &inbox);

  void notice(std::string_view method, const json::Value &params);
  /// The reply may be sent later, when clangd has answered.
  void answer(std::string_view method, const json::Value &params, const Reply &reply);

  bool isShutDown() const { return isShutDown_; }
  CppSession &cpp() { return cpp_; }

private:
  using Params = const json::Value &;

  /// The file and the offset that a request is about.
  struct Cursor {
    std::string path;
    Project &project;
    Resolver resolver;
    std::uint32_t offset = 0;

    std::optional<Symbol> symbol() { return resolver.resolve(resolver.wordAt(offset)); }
  };

  /// A place in a script, in a form that outlasts the text.
  struct Mention {
    std::string path;
    std::uint32_t offset = 0;
    json::Value location = nullptr;
  };

  /// The search for the places that mean one symbol, in which clangd settles the doubtful ones.
  struct Inquiry {
    Mention declaration;
    std::vector<Mention> found;
    std::deque<Mention> doubtful;
    /// Those that clangd could not settle.
    std::vector<Mention> unsettled;
    /// How many scripts that are not open clangd may still be given.
    std::size_t filesLeft = SIZE_MAX;
    std::function<void(Inquiry &)> finish;
  };

  /// It owns what the diagnostics point into. Taking the analysis apart takes time, which can follow their
  /// sending.
  struct Checked {
    std::unique_ptr<model::Module> module;
    std::unique_ptr<Analysis> analysis;
  };

  struct Edit {
    std::uint32_t length = 0;
    json::Object written;
  };
  /// By path and offset. At one offset, an insertion comes before a replacement.
  using Edits = std::map<std::string, std::map<std::pair<std::uint32_t, bool>, Edit>>;

  /// A rename that may want a `[[was]]`.
  struct Renaming {
    std::string path, owner, newName, oldName;
  };

  // The session and the state of documents, in server.cpp.
  void initialize(Params params, const Reply &reply);
  void shutdown(Params params, const Reply &reply);
  void initialized(Params params);
  void didOpen(Params params);
  void didChange(Params params);
  void didClose(Params params);
  void didChangeOnDisk(Params params);
  void didChangeFolders(Params params);
  static std::string pathIn(Params params);
  /// Caught up, once for each message.
  Project &projectOf(const std::string &path);
  const model::Module &moduleAt(const std::string &path);
  Cursor cursorIn(Params params);
  /// The scripts of the workspace, and the one that the message is about.
  std::vector<std::string> allFiles();
  FileSearch fileSearch();
  std::string uriFor(const std::string &path) const;
  json::Object locationOf(Span span) const;

  // Diagnostics and their fixes, in problems.cpp.
  /// Publishes its diagnostics, and then those of the open files that it affects.
  void recheck(const std::string &path);
  void publish(const std::string &path);
  Checked check(const std::string &path, std::string_view text, Project &project, Diagnostics &diagnostics);
  json::Object toProtocol(const Diagnostic &diagnostic) const;
  json::Object withRange(json::Object details, Span span) const;
  /// Those of clangd's, less the ones on a line where ecc has an error.
  std::vector<CppProblems::Problem> cppProblemsIn(const model::Module &module, const Diagnostics &own);
  void takeCppProblems(const std::string &path, const CppView *view, const json::Array &list, bool isGuess);
  void codeActions(Params params, const Reply &reply);
  json::Object actionFor(const QuickFix &fix, const std::string &uri, json::Array diagnostics) const;
  void executeCommand(Params params, const Reply &reply);

  // Questions that ecc answers alone, in requests.cpp.
  void documentSymbols(Params params, const Reply &reply);
  void workspaceSymbols(Params params, const Reply &reply);
  void implementation(Params params, const Reply &reply);
  void colours(Params params, const Reply &reply);
  void folds(Params params, const Reply &reply);
  void formatting(Params params, const Reply &reply);

  // Questions in which clangd has a part, in cpp_requests.cpp.
  void definition(Params params, const Reply &reply);
  void hover(Params params, const Reply &reply);
  void completion(Params params, const Reply &reply);
  void signatureHelp(Params params, const Reply &reply);
  void highlights(Params params, const Reply &reply);
  Clangd::Patience patienceFor(bool hasOwnAnswer) const {
    return hasOwnAnswer ? Clangd::Patience(patience_) : std::nullopt;
  }
  /// The editor's form of a location of clangd's, which is null for one in scaffolding. That of a generated
  /// declaration is the script's, if `isDeclaration`.
  json::Value locate(const json::Value &location, const CppView &asked, bool isDeclaration);
  json::Value locateAll(const CppSession::Answer &answer, bool isDeclaration);
  const model::Module *scriptOfHeader(const std::string &header, const CppView &asked);

  // References and renaming, in references.cpp.
  void references(Params params, const Reply &reply);
  void prepareRename(Params params, const Reply &reply);
  void rename(Params params, const Reply &reply);
  Mention mentionAt(Span span) const;
  std::shared_ptr<Inquiry> startInquiry(const Symbol &symbol, Resolver &home);
  void pursue(const std::shared_ptr<Inquiry> &inquiry, const Reply &reply);
  /// Refuses the edits if they would give a script an error that it does not have now.
  void checkEdits(const Edits &edits);
  void warnOfLeftovers(const std::string &name, const std::vector<Mention> &unsettled, bool isVisibleOutside);

  Editor &editor_;
  Projects projects_;
  Documents documents_;
  CppSession cpp_;
  std::string clangFormat_;
  /// An answer that ecc has, and that clangd could improve, is held back only this long.
  std::chrono::milliseconds patience_{800};
  std::uint64_t lastStamp_ = 0;
  /// How often a text has changed, or has been closed.
  std::uint64_t changes_ = 0;
  /// For each open file, those whose text its diagnostics depend on.
  std::map<std::string, std::set<std::string>> dependencies_;
  std::map<std::string, CppProblems> cppProblems_;
  std::map<std::string, graph::LoweringMemo> memos_;
  std::vector<Renaming> renamings_;
  /// These two are for the present message.
  std::set<Project *> caughtUp_;
  std::string subject_;
  bool isInitialized_ = false;
  bool isShutDown_ = false;
};

/// Makes the editor apply a quick fix, where it takes no edit inside an action.
inline constexpr llvm::StringLiteral kApplyEditCommand = "ecc.applyEdit";

} // namespace ecc::lsp
