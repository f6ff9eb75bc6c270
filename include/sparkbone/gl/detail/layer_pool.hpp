#pragma once

#include <sparkbone/effects/detail/layer_step.hpp>
#include <sparkbone/gl/detail/layer_kernels.hpp>
#include <sparkbone/gl/detail/layer_seats.hpp>
#include <sparkbone/gpu/detail/reports.hpp>

namespace sparkbone::gl::detail {

/// One layer's particles on the GPU, for all instances of its asset.
class LayerPool {
public:
    LayerPool(const EffectAsset& played, const LayerPlan& layer, std::size_t largest_buffer, const Allocator& allocator)
        : seats(allocator), runner(largest_buffer), asset_(played), layer_(&layer),
          kernels_(layer, plan().defaults.size()), largest_buffer_(largest_buffer),
          pool_(columns, GpuSprites::stride, allocator) {
        pool_.fit(0, 0);
    }

    [[nodiscard]] const EffectPlan& plan() const { return Access::internals(asset_); }
    [[nodiscard]] const LayerPlan& layer() const { return *layer_; }

    [[nodiscard]] bool works() const { return !failed_; }
    /// What it holds is lost.
    void give_up() {
        failed_ = true;
        for (std::uint32_t i = 0; i < seats.all.size(); ++i)
            if (seats.all[i].owner) seats.release(i);
    }

    /// Its particles carry on in another asset's layer.
    void pass_to(const EffectAsset& played, const LayerPlan& heir) {
        const bool space_changes = heir.desc->space != layer_->desc->space;
        const Field stale = (layer_->sets_size && !heir.sets_size ? Field::size : Field::none) |
                            (layer_->sets_color && !heir.sets_color ? Field::color : Field::none);
        layer_ = &heir;
        asset_ = played;
        kernels_ = LayerKernels{heir, plan().defaults.size()};
        proven_ = false;
        if (space_changes) boxes_valid_from_ = next_report();
        if (stale == Field::none) return;
        pool_.open();
        TracedParticle<BasicParticle<Traced>> traced{pool_};
        traced.particle.size = traced.particle.start_size;
        traced.particle.color = traced.particle.start_color;
        traced.store_changes(stale);
        pool_.run_on_all(*pool_.list.bind_trace(each_frame, pool_.header()));
    }

    /// Steps those of the group's instances, and with no group only removes those whose instances have gone.
    Result<void> step(const WorldData& world, const GroupStep* group) {
        const auto has_work = [&](const Seat& seat) {
            return seat.owner && (owner_of(world, seat) == nullptr || steps(world, seat, group));
        };
        if (proven_ && std::none_of(seats.all.begin(), seats.all.end(), has_work)) return {};
        pool_.open();
        const Result<gpu::Dispatch> kernel =
            kernels_.step(pool_, add_rows(world, group), group != nullptr ? static_cast<float>(group->seconds) : 0,
                          tick_time(world.time), world.shifted);
        if (!kernel) return kernel.error();
        pool_.run_on_all(*kernel);
        pool_.remove_dead();
        for (std::uint32_t i = 0; i < seats.all.size(); ++i)
            if (seats.all[i].owner && owner_of(world, seats.all[i]) == nullptr) seats.release(i);
        return {};
    }

    /// Runs a step on nothing, so that no particle is taken for a shader that fails.
    Result<void> prove(const WorldData& world, ComputePrograms& programs) {
        if (proven_ || failed_) return {};
        SPARKBONE_DETAIL_TRY(step(world, nullptr));
        proven_ = true;
        return runner.run(pool_.finish(), programs, false);
    }

