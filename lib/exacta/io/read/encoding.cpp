#include "exacta/io/read/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"

namespace exacta::io {
namespace {

using namespace std::string_view_literals;

/// UTF-16 or UTF-32.
struct WideEncoding {
  std::size_t width;
  bool big_endian;
};

std::optional<WideEncoding> wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return WideEncoding{4, false};
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return WideEncoding{4, true};
  if (bytes.starts_with("\xFF\xFE")) return WideEncoding{2, false};
  if (bytes.starts_with("\xFE\xFF")) return WideEncoding{2, true};
  // Without a mark, UTF-16 shows in that most characters have a zero on the same side.
  const std::size_t units = std::min<std::size_t>(bytes.size() / 2, 2048);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < 2 * units; ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  if (2 * zeros[1] > units && 8 * zeros[0] < units) return WideEncoding{2, false};
  if (2 * zeros[0] > units && 8 * zeros[1] < units) return WideEncoding{2, true};
  return std::nullopt;
}

std::string from_wide(std::string_view bytes, WideEncoding encoding) {
  const auto next_unit = [&] {
    if (bytes.size() < encoding.width) throw InputError("it ends in the middle of a character");
    char32_t unit = 0;
    for (std::size_t i = 0; i < encoding.width; ++i) {
      const char byte = bytes[encoding.big_endian ? i : encoding.width - 1 - i];
      unit = unit << 8U | static_cast<unsigned char>(byte);
    }
    bytes.remove_prefix(encoding.width);
    return unit;
  };
  std::string text;
  while (!bytes.empty()) {
    char32_t c = next_unit();
    if (encoding.width == 2 && c >= 0xD800 && c < 0xDC00) {
      const char32_t low = next_unit();
      if (low >= 0xDC00 && low <= 0xDFFF) c = 0x10000 + ((c - 0xD800) << 10U) + (low - 0xDC00);
    }
    if (!is_scalar(c)) throw InputError("it is a binary file, not text");
    append_character(text, c);
  }
  return text;
}

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u32string_view from_0x80 =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/// Keeps what is UTF-8, and takes each other byte as Windows-1252.
std::string from_narrow(std::string bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; })) return bytes;
  std::string text;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t c = take_character(rest);
    const bool single_byte = before.size() - rest.size() == 1;
    append_character(text, single_byte ? from_windows_1252(before[0]) : c);
  }
  return text;
}

void refuse_binary(std::string_view text) {
  if (text.starts_with("PK\x03\x04") || text.starts_with("ÐÏ\x11à")) {
    throw InputError("it is a workbook or an archive, not text; save the sheet as CSV");
  }
  const auto is_binary = [](unsigned char c) { return c < 8 || (c > 13 && c < 26); };
  if (text.starts_with("%PDF-") || std::ranges::any_of(text, is_binary)) {
    throw InputError("it is a binary file, not text");
  }
}

}  // namespace

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

std::string decode_text(std::string bytes) {
  const std::optional<WideEncoding> wide = wide_encoding(bytes);
  std::string text = wide ? from_wide(bytes, *wide) : from_narrow(std::move(bytes));
  refuse_binary(text);
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  // DOS editors end a file with Ctrl-Z.
  if (text.ends_with('\x1A')) text.pop_back();
  unify_line_ends(text);
  return text;
}

}  // namespace exacta::io
