#pragma once

#include <sparkbone/effects/detail/budget.hpp>
#include <sparkbone/effects/detail/layer_step.hpp>
#include <sparkbone/effects/detail/newborns.hpp>

namespace sparkbone::detail {

/// Gives one layer's births for a step. Those of all its instances queue up, so that the kernels get full lanes.
SPARKBONE_DETAIL_ON_DEMAND
class LayerEmitter {
public:
    LayerEmitter(const GroupStep& group, KindStep& step, const LayerPlan& layer, ParticleBudget& budget,
                 const Offload* offload)
        : group_(group), world_(group.world), step_(step), kind_(world_.kinds[step.kind]), layer_(layer),
          budget_(budget), offload_(offload), stepper_(group, step, layer), columns_(world_.scratch.newborn_columns()) {
    }

    void emit_by_clocks() {
        break_ribbons_at_jumps();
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
        break_ribbons_at_jumps();
        const std::size_t end = world_.scratch.sparks.size();
        for (std::size_t i = step_.first_spark; i < step_.end_of_sparks; ++i) emit_from_spark(i);
        for (std::size_t i = later; i < end; ++i) emit_from_spark(i);
        flush();
    }

private:
    /// A ribbon joins its particles in the order of their ids. In flight each parent numbers its own, and the layer's
    /// count of births holds only the gaps.
    [[nodiscard]] bool is_ribbon_in_flight() const {
        return layer_.is_ribbon() && layer_.has_source && layer_.desc->emitter.source.on == fx::Moment::flight;
    }

    void break_ribbons_at_jumps() {
        if (!layer_.is_ribbon() || !group_.moves || layer_.desc->space != Space::world) return;
        if (is_ribbon_in_flight() && !layer_.born_on_the_way) return; // Its parents stay behind.
        for (const std::uint32_t slot : step_.members)
            if (const Instance& instance = world_.instances[slot]; instance.jumped)
                kind_.state(instance.row, layer_.index).born += ribbon_gap;
    }

    void emit_by_clock(std::uint32_t slot, ParticleSystemDesc& emission) {
        const Instance& instance = world_.instances[slot];
        const double end = instance.age - layer_.desc->delay;
        const double seconds = minimum(group_.seconds, end);
        LayerState& state = kind_.state(instance.row, layer_.index);
        if ((instance.stopped && !instance.last_stretch) || end <= 0 || end - seconds > layer_.ends_at) return;
        const PackedVec<4>* const parameters = kind_.parameters_of(instance.row);
        const float amount = non_negative(layer_.amount.of(parameters).x) * instance.share;
        emission.rate = instance.stopped ? 0 : non_negative(layer_.rate.of(parameters).x * amount);
        emission.rate_over_distance = non_negative(layer_.rate_over_distance.of(parameters).x * amount);
        const double way =
            emission.rate_over_distance > 0 ? way_of(instance, parameters) * seconds / group_.seconds : 0;
        EmissionClock clock{emission, end - seconds, state.owed};
        clock.advance(emission, seconds, minimum(way, 1e15), [&](const BirthRun& due) {
            BirthRun run = due;
            // A float's error must not round a whole number up.
            if (run.spacing == 0 && instance.stopped) return due.count;
            if (run.spacing == 0)
                run.count = static_cast<std::uint64_t>(
                    minimum(std::ceil(static_cast<double>(run.count) * amount * (1 - 2e-7)), 1e15));
            queue(slot, run, layer_.next_id(instance, state), 0);
            return due.count;
        });
        state.owed = clock.owed();
    }

    /// How far the emitter has gone, in the instance's units. Those never shrink, or an effect that is scaled to
    /// nothing would give births without end.
    [[nodiscard]] float way_of(const Instance& instance, const PackedVec<4>* parameters) const {
        if (!instance.moved || instance.jumped || instance.peak_size <= Frame::least_scale) return 0;
        const glm::vec3 emitter{layer_.start.position.of(parameters)};
        const Transform now = instance.frame.transform();
        Transform was = instance.other.transform();
        was.scale = abs(was.scale) * signs_of(now.scale);
        return length(now.translation - was.translation + (now.vector(emitter) - was.vector(emitter))) /
               instance.peak_size;
    }

