// What exacta writes, given to the programs that its formats are for: pdflatex and cmark-gfm.
#include <fmt/format.h>

#include <array>
#include <random>
#include <string>
#include <vector>

#include "exacta/base/utf8.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/escape.hpp"
#include "exacta/io/write/spellings.hpp"
#include "exacta/io/write/table.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

/// Compiles the folder's t.tex in a document that loads no package. Returns what went wrong.
std::string pdflatex_faults(const Scratch& folder) {
  folder.write(
      "main.tex",
      R"(\documentclass{article}\tracinglostchars=2\begin{document}\input{t}\end{document})");
  const Outcome outcome =
      shell("TEXMFVAR=$PWD/fonts pdflatex -interaction=nonstopmode -halt-on-error main.tex",
            folder.path());
  const bool clean = outcome.status == 0 && !io::contains(outcome.out, "Missing character") &&
                     !io::contains(outcome.out, "Warning");
  return clean ? "" : outcome.out + outcome.err + "(pdflatex failed)";
}

std::vector<std::string> texts_like_markup() {
  constexpr auto pieces = std::to_array<std::string_view>(
      {"www.",  "WWW.", "example.com", "a",   "b.co", "@", "http", "://",  "mailto:",
       "xmpp:", "ftp",  " ",           " ",   "1",    ".", ")",    "(",    "[",
       "]",     "!",    "*",           "_",   "~",    "`", "\\",   "<",    ">",
       "&",     "amp;", "#",           "|",   "-",    "+", "=",    ":",    "^",
       "\"",    "é",    "<!--",        "-->", "/",    "x", "[ ]",  "[x] ", "$"});
  std::vector<std::string> texts{
      "www.example.com",        "a@b.co",        "(www.a.b)",    "see a.b+c_d@e-f.org.",
      "https://www.a.b/c@d.ef", "mailto:a@b.co", "xmpp:a@b.co/c"};
  std::mt19937 random(10);
  while (texts.size() < 20'000) {
    std::string text;
    for (auto count = 1 + random() % 6; count > 0; --count)
      text += pieces[random() % pieces.size()];
    if (!io::trim(text).empty()) texts.emplace_back(io::trim(text));
  }
  return texts;
}

}  // namespace

TEST_CASE("pdflatex compiles every spelling and any other character") {
  io::Table table{{"n", "text"}, 1};
  for (const io::Spelling& entry : io::latex_spellings) {
    const std::string plain(entry.plain);
    table.rows.push_back({plain, fmt::format("a{0}{0}1", plain)});
  }
  std::string others = "\xFF";
  for (char32_t c = 1; c < 0x1F700; c += c < 0x500 ? 1 : 211) {
    if (is_scalar(c)) append_character(others, c);
    if (others.size() > 20) table.rows.push_back({std::exchange(others, {}), 1});
  }
  const Scratch folder;
  // Each table must fit on one of TeX's largest pages.
  std::string text;
  for (const lang::List& row : table.rows) {
    text += io::table_text({table.headings, 1, {row}}, {io::Format::latex}) + "\n";
  }
  folder.write("t.tex", text);
  const std::string faults = pdflatex_faults(folder);
  INFO(faults);
  CHECK(faults.empty());
}

TEST_CASE("pdflatex compiles the tables that the command writes") {
  const Scratch folder;
  const Outcome outcome =
      shell(R"(table() { exacta table "$@" --format latex >> t.tex; echo >> t.tex; }
    table 'π⋅n' 'n ≠ 2' '[-n/3, oo]' '"中 -- 🎲"' '7^9000' --for n=1..3
    table 'm/10^(20n)' --for m=1..2 --for n=1..2 --digits 2 --grid)",
            folder.path());
  CHECK_THAT(outcome.err, has("note: LaTeX has no 中") && has("[U+4E2D]"));
  const std::string faults = pdflatex_faults(folder);
  INFO(faults);
  CHECK(faults.empty());
}

TEST_CASE("a row that is longer than TeX's lines gets a note") {
  CHECK_THAT(shell("exacta table '10^n' --for n=200000..200000 --out t.tex").err, has("buf_size"));
}

TEST_CASE("GitHub's Markdown shows any text as it is") {
  // The Markdown and the HTML around a text.
  using Place = std::array<std::string, 4>;
  const Place place =
      GENERATE(Place{"", "\n\n", "<p>", "</p>"}, Place{"## ", "\n", "<h2>", "</h2>"},
               Place{"- ", "\n", "<li>", "</li>"}, Place{"| ", " |\n", "<td>", "</td>"},
               Place{"See [", "](u)\n\n", "<p>See <a href=\"u\">", "</a></p>"});
  const std::vector<std::string> texts = texts_like_markup();
  std::string page = place[2] == "<td>" ? "| h |\n|---|\n" : "";
  for (const std::string& text : texts) page += place[0] + io::markdown_text(text) + place[1];
  const Scratch folder;
  folder.write("page.md", page);
  const Outcome outcome = shell(
      "cmark-gfm --unsafe -e table -e autolink -e strikethrough -e tasklist -e footnotes page.md",
      folder.path());
  REQUIRE(outcome.status == 0);
  const std::string html = io::replace_all(outcome.out, io::markdown_break, "");
  std::vector<std::string_view> shown = io::split(html, '\n');
  std::erase_if(shown, [&](std::string_view line) { return !line.starts_with(place[2]); });
  for (std::size_t i = 0; i < texts.size(); ++i) {
    REQUIRE(i < shown.size());
    REQUIRE(shown[i] == place[2] + io::xml_text(texts[i]) + place[3]);
  }
}

}  // namespace exacta::test
