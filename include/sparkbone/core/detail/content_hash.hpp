#pragma once

#include <sparkbone/core/detail/numbers.hpp>

#include <bit>
#include <span>
#include <string_view>

namespace sparkbone::detail {

using Bytes = std::span<const std::uint8_t>;

/// XXH64 with a seed of 0, of all that is added. Checksums and the identities of assets are stored, so it never
/// changes.
class ContentHash {
public:
    ContentHash& add(Bytes bytes) {
        while (!bytes.empty()) {
            const auto waiting = static_cast<std::size_t>(size_ % stripe);
            const bool whole = waiting == 0 && bytes.size() >= stripe;
            const std::size_t taken = whole ? bytes.size() / stripe * stripe : minimum(bytes.size(), stripe - waiting);
            if (whole) consume(bytes.first(taken));
            else std::memcpy(rest_ + waiting, bytes.data(), taken);
            if (!whole && waiting + taken == stripe) consume(rest_);
            size_ += taken;
            bytes = bytes.subspan(taken);
        }
        return *this;
    }
    ContentHash& add_number(std::uint64_t number) {
        return add({reinterpret_cast<const std::uint8_t*>(&number), sizeof number});
    }
    /// The index of nothing is all ones at any width, and counts as 0.
    ContentHash& add_index(std::size_t index) { return add_number(index + 1); }
    ContentHash& add_floats(std::initializer_list<float> values) {
        return add({reinterpret_cast<const std::uint8_t*>(values.begin()), values.size() * sizeof(float)});
    }
    ContentHash& add_text(std::string_view text) {
        return add_number(text.size()).add({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
    }

    [[nodiscard]] std::uint64_t value() const {
        std::uint64_t hash = primes[4];
        if (size_ >= stripe) {
            hash = std::rotl(sums_[0], 1) + std::rotl(sums_[1], 7) + std::rotl(sums_[2], 12) + std::rotl(sums_[3], 18);
            for (const std::uint64_t sum : sums_) hash = (hash ^ mixed(0, sum)) * primes[0] + primes[3];
        }
        hash += size_;
        const std::uint8_t* at = rest_;
        const std::uint8_t* const end = rest_ + size_ % stripe;
        for (; end - at >= 8; at += 8)
            hash = std::rotl(hash ^ mixed(0, read<std::uint64_t>(at)), 27) * primes[0] + primes[3];
        for (; end - at >= 4; at += 4)
            hash = std::rotl(hash ^ read<std::uint32_t>(at) * primes[0], 23) * primes[1] + primes[2];
        for (; at != end; ++at) hash = std::rotl(hash ^ *at * primes[4], 11) * primes[0];
        hash = (hash ^ hash >> 33U) * primes[1];
        hash = (hash ^ hash >> 29U) * primes[2];
        return hash ^ hash >> 32U;
    }

private:
    static constexpr std::size_t stripe = 32;
    static constexpr std::uint64_t primes[] = {0x9e3779b185ebca87U, 0xc2b2ae3d27d4eb4fU, 0x165667b19e3779f9U,
                                               0x85ebca77c2b2ae63U, 0x27d4eb2f165667c5U};

    template <std::unsigned_integral T> static T read(const std::uint8_t* bytes) {
        T word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }
    static std::uint64_t mixed(std::uint64_t sum, std::uint64_t word) {
        return std::rotl(sum + word * primes[1], 31) * primes[0];
    }

    void consume(Bytes stripes) {
        auto [a, b, c, d] = sums_;
        for (const std::uint8_t *at = stripes.data(), *end = at + stripes.size(); at != end; at += stripe) {
            a = mixed(a, read<std::uint64_t>(at));
            b = mixed(b, read<std::uint64_t>(at + 8));
            c = mixed(c, read<std::uint64_t>(at + 16));
            d = mixed(d, read<std::uint64_t>(at + 24));
        }
        sums_[0] = a;
        sums_[1] = b;
        sums_[2] = c;
        sums_[3] = d;
    }

    std::uint64_t sums_[4] = {primes[0] + primes[1], primes[1], 0, 0 - primes[0]};
    std::uint64_t size_ = 0;
    std::uint8_t rest_[stripe] = {};
};

} // namespace sparkbone::detail