    void emit_from_spark(std::size_t index) {
        const Spark spark = world_.scratch.sparks[index];
        if (spark.layer != layer_.index) return;
        const Instance& instance = world_.instances[spark.slot];
        const LayerState& state = kind_.state(instance.row, layer_.index);
        std::uint32_t first_id = spark.first_id;
        if (is_ribbon_in_flight()) first_id += state.born;
        else if (layer_.is_ribbon()) first_id = layer_.next_id(instance, state);
        queue(spark.slot, {spark.count, spark.age, 0}, first_id, static_cast<std::uint32_t>(index));
    }

    void queue(std::uint32_t slot, const BirthRun& run, std::uint32_t first_id, std::uint32_t spark) {
        Instance& instance = world_.instances[slot];
        LayerState& state = kind_.state(instance.row, layer_.index);
        if (!is_ribbon_in_flight()) state.born += static_cast<std::uint32_t>(run.count);
        const std::uint32_t elsewhere = offload_ != nullptr ? offload_->held(slot, layer_) : 0;
        const auto room = [&] {
            return layer_.desc->max_particles - minimum(state.particles + elsewhere, layer_.desc->max_particles);
        };
        std::uint64_t done = 0;
        while (done < run.count) {
            const std::uint32_t count =
                budget_.admit(minimum<std::uint64_t>(run.count - done, room()), instance.priority, [&] { flush(); });
            world_.stats.born += count;
            world_.count_births(instance, state, count);
            const double oldest = run.first_age - run.spacing * static_cast<double>(done);
            add(slot, {count, oldest, run.spacing}, first_id + static_cast<std::uint32_t>(done), spark);
            done += count;
            // In a long step the first may have died by its end, which makes room for later ones.
            if (done == run.count || count == 0 || run.spacing == 0 ||
                oldest < layer_.start.lifetime.of(kind_.parameters_of(instance.row)).x)
                break;
            flush();
        }
        world_.stats.dropped += run.count - done;
    }

    void add(std::uint32_t slot, const BirthRun& run, std::uint32_t first_id, std::uint32_t spark) {
        const Columns columns = columns_;
        const auto first_age = static_cast<float>(run.first_age);
        const auto spacing = static_cast<float>(minimum(run.spacing, 1e30));
        std::size_t at = queued_;
        for (std::uint32_t i = 0, count = static_cast<std::uint32_t>(run.count); i < count; ++i) {
            set_word(columns, id_column, at, first_id + i);
            set_word(columns, owner_column, at, slot);
            ages_[at] = maximum(first_age - spacing * static_cast<float>(i), 0.0f);
            sparks_[at] = spark;
            if (++at < StepScratch::most_newborns) continue;
            queued_ = std::exchange(at, 0);
            flush();
        }
        queued_ = at;
    }

    SPARKBONE_DETAIL_OUT_OF_LINE void flush() {
        if (queued_ == 0) return;
        for (std::size_t i = queued_; i % column_padding != 0; ++i) {
            ages_[i] = 0;
            sparks_[i] = sparks_[0];
        }
        if (layer_.trails() != nullptr)
            for (std::size_t i = 0; i < queued_; ++i) set_word(columns_, trail_column, i, no_slot);
        PageScratch& page = stepper_.prepare(0, columns_, std::exchange(queued_, 0));
        page.work.pass.each_dt = ages_;
        start_newborns(layer_, page.work);
        if (layer_.has_source) place_at_sparks(page.work, world_.scratch.sparks.data(), sparks_);
        if (layer_.born_on_the_way && step_.any_moved)
            place_on_the_way(page.work, static_cast<float>(group_.seconds),
                             layer_.carried_velocity / maximum(group_.elapsed, 1e-6f));
        finish_newborns(layer_, page.work, world_.shifted);
        stepper_.take_in(page);
    }

    const GroupStep& group_;
    WorldData& world_;
    KindStep& step_;
    Kind& kind_;
    const LayerPlan& layer_;
    ParticleBudget& budget_;
    const Offload* offload_;
    LayerStep<> stepper_;
    Columns columns_;
    std::size_t queued_ = 0;
    float ages_[StepScratch::most_newborns];
    std::uint32_t sparks_[StepScratch::most_newborns];
};

} // namespace sparkbone::detail
