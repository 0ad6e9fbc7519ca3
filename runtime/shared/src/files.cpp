#include <es/shared/files.h>

#include <es/error.h>
#include <es/shared/paths.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace es::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPartSuffix = ".part";

struct CloseFile {
  void operator()(std::FILE *file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

// A part that is being written is told from an abandoned one by what ends with its writer: on Windows an open
// file cannot be removed, and elsewhere the writer holds a lock.
#ifdef _WIN32

File open_to_read(const fs::path &path) { return File(_wfopen(path.c_str(), L"rb")); }

/// Windows' own msvcrt.dll refuses the mode "x".
File create_new(const fs::path &path) {
  const int descriptor =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return nullptr;
  File file(_fdopen(descriptor, "wb"));
  if (!file) _close(descriptor);
  return file;
}

bool claim(std::FILE * /*file*/, const fs::path & /*path*/) { return true; }

void remove_if_abandoned(const fs::path &path) {
  std::error_code in_use;
  fs::remove(path, in_use);
}

std::error_code publish(File &file, const fs::path &part, const fs::path &target) {
  if (_commit(_fileno(file.get())) != 0 || std::fclose(file.release()) != 0) return last_error();
  std::error_code error;
  fs::rename(part, target, error);
  return error;
}

std::error_code sync_folder(const fs::path & /*folder*/) { return {}; }

#else

File open_to_read(const fs::path &path) { return File(std::fopen(path.c_str(), "rb")); }

File create_new(const fs::path &path) { return File(std::fopen(path.c_str(), "wbx")); }

bool has_name(int descriptor, const fs::path &path) {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// Returns false if another writer took the new file for an abandoned one first. Where there are no locks,
/// none is ever taken for that.
bool claim(std::FILE *file, const fs::path &path) {
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 ? has_name(fileno(file), path) : errno != EWOULDBLOCK;
}

void remove_if_abandoned(const fs::path &path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && has_name(descriptor, path)) unlink(path.c_str());
  close(descriptor);
}

/// EINVAL comes from a file system that has nothing to sync.
std::error_code sync_descriptor(int descriptor) {
  return fsync(descriptor) == 0 || errno == EINVAL ? std::error_code() : last_error();
}

/// Without the sync, a power cut soon after the rename can leave an empty file under the old one's name.
std::error_code publish(File &file, const fs::path &part, const fs::path &target) {
  std::error_code error = sync_descriptor(fileno(file.get()));
  if (!error) fs::rename(part, target, error);
  return error;
}

/// Makes a rename outlast a power cut. A folder that may be written but not read cannot be synced.
std::error_code sync_folder(const fs::path &folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return errno == EACCES ? std::error_code() : last_error();
  const std::error_code error = sync_descriptor(descriptor);
  close(descriptor);
  return error;
}

#endif

fs::path folder_of(const fs::path &file) { return file.has_parent_path() ? file.parent_path() : "."; }

void remove_abandoned_parts(const fs::path &target) {
  const std::string prefix = to_text(target.filename()).append(kPartSuffix);
  std::error_code ignored;
  for (fs::directory_iterator entry(folder_of(target), ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    const std::string name = to_text(entry->path().filename());
    if (name.starts_with(prefix) && name.size() > prefix.size() &&
        name.find_first_not_of("0123456789", prefix.size()) == std::string::npos &&
        entry->is_regular_file(ignored))
      remove_if_abandoned(entry->path());
  }
}

} // namespace

std::string read_file_start(const std::string &path, std::uint64_t size) {
  const File file = open_to_read(to_path(path));
  if (!file) throw Error(last_error().message());
  try {
    std::string bytes;
    std::error_code has_no_size;
    if (const std::uint64_t known = fs::file_size(to_path(path), has_no_size); !has_no_size)
      bytes.reserve(std::min(size, known));
    std::array<char, 16384> block{};
    while (std::feof(file.get()) == 0 && bytes.size() < size) {
      const std::size_t wanted = std::min<std::uint64_t>(block.size(), size - bytes.size());
      bytes.append(block.data(), std::fread(block.data(), 1, wanted, file.get()));
      if (std::ferror(file.get()) != 0) throw Error(last_error().message());
    }
    return bytes;
  } catch (const std::bad_alloc &) {
    throw Error("there is not enough memory to read it");
  }
}

std::string read_whole_file(const std::string &path, std::uint64_t most) {
  std::error_code has_no_size;
  if (fs::file_size(to_path(path), has_no_size) <= most || has_no_size)
    if (std::string bytes = read_file_start(path, most + 1); bytes.size() <= most) return bytes;
  throw Error("it has more than " + std::to_string(most) + " bytes");
}

void replace_file(const std::string &path, std::string_view bytes) {
  std::error_code error;
  // Renaming onto a link would replace the link rather than its file.
  const fs::path target = fs::weakly_canonical(to_path(path), error);
  if (error) throw Error(error.message());
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) throw Error("it is not a regular file");
  remove_abandoned_parts(target);

  fs::path part;
  File file;
  for (int attempt = 0; !file; ++attempt) {
    part = fs::path(target).concat(kPartSuffix).concat(std::to_string(attempt));
    file = create_new(part);
    if (!file && errno != EEXIST) throw Error(last_error().message());
    if (file && !claim(file.get(), part)) file.reset();
  }
  if (fs::exists(old)) fs::permissions(part, old.permissions(), error);
  const bool is_written =
      std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() && std::fflush(file.get()) == 0;
  error = is_written ? publish(file, part, target) : last_error();
  file.reset();
  if (error) {
    std::error_code ignored;
    fs::remove(part, ignored);
    throw Error(error.message());
  }
  error = sync_folder(folder_of(target));
  if (error) throw Error("it is in place, but its folder cannot be synced: " + error.message());
}

} // namespace es::detail
