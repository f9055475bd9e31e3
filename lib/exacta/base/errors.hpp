// Every failure that the library reports. Each kind has the exit status of the command line.
#pragma once

#include <cstdint>
#include <exception>
#include <initializer_list>
#include <string>
#include <utility>

namespace exacta {

enum class Status : std::uint8_t { done = 0, refuted = 1, bad_input = 2, undecided = 3 };

/// Of two outcomes, the one to exit with: bad input, then refuted, then undecided.
constexpr Status worse(Status a, Status b) {
  for (const Status status : {Status::bad_input, Status::refuted, Status::undecided}) {
    if (a == status || b == status) return status;
  }
  return Status::done;
}

class Error : public std::exception {
 public:
  Error(Status status, std::string message) : status_(status), message_(std::move(message)) {}
  Status status() const noexcept { return status_; }
  const char* what() const noexcept override { return message_.c_str(); }

  /// A caller that knows more of the place adds it, then rethrows with `throw;`.
  void prepend(const std::string& text) { message_.insert(0, text); }
  void append(const std::string& text) { message_ += text; }

 private:
  Status status_;
  std::string message_;
};

/// The question makes no sense as it was put.
struct InputError : Error {
  explicit InputError(std::string message) : Error(Status::bad_input, std::move(message)) {}
};

/// The question makes sense, but is past a stated limit.
struct LimitError : Error {
  explicit LimitError(std::string message) : Error(Status::undecided, std::move(message)) {}
};

/// No precision within the limit settles the question.
struct UndecidedError : Error {
  explicit UndecidedError(std::string message) : Error(Status::undecided, std::move(message)) {}
};

/// The thing asked for provably does not exist.
struct NoAnswerError : Error {
  explicit NoAnswerError(std::string message) : Error(Status::refuted, std::move(message)) {}
};

/// One of exacta's checks of its own work failed, so no value is given.
struct SelfCheckError : Error {
  explicit SelfCheckError(const std::string& message)
      : Error(Status::undecided, "self-check failed, which is a fault in exacta: " + message) {}
};

}  // namespace exacta
