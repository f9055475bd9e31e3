#include "exacta/io/chart/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "exacta/base/utf8.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/escape.hpp"

namespace exacta::io {
namespace {

/// To a tenth of a pixel. The nudge keeps exact ties from hanging on a logarithm's last bit.
double pixels(double length) { return std::floor(length * 10 + 0.5001) / 10; }

}  // namespace

double text_width(std::string_view text, double size) {
  double ems = 0;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    const auto among = [&](std::u32string_view set) { return set.find(c) != set.npos; };
    if (among(U"^{}")) continue;
    const bool wide = c > 0x2100 || among(U"mwMW…%=+");
    ems += wide                            ? 0.95
           : among(U" .,:;'()[]/-fijlrtI") ? 0.36
           : c >= U'A' && c <= U'Z'        ? 0.72
                                           : 0.63;
  }
  return ems * size;
}

Svg::Svg(double width, const std::string& title) : width_(std::ceil(width)), title_(title) {
  if (title.empty()) return;
  paragraph(clip(title, 300), {.size = 16, .colour = "#1b1f24", .bold = true});
  advance(4);
}

void Svg::legend(const std::vector<LegendEntry>& entries) {
  constexpr double height = 20;
  double x = margin;
  for (const LegendEntry& entry : entries) {
    const std::string label = clip(entry.label, 60);
    const double length = 18 + text_width(label, 12);
    if (x > margin && x + length > width_ - margin) {
      x = margin;
      advance(height);
    }
    box({x, cursor_ + 4}, {12, 12}, entry.colour, 3);
    text({x + 18, cursor_ + 14}, label, {});
    x += length + 16;
  }
  if (!entries.empty()) advance(height);
}

void Svg::paragraph(std::string_view text, const Lettering& lettering) {
  const double room = (width_ - 2 * margin) / (lettering.bold ? 1.1 : 1);
  std::string row;
  const auto draw = [&] {
    this->text({margin, cursor_ + lettering.size * 1.1}, row, lettering);
    advance(lettering.size * 1.45);
    row.clear();
  };
  for (const std::string_view word : split(text, ' ')) {
    if (!row.empty() && text_width(row + " " + std::string(word), lettering.size) > room) draw();
    row.append(row.empty() ? "" : " ").append(word);
  }
  draw();
}

void Svg::text(Spot at, std::string_view text, const Lettering& lettering, bool powers) {
  std::string content = xml_text(text);
  if (const std::size_t power = content.rfind("^{"); powers && power != std::string::npos) {
    content = fmt::format(R"({}<tspan dy="-5" font-size="{}">{}</tspan>)", content.substr(0, power),
                          pixels(lettering.size * 0.8),
                          content.substr(power + 2, content.size() - power - 3));
  }
  const std::string place =
      lettering.turned
          ? fmt::format(R"x(transform="translate({} {}) rotate(-90)")x", pixels(at.x), pixels(at.y))
          : fmt::format(R"(x="{}" y="{}")", pixels(at.x), pixels(at.y));
  body_ += fmt::format("<text {} font-size=\"{}\" text-anchor=\"{}\" fill=\"{}\"{}>{}</text>\n",
                       place, pixels(lettering.size), lettering.anchor, lettering.colour,
                       lettering.bold ? R"( font-weight="bold")" : "", content);
}

void Svg::box(Spot corner, Spot size, std::string_view colour, double radius) {
  const double x = pixels(corner.x);
  const double y = pixels(corner.y);
  body_ += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"{} fill=\"{}\"/>\n", x, y,
                       pixels(pixels(corner.x + size.x) - x), pixels(pixels(corner.y + size.y) - y),
                       radius > 0 ? fmt::format(R"( rx="{}")", pixels(radius)) : "", colour);
}

void Svg::line(const std::vector<Spot>& spots, std::string_view colour, double thickness) {
  std::vector<std::string> points;
  points.reserve(spots.size());
  for (const Spot& spot : spots) {
    points.push_back(fmt::format("{},{}", pixels(spot.x), pixels(spot.y)));
  }
  body_ +=
      fmt::format("<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>\n",
                  join(points, " "), colour, thickness);
}

void Svg::dot(Spot at, std::string_view colour, double radius) {
  body_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\"/>\n", pixels(at.x),
                       pixels(at.y), radius, colour);
}

std::string Svg::finish(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) paragraph(note, {.size = 11, .colour = "#69727d"});
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">)"
      "\n{2}<rect width=\"{0}\" height=\"{1}\" fill=\"#ffffff\"/>\n{3}</svg>\n",
      width_, std::ceil(cursor_ + 12),
      title_.empty() ? "" : "<title>" + xml_text(title_) + "</title>\n", body_);
}

std::string ramp_colour(double t) {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{255, 247, 200}, {161, 218, 180}, {65, 182, 196}, {44, 127, 184}, {37, 52, 148}}};
  const double along = std::clamp(t, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  const double part = along - static_cast<double>(stop);
  std::string colour = "#";
  for (std::size_t i = 0; i < 3; ++i) {
    const double level = stops[stop][i] * (1 - part) + stops[stop + 1][i] * part;
    colour += fmt::format("{:02x}", static_cast<int>(level + 0.5001));
  }
  return colour;
}

}  // namespace exacta::io
