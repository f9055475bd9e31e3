#include "exacta/lang/session.hpp"

#include <algorithm>
#include <array>

#include "exacta/base/context.hpp"
#include "exacta/lang/eval/evaluator.hpp"
#include "exacta/lang/program/loaded_definitions.hpp"
#include "exacta/lang/program/program.hpp"
#include "exacta/lang/program/resolver.hpp"
#include "exacta/lang/symbolic/symbols.hpp"

namespace exacta::lang {

struct Session::Parts {
  explicit Parts(const Setup& setup)
      : context(setup.context),
        program(setup.loaded ? std::make_shared<Program>(setup.loaded->program(setup.method))
                             : std::make_shared<Program>(*setup.registry, setup.method)),
        evaluator(setup) {
    evaluator.serve(program);
  }

  std::shared_ptr<Context> context;
  std::shared_ptr<Program> program;
  Evaluator evaluator;

  void note_doubts() {
    for (const Program* part = program.get(); part != nullptr; part = part->base()) {
      for (const std::string& doubt : part->doubts()) evaluator.note(doubt);
    }
  }

  Formula compile(const Source& source, Ending ending, const std::vector<std::string>& variables) {
    Unit& unit = program->read(source, ending);
    std::size_t frame_size = 0;
    const auto resolve = [&] {
      frame_size = resolve_expression(*program, *unit.expression, variables);
      note_doubts();
    };
    if (program->define(std::array{&unit}, resolve)) evaluator.forget();
    return std::make_shared<Compiled>(
        Compiled{unit.expression, variables.size(), frame_size, &program->extensions()});
  }
};

void declare_symbols(Setup& setup, const std::vector<std::string>& names,
                     const std::string& origin) {
  Source source{.file = origin, .means_builtins = true};
  for (const std::string& name : names) {
    symbol_value(name);
    if (std::ranges::count(setup.symbols, name) > 0) continue;
    setup.symbols.push_back(name);
    source.text.append(name).append(" = symbol(\"").append(name).append("\")\n");
  }
  if (!source.text.empty()) setup.definitions.insert(setup.definitions.begin(), std::move(source));
}

Setup preloaded(Setup setup) {
  if (!setup.loaded && !setup.definitions.empty()) {
    setup.loaded =
        std::make_shared<LoadedDefinitions>(*setup.registry, std::exchange(setup.definitions, {}));
  }
  const Session trial(setup);
  return setup;
}

Session::Session(const Setup& setup) : parts_(std::make_unique<Parts>(setup)) {
  load(setup.definitions);
}

void Session::load(const std::vector<Source>& definitions) {
  if (parts_->program->load(definitions)) parts_->evaluator.forget();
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
    return std::make_shared<Compiled>(
        Compiled{node, whole->variables, whole->frame_size, whole->extensions});
  };
  return {whole, side(root.children[0]), side(root.children[1])};
}

std::vector<Session::UnknownName> Session::unknown_names(const Source& source) const {
  const std::unique_ptr<Unit> unit = parse(source, Ending::statement);
  std::vector<UnknownName> names = free_names(*unit->expression);
  std::erase_if(names, [&](const UnknownName& candidate) {
    const bool may_be_variable =
        !candidate.always_called && parts_->program->gives_way_to_variable(candidate.name);
    return (parts_->program->knows(candidate.name) && !may_be_variable) ||
           std::ranges::any_of(unit->definitions, [&](const Definition& definition) {
             return defined_name(definition).name == candidate.name;
           });
  });
  return names;
}

void Session::define(const std::string& name, std::function<Value(const Value&)> function) {
  parts_->program->define_native(name, std::move(function));
}

Value Session::evaluate(const Formula& formula, std::span<const Value> variables) {
  const ContextScope scope(parts_->context.get());
  return parts_->evaluator.evaluate(*formula, variables);
}

Judgement Session::judge(const Statement& statement, std::span<const Value> variables) {
  const ContextScope scope(parts_->context.get());
  return parts_->evaluator.judge(*statement.whole, variables);
}

Value Session::evaluate_figure(const Formula& formula) {
  const ContextScope scope(parts_->context.get());
  return parts_->evaluator.evaluate_figure(*formula);
}

Coverage Session::coverage() const { return parts_->evaluator.coverage(); }

std::optional<std::pair<Integer, Integer>> Session::range_ends(const Formula& formula,
                                                               std::span<const Value> variables) {
  if (formula->root->op != Op::range) return std::nullopt;
  const ContextScope scope(parts_->context.get());
  return parts_->evaluator.range_ends(*formula, variables);
}

std::vector<MethodUse> Session::methods_used() const {
  return parts_->evaluator.all_methods().used();
}

std::vector<std::string> Session::symbols_used() const {
  const auto used =
      std::static_pointer_cast<UsedSymbols>(parts_->evaluator.state(typeid(UsedSymbols)));
  if (!used) return {};
  return {used->names.begin(), used->names.end()};
}

void Session::add_methods_used(const Session& other) {
  parts_->evaluator.methods().add(other.parts_->evaluator.all_methods());
}

}  // namespace exacta::lang
