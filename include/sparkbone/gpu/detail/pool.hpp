#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/gpu/detail/command_list.hpp>
#include <sparkbone/gpu/detail/pool_glsl.hpp>
#include <sparkbone/gpu/detail/sort_glsl.hpp>

#include <algorithm>

namespace sparkbone::detail {

struct FixedShaders {
    gpu::Shader control = make_shader(1, 0, control_glsl);
    gpu::Shader wipe = make_shader(group_size, 0, wipe_glsl);
    gpu::Shader count_dead = make_shader(group_size, 0, count_dead_glsl);
    gpu::Shader pair_dead = make_shader(group_size, 0, pair_dead_glsl);
    gpu::Shader fill_holes = make_shader(group_size, 0, fill_holes_glsl);
    gpu::Shader evict = make_shader(group_size, 0, evict_glsl);
    gpu::Shader sort_count = make_shader(group_size, 0, concat(sort_common_glsl, sort_count_glsl));
    gpu::Shader sort_scatter = make_shader(group_size, 0, concat(sort_common_glsl, sort_scatter_glsl));
    gpu::Shader sort_move = make_shader(group_size, 0, concat(sort_common_glsl, sort_move_glsl));

    static const FixedShaders& get() {
        static const FixedShaders shaders;
        return shaders;
    }
};

/// What a report says of one owner's particles.
struct Tally {
    std::uint32_t count = 0;
    Aabb centers{};
    float reach = 0;
    float speed = 0;

    static Tally read(const std::uint32_t* words) {
        const auto value = [&](std::size_t i, float none) {
            constexpr std::uint32_t zero = 0x80000000U;
            if (words[i] == 0) return none;
            return words[i] >= zero ? bit_cast<float>(words[i] - zero) : -bit_cast<float>(zero - words[i]);
        };
        const Aabb box{-glm::vec3{value(1, -endless), value(2, -endless), value(3, -endless)},
                       {value(5, -endless), value(6, -endless), value(7, -endless)}};
        return {words[0], box, value(8, 0), value(4, 0)};
    }

    void shift(const glm::vec3& offset) {
        if (!centers.empty()) centers = {centers.low + offset, centers.high + offset};
    }
};

/// Records the work on one pool of particles that lies on the GPU. It never learns how many are alive.
class GpuPool {
public:
    GpuPool(std::size_t columns, std::size_t sprite_bytes, const Allocator& allocator)
        : list(allocator), columns_(columns), sprite_bytes_(sprite_bytes) {
        control(Control::reset);
    }

    /// The bytes of the largest buffer for so many particles and events.
    [[nodiscard]] std::size_t largest_buffer(std::size_t capacity, std::size_t events) const {
        return maximum(room_for(capacity) * maximum(4 * columns_, sprite_bytes_), report_bytes(1, events));
    }

    /// A cut in capacity keeps the newest particles, and the buffers. The limit of events that wait for a report stays.
    void fit(std::size_t capacity, std::size_t events) {
        if (!std::exchange(events_wait_, true) || max_events_ == 0) max_events_ = events;
        report_bytes_ = maximum(report_bytes_, report_bytes(1, events));
        if (std::exchange(capacity_, capacity) > capacity) evict_for(0);
        if (room_for(capacity) <= room_) return;
        room_ = room_for(capacity);
        wipe(false, mark_words(room_));
    }

    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::size_t max_events() const { return max_events_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] DispatchHeader header(const Arguments& args = {}) const {
        return {word(capacity_), word(room_), word(columns_), word(max_events_), args};
    }

    void control(Control what, std::uint32_t y = 0, std::uint32_t z = 0, std::uint32_t w = 0) {
        list.run(list.bind(FixedShaders::get().control, header({static_cast<std::uint32_t>(what), y, z, w})), 1);
    }

    void run_on_all(const gpu::Dispatch& kernel) {
        control(Control::take_all);
        list.run(kernel, Indirect::each);
    }

    void remove_dead() {
        const FixedShaders& shaders = FixedShaders::get();
        gpu::Dispatch dispatch = list.bind(shaders.count_dead, header());
        list.run(dispatch, 1);
        dispatch.shader = &shaders.pair_dead;
        list.run(dispatch, Indirect::blocks);
        dispatch.shader = &shaders.fill_holes;
        list.run(dispatch, Indirect::holes);
    }

