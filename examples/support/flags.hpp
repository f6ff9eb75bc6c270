#pragma once

#include "app_options.hpp"

#include <memory>
#include <span>
#include <vector>

namespace example {

/// A command line. Tie each flag to a variable, then call `parse`. A variable keeps its value if its flag is not given,
/// and takes the last value if the flag is repeated. This only hides CLI11, which is slow to compile.
class Flags {
public:
    Flags(const char* program, const char* summary);
    Flags(const Flags&) = delete;
    Flags& operator=(const Flags&) = delete;
    ~Flags();

    /// A flag that takes no value.
    void toggle(const char* name, bool& value, const char* help);
    /// `kind` stands for the value in the help. A name without dashes, such as FILE, is a plain argument.
    void text(const char* name, const char* kind, std::optional<std::string>& value, const char* help);
    /// A flag that adds one value each time it is given, or with no dashes any number of plain arguments.
    void list(const char* name, const char* kind, std::vector<std::string>& values, const char* help);
    /// A number from `least` to `most`.
    void number(const char* name, const char* kind, double& value, double least, double most, const char* help);
    /// A whole number from 1 to `most`.
    void count(const char* name, std::size_t& value, std::size_t most, const char* help);
    /// One of `choices`, stored as its index.
    void choice(const char* name, std::size_t& index, std::span<const char* const> choices, const char* help);
    /// `--frames` and `--screenshot`, which every drawing example takes.
    void frames(AppOptions& options);
    /// Those and `--es`, for one that draws with OpenGL.
    void app(AppOptions& options);

    /// Refuses a command line that lacks `name`.
    void require(const char* name);
    /// Refuses a command line that has `name` but lacks `other`.
    void needs(const char* name, const char* other);

    /// Fills the variables. It ends the program after `--help`, and with a message and status 1 after a mistake.
    void parse(int argc, char** argv);

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

} // namespace example
