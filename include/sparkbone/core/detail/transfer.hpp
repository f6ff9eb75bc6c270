#pragma once

#include <sparkbone/core/detail/content_hash.hpp>
#include <sparkbone/core/result.hpp>
#include <sparkbone/core/transform.hpp>

// How numbers are stored, in both formats. docs/formats.md describes it.
namespace sparkbone::detail {

static_assert(std::endian::native == std::endian::little,
              "sparkbone's formats are read and written on little-endian processors");

template <class T>
concept StoredNumber = std::is_integral_v<T> || std::is_enum_v<T> || std::same_as<T, float> || std::same_as<T, double>;

/// A number, a GLM vector, quaternion or matrix, or a `Transform`.
template <class T>
concept StoredValue = StoredNumber<T> || std::same_as<T, Transform> ||
                      (PlainData<T> && StoredNumber<typename T::value_type> && requires { T::length(); });

/// Moves values to or from bytes, so that one function that lists some fields can save, check and restore them. After a
/// fault, nothing more is read and every value is zero.
class Transfer {
public:
    enum class Mode : std::uint8_t { save, check, restore };

    /// Saves. What does not fit is only counted.
    explicit Transfer(std::span<std::uint8_t> out) : out_(out) {}
    Transfer(Bytes in, Mode mode) : in_(in), mode_(mode) {}

    [[nodiscard]] bool saving() const { return mode_ == Mode::save; }
    [[nodiscard]] bool restoring() const { return mode_ == Mode::restore && !failed(); }
    [[nodiscard]] bool failed() const { return !fault_.empty(); }
    [[nodiscard]] std::size_t used() const { return at_; }
    [[nodiscard]] std::size_t unread() const { return in_.size() - at_; }
    [[nodiscard]] Result<void> outcome() const { return failed() ? Error{fault_} : Result<void>{}; }

    /// Keeps the first fault.
    template <MessagePart... Parts> bool require(bool holds, const Parts&... why) {
        if (!holds && !failed()) [[unlikely]]
            fault_ = concat(subject_, subject_.empty() ? "" : ": ", why...);
        return !failed();
    }

    /// Starts a type's fields with a letter of its own.
    void begin(char tag, std::string_view name) {
        subject_ = {};
        require(word(static_cast<std::uint8_t>(tag)) == static_cast<std::uint8_t>(tag),
                "it holds something else where a ", name, " is wanted");
        subject_ = name;
    }

    /// Returns what is stored, and while restoring also assigns it.
    template <StoredValue T> T value(T& field) { return keep(field, exchange(field)); }
    template <StoredValue... T> void values(T&... fields) { (value(fields), ...); }

    /// The same in one bit, if it has its usual value.
    template <StoredValue T> T unless(T& field, const std::type_identity_t<T>& usual) {
        return keep(field, exchange_unless(field, usual));
    }

    template <StoredNumber T>
    T between(T& field, std::type_identity_t<T> low, std::type_identity_t<T> high, std::string_view name) {
        return keep(field, checked(exchange(field), low, high, name));
    }
    /// The same in one bit, if it is zero.
    template <StoredNumber T>
    T zero_or_between(T& field, std::type_identity_t<T> low, std::type_identity_t<T> high, std::string_view name) {
        return keep(field, checked(exchange_unless(field, T{}), low, high, name));
    }
    template <StoredValue T> T finite(T& field, std::string_view name) {
        const T stored = exchange_unless(field, T{0});
        require(is_finite(stored), name, " is not finite");
        return keep(field, stored);
    }
    /// An index that may be that of nothing, whose bits depend on the width of `size_t`.
    std::size_t index(std::size_t& field) { return keep(field, exchange(field + 1) - 1); }

    /// A size that must be the same as it was.
    void expect(std::size_t size, std::string_view name) {
        const std::size_t stored = exchange(size);
        require(stored == size, "it was saved with ", name, " of ", stored, ", but this one has ", size);
    }
    void expect_asset(std::uint64_t identity, std::string_view name) {
        require(word(static_cast<std::uint32_t>(identity)) == static_cast<std::uint32_t>(identity),
                "it was saved for another ", name);
    }