    /// Removes the oldest, as far as is needed to have room for so many, and for those that wait for these runs.
    void evict_for(std::size_t births, std::span<const GpuRun> runs = {}) {
        const FixedShaders& shaders = FixedShaders::get();
        const auto has = [&](RunKind kind) {
            return std::any_of(runs.begin(), runs.end(), [&](const GpuRun& run) { return run.kind == kind; }) ? 1U : 0U;
        };
        control(Control::begin_eviction, word(births), has(RunKind::steady), has(RunKind::late));
        for (const std::uint32_t shift : {24U, 16U, 8U, 0U}) {
            list.run(list.bind(shaders.evict, header({0, shift})), Indirect::eviction);
            control(Control::pick_digit, shift);
        }
        list.run(list.bind(shaders.evict, header({1})), Indirect::eviction);
        remove_dead();
    }

    /// Each round admits as many of at most `most_runs` runs as there is room for, and then calls `start()`. Newborns
    /// that die at once make room for the next. `next_id` is for newborns that bring their own ids.
    template <std::invocable Start>
    void give_birth(std::span<const GpuRun> runs, std::size_t rounds, std::optional<std::uint32_t> next_id,
                    Start start) {
        const std::uint32_t table = list.add_table(runs);
        for (std::size_t round = 0; round < rounds; ++round) {
            control(round == 0 ? Control::admit_first : Control::admit_more, table, word(runs.size()));
            start();
        }
        control(Control::close_runs, table, word(runs.size()), next_id ? *next_id + 1 : 0);
    }

    /// With `keys`, the writer finds each particle's place in the fifth array.
    void write_sprites(const std::optional<gpu::Dispatch>& keys, const gpu::Dispatch& writer) {
        control(Control::begin_sprites);
        if (keys) sort(*keys);
        list.run(writer, Indirect::each);
        sprites_room_ = room_;
    }

    /// Ends the list with a report of `owners` tallies, and returns its serial number.
    std::uint32_t report(const gpu::Dispatch& tally, std::size_t owners) {
        report_bytes_ = maximum(report_bytes_, report_bytes(owners, 0));
        wipe(true, owners * tally_words);
        list.run(tally, gathering_groups());
        control(Control::publish, ++reports_, word(owners));
        reported_ = true;
        events_wait_ = false;
        return reports_;
    }
    [[nodiscard]] std::uint32_t reports() const { return reports_; }

    /// Call it before recording.
    void open() {
        list.open();
        if (std::exchange(reported_, false) && max_events_ > 0) control(Control::forget_events);
    }

    gpu::Commands finish() {
        gpu::Commands commands = list.finish();
        const std::size_t bytes[] = {4 * room_ * columns_, state_bytes, 4 * scratch_words(room_, arrays_),
                                     maximum<std::size_t>(sprites_room_, 1) * sprite_bytes_, report_bytes_};
        std::copy(std::begin(bytes), std::end(bytes),
                  commands.bytes.begin() + static_cast<std::ptrdiff_t>(gpu::Buffer::particles));
        return commands;
    }

    CommandList list;

private:
    static std::uint32_t word(std::size_t count) { return static_cast<std::uint32_t>(count); }
    static std::size_t room_for(std::size_t capacity) {
        return round_up(maximum<std::size_t>(capacity, 1), group_size);
    }
    static std::size_t report_bytes(std::size_t tallies, std::size_t events) {
        return 4 * (report_header_words + tallies * tally_words + events * event_words);
    }
    [[nodiscard]] std::size_t gathering_groups() const {
        return minimum<std::size_t>(divide_up(room_, 4096), most_gathering_groups);
    }

    void wipe(bool tallies, std::size_t words) {
        list.run(list.bind(FixedShaders::get().wipe, header({tallies ? 1U : 0U, word(words)})),
                 divide_up(words, group_size));
    }

    void sort(const gpu::Dispatch& keys) {
        const FixedShaders& shaders = FixedShaders::get();
        const auto move = [&](SortMove what, std::uint32_t pass) {
            list.run(list.bind(shaders.sort_move, header({static_cast<std::uint32_t>(what), pass})), Indirect::each);
        };
        arrays_ = sort_arrays;
        list.run(keys, gathering_groups());
        for (std::uint32_t pass = 0; pass < 8; ++pass) {
            if (pass == 4) move(SortMove::take_depths, pass);
            gpu::Dispatch dispatch = list.bind(shaders.sort_count, header({0, pass}));
            list.run(dispatch, sort_groups(room_));
            dispatch.shader = &shaders.sort_scatter;
            list.run(dispatch, sort_groups(room_));
        }
        move(SortMove::give_places, 8);
    }

    std::size_t columns_;
    std::size_t sprite_bytes_;
    std::size_t capacity_ = 0;
    std::size_t room_ = 0;
    std::size_t sprites_room_ = 0;
    std::size_t max_events_ = 0;
    std::size_t arrays_ = 1;
    std::size_t report_bytes_ = report_bytes(1, 0);
    std::uint32_t reports_ = 0;
    bool reported_ = false;
    bool events_wait_ = false;
};

} // namespace sparkbone::detail
