// Walks resolved trees. evaluator.cpp has the expressions, and evaluator_calls.cpp the calls,
// their memory, and the account of them that an error gets.
#pragma once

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

#include "exacta/exact/errors.hpp"
#include "exacta/lang/eval/call_stack.hpp"
#include "exacta/lang/frames.hpp"
#include "exacta/lang/function.hpp"
#include "exacta/lang/memo.hpp"
#include "exacta/lang/methods.hpp"
#include "exacta/lang/session.hpp"

namespace exacta::lang {

inline constexpr std::size_t max_call_depth = 100'000;

struct Compiled {
  const Node* root;
  std::size_t variables;
  std::size_t frame_size;
};

class Evaluator {
 public:
  explicit Evaluator(const Setup& setup) : methods_(setup.cross_check), on_note_(setup.on_note) {}

  // The ways in. Each may be used while another is running, and adds the place and the calls to
  // any Error that passes.
  Value evaluate(const Compiled& formula, std::span<const Value> variables);
  Judgement judge(const Compiled& formula, std::span<const Value> variables);
  std::pair<Integer, Integer> range_ends(const Compiled& formula, std::span<const Value> variables);
  /// With `once`, results for the first argument are not remembered unless they are recursive.
  Value apply(const Value& function, std::span<const Value> arguments, bool once = false);

  /// Drops remembered results, after a definition has changed.
  void forget() {
    recursive_results_.clear();
    costly_results_.clear();
  }
  void note(const std::string& text);
  std::shared_ptr<void>& state(std::type_index type) { return states_[type]; }
  Methods& methods() { return methods_; }

 private:
  struct Frame {
    Value* slots;
    const Value* captured;
  };

  Value eval(const Node& node, Frame frame);
  /// The value, without a copy where it already stands somewhere.
  const Value& peek(const Node& node, Frame frame, Value& scratch) {
    if (node.op == Op::local) return frame.slots[node.slot];
    if (node.op == Op::constant) return node.value;
    return scratch = eval(node, frame);
  }
  bool test(const Node& node, Frame frame);
  Value eval_list(const Node& node, Frame frame);
  Value eval_unary(const Node& node, Frame frame);
  template <Op op>
  Value eval_binary(const Node& node, Frame frame);
  Value eval_index(const Node& node, Frame frame);
  std::pair<Value, Value> eval_ends(const Node& range, Frame frame);
  Value eval_range(const Node& node, Frame frame);
  Value eval_collect(const Node& node, Frame frame);
  Value eval_series(const Node& node, Frame frame);
  Value eval_lambda(const Node& node, Frame frame);
  Value eval_scaled(const Node& node, Frame frame);
  bool eval_compare(const Node& node, Frame frame, std::optional<Judgement::Comparison>* last);
  /// The branch of an `if` or the body of a `let` that gives its value.
  const Node& tail_of(const Node& node, Frame frame);
  bool settle(const Node& node, Frame frame, std::optional<Judgement::Comparison>& last);
  template <class Visit>
  void loop(const Node& node, std::size_t clause, Frame frame, Visit& visit);
  void bind(const Node& pattern, Value value, Frame frame);

  Value eval_global(const Node& node);
  Value eval_call(const Node& node, Frame frame);
  Value eval_product(const Node& node, const Value& factor, Frame frame);
  Value call_with(const Node& site, Routine& routine, std::span<Node* const> arguments,
                  Frame caller, const Value* captured);
  Value invoke(const Node* site, Routine& routine, std::size_t count, Frame frame);
  Value run_builtin(const Routine& routine, std::span<const Value> arguments);
  Value run_definition(const Node* site, Routine& routine, Frame frame);
  void require_progress(const CallStack::Activation& call);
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
};

}  // namespace exacta::lang
