// A web page as a tree, parsed by libxml2. Nothing that the page links to is fetched.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace exacta::io {

inline constexpr std::size_t max_html_bytes = std::size_t{64} << 20U;

struct HtmlNode {
  /// In lower case. Empty for a run of text.
  std::string name{};
  /// With its entities decoded.
  std::string text{};
  std::map<std::string, std::string, std::less<>> attributes{};
  std::vector<const HtmlNode*> children{};
  std::uint32_t line = 0;

  /// Empty if it is missing.
  std::string_view attribute(std::string_view key) const;
  bool has_class(std::string_view word) const;
};

class HtmlTree {
 public:
  /// The text is UTF-8, whatever the page says. Throws LimitError if it is too long or too deep.
  explicit HtmlTree(std::string_view text);
  HtmlTree(const HtmlTree&) = delete;
  HtmlTree& operator=(const HtmlTree&) = delete;

  const HtmlNode& root() const { return nodes_.front(); }
  /// The element's own declarations and those of the page's rules for its classes, in lower case
  /// and without spaces: `color:red;vertical-align:super;`.
  std::string style_of(const HtmlNode& element) const;

 private:
  void read_style_sheet(std::string_view sheet);

  std::deque<HtmlNode> nodes_;
  /// By selector: `.name` or `span.name`.
  std::map<std::string, std::string, std::less<>> rules_;
};

}  // namespace exacta::io
