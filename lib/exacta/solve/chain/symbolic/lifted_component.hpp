// Turns a component into blocks of polynomials for lifting/, and their solutions into its values.
//
// The values that flow in may be long, or hold symbols that the component's own chances lack. Where
// they are few, each gets a block of its own in which it is 1, and the solutions are added up.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exacta/solve/chain/symbolic/component.hpp"
#include "exacta/solve/chain/symbolic/lifting/lifting.hpp"

namespace exacta::solve::symbolic {

class LiftedComponent {
 public:
  /// The component must have inflows. It must outlive this, but not the values.
  explicit LiftedComponent(const Component& component);

  bool has_failed() const { return lifting_ && lifting_->has_failed(); }
  double work_after_next_step() const;
  std::optional<ComponentValues> step();

 private:
  /// The solution for one right side, which counts `factor` times.
  struct Part {
    std::vector<RationalFunction> right;
    RationalFunction factor;
    std::vector<std::string> symbols{};
    lifting::LiftedSolution solution{};
    RationalFunction denominator{};
  };

  void clear_denominators();
  void split_right_side();
  void start_part();

  const Component& component_;
  /// Each equation is multiplied by the common denominator of its chances.
  std::vector<RationalFunction> row_scales_;
  /// The polynomials that this gives, with the diagonal as each state's first edge.
  SymbolicChain matrix_;
  std::shared_ptr<std::vector<Part>> parts_ = std::make_shared<std::vector<Part>>();
  std::size_t parts_done_ = 0;
  double work_done_ = 0;
  std::optional<lifting::Lifting> lifting_;
};

}  // namespace exacta::solve::symbolic