    /// Takes up to `most` particles out of the world, and returns how many.
    std::size_t take(WorldData& world, Kind& kind, PagedPool& from, std::size_t most) {
        pool_.open();
        const std::size_t held = seats.particles();
        const std::size_t fitting = minimum(largest_buffer_ / (4 * columns) / group_size * group_size, most_particles);
        const std::size_t in_tables = largest_buffer_ / 2 / 4;
        const std::size_t count =
            (std::min)({from.size, most, fitting - minimum(held, fitting),
                        (in_tables - minimum(pool_.list.trace.tables.size(), in_tables)) / columns});
        if (count == 0) return 0;
        if (held + count > pool_.capacity()) pool_.fit(minimum((held + count) * 5 / 4, fitting), 0);
        const auto table = static_cast<std::uint32_t>(pool_.list.trace.tables.size());
        for (std::size_t i = 0; i < count; ++i) {
            const Columns page = world.pages.columns(from.last, layer_->layout);
            send(world, page, from.in_last - 1);
            world.count_death(kind, *layer_, page, from.in_last - 1);
            world.pages.remove(from, layer_->layout, from.last, from.in_last - 1);
        }
        const gpu::Dispatch upload = trace_upload(pool_, table, table);
        const GpuRun run{RunKind::plain, static_cast<std::uint32_t>(count), 0, 0, 0, 0};
        pool_.give_birth({&run, 1}, 1, std::nullopt, [&] { pool_.list.run(upload, Indirect::each); });
        return count;
    }

    /// Runs what has been recorded, with a report unless too many are on their way.
    Result<void> submit(const WorldData& world, ComputePrograms& programs) {
        if (seats.empty() && !pool_.list.has_work()) return runner.state();
        pool_.open();
        const bool report = runner.can_report() && !seats.empty();
        if (report)
            awaited_[pool_.report(kernels_.tally(pool_, add_rows(world, nullptr)), seats.all.size()) % report_slots] = {
                world.time, world.shifted};
        return runner.run(pool_.finish(), programs, report);
    }

    /// Takes in the reports that have arrived, or if it `waits` all of them.
    void collect(const WorldData& world, bool waits) {
        const bool in_world = layer_->desc->space == Space::world;
        if (in_world && world.shifted != shifted_) seats.shift(world.shifted - shifted_);
        shifted_ = world.shifted;
        runner.collect(waits, [&](std::span<const std::uint32_t> words) {
            const std::optional<ReportHeader> header = report_header(words);
            if (!header || header->tallies > seats.all.size()) return;
            const Awaited& sent = awaited_[header->serial % report_slots];
            seats.receive(header->serial, words.subspan(report_header_words, header->tallies * tally_words),
                          in_world ? shifted_ - sent.shifted : glm::vec3{0});
            last_report_ = header->serial;
            reported_at_ = sent.time;
        });
        if (seats.empty()) reported_at_ = world.time;
    }

    /// In the world, with room for where they may have gone since they were measured.
    [[nodiscard]] Tally extent(const WorldData& world, const Seat& seat, const Frame& frame) const {
        Tally tally = seat.estimate();
        if (layer_->desc->space == Space::local) {
            tally.centers = tally.centers.transformed(frame.transform().matrix());
            tally.reach *= frame.size;
            tally.speed *= frame.size;
        }
        // Boxes from before a reload that changed the layer's space say nothing.
        if (last_report_ < boxes_valid_from_) tally.centers.add(glm::vec3{frame.translation});
        const float margin = tally.reach + tally.speed * static_cast<float>(maximum(world.time - reported_at_, 0.0));
        if (!tally.centers.empty()) tally.centers = {tally.centers.low - margin, tally.centers.high + margin};
        return tally;
    }

    Result<void> write_sprites(const WorldData& world, ComputePrograms& programs, const Viewpoint& eye, bool sorted,
                               bool premultiply) {
        pool_.open();
        const std::uint32_t rows = add_rows(world, nullptr);
        glm::vec3 near_by = eye.position;
        for (const Seat& seat : seats.all)
            if (const Instance* const owner = owner_of(world, seat)) near_by = glm::vec3{owner->frame.translation};
        std::optional<gpu::Dispatch> keys;
        if (sorted) keys = kernels_.keys(pool_, rows, eye.forward, near_by);
        pool_.write_sprites(keys, kernels_.sprites(pool_, rows, eye, sorted, premultiply));
        return runner.run(pool_.finish(), programs, false);
    }

