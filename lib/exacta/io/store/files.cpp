#include "exacta/io/store/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/encoding.hpp"
#include "exacta/io/store/descriptor.hpp"
#include "exacta/io/store/draft.hpp"

namespace exacta::io {

std::string file_label(const std::filesystem::path& file) {
  return file == "-" ? "standard input" : file.string();
}

std::string read_text(const std::filesystem::path& file) {
  constexpr std::size_t block = std::size_t{1} << 16U;
  const std::string label = file_label(file);
  const Descriptor input(file, O_RDONLY, label);
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("cannot read {}: {}", label, cause));
  };
  const auto decoded = [&](std::string bytes) {
    try {
      return decode_text(std::move(bytes));
    } catch (const InputError& error) {
      throw refusal(error.what());
    }
  };
  std::string bytes;
  while (bytes.size() < block && input.read(bytes, block - bytes.size())) continue;
  if (bytes.size() < block) return decoded(std::move(bytes));
  // The first block is enough to refuse a binary file. UTF-16 might be cut inside a pair.
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) decoded(bytes);
  while (input.read(bytes, block)) {
    if (bytes.size() > max_file_bytes) {
      throw refusal(fmt::format("it is endless, or larger than {} MiB", max_file_bytes >> 20U));
    }
  }
  return decoded(std::move(bytes));
}

void write_whole(const std::filesystem::path& file, std::string_view text) {
  if (is_stream(file)) {
    Descriptor(file, O_WRONLY | O_APPEND, file.string()).write(text);
    return;
  }
  static std::atomic<unsigned> drafts = 0;
  const Draft draft(write_target(file), file.string(),
                    fmt::format("exacta-{}-{}", ::getpid(), drafts++));
  draft.write(text);
  draft.commit();
}

}  // namespace exacta::io
