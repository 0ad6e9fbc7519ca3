#include "lsp/project.h"

#include "lsp/mending.h"

#include <utility>

namespace ecc::lsp {
namespace {

/// The part of `now` between what it shares with `before` at its start and at its end.
std::pair<std::size_t, std::size_t> changedRange(std::string_view before, std::string_view now) {
  if (before.empty()) return {};
  const std::size_t head = std::ranges::mismatch(before, now).in2 - now.begin();
  const std::size_t tail =
      std::mismatch(now.rbegin(), now.rend() - head, before.rbegin(), before.rend() - head).first -
      now.rbegin();
  return {head, now.size() - tail};
}

} // namespace

Project::Project(Options options, std::vector<std::string> programFiles)
    : options_(std::move(options)), programFiles_(std::move(programFiles)), workspace_(options_.settings) {
  options_.settings.keepsAllTokens = true;
  std::string problem;
  Diagnostics ignored;
  if (const auto file =
          options_.configFile.empty() ? nullptr : SourceFile::read(options_.configFile, problem))
    options_.settings.types.configure(*file, ignored);
}

void Project::catchUp(const Documents &documents, bool looksAtDisk, const std::string &skipped) {
  std::erase_if(edited_, [&](const auto &entry) {
    if (!documents.contains(entry.first)) workspace_.replace(entry.first, nullptr);
    return !documents.contains(entry.first);
  });
  // Not every editor reports files that change behind its back.
  constexpr std::chrono::seconds kLongestTrust(1);
  if (looksAtDisk || std::filesystem::file_time_type::clock::now() - lastLook_ > kLongestTrust) {
    // A file system may round the time of a write down.
    const auto since =
        std::exchange(lastLook_, std::filesystem::file_time_type::clock::now()) - std::chrono::seconds(2);
    for (const std::string &path : workspace_.loadedPaths()) {
      std::error_code gone;
      if (!documents.contains(path) && (std::filesystem::last_write_time(path, gone) >= since || gone))
        workspace_.replace(path, nullptr);
    }
    workspace_.forgetSearches();
  }
  for (const auto &[path, document] : documents) {
    if (path == skipped || edited_[path].stamp == document.stamp) continue;
    Diagnostics ignored;
    adopt(path, document,
          std::make_unique<model::Module>(std::make_unique<SourceFile>(path, document.text),
                                          ParseDepth::Declarations, settings(), ignored));
  }
}

void Project::adopt(const std::string &path, const Document &document,
                    std::unique_ptr<model::Module> module) {
  Edited &state = edited_[path];
  state.stamp = document.stamp;
  state.broken = nullptr;
  if (module->parsed) {
    state.lastSoundText = module->source->text();
    return workspace_.replace(path, std::move(module));
  }
  std::unique_ptr<model::Module> standIn =
      mend(*module->source, changedRange(state.lastSoundText, module->source->text()), settings());
  if (!standIn) {
    Diagnostics ignored;
    standIn = std::make_unique<model::Module>(std::make_unique<SourceFile>(path, state.lastSoundText),
                                              ParseDepth::Declarations, settings(), ignored);
  }
  state.broken = std::move(module);
  workspace_.replace(path, std::move(standIn));
}

std::optional<View> Project::view(const std::string &path) {
  const model::Module *module = workspace_.load(path);
  if (module == nullptr) return std::nullopt;
  const auto state = edited_.find(path);
  return View{state != edited_.end() && state->second.broken ? state->second.broken->tokens : module->tokens,
              *module};
}

} // namespace ecc::lsp
