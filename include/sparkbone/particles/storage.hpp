#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/particles/detail/columns.hpp>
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

/// One array per field: the fast choice, and the default.
template <template <class> class P = BasicParticle>
    requires AnyParticle<P<float>>
class SoA {
public:
    /// The particle type, for floats or for lanes.
    template <Real F> using Basic = P<F>;

    /// Takes all of its memory here.
    explicit SoA(std::size_t capacity, const Allocator& allocator = {})
        : stride_((detail::divide_up(capacity + detail::column_padding, 16) | 1U) * 16),
          values_(stride_ * columns, allocator) {
        detail::give_spare_lanes_a_lifetime(internals());
    }

    /// A copy of a particle.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE P<float> get(std::size_t index) const {
        return detail::load_particle<P<float>>(values_.data() + index, stride_);
    }
    /// Replaces a particle.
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
    [[nodiscard]] detail::ConstColumns internals() const { return {values_.data(), stride_}; }

    std::size_t stride_; // An odd number of cache lines, which keeps the columns out of each other's cache sets.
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
    /// The particle type, for floats or for lanes.
    template <Real F> using Basic = P<F>;

    /// Takes all of its memory here.
    explicit AoS(std::size_t capacity, const Allocator& allocator = {}) : particles_(capacity, allocator) {}

    /// A particle.
    [[nodiscard]] const P<float>& get(std::size_t index) const { return particles_[index]; }
    /// Replaces a particle.
    void set(std::size_t index, const P<float>& particle) { particles_[index] = particle; }

private:
    friend detail::Access;

    std::span<P<float>> internals() { return particles_.span(); }

    detail::Buffer<P<float>> particles_;
};

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

} // namespace sparkbone

#include <sparkbone/particles/detail/storage_impl.hpp>
