#include "lsp/project.h"

#include "model/read_module.h"

#include <utility>

namespace ecc::lsp {

Project::Project(Options options, std::vector<std::string> programFiles)
    : options_(std::move(options)), programFiles_(std::move(programFiles)), workspace_(options_.settings) {
  options_.settings.readsBrokenFiles = true;
  std::string problem;
  Diagnostics ignored;
  if (const auto file =
          options_.configFile.empty() ? nullptr : SourceFile::read(options_.configFile, problem))
    options_.settings.types.configure(*file, ignored);
}

void Project::catchUp(const Documents &documents, bool looksAtDisk, const std::string &skipped) {
  std::erase_if(adoptedStamps_, [&](const auto &entry) {
    if (!documents.contains(entry.first)) workspace_.replace(entry.first, nullptr);
    return !documents.contains(entry.first);
  });
  // Not every editor reports files that change behind its back.
  constexpr std::chrono::seconds kLongestWithoutLook(1);
  if (looksAtDisk || std::filesystem::file_time_type::clock::now() - lastLook_ > kLongestWithoutLook) {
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
    if (path == skipped || adoptedStamps_[path] == document.stamp) continue;
    Diagnostics ignored;
    adopt(path, document,
          model::readModule(std::make_unique<SourceFile>(path, document.text), ParseDepth::Declarations,
                            settings(), ignored));
  }
}

void Project::adopt(const std::string &path, const Document &document,
                    std::unique_ptr<model::Module> module) {
  adoptedStamps_[path] = document.stamp;
  workspace_.replace(path, std::move(module));
}

} // namespace ecc::lsp
