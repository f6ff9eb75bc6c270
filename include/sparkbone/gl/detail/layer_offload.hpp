#pragma once

#include <sparkbone/effects/detail/reloading.hpp>
#include <sparkbone/gl/detail/layer_pool.hpp>

namespace sparkbone::gl::detail {

/// The pools of one world.
struct LayerPools {
    std::size_t max_particles;
    std::size_t largest_buffer;
    List<LayerPool> pools;
    List<const LayerPlan*> drawn;
    ComputePrograms programs{};

    [[nodiscard]] std::size_t particles() const {
        std::size_t total = 0;
        for (const LayerPool& pool : pools) total += pool.seats.particles();
        return total;
    }

    /// Follows the assets that the world has replaced, and lets go of those that it has removed.
    void follow(const WorldData& world) {
        std::erase_if(pools, [&](LayerPool& pool) { return !follow(world, pool); });
    }

private:
    static bool follow(const WorldData& world, LayerPool& pool) {
        const auto has_it = [&](const Kind& kind) { return kind.plan == &pool.plan(); };
        if (std::any_of(world.kinds.begin(), world.kinds.end(), has_it)) return true;
        for (const Seat& seat : pool.seats.all) {
            const Instance* const owner = seat.owner ? world.find(seat.owner) : nullptr;
            if (owner == nullptr) continue;
            const Kind& kind = world.kinds[owner->kind];
            const LayerPlan* const heir = heir_of(pool.plan(), pool.layer(), *kind.plan);
            if (heir == nullptr || keeps_from_gpu(kind.plan->desc, *heir->desc) != nullptr) return false;
            pool.pass_to(kind.asset, *heir);
            return true;
        }
        return false;
    }
};

/// The pools' part in one update.
class LayerOffload final : public Offload {
public:
    LayerOffload(LayerPools& all, WorldData& world) : all_(all), world_(world) {
        all.follow(world);
        for (LayerPool& pool : all.pools) {
            pool.collect(world, false);
            note(pool, pool.prove(world, all.programs));
        }
        room_ = all.max_particles - minimum(all.particles(), all.max_particles);
    }

    Result<void> finish() {
        for (LayerPool& pool : all_.pools) {
            if (!pool.works()) continue;
            note(pool, pool.step(world_, nullptr));
            note(pool, pool.submit(world_, all_.programs));
        }
        return outcome_;
    }

    bool advance(const GroupStep& group, const KindStep& step) override {
        const Kind& kind = world_.kinds[step.kind];
        for (const LayerPlan& layer : kind.plan->layers) {
            if (!layer.desc->gpu || first_pool_of(layer) != nullptr) continue;
            LayerPool& added =
                all_.pools.emplace_back(kind.asset, layer, all_.largest_buffer, all_.pools.get_allocator().memory);
            added.collect(world_, false);
            note(added, added.prove(world_, all_.programs));
        }
        bool has_any = false;
        for (LayerPool& pool : all_.pools) {
            if (&pool.plan() != kind.plan || !pool.works()) continue;
            note(pool, pool.step(world_, &group));
            has_any = true;
        }
        return has_any;
    }

    void take(const GroupStep& group, const KindStep& step) override {
        Kind& kind = world_.kinds[step.kind];
        for (const LayerPlan& layer : kind.plan->layers) {
            PagedPool& from = kind.pool(layer.index, group_of(group.mark));
            LayerPool* const pool = layer.desc->gpu && from.size > 0 ? first_pool_of(layer) : nullptr;
            if (pool != nullptr && pool->works()) room_ -= pool->take(world_, kind, from, room_);
        }
    }

    [[nodiscard]] std::uint32_t held(std::uint32_t slot, const LayerPlan& layer) const override {
        std::uint32_t total = 0;
        for (const LayerPool& pool : all_.pools)
            if (const Seat* const seat = &pool.layer() == &layer ? seat_in(pool, slot) : nullptr)
                total += seat->estimate().count;
        return total;
    }

    bool cover(std::uint32_t slot, const EffectPlan& plan, Instance& instance) const override {
        bool holds = false;
        for (const LayerPool& pool : all_.pools) {
            const Seat* const seat = &pool.plan() == &plan ? seat_in(pool, slot) : nullptr;
            if (seat == nullptr) continue;
            Tally extent = pool.extent(world_, *seat, instance.frame);
            extent.centers.add(instance.box());
            instance.set_box(extent.centers);
            instance.high.w = minimum(maximum(instance.high.w, extent.speed), endless);
            holds = true;
        }
        return holds;
    }

private:
    [[nodiscard]] const Seat* seat_in(const LayerPool& pool, std::uint32_t slot) const {
        return pool.seats.find({slot, world_.instances[slot].generation});
    }
    LayerPool* first_pool_of(const LayerPlan& layer) {
        for (LayerPool& pool : all_.pools)
            if (&pool.layer() == &layer) return &pool;
        return nullptr;
    }
    void note(LayerPool& pool, const Result<void>& result) {
        if (result) return;
        pool.give_up();
        if (outcome_)
            outcome_ = error("layer '", pool.layer().desc->name, "' runs on the CPU: ", result.error().message);
    }

    LayerPools& all_;
    WorldData& world_;
    std::size_t room_ = 0;
    Result<void> outcome_;
};

/// Their part in filling one draw list.
class LayerSprites final : public OffloadedSprites {
public:
    LayerSprites(LayerPools& all, const WorldData& world) : all_(all), world_(world) {
        all.follow(world);
        all.drawn.clear();
        for (const LayerPool& pool : all.pools) all.drawn.push_back(pool.seats.empty() ? nullptr : &pool.layer());
    }

    [[nodiscard]] std::span<const LayerPlan* const> layers() const override { return all_.drawn; }
    GpuSprites write(std::uint32_t index, const Viewpoint& eye, bool sorted, bool premultiply) override {
        LayerPool& pool = all_.pools[index];
        const Result<void> written = pool.write_sprites(world_, all_.programs, eye, sorted, premultiply);
        if (written) return {pool.runner.buffer(gpu::Buffer::sprites), pool.runner.buffer(gpu::Buffer::state)};
        outcome = written;
        return {};
    }

    Result<void> outcome;

private:
    LayerPools& all_;
    const WorldData& world_;
};

} // namespace sparkbone::gl::detail
