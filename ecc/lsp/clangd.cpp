#include "lsp/clangd.h"

#include <utility>

namespace ecc::lsp {
namespace {

using std::chrono::seconds;

/// However busy clangd is, it refuses an unknown method at once. That tells a slow one from one that hangs.
constexpr seconds kQuietBeforeProd(1), kLongestAfterProd(5), kLongestForAnswer(60);

std::vector<std::string> commandFor(const std::string &program) {
  return {program,
          "--background-index=false",
          "--clang-tidy=false",
          "--header-insertion=never",
          "--all-scopes-completion=false",
          "--completion-parse=always",
          "--limit-results=2000",
          "--limit-references=0",
          "--pch-storage=memory",
          "--log=error"};
}

} // namespace

Clangd::Clangd(const std::string &program, Inbox &inbox)
    : process_(commandFor(program), "clangd", ChildProcess::Kind::Piped), reader_([this, &inbox] {
        while (const std::optional<std::string> body = readMessage(process_.output()))
          inbox.post(Peer::Clangd, *body);
        inbox.postEnd(Peer::Clangd);
      }),
      writer_([this] {
        while (true)
          for (const Inbox::Letter &letter : outbox_.take(std::nullopt)) {
            if (letter.isEnd) return;
            writeMessage(process_.input(), {letter.body.data(), letter.body.size()});
          }
      }) {}

Clangd::~Clangd() {
  // It has nothing on disk to tidy up.
  process_.kill();
  outbox_.postEnd(Peer::Clangd);
  writer_.join();
  reader_.join();
}

void Clangd::send(json::Object message) { outbox_.post(Peer::Clangd, bodyOf(std::move(message))); }

void Clangd::notify(llvm::StringRef method, json::Object params) {
  send(json::Object{{"method", method}, {"params", std::move(params)}});
}

void Clangd::request(llvm::StringRef method, json::Object params, Patience patience, Answer answer,
                     std::function<bool()> isWanted) {
  if (requests_.empty()) lastHeard_ = Clock::now();
  requests_[++lastId_] = {Clock::now(), patience, std::move(answer), std::move(isWanted)};
  send(json::Object{{"id", lastId_}, {"method", method}, {"params", std::move(params)}});
}

void Clangd::take(const json::Value &message) {
  lastHeard_ = Clock::now();
  prodded_.reset();
  const auto id = valueAt(message, "id").getAsInteger();
  if (!id || valueAt(message, "method").getAsString()) return;
  if (auto request = requests_.extract(*id); request && request.mapped().answer)
    request.mapped().answer(valueAt(message, "result"), true);
}

bool Clangd::checkTime() {
  const Clock::time_point now = Clock::now();
  std::vector<Answer> ended;
  for (auto &[id, request] : requests_) {
    const bool isLate = request.patience && now >= request.asked + *request.patience;
    if (!request.answer || (!isLate && (!request.isWanted || request.isWanted()))) continue;
    notify("$/cancelRequest", json::Object{{"id", id}});
    ended.push_back(std::exchange(request.answer, nullptr));
  }
  for (const Answer &answer : ended) answer(nullptr, false);
  if (requests_.empty()) return true;
  if (!prodded_ && now >= lastHeard_ + kQuietBeforeProd) {
    prodded_ = now;
    send(json::Object{{"id", ++lastId_}, {"method", "ecc/alive"}});
  }
  return (!prodded_ || now < *prodded_ + kLongestAfterProd) &&
         now < requests_.begin()->second.asked + kLongestForAnswer;
}

std::optional<Clock::time_point> Clangd::nextCheck() const {
  if (requests_.empty()) return std::nullopt;
  std::optional<Clock::time_point> next =
      prodded_ ? *prodded_ + kLongestAfterProd : lastHeard_ + kQuietBeforeProd;
  for (const auto &[id, request] : requests_)
    if (request.answer && request.patience) next = sooner(next, request.asked + *request.patience);
  return next;
}

void Clangd::giveUp() {
  for (const auto &[id, request] : std::exchange(requests_, {}))
    if (request.answer) request.answer(nullptr, false);
}

} // namespace ecc::lsp
