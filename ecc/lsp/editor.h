#pragma once

#include "lsp/transport.h"

#include <functional>
#include <map>
#include <memory>

namespace ecc::lsp {

/// What an editor has said that it can do. Each default is the protocol's.
struct Abilities {
  Abilities() = default;
  explicit Abilities(const json::Value &capabilities);

  /// A kind that the editor has an icon for.
  std::int64_t symbolKind(std::int64_t wanted) const;
  std::int64_t completionKind(std::int64_t wanted) const;

  bool showsSymbolTree = false;
  bool showsMarkdownHover = false;
  bool showsMarkdownCompletion = false;
  bool showsMarkdownSignature = false;
  bool showsRelatedPlaces = false;
  bool takesActionLiterals = false;
  bool preparesRename = false;
  bool takesDocumentChanges = false;
  bool confirmsEdits = false;
  bool watchesFilesOnRequest = false;
  std::optional<std::size_t> mostFolds;
  json::Array symbolKinds, completionKinds;
};

/// The answer that one request is owed. Copies share it, and only the first answer is sent.
class Reply {
public:
  Reply(std::FILE *output, json::Value id);

  void send(json::Value result) const;
  void refuse(const Refusal &refusal) const;
  /// Runs a step of the work, and refuses the request if that throws.
  void guard(const std::function<void()> &step) const;
  bool isSent() const { return state_->isSent; }
  const json::Value &id() const { return state_->id; }

private:
  struct State {
    std::FILE *output;
    json::Value id;
    bool isSent;
  };

  std::shared_ptr<State> state_;
};

/// The other end of the conversation.
class Editor {
public:
  explicit Editor(std::FILE *output) : output_(output) {}

  void notify(llvm::StringRef method, json::Object params) const;
  /// Its answer is not looked at.
  void request(llvm::StringRef method, json::Object params);
  void warn(const std::string &message) const { show(2, message); }
  void inform(const std::string &message) const { show(3, message); }
  Reply replyTo(json::Value id) const { return {output_, std::move(id)}; }

  Abilities abilities;

private:
  void show(int type, const std::string &message) const;

  std::FILE *output_;
  int requests_ = 0;
};

} // namespace ecc::lsp
