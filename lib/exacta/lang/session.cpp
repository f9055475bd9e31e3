#include "exacta/lang/session.hpp"

#include <algorithm>
#include <array>

#include "exacta/lang/eval/evaluator.hpp"
#include "exacta/lang/program/program.hpp"
#include "exacta/lang/program/program_pool.hpp"
#include "exacta/lang/program/resolver.hpp"

namespace exacta::lang {

struct Session::Parts {
  explicit Parts(const Setup& setup)
      : pool(setup.loaded),
        owned(pool ? pool->borrow(setup.method)
                   : std::make_unique<Program>(*setup.registry, setup.method)),
        evaluator(setup) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() {
    if (!pool) return;
    evaluator.reset_routines();
    pool->give_back(std::move(owned));
  }

  std::shared_ptr<LoadedDefinitions> pool;
  std::unique_ptr<Program> owned;
  Program& program = *owned;
  Evaluator evaluator;

  Formula compile(const Source& source, Ending ending, const std::vector<std::string>& variables) {
    Unit& unit = program.read(source, ending);
    if (program.define(std::array{&unit})) evaluator.forget();
    const std::size_t frame_size = resolve_expression(program, *unit.expression, variables);
    return std::make_shared<Compiled>(Compiled{unit.expression, variables.size(), frame_size});
  }
};

Setup preloaded(Setup setup) {
  if (!setup.loaded && !setup.definitions.empty()) {
    setup.loaded =
        std::make_shared<LoadedDefinitions>(*setup.registry, std::exchange(setup.definitions, {}));
  }
  const Session trial(setup);
  return setup;
}

Session::Session(const Setup& setup) : parts_(std::make_unique<Parts>(setup)) {
  parts_->program.load(setup.definitions);
}

Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

Formula Session::compile(const Source& source, const std::vector<std::string>& variables) {
  return parts_->compile(source, Ending::expression, variables);
}

Statement Session::compile_statement(const Source& source,
                                     const std::vector<std::string>& variables) {
  const Formula whole = parts_->compile(source, Ending::statement, variables);
  const Node& root = *whole->root;
  if (root.op != Op::compare || root.relations != std::vector{Relation::equal}) return {whole};
  const auto side = [&](const Node* node) {
    return std::make_shared<Compiled>(Compiled{node, whole->variables, whole->frame_size});
  };
  return {whole, side(root.children[0]), side(root.children[1])};
}

std::vector<Session::UnknownName> Session::unknown_names(const Source& source) const {
  const std::unique_ptr<Unit> unit = parse(source, Ending::statement);
  std::vector<UnknownName> names = free_names(*unit->expression);
  std::erase_if(names, [&](const UnknownName& candidate) {
    return parts_->program.knows(candidate.name) ||
           std::ranges::any_of(unit->definitions, [&](const Definition& definition) {
             return defined_name(definition).name == candidate.name;
           });
  });
  return names;
}

void Session::define(const std::string& name, std::function<Value(const Value&)> function) {
  parts_->program.define_native(name, std::move(function));
}

Value Session::evaluate(const Formula& formula, std::span<const Value> variables) {
  return parts_->evaluator.evaluate(*formula, variables);
}

Judgement Session::judge(const Statement& statement, std::span<const Value> variables) {
  return parts_->evaluator.judge(*statement.whole, variables);
}

Value Session::evaluate_figure(const Formula& formula) {
  return parts_->evaluator.evaluate_figure(*formula);
}

Coverage Session::coverage() const { return parts_->evaluator.coverage(); }

std::optional<std::pair<Integer, Integer>> Session::range_ends(const Formula& formula,
                                                               std::span<const Value> variables) {
  if (formula->root->op != Op::range) return std::nullopt;
  return parts_->evaluator.range_ends(*formula, variables);
}

std::vector<MethodUse> Session::methods_used() const { return parts_->evaluator.methods().used(); }

void Session::add_methods_used(const Session& other) {
  parts_->evaluator.methods().add(other.parts_->evaluator.methods());
}

}  // namespace exacta::lang
