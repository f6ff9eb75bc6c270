#pragma once

#include <sparkbone/gpu/detail/common_glsl.hpp>

// A stable radix sort, a byte at a time: four passes on the ranks that decide between equal depths, and four on the
// depths. It needs no subgroup operations. A pass on a byte that all keys share does nothing.
//
// Arrays 0 and 1 have keys, and 2 and 3 their particles. Array 4 has each particle's depth, and at last its place.
namespace sparkbone::detail {

inline constexpr std::size_t sort_arrays = 5;

enum class SortMove : std::uint32_t { take_depths, give_places };

/// `args.y` is the pass.
inline constexpr const char* sort_common_glsl = R"(
bool needed(uint pass) { return ((state.key_ones & state.key_zeros)[pass / 4u] >> (pass % 4u * 8u) & 255u) != 0u; }
uint side() {
    uint turns = 0u;
    for (uint pass = 0u; pass < args.y; ++pass) turns += needed(pass) ? 1u : 0u;
    return turns & 1u;
}
uint digit_of(uint key) { return key >> (args.y % 4u * 8u) & 255u; }
// The keys that this group takes.
uvec2 share() {
    uint size = needed(args.y) ? state.size : 0u, each = (size + sort_groups() * 256u - 1u) / (sort_groups() * 256u) * 256u;
    return min(uvec2(gl_WorkGroupID.x, gl_WorkGroupID.x + 1u) * each, size);
}
void meet() {
    memoryBarrierShared();
    barrier();
}
)";

inline constexpr const char* sort_count_glsl = R"(
shared uint counts[256];
void main() {
    uint lane = gl_LocalInvocationID.x, keys = work(side());
    uvec2 range = share();
    counts[lane] = 0u;
    meet();
    for (uint i = range.x + lane; i < range.y; i += 256u) atomicAdd(counts[digit_of(scratch[keys + i])], 1u);
    meet();
    scratch[sort_counts() + thread()] = counts[lane];
}
)";

/// A key's place among those of its digit in one round is the number of lower threads that have flagged that digit.
inline constexpr const char* sort_scatter_glsl = R"(
shared uint next[256], totals[256], flags[8 * 256];
void main() {
    uint lane = gl_LocalInvocationID.x, from = side(), before = 0u, total = 0u;
    uvec2 range = share();
    uint groups = range.x < range.y ? sort_groups() : 0u;
    for (uint group = 0u; group < groups; ++group) {
        if (group == gl_WorkGroupID.x) before = total;
        total += scratch[sort_counts() + group * 256u + lane];
    }
    totals[lane] = total;
    for (uint word = 0u; word < 8u; ++word) flags[word * 256u + lane] = 0u;
    meet();
    for (uint lower = 0u; groups > 0u && lower < lane; ++lower) before += totals[lower];
    next[lane] = before;
    for (uint first = range.x; first < range.y; first += 256u) {
        bool has_key = first + lane < range.y;
        uint key = has_key ? scratch[work(from) + first + lane] : 0u, digit = digit_of(key);
        if (has_key) atomicOr(flags[lane / 32u * 256u + digit], 1u << lane % 32u);
        meet();
        if (has_key) {
            uint place = next[digit] + uint(bitCount(flags[lane / 32u * 256u + digit] & ((1u << lane % 32u) - 1u)));
            for (uint word = 0u; word < 8u; ++word) place += word < lane / 32u ? uint(bitCount(flags[word * 256u + digit])) : 0u;
            scratch[work(from ^ 1u) + place] = key;
            scratch[work(2u + (from ^ 1u)) + place] = scratch[work(2u + from) + first + lane];
        }
        meet();
        for (uint word = 0u; word < 8u; ++word) {
            next[lane] += uint(bitCount(flags[word * 256u + lane]));
            flags[word * 256u + lane] = 0u;
        }
        meet();
    }
}
)";

/// `args.x` is a `SortMove`.
inline constexpr const char* sort_move_glsl = R"(
void main() {
    if (thread() >= state.size) return;
    uint particle = scratch[work(2u + side()) + thread()];
    if (args.x == 0u) scratch[work(side()) + thread()] = scratch[work(4u) + particle];
    else scratch[work(4u) + particle] = thread();
}
)";

} // namespace sparkbone::detail
