#include "exacta/audit/check/proof_hint.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "exacta/base/context.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/syntax/range_text.hpp"
#include "exacta/prove/check/read/problem.hpp"
#include "exacta/prove/prove.hpp"

namespace exacta::audit {
namespace {

constexpr std::uint64_t steps_for_a_hint = 60'000;

/// Cancels this thread's work after a time, unless it has been destroyed by then.
class HintDeadline {
 public:
  explicit HintDeadline(std::chrono::milliseconds time)
      : timer_([this, time, ended = ended_.get_future()] {
          is_late_ = ended.wait_for(time) == std::future_status::timeout;
        }) {}
  HintDeadline(const HintDeadline&) = delete;
  HintDeadline& operator=(const HintDeadline&) = delete;
  ~HintDeadline() {
    ended_.set_value();
    timer_.join();
  }

 private:
  std::atomic<bool> is_late_ = false;
  ContextScope scope_{is_late_};
  std::promise<void> ended_;
  std::thread timer_;
};

/// Empty unless each range is `a..b`.
std::vector<lang::RangeText> opened_ranges(const std::vector<lang::Source>& ranges) {
  std::vector<lang::RangeText> opened;
  std::vector<std::string> earlier;
  for (const lang::Source& range : ranges) {
    lang::RangeText text = lang::range_text(range);
    if (!text.ends) return {};
    if (!lang::mentions(text.ends->last, earlier)) text.list = text.ends->first + "..oo";
    earlier.push_back(text.name);
    opened.push_back({text.name, text.list});
  }
  return opened;
}

/// Throws UndecidedError for what proofs do not cover, without evaluating it.
void require_coverage(const lang::Setup& setup, const lang::Source& statement,
                      const std::vector<lang::RangeText>& ranges) {
  lang::Session session(setup);
  std::vector<std::string> names;
  std::vector<prove::Range> compiled;
  for (const lang::RangeText& range : ranges) {
    compiled.push_back({range.name, session.compile({range.list}, names)});
    names.push_back(range.name);
  }
  prove::read_problem(session.compile_statement(statement, names).whole, compiled);
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return io::is_alphanumeric(c) || io::contains("-_.,/=+:", std::string_view(&c, 1));
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return "'" + io::replace_all(word, "'", "'\\''") + "'";
}

}  // namespace

std::optional<std::vector<std::string>> provable_ranges(const lang::Setup& setup,
                                                        const Conjecture& conjecture,
                                                        const CheckResult& checked,
                                                        std::chrono::milliseconds patience) try {
  const bool is_plain_statement = conjecture.cases.empty() && !conjecture.bound;
  if (checked.verdict() != Verdict::confirmed || !checked.methods.empty() || !is_plain_statement) {
    return std::nullopt;
  }
  const std::vector<lang::RangeText> opened = opened_ranges(conjecture.ranges);
  if (opened.empty()) return std::nullopt;

  const HintDeadline deadline(patience);
  lang::Setup silent = setup;
  silent.cross_check = false;
  silent.on_note = {};
  // A Session with a context of its own would not heed the deadline.
  silent.context = nullptr;
  require_coverage(silent, conjecture.formula, opened);
  prove::Question question{.statement = conjecture.formula, .steps = steps_for_a_hint};
  std::vector<std::string> ranges;
  for (const lang::RangeText& range : opened) {
    ranges.push_back(range.whole());
    question.ranges.push_back({range.whole()});
  }
  if (prove::prove(silent, question).verdict != prove::Verdict::proved) return std::nullopt;
  return ranges;
} catch (const std::exception&) {
  // The check's verdict stands, whatever became of the hint.
  return std::nullopt;
}

std::string prove_command_line(const Conjecture& conjecture, const std::vector<std::string>& ranges,
                               const std::vector<std::string>& further_words) {
  std::string line = "exacta prove " + shell_word(conjecture.formula.text);
  for (const std::string& range : ranges) line += " --for " + shell_word(range);
  for (const std::string& word : further_words) line += " " + shell_word(word);
  return line;
}

}  // namespace exacta::audit
