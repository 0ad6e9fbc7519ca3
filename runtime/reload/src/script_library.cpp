#include "script_library.h"

#include "platform.h"

#include <es/detail/library_entry.h>
#include <es/result.h>
#include <es/shared/files.h>
#include <es/shared/paths.h>
#include <es/vocabulary/string.h>

#include <array>
#include <atomic>
#include <fstream>
#include <random>

namespace es::detail {
namespace {

namespace fs = std::filesystem;

/// Beside the library a copy finds the same neighbours, and the temporary folder may forbid running code.
std::array<fs::path, 2> folders_for_copies(const fs::path &path) {
  std::error_code ignored;
  return {fs::absolute(path, ignored).parent_path(), fs::temp_directory_path(ignored)};
}

std::string start_of_copies(const fs::path &path) { return to_text(path.stem()) + ".loaded-"; }

/// Each has a new name, since a loader takes a name that it knows for the library that it has.
fs::path write_copy(const fs::path &path, std::string_view bytes) {
  static std::atomic<unsigned> count = 0;
  const fs::path name = to_path(formatted("%s%08x-%u%s", start_of_copies(path), std::random_device()(),
                                          ++count, to_text(path.extension())));
  for (const fs::path &folder : folders_for_copies(path)) {
    if (folder.empty()) continue;
    std::ofstream file(folder / name, std::ios::binary);
    file << bytes;
    file.close();
    if (file) return folder / name;
    std::error_code ignored;
    fs::remove(folder / name, ignored);
  }
  throw Error("no copy of it can be written, beside it or in the temporary folder");
}

/// GNU ld writes the header last.
bool lacks_a_part(std::string_view start, std::uint64_t size) {
  return start.empty() || start.front() == '\0' || platform::is_cut_short(start, size);
}

} // namespace

bool ScriptLibrary::is_unfinished(const fs::path &path) {
  constexpr std::uint64_t kHeaderSize = 64;
  const Result<bool> answer =
      attempt([&] { return lacks_a_part(read_file_start(to_text(path), kHeaderSize), fs::file_size(path)); });
  // On Windows, a file that is being written may not be readable.
  return !answer || *answer;
}

ScriptLibrary::ScriptLibrary(const fs::path &path) {
  constexpr std::uint64_t kLargest = std::uint64_t{4} << 30;
  const std::string bytes = read_whole_file(to_text(path), kLargest);
  if (lacks_a_part(bytes, bytes.size())) throw Error("the file is incomplete");
  copy_ = write_copy(path, bytes);
  try {
    handle_ = platform::open_library(copy_);
    find_catalog();
  } catch (...) {
    close();
    throw;
  }
}

void ScriptLibrary::find_catalog() {
  void *function = platform::find_symbol(handle_, "es_library_entry");
  if (function == nullptr)
    throw Error("it has no catalog; make it with add_entity_sources() on a MODULE library");
  base_ = platform::base_of(function);
  LibraryEntry entry{};
  reinterpret_cast<decltype(&es_library_entry)>(function)(&entry);
  if (entry.runtime != runtime_identity())
    throw Error("it does not use this program's runtime; give add_entity_sources() this program as its HOST");
  if (!contains(entry.mark))
    throw Error("it shares its inline variables with an earlier build; compile it with -fno-gnu-unique");
  if (!contains(entry.catalog)) throw Error("the program has its scripts linked in already");
  catalog_ = entry.catalog;
}

bool ScriptLibrary::contains(const void *address) const { return platform::base_of(address) == base_; }

void ScriptLibrary::close() {
  if (handle_ != nullptr) platform::close_library(handle_);
  std::error_code ignored;
  fs::remove(copy_, ignored);
}

void ScriptLibrary::remove_leftovers(const fs::path &path) {
  // Another program may be about to load a newer one. Taking away what it has loaded does it no harm.
  const auto stale = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  std::error_code ignored;
  for (const fs::path &folder : folders_for_copies(path))
    for (fs::directory_iterator file(folder, ignored); file != fs::directory_iterator();
         file.increment(ignored))
      if (to_text(file->path().filename()).starts_with(start_of_copies(path)) &&
          file->last_write_time(ignored) < stale)
        fs::remove(file->path(), ignored);
}

} // namespace es::detail
