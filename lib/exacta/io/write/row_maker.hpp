// A table's compiled columns and ranges, for one thread.
#pragma once

#include <cstdint>
#include <vector>

#include "exacta/io/write/tabulate.hpp"
#include "exacta/lang/sweep.hpp"
#include "exacta/sweep/replay.hpp"

namespace exacta::io {

struct Column {
  std::string heading;
  lang::Source expression;
  /// Whether the heading was given, and is not the expression itself.
  bool named = false;
};

/// Splits `heading: expression` at the last colon outside a string.
Column parse_column(const lang::Source& source);

class RowMaker {
 public:
  /// Throws InputError for a faulty column or range.
  RowMaker(const lang::Setup& setup, const TableRequest& request);
  RowMaker(const RowMaker&) = delete;
  RowMaker& operator=(const RowMaker&) = delete;

  /// The headings and keys, without rows. A repeated heading gets a number.
  const Table& outline() const { return outline_; }
  /// A new sweep over the points, which must not outlive this object.
  lang::Sweep points() const { return start_; }

  /// Appends each column's value to the point that has this position, from 0.
  void complete(lang::List& point, std::uint64_t position);

 private:
  struct Compiled {
    lang::Formula formula;
    sweep::Replay replay;
  };

  lang::Session session_;
  lang::Sweep start_;
  std::vector<Compiled> columns_;
  Table outline_;
};

}  // namespace exacta::io
