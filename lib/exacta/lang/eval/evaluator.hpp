// Walks resolved trees. evaluator.cpp has the expressions, evaluator_lists.cpp the lists and loops,
// and evaluator_calls.cpp the calls, their memory, and the account of them that an error gets.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <typeindex>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/lang/eval/call_stack.hpp"
#include "exacta/lang/eval/frames.hpp"
#include "exacta/lang/eval/memo.hpp"
#include "exacta/lang/eval/methods.hpp"
#include "exacta/lang/program/function.hpp"
#include "exacta/lang/session.hpp"
#include "exacta/lang/trace/range_recorder.hpp"

namespace exacta::lang {

inline constexpr std::size_t max_call_depth = 100'000;

struct Compiled {
  const Node* root;
  std::size_t variables;
  std::size_t frame_size;
};

class Evaluator {
 public:
  explicit Evaluator(const Setup& setup)
      : methods_(setup.cross_check),
        on_note_(setup.on_note),
        ranges_(setup.record_ranges ? std::make_unique<RangeRecorder>() : nullptr) {}

  // The ways in. Each may be used while another is running, and adds the place and the calls to
  // any Error that passes.
  Value evaluate(const Compiled& formula, std::span<const Value> variables);
  Value evaluate_figure(const Compiled& formula);
  Judgement judge(const Compiled& formula, std::span<const Value> variables);
  std::pair<Integer, Integer> range_ends(const Compiled& formula, std::span<const Value> variables);
  /// With `once`, results for the first argument are not remembered unless they are recursive.
  Value apply(const Value& function, std::span<const Value> arguments, bool once = false);

  /// Drops remembered results, after a definition has changed.
  void forget() {
    recursive_results_.clear();
    costly_results_.clear();
  }
  /// Leaves each routine as if it had never been called.
  void reset_routines();
  Coverage coverage() const { return ranges_ ? ranges_->coverage() : Coverage(); }
  /// As for Call::should_share. A short list costs too little to share, unless the calls go deep.
  bool should_share(std::size_t length) const {
    return calls_.depth() > 1000 ? length >= 128 : length >= 1024 && calls_.in_recursion();
  }
  void note(const std::string& text);
  std::shared_ptr<void>& state(std::type_index type) { return states_[type]; }
  Methods& methods() { return methods_; }

 private:
  struct Frame {
    Value* slots;
    const Value* captured;
  };
  /// The branch that an `if` takes, and the trace of the conditions that chose it.
  struct Branch {
    const Node* node;
    Trace conditions;
  };

  [[gnu::always_inline]] Value eval(const Node& node, Frame frame) {
    if (node.op == Op::local) return frame.slots[node.slot];
    if (node.op == Op::constant) return node.value;
    return eval_operation(node, frame);
  }
  Value eval_operation(const Node& node, Frame frame);
  /// The value, without a copy where it already stands somewhere.
  [[gnu::always_inline]] const Value& peek(const Node& node, Frame frame, Value& scratch) {
    if (node.op == Op::local) return frame.slots[node.slot];
    if (node.op == Op::constant) return node.value;
    return scratch = eval_operation(node, frame);
  }
  Truth test(const Node& node, Frame frame);
  /// `test_operand(node)` tests an operand of the `and` or `or`.
  template <class Test>
  Truth test_connective(const Node& node, const Test& test_operand);
  Value eval_list(const Node& node, Frame frame);
  Value eval_unary(const Node& node, Frame frame);
  template <Op op>
  Value eval_binary(const Node& node, Frame frame);
  template <Op op>
  Value operate(const Node& node, const Value& x, const Value& y);
  Value eval_truth(const Node& node, Frame frame);
  Value eval_choice(const Node& node, Frame frame);
  Value eval_let(const Node& node, Frame frame);
  Value eval_index(const Node& node, Frame frame);
  Value eval_other_index(const Value& list, const Value& position);
  Value eval_slice(const Node& node, const Value& list, Frame frame);
  std::pair<Value, Value> eval_ends(const Node& range, Frame frame);
  Value eval_range(const Node& node, Frame frame);
  Value eval_collect(const Node& node, Frame frame);
  Value eval_series(const Node& node, Frame frame);
  Value eval_lambda(const Node& node, Frame frame);
  Value eval_scaled(const Node& node, Frame frame);
  Truth eval_compare(const Node& node, Frame frame, std::optional<Judgement::Comparison>* last);
  Branch branch_of(const Node& node, Frame frame);
  const Node& body_of_let(const Node& node, Frame frame);
  Truth settle(const Node& node, Frame frame, std::optional<Judgement::Comparison>& last);
  template <class Visit>
  void loop(const Node& node, std::size_t clause, Frame frame, LoopRun& run, Visit& visit);
  /// Gives the result of an operation the trace of its operands.
  Value traced(Value result, const Value& x, const Value& y);
  /// The list as one array. The last few are kept, for a list that is asked about again and again.
  const Value& array_of(const Value& joined);
  void bind(const Node& pattern, Value value, Frame frame);

  Value eval_global(const Node& node);
  const Value& compute_constant(const Node& node);
  Value eval_call(const Node& node, Frame frame);
  Value eval_product(const Node& node, const Value& factor, Frame frame);
  Value call_with(const Node& site, Routine& routine, std::span<Node* const> arguments,
                  Frame caller, const Value* captured);
  Value invoke(const Node* site, Routine& routine, std::size_t count, Frame frame);
  Value run_builtin(const Node* site, const Routine& routine, std::span<Value> arguments);
  void trace_builtin(const Node* site, ListUse use, std::span<const Value> arguments,
                     Value& result);
  Value run_definition(const Node* site, Routine& routine, Frame frame);
  Value run_remembered(const Node* site, Routine& routine, Frame frame);
  /// `hash` is that of a recursive call, and otherwise 0.
  Value run_body(const Node* site, Routine& routine, Frame frame, std::uint32_t hash);
  void remember(std::size_t hash, Routine& routine, Frame frame, const Value& result);
  Value run_clauses(const Routine& routine, Frame frame);
  Value run_indexed_clauses(const Routine& routine, Frame frame);
  void require_agreement(const Clause& chosen, const Value& result, const Clause& other,
                         Frame frame);

  template <class Body>
  auto enter(Body body);
  template <class Body>
  auto enter(const Compiled& formula, std::span<const Value> variables, Body body);
  void explain(Error& error, std::size_t outer_calls);

  Frames frames_;
  CallStack calls_;
  /// The node whose operation is running, and the built-in that it calls, if any.
  const Node* at_ = nullptr;
  const Routine* in_builtin_ = nullptr;
  /// The last error that was given its place.
  const Error* explained_ = nullptr;
  /// A rough count of the steps taken, which tells whether a result is worth remembering.
  std::uint64_t work_ = 0;
  const Value* once_argument_ = nullptr;
  Memo recursive_results_{std::size_t{1} << 30U};
  Memo costly_results_{std::size_t{64} << 20U};
  Methods methods_;
  std::function<void(const std::string&)> on_note_;
  std::set<std::string> notes_;
  std::map<std::type_index, std::shared_ptr<void>> states_;
  /// Null unless ranges are recorded, and then no value has a trace.
  std::unique_ptr<RangeRecorder> ranges_;
  /// The routines that evaluation has changed.
  std::vector<Routine*> changed_routines_;
  /// Joined lists, each with its array.
  std::array<std::pair<Value, Value>, 2> arrays_;
};

}  // namespace exacta::lang
