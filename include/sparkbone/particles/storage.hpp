#pragma once

#include <sparkbone/core/memory.hpp>
#include <sparkbone/particles/particle.hpp>

namespace sparkbone {

/// A place for a fixed number of particles. `Basic<F>` names the particle type. With an executor, `get` and `set`
/// are called from several threads, never for the same index.
template <class S>
concept ParticleStorage =
    std::copyable<S> && std::constructible_from<S, std::size_t, const Allocator&> &&
    AnyParticle<typename S::template Basic<float>> &&
    requires(S& storage, const S& readable, std::size_t index, const typename S::template Basic<float>& p) {
        { readable.get(index) } -> std::convertible_to<typename S::template Basic<float>>;
        storage.set(index, p);
    };

namespace detail {

struct Columns {
    float* data;
    std::size_t stride;
};

/// The lanes that a kernel may read and write past the last particle, at the widest instruction set.
inline constexpr std::size_t column_padding = 8;

/// Kernels divide by the lifetime in those lanes too.
inline void tame_spare_lanes(Columns columns) {
    for (std::size_t i = 0; i < columns.stride; ++i) columns.data[lifetime_column * columns.stride + i] = 1;
}

template <ParticleStorage S> using ParticleOf = typename S::template Basic<float>;

} // namespace detail

/// One array per field: the fast choice, and the default.
template <template <class> class P = BasicParticle>
    requires AnyParticle<P<float>>
class SoA {
public:
    template <Real F> using Basic = P<F>;

    // An odd number of cache lines per column keeps the columns out of each other's cache sets.
    explicit SoA(std::size_t capacity, const Allocator& allocator = {})
        : stride_((detail::divide_up(capacity + detail::column_padding, 16) | 1U) * 16),
          values_(stride_ * columns, allocator) {
        detail::tame_spare_lanes(internals());
    }

    [[nodiscard]] SPARKBONE_DETAIL_INLINE P<float> get(std::size_t index) const {
        return detail::load_particle<P<float>>(values_.data() + index, stride_);
    }
    void set(std::size_t index, const P<float>& particle) {
        detail::store_particle(particle, values_.data() + index, stride_);
    }

private:
    friend detail::Access;

    static constexpr std::size_t columns = detail::column_count<P<float>>;
    // Aligned GLM vectors add padding, which would look like a field.
    static_assert(alignof(P<float>) > sizeof(float) || sizeof(P<float>) == columns * sizeof(float),
                  "list every field that the particle adds: using Fields = sparkbone::FieldList<&Spark::heat>;");

    detail::Columns internals() { return {values_.data(), stride_}; }

    std::size_t stride_;
    detail::Buffer<float> values_;
};

// GCC 12 warns when the particle template is in an unnamed namespace, which is a fair place for it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif

/// One array of whole particles: the better choice for an update function that cannot be inlined.
template <template <class> class P = BasicParticle>
    requires AnyParticle<P<float>>
class AoS {
public:
    template <Real F> using Basic = P<F>;

    explicit AoS(std::size_t capacity, const Allocator& allocator = {}) : particles_(capacity, allocator) {}

    [[nodiscard]] const P<float>& get(std::size_t index) const { return particles_[index]; }
    void set(std::size_t index, const P<float>& particle) { particles_[index] = particle; }

private:
    friend detail::Access;

    std::span<P<float>> internals() { return particles_.span(); }

    detail::Buffer<P<float>> particles_;
};

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

namespace detail {

template <class S>
concept ColumnStorage = requires(S& storage) {
    { Access::internals(storage) } -> std::same_as<Columns>;
};

template <class S>
concept RowStorage = requires(S& storage) {
    { Access::internals(storage) } -> std::same_as<std::span<ParticleOf<S>>>;
};

} // namespace detail
} // namespace sparkbone
