#pragma once

#include <sparkbone/core/detail/messages.hpp>
#include <sparkbone/core/scalar.hpp>

namespace sparkbone::detail {

/// Finds the known name that a wrong one was most likely meant to be.
class NearestName {
public:
    explicit NearestName(std::string_view wrong) : wrong_(wrong.substr(0, longest)) {}

    void consider(std::string_view known) {
        const std::size_t edits = edits_to(known.substr(0, longest));
        if (edits >= fewest_) return;
        fewest_ = edits;
        nearest_ = known;
    }

    /// The end of a message, or nothing if there was no name to consider.
    [[nodiscard]] std::string advice() const {
        return nearest_.empty() ? std::string{} : concat("; the nearest is '", nearest_, "'");
    }

private:
    static constexpr std::size_t longest = 64;

    /// Levenshtein's distance, ignoring case.
    [[nodiscard]] std::size_t edits_to(std::string_view known) const {
        std::size_t row[longest + 1];
        for (std::size_t i = 0; i <= known.size(); ++i) row[i] = i;
        for (const char letter : wrong_) {
            std::size_t diagonal = row[0]++;
            for (std::size_t i = 1; i <= known.size(); ++i) {
                const std::size_t replaced = diagonal + (lower_case(letter) == lower_case(known[i - 1]) ? 0U : 1U);
                diagonal = row[i];
                row[i] = minimum(replaced, minimum(row[i], row[i - 1]) + 1);
            }
        }
        return row[known.size()];
    }

    std::string_view wrong_;
    std::string nearest_;
    std::size_t fewest_ = ~std::size_t{0};
};

} // namespace sparkbone::detail
