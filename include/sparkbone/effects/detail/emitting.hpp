#pragma once

#include <sparkbone/effects/detail/budget.hpp>
#include <sparkbone/effects/detail/layer_step.hpp>
#include <sparkbone/effects/detail/newborns.hpp>

namespace sparkbone::detail {

/// Gives one layer's births for a step. Those of all its instances queue up, so that the kernels get full lanes.
class LayerEmitter {
public:
    LayerEmitter(const GroupStep& group, KindStep& step, const LayerPlan& layer, ParticleBudget& budget)
        : group_(group), world_(group.world), step_(step), kind_(world_.kinds[step.kind]), layer_(layer),
          budget_(budget), stepper_(group, step, layer), columns_(world_.scratch.newborn_columns()) {}

    void emit_by_clocks() {
        ParticleSystemDesc emission = layer_.emission;
        // When the budget is short, no instance is always the last to ask.
        const std::size_t count = step_.members.size();
        const std::size_t first = scramble(world_.steps) % count;
        for (std::size_t i = first; i < first + count; ++i)
            emit_by_clock(step_.members[i < count ? i : i - count], emission);
        flush();
    }

    /// Those from the kind's living particles, and then those from `later` on, which its newborns have raised.
    void emit_from_sparks(std::size_t later) {
        const std::size_t end = world_.scratch.sparks.size();
        for (std::size_t i = step_.first_spark; i < step_.end_of_sparks; ++i) emit_from_spark(i);
        for (std::size_t i = later; i < end; ++i) emit_from_spark(i);
        flush();
    }

private:
    void emit_by_clock(std::uint32_t slot, ParticleSystemDesc& emission) {
        const Instance& instance = world_.instances[slot];
        const double end = instance.age - layer_.desc->delay;
        const double seconds = minimum(group_.seconds, end);
        if (instance.stopped || end <= 0 || end - seconds > layer_.ends_at) return;
        const PackedVec<4>* const parameters = kind_.parameters_of(instance.row);
        const float amount = non_negative(layer_.amount.of(parameters).x) * instance.share;
        emission.rate = non_negative(layer_.rate.of(parameters).x * amount);
        double way = 0;
        if (instance.moved && !instance.jumped) {
            emission.rate_over_distance = non_negative(layer_.rate_over_distance.of(parameters).x * amount);
            way = distance(instance.frame.translation, instance.other.translation) / instance.frame.size * seconds /
                  group_.seconds;
        }
        LayerState& state = kind_.state(instance.row, layer_.index);
        EmissionClock clock{emission, end - seconds, state.owed};
        clock.advance(emission, seconds, minimum(way, 1e15), [&](const BirthRun& due) {
            BirthRun run = due;
            // A float's error must not round a whole number up.
            if (run.spacing == 0)
                run.count = static_cast<std::uint64_t>(
                    minimum(std::ceil(static_cast<double>(run.count) * amount * (1 - 2e-7)), 1e15));
            queue(slot, run, layer_.next_id(instance, state), 0);
            return due.count;
        });
        state.owed = clock.owed();
    }

    void emit_from_spark(std::size_t index) {
        const Spark spark = world_.scratch.sparks[index];
        if (spark.layer != layer_.index) return;
        const Instance& instance = world_.instances[spark.slot];
        // A ribbon joins its particles in the order of their ids.
        const bool in_order = std::holds_alternative<fx::Ribbon>(layer_.desc->renderer);
        queue(spark.slot, {spark.count, spark.age, 0},
              in_order ? layer_.next_id(instance, kind_.state(instance.row, layer_.index)) : spark.first_id,
              static_cast<std::uint32_t>(index));
    }

    /// If there is no room for all, the newest are born.
    void queue(std::uint32_t slot, const BirthRun& run, std::uint32_t first_id, std::uint32_t spark) {
        Instance& instance = world_.instances[slot];
        LayerState& state = kind_.state(instance.row, layer_.index);
        const std::uint32_t room = layer_.desc->max_particles - minimum(state.particles, layer_.desc->max_particles);
        const std::uint32_t count =
            budget_.admit(minimum<std::uint64_t>(run.count, room), instance.priority, [&] { flush(); });
        state.born += static_cast<std::uint32_t>(run.count);
        world_.stats.born += count;
        world_.stats.dropped += run.count - count;
        world_.count_births(instance, state, count);
        const auto skipped = static_cast<std::int64_t>(run.count - count);
        for (std::int64_t i = skipped; i < skipped + count; ++i) {
            set_word(columns_, id_column, queued_, first_id + static_cast<std::uint32_t>(i));
            set_word(columns_, owner_column, queued_, slot);
            ages_[queued_] = static_cast<float>(maximum(run.first_age - run.spacing * static_cast<double>(i), 0.0));
            sparks_[queued_] = spark;
            if (++queued_ == StepScratch::most_newborns) flush();
        }
    }

    SPARKBONE_DETAIL_OUT_OF_LINE void flush() {
        if (queued_ == 0) return;
        for (std::size_t i = queued_; i % column_padding != 0; ++i) {
            ages_[i] = 0;
            sparks_[i] = sparks_[0];
        }
        if (layer_.trails() != nullptr)
            for (std::size_t i = 0; i < queued_; ++i) set_word(columns_, trail_column, i, no_index);
        PageScratch& page = stepper_.prepare(0, columns_, std::exchange(queued_, 0));
        page.work.pass.each_dt = ages_;
        start_newborns(layer_, page.work);
        if (layer_.has_source) place_at_sparks(page.work, world_.scratch.sparks.data(), sparks_);
        if (layer_.born_on_the_way && step_.any_moved)
            place_on_the_way(page.work, static_cast<float>(group_.seconds),
                             layer_.desc->emitter.inherit_velocity / maximum(group_.elapsed, 1e-6f));
        finish_newborns(layer_, page.work, world_.shifted);
        stepper_.take_in(page);
    }

    const GroupStep& group_;
    WorldData& world_;
    KindStep& step_;
    Kind& kind_;
    const LayerPlan& layer_;
    ParticleBudget& budget_;
    LayerStep stepper_;
    Columns columns_;
    std::size_t queued_ = 0;
    float ages_[StepScratch::most_newborns];
    std::uint32_t sparks_[StepScratch::most_newborns];
};

} // namespace sparkbone::detail
