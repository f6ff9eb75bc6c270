#pragma once

#include <sparkbone/core/detail/numbers.hpp>
#include <sparkbone/io/detail/text.hpp>

// Floats as decimals that read back to the same bits, whatever the locale.
namespace sparkbone::detail {

/// The float of a word that `parse_number` has read, which keeps the sign of a zero.
inline float float_of_word(std::string_view word, double number) {
    const auto bits = bit_cast<std::uint32_t>(static_cast<float>(number));
    return bit_cast<float>(word.starts_with('-') ? bits | 0x80000000U : bits);
}

/// `digits` times ten to a power, with an exponent only where it would otherwise be hard to read.
inline std::string decimal_text(std::uint64_t digits, int power) {
    for (; digits != 0 && digits % 10 == 0; digits /= 10) ++power;
    std::string text = std::to_string(digits);
    const int before_point = static_cast<int>(text.size()) + power;
    // Not `insert`, in which GCC 12 at -O3 warns of an overlap that cannot happen.
    const auto with_point_after = [&](std::size_t count) {
        const std::string_view all = text;
        return concat(all.substr(0, count), count < all.size() ? "." : "", all.substr(count));
    };
    if (before_point > 9 || before_point < -5) return concat(with_point_after(1), "e", before_point - 1);
    if (power >= 0) return text.append(static_cast<std::size_t>(power), '0');
    if (before_point > 0) return with_point_after(static_cast<std::size_t>(before_point));
    return concat("0.", std::string(static_cast<std::size_t>(-before_point), '0'), text);
}

/// The shortest decimal that `parse_number` and `float_of_word` turn back into this value; empty if it is not finite.
inline std::string shortest_decimal(float value) {
    if (!is_finite(value)) return {};
    const std::uint32_t bits = opaque_bits(value);
    const char* sign = bits >> 31U != 0 ? "-" : "";
    const double size = std::abs(static_cast<double>(value));
    if (size == 0) return concat(sign, "0");
    const int leading = static_cast<int>(std::floor(std::log10(size)));
    // Nine digits tell any two floats apart.
    for (int power = leading; power > leading - 10; --power) {
        const double scaled = power < 0 ? size * std::pow(10.0, -power) : size / std::pow(10.0, power);
        const auto nearest = static_cast<std::uint64_t>(std::llround(scaled));
        // At a power of two the floats are closer on one side, so the farther decimal may be the one that fits.
        for (const std::uint64_t digits :
             {nearest, static_cast<double>(nearest) < scaled ? nearest + 1 : nearest - 1}) {
            // Most are too far off to be worth spelling out. Subnormal floats are a fixed step apart.
            if (std::abs(static_cast<double>(digits) - scaled) > scaled * (1e-7 + 1e-45 / size)) continue;
            std::string text = concat(sign, decimal_text(digits, power));
            const std::optional<double> read = parse_number(text);
            if (read && opaque_bits(float_of_word(text, *read)) == bits) return text;
        }
    }
    return {};
}

} // namespace sparkbone::detail
