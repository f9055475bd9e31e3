#include "exacta/audit/check/point_worker.hpp"

#include "exacta/audit/evidence/phrases.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::audit {

PointWorker::PointWorker(const lang::Setup& setup, const RangeCheck& check,
                         std::optional<Shift> shift)
    : session_(setup),
      points_(check.points(session_)),
      check_(check.point_check(session_, points_.names)),
      shift_(shift),
      replay_(points_) {}

std::size_t PointWorker::evaluate(const sweep::Point& point, Result& result) {
  PointResult found = result_at(point);
  if (found.outcome == PointResult::Outcome::holds && !point.may_be_last) return 0;
  const std::size_t bytes =
      found.sides ? found.sides->left.bytes() + found.sides->right.bytes() : 0;
  result = std::make_unique<PointResult>(std::move(found));
  return bytes;
}

PointResult PointWorker::result_at(const sweep::Point& point) try {
  return replay_.evaluate(point.values, point.position, [&](auto values) {
    return shift_ ? check_shifted(values) : check_(values, {});
  });
} catch (const LimitError& error) {
  return {.outcome = PointResult::Outcome::undecided, .reason = first_line(error.what())};
} catch (const UndecidedError& error) {
  return {.outcome = PointResult::Outcome::undecided, .reason = first_line(error.what())};
} catch (const NoAnswerError& error) {
  return {.outcome = PointResult::Outcome::fails, .reason = first_line(error.what())};
} catch (const Error&) {
  // A shift may leave the formula's domain at one end of the range.
  if (!shift_) throw;
  return {.outcome = PointResult::Outcome::unchecked};
}

PointResult PointWorker::check_shifted(std::span<const lang::Value> point) const {
  lang::List moved(point.begin(), point.end());
  moved[shift_->variable] = lang::add(moved[shift_->variable], shift_->by);
  return check_(point, moved);
}

}  // namespace exacta::audit
