#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/assignable.hpp>
#include <sparkbone/core/executor.hpp>
#include <sparkbone/core/memory.hpp>
#include <sparkbone/particles/detail/births.hpp>
#include <sparkbone/particles/detail/emission.hpp>
#include <sparkbone/particles/detail/pool.hpp>
#include <sparkbone/particles/detail/schedule.hpp>
#include <sparkbone/particles/detail/system_state.hpp>

#include <iterator>

namespace sparkbone {

/// What a burst adds to each particle after `Init`.
struct BurstOptions {
    glm::vec3 velocity{0}; ///< Added, in world space.
    glm::vec4 tint{1};     ///< Multiplies the colour.
};

/// A pool of particles and its emitter. `Init` sets up each newborn and `Update` advances every particle; both are
/// stored by value and inlined. A copy is a snapshot: assigned back, it continues identically.
template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage = SoA<>>
class ParticleSystem {
public:
    /// One particle, with any fields of your own.
    using value_type = detail::ParticleOf<Storage>;

    static_assert(detail::InitsInLanes<Init, Storage> || InitFunctor<Init, value_type>,
                  "Init must take (Particle&, Birth&), (Particle&, float time) or (Particle*, float time), or be "
                  "wrapped in sparkbone::vectorized");
    static_assert(UpdateFunctor<Update, value_type>, "Update must take (Particle&, float dt), (Particle*, float dt) or "
                                                     "(Particle&, Tick&), or be wrapped in sparkbone::vectorized");

    /// Yields copies, which are const so that writing to one does not compile. Use `for_each` to change particles.
    class const_iterator {
    public:
        /// One particle.
        using value_type = ParticleSystem::value_type;
        /// For the standard algorithms.
        using difference_type = std::ptrdiff_t;
        /// A copy.
        using reference = const value_type;
        /// There is none, since fields may lie apart.
        using pointer = void;
        /// It goes forward, once.
        using iterator_category = std::input_iterator_tag;

        const_iterator() = default;

        /// A copy of the particle.
        SPARKBONE_DETAIL_INLINE reference operator*() const { return storage_->get(index_); }
        /// Moves to the next particle.
        const_iterator& operator++() {
            ++index_;
            return *this;
        }
        /// The same, returning where it was.
        const_iterator operator++(int) { return {storage_, index_++}; }
        /// Whether both are at the same particle.
        bool operator==(const const_iterator&) const = default;

    private:
        friend ParticleSystem;

        const_iterator(const Storage* storage, std::size_t index) : storage_(storage), index_(index) {}

        const Storage* storage_ = nullptr;
        std::size_t index_ = 0;
    };

    /// Starts empty, and emitting. All of its memory is taken here.
    ParticleSystem(const ParticleSystemDesc& desc, Init on_birth, Update on_step, const Allocator& allocator = {})
        : update_(std::move(on_step)), pool_(desc.capacity, desc.max_events, allocator), desc_(desc),
          init_(std::move(on_birth)) {}

    /// Advances by `dt` seconds: updates and retires the living, then gives birth. A step that is not positive and
    /// finite only clears the events.
    void update(float dt);

    /// The same, to the bit, spread over your job system. `Update` is then called from several threads at once.
    template <Executor E> void update(float dt, E&& executor);

    /// Gives birth now, at a place in the world, even when stopped. Returns how many found room.
    std::size_t burst(std::size_t count, const Transform& at, const BurstOptions& options = {});
    /// The same at the emitter.
    std::size_t burst(std::size_t count);

    /// Where the emitter will be at the end of the next step. Births are spread along the way there.
    void move_to(const Transform& emitter) { emitter_.move_to(emitter, steps_ > 0); }
    /// Moves the emitter at once, with no births on the way and no velocity to pass on.
    void teleport(const Transform& emitter) {
        move_to(emitter);
        emitter_.arrive();
        ++teleports_;
    }
    /// Adds `offset` to the emitter and to everything in world space, with an `Effect`'s forces and solids. Positions
    /// inside your own functors and chains are yours to shift.
    void shift_origin(const glm::vec3& offset);

    /// Ends emission; the living drain away.
    void stop() { clock_.stop(); }
    /// Starts emission from the top of its cycle. The living stay.
    void restart() { clock_.restart(); }
    /// Removes every particle, without events.
    void clear() { *pool_.size = 0; }
    /// Runs for `seconds` (at most an hour) in steps of about `dt`, so that an effect is first seen in full flow.
    void prewarm(float seconds, float dt = 1.0f / 30);

    /// Calls `change(particle)` on each particle. One whose life it sets to 0 is retired by the next step.
    template <std::invocable<value_type&> Change> void for_each(Change change) {
        for (std::size_t i = 0; i < size(); ++i) {
            value_type p = pool_.storage.get(i);
            const std::uint32_t id = p.id;
            change(p);
            p.id = id;
            p.lifetime = detail::usable_lifetime(p.lifetime);
            pool_.storage.set(i, p);
        }
    }