    /// Saves `size` bytes, or returns as many that are stored. After a fault it returns none.
    Bytes raw(const void* data, std::size_t size) {
        if (!saving()) return read(size);
        if (size > 0 && at_ <= out_.size() && size <= out_.size() - at_) std::memcpy(out_.data() + at_, data, size);
        at_ += size;
        return {static_cast<const std::uint8_t*>(data), size};
    }
    /// The same for code that never saves.
    Bytes read(std::size_t size) {
        if (!require(size <= unread(), "it ends before all of its fields")) return {};
        return in_.subspan(std::exchange(at_, at_ + size), size);
    }
    /// At its full width.
    template <StoredNumber T> T word(T number) {
        T stored{};
        if (const Bytes bytes = raw(&number, sizeof number); !bytes.empty())
            std::memcpy(&stored, bytes.data(), sizeof stored);
        return stored;
    }

    /// Saves a value, or returns the one that is stored.
    template <StoredValue T> T exchange(T item) {
        if constexpr (std::same_as<T, bool>) {
            return flag(item);
        } else if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(exchange(static_cast<std::underlying_type_t<T>>(item)));
        } else if constexpr (std::is_floating_point_v<T> || sizeof(T) == 1) {
            return word(item);
        } else if constexpr (std::is_signed_v<T>) {
            using Bits = std::make_unsigned_t<T>;
            const Bits folded = exchange(
                static_cast<Bits>(item < 0 ? ~(static_cast<Bits>(item) << 1U) : static_cast<Bits>(item) << 1U));
            return static_cast<T>(folded % 2 == 1 ? ~(folded / 2) : folded / 2);
        } else if constexpr (std::is_integral_v<T>) {
            const std::uint64_t whole = varint(item);
            return require(whole <= std::numeric_limits<T>::max(), "a number is too large for its field")
                       ? static_cast<T>(whole)
                       : T{0};
        } else if constexpr (std::same_as<T, Transform>) {
            const Transform none;
            return {exchange_unless(item.translation, none.translation), exchange_unless(item.rotation, none.rotation),
                    exchange_unless(item.scale, none.scale)};
        } else if constexpr (std::same_as<T, glm::quat>) {
            return quat_from_xyzw(exchange(to_xyzw(item)));
        } else {
            for (glm::length_t i = 0; i < T::length(); ++i) item[i] = exchange(item[i]);
            return item;
        }
    }

private:
    template <StoredValue T> T keep(T& field, const T& stored) {
        if (restoring()) field = stored;
        return stored;
    }

    template <StoredValue T> T exchange_unless(const T& item, const T& usual) {
        return flag(!same_bits(item, usual)) ? exchange(item) : usual;
    }

    template <StoredValue T> static bool same_bits(const T& a, const T& b) {
        if constexpr (std::is_floating_point_v<T>) {
            using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
            return bit_cast<Bits>(a) == bit_cast<Bits>(b);
        } else if constexpr (StoredNumber<T>) {
            return a == b;
        } else {
            for (glm::length_t i = 0; i < T::length(); ++i)
                if (!same_bits(a[i], b[i])) return false;
            return true;
        }
    }

    template <StoredNumber T> T checked(T stored, T low, T high, std::string_view name) {
        bool fits = stored >= low && stored <= high;
        if constexpr (std::is_floating_point_v<T>) fits = fits && is_finite(stored);
        return require(fits, name, " is out of range") ? stored : low;
    }

    /// Eight flags share a byte, which stands where the first of them came.
    bool flag(bool on) {
        if (flag_bit_ == 0) {
            flag_at_ = at_;
            flags_ = word(std::uint8_t{0});
            flag_bit_ = 1;
        }
        const std::uint8_t bit = std::exchange(flag_bit_, static_cast<std::uint8_t>(flag_bit_ << 1U));
        if (!saving()) return (flags_ & bit) != 0 && !failed();
        if (on && flag_at_ < out_.size()) out_[flag_at_] |= bit;
        return on;
    }

    /// Seven bits to a byte, lowest first. The top bit says that another follows.
    std::uint64_t varint(std::uint64_t number) {
        std::uint64_t stored = 0;
        for (unsigned shift = 0; shift < 64; shift += 7, number >>= 7U) {
            const std::uint8_t byte = word(static_cast<std::uint8_t>(number < 0x80 ? number : number | 0x80U));
            stored |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return stored;
        }
        require(false, "a number is too large for its field");
        return 0;
    }

    std::span<std::uint8_t> out_;
    Bytes in_;
    std::size_t at_ = 0;
    std::size_t flag_at_ = 0;
    std::uint8_t flags_ = 0;
    std::uint8_t flag_bit_ = 0;
    Mode mode_ = Mode::save;
    std::string_view subject_;
    std::string fault_;
};

} // namespace sparkbone::detail
