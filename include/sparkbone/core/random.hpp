#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/hashing.hpp>
#include <sparkbone/core/math.hpp>

namespace sparkbone {

/// Random numbers as a hash of a seed, a stream and the number of draws so far: the same on every platform and at
/// every lane width. Draw in separate statements or inside braces, since C++ leaves the order of arguments open.
template <Real F> class BasicRandom {
public:
    /// Each stream of a seed gives its own numbers.
    SPARKBONE_DETAIL_INLINE explicit BasicRandom(std::uint32_t seed = 0, UintOf<F> stream = 0U)
        : key_(detail::scramble<UintOf<F>>(stream ^ detail::scramble(seed + 0x7f4a7c15U))),
          counter_(detail::scramble(~seed)) {}

    /// 32 random bits.
    SPARKBONE_DETAIL_INLINE UintOf<F> bits() {
        counter_ += 0x9e3779b9U;
        return detail::scramble<UintOf<F>>(key_ ^ detail::scramble(counter_));
    }
    /// Uniform in [0, 1).
    SPARKBONE_DETAIL_INLINE F uniform() { return to_float(bits() >> 8) * (1.0f / 16777216); }
    /// Uniform between two values.
    SPARKBONE_DETAIL_INLINE F uniform(F low, F high) { return low + (high - low) * uniform(); }
    /// Uniform over the unit sphere.
    SPARKBONE_DETAIL_INLINE Vec3<F> direction() {
        const F z = uniform(-1.0f, 1.0f);
        const glm::vec<2, F> around = detail::round_circle(uniform());
        const F radius = sqrt(maximum(1.0f - z * z, 0.0f));
        return {radius * around.x, radius * around.y, z};
    }

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) { archive(key_, counter_); }

    UintOf<F> key_;
    std::uint32_t counter_;
};

/// Random numbers, one at a time.
using Random = BasicRandom<float>;

} // namespace sparkbone
