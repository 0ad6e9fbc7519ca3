#include "lsp/editor.h"

#include "source/utf8.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace ecc::lsp {
namespace {

/// The first version of the protocol had this many kinds of either sort.
constexpr std::int64_t kFirstKinds = 18;

bool knowsKind(const json::Array &kinds, std::int64_t kind) {
  return kind <= kFirstKinds || llvm::is_contained(kinds, json::Value(kind));
}

} // namespace

Abilities::Abilities(const json::Value &capabilities) {
  const auto has = [&](llvm::StringRef path) { return valueAt(capabilities, path) == json::Value(true); };
  const auto takesMarkdown = [&](llvm::StringRef path) {
    return llvm::is_contained(listAt(capabilities, path), json::Value("markdown"));
  };
  showsSymbolTree = has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
  showsMarkdownHover = takesMarkdown("textDocument.hover.contentFormat");
  showsMarkdownCompletion = takesMarkdown("textDocument.completion.completionItem.documentationFormat");
  showsMarkdownSignature =
      takesMarkdown("textDocument.signatureHelp.signatureInformation.documentationFormat");
  showsRelatedPlaces = has("textDocument.publishDiagnostics.relatedInformation");
  takesActionLiterals =
      valueAt(capabilities, "textDocument.codeAction.codeActionLiteralSupport").getAsObject() != nullptr;
  preparesRename = has("textDocument.rename.prepareSupport");
  takesDocumentChanges = has("workspace.workspaceEdit.documentChanges");
  confirmsEdits =
      takesDocumentChanges &&
      valueAt(capabilities, "workspace.workspaceEdit.changeAnnotationSupport").getAsObject() != nullptr;
  watchesFilesOnRequest = has("workspace.didChangeWatchedFiles.dynamicRegistration");
  if (const auto limit = valueAt(capabilities, "textDocument.foldingRange.rangeLimit").getAsInteger())
    mostFolds = static_cast<std::size_t>(*limit);
  symbolKinds = listAt(capabilities, "textDocument.documentSymbol.symbolKind.valueSet");
  completionKinds = listAt(capabilities, "textDocument.completion.completionItemKind.valueSet");
}

std::int64_t Abilities::symbolKind(std::int64_t wanted) const {
  constexpr std::int64_t kClass = 5, kConstant = 14, kEnumMember = 22;
  return knowsKind(symbolKinds, wanted) ? wanted : wanted == kEnumMember ? kConstant : kClass;
}

std::int64_t Abilities::completionKind(std::int64_t wanted) const {
  constexpr std::int64_t kClass = 7, kValue = 12, kFirstOfTypes = 22;
  return knowsKind(completionKinds, wanted) ? wanted : wanted < kFirstOfTypes ? kValue : kClass;
}

Reply::Reply(std::FILE *output, json::Value id)
    : state_(std::make_shared<State>(State{output, std::move(id), false})) {}

void Reply::send(json::Value result) const {
  if (!std::exchange(state_->isSent, true))
    writeMessage(state_->output, bodyOf(json::Object{{"id", state_->id}, {"result", std::move(result)}}));
}

void Reply::refuse(const Refusal &refusal) const {
  if (!std::exchange(state_->isSent, true))
    writeMessage(state_->output,
                 bodyOf(json::Object{
                     {"id", state_->id},
                     {"error", json::Object{{"code", refusal.code}, {"message", asUtf8(refusal.message)}}}}));
}

void Reply::guard(const std::function<void()> &step) const try { step(); } catch (const Refusal &refusal) {
  refuse(refusal);
} catch (const std::exception &error) {
  refuse({Refusal::kInternalError, error.what()});
}

void Editor::notify(llvm::StringRef method, json::Object params) const {
  writeMessage(output_, bodyOf(json::Object{{"method", method}, {"params", std::move(params)}}));
}

void Editor::request(llvm::StringRef method, json::Object params) {
  writeMessage(output_, bodyOf(json::Object{{"id", fmt::format("ecc-{}", ++requests_)},
                                            {"method", method},
                                            {"params", std::move(params)}}));
}

void Editor::show(int type, const std::string &message) const {
  notify("window/showMessage", json::Object{{"type", type}, {"message", asUtf8("ecc: " + message)}});
}

} // namespace ecc::lsp
