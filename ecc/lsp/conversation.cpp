// The server's loop. One thread reads the editor's messages and another clangd's, and all work is done here.
#include "driver/signals.h"
#include "lsp/serve_editor.h"
#include "lsp/server.h"
#include "source/json_input.h"

#include <deque>

namespace ecc::lsp {
namespace {

/// It must end with the last message, since nothing can interrupt a read.
void readEditor(Inbox &inbox) {
  while (const std::optional<std::string> body = readMessage(stdin)) {
    inbox.post(Peer::Editor, *body);
    try {
      if (body->find("\"exit\"") != std::string::npos && textAt(parseJson(*body), "method") == "exit") break;
    } catch (const JsonError &) { // NOLINT(bugprone-empty-catch): the loop reports it
    }
  }
  inbox.postEnd(Peer::Editor);
}

class Conversation {
public:
  Conversation(const Options &options, Inbox &inbox) : inbox_(inbox), server_(options, editor_, inbox) {}

  int run() {
    constexpr std::chrono::milliseconds kLookForSignals(250);
    while (!isInterrupted()) {
      // A signal is put off only while there is a temporary folder to remove.
      const std::optional<Clock::time_point> deadline =
          !waiting_.empty()
              ? Clock::now()
              : sooner(server_.cpp().nextCheck(), server_.cpp().hiddenFolder().empty()
                                                      ? std::nullopt
                                                      : std::optional(Clock::now() + kLookForSignals));
      for (const Inbox::Letter &letter : inbox_.take(deadline)) sort(letter);
      // Straight after reading, or the time of the server's own work would count as clangd's silence.
      guard([&] { server_.cpp().checkTime(waiting_.empty()); });
      if (!waiting_.empty()) {
        const Message message = std::move(waiting_.front());
        waiting_.pop_front();
        if (message.method == "exit") return server_.isShutDown() ? 0 : kExitFailure;
        serve(message);
      }
      std::erase_if(owed_, [](const Reply &reply) { return reply.isSent(); });
    }
    return kExitFailure;
  }

private:
  struct Message {
    std::string method;
    json::Value params = nullptr;
    /// A notification has none.
    std::optional<Reply> reply;
    std::optional<Refusal> problem;
  };

  /// For work that has nobody to tell of its failure.
  static void guard(const std::function<void()> &work) try { work(); } catch (const Refusal &refusal) {
    std::fprintf(stderr, "ecc lsp: %s\n", refusal.message.c_str());
  } catch (const std::exception &error) {
    std::fprintf(stderr, "ecc lsp: %s\n", error.what());
  }

  void sort(const Inbox::Letter &letter) try {
    if (letter.peer == Peer::Clangd) return guard([&] { server_.cpp().take(letter); });
    if (letter.isEnd) return waiting_.push_back({"exit", nullptr, std::nullopt, std::nullopt});
    json::Value whole = parseJson({letter.body.data(), letter.body.size()});
    json::Object none;
    json::Object &object = whole.getAsObject() != nullptr ? *whole.getAsObject() : none;
    const json::Value *id = object.get("id");
    const bool hasMethod = static_cast<bool>(object.getString("method"));
    if (!hasMethod && id != nullptr && (object.get("result") != nullptr || object.get("error") != nullptr))
      return;
    Message message{textAt(whole, "method"), nullptr, std::nullopt, std::nullopt};
    if (id != nullptr || !hasMethod)
      message.reply = owed_.emplace_back(
          editor_.replyTo(id != nullptr && (id->getAsString() || id->getAsNumber()) ? *id : nullptr));
    if (!hasMethod)
      message.problem = Refusal{Refusal::kInvalidRequest, "a message must be an object with a 'method'"};
    message.params = std::move(object["params"]);
    if (message.method == "$/cancelRequest" && !message.reply) return cancel(valueAt(message.params, "id"));
    waiting_.push_back(std::move(message));
  } catch (const JsonError &error) {
    waiting_.push_back({"", nullptr, editor_.replyTo(nullptr), Refusal{Refusal::kParseError, error.what()}});
  }

  void cancel(const json::Value &id) const {
    for (const Reply &reply : owed_)
      if (reply.id() == id) reply.refuse({Refusal::kCancelled, "the request was cancelled"});
  }

  void serve(const Message &message) {
    if (!message.reply) return guard([&] { server_.notice(message.method, message.params); });
    if (message.problem) return message.reply->refuse(*message.problem);
    if (!message.reply->isSent())
      message.reply->guard([&] { server_.answer(message.method, message.params, *message.reply); });
  }

  Inbox &inbox_;
  Editor editor_{stdout};
  Server server_;
  std::deque<Message> waiting_;
  std::vector<Reply> owed_;
};

} // namespace
} // namespace ecc::lsp

int ecc::serveEditor(const Options &options) {
  lsp::Inbox inbox;
  std::thread reader(lsp::readEditor, std::ref(inbox));
  const int exitCode = lsp::Conversation(options, inbox).run();
  endIfInterrupted();
  reader.join();
  return exitCode;
}
