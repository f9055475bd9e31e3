#include "exacta/io/read/markup/html.hpp"

#include <algorithm>
#include <span>

#include "exacta/io/read/cell/numeral.hpp"
#include "exacta/io/read/markup/latex.hpp"
#include "exacta/io/read/markup/typeset.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

bool is_named(const HtmlNode& node, std::string_view names) {
  return contains(names, "|" + node.name + "|");
}

/// The value that wins for one property of a style.
std::string_view property(std::string_view style, std::string_view name) {
  for (std::string_view declaration : split(style, ';')) {
    if (take_prefix(declaration, name) && take_prefix(declaration, ":")) {
      return declaration.substr(0, declaration.find('!'));
    }
  }
  return {};
}

std::string with_single_spaces(std::string_view text) {
  std::string out;
  for (const char c : text) {
    const bool is_space = static_cast<unsigned char>(c) <= ' ';
    if (!is_space || !out.ends_with(' ')) out += is_space ? ' ' : c;
  }
  return out;
}

bool has_link(const HtmlNode& node) {
  return (node.name == "a" && contains(node.attribute("href"), "#")) ||
         std::ranges::any_of(node.children, [](const HtmlNode* child) { return has_link(*child); });
}

bool is_picture(const HtmlNode& node) { return is_named(node, "|svg|object|embed|canvas|iframe|"); }

/// For a cell that shows nothing else: the LaTeX that a script would set, or a mark for a picture.
std::string unset_content(const HtmlNode& node) {
  if (node.name == "script" && node.attribute("type").starts_with("math/tex") &&
      !node.children.empty()) {
    return latex_draft(node.children[0]->text);
  }
  std::string found = is_picture(node) || node.name == "img" ? "(image)" : "";
  for (const HtmlNode* child : node.children) {
    std::string inner = unset_content(*child);
    if (found.empty() || (found == "(image)" && !inner.empty())) found = std::move(inner);
  }
  return found;
}

class HtmlReader {
 public:
  explicit HtmlReader(const HtmlTree& page) : page_(page) {}

  std::string contents(const HtmlNode& element) const {
    std::vector<const HtmlNode*> nodes = element.children;
    std::string out;
    for (std::span rest(nodes); !rest.empty();) {
      if (take_fraction(rest, out)) continue;
      out += shown(*rest[0]);
      rest = rest.subspan(1);
    }
    return out;
  }

 private:
  /// `<sup>1</sup>/<sub>2</sub>`, or the same with the classes that wikis give them.
  bool take_fraction(std::span<const HtmlNode*>& rest, std::string& out) const {
    if (rest.size() < 3 || (rest[0]->name != "sup" && !rest[0]->has_class("num")) ||
        (rest[2]->name != "sub" && !rest[2]->has_class("den"))) {
      return false;
    }
    const std::string bar = rest[1]->name.empty() ? rest[1]->text : contents(*rest[1]);
    if (trim(bar) != "/" && trim(bar) != fraction_slash) return false;
    out += typeset::fraction(contents(*rest[0]), contents(*rest[2]));
    rest = rest.subspan(3);
    return true;
  }

  std::string mathml(const HtmlNode& node) const {
    std::vector<std::string> parts;
    for (const HtmlNode* child : node.children) {
      if (!child->name.empty()) parts.push_back(shown(*child));
    }
    if (node.name == "msqrt") return typeset::root(contents(node));
    if (parts.size() == 2 && node.name == "mfrac" && node.attribute("linethickness").empty()) {
      return typeset::fraction(parts[0], parts[1]);
    }
    if (parts.size() == 2 && node.name == "msup") return parts[0] + typeset::superscript(parts[1]);
    if (parts.size() == 2 && node.name == "msub") return parts[0] + typeset::subscript(parts[1]);
    if (parts.size() == 2 && node.name == "mroot") return typeset::root(parts[0], parts[1]);
    return node.name + "(" + contents(node) + ")";
  }

  static std::string image(const HtmlNode& node) {
    const std::string classes = lowercase(node.attribute("class"));
    if (contains(classes, "math") || contains(classes, "latex")) {
      return latex_draft(node.attribute("alt"));
    }
    return "(image)";
  }

