#include "files.h"

#include <es/error.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <io.h>
#elif __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace es::detail {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE *file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Without this, a power cut soon after the rename can leave an empty file under the old one's name.
bool reaches_disk(std::FILE *file) {
  if (std::fflush(file) != 0) return false;
#ifdef _WIN32
  return _commit(_fileno(file)) == 0;
#elif __has_include(<unistd.h>)
  return fsync(fileno(file)) == 0 || errno == EINVAL;
#else
  return true;
#endif
}

} // namespace

std::string read_whole_file(const std::string &path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw Error(last_error().message());
  std::string bytes;
  std::array<char, 16384> block{};
  while (std::feof(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw Error(last_error().message());
  }
  return bytes;
}

void replace_file(const std::string &path, std::string_view bytes) {
  std::error_code error;
  // Renaming onto a link would replace the link rather than its file.
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) throw Error(error.message());
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) throw Error("it is not a regular file");

  std::string temporary;
  File file;
  for (int attempt = 0; !file; ++attempt) {
    temporary = target.string() + ".part" + std::to_string(attempt);
    file.reset(std::fopen(temporary.c_str(), "wbx"));
    if (!file && errno != EEXIST) throw Error(last_error().message());
  }
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                       reaches_disk(file.get()) && std::fclose(file.release()) == 0;
  if (written)
    fs::rename(temporary, target, error);
  else
    error = last_error();
  if (!error) return;
  file.reset();
  std::remove(temporary.c_str());
  throw Error(error.message());
}

} // namespace es::detail
