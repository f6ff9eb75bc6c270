#pragma once

#include <sparkbone/core/detail/numbers.hpp>
#include <sparkbone/io/detail/text.hpp>

namespace sparkbone::detail {

/// Unpacks the zlib stream (RFC 1950 and 1951) of a binary FBX file's array. Assimp does not share its own zlib, and
/// calling the system's would break the programs that link only `-lassimp`.
class Inflater {
public:
    Inflater(std::string_view packed, std::span<char> out) : packed_(packed), out_(out) {}

    /// Whether the stream filled `out` exactly.
    bool run() {
        bits(16);
        for (bool last = false; !last && has_input();) {
            last = bits(1) == 1;
            const unsigned kind = bits(2);
            if (kind == 3 || !(kind == 0 ? copy_block() : unpack_block(kind == 1))) return false;
        }
        return has_input() && written_ == out_.size();
    }

private:
    /// A canonical Huffman code: its symbols in order of length, and how many have each length.
    struct Code {
        unsigned counts[16]{};
        std::uint16_t symbols[288]{};

        explicit Code(std::span<const std::uint8_t> lengths) {
            std::size_t used = 0;
            for (unsigned length = 1; length < 16; ++length)
                for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol)
                    if (lengths[symbol] == length) {
                        symbols[used++] = static_cast<std::uint16_t>(symbol);
                        ++counts[length];
                    }
        }
    };
    static constexpr unsigned no_symbol = 999;

    [[nodiscard]] bool has_input() const { return at_ <= 8 * packed_.size(); }

    unsigned bits(unsigned count) {
        unsigned value = 0;
        for (unsigned i = 0; i < count; ++i, ++at_)
            if (at_ / 8 < packed_.size())
                value |= (unsigned{static_cast<std::uint8_t>(packed_[at_ / 8])} >> at_ % 8 & 1U) << i;
        return value;
    }

    unsigned symbol(const Code& code) {
        unsigned place = 0; // Among the codes of this length.
        unsigned shorter = 0;
        for (const unsigned count : std::span{code.counts}.subspan(1)) {
            place = 2 * place + bits(1);
            if (place < count) return code.symbols[shorter + place];
            place -= count;
            shorter += count;
        }
        return no_symbol;
    }

    bool copy_block() {
        at_ = round_up(at_, 8);
        const std::size_t size = bits(16);
        bits(16);
        if (size > out_.size() - written_) return false;
        for (std::size_t i = 0; i < size; ++i) out_[written_++] = static_cast<char>(bits(8));
        return true;
    }

    bool read_lengths(std::span<std::uint8_t> lengths) {
        constexpr std::size_t order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
        std::uint8_t of_lengths[std::size(order)]{};
        for (const std::size_t it : std::span{order}.first(4 + bits(4)))
            of_lengths[it] = static_cast<std::uint8_t>(bits(3));
        const Code code{of_lengths};
        for (std::size_t i = 0; i < lengths.size();) {
            const unsigned it = symbol(code);
            const std::size_t run = it < 16 ? 1 : (it == 16 ? 3 + bits(2) : (it == 17 ? 3 + bits(3) : 11 + bits(7)));
            if (it == no_symbol || run > lengths.size() - i || (it == 16 && i == 0)) return false;
            std::fill_n(&lengths[i], run, static_cast<std::uint8_t>(it < 16 ? it : (it == 16 ? lengths[i - 1] : 0U)));
            i += run;
        }
        return true;
    }

    /// Lengths and distances come in groups of symbols, each with one more extra bit than the group before.
    std::size_t amount(unsigned symbol, unsigned group) {
        if (symbol < 2 * group) return symbol;
        const unsigned extra = symbol / group - 1;
        return ((group + symbol % group) << extra) + bits(extra);
    }

    bool unpack_block(bool fixed) {
        const std::size_t letters = fixed ? 288 : 257 + bits(5);
        const std::size_t distances = fixed ? 32 : 1 + bits(5);
        std::uint8_t lengths[320];
        for (std::size_t i = 0; i < 320; ++i)
            lengths[i] = i < 144 ? 8 : (i < 256 ? 9 : (i < 280 ? 7 : (i < 288 ? 8 : 5)));
        if (!fixed && !read_lengths({lengths, letters + distances})) return false;
        const Code letter_code{{lengths, letters}};
        const Code distance_code{{lengths + letters, distances}};
        for (unsigned it = symbol(letter_code); it != 256; it = symbol(letter_code)) {
            if (it > 285 || written_ == out_.size() || !has_input()) return false;
            if (it < 256) {
                out_[written_++] = static_cast<char>(it);
                continue;
            }
            std::size_t size = it == 285 ? 258 : 3 + amount(it - 257, 4);
            const unsigned far_symbol = symbol(distance_code);
            if (far_symbol > 29) return false;
            const std::size_t back = 1 + amount(far_symbol, 2);
            if (back > written_ || size > out_.size() - written_) return false;
            for (; size > 0; --size, ++written_) out_[written_] = out_[written_ - back];
        }
        return true;
    }

    std::string_view packed_;
    std::span<char> out_;
    std::size_t at_ = 0; // In bits.
    std::size_t written_ = 0;
};

} // namespace sparkbone::detail
