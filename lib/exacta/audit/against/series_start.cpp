#include "exacta/audit/against/series_start.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::audit {

SeriesStart::SeriesStart(const lang::Setup& setup, const Conjecture& conjecture) {
  constexpr int furthest_start = 64;
  for (const std::string& function : conjecture.generating_functions) {
    lang::Session session(setup);
    session.compile({conjecture.definitions + "0"});
    const lang::Formula terms = session.compile({fmt::format("series({}, n)", function)}, {"n"});
    try {
      for (int count = 4; count <= furthest_start; count *= 4) {
        const lang::Value found = session.evaluate(terms, lang::List{count});
        const lang::List& items = found.list();
        const long power =
            std::ranges::find_if(items, [](const lang::Value& c) { return c != 0; }) -
            items.begin();
        if (power == count) continue;
        first_power_ = std::min(power, first_power_.value_or(power));
        break;
      }
    } catch (const InputError&) {
      throw;
    } catch (const Error&) {
      // The check itself will meet this limit, at the rows that it concerns.
    }
  }
}

std::optional<long> SeriesStart::offset_of(const std::vector<io::Sheet>& sheets) const {
  if (!first_power_ || sheets.size() != 1 || sheets[0].headings.size() != 1) return std::nullopt;
  const auto& rows = sheets[0].rows;
  const auto is_zero = [](const std::vector<io::Cell>& row) { return row[0].text == "0"; };
  const long zeros = std::ranges::find_if_not(rows, is_zero) - rows.begin();
  return std::max(*first_power_ - zeros, 0L);
}

std::vector<std::string> SeriesStart::remarks_for(const lang::Value& first_index) const {
  if (!first_power_ || !first_index.is_number() || lang::order(first_index, *first_power_) <= 0) {
    return {};
  }
  return {fmt::format("the series has a term at n = {}, before the first row, which is not checked",
                      *first_power_)};
}

}  // namespace exacta::audit
