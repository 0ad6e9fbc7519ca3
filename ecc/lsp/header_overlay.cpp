#include "lsp/header_overlay.h"

#include "emit/editor_view.h"
#include "lsp/transport.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/Support/FileSystem.h>

namespace ecc::lsp {
namespace {

/// Whether the script's header would hide one that was written by hand, or one of the system's, as that of
/// string.es would.
bool hidesAnother(const std::string &header) {
  std::string problem;
  const std::unique_ptr<SourceFile> existing = SourceFile::read(header, problem);
  return existing ? !isGeneratedCpp(existing->text())
                  : llvm::sys::fs::exists("/usr/include/" + fileName(header));
}

} // namespace

void HeaderOverlay::write(const std::string &path, std::string_view text) {
  int file = -1;
  std::error_code error = llvm::sys::fs::openFileForWrite(path, file);
  if (!error) {
    llvm::raw_fd_ostream stream(file, /*shouldClose=*/true, /*unbuffered=*/true);
    stream << text;
    // clang takes a file of the same size and the same second for unchanged.
    constexpr std::chrono::hours kLongAgo(24 * 365 * 30);
    error = llvm::sys::fs::setLastAccessAndModificationTime(
        file, llvm::sys::TimePoint<>(kLongAgo + std::chrono::seconds(2 * ++writes_)));
    if (stream.has_error()) error = stream.error();
    stream.clear_error();
  }
  if (error) throw ToolchainError(fmt::format("cannot write '{}': {}", path, error.message()));
}

bool HeaderOverlay::update(Project &project, const model::Module &module) {
  const std::string script = canonicalPath(module.path());
  const auto [entry, isNew] = headers_.try_emplace(script);
  Header &header = entry->second;
  if (isNew && !hidesAnother(withoutExtension(script) + ".h")) {
    header.file = joinPath(folder(), fmt::format("{}-{}.h", writes_, withoutExtension(fileName(script))));
    listFile_.clear();
  }
  if (header.file.empty() || (!isNew && header.view->source().text() == module.source->text())) return false;
  const std::unique_ptr<CppView> old = std::exchange(
      header.view, std::make_unique<CppView>(module, emit::emitEditorHeader(project.workspace(), module),
                                             project.settings().target));
  if (old && old->cpp.text() == header.view->cpp.text()) return false;
  write(header.file, header.view->cpp.text());
  return !isNew;
}

void HeaderOverlay::dropRemoved(const Documents &documents) {
  const auto isGone = [&](const auto &entry) {
    return !documents.contains(entry.first) && !llvm::sys::fs::exists(entry.first);
  };
  if (std::erase_if(headers_, isGone) > 0) listFile_.clear();
}

const std::string &HeaderOverlay::listFile() {
  if (!listFile_.empty()) return listFile_;
  json::Array files;
  for (const auto &[script, header] : headers_)
    if (header.view)
      files.push_back(json::Object{{"type", "file"},
                                   {"name", asUtf8(withoutExtension(script) + ".h")},
                                   {"external-contents", asUtf8(header.file)}});
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(json::Object{{"version", 0}, {"roots", std::move(files)}});
  listFile_ = joinPath(folder(), fmt::format("{}.json", writes_));
  write(listFile_, text);
  return listFile_;
}

const CppView *HeaderOverlay::find(const std::string &path) const {
  const std::string name = fileName(path);
  for (const auto &[script, header] : headers_)
    if (header.view && header.file.ends_with(name) && canonicalPath(header.file) == canonicalPath(path))
      return header.view.get();
  const auto beside = path.ends_with(".h") ? headers_.find(withoutExtension(path) + ".es") : headers_.end();
  return beside == headers_.end() ? nullptr : beside->second.view.get();
}

} // namespace ecc::lsp
