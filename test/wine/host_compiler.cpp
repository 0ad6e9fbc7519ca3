// Stands for a C++ compiler of Windows: `host_compiler SCRIPT ARGUMENT...` runs a script of the system around
// Wine. Wine starts such a process but cannot wait for it, so the script leaves its messages and then its
// exit code in files.
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>

#include <windows.h>

int wmain(int argc, wchar_t **argv) {
  const std::wstring result = L"Z:" + std::wstring(argv[2]) + L"/" + std::to_wstring(GetCurrentProcessId());
  std::wstring line = L"\"Z:" + std::wstring(argv[1]) + L"\" \"" + result + L'"';
  for (int index = 2; index < argc; ++index) line += L" \"" + std::wstring(argv[index]) + L'"';
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION process{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup, &process))
    return 127;
  const std::filesystem::path codeFile = result + L".code", messages = result + L".messages";
  while (!std::filesystem::exists(codeFile)) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  int code = 127;
  std::ifstream(codeFile) >> code;
  std::cerr << std::ifstream(messages).rdbuf();
  std::filesystem::remove(codeFile);
  return code;
}
