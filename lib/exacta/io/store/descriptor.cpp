#include "exacta/io/store/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <vector>

#include "exacta/base/errors.hpp"

namespace exacta::io {
namespace {

/// The path, and each that its chain of symbolic links leads to.
std::vector<std::filesystem::path> link_chain(const std::filesystem::path& file) {
  constexpr std::size_t most_links = 40;
  std::vector<std::filesystem::path> chain{file};
  std::error_code ignored;
  while (std::filesystem::is_symlink(chain.back(), ignored)) {
    if (chain.size() > most_links) {
      errno = ELOOP;
      fail_on_file("write", file.string());
    }
    chain.push_back(chain.back().parent_path() /
                    std::filesystem::read_symlink(chain.back(), ignored));
  }
  return chain;
}

}  // namespace

void fail_on_file(std::string_view verb, const std::string& label) {
  const int cause = errno;
  const std::string message =
      fmt::format("cannot {} {}: {}", verb, label,
                  cause == EISDIR ? "it is a folder" : std::generic_category().message(cause));
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) throw LimitError(message);
  throw InputError(message);
}

Descriptor::Descriptor(const std::filesystem::path& file, int flags, std::string label)
    : number_(file == "-" ? ::dup(STDIN_FILENO) : ::open(file.c_str(), flags | O_CLOEXEC, 0666)),
      label_(std::move(label)) {
  if (number_ < 0) fail_on_file((flags & O_ACCMODE) == O_RDONLY ? "read" : "write", label_);
}

Descriptor::~Descriptor() { ::close(number_); }

bool Descriptor::read(std::string& text, std::size_t most) const {
  const std::size_t before = text.size();
  text.resize(before + most);
  ssize_t count = 0;
  while ((count = ::read(number_, text.data() + before, most)) < 0) {
    if (errno != EINTR) fail_on_file("read", label_);
  }
  text.resize(before + count);
  return count > 0;
}

void Descriptor::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t count = ::write(number_, text.data(), text.size());
    if (count < 0 && errno != EINTR) fail_on_file("write", label_);
    if (count > 0) text.remove_prefix(count);
  }
}

void Descriptor::seek(std::uint64_t offset) const {
  if (::lseek(number_, static_cast<off_t>(offset), SEEK_SET) < 0) fail_on_file("use", label_);
}

std::uint64_t Descriptor::size() const noexcept {
  struct stat status {};
  return ::fstat(number_, &status) == 0 ? status.st_size : 0;
}

void Descriptor::truncate(std::uint64_t length) const {
  if (::ftruncate(number_, static_cast<off_t>(length)) != 0) fail_on_file("write", label_);
  seek(length);
}

bool Descriptor::try_lock() const {
  // A file system without locks must not stop the work.
  return ::flock(number_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool Descriptor::is_at(const std::filesystem::path& path) const {
  struct stat open {};
  struct stat named {};
  return ::fstat(number_, &open) == 0 && ::stat(path.c_str(), &named) == 0 &&
         open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

void Descriptor::replace(const std::filesystem::path& here,
                         const std::filesystem::path& target) const {
  struct stat old {};
  if (::stat(target.c_str(), &old) == 0) ::fchmod(number_, old.st_mode & 0777U);
  if (::fsync(number_) != 0 && errno != EINVAL) fail_on_file("write", label_);
  if (::rename(here.c_str(), target.c_str()) != 0) fail_on_file("write", label_);
}

LineReader::LineReader(const Descriptor& file) : file_(file) { file.seek(0); }

bool LineReader::next(std::string& line) {
  constexpr std::size_t block = std::size_t{1} << 16U;
  line.clear();
  for (;;) {
    const std::size_t end = buffer_.find('\n', start_);
    line.append(buffer_, start_, end == std::string::npos ? end : end + 1 - start_);
    start_ = end + 1;
    if (end != std::string::npos) return true;
    buffer_.clear();
    if (!file_.read(buffer_, block)) return !line.empty();
  }
}

bool LineReader::skip(std::string_view lines) {
  for (std::string line; !lines.empty(); lines.remove_prefix(line.size())) {
    if (!next(line) || !lines.starts_with(line)) return false;
  }
  return true;
}

bool is_stream(const std::filesystem::path& file) {
  std::error_code ignored;
  if (std::filesystem::is_other(file, ignored)) return true;
  for (const std::filesystem::path& link : link_chain(file)) {
    if (link.parent_path() == "/dev/fd" || link.parent_path() == "/proc/self/fd") return true;
  }
  return false;
}

std::filesystem::path hidden_beside(const std::filesystem::path& file,
                                    const std::string& extension) {
  return file.parent_path() / ("." + file.filename().string() + "." + extension);
}

std::filesystem::path write_target(const std::filesystem::path& file) {
  std::filesystem::path target = link_chain(file).back();
  std::error_code ignored;
  if (std::filesystem::is_directory(target, ignored) || !target.has_filename()) {
    errno = file.empty() ? ENOENT : EISDIR;
    fail_on_file("write", file.string());
  }
  if (::access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail_on_file("write", file.string());
  return target;
}

}  // namespace exacta::io
