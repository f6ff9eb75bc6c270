#pragma once

#include <sparkbone/core/executor.hpp>
#include <sparkbone/particles/emission.hpp>
#include <sparkbone/particles/pool.hpp>
#include <sparkbone/particles/schedule.hpp>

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
    using value_type = detail::ParticleOf<Storage>;

    static_assert(InitFunctor<Init, value_type>,
                  "Init must take (Particle&, Birth&), (Particle&, float time) or (Particle*, float time)");
    static_assert(UpdateFunctor<Update, value_type>, "Update must take (Particle&, float dt), (Particle*, float dt) or "
                                                     "(Particle&, Tick&), or be wrapped in sparkbone::vectorized");

    /// Yields copies, which are const so that writing to one does not compile. Use `for_each` to change particles.
    class const_iterator {
    public:
        using value_type = ParticleSystem::value_type;
        using difference_type = std::ptrdiff_t;
        using reference = const value_type;
        using pointer = void;
        using iterator_category = std::input_iterator_tag;

        const_iterator() = default;

        SPARKBONE_DETAIL_INLINE reference operator*() const { return storage_->get(index_); }
        const_iterator& operator++() {
            ++index_;
            return *this;
        }
        const_iterator operator++(int) { return {storage_, index_++}; }
        bool operator==(const const_iterator&) const = default;

    private:
        friend ParticleSystem;

        const_iterator(const Storage* storage, std::size_t index) : storage_(storage), index_(index) {}

        const Storage* storage_ = nullptr;
        std::size_t index_ = 0;
    };

    ParticleSystem(const ParticleSystemDesc& desc, Init on_birth, Update on_step, const Allocator& allocator = {})
        : update_(std::move(on_step)), pool_(desc.capacity, desc.max_events, allocator), desc_(desc),
          init_(std::move(on_birth)) {}

    /// Advances by `dt` seconds: updates and retires the living, then gives birth. A step that is not positive and
    /// finite only clears the events.
    void update(float dt) {
        step(dt, [this](const detail::Pass& pass) { return detail::run_pass(*update_, pool_.storage, pass); });
    }

    /// The same, to the bit, spread over your job system. `Update` is then called from several threads at once.
    template <Executor E> void update(float dt, E&& executor) {
        step(dt, [&](const detail::Pass& pass) {
            const auto work = [&](std::size_t job) {
                detail::run_pass(*update_, pool_.storage, pass.part(job * job_size, job_size));
            };
            executor(detail::divide_up(pass.count, job_size), Task{work});
            return true;
        });
    }

    /// Gives birth now, at a place in the world, even when stopped. Returns how many found room.
    std::size_t burst(std::size_t count, const Transform& at, const BurstOptions& options = {}) {
        if (!detail::is_finite(at) || !detail::is_finite(options.velocity)) return 0;
        pool_.fit(desc_);
        const Transform from_world = inverse(to_world());
        const Transform place = from_world * at;
        const Origin origin{place, place, 0, {from_world.vector(options.velocity), options.tint}, true};
        const std::uint64_t born = give_birth({count, 0, 0}, origin);
        pool_.stats.dropped += count - born;
        return static_cast<std::size_t>(born);
    }
    std::size_t burst(std::size_t count) { return burst(count, emitter_); }

    /// Where the emitter will be at the end of the next step. Births are spread along the way there.
    void move_to(const Transform& emitter) {
        if (!detail::is_finite(emitter)) return;
        if (steps_ == 0 && !placed_) emitter_before_ = emitter;
        emitter_ = emitter;
        placed_ = true;
    }
    /// Moves the emitter at once, with no births on the way and no velocity to pass on.
    void teleport(const Transform& emitter) {
        move_to(emitter);
        emitter_before_ = emitter_;
    }
    /// Adds `offset` to the emitter and to everything in world space. Positions inside your functors are yours to
    /// shift.
    void shift_origin(const glm::vec3& offset) {
        if (!detail::is_finite(offset)) return;
        emitter_.translation += offset;
        emitter_before_.translation += offset;
        placed_ = true;
        for (ParticleEvent& event : pool_.events.span().first(pool_.event_count)) event.position += offset;
        if (desc_.space == Space::world) for_each([&](value_type& p) { p.position += offset; });
    }

    /// Ends emission; the living drain away.
    void stop() { clock_.stop(); }
    /// Starts emission from the top of its cycle. The living stay.
    void restart() { clock_.restart(); }
    /// Removes every particle, without events.
    void clear() { pool_.size = 0; }
    /// Runs for `seconds` (at most an hour) in steps of about `dt`, so that an effect is first seen in full flow.
    void prewarm(float seconds, float dt = 1.0f / 30) {
        const float total = minimum(detail::non_negative(seconds), 3600.0f);
        const float longest =
            maximum(minimum(detail::non_negative(dt), detail::open_ended(desc_.max_step)), detail::shortest_period);
        const auto count = static_cast<std::size_t>(std::ceil(total / longest));
        for (std::size_t i = 0; i < count; ++i) update(total / static_cast<float>(count));
        pool_.event_count = 0;
    }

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

    [[nodiscard]] std::size_t size() const noexcept { return pool_.size; }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] const_iterator begin() const { return {&pool_.storage, 0}; }
    [[nodiscard]] const_iterator end() const { return {&pool_.storage, size()}; }
    /// A particle's index changes as others die; its `id` does not.
    SPARKBONE_DETAIL_INLINE typename const_iterator::reference operator[](std::size_t index) const {
        SPARKBONE_ASSERT(index < size(), "ParticleSystem: index past the live particles");
        return pool_.storage.get(index);
    }

    [[nodiscard]] bool emitting() const { return clock_.emitting(desc_); }
    /// Emission has ended and the last particle has gone.
    [[nodiscard]] bool finished() const { return !emitting() && empty(); }
    /// Simulated seconds since the start.
    [[nodiscard]] double time() const noexcept { return time_; }
    /// The deaths and collisions of the last step; needs `max_events`.
    [[nodiscard]] std::span<const ParticleEvent> events() const { return pool_.events.span().first(pool_.event_count); }
    [[nodiscard]] const ParticleStats& stats() const noexcept { return pool_.stats; }
    [[nodiscard]] const Transform& emitter() const noexcept { return emitter_; }
    /// From the space that particles are stored in to the world.
    [[nodiscard]] Transform to_world() const { return desc_.space == Space::local ? emitter_ : Transform{}; }

    [[nodiscard]] ParticleSystemDesc& desc() noexcept { return desc_; }
    [[nodiscard]] const ParticleSystemDesc& desc() const noexcept { return desc_; }
    [[nodiscard]] Init& init_functor() noexcept { return *init_; }
    [[nodiscard]] const Init& init_functor() const noexcept { return *init_; }
    [[nodiscard]] Update& update_functor() noexcept { return *update_; }
    [[nodiscard]] const Update& update_functor() const noexcept { return *update_; }

