#include "exacta/audit/check/survey.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>

#include "exacta/audit/check/evidence.hpp"
#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/sweep.hpp"

namespace exacta::audit {
namespace {

using Outcome = Trial::Outcome;

constexpr std::size_t largest_batch = std::size_t{1} << 16U;
constexpr std::size_t most_pieces = 128;
/// No batch is started after this many failures, or this many undecided points.
constexpr std::uint64_t enough_failures = 1000;
constexpr std::uint64_t enough_undecided = 10;
/// Nor after this many points, once one has failed.
constexpr std::uint64_t enough_points = 1'000'000;
constexpr int furthest_shift = 5;
/// Fewer points than this can fit a shift by chance.
constexpr std::uint64_t least_shift_evidence = 3;

/// One thread's Session, and the probe compiled for it.
struct Lane {
  lang::Session session;
  Probe probe{};
};

/// A run of consecutive points of a batch: what is worth telling of them, in order.
struct Piece {
  std::uint64_t held = 0;
  std::vector<Trial> others;
  std::optional<lang::Value> last_value;
  std::exception_ptr error;
};

class Surveyor {
 public:
  Surveyor(const Inquiry& inquiry, const SurveyOptions& options, std::optional<Shift> shift)
      : inquiry_(inquiry), options_(options), shift_(shift), setup_(inquiry.setup) {
    setup_.cross_check = setup_.cross_check && !shift;
    setup_.record_ranges = !shift;
    // Definitions remember their values. Each further Session would compute them again, and
    // from a deeper recursion than a walk through the points in order.
    const bool defines = !setup_.definitions.empty() || setup_.loaded ||
                         inquiry.formula.text.find_first_of(";\n") != std::string::npos;
    lanes_.resize(defines ? 1 : jobs());
    lanes_[0] = std::make_unique<Lane>(Lane{lang::Session(setup_)});
    points_ = inquiry.points(lanes_[0]->session);
    lanes_[0]->probe = inquiry.probe(lanes_[0]->session, points_.names);
    result_.names = points_.names;
  }

  /// Tries up to `most` points.
  Survey run(std::uint64_t most) {
    Progress progress("checking", points_.count);
    const lang::List* point = points_.next();
    if (point != nullptr) result_.first = named_part(*point);
    for (std::size_t size = 1; point != nullptr && most > 0 && !has_seen_enough();
         size = std::min(2 * size, largest_batch)) {
      width_ = point->size();
      batch_.clear();
      for (count_ = 0; point != nullptr && count_ < std::min<std::uint64_t>(size, most); ++count_) {
        batch_.insert(batch_.end(), point->begin(), point->end());
        point = points_.next();
      }
      most -= count_;
      for (Piece& piece : try_batch(progress)) add(piece);
      result_.last = named_part(point_at(count_ - 1));
      result_.stopped = point != nullptr;
      if (options_.on_batch) options_.on_batch(result_);
    }
    for (std::size_t i = 1; i < lanes_.size(); ++i) {
      if (lanes_[i]) lanes_[0]->session.add_methods_used(lanes_[i]->session);
    }
    result_.methods = lanes_[0]->session.methods_used();
    result_.remarks = reading_remarks(inquiry_.formula);
    if (result_.verdict() == Verdict::confirmed) add_inner_ranges();
    return std::move(result_);
  }

 private:
  void add_inner_ranges() {
    lang::Coverage coverage;
    for (const std::unique_ptr<Lane>& each : lanes_) {
      if (each) coverage.add(each->session.coverage());
    }
    if (result_.names.empty()) result_.inner_ranges = covered_ranges(coverage);
    result_.lack_of_evidence = lack_of_evidence(coverage);
    for (std::string& remark : empty_range_remarks(coverage)) {
      result_.remarks.push_back(std::move(remark));
    }
  }

  bool has_seen_enough() const {
    if (shift_) return result_.failed.count + result_.undecided.count > 0;
    return result_.failed.count >= std::max<std::uint64_t>(enough_failures, options_.kept) ||
           result_.undecided.count >= enough_undecided ||
           (result_.failed.count > 0 && result_.checked >= enough_points);
  }

  std::span<const lang::Value> point_at(std::size_t index) const {
    return std::span(batch_).subspan(index * width_, width_);
  }

  lang::List named_part(std::span<const lang::Value> point) const {
    return {point.begin(), point.begin() + std::ssize(points_.names)};
  }

  std::vector<Piece> try_batch(Progress& progress) {
    std::vector<Piece> pieces(std::min(count_, most_pieces));
    const bool portable = std::none_of(batch_.begin(), batch_.end(),
                                       [](const lang::Value& x) { return x.holds_function(); });
    std::atomic<std::size_t> next = 0;
    const std::size_t wanted = portable ? std::min(lanes_.size(), pieces.size()) : 1;
    parallel_team(static_cast<int>(wanted), [&](int member, int) {
      for (std::size_t i = next++; i < pieces.size(); i = next++) {
        const std::size_t begin = count_ * i / pieces.size();
        const std::size_t end = count_ * (i + 1) / pieces.size();
        try {
          try_points(lane(member), begin, end, pieces[i]);
        } catch (...) {
          pieces[i].error = std::current_exception();
          next = pieces.size();
        }
        progress.advance(end - begin);
      }
    });
    return pieces;
  }