    /// The number of living particles.
    [[nodiscard]] std::size_t size() const noexcept { return *pool_.size; }
    /// Whether none is alive.
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// The first living particle.
    [[nodiscard]] const_iterator begin() const { return {&pool_.storage, 0}; }
    /// Just past the last.
    [[nodiscard]] const_iterator end() const { return {&pool_.storage, size()}; }
    /// A particle's index changes as others die; its `id` does not.
    SPARKBONE_DETAIL_INLINE typename const_iterator::reference operator[](std::size_t index) const {
        SPARKBONE_ASSERT(index < size(), "ParticleSystem: index past the live particles");
        return pool_.storage.get(index);
    }

    /// Whether it has been neither stopped nor run past its duration.
    [[nodiscard]] bool emitting() const { return clock_.emitting(desc_); }
    /// Emission has ended and the last particle has gone.
    [[nodiscard]] bool finished() const { return !emitting() && empty(); }
    /// Simulated seconds since the start.
    [[nodiscard]] double time() const noexcept { return time_; }
    /// The deaths and collisions of the last step; needs `max_events`.
    [[nodiscard]] std::span<const ParticleEvent> events() const {
        return pool_.events.span().first(*pool_.event_count);
    }
    /// Its totals of births and losses.
    [[nodiscard]] const ParticleStats& stats() const noexcept { return pool_.stats; }
    /// As last set by `move_to` or `teleport`.
    [[nodiscard]] const Transform& emitter() const noexcept { return emitter_.now; }
    /// How often it has been teleported, for whatever follows its particles.
    [[nodiscard]] std::uint32_t teleports() const noexcept { return teleports_; }
    /// From the space that particles are stored in to the world.
    [[nodiscard]] Transform to_world() const { return desc_.space == Space::local ? emitter_.now : Transform{}; }

    /// To change how it emits.
    [[nodiscard]] ParticleSystemDesc& desc() noexcept { return desc_; }
    /// The same, read-only.
    [[nodiscard]] const ParticleSystemDesc& desc() const noexcept { return desc_; }
    /// Its own copy of `Init`, to change its parameters.
    [[nodiscard]] Init& init_functor() noexcept { return *init_; }
    /// The same, read-only.
    [[nodiscard]] const Init& init_functor() const noexcept { return *init_; }
    /// Its own copy of `Update`, to change its parameters.
    [[nodiscard]] Update& update_functor() noexcept { return *update_; }
    /// The same, read-only.
    [[nodiscard]] const Update& update_functor() const noexcept { return *update_; }

private:
    friend detail::Access;

    static constexpr std::size_t job_size = 4 * detail::tile_size;

    [[nodiscard]] const Storage& internals() const { return pool_.storage; }

    void prefetch_internals();
    template <detail::AnyArchive A> void visit_state(A& archive);

    /// `run(plan, pass)` updates the living, and returns whether any may have died.
    template <detail::Object Run> void step(float requested, Run run);

    detail::Pass make_pass(std::size_t first, std::size_t count, float dt);

    template <detail::Object Plan>
    std::uint64_t give_birth(detail::BirthRun births, const detail::BirthPath& path, const Plan& plan);

    std::size_t burst_along(std::size_t count, const detail::BirthPath& path);
    void make_room(detail::BirthRun& births);

    // What every step touches comes first, for programs with many small systems.
    double time_ = 0;
    std::uint64_t steps_ = 0;
    std::uint32_t teleports_ = 0;
    detail::EmissionClock clock_;
    detail::Assignable<Update> update_;
    detail::Pool<Storage> pool_;
    ParticleSystemDesc desc_;
    detail::Assignable<Init> init_;
    detail::EmitterPath emitter_;
};

/// The storage is `SoA`, or `AoS` when `Update` is a function pointer.
template <std::copy_constructible Init, std::copy_constructible Update>
ParticleSystem(const ParticleSystemDesc&, Init, Update) -> ParticleSystem<Init, Update, detail::DefaultStorage<Update>>;
/// The same with an allocator.
template <std::copy_constructible Init, std::copy_constructible Update>
ParticleSystem(const ParticleSystemDesc&, Init, Update, const Allocator&)
    -> ParticleSystem<Init, Update, detail::DefaultStorage<Update>>;

/// Names the storage and deduces the functors: `make_particle_system<SoA<Spark>>(desc, init, update)`.
template <ParticleStorage Storage, std::copy_constructible Init, std::copy_constructible Update>
[[nodiscard]] ParticleSystem<Init, Update, Storage>
make_particle_system(const ParticleSystemDesc& desc, Init init, Update update, const Allocator& allocator = {}) {
    return {desc, std::move(init), std::move(update), allocator};
}

/// Any `ParticleSystem`, or a type derived from one.
template <class S>
concept AnyParticleSystem = requires(const S& system) {
    { system[std::size_t{}] } -> std::convertible_to<Particle>;
    { system.to_world() } -> std::same_as<Transform>;
    system.events();
    system.size();
};

} // namespace sparkbone

#include <sparkbone/particles/detail/system_impl.hpp>
