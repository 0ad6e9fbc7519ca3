#ifndef _WIN32

#include "platform.h"

#include <es/error.h>

#include <cstring>

#include <dlfcn.h>
#include <sys/stat.h>
#ifdef __ELF__
#include <link.h>
#endif

namespace es::detail::platform {

std::optional<FileStamp> stamp_of(const std::filesystem::path &path) {
  struct stat status{};
  std::error_code problem;
  const auto time = std::filesystem::last_write_time(path, problem);
  if (problem || stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStamp{static_cast<std::uint64_t>(time.time_since_epoch().count()),
                   static_cast<std::uint64_t>(status.st_size), status.st_ino, status.st_dev};
}

bool is_cut_short([[maybe_unused]] std::string_view start, [[maybe_unused]] std::uint64_t size) {
#ifdef __ELF__
  ElfW(Ehdr) header{};
  if (start.size() < sizeof header) return true;
  std::memcpy(&header, start.data(), sizeof header);
  // The loader has better words for a file of another kind. The table of sections comes last.
  return start.starts_with(ELFMAG) &&
         header.e_shoff + (std::uint64_t{header.e_shnum} * header.e_shentsize) > size;
#else
  return false;
#endif
}

void *open_library(const std::filesystem::path &path) {
  if (void *handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) return handle;
  std::string reason = dlerror(); // NOLINT(concurrency-mt-unsafe): each thread has its own.
  if (const std::string name = path.string() + ": "; reason.starts_with(name)) reason.erase(0, name.size());
  if (reason.starts_with("undefined symbol"))
    reason += "; it must be defined in the scripts, or be exported by the program as it was started";
  throw Error(reason);
}

void close_library(void *handle) { dlclose(handle); }

void *find_symbol(void *handle, const char *name) { return dlsym(handle, name); }

const void *base_of(const void *address) {
  Dl_info info{};
  return address != nullptr && dladdr(address, &info) != 0 ? info.dli_fbase : nullptr;
}

} // namespace es::detail::platform

#endif
