#include "exacta/sweep/ordered_notes.hpp"

#include "exacta/lang/eval/note_subject.hpp"

namespace exacta::sweep {

void OrderedNotes::add(std::uint64_t position, const std::string& text) {
  std::list<Note> note{{position, text}};
  const std::lock_guard lock(waiting_mutex_);
  waiting_.merge(note, [](const Note& a, const Note& b) { return a.first < b.first; });
}

void OrderedNotes::release(std::uint64_t position) {
  const std::lock_guard releasing(release_mutex_);
  std::list<Note> due;
  {
    const std::lock_guard lock(waiting_mutex_);
    while (!waiting_.empty() && waiting_.front().first <= position) {
      due.splice(due.end(), waiting_, waiting_.begin());
    }
  }
  for (const Note& note : due) {
    if (released_.insert(lang::subject_of(note.second)).second) receiver_(note.second);
  }
}

}  // namespace exacta::sweep
