#include "exacta/io/read/markup/html_tree.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/markup/latex.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::size_t deepest_html = 1000;
/// Tags that are never closed stay open in the parser, though they add no depth to the tree.
constexpr std::size_t most_open_tags = 20'000;

std::string_view view_of(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string without_spaces(std::string_view text) {
  std::string out = lowercase(text);
  std::erase_if(out, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  return out;
}

/// Receives the parser's events. As in a browser, a new cell or row ends the one before it,
/// whatever is still open inside that.
class TreeBuilder {
 public:
  explicit TreeBuilder(std::deque<HtmlNode>& nodes)
      : nodes_(nodes), open_{{{&nodes.emplace_back(HtmlNode{.name = "#page"})}}} {}

  void parse(std::string_view text) {
    static std::once_flag started;
    std::call_once(started, xmlInitParser);
    htmlSAXHandler events{};
    events.startElement = [](void* self, const xmlChar* name, const xmlChar** attributes) {
      guarded(self, [&](TreeBuilder& builder) { builder.open(view_of(name), attributes); });
    };
    events.endElement = [](void* self, const xmlChar*) {
      std::vector<OpenTag>& open = static_cast<TreeBuilder*>(self)->open_;
      if (open.size() > 1) open.pop_back();
    };
    events.characters = [](void* self, const xmlChar* run, int size) {
      guarded(self, [&](TreeBuilder& builder) {
        builder.add_text({reinterpret_cast<const char*>(run), static_cast<std::size_t>(size)});
      });
    };
    events.ignorableWhitespace = events.cdataBlock = events.characters;
    const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxtPtr)> parser(
        htmlCreatePushParserCtxt(&events, this, nullptr, 0, nullptr, XML_CHAR_ENCODING_UTF8),
        htmlFreeParserCtxt);
    if (!parser) throw std::bad_alloc();
    parser_ = parser.get();
    htmlCtxtUseOptions(parser_, HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                    HTML_PARSE_IGNORE_ENC | static_cast<int>(XML_PARSE_HUGE));
    htmlParseChunk(parser_, text.data(), static_cast<int>(text.size()), 1);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Place {
    HtmlNode* node = nullptr;
    std::size_t depth = 0;
  };
  struct OpenTag {
    Place self;
    /// Where the next row and the next cell of the innermost table go.
    Place rows{};
    Place cells{};
  };

  /// No exception may pass through the parser's C code.
  template <class Step>
  static void guarded(void* self, const Step& step) noexcept {
    auto& builder = *static_cast<TreeBuilder*>(self);
    try {
      if (!builder.failure_) step(builder);
    } catch (...) {
      builder.failure_ = std::current_exception();
      xmlStopParser(builder.parser_);
    }
  }

  std::uint32_t line() const { return static_cast<std::uint32_t>(xmlSAX2GetLineNumber(parser_)); }

  void open(std::string_view name, const xmlChar** attributes) {
    OpenTag tag = open_.back();
    Place parent = tag.self;
    if (name == "tr" && tag.rows.node != nullptr) parent = tag.rows;
    if (name == "td" || name == "th") {
      parent = tag.cells.node != nullptr ? tag.cells : tag.rows.node != nullptr ? tag.rows : parent;
    }
    if (parent.depth >= deepest_html || open_.size() >= most_open_tags) {
      throw LimitError("a web page may be nested 1,000 deep, with 20,000 tags open at once");
    }
    HtmlNode& node = nodes_.emplace_back(HtmlNode{.name = std::string(name), .line = line()});
    for (; attributes != nullptr && attributes[0] != nullptr; attributes += 2) {
      node.attributes.emplace(view_of(attributes[0]), view_of(attributes[1]));
    }
    parent.node->children.push_back(&node);
    tag.self = {&node, parent.depth + 1};
    if (name == "table" || name == "thead" || name == "tbody" || name == "tfoot") {
      tag = {tag.self, tag.self};
    }
    if (name == "tr") tag.cells = tag.self;
    open_.push_back(tag);
  }

  void add_text(std::string_view run) {
    std::vector<const HtmlNode*>& siblings = open_.back().self.node->children;
    if (siblings.empty() || siblings.back() != &nodes_.back() || !nodes_.back().name.empty()) {
      const auto breaks = static_cast<std::uint32_t>(std::ranges::count(run, '\n'));
      siblings.push_back(
          &nodes_.emplace_back(HtmlNode{.line = std::max(line(), breaks + 1) - breaks}));
    }
    nodes_.back().text += run;
  }

  std::deque<HtmlNode>& nodes_;
  std::vector<OpenTag> open_;
  htmlParserCtxtPtr parser_ = nullptr;
  std::exception_ptr failure_;
};

}  // namespace

std::string_view HtmlNode::attribute(std::string_view key) const {
  const auto found = attributes.find(key);
  return found == attributes.end() ? std::string_view() : found->second;
}

bool HtmlNode::has_class(std::string_view word) const {
  return std::ranges::count(split(attribute("class"), ' '), word) > 0;
}

HtmlTree::HtmlTree(std::string_view text) {
  if (text.size() > max_html_bytes) throw LimitError("a web page may have up to 64 MiB");
  TreeBuilder(nodes_).parse(text);
  for (const HtmlNode& node : nodes_) {
    if (node.name != "style" || contains(node.attribute("media"), "print")) continue;
    for (const HtmlNode* part : node.children) read_style_sheet(part->text);
  }
}

/// Rules inside `@media` and the like are passed over, as a group that is no declaration.
void HtmlTree::read_style_sheet(std::string_view sheet) {
  for (std::size_t brace = 0; (brace = sheet.find('{')) != sheet.npos;) {
    std::string selectors = lowercase(sheet.substr(0, brace));
    selectors.erase(0, selectors.find_last_of("/;") + 1);
    sheet.remove_prefix(brace);
    const std::string declarations = without_spaces(take_group(sheet)) + ";";
    if (contains(declarations, "{")) continue;
    for (std::string_view selector : split(selectors, ',')) {
      selector = trim(selector);
      if (take_suffix(selector, ":before")) {
        take_suffix(selector, ":");
        if (contains(declarations, "content:\"-") || contains(declarations, "content:'-") ||
            contains(declarations, "2212") || contains(declarations, "−")) {
          rules_[std::string(selector)] += "content:sign;";
        }
        continue;
      }
      // The later rule wins, and only the first of the declarations is ever looked at.
      std::string& rule = rules_[std::string(trim(selector))];
      constexpr std::size_t longest_rule = 2000;
      rule.insert(0, declarations, 0, longest_rule);
      rule.resize(std::min(rule.size(), longest_rule));
    }
  }
}

std::string HtmlTree::style_of(const HtmlNode& element) const {
  std::string style = without_spaces(element.attribute("style")) + ";";
  if (rules_.empty()) return style;
  for (const std::string_view word : split(element.attribute("class"), ' ')) {
    for (const std::string& selector :
         {element.name + "." + lowercase(word), "." + lowercase(word)}) {
      if (const auto rule = rules_.find(selector); rule != rules_.end()) style += rule->second;
    }
  }
  return style;
}

}  // namespace exacta::io
