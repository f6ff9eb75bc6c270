#pragma once

#include <sparkbone/gpu/commands.hpp>

// What every shader starts with, and the same layouts for the CPU.
namespace sparkbone::detail {

inline constexpr std::uint32_t group_size = 256;
inline constexpr std::uint32_t most_runs = 32;

/// The start of each dispatch's constants.
struct DispatchHeader {
    std::uint32_t capacity;
    std::uint32_t room; // The particles that the buffers are laid out for.
    std::uint32_t columns;
    std::uint32_t max_events;
    std::array<std::uint32_t, 4> args;
};

/// Bytes in the state.
enum class Indirect : std::uint32_t { each = 16, blocks = 32, holes = 48, eviction = 64 };
inline constexpr std::size_t size_word = 20;
inline constexpr std::size_t state_bytes = 4096;

struct ReportHeader {
    std::uint32_t size;
    std::uint32_t events;
    std::uint64_t born;
    std::uint64_t dropped;
    std::uint64_t replaced;
    std::uint32_t serial;
    std::uint32_t tallies;
};
inline constexpr std::size_t report_header_words = sizeof(ReportHeader) / 4;
inline constexpr std::size_t tally_words = 9;
inline constexpr std::size_t event_words = 16;

/// Follows the block of constants.
inline constexpr const char* common_glsl = R"(
struct Run { uint due, done, start, taken, waited, waited_source, source; float age, spacing; };

layout(std430, binding = 1) readonly buffer Tables { uint tables[]; };
layout(std430, binding = 2) buffer Particles { uint particles[]; };
layout(std430, binding = 3) buffer State {
    uvec4 draw, each_groups, block_groups, hole_groups, eviction_groups;
    uint size, first, count, newborn; // A kernel works on count particles from first.
    uvec2 born, dropped, replaced;
    uint next_id, first_id;
    uint size_before, holes;
    uint waiting, waiting_source, late, late_source;
    float late_age;
    uint evicted, eviction_key;
    uvec2 key_ones, key_zeros;
    uint digits[256];
    Run runs[32];
} state;
layout(std430, binding = 4) buffer Scratch { uint scratch[]; };
layout(std430, binding = 5) writeonly buffer Sprites { uint sprites[]; };
layout(std430, binding = 6) buffer Report {
    uint size, events;
    uvec2 born, dropped, replaced;
    uint serial, tallies;
    uint words[]; // The tallies, and then the events.
} report;

// The scratch has a bit for each particle that has died, a count and a running total for each 1,024 of those bits,
// the counts of digits while sorting, and then arrays of a word for each particle.
uint dead_counts() { return (room + 1023u) / 1024u * 32u; }
uint dead_totals() { return dead_counts() / 32u * 33u; }
uint sort_counts() { return dead_counts() / 32u * 34u; }
uint sort_groups() { return min((room + 4095u) / 4096u, 512u); }
uint work(uint array) { return sort_counts() + sort_groups() * 256u + array * room; }

uint thread() { return (gl_WorkGroupID.y * 32768u + gl_WorkGroupID.x) * 256u + gl_LocalInvocationID.x; }
uvec4 groups_for(uint threads) {
    uint groups = (threads + 255u) / 256u;
    return uvec4(min(groups, 32768u), max((groups + 32767u) / 32768u, 1u), 1u, 0u);
}
uint word_of(uint particle, uint columns) { return (particle >> 8) * (columns << 8) + (particle & 255u); }
float table_float(uint word) { return uintBitsToFloat(tables[word]); }

// Unlike min and max, these are defined for what is not a number, and as on the CPU.
float lesser(float a, float b) { return a < b ? a : b; }
float greater(float a, float b) { return a > b ? a : b; }
bool is_finite(float x) { return (floatBitsToUint(x) & 0x7f800000u) != 0x7f800000u; }
bool is_positive(float x) { return floatBitsToUint(x) - 1u < 0x7f800000u; }
// An integer that rises with the float, and is never 0 for a number.
uint ordered(float x) {
    uint magnitude = floatBitsToUint(x) & 0x7fffffffu;
    return floatBitsToUint(x) == magnitude ? 0x80000000u + magnitude : 0x80000000u - magnitude;
}

void mark_dead(uint particle) {
    atomicOr(scratch[particle >> 5], 1u << (particle & 31u));
    atomicAdd(scratch[dead_counts() + (particle >> 10)], 1u);
}
)";

constexpr std::size_t sort_groups(std::size_t room) { return minimum<std::size_t>(divide_up(room, 4096), 512); }
constexpr std::size_t mark_words(std::size_t room) { return divide_up(room, 1024) * 34; }
constexpr std::size_t scratch_words(std::size_t room, std::size_t arrays) {
    return mark_words(room) + sort_groups(room) * 256 + arrays * room;
}

} // namespace sparkbone::detail
