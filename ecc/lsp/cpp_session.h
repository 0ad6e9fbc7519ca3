#pragma once

#include "lsp/clangd.h"
#include "lsp/cpp_commands.h"
#include "lsp/editor.h"
#include "lsp/header_overlay.h"

namespace ecc::lsp {

/// Keeps a clangd in step with the scripts, and asks it about places in them. If clangd is missing, dies or
/// hangs, it tells the editor once, and from then on every question is answered with nothing.
class CppSession {
public:
  struct Answer {
    /// In clangd's terms: its positions are in the view.
    const json::Value &result;
    /// Null if clangd was not asked.
    const CppView *view;
    /// It was asked, but has not answered in time.
    bool isLate;
  };
  struct Question {
    llvm::StringRef method;
    std::string script;
    std::uint32_t offset = 0;
    json::Object params;
    /// With nothing, it waits until clangd answers or counts as hanging.
    Clangd::Patience patience;
  };
  /// Gets clangd's list for the present text of an open script, and whether the options are only a guess.
  using DiagnosticsSink =
      std::function<void(const std::string &script, const CppView *, const json::Array &, bool)>;

  CppSession(Editor &editor, Inbox &inbox, Projects &projects, const Documents &documents,
             DiagnosticsSink sink)
      : editor_(editor), inbox_(inbox), projects_(projects), documents_(documents), sink_(std::move(sink)) {}

  /// The program that the editor's settings name, which comes before that of ecc.toml.
  void setProgram(std::string program) { program_ = std::move(program); }

  /// The view follows once the typing pauses, or before the next question.
  void noteEdit(const std::string &script);
  void noteChangeOnDisk();
  /// Ends the view of a script that is not open in the editor.
  void release(const std::string &script);

  /// The script need not be open. `take` is called once, perhaps at once. A reply that is sent meanwhile, as
  /// that of a cancelled request is, ends the question.
  void ask(Question question, const Reply &reply, std::function<void(const Answer &)> take);
  /// The view or the header that clangd knows by this path, or null.
  const CppView *findView(const std::string &path) const;
  /// The folder of those headers, which no user should be shown, or nothing.
  std::string hiddenFolder() const { return headers_ ? headers_->folder() : ""; }
  bool isRunning() const { return clangd_ != nullptr; }

  void take(const Inbox::Letter &letter);
  /// Does what is due. Views are written only if the server `isIdle`.
  void checkTime(bool isIdle);
  std::optional<Clock::time_point> nextCheck() const;
  /// Ends all questions, and clangd.
  void stop();

private:
  struct OpenView {
    std::shared_ptr<const CppView> view;
    std::int64_t version = 0;
    std::vector<std::string> command;
    bool isGuess = false;
  };

  bool start(const std::string &script);
  void fail(const std::string &problem);
  /// Returns null if there can be no view.
  std::shared_ptr<const CppView> upToDateView(const std::string &script);
  void send(const std::string &script);
  void updateHeaders(Project &project, const model::Module &module, const CppCommand &command);

  Editor &editor_;
  Inbox &inbox_;
  Projects &projects_;
  const Documents &documents_;
  DiagnosticsSink sink_;
  std::string program_;
  bool hasStopped_ = false;
  CppCommands commands_;
  std::optional<HeaderOverlay> headers_;
  /// Shared with a call that is under way, since an answer may stop the session.
  std::shared_ptr<Clangd> clangd_;
  /// By the script's path.
  std::map<std::string, OpenView> views_;
  std::int64_t lastVersion_ = 0;
  /// The scripts whose views are out of date, and when to write those.
  std::set<std::string> stale_;
  Clock::time_point pauseEnd_;
  /// The projects whose headers have all been written since the last change on disk.
  std::set<const Project *> covered_;
};

} // namespace ecc::lsp
