#pragma once

#include <sparkbone/core/detail/any_executor.hpp>
#include <sparkbone/effects/detail/bounds.hpp>
#include <sparkbone/effects/detail/following.hpp>
#include <sparkbone/effects/detail/page_step.hpp>

namespace sparkbone::detail {

/// One step of the instances that have one mark.
struct GroupStep {
    WorldData& world;
    std::uint8_t mark;
    double seconds;
    float elapsed;     // Before a long step was cut, for the instances' velocities.
    bool moves = true; // If not, the instances stay where they were, and go to their new places in the next.
};

/// Steps the pages of one layer, and deals with what that leads to.
SPARKBONE_DETAIL_ON_DEMAND
class LayerStep {
public:
    LayerStep(const GroupStep& group, KindStep& step, const LayerPlan& layer)
        : group_(group), world_(group.world), step_(step), kind_(world_.kinds[step.kind]), layer_(layer),
          pool_(kind_.pool(layer.index, group_of(group.mark))), follower_(world_, kind_, layer) {}

    /// Pages run in waves, each of which is then settled in one order, whatever the executor.
    void advance(const AnyExecutor& executor) {
        const std::size_t wave = executor.serial() ? 1 : 256;
        std::size_t waiting = 0;
        const auto run_wave = [&] {
            executor.for_each(waiting, 4, [&](std::size_t i) {
                PageScratch& page = world_.scratch.pages[i];
                if (step_.any_moved && layer_.desc->space == Space::world) stay_behind(page.work);
                page.work.carried = step_.any_moved && layer_.desc->space == Space::local;
                if (step_.any_stopped) end_the_endless(page.work, layer_.desc->linger);
                step_page(layer_, page, world_.query, world_.shifted);
            });
            for (std::size_t i = 0; i < waiting; ++i) {
                PageScratch& page = world_.scratch.pages[i];
                settle(page, [&](std::size_t index) { world_.pages.remove(pool_, layer_.layout, page.page, index); });
            }
            waiting = 0;
        };
        world_.pages.for_each_page(pool_, layer_.layout, [&](std::uint32_t page, std::size_t count) {
            PageScratch& scratch = prepare(waiting, world_.pages.columns(page, layer_.layout), count);
            scratch.page = page;
            scratch.work.next = world_.pages.visited_after(page, layer_.layout);
            if (++waiting == wave) run_wave();
        });
        run_wave();
    }

    PageScratch& prepare(std::size_t place, Columns columns, std::size_t count) {
        PageScratch& page = world_.scratch.page(place, layer_);
        const Pass pass{.count = count, .dt = static_cast<float>(group_.seconds), .time = tick_time(world_.time)};
        page.work = {columns, pass, world_.owners(kind_, columns, count), columns};
        return page;
    }

    /// Gives newborns what is left of their step, and adds the survivors to the pool.
    void take_in(PageScratch& newborns) {
        follower_.raise_births(newborns.work);
        step_page(layer_, newborns, world_.query, world_.shifted);
        const Columns columns = newborns.work.columns;
        std::size_t count = newborns.work.pass.count;
        settle(newborns, [&](std::size_t index) {
            if (index != --count) copy_particle(columns, count, columns, index, layer_.layout.columns);
        });
        world_.pages.append(pool_, layer_.layout, columns, 0, count);
    }

private:
    template <std::invocable<std::size_t> Remove> void settle(PageScratch& page, Remove remove) {
        const PageWork& work = page.work;
        if (layer_.watched()) follower_.follow(page);
        const float fastest =
            grow_boxes(layer_.draw, work.columns, work.pass.count, work.owners.only, world_.instances.data());
        step_.fastest_squared = maximum(step_.fastest_squared, fastest);
        page.dead.for_each(0, work.pass.count, [&](std::size_t index) {
            world_.count_death(kind_, layer_, work.columns, index);
            remove(index);
        });
        page.dead.clear(0, work.pass.count);
    }

    const GroupStep& group_;
    WorldData& world_;
    KindStep& step_;
    Kind& kind_;
    const LayerPlan& layer_;
    PagedPool& pool_;
    Follower<> follower_;
};

} // namespace sparkbone::detail
