#include "entities/entity_access.h"
#include <es/shared/files.h>
#include <es/shared/paths.h>
#include <es/shared/text.h>

#include <filesystem>

namespace {

namespace fs = std::filesystem;

/// Where a script's path leads, with links followed. Throws `es::Error` unless that is below the root folder.
std::string confined(const CTFileName &path) {
  const std::string &folder = es::detail::current_core().options.file_root;
  if (folder.empty()) throw es::Error("the host has set no root folder for files");
  std::error_code error;
  const fs::path root = fs::canonical(es::detail::to_path(folder), error);
  if (error) throw es::Error("the root folder " + folder + ": " + error.message());
  const fs::path relative =
      es::detail::to_path(es::detail::with_forward_slashes(path.c_str())).lexically_normal();
  const fs::path whole = fs::weakly_canonical(root / relative, error);
  if (error) throw es::Error(error.message());
  if (relative.has_root_path() ||
      std::mismatch(root.begin(), root.end(), whole.begin(), whole.end()).first != root.end())
    throw es::Error("it is outside the root folder");
  return es::detail::to_text(whole);
}

} // namespace

CTFileStream::~CTFileStream() {
  if (std::uncaught_exceptions() > exceptions_at_creation_) return;
  try {
    Close();
  } catch (const char *problem) { // NOLINT(misc-throw-by-value-catch-by-reference)
    WarningMessage("%s", problem);
  } catch (const es::Error &error) {
    WarningMessage("%s", error.what());
  }
}

void CTFileStream::Open_t(const CTFileName &path) {
  Close();
  try {
    bytes_ = es::detail::read_whole_file(confined(path), std::numeric_limits<SLONG>::max());
  } catch (const es::Error &error) {
    ThrowF_t("cannot open \"%s\": %s", path, error.what());
  }
  description_.PrintF("\"%s\"", path);
  access_ = Access::Read;
}

void CTFileStream::Create_t(const CTFileName &path) {
  Close();
  try {
    destination_ = confined(path);
    std::error_code ignored;
    if (!fs::is_directory(es::detail::to_path(destination_).parent_path(), ignored))
      throw es::Error("its folder does not exist");
  } catch (const es::Error &error) {
    ThrowF_t("cannot create \"%s\": %s", path, error.what());
  }
  description_.PrintF("\"%s\"", path);
  access_ = Access::ReadWrite;
  exceptions_at_creation_ = std::uncaught_exceptions();
}

void CTFileStream::Close() {
  const std::string bytes = std::exchange(bytes_, {});
  position_ = 0;
  if (std::exchange(access_, Access::Closed) != Access::ReadWrite) return;
  try {
    es::detail::replace_file(destination_, bytes);
  } catch (const es::Error &error) {
    ThrowF_t("cannot write %s: %s", description_, error.what());
  }
}

BOOL FileExists(const CTFileName &path) {
  try {
    std::error_code ignored;
    return static_cast<BOOL>(fs::is_regular_file(es::detail::to_path(confined(path)), ignored));
  } catch (const es::Error &) {
    return FALSE;
  }
}