  std::string raised(const HtmlNode& node) const {
    const std::string inner = contents(node);
    const bool is_note =
        node.has_class("reference") || has_link(node) || trim(inner).starts_with('[');
    return is_note ? std::string(typeset::footnote) : typeset::superscript(inner);
  }

  std::string shown(const HtmlNode& node) const {
    if (node.name.empty()) return with_single_spaces(node.text);
    if (is_hidden(page_, node)) return {};
    if (node.name == "img") return image(node);
    if (node.name == "table") return "(table)";
    if (is_picture(node)) return "(image)";
    if (is_named(node,
                 "|mfrac|msup|msub|msqrt|mroot|msubsup|mover|munder|munderover|mtable|"
                 "mfenced|menclose|")) {
      return mathml(node);
    }
    if (node.name == "a" && node.children.size() == 1 && node.children[0]->name == "sup") {
      return std::string(typeset::footnote);
    }
    const std::string style = page_.style_of(node);
    const std::string_view height = property(style, "vertical-align");
    if (node.name == "sup" || height == "super") return raised(node);
    const std::string inner = contents(node);
    if (node.name == "sub" || height == "sub") return typeset::subscript(inner);
    const std::string_view line = property(style, "text-decoration");
    if (is_struck(page_, node)) {
      return typeset::struck(inner);
    }
    if (contains(line, "overline") || !property(style, "border-top").empty()) {
      return trim(inner).empty() || is_block(node) ? inner : typeset::overlined(inner);
    }
    // For a screen reader, wikis spell a mixed number with a plus.
    if (node.has_class("sr-only") && inner == "+") return " ";
    if (is_block(node)) return std::string(typeset::gap) + inner + std::string(typeset::gap);
    // A style that we cannot see may raise or stack the text, so its digits join no others.
    const bool may_move = node.name == "small" || node.attributes.contains("size") ||
                          contains(node.attribute("href"), "#") || contains(style, "font-size") ||
                          contains(style, "position") || !height.empty() ||
                          (node.attributes.contains("class") && !node.name.starts_with('m'));
    return may_move ? std::string(typeset::joint) + inner + std::string(typeset::joint) : inner;
  }

  const HtmlTree& page_;
};

}  // namespace

bool is_hidden(const HtmlTree& page, const HtmlNode& element) {
  if (is_named(element, "|script|style|head|template|annotation|annotation-xml|mphantom|"))
    return true;
  if (element.attributes.empty()) return false;
  const std::string style = page.style_of(element);
  // Where mathematics is set twice, once for the eye and once as MathML, the MathML is read.
  if (contains(element.attribute("class"), "mwe-math-mathml")) return false;
  return element.attributes.contains("hidden") || element.attribute("aria-hidden") == "true" ||
         element.has_class("sortkey") || element.has_class("MathJax_Preview") ||
         contains(element.attribute("class"), "mwe-math-fallback") ||
         property(style, "display") == "none" || property(style, "visibility") == "hidden" ||
         property(style, "color") == "transparent" || property(style, "opacity") == "0";
}

bool is_struck(const HtmlTree& page, const HtmlNode& element) {
  return is_named(element, "|s|del|strike|") ||
         (!element.attributes.empty() &&
          contains(property(page.style_of(element), "text-decoration"), "line-through"));
}

bool is_block(const HtmlNode& element) {
  return is_named(element,
                  "|br|hr|p|div|center|pre|li|ul|ol|dl|dt|dd|blockquote|h1|h2|h3|h4|h5|h6|table|"
                  "caption|tr|td|th|section|article|mspace|");
}

std::string html_draft(const HtmlTree& page, const HtmlNode& element) {
  return HtmlReader(page).contents(element);
}

PlainText from_html(const HtmlTree& page, const HtmlNode& element) {
  std::string draft = html_draft(page, element);
  if (typeset::finished(draft).empty()) draft += unset_content(element);
  if (is_struck(page, element)) draft = typeset::struck(draft);
  // A style sheet may set a sign before the text.
  if (contains(page.style_of(element), ";content:")) draft.insert(0, "(styled) ");
  const std::string text = with_single_spaces(typeset::finished(draft));
  const bool is_latex = text.size() > 2 && ((text.starts_with('$') && text.ends_with('$')) ||
                                            (text.starts_with("\\(") && text.ends_with("\\)")));
  return {is_latex ? latex_plain(text) : text, contains(draft, typeset::footnote)};
}

}  // namespace exacta::io
