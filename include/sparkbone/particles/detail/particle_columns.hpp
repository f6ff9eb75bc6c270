#pragma once

#include <sparkbone/core/detail/hashing.hpp>
#include <sparkbone/particles/particle.hpp>

// Moves particles in and out of columns of 32-bit values.
namespace sparkbone::detail {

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
inline constexpr std::size_t color_column = 8;
inline constexpr std::size_t size_column = 12;
inline constexpr std::size_t id_column = 13;
inline constexpr std::size_t start_size_column = 16;
inline constexpr std::size_t start_color_column = 17;
inline constexpr std::size_t built_in_columns = 21;

template <class T>
concept ScalarField = Real<std::remove_const_t<T>> || Word<std::remove_const_t<T>>;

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

/// Whether a particle may have fields that its `Fields` does not list, as one in `AoS` can.
template <AnyParticle P> inline constexpr bool may_have_unlisted = sizeof(P) != column_count<P> * sizeof(float);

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
template <Field Only = Field::all, AnyParticle P>
SPARKBONE_DETAIL_INLINE void load_into(P& p, const float* first, std::size_t stride) {
    visit_columns(p, [=](auto& value, std::size_t column, Field field) SPARKBONE_DETAIL_LAMBDA {
        if (Only == Field::all || overlaps(Only, field)) load_value(value, first + column * stride);
    });
}

template <AnyParticle P, Field Only = Field::all>
SPARKBONE_DETAIL_INLINE P load_particle(const float* first, std::size_t stride) {
    P p{};
    load_into<Only>(p, first, stride);
    return p;
}

template <AnyParticle P> SPARKBONE_DETAIL_INLINE void store_particle(const P& p, float* first, std::size_t stride) {
    visit_columns(p, [=](const auto& value, std::size_t column, Field)
                         SPARKBONE_DETAIL_LAMBDA { store_value(value, first + column * stride); });
}

} // namespace sparkbone::detail
