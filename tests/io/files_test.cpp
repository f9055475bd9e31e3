#include "exacta/io/store/files.hpp"

#include "exacta/base/errors.hpp"
#include "exacta/io/read/encoding.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace exacta::io {

using namespace std::string_literals;
using test::has;

TEST_CASE("every encoding gives the same text") {
  const std::string text = "n;é\n−1\n";
  CHECK(decode_text("n;é\r\n−1\r") == text);
  CHECK(decode_text("\xEF\xBB\xBF" + text) == text);
  const std::string little = "n\0;\0\xE9\0\r\0\n\0\x12\x22\x31\0\n\0"s;
  std::string big = little;
  for (std::size_t i = 0; i < big.size(); i += 2) std::swap(big[i], big[i + 1]);
  CHECK(decode_text("\xFF\xFE" + little) == text);
  CHECK(decode_text("\xFE\xFF" + big) == text);
  CHECK(decode_text(little) == text);
  CHECK(decode_text(big) == text);
  CHECK(decode_text("\xFF\xFE\x35\xD8\x5B\xDC") == "𝑛");
  CHECK(decode_text("\xFF\xFE\0\0n\0\0\0"s) == "n");
  CHECK(decode_text("caf\xE9 \x96 \x80\x9F") == "café – €Ÿ");
}

TEST_CASE("a file that is no text is refused by name and cause") {
  const test::Scratch folder;
  CHECK_THROWS_WITH(read_text(folder.path()), has("it is a folder"));
  CHECK_THROWS_WITH(read_text(folder.path() / "none.csv"), has("none.csv: No such file"));
  CHECK_THROWS_WITH(read_text("/dev/zero"), has("/dev/zero: it is a binary file"));
  CHECK_THROWS_WITH(read_text(folder.write("a.xlsx", "PK\x03\x04...")), has("as CSV"));
  CHECK_THROWS_WITH(read_text(folder.write("cut.txt", "\xFF\xFEn\0;"s)),
                    has("middle of a character"));
}

TEST_CASE("a file is written whole, through links, with its permissions") {
  namespace fs = std::filesystem;
  const test::Scratch folder;
  const fs::path file = folder.write("table.csv", "old");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("table.csv", folder.path() / "link.csv");
  write_whole(folder.path() / "link.csv", "new");
  CHECK(test::contents(file) == "new");
  CHECK(fs::is_symlink(folder.path() / "link.csv"));
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
  CHECK_THROWS_AS(write_whole(folder.path(), "x"), InputError);
  CHECK_THROWS_WITH(write_whole(folder.path() / "none" / "t.csv", "x"), has("none/t.csv"));
}

}  // namespace exacta::io
