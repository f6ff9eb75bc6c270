#pragma once

#include <sparkbone/gpu/detail/common_glsl.hpp>

// The shaders that keep a pool's particles dense and its counts true. They are the same for every system.
namespace sparkbone::detail {

/// What `control_glsl` is asked to do, as its first argument.
enum class Control : std::uint32_t {
    reset,
    clear,
    forget_waiting,
    forget_events,
    take_all,
    admit_first,
    admit_more,
    close_runs,
    begin_eviction,
    pick_digit,
    begin_sprites,
    publish,
};

/// What becomes of a run's births that find no room. The rules are those of `EmissionClock`.
enum class RunKind : std::uint32_t { plain, steady, timed, late };

struct GpuRun {
    RunKind kind;
    std::uint32_t count;
    std::uint32_t source; // Its first among the newborns that this step uploads, if it uploads any.
    float first_age;
    float spacing;
    float greatest_age;
};

/// One thread does all the bookkeeping, so that the CPU never has to know a count.
inline constexpr const char* control_glsl = R"(
const uint steady_run = 1u, timed_run = 2u, late_run = 3u;

uvec2 plus(uvec2 total, uint more) { return uvec2(total.x + more, total.y + (total.x + more < more ? 1u : 0u)); }

void take(uint first, uint count, uint newborn) {
    state.first = first;
    state.count = count;
    state.newborn = newborn;
    state.each_groups = groups_for(count);
}

void open_runs() {
    for (uint r = 0u, at = args.y; r < args.z; ++r, at += 6u) {
        Run run = Run(tables[at + 1u], 0u, 0u, 0u, 0u, 0u, tables[at + 2u], table_float(at + 3u), table_float(at + 4u));
        if (tables[at] == steady_run) {
            run.waited = state.waiting;
            run.waited_source = state.waiting_source;
            run.age = min(run.age + float(run.waited) * run.spacing, table_float(at + 5u));
        } else if (tables[at] == late_run) {
            run.waited = state.late;
            run.waited_source = state.late_source;
            run.age += state.late_age;
            state.late = 0u;
        }
        run.due += run.waited;
        state.runs[r] = run;
    }
}

void admit() {
    uint total = 0u;
    for (uint r = 0u; r < args.z; ++r) {
        uint taken = min(state.runs[r].due - state.runs[r].done, capacity - state.size - total);
        state.runs[r].start = total;
        state.runs[r].taken = taken;
        state.runs[r].done += taken;
        total += taken;
    }
    take(state.size, total, 1u);
    state.size += total;
    state.born = plus(state.born, total);
    state.first_id = state.next_id;
    state.next_id += total;
}

void close_runs() {
    for (uint r = 0u, at = args.y; r < args.z; ++r, at += 6u) {
        Run run = state.runs[r];
        uint dropped = run.due - run.done, fitting = min(run.due, capacity);
        if (tables[at] == steady_run) {
            dropped = run.waited - min(run.waited, run.done);
            state.waiting = run.due - run.done - dropped;
            state.waiting_source = run.source + tables[at + 1u] - state.waiting;
        } else if (tables[at] == timed_run && run.done < fitting && state.late == 0u) {
            dropped = run.due - fitting;
            state.late = fitting - run.done;
            state.late_source = run.source + run.done;
            state.late_age = run.age;
        }
        state.dropped = plus(state.dropped, dropped);
    }
    if (args.w != 0u) state.next_id = args.w - 1u;
}

// Narrows down the key of the newest particle that must go.
void pick_digit() {
    uint digit = 0u;
    while (digit < 255u && state.digits[digit] < state.evicted) state.evicted -= state.digits[digit++];
    state.eviction_key |= digit << args.y;
}

void main() {
    if (args.x == 0u) {
        state.draw = uvec4(4u, 0u, 0u, 0u);
        state.born = state.dropped = state.replaced = uvec2(0u);
        state.size = state.next_id = state.waiting = state.late = report.events = 0u;
    }
    if (args.x == 1u) state.size = 0u;
    if (args.x == 2u) state.waiting = state.late = 0u;
    if (args.x == 3u) report.events = 0u;
    if (args.x == 4u || args.x == 8u || args.x == 10u) take(0u, state.size, 0u);
    if (args.x == 5u) open_runs();
    if (args.x == 5u || args.x == 6u) admit();
    if (args.x == 7u) close_runs();
    if (args.x == 8u) {
        uint births = min(args.y + args.z * state.waiting + args.w * state.late, capacity);
        state.evicted = max(state.size + births, capacity) - capacity;
        state.replaced = plus(state.replaced, state.evicted);
        state.eviction_key = 0u;
        state.eviction_groups = uvec4(state.evicted > 0u ? sort_groups() : 0u, 1u, 1u, 0u);
    }
    if (args.x == 9u) pick_digit();
    if (args.x == 8u || args.x == 9u)
        for (uint digit = 0u; digit < 256u; ++digit) state.digits[digit] = 0u;
    if (args.x == 10u) {
        state.draw.y = state.size;
        state.key_ones = state.key_zeros = uvec2(0u);
    }
    if (args.x == 11u) {
        report.size = state.size;
        report.born = state.born;
        report.dropped = state.dropped;
        report.replaced = state.replaced;
        report.serial = args.y;
        report.tallies = args.z;
    }
}
)";