    /// Waits for the GPU. They are in their instance's frame.
    [[nodiscard]] std::vector<EffectParticle> read_back(EffectHandle owner) const {
        std::vector<EffectParticle> owned;
        const Seat* const seat = seats.find(owner);
        if (seat == nullptr) return owned;
        std::size_t size = 0;
        runner.read(gpu::Buffer::state, [&](std::span<const std::uint32_t> words) { size = words[size_word]; });
        runner.read(gpu::Buffer::particles, [&](std::span<const std::uint32_t> words) {
            const std::vector<EffectParticle> all = unpack_particles<EffectParticle>(words, size, columns);
            for (std::size_t i = 0; i < all.size(); ++i)
                if (&seats.all[words[gpu::word_of(i, owner_column, columns)]] == seat) owned.push_back(all[i]);
        });
        return owned;
    }

    Seats seats;
    ComputeRunner runner;

private:
    static constexpr std::size_t columns = owner_column + 1;

    struct Awaited {
        double time = 0;
        glm::vec3 shifted{0};
    };

    [[nodiscard]] std::uint32_t next_report() const { return pool_.reports() + 1; }

    [[nodiscard]] const Instance* owner_of(const WorldData& world, const Seat& seat) const {
        const Instance* const owner = seat.owner ? world.find(seat.owner) : nullptr;
        return owner != nullptr && world.kinds[owner->kind].plan == &plan() ? owner : nullptr;
    }
    static bool steps(const WorldData& world, const Seat& seat, const GroupStep* group) {
        return group != nullptr && world.marks[seat.owner.slot] == group->mark;
    }

    std::uint32_t add_rows(const WorldData& world, const GroupStep* group) {
        const auto table = static_cast<std::uint32_t>(pool_.list.trace.tables.size());
        for (const Seat& seat : seats.all) {
            const Instance* const owner = owner_of(world, seat);
            SeatRow row{{}, {}, PackedVec<4>{0}, 0, 0, 0, 0};
            const PackedVec<4>* parameters = plan().defaults.data();
            if (owner != nullptr) {
                const bool stepped = steps(world, seat, group);
                row = {owner->frame,
                       owner->other,
                       owner->tint,
                       1,
                       stepped ? 1U : 0U,
                       stepped && group->moves && owner->moved ? 1U : 0U,
                       owner->stopped ? 1U : 0U};
                parameters = world.kinds[owner->kind].parameters_of(owner->row);
            }
            pool_.list.add_table(std::span<const SeatRow>{&row, 1});
            pool_.list.add_table(std::span{parameters, plan().defaults.size()});
        }
        return table;
    }

    void send(const WorldData& world, Columns page, std::size_t index) {
        const std::uint32_t slot = word_at(page, owner_column, index);
        const Instance& owner = world.instances[slot];
        const std::uint32_t seat = seats.take({slot, owner.generation}, next_report());
        float values[columns];
        copy_particle(page, index, {values, 1}, 0, owner_column);
        set_word({values, 1}, owner_column, 0, seat);
        pool_.list.add_table(std::span<const float>{values});

        const EffectParticle p = particle_at(Columns{values, 1}, 0);
        const bool in_world = layer_->desc->space == Space::world;
        const float size = in_world ? owner.frame.size : 1;
        const glm::vec3 place = in_world ? owner.frame.transform().point(p.position) : p.position;
        add_to(seats.all[seat].sent[next_report() % report_slots],
               {1, {place, place}, reach_of(layer_->draw, p) * size, length(p.velocity) * size});
    }

    EffectAsset asset_;
    const LayerPlan* layer_;
    LayerKernels kernels_;
    std::size_t largest_buffer_;
    GpuPool pool_;
    Awaited awaited_[report_slots];
    glm::vec3 shifted_{0};
    double reported_at_ = 0;
    std::uint32_t last_report_ = 0;
    std::uint32_t boxes_valid_from_ = 0;
    bool proven_ = false;
    bool failed_ = false;
};

} // namespace sparkbone::gl::detail
