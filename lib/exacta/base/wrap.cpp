#include "exacta/base/wrap.hpp"

#include <algorithm>

namespace exacta {

std::string wrapped(std::string_view lead, std::string_view text) {
  const std::size_t width = 100 - lead.size();
  std::string result;
  for (std::string prefix(lead);; prefix.assign(lead.size(), ' ')) {
    std::size_t end = std::min(text.find('\n'), text.size());
    if (end > width) end = std::min({end, text.rfind(' ', width), text.find(' ', width)});
    result += (end == 0 ? "" : prefix) + std::string(text.substr(0, end)) + "\n";
    if (end == text.size()) return result;
    text.remove_prefix(end + 1);
  }
}

}  // namespace exacta
