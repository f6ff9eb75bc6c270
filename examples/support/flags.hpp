#pragma once

#include <sparkbone/core/result.hpp>

#include <initializer_list>
#include <vector>

namespace sb = sparkbone;

namespace example {

/// Prints the message and ends the program with status 1.
[[noreturn]] void quit(const std::string& message);

template <std::movable T> T or_quit(sb::Result<T> result) {
    if (!result) quit(result.error().message);
    return std::move(*result);
}

/// A command line, checked against its usage text: a flag takes a value if the text gives it one, as in "[--count N]".
class Flags {
public:
    Flags(int argc, char** argv, std::string usage);

    [[nodiscard]] bool has(std::string_view flag) const { return !all(flag).empty(); }
    [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;
    [[nodiscard]] std::string text(std::string_view flag, const std::string& fallback = "") const;
    [[nodiscard]] double number(std::string_view flag, double fallback, double least, double most) const;
    [[nodiscard]] std::size_t count(std::string_view flag, std::size_t fallback, std::size_t most) const;
    /// The index of the flag's value among the choices; 0 without the flag.
    [[nodiscard]] std::size_t choice(std::string_view flag, std::initializer_list<const char*> choices) const;
    /// The argument that is not a flag, where the usage text starts with FILE; or empty.
    [[nodiscard]] std::string file() const { return text(""); }
    [[noreturn]] void refuse(const std::string& why) const;

private:
    std::string usage_;
    std::vector<std::pair<std::string, std::string>> values_;
};

} // namespace example
