#pragma once

#include <sparkbone/io/detail/budget.hpp>
#include <sparkbone/io/detail/errors.hpp>
#include <sparkbone/io/detail/text.hpp>

#include <algorithm>
#include <tuple>
#include <vector>

namespace sparkbone::detail {

/// One JSON value, with all that is inside it.
struct Json {
    enum class Kind : std::uint8_t { missing, null, boolean, number, huge_number, string, array, object };

    Kind kind = Kind::missing;
    std::uint32_t offset = 0; // The byte of the text at which it starts, or at which its key does.
    double number = 0;
    std::string text{};        // A string's value, or any other scalar as written.
    std::string key{};         // Its name, if it is a member of an object.
    std::vector<Json> items{}; // A list's items in order, or an object's members sorted by key.

    explicit operator bool() const { return kind != Kind::missing && kind != Kind::null; }

    /// Anything that is not there is a missing value, so look-ups chain.
    [[nodiscard]] const Json& at(std::size_t index) const {
        static const Json missing;
        return index < items.size() ? items[index] : missing;
    }
    /// The member of this name, found by binary search. If a name is repeated, the last one counts.
    [[nodiscard]] const Json& get(std::string_view name) const {
        const auto after =
            std::partition_point(items.begin(), items.end(), [&](const Json& it) { return it.key <= name; });
        return after != items.begin() && after[-1].key == name ? after[-1] : at(items.size());
    }
    [[nodiscard]] float float_or(float fallback) const {
        return kind == Kind::number ? static_cast<float>(number) : fallback;
    }
    [[nodiscard]] bool is_whole(double most) const {
        return kind == Kind::number && number >= 0 && number <= most && number == std::floor(number);
    }
    [[nodiscard]] std::size_t whole_or(std::size_t fallback) const {
        return is_whole(4294967294.0) ? static_cast<std::size_t>(number) : fallback;
    }
    /// Anything but a whole number is an index past every list.
    [[nodiscard]] std::size_t index() const { return whole_or(~std::size_t{0}); }
    [[nodiscard]] bool is_true() const { return kind == Kind::boolean && text == "true"; }
};

struct JsonLimits {
    std::size_t nesting;
    std::size_t values = ~std::size_t{0};
    const char* nesting_advice = ""; // Ends the message, where the caller can raise that limit.
    bool strings_span_lines = true;  // If not, a missing quote is reported on its own line.
};

/// A JSON reader with bounded nesting and memory, whose errors give the line.
class JsonParser {
public:
    JsonParser(std::string_view text, const JsonLimits& limits, Budget& budget)
        : text_(text), limits_(limits), budget_(budget) {}
    JsonParser(std::string_view text, const LoadLimits& limits, Budget& budget)
        : text_(text), limits_{.nesting = limits.max_json_nesting, .nesting_advice = " (LoadLimits::max_json_nesting)"},
          budget_(budget) {}

    Result<Json> parse() {
        Json root{.offset = next_offset()};
        SPARKBONE_DETAIL_TRY(value(root, 0));
        if (peek() != 0 || at_ < text_.size()) return fault("the end of the text");
        return root;
    }

private:
    char peek() {
        while (at_ < text_.size() && is_space(text_[at_])) ++at_;
        return at_ < text_.size() ? text_[at_] : '\0';
    }
    std::uint32_t next_offset() {
        peek();
        return static_cast<std::uint32_t>(std::min<std::size_t>(at_, ~std::uint32_t{0}));
    }
    bool take(char letter) {
        const bool found = peek() == letter;
        at_ += found ? 1 : 0;
        return found;
    }
    [[nodiscard]] Error fault(const char* expected) const {
        if (at_ >= text_.size())
            return error("the JSON is cut short at line ", line_at(text_, at_), ", where ", expected, " should follow");
        const std::string_view next = text_.substr(at_, 20);
        const std::string found = excerpt(next.substr(0, next.find_first_of("\r\n")));
        return error("JSON line ", line_at(text_, at_), ": expected ", expected, " but found ",
                     found.empty() ? "the end of the line" : concat("'", found, "'"));
    }