private:
    friend detail::Access;

    static constexpr std::size_t job_size = 4 * detail::tile_size;

    /// The path that births are spread along.
    struct Origin {
        const Transform& from;
        const Transform& to;
        float dt;
        BurstOptions extra;
        bool places;
    };

    void prefetch_internals() {
        if constexpr (detail::ColumnStorage<Storage>) {
            const detail::Columns columns = detail::Access::internals(pool_.storage);
            detail::prefetch(columns.data, (detail::lifetime_column + 1) * columns.stride * sizeof(float));
        }
    }

    template <std::invocable<const detail::Pass&> Run> void step(float requested, Run run) {
        pool_.event_count = 0;
        const float dt = minimum(detail::non_negative(requested), detail::open_ended(desc_.max_step));
        if (dt <= 0) return;
        pool_.fit(desc_);
        time_ += dt;
        ++steps_;
        const bool any_dead = !empty() && run(make_pass(0, size(), dt));
        if (any_dead || pool_.events.size() > 0) pool_.settle(0, any_dead, dt, to_world());

        const glm::vec3 moved = placed_ ? emitter_.translation - emitter_before_.translation : glm::vec3{0};
        pool_.stats.dropped +=
            clock_.advance(desc_, dt, placed_ ? length(moved) : 0.0f, [&](const detail::BirthRun& births) {
                const bool places = placed_ && desc_.space == Space::world;
                const float inherited =
                    places && detail::is_finite(desc_.inherit_velocity) ? desc_.inherit_velocity : 0.0f;
                return give_birth(births, {emitter_before_,
                                           emitter_,
                                           dt,
                                           {moved * (inherited / maximum(requested, 1e-6f)), glm::vec4{1}},
                                           places});
            });
        if (placed_) emitter_before_ = emitter_;
    }

    detail::Pass make_pass(std::size_t first, std::size_t count, float dt) {
        return {first,
                count,
                dt,
                nullptr,
                static_cast<float>(time_),
                detail::combine(~desc_.seed, static_cast<std::uint32_t>(steps_)),
                &pool_.dead,
                pool_.contact_log()};
    }

    std::uint64_t give_birth(detail::BirthRun births, const Origin& origin) {
        if (desc_.when_full == WhenFull::replace_oldest) make_room(births);
        // Newborns that die within the step make room for later ones; the bound keeps an absurd rate from spinning.
        const std::uint64_t count = minimum(births.count, std::uint64_t{pool_.capacity} * 256);
        constexpr std::size_t batch = 64;
        std::uint64_t done = 0;
        while (done < count && size() < pool_.capacity) {
            float ages[batch] = {};
            detail::Pass pass = make_pass(
                size(),
                static_cast<std::size_t>(minimum<std::uint64_t>(minimum(batch, pool_.capacity - size()), count - done)),
                0);
            pass.each_dt = ages;
            for (std::size_t i = 0; i < pass.count; ++i) {
                ages[i] =
                    static_cast<float>(maximum(births.first_age - births.spacing * static_cast<double>(done + i), 0.0));
                pool_.storage.set(pool_.size++, newborn(ages[i], origin));
            }
            const bool any_dead = detail::run_pass(*update_, pool_.storage, pass);
            if (any_dead || pool_.events.size() > 0) pool_.settle(pass.first, any_dead, ages[0], to_world());
            done += pass.count;
        }
        return done;
    }

    void make_room(detail::BirthRun& births) {
        const std::uint64_t kept = minimum<std::uint64_t>(births.count, pool_.capacity);
        births.first_age -= births.spacing * static_cast<double>(births.count - kept);
        births.count = kept;
        if (size() + kept > pool_.capacity)
            pool_.evict_oldest(static_cast<std::size_t>(size() + kept - pool_.capacity));
    }

    SPARKBONE_DETAIL_INLINE value_type newborn(float age, const Origin& origin) {
        const std::uint64_t number = pool_.stats.born++;
        const auto id = static_cast<std::uint32_t>(number);
        const float fraction = origin.dt > 0 ? maximum(1 - age / origin.dt, 0.0f) : 1.0f;
        Birth birth{Random{detail::combine(desc_.seed, static_cast<std::uint32_t>(number >> 32U)), id},
                    static_cast<float>(time_ - age), fraction, origin.to};
        if (origin.places) birth.emitter = mix(origin.from, origin.to, fraction);
        const Transform place = birth.emitter;

        value_type p{};
        p.lifetime = detail::open_ended(desc_.life_span);
        p.size = detail::non_negative(desc_.size);
        p.id = id;
        detail::call_init(*init_, p, birth);
        p.velocity += birth.carried;
        if (origin.places) {
            p.position = place.point(p.position);
            p.velocity = place.vector(p.velocity) + origin.extra.velocity;
            p.size *= detail::largest_abs(place.scale);
            p.color *= origin.extra.tint;
        }
        p.id = id;
        p.lifetime = detail::usable_lifetime(p.lifetime);
        p.start_size = p.size;
        p.start_color = p.color;
        return p;
    }

    // What every step touches comes first, for programs with many small systems.
    double time_ = 0;
    std::uint64_t steps_ = 0;
    bool placed_ = false;
    detail::EmissionClock clock_;
    detail::Assignable<Update> update_;
    detail::Pool<Storage> pool_;
    ParticleSystemDesc desc_;
    detail::Assignable<Init> init_;
    Transform emitter_;
    Transform emitter_before_;
};

namespace detail {

/// A function pointer cannot be inlined, so on columns it would pay for gathering every field of every particle.
template <Object Update> using DefaultStorage = std::conditional_t<std::is_pointer_v<Update>, AoS<>, SoA<>>;

} // namespace detail

template <std::copy_constructible Init, std::copy_constructible Update>
ParticleSystem(const ParticleSystemDesc&, Init, Update) -> ParticleSystem<Init, Update, detail::DefaultStorage<Update>>;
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
