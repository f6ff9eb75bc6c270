#pragma once

#include <sparkbone/gpu/detail/common_glsl.hpp>

// What surrounds a trace, which becomes `void traced(uint particle)`.
namespace sparkbone::detail {

struct KernelFrame {
    const char* before;
    const char* after;
    const char* main;
};

/// For a trace that only changes or writes out each particle.
inline constexpr KernelFrame each_frame{"", "", R"(
void main() {
    if (thread() < state.count) traced(state.first + thread());
}
)"};

/// `args.x` is the step, for which a newborn has its age.
inline constexpr KernelFrame step_frame{R"(
struct Contact { vec3 point, normal, velocity; float seconds_after; };
Contact contact = Contact(vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
bool touched = false, alive = true;
float dt;
)",
                                        "void raise_events(uint at) {}\n", R"(
void main() {
    uint particle = state.first + thread(), newborn = state.newborn;
    if (thread() >= state.count) return;
    dt = uintBitsToFloat(args.x);
    if (newborn != 0u) dt = uintBitsToFloat(scratch[work(0u) + thread()]);
    traced(particle);
    if (!alive) mark_dead(particle);
    if (touched || !alive) raise_events(word_of(particle, columns));
}
)"};

/// The same with events. `args.y` is the table of the transform to the world.
inline constexpr KernelFrame eventful_step_frame{step_frame.before, R"(
float field(uint at, uint column) { return uintBitsToFloat(particles[at + column * 256u]); }
vec3 fields(uint at, uint column) { return vec3(field(at, column), field(at, column + 1u), field(at, column + 2u)); }
vec3 table_vector(uint word) { return vec3(table_float(word), table_float(word + 1u), table_float(word + 2u)); }
mat3 table_matrix(uint word) { return mat3(table_vector(word), table_vector(word + 3u), table_vector(word + 6u)); }

void raise(uint kind, uint at, vec3 point, vec3 normal, vec3 velocity) {
    vec4 color = vec4(fields(at, 17u), field(at, 20u));
    if (!is_finite(dot(point + velocity + color.rgb, vec3(1.0)) + color.a + field(at, 12u))) return;
    uint event = atomicAdd(report.events, 1u);
    if (event >= max_events) return;
    point = table_matrix(args.y) * point + table_vector(args.y + 18u);
    velocity = table_matrix(args.y) * velocity;
    normal = table_matrix(args.y + 9u) * normal;
    normal = dot(normal, normal) > 1e-24 ? normalize(normal) : vec3(0.0);
    float values[14] = float[](point.x, point.y, point.z, normal.x, normal.y, normal.z, velocity.x, velocity.y,
                               velocity.z, color.r, color.g, color.b, color.a, field(at, 12u) * table_float(args.y + 21u));
    event = 9u + event * 16u;
    report.words[event] = kind;
    report.words[event + 1u] = particles[at + 13u * 256u];
    for (uint i = 0u; i < 14u; ++i) report.words[event + 2u + i] = floatBitsToUint(values[i]);
}

// As place_of_death does on the CPU.
void raise_events(uint at) {
    float life = field(at, 6u), lifetime = field(at, 7u), ago = life < 0.0 && lifetime < 1e30 ? -life * lifetime : 0.0;
    bool died_before = touched && ago > contact.seconds_after && ago <= dt;
    if (touched && !died_before) raise(1u, at, contact.point, contact.normal, contact.velocity);
    if (alive) return;
    Contact end = Contact(fields(at, 0u), vec3(0.0), fields(at, 3u), 0.0);
    if (!touched) {
        end.point -= end.velocity * min(ago, dt);
    } else if (ago == 0.0 || ago > dt) {
        end = contact;
    } else if (died_before) {
        end = Contact(contact.point - contact.velocity * (ago - contact.seconds_after), vec3(0.0), contact.velocity, 0.0);
    } else {
        end.point = mix(end.point, contact.point, ago / min(contact.seconds_after, dt));
    }
    raise(0u, at, end.point, end.normal, end.velocity);
}
)",
                                                 step_frame.main};

/// Finds a newborn's run and age. `args.x` is the table of the newborns that the last step uploaded, and `args.y` that
/// of this step's.
inline constexpr KernelFrame birth_frame{R"(
float age;
uint uploaded;
)",
                                         "", R"(
void main() {
    if (thread() >= state.count) return;
    uint r = 0u;
    while (thread() >= state.runs[r].start + state.runs[r].taken) ++r;
    Run run = state.runs[r];
    uint number = run.done - run.taken + thread() - run.start;
    age = max(run.age - run.spacing * float(number), 0.0);
    scratch[work(0u) + thread()] = floatBitsToUint(age);
    uploaded = number < run.waited ? args.x + (run.waited_source + number) * columns
                                   : args.y + (run.source + number - run.waited) * columns;
    traced(state.first + thread());
}
)"};

/// A few threads take all the particles, so that few need atomic operations.
inline constexpr std::uint32_t most_gathering_groups = 256;

/// Counts each owner's particles, and finds the greatest of eight values among them.
inline constexpr KernelFrame tally_frame{R"(
uint owner = 0u;
vec3 position;
float reach, speed;
)",
                                         "", R"(
uint held = 0u, count = 0u;
uvec4 high = uvec4(0u), low = uvec4(0u);
void hand_in() {
    atomicAdd(report.words[held * 9u], count);
    for (uint i = 0u; i < 4u; ++i) {
        if (low[i] > report.words[held * 9u + 1u + i]) atomicMax(report.words[held * 9u + 1u + i], low[i]);
        if (high[i] > report.words[held * 9u + 5u + i]) atomicMax(report.words[held * 9u + 5u + i], high[i]);
    }
    count = 0u;
    high = low = uvec4(0u);
}
uint key(float x) { return is_finite(x) ? ordered(x) : 0u; }
void main() {
    for (uint particle = thread(); particle < state.size; particle += gl_NumWorkGroups.x * 256u) {
        traced(particle);
        if (owner != held && count > 0u) hand_in();
        held = owner;
        ++count;
        low = max(low, uvec4(key(-position.x), key(-position.y), key(-position.z), key(speed)));
        high = max(high, uvec4(key(position.x), key(position.y), key(position.z), key(reach)));
    }
    if (count > 0u) hand_in();
}
)"};

/// Starts a sort, and notes which bits of the keys differ.
inline constexpr KernelFrame key_frame{R"(
float depth;
uint rank;
)",
                                       "", R"(
void main() {
    uvec2 ones = uvec2(0u), zeros = uvec2(0u);
    for (uint particle = thread(); particle < state.size; particle += gl_NumWorkGroups.x * 256u) {
        traced(particle);
        uvec2 keys = uvec2(rank, ordered(-depth));
        scratch[work(0u) + particle] = keys.x;
        scratch[work(2u) + particle] = particle;
        scratch[work(4u) + particle] = keys.y;
        ones |= keys;
        zeros |= ~keys;
    }
    if ((ones.x & ~state.key_ones.x) != 0u) atomicOr(state.key_ones.x, ones.x);
    if ((ones.y & ~state.key_ones.y) != 0u) atomicOr(state.key_ones.y, ones.y);
    if ((zeros.x & ~state.key_zeros.x) != 0u) atomicOr(state.key_zeros.x, zeros.x);
    if ((zeros.y & ~state.key_zeros.y) != 0u) atomicOr(state.key_zeros.y, zeros.y);
}
)"};

} // namespace sparkbone::detail
