#include "flags.hpp"

#include <CLI/CLI.hpp>

#include <cmath>

namespace example {
namespace {

/// CLI::Range lets a NaN through, and CLI11 reads the integer 010 as octal and refuses 1e3. So counts are read as real
/// numbers too, and both kinds are checked here.
CLI::Validator in_range(double least, double most, bool whole) {
    std::ostringstream wanted;
    wanted.precision(10);
    wanted << (whole ? "a whole number" : "a number") << " from " << least << " to " << most;
    const auto fault = [=, wanted = wanted.str()](const std::string& word) {
        char* end = nullptr;
        const double value = std::strtod(word.c_str(), &end);
        const bool good =
            !word.empty() && *end == '\0' && value >= least && value <= most && (!whole || value == std::floor(value));
        return good ? std::string{} : "takes " + wanted + ", not '" + word + "'";
    };
    return {fault, ""};
}

} // namespace

struct Flags::Parser : CLI::App {
    using CLI::App::App;
};

Flags::Flags(const char* program, const char* summary) : parser_(std::make_unique<Parser>(summary, program)) {
    parser_->option_defaults()->take_last();
}

Flags::~Flags() = default;

void Flags::toggle(const char* name, bool& value, const char* help) { parser_->add_flag(name, value, help); }

void Flags::text(const char* name, const char* kind, std::optional<std::string>& value, const char* help) {
    parser_->add_option_function<std::string>(
               name, [&value](const std::string& word) { value = word; }, help)
        ->type_name(kind);
}

void Flags::list(const char* name, const char* kind, std::vector<std::string>& values, const char* help) {
    parser_->add_option(name, values, help)->type_name(kind)->allow_extra_args(*name != '-')->take_all();
}

void Flags::number(const char* name, const char* kind, double& value, double least, double most, const char* help) {
    parser_->add_option(name, value, help)->type_name(kind)->check(in_range(least, most, false));
}

void Flags::count(const char* name, std::size_t& value, std::size_t most, const char* help) {
    const auto store = [&value](const double& number) { value = static_cast<std::size_t>(number); };
    parser_->add_option_function<double>(name, store, help)
        ->type_name("N")
        ->check(in_range(1, static_cast<double>(most), true));
}

void Flags::choice(const char* name, std::size_t& index, std::span<const char* const> choices, const char* help) {
    const std::vector<std::string> words{choices.begin(), choices.end()};
    const auto store = [&index, words](const std::string& word) {
        index = static_cast<std::size_t>(std::find(words.begin(), words.end(), word) - words.begin());
    };
    parser_->add_option_function<std::string>(name, store, help)->type_name("NAME")->check(CLI::IsMember(words));
}

void Flags::frames(AppOptions& options) {
    count("--frames", options.frames, 100'000'000, "Step this many frames at 60 Hz, then end");
    text("--screenshot", "FILE.png", options.screenshot, "Write the last frame to a file; needs no display");
}

void Flags::app(AppOptions& options) {
    frames(options);
    toggle("--es", options.es, "Draw with OpenGL ES 3.0, as a phone or a browser would");
}

void Flags::require(const char* name) { parser_->get_option(name)->required(); }

void Flags::needs(const char* name, const char* other) { parser_->get_option(name)->needs(parser_->get_option(other)); }

void Flags::parse(int argc, char** argv) {
    try {
        parser_->parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        std::exit(parser_->exit(error) == 0 ? 0 : 1);
    }
}

} // namespace example
