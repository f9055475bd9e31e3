#include "exacta/compat/survey.hpp"

namespace exacta::audit {

Survey survey(const Inquiry& inquiry, const SurveyOptions& options) {
  const auto points = [&](lang::Session& session) -> sweep::Points {
    Points given = inquiry.points(session);
    // Each copy asks for a cursor of its own when it is first used.
    return {std::move(given.names),
            [&, next = decltype(Points::next)()]() mutable {
              if (!next) next = inquiry.points(session).next;
              return next();
            },
            [count = given.count] { return count; }};
  };
  return check_points({inquiry.setup, inquiry.formula, points, inquiry.probe}, options);
}

}  // namespace exacta::audit