  Lane& lane(int member) {
    std::unique_ptr<Lane>& slot = lanes_[member];
    if (!slot) {
      slot = std::make_unique<Lane>(Lane{lang::Session(setup_)});
      slot->probe = inquiry_.probe(slot->session, points_.names);
    }
    return *slot;
  }

  void try_points(const Lane& lane, std::size_t begin, std::size_t end, Piece& piece) const {
    for (std::size_t index = begin; index < end; ++index) {
      Trial trial = try_point(lane.probe, point_at(index));
      if (trial.outcome == Outcome::holds) {
        ++piece.held;
        if (index + 1 == end && trial.sides) piece.last_value = trial.sides->left;
      } else {
        trial.at = named_part(point_at(index));
        piece.others.push_back(std::move(trial));
      }
    }
  }

  Trial try_point(const Probe& probe, std::span<const lang::Value> point) const {
    try {
      if (!shift_) return probe(point, {});
      lang::List moved(point.begin(), point.end());
      moved[shift_->variable] = lang::add(moved[shift_->variable], shift_->by);
      return probe(point, moved);
    } catch (const LimitError& error) {
      return {.outcome = Outcome::undecided, .reason = first_line(error.what())};
    } catch (const UndecidedError& error) {
      return {.outcome = Outcome::undecided, .reason = first_line(error.what())};
    } catch (const NoAnswerError& error) {
      return {.outcome = Outcome::fails, .reason = first_line(error.what())};
    } catch (Error& error) {
      // A shift may leave the formula's domain at one end of the range.
      if (shift_) return {.outcome = Outcome::unchecked};
      if (!points_.names.empty()) {
        error.prepend("at " + lang::point_text(points_.names, named_part(point)) + ": ");
      }
      throw;
    }
  }

  void add(Piece& piece) {
    if (piece.error) std::rethrow_exception(piece.error);
    result_.checked += piece.held;
    result_.last_value = piece.last_value;
    for (Trial& trial : piece.others) {
      if (trial.outcome == Outcome::holds_as_rounded) {
        ++result_.checked;
        ++result_.rounded;
      } else if (trial.outcome == Outcome::fails) {
        ++result_.checked;
        add(result_.failed, trial);
      } else {
        add(trial.outcome == Outcome::unchecked ? result_.unchecked : result_.undecided, trial);
      }
    }
  }

  void add(Tally& tally, Trial& trial) const {
    if (tally.count++ < options_.kept) tally.first.push_back(std::move(trial));
  }

  const Inquiry& inquiry_;
  const SurveyOptions& options_;
  std::optional<Shift> shift_;
  lang::Setup setup_;
  std::vector<std::unique_ptr<Lane>> lanes_;
  Points points_;
  /// `count_` points of `width_` values each.
  lang::List batch_;
  std::size_t count_ = 0;
  std::size_t width_ = 0;
  Survey result_;
};

/// How many points hold under the shift, or nothing if it does not mend the formula.
std::optional<std::uint64_t> try_shift(const Inquiry& inquiry, const Survey& plain, Shift shift) {
  const SurveyOptions options{.kept = 0};
  const std::uint64_t tried = plain.checked + plain.unchecked.count + plain.undecided.count;
  const Survey moved = Surveyor(inquiry, options, shift).run(tried);
  const bool mends = moved.verdict() == Verdict::confirmed &&
                     moved.checked >= least_shift_evidence && 2 * moved.checked > plain.checked &&
                     moved.checked + std::abs(shift.by) >= plain.checked;
  return mends ? std::optional(moved.checked) : std::nullopt;
}

std::optional<Shift> find_shift(const Inquiry& inquiry, const Survey& plain) {
  if (plain.checked < least_shift_evidence) return std::nullopt;
  // A shift shorter than the range starts inside it, so a wrong one costs little.
  const auto reach = static_cast<int>(std::min<std::uint64_t>(furthest_shift, plain.checked - 1));
  for (int size = 1; size <= reach; ++size) {
    for (std::size_t variable = 0; variable < plain.names.size(); ++variable) {
      if (!plain.first[variable].is_integer()) continue;
      for (const int by : {-size, size}) {
        if (const auto checked = try_shift(inquiry, plain, {variable, by})) {
          return Shift{variable, by, *checked};
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Survey survey(const Inquiry& inquiry, const SurveyOptions& options) {
  Survey result = Surveyor(inquiry, options, std::nullopt).run(UINT64_MAX);
  if (result.failed.count > 0) result.shift = find_shift(inquiry, result);
  return result;
}

}  // namespace exacta::audit
