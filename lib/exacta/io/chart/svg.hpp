// The few shapes that charts are made of, in one house style.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace exacta::io {

struct Spot {
  double x;
  double y;
};

struct Lettering {
  double size = 12;
  /// `start`, `middle` or `end`.
  std::string_view anchor = "start";
  std::string_view colour = "#444b54";
  bool bold = false;
  /// Reads upwards.
  bool turned = false;
};

struct LegendEntry {
  std::string label;
  std::string colour;
};

/// A little more than the width of the text in any common sans-serif face.
double text_width(std::string_view text, double size);

/// A picture that is filled from the top down.
class Svg {
 public:
  static constexpr double margin = 20;

  /// Draws the title, if there is one.
  Svg(double width, const std::string& title);

  double width() const { return width_; }
  /// Where the unused space starts.
  double cursor() const { return cursor_; }
  void advance(double height) { cursor_ += height; }

  // Each of these is drawn at the cursor, and advances it.
  void legend(const std::vector<LegendEntry>& entries);
  void paragraph(std::string_view text, const Lettering& lettering);

  /// `^{...}` is raised where `powers` is set.
  void text(Spot at, std::string_view text, const Lettering& lettering, bool powers = false);
  void box(Spot corner, Spot size, std::string_view colour, double radius = 0);
  void line(const std::vector<Spot>& spots, std::string_view colour, double thickness);
  void dot(Spot at, std::string_view colour, double radius);

  /// The whole document, with the notes at its foot.
  std::string finish(const std::vector<std::string>& notes);

 private:
  double width_;
  double cursor_ = 14;
  std::string title_;
  std::string body_;
};

/// `#rrggbb` at t in 0..1 along a ramp from pale yellow to deep blue.
std::string ramp_colour(double t);

}  // namespace exacta::io
