// What is said to the user about their input, and the one exception that carries it.
// A broken contract inside the program is an assert or a std::logic_error, never one of these.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace pfx {

/// An input, kept so that a message can quote its line.
struct SourceFile {
  std::string name;     ///< as shown to the user
  std::string text;     ///< UTF-8, with LF or CR LF after each line; empty for a binary file
  bool marked = false;  ///< a byte-order mark came before the text
  bool has_stray_bytes = false;  ///< which made no character, and stand in the text as U+FFFD
};

/// From the bytes of a file in UTF-8, or in the encoding that its byte-order mark names.
SourceFile decode_source(std::string_view bytes, std::string name);

/// The reverse, with the encoding and the mark of another file's bytes.
std::string encode_source(std::string_view text, std::string_view like);

struct LocationNote;

struct Location {
  std::shared_ptr<const SourceFile> file;      ///< null where no file is to blame
  int line = 0;                                ///< from 1; 0 for the file as a whole
  int column = 0;                              ///< from 1, in characters
  std::shared_ptr<const LocationNote> note{};  ///< shown with any message about this place
};

/// A second place to look at, such as where a parameter is used.
struct LocationNote {
  Location where;
  std::string text;
};

/// How to turn a file of that encoding into UTF-8.
std::string conversion_advice(const SourceFile& file, std::string_view encoding);
/// What to say of a value that had stray bytes, after its name.
std::optional<std::string> encoding_fault(const Location& where, std::string_view value);

/// A file as a whole.
Location file_location(const std::filesystem::path& file);

/// Finds the line and column of byte offsets into a file's text. It counts on from the last one,
/// so offsets that mostly ascend take linear time.
class Locator {
 public:
  explicit Locator(std::shared_ptr<const SourceFile> file) : last_{std::move(file), 1, 1} {}

  Location at(size_t offset);

 private:
  Location last_;
  size_t offset_ = 0;
};

enum class Severity { warning, error };

struct Diagnostic {
  Severity severity = Severity::error;
  Location where;
  std::string message;
};

/// "fire.yaml:12:5: error: ...", then the source line and a caret. No final newline.
std::string to_string(const Diagnostic& diagnostic, bool color = false);

/// Collects problems, so that one run reports all of them. A repeat is dropped.
class Diagnostics {
 public:
  void error(Location where, std::string message);
  void warning(Location where, std::string message);
  void add(Diagnostic diagnostic);

  [[nodiscard]] size_t error_count() const { return errors_; }
  [[nodiscard]] const std::vector<Diagnostic>& all() const { return all_; }

  /// If there is an error, moves everything collected into an input Error and throws it.
  void throw_if_errors();

 private:
  std::vector<Diagnostic> all_;
  size_t errors_ = 0;
};

/// Why a command failed. The values are the program's exit codes.
enum class Failure { input = 2, gl = 3, output = 4 };

class Error : public std::runtime_error {
 public:
  Error(Failure failure, std::string message, Location where = {});
  Error(Failure failure, std::vector<Diagnostic> diagnostics);

  [[nodiscard]] Failure failure() const { return failure_; }
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  Failure failure_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace pfx
