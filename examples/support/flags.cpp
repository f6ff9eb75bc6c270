#include "flags.hpp"

#include <cmath>

namespace example {

void quit(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(1);
}

Flags::Flags(int argc, char** argv, std::string usage) : usage_(std::move(usage)) {
    const std::string first_argument = usage_.substr(usage_.find(' ') + 1, 5);
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (word == "--help" || word == "-h") {
            std::printf("usage: %s\n", usage_.c_str());
            std::exit(0);
        }
        if (!word.starts_with("--")) {
            if (first_argument.find("FILE") == std::string::npos || has(""))
                refuse("unexpected argument '" + word + "'");
            values_.emplace_back("", word);
        } else if (usage_.find(word + "]") != std::string::npos) {
            values_.emplace_back(word, "");
        } else if (usage_.find(word + " ") == std::string::npos) {
            refuse("unknown flag " + word);
        } else if (i + 1 == argc) {
            refuse(word + " needs a value");
        } else {
            values_.emplace_back(word, argv[++i]);
        }
    }
}

std::vector<std::string> Flags::all(std::string_view flag) const {
    std::vector<std::string> found;
    for (const auto& [name, value] : values_)
        if (name == flag) found.push_back(value);
    return found;
}

std::string Flags::text(std::string_view flag, const std::string& fallback) const {
    return has(flag) ? all(flag).back() : fallback;
}

double Flags::number(std::string_view flag, double fallback, double least, double most) const {
    if (!has(flag)) return fallback;
    const std::string word = text(flag);
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    if (word.empty() || *end != '\0' || std::isnan(value) || value < least || value > most) {
        char range[64];
        std::snprintf(range, sizeof range, "from %.10g to %.10g", least, most);
        refuse(std::string{flag} + " takes a number " + range + ", not '" + word + "'");
    }
    return value;
}

std::size_t Flags::count(std::string_view flag, std::size_t fallback, std::size_t most) const {
    const double value = number(flag, static_cast<double>(fallback), 1, static_cast<double>(most));
    if (value != std::floor(value)) refuse(std::string{flag} + " takes a whole number, not '" + text(flag) + "'");
    return static_cast<std::size_t>(value);
}

std::size_t Flags::choice(std::string_view flag, std::initializer_list<const char*> choices) const {
    std::size_t index = 0;
    for (const char* option : choices) {
        if (text(flag, option) == option) return index;
        ++index;
    }
    refuse(std::string{flag} + " cannot be '" + text(flag) + "'");
}

void Flags::refuse(const std::string& why) const { quit(why + "\nusage: " + usage_); }

} // namespace example
