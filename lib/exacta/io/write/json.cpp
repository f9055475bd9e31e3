#include "exacta/io/write/json.hpp"

#include "exacta/io/write/escape.hpp"

namespace exacta::io {

class Json::Writer {
 public:
  static std::string text_of(const Json& json, bool indent) {
    Writer writer(indent);
    std::visit(writer, json.value_);
    return std::move(writer.out_);
  }

  void operator()(std::monostate) { out_ += "null"; }
  void operator()(bool truth) { out_ += truth ? "true" : "false"; }

  void operator()(const std::string& text) {
    std::string_view rest = text;
    out_ += '"';
    for (std::size_t end = 0; indent_ && (end = rest.find('\n')) != std::string_view::npos;) {
      add_unquoted(rest.substr(0, end));
      out_ += "\\n";
      rest.remove_prefix(end + 1);
    }
    add_unquoted(rest);
    out_ += '"';
  }

  void operator()(const Array& items) {
    add_each('[', items, ']', [this](const Json& item) { std::visit(*this, item.value_); });
  }

  void operator()(const Object& fields) {
    add_each('{', fields, '}', [this](const auto& field) {
      out_ += json_key(field.first);
      std::visit(*this, field.second.value_);
    });
  }

 private:
  explicit Writer(bool indent) : indent_(indent) {}

  void add_unquoted(std::string_view text) {
    const std::string quoted = json_string(text);
    out_.append(quoted, 1, quoted.size() - 2);
  }

  void start_line() {
    if (indent_) out_.append("\n").append(2 * depth_, ' ');
  }

  template <class Items, class Add>
  void add_each(char open, const Items& items, char close, const Add& add) {
    out_ += open;
    ++depth_;
    for (const auto& item : items) {
      if (&item != items.data()) out_ += indent_ ? "," : ", ";
      start_line();
      add(item);
    }
    --depth_;
    if (!items.empty()) start_line();
    out_ += close;
  }

  bool indent_;
  std::size_t depth_ = 0;
  std::string out_;
};

Json Json::with(const Object& more) const {
  Object fields = std::get<Object>(value_);
  fields.insert(fields.end(), more.begin(), more.end());
  return fields;
}

std::string Json::one_line() const { return Writer::text_of(*this, false); }

std::string Json::indented() const { return Writer::text_of(*this, true); }

std::string json_key(std::string_view name) { return json_string(name) + ": "; }

}  // namespace exacta::io
