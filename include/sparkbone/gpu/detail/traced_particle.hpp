#pragma once

#include <sparkbone/gpu/detail/control_flow.hpp>
#include <sparkbone/gpu/detail/pool.hpp>
#include <sparkbone/particles/detail/pass.hpp>

// What the kernels of systems and of layers share.
namespace sparkbone::detail {

/// Starts a trace, with the kernel's particle.
template <AnyParticle P> class TracedParticle {
public:
    P particle{};

    explicit TracedParticle(GpuPool& pool) : trace_(pool.list.trace) {
        trace_.begin();
        at_ = expression<TracedUint>(trace_, "word_of(particle, #u)", trace_.literal(pool.columns()));
        load();
    }

    void load() {
        visit_columns(particle, [&]<TracedScalar T>(T& value, std::size_t column, Field) {
            value = expression<T>(trace_, tracing<T> ? "uintBitsToFloat(particles[@ + #u])" : "particles[@ + #u]", at_,
                                  offset_of(column));
            as_loaded_[column] = typed(value).value.word;
        });
    }

    /// A column after its fields.
    [[nodiscard]] TracedUint word(std::size_t column) const {
        return expression<TracedUint>(trace_, "particles[@ + #u]", at_, offset_of(column));
    }

    /// The id is never among them.
    void store_changes(Field writes) const {
        visit_columns(particle, [&]<TracedScalar T>(const T& value, std::size_t column, Field field) {
            const bool same = trace_of(value) != nullptr && typed(value).value.word == as_loaded_[column];
            if (!same && overlaps(writes, field)) store(column, value);
        });
    }
    template <TracedScalar T> void store(std::size_t column, T value) const {
        statement(trace_, tracing<T> ? "particles[@ + #u] = floatBitsToUint(@);" : "particles[@ + #u] = @;", at_,
                  offset_of(column), value);
    }

private:
    [[nodiscard]] TypedValue offset_of(std::size_t column) const { return trace_.literal(column * group_size); }

    Trace& trace_;
    TracedUint at_{0U};
    std::uint32_t as_loaded_[column_count<P>] = {};
};

template <AnyParticle P>
std::vector<P> unpack_particles(std::span<const std::uint32_t> words, std::size_t count, std::size_t columns) {
    std::vector<P> particles(minimum(count, words.size() / (columns * group_size) * group_size));
    for (std::size_t i = 0; i < particles.size(); ++i)
        visit_columns(particles[i], [&]<ScalarField T>(T& value, std::size_t column, Field) {
            value = bit_cast<T>(words[gpu::word_of(i, column, columns)]);
        });
    return particles;
}

/// Copies a newborn that the CPU has made.
inline gpu::Dispatch trace_upload(GpuPool& pool, std::uint32_t last_table, std::uint32_t table) {
    Trace& trace = pool.list.trace;
    trace.begin();
    statement(trace, "for (uint column = 0u; column < columns; ++column)\n"
                     "        particles[word_of(particle, columns) + column * 256u] = tables[uploaded + column];");
    return *pool.list.bind_trace(birth_frame, pool.header({last_table, table}));
}

inline gpu::Dispatch bind_tally(GpuPool& pool, const BasicParticle<Traced>& p, Traced reach) {
    Trace& trace = pool.list.trace;
    statement(trace, "position = vec3(@, @, @);", p.position.x, p.position.y, p.position.z);
    statement(trace, "reach = @;", reach);
    statement(trace, "speed = @;", length(p.velocity));
    return *pool.list.bind_trace(tally_frame, pool.header());
}

/// Of two particles at one depth, the one of the greater rank is drawn later.
inline gpu::Dispatch bind_keys(GpuPool& pool, Traced depth, TracedUint rank) {
    statement(pool.list.trace, "depth = @;", depth);
    statement(pool.list.trace, "rank = @;", rank);
    return *pool.list.bind_trace(key_frame, pool.header());
}

/// Writes a particle's sprite, a few words at a time.
class TracedSprite {
public:
    TracedSprite(Trace& trace, bool sorted, std::size_t words)
        : trace_(trace), at_(expression<TracedUint>(trace, "(@ ? scratch[work(4u) + particle] : particle) * #u",
                                                    TracedMask{sorted}, trace.literal(words))) {}

    void write(std::size_t word, TracedUint value) const {
        statement(trace_, "sprites[@ + #u] = @;", at_, trace_.literal(word), value);
    }
    template <glm::length_t L> void write(std::size_t word, const glm::vec<L, Traced>& values) const {
        for (glm::length_t i = 0; i < L; ++i) write(word++, bits_of(values[i]));
    }

private:
    Trace& trace_;
    TracedUint at_;
};

} // namespace sparkbone::detail
