#include "exacta/io/read/markup/latex.hpp"

#include <algorithm>
#include <map>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/io/read/markup/markup.hpp"
#include "exacta/io/read/markup/typeset.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/spellings.hpp"

namespace exacta::io {
namespace {

constexpr int deepest_latex = 100;

/// What a command shows once its arguments are dropped.
struct LatexCommand {
  /// One letter an argument: `o` in square brackets and `p` in round ones, both optional; `m`
  /// needed. An argument that is shown is not listed, and is read as the group that it is.
  std::string_view dropped;
  std::string_view shown;
};

const std::map<std::string_view, LatexCommand>& simple_commands() {
  static const auto commands = [] {
    std::map<std::string_view, LatexCommand> all;
    const auto add = [&](std::string_view names, LatexCommand command) {
      for (const std::string_view name : split(names, ' ')) all[name] = command;
    };
    add("hline midrule toprule bottomrule addlinespace hdashline", {"o", ""});
    add("endhead endfirsthead endfoot endlastfoot left right big Big bigl bigr displaystyle "
        "textstyle text textbf textit texttt textrm textsf textsl textsc textnormal emph underline "
        "mathbf mathrm mathit mathsf mathtt boldsymbol bm pmb mbox fbox boxed ensuremath bf it em "
        "rm tt sf bfseries itshape ttfamily boldmath tiny scriptsize footnotesize small normalsize "
        "large Large centering raggedleft raggedright hfill strut mathstrut relax protect hl ( ) ! "
        "/",
        {"", ""});
    add("num numprint np makecell thead shortstack tablenum", {"o", ""});
    add("color textcolor colorbox cellcolor arrayrulecolor rotatebox label hhline noalign Xhline "
        "vspace vphantom caption",
        {"om", ""});
    add("rowcolor", {"omoo", ""});
    add("cline cmidrule cdashline", {"opm", ""});
    add("fcolorbox rule", {"omm", ""});
    add("specialrule", {"mmm", ""});
    add("href", {"m", ""});
    add("phantom hphantom", {"m", " "});
    add("hspace", {"m", typeset::gap});
    add("quad qquad newline linebreak par", {"", typeset::gap});
    add("\\", {"o", typeset::gap});
    add("footnote tablefootnote tnote cite citep footref", {"om", typeset::footnote});
    add("footnotemark", {"o", typeset::footnote});
    add(", ; : thinspace", {"", " "});
    all[" "] = {"", " "};
    add("dots ldots cdots vdots ddots dotsc", {"", "..."});
    add("backslash textbackslash setminus", {"", "\\"});
    add("infty", {"", "oo"});
    add("approx simeq sim", {"", "≈"});
    add("times", {"", "×"});
    add("cdot", {"", "⋅"});
    add("pi", {"", "π"});
    add("percent", {"", "%"});
    add("textminus", {"", "-"});
    add("checkmark", {"", "✓"});
    add("dagger dag", {"", "†"});
    add("ast star", {"", "*"});
    return all;
  }();
  return commands;
}

void drop_arguments(std::string_view& text, std::string_view kinds) {
  if (!kinds.empty()) take_prefix(text, "*");
  for (const char kind : kinds) {
    if (kind == 'm') {
      take_argument(text);
    } else if (text.starts_with(kind == 'o' ? '[' : '(')) {
      take_group(text, text[0], kind == 'o' ? ']' : ')');
    }
  }
}

/// `^10` is taken whole, as its author means it, though TeX would raise only the 1.
std::string_view take_script_argument(std::string_view& text) {
  text = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  const std::string_view start = text;
  take_prefix(text, "-");
  if (!take_digits(text).empty()) return start.substr(0, start.size() - text.size());
  text = start;
  return text.starts_with('(') ? take_group(text, '(', ')') : take_argument(text);
}

class LatexReader {
 public:
  std::string draft(std::string_view text) {
    if (++depth_ > deepest_latex) throw LimitError("LaTeX in a cell may be nested 100 deep");
    std::string out;
    while (!text.empty()) {
      if (take_spelling(text, out)) continue;
      if (text[0] == '{') {
        out += draft(take_group(text));
      } else if (take_prefix(text, "\\")) {
        command(text, out);
      } else if (take_prefix(text, "^")) {
        out += typeset::superscript(draft(take_script_argument(text)));
      } else if (take_prefix(text, "_")) {
        out += typeset::subscript(draft(take_script_argument(text)));
      } else {
        if (text[0] != '$' && text[0] != '}') out += text[0] == '~' ? ' ' : text[0];
        text.remove_prefix(1);
      }
    }
    --depth_;
    return out;
  }