/// Zeroes `args.y` words of the scratch, or if `args.x` is set of the tallies.
inline constexpr const char* wipe_glsl = R"(
void main() {
    if (thread() >= args.y) return;
    if (args.x == 0u) scratch[thread()] = 0u;
    else report.words[thread()] = 0u;
}
)";

// The dead are removed as on the CPU: the last particles fill their places, and no other is touched. Running totals
// pair them, so the order is the same in every run.

inline constexpr const char* count_dead_glsl = R"(
shared uint sums[256];
void main() {
    uint lane = gl_LocalInvocationID.x, size = state.size, first = state.first / 1024u;
    uint blocks = (size + 1023u) / 1024u - first, each = (blocks + 255u) / 256u;
    uint from = first + min(lane * each, blocks), to = first + min(lane * each + each, blocks), sum = 0u;
    for (uint block = from; block < to; ++block) sum += scratch[dead_counts() + block];
    sums[lane] = sum;
    memoryBarrierShared();
    barrier();
    if (lane == 0u) {
        uint dead = 0u;
        for (uint i = 0u; i < min(blocks, 256u); ++i) {
            uint more = sums[i];
            sums[i] = dead;
            dead += more;
        }
        state.size_before = size;
        state.size = size - dead;
        state.holes = 0u;
        state.block_groups = groups_for(dead > 0u ? blocks : 0u);
        state.hole_groups = groups_for(min(dead, size - dead));
    }
    memoryBarrierShared();
    barrier();
    sum = sums[lane];
    for (uint block = from; block < to; ++block) {
        scratch[dead_totals() + block] = sum;
        sum += scratch[dead_counts() + block];
    }
}
)";

inline constexpr const char* pair_dead_glsl = R"(
void main() {
    uint block = state.first / 1024u + thread(), size = state.size, before = state.size_before;
    if (block * 1024u >= before) return;
    if (scratch[dead_counts() + block] == 0u && block * 1024u + 1024u <= size) return;
    scratch[dead_counts() + block] = 0u;
    uint dead = scratch[dead_totals() + block], holes = 0u;
    for (uint first = block * 1024u; first < min(block * 1024u + 1024u, before); first += 32u) {
        uint marks = scratch[first >> 5];
        scratch[first >> 5] = 0u;
        uint tail = first + 32u <= size ? 0u : ~0u << (max(size, first) - first);
        for (uint left = marks | tail; left != 0u; left &= left - 1u) {
            uint bit = uint(findLSB(left)), particle = first + bit;
            if ((marks >> bit & 1u) != 0u) {
                if (particle < size) {
                    scratch[work(0u) + dead] = particle;
                    holes = dead + 1u;
                }
                ++dead;
            } else if (particle < before) {
                scratch[work(0u) + room / 2u + size + dead - particle - 1u] = particle;
            }
        }
    }
    if (holes > 0u) atomicMax(state.holes, holes);
}
)";

inline constexpr const char* fill_holes_glsl = R"(
void main() {
    if (thread() >= state.holes) return;
    uint to = word_of(scratch[work(0u) + thread()], columns);
    uint from = word_of(scratch[work(0u) + room / 2u + thread()], columns);
    for (uint column = 0u; column < columns * 256u; column += 256u) particles[to + column] = particles[from + column];
}
)";

/// Finds the oldest particles a digit of their ids at a time, `args.y` bits up. With `args.x` set, it marks them.
inline constexpr const char* evict_glsl = R"(
shared uint counts[256];
void main() {
    uint lane = gl_LocalInvocationID.x, known = args.y == 24u ? 0u : ~0u << (args.y + 8u);
    counts[lane] = 0u;
    memoryBarrierShared();
    barrier();
    for (uint particle = thread(); particle < state.size; particle += sort_groups() * 256u) {
        uint key = particles[word_of(particle, columns) + 13u * 256u] - state.next_id;
        if (args.x != 0u) {
            if (key <= state.eviction_key) mark_dead(particle);
        } else if ((key & known) == state.eviction_key) {
            atomicAdd(counts[key >> args.y & 255u], 1u);
        }
    }
    memoryBarrierShared();
    barrier();
    if (counts[lane] > 0u) atomicAdd(state.digits[lane], counts[lane]);
}
)";

} // namespace sparkbone::detail
