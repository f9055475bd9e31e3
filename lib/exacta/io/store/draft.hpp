// A file's new contents, kept in a hidden file beside it until they are complete.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "exacta/io/store/descriptor.hpp"

namespace exacta::io {

class Draft {
 public:
  /// `tag` goes into the hidden file's name, and no other living Draft in the folder may have it.
  Draft(std::filesystem::path target, const std::string& label, const std::string& tag);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void write(std::string_view text) const { file_.write(text); }
  void commit() const { file_.replace(path_, target_); }

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace exacta::io
