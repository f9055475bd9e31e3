// A sum or product that is being brought to normal form.
#pragma once

#include "exacta/prove/check/normal_form.hpp"

namespace exacta::prove {

struct Normalizer::Loop {
  /// Only its kind, its index and its body count. The range may be any part of its own.
  const Term& term;
  /// Of the variables around it.
  const Values& values;

  Form neutral() const { return form_of(term.is(Kind::sum) ? 0 : 1); }
  Form join(const Form& a, const Form& b) const { return term.is(Kind::sum) ? a + b : a * b; }
  Values with_index(const Form& index) const {
    Values inner = values;
    inner.insert_or_assign(term.name(), index);
    return inner;
  }
};

}  // namespace exacta::prove
