#include "exacta/io/store/draft.hpp"

#include <fcntl.h>

#include <system_error>
#include <utility>

namespace exacta::io {
namespace {

std::filesystem::path cleared(std::filesystem::path path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
  return path;
}

}  // namespace

Draft::Draft(std::filesystem::path target, const std::string& label, const std::string& tag)
    : target_(std::move(target)),
      path_(cleared(hidden_beside(target_.parent_path() / tag, "draft"))),
      file_(path_, O_WRONLY | O_CREAT | O_EXCL, label) {}

Draft::~Draft() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace exacta::io
