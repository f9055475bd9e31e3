// The turns that Fingers lasts with m hands modulo n, by retrograde analysis of all positions.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace {

/// What each hand of one player shows, sorted.
using Hands = std::vector<int>;

/// Numbers all the ways to hold m hands. Those that are all dead come first.
void number_hands(Hands hands, std::size_t m, int n, std::map<Hands, std::size_t>& numbers) {
  if (hands.size() == m) {
    numbers.emplace(hands, numbers.size());
    return;
  }
  hands.push_back(hands.empty() ? 0 : hands.back());
  for (; hands.back() < n; ++hands.back()) number_hands(hands, m, n, numbers);
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::size_t m = std::stoul(arguments[1]);
  const int n = std::stoi(arguments[2]);
  std::map<Hands, std::size_t> numbers;
  number_hands({}, m, n, numbers);
  const std::size_t size = numbers.size();

  // untouched[h * n + by] lists the hands that a touch with `by` fingers turns into h.
  std::vector<std::vector<int>> live(size);
  std::vector<std::vector<std::size_t>> untouched(size * n);
  for (const auto& [hands, number] : numbers) {
    for (const int shown : std::set<int>(hands.begin(), hands.end())) {
      if (shown == 0) continue;
      live[number].push_back(shown);
      for (int by = 1; by < n; ++by) {
        Hands after = hands;
        *std::find(after.begin(), after.end(), shown) = (shown + by) % n;
        std::sort(after.begin(), after.end());
        untouched[numbers[after] * n + by].push_back(number);
      }
    }
  }

  // Position mine * size + theirs is settled once its count of open moves is 0.
  std::vector<std::uint8_t> open(size * size);
  std::vector<std::size_t> settled;
  for (std::size_t mine = 0; mine < size; ++mine) {
    for (std::size_t theirs = 0; theirs < size; ++theirs) {
      open[mine * size + theirs] =
          static_cast<std::uint8_t>(live[mine].size() * live[theirs].size());
    }
    if (mine > 0) settled.push_back(mine);
  }
  const std::size_t start = numbers[Hands(m, 1)] * (size + 1);
  for (int turns = 1; !settled.empty(); ++turns) {
    // One move to a loss makes a win, and a loss needs all its moves to lead to wins.
    const bool wins = turns % 2 == 1;
    std::vector<std::size_t> next;
    for (const std::size_t position : settled) {
      const std::size_t toucher = position % size;
      for (const int by : live[toucher]) {
        for (const std::size_t before : untouched[position / size * n + by]) {
          const std::size_t source = toucher * size + before;
          if (open[source] == 0) continue;
          open[source] = wins ? 0 : open[source] - 1;
          if (open[source] == 0) next.push_back(source);
        }
      }
    }
    if (open[start] == 0) {
      std::cout << turns << '\n';
      return 0;
    }
    settled.swap(next);
  }
  std::cout << "oo\n";
}