 private:
  /// Undoes an escape of our own writer.
  static bool take_spelling(std::string_view& text, std::string& out) {
    if (is_alphanumeric(text[0]) || text[0] == ' ') return false;
    const std::optional<std::string> plain = take_latex_spelling(text);
    if (plain) out += *plain;
    return plain.has_value();
  }

  /// `out` is the draft of the group so far, which `\over` makes a numerator.
  void command(std::string_view& text, std::string& out) {
    const std::string_view name = take_command_name(text);
    const auto among = [&](std::string_view names) {
      return contains(names, "|" + std::string(name) + "|");
    };
    const auto argument = [&] { return draft(take_argument(text)); };
    if (const auto simple = simple_commands().find(name); simple != simple_commands().end()) {
      drop_arguments(text, simple->second.dropped);
      out += simple->second.shown;
    } else if (among("|frac|dfrac|tfrac|cfrac|sfrac|nicefrac|")) {
      const std::string top = argument();
      out += typeset::fraction(top, argument());
    } else if (name == "over") {
      out = typeset::fraction(out, draft(std::exchange(text, {})));
    } else if (name == "sqrt") {
      const std::string index = draft(take_group(text, '[', ']'));
      out += typeset::root(argument(), index);
    } else if (among("|diagbox|backslashbox|")) {
      take_group(text, '[', ']');
      out += argument();
      out += " \\ " + argument();
    } else if (among("|SI|qty|")) {
      take_group(text, '[', ']');
    } else if (name == "textsuperscript") {
      out += typeset::superscript(argument());
    } else if (name == "textsubscript") {
      out += typeset::subscript(argument());
    } else if (among("|overline|bar|")) {
      out += typeset::overlined(argument());
    } else if (among("|sout|st|cancel|")) {
      out += typeset::struck(argument());
    } else if (among("|begin|end|") && text.starts_with("{tabular}")) {
      // A table inside a cell only breaks its lines.
      drop_arguments(text, name == "begin" ? "mom" : "m");
    } else {
      out.append("\\").append(name);
      while (text.starts_with('{')) out += "{" + argument() + "}";
    }
  }

  int depth_ = 0;
};

}  // namespace

std::string_view take_group(std::string_view& text, char open, char close) {
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start == text.npos || text[start] != open) return {};
  text.remove_prefix(start);
  std::size_t end = 1;
  for (long depth = 1; end < text.size(); end += text[end] == '\\' ? 2 : 1) {
    depth += text[end] == open ? 1 : text[end] == close ? -1 : 0;
    if (depth == 0) break;
  }
  const std::string_view group = text.substr(1, end - 1);
  text.remove_prefix(std::min(end + 1, text.size()));
  return group;
}

std::string_view take_command_name(std::string_view& text) {
  const std::size_t letters = std::ranges::find_if_not(text, is_letter) - text.begin();
  const std::string_view name = letters > 0 ? text.substr(0, letters) : first_characters(text, 1);
  text.remove_prefix(name.size());
  return name;
}

std::string_view take_argument(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  if (text.starts_with('{')) return take_group(text);
  const std::string_view start = text;
  if (take_prefix(text, "\\")) {
    take_command_name(text);
  } else if (!text.empty()) {
    take_character(text);
  }
  return start.substr(0, start.size() - text.size());
}

std::string latex_draft(std::string_view text) { return LatexReader().draft(text); }

PlainText from_latex(std::string_view text) {
  if (all_digits(trim(text))) return {std::string(trim(text))};
  const std::string draft = latex_draft(text);
  return {typeset::finished(draft), contains(draft, typeset::footnote)};
}

std::string latex_plain(std::string_view text) { return from_latex(text).text; }

}  // namespace exacta::io
