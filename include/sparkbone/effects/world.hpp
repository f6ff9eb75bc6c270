#pragma once

#include <sparkbone/core/state.hpp>
#include <sparkbone/effects/detail/reloading.hpp>
#include <sparkbone/effects/detail/stepping.hpp>
#include <sparkbone/effects/detail/world_state.hpp>

namespace sparkbone {

/// Plays any number of effects. All instances of a layer share their storage and their loops, so a thousand small
/// effects cost about what one large one does. A call with a handle returns false, and does nothing, if that instance
/// has gone or a value is not finite. A copy is a snapshot.
class EffectWorld {
public:
    /// Takes the memory for its instances and its budget of particles here. The first spawn of an asset takes a little
    /// more, and so does a frame that needs more of anything than any before it.
    explicit EffectWorld(EffectWorldDesc desc = {}, const Allocator& allocator = {}) : data_(desc, allocator) {}

    /// Starts an instance, whose first particles come with the next update. It goes by itself when it has finished.
    EffectHandle spawn(const EffectAsset& asset, const Transform& at = {}, const SpawnOptions& options = {});
    /// Makes room for this many instances of an asset, so that their spawns do not allocate.
    void reserve(const EffectAsset& asset, std::size_t instances);

    /// Where the instance will be at the end of the next step. Births are spread along the way there.
    bool move(EffectHandle handle, const Transform& to);
    /// Moves it with no births on the way and no velocity to pass on. Particles in world space stay behind.
    bool teleport(EffectHandle handle, const Transform& to);
    /// Multiplies all of its colours, also those of the living, in place of its last tint.
    bool tint(EffectHandle handle, const glm::vec4& color);
    /// Sets a number. Also false if its effect has no parameter of that name and kind.
    bool set(EffectHandle handle, std::string_view parameter, float value);
    /// Sets a vector.
    bool set(EffectHandle handle, std::string_view parameter, const glm::vec3& value);
    /// Sets a colour.
    bool set(EffectHandle handle, std::string_view parameter, const glm::vec4& value);
    /// Plays it alone for up to a minute, in steps of `dt`, so that a fire or the rain is in full flow when first seen.
    SPARKBONE_DETAIL_ON_DEMAND
    bool prewarm(EffectHandle handle, float seconds, float dt = 1.0f / 30);
    /// Ends its rates and bursts. The living play out, with what they spawn, and endless ones get their layer's
    /// `linger`.
    bool stop(EffectHandle handle);
    /// Removes it with its particles.
    bool kill(EffectHandle handle);
    /// Kills every instance.
    void clear();

    /// Makes the instances of one asset play another. Layers keep their particles and parameters their values, by name.
    SPARKBONE_DETAIL_ON_DEMAND
    void replace(const EffectAsset& old, const EffectAsset& with);
    /// Kills an asset's instances at once, and lets go of it.
    void remove(const EffectAsset& asset);

    /// The cameras, at most eight, that the next updates serve. An instance that none of them sees is stepped at every
    /// eighth update, and catches up as it comes into view. With none, all are seen and emit in full.
    void set_views(std::span<const EffectView> views);
    /// The same for one.
    void set_view(const EffectView& view) { set_views({&view, 1}); }
    /// Keeps a copy of your ray casts, for `fx::Collide::query`. With an executor, it is called from several threads.
    template <BatchedQuery Query> void set_query(Query query) { data_.query = detail::AnyQuery{std::move(query)}; }

    /// Advances by `dt` seconds, with the same bits on any executor. A step that is not positive and finite is ignored.
    template <Executor E = Serial> void update(float dt, E&& executor = {}) {
        detail::Stepper{data_, detail::AnyExecutor{executor}}.update(dt);
    }
    /// Adds `offset` to every instance, and to the places that assets mark as the world's. Parameters are yours to
    /// shift.
    void shift_origin(const glm::vec3& offset);

    /// Whether it has neither finished nor been killed.
    [[nodiscard]] bool alive(EffectHandle handle) const { return data_.find(handle) != nullptr; }
    /// A box round all that it drew at its last step, in the world; empty if it has gone.
    [[nodiscard]] Aabb bounds(EffectHandle handle) const;
    /// Counts and measures one of its layers. It is for tools, and looks through all instances of that layer.
    [[nodiscard]] EffectLayerStats layer_stats(EffectHandle handle, std::size_t layer) const;
    /// Calls `visit` with a copy of each particle of one of its layers, in world space, as slowly.
    template <std::invocable<const EffectParticle&> Visit>
    void for_each_particle(EffectHandle handle, std::size_t layer, Visit visit) const;
    /// Its counts and totals.
    [[nodiscard]] EffectWorldStats stats() const;
    /// Simulated seconds since it was made.
    [[nodiscard]] double time() const { return data_.time; }
    /// As it was made.
    [[nodiscard]] const EffectWorldDesc& desc() const { return data_.desc; }

private:
    friend detail::Access;

    [[nodiscard]] const detail::WorldData& internals() const { return data_; }
    [[nodiscard]] detail::WorldData& internals() { return data_; }
    template <detail::AnyArchive A> void visit_state(A& archive) { detail::WorldState<A>{data_, archive}.visit(); }
    bool set(EffectHandle handle, std::string_view parameter, std::size_t kind, const glm::vec4& value);

    detail::WorldData data_;
};

} // namespace sparkbone

#include <sparkbone/effects/detail/world_impl.hpp>