    Result<void> value(Json& out, std::size_t depth) {
        if (++values_ > limits_.values)
            return error("JSON line ", line_at(text_, at_), ": there are more than ", limits_.values, " values");
        const bool is_object = take('{');
        if (!is_object && !take('[')) return peek() == '"' ? string(out) : scalar(out);
        if (depth >= limits_.nesting)
            return error("JSON line ", line_at(text_, at_), ": nested more than ", limits_.nesting, " deep",
                         limits_.nesting_advice);
        out.kind = is_object ? Json::Kind::object : Json::Kind::array;
        const char close = is_object ? '}' : ']';
        if (take(close)) return {};
        for (bool more = true; more; more = take(',')) {
            SPARKBONE_DETAIL_TRY(within(budget_.push(out.items, {}), "JSON"));
            Json& item = out.items.back();
            item.offset = next_offset();
            if (is_object) {
                if (peek() != '"') return fault("a name in quotes");
                SPARKBONE_DETAIL_TRY(string(item));
                item.key.swap(item.text);
                if (!take(':')) return fault("a colon");
            }
            SPARKBONE_DETAIL_TRY(value(item, depth + 1));
        }
        if (!take(close)) return fault(is_object ? "a comma or }" : "a comma or ]");
        // Sorted, so that a file cannot make each of many look-ups walk through a huge object.
        // std::stable_sort would need no `offset`, but Clang 19 warns inside GCC 12's.
        if (is_object)
            std::sort(out.items.begin(), out.items.end(), [](const Json& a, const Json& b) {
                return std::tie(a.key, a.offset) < std::tie(b.key, b.offset);
            });
        return {};
    }

    Result<void> scalar(Json& out) {
        const std::string_view word = text_.substr(at_, text_.find_first_of(",]} \t\r\n", at_) - at_);
        SPARKBONE_DETAIL_TRY(within(budget_.reserve(out.text, word.size()), "JSON"));
        out.text = word;
        if (word == "true" || word == "false" || word == "null") {
            out.kind = word == "null" ? Json::Kind::null : Json::Kind::boolean;
        } else if (const std::optional<double> number = parse_number(word)) {
            out.kind = Json::Kind::number;
            out.number = *number;
        } else if (word.find_first_not_of("+-.eE0123456789") == std::string_view::npos && !word.empty() &&
                   is_digit(word.back())) {
            out.kind = Json::Kind::huge_number; // Harmless in the many fields that are never read.
        } else {
            return fault("a value");
        }
        at_ += word.size();
        return {};
    }

    [[nodiscard]] std::optional<std::uint32_t> escaped_unit(std::size_t at) const {
        if (at + 6 > text_.size() || text_.substr(at, 2) != "\\u") return std::nullopt;
        std::uint32_t unit = 0;
        for (const char digit : text_.substr(at + 2, 4)) {
            if (hex_digit(digit) < 0) return std::nullopt;
            unit = unit * 16 + static_cast<std::uint32_t>(hex_digit(digit));
        }
        return unit;
    }

    Result<void> string(Json& out) {
        out.kind = Json::Kind::string;
        // No escape is shorter than what it stands for.
        std::size_t end = ++at_;
        while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2U : 1U;
        SPARKBONE_DETAIL_TRY(within(budget_.reserve(out.text, end - at_), "JSON"));
        while (at_ < text_.size() && text_[at_] != '"') {
            if (!limits_.strings_span_lines && (text_[at_] == '\n' || text_[at_] == '\r'))
                return fault("a closing quote");
            if (text_[at_] != '\\') {
                out.text += text_[at_++];
            } else if (const std::optional<std::uint32_t> unit = escaped_unit(at_)) {
                const std::uint32_t next = escaped_unit(at_ + 6).value_or(0);
                append_utf8(out.text, is_surrogate_pair(*unit, next) ? join_surrogates(*unit, next) : *unit);
                at_ += is_surrogate_pair(*unit, next) ? 12U : 6U;
            } else {
                const std::size_t which = at_ + 1 < text_.size() ? std::string_view{"\"\\/bfnrt"}.find(text_[at_ + 1])
                                                                 : std::string_view::npos;
                if (which == std::string_view::npos) return fault("a valid escape");
                out.text += "\"\\/\b\f\n\r\t"[which];
                at_ += 2;
            }
        }
        if (at_ >= text_.size()) return fault("a closing quote");
        ++at_;
        return {};
    }

    std::string_view text_;
    JsonLimits limits_;
    Budget& budget_;
    std::size_t at_ = 0;
    std::size_t values_ = 0;
};

} // namespace sparkbone::detail
