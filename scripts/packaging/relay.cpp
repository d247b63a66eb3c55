// Under Wine, this stands in for the Linux program of the same name, such as ffmpeg.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

template <class Function>
Function* wine_function(const char* library, const char* name) {
  return reinterpret_cast<Function*>(
      reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA(library), name)));
}

std::string unix_name(const fs::path& file) {
  return wine_function<char*(const wchar_t*)>("kernel32", "wine_get_unix_file_name")(file.c_str());
}

std::string unix_argument(const fs::path& argument) {
  if (argument.native().starts_with(L"file:")) {
    return "file:" + unix_name(argument.native().substr(5));
  }
  return argument.is_absolute() ? unix_name(argument) : argument.string();
}

void copy_all(std::istream&& from, std::ostream&& to) {
  std::copy(std::istreambuf_iterator<char>(from), {}, std::ostreambuf_iterator<char>(to));
}

}  // namespace

// Wine's pipes mean nothing to a Linux program, so its three streams are files.
int wmain(int count, wchar_t** arguments) {
  for (FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
  }
  std::ios::sync_with_stdio(false);
  const fs::path folder = fs::temp_directory_path() / std::to_string(GetCurrentProcessId());
  fs::create_directories(folder);
  copy_all(std::istream(std::cin.rdbuf()), std::ofstream(folder / "in", std::ios::binary));

  std::vector<std::string> words{"/bin/sh", "-c", R"(exec "$@" <"$0/in" >"$0/out" 2>"$0/errors")",
                                 unix_name(folder), fs::path(arguments[0]).stem().string()};
  for (int i = 1; i < count; ++i) {
    words.push_back(unix_argument(arguments[i]));
  }
  std::vector<char*> list(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) {
    list[i] = words[i].data();
  }
  const int code = wine_function<int(char**, int)>("ntdll", "__wine_unix_spawnvp")(list.data(), 1);

  copy_all(std::ifstream(folder / "out", std::ios::binary), std::ostream(std::cout.rdbuf()));
  copy_all(std::ifstream(folder / "errors", std::ios::binary), std::ostream(std::cerr.rdbuf()));
  fs::remove_all(folder);
  return code;
}
