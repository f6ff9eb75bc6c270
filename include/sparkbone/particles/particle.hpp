#pragma once

#include <sparkbone/core/math.hpp>

namespace sparkbone {

/// Names the fields that a particle type adds: `using Fields = FieldList<&Spark::heat, &Spark::target>;`.
/// Each is an `F`, a `UintOf<F>` or a GLM vector of `F`.
template <auto... Members>
    requires(std::is_member_object_pointer_v<decltype(Members)> && ...)
struct FieldList {};

/// One particle when `F` is `float`, or `lane_count` of them when it is `Floats`.
template <Real F> struct BasicParticle {
    Vec3<F> position{F{0.0f}};
    Vec3<F> velocity{F{0.0f}};
    F life = 1.0f;                ///< Runs from 1 to 0; the particle is retired at 0.
    F lifetime = 1.0f;            ///< Seconds that `life` takes to run out, or `endless`.
    Vec4<F> color{F{1.0f}};       ///< RGBA, not premultiplied.
    F size = 1.0f;                ///< Full width.
    UintOf<F> id = 0U;            ///< The birth number, set by the system.
    F rotation = 0.0f;            ///< Radians.
    F frame = 0.0f;               ///< Flipbook frame; the fraction is the way to the next.
    F start_size = 1.0f;          ///< `size` at birth, set by the system.
    Vec4<F> start_color{F{1.0f}}; ///< `color` at birth, set by the system.

    using Fields = FieldList<>;
};

using Particle = BasicParticle<float>;

/// A set of fields, with which a vectorized functor declares what it writes. `extra` is all user-defined fields.
enum class Field : std::uint32_t {
    none = 0,
    position = 1U << 0U,
    velocity = 1U << 1U,
    life = 1U << 2U,
    lifetime = 1U << 3U,
    color = 1U << 4U,
    size = 1U << 5U,
    rotation = 1U << 6U,
    frame = 1U << 7U,
    start_size = 1U << 8U,
    start_color = 1U << 9U,
    extra = 1U << 31U,
    all = ~0U,
};

[[nodiscard]] constexpr Field operator|(Field a, Field b) {
    return static_cast<Field>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// `BasicParticle` of either kind, or a type derived from it.
template <class P>
concept AnyParticle = std::derived_from<std::remove_const_t<P>, BasicParticle<float>> ||
                      std::derived_from<std::remove_const_t<P>, BasicParticle<Floats>>;

namespace detail {

constexpr bool overlaps(Field a, Field b) {
    return (static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b)) != 0;
}

/// A lifetime is made safe to divide by whenever it is stored, which spares every step from doing so.
template <Real F> SPARKBONE_DETAIL_INLINE F usable_lifetime(F lifetime) {
    return minimum(maximum(lifetime, F{1e-30f}), F{endless});
}

// A particle flattens to columns of 32-bit values, in the order of its fields.

inline constexpr std::size_t velocity_column = 3;
inline constexpr std::size_t life_column = 6;
inline constexpr std::size_t lifetime_column = 7;
inline constexpr std::size_t built_in_columns = 21;

template <class T>
concept ScalarField = Real<std::remove_const_t<T>> || std::same_as<std::remove_const_t<T>, std::uint32_t> ||
                      std::same_as<std::remove_const_t<T>, Uints>;

template <class T>
concept FieldValue = ScalarField<T> || Real<typename T::value_type>;

template <FieldValue T, AnyParticle P> constexpr std::size_t columns_of(T P::*) {
    if constexpr (ScalarField<T>) return 1;
    else return std::size_t{length_of_vec<T>};
}

template <auto... Members> constexpr std::size_t columns_of(FieldList<Members...>) {
    return (built_in_columns + ... + columns_of(Members));
}

template <AnyParticle P> inline constexpr std::size_t column_count = columns_of(typename P::Fields{});

template <class Visit>
concept ColumnVisitor = std::is_class_v<Visit>;

template <FieldValue T, ColumnVisitor Visit>
SPARKBONE_DETAIL_INLINE void visit_field(T& value, Field field, std::size_t& column, const Visit& visit) {
    if constexpr (ScalarField<T>) {
        visit(value, column++, field);
    } else {
        constexpr glm::length_t length = length_of_vec<std::remove_const_t<T>>;
        visit(value.x, column++, field);
        if constexpr (length > 1) visit(value.y, column++, field);
        if constexpr (length > 2) visit(value.z, column++, field);
        if constexpr (length > 3) visit(value.w, column++, field);
    }
}

template <AnyParticle P, ColumnVisitor Visit, auto... Members>
SPARKBONE_DETAIL_INLINE void visit_columns(P& p, const Visit& visit, FieldList<Members...>) {
    std::size_t column = 0;
    visit_field(p.position, Field::position, column, visit);
    visit_field(p.velocity, Field::velocity, column, visit);
    visit_field(p.life, Field::life, column, visit);
    visit_field(p.lifetime, Field::lifetime, column, visit);
    visit_field(p.color, Field::color, column, visit);
    visit_field(p.size, Field::size, column, visit);
    visit_field(p.id, Field::none, column, visit);
    visit_field(p.rotation, Field::rotation, column, visit);
    visit_field(p.frame, Field::frame, column, visit);
    visit_field(p.start_size, Field::start_size, column, visit);
    visit_field(p.start_color, Field::start_color, column, visit);
    (visit_field(p.*Members, Field::extra, column, visit), ...);
}

/// Calls `visit(value, column, field)` for every 32-bit value of a particle.
template <AnyParticle P, ColumnVisitor Visit> SPARKBONE_DETAIL_INLINE void visit_columns(P& p, const Visit& visit) {
    visit_columns(p, visit, typename P::Fields{});
}

// Columns are float arrays; integers pass through them as bits.
SPARKBONE_DETAIL_INLINE void load_value(float& value, const float* from) { value = *from; }
SPARKBONE_DETAIL_INLINE void load_value(Floats& value, const float* from) { value = Floats::load(from); }
SPARKBONE_DETAIL_INLINE void load_value(std::uint32_t& value, const float* from) {
    std::memcpy(&value, from, sizeof value);
}
SPARKBONE_DETAIL_INLINE void load_value(Uints& value, const float* from) { value = bits_of(Floats::load(from)); }
SPARKBONE_DETAIL_INLINE void store_value(float value, float* to) { *to = value; }
SPARKBONE_DETAIL_INLINE void store_value(Floats value, float* to) { value.store(to); }
SPARKBONE_DETAIL_INLINE void store_value(std::uint32_t value, float* to) { std::memcpy(to, &value, sizeof value); }
SPARKBONE_DETAIL_INLINE void store_value(Uints value, float* to) { from_bits(value).store(to); }

SPARKBONE_DETAIL_INLINE float as_real(float value) { return value; }
SPARKBONE_DETAIL_INLINE Floats as_real(Floats value) { return value; }
SPARKBONE_DETAIL_INLINE float as_real(std::uint32_t value) { return bit_cast<float>(value); }
SPARKBONE_DETAIL_INLINE Floats as_real(Uints value) { return from_bits(value); }

/// Reads the particle whose first column starts at `first`, with columns `stride` floats apart.
template <AnyParticle P, Field Only = Field::all>
SPARKBONE_DETAIL_INLINE P load_particle(const float* first, std::size_t stride) {
    P p{};
    visit_columns(p, [=](auto& value, std::size_t column, Field field) SPARKBONE_DETAIL_LAMBDA {
        if (Only == Field::all || overlaps(Only, field)) load_value(value, first + column * stride);
    });
    return p;
}

template <AnyParticle P> SPARKBONE_DETAIL_INLINE void store_particle(const P& p, float* first, std::size_t stride) {
    visit_columns(p, [=](const auto& value, std::size_t column, Field)
                         SPARKBONE_DETAIL_LAMBDA { store_value(value, first + column * stride); });
}

} // namespace detail
} // namespace sparkbone
